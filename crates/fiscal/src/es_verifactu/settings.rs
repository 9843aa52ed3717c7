//! What a Spanish shop, and whoever deploys Sello for it, fill in.

use chrono::NaiveDate;
use sello_core::{Invalid, language::label, sale::Environment};

use super::{PRODUCT, VERSION, nif};
use crate::{
    Taxpayer,
    forms::{Choice, Field, Form, Kind, Values, choice},
};

pub const IVA: &str = "01";
const IPSI: &str = "02";
const IGIC: &str = "03";

const TAXES: &[Choice] = &[choice(IVA, "IVA"), choice(IGIC, "IGIC"), choice(IPSI, "IPSI")];
/// One key means something else under each tax: AEAT's lists L8A and L8B, and section 15.6 of its validations.
const REGIME_KEYS: &[Choice] = &[
    choice("01", label("01: general regime")),
    choice("17", label("17: retailers' special regime (IGIC)")),
    choice("18", label("18: equivalence surcharge (IVA), small business (IGIC), art. 73 in Ceuta (IPSI)")),
    choice("19", label("19: exempt domestic operations (IPSI)")),
    choice("20", label("20: simplified regime (IVA), objective estimation (IPSI)")),
];

pub const FORMS: &[Form] = &[
    Form {
        name: "registration",
        title: label("Registration"),
        help: "The NIF and the legal name are under Shop, and must be as AEAT's census has them.",
        is_list: false,
        fields: &[
            Field::one_of("tax", label("Indirect tax"), TAXES),
            Field::one_of("certificate_kind", label("Kind of certificate"), &[choice("personal", label("Personal or representative's")), choice("seal", label("Entity seal"))]),
            Field::one_of("ticket_limit", label("Most for a simplified invoice"), &[choice("400", "400 €"), choice("3000", "3000 €")])
                .help("3000 € for retail to consumers, hospitality and the other listed trades. Otherwise 400 €."),
            Field::one_of("regime_key", label("Regime key"), REGIME_KEYS)
                .if_any()
                .help("01, the general regime, unless your adviser says otherwise."),
            Field::one_of("zero_rate", label("Products at 0 % are"), &[
                choice("S1", label("Taxed at 0 %")),
                choice("E1", label("Exempt (E1)")),
                choice("E6", label("Exempt (E6)")),
                choice("N1", label("Not subject (N1)")),
            ]).if_any(),
            Field::text("installation", label("Installation number"), 1, 60)
                .if_any()
                .help("Sello adds an ending of its own, so that no reinstall or restore repeats it. Changing it starts a new chain."),
        ],
    },
    Form {
        name: "producer",
        title: label("Producer and declaration"),
        help: "Whoever deploys Sello is its producer in law, and answers for this declaration. Production needs it.",
        is_list: false,
        fields: &[
            Field::text("name", label("Name"), 1, 120),
            Field::text("nif", "NIF", 9, 20),
            Field::text("address", label("Postal address"), 1, 200),
            Field::text("system_id", label("Product code"), 2, 2).help("Two letters or digits that the producer chooses, and keeps for good."),
            Field::text("version", label("Version declared"), 1, 50).help("Each version of Sello needs its own declaration."),
            Field::text("place", label("Town and country of signing"), 1, 200),
            Field::new("date", label("Date of signing"), Kind::Date),
        ],
    },
];

pub fn check_row(form: &str, row: &mut Values) -> Result<(), Invalid> {
    if form == "registration" {
        return check_regime_key(row);
    }
    let id = row.refine("nif", nif::nif_or_foreign);
    let product_code = row.refine("system_id", |typed| match typed.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        true => Ok(typed.to_ascii_uppercase()),
        false => Err(Invalid::new("invalid_setting", "The product code is two letters or digits.")),
    });
    Invalid::unless_none([id.err(), product_code.err()].into_iter().flatten())
}

pub fn tax_name(code: &str) -> &'static str {
    TAXES.iter().find(|tax| tax.value == code).map_or("IVA", |tax| tax.label)
}

pub fn regime_keys_of(tax: &str) -> &'static [&'static str] {
    match tax {
        IGIC => &["01", "17", "18"],
        IPSI => &["01", "18", "19", "20"],
        _ => &["01", "18", "20"],
    }
}

fn check_regime_key(registration: &Values) -> Result<(), Invalid> {
    let keys = regime_keys_of(registration.get("tax"));
    match registration.filled("regime_key") {
        Some(key) if !keys.contains(&key) => {
            let tax = tax_name(registration.get("tax"));
            let message = format!("The regime key {key} does not go with {tax}. Choose from {}.", keys.join(", "));
            Err(Invalid::new("invalid_setting", message))
        }
        _ => Ok(()),
    }
}

