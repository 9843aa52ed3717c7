//! What went wrong with a printer, in a cashier's words.

use std::io;

use sello_core::{Message, message};

/// Carries a message inside an [`io::Error`].
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Worded(Message);

pub fn worded(kind: io::ErrorKind, message: impl Into<Message>) -> io::Error {
    io::Error::new(kind, Worded(message.into()))
}

/// The printer took the connection, and then said nothing or hung up.
pub fn is_silence(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::UnexpectedEof | io::ErrorKind::ConnectionReset)
}

pub fn explain(error: &io::Error) -> Message {
    use io::ErrorKind::*;
    if let Some(cause) = error.get_ref().filter(|_| matches!(error.kind(), Other | TimedOut | UnexpectedEof)) {
        return match cause.downcast_ref() {
            Some(Worded(message)) => message.clone(),
            None => Message::verbatim(cause.to_string()),
        };
    }
    match error.kind() {
        PermissionDenied => message!("printer-forbidden"),
        ResourceBusy => message!("printer-busy"),
        ConnectionReset | ConnectionAborted | BrokenPipe | NotConnected => message!("printer-hung-up"),
        WouldBlock => message!("printer-stalled"),
        _ => message!("printer-off"),
    }
}
