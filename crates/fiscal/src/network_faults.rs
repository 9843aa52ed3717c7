//! Why a request failed, in words that can be read in any language where the cause is a common one.

use std::{
    error::Error,
    io::{self, ErrorKind},
};

use sello_core::{Invalid, Message, label, message::Label};

pub const TIMED_OUT: Label = label!("transport-timed-out");

/// It gives the innermost cause, which says what happened without repeating the URL.
pub fn explain(error: &(dyn Error + 'static)) -> Message {
    let cause = std::iter::successors(Some(error), |error| (*error).source()).last().unwrap_or(error);
    if let Some(own) = cause.downcast_ref::<Invalid>() {
        return own.message.clone();
    }
    if let Some(label) = common_fault(cause) {
        return label.into();
    }
    Message::verbatim(cause.to_string().split(" (os error").next().unwrap_or_default())
}

fn common_fault(cause: &(dyn Error + 'static)) -> Option<Label> {
    if cause.downcast_ref().is_some_and(hyper::Error::is_incomplete_message) {
        return Some(label!("transport-closed-early"));
    }
    if is_answer_without_tls(&cause.to_string()) {
        return Some(label!("transport-no-tls"));
    }
    Some(match cause.downcast_ref::<io::Error>()?.kind() {
        ErrorKind::ConnectionRefused => label!("transport-refused"),
        ErrorKind::ConnectionReset => label!("transport-reset"),
        ErrorKind::NetworkUnreachable => label!("transport-no-network"),
        ErrorKind::HostUnreachable => label!("transport-no-route"),
        ErrorKind::TimedOut => TIMED_OUT,
        _ => return None,
    })
}

/// A plain answer is read as a TLS record. What is then objected to depends on the library, which gives only words.
fn is_answer_without_tls(said: &str) -> bool {
    const OPENSSL: [&str; 2] = ["wrong version number", "packet length too long"];
    const WINDOWS: [&str; 2] = ["os error -2146893048", "unexpected EOF during handshake"];
    const MACOS: [&str; 1] = ["record overflow"];
    OPENSSL.iter().chain(&WINDOWS).chain(&MACOS).any(|objection| said.contains(objection))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rare_fault_keeps_the_systems_words_without_its_number() {
        let error = io::Error::other("Protocol error (os error 71)");
        assert_eq!(explain(&error), Message::verbatim("Protocol error"));
    }
}
