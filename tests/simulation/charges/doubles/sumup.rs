//! SumUp's Cloud API. It takes a repeated checkout or refund for a new one, and has no transaction until a card is read.

use std::collections::BTreeMap;

use http::Request;
use serde_json::{Value, json};

use super::{Fate, Luck, Payment, Refund, Reply, Time, header, parameter, reply, seconds};

pub const HOST: &str = "api.sumup.com";
pub const API_KEY: &str = "sup_sk_TESTKEY0123456789";
pub const AFFILIATE_KEY: &str = "sup_afk_TESTKEY9876543210";
/// It comes in every transaction, as it might from a careless provider.
pub const CARD_NUMBER: &str = "5555555555554444";
const PAGE_ROWS: usize = 2;

#[derive(Default)]
pub struct SumUp {
    /// Each one's name, by its id.
    pub readers: BTreeMap<String, String>,
    pub payments: Vec<Payment>,
    /// The readers have not been heard from since then.
    pub offline_since: Option<Time>,
    /// It breaks its word, and shows no transaction before then.
    pub hides_until: Option<Time>,
}

pub fn account() -> Value {
    json!({"merchant_code": " mh4h92c7", "api_key": API_KEY, "app_id": "com.example.till", "affiliate_key": AFFILIATE_KEY})
}

fn decimal(cents: i64) -> f64 {
    cents as f64 / 100.0
}

fn id_of(at: usize) -> String {
    format!("410fc44a-5956-44e1-b5cc-{at:012x}")
}

fn not_found() -> Reply {
    Some(reply(404, json!({"error_code": "NOT_FOUND", "message": "Resource not found"})))
}

fn unprocessable(errors: Value) -> Reply {
    Some(reply(422, json!({"errors": errors})))
}

impl SumUp {
    pub(super) fn answer(&mut self, request: &Request<Vec<u8>>, luck: &mut Luck, now: Time) -> Reply {
        let path: Vec<&str> = request.uri().path().split('/').skip(3).collect();
        let body: Value = serde_json::from_slice(request.body()).unwrap_or_default();
        let authorization = header(request, "authorization");
        if path[0] != "MH4H92C7" || authorization != format!("Bearer {API_KEY}") {
            let detail = format!("{authorization} is not known");
            return Some(reply(
                401,
                json!({"type": "https://example.com/401", "title": "Unauthorized", "detail": detail}),
            ));
        }
        match (request.method().as_str(), &path[1..]) {
            ("POST", ["readers"]) => self.pair(&body, now),
            ("GET", ["readers"]) => {
                Some(reply(200, json!({"items": Vec::from_iter(self.readers.keys().map(|id| self.reader(id, now)))})))
            }
            ("POST", ["readers", id, "checkout"]) => self.check_out(id, body, luck, now),
            ("POST", ["readers", id, "terminate"]) => {
                let open = self.payments.iter_mut().filter(|it| it.order["reader"] == *id && it.is_open(now));
                open.for_each(|payment| payment.stop(luck, now));
                Some(reply(202, Value::Null))
            }
            ("GET", ["readers", id, "status"]) => Some(reply(200, json!({"data": self.status(id, now)}))),
            ("GET", ["transactions"]) => {
                let id = parameter(request, "foreign_transaction_id").unwrap();
                let found = self.shown(now).rfind(|(_, it)| it.charge_id.to_string() == id);
                found.map_or(not_found(), |(at, payment)| Some(reply(200, transaction(at, payment, now))))
            }
            ("GET", ["transactions", "history"]) => Some(reply(200, self.history(request, now))),
            ("POST", ["payments", id, "refunds"]) => self.refund(id, &body, luck, now),
            other => panic!("{other:?}"),
        }
    }

    fn shown(&self, now: Time) -> impl DoubleEndedIterator<Item = (usize, &Payment)> {
        let is_hidden = self.hides_until.is_some_and(|until| now < until);
        self.payments
            .iter()
            .enumerate()
            .filter(move |(_, it)| it.decided <= now && it.fate != Fate::Lapsed && !is_hidden)
    }

    fn reader(&self, id: &str, now: Time) -> Value {
        let device = json!({"identifier": "U1", "model": "solo"});
        json!({"id": id, "name": self.readers[id], "status": "paired", "device": device, "created_at": now, "updated_at": now})
    }

    fn pair(&mut self, body: &Value, now: Time) -> Reply {
        let id = format!("rdr_{:0>26}", body["pairing_code"].as_str().unwrap());
        if self.readers.contains_key(&id) {
            return Some(reply(409, json!({"type": "https://example.com/409", "title": "The code is spent"})));
        }
        self.readers.insert(id.clone(), body["name"].as_str().unwrap().into());
        Some(reply(201, self.reader(&id, now)))
    }

    fn status(&self, id: &str, now: Time) -> Value {
        let known_at = self.offline_since.unwrap_or(now);
        let is_busy = self.payments.iter().any(|it| it.order["reader"] == id && it.is_open(known_at));
        json!({
            "status": if self.offline_since.is_some() { "OFFLINE" } else { "ONLINE" },
            "state": if is_busy { "WAITING_FOR_CARD" } else { "IDLE" },
            "last_activity": known_at,
        })
    }

