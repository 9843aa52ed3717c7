//! An import guesses nothing, takes what was edited, and strands nobody over a few rows.

use std::{collections::BTreeSet, fs};

use base64::{Engine, prelude::BASE64_STANDARD};

use crate::{references::references, support::*};

fn empty_shop() -> Site {
    let mut site = Site::empty_shop();
    site.start();
    site
}

fn upload(file: impl AsRef<[u8]>, options: Value) -> Value {
    json!({"file": BASE64_STANDARD.encode(file), "options": options})
}

fn preview(site: &Site, file: impl AsRef<[u8]>, options: Value) -> Value {
    site.ok("POST", "/v1/catalogue/preview", upload(file, options))
}

#[track_caller]
fn import(site: &Site, file: impl AsRef<[u8]>, options: Value) -> Value {
    site.ok("POST", "/v1/catalogue/import", upload(file, options))
}

fn taxed() -> Value {
    json!({"tax_percent": "10"})
}

fn sample(name: &str) -> Vec<u8> {
    fs::read(references("catalogues").join(name)).unwrap()
}

/// Those fields of the product with that SKU, with bars between them.
#[track_caller]
fn fields(site: &Site, sku: &str, names: &str) -> String {
    let product = site.product(sku);
    let shown = |name| product[name].as_str().map_or_else(|| product[name].to_string(), String::from);
    names.split(' ').map(shown).collect::<Vec<_>>().join("|")
}

fn rows_of(problems: &Value) -> Vec<u64> {
    problems.as_array().unwrap().iter().map(|problem| problem["row"].as_u64().unwrap()).collect()
}

#[test]
fn a_cost_is_not_the_price_and_two_possible_prices_are_a_question() {
    let site = empty_shop();
    import(&site, "SKU;Nombre;Precio compra;Precio venta;Location aisle\n1;Té;1,20;2,50;7\n2;Agua;0;1;7", taxed());
    assert_eq!(fields(&site, "1", "cost price stock"), "1.20|2.50|0");
    assert_eq!(fields(&site, "2", "cost"), "0.00");

    let two_prices = "SKU;Nombre;Precio 1;Precio 2\n3;Pan;1,00;1,10";
    let asked = preview(&site, two_prices, taxed());
    assert_eq!([&asked["questions"][0]["role"], &asked["questions"][0]["is_open"]], [&json!("price"), &json!(true)]);
    assert_eq!(site.send("POST", "/v1/catalogue/import", upload(two_prices, taxed())).0, 400);
    import(&site, two_prices, with(taxed(), json!({"roles": ["sku", "name", "ignored", "price"]})));
    assert_eq!(fields(&site, "3", "price"), "1.10");
}

#[test]
#[ignore = "needs ../shared"]
fn woocommerce_has_regular_prices_and_variations() {
    let site = empty_shop();
    import(&site, sample("woocommerce.csv"), taxed());
    assert_eq!(fields(&site, "10003", "price stock by_weight"), "7.90|11|false");
    assert_eq!(fields(&site, "10009", "price category"), "15.50|Clothing");
    assert_eq!(site.product("10009")["parent_id"], site.product("tee")["id"]);
    site.refused("POST", "/v1/basket/lines", json!({"sku": "tee"}), (400, "variant_needed"));
    site.refused("POST", "/v1/basket/lines", json!({"sku": "set"}), (400, "unknown_product"));
}

#[test]
#[ignore = "needs ../shared"]
fn lightspeed_asks_for_the_outlet_and_keeps_sizes_and_costs() {
    let site = empty_shop();
    let file = sample("lightspeed.csv");
    let asked = preview(&site, &file, taxed());
    let mut roles = column(&asked["columns"], "role");
    for chosen in asked["questions"][0]["choices"][0]["roles"].as_array().unwrap() {
        roles[chosen["column"].as_u64().unwrap() as usize] = text(&chosen["role"]);
    }
    let answered = with(taxed(), json!({"roles": roles}));
    assert_eq!(rows_of(&preview(&site, &file, answered.clone())["problems"]), [8], "the voucher");
    import(&site, &file, with(answered, json!({"skip_bad_rows": true})));
    assert_eq!(fields(&site, "9524100000117", "cost price stock"), "2.10|4.35|24");
    assert_eq!(fields(&site, "9524100000971", "name price stock"), "Camiseta São João XL|15.50|2");
    assert!(site.product("9524100000971")["parent_id"].is_string());
    assert_eq!(fields(&site, "10012", "name price"), "Cesta de regalo|30.00");
}

