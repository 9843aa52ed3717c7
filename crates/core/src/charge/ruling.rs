//! A manager's word on a charge that its provider does not settle.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Charge, Holder, Payback, Stage, State, Stop, moved_on};
use crate::{Invalid, actor::Actor};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ruling {
    pub verdict: Verdict,
    pub reason: String,
    pub by: Actor,
    pub at: DateTime<Utc>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ChargeVerdict)]
pub enum Verdict {
    /// It counts as paid, while the queries go on.
    SawApproved,
    /// The basket is paid some other way, and whatever this takes goes back.
    TakeOtherPayment,
    /// A manager has read its concern. Whatever is on its way back goes on.
    Noted,
    /// What is open of it has been put right outside Sello, which asks no more and sends nothing back.
    SettledByHand,
}

impl Charge {
    pub fn possible_verdicts(&self) -> Vec<Verdict> {
        let all = [Verdict::SawApproved, Verdict::TakeOtherPayment, Verdict::Noted, Verdict::SettledByHand];
        all.into_iter().filter(|verdict| self.allows(*verdict)).collect()
    }

    pub(super) fn has_ruling(&self, verdict: Verdict) -> bool {
        self.rulings.iter().any(|ruling| ruling.verdict == verdict)
    }

    pub(super) fn take_ruling(&mut self, ruling: Ruling) -> Result<(), Invalid> {
        match ruling.verdict {
            verdict if !self.allows(verdict) => return Err(moved_on()),
            Verdict::SawApproved => self.stop = Stop::Unwanted,
            Verdict::TakeOtherPayment => self.release(),
            Verdict::Noted => self.concern = None,
            Verdict::SettledByHand => {
                if self.is_undecided() {
                    self.state = State::GivenUp;
                }
                self.settle_paybacks_by_hand();
                self.concern = None;
            }
        }
        self.rulings.push(ruling);
        Ok(())
    }

    fn allows(&self, verdict: Verdict) -> bool {
        match verdict {
            Verdict::SawApproved => self.locks_basket() && !self.is_in_flight(),
            Verdict::TakeOtherPayment => self.locks_basket(),
            // Any other concern would come straight back.
            Verdict::Noted => self.concern.is_some() && !self.is_undecided() && self.refused_payback().is_none(),
            Verdict::SettledByHand => {
                let is_open = self.is_undecided() || self.paybacks.iter().any(Payback::is_owed);
                is_open && self.holder != Holder::Basket && !self.is_in_flight()
            }
        }
    }

    /// A request that moves money has yet to be answered.
    fn is_in_flight(&self) -> bool {
        let is_sent = |payback: &Payback| matches!(payback.stage, Stage::Sent { .. });
        matches!(self.state, State::New | State::Sent) || self.paybacks.iter().any(is_sent)
    }
}
