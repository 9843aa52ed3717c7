//! The life of a charge, as one pure function from charge and event to charge.

use uuid::Uuid;

use super::{Approval, Charge, Holder, Operation, Ruling, Stage, State, Stop, Verdict, moved_on};
use crate::{Invalid, Message, message, money::Money};

/// What a charge needs next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Work {
    Charge,
    Stop,
    Query,
    PayBack,
    /// One late query, in case a decline was wrongly inferred.
    Recheck,
}

/// What came of one request.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Answer {
    /// The provider has it in hand. For PIX, with the code to show.
    Pending(Option<String>),
    Paid(Approval, Returns),
    /// The provider says that this charge, or this payback, did not and will not happen.
    Refused(Message),
    /// The provider shows no payment, and none that could still come.
    Absent(Message),
    PaidBack,
    /// The request provably was not taken in.
    NotTaken(Message),
    /// A timeout, reset, server error or unreadable reply.
    Unclear(Message),
    /// The provider shows something that only a person can judge, such as another amount.
    Odd(Message),
}

/// What the provider shows to have gone back of a payment.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Returns {
    pub done: Money,
    pub under_way: Money,
    /// Why the payback in hand failed, where the provider can tell it from others.
    pub refusal: Option<Message>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Event {
    /// The request that [`Charge::work`] calls for is about to leave.
    Sending,
    /// `is_settled`: the request left after the provider's settle time.
    Answered {
        operation: Operation,
        answer: Answer,
        is_settled: bool,
    },
    /// The process stopped, and no answer to an earlier request is coming.
    Restarted,
    /// The ledger came back from a backup, so anything may have happened since.
    Inherited,
    /// The cashier wants it stopped.
    Cancelled,
    Sold(Uuid),
    /// Its sale was blocked, and the basket is back on the till.
    Unsold,
    /// It will have no sale.
    Released,
    /// A refund gives some of it back.
    Refunded {
        refund_id: Uuid,
        amount: Money,
    },
    Ruled(Ruling),
    /// A manager wants the refused paybacks tried again.
    Retried,
}

impl Work {
    pub fn operation(self) -> Operation {
        match self {
            Self::Charge => Operation::Charge,
            Self::Stop => Operation::Stop,
            Self::Query | Self::Recheck => Operation::Query,
            Self::PayBack => Operation::PayBack,
        }
    }
}

impl Charge {
    pub fn work(&self) -> Option<Work> {
        match self.state {
            State::New => Some(Work::Charge),
            State::Waiting | State::Unknown { .. } if self.stop == Stop::Wanted => Some(Work::Stop),
            State::Sent | State::Waiting | State::Unknown { .. } => Some(Work::Query),
            State::Approved(_) => self.payback_in_hand().map(|payback| match payback.stage {
                Stage::Ready { .. } => Work::PayBack,
                _ => Work::Query,
            }),
            State::Declined { is_inferred, .. } => is_inferred.then_some(Work::Recheck),
            State::GivenUp => None,
        }
    }

    /// It fails for what a person asks of a charge that has moved on.
    pub fn after(mut self, event: Event) -> Result<Self, Invalid> {
        match event {
            Event::Sending => self.mark_sending(),
            Event::Answered { operation, answer, is_settled } => self.take_answer(operation, answer, is_settled),
            Event::Restarted => self.restart(),
            Event::Inherited => self.inherit(),
            Event::Cancelled if self.locks_basket() => self.ask_to_stop(),
            Event::Cancelled => {}
            Event::Sold(sale_id) if self.holder == Holder::Basket && self.counts_as_paid() => {
                self.holder = Holder::Sale(sale_id);
            }
            Event::Sold(_) => return Err(moved_on()),
            Event::Unsold if self.counts_as_paid() => self.holder = Holder::Basket,
            Event::Unsold | Event::Released => self.release(),
            Event::Refunded { refund_id, amount } => self.owe(amount, Some(refund_id)),
            Event::Ruled(ruling) => self.take_ruling(ruling)?,
            Event::Retried => self.retry_paybacks(),
        }
        self.draw_consequences();
        Ok(self)
    }

    /// What follows from its state and holder, whichever event brought them together.
    fn draw_consequences(&mut self) {
        match (&self.state, self.holder) {
            (State::Declined { .. }, Holder::Basket) => self.holder = Holder::Customer,
            (State::Approved(_), Holder::Customer) => self.owe(self.amount, None),
            _ => {}
        }
        if matches!(self.state, State::Declined { .. }) {
            self.refuse_paybacks(&message!("payback-of-unpaid"));
        }
        self.concern = self.concern.take().or(self.refused_payback());
    }

    fn mark_sending(&mut self) {
        match self.work() {
            Some(Work::Charge) => self.state = State::Sent,
            Some(Work::Stop) => self.stop = Stop::Asked,
            Some(Work::PayBack) => self.mark_payback_sending(),
            Some(Work::Query | Work::Recheck) | None => {}
        }
    }