#[test]
#[ignore = "needs ../shared"]
fn only_the_rows_whose_tax_is_in_doubt_are_asked_about() {
    let site = empty_shop();
    let file = sample("loyverse-two-taxes.csv");
    let asked = preview(&site, &file, json!({}));
    assert_eq!(rows_of(&asked["problems"]), [5, 6, 7]);
    let mend = json!({"row": 7, "column": asked["problems"][2]["cell"]["column"], "text": ""});
    let rates = json!([{"row": 5, "tax_percent": "4"}, {"row": 6, "tax_percent": "0"}]);
    let report = import(&site, &file, json!({"mends": [mend], "rates": rates}));
    let taxes = ["20001", "20002", "20003", "20004", "20005", "20006"].map(|sku| fields(&site, sku, "tax_percent"));
    assert_eq!(taxes, ["4", "10", "10", "4", "0", "10"]);
    assert_eq!(column(&report["warnings"], "code"), ["untaxed"]);
}

#[test]
#[ignore = "needs ../shared"]
fn a_brazilian_sheet_keeps_its_codes_prices_and_units() {
    let site = empty_shop();
    import(&site, sample("brazilian-sheet.csv"), taxed());
    let products = ["007", "008", "009"].map(|sku| fields(&site, sku, "price by_weight"));
    assert_eq!(products, ["18.90|false", "42.00|true", "2.50|false"]);
}

#[test]
fn prestashop_bling_and_tiny_bring_costs_suppliers_packs_and_variants() {
    let site = empty_shop();
    let prestashop = "Product ID;Active (0/1);Name *;Categories (x,y,z...);Price tax excluded;Tax rules ID;\
        Wholesale price;Reference #;Supplier reference #;Supplier;EAN13;Weight;Quantity;Minimal quantity;\
        Low stock level;Unit price\n1;1;Mug;Home;10;1;4.5;P1;S-77;Pottery Ltd;9524100000117;0.3;160;1;5;2";
    import(&site, prestashop, taxed());
    let read = fields(&site, "P1", "price cost supplier_code stock low_stock category tax_percent");
    assert_eq!(read, "11.00|4.50|S-77|160|5|Home|10");

    let bling = "ID;Código;Descrição;Unidade;Preço;Situação;Estoque;Preço de custo;Cód. no fornecedor;Fornecedor;\
        Localização;Estoque máximo;Estoque mínimo;GTIN/EAN;GTIN/EAN da Embalagem;Itens p/ caixa;Código Pai\n\
        1;B1;Suco;UN;6,50;Ativo;30,00;3,20;77;Frutas SA;A3;60;12;9524100000285;19524100000282;12;\n\
        2;B2;Tênis;PAR;99,90;Ativo;0;50;;;;0;0;;;0;\n\
        3;B3;\"Cor:Preto;Tamanho:37\";PAR;99,90;Ativo;4;50;;;;0;0;;;0;B2";
    import(&site, bling, taxed());
    assert_eq!(fields(&site, "B1", "price cost stock low_stock full_stock supplier_code"), "6.50|3.20|30|12|60|77");
    assert_eq!(site.ok("POST", "/v1/basket/lines", json!({"barcode": "19524100000282"}))["lines"][0]["quantity"], "12");
    assert_eq!(fields(&site, "B3", "name stock"), "Tênis Preto 37|4");

    let tiny = "ID,Código (SKU),Descrição,Unidade,Preço,Situação,Estoque,Preço de custo,Cód do Fornecedor,Fornecedor,\
        GTIN/EAN,Tipo do produto,Categoria,Código do pai,Variações,Preço promocional\n\
        1,T1,Boné,Un,30,Ativo,0,12,,Frutas SA,,V,Roupas,,,25\n\
        2,T2,Boné - Azul,Un,30,Ativo,7,12,AZ-1,Frutas SA,,S,Roupas,T1,Cor:Azul||Tamanho:M,25";
    import(&site, tiny, taxed());
    assert_eq!(fields(&site, "T2", "price cost stock supplier_code"), "30.00|12.00|7|AZ-1");
    assert_eq!(site.product("T2")["parent_id"], site.product("T1")["id"]);
    assert_eq!(column(&site.get("/v1/suppliers")["data"], "name"), ["Frutas SA", "Pottery Ltd"]);
}

