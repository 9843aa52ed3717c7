//! What a Brazilian shop and its accountant fill in, and what is still missing from it.

use base64::{Engine, prelude::BASE64_STANDARD};
use chrono::{DateTime, NaiveDate, Offset, Utc};
use sello_core::{Invalid, language::label, money::Percent, sale::Environment, text};

use super::{ids, latin, states};
use crate::{
    Good, Taxpayer, certificate,
    forms::{Field, Form, Kind, Values, choice},
};

pub const PROFILES: &str = "tax_profiles";
const SIMPLES_CODES: [&str; 5] = ["102", "103", "300", "400", "500"];
/// The object id under which an ICP-Brasil certificate names its CNPJ, in DER.
const CNPJ_MARK: [u8; 7] = [0x06, 0x05, 0x60, 0x4c, 0x01, 0x03, 0x03];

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
        name: "registration",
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
                .help("For items that are not in the catalogue. Without one they cannot be sold."),
        ],
    },
    Form {
        name: PROFILES,
        title: label("Tax profiles"),
        help: "Your accountant fills these in once, and each product refers to one.",
        is_list: true,
        fields: &[
            Field::text("name", label("Name"), 1, 200),
            Field::digits("ncm", "NCM", 8, 8),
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
            Field::digits("origin", label("Origin (0 to 8)"), 1, 1).if_any().help("0, domestic, if left blank."),
            Field::digits("cest", "CEST", 7, 7).if_any(),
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
            percent("federal_percent", label("Approximate federal taxes"))
                .if_any()
                .help("From the IBPT table, for the line that Law 12.741 wants on the receipt."),
            percent("state_percent", label("Approximate state taxes")).if_any(),
            percent("city_percent", label("Approximate municipal taxes")).if_any(),
        ],
    },
    Form {
        name: "reform_rates",
        title: label("IBS and CBS by date"),
        help: "Sello knows the rates of 2026. For any later sale, your accountant enters the published ones here.",
        is_list: true,
        fields: &[
            Field::new("from", label("First day"), Kind::Date),
            Field::new("until", label("Last day"), Kind::Date),
            percent("ibs_state", label("State IBS rate")),
            percent("ibs_city", label("Municipal IBS rate")),
            percent("cbs", label("CBS rate")),
            Field::one_of(
                "required_for",
                label("Who must send IBS and CBS"),
                &[
                    choice("normal", label("The normal regime only")),
                    choice("all_but_mei", label("All but MEI")),
                    choice("all", label("All")),
                    choice("none", label("Nobody")),
                ],
            ),
            Field::one_of(
                "pis_cofins",
                label("PIS and COFINS are levied"),
                &[choice("yes", label("Yes")), choice("no", label("No"))],
            ),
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

fn refuse(message: impl Into<String>) -> Invalid {
    Invalid::new("invalid_setting", message)
}

fn incomplete(message: impl Into<String>) -> Invalid {
    Invalid::new("setup_incomplete", message)
}

pub fn unregistered() -> Invalid {
    incomplete("The shop's registration is not filled in. Do that under Settings → Tax authority.")
}

pub fn check_row(form: &str, row: &mut Values) -> Result<(), Invalid> {
    if form != PROFILES && row.0.values().any(|value| latin(value, 200).chars().count() < value.chars().count().min(2))
    {
        return Err(refuse("SEFAZ takes only Latin letters."));
    }
    match form {
        "registration" if !row.get("city_code").starts_with(states::State::named(row.get("state"))?.code) => {
            Err(refuse("That IBGE city code is of another state."))
        }
        "reform_rates" if row.get("until") < row.get("from") => Err(refuse("The last day comes before the first.")),
        "vendor" => row.refine("cnpj", ids::cnpj),
        PROFILES => check_profile(row),
        _ => Ok(()),
    }
}

fn check_profile(profile: &Values) -> Result<(), Invalid> {
    let (icms, has) = (profile.get("icms"), |name| profile.filled(name).is_some());
    let cfops: &[&str] = if matches!(icms, "60" | "500") {
        &["5405", "5656", "5667"]
    } else {
        &["5101", "5102", "5103", "5104", "5115"]
    };
    let benefit = profile.get("benefit_code");
    let rules = [
        (
            !cfops.contains(&profile.get("cfop")),
            &*format!("With that CSOSN or CST, the CFOP is one of {}.", cfops.join(", ")),
        ),
        (profile.get("origin") == "9", "The origin runs from 0 to 8."),
        (
            (matches!(icms, "00" | "20") || has("relief_reason")) && !has("icms_percent"),
            "This profile needs its ICMS rate.",
        ),
        (icms == "20" && !has("base_reduction"), "CST 20 needs the reduction of the base."),
        (
            benefit.len() == 9 || !(benefit == "SEM CBENEF" || benefit.bytes().all(|byte| byte.is_ascii_graphic())),
            "A benefit code has 8 or 10 characters.",
        ),
        (
            profile.get("pis_cst") == "01" && !(has("pis_percent") && has("cofins_percent")),
            "CST 01 needs the rates of PIS and COFINS.",
        ),
        (
            !profile.get("reform_class").starts_with(profile.get("reform_cst"))
                || has("reform_cst") != has("reform_class"),
            "IBS and CBS need a CST and a cClassTrib that starts with it.",
        ),
        (
            (profile.get("reform_cst") == "200") != has("reform_reduction"),
            "The reduction of IBS and CBS goes with CST 200, and only with it.",
        ),
    ];
    rules.iter().find(|(is_broken, _)| *is_broken).map_or(Ok(()), |(_, message)| Err(refuse(*message)))
}

/// The tax reform as it stands on one day.
pub struct Reform {
    /// State IBS, municipal IBS and CBS.
    pub rates: [Percent; 3],
    pub is_required: bool,
    pub levies_pis: bool,
}

/// A shop that has all it needs to issue.
pub struct Registered<'a> {
    pub taxpayer: &'a Taxpayer,
    pub registration: &'a Values,
    pub state: states::State,
    pub vendor: Option<&'a Values>,
    /// Its id and its secret, where QR version 2 is chosen.
    pub csc: Option<(&'a str, &'a str)>,
}

pub fn registration(taxpayer: &Taxpayer) -> Result<&Values, Invalid> {
    taxpayer.settings.rows("registration").first().ok_or_else(unregistered)
}

impl<'a> Registered<'a> {
    pub fn of(taxpayer: &'a Taxpayer, now: DateTime<Utc>) -> Result<Self, Invalid> {
        let (registration, credentials) = (registration(taxpayer)?, &taxpayer.credentials);
        let (state, vendor) =
            (states::State::named(registration.get("state"))?, taxpayer.settings.rows("vendor").first());
        if !ids::is_cnpj(&taxpayer.issuer.tax_id) || latin(&taxpayer.issuer.name, 60).chars().count() < 2 {
            return Err(incomplete("The shop's CNPJ and legal name are not filled in. Do that under Settings → Shop."));
        }
        if !(-5 * 3_600..=-2 * 3_600).contains(&now.with_timezone(&taxpayer.time_zone).offset().fix().local_minus_utc())
        {
            return Err(incomplete("The shop's time zone is not a Brazilian one. Change it under Settings → Shop."));
        }
        if state.wants_vendor() && vendor.is_none() {
            return Err(incomplete(
                "This state requires a technical contact. Fill it in under Settings → Tax authority.",
            ));
        }
        certificate::check(credentials, now)?;
        let der = BASE64_STANDARD.decode(certificate::leaf(credentials)).unwrap_or_default();
        // After the object id come two headers of two bytes each, and then the CNPJ.
        let owner = der.windows(CNPJ_MARK.len() + 4 + 8).find(|bytes| bytes.starts_with(&CNPJ_MARK));
        if owner.is_some_and(|bytes| !bytes.ends_with(&taxpayer.issuer.tax_id.as_bytes()[..8])) {
            return Err(Invalid::new(
                "wrong_certificate",
                "The certificate is of another company than the shop's CNPJ.",
            ));
        }
        let csc = match taxpayer.environment {
            Environment::Sandbox => (credentials.get("csc_id_sandbox"), credentials.get("csc_sandbox")),
            Environment::Production => (credentials.get("csc_id_production"), credentials.get("csc_production")),
        };
        let csc = (registration.get("qr_version") == "2").then_some(csc);
        if csc.is_some_and(|(id, secret)| id.is_empty() || secret.is_empty()) {
            return Err(incomplete(
                "QR code version 2 needs this environment's CSC and its id. Enter them under Settings → Credentials.",
            ));
        }
        Ok(Self { taxpayer, registration, state, vendor, csc })
    }

    /// The manager's row for that day, or else what is known of 2026. Nothing later is guessed.
    pub fn reform_on(&self, day: NaiveDate) -> Result<Reform, Invalid> {
        let (today, crt) = (day.to_string(), self.registration.get("crt"));
        let rows = self
            .taxpayer
            .settings
            .rows("reform_rates")
            .iter()
            .filter(|row| (row.get("from")..=row.get("until")).contains(&&*today));
        let (rates, required_for, levies_pis) = match rows.max_by_key(|row| row.get("from")) {
            Some(row) => (
                ["ibs_state", "ibs_city", "cbs"].map(|name| row.percent(name)),
                row.get("required_for"),
                row.get("pis_cofins") == "yes",
            ),
            None if today.starts_with("2026") => ([1_000, 0, 9_000].map(Percent::from_millionths), "normal", true),
            None => {
                let message = format!(
                    "Sello has no IBS and CBS rates for {day}. Ask your accountant for the state IBS, municipal IBS and CBS rates \
                     and who must send them, and enter them under Settings → Tax authority."
                );
                return Err(Invalid::new("rates_missing", message));
            }
        };
        let is_required =
            matches!((required_for, crt), ("all", _) | ("all_but_mei", "1" | "2" | "3") | ("normal", "3"));
        Ok(Reform { rates: rates.map(|rate| rate.unwrap_or(Percent::ZERO)), is_required, levies_pis })
    }

    /// Refusals name the product.
    pub fn profile_of(&self, good: &Good, reform: &Reform) -> Result<&'a Values, Invalid> {
        let (product, crt) = (&good.description, self.registration.get("crt"));
        let lacking = |message: String| Err(Invalid::new("tax_profile_missing", message));
        let wanted = if good.sku.is_some() { &good.tax_profile } else { self.registration.get("open_item_profile") };
        let (folded, profiles) = (text::fold(wanted), self.taxpayer.settings.rows(PROFILES));
        let found = profiles
            .iter()
            .find(|row| row.get("name") == wanted)
            .or_else(|| profiles.iter().find(|row| text::fold(row.get("name")) == folded));
        let Some(profile) = found else {
            return lacking(match good.sku {
                Some(_) => format!("{product} has no tax profile. A manager gives it one under Catalogue."),
                None => format!(
                    "{product} is an open item, and those have no tax profile. A manager chooses one under Settings → Tax authority."
                ),
            });
        };
        let icms = profile.get("icms");
        let suits = match crt {
            "1" => SIMPLES_CODES.contains(&icms),
            "4" => matches!(icms, "102" | "300") && profile.get("cfop") == "5102",
            _ => !SIMPLES_CODES.contains(&icms),
        };
        if !suits {
            return lacking(format!(
                "The tax profile of {product} has a CSOSN, CST or CFOP that the shop's tax regime may not use."
            ));
        }
        if reform.is_required && profile.filled("reform_cst").is_none() {
            return lacking(format!("The tax profile of {product} lacks the CST and cClassTrib of IBS and CBS."));
        }
        Ok(profile)
    }
}
