//! The regime of the built-in practice authority.

mod reading;

use std::time::Duration;

use chrono::{DateTime, Utc};
use sello_core::{
    Invalid,
    document::Stamp,
    money::Currency,
    policy::{Fallback, LawfulChoices, Policy, WhenFull},
    sale::{Environment, Sale},
};
use sello_demo_authority::wire;
use uuid::Uuid;

use crate::{Address, Call, CredentialField, Draft, Reading, Regime, Reply, Request, Rules};

pub const NAME: &str = "demo";
pub const SECRET: &str = "secret";
/// Stands for the loopback port that the authority has in this run.
pub const ORIGIN: &str = "http://demo-authority.localhost";
const TENANTS: &str = "/sandbox/tenants/";

pub struct Demo;

/// The tenant that one of this regime's URLs is for, and its path.
pub fn route(url: &str) -> Option<(Uuid, &str)> {
    let path = url.strip_prefix(ORIGIN)?;
    Some((path.strip_prefix(TENANTS)?.split('/').next()?.parse().ok()?, path))
}

impl Regime for Demo {
    fn rules(&self) -> Rules {
        let every_fallback = vec![Fallback::Block, Fallback::Pending, Fallback::Provisional];
        Rules {
            name: NAME,
            environments: &[Environment::Sandbox],
            currency: Currency::EUR,
            request_timeout: Duration::from_secs(5),
            settle_time: Duration::from_secs(2),
            probe_gap: Duration::from_secs(30),
            concurrency: 4,
            may_give_up: true,
            may_cancel: true,
            reports_unused_numbers: false,
            lawful: LawfulChoices {
                on_rejection: every_fallback.clone(),
                on_offline: every_fallback,
                on_queue_full: vec![WhenFull::Block, WhenFull::AskManager, WhenFull::Warn],
            },
            default_policy: Policy::default(),
            credential_fields: &[CredentialField { name: SECRET, label: "Secret" }],
        }
    }

    fn number(&self, series: &str, ordinal: u32) -> String {
        format!("{series}-{ordinal:06}")
    }

    /// Eight digits and a check letter, as on a Spanish identity card.
    fn tax_id(&self, typed: &str) -> Result<String, Invalid> {
        let id = typed.replace([' ', '.', '-'], "").to_ascii_uppercase();
        let parts = id.split_at_checked(8).filter(|(digits, _)| digits.bytes().all(|byte| byte.is_ascii_digit()));
        let refuse = |message| Err(Invalid::new("invalid_tax_id", message));
        match parts.and_then(|(digits, letter)| Some((digits.parse::<usize>().ok()?, letter.as_bytes()))) {
            Some((number, [letter])) if *letter == b"TRWAGMYFPDXBNJZSQVHLCKE"[number % 23] => Ok(id),
            Some((_, [_])) => refuse("That tax id's letter does not match its digits. Check it with the customer."),
            _ => refuse("A tax id is eight digits and a letter, such as 12345678Z."),
        }
    }

    fn prepare(&self, draft: &Draft) -> Result<Vec<u8>, Invalid> {
        let Draft { sale, .. } = draft;
        let show = |amount| sale.currency.show(amount);
        let lines = sale.lines.iter().zip(draft.descriptions).map(|(line, description)| wire::Line {
            description: description.clone(),
            quantity: line.quantity.to_string(),
            total: show(line.amounts.total),
        });
        let taxes = sale.taxes.iter().map(|rate| wire::Tax {
            percent: rate.percent.to_string(),
            net: show(rate.net),
            tax: show(rate.tax),
        });
        let document = wire::Document {
            id: draft.document_id,
            number: draft.number.to_owned(),
            revision: draft.revision,
            issuer_name: draft.issuer.name.clone(),
            issuer_tax_id: draft.issuer.tax_id.clone(),
            customer_tax_id: draft.customer.map(|customer| customer.tax_id.clone()),
            refund_of: draft.original_number.map(str::to_owned),
            sold_at: sale.sold_at,
            currency: sale.currency.code().to_owned(),
            lines: lines.collect(),
            taxes: taxes.collect(),
            total: show(sale.total),
        };
        serde_json::to_vec(&document).map_err(unwritable)
    }

    fn request(&self, call: &Call, to: &Address, now: DateTime<Utc>) -> Result<Request, Invalid> {
        if to.environment != Environment::Sandbox {
            return Err(Invalid::new("wrong_environment", "The demo authority exists only in the sandbox."));
        }
        let (method, route, body) = match call {
            Call::Probe => ("GET", "status".to_owned(), Ok(Vec::new())),
            Call::Submit { content, .. } => {
                let document = serde_json::from_slice(content).map_err(unwritable)?;
                ("POST", "documents".to_owned(), serde_json::to_vec(&wire::Submission { submitted_at: now, document }))
            }
            Call::Query { subject, .. } => ("GET", format!("documents/{}", subject.number), Ok(Vec::new())),
            Call::Cancel { subject, stamp } => {
                let cancellation = wire::Cancellation { authority_id: stamp.authority_id.clone() };
                ("POST", format!("documents/{}/cancel", subject.number), serde_json::to_vec(&cancellation))
            }
            Call::Void { .. } => return Err(Invalid::new("unsupported", "The demo authority ignores unused numbers.")),
        };
        let secret = to.credentials.0.get(SECRET).map_or("", String::as_str);
        if !secret.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(Invalid::new(
                "invalid_credentials",
                "The secret has only plain letters, digits and punctuation.",
            ));
        }
        Ok(Request {
            method,
            url: format!("{ORIGIN}{TENANTS}{}/{route}", to.tenant_id),
            headers: vec![
                ("accept".into(), "application/json".into()),
                ("content-type".into(), "application/json".into()),
                ("user-agent".into(), concat!("Sello/", env!("CARGO_PKG_VERSION")).into()),
            ],
            secret_headers: vec![("authorization".into(), format!("Bearer {secret}"))],
            body: body.map_err(unwritable)?,
        })
    }

    fn read(&self, call: &Call, reply: &Reply) -> Reading {
        reading::read(call, reply)
    }

    fn qr_text(&self, number: &str, sale: &Sale, stamp: &Stamp) -> String {
        format!("sello-demo:{number}:{}:{}:{}", sale.currency.show(sale.total), stamp.authority_id, stamp.code)
    }

    fn legends(&self) -> Vec<String> {
        vec!["Stamped by the demo authority".to_owned()]
    }
}

fn unwritable(error: serde_json::Error) -> Invalid {
    Invalid::new("unwritable_document", format!("The document cannot be written: {error}."))
}
