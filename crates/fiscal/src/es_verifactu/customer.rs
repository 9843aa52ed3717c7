//! How AEAT knows a customer: by NIF, by EU VAT number, or by another document and its country.

use sello_core::{Invalid, Message, label, sale::Customer};

use super::{nif, notation::plain};
use crate::{
    rules::{CustomerForm, IdType},
    xml::Xml,
};

pub const NOT_IN_CENSUS: &str = "not_in_census";
const PASSPORT: &str = "passport";
const ID_CHARS: usize = 20;

/// The schema's `CountryType2`, less its codes that are no country.
const COUNTRIES: &str = "AD AE AF AG AI AL AM AO AQ AR AS AT AU AW AZ BA BB BD BE BF BG BH BI BJ BM BN BO BQ BR BS BT BV \
    BW BY BZ CA CC CD CF CG CH CI CK CL CM CN CO CR CU CV CW CX CY CZ DE DJ DK DM DO DZ EC EE EG ER \
    ES ET FI FJ FK FM FO FR GA GB GD GE GG GH GI GL GM GN GQ GR GS GT GU GW GY HK HM HN HR HT HU ID \
    IE IL IM IN IO IQ IR IS IT JE JM JO JP KE KG KH KI KM KN KP KR KW KY KZ LA LB LC LI LK LR LS LT \
    LU LV LY MA MC MD ME MG MH MK ML MM MN MO MP MR MS MT MU MV MW MX MY MZ NA NC NE NF NG NI NL NO \
    NP NR NU NZ OM PA PE PF PG PH PK PL PM PN PR PS PT PW PY QA RE RO RS RU RW SA SB SC SD SE SG SH \
    SI SK SL SM SN SO SR SS ST SV SX SY SZ TC TD TF TG TH TJ TK TL TM TN TO TR TT TV TW TZ UA UG UM \
    US UY UZ VA VC VE VG VI VN VU WF WS YE YT ZA ZM ZW";

const ID_TYPES: [IdType; 5] = [
    IdType { value: PASSPORT, label: label!("es-id-passport"), needs_country: true },
    IdType { value: "national_id", label: label!("es-id-national"), needs_country: true },
    IdType { value: "residence_certificate", label: label!("es-id-residence"), needs_country: true },
    IdType { value: "other", label: label!("es-id-other"), needs_country: true },
    IdType { value: NOT_IN_CENSUS, label: label!("es-id-not-in-census"), needs_country: false },
];
/// AEAT's `IDType` for each of those.
const ID_TYPE_CODES: [&str; ID_TYPES.len()] = ["03", "04", "05", "06", "07"];
const VAT_NUMBER_CODE: &str = "02";

pub const FORM: CustomerForm = CustomerForm {
    id_types: &ID_TYPES,
    countries: COUNTRIES,
    needs_address: true,
    help: Some(label!("es-customer-help")),
};

pub fn customer_needed() -> Invalid {
    Invalid::new("customer_needed", label!("es-customer-needed"))
}

fn refuse(message: impl Into<Message>) -> Invalid {
    Invalid::new("invalid_tax_id", message)
}

pub fn checked(typed: Customer) -> Result<Customer, Invalid> {
    match &*typed.id_type {
        "" => Ok(Customer { tax_id: nif::nif_or_foreign(&typed.tax_id)?, country: String::new(), ..typed }),
        NOT_IN_CENSUS => match nif::nif(&typed.tax_id)? {
            tax_id if nif::is_of_a_person(&tax_id) => Ok(Customer { tax_id, country: String::new(), ..typed }),
            _ => Err(refuse(label!("es-company-not-in-census"))),
        },
        id_type => {
            let tax_id = typed.tax_id.replace([' ', '.', '-'], "").to_uppercase();
            if !(1..=ID_CHARS).contains(&tax_id.chars().count()) || !tax_id.chars().all(char::is_alphanumeric) {
                return Err(refuse(label!("es-document-number-invalid")));
            }
            if !COUNTRIES.split(' ').any(|country| country == typed.country) {
                return Err(refuse(label!("es-country-needed")));
            }
            if typed.country == "ES" && id_type != PASSPORT {
                return Err(refuse(label!("es-spanish-papers")));
            }
            Ok(Customer { tax_id, ..typed })
        }
    }
}

/// Someone with a NIF or an EU VAT number, which names its own country.
pub fn party(name: &str, id: &str) -> Xml {
    let xml = Xml::new().text("sf:NombreRazon", plain(name, 120));
    if nif::is_nif(id) {
        xml.text("sf:NIF", id)
    } else {
        xml.group("sf:IDOtro", Xml::new().text("sf:IDType", VAT_NUMBER_CODE).text("sf:ID", id))
    }
}

/// The children of `IDDestinatario`.
pub fn write(customer: &Customer) -> Xml {
    let Some((_, code)) = ID_TYPES.iter().zip(ID_TYPE_CODES).find(|(it, _)| it.value == customer.id_type) else {
        return party(&customer.name, &customer.tax_id);
    };
    let country = if customer.id_type == NOT_IN_CENSUS { "ES" } else { &customer.country };
    let id = Xml::new().text("sf:CodigoPais", country).text("sf:IDType", code).text("sf:ID", &customer.tax_id);
    Xml::new().text("sf:NombreRazon", plain(&customer.name, 120)).group("sf:IDOtro", id)
}
