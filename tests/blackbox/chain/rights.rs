//! Every route of the office, against every credential that must not open it.

use base64::{Engine, prelude::BASE64_STANDARD};
use sello_ledger::Heads;
use sello_shop::link;

use super::{batches::Courier, *};

const PASSWORD: &str = "correct horse battery";
/// In every name of the shop and the chain that others must not see.
const MARK: &str = "Zebra";
const PUBLIC: [&str; 3] = ["/healthz", "/openapi.json", "/session"];
const WITH_A_CODE: [&str; 3] = [link::PREVIEW, link::ENROL, link::RECLAIM];
const WITH_A_KEY: [&str; 13] = [
    link::BATCHES,
    link::BRANCH,
    link::JOURNAL,
    link::REMAINS,
    link::UPDATES,
    link::BALANCE,
    link::HOLD,
    link::SHOPS,
    link::STOCK,
    link::SALES,
    link::ERRAND,
    link::ERRAND_WORD,
    link::LEAVE,
];

/// A chain with one of everything, each called after [`MARK`].
struct Furnished {
    office: HeadOffice,
    shop: Site,
    shop_id: String,
    /// By what follows `/v1/` in a path.
    ids: Value,
    card: Value,
    sale: Value,
}

fn person(office: &Api, email: &str, role: &str, shop_ids: Value) -> (Value, Api) {
    let added =
        office.ok("POST", "/v1/people", json!({"email": email, "name": email, "role": role, "shop_ids": shop_ids}));
    let session = office.with_key("").ok("POST", "/session", json!({"token": added["token"], "password": PASSWORD}));
    (added, office.with_key(text(&session["key"])))
}

impl Furnished {
    fn new() -> Self {
        let office = HeadOffice::new();
        let shop = office.shop("Zebra Street");
        let shop_id = id_of(&shop);
        let add = |path: &str, body: Value| office.ok("POST", path, body)["id"].take();
        let product =
            add("/v1/products", json!({"sku": "Z", "name": "Chain's own", "price": "7", "tax_percent": "10"}));
        let ids = json!({
            "products": product,
            "prices": add(&format!("/v1/products/{}/prices", text(&product)), json!({"price": "6", "shop_id": shop_id})),
            "offers": add("/v1/offers", json!({"name": "Offer", "kind": "percent", "percent": "5", "skus": ["Z"]})),
            "extras": add("/v1/extras", json!({"name": "Sauce", "choices": [{"name": "Hot"}]})),
            "staff": add("/v1/staff", json!({"name": "Ana", "role": "manager", "pin": "8642"})),
            "customers": add("/v1/customers", json!({"name": "Rita"})),
            "keys": add("/v1/keys", json!({"name": "Zebra key"})),
            "people": person(&office, "zebra@chain.example", "viewer", Value::Null).0["id"],
            "shops": shop_id,
        });
        let card =
            shop.ok("POST", "/v1/gift-cards", json!({"amount": "9", "payments": [{"method": "cash", "amount": "9"}]}));
        shop.go_offline();
        let sale = shop.ok(
            "POST",
            "/v1/transactions",
            with(coffee(), json!({"items": [{"description": MARK, "unit_price": "1", "tax_percent": "10"}]})),
        );
        office.once_level_with(&[&shop]);
        Self { ids: with(ids, json!({"transactions": sale["id"]})), office, shop, shop_id, card, sale }
    }

    /// Each with a path and a body that would work for the chain's own full key.
    fn routes(&self) -> Vec<(String, String, Value)> {
        let paths = self.office.get("/openapi.json")["paths"].take();
        let mut routes = Vec::new();
        for (pattern, methods) in paths.as_object().unwrap().iter().filter(|(path, _)| !PUBLIC.contains(&path.as_str()))
        {
            let id = self.ids[pattern.split('/').nth(2).unwrap_or_default()].as_str().unwrap_or_default();
            for method in methods.as_object().unwrap().keys().map(|method| method.to_uppercase()) {
                let body = self.body(&format!("{method} {pattern}"));
                routes.push((method, pattern.replace("{id}", id), body));
            }
        }
        assert!(routes.len() > 70, "{}", routes.len());
        routes
    }

    fn body(&self, route: &str) -> Value {
        match route {
            "POST /v1/products" => json!({"name": "Tea", "price": "2", "tax_percent": "10"}),
            "PATCH /v1/products" => json!({"with_tax_percent": "10", "tax_percent": "4"}),
            "POST /v1/products/{id}/prices" => json!({"price": "1", "shop_id": self.shop_id}),
            "POST /v1/catalogue/import" | "POST /v1/catalogue/preview" => {
                json!({"file": BASE64_STANDARD.encode("sku,name,price,tax\nZ,Tea,2,10")})
            }
            "POST /v1/invitations" => json!({"shop_id": self.shop_id}),
            "PATCH /v1/shops/{id}" => json!({"group": "Taken"}),
            "POST /v1/people" | "PUT /v1/people/{id}" => {
                json!({"email": "in@truder.example", "name": "In", "role": "manager", "shop_ids": [self.shop_id]})
            }
            "POST /v1/staff" | "PUT /v1/staff" => json!({"name": "In", "role": "manager", "pin": "1111"}),
            "PATCH /v1/policy" => json!({"queue_limit": 9}),
            "POST /v1/lost-answers" => json!({"method": "POST", "path": "/v1/products", "idempotency_key": "k"}),
            "PATCH /v1/products/{id}"
            | "PATCH /v1/staff/{id}"
            | "PATCH /v1/customers/{id}"
            | "POST /v1/customers"
            | "POST /v1/keys" => json!({"name": "In"}),
            _ => Stocked::body(route),
        }
    }

