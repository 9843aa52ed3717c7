//! The way to the shop's other computers and its head office, which the simulation replaces.

use std::{pin::Pin, time::Duration};

use sello_core::{Message, language::Language, message};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// Where computers that belong to a shop call each other.
pub const PEERS_PATH: &str = "/peers";
/// Where a new one shows its code.
pub const JOIN_PATH: &str = "/peers/join";
/// Holds the largest commit, which is an import of every customer, and the largest file that an edit brings.
pub const LONGEST_CALL_BYTES: usize = 64 << 20;

pub type Pending<'a, T> = Pin<Box<dyn Future<Output = Result<T, Message>> + Send + 'a>>;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Address {
    pub url: String,
    /// In DER. No other is accepted. It is empty where the system's roots vouch for the address.
    #[serde(with = "hex::serde")]
    pub certificate: Vec<u8>,
}

pub struct Call {
    pub path: &'static str,
    /// Says who is calling, before the body is read.
    pub credential: String,
    pub body: Vec<u8>,
    /// For a refusal, whose words the caller shows as they come.
    pub language: Language,
    pub timeout: Duration,
}

pub trait Network: Send + Sync {
    /// The address as it was typed, with the certificate that is shown there now.
    fn look_at(&self, typed: &str) -> Pending<'_, Address>;

    /// The answer's status and body.
    fn call(&self, address: &Address, call: Call) -> Pending<'_, (u16, Vec<u8>)>;

    /// Lets the others find this computer by its id.
    fn advertise(&self, computer_id: Uuid, urls: &[String]);

    /// Where that computer has been seen so far. `known` is where it used to be, which says what network to look on.
    fn find(&self, computer_id: Uuid, known: &[Address]) -> Vec<String>;
}

/// The sentence of a refusal in the API's shape.
pub(crate) fn refusal_in(body: &[u8]) -> Message {
    let body: serde_json::Value = serde_json::from_slice(body).unwrap_or_default();
    body["error"].as_str().map_or(message!("computer-answer-unreadable"), Message::verbatim)
}
