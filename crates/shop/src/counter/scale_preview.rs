//! How a scale's label would be read under layouts that are not saved yet.

use sello_core::{
    Message, barcode, message,
    money::{Currency, Money, Quantity},
    scale::ScaleLabel,
};
use sello_ledger::Read;
use sello_runtime::Result;

use crate::{
    catalogue::scanning::{Code, Scan},
    till_rules::{TillRules, checked_layouts},
};

pub struct ScalePreview {
    pub currency: Currency,
    pub label: Option<ScaleLabel>,
    /// The product's name.
    pub product: Option<String>,
    pub quantity: Option<Quantity>,
    pub total: Option<Money>,
    /// Why a till would not take it.
    pub problem: Option<Message>,
}

impl ScalePreview {
    /// With no `layouts`, the shop's prefixes apply.
    pub(super) fn of(db: &Read, layouts: &[String], code: &str) -> Result<Self> {
        checked_layouts(layouts)?;
        let layouts = TillRules { scale_layouts: Some(layouts.into()), ..TillRules::read(db)? }.label_layouts()?;
        let label = ScaleLabel::read(code, &layouts);
        let scan = label.as_ref().map(|label| Scan::of_label(db, label)).transpose()?.flatten();
        let problem = match (&label, &scan) {
            (None, _) if barcode::is_gtin(code.trim()) => Some(message!("scale-label-fits-no-layout")),
            (None, _) => Some(message!("scale-label-unreadable")),
            (Some(label), None) => Some(message!("scale-item-unknown", item = &label.item)),
            (Some(_), Some(_)) => None,
        };
        let mut preview =
            Self { currency: db.profile()?.currency, label, product: None, quantity: None, total: None, problem };
        if let Some(Scan { product, code: Code::Label(quantity, stated) }) = scan {
            preview.total = stated.or(product.price.map(|price| price.times(quantity)).transpose()?);
            preview.quantity = Some(quantity);
            preview.product = Some(product.name);
        }
        Ok(preview)
    }
}
