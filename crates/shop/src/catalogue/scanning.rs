//! What a scanned or typed code stands for.

use sello_core::{
    balance::GiftCardCode,
    label, message,
    message::Label,
    money::{Money, Quantity},
    scale::{Layout, Measure, ScaleLabel},
};
use sello_ledger::{Product, Read};
use sello_runtime::{Error, Result};

use crate::till_rules::TillRules;

/// A refusal repeats no more of an unknown code than this.
const CODE_CHARS_SHOWN: usize = 64;

pub(crate) struct Scan {
    pub product: Product,
    pub code: Code,
}

pub(crate) enum Code {
    Sku,
    Barcode(String),
    /// Of so many units.
    Pack(u32),
    /// A scale's, with the price that it states, if it does.
    Label(Quantity, Option<Money>),
}

impl Scan {
    pub fn of_sku(db: &Read, sku: &str) -> Result<Self> {
        let product = db.product_by_sku(sku)?.ok_or_else(|| unknown(label!("heading-sku"), sku))?;
        Ok(Self { product, code: Code::Sku })
    }

    /// The code is a product's barcode, or else a scale label, or else a SKU.
    pub fn of_code(db: &Read, code: &str) -> Result<Self> {
        if let Some(product) = db.product_by_barcode(code)? {
            let code = match db.units_of_barcode(code)? {
                units if units > 1 && !product.by_weight => Code::Pack(units),
                _ => Code::Barcode(code.trim().into()),
            };
            return Ok(Self { product, code });
        }
        let layouts: Vec<Layout> = TillRules::read(db)?.label_layouts()?;
        let scan = match ScaleLabel::read(code, &layouts) {
            Some(label) => Self::of_label(db, &label)?,
            None => db.product_by_sku(code)?.map(|product| Self { product, code: Code::Sku }),
        };
        match scan {
            Some(scan) => Ok(scan),
            None => Err(refusal(db, code)?),
        }
    }

    /// `None` unless it names a product that is sold by weight. Otherwise a typed label could set the price of anything.
    pub fn of_label(db: &Read, label: &ScaleLabel) -> Result<Option<Self>> {
        let mut named = Vec::from_iter(db.product_by_barcode(&label.base_code)?);
        for sku in label.skus() {
            named.extend(db.product_by_sku(&sku)?);
        }
        named.retain(|product| product.by_weight);
        let Some(product) = named.into_iter().min_by_key(|product| product.archived) else { return Ok(None) };
        Ok(Some(match label.measure {
            Measure::Weight(weight) => Self { product, code: Code::Label(weight, None) },
            Measure::Price(price) => match product.price.and_then(|per_kilo| price.buys(per_kilo)) {
                Some(weight) => Self { product, code: Code::Label(weight, Some(price)) },
                // With no price to divide by, the package is one unit at the label's price.
                None => Self {
                    product: Product { price: Some(price), by_weight: false, ..product },
                    code: Code::Label(Quantity::ONE, None),
                },
            },
        }))
    }
}

fn refusal(db: &Read, code: &str) -> Result<Error> {
    let card = GiftCardCode::read(code).map(|code| db.gift_card_by_code(&code)).transpose()?.flatten();
    let Some(card) = card else { return Ok(unknown(label!("noun-barcode"), code)) };
    let held = db.profile()?.currency.number(db.held_by(card.id)?);
    Ok(Error::invalid("is_gift_card", message!("scanned-gift-card", amount = held)))
}

fn unknown(what: Label, code: &str) -> Error {
    let code: String = code.trim().chars().take(CODE_CHARS_SHOWN).collect();
    Error::invalid("unknown_product", message!("product-unknown", what = what, code = code))
}
