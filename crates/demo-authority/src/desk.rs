//! From one HTTP request to one answer. It is handed the time, so it also runs on a simulated clock.

use std::time::Duration;

use chrono::{DateTime, TimeDelta, Utc};
use http::{Request, Response, StatusCode, header};
use rust_decimal::Decimal;
use uuid::Uuid;

use crate::{
    error::Error,
    faults::Faults,
    store::Authority,
    wire::{Cancellation, Document, Reply, Submission, Verdict},
};

const TIME_TOLERANCE: TimeDelta = TimeDelta::minutes(5);
const LATENESS: TimeDelta = TimeDelta::seconds(1);

pub struct Handled {
    pub delay: Duration,
    pub answer: Answer,
}

pub enum Answer {
    Reply(Response<Vec<u8>>),
    /// The connection closes without a word.
    Drop,
}

struct Visit<'a> {
    authority: &'a Authority,
    taxpayer: Uuid,
    faults: Faults,
    now: DateTime<Utc>,
}

impl Authority {
    pub fn handle(&self, request: &Request<Vec<u8>>, now: DateTime<Utc>) -> Handled {
        let at_once = |answer| Handled { delay: Duration::ZERO, answer };
        let path: Vec<&str> = request.uri().path().split('/').collect();
        let (taxpayer, route) = match path.as_slice() {
            ["", "sandbox", "tenants", id, route @ ..] if let Ok(taxpayer) = id.parse() => (taxpayer, route),
            ["", "sandbox", "terminals", id, route @ ..] if let Ok(shop) = id.parse() => {
                return at_once(self.terminal(shop).handle(request, route, now));
            }
            _ => return at_once(page(StatusCode::NOT_FOUND, "No such service")),
        };
        let handled = self.faults(taxpayer).and_then(|faults| {
            let visit = Visit { authority: self, taxpayer, faults, now };
            if visit.faults.down || visit.happens(visit.faults.lose_request) {
                return Ok(at_once(Answer::Drop));
            }
            Ok(match visit.work(request, route)? {
                Answer::Drop => at_once(Answer::Drop),
                reply => Handled {
                    delay: Duration::from_millis(visit.faults.latency_ms.into()),
                    answer: if visit.happens(visit.faults.lose_reply) { Answer::Drop } else { reply },
                },
            })
        });
        handled.unwrap_or_else(|error| {
            tracing::error!(%error, "the demo authority failed");
            at_once(page(StatusCode::INTERNAL_SERVER_ERROR, "Internal error"))
        })
    }
}

impl Visit<'_> {
    fn happens(&self, rate: f64) -> bool {
        // A fault that is switched off draws nothing, so that a seed's draws do not depend on how many probes came first.
        rate > 0.0 && self.authority.draw(self.taxpayer, &self.faults, rate)
    }

    fn clock(&self) -> DateTime<Utc> {
        self.now + TimeDelta::seconds(self.faults.clock_skew_s.into())
    }

    fn work(&self, request: &Request<Vec<u8>>, route: &[&str]) -> Result<Answer, Error> {
        let bearer = request.headers().get(header::AUTHORIZATION).and_then(|value| value.to_str().ok());
        let secret = bearer.and_then(|value| value.strip_prefix("Bearer ")).unwrap_or_default();
        if !self.authority.knows(self.taxpayer, secret)? {
            return self.reply(Verdict::BadCredentials);
        }
        match (request.method().as_str(), route) {
            ("GET", ["status"]) => self.reply(Verdict::Ready),
            ("POST", ["documents"]) => self.submit(request.body()),
            ("GET", ["documents", number]) => self.reply(self.query(number)?),
            ("POST", ["documents", number, "cancel"]) => self.reply(self.cancel(number, request.body())?),
            _ => Ok(page(StatusCode::NOT_FOUND, "No such service")),
        }
    }

    fn submit(&self, body: &[u8]) -> Result<Answer, Error> {
        let parsed = serde_json::from_slice::<Submission>(body)
            .and_then(|sent| Ok((sent.submitted_at, serde_json::from_str::<Document>(sent.document.get())?)));
        let (submitted_at, document) = match parsed {
            Ok(parsed) => parsed,
            Err(error) => return self.reply(rejected("E100", &format!("The document cannot be read: {error}."))),
        };
        if (submitted_at - self.clock()).abs() > TIME_TOLERANCE {
            return self.reply(Verdict::WrongTime);
        }
        if !adds_up(&document) {
            return self.reply(rejected("E200", "The lines and taxes do not add up to the total."));
        }
        if let Some(original) = &document.refund_of
            && !self.authority.held(self.taxpayer, original, self.now)?.iter().any(|(_, held)| !held.cancelled)
        {
            return self.reply(rejected("E210", "The document that this refund corrects has no live stamp."));
        }
        if self.happens(self.faults.reject) {
            return self.reply(rejected("E301", "The issuer's details do not match the register."));
        }
        let stamp = |at| self.authority.stamp(self.taxpayer, &document, at);
        if self.happens(self.faults.late) {
            stamp(self.now + LATENESS)?;
            Ok(Answer::Drop)
        } else if self.happens(self.faults.server_error) {
            if self.happens(0.5) {
                stamp(self.now)?;
            }
            Ok(page(StatusCode::INTERNAL_SERVER_ERROR, "Internal error"))
        } else if self.happens(self.faults.garbage) {
            stamp(self.now)?;
            Ok(page(StatusCode::OK, "Scheduled maintenance"))
        } else {
            self.reply(stamp(self.now)?)
        }
    }

    fn query(&self, number: &str) -> Result<Verdict, Error> {
        let held = self.authority.held(self.taxpayer, number, self.now)?;
        let documents: Vec<_> = held.into_iter().map(|(_, held)| held).collect();
        Ok(if documents.is_empty() { Verdict::NotFound } else { Verdict::Found { documents } })
    }

    fn cancel(&self, number: &str, body: &[u8]) -> Result<Verdict, Error> {
        let Ok(Cancellation { authority_id }) = serde_json::from_slice(body) else {
            return Ok(rejected("E100", "The cancellation cannot be read."));
        };
        let held = self.authority.held(self.taxpayer, number, self.now)?;
        Ok(match held.into_iter().find(|(_, held)| held.authority_id == authority_id) {
            None => rejected("E404", "There is no such stamp."),
            Some((_, held)) if held.cancelled => Verdict::AlreadyCancelled,
            Some((serial, _)) => self.authority.cancel(serial).map(|()| Verdict::Cancelled)?,
        })
    }

    fn reply(&self, verdict: Verdict) -> Result<Answer, Error> {
        let status = match verdict {
            Verdict::Ready | Verdict::Found { .. } | Verdict::Cancelled => StatusCode::OK,
            Verdict::Stamped { .. } => StatusCode::CREATED,
            Verdict::Rejected { .. } => StatusCode::UNPROCESSABLE_ENTITY,
            Verdict::NotFound => StatusCode::NOT_FOUND,
            Verdict::AlreadyCancelled => StatusCode::CONFLICT,
            Verdict::WrongTime => StatusCode::BAD_REQUEST,
            Verdict::BadCredentials => StatusCode::UNAUTHORIZED,
        };
        Ok(response(status, "application/json", serde_json::to_vec(&Reply { time: self.clock(), verdict })?))
    }
}

