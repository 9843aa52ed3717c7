//! Receipts that are asked for, mailed, or opened in WhatsApp.

use std::fs;

use base64::{Engine, prelude::BASE64_STANDARD};

use super::*;
use crate::support::mail_server::MailServer;

fn mail(site: &Site, sale: &Value) -> Value {
    site.ok("POST", &site.about(sale, "/mail"), json!({"to": "ana@customer.example"}))
}

fn once_newest_mail(site: &Site, holds: impl Fn(&Value) -> bool) -> Value {
    eventually("the mail's state", || Some(site.get("/v1/mails")["data"][0].take()).filter(&holds))
}

#[test]
fn a_till_that_asks_prints_only_provisional_paper_by_itself() {
    let site = Site::demo();
    let printer = attach_printer(&site);
    site.ok("PATCH", "/v1/till-rules", json!({"asks_before_printing": true}));
    let unprinted = site.ring_up("10001", "card");
    site.go_offline();
    site.ring_up("10002", "card");
    shows(&printer.once_printed(1)[0], &["Sourdough"]);
    site.ok("POST", "/v1/print-jobs", json!({"transaction_id": unprinted["id"]}));
    let asked_for = &printer.once_printed(2)[1];
    assert!(asked_for.contains("Ground coffee") && !asked_for.contains("COPY"), "{asked_for}");
}

#[test]
fn a_mail_waits_for_its_stamp_and_its_server_and_the_password_stays_sealed() {
    let (mut site, server) = (Site::demo(), MailServer::start());
    site.go_offline();
    let sale = site.ring_up("10001", "card");
    site.refused("POST", &site.about(&sale, "/mail"), json!({"to": "a@customer.example"}), (409, "no_mail_server"));
    site.ok("PUT", "/v1/mail-server", with(server.settings(), json!({"username": "till", "password": "hunter-two"})));
    let injected = json!({"to": "a@customer.example\r\nBcc: b@customer.example"});
    assert_eq!(site.send("POST", &site.about(&sale, "/mail"), injected).0, 400);
    assert_eq!(mail(&site, &sale)["id"], mail(&site, &sale)["id"]);
    once_newest_mail(&site, |mail| mail["error"].is_string());

    server.answer_recipients("451 Busy");
    site.heal();
    once_newest_mail(&site, |mail| mail["error"].to_string().contains("Busy"));
    site.cli("secrets rotate");
    site.crash_and_restart();
    server.answer_recipients("250 Ok");
    once_newest_mail(&site, |mail| mail["status"] == "sent");
    let [message] = &server.once_taken(1)[..] else { panic!("it was sent twice") };
    let sign_in = BASE64_STANDARD.encode("\0till\0hunter-two");
    shows(message, &[&sign_in, "To: ana@customer.example", "Ground coffee", "T1-000001.pdf"]);
    assert!(!message.contains("PROVISIONAL"));

    server.answer_recipients("550 No such user: ana@customer.example");
    mail(&site, &sale);
    shows(text(&once_newest_mail(&site, |mail| mail["status"] == "failed")["error"]), &["No such user"]);
    assert!(!contains(&site.download("/v1/mail-server"), b"hunter"));
    site.terminate();
    assert!(!["ledger.db", "log"].iter().any(|file| contains(&fs::read(site.path(file)).unwrap(), b"hunter")));
    let log = fs::read_to_string(site.path("logs/sello.log")).unwrap();
    assert!(log.contains("a receipt was not mailed") && !log.contains("customer.example"), "{log}");
}

#[test]
fn a_whatsapp_link_holds_the_receipt() {
    let site = Site::demo();
    let sale = site.ring_up("10001", "card");
    let link = site.ok("POST", &site.about(&sale, "/whatsapp"), json!({"phone": "+55 (11) 98765-4321"}));
    shows(text(&link["url"]), &["https://wa.me/5511987654321?text=", "Ground%20coffee", "T1-000001"]);
}
