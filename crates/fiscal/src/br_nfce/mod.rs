//! Brazil's NFC-e (model 65, layout 4.00), sent straight to the state's SEFAZ.

mod address;
mod archive;
mod danfe;
mod diagnosis;
mod document;
mod forms;
mod gtin;
mod ibpt;
mod ibs_cbs;
mod ids;
mod obstacles;
mod profiles;
mod reading;
mod reform;
mod requests;
mod settings;
mod signature;
mod states;
mod taxes;
#[cfg(test)]
mod tests;

use std::time::Duration;

use chrono::{DateTime, TimeDelta, Utc};
use chrono_tz::Tz;
use sello_core::{
    Invalid,
    document::{Doubt, Purpose, Reason, State, Unused},
    language::label,
    money::{Currency, Money},
    policy::{Fallback, LawfulChoices, Policy, WhenFull},
    sale::Environment,
    tender::Method,
};
use sello_receipt::{Block, Receipt};
use unicode_normalization::UnicodeNormalization;

use self::{ids::Key, settings::Registered};
use crate::{
    Call, Credentials, CustomerForm, Diagnosis, Draft, Filed, Notice, Offer, Operation, Past, Prepared, Reading,
    Regime, Reply, Request, Rules, Taxpayer, TenderKind, Validity, certificate,
    forms::{Settings, Values},
    xml::Node,
};

const NAMESPACE: &str = r#"xmlns="http://www.portalfiscal.inf.br/nfe""#;
const VERSION: &str = concat!("Sello ", env!("CARGO_PKG_VERSION"));
const CANCEL_WINDOW: TimeDelta = TimeDelta::minutes(30);
const QUERY_SPACING: TimeDelta = TimeDelta::minutes(6);
/// Refunds are numbered in a series of their own, since they are never sent.
const REFUND_SERIES: &str = "D";

const fn tender(method: Method, kind: &'static str, label: &'static str) -> TenderKind {
    TenderKind { method, kind, label, is_default: false }
}

const fn default_tender(method: Method, kind: &'static str, label: &'static str) -> TenderKind {
    TenderKind { method, kind, label, is_default: true }
}

const TENDERS: &[TenderKind] = &[
    default_tender(Method::Card, "credit", label("Credit card")),
    tender(Method::Card, "debit", label("Debit card")),
    tender(Method::Transfer, "pix", "PIX"),
    tender(Method::Transfer, "pix_static", label("Static PIX")),
    default_tender(Method::Transfer, "bank", label("Bank transfer")),
    default_tender(Method::Other, "other", label("Other")),
    tender(Method::Other, "food_voucher", label("Food voucher")),
    tender(Method::Other, "meal_voucher", label("Meal voucher")),
    tender(Method::Other, "store_credit", label("Store credit")),
];

pub struct Nfce;

/// What later requests need to know of a signed document.
struct Facts {
    key: Key,
    environment: String,
    digest: String,
    issued_at: DateTime<Utc>,
}

impl Facts {
    fn of(content: &[u8]) -> Result<Self, Invalid> {
        let read = |root: Node| {
            Some(Self {
                key: Key::read(root.find("infNFe")?.source.split_once("Id=\"NFe")?.1.get(..44)?)?,
                environment: root.deep("tpAmb").into(),
                digest: root.deep("DigestValue").into(),
                issued_at: root.deep("dhEmi").parse().ok()?,
            })
        };
        Node::of_bytes(content).and_then(read).ok_or_else(unreadable)
    }
}

fn unreadable() -> Invalid {
    Invalid::new("unreadable_document", "The stored document cannot be read.")
}

fn environment_code(environment: Environment) -> &'static str {
    if environment == Environment::Production { "1" } else { "2" }
}

fn reais(amount: Money) -> String {
    Currency::BRL.show(amount)
}

fn moment(at: DateTime<Tz>) -> String {
    at.format("%Y-%m-%dT%H:%M:%S%:z").to_string()
}

/// The schemas take only printable Latin-1, with no space at either end.
fn latin(text: &str, most_chars: usize) -> String {
    let is_allowed = |c: &char| matches!(c, '!'..='~' | '¡'..='ÿ');
    let plain = text.nfc().map(|c| match c {
        c if is_allowed(&c) => c,
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '‐'..='―' => '-',
        c => std::iter::once(c).nfkd().find(is_allowed).unwrap_or(' '),
    });
    let words = plain.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ");
    words.chars().take(most_chars).collect::<String>().trim_end().to_owned()
}

impl Regime for Nfce {
    fn rules(&self) -> Rules {
        Rules {
            name: "br-nfce",
            title: label("Brazil: NFC-e"),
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
            marks_series: false,
            states_barcodes: true,
            has_one_original: false,
            needs_address: false,
            rounds_cash: false,
            files_refunds: false,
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
            product_form: Some(forms::PROFILES),
            product_fields: forms::PRODUCT_FIELDS,
            tax_table: Some(&ibpt::Ibpt),
            customer_form: CustomerForm {
                help: "Needed above R$ 10,000, as street, number, district, city.",
                ..CustomerForm::default()
            },
            tender_kinds: TENDERS,
        }
    }

