//! What a cashier or a program asks to sell, checked against the catalogue.

use sello_core::{
    Invalid,
    barcode::{self, Measure},
    limits,
    money::{Currency, Money, Quantity},
    number::Number,
    pricing::{self, Discount, Priced},
    sale::Customer,
    tender::{Method, Payment, Unsettled},
    text,
};
use sello_fiscal::TenderKind;
use sello_ledger::{Cart, Item, Product, Read, Tenant};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{Account, Error, Result, TillRules};

/// Serialised to recognise a repeat, so absent fields are left out: a new field must not change old fingerprints.
#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Order {
    pub items: Vec<ItemRequest>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub discount: Option<DiscountRequest>,
    #[serde(default)]
    pub payments: Vec<PaymentRequest>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub customer: Option<Customer>,
    /// The till whose number series is used. The default is the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub till_id: Option<Uuid>,
}

/// A product by `sku` or `barcode`, or anything else by `description`, `unit_price` and `tax_percent`.
#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ItemRequest {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sku: Option<String>,
    /// Also a scale label, or a SKU printed as a barcode.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub barcode: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit_price: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tax_percent: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quantity: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub discount: Option<DiscountRequest>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum DiscountRequest {
    Percent(Number),
    Amount(Number),
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PaymentRequest {
    pub method: Method,
    pub amount: Number,
    /// From a card terminal's slip, for instance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reference: Option<String>,
    /// One of the kinds that `GET /v1/status` lists for the method, such as `debit` or `pix`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
}

/// What to do about a weighed product that comes without its weight.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unweighed {
    OneUnit,
    Ask,
}

/// What a SKU or a scanned code stands for.
#[derive(Default)]
struct Found {
    product: Option<Product>,
    /// Set if the code is one of the product's own barcodes.
    barcode: Option<String>,
    /// What was measured, if the code was a scale label.
    label: Option<Measure>,
}

impl DiscountRequest {
    /// Nothing off is no discount.
    pub(super) fn resolve(self, currency: Currency) -> Result<Option<Discount>, Invalid> {
        Ok(match self {
            Self::Percent(percent) if percent.scaled(0) == Some(0) => None,
            Self::Percent(percent) => Some(Discount::Percent(percent.try_into()?)),
            Self::Amount(amount) => {
                Some(currency.amount(amount)?).filter(|amount| *amount > Money::ZERO).map(Discount::Amount)
            }
        })
    }
}

pub(super) fn price(cart: &Cart, tenant: &Tenant) -> Result<Priced, Invalid> {
    let line = |item: &Item| pricing::Line {
        quantity: item.quantity,
        unit_price: item.unit_price,
        tax: item.tax,
        discount: item.discount,
    };
    pricing::price(&cart.items.iter().map(line).collect::<Vec<_>>(), cart.discount, tenant.prices)
}

pub(super) fn check_whole(item: &Item) -> Result<(), Invalid> {
    if item.product_id.is_some() && !item.by_weight && !item.quantity.is_whole() {
        return Err(Invalid::new("invalid_quantity", format!("{} is sold in whole units.", item.description)));
    }
    Ok(())
}

impl Account {
    pub(super) fn cart_of(&self, db: &Read, tenant: &Tenant, order: &Order) -> Result<Cart> {
        let rules = self.till_rules(db)?;
        let resolve =
            |(request, line): (&ItemRequest, u32)| match request.resolve(db, tenant, &rules, Unweighed::OneUnit) {
                Err(Error::Invalid(invalid)) => Err(invalid.within(format_args!("Item {line}")).into()),
                other => other,
            };
        Ok(Cart {
            // One past the limit is enough for pricing to refuse.
            items: order.items.iter().take(limits::LINES_PER_SALE + 1).zip(1..).map(resolve).collect::<Result<_>>()?,
            discount: order.discount.map_or(Ok(None), |asked| asked.resolve(tenant.currency))?,
            note: text::optional("note", order.note.as_deref().unwrap_or_default(), limits::NOTE_CHARS)?,
            part_payments: Vec::new(),
            customer: order.customer.as_ref().map(|typed| self.checked_customer(typed)).transpose()?,
        })
    }

