//! What a Spanish shop, and whoever deploys Sello for it, fill in.

use sello_core::{label, message::Label};

use crate::forms::{Choice, Field, FieldKind, Form, choice};

const TAXES: &[Choice] = &[
    choice("01", Label::Verbatim("IVA")),
    choice("03", Label::Verbatim("IGIC")),
    choice("02", Label::Verbatim("IPSI")),
];
/// One key means something else under each tax: AEAT's lists L8A and L8B, and section 15.6 of its validations.
const REGIME_KEYS: &[Choice] = &[
    choice("01", label!("es-regime-key-01")),
    choice("17", label!("es-regime-key-17")),
    choice("18", label!("es-regime-key-18")),
    choice("19", label!("es-regime-key-19")),
    choice("20", label!("es-regime-key-20")),
];

pub const PRODUCER_NIF: Field = Field::text("nif", Label::Verbatim("NIF"), 9, 20);
pub const SYSTEM_ID: Field =
    Field::text("system_id", label!("es-product-code"), 2, 2).help(label!("es-product-code-help"));

pub const FORMS: &[Form] = &[REGISTRATION, PRODUCER];

pub const REGISTRATION: Form = Form {
    name: "registration",
    title: label!("registration-title"),
    help: label!("es-registration-help"),
    is_list: false,
    fields: &[
        Field::one_of("tax", label!("es-indirect-tax"), TAXES),
        Field::one_of(
            "certificate_kind",
            label!("es-certificate-kind"),
            &[choice("personal", label!("es-certificate-personal")), choice("seal", label!("es-certificate-seal"))],
        ),
        Field::one_of(
            "ticket_limit",
            label!("es-ticket-limit"),
            &[choice("400", Label::Verbatim("400 €")), choice("3000", Label::Verbatim("3000 €"))],
        )
        .help(label!("es-ticket-limit-help")),
        Field::one_of("regime_key", label!("es-regime-key"), REGIME_KEYS).if_any().help(label!("es-regime-key-help")),
        Field::one_of(
            "zero_rate",
            label!("es-zero-rate"),
            &[
                choice("S1", label!("es-zero-rate-taxed")),
                choice("E1", label!("es-zero-rate-e1")),
                choice("E6", label!("es-zero-rate-e6")),
                choice("N1", label!("es-zero-rate-n1")),
            ],
        )
        .if_any(),
        Field::text("installation", label!("es-installation"), 1, 60).if_any().help(label!("es-installation-help")),
    ],
};

pub const PRODUCER: Form = Form {
    name: "producer",
    title: label!("es-producer-title"),
    help: label!("es-producer-help"),
    is_list: false,
    fields: &[
        Field::text("name", label!("field-name"), 1, 120),
        PRODUCER_NIF,
        Field::text("address", label!("es-postal-address"), 1, 200),
        SYSTEM_ID,
        Field::text("version", label!("es-version"), 1, 50).help(label!("es-version-help")),
        Field::text("place", label!("es-signing-place"), 1, 200),
        Field::new("date", label!("es-signing-date"), FieldKind::Date),
    ],
};
