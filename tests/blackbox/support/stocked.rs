//! A shop with one of everything that has an id, for the tests that walk every route.

use base64::{Engine, prelude::BASE64_STANDARD};

use super::{Api, Site, Value, json, mail_server::MailServer, printer, receiver::Receiver, text, until};
use crate::routes::ROUTES;

const NOBODYS_ID: &str = "00000000-0000-0000-0000-000000000000";
const ONE_DOT_PNG: &str =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==";

pub struct Stocked {
    pub site: Site,
    pub ids: Vec<(&'static str, String)>,
}

impl Stocked {
    pub fn new() -> Self {
        let site = Site::demo();
        let webhook = site.ok("POST", "/v1/webhooks", json!({"url": Receiver::answering("200 OK").url}));
        site.ok("PUT", "/v1/printer", printer::settings(json!({"kind": "device", "path": site.path("unplugged")})));
        site.go_offline();
        let paid = site.ok("POST", "/v1/basket/lines", json!({"sku": "10001"}));
        let payments = json!([{"method": "card", "amount": paid["total"]}]);
        let sale = site.ok("POST", "/v1/basket/pay", json!({"basket_id": paid["id"], "payments": payments}));
        site.ok("POST", "/v1/basket/lines", json!({"sku": "10002"}));
        site.ok("POST", "/v1/parked-baskets", Value::Null);
        site.ok("POST", "/v1/basket/lines", json!({"sku": "10002"}));
        site.ok("PUT", "/v1/demo-terminal/faults", json!({"down": true}));
        let charge = site.once_charge_is(&site.ok("POST", "/v1/basket/charges", json!({"method": "card"})), "declined");
        site.ok("PUT", "/v1/mail-server", MailServer::start().settings());
        let gift_card = site.ok("POST", "/v1/gift-cards", Self::body("POST /v1/gift-cards"));
        let product = site.get("/v1/products")["data"][0]["id"].take();
        site.ok(
            "PUT",
            &format!("/v1/products/{}/picture", text(&product)),
            Self::body("PUT /v1/products/{id}/picture"),
        );
        let delivery = json!({"draft": true, "items": [{"sku": "10001", "quantity": "2", "unit_cost": "1"}]});
        let stocktake = site.ok("POST", "/v1/stocktakes", json!({"category": "Pantry"}));
        let counts = format!("/v1/stocktakes/{}/counts", text(&stocktake["id"]));
        let counted = site.ok("POST", &counts, Self::body("POST /v1/stocktakes/{id}/counts"));
        let ids = [
            ("goods-receipts", &site.ok("POST", "/v1/goods-receipts", delivery)["id"]),
            ("charges", &charge["id"]),
            ("stocktakes", &stocktake["id"]),
            ("counts", &counted["product"]["id"]),
            ("suppliers", &site.get("/v1/suppliers")["data"][0]["id"]),
            ("customers", &site.get("/v1/customers?owing=true")["data"][0]["id"]),
            ("extras", &site.get("/v1/extras")["data"][0]["id"]),
            ("offers", &site.get("/v1/offers")["data"][0]["id"]),
            ("gift-cards", &gift_card["code"]),
            ("balance-movements", &gift_card["movements"][0]["id"]),
            ("parked-baskets", &site.get("/v1/parked-baskets")["data"][0]["basket"]["id"]),
            ("paid-baskets", &paid["id"]),
            ("products", &product),
            ("reports", &site.ok("POST", "/v1/shift/x-report", Value::Null)["id"]),
            ("staff", &site.ok("PUT", "/v1/staff", json!({"name": "Spare", "role": "manager", "pin": "9999"}))["id"]),
            ("transactions", &sale["id"]),
            ("retry-queue", &sale["queue_entry"]["id"]),
            ("tills", &sale["till_id"]),
            ("webhooks", &webhook["id"]),
            ("keys", &site.ok("POST", "/v1/keys", json!({"name": "Spare"}))["id"]),
            ("print-jobs", &site.get("/v1/print-jobs")["data"][0]["id"]),
        ];
        Self { ids: ids.map(|(kind, id)| (kind, text(id).to_owned())).into(), site }
    }

    pub fn address<'a>(&self, route: &'a str) -> (&'a str, String) {
        let (method, path) = route.split_once(' ').unwrap();
        let id_of = |wanted| self.ids.iter().find(|(kind, _)| Some(*kind) == wanted).map_or("", |(_, id)| id);
        let is_of_others = ["/v1/computers", "/v1/office", "/v1/transfers"].iter().any(|it| path.starts_with(it));
        let id = if is_of_others { NOBODYS_ID } else { id_of(path.split('/').nth(2)) };
        let line = if path.starts_with("/v1/basket") { "0" } else { "1" };
        let query = match route {
            "GET /v1/reconciliation" => "?day=2020-01-01",
            _ if route.starts_with("GET /v1/labels") => "?priced_since=2020-01-01",
            _ => "",
        };
        let path = path.replace("{id}", id).replace("{code}", id).replace("{product_id}", id_of(Some("counts")));
        (method, path.replace("{line}", line).replace("{provider}", "sumup") + query)
    }

    pub fn call(&self, api: &Api, route: &str) -> (u16, Value) {
        let (method, path) = self.address(route);
        api.send(method, &path, Self::body(route))
    }

