//! Which barcode goes on an NFC-e. SEFAZ rejects the whole sale over one whose prefix it does not know.

use sello_core::barcode;

use super::item::Item;

/// From the Portal Nacional's table of May 2025, less the ranges for a shop's own codes, coupons and receipts.
const PREFIXES: &str = "000-019 030-039 060-139 300-380 383 385 387 389 400-440 450-471 474-509 520-521 528-531 535 539-549 560 \
    569-579 590 594 599-601 603-604 608-609 611 613 615-616 618-629 640-649 690-709 729-746 750 754-755 759-771 \
    773 775 777-780 784 786 789-790 800-850 858-860 865 867-880 884-885 888 890 893 896 899-919 930-950 955 958 \
    960-969 977-979";

/// The code that was scanned. Where none was, the first of the product's that SEFAZ takes.
pub fn of<'a>(item: &Item<'a>) -> &'a str {
    let good = item.good;
    let candidates = match &good.scanned {
        _ if !item.sends_gtin => &[],
        Some(scanned) => std::slice::from_ref(scanned),
        None => &good.barcodes[..],
    };
    match candidates.iter().find(|code| is_accepted(code)) {
        // A GTIN-14 never starts with zero: that is a shorter code, padded.
        Some(code) if code.len() == 14 => code.strip_prefix('0').unwrap_or(code),
        Some(code) => code,
        None => "SEM GTIN",
    }
}

pub fn is_accepted(code: &str) -> bool {
    if !barcode::is_gtin(code) {
        return false;
    }
    let padded = barcode::lookup_key(code);
    let prefix = match padded.strip_prefix("000000") {
        // GS1 leaves eight-digit codes that start with zero to each company's own use.
        Some(gtin_8) if gtin_8.starts_with('0') => return false,
        Some(gtin_8) => &gtin_8[..3],
        None => &padded[1..4],
    };
    PREFIXES.split(' ').any(|range| {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        (first..=last).contains(&prefix)
    })
}
