//! What a payment provider has to offer.

use std::{ops::Range, time::Duration};

use chrono::{DateTime, Utc};
use sello_core::{
    Message,
    charge::{Answer, Approval, Charge, Payback},
    message::Label,
    money::Money,
};

use crate::{
    account::{Account, Token},
    call::Call,
};

#[derive(Debug, Clone, Copy)]
pub struct Rules {
    pub name: &'static str,
    pub title: Label,
    /// It is built in, needs no account, and moves no money.
    pub is_practice: bool,
    pub request_timeout: Duration,
    /// A provider acts on a request within this time of its ending, or never.
    pub settle_time: Duration,
}

pub type Span = Range<DateTime<Utc>>;
pub type Listing = Result<Vec<Takings>, Message>;

/// One payment in a provider's own list.
#[derive(Debug, Clone)]
pub struct Takings {
    pub payment_id: String,
    /// What the provider's site or statement shows it under.
    pub reference: String,
    pub at: DateTime<Utc>,
    pub amount: Money,
    pub refunded: Money,
}

#[derive(Debug, Clone)]
pub struct Reader {
    pub id: String,
    pub name: String,
    /// The device has confirmed the pairing.
    pub is_confirmed: bool,
}

/// A reply's reader takes any bytes at all. Whatever it cannot be sure of is [`Answer::Unclear`].
pub trait Provider: Sync {
    fn rules(&self) -> Rules;

    /// The tax id of whoever takes the money, where tax documents ask for it.
    fn acquirer(&self, account: &Account) -> String;

    /// `None` if its requests need no token.
    fn sign_in(&self, _: &Account) -> Option<Call<Result<Token, Message>>> {
        None
    }

    fn charge(&self, charge: &Charge, account: &Account) -> Call<Answer>;

    /// `is_settled`: it leaves after the settle time of the last request that could move money.
    fn query(&self, charge: &Charge, is_settled: bool, account: &Account) -> Call<Answer>;

    fn stop(&self, charge: &Charge, account: &Account) -> Call<Answer>;

    fn pay_back(&self, charge: &Charge, approval: &Approval, payback: &Payback, account: &Account) -> Call<Answer>;

    /// Every payment that it took for the shop in that time, by any device.
    fn list(&self, span: Span, account: &Account) -> Call<Listing>;

    /// `None` if it has no card readers to pair.
    fn readers(&self) -> Option<&dyn Readers> {
        None
    }
}

pub trait Readers: Sync {
    /// With the code that the reader shows.
    fn pair(&self, code: &str, name: &str, account: &Account) -> Call<Result<Reader, Message>>;

    fn paired(&self, account: &Account) -> Call<Result<Vec<Reader>, Message>>;
}
