//! Brazil's NFC-e (model 65) and NF-e (model 55), in layout 4.00, sent straight to the state's SEFAZ.

mod address;
mod archive;
mod checks;
mod codes;
mod danfe;
mod diagnosis;
mod document;
mod facts;
mod forms;
mod gtin;
mod ibpt;
mod ibs_cbs;
pub mod ids;
mod item;
mod kind;
mod nfe;
mod notation;
mod obstacles;
mod pacing;
mod parties;
mod product;
mod profiles;
mod reading;
mod reform;
mod registered;
mod requests;
mod sale_body;
mod settings;
mod signature;
mod states;
mod supplier_nfe;
mod taxes;
mod tenders;
#[cfg(test)]
mod tests;

use std::time::Duration;

use chrono::{DateTime, TimeDelta, Utc};
use sello_core::{
    Invalid, Message,
    document::{Doubt, Purpose, Reason, State, Unused},
    label, message,
    money::Currency,
    policy::{Fallback, LawfulChoices, Policy, Validity, WhenFull},
    sale::{Customer, Environment},
};
use sello_receipt::{Block, FormPage, Receipt};

use self::{
    facts::Facts,
    ids::{AccessKey, Model},
    registered::Registered,
    settings::IssuerSettings,
};
use crate::{
    certificate,
    diagnosis::Diagnosis,
    draft::{Draft, Prepared, Proposal},
    filing::Filing,
    forms::{Settings, Values},
    goods_invoicing::GoodsInvoicing,
    notice::Notice,
    refusals::unreadable,
    regime::{CANCEL_TOO_LATE, Chaining, Drafting, Enrolment, Filed, Numbering, Paperwork, Regime},
    registration::{Credentials, Registration},
    rules::{CustomerForm, Dialling, Rules},
};

/// In PEM. The servers of SEFAZ, and of some banks, chain to these.
pub const ICP_BRASIL_ROOTS: &str = include_str!("icp-brasil-roots.pem");

const NFCE_CANCEL_WINDOW: TimeDelta = TimeDelta::minutes(30);
const NFE_CANCEL_WINDOW: TimeDelta = TimeDelta::hours(24);

/// Refunds whose invoice is owed are numbered in a series of their own, since they are never sent.
const REFUND_SERIES: &str = "D";
/// SEFAZ counts each model's series apart, so a till's two have the same number there.
const NFE_SERIES: &str = "NFE";

pub struct Nfce;

/// Where the shop is registered, once it is.
pub fn city(settings: &Settings) -> Option<&str> {
    settings.rows("registration").first()?.filled("city")
}

impl Regime for Nfce {
    fn rules(&self) -> Rules {
        Rules {
            name: "br-nfce",
            title: label!("br-title"),
            is_practice: false,
            environments: &[Environment::Sandbox, Environment::Production],
            currency: Currency::BRL,
            time_zone: chrono_tz::America::Sao_Paulo,
            validity: Validity::WhenStampedOrOffline,
            request_timeout: Duration::from_secs(8),
            // SEFAZ refuses an online document that is over five minutes old, so by then it is in or never will be.
            settle_time: Duration::from_secs(10 * 60),
            probe_gap: Duration::from_secs(30),
            probe_spacing: Duration::from_secs(3 * 60),
            concurrency: 2,
            may_give_up: true,
            highest_series: 889,
            states_products: true,
            states_barcodes: true,
            has_one_original: false,
            needs_address: false,
            rounds_cash: false,
            files_refunds: false,
            // Goods come back into stock only under a return note, and that must name the original's key [321].
            takes_unreceipted_returns: false,
            dialling: Some(Dialling { country_code: "55", longest_number: 11 }),
            invoices_later: false,
            // Goods may leave only with an authorised or an offline document.
            lawful: LawfulChoices {
                on_rejection: vec![Fallback::Block],
                on_offline: vec![Fallback::Provisional, Fallback::Block],
                on_queue_full: vec![WhenFull::Block, WhenFull::AskManager],
                deadline_s: Some(86_400),
                longest_retry_ms: 3_600_000,
            },
            // Giving up on an answer costs a number, so the counter waits for a whole timeout and a query.
            default_policy: Policy { counter_wait_ms: 12_000, queue_limit: 5_000, ..Policy::default() },
            credential_fields: forms::CREDENTIALS,
            forms: forms::FORMS,
            product_form: Some(forms::PROFILES.name),
            product_fields: forms::PRODUCT_FIELDS,
            tax_table: Some(&ibpt::Ibpt),
            supplier_invoices: Some(&supplier_nfe::SupplierNfe),
            customer_form: CustomerForm { help: Some(label!("br-customer-help")), ..CustomerForm::default() },
            tender_kinds: tenders::TENDERS,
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

    fn goods_invoicing(&self) -> Option<&'static dyn GoodsInvoicing> {
        Some(&nfe::Nfe)
    }

    fn paperwork(&self) -> &'static dyn Paperwork {
        &Self
    }

    fn filing(&self) -> &'static dyn Filing {
        &requests::WebServices
    }
}

impl Numbering for Nfce {
    fn series(&self, series_number: u32, _: &str, purpose: Purpose) -> String {
        match purpose {
            Purpose::Refund => format!("{REFUND_SERIES}{series_number}"),
            _ if purpose.is_goods_invoice() => format!("{NFE_SERIES}{series_number}"),
            _ => series_number.to_string(),
        }
    }

    fn number_in(&self, scanned: &str) -> Option<String> {
        let key = AccessKey::read(&scanned.rsplit("?p=").next()?.split('|').next()?.replace(' ', ""))?;
        let purpose = if key.model() == Model::Nfe { Purpose::CompanyInvoice } else { Purpose::Sale };
        Some(self.number(&self.series(key.series(), "", purpose), key.ordinal()))
    }

