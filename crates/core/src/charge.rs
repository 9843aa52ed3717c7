//! Money taken through a card terminal or a bank. As with a stamp, an outside party decides, and a lost answer leaves
//! the outcome unknown until a query tells. `machine` has the transitions, `payback` and `ruling` those for
//! money going back and for a manager's word, and `telling` the words for people.

mod machine;
mod payback;
mod ruling;
mod telling;
#[cfg(test)]
mod tests;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

pub use self::{
    machine::{Answer, Event, Returns, Work},
    payback::{Payback, Stage},
    ruling::{Ruling, Verdict},
    telling::Status,
};
use crate::{
    Invalid, Message,
    actor::Actor,
    label,
    money::Money,
    tender::{self, Method, Payment},
};

/// It is stored as JSON, so its fields and those of its parts keep their names.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Charge {
    /// The provider is told this id, so that the charge can be found when an answer is lost.
    pub id: Uuid,
    pub till_id: Uuid,
    pub route: Route,
    pub means: Means,
    pub amount: Money,
    pub made_by: Actor,
    pub made_at: DateTime<Utc>,
    pub state: State,
    pub holder: Holder,
    pub stop: Stop,
    /// What the customer scans to pay by PIX.
    pub pix_code: Option<String>,
    /// Oldest first.
    pub paybacks: Vec<Payback>,
    /// What managers have said of it, oldest first.
    pub rulings: Vec<Ruling>,
    /// What a manager has yet to see.
    pub concern: Option<Message>,
}

/// Who takes the money.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route {
    pub provider: String,
    /// The card reader, or for PIX the till, as a tax document names it.
    pub terminal: String,
    /// The tax id of the acquirer or bank. Empty where no tax document asks for it.
    pub acquirer: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Means {
    /// The card itself decides between debit and credit.
    Card,
    Debit,
    Credit {
        instalments: u32,
    },
    Pix,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum State {
    /// Nothing has left yet. No other state leads back here, so a charge is sent once.
    New,
    Sent,
    /// The provider has it, and the customer has yet to pay.
    Waiting,
    Unknown {
        cause: Message,
    },
    Approved(Approval),
    /// `is_inferred`: the provider never said so, and is asked once more later.
    Declined {
        reason: Message,
        is_inferred: bool,
    },
    /// Its outcome stayed unknown, and a manager settled it outside Sello.
    GivenUp,
}

/// What the money is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Holder {
    /// The open basket of its till.
    Basket,
    Sale(Uuid),
    /// It will have no sale, so whatever it takes goes back.
    Customer,
    /// Its sale may be among the records that a restore lost, so nothing goes back without a manager.
    Manager,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    Unwanted,
    Wanted,
    Asked,
}

/// The provider's word that it took the money.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Approval {
    /// The provider's own id of the payment.
    pub payment_id: String,
    pub authorisation: String,
    /// How it was paid, if the provider says.
    pub means: Option<Means>,
    pub brand: Option<Brand>,
    pub last_digits: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = CardBrand)]
pub enum Brand {
    Visa,
    Mastercard,
    Amex,
    Diners,
    Elo,
    Hipercard,
    Other,
}

/// What a sale's payment keeps of its charge.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Charged {
    pub id: Uuid,
    /// `None` on a refund, and where only a manager's word says that it was paid.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proof: Option<Proof>,
}

/// What a tax document says of an integrated payment.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof {
    pub acquirer: String,
    pub terminal: String,
    pub authorisation: String,
    pub brand: Option<Brand>,
}

/// What a customer scans to pay by PIX.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PixCode {
    pub text: String,
    pub amount: Money,
    /// Set on a static code, whose payment the bank's statement shows under it.
    pub reference: Option<String>,
}

/// What a provider is asked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema, strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = ChargeOperation)]
pub enum Operation {
    SignIn,
    Charge,
    Query,
    Stop,
    PayBack,
}

fn moved_on() -> Invalid {
    Invalid::new("charge_changed", label!("charge-changed"))
}

impl Means {
    pub fn method(self) -> Method {
        if self == Self::Pix { Method::Transfer } else { Method::Card }
    }

    pub fn kind(self) -> Option<&'static str> {
        match self {
            Self::Card => None,
            Self::Debit => Some(tender::DEBIT),
            Self::Credit { .. } => Some(tender::CREDIT),
            Self::Pix => Some(tender::PIX),
        }
    }

    pub fn instalments(self) -> u32 {
        if let Self::Credit { instalments } = self { instalments } else { 1 }
    }
}

impl Charge {
    pub fn new(
        id: Uuid,
        till_id: Uuid,
        route: Route,
        means: Means,
        amount: Money,
        by: Actor,
        at: DateTime<Utc>,
    ) -> Self {
        Self {
            id,
            till_id,
            route,
            means,
            amount,
            made_by: by,
            made_at: at,
            state: State::New,
            holder: Holder::Basket,
            stop: Stop::Unwanted,
            pix_code: None,
            paybacks: Vec::new(),
            rulings: Vec::new(),
            concern: None,
        }
    }

    pub fn approval(&self) -> Option<&Approval> {
        if let State::Approved(approval) = &self.state { Some(approval) } else { None }
    }

    pub fn sale_id(&self) -> Option<Uuid> {
        if let Holder::Sale(id) = self.holder { Some(id) } else { None }
    }

    /// Money may yet be taken, or may have been.
    pub fn is_undecided(&self) -> bool {
        matches!(self.state, State::New | State::Sent | State::Waiting | State::Unknown { .. })
    }

    /// Its basket cannot change, nor be paid.
    pub fn locks_basket(&self) -> bool {
        self.holder == Holder::Basket && !self.counts_as_paid()
    }

    pub fn counts_as_paid(&self) -> bool {
        self.approval().is_some() || (self.is_undecided() && self.has_ruling(Verdict::SawApproved))
    }

    /// The provider or a manager has yet to do something about it.
    pub fn is_unsettled(&self) -> bool {
        self.is_undecided() || self.concern.is_some() || self.owes_payback()
    }

    /// As the provider says, where it does.
    pub fn means_used(&self) -> Means {
        self.approval().and_then(|approval| approval.means).unwrap_or(self.means)
    }

    pub fn payment(&self) -> Payment {
        let proof = self.approval().map(|approval| Proof {
            acquirer: self.route.acquirer.clone(),
            terminal: self.route.terminal.clone(),
            authorisation: approval.authorisation.clone(),
            brand: approval.brand,
        });
        Payment {
            reference: proof.as_ref().map(|proof| proof.authorisation.clone()),
            kind: self.means_used().kind().map(str::to_owned),
            charge: Some(Charged { id: self.id, proof }),
            ..Payment::new(self.means.method(), self.amount)
        }
    }
}
