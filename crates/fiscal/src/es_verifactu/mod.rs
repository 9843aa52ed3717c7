//! Spain's VERI*FACTU. A ticket is final when it is issued; its record joins a hash chain and is reported to AEAT.

mod customer;
mod diagnosis;
mod nif;
mod obstacles;
mod reading;
mod record;
mod requests;
mod settings;
mod taxation;
#[cfg(test)]
mod tests;
mod ticket;

use std::time::Duration;

use chrono::{DateTime, Utc};
use sello_core::{
    Invalid,
    document::{Purpose, Reason, Unused},
    language::label,
    money::{Currency, Money},
    policy::{Fallback, LawfulChoices, Policy, WhenFull},
    sale::{Customer, Environment},
};
use sello_receipt::{Block, Receipt};

use self::{record::Stored, settings::Registered};
use crate::{
    Batching, Call, Credentials, Diagnosis, Draft, Filed, Notice, Offer, Prepared, Reading, Regime, Reply, Request,
    Rules, Taxpayer, Validity, Withdrawal, certificate,
    forms::{Field, Settings, Values},
};

const PRODUCT: &str = "Sello";
const VERSION: &str = env!("CARGO_PKG_VERSION");
const CREDENTIALS: &[Field] = &[certificate::FILE, certificate::PASSWORD];

pub struct Verifactu;

fn unreadable() -> Invalid {
    Invalid::new("unreadable_document", "The stored document cannot be read.")
}

fn customer_needed() -> Invalid {
    Invalid::new("customer_needed", "A full invoice needs the customer's name, NIF and address.")
}

fn euros(amount: Money) -> String {
    Currency::EUR.show(amount)
}

/// One character that XML cannot hold would spoil a whole batch. Validators count a rare one as two.
fn plain(text: &str, most_chars: usize) -> String {
    let kept = text.chars().map(|c| if c.is_control() || c >= '\u{fffe}' { ' ' } else { c });
    kept.take(most_chars).collect::<String>().trim().to_owned()
}

impl Regime for Verifactu {
    fn rules(&self) -> Rules {
        Rules {
            name: "es-verifactu",
            title: label("Spain: VERI*FACTU"),
            environments: &[Environment::Sandbox, Environment::Production],
            currency: Currency::EUR,
            time_zone: chrono_tz::Europe::Madrid,
            validity: Validity::WhenIssued(Batching {
                most: 1_000,
                gap: Duration::from_secs(60),
                longest_silence: Duration::from_secs(50 * 60),
            }),
            request_timeout: Duration::from_secs(120),
            // A record that is sent twice is only refused as a duplicate, so this can be short.
            settle_time: Duration::from_secs(30),
            probe_gap: Duration::from_secs(60),
            probe_spacing: Duration::ZERO,
            concurrency: 1,
            may_give_up: false,
            highest_series: 9_999,
            marks_series: true,
            states_barcodes: false,
            has_one_original: true,
            needs_address: true,
            rounds_cash: true,
            files_refunds: true,
            invoices_later: true,
            lawful: LawfulChoices {
                on_rejection: vec![Fallback::Pending],
                on_offline: vec![Fallback::Pending],
                on_queue_full: vec![WhenFull::Warn, WhenFull::AskManager, WhenFull::Block],
                deadline_s: None,
                longest_retry_ms: 3_000_000,
            },
            default_policy: Policy {
                on_rejection: Fallback::Pending,
                on_offline: Fallback::Pending,
                on_queue_full: WhenFull::Warn,
                counter_wait_ms: 0,
                ..Policy::default()
            },
            credential_fields: CREDENTIALS,
            forms: settings::FORMS,
            product_form: None,
            product_fields: &[],
            tax_table: None,
            customer_form: customer::FORM,
            tender_kinds: &[],
        }
    }

    fn series(&self, series_number: u32, mark: &str, purpose: Purpose) -> String {
        let letter = match purpose {
            Purpose::Sale => 'T',
            Purpose::NamedSale | Purpose::LaterInvoice | Purpose::InvoiceReversal => 'F',
            Purpose::Refund => 'R',
        };
        let hyphen = if mark.is_empty() { "" } else { "-" };
        format!("{letter}{series_number:02}{hyphen}{mark}")
    }

