//! One shop behind its HTTP API, on virtual time.

use std::{io::Read, sync::Arc, time::Duration};

use axum::{Router, body::Body};
use sello_fiscal::xml::{Node, Tree};
use sello_ledger::KeyAccess;
use sello_shop::{DataFolder, Tenant};
use serde_json::{Value, from_value, json};
use tower::ServiceExt;

use crate::{
    doubles::{Desk, Sample, is_submission, manager, wire::Wire},
    promises,
    world::World,
};

pub struct Counter {
    pub world: World,
    pub tenant: Arc<Tenant>,
    router: Router,
    pub key: String,
}

/// A real regime's authority is reached over loopback, with mutual TLS.
pub fn wired(sample: Sample) -> World {
    let world = World::of(sample, 1);
    *world.wire.lock() = Some(Wire::new());
    world
}

/// One run of the process.
pub fn run<T>(world: &World, work: impl AsyncFnOnce(Counter) -> T) -> T {
    let life = world.life(async |shop| {
        let counter = Counter::of(world, shop);
        tokio::time::sleep(Duration::from_secs(1)).await;
        work(counter).await
    });
    life.unwrap()
}

/// A whole story, after which every promise holds and the till was never hasty.
pub fn story(sample: Sample, work: impl AsyncFnOnce(Counter)) {
    let world = wired(sample);
    run(&world, work);
    promises::hold_once_settled(&world, &mut Default::default());
    world.at_desk(|desk| assert_eq!(desk.hasty, Vec::<String>::new()));
}

pub async fn minutes(count: u64) {
    tokio::time::sleep(Duration::from_secs(count * 60)).await;
}

pub fn order() -> Value {
    json!({
        "items": [{"description": "Coffee", "unit_price": "2.20", "tax_percent": "10", "quantity": 2}],
        "payments": [{"method": "cash", "amount": "5.00"}],
    })
}

/// The object with some fields added or replaced.
pub fn with(mut object: Value, changes: Value) -> Value {
    object.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    object
}

pub fn about(sale: &Value, part: &str) -> String {
    format!("/v1/transactions/{}{part}", sale["id"].as_str().unwrap())
}

pub fn column<'a>(rows: &'a Value, field: &str) -> Vec<&'a str> {
    rows.as_array().unwrap().iter().map(|row| row[field].as_str().unwrap()).collect()
}

impl Counter {
    /// With a new key to the folder's first shop.
    pub fn of(world: &World, shop: Arc<DataFolder>) -> Self {
        let tenant = shop.tenant(shop.tenant_ids().unwrap()[0]).unwrap();
        let key = tenant.keys.issue("Test", KeyAccess::Full, &manager()).unwrap().key;
        Self { world: world.clone(), tenant, router: sello_api::router(shop, |_| None), key }
    }

    pub async fn bytes(&self, method: &str, path: &str, body: Value) -> (u16, Vec<u8>) {
        self.exchange(http::Request::builder().method(method).uri(path), body).await
    }

    pub async fn exchange(&self, request: http::request::Builder, body: Value) -> (u16, Vec<u8>) {
        let request = request.header("authorization", format!("Bearer {}", self.key));
        let body = if body.is_null() { Body::empty() } else { body.to_string().into() };
        let (head, body) = self.router.clone().oneshot(request.body(body).unwrap()).await.unwrap().into_parts();
        (head.status.as_u16(), axum::body::to_bytes(body, usize::MAX).await.unwrap().into())
    }

    pub async fn send(&self, method: &str, path: &str, body: Value) -> (u16, Value) {
        let (status, bytes) = self.bytes(method, path, body).await;
        (status, serde_json::from_slice(&bytes).unwrap_or_default())
    }

    pub async fn ok(&self, method: &str, path: &str, body: Value) -> Value {
        let (status, answer) = self.send(method, path, body).await;
        assert!(status < 300, "{method} {path}: {status} {answer}");
        answer
    }

    /// Returns the sentence.
    pub async fn refused(&self, method: &str, path: &str, body: Value, code: &str) -> String {
        let (status, answer) = self.send(method, path, body).await;
        assert!((400..500).contains(&status) && answer["code"] == code, "{method} {path}: {status} {answer}");
        answer["error"].as_str().unwrap().into()
    }