    pub fn body(route: &str) -> Value {
        match route {
            "POST /v1/transactions/{id}/cancel" | "POST /v1/transactions/{id}/leave-to-accountant" => {
                json!({"reason": "Test"})
            }
            "POST /v1/transactions/{id}/invoice" | "POST /v1/transactions/{id}/replace-invoice" => {
                json!({"name": "Ana", "tax_id": "12345678Z"})
            }
            "POST /v1/products/{id}/stock" => json!({"kind": "receipt", "quantity": "1"}),
            "POST /v1/charges/{id}/rulings" => json!({"verdict": "take_other_payment", "reason": "Test"}),
            "POST /v1/products/{id}/merge" => json!({"into": NOBODYS_ID}),
            "PUT /v1/computers/{id}/address" => json!({"url": "http://127.0.0.1:1"}),
            "PUT /v1/office" | "POST /v1/office/preview" => json!({"address": "http://127.0.0.1:1", "code": "A"}),
            "POST /v1/office/returns" => json!({"id": NOBODYS_ID, "sale_id": NOBODYS_ID, "items": []}),
            "POST /v1/transfers" => json!({"to_shop_id": NOBODYS_ID, "items": [{"sku": "10001"}]}),
            "PUT /v1/computers/allowance" => json!({"amount": "20"}),
            "POST /v1/clashes/seen" => json!({"through": 1}),
            "PATCH /v1/tills/{id}" => json!({"name": "Front"}),
            "PATCH /v1/basket/lines/{line}" => json!({"add": 1}),
            "POST /v1/products/{id}/barcodes" => json!({"barcode": "X1"}),
            "PUT /v1/products/{id}/picture" => json!({"file": ONE_DOT_PNG}),
            "POST /v1/products/{id}/variants" => json!({"options": [{"name": "Size", "values": ["S", "M"]}]}),
            "POST /v1/gift-cards" => json!({"amount": "20", "payments": [{"method": "cash", "amount": "20"}]}),
            "POST /v1/customers" | "PATCH /v1/customers/{id}" | "POST /v1/suppliers" | "PATCH /v1/suppliers/{id}" => {
                json!({"name": "Rita"})
            }
            "POST /v1/customers/{id}/payments" => json!({"method": "cash", "amount": "1"}),
            "POST /v1/customers/{id}/adjustments" => json!({"balance": "0", "reason": "Forgiven"}),
            "POST /v1/extras" | "PUT /v1/extras/{id}" => json!({"name": "Sauce", "choices": [{"name": "Hot"}]}),
            "POST /v1/offers" | "PUT /v1/offers/{id}" => {
                json!({"name": "Sale", "kind": "percent", "percent": "5", "categories": ["Pantry"]})
            }
            "POST /v1/transactions/{id}/mail" | "POST /v1/mail-server/test" => json!({"to": "ana@customer.example"}),
            "PUT /v1/basket/exchange" => json!({"transaction_id": NOBODYS_ID, "items": [{"line": 0}]}),
            "POST /v1/basket/return" => json!({"basket_id": NOBODYS_ID}),
            "POST /v1/transactions/{id}/whatsapp"
            | "POST /v1/computers/promote"
            | "POST /v1/computers/{id}/retire"
            | "POST /v1/goods-receipts/{id}/receive"
            | "POST /v1/stocktakes/{id}/apply" => json!({}),
            "PATCH /v1/goods-receipts/{id}" => json!({"reference": "A-1"}),
            "POST /v1/goods-receipts/{id}/lines" | "POST /v1/stocktakes/{id}/counts" => json!({"sku": "10001"}),
            "PATCH /v1/goods-receipts/{id}/lines/{line}" => json!({"quantity": "3"}),
            "POST /v1/goods-receipts/{id}/products" => json!({"tax_percent": "10"}),
            "PATCH /v1/stocktakes/{id}/counts/{product_id}" => json!({"counted": "3"}),
            "POST /v1/goods-receipts/file" | "POST /v1/stocktakes/{id}/file" => {
                json!({"file": BASE64_STANDARD.encode("sku,quantity\n10001,4")})
            }
            _ if route.contains("/refund") => json!({"items": [{"line": 0}], "method": "cash"}),
            _ => Value::Null,
        }
    }

    pub fn once_deliveries_are_made(&self) {
        let log = || self.call(&self.site, "GET /v1/webhooks/{id}/deliveries").1["data"].take();
        until("the deliveries", || log().as_array().into_iter().flatten().all(|it| it["next_try_at"].is_null()));
    }

    /// All that the owner can read, apart from what moves by itself.
    pub fn snapshot(&self) -> Vec<Value> {
        let readable = ROUTES.iter().map(|(route, ..)| *route).filter(|route| route.starts_with("GET /v1"));
        // With an account, these would call its provider.
        let readable = readable.filter(|route| !route.ends_with("/readers") && !route.ends_with("/reconciliation"));
        let moving =
            ["/status", "/evidence", "/analytics", "/backups", "/mails", "{code}/preview", "statement/preview"];
        // These are no JSON, and slow to make.
        let files = ["/paper", "/statement", "/export", "/archive", "/book", "/pdf", "/support-file"];
        let steady = readable.filter(|route| !moving.iter().chain(&files).any(|it| route.ends_with(it)));
        steady.map(|route| self.call(&self.site, route).1).collect()
    }
}