    /// All of the chain's rows that a caller could change.
    fn state(&self) -> String {
        let chain = format!("(SELECT chain_id FROM shops WHERE id = '{}')", self.shop_id);
        let tables = ["items", "prices", "people", "codes", "cards", "transfers"]
            .map(|table| format!("SELECT t::text FROM {table} t WHERE chain_id = {chain}"));
        let rest = format!(
            "SELECT t::text FROM keys t WHERE chain_id = {chain} AND person_id IS NULL UNION ALL SELECT t::text FROM errands t
             UNION ALL SELECT (group_name, key_hash, left_at, trouble)::text FROM shops WHERE id = '{}'",
            self.shop_id
        );
        self.office.postgres.sql(&format!("{} UNION ALL {rest} ORDER BY 1", tables.join(" UNION ALL ")))
    }

    /// The status, once the answer has been seen to hold nothing of the shop's.
    fn attempt(&self, by: &Api, method: &str, path: &str, body: &Value) -> u16 {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        let response = by.request(method, path).body(body).send().unwrap();
        let (status, answer) = (response.status().as_u16(), response.bytes().unwrap());
        for secret in [MARK, &self.shop_id, text(&self.sale["id"]), text(&self.card["code"])] {
            assert!(!contains(&answer, secret.as_bytes()), "{method} {path} shows {secret}");
        }
        assert!(status < 500, "{method} {path}: {status}");
        status
    }
}

#[test]
fn no_route_opens_to_another_chain_or_to_a_shop() {
    let chain = Furnished::new();
    let Furnished { office, shop, shop_id, .. } = &chain;
    let other_id = office.cli("chain add --name Rival --regime demo");
    let rival = office.with_key(&office.cli(&format!("key create --chain {other_id}")));
    let (_, rivals_manager) = person(&rival, "boss@rival.example", "manager", Value::Null);
    let [rivals_site, neighbours_site] = [(); 2].map(|()| Site::stopped());
    let rivals_shop = Courier::enrol(office, &office.cli(&format!("invite --chain {other_id}")), &rivals_site);
    let neighbour = Courier::enrol(office, &office.cli("invite"), &neighbours_site);
    for shop in [&rivals_shop, &neighbour] {
        shop.send(&shop.batch_after(&Heads::default())).unwrap();
    }
    let code = office.cli("invite");
    let before = chain.state();

    let mut routes = chain.routes();
    routes.sort_by_key(|(method, path, _)| (method, path) == (&"DELETE".to_owned(), &"/v1/session".to_owned()));
    for (method, path, body) in &routes {
        for key in ["", "fsk_test_unknown", &code, &shop.key, &neighbour.api.key, &rivals_shop.api.key] {
            // So many wrong keys from one address are slowed down.
            assert!(matches!(chain.attempt(&office.with_key(key), method, path, body), 401 | 429), "{method} {path}");
        }
        let names_the_chains = chain.ids.as_object().unwrap().values().any(|id| path.contains(text(id)))
            || body.to_string().contains(shop_id);
        for by in [&rival, &rivals_manager] {
            if method == "GET" && path.starts_with("/v1/") {
                let status = chain.attempt(by, method, &format!("{path}?shop_id={shop_id}"), body);
                assert!(matches!(status, 200 | 404), "{path}");
            }
            let status = chain.attempt(by, method, path, body);
            let lists_nothing = method == "GET" && (path.ends_with("/prices") || path.ends_with("/shops"));
            assert!(!names_the_chains || lists_nothing || matches!(status, 400 | 404), "{method} {path}: {status}");
        }
    }

    for path in WITH_A_KEY.iter().chain(&WITH_A_CODE) {
        let wrong = if WITH_A_CODE.contains(path) { &neighbour.api.key } else { &code };
        for key in ["", &office.key, &shop.key, wrong] {
            assert!(matches!(chain.attempt(&office.with_key(key), "POST", path, &Value::Null), 401 | 429), "{path}");
        }
    }
    let (product_id, sale_id, number) =
        (&office.product("10001")["id"], &chain.sale["id"], &chain.sale["document"]["number"]);
    let errand = json!({"id": sale_id, "sale_id": sale_id, "asked_by": {"id": shop_id, "name": ""}, "quantities": [[0, 1000]], "restock": true});
    let asks = |by: &Courier, path: &str, body: Value| {
        (chain.attempt(&by.api, "POST", path, &body), by.api.send("POST", path, body).1)
    };
    assert_eq!(asks(&rivals_shop, link::SHOPS, Value::Null), (200, json!([])));
    assert_eq!(asks(&rivals_shop, link::STOCK, product_id.clone()), (200, json!([])));
    assert_eq!(asks(&rivals_shop, link::SALES, json!([number, shop_id])), (200, json!([])));
    assert_eq!(asks(&rivals_shop, link::BALANCE, json!({"code": chain.card["code"]})).0, 404);
    assert_eq!(asks(&rivals_shop, link::ERRAND, json!({"errand": errand, "withdraws": false})).0, 404);
    let card_id = office.postgres.sql("SELECT id FROM cards");
    let hold = json!({"id": product_id, "holder_id": card_id, "node_id": product_id});
    assert_eq!(asks(&rivals_shop, link::HOLD, hold.clone()).1["elsewhere"]["amount"], 0);
    assert_eq!(
        neighbour.api.ok("POST", link::HOLD, hold)["elsewhere"]["amount"],
        900,
        "another chain's hold is in nobody's way"
    );
    for by in [&rivals_shop, &neighbour] {
        assert_eq!(asks(by, link::JOURNAL, json!({"number": 2})), (200, Value::Null));
        assert_eq!(asks(by, link::REMAINS, json!("00000000-0000-0000-0000-000000000000")).1["secrets"], json!([]));
        assert_eq!(asks(by, link::ERRAND_WORD, json!({"id": sale_id})), (200, json!(false)));
        assert_eq!(
            asks(by, link::UPDATES, json!({"has": {"version": 0, "last_item": 0}})).1["mail"]["transfers"],
            json!([])
        );
        assert_eq!(asks(by, link::BRANCH, json!({})).0, 400);
        assert_eq!(asks(by, link::LEAVE, Value::Null), (200, json!([])));
    }
    // A good code does not make its bearer a shop that the chain has.
    let posing = with(neighbour.application(), json!({"shop_id": shop_id}));
    office.with_key(&code).refused("POST", link::ENROL, posing, (409, "other_shop"));
    office.with_key(&code).refused("POST", link::RECLAIM, Value::Null, (409, "code_for_enrolling"));
    assert_eq!(chain.state(), before);
}

