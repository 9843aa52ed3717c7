//! Whatever is chosen as a product list.
#![no_main]

use libfuzzer_sys::fuzz_target;
use sello_catalogue::{Listings, Table};
use sello_core::money::Currency;

fuzz_target!(|file: &[u8]| {
    let Ok(table) = Table::read(file) else { return };
    let roles = table.guess_roles();
    for column in 0..roles.len() {
        table.samples(column);
    }
    let Ok(listings) = Listings::of(&table, &roles, Currency::EUR) else { return };
    listings.highest_short_code();
    assert_eq!(listings.count(), table.row_count());
});
