//! The ways of paying that an NFC-e tells apart.

use sello_core::{Invalid, label, message::Label, money::Money, sale::Sale, tender::Method};

use super::notation::{latin, reais};
use crate::{rules::TenderKind, xml::Xml};

const fn tender(method: Method, kind: &'static str, label: Label) -> TenderKind {
    TenderKind { method, kind, label, is_default: false }
}

const fn default_tender(method: Method, kind: &'static str, label: Label) -> TenderKind {
    TenderKind { method, kind, label, is_default: true }
}

pub const TENDERS: &[TenderKind] = &[
    default_tender(Method::Card, "credit", label!("tender-credit-card")),
    tender(Method::Card, "debit", label!("tender-debit-card")),
    tender(Method::Transfer, "pix", Label::Verbatim("PIX")),
    tender(Method::Transfer, "pix_static", label!("tender-static-pix")),
    default_tender(Method::Transfer, "bank", label!("tender-bank-transfer")),
    default_tender(Method::Other, "other", label!("method-other")),
    tender(Method::Other, "food_voucher", label!("tender-food-voucher")),
    tender(Method::Other, "meal_voucher", label!("tender-meal-voucher")),
    tender(Method::Other, "store_credit", label!("tender-store-credit")),
];

/// The group `pag`. What a balance held as store credit is declared apart from a new debt or a gift card.
pub fn write(sale: &Sale) -> Result<Xml, Invalid> {
    let mut details = Vec::new();
    for paid in &sale.payments {
        let store_credit = paid.draw.map_or(Money::ZERO, |draw| draw.store_credit);
        let rest = paid.amount.minus(store_credit)?;
        if store_credit > Money::ZERO {
            details.push(detail("store_credit", store_credit, ""));
        }
        if rest > Money::ZERO || store_credit == Money::ZERO {
            details.push(detail(
                paid.kind.as_deref().unwrap_or_default(),
                rest,
                paid.reference.as_deref().unwrap_or_default(),
            ));
        }
    }
    if details.is_empty() {
        details.push(detail("", Money::ZERO, ""));
    }
    Ok(Xml::new().then(details).maybe("vTroco", (sale.change > Money::ZERO).then(|| reais(sale.change))))
}

fn detail(kind: &str, amount: Money, reference: &str) -> Xml {
    let (code, has_card) = match kind {
        "credit" => ("03", true),
        "debit" => ("04", true),
        "account" => ("05", false),
        "pix" => ("17", true),
        "pix_static" => ("20", false),
        "bank" => ("18", false),
        "food_voucher" => ("10", false),
        "meal_voucher" => ("11", false),
        "gift_card" => ("12", false),
        "store_credit" | "exchange" => ("21", false),
        "other" => ("99", false),
        _ => ("01", false),
    };
    // 2 is a terminal that stands alone.
    let card = Xml::new().text("tpIntegra", 2).maybe("cAut", Some(latin(reference, 128)).filter(|it| !it.is_empty()));
    let xml =
        Xml::new().text("tPag", code).maybe("xPag", (code == "99").then_some("Outros")).text("vPag", reais(amount));
    xml.maybe_group("card", has_card.then_some(card)).inside("detPag")
}
