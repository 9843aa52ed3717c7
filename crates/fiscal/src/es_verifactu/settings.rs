//! The Spanish forms as types, and what a row must satisfy before it is saved.

use chrono::NaiveDate;
use sello_core::{Invalid, label, message};
use strum::{Display, EnumString};

use super::{forms, nif};
use crate::{
    forms::{Form, Values},
    refusals::invalid_setting,
    row_reader::{FormRow, RowReader},
    xml::Node,
};

pub const GENERAL_REGIME: &str = "01";

/// The indirect tax of the mainland, of Ceuta and Melilla, or of the Canaries. It is shown as AEAT's code.
#[derive(Clone, Copy, PartialEq, Eq, EnumString, Display)]
pub enum Tax {
    #[strum(serialize = "01")]
    Iva,
    #[strum(serialize = "02")]
    Ipsi,
    #[strum(serialize = "03")]
    Igic,
}

impl Tax {
    /// AEAT takes a record that names none to mean IVA.
    pub fn of_record(record: Node) -> Self {
        record.deep("Impuesto").parse().unwrap_or(Self::Iva)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Iva => "IVA",
            Self::Ipsi => "IPSI",
            Self::Igic => "IGIC",
        }
    }

    pub fn regime_keys(self) -> &'static [&'static str] {
        match self {
            Self::Iva => &["01", "18", "20"],
            Self::Ipsi => &["01", "18", "19", "20"],
            Self::Igic => &["01", "17", "18"],
        }
    }
}

/// How an amount stands towards the tax.
#[derive(Clone, Copy, PartialEq, Eq, EnumString, Display)]
pub enum Treatment {
    #[strum(serialize = "S1")]
    Taxed,
    #[strum(serialize = "E1")]
    ExemptByArticle20,
    #[strum(serialize = "E6")]
    ExemptOtherwise,
    #[strum(serialize = "N1")]
    NotSubject,
}

#[derive(Clone, Copy, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum CertificateKind {
    Personal,
    Seal,
}

/// How the shop is taxed and known to AEAT.
pub struct Establishment {
    pub tax: Tax,
    pub certificate_kind: CertificateKind,
    /// The most that a simplified invoice may come to.
    pub ticket_limit_euros: u32,
    /// A row that was saved under older rules may hold one that does not suit the tax.
    pub regime_key: String,
    /// Of products at 0 %.
    pub zero_rate: Treatment,
    pub installation: Option<String>,
}

impl FormRow for Establishment {
    const FORM: Form = forms::REGISTRATION;

    fn read(row: &mut RowReader) -> Result<Self, Invalid> {
        Ok(Self {
            tax: row.required("tax")?,
            certificate_kind: row.required("certificate_kind")?,
            ticket_limit_euros: row.required("ticket_limit")?,
            regime_key: row.optional("regime_key")?.unwrap_or_else(|| GENERAL_REGIME.into()),
            zero_rate: row.optional("zero_rate")?.unwrap_or(Treatment::Taxed),
            installation: row.optional("installation")?,
        })
    }
}

impl Establishment {
    pub fn check_regime_key(&self) -> Result<(), Invalid> {
        let keys = self.tax.regime_keys();
        if keys.contains(&self.regime_key.as_str()) {
            return Ok(());
        }
        let choices = keys.join(", ");
        Err(invalid_setting(message!(
            "es-regime-key-unsuitable",
            key = &self.regime_key,
            tax = self.tax.name(),
            choices = choices
        )))
    }
}

/// Whoever answers for this program in law.
pub struct Producer {
    pub name: String,
    pub nif: String,
    pub address: String,
    pub system_id: String,
    /// The version of Sello that the declaration is for.
    pub version: String,
    pub place: String,
    pub signed_on: NaiveDate,
}

impl FormRow for Producer {
    const FORM: Form = forms::PRODUCER;

    fn read(row: &mut RowReader) -> Result<Self, Invalid> {
        Ok(Self {
            name: row.required("name")?,
            nif: row.required(forms::PRODUCER_NIF.name)?,
            address: row.required("address")?,
            system_id: row.required(forms::SYSTEM_ID.name)?,
            version: row.required("version")?,
            place: row.required("place")?,
            signed_on: row.required("date")?,
        })
    }
}

pub fn check_row(form: &str, row: &mut Values) -> Result<(), Invalid> {
    if form == forms::REGISTRATION.name {
        return Establishment::parse(row)?.check_regime_key();
    }
    let id = row.refine(forms::PRODUCER_NIF.name, nif::nif_or_foreign);
    let product_code = row.refine(forms::SYSTEM_ID.name, product_code);
    Invalid::unless_none([id.err(), product_code.err()].into_iter().flatten())
}

fn product_code(typed: &str) -> Result<String, Invalid> {
    if !typed.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Err(invalid_setting(label!("es-product-code-invalid")));
    }
    Ok(typed.to_ascii_uppercase())
}
