//! The regime of the built-in practice authority.

mod reading;

use std::time::Duration;

use chrono::{DateTime, Utc};
use sello_core::{
    Invalid,
    document::Purpose,
    language::label,
    money::Currency,
    policy::{Fallback, LawfulChoices, Policy, WhenFull},
    sale::Environment,
};
use sello_demo_authority::wire;
use sello_receipt::{Block, Receipt};
use uuid::Uuid;

use crate::{
    Call, Credentials, CustomerForm, Draft, Filed, Prepared, Reading, Regime, Reply, Request, Rules, Taxpayer,
    Validity,
    forms::{Field, Kind, Values},
};

pub const NAME: &str = "demo";
pub const SECRET: &str = "secret";
/// Stands for the loopback port that the authority has in this run.
pub const ORIGIN: &str = "http://demo-authority.localhost";
const TENANTS: &str = "/sandbox/tenants/";

const CREDENTIALS: &[Field] = &[Field::new(SECRET, label("Secret"), Kind::Secret)];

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
            title: label("Practice authority"),
            environments: &[Environment::Sandbox],
            currency: Currency::EUR,
            time_zone: chrono_tz::UTC,
            validity: Validity::WhenStamped,
            request_timeout: Duration::from_secs(5),
            settle_time: Duration::from_secs(2),
            probe_gap: Duration::from_secs(30),
            probe_spacing: Duration::ZERO,
            concurrency: 4,
            may_give_up: true,
            highest_series: 9_999,
            marks_series: false,
            states_barcodes: false,
            has_one_original: false,
            needs_address: false,
            rounds_cash: true,
            files_refunds: true,
            invoices_later: false,
            lawful: LawfulChoices {
                on_rejection: every_fallback.clone(),
                on_offline: every_fallback,
                on_queue_full: vec![WhenFull::Block, WhenFull::AskManager, WhenFull::Warn],
                deadline_s: None,
                longest_retry_ms: 86_400_000,
            },
            default_policy: Policy::default(),
            credential_fields: CREDENTIALS,
            forms: &[],
            product_form: None,
            product_fields: &[],
            tax_table: None,
            customer_form: CustomerForm::default(),
            tender_kinds: &[],
        }
    }

    fn series(&self, series_number: u32, _: &str, _: Purpose) -> String {
        format!("T{series_number}")
    }

    fn number_in(&self, scanned: &str) -> Option<String> {
        scanned.strip_prefix("sello-demo:")?.split(':').next().map(str::to_owned)
    }

    fn issuer_id(&self, typed: &str) -> Result<String, Invalid> {
        Ok(typed.to_owned())
    }

    fn accept_credentials(&self, _: Credentials, typed: Values, _: DateTime<Utc>) -> Result<Credentials, Invalid> {
        match typed.get(SECRET) {
            secret if !secret.is_empty() && secret.bytes().all(|byte| byte.is_ascii_graphic()) => {
                Ok(Credentials(typed.0))
            }
            _ => Err(Invalid::new("invalid_credentials", "The secret has only plain letters, digits and punctuation.")),
        }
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

    fn prepare(&self, taxpayer: &Taxpayer, draft: &Draft) -> Result<Prepared, Invalid> {
        let Draft { sale, .. } = draft;
        let show = |amount| sale.currency.show(amount);
        let lines = sale.lines.iter().zip(draft.goods).map(|(line, good)| wire::Line {
            description: good.description.clone(),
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
            issuer_name: taxpayer.issuer.name.clone(),
            issuer_tax_id: taxpayer.issuer.tax_id.clone(),
            customer_tax_id: draft.customer.map(|customer| customer.tax_id.clone()),
            refund_of: draft.original.map(|original| original.number.clone()),
            sold_at: sale.sold_at,
            currency: sale.currency.code().to_owned(),
            lines: lines.collect(),
            taxes: taxes.collect(),
            total: show(sale.total),
        };
        serde_json::to_vec(&document).map(Prepared::from).map_err(unwritable)
    }

    fn request(&self, call: &Call, to: &Taxpayer, now: DateTime<Utc>) -> Result<Request, Invalid> {
        if to.environment != Environment::Sandbox {
            return Err(Invalid::new("wrong_environment", "The demo authority exists only in the sandbox."));
        }
        let (method, route, body) = match call {
            Call::Probe => ("GET", "status".to_owned(), Ok(Vec::new())),
            Call::Submit { subject, .. } => {
                let document = serde_json::from_slice(&subject.content).map_err(unwritable)?;
                ("POST", "documents".to_owned(), serde_json::to_vec(&wire::Submission { submitted_at: now, document }))
            }
            Call::Query { subject, .. } => ("GET", format!("documents/{}", subject.number), Ok(Vec::new())),
            Call::Cancel { subject, stamp, .. } => {
                let cancellation = wire::Cancellation { authority_id: stamp.authority_id.clone() };
                ("POST", format!("documents/{}/cancel", subject.number), serde_json::to_vec(&cancellation))
            }
            Call::Void { .. } | Call::Batch { .. } | Call::Survey { .. } => {
                return Err(Invalid::new("unsupported", "This authority has no such service."));
            }
        };
        Ok(Request {
            method,
            url: format!("{ORIGIN}{TENANTS}{}/{route}", to.id),
            headers: vec![
                ("accept".into(), "application/json".into()),
                ("content-type".into(), "application/json".into()),
                ("user-agent".into(), concat!("Sello/", env!("CARGO_PKG_VERSION")).into()),
            ],
            secret_headers: vec![("authorization".into(), format!("Bearer {}", to.credentials.get(SECRET)))],
            body: body.map_err(unwritable)?,
            tls: None,
        })
    }

    fn read(&self, call: &Call, reply: &Reply) -> Reading {
        reading::read(call, reply)
    }

    fn paper(&self, receipt: &Receipt, _: &[u8]) -> Result<Vec<Block>, Invalid> {
        let Receipt { number, sale, language, .. } = receipt;
        Ok(receipt.blocks(|stamp| {
            vec![
                Block::Centred(language.say("Stamped by the demo authority")),
                Block::Strong(stamp.code.clone()),
                Block::Centred(stamp.authority_id.clone()),
                Block::Qr(format!(
                    "sello-demo:{number}:{}:{}:{}",
                    sale.currency.show(sale.total),
                    stamp.authority_id,
                    stamp.code
                )),
            ]
        }))
    }

    fn archive(&self, filed: &Filed) -> Vec<(String, Vec<u8>)> {
        filed.contents.last().map(|content| (format!("{}.json", filed.number), content.clone())).into_iter().collect()
    }
}

fn unwritable(error: serde_json::Error) -> Invalid {
    Invalid::new("unwritable_document", format!("The document cannot be written: {error}."))
}
