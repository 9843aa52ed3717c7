use super::*;

#[test]
fn the_book_has_a_row_for_each_document_and_days_that_add_up_to_them() {
    let site = empty_shop();
    add_product(&site, "A", json!({}));
    add_product(&site, "B", json!({"price": "12.10", "tax_percent": "21"}));
    let payments = json!([{"method": "card", "amount": "20"}, {"method": "cash", "amount": "10"}]);
    let customer = json!({"name": "=Ana", "tax_id": "12345678Z"});
    let order = json!({"items": [{"sku": "A"}, {"sku": "B"}], "payments": payments, "customer": customer});
    let sale = site.ok("POST", "/v1/transactions", order);
    site.ok("POST", &site.about(&sale, "/refunds"), json!({"items": [{"line": 0}], "method": "card"}));
    site.ok("POST", &site.about(&sell(&site, "A", "1"), "/cancel"), json!({"reason": "A slip"}));
    site.once_queue_is_empty();

    let table = |name: &str, headings: &str| -> Vec<String> {
        let rows = csv_rows(site.download(&format!("/v1/book?format=csv&table={name}")));
        let place =
            |heading| rows[0].split(',').position(|it| it == heading).unwrap_or_else(|| panic!("{heading}: {rows:?}"));
        let cells = |row: &String| {
            Vec::from_iter(headings.split(' ').map(|it| row.split(',').nth(place(it)).unwrap())).join("|")
        };
        rows[1..].iter().map(cells).collect()
    };
    assert_eq!(
        table("documents", "state customer net_10 tax_10 net_21 tax_21 total card cash"),
        [
            "accepted|'=Ana|10.00|1.00|10.00|2.10|23.10|20.00|3.10",
            "accepted|'=Ana|-10.00|-1.00|0.00|0.00|-11.00|-11.00|0.00",
            "cancelled||0.00|0.00|0.00|0.00|0.00|0.00|0.00",
        ]
    );
    assert_eq!(table("days_by_rate", "net_10 net_21 tax total"), ["0.00|10.00|2.10|12.10"]);
    assert_eq!(table("days_by_tender", "card cash total"), ["9.00|3.10|12.10"]);
    assert_eq!(site.get("/v1/analytics")["total"]["amount"], "12.10");

    let workbook = zip::ZipArchive::new(std::io::Cursor::new(site.download("/v1/book?format=xlsx"))).unwrap();
    assert_eq!(workbook.file_names().filter(|name| name.contains("worksheets/sheet")).count(), 6);
}