#[test]
fn people_see_and_change_only_what_their_shops_and_their_role_allow() {
    let chain = Furnished::new();
    let Furnished { office, shop_id, .. } = &chain;
    let own = office.shop("Own");
    own.sell();
    office.once_level_with(&[&own]);
    let (added, manager) = person(office, "Own@Chain.example", "manager", json!([id_of(&own)]));
    let (_, viewer) = person(office, "all@chain.example", "viewer", Value::Null);
    let read_only = office.with_key(&office.cli("key create --read-only"));
    let before = chain.state();
    for (method, path, body) in
        chain.routes().iter().filter(|(_, path, _)| !["/v1/session", "/v1/lost-answers"].contains(&path.as_str()))
    {
        let status = chain.attempt(&manager, method, path, body);
        if method == "GET" {
            assert!(!path.contains(text(&chain.sale["id"])) || status == 404, "{path}");
            chain.attempt(&manager, method, &format!("{path}?shop_id={shop_id}"), body);
        } else {
            assert!(matches!(status, 403 | 404), "{method} {path}: {status}");
            assert_eq!(
                [&viewer, &read_only].map(|by| by.send(method, path, body.clone()).0),
                [403, 403],
                "{method} {path}"
            );
        }
    }
    assert_eq!(chain.state(), before);
    assert_eq!([&manager, &viewer].map(|by| by.get("/v1/analytics")["total"]["amount"].take()), ["2.20", "3.20"]);
    assert_eq!([&manager, &viewer].map(|by| by.get("/v1/analytics")["total"]["margin"].is_string()), [true, false]);
    assert_eq!(manager.get("/v1/products?search=10001")["data"][0]["stock"], own.stock_of("10001"));
    let prices = format!("/v1/products/{}/prices", text(&chain.ids["products"]));
    manager.ok("POST", &prices, json!({"price": "5", "shop_id": id_of(&own)}));
    manager.refused("POST", &prices, json!({"price": "5"}), (403, "no_right"));

    let stranger = office.with_key("");
    let signing_in = |password: &str| json!({"email": " OWN@chain.example", "password": password});
    stranger.refused("POST", "/session", json!({"token": added["token"], "password": PASSWORD}), (401, "unauthorized"));
    let second = office.with_key(text(&stranger.ok("POST", "/session", signing_in(PASSWORD))["key"]));
    second.ok("DELETE", "/v1/session", Value::Null);
    second.refused("GET", "/v1/board", Value::Null, (401, "unauthorized"));
    (0..10).for_each(|_| drop(stranger.refused("POST", "/session", signing_in("wrong"), (401, "unauthorized"))));
    stranger.refused("POST", "/session", signing_in(PASSWORD), (429, "too_many_failed_logins"));
    office.ok("DELETE", &format!("/v1/people/{}", text(&added["id"])), Value::Null);
    manager.refused("GET", "/v1/board", Value::Null, (401, "unauthorized"));
}
