//! Giving a charge's money back, wholly or in parts, one part at a time.
//!
//! A provider may refund a repeated request twice. So its total of refunds is read before each request, and a request
//! whose answer was lost is repeated only if that total has not moved by the settle time.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Answer, Charge, Operation, Returns, State};
use crate::{Message, message, money::Money};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Payback {
    /// Tells it from the charge's other paybacks, and from its own earlier tries that were refused.
    pub serial: u32,
    pub amount: Money,
    /// `None` if the whole charge is reversed.
    pub refund_id: Option<Uuid>,
    pub stage: Stage,
    /// Until it may have been sent, a refund of its amount at the provider is some other refund.
    pub may_have_left: bool,
    /// Why its latest request came to nothing.
    pub failure: Option<Message>,
}

/// `before` is the provider's total of refunds without this one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "stage", rename_all = "snake_case")]
pub enum Stage {
    Unchecked,
    Ready {
        before: Money,
    },
    Sent {
        before: Money,
    },
    Unconfirmed {
        before: Money,
    },
    Done,
    /// Only a manager can help.
    Refused,
    /// A manager saw to it outside Sello.
    ByHand,
}

impl Payback {
    pub fn is_owed(&self) -> bool {
        !matches!(self.stage, Stage::Done | Stage::ByHand)
    }

    fn is_under_way(&self) -> bool {
        self.is_owed() && self.stage != Stage::Refused
    }

    fn refuse(&mut self, reason: Message) {
        self.stage = Stage::Refused;
        self.failure = Some(reason);
    }
}

impl Charge {
    pub fn payback_in_hand(&self) -> Option<&Payback> {
        self.paybacks.iter().find(|payback| payback.is_under_way())
    }

    /// What is going back, or has gone.
    pub fn amount_to_return(&self) -> Money {
        self.sum_of_paybacks(|_| true)
    }

    /// What the provider has given back.
    pub fn paid_back(&self) -> Money {
        self.sum_of_paybacks(|payback| payback.stage == Stage::Done)
    }

    /// What has yet to go back.
    pub fn still_owed(&self) -> Money {
        self.sum_of_paybacks(Payback::is_owed)
    }

    /// Whether the provider's total of refunds can be explained. A manager may have used its own site, or cash.
    pub fn explains(&self, refunded: Money) -> bool {
        (self.paid_back()..=self.sum_of_paybacks(|payback| !payback.is_owed())).contains(&refunded)
    }

    pub(super) fn owes_payback(&self) -> bool {
        self.approval().is_some() && self.paybacks.iter().any(Payback::is_owed)
    }

    /// They never come to more than the charge, so the sum cannot overflow.
    fn sum_of_paybacks(&self, counts: impl Fn(&Payback) -> bool) -> Money {
        Money(self.paybacks.iter().filter(|payback| counts(payback)).map(|payback| payback.amount.0).sum())
    }

    fn in_hand(&mut self) -> Option<&mut Payback> {
        self.paybacks.iter_mut().find(|payback| payback.is_under_way())
    }

    fn next_serial(&self) -> u32 {
        self.paybacks.iter().map(|payback| payback.serial + 1).max().unwrap_or(1)
    }

    /// Up to what is left of the charge. It waits for the approval, if that is still to come.
    pub(super) fn owe(&mut self, amount: Money, refund_id: Option<Uuid>) {
        let amount = amount.min(Money(self.amount.0 - self.amount_to_return().0));
        if amount <= Money::ZERO {
            return;
        }
        self.paybacks.push(Payback {
            serial: self.next_serial(),
            amount,
            refund_id,
            stage: Stage::Unchecked,
            may_have_left: false,
            failure: None,
        });
        if self.state == State::GivenUp {
            self.state = State::Unknown { cause: message!("payback-of-unknown") };
            self.concern = Some(message!("payback-of-unknown"));
        }
    }

    pub(super) fn mark_payback_sending(&mut self) {
        if let Some(payback) = self.in_hand()
            && let Stage::Ready { before } = payback.stage
        {
            payback.stage = Stage::Sent { before };
            payback.may_have_left = true;
        }
    }

    pub(super) fn doubt_payback(&mut self) {
        if let Some(payback) = self.in_hand()
            && let Stage::Ready { before } | Stage::Sent { before } = payback.stage
        {
            payback.stage = Stage::Unconfirmed { before };
        }
    }

    pub(super) fn take_payback_answer(&mut self, operation: Operation, answer: Answer, is_settled: bool) {
        let is_explained = matches!(&answer, Answer::Paid(_, returns) if self.explains(returns.done));
        let paid_back = self.paid_back();
        if operation == Operation::PayBack {
            self.doubt_payback();
        }
        let Some(payback) = self.in_hand() else { return };
        match answer {
            Answer::PaidBack => payback.stage = Stage::Done,
            Answer::Refused(reason) | Answer::Odd(reason) => payback.refuse(reason),
            Answer::Absent(_) => payback.refuse(message!("payback-payment-not-found")),
            Answer::NotTaken(cause) | Answer::Unclear(cause) => payback.failure = Some(cause),
            Answer::Pending(_) => {}
            Answer::Paid(_, returns) => {
                let before = match payback.stage {
                    Stage::Unconfirmed { before } => before,
                    _ if is_explained => returns.done,
                    _ => paid_back,
                };
                compare_totals(payback, before, returns, is_settled);
            }
        }
        if payback.stage == Stage::Refused {
            self.concern = self.refused_payback();
        }
    }

    /// What a manager is told, for as long as one is refused.
    pub(super) fn refused_payback(&self) -> Option<Message> {
        let refused = self.paybacks.iter().rfind(|payback| payback.stage == Stage::Refused)?;
        Some(message!("payback-refused", reason = refused.failure.clone()?))
    }

    pub(super) fn retry_paybacks(&mut self) {
        while let Some(at) = self.paybacks.iter().position(|payback| payback.stage == Stage::Refused) {
            // It goes last, so that it cannot take the place of one that is in hand.
            let serial = self.next_serial();
            let refused = self.paybacks.remove(at);
            self.paybacks.push(Payback { serial, stage: Stage::Unchecked, failure: None, ..refused });
            self.concern = None;
        }
    }

    /// The computer that the records come from may have sent them, or may still.
    pub(super) fn inherit_paybacks(&mut self) {
        self.paybacks.iter_mut().for_each(|payback| payback.may_have_left = true);
        self.refuse_paybacks(&message!("payback-inherited"));
    }

    pub(super) fn refuse_paybacks(&mut self, reason: &Message) {
        while let Some(payback) = self.in_hand() {
            payback.refuse(reason.clone());
            self.concern = self.refused_payback();
        }
    }

    pub(super) fn settle_paybacks_by_hand(&mut self) {
        for payback in self.paybacks.iter_mut().filter(|payback| payback.is_owed()) {
            payback.stage = Stage::ByHand;
        }
    }
}

fn compare_totals(payback: &mut Payback, before: Money, returns: Returns, is_settled: bool) {
    let Returns { done, under_way, refusal } = returns;
    // A reversal is complete once the customer has everything, whoever sent it.
    let can_be_the_one = payback.may_have_left || payback.refund_id.is_none();
    if let Some(reason) = refusal {
        payback.refuse(reason);
    } else if before.plus(payback.amount) == Ok(done) && can_be_the_one {
        payback.stage = Stage::Done;
    } else if done != before {
        payback.refuse(message!("payback-totals-differ"));
    } else if under_way == Money::ZERO && is_settled {
        payback.stage = Stage::Ready { before };
    } else if is_settled {
        payback.failure = Some(message!("payback-slow"));
    }
}