    pub async fn get(&self, path: &str) -> Value {
        self.ok("GET", path, Value::Null).await
    }

    pub async fn sell(&self) -> Value {
        self.ok("POST", "/v1/transactions", order()).await
    }

    pub async fn now(&self, sale: &Value) -> Value {
        self.get(&about(sale, "")).await
    }

    pub async fn cancel(&self, sale: &Value) {
        self.ok("POST", &about(sale, "/cancel"), json!({"reason": "A mistake"})).await;
    }

    pub async fn refund(&self, sale: &Value) -> Value {
        self.ok("POST", &about(sale, "/refunds"), json!({"items": [{"line": 0}], "method": "cash"})).await
    }

    /// With its lines run together, so that a test need not know where they wrap.
    pub async fn receipt(&self, sale: &Value) -> String {
        let (status, text) = self.bytes("GET", &about(sale, "/receipt?format=text"), Value::Null).await;
        assert_eq!(status, 200);
        String::from_utf8(text).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub async fn operations(&self, sale: &Value) -> String {
        column(&self.get(&about(sale, "/exchanges")).await["data"], "operation").join(" ")
    }

    /// The till is not told.
    pub fn faults(&self, faults: Value) {
        self.world.set_faults(self.tenant.id, from_value(faults).unwrap());
    }

    pub fn at_desk(&self, work: impl FnOnce(&mut Desk)) {
        self.world.at_desk(work).unwrap();
    }

    /// Saves a row of one of the regime's forms.
    pub async fn save(&self, form: &str, values: Value) {
        self.ok("PUT", "/v1/regime", json!({"form": form, "values": values})).await;
    }

    /// Saves the form's first row with some fields changed.
    pub async fn change(&self, form: &str, changes: Value) {
        self.save(form, self.changed(form, changes).await).await;
    }

    pub async fn changed(&self, form: &str, changes: Value) -> Value {
        with(self.get("/v1/regime").await["settings"][form][0].take(), changes)
    }

    /// The codes of the notices that the till shows.
    pub async fn notices(&self) -> Vec<String> {
        column(&self.get("/v1/status").await["notices"], "code").into_iter().map(String::from).collect()
    }

    /// Empty if the till shows none with that code.
    pub async fn notice(&self, code: &str) -> String {
        let notices = self.get("/v1/status").await["notices"].take();
        let found = notices.as_array().unwrap().iter().find(|notice| notice["code"] == code);
        found.map_or(String::new(), |notice| notice["message"].as_str().unwrap().into())
    }

    /// The body of each submission, oldest first.
    pub fn submissions(&self) -> Vec<String> {
        let state = self.world.state.lock();
        let sent = state.packets.iter().filter(|packet| is_submission(&packet.body));
        sent.map(|packet| String::from_utf8(packet.body.clone()).unwrap()).collect()
    }

    /// The text at each path in the last submission, the path's first name being at any depth. `-` if there is none.
    pub fn last_sent(&self, paths: &str) -> String {
        let body = self.submissions().pop().unwrap();
        let root = Tree::parse(&body).unwrap();
        let text = |path: &str| {
            let (first, rest) = path.split_once('/').map_or((path, None), |(first, rest)| (first, Some(rest)));
            let found = root.find(first).and_then(|node| rest.map_or(Some(node), |rest| node.at(rest)));
            found.map_or("-", Node::value).to_owned()
        };
        paths.split(' ').map(text).collect::<Vec<_>>().join(" ")
    }

    /// A file of the month's archive, or nothing if it has none of that name.
    pub async fn archived(&self, month: &str, name: &str) -> String {
        let (_, bytes) = self.bytes("GET", &format!("/v1/archive?month={month}"), Value::Null).await;
        let mut zip = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
        let mut text = String::new();
        if let Ok(mut file) = zip.by_name(name) {
            file.read_to_string(&mut text).unwrap();
        }
        text
    }

    /// Heals the authority, and waits out every backoff and settle time.
    pub async fn settle(&self) {
        self.faults(json!({}));
        minutes(25).await;
    }

    /// The numbers that are live at the authority.
    pub fn live(&self) -> Vec<String> {
        self.world.issued(self.tenant.id).into_iter().filter(|it| !it.cancelled).map(|it| it.number).collect()
    }
}
