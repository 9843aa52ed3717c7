//! Whatever a scanner sends.
#![no_main]

use libfuzzer_sys::fuzz_target;
use sello_core::barcode::{is_gtin, lookup_key, scale_label};

fuzz_target!(|code: &str| {
    let key = lookup_key(code);
    assert_eq!(lookup_key(&key), key);
    assert!(!is_gtin(code) || is_gtin(&key));
    if let Some(label) = scale_label(code, &[2, 20], &[21, 29]) {
        assert!(is_gtin(code.trim()) && label.sku.len() == 5);
    }
});
