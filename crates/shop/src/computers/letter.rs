//! What goes inside a seal: a line of JSON, and then a parcel of records or the body of an edit.

use std::time::Duration;

use sello_core::{Message, actor::Actor, message};
use sello_ledger::{Heads, Listener, Waymarks};
use sello_runtime::Result;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::secrets::{SecretsCursor, SecretsPage};
use crate::sharing::contacts::Report;

/// It rises with any change to these types, or to what records mean, that an earlier release would misread.
const PROTOCOL: u32 = 1;
/// The earliest that this release can still work with. It stays at least one release behind.
const EARLIEST_PROTOCOL: u32 = 1;
pub(crate) const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// Every release can read this part.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Speaks {
    protocol: u32,
    earliest: u32,
    release: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Note {
    /// In a call, and in its answer.
    Letter(Box<Letter>),
    Edit(PassedEdit),
    Edited {
        status: u16,
    },
    /// The answer to a computer that the shop has gone on without.
    Retired(HandOver),
    /// From a computer that has forked, with the next of its records.
    Branch(Waymarks),
    BranchKept {
        through: i64,
    },
    /// The answer to a call that cannot be read.
    NotUnderstood,
}

/// What a retired computer is to do with the records that only it has.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum HandOver {
    /// From the home, with how far it has them.
    After {
        heads: Heads,
        /// As in a letter.
        echo: Heads,
    },
    /// From any other. The home may have joined since the retired one was last on.
    To(Heir),
    Nothing,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Heir {
    pub computer_id: Uuid,
    #[serde(with = "hex::serde")]
    pub public_key: Vec<u8>,
    pub listener: Listener,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Letter {
    pub node_id: Uuid,
    pub ask: Ask,
    pub heads: Heads,
    /// The receiver's chain as the sender has it, where the receiver last said that it ends.
    pub echo: Heads,
    pub secrets_had: Option<SecretsCursor>,
    pub secrets: Option<SecretsPage>,
    /// The sender's own, and from the home those of the computers in its reach.
    pub reports: Vec<Report>,
    /// How much longer the authority wants to hear nothing.
    pub silence: Duration,
}

/// What a caller wants back.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ask {
    /// Whatever is new, at once.
    Swap,
    /// The same, as soon as there is any. It brings no records itself.
    Listen,
    /// Only word that its records have arrived.
    Tell,
}

/// A request that changes shared data, on its way to the home. The till has checked the PIN.
#[derive(Serialize, Deserialize)]
pub struct PassedEdit {
    pub method: String,
    pub uri: String,
    pub headers: Vec<(String, String)>,
    pub actor: Actor,
    pub may_manage: bool,
}

#[derive(Serialize, Deserialize)]
struct Heading<N> {
    speaks: Speaks,
    note: N,
}

/// Why a call or an answer cannot be read.
pub(crate) enum Unreadable {
    Garbled,
    OtherRelease(Speaks),
}

impl Speaks {
    pub fn own() -> Self {
        Self { protocol: PROTOCOL, earliest: EARLIEST_PROTOCOL, release: RELEASE.to_owned() }
    }

    /// For the applicant to read.
    pub fn objection_to_joining(&self) -> Option<Message> {
        self.objection("").map(|_| message!("join-other-release", own = &self.release, home = RELEASE))
    }

    /// Says which of the two to update, unless they can work together. `computer` names the other.
    pub fn objection(&self, computer: &str) -> Option<Message> {
        if self.protocol < EARLIEST_PROTOCOL {
            return Some(message!("update-other-computer", computer = computer, release = &self.release));
        }
        (PROTOCOL < self.earliest)
            .then(|| message!("update-this-computer", computer = computer, release = &self.release))
    }
}

impl Unreadable {
    pub fn explain(&self, computer: &str) -> Message {
        let objection = if let Self::OtherRelease(speaks) = self { speaks.objection(computer) } else { None };
        objection.unwrap_or(message!("computer-answer-unreadable"))
    }
}

impl Note {
    pub fn with(&self, payload: &[u8]) -> Result<Vec<u8>> {
        let mut bytes = serde_json::to_vec(&Heading { speaks: Speaks::own(), note: self })?;
        bytes.push(b'\n');
        bytes.extend_from_slice(payload);
        Ok(bytes)
    }

    /// With its payload.
    pub fn read(bytes: &[u8]) -> Result<(Self, &[u8]), Unreadable> {
        let end = bytes.iter().position(|byte| *byte == b'\n').ok_or(Unreadable::Garbled)?;
        let (line, payload) = (&bytes[..end], &bytes[end + 1..]);
        let Heading::<&serde_json::value::RawValue> { speaks, note } =
            serde_json::from_slice(line).or(Err(Unreadable::Garbled))?;
        if speaks.objection("").is_some() {
            return Err(Unreadable::OtherRelease(speaks));
        }
        Ok((serde_json::from_str(note.get()).or(Err(Unreadable::Garbled))?, payload))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reading(protocol: u32, earliest: u32, note: &str) -> Result<(), String> {
        let line = format!(
            r#"{{"speaks":{{"protocol":{protocol},"earliest":{earliest},"release":"9.9"}},"later":1,"note":{note}}}"#
        );
        Note::read(format!("{line}\n").as_bytes()).map(drop).map_err(|why| why.explain("Till 2").to_string())
    }

    #[test]
    fn a_later_release_that_still_speaks_this_protocol_is_understood() {
        assert_eq!(reading(PROTOCOL + 1, PROTOCOL, r#"{"edited":{"status":200,"later":true}}"#), Ok(()));
    }

    #[test]
    fn releases_too_far_apart_say_which_to_update() {
        let of_later = reading(PROTOCOL + 2, PROTOCOL + 1, r#"{"something_new":1}"#).unwrap_err();
        assert!(of_later.contains("Update Sello on this computer") && of_later.contains("9.9"), "{of_later}");
        let of_earlier = reading(EARLIEST_PROTOCOL - 1, 0, "null").unwrap_err();
        assert!(of_earlier.contains("Update Sello on Till 2"), "{of_earlier}");
    }
}
