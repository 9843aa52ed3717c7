//! What the demo authority's replies mean.

use sello_core::document::{Event, Reason, Stamp};
use sello_demo_authority::wire::{self, Held, Verdict};

use crate::{Call, LinkSign, Reading, Reply, Subject};

pub fn read(call: &Call, reply: &Reply) -> Reading {
    let unreadable = || Reading::unreadable(reply.status);
    let (..500, Ok(wire::Reply { time, verdict })) = (reply.status, serde_json::from_slice(&reply.body)) else {
        return unreadable();
    };
    let clear = Reading::clear;
    let reading = match (call, verdict) {
        (_, Verdict::BadCredentials) => {
            let message = "The authority refused the shop's credentials.";
            Reading::failed(Event::NotTaken, LinkSign::CredentialsRefused, "credentials_refused", message)
        }
        (Call::Probe, Verdict::Ready) => clear(Event::NotTaken),
        (Call::Submit { .. }, Verdict::WrongTime) => {
            let message = "The submission time was too far from the authority's clock.";
            Reading::failed(Event::NotTaken, LinkSign::Up, "wrong_time", message)
        }
        (Call::Submit { .. }, Verdict::Stamped { authority_id, stamp }) => {
            clear(Event::Stamped(stamp_of(authority_id, stamp)))
        }
        (Call::Submit { .. } | Call::Cancel { .. }, Verdict::Rejected { code, message }) => {
            clear(Event::Refused(Reason { code, message }))
        }
        (Call::Query { subject, .. }, Verdict::Found { documents }) if !documents.is_empty() => {
            clear(found(subject, documents))
        }
        (Call::Query { settled, .. }, Verdict::NotFound) => clear(Event::NotFound { settled: *settled }),
        (Call::Cancel { .. }, Verdict::Cancelled | Verdict::AlreadyCancelled) => clear(Event::Withdrawn),
        _ => return unreadable(),
    };
    Reading { authority_time: Some(time), ..reading }
}

fn found(subject: &Subject, documents: Vec<Held>) -> Event {
    let ours = documents.into_iter().filter(|held| held.document_id == subject.document_id);
    match ours.min_by_key(|held| held.cancelled) {
        Some(held) if held.cancelled => Event::FoundCancelled(stamp_of(held.authority_id, held.stamp)),
        Some(held) => Event::FoundLive(stamp_of(held.authority_id, held.stamp)),
        None => Event::NumberTaken,
    }
}

fn stamp_of(authority_id: String, code: String) -> Stamp {
    Stamp { authority_id, code, ..Stamp::default() }
}

#[cfg(test)]
mod tests {
    use uuid::Uuid;

    use super::*;

    fn query_answered(status: u16, body: &str) -> Event {
        let call = Call::Query { subject: Subject { number: "T1-1".into(), ..Subject::default() }, settled: true };
        let body = body.replace("TIME", r#""time":"2027-01-01T00:00:00Z""#).into_bytes();
        read(&call, &Reply { status, headers: vec![], body }).event
    }

    #[test]
    fn only_the_authoritys_own_not_found_is_believed() {
        assert_eq!(query_answered(404, r#"{TIME,"status":"not_found"}"#), Event::NotFound { settled: true });
        for (status, body) in [
            (404, "<html>Not found</html>"),
            (404, ""),
            (500, r#"{TIME,"status":"not_found"}"#),
            (200, r#"{TIME,"status":"found","documents":[]}"#),
            (200, r#"{TIME,"status":"cancelled"}"#),
        ] {
            assert_eq!(query_answered(status, body), Event::Unanswered, "{status} {body}");
        }
    }

    #[test]
    fn someone_elses_document_is_not_taken_for_ours() {
        let held = format!(r#"{{"document_id":"{}","authority_id":"A","stamp":"S","cancelled":false}}"#, Uuid::max());
        assert_eq!(
            query_answered(200, &format!(r#"{{TIME,"status":"found","documents":[{held}]}}"#)),
            Event::NumberTaken
        );
    }
}
