//! What a Spanish shop, and whoever deploys Sello for it, fill in.

use chrono::NaiveDate;
use sello_core::{Invalid, language::label, sale::Environment};

use super::{PRODUCT, VERSION, nif};
use crate::{
    Taxpayer,
    forms::{Field, Form, Kind, Values, choice},
};

pub const IVA: &str = "01";

pub const FORMS: &[Form] = &[
    Form {
        name: "registration",
        title: label("Registration"),
        help: "The NIF and the legal name are under Shop, and must be as AEAT's census has them.",
        is_list: false,
        fields: &[
            Field::one_of("tax", label("Indirect tax"), &[choice(IVA, "IVA"), choice("03", "IGIC"), choice("02", "IPSI")]),
            Field::one_of("certificate_kind", label("Kind of certificate"), &[choice("personal", label("Personal or representative's")), choice("seal", label("Entity seal"))]),
            Field::one_of("ticket_limit", label("Most for a simplified invoice"), &[choice("400", "400 €"), choice("3000", "3000 €")])
                .help("3000 € for retail to consumers, hospitality and the other listed trades. Otherwise 400 €."),
            Field::one_of("regime_key", label("Regime key"), &[choice("01", "01"), choice("17", "17"), choice("18", "18")])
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
    if form != "producer" {
        return Ok(());
    }
    row.refine("nif", nif::nif_or_foreign)?;
    row.refine("system_id", |typed| match typed.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        true => Ok(typed.to_ascii_uppercase()),
        false => Err(Invalid::new("invalid_setting", "The product code is two letters or digits.")),
    })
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
        let incomplete = |message| Invalid::new("setup_incomplete", message);
        nif::nif(&taxpayer.issuer.tax_id)
            .map_err(|_| incomplete("The shop's NIF is not filled in. Do that under Settings → Shop."))?;
        let registration = taxpayer.settings.rows("registration").first();
        let registration = registration.ok_or_else(|| {
            incomplete("The shop's registration is not filled in. Do that under Settings → Tax authority.")
        })?;
        let producer = taxpayer.settings.rows("producer").first();
        if producer.is_none() && taxpayer.environment == Environment::Production {
            return Err(incomplete(
                "Production needs the producer's identity and declaration. Fill them in under Settings → Tax authority.",
            ));
        }
        Ok(Self { taxpayer, registration, producer })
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

pub fn is_declared(producer: &Values) -> bool {
    producer.get("version") == VERSION
}
