//! What a Brazilian shop and its accountant fill in.

use sello_core::language::label;

use super::states;
use crate::{
    certificate,
    forms::{Field, Form, Kind, choice},
};

pub const REGISTRATION: &str = "registration";
pub const PROFILES: &str = "tax_profiles";
pub const REFORM_RATES: &str = "reform_rates";
pub const SIMPLES_RATES: &str = "simples_rates";
pub const NO_GTIN: &str = "no_gtin";

const NCM: Field = Field::digits("ncm", "NCM", 8, 8).if_any();
const CEST: Field = Field::digits("cest", "CEST", 7, 7).if_any();
const ORIGIN: Field = Field::one_of(
    "origin",
    label("Origin"),
    &[
        choice("0", label("0: domestic")),
        choice("1", label("1: imported directly")),
        choice("2", label("2: imported, bought in Brazil")),
        choice("3", label("3: domestic, 40 to 70 % imported")),
        choice("4", label("4: domestic, by a basic production process")),
        choice("5", label("5: domestic, up to 40 % imported")),
        choice("6", label("6: imported directly, on the CAMEX list")),
        choice("7", label("7: imported, bought in Brazil, on the CAMEX list")),
        choice("8", label("8: domestic, over 70 % imported")),
    ],
)
.if_any();

/// The first three overrule the tax profile's.
pub const PRODUCT_FIELDS: &[Field] = &[
    NCM,
    CEST,
    ORIGIN,
    Field::new(NO_GTIN, label("No GTIN"), Kind::Flag)
        .if_any()
        .help("Its barcodes still scan, but are not sent to SEFAZ."),
];

const fn percent(name: &'static str, label: &'static str) -> Field {
    Field::new(name, label, Kind::Percent)
}

pub const CREDENTIALS: &[Field] = &[
    certificate::FILE,
    certificate::PASSWORD,
    Field::digits("csc_id_sandbox", label("CSC id for homologation"), 1, 6)
        .if_any()
        .help("Only for QR code version 2."),
    Field::new("csc_sandbox", label("CSC for homologation"), Kind::Secret).if_any(),
    Field::digits("csc_id_production", label("CSC id for production"), 1, 6).if_any(),
    Field::new("csc_production", label("CSC for production"), Kind::Secret).if_any(),
    Field::new("csrt", label("Software vendor's CSRT"), Kind::Secret)
        .if_any()
        .help("Only where the state asks for it."),
];

