//! What the demo authority's replies mean.

use sello_core::{
    Message,
    document::{Event, Reason, Stamp},
    label,
};
use sello_demo_authority::wire::{self, Held, Verdict};
use uuid::Uuid;

use crate::{
    reading::{LinkSign, Reading},
    transport::HttpReply,
};

/// What the request asked.
#[derive(Clone, Copy)]
pub enum Question {
    Probe,
    Submit,
    Query { document_id: Uuid, settled: bool },
    Cancel,
}

pub fn read(question: Question, reply: &HttpReply) -> Reading {
    let unreadable = || Reading::unreadable(reply.status);
    let (..500, Ok(wire::Reply { time, verdict })) = (reply.status, serde_json::from_slice(&reply.body)) else {
        return unreadable();
    };
    let clear = Reading::clear;
    let reading = match (question, verdict) {
        (_, Verdict::BadCredentials) => {
            let message = label!("credentials-refused");
            Reading::failed(Event::NotTaken, LinkSign::CredentialsRefused, "credentials_refused", message)
        }
        (Question::Probe, Verdict::Ready) => clear(Event::NotTaken),
        (Question::Submit, Verdict::WrongTime) => {
            let message = label!("demo-wrong-time");
            Reading::failed(Event::NotTaken, LinkSign::Up, "wrong_time", message)
        }
        (Question::Submit, Verdict::Stamped { authority_id, stamp }) => {
            clear(Event::Stamped(stamp_of(authority_id, stamp)))
        }
        (Question::Submit | Question::Cancel, Verdict::Rejected { code, message }) => {
            clear(Event::Refused(Reason::new(code, Message::verbatim(message))))
        }
        (Question::Query { document_id, .. }, Verdict::Found { documents }) if !documents.is_empty() => {
            clear(found(document_id, documents))
        }
        (Question::Query { settled, .. }, Verdict::NotFound) => clear(Event::NotFound { settled }),
        (Question::Cancel, Verdict::Cancelled | Verdict::AlreadyCancelled) => clear(Event::Withdrawn),
        _ => return unreadable(),
    };
    Reading { authority_time: Some(time), ..reading }
}

fn found(document_id: Uuid, documents: Vec<Held>) -> Event {
    let ours = documents.into_iter().filter(|held| held.document_id == document_id);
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
    use super::*;

    fn query_answered(status: u16, body: &str) -> Event {
        let question = Question::Query { document_id: Uuid::nil(), settled: true };
        let body = body.replace("TIME", r#""time":"2027-01-01T00:00:00Z""#).into_bytes();
        read(question, &HttpReply { status, headers: vec![], body }).event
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
