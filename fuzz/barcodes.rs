//! Whatever a scanner sends, or a manager types as a scale's layout.
#![no_main]

use libfuzzer_sys::fuzz_target;
use sello_core::{
    barcode::{is_gtin, lookup_key},
    scale::{Layout, ScaleLabel},
};

fuzz_target!(|code: &str| {
    let key = lookup_key(code);
    assert_eq!(lookup_key(&key), key);
    assert!(!is_gtin(code) || is_gtin(&key));
    if let Some(label) = ScaleLabel::read(code, &[Layout::of_weight(2), Layout::of_price(21)]) {
        assert!(is_gtin(code.trim()) && label.item.len() == 5);
    }
    if let Ok(layout) = code.parse() {
        assert!(ScaleLabel::read("2010005003478", &[layout]).is_none_or(|label| is_gtin(&label.base_code)));
    }
});