    fn take_answer(&mut self, operation: Operation, answer: Answer, is_settled: bool) {
        match (&self.state, operation, answer) {
            // Only a query tells whether it stopped.
            (_, Operation::Stop, _) if self.stop == Stop::Wanted => self.stop = Stop::Asked,
            (_, Operation::Stop, _) => {}
            (State::New | State::Sent, Operation::Charge, Answer::NotTaken(reason)) => self.decline(reason, false),
            (State::Approved(_), _, answer) => self.take_payback_answer(operation, answer, is_settled),
            (State::Declined { .. }, Operation::Query, answer) => self.recheck(answer, is_settled),
            (State::Sent | State::Waiting | State::Unknown { .. }, _, answer) => self.learn_outcome(answer, is_settled),
            (State::GivenUp, _, Answer::Paid(approval, returns)) => self.approve(approval, &returns),
            (State::New | State::Declined { .. } | State::GivenUp, ..) => {}
        }
    }

    fn learn_outcome(&mut self, answer: Answer, is_settled: bool) {
        match answer {
            Answer::Pending(code) => {
                self.state = State::Waiting;
                self.pix_code = code.or(self.pix_code.take());
                // A stop can come too early to work. Once the till has moved on, another could hit the next charge.
                if self.stop == Stop::Asked && self.holder == Holder::Basket {
                    self.stop = Stop::Wanted;
                }
            }
            Answer::Paid(approval, returns) => self.approve(approval, &returns),
            Answer::Refused(reason) => self.decline(reason, false),
            Answer::Absent(reason) if is_settled => self.decline(reason, true),
            Answer::Absent(_) | Answer::PaidBack => self.doubt(message!("charge-not-seen-yet")),
            Answer::NotTaken(cause) | Answer::Unclear(cause) => self.doubt(cause),
            Answer::Odd(cause) => {
                self.concern = Some(cause.clone());
                self.doubt(cause);
            }
        }
    }

    fn recheck(&mut self, answer: Answer, is_settled: bool) {
        let is_confirmed = match answer {
            Answer::Paid(approval, returns) => {
                // They were refused for want of a payment.
                self.retry_paybacks();
                return self.approve(approval, &returns);
            }
            Answer::Odd(cause) => {
                self.concern = Some(cause);
                true
            }
            Answer::Refused(_) => true,
            Answer::Absent(_) => is_settled,
            Answer::Pending(_) => return self.reopen(),
            Answer::NotTaken(_) | Answer::Unclear(_) | Answer::PaidBack => false,
        };
        if let State::Declined { is_inferred, .. } = &mut self.state {
            *is_inferred &= !is_confirmed;
        }
    }

    /// The provider has it in hand after all.
    fn reopen(&mut self) {
        self.state = State::Waiting;
        // A stop could hit the reader's next charge by now.
        if self.stop == Stop::Wanted {
            self.stop = Stop::Asked;
        }
    }

    fn doubt(&mut self, cause: Message) {
        self.state = State::Unknown { cause };
    }

    fn approve(&mut self, approval: Approval, returns: &Returns) {
        // Someone has refunded it behind the till's back, so it must not pay for a sale.
        let was_refunded = *returns != Returns::default();
        if self.holder == Holder::Basket && was_refunded {
            self.holder = Holder::Customer;
        }
        // The customer may have been asked to pay again.
        let was_followed_up = self.has_ruling(Verdict::Noted) || self.has_ruling(Verdict::SettledByHand);
        self.concern = match self.holder {
            Holder::Sale(_) if was_refunded => Some(message!("payback-totals-differ")),
            Holder::Sale(_) if was_followed_up => Some(message!("charge-paid-after-follow-up")),
            Holder::Basket | Holder::Sale(_) => None,
            Holder::Customer => Some(message!("charge-paid-after-all")),
            Holder::Manager => Some(message!("charge-inherited")),
        };
        self.state = State::Approved(approval);
    }

    fn decline(&mut self, reason: Message, is_inferred: bool) {
        let was_believed = self.has_ruling(Verdict::SawApproved);
        self.concern = was_believed.then(|| message!("charge-never-paid"));
        let reason = if self.stop == Stop::Unwanted { reason } else { message!("charge-stopped") };
        self.state = State::Declined { reason, is_inferred };
    }

    fn ask_to_stop(&mut self) {
        if self.is_undecided() && self.stop == Stop::Unwanted {
            self.stop = Stop::Wanted;
        }
        if self.state == State::New {
            self.decline(message!("charge-stopped"), false);
        }
    }

    pub(super) fn release(&mut self) {
        if self.holder == Holder::Manager {
            self.concern = None;
        }
        // The cashier has been told that it goes back, and the sale may have been paid some other way.
        if matches!((self.holder, &self.state), (Holder::Sale(_), State::Declined { .. } | State::GivenUp)) {
            self.owe(self.amount, None);
        }
        self.holder = Holder::Customer;
        // The reader of one that was believed paid may be serving someone else by now.
        if !self.has_ruling(Verdict::SawApproved) {
            self.ask_to_stop();
        }
    }

    fn restart(&mut self) {
        match self.state {
            // Its customer may be long gone.
            State::New => self.decline(message!("charge-never-sent"), false),
            State::Sent => self.doubt(message!("charge-interrupted")),
            _ => self.doubt_payback(),
        }
    }

    fn inherit(&mut self) {
        if matches!(self.state, State::New | State::Sent) {
            self.doubt(message!("charge-interrupted"));
        }
        self.stop = Stop::Unwanted;
        if self.holder == Holder::Basket || (self.holder == Holder::Customer && self.approval().is_none()) {
            self.holder = Holder::Manager;
            if self.approval().is_some() {
                self.concern = Some(message!("charge-inherited"));
            }
        }
        self.inherit_paybacks();
    }
}
