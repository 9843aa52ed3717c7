use std::sync::LazyLock;

use reqwest::blocking::{Client, RequestBuilder};

use super::{PATIENCE, Value, eventually, json, rows, text, until};

static CLIENT: LazyLock<Client> = LazyLock::new(|| Client::builder().no_proxy().timeout(PATIENCE).build().unwrap());

#[derive(Clone, Default)]
pub struct Api {
    pub url: String,
    pub key: String,
    pub header: Option<(&'static str, String)>,
}

/// A sale that any tenant can make.
pub fn coffee() -> Value {
    json!({
        "items": [{"description": "Coffee", "unit_price": "2.20", "tax_percent": "10"}],
        "payments": [{"method": "cash", "amount": "5.00"}],
    })
}

impl Api {
    pub fn with_key(&self, key: &str) -> Self {
        Self { key: key.to_owned(), ..self.clone() }
    }

    pub fn with_header(&self, name: &'static str, value: &str) -> Self {
        Self { header: Some((name, value.to_owned())), ..self.clone() }
    }

    pub fn request(&self, method: &str, path: &str) -> RequestBuilder {
        let mut request = CLIENT.request(method.parse().unwrap(), format!("{}{path}", self.url));
        if !self.key.is_empty() {
            request = request.bearer_auth(&self.key);
        }
        self.header.iter().fold(request, |request, (name, value)| request.header(*name, value))
    }

    pub fn try_send(
        &self,
        method: &str,
        path: &str,
        body: Option<String>,
        headers: &[(&str, &str)],
    ) -> reqwest::Result<(u16, Value)> {
        let request =
            self.request(method, path).header("content-type", "application/json").body(body.unwrap_or_default());
        let response = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value)).send()?;
        Ok((response.status().as_u16(), serde_json::from_slice(&response.bytes()?).unwrap_or_default()))
    }

    pub fn send(&self, method: &str, path: &str, body: Value) -> (u16, Value) {
        self.try_send(method, path, (!body.is_null()).then(|| body.to_string()), &[]).unwrap()
    }

    #[track_caller]
    pub fn ok(&self, method: &str, path: &str, body: Value) -> Value {
        let (status, answer) = self.send(method, path, body);
        assert!(status < 300, "{method} {path}: {status} {answer}");
        answer
    }

    /// Asserts a refusal in the contract's shape, and returns it.
    #[track_caller]
    pub fn refused(&self, method: &str, path: &str, body: Value, expected: (u16, &str)) -> Value {
        let (status, answer) = self.send(method, path, body);
        assert_eq!((status, answer["code"].as_str().unwrap_or_default()), expected, "{method} {path}: {answer}");
        assert!(text(&answer["error"]).ends_with('.'), "{answer}");
        answer
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        self.ok("GET", path, Value::Null)
    }

    pub fn download(&self, path: &str) -> Vec<u8> {
        self.request("GET", path).send().unwrap().error_for_status().unwrap().bytes().unwrap().to_vec()
    }

    pub fn policy(&self, change: Value) {
        self.ok("PATCH", "/v1/policy", change);
    }

    pub fn quicken(&self) {
        self.policy(json!({"retry_first_ms": 50, "retry_max_ms": 200, "counter_wait_ms": 30_000}));
    }

    pub fn faults(&self, faults: Value) {
        self.ok("PUT", "/v1/demo-authority/faults", faults);
    }

    pub fn go_offline(&self) {
        self.faults(json!({"down": true}));
        until("the link go down", || self.get("/v1/status")["link"]["state"] == "down");
    }

    pub fn heal(&self) {
        self.faults(json!({}));
        until("the link come up", || self.get("/v1/status")["link"]["state"] == "up");
    }

    #[track_caller]
    pub fn sell(&self) -> Value {
        self.ok("POST", "/v1/transactions", coffee())
    }

    /// A cashier's sale of one product, paid exactly.
    pub fn ring_up(&self, sku: &str, method: &str) -> Value {
        let basket = self.ok("POST", "/v1/basket/lines", json!({"sku": sku}));
        self.ok(
            "POST",
            "/v1/basket/pay",
            json!({"basket_id": basket["id"], "payments": [{"method": method, "amount": basket["total"]}]}),
        )
    }

    pub fn about(&self, sale: &Value, part: &str) -> String {
        format!("/v1/transactions/{}{part}", text(&sale["id"]))
    }

    pub fn receipt(&self, sale: &Value) -> String {
        String::from_utf8(self.download(&self.about(sale, "/receipt?format=text"))).unwrap()
    }

    pub fn once_document_is(&self, sale: &Value, state: &str) -> Value {
        eventually(state, || Some(self.get(&self.about(sale, ""))).filter(|now| now["document"]["state"] == state))
    }

    pub fn once_charge_is(&self, charge: &Value, state: &str) -> Value {
        let path = format!("/v1/charges/{}", text(&charge["id"]));
        eventually(state, || Some(self.get(&path)).filter(|now| now["state"] == state))
    }

    pub fn once_queue_is_empty(&self) {
        until("the queue drain", || self.get("/v1/transactions?queued=true")["total"] == 0);
    }

    /// Nothing is left in it but what waits for a person.
    pub fn once_queue_is_settled(&self) {
        until("the queue settle", || {
            let queue = self.get("/v1/status")["queue"].take();
            queue["unsent"] == queue["dead"]
        });
    }

    pub fn stamps(&self) -> Vec<Value> {
        rows(&self.get("/v1/demo-authority/documents")).clone()
    }

    pub fn all(&self, path: &str) -> Vec<Value> {
        let pages = (0..).map(|page| rows(&self.get(&format!("{path}?limit=100&offset={}", page * 100))).clone());
        pages.take_while(|page| !page.is_empty()).flatten().collect()
    }
}
