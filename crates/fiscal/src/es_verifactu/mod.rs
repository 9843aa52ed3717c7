//! Spain's VERI*FACTU. A ticket is final when it is issued; its record joins a hash chain and is reported to AEAT.

mod customer;
mod declaration;
mod diagnosis;
mod forms;
mod nif;
mod notation;
mod obstacles;
mod reading;
mod record;
mod registered;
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
    document::{Purpose, Reason, State, Unused},
    label,
    money::Currency,
    policy::{Fallback, LawfulChoices, Policy, Validity, WhenFull},
    sale::{Customer, Environment},
};
use sello_receipt::{Block, Receipt};

use self::{
    record::WrittenRecord,
    registered::Registered,
    settings::{Establishment, Producer},
};
use crate::{
    certificate,
    diagnosis::Diagnosis,
    draft::{Draft, Prepared, Proposal, Withdrawal},
    filing::Filing,
    forms::{Field, Settings, Values},
    notice::Notice,
    regime::{Chaining, Drafting, Enrolment, Filed, Numbering, Paperwork, Regime},
    registration::{Credentials, Registration},
    row_reader::FormRow,
    rules::{Dialling, Rules},
};

const CREDENTIALS: &[Field] = &[certificate::FILE, certificate::PASSWORD];

pub struct Verifactu;

impl Regime for Verifactu {
    fn rules(&self) -> Rules {
        Rules {
            name: "es-verifactu",
            title: label!("es-title"),
            is_practice: false,
            environments: &[Environment::Sandbox, Environment::Production],
            currency: Currency::EUR,
            time_zone: chrono_tz::Europe::Madrid,
            validity: Validity::WhenIssued,
            request_timeout: Duration::from_secs(120),
            // A record that is sent twice is only refused as a duplicate, so this can be short.
            settle_time: Duration::from_secs(30),
            probe_gap: Duration::from_secs(60),
            probe_spacing: Duration::ZERO,
            concurrency: 1,
            may_give_up: false,
            highest_series: 9_999,
            states_products: false,
            states_barcodes: false,
            has_one_original: true,
            needs_address: true,
            rounds_cash: true,
            files_refunds: true,
            takes_unreceipted_returns: true,
            dialling: Some(Dialling { country_code: "34", longest_number: 9 }),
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
            forms: forms::FORMS,
            product_form: None,
            product_fields: &[],
            tax_table: None,
            supplier_invoices: None,
            customer_form: customer::FORM,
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
        Some(&Self)
    }

    fn paperwork(&self) -> &'static dyn Paperwork {
        &Self
    }

    fn filing(&self) -> &'static dyn Filing {
        &requests::WebServices
    }
}

impl Numbering for Verifactu {
    fn series(&self, series_number: u32, mark: &str, purpose: Purpose) -> String {
        let letter = match purpose {
            Purpose::Sale => 'T',
            Purpose::NamedSale | Purpose::LaterInvoice | Purpose::InvoiceReversal | Purpose::CompanyInvoice => 'F',
            Purpose::Refund | Purpose::ReturnInvoice | Purpose::ReversalReturn => 'R',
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

    fn marks_series(&self) -> bool {
        true
    }
}

impl Enrolment for Verifactu {
    fn issuer_id(&self, typed: &str) -> Result<String, Invalid> {
        nif::nif(typed)
    }

    fn check_row(&self, form: &str, row: &mut Values, _: &Settings) -> Result<(), Invalid> {
        settings::check_row(form, row)
    }

    fn check_removal(&self, _: &str, _: &Values, _: &Settings) -> Result<(), Invalid> {
        Ok(())
    }

    fn accept_credentials(&self, held: Credentials, typed: Values, now: DateTime<Utc>) -> Result<Credentials, Invalid> {
        certificate::accept(held, typed, now)
    }

    fn notices(&self, registration: &Registration, now: DateTime<Utc>) -> Vec<Notice> {
        let missing = registered::missing(registration)
            .into_iter()
            .chain(certificate::check(&registration.credentials, now).err());
        let is_live = registration.environment == Environment::Production;
        let unfit =
            registered::unfit_to_be_live(registration).into_iter().map(|it| Notice { blocks: is_live, ..it.into() });
        missing
            .map(Notice::from)
            .chain(unfit)
            .chain(certificate::expiry_warning(&registration.credentials, now))
            .collect()
    }

    fn declaration(&self, registration: &Registration) -> Vec<String> {
        // One that cannot be read is among the notices.
        let producer = Producer::only(&registration.settings).ok().flatten();
        producer.as_ref().map(declaration::of).unwrap_or_default()
    }
}

impl Drafting for Verifactu {
    fn customer(&self, typed: Customer) -> Result<Customer, Invalid> {
        customer::checked(typed)
    }

    fn obstacles(&self, registration: &Registration, proposal: &Proposal, _: DateTime<Utc>) -> Vec<Invalid> {
        obstacles::of(registration, proposal)
    }

    fn prepare(&self, registration: &Registration, draft: &Draft) -> Result<Prepared, Invalid> {
        record::invoice(&Registered::of(registration)?, draft)
    }

    fn unused(&self, _: &[u8]) -> Unused {
        Unused::FileOrReport
    }

    fn check_cancel(&self, _: &State, _: &[u8], _: DateTime<Utc>) -> Result<(), Invalid> {
        Ok(())
    }

    fn diagnose(&self, reason: &Reason, content: &[u8]) -> Diagnosis {
        diagnosis::of(reason, content)
    }
}

impl Chaining for Verifactu {
    fn chain(&self, registration: &Registration) -> String {
        // A shop whose settings cannot be read makes no record, so then the name does not matter.
        let establishment = Establishment::only(&registration.settings).ok().flatten();
        format!("{}/{}", registration.issuer.tax_id, registered::installation(registration, establishment.as_ref()))
    }

    fn check_link(&self, previous: Option<&[u8]>, content: &[u8]) -> Result<(), &'static str> {
        let unreadable = |_| "it cannot be read";
        let record = WrittenRecord::of(content).map_err(unreadable)?;
        let previous = WrittenRecord::if_any(previous).map_err(unreadable)?;
        let named = record
            .node()
            .at("Encadenamiento/RegistroAnterior")
            .map(|link| (record::InvoiceKey::of(link), link.get("Huella")));
        if record.hash() != record.expected_hash() {
            Err("its hash is not that of what it says")
        } else if named != previous.as_ref().map(|previous| (previous.key(), previous.hash())) {
            Err("it does not follow the record before it")
        } else {
            Ok(())
        }
    }

    fn prepare_withdrawal(&self, registration: &Registration, withdrawal: &Withdrawal) -> Result<Prepared, Invalid> {
        record::cancellation(&Registered::of(registration)?, withdrawal)
    }
}

impl Paperwork for Verifactu {
    fn incomplete_lines(&self, _: &[u8]) -> Vec<usize> {
        Vec::new()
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