pub const FORMS: &[Form] = &[
    Form {
        name: REGISTRATION,
        title: label("Registration"),
        help: "As SEFAZ has the establishment on record. The CNPJ and the legal name are under Shop.",
        is_list: false,
        fields: &[
            Field::one_of("state", label("State"), &states::CHOICES),
            Field::digits("state_registration", label("State registration (IE)"), 2, 14),
            Field::one_of(
                "crt",
                label("Tax regime (CRT)"),
                &[
                    choice("1", "Simples Nacional"),
                    choice("2", "Simples Nacional, excesso de sublimite"),
                    choice("3", "Regime normal"),
                    choice("4", "MEI"),
                ],
            ),
            Field::text("street", label("Street"), 2, 60),
            Field::text("number", label("Number"), 1, 60),
            Field::text("complement", label("Complement"), 1, 60).if_any(),
            Field::text("district", label("District"), 2, 60),
            Field::text("city", label("City"), 2, 60),
            Field::digits("city_code", label("City's IBGE code"), 7, 7),
            Field::digits("postcode", label("Postcode (CEP)"), 8, 8),
            Field::one_of("qr_version", label("QR code version"), &[choice("3", "3"), choice("2", "2")])
                .if_any()
                .help("Version 3, the default, needs no CSC."),
            Field::text("open_item_profile", label("Tax profile of open items"), 1, 200)
                .if_any()
                .help("Add the profile below first. Without one, items that are not in the catalogue cannot be sold."),
        ],
    },
    Form {
        name: PROFILES,
        title: label("Tax profiles"),
        help: "Your accountant fills these in once, and each product refers to one.",
        is_list: true,
        fields: &[
            Field::text("name", label("Name"), 1, 200),
            NCM.help("For products that have no NCM of their own, and for open items."),
            Field::digits("cfop", "CFOP", 4, 4),
            Field::one_of(
                "icms",
                label("CSOSN or CST of ICMS"),
                &[
                    choice("102", "CSOSN 102"),
                    choice("103", "CSOSN 103"),
                    choice("300", "CSOSN 300"),
                    choice("400", "CSOSN 400"),
                    choice("500", "CSOSN 500"),
                    choice("00", "CST 00"),
                    choice("20", "CST 20"),
                    choice("40", "CST 40"),
                    choice("41", "CST 41"),
                    choice("60", "CST 60"),
                ],
            ),
            ORIGIN.help("0, domestic, if left blank."),
            CEST,
            percent("icms_percent", label("ICMS rate"))
                .if_any()
                .help("For CST 00 and 20. With 60 or 500, the effective rate where the state asks for it."),
            percent("base_reduction", label("Reduction of the ICMS base")).if_any(),
            percent("fcp_percent", label("FCP rate")).if_any(),
            Field::text("benefit_code", label("Benefit code (cBenef)"), 8, 10).if_any(),
            Field::one_of("relief_reason", label("Reason for ICMS relief"), &[choice("3", "3"), choice("9", "9")])
                .if_any()
                .help("With CST 20, 40 or 41, where the state asks for the amount relieved."),
            Field::one_of(
                "pis_cst",
                label("CST of PIS and COFINS"),
                &[
                    choice("01", "01"),
                    choice("04", "04"),
                    choice("05", "05"),
                    choice("06", "06"),
                    choice("07", "07"),
                    choice("08", "08"),
                    choice("09", "09"),
                    choice("49", "49"),
                    choice("99", "99"),
                ],
            )
            .if_any(),
            percent("pis_percent", label("PIS rate")).if_any(),
            percent("cofins_percent", label("COFINS rate")).if_any(),
            Field::one_of(
                "reform_cst",
                label("CST of IBS and CBS"),
                &[choice("000", "000"), choice("200", "200"), choice("400", "400"), choice("410", "410")],
            )
            .if_any(),
            Field::digits("reform_class", "cClassTrib", 6, 6).if_any(),
            percent("reform_reduction", label("Reduction of the IBS and CBS rates")).if_any(),
            Field::one_of(
                "simples_activity",
                label("Simples activity (cAtivSN)"),
                &[choice("01", "01"), choice("02", "02"), choice("03", "03"), choice("04", "04"), choice("90", "90")],
            )
            .if_any()
            .help("01, resale, if left blank."),
            percent("federal_percent", label("Approximate federal taxes"))
                .if_any()
                .help("For the line of Law 12.741, where the IBPT table does not list the product."),
            percent("state_percent", label("Approximate state taxes")).if_any(),
            percent("city_percent", label("Approximate municipal taxes")).if_any(),
        ],
    },
    Form {
        name: REFORM_RATES,
        title: label("IBS and CBS by date"),
        help: "For the normal regime and CRT 2. Sello knows only 2026: on a later day with no row here, it sells without IBS and CBS.",
        is_list: true,
        fields: &[
            Field::new("from", label("First day"), Kind::Date).suggest("2027-01-01"),
            Field::new("until", label("Last day"), Kind::Date).suggest("2027-12-31"),
            percent("ibs_state", label("State IBS rate")).suggest("0.05"),
            percent("ibs_city", label("Municipal IBS rate")).suggest("0.05"),
            percent("cbs", label("CBS rate"))
                .suggest("11.2")
                .help("11.2 % is expected for 2027, but not confirmed. Save it only if your accountant agrees."),
            Field::one_of(
                "required_for",
                label("Who must send IBS and CBS"),
                &[
                    choice("normal", label("The normal regime only")),
                    choice("all_but_mei", label("All but MEI")),
                    choice("all", label("All")),
                    choice("none", label("Nobody")),
                ],
            )
            .retired()
            .help("Only “Nobody” has an effect: these rates are then not sent."),
            Field::one_of(
                "pis_cofins",
                label("PIS and COFINS are levied"),
                &[choice("yes", label("Yes")), choice("no", label("No"))],
            )
            .retired()
            .help("If left blank, they end with 2026."),
        ],
    },
    Form {
        name: SIMPLES_RATES,
        title: label("IBS and CBS in Simples Nacional"),
        help: "For CRT 1 and 2, from 1 March 2027. Your accountant works out these shares of your Simples rate each month.",
        is_list: true,
        fields: &[
            Field::new("from", label("First day"), Kind::Date),
            Field::new("until", label("Last day"), Kind::Date),
            percent("ibs", label("Share of IBS")).if_any().help("Not for CRT 2, which pays the general IBS rates."),
            percent("cbs", label("Share of CBS")).if_any(),
            Field::new("regular", label("The shop opted for the regular regime of IBS and CBS"), Kind::Flag)
                .if_any()
                .help("The general rates are then sent, and no shares."),
        ],
    },
    Form {
        name: "vendor",
        title: label("Technical contact"),
        help: "Whoever supplies this installation of Sello. AM, MS, PE, PR, SC and TO require it.",
        is_list: false,
        fields: &[
            Field::text("cnpj", "CNPJ", 14, 18),
            Field::text("contact", label("Name"), 2, 60),
            Field::text("email", label("E-mail"), 6, 60),
            Field::digits("phone", label("Telephone"), 6, 14),
            Field::digits("csrt_id", label("Id of the CSRT"), 2, 2).if_any(),
        ],
    },
];
