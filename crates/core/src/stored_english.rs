//! Reads stored messages. Ledgers of format 3 and earlier hold them as English sentences.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};

use crate::message::{Argument, Message};

/// Those formats' wording, which must never follow a change to `locales/`. In braces are an argument's name, and its
/// kind unless it is text.
#[rustfmt::skip]
pub(crate) const SENTENCES: &[(&str, &str)] = &[
    ("blocked-offline", "Blocked at the counter: offline"),
    ("blocked-rejected", "Blocked at the counter: rejected"),
    ("blocked-queue-full", "Blocked at the counter: queue full"),
    ("stock-note-import", "Import"),
    ("stock-note-practice-sales", "Practice sales"),
    ("restored", "{shop} was restored from a backup, which lacks the sales made between {from} and {to} (sales missing: {missing:number}). Their stamps stand at the authority. Those that had none yet ({unsent:number}) can no longer be sent from here. Tell your accountant, and count the stock. Documents that are checked with the authority before any resend: {doubted:number}. New series: {series}."),
    ("authority-unreachable", "The authority cannot be reached: {error:message}."),
    ("authority-silent", "The authority did not answer: {error:message}."),
    ("authority-internal-error", "The authority had an internal error (HTTP {status})."),
    ("authority-hangs", "The authority says that it is up, but leaves sales unanswered."),
    ("reply-unreadable", "The authority sent a reply that cannot be read (HTTP {status})."),
    ("reply-lacks-verdict", "The authority's reply says nothing of this record."),
    ("answers-unsettling", "The authority's answers did not settle the document."),
    ("probe-too-soon", "The authority was out of reach when last asked, and may not be asked again yet."),
    ("interrupted", "The till stopped before the authority had answered."),
    ("cancelled-elsewhere", "The authority has this document as cancelled, though its sale stands. Reverse the sale, or tell your accountant."),
    ("number-in-use", "The authority has this number in use, and yet finds no such document."),
    ("number-taken", "The authority holds a different document under this number."),
    ("document-altered", "The authority holds a document of this sale that differs from the one here. Show it to your accountant."),
    ("substitute-unfiled", "The authority never took the document that replaced this one, so this one stays live. Tell your accountant."),
    ("credit-note-owed", "The authority refused to cancel the stamp: credit note owed. {reason:message}"),
    ("certificate-refused", "The authority refused the shop's certificate."),
    ("credentials-refused", "The authority refused the shop's credentials."),
    ("document-unreadable", "The stored document cannot be read."),
    ("document-unwritable", "The document cannot be written: {error}."),
    ("transport-timed-out", "operation timed out"),
    ("transport-closed-early", "connection closed before message completed"),
    ("transport-no-network", "Network is unreachable"),
    ("transport-no-route", "No route to host"),
    ("transport-refused", "Connection refused"),
    ("transport-reset", "Connection reset by peer"),
    ("transport-no-host", "the address has no host"),
    ("transport-plain-http", "plain HTTP does not leave this machine"),
    ("transport-reply-too-large", "the reply is too large"),
    ("demo-wrong-time", "The submission time was too far from the authority's clock."),
    ("br-return-invoice-owed", "Return invoice owed: the accountant issues an NF-e (model 55) that refers to {key}."),
    ("es-duplicate-unverified", "AEAT already held this number when the record was sent again. Its hash could not be compared."),
    ("certificate-missing", "The shop has no certificate. Load it under Settings → Credentials."),
    ("certificate-expired", "The certificate expired on {day:date}. Load a new one under Settings → Credentials."),
    ("certificate-unusable", "The certificate cannot be used: {error}."),
    ("credentials-missing", "The shop has no credentials yet. Enter them under Settings → Credentials."),
    ("keychain-locked", "The shop's credentials cannot be read, because this computer's keychain is locked or out of reach. Unlock it when it asks."),
    ("master-key-lost", "The shop's credentials cannot be unsealed, because the master key is lost. Nothing else is affected. Enter them again under Settings → Credentials."),
    ("registration-missing", "The shop's registration is not filled in. Do that under Settings → Tax authority."),
    ("es-nif-missing", "The shop's NIF is not filled in. Do that under Settings → Shop."),
    ("es-producer-missing", "Production needs the producer's identity and declaration. Fill them in under Settings → Tax authority."),
    ("ledger-unwritable", "The ledger cannot be written ({error}), so nothing was recorded. Free some disk space or check the drive."),
    ("printer-forbidden", "Sello is not allowed to use the printer"),
    ("printer-busy", "another program is using the printer"),
    ("printer-name-has-no-address", "its name has no address"),
    ("printer-name-not-found", "its name was not found"),
    ("printer-device-unsuitable", "that device is not a printer"),
    ("printer-file-unsuitable", "that file is not a printer"),
    ("printer-unreachable", "the printer cannot be reached"),
    ("printer-silent", "the printer does not answer"),
    ("printer-hung-up", "the printer hung up"),
    ("printer-off", "the printer is off or unplugged"),
    ("printer-faulty", "the printer is offline or reports a fault"),
    ("printer-paper-out", "the printer is out of paper"),
    ("printer-stopped-answering", "the printer stopped answering"),
    ("printer-stalled", "the printer stopped taking data"),
    ("printer-cover-open", "the printer's cover is open"),
    ("printer-not-in-spooler", "the spooler has no such printer"),
    ("printer-no-device-files", "this system has no device files; use its spooler"),
    ("program-cannot-run", "{program} cannot be run: {error}"),
    ("receipt-awaits-stamp", "This sale has no receipt until its stamp arrives."),
    ("receipt-of-blocked-sale", "This sale was blocked, so it has no receipt."),
    ("webhook-answered", "The receiver answered {status}."),
    ("webhook-secret-lost", "Its secret went with the master key. Remove this webhook and add it again."),
    ("webhook-needs-https", "A production shop's webhook needs https, unless its receiver is on this machine."),
    ("webhook-address-forbidden", "A webhook cannot point at a link-local, multicast or unspecified address."),
    ("webhook-address-has-password", "Leave the user name and password out of the address. Check the signature instead."),
    ("webhook-address-invalid", "The address must start with https:// or http:// and have at most 2000 characters."),
];