    pub(super) fn payments(&self, requests: &[PaymentRequest], currency: Currency) -> Result<Vec<Payment>, Invalid> {
        if requests.len() > limits::PAYMENTS_PER_SALE {
            return Err(Unsettled::TooManyPayments.explain(currency));
        }
        let known = self.regime.rules().tender_kinds;
        let resolve = |paid: &PaymentRequest| {
            let reference = text::optional(
                "payment's reference",
                paid.reference.as_deref().unwrap_or_default(),
                limits::NAME_CHARS,
            )?;
            let is_meant = |known: &TenderKind| match &paid.kind {
                Some(typed) => typed.trim().eq_ignore_ascii_case(known.kind),
                None => known.is_default,
            };
            let kind = known.iter().find(|it| it.method == paid.method && is_meant(it)).map(|it| it.kind.to_owned());
            if paid.kind.is_some() && kind.is_none() {
                return Err(Invalid::new(
                    "invalid_payment",
                    "This shop's tax regime has no such kind of that payment method.",
                ));
            }
            let reference = Some(reference).filter(|text| !text.is_empty());
            Ok(Payment { method: paid.method, amount: currency.amount(paid.amount)?, reference, kind })
        };
        requests.iter().map(resolve).collect()
    }
}

impl ItemRequest {
    pub(super) fn resolve(&self, db: &Read, tenant: &Tenant, rules: &TillRules, unweighed: Unweighed) -> Result<Item> {
        let Found { mut product, barcode, label } = self.look_up(db, tenant.id, rules)?;
        if let (Some(product), Some(Measure::Price(price))) = (&mut product, label) {
            // The scale has done the sum, so the package is one unit at its price.
            (product.price, product.by_weight) = (Some(price), false);
        }
        let product = product.as_ref();
        match product {
            Some(Product { archived: true, name, .. }) => {
                return Err(Error::invalid("product_archived", format!("{name} is archived, and not for sale.")));
            }
            Some(Product { price: None, name, .. }) if self.unit_price.is_none() => {
                return Err(Error::invalid("price_needed", format!("{name} has no fixed price. Enter the price.")));
            }
            _ => {}
        }
        let by_weight = product.is_some_and(|product| product.by_weight);
        let quantity = match (self.quantity, label) {
            (Some(_), Some(_)) => {
                return Err(Error::invalid("invalid_quantity", "A scale label carries its own quantity."));
            }
            (Some(typed), None) => Quantity::to_sell(typed)?,
            (None, Some(Measure::Weight(weight))) => weight,
            (None, None) if by_weight && unweighed == Unweighed::Ask => {
                return Err(Error::invalid("weight_needed", "This product is sold by weight. Enter the weight."));
            }
            (None, _) => Quantity::ONE,
        };
        let description =
            self.description.as_deref().map(|typed| text::required("description", typed, limits::NAME_CHARS));
        let unit_price = self.unit_price.map(|typed| tenant.currency.amount(typed));
        let (Some(description), Some(unit_price), Some(tax)) = (
            description.transpose()?.or(product.map(|product| product.name.clone())),
            unit_price.transpose()?.or(product.and_then(|product| product.price)),
            self.tax_percent.map(TryInto::try_into).transpose()?.or(product.map(|product| product.tax)),
        ) else {
            return Err(Error::invalid(
                "invalid_item",
                "Give a sku or a barcode, or else description, unit_price and tax_percent.",
            ));
        };
        let discount = self.discount.map_or(Ok(None), |asked| asked.resolve(tenant.currency))?;
        let item = Item {
            product_id: product.map(|product| product.id),
            barcode,
            description,
            quantity,
            by_weight,
            unit_price,
            usual_price: None,
            tax,
            discount,
        };
        check_whole(&item)?;
        Ok(item)
    }

    fn look_up(&self, db: &Read, tenant_id: Uuid, rules: &TillRules) -> Result<Found> {
        let unknown = |what, code: &str| {
            let code: String = code.trim().chars().take(64).collect();
            Error::invalid("unknown_product", format!("No product has the {what} {code}."))
        };
        match (&self.sku, &self.barcode) {
            (None, None) => Ok(Found::default()),
            (Some(_), Some(_)) => Err(Error::invalid("invalid_item", "Give a sku or a barcode, not both.")),
            (Some(sku), None) => {
                let product = db.product_by_sku(tenant_id, sku)?.ok_or_else(|| unknown("SKU", sku))?;
                Ok(Found { product: Some(product), ..Found::default() })
            }
            (None, Some(code)) => {
                if let Some(product) = db.product_by_barcode(tenant_id, code)? {
                    return Ok(Found { product: Some(product), barcode: Some(code.trim().into()), label: None });
                }
                let label = barcode::scale_label(code, &rules.weight_prefixes, &rules.price_prefixes);
                let product = db.product_by_sku(tenant_id, label.as_ref().map_or(code, |label| label.sku))?;
                let measure = label.map(|label| label.measure);
                // Otherwise a typed label could set the price of anything.
                let product = product.filter(|product| product.by_weight || measure.is_none());
                Ok(Found {
                    product: Some(product.ok_or_else(|| unknown("barcode", code))?),
                    barcode: None,
                    label: measure,
                })
            }
        }
    }
}
