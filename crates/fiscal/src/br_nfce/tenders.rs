//! The ways of paying that an NFC-e tells apart.

use sello_core::{label, message::Label, tender::Method};

use crate::rules::TenderKind;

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
