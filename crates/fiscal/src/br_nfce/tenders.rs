//! The ways of paying that an NFC-e tells apart.

use sello_core::{
    Invalid,
    charge::{Brand, Proof},
    label,
    message::Label,
    money::Money,
    sale::Sale,
    tender::{CREDIT, DEBIT, Method, PIX, Payment, STATIC_PIX},
};

use super::notation::{latin, reais};
use crate::{rules::TenderKind, xml::Xml};

const fn tender(method: Method, kind: &'static str, label: Label) -> TenderKind {
    TenderKind { method, kind, label, is_default: false }
}

const fn default_tender(method: Method, kind: &'static str, label: Label) -> TenderKind {
    TenderKind { method, kind, label, is_default: true }
}

pub const TENDERS: &[TenderKind] = &[
    default_tender(Method::Card, CREDIT, label!("tender-credit-card")),
    tender(Method::Card, DEBIT, label!("tender-debit-card")),
    tender(Method::Transfer, PIX, Label::Verbatim("PIX")),
    tender(Method::Transfer, STATIC_PIX, label!("tender-static-pix")),
    default_tender(Method::Transfer, "bank", label!("tender-bank-transfer")),
    default_tender(Method::Other, "other", label!("method-other")),
    tender(Method::Other, "food_voucher", label!("tender-food-voucher")),
    tender(Method::Other, "meal_voucher", label!("tender-meal-voucher")),
    tender(Method::Other, "store_credit", label!("tender-store-credit")),
];

/// The group `pag`. What a balance held as store credit is declared apart from a new debt or a gift card.
pub fn write(sale: &Sale, own_cnpj: &str) -> Result<Xml, Invalid> {
    let mut details = Vec::new();
    for paid in &sale.payments {
        let store_credit = paid.draw.map_or(Money::ZERO, |draw| draw.store_credit);
        let rest = paid.amount.minus(store_credit)?;
        if store_credit > Money::ZERO {
            details.push(detail("store_credit", store_credit, Xml::new()));
        }
        if rest > Money::ZERO || store_credit == Money::ZERO {
            details.push(detail(paid.kind.as_deref().unwrap_or_default(), rest, card(paid, own_cnpj)));
        }
    }
    if details.is_empty() {
        details.push(detail("", Money::ZERO, Xml::new()));
    }
    Ok(Xml::new().then(details).maybe("vTroco", (sale.change > Money::ZERO).then(|| reais(sale.change))))
}

fn detail(kind: &str, amount: Money, card: Xml) -> Xml {
    let (code, has_card) = match kind {
        CREDIT => ("03", true),
        DEBIT => ("04", true),
        "account" => ("05", false),
        PIX => ("17", true),
        STATIC_PIX => ("20", false),
        "bank" => ("18", false),
        "food_voucher" => ("10", false),
        "meal_voucher" => ("11", false),
        "gift_card" => ("12", false),
        "store_credit" | "exchange" => ("21", false),
        "other" => ("99", false),
        _ => ("01", false),
    };
    let xml =
        Xml::new().text("tPag", code).maybe("xPag", (code == "99").then_some("Outros")).text("vPag", reais(amount));
    xml.maybe_group("card", has_card.then_some(card)).inside("detPag")
}

/// `tpIntegra` is 1 for what a provider confirmed to the till, and 2 for a terminal that stands alone.
fn card(paid: &Payment, own_cnpj: &str) -> Xml {
    let filled = |text: &str, most_chars| Some(latin(text, most_chars)).filter(|text| !text.is_empty());
    let proof = paid.charge.as_ref().and_then(|charge| charge.proof.as_ref());
    let Some(Proof { acquirer, terminal, authorisation, brand }) = proof else {
        return Xml::new()
            .text("tpIntegra", 2)
            .maybe("cAut", filled(paid.reference.as_deref().unwrap_or_default(), 128));
    };
    Xml::new()
        .text("tpIntegra", 1)
        .text("CNPJ", acquirer)
        .maybe("tBand", brand.map(brand_code))
        .maybe("cAut", filled(authorisation, 128))
        .text("CNPJReceb", own_cnpj)
        .maybe("idTermPag", filled(terminal, 40))
}

fn brand_code(brand: Brand) -> &'static str {
    match brand {
        Brand::Visa => "01",
        Brand::Mastercard => "02",
        Brand::Amex => "03",
        Brand::Diners => "05",
        Brand::Elo => "06",
        Brand::Hipercard => "07",
        Brand::Other => "99",
    }
}
