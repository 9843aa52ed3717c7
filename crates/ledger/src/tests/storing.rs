//! The journal keeps little beside the rows, and still gives back the bytes that it hashed.

use sello_core::{
    money::{Money, Percent},
    pricing::TaxLine,
};
use sha2::{Digest, Sha256};

use crate::{
    chained::{Anchor, Chained},
    journal::{Body, Kept},
    tests::{samples::*, support::*},
    *,
};

/// Whole pages, with the indexes.
fn journal_bytes(ledger: &Ledger) -> u32 {
    column(ledger, "SELECT sum(pgsize) FROM dbstat WHERE name LIKE '%journal%'")[0]
}

#[test]
fn a_sale_adds_under_625_bytes_to_the_journal() {
    const SALES: u32 = 200;
    let ledger = Ledger::in_memory().unwrap();
    let shop = Shop::open(&ledger, 1);
    let before = journal_bytes(&ledger);
    for number in 1..=SALES {
        shop.sell(&shop.sale(number, 5), number, None, &[b'x'; 1_000], &[b'y'; 300]);
    }
    let per_sale = (journal_bytes(&ledger) - before) / SALES;
    assert!(per_sale < 625, "{per_sale}");
}

#[test]
fn a_revision_stores_its_wording_only_where_it_is_not_the_sales() {
    let ledger = Ledger::in_memory().unwrap();
    let shop = Shop::open(&ledger, 1);
    let mut sale = shop.sale(1, 5);
    sale.lines[0].description = "Pão \"caseiro\" \\ \0 \u{1F625}".into();
    sale.lines[1].description = "null".into();
    shop.sell(&sale, 1, None, b"", b"");
    let as_sold = shop.revision(&sale, b"").descriptions;
    let mut corrected = Revision { revision: 2, ..shop.revision(&sale, b"") };
    corrected.descriptions[4] = "Tea".into();
    shop.write(|tx| tx.add_revision(&shop.document(1), &corrected));

    assert_eq!(column::<bool>(&ledger, "SELECT descriptions = 'null' FROM revisions ORDER BY seq"), [true, false]);
    let revisions = shop.read(|db| db.revisions(shop.document(1).id));
    assert_eq!(revisions[0].descriptions, as_sold);
    assert_eq!(revisions[1].descriptions, corrected.descriptions);
    rebuild_equal(&ledger);
}

#[test]
fn what_rows_could_reorder_or_round_is_recalled_as_it_was_hashed() {
    let ledger = Ledger::in_memory().unwrap();
    let shop = Shop::open(&ledger, 1);
    for number in 1..=2 {
        let mut sale = shop.sale(number, 2);
        let lower = Percent::from_millionths(99_999).unwrap();
        sale.lines[1].tax = lower;
        sale.taxes =
            [sale.lines[0].tax, lower].map(|percent| TaxLine { percent, net: Money(100), tax: Money(10) }).into();
        sale.sold_at += chrono::TimeDelta::nanoseconds(999_999);
        sale.note = " two\nlines, \0 and \u{1F625} ".into();
        shop.sell(&sale, number, None, b"", b"");
    }
    shop.write(|tx| tx.add_request(&[shop.id(6, 2), shop.id(6, 1)], &shop.sent(b"<batch/>")));
    shop.write(|tx| tx.add_request(&[], &shop.sent(b"<probe/>")));
    let rebuilt = rebuild_equal(&ledger);
    assert_eq!(stored_bodies(&rebuilt), stored_bodies(&ledger));
}

#[test]
fn a_record_in_another_spelling_keeps_its_body() {
    let (ledger, shop) = busy_shop();
    let fields = br#"{ "seq": 4, "headers": [], "received_at": 0 }"#;
    shop.write(|tx| {
        tx.add_request(&[], &shop.sent(b"<probe/>"))?;
        tx.run("INSERT INTO replies (seq, headers, received_at) VALUES (4, '[]', 0)", [])?;
        tx.append("reply_received", 1, Some(Anchor(Chained::Replies, 4)), Body::from_bytes(fields), Kept::InJournal)
    });
    assert!(journal_shows(&rebuild_equal(&ledger), fields));
}

