//! The practice authority's routes.

use chrono::{DateTime, Utc};
use sello_core::{
    Invalid,
    document::Stamp,
    exchange::{Operation, Past},
    label, message,
    sale::Environment,
};
use sello_demo_authority::wire;
use uuid::Uuid;

use super::reading::{self, Question};
use crate::{
    call::Call,
    filing::{Dispatch, Filing, SingleFiling, Survey, Voiding},
    registration::Registration,
    subject::{Clearance, Subject},
    transport::HttpRequest,
};

pub const SECRET: &str = "secret";
/// Stands for the loopback port that the authority has in this run.
pub const ORIGIN: &str = "http://demo-authority.localhost";
const TENANTS: &str = "/sandbox/tenants/";

/// The tenant that one of this regime's URLs is for, and its path.
pub fn route(url: &str) -> Option<(Uuid, &str)> {
    let path = url.strip_prefix(ORIGIN)?;
    Some((path.strip_prefix(TENANTS)?.split('/').next()?.parse().ok()?, path))
}

pub struct WebServices;

impl Filing for WebServices {
    fn probe(&self, registration: &Registration, _: DateTime<Utc>) -> Result<Call, Invalid> {
        call(Question::Probe, "status", None, registration)
    }

    fn query(
        &self,
        subject: Subject,
        settled: bool,
        registration: &Registration,
        _: DateTime<Utc>,
    ) -> Result<Call, Invalid> {
        let question = Question::Query { document_id: subject.document.id, settled };
        call(question, &format!("documents/{}", subject.document.number), None, registration)
    }

    fn not_before(&self, _: Operation, _: &[u8], _: &[Past]) -> Option<DateTime<Utc>> {
        None
    }

    fn dispatch(&self) -> Dispatch {
        Dispatch::OneByOne(&Self)
    }

    fn survey(&self) -> Option<&'static dyn Survey> {
        None
    }
}

impl SingleFiling for WebServices {
    fn submit(&self, clearance: Clearance, registration: &Registration, now: DateTime<Utc>) -> Result<Call, Invalid> {
        let document = serde_json::from_slice(&clearance.subject().content).map_err(unwritable)?;
        let body = serde_json::to_vec(&wire::Submission { submitted_at: now, document }).map_err(unwritable)?;
        call(Question::Submit, "documents", Some(body), registration)
    }

    fn cancel(
        &self,
        subject: Subject,
        stamp: Stamp,
        _: Option<Vec<u8>>,
        registration: &Registration,
        _: DateTime<Utc>,
    ) -> Result<Call, Invalid> {
        let body = serde_json::to_vec(&wire::Cancellation { authority_id: stamp.authority_id }).map_err(unwritable)?;
        call(Question::Cancel, &format!("documents/{}/cancel", subject.document.number), Some(body), registration)
    }

    fn voiding(&self) -> Option<&'static dyn Voiding> {
        None
    }
}

fn call(question: Question, route: &str, body: Option<Vec<u8>>, registration: &Registration) -> Result<Call, Invalid> {
    if registration.environment != Environment::Sandbox {
        return Err(Invalid::new("wrong_environment", label!("demo-sandbox-only")));
    }
    let request = HttpRequest {
        method: if body.is_some() { "POST" } else { "GET" },
        url: format!("{ORIGIN}{TENANTS}{}/{route}", registration.id),
        headers: vec![
            ("accept".into(), "application/json".into()),
            ("content-type".into(), "application/json".into()),
            ("user-agent".into(), concat!("Sello/", env!("CARGO_PKG_VERSION")).into()),
        ],
        secret_headers: vec![("authorization".into(), format!("Bearer {}", registration.credentials.get(SECRET)))],
        body: body.unwrap_or_default(),
        tls: None,
    };
    Ok(Call::new(request, move |reply| reading::read(question, reply)))
}

pub fn unwritable(error: serde_json::Error) -> Invalid {
    Invalid::new("unwritable_document", message!("document-unwritable", error = error.to_string()))
}