    fn check_out(&mut self, reader: &str, mut order: Value, luck: &mut Luck, now: Time) -> Reply {
        assert!(self.readers.contains_key(reader) && order["affiliate"]["key"] == AFFILIATE_KEY);
        let is_brazil = order["total_amount"]["currency"] == "BRL";
        assert_eq!(order.get("card_type").is_some(), is_brazil);
        assert!(
            order.get("installments").is_none_or(|count| order["card_type"] == "credit" && count.as_u64() <= Some(12))
        );
        if self.offline_since.is_some() {
            return unprocessable(json!({"detail": format!("The device is offline. Your key: {AFFILIATE_KEY}")}));
        }
        if self.payments.iter().any(|it| it.order["reader"] == reader && now < it.decided) {
            return unprocessable(json!({"detail": "There is a pending checkout for the device."}));
        }
        let is_late = luck.draws(|it| it.late);
        let started = now + seconds(if is_late { 55 } else { 1 });
        let (fate, time) = if luck.draws(|it| it.hesitate) {
            (Fate::Lapsed, 90)
        } else if luck.draws(|it| it.decline) {
            (Fate::Failed, 2)
        } else {
            (Fate::Paid, if is_late { 30 } else { 2 })
        };
        order["reader"] = json!(reader);
        self.payments.push(Payment {
            charge_id: order["affiliate"]["foreign_transaction_id"].as_str().unwrap().parse().unwrap(),
            amount: order["total_amount"]["value"].as_i64().unwrap(),
            decided: started + seconds(time),
            refunds: Vec::new(),
            started,
            fate,
            order,
        });
        (!is_late).then(|| reply(201, json!({"data": {"client_transaction_id": id_of(self.payments.len())}})))
    }

    fn refund(&mut self, id: &str, body: &Value, luck: &mut Luck, now: Time) -> Reply {
        let (_, payment) = self.payments.iter_mut().enumerate().find(|(at, _)| id_of(*at) == id).unwrap();
        let amount = (body["amount"].as_f64().unwrap() * 100.0).round() as i64;
        if !payment.is_refundable(amount, now) || luck.draws(|it| it.refuse_refund) {
            return Some(reply(409, json!({"error_code": "CONFLICT", "message": "Not enough balance"})));
        }
        let is_late = luck.draws(|it| it.late);
        let asked = now + seconds(if is_late { 55 } else { 0 });
        payment.refunds.push(Refund { id: String::new(), amount, asked, decided: asked, is_refused: false });
        (!is_late).then(|| reply(204, Value::Null))
    }

    fn history(&self, request: &Request<Vec<u8>>, now: Time) -> Value {
        let time = |name| parameter(request, name).map(|text| text.parse::<Time>().unwrap());
        let after = parameter(request, "oldest_ref");
        let is_wanted = |(at, it): &(usize, &Payment)| {
            time("oldest_time").is_none_or(|from| from <= it.decided)
                && time("newest_time").is_none_or(|to| it.decided < to)
                && after.as_ref().is_none_or(|after| id_of(*at) > *after)
        };
        let page: Vec<_> = self.shown(now).filter(is_wanted).take(PAGE_ROWS).collect();
        let items = page.iter().map(|(at, payment)| {
            let whole = transaction(*at, payment, now);
            json!({"transaction_id": whole["id"], "transaction_code": whole["transaction_code"], "type": "PAYMENT",
                "status": whole["status"], "timestamp": payment.decided, "amount": whole["amount"],
                "refunded_amount": decimal(payment.refunded(now))})
        });
        let next = page
            .get(PAGE_ROWS - 1)
            .map(|(at, _)| json!({"rel": "next", "href": format!("limit=2&oldest_ref={}", id_of(*at))}));
        json!({"items": Vec::from_iter(items), "links": Vec::from_iter(next)})
    }
}

fn transaction(at: usize, payment: &Payment, now: Time) -> Value {
    let refunds = payment.refunds.iter().filter(|it| it.asked <= now);
    let events = refunds.map(|it| json!({"type": "REFUND", "status": "REFUNDED", "amount": -decimal(it.amount)}));
    let payout = json!({"type": "PAYOUT", "status": "PENDING", "amount": decimal(payment.amount)});
    let status = match payment.fate {
        Fate::Paid if payment.refunded(now) > 0 => "REFUNDED",
        Fate::Paid => "SUCCESSFUL",
        _ => "FAILED",
    };
    json!({
        "id": id_of(at), "transaction_code": format!("TEENSK{at:04}"), "auth_code": format!("05{at:04}"),
        "foreign_transaction_id": payment.charge_id, "status": status, "timestamp": payment.decided,
        "amount": decimal(payment.amount), "currency": payment.order["total_amount"]["currency"],
        "process_as": if payment.order["card_type"] == "debit" { "DEBIT" } else { "CREDIT" },
        "card": {"type": "MASTERCARD", "last_4_digits": "4444"}, "product_summary": format!("Card {CARD_NUMBER}"),
        "events": Vec::from_iter(events.chain([payout])),
    })
}
