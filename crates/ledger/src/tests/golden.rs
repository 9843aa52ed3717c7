//! The bytes of each kind of record, and the hashes that link them.

use std::{env, fs, path::Path};

use crate::tests::company_samples::shop_with_a_past_till;

/// A changed line means that stored journals would no longer read or verify, unless only the sample changed.
#[test]
fn records_match_the_golden_file() {
    let (ledger, shop) = shop_with_a_past_till();
    let mut listing = String::new();
    let listed = ledger.read(|db| {
        db.walk_journal(|link, body| {
            listing += &format!("{} v{} {}\n", link.kind, link.version, String::from_utf8_lossy(body.fields));
            if let Some(enclosure) = body.enclosure {
                listing += &format!("  encloses {}\n", String::from_utf8_lossy(enclosure));
            }
            Ok(())
        })
    });
    listed.unwrap();
    listing += &format!("head {}\n", shop.read(|db| db.chain_head()));

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/tests/records.txt");
    if env::var_os("UPDATE_GOLDEN").is_some() {
        fs::write(&path, &listing).unwrap();
    }
    let golden = fs::read_to_string(&path).unwrap();
    for (made, kept) in listing.lines().zip(golden.lines()) {
        assert_eq!(made, kept);
    }
    assert_eq!(listing.lines().count(), golden.lines().count());
}