/// No stored sentence held another more deeply than this.
const DEEPEST: u8 = 3;

impl Message {
    /// Reads a sentence that a ledger of format 3 or earlier stored in English. Any other text is verbatim.
    pub fn from_stored_english(sentence: &str) -> Self {
        read(sentence, DEEPEST)
    }
}

fn read(text: &str, depth: u8) -> Message {
    let Some(depth) = depth.checked_sub(1) else { return Message::verbatim(text) };
    let read_line = |line: &str| {
        let known = SENTENCES.iter().find_map(|(id, pattern)| {
            Some(Message::Own { id: (*id).into(), arguments: arguments_in(pattern, line, depth)? })
        });
        known.unwrap_or_else(|| Message::verbatim(line))
    };
    let lines: Vec<Message> = text.split('\n').map(read_line).collect();
    if lines.iter().all(|line| matches!(line, Message::Verbatim { .. })) {
        return Message::verbatim(text);
    }
    Message::lines(lines)
}

/// The arguments that make `pattern` into `text`, if any do.
fn arguments_in(pattern: &str, text: &str, depth: u8) -> Option<BTreeMap<String, Argument>> {
    let mut pieces = pattern.split('{').peekable();
    let mut rest = text.strip_prefix(pieces.next()?)?;
    let mut arguments = BTreeMap::new();
    while let Some(piece) = pieces.next() {
        let (slot, words_after) = piece.split_once('}')?;
        let is_last = pieces.peek().is_none();
        let (value, after) =
            if is_last { (rest.strip_suffix(words_after)?, "") } else { rest.split_once(words_after)? };
        let (name, kind) = slot.split_once(':').unwrap_or((slot, "text"));
        let argument = match kind {
            "number" if value.bytes().all(|byte| byte.is_ascii_digit()) => Argument::Number(value.into()),
            "date" => Argument::Date(value.parse().ok()?),
            "message" => Argument::Message(read(value, depth)),
            _ => Argument::Text(value.into()),
        };
        arguments.insert(name.to_owned(), argument);
        rest = after;
    }
    rest.is_empty().then_some(arguments)
}

#[derive(Deserialize)]
#[serde(untagged)]
enum StoredMessage {
    English(String),
    Lines(Vec<Message>),
    Own {
        id: String,
        #[serde(default)]
        arguments: BTreeMap<String, Argument>,
    },
    Verbatim {
        verbatim: String,
    },
}

impl<'de> Deserialize<'de> for Message {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match StoredMessage::deserialize(deserializer)? {
            StoredMessage::English(sentence) => Self::from_stored_english(&sentence),
            StoredMessage::Lines(lines) => Self::Lines(lines),
            StoredMessage::Own { id, arguments } => Self::Own { id, arguments },
            StoredMessage::Verbatim { verbatim } => Self::Verbatim { verbatim },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{document::Reason, label, language::Language, message};

    #[test]
    fn every_stored_sentence_becomes_its_message_with_all_its_values() {
        for (id, pattern) in SENTENCES {
            let mut pieces = pattern.split('{');
            let mut sentence = pieces.next().unwrap().to_owned();
            for (slot, after) in pieces.map(|piece| piece.split_once('}').unwrap()) {
                sentence += if slot.ends_with(":date") { "2027-03-05" } else { "77" };
                sentence += after;
            }
            let message = Message::from_stored_english(&sentence);
            assert!(matches!(&message, Message::Own { id: read, .. } if read == id), "{sentence}");
            let rendered = message.to_string();
            assert!(!rendered.contains("{$"), "{rendered}");
            assert_ne!(message.render(Language::Spanish), rendered);
            assert_eq!(rendered.matches("77").count(), sentence.matches("77").count(), "{rendered}");
        }
    }

    #[test]
    fn old_json_is_read_and_only_sellos_own_words_are_translated() {
        let read = |text: &str| serde_json::from_value::<Message>(text.into()).unwrap();
        assert_eq!(
            read("Blocked at the counter: rejected").render(Language::Portuguese),
            "Bloqueada no caixa: rejeitada"
        );
        assert_eq!(
            read("The authority did not answer: operation timed out."),
            message!("authority-silent", error = label!("transport-timed-out"))
        );
        for words in ["Rejeicao: NCM\ninexistente", "Import duty was wrong", ""] {
            assert_eq!(read(words), Message::verbatim(words));
        }
        let old = r#"{"code":"number_in_use","message":"The authority has this number in use, and yet finds no such document."}"#;
        assert_eq!(serde_json::from_str::<Reason>(old).unwrap(), Reason::number_in_use());
    }

    #[test]
    fn what_is_written_now_is_read_back_the_same() {
        let nested = message!("credit-note-owed", reason = Message::verbatim("Import"));
        let message = Message::Lines(vec![nested, message!("and-more", count = 3_usize), label!("yes").into()]);
        assert_eq!(serde_json::from_str::<Message>(&serde_json::to_string(&message).unwrap()).unwrap(), message);
    }
}
