use super::*;

fn about(delivery: &Value, part: &str) -> String {
    at("goods-receipts", delivery, part)
}

#[test]
fn a_delivery_outlasts_a_crash_and_is_received_once_as_it_was_reviewed() {
    let mut site = empty_shop();
    let can = add_product(&site, "CAN", json!({"barcodes": ["CAN-1"]}));
    site.ok("POST", &at("products", &can, "/barcodes"), json!({"barcode": "CAN-6", "units": 6}));
    add_product(&site, "HAM", json!({"by_weight": true}));
    let delivery = site.ok("POST", "/v1/goods-receipts", json!({"draft": true}));
    let lines = about(&delivery, "/lines");
    site.ok("POST", &lines, json!({"barcode": "CAN-1", "unit_cost": "0.45"}));
    site.ok("POST", &lines, json!({"barcode": "CAN-6", "quantity": "2"}));
    site.refused("POST", &lines, json!({"barcode": "HAM"}), (400, "weight_needed"));
    site.crash_and_restart();

    let reviewed = json!({"version": site.get(&about(&delivery, ""))["version"]});
    site.ok("POST", &lines, json!({"sku": "HAM", "quantity": "1.25", "unit_cost": "8"}));
    site.refused("POST", &about(&delivery, "/receive"), reviewed, (409, "receipt_changed"));
    assert_eq!(stock_at_cost(&site, "CAN"), "0 at no cost");

    assert_eq!(site.ok("POST", &about(&delivery, "/receive"), json!({}))["cost"], "15.85");
    site.send("POST", &about(&delivery, "/receive"), json!({}));
    site.refused("POST", &lines, json!({"sku": "CAN"}), (409, "already_received"));
    assert_eq!(["CAN", "HAM"].map(|sku| stock_at_cost(&site, sku)), ["13 at 0.45", "1.25 at 8.00"]);
}

#[test]
fn one_bad_item_receives_nothing() {
    let site = empty_shop();
    add_product(&site, "A", json!({}));
    let good = json!({"sku": "A", "quantity": "1", "unit_cost": "1"});
    for bad in [json!({"sku": "B"}), json!({"quantity": "0.5"}), json!({"quantity": "-1"}), json!({"unit_cost": "-1"})]
    {
        let items = json!({"items": [good, with(good.clone(), bad)]});
        assert_eq!(site.send("POST", "/v1/goods-receipts", items).0, 400);
    }
    assert_eq!(
        (stock_at_cost(&site, "A"), &site.get("/v1/goods-receipts")["total"]),
        ("0 at no cost".into(), &json!(0))
    );
}

#[test]
fn dearer_goods_get_a_price_that_keeps_the_margin_until_one_is_set() {
    let site = empty_shop();
    let product = add_product(&site, "A", json!({}));
    receive(&site, "A", "10", "4.00");
    assert!(receive(&site, "A", "10", "4.00")["lines"][0]["suggestion"].is_null());
    let dearer = receive(&site, "A", "20", "6.00");
    let suggestion = json!({"price": "13.75", "margin_percent_before": "60.0", "margin_percent_now": "50.0"});
    assert_eq!(dearer["lines"][0]["suggestion"], suggestion);
    site.ok("PATCH", &at("products", &product, ""), json!({"price": "13.50"}));
    assert!(site.get(&about(&dearer, ""))["lines"][0]["suggestion"].is_null());
}

#[test]
fn a_suppliers_sheet_is_matched_once_and_remembered() {
    let site = empty_shop();
    let beer = add_product(&site, "BEER", json!({}));
    add_product(&site, "OIL", json!({"barcodes": ["9524100000117"]}));
    let supplier = site.ok("POST", "/v1/suppliers", json!({"name": "Mayorista"}));
    let sheet = file(
        "Albarán;;;;;\n\nCódigo;Descripción;EAN;Unidad;Cantidad;Precio\n\
         X1;CERVEZA C/12;;CAJA;2;6,00\nX2;ACEITE;9524100000117;UD;3;4,10\nX3;SAL FINA;9524100000285;UD;5;0,50\n;TOTAL;;;;26,80",
    );
    let upload = |reference| with(sheet.clone(), json!({"supplier_id": supplier["id"], "reference": reference}));
    let first = site.ok("POST", "/v1/goods-receipts/file", upload("1"));
    site.refused("POST", "/v1/goods-receipts/file", upload("1"), (409, "already_imported"));
    site.refused("POST", &about(&first, "/receive"), json!({}), (409, "lines_unsettled"));
    site.ok("PATCH", &about(&first, "/lines/1"), json!({"product_id": beer["id"], "units": "12"}));
    let matched = site.ok("POST", &about(&first, "/products"), json!({"markup_percent": "100", "tax_percent": "10"}));
    assert_eq!([&matched["lines"][2]["product"]["name"], &matched["lines"][2]["product_price"]], ["SAL FINA", "1.10"]);
    assert_eq!(site.ok("POST", &about(&first, "/receive"), json!({}))["cost"], "26.80");

    let second = site.ok("POST", "/v1/goods-receipts/file", upload("2"));
    site.ok("POST", &about(&second, "/receive"), json!({}));
    assert_eq!(["BEER", "OIL"].map(|sku| stock_at_cost(&site, sku)), ["48 at 0.50", "6 at 4.10"]);
    assert_eq!(site.stock_of("FINA"), "10");
}

#[test]
fn an_order_comes_back_as_a_delivery_in_units_though_the_supplier_bills_boxes() {
    let site = empty_shop();
    let supplier = json!({"supplier_id": site.ok("POST", "/v1/suppliers", json!({"name": "Mill"}))["id"]});
    add_product(
        &site,
        "A",
        with(supplier.clone(), json!({"supplier_code": "C9", "low_stock": "20", "full_stock": "36"})),
    );
    let upload = |sheet: &str| site.ok("POST", "/v1/goods-receipts/file", with(file(sheet), supplier.clone()));
    let boxes = upload("code,quantity,price,discount\nC9,1,12.00,5%");
    assert!(text(&boxes["warnings"][0]).ends_with("were not read: discount."), "{boxes}");
    site.ok("PATCH", &about(&boxes, "/lines/1"), json!({"units": "12"}));
    site.ok("POST", &about(&boxes, "/receive"), json!({}));

    let order = upload(&String::from_utf8(site.download("/v1/reorder-list/export?format=csv")).unwrap());
    site.ok("POST", &about(&order, "/receive"), json!({}));
    assert_eq!(stock_at_cost(&site, "A"), "36 at 1.00");
}

#[test]
fn a_column_of_codes_may_hold_barcodes_and_bad_rows_are_left_out_by_name() {
    let site = empty_shop();
    let cola = add_product(&site, "COLA", json!({"barcodes": ["9524100000117"]}));
    site.ok("POST", &at("products", &cola, "/barcodes"), json!({"barcode": "9524100000285", "units": 6}));
    let sheet = "Código;Descripción;Cantidad;Precio\n9524100000117;REFRESCO;4;0,80\n9,52E+12;AGUA;1;1,00\n\
                 9524100000285;REFRESCO C/6;3;4,80\n77;ENVASES;-2;0,10";
    let delivery = site.ok("POST", "/v1/goods-receipts/file", file(sheet));
    let warning = text(&delivery["warnings"][0]);
    assert!(warning.contains("left out: 2.") && warning.contains("Row 3") && warning.contains("Row 5"), "{warning}");
    site.ok("POST", &about(&delivery, "/receive"), json!({}));
    assert_eq!(stock_at_cost(&site, "COLA"), "22 at 0.80");
}