#[test]
fn bad_rows_are_skipped_and_come_back_as_a_file_that_imports_once_corrected() {
    let site = Site::empty_shop();
    let row = |at: u32| match at {
        _ if at.is_multiple_of(150) => format!("{at},Item {at},,ask,10\n"),
        2..=11 => format!("{at},Item {at},B1,1.00,10\n"),
        _ => format!("{at},Item {at},B{at},1.00,10\n"),
    };
    let file = format!("sku,name,barcode,price,tax\n{}", (1..=1_200).map(row).collect::<String>());
    fs::write(site.path("list.csv"), file).unwrap();
    assert!(site.refusal("catalogue import list.csv").contains("--skip-bad-rows"));
    assert_eq!(site.cli("catalogue import list.csv --skip-bad-rows"), "Added: 1182. Changed: 0. Unchanged: 0.");

    let skipped = fs::read_to_string(site.path("list.skipped.csv")).unwrap();
    assert_eq!(skipped.lines().count(), 1 + 18, "{skipped}");
    fs::write(site.path("list.csv"), skipped.replace(",ask,", ",2.00,").replace(",B1,", ",,")).unwrap();
    assert_eq!(site.cli("catalogue import list.csv"), "Added: 18. Changed: 0. Unchanged: 0.");
}

#[test]
fn a_file_without_names_updates_only_its_columns() {
    let site = empty_shop();
    import(&site, "sku,name,barcode,price,tax,stock\n007,Tea,9524100000117,2.00,10,5\n10001,Jam,,3.00,4,6", json!({}));
    import(&site, "SKU,Price\n7,2.20\n10001.0,3.30", json!({}));
    import(&site, "Barcode,Quantity\n9524100000117,9", json!({}));
    let products = ["007", "10001"].map(|sku| fields(&site, sku, "name price tax_percent stock"));
    assert_eq!(products, ["Tea|2.20|10|9", "Jam|3.30|4|6"]);
    assert_eq!(rows_of(&preview(&site, "SKU,Price\n007,2.20\n99,1.00", json!({}))["problems"]), [3]);

    import(&site, "sku,name,price\n07,Other tea,1\n007,Tea,2.20", taxed());
    assert_eq!(rows_of(&preview(&site, "SKU,Price\n7,9.00", json!({}))["problems"]), [2], "007 or 07?");
}

#[test]
fn headings_and_totals_are_no_products_and_only_kilos_are_weighed() {
    let site = empty_shop();
    let file =
        "SKU;Nome;Preço;Unidade\n;BEBIDAS;;\n1;Chá;2,00;pkg\n2;Arroz;9,00;5 kg bag\n3;Queijo;40,00;Kg\n;TOTAL;51,00;";
    let report = import(&site, file, taxed());
    assert_eq!((&report["added"], rows_of(&report["skipped"])), (&json!(3), vec![2, 6]));
    assert_eq!(["1", "2", "3"].map(|sku| fields(&site, sku, "by_weight")), ["false", "false", "true"]);
}