    fn series(&self, series_number: u32, _: &str, purpose: Purpose) -> String {
        format!("{}{series_number}", if purpose == Purpose::Refund { REFUND_SERIES } else { "" })
    }

    fn number_in(&self, scanned: &str) -> Option<String> {
        let key = Key::read(&scanned.rsplit("?p=").next()?.split('|').next()?.replace(' ', ""))?;
        Some(self.number(&key.series().to_string(), key.ordinal()))
    }

    fn tax_id(&self, typed: &str) -> Result<String, Invalid> {
        ids::cpf_or_cnpj(typed)
    }

    fn issuer_id(&self, typed: &str) -> Result<String, Invalid> {
        ids::cnpj(typed)
    }

    fn check_row(&self, form: &str, row: &mut Values, settings: &Settings) -> Result<(), Invalid> {
        settings::check_row(form, row, settings)
    }

    fn check_removal(&self, form: &str, row: &Values, settings: &Settings) -> Result<(), Invalid> {
        settings::check_removal(form, row, settings)
    }

    fn accept_credentials(&self, held: Credentials, typed: Values, now: DateTime<Utc>) -> Result<Credentials, Invalid> {
        certificate::accept(held, typed, now)
    }

    fn notices(&self, taxpayer: &Taxpayer, now: DateTime<Utc>) -> Vec<Notice> {
        let today = now.with_timezone(&taxpayer.time_zone).date_naive();
        let mut notices: Vec<_> = settings::missing(taxpayer, now).into_iter().map(Notice::from).collect();
        notices.extend(certificate::expiry_warning(&taxpayer.credentials, now));
        notices.extend(reform::notices(taxpayer, today));
        notices.extend(ibpt::notices(taxpayer, today));
        notices
    }

    fn obstacles(&self, taxpayer: &Taxpayer, offer: &Offer, now: DateTime<Utc>) -> Vec<Invalid> {
        obstacles::of(taxpayer, offer, now)
    }

    fn prepare(&self, taxpayer: &Taxpayer, draft: &Draft) -> Result<Prepared, Invalid> {
        if draft.purpose != Purpose::Refund {
            return document::write(&Registered::of(taxpayer, draft.now)?, draft).map(Prepared::from);
        }
        let key = Facts::of(&draft.original.ok_or_else(unreadable)?.content)?.key;
        let owed = Reason::new(
            "return_invoice_owed",
            format!("Return invoice owed: the accountant issues an NF-e (model 55) that refers to {key}."),
        );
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
            State::Accepted { stamp, .. }
                if now - stamp.at.unwrap_or(Facts::of(content)?.issued_at) > CANCEL_WINDOW =>
            {
                refuse("An NFC-e can be cancelled for 30 minutes after it is authorised. Refund the sale instead.")
            }
            State::Rejected { .. } if self.unused(content) == Unused::File => {
                refuse("An offline NFC-e must be corrected and authorised before it can be cancelled.")
            }
            State::Unknown { doubt: Doubt::Altered } => {
                refuse("SEFAZ holds an NFC-e of this sale that Sello cannot cancel. Refund the sale instead.")
            }
            _ => Ok(()),
        }
    }

    /// Going over SEFAZ's limits blocks the whole company for an hour, so these stay well under them.
    fn not_before(&self, operation: Operation, content: &[u8], past: &[Past]) -> Option<DateTime<Utc>> {
        let facts = Facts::of(content).ok()?;
        let is_query = |operation| {
            operation == Operation::Query
                || (operation == Operation::Void
                    && states::State::named(facts.key.state_code()).is_ok_and(|it| !it.voids_numbers()))
        };
        let most_in_an_hour = match operation {
            _ if is_query(operation) => 6,
            Operation::Submit => 20,
            _ => 15,
        };
        let counts = |past: &&Past| {
            if is_query(operation) {
                is_query(past.operation)
            } else {
                past.operation == operation && past.was_answered
            }
        };
        let newest_first: Vec<_> = past.iter().rev().filter(counts).map(|past| past.sent_at).collect();
        let budget = newest_first.get(most_in_an_hour - 1).map(|oldest| *oldest + TimeDelta::hours(1));
        // Spending the hour's queries at once would let the cancel window pass.
        let spacing = newest_first.first().filter(|_| is_query(operation) && newest_first.len() > 1);
        let spacing = spacing.map(|newest| *newest + QUERY_SPACING);
        let last_look =
            (operation == Operation::Void && is_query(operation)).then(|| facts.issued_at + TimeDelta::hours(12));
        budget.max(spacing).max(last_look)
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

    fn incomplete_lines(&self, content: &[u8]) -> Vec<usize> {
        ibs_cbs::lines_without(content).unwrap_or_default()
    }

    fn paper(&self, receipt: &Receipt, content: &[u8]) -> Result<Vec<Block>, Invalid> {
        danfe::paper(receipt, content)
    }

    fn archive(&self, filed: &Filed) -> Vec<(String, Vec<u8>)> {
        archive::files(filed).unwrap_or_default()
    }
}