    fn number_in(&self, scanned: &str) -> Option<String> {
        url::Url::parse(scanned)
            .ok()?
            .query_pairs()
            .find(|(name, _)| name == "numserie")
            .map(|(_, number)| number.into())
    }

    fn tax_id(&self, typed: &str) -> Result<String, Invalid> {
        nif::nif_or_foreign(typed)
    }

    fn customer(&self, typed: Customer) -> Result<Customer, Invalid> {
        customer::checked(typed)
    }

    fn issuer_id(&self, typed: &str) -> Result<String, Invalid> {
        nif::nif(typed)
    }

    fn check_row(&self, form: &str, row: &mut Values, _: &Settings) -> Result<(), Invalid> {
        settings::check_row(form, row)
    }

    fn accept_credentials(&self, held: Credentials, typed: Values, now: DateTime<Utc>) -> Result<Credentials, Invalid> {
        certificate::accept(held, typed, now)
    }

    fn notices(&self, taxpayer: &Taxpayer, now: DateTime<Utc>) -> Vec<Notice> {
        let missing =
            settings::missing(taxpayer).into_iter().chain(certificate::check(&taxpayer.credentials, now).err());
        let is_live = taxpayer.environment == Environment::Production;
        let unfit = settings::unfit_to_be_live(taxpayer).into_iter().map(|it| Notice { blocks: is_live, ..it.into() });
        missing.map(Notice::from).chain(unfit).chain(certificate::expiry_warning(&taxpayer.credentials, now)).collect()
    }

    fn declaration(&self, taxpayer: &Taxpayer) -> Vec<String> {
        taxpayer.settings.rows("producer").first().map(settings::declaration).unwrap_or_default()
    }

    fn obstacles(&self, taxpayer: &Taxpayer, offer: &Offer, _: DateTime<Utc>) -> Vec<Invalid> {
        obstacles::of(taxpayer, offer)
    }

    fn chain(&self, taxpayer: &Taxpayer) -> Option<String> {
        Some(format!("{}/{}", taxpayer.issuer.tax_id, Registered::of(taxpayer).ok()?.installation()))
    }

    fn check_link(&self, previous: Option<&[u8]>, content: &[u8]) -> Result<(), &'static str> {
        let read = |content| Stored::of(content).map_err(|_| "it cannot be read");
        let (record, previous) = (read(content)?, previous.map(read).transpose()?);
        let named =
            record.0.at("Encadenamiento/RegistroAnterior").map(|link| (record::Key::of(link), link.get("Huella")));
        if record.hash() != record.expected_hash() {
            Err("its hash is not that of what it says")
        } else if named != previous.as_ref().map(|previous| (previous.key(), previous.hash())) {
            Err("it does not follow the record before it")
        } else {
            Ok(())
        }
    }

    fn prepare(&self, taxpayer: &Taxpayer, draft: &Draft) -> Result<Prepared, Invalid> {
        record::invoice(&Registered::of(taxpayer)?, draft)
    }

    fn prepare_withdrawal(&self, taxpayer: &Taxpayer, withdrawal: &Withdrawal) -> Result<Option<Prepared>, Invalid> {
        record::cancellation(&Registered::of(taxpayer)?, withdrawal).map(Some)
    }

    fn unused(&self, _: &[u8]) -> Unused {
        Unused::FileOrReport
    }

    fn request(&self, call: &Call, taxpayer: &Taxpayer, now: DateTime<Utc>) -> Result<Request, Invalid> {
        requests::build(call, taxpayer, now)
    }

    fn read(&self, call: &Call, reply: &Reply) -> Reading {
        reading::read(call, reply)
    }

    fn diagnose(&self, reason: &Reason, content: &[u8]) -> Diagnosis {
        diagnosis::of(reason, content)
    }

    fn paper(&self, receipt: &Receipt, content: &[u8]) -> Result<Vec<Block>, Invalid> {
        ticket::paper(receipt, content)
    }

    fn archive(&self, filed: &Filed) -> Vec<(String, Vec<u8>)> {
        filed
            .contents
            .iter()
            .zip(1..)
            .map(|(content, revision)| (format!("registros/{}-{revision}.xml", filed.number), content.clone()))
            .collect()
    }
}
