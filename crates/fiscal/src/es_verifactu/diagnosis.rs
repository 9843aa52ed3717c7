//! What each of AEAT's objections calls for.

use sello_core::document::Reason;

use super::{customer::NOT_IN_CENSUS, nif};
use crate::{Diagnosis, Fault, xml::Node};

pub fn of(reason: &Reason, content: &[u8]) -> Diagnosis {
    match &*reason.code {
        "number_taken" | "3000" | "3001" => Diagnosis::new(
            Fault::NumberInUse,
            "Another installation of this NIF has issued an invoice with this number today. Correct gives this one a new \
             number, in a series that only this installation uses.",
        ),
        "1193" | "1239" | "2001" if names_a_person_by_nif(content) => Diagnosis::new(
            Fault::BuyerUnknown { id_type: NOT_IN_CENSUS },
            "AEAT's census does not have this NIF with this name. Check both. If they are right, file the customer as not in the census.",
        ),
        "1101" | "1102" | "1103" | "1121" | "1122" | "1126" | "1131" | "1193" | "1222" | "1239" | "2001" => {
            Diagnosis::new(Fault::Buyer, "AEAT does not know this customer. Check their name and number.")
        }
        "1112" | "1125" => Diagnosis::new(
            Fault::Details,
            "The till's clock was ahead when this was issued. Correct gives it today's date.",
        ),
        "1245" | "1246" => {
            Diagnosis::new(Fault::Details, "Choose a regime key that suits the tax, under Settings → Tax authority.")
        }
        _ => Diagnosis::default(),
    }
}

fn names_a_person_by_nif(content: &[u8]) -> bool {
    let root = Node::of_bytes(content).unwrap_or_default();
    root.find("IDDestinatario").is_some_and(|customer| nif::is_of_a_person(customer.get("NIF")))
}
