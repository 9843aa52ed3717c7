//! The life of a fiscal document, as one pure function from state and event to state.

use serde::{Deserialize, Serialize};

/// The authority's word that it holds a document.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    pub authority_id: String,
    pub code: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// Why something did not go through, in the authority's words where it gave any.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reason {
    pub code: String,
    pub message: String,
}

impl Reason {
    pub fn new(code: impl Into<String>, message: impl Into<String>) -> Self {
        Self { code: code.into(), message: message.into() }
    }
}

/// Why a document's fate is not known.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Doubt {
    Unanswered,
    /// A rejection answers one attempt only, and an earlier one went unanswered.
    RejectionUnconfirmed(Reason),
    /// The authority holds someone else's document under our number.
    NumberTaken,
}

/// Stored as JSON, so variants and fields keep their names.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(tag = "state", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum State {
    /// `doubted`: an earlier attempt went unanswered.
    NotSubmitted {
        doubted: bool,
    },
    Submitted {
        doubted: bool,
    },
    Unknown {
        doubt: Doubt,
    },
    Accepted {
        stamp: Stamp,
        cancel_refused: Option<Reason>,
    },
    Rejected {
        reason: Reason,
    },
    /// `asked`: a cancellation was sent and its fate is not known.
    Cancelling {
        stamp: Stamp,
        asked: bool,
    },
    Cancelled {
        stamp: Stamp,
    },
    /// The authority must be told that the number is unused.
    Voiding {
        refused: Option<Reason>,
    },
    Void,
}

/// Whether the document should end up live.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wish {
    Live,
    /// Its sale was reversed, or another document superseded it.
    Withdrawn {
        report_unused_number: bool,
    },
}

/// Leave to submit a document once. Only [`State::work`] on a `NotSubmitted` document gives one,
/// so a blind retry cannot be written.
#[derive(Debug, PartialEq, Eq)]
pub struct Clearance(());

/// What a document needs next.
#[derive(Debug, PartialEq, Eq)]
pub enum Work {
    Submit(Clearance),
    Query,
    Cancel,
    Void,
    /// Only a person can help.
    Person(Reason),
    Nothing,
}

#[derive(Debug, Clone, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    /// A submission, cancellation or voiding is about to leave.
    Sending,
    Stamped(Stamp),
    Refused(Reason),
    /// The request provably was not taken in.
    NotTaken,
    /// A timeout, reset, server error or unreadable reply, or the process restarted.
    Unanswered,
    FoundLive(Stamp),
    FoundCancelled(Stamp),
    /// `settled`: the query left after the regime's settle time.
    NotFound {
        settled: bool,
    },
    NumberTaken,
    /// The cancellation or voiding is confirmed.
    Withdrawn,
    Corrected,
    /// A manager wants a refused cancellation or voiding tried again.
    AskAgain,
    /// The wish changed, and nothing else.
    Reversed,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("a document that is {state} cannot take the event {event:?}")]
pub struct ImpossibleEvent {
    state: &'static str,
    event: Event,
}

impl State {
    pub const NEW: Self = Self::NotSubmitted { doubted: false };

