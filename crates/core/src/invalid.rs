use crate::{message, message::Message};

/// More than this cannot be put right in one go, nor read at a till.
const MOST_NAMED: usize = 12;

/// Input that cannot be used, with a sentence for people and a code for programs.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Invalid {
    pub code: &'static str,
    pub message: Message,
}

impl Invalid {
    pub fn new(code: &'static str, message: impl Into<Message>) -> Self {
        Self { code, message: message.into() }
    }

    /// Names every fault at once, a line for each, under the first one's code.
    pub fn unless_none(faults: impl IntoIterator<Item = Self>) -> Result<(), Self> {
        let mut faults = faults.into_iter();
        let Some(first) = faults.next() else { return Ok(()) };
        let mut lines = vec![first.message];
        for fault in faults {
            if !lines.contains(&fault.message) {
                lines.push(fault.message);
            }
        }
        if lines.len() > MOST_NAMED {
            let unnamed = lines.split_off(MOST_NAMED - 1).len();
            lines.push(message!("and-more", count = unnamed));
        }
        Err(Self { code: first.code, message: Message::lines(lines) })
    }

    /// Says which part of a larger input was at fault.
    pub fn within(self, place: impl Into<Message>) -> Self {
        Self { code: self.code, message: message!("within", place = place.into(), message = self.message) }
    }
}

impl From<Invalid> for Message {
    fn from(invalid: Invalid) -> Self {
        invalid.message
    }
}
