//! Refusals that more than one regime gives.

use sello_core::{Invalid, Message, label};

pub fn unreadable() -> Invalid {
    Invalid::new("unreadable_document", label!("document-unreadable"))
}

pub fn invalid_setting(message: impl Into<Message>) -> Invalid {
    Invalid::new("invalid_setting", message)
}

pub fn incomplete(message: impl Into<Message>) -> Invalid {
    Invalid::new("setup_incomplete", message)
}

pub fn unregistered() -> Invalid {
    incomplete(label!("registration-missing"))
}
