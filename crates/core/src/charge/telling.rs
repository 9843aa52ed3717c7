//! How a charge stands, in one word and in one sentence.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Charge, Holder, Means, Payback, PixCode, Stage, State, Stop};
use crate::{Message, label, message, message::Label, money::Money};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ChargeState)]
pub enum Status {
    Waiting,
    Unknown,
    /// Some of it may have been refunded.
    Approved,
    Declined,
    Reversing,
    Reversed,
}

impl Status {
    pub fn label(self) -> Label {
        match self {
            Self::Waiting => label!("charge-state-waiting"),
            Self::Unknown => label!("charge-state-unknown"),
            Self::Approved => label!("charge-state-approved"),
            Self::Declined => label!("charge-state-declined"),
            Self::Reversing => label!("charge-state-reversing"),
            Self::Reversed => label!("charge-state-reversed"),
        }
    }
}

impl Charge {
    pub fn status(&self) -> Status {
        match self.state {
            State::New | State::Sent | State::Waiting => Status::Waiting,
            State::Unknown { .. } | State::GivenUp => Status::Unknown,
            State::Declined { .. } => Status::Declined,
            State::Approved(_) if self.amount_to_return() < self.amount => Status::Approved,
            State::Approved(_) if self.owes_payback() => Status::Reversing,
            State::Approved(_) => Status::Reversed,
        }
    }

    /// What is happening, for the person at the till.
    pub fn sentence(&self) -> Message {
        match &self.state {
            State::Waiting | State::Unknown { .. } if self.counts_as_paid() => message!("charge-vouched-for"),
            State::Unknown { .. } => message!("charge-unknown"),
            State::GivenUp => message!("charge-given-up"),
            State::Declined { reason, .. } => message!("charge-declined", reason = reason.clone()),
            State::Approved(_) => self.sentence_once_approved(),
            _ if self.stop != Stop::Unwanted => message!("charge-stopping"),
            State::New | State::Sent if self.means == Means::Pix => message!("charge-asking-bank"),
            State::New | State::Sent => message!("charge-sending"),
            State::Waiting if self.means == Means::Pix => message!("charge-awaits-pix"),
            State::Waiting => message!("charge-awaits-card"),
        }
    }

    /// Why it is not getting on, if it is not.
    pub fn trouble(&self) -> Option<&Message> {
        match &self.state {
            State::Unknown { cause } => Some(cause),
            _ => self.payback_in_hand()?.failure.as_ref(),
        }
    }

    /// The code is shown only while paying it is wanted.
    pub fn code_to_show(&self) -> Option<PixCode> {
        let text = self.pix_code.clone().filter(|_| self.locks_basket() && self.stop == Stop::Unwanted)?;
        Some(PixCode { text, amount: self.amount, reference: None })
    }

    fn sentence_once_approved(&self) -> Message {
        let has = |stage: Stage| self.paybacks.iter().any(|payback| payback.stage == stage);
        if has(Stage::Refused) {
            message!("charge-payback-stuck")
        } else if self.paybacks.iter().any(Payback::is_owed) {
            message!("charge-paying-back")
        } else if has(Stage::ByHand) {
            message!("charge-settled-by-hand")
        } else if self.paid_back() == self.amount {
            message!("charge-paid-back")
        } else if self.paid_back() > Money::ZERO {
            message!("charge-partly-paid-back")
        } else if self.stop != Stop::Unwanted && self.holder == Holder::Basket {
            message!("charge-paid-before-stop")
        } else {
            message!("charge-approved")
        }
    }
}