    pub fn name(&self) -> &'static str {
        self.into()
    }

    /// The stamp the authority gave, live or not.
    pub fn stamp(&self) -> Option<&Stamp> {
        match self {
            Self::Accepted { stamp, .. } | Self::Cancelling { stamp, .. } | Self::Cancelled { stamp } => Some(stamp),
            _ => None,
        }
    }

    pub fn work(&self) -> Work {
        match self {
            Self::NotSubmitted { .. } => Work::Submit(Clearance(())),
            Self::Unknown { doubt: Doubt::NumberTaken } => {
                Work::Person(Reason::new("number_taken", "The authority holds a different document under this number."))
            }
            Self::Submitted { .. } | Self::Unknown { .. } | Self::Cancelling { asked: true, .. } => Work::Query,
            Self::Cancelling { asked: false, .. } => Work::Cancel,
            Self::Voiding { refused: None } => Work::Void,
            Self::Rejected { reason } | Self::Voiding { refused: Some(reason) } => Work::Person(reason.clone()),
            Self::Accepted { cancel_refused: Some(reason), .. } => Work::Person(Reason::new(
                "credit_note_owed",
                format!("The authority refused to cancel the stamp: credit note owed. {}", reason.message),
            )),
            Self::Accepted { .. } | Self::Cancelled { .. } | Self::Void => Work::Nothing,
        }
    }

    /// The state after `event`. A withdrawn document never comes out sendable.
    pub fn after(&self, event: Event, wish: Wish) -> Result<State, ImpossibleEvent> {
        let next = self.react(event)?;
        let Wish::Withdrawn { report_unused_number } = wish else { return Ok(next) };
        Ok(match next {
            Self::NotSubmitted { .. } | Self::Rejected { .. } if report_unused_number => {
                Self::Voiding { refused: None }
            }
            Self::NotSubmitted { .. } | Self::Rejected { .. } => Self::Void,
            Self::Accepted { stamp, cancel_refused: None } => Self::Cancelling { stamp, asked: false },
            other => other,
        })
    }

    fn react(&self, event: Event) -> Result<State, ImpossibleEvent> {
        use {Event as E, State as S};
        let accepted = |stamp| S::Accepted { stamp, cancel_refused: None };
        Ok(match (self.clone(), event) {
            (state, E::Reversed) => state,

            (S::NotSubmitted { doubted }, E::Sending) => S::Submitted { doubted },
            (S::Submitted { .. }, E::Stamped(stamp)) => accepted(stamp),
            (S::Submitted { doubted: false }, E::Refused(reason)) => S::Rejected { reason },
            (S::Submitted { doubted: true }, E::Refused(reason)) => {
                S::Unknown { doubt: Doubt::RejectionUnconfirmed(reason) }
            }
            (S::Submitted { doubted }, E::NotTaken) => S::NotSubmitted { doubted },
            (S::Submitted { .. }, E::Unanswered) => S::Unknown { doubt: Doubt::Unanswered },

            (S::Unknown { .. }, E::FoundLive(stamp)) => accepted(stamp),
            (S::Unknown { .. } | S::Cancelling { .. }, E::FoundCancelled(stamp)) => S::Cancelled { stamp },
            (S::Unknown { doubt: Doubt::RejectionUnconfirmed(reason) }, E::NotFound { settled: true }) => {
                S::Rejected { reason }
            }
            (S::Unknown { .. }, E::NotFound { settled: true }) => S::NotSubmitted { doubted: true },
            (S::Unknown { .. }, E::NumberTaken) => S::Unknown { doubt: Doubt::NumberTaken },
            (S::Unknown { doubt: Doubt::NumberTaken }, E::AskAgain) => S::Unknown { doubt: Doubt::Unanswered },
            (state @ S::Unknown { .. }, E::NotFound { settled: false } | E::NotTaken | E::Unanswered) => state,

            (S::Rejected { .. }, E::Corrected) => S::NEW,

            (S::Cancelling { stamp, asked: false }, E::Sending) => S::Cancelling { stamp, asked: true },
            (S::Cancelling { stamp, .. }, E::Withdrawn) => S::Cancelled { stamp },
            (S::Cancelling { stamp, .. }, E::Refused(reason)) => S::Accepted { stamp, cancel_refused: Some(reason) },
            (S::Cancelling { stamp, .. }, E::FoundLive(_)) => S::Cancelling { stamp, asked: false },
            (state @ S::Cancelling { .. }, E::NotTaken | E::Unanswered | E::NotFound { .. } | E::NumberTaken) => state,
            (S::Accepted { stamp, cancel_refused: Some(_) }, E::AskAgain) => accepted(stamp),

            (S::Voiding { .. }, E::Withdrawn) => S::Void,
            (S::Voiding { .. }, E::Stamped(stamp)) => accepted(stamp),
            (S::Voiding { .. }, E::Refused(reason)) => S::Voiding { refused: Some(reason) },
            (S::Voiding { .. }, E::Sending | E::NotTaken | E::Unanswered | E::AskAgain) => S::Voiding { refused: None },

            (state, event) => return Err(ImpossibleEvent { state: state.name(), event }),
        })
    }
}

#[cfg(test)]
mod tests;
