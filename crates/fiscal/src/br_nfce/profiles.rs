//! Tax profiles, and how a product is classified by its profile and its own codes.

use sello_core::{Invalid, text};

use super::forms::{PROFILES, REGISTRATION};
use crate::{
    Good,
    forms::{Settings, Values},
};

const SIMPLES_CODES: [&str; 5] = ["102", "103", "300", "400", "500"];
const CFOPS: [&str; 6] = ["5101", "5102", "5103", "5104", "5115", "5910"];
/// For goods whose ICMS was withheld upstream.
const WITHHELD_CFOPS: [&str; 2] = ["5405", "5910"];
/// SEFAZ wants a fuel group with these, which Sello does not write.
const FUEL_CFOPS: [&str; 2] = ["5656", "5667"];

/// Whatever its case or accents.
pub fn named<'a>(settings: &'a Settings, name: &str) -> Option<&'a Values> {
    let profiles = settings.rows(PROFILES);
    profiles.iter().find(|profile| profile.get("name") == name).or_else(|| {
        let folded = text::fold(name);
        profiles.iter().find(|profile| text::fold(profile.get("name")) == folded)
    })
}

pub fn of_open_items(settings: &Settings) -> Option<&Values> {
    named(settings, settings.rows(REGISTRATION).first()?.filled("open_item_profile")?)
}

/// The rules that a profile breaks by itself.
pub fn faults(profile: &Values) -> Vec<String> {
    let has = |name| profile.filled(name).is_some();
    let icms = profile.get("icms");
    let cfops: &[&str] = if matches!(icms, "60" | "500") { &WITHHELD_CFOPS } else { &CFOPS };
    let is_fuel = FUEL_CFOPS.contains(&profile.get("cfop"));
    let benefit = profile.get("benefit_code");
    let rules = [
        (is_fuel, "CFOP 5656 and 5667 are for fuel, which Sello cannot sell."),
        (
            !is_fuel && !cfops.contains(&profile.get("cfop")),
            &*format!("With that CSOSN or CST, the CFOP is one of {}.", cfops.join(", ")),
        ),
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
    rules.iter().filter(|(is_broken, _)| *is_broken).map(|(_, message)| (*message).to_owned()).collect()
}

/// A good with its profile.
#[derive(Clone, Copy)]
pub struct Classified<'a> {
    pub good: &'a Good,
    pub profile: &'a Values,
}

impl<'a> Classified<'a> {
    pub fn of(settings: &'a Settings, good: &'a Good) -> Result<Self, Invalid> {
        let product = &good.description;
        let profile = match good.sku {
            Some(_) => named(settings, &good.tax_profile).ok_or_else(|| match &*good.tax_profile {
                "" => format!("{product} has no tax profile. A manager gives it one under Catalogue."),
                name => format!("{product} has the tax profile “{name}”, which does not exist. A manager adds it under Settings → Tax authority."),
            }),
            None => of_open_items(settings).ok_or_else(|| {
                format!(
                    "{product} is an open item, and those have no tax profile. A manager chooses one under Settings → Tax authority."
                )
            }),
        };
        Ok(Self { good, profile: profile.map_err(lacking)? })
    }

    /// The product's own NCM, CEST or origin, or else its profile's.
    pub fn code(self, name: &str) -> Option<&'a str> {
        self.good.tax_codes.filled(name).or(self.profile.filled(name))
    }

    pub fn origin(self) -> &'a str {
        self.code("origin").unwrap_or("0")
    }

    /// What keeps it off an NFC-e of a shop of this CRT, which is empty while that is not known.
    pub fn obstacles(self, crt: &str) -> Vec<Invalid> {
        let product = &self.good.description;
        let [name, icms, cfop] = ["name", "icms", "cfop"].map(|field| self.profile.get(field));
        let suits_the_shop = match crt {
            "" => true,
            "1" => SIMPLES_CODES.contains(&icms),
            "4" => matches!(icms, "102" | "300") && cfop == "5102",
            _ => !SIMPLES_CODES.contains(&icms),
        };
        let mut obstacles = Vec::new();
        if !suits_the_shop {
            obstacles.push(format!(
                "The tax profile “{name}” has a CSOSN, CST or CFOP that the shop's tax regime may not use. A manager changes it under Settings → Tax authority."
            ));
        }
        if FUEL_CFOPS.contains(&cfop) {
            obstacles.push(format!("The tax profile “{name}” has a CFOP for fuel, which Sello cannot sell."));
        }
        if self.code("ncm").is_none() {
            obstacles.push(format!("{product} has no NCM. A manager gives one to the product or to its tax profile."));
        }
        obstacles.into_iter().map(lacking).collect()
    }
}

fn lacking(message: String) -> Invalid {
    Invalid::new("tax_profile_missing", message)
}
