//! The regime of the built-in practice authority.

mod reading;
mod requests;

pub use requests::{ORIGIN, SECRET, route};

use std::time::Duration;

use chrono::{DateTime, Utc};
use sello_core::{
    Invalid,
    document::{Purpose, Reason, State, Unused},
    label,
    money::Currency,
    policy::{Fallback, LawfulChoices, Policy, Validity, WhenFull},
    sale::{Customer, Environment},
};
use sello_demo_authority::wire;
use sello_receipt::{Block, Receipt};

use crate::{
    diagnosis::Diagnosis,
    draft::{Draft, Prepared, Proposal},
    filing::Filing,
    forms::{Field, FieldKind, Settings, Values},
    notice::Notice,
    regime::{Chaining, Drafting, Enrolment, Filed, Numbering, Paperwork, Regime},
    registration::{Credentials, Registration},
    rules::{CustomerForm, Rules},
};

pub const NAME: &str = "demo";

const CREDENTIALS: &[Field] = &[Field::new(SECRET, label!("demo-secret"), FieldKind::Secret)];

pub struct Demo;

impl Regime for Demo {
    fn rules(&self) -> Rules {
        let every_fallback = vec![Fallback::Block, Fallback::Pending, Fallback::Provisional];
        Rules {
            name: NAME,
            title: label!("demo-title"),
            is_practice: true,
            environments: &[Environment::Sandbox],
            currency: Currency::EUR,
            time_zone: chrono_tz::UTC,
            validity: Validity::WhenStamped,
            request_timeout: Duration::from_secs(5),
            settle_time: Duration::from_secs(2),
            probe_gap: Duration::from_secs(30),
            probe_spacing: Duration::ZERO,
            concurrency: 8,
            may_give_up: true,
            highest_series: 9_999,
            states_products: false,
            states_barcodes: false,
            has_one_original: false,
            needs_address: false,
            rounds_cash: true,
            files_refunds: true,
            takes_unreceipted_returns: true,
            dialling: None,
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
            supplier_invoices: None,
            customer_form: CustomerForm::default(),
            tender_kinds: &[],
        }
    }

    fn numbering(&self) -> &'static dyn Numbering {
        &Self
    }

    fn enrolment(&self) -> &'static dyn Enrolment {
        &Self
    }

    fn drafting(&self) -> &'static dyn Drafting {
        &Self
    }

    fn chaining(&self) -> Option<&'static dyn Chaining> {
        None
    }

    fn paperwork(&self) -> &'static dyn Paperwork {
        &Self
    }

    fn filing(&self) -> &'static dyn Filing {
        &requests::WebServices
    }
}

impl Numbering for Demo {
    fn series(&self, series_number: u32, _: &str, _: Purpose) -> String {
        format!("T{series_number}")
    }

    fn number_in(&self, scanned: &str) -> Option<String> {
        scanned.strip_prefix("sello-demo:")?.split(':').next().map(str::to_owned)
    }

    fn marks_series(&self) -> bool {
        false
    }
}

impl Enrolment for Demo {
    fn issuer_id(&self, typed: &str) -> Result<String, Invalid> {
        Ok(typed.to_owned())
    }

    fn accept_credentials(&self, _: Credentials, typed: Values, _: DateTime<Utc>) -> Result<Credentials, Invalid> {
        match typed.get(SECRET) {
            secret if !secret.is_empty() && secret.bytes().all(|byte| byte.is_ascii_graphic()) => {
                Ok(Credentials(typed.0))
            }
            _ => Err(Invalid::new("invalid_credentials", label!("demo-secret-invalid"))),
        }
    }

    fn check_row(&self, _: &str, _: &mut Values, _: &Settings) -> Result<(), Invalid> {
        Ok(())
    }

    fn check_removal(&self, _: &str, _: &Values, _: &Settings) -> Result<(), Invalid> {
        Ok(())
    }

    fn notices(&self, _: &Registration, _: DateTime<Utc>) -> Vec<Notice> {
        Vec::new()
    }

    fn declaration(&self, _: &Registration) -> Vec<String> {
        Vec::new()
    }
}

/// Eight digits and a check letter, as on a Spanish identity card.
fn tax_id(typed: &str) -> Result<String, Invalid> {
    let id = typed.replace([' ', '.', '-'], "").to_ascii_uppercase();
    let parts = id.split_at_checked(8).filter(|(digits, _)| digits.bytes().all(|byte| byte.is_ascii_digit()));
    let refuse = |message| Err(Invalid::new("invalid_tax_id", message));
    match parts.and_then(|(digits, letter)| Some((digits.parse::<usize>().ok()?, letter.as_bytes()))) {
        Some((number, [letter])) if *letter == b"TRWAGMYFPDXBNJZSQVHLCKE"[number % 23] => Ok(id),
        Some((_, [_])) => refuse(label!("demo-tax-id-letter-wrong")),
        _ => refuse(label!("demo-tax-id-invalid")),
    }
}

impl Drafting for Demo {
    fn customer(&self, typed: Customer) -> Result<Customer, Invalid> {
        Ok(Customer { tax_id: tax_id(&typed.tax_id)?, ..typed })
    }

    fn obstacles(&self, _: &Registration, _: &Proposal, _: DateTime<Utc>) -> Vec<Invalid> {
        Vec::new()
    }

    fn prepare(&self, registration: &Registration, draft: &Draft) -> Result<Prepared, Invalid> {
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
            issuer_name: registration.issuer.name.clone(),
            issuer_tax_id: registration.issuer.tax_id.clone(),
            customer_tax_id: draft.customer.map(|customer| customer.tax_id.clone()),
            refund_of: draft.original.map(|original| original.number.clone()),
            sold_at: sale.sold_at,
            currency: sale.currency.code().to_owned(),
            lines: lines.collect(),
            taxes: taxes.collect(),
            total: show(sale.total),
        };
        serde_json::to_vec(&document).map(Prepared::from).map_err(requests::unwritable)
    }

    fn unused(&self, _: &[u8]) -> Unused {
        Unused::Drop
    }

    fn check_cancel(&self, _: &State, _: &[u8], _: DateTime<Utc>) -> Result<(), Invalid> {
        Ok(())
    }

    fn diagnose(&self, _: &Reason, _: &[u8]) -> Diagnosis {
        Diagnosis::default()
    }
}

impl Paperwork for Demo {
    fn paper(&self, receipt: &Receipt, _: &[u8]) -> Result<Vec<Block>, Invalid> {
        let Receipt { sale, language, .. } = receipt;
        let number = receipt.number();
        receipt.blocks(|stamp| {
            vec![
                Block::Centred(label!("demo-stamped").render(*language)),
                Block::Strong(stamp.code.clone()),
                Block::Centred(stamp.authority_id.clone()),
                Block::Qr(format!(
                    "sello-demo:{number}:{}:{}:{}",
                    sale.currency.show(sale.total),
                    stamp.authority_id,
                    stamp.code
                )),
            ]
        })
    }

    fn archive(&self, filed: &Filed) -> Vec<(String, Vec<u8>)> {
        filed.contents.last().map(|content| (format!("{}.json", filed.number), content.clone())).into_iter().collect()
    }

    fn incomplete_lines(&self, _: &[u8]) -> Vec<usize> {
        Vec::new()
    }
}
