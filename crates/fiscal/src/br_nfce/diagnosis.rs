//! What each rejection calls for.

use sello_core::document::Reason;

use super::forms::NO_GTIN;
use crate::{Diagnosis, Fault, xml::Node};

pub fn of(reason: &Reason, content: &[u8]) -> Diagnosis {
    let has_ibs_cbs = || Node::of_bytes(content).is_some_and(|root| root.find("IBSCBS").is_some());
    // A voiding that drew 241 ends with this reason once a query has found nothing.
    let code = if *reason == Reason::number_in_use() { 241 } else { reason.code.parse().unwrap_or(0) };
    match code {
        203 | 245 | 781 => Diagnosis::new(
            Fault::NotEnabled,
            "SEFAZ has not enabled this shop for NFC-e. Ask it for the credenciamento of this CNPJ and state registration \
             as an issuer of NFC-e (model 65). Homologation and production each need their own.",
        ),
        539 => Diagnosis::new(
            Fault::NumberInUse,
            "Another program has used this number. A manager chooses another series, or the number to continue from, under Settings → Tills.",
        ),
        241 => Diagnosis::new(
            Fault::Details,
            "SEFAZ has this number in use, though not for this document. Another program has probably used the series.",
        ),
        178 | 179 => Diagnosis::new(
            Fault::Details,
            "The federal register has the shop's CNPJ as unknown or irregular. Ask your accountant to settle that with the Receita Federal.",
        ),
        180 => Diagnosis::new(
            Fault::Details,
            "The federal register has the shop under another tax regime. Change the CRT and the tax profiles under Settings → Tax authority.",
        ),
        181 | 182 | 208 | 220 | 237 => Diagnosis::new(
            Fault::Buyer,
            "SEFAZ does not accept this buyer. Check the CPF or CNPJ, or remove the buyer.",
        ),
        750..=752 => Diagnosis::new(Fault::Buyer, "This state wants the buyer's details for a sale of this size."),
        611 | 612 | 882 | 884 | 890..=895 => Diagnosis::new(
            Fault::Barcode { line: line_in(&reason.message), opt_out: NO_GTIN },
            "SEFAZ does not accept a product's barcode as a GTIN. The product can be sold without one.",
        ),
        1020..=1026 | 1036 | 1037 | 1275..=1277 | 1284 if has_ibs_cbs() => {
            Diagnosis { fault: Fault::Figures, advice: None }
        }
        1115 => Diagnosis::new(
            Fault::Details,
            "SEFAZ wants IBS and CBS on this sale. Enter your accountant's rates, and each profile's CST and cClassTrib, \
             under Settings → Tax authority.",
        ),
        _ => Diagnosis::default(),
    }
}

/// From SEFAZ's `[nItem:3]`, which counts from 1.
fn line_in(words: &str) -> Option<usize> {
    let after = words.split_once("nItem")?.1.trim_start_matches([':', ' ']);
    let digits: String = after.chars().take_while(char::is_ascii_digit).collect();
    digits.parse::<usize>().ok()?.checked_sub(1)
}
