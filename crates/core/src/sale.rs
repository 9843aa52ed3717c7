//! What was sold and paid, and by whom.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    balance::BalanceTender,
    invalid::Invalid,
    money::{Currency, Money, Percent, Quantity},
    offers::Saving,
    pricing::{LineAmounts, Prices, TaxLine},
    tender::{Method, Payment, taken_in},
};

/// There is no default: a tenant always says which authority it means.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    utoipa::ToSchema,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Environment {
    Sandbox,
    Production,
}

/// The shop as it is named on its documents.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Issuer {
    pub name: String,
    pub tax_id: String,
    pub address: String,
}

/// A buyer who wants to be named on the document.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Customer {
    #[serde(default)]
    pub name: String,
    pub tax_id: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub address: String,
    /// What `tax_id` is if it is no tax id, such as `passport`. `GET /v1/customer-form` lists the regime's types.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub id_type: String,
    /// Two letters for the country that issued it, where its type needs one.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub country: String,
    /// A company's number with its state, for a goods invoice.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub state_registration: String,
    /// On a goods invoice, the buyer is not the goods' final user.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub resells: bool,
}

/// What a company buys the goods for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum GoodsUse {
    OwnUse,
    Resale,
}

/// What makes a sale a refund. Its quantities and amounts are negative.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RefundOf {
    pub sale_id: Uuid,
    pub restock: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SoldLine {
    /// On a refund, the position of the original's line.
    pub returns_line: Option<u32>,
    pub product_id: Option<Uuid>,
    /// Which of the product's barcodes was scanned, if one was.
    pub barcode: Option<String>,
    pub description: String,
    pub quantity: Quantity,
    pub by_weight: bool,
    pub unit_price: Money,
    pub tax: Percent,
    pub amounts: LineAmounts,
    /// The part of its discount that offers gave. On a refund, the negative share that goes back with the goods.
    pub savings: Vec<Saving>,
    pub note: String,
}

impl SoldLine {
    pub fn saved(&self) -> Result<Money, Invalid> {
        Money::sum(self.savings.iter().map(|saving| saving.amount))
    }

    /// Quantity × price, and what was taken off that before the basket's discount. A refund's line is stored as its
    /// share of what was paid, which would not add up on paper.
    pub fn gross_and_discount(&self) -> Result<(Money, Money), Invalid> {
        let LineAmounts { gross, discount, .. } = self.amounts;
        let Some(listed) = self.returns_line.and_then(|_| self.unit_price.times(self.quantity).ok()) else {
            return Ok((gross, discount));
        };
        // Part of a weighing may round the other way than the whole did.
        let rounding = if self.quantity.is_whole() { Money::ZERO } else { Money(1) };
        let was_discounted = listed.abs().minus(gross.abs())? > rounding;
        Ok(if was_discounted { (listed, listed.minus(gross)?) } else { (gross, discount) })
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sale {
    pub id: Uuid,
    pub tenant_id: Uuid,
    pub till_id: Uuid,
    pub sold_at: DateTime<Utc>,
    /// The authority had not been heard from since the last start.
    pub time_is_estimate: bool,
    pub currency: Currency,
    pub prices: Prices,
    pub lines: Vec<SoldLine>,
    pub taxes: Vec<TaxLine>,
    pub payments: Vec<Payment>,
    pub total: Money,
    pub rounding: Money,
    pub change: Money,
    pub note: String,
    pub refund_of: Option<RefundOf>,
    /// From the shop's list. Whom the document names is another matter.
    pub customer_id: Option<Uuid>,
}

impl Sale {
    /// The sale in which its goods left: the one that it refunds, or else itself.
    pub fn original_id(&self) -> Uuid {
        self.refund_of.map_or(self.id, |refund| refund.sale_id)
    }

    /// Lines, taxes and payments each come to the total.
    pub fn balances(&self) -> bool {
        let lines = Money::sum(self.lines.iter().map(|line| line.amounts.total));
        let taxes = Money::sum(self.taxes.iter().flat_map(|rate| [rate.net, rate.tax]));
        let paid = Money::sum(self.payments.iter().map(|payment| payment.amount).chain([-self.change, -self.rounding]));
        [lines, taxes, paid].iter().all(|sum| *sum == Ok(self.total))
    }

    /// The same with every quantity and amount of the opposite sign, for a document that takes another back.
    /// No money moves for that, so it has no payments.
    pub fn taken_back(&self) -> Self {
        let line = |line: &SoldLine| {
            let LineAmounts { gross, discount, basket_discount, total } = line.amounts;
            let amounts =
                LineAmounts { gross: -gross, discount: -discount, basket_discount: -basket_discount, total: -total };
            let savings = line.savings.iter().map(|saving| Saving { amount: -saving.amount, ..saving.clone() });
            SoldLine { quantity: Quantity(-line.quantity.0), amounts, savings: savings.collect(), ..line.clone() }
        };
        Self {
            lines: self.lines.iter().map(line).collect(),
            taxes: self.taxes.iter().map(|rate| TaxLine { net: -rate.net, tax: -rate.tax, ..*rate }).collect(),
            payments: Vec::new(),
            total: -self.total,
            rounding: Money::ZERO,
            change: Money::ZERO,
            ..self.clone()
        }
    }

    pub fn basket_discount(&self) -> Result<Money, Invalid> {
        Money::sum(self.lines.iter().map(|line| line.amounts.basket_discount))
    }

    /// How much of each product leaves the shelves; negative if it comes back.
    pub fn stock_taken(&self) -> impl Iterator<Item = (Uuid, Quantity)> {
        let counts = self.refund_of.is_none_or(|refund| refund.restock);
        self.lines.iter().filter(move |_| counts).filter_map(|line| Some((line.product_id?, line.quantity)))
    }

    /// Each line's share of its rate's tax. They add up to the sale's.
    pub fn line_taxes(&self) -> Vec<Money> {
        let mut shares = vec![Money::ZERO; self.lines.len()];
        for rate in &self.taxes {
            let of_rate = self.lines.iter().enumerate().filter(|(_, line)| line.tax == rate.percent);
            let (places, totals): (Vec<usize>, Vec<Money>) = of_rate.map(|(at, line)| (at, line.amounts.total)).unzip();
            for (at, share) in places.into_iter().zip(rate.tax.spread_signed(&totals)) {
                shares[at] = share;
            }
        }
        shares
    }

    pub fn tax(&self) -> Result<Money, Invalid> {
        Money::sum(self.taxes.iter().map(|rate| rate.tax))
    }

    pub fn tenders(&self) -> Result<Vec<Payment>, Invalid> {
        taken_in(&self.payments, self.change)
    }

    /// What an exchange's refund gives back beyond the new goods, in positive amounts.
    pub fn paid_back_beside_exchange(&self) -> Vec<Payment> {
        let is_beside =
            |paid: &&Payment| paid.balance_tender() != Some(BalanceTender::Exchange) && paid.amount != Money::ZERO;
        self.payments.iter().filter(is_beside).map(|paid| Payment { amount: -paid.amount, ..paid.clone() }).collect()
    }

    pub fn involves_cash(&self) -> bool {
        self.payments.iter().any(|payment| payment.method == Method::Cash && payment.amount != Money::ZERO)
    }
}