fn adds_up(document: &Document) -> bool {
    fn sum<'a>(mut amounts: impl Iterator<Item = &'a String>) -> Option<Decimal> {
        amounts.try_fold(Decimal::ZERO, |sum, amount| sum.checked_add(Decimal::from_str_exact(amount).ok()?))
    }
    let total = Decimal::from_str_exact(&document.total).ok();
    total.is_some()
        && sum(document.lines.iter().map(|line| &line.total)) == total
        && sum(document.taxes.iter().flat_map(|rate| [&rate.net, &rate.tax])) == total
}

fn rejected(code: &str, message: &str) -> Verdict {
    Verdict::Rejected { code: code.into(), message: message.into() }
}

fn page(status: StatusCode, title: &str) -> Answer {
    response(status, "text/html", format!("<html><body><h1>{title}</h1></body></html>").into_bytes())
}

fn response(status: StatusCode, content_type: &'static str, body: Vec<u8>) -> Answer {
    let mut response = Response::new(body);
    *response.status_mut() = status;
    response.headers_mut().insert(header::CONTENT_TYPE, header::HeaderValue::from_static(content_type));
    Answer::Reply(response)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    const NOW: DateTime<Utc> = DateTime::from_timestamp_nanos(1_800_000_000_000_000_000);

    fn enrolled(faults: Faults) -> Authority {
        let authority = Authority::in_memory().unwrap();
        authority.enrol(Uuid::nil(), "secret", &[7; 64]).unwrap();
        authority.set_faults(Uuid::nil(), &faults).unwrap();
        authority
    }

    fn submit(authority: &Authority, secret: &str, total: &str) -> Option<Value> {
        let document = json!({
            "id": Uuid::nil(), "number": "T1-1", "revision": 1, "issuer_name": "A", "issuer_tax_id": "B",
            "sold_at": NOW, "currency": "EUR", "total": total,
            "lines": [{"description": "Tea", "quantity": "1", "total": "1.10"}],
            "taxes": [{"percent": "10", "net": "1.00", "tax": "0.10"}],
        });
        let request = Request::post(format!("/sandbox/tenants/{}/documents", Uuid::nil()))
            .header("authorization", format!("Bearer {secret}"))
            .body(json!({"submitted_at": NOW, "document": document}).to_string().into_bytes());
        match authority.handle(&request.unwrap(), NOW).answer {
            Answer::Reply(reply) => Some(serde_json::from_slice(reply.body()).unwrap()),
            Answer::Drop => None,
        }
    }

    #[test]
    fn the_same_number_twice_gets_two_stamps() {
        let authority = enrolled(Faults::default());
        let stamps = [(); 2].map(|()| submit(&authority, "secret", "1.10").unwrap()["stamp"].clone());
        assert_ne!(stamps[0], stamps[1]);
        assert_eq!(authority.issued(Uuid::nil(), NOW).unwrap().len(), 2);
    }

    #[test]
    fn wrong_secrets_totals_and_times_get_no_stamp() {
        let skewed = |clock_skew_s| enrolled(Faults { clock_skew_s, ..Faults::default() });
        assert_eq!(submit(&skewed(0), "guess", "1.10").unwrap()["status"], "bad_credentials");
        assert_eq!(submit(&skewed(0), "secret", "1.11").unwrap()["code"], "E200");
        assert_eq!(submit(&skewed(301), "secret", "1.10").unwrap()["status"], "wrong_time");
        assert_eq!(submit(&skewed(-300), "secret", "1.10").unwrap()["status"], "stamped");
    }

    #[test]
    fn a_late_submission_is_stamped_a_second_after_its_connection_dropped() {
        let authority = enrolled(Faults { late: 1.0, ..Faults::default() });
        assert_eq!(submit(&authority, "secret", "1.10"), None);
        assert_eq!(authority.issued(Uuid::nil(), NOW).unwrap().len(), 0);
        assert_eq!(authority.issued(Uuid::nil(), NOW + LATENESS).unwrap().len(), 1);
    }
}
