//! What a manager has to know or do.

use sello_core::{Invalid, Message};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Notice {
    pub code: &'static str,
    pub message: Message,
    /// The shop is not ready to sell until this is put right.
    pub blocks: bool,
}

impl Notice {
    pub fn warning(code: &'static str, message: impl Into<Message>) -> Self {
        Self { code, message: message.into(), blocks: false }
    }
}

impl From<Invalid> for Notice {
    fn from(Invalid { code, message }: Invalid) -> Self {
        Self { code, message, blocks: true }
    }
}