#[test]
fn a_long_body_is_deflated_and_its_damage_is_named() {
    let ledger = Ledger::in_memory().unwrap();
    let shop = Shop::open(&ledger, 1);
    shop.write(|tx| tx.set_setting("long", &"word ".repeat(1_000)));
    assert_eq!(column::<bool>(&ledger, "SELECT length(body) < 200 FROM journal WHERE is_deflated"), [true]);
    rebuild_equal(&ledger);

    tamper(&ledger, "UPDATE journal SET body = substr(body, 1, 20) WHERE is_deflated");
    assert!(faults(&ledger)[0].ends_with("was altered"));
    assert!(matches!(Ledger::rebuilt_from(&ledger), Err(Error::BrokenChain { .. })));
}

#[test]
fn an_altered_row_is_not_replayed() {
    for change in ["UPDATE sale_lines SET description = 'Tea'", "UPDATE sales SET prices = '?'", "DELETE FROM events"] {
        let (ledger, _) = busy_shop();
        tamper(&ledger, change);
        assert!(matches!(Ledger::rebuilt_from(&ledger), Err(Error::BrokenChain { .. })), "{change}");
    }
}

#[test]
fn a_request_keeps_its_documents_bytes_once_and_gives_them_back() {
    let ledger = Ledger::in_memory().unwrap();
    let shop = Shop::open(&ledger, 1);
    let signature: String = (0..60_u8).map(|at| hex::encode(Sha256::digest([at]))).collect();
    let document = format!("<NFe>{}<Signature>{signature}</Signature></NFe>", "<det>Tea</det>".repeat(50));
    let (request, reply) = (format!("<Envelope>{document}</Envelope>"), "<protNFe>100</protNFe>".repeat(20));
    let sale = shop.sale(1, 1);
    shop.sell(&sale, 1, None, b"", b"");
    let id = shop.document(1).id;
    shop.write(|tx| {
        tx.add_revision(&shop.document(1), &Revision { revision: 2, ..shop.revision(&sale, document.as_bytes()) })?;
        let seq = tx.add_request(&[id], &shop.sent(request.as_bytes()))?;
        let body = Some(reply.clone().into_bytes());
        tx.add_reply(seq, &Received { status: Some(200), headers: Vec::new(), body, error: None, at: sale.sold_at })
    });

    let stored = |column_of| column::<u32>(&ledger, &format!("SELECT length({column_of} WHERE is_deflated"))[0];
    assert!(stored("content) FROM revisions") < 2_500 && stored("body) FROM replies") < 50);
    assert!(stored("body) FROM requests") < 100);
    assert_eq!(shop.read(|db| db.latest_revision(id)).content, document.as_bytes());
    assert_eq!(shop.read(|db| db.answered_bodies(id)).pop(), Some((request.into_bytes(), reply.into_bytes())));
    let rebuilt = rebuild_equal(&ledger);
    let stored_plain = |body: &str| {
        let plain = format!("body = CAST('{body}' AS BLOB), is_deflated = 0, revision_seq = NULL");
        tamper(&rebuilt, &format!("UPDATE requests SET {plain} WHERE seq = 2"));
        ledger.differences(&rebuilt).unwrap()
    };
    assert_eq!(stored_plain(&format!("<Envelope>{document}</Envelope>")), NONE);
    assert_eq!(stored_plain("other"), ["requests row 2: it differs in body, is_deflated, revision_seq"]);

    tamper(&ledger, "UPDATE revisions SET content = substr(content, 1, 900) WHERE is_deflated");
    let named: Vec<_> = faults(&ledger).iter().map(|fault| fault.split(" (").next().unwrap().to_owned()).collect();
    assert_eq!(named, ["revisions row 2", "requests row 2"]);
}
