//! Money that is held for a customer or on a gift card, or that a customer owes.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{label, message::Label, money::Money};

/// No barcode is twenty digits long, and digits can be typed on any till's keypad.
const CODE_PREFIX: &str = "98";
/// Nearly sixty bits.
const RANDOM_DIGITS: u32 = 18;

/// The kinds of the method `other` that move a balance.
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
    ToSchema,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum BalanceTender {
    Account,
    GiftCard,
    /// What returned goods pay towards new ones.
    Exchange,
}

/// The balance that a payment comes out of, or that a refund goes into.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draw {
    /// A customer or a gift card.
    pub holder_id: Uuid,
    /// How much of the payment is store credit, and so neither a new debt nor a gift.
    pub store_credit: Money,
}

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
    ToSchema,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = BalanceMovementKind)]
pub enum BalanceEvent {
    Sale,
    Refund,
    Reversal,
    /// Of a debt.
    Payment,
    GiftCardSold,
    ReturnWithoutReceipt,
    /// Brought from another till.
    Opening,
    Adjustment,
    /// Of a payment, or of a gift card's sale.
    Cancellation,
}

impl BalanceTender {
    pub fn label(self) -> Label {
        match self {
            Self::Account => label!("tender-account"),
            Self::GiftCard => label!("tender-gift-card"),
            Self::Exchange => label!("tender-exchange"),
        }
    }
}

impl BalanceEvent {
    pub fn label(self) -> Label {
        match self {
            Self::Sale => label!("balance-sale"),
            Self::Refund => label!("balance-refund"),
            Self::Reversal => label!("balance-reversal"),
            Self::Payment => label!("balance-payment"),
            Self::GiftCardSold => label!("balance-gift-card-sold"),
            Self::ReturnWithoutReceipt => label!("balance-return-without-receipt"),
            Self::Opening => label!("balance-opening"),
            Self::Adjustment => label!("balance-adjustment"),
            Self::Cancellation => label!("balance-cancellation"),
        }
    }
}

/// Whoever knows it can spend the card.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GiftCardCode(String);

impl GiftCardCode {
    pub fn from_random(bytes: [u8; 16]) -> Self {
        let number = u128::from_le_bytes(bytes) % 10_u128.pow(RANDOM_DIGITS);
        Self(format!("{CODE_PREFIX}{number:0width$}", width = RANDOM_DIGITS as usize))
    }

    /// As it is scanned, or typed from the card.
    pub fn read(typed: &str) -> Option<Self> {
        let digits: String = typed.chars().filter(|c| !c.is_whitespace() && *c != '-').collect();
        let random = digits.strip_prefix(CODE_PREFIX)?;
        let is_code = random.len() == RANDOM_DIGITS as usize && random.bytes().all(|byte| byte.is_ascii_digit());
        is_code.then_some(Self(digits))
    }

    pub fn digits(&self) -> &str {
        &self.0
    }

    pub fn in_groups(&self) -> String {
        let groups: Vec<_> = self.0.as_bytes().chunks(4).map(String::from_utf8_lossy).collect();
        groups.join(" ")
    }

    /// Enough to tell a card from another, and too little to spend it.
    pub fn ending(&self) -> String {
        format!("*{}", &self.0[self.0.len() - 4..])
    }
}

impl std::str::FromStr for GiftCardCode {
    type Err = ();

    fn from_str(stored: &str) -> Result<Self, ()> {
        Self::read(stored).ok_or(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_reads_back_as_it_is_printed() {
        for bytes in [[0; 16], [255; 16]] {
            let code = GiftCardCode::from_random(bytes);
            assert_eq!(GiftCardCode::read(&code.in_groups()), Some(code));
        }
        assert_eq!(GiftCardCode::read("9800000000017"), None);
    }
}
