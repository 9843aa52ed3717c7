//! A shop with one of everything that has an id, for the tests that walk every route.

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
        site.ok("PUT", "/v1/mail-server", MailServer::start().settings());
        let gift_card = site.ok("POST", "/v1/gift-cards", Self::body("POST /v1/gift-cards"));
        let product = site.get("/v1/products")["data"][0]["id"].take();
        site.ok(
            "PUT",
            &format!("/v1/products/{}/picture", text(&product)),
            Self::body("PUT /v1/products/{id}/picture"),
        );
        let ids = [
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
        let id = self.ids.iter().find(|(kind, _)| path.starts_with(&format!("/v1/{kind}/"))).map_or("", |(_, id)| id);
        (method, path.replace("{id}", id).replace("{code}", id).replace("{line}", "0"))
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
            "PATCH /v1/tills/{id}" => json!({"name": "Front"}),
            "PATCH /v1/basket/lines/{line}" => json!({"add": 1}),
            "POST /v1/products/{id}/barcodes" => json!({"barcode": "X1"}),
            "PUT /v1/products/{id}/picture" => json!({"file": ONE_DOT_PNG}),
            "POST /v1/products/{id}/variants" => json!({"options": [{"name": "Size", "values": ["S", "M"]}]}),
            "POST /v1/gift-cards" => json!({"amount": "20", "payments": [{"method": "cash", "amount": "20"}]}),
            "POST /v1/customers" | "PATCH /v1/customers/{id}" => json!({"name": "Rita"}),
            "POST /v1/customers/{id}/payments" => json!({"method": "cash", "amount": "1"}),
            "POST /v1/customers/{id}/adjustments" => json!({"balance": "0", "reason": "Forgiven"}),
            "POST /v1/extras" | "PUT /v1/extras/{id}" => json!({"name": "Sauce", "choices": [{"name": "Hot"}]}),
            "POST /v1/offers" | "PUT /v1/offers/{id}" => {
                json!({"name": "Sale", "kind": "percent", "percent": "5", "categories": ["Pantry"]})
            }
            "POST /v1/transactions/{id}/mail" | "POST /v1/mail-server/test" => json!({"to": "ana@customer.example"}),
            "PUT /v1/basket/exchange" => json!({"transaction_id": NOBODYS_ID, "items": [{"line": 0}]}),
            "POST /v1/basket/return" => json!({"basket_id": NOBODYS_ID}),
            "POST /v1/transactions/{id}/whatsapp" => json!({}),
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
        let moving =
            ["/status", "/evidence", "/analytics", "/backups", "/mails", "{code}/preview", "statement/preview"];
        // These are no JSON, and slow to make.
        let files = ["/paper", "/statement", "/export", "/archive"];
        let steady = readable.filter(|route| !moving.iter().chain(&files).any(|it| route.ends_with(it)));
        steady.map(|route| self.call(&self.site, route).1).collect()
    }
}
