//! What each of AEAT's objections calls for.

use sello_core::{document::Reason, label};

use super::{customer::NOT_IN_CENSUS, nif};
use crate::{
    diagnosis::{Diagnosis, Fault},
    xml::Tree,
};

pub fn of(reason: &Reason, content: &[u8]) -> Diagnosis {
    match &*reason.code {
        "number_taken" | "3000" | "3001" => Diagnosis::new(Fault::NumberInUse, label!("es-advice-number-in-use")),
        "1193" | "1239" | "2001" if names_a_person_by_nif(content) => {
            Diagnosis::new(Fault::BuyerUnknown { id_type: NOT_IN_CENSUS }, label!("es-advice-not-in-census"))
        }
        "1101" | "1102" | "1103" | "1121" | "1122" | "1126" | "1131" | "1193" | "1222" | "1239" | "2001" => {
            Diagnosis::new(Fault::Buyer, label!("es-advice-customer-unknown"))
        }
        "1112" | "1125" => Diagnosis::new(Fault::Details, label!("es-advice-clock-ahead")),
        "1245" | "1246" => Diagnosis::new(Fault::Details, label!("es-advice-regime-key")),
        _ => Diagnosis::default(),
    }
}

fn names_a_person_by_nif(content: &[u8]) -> bool {
    let Some(tree) = Tree::of_bytes(content) else { return false };
    tree.find("IDDestinatario").is_some_and(|customer| nif::is_of_a_person(customer.get("NIF")))
}