fn incomplete(message: &str) -> Invalid {
    Invalid::new("setup_incomplete", message)
}

fn unregistered() -> Invalid {
    incomplete("The shop's registration is not filled in. Do that under Settings → Tax authority.")
}

/// Everything that keeps the shop from issuing anything at all.
pub fn missing(taxpayer: &Taxpayer) -> Vec<Invalid> {
    let mut missing = Vec::new();
    if !nif::is_nif(&taxpayer.issuer.tax_id) {
        missing.push(incomplete("The shop's NIF is not filled in. Do that under Settings → Shop."));
    }
    if taxpayer.settings.rows("registration").is_empty() {
        missing.push(unregistered());
    }
    if taxpayer.settings.rows("producer").is_empty() && taxpayer.environment == Environment::Production {
        missing.push(incomplete(
            "Production needs the producer's identity and declaration. Fill them in under Settings → Tax authority.",
        ));
    }
    missing
}

pub fn missing_address(taxpayer: &Taxpayer) -> Option<Invalid> {
    let message = "The shop's address is not filled in. Do that under Settings → Shop.";
    taxpayer.issuer.address.is_empty().then(|| Invalid::new("address_missing", message))
}

/// What else must be right before the first live sale.
pub fn unfit_to_be_live(taxpayer: &Taxpayer) -> Vec<Invalid> {
    let declared = taxpayer.settings.rows("producer").first().map(|producer| producer.get("version"));
    let outdated = declared.filter(|declared| *declared != VERSION).map(|declared| {
        let message = format!(
            "The producer's declaration is for version {declared} of Sello, and this is {VERSION}. The law wants a new one \
             for each version. Enter it under Settings → Tax authority."
        );
        Invalid::new("declaration_outdated", message)
    });
    let wrong_key = taxpayer.settings.rows("registration").first().and_then(|row| check_regime_key(row).err());
    [outdated, missing_address(taxpayer), wrong_key].into_iter().flatten().collect()
}

/// A shop that has all it needs to issue. It needs no certificate for that: its records can wait.
pub struct Registered<'a> {
    pub taxpayer: &'a Taxpayer,
    pub registration: &'a Values,
    /// May be missing only in the test environment, where the shop stands in for it.
    pub producer: Option<&'a Values>,
}

impl<'a> Registered<'a> {
    pub fn of(taxpayer: &'a Taxpayer) -> Result<Self, Invalid> {
        Invalid::unless_none(missing(taxpayer))?;
        let registration = taxpayer.settings.rows("registration").first().ok_or_else(unregistered)?;
        Ok(Self { taxpayer, registration, producer: taxpayer.settings.rows("producer").first() })
    }

    pub fn installation(&self) -> String {
        let own = self.registration.filled("installation").map_or(String::new(), |own| format!("{own}-"));
        own + &self.taxpayer.installation
    }
}

/// The items, their order and the language are the law's.
pub fn declaration(producer: &Values) -> Vec<String> {
    let date =
        producer.get("date").parse().map(|date: NaiveDate| date.format("%d/%m/%Y").to_string()).unwrap_or_default();
    vec![
        "DECLARACIÓN RESPONSABLE DEL SISTEMA INFORMÁTICO DE FACTURACIÓN".into(),
        format!("a) Nombre del sistema informático: {PRODUCT}"),
        format!("b) Código identificador del sistema: {}", producer.get("system_id")),
        format!("c) Versión: {}", producer.get("version")),
        "d) Componentes y funciones: programa de punto de venta para ordenador, con base de datos local, que expide facturas, \
         genera y encadena sus registros de facturación y los remite a la AEAT"
            .into(),
        "e) Solo puede funcionar como «VERI*FACTU»: S".into(),
        "f) Permite su uso por varios obligados tributarios: S".into(),
        "g) Tipos de firma de los registros: no procede, al funcionar solo como «VERI*FACTU»".into(),
        format!("h) Productor: {}", producer.get("name")),
        format!("i) Número de identificación fiscal del productor: {}", producer.get("nif")),
        format!("j) Dirección postal: {}", producer.get("address")),
        "k) El productor hace constar que este sistema informático, en la versión indicada, cumple lo dispuesto en el artículo \
         29.2.j) de la Ley 58/2003, en el Reglamento aprobado por el Real Decreto 1007/2023, en la Orden HAC/1177/2024 y en \
         las especificaciones publicadas en la sede electrónica de la AEAT"
            .into(),
        format!("l) Fecha y lugar: {date}, {}", producer.get("place")),
    ]
}