#[test]
fn only_the_edited_cells_of_an_old_export_take_effect() {
    let site = empty_shop();
    let products =
        "sku,name,barcode,price,tax,stock\n1,Tea,TEA-1,2.00,10,50\n2,Jam,JAM-1,3.00,10,60\n3,Oil,,4.00,10,70";
    import(&site, products, json!({}));
    let export = String::from_utf8(site.download("/v1/catalogue/export")).unwrap();
    site.ring_up("1", "card");
    site.ok("PATCH", &format!("/v1/products/{}", text(&site.product("3")["id"])), json!({"price": "4.40"}));
    assert_eq!(import(&site, &export, json!({}))["changed"], 0);

    let added = |heading| match heading {
        "name" => "Salt",
        "price" | "tax_percent" => "1",
        "stock" => "8",
        _ => "",
    };
    let added: Vec<_> = export.lines().next().unwrap().split(',').map(added).collect();
    let edited = export.replace(",2.00,", ",2.10,").replace("JAM-1", "").replace(",70,", ",65,") + &added.join(",");
    let report = import(&site, &edited, json!({}));
    assert_eq!([&report["added"], &report["changed"]], [1, 3]);
    let products = ["1", "2", "3"].map(|sku| fields(&site, sku, "price stock barcodes"));
    assert_eq!(products, [r#"2.10|49|["TEA-1"]"#, "3.00|60|[]", "4.40|65|[]"]);
    assert_eq!(site.stock_of("Salt"), "8");
}

#[test]
fn what_a_spreadsheet_does_to_an_export_is_no_edit() {
    let site = empty_shop();
    import(&site, "sku,name,barcode,price,tax,cost,supplier_code\n007,Tea,012345007316,2.50,10,1.00,0042", json!({}));
    let mut export = String::from_utf8(site.download("/v1/catalogue/export")).unwrap();
    for (written, saved) in [
        ("\n007,", "\n7,"),
        (",012345", ",12345"),
        (",2.50,", ",2.5,"),
        (",1.00,", ",1,"),
        (",0042,", ",42,"),
        ("false", "FALSE"),
    ] {
        assert!(export.contains(written), "{written} in {export}");
        export = export.replace(written, saved);
    }
    let report = import(&site, &export, json!({}));
    assert_eq!([&report["unchanged"], &report["warnings"]], [&json!(1), &json!([])]);
}

#[test]
fn an_export_rebuilds_the_catalogue_in_another_shop() {
    let export = |site: &Site| String::from_utf8(site.download("/v1/catalogue/export")).unwrap();
    let (original, other) = (export(&Site::demo()), empty_shop());
    import(&other, &original, json!({}));
    let cells = |row: &str| row.rsplit_once(',').unwrap().0.to_owned();
    let without_fingerprints = |export: &str| export.lines().map(cells).collect::<BTreeSet<_>>();
    assert_eq!(without_fingerprints(&export(&other)), without_fingerprints(&original));
}

#[test]
fn an_export_that_was_overtaken_warns_and_takes_no_other_products_barcode() {
    let site = empty_shop();
    import(
        &site,
        "sku,name,barcode,price,tax,stock\n77,Tea,TEA-1,5.00,10,50\n2,Jam,,3.00,10,60\n3,Oil,,4.00,10,0",
        json!({}),
    );
    let export = String::from_utf8(site.download("/v1/catalogue/export")).unwrap();
    let warnings = |file: &str| column(&import(&site, file, json!({}))["warnings"], "code").join(" ");
    assert_eq!(warnings(&export.replace(",5.00,", ",50.00,").replace(",60,", ",20,")), "far_price stock_replaced");
    assert_eq!(warnings(&export.replace("\n77,", "\n0077,")), "outdated");
    assert_eq!(fields(&site, "0077", "name price"), "Tea|50.00");

    let moved_to = |name: &str| export.replace("TEA-1", "").replace(&format!("{name},,"), &format!("{name},TEA-1,"));
    import(&site, moved_to("Jam"), json!({}));
    assert_eq!(column(&preview(&site, moved_to("Oil"), json!({}))["problems"], "code"), ["barcode_taken"]);
}