    fn marks_series(&self) -> bool {
        false
    }
}

impl Enrolment for Nfce {
    fn issuer_id(&self, typed: &str) -> Result<String, Invalid> {
        ids::cnpj(typed)
    }

    fn check_row(&self, form: &str, row: &mut Values, settings: &Settings) -> Result<(), Invalid> {
        checks::check_row(form, row, settings)
    }

    fn check_removal(&self, form: &str, row: &Values, settings: &Settings) -> Result<(), Invalid> {
        checks::check_removal(form, row, settings)
    }

    fn accept_credentials(&self, held: Credentials, typed: Values, now: DateTime<Utc>) -> Result<Credentials, Invalid> {
        certificate::accept(held, typed, now)
    }

    fn notices(&self, registration: &Registration, now: DateTime<Utc>) -> Vec<Notice> {
        let today = now.with_timezone(&registration.time_zone).date_naive();
        let mut notices: Vec<_> = registered::missing(registration, now).into_iter().map(Notice::from).collect();
        notices.extend(certificate::expiry_warning(&registration.credentials, now));
        // Settings that cannot be read are among what is missing.
        if let Ok(settings) = IssuerSettings::of(&registration.settings) {
            let (profiles, unusable) = profiles::all(&registration.settings);
            notices.extend(unusable.into_iter().map(|it| Notice::warning(it.code, it.message)));
            notices.extend(reform::notices(registration, &settings, &profiles, today));
            notices.extend(ibpt::notices(registration, &settings, &profiles, today));
        }
        notices
    }

    fn declaration(&self, _: &Registration) -> Vec<String> {
        Vec::new()
    }
}

impl Drafting for Nfce {
    fn customer(&self, typed: Customer) -> Result<Customer, Invalid> {
        let state_registration = ids::state_registration(&typed.state_registration)?;
        Ok(Customer { tax_id: ids::cpf_or_cnpj(&typed.tax_id)?, state_registration, ..typed })
    }

    fn obstacles(&self, registration: &Registration, proposal: &Proposal, now: DateTime<Utc>) -> Vec<Invalid> {
        obstacles::of(registration, proposal, now)
    }

    fn prepare(&self, registration: &Registration, draft: &Draft) -> Result<Prepared, Invalid> {
        if draft.purpose != Purpose::Refund {
            return document::write(&Registered::of(registration, draft.now)?, draft).map(Prepared::from);
        }
        let key = Facts::of(&draft.original.ok_or_else(unreadable)?.content)?.key;
        let owed = Reason::new("return_invoice_owed", why_owed(registration, draft, &key));
        Ok(Prepared { owed: Some(owed), ..Prepared::from(key.to_string().into_bytes()) })
    }

    /// A number that was issued offline may not be voided.
    fn unused(&self, content: &[u8]) -> Unused {
        match Facts::of(content) {
            Ok(facts) if facts.key.is_offline() => Unused::File,
            Ok(_) => Unused::Report,
            Err(_) => Unused::Drop,
        }
    }

    fn check_cancel(&self, state: &State, content: &[u8], now: DateTime<Utc>) -> Result<(), Invalid> {
        let refuse = |message| Err(Invalid::new("cannot_cancel", message));
        match state {
            State::Accepted { stamp, .. } => {
                let Facts { key, issued_at, .. } = Facts::of(content)?;
                let (window, too_late) = match key.model() {
                    Model::Nfce => (NFCE_CANCEL_WINDOW, label!("br-cancel-too-late")),
                    Model::Nfe => (NFE_CANCEL_WINDOW, label!("br-nfe-cancel-too-late")),
                };
                let is_in_time = now - stamp.at.unwrap_or(issued_at) <= window;
                if is_in_time { Ok(()) } else { Err(Invalid::new(CANCEL_TOO_LATE, too_late)) }
            }
            State::Rejected { .. } if self.unused(content) == Unused::File => {
                refuse(label!("br-cancel-offline-rejected"))
            }
            State::Unknown { doubt: Doubt::Altered } => refuse(label!("br-cancel-altered")),
            _ => Ok(()),
        }
    }

    fn diagnose(&self, reason: &Reason, content: &[u8]) -> Diagnosis {
        diagnosis::of(reason, content)
    }
}

fn why_owed(registration: &Registration, draft: &Draft, original: &AccessKey) -> Message {
    let as_return = Draft { purpose: Purpose::ReturnInvoice, ..*draft };
    let attempt = || nfe::return_body::write(&Registered::of(registration, draft.now)?, &as_return);
    match nfe::Nfe.is_on(&registration.settings).then(attempt) {
        Some(Err(cause)) => message!("br-return-invoice-unissued", key = original.to_string(), cause = cause.message),
        _ => message!("br-return-invoice-owed", key = original.to_string()),
    }
}

impl Paperwork for Nfce {
    fn incomplete_lines(&self, content: &[u8]) -> Vec<usize> {
        ibs_cbs::lines_without(content).unwrap_or_default()
    }

    fn paper(&self, receipt: &Receipt, content: &[u8]) -> Result<Vec<Block>, Invalid> {
        match nfe::danfe_roll::paper(receipt, content) {
            Some(blocks) => Ok(blocks),
            None => danfe::paper(receipt, content),
        }
    }

    fn a4_form(&self, receipt: &Receipt, content: &[u8]) -> Option<Vec<FormPage>> {
        nfe::danfe_a4::pages(receipt, content)
    }

    fn archive(&self, filed: &Filed) -> Vec<(String, Vec<u8>)> {
        archive::files(filed).unwrap_or_default()
    }
}
