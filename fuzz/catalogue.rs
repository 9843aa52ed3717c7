//! Whatever is chosen as a product list, a delivery or a count.
#![no_main]

use libfuzzer_sys::fuzz_target;
use sello_catalogue::{Listings, StockFile, Table};
use sello_core::money::Currency;

fuzz_target!(|file: &[u8]| {
    let _ = [StockFile::of_delivery(file), StockFile::of_count(file)];
    let Ok(table) = Table::read(file) else { return };
    let roles = table.layout().roles;
    for column in 0..roles.len() {
        table.samples(column);
    }
    let Ok(listings) = Listings::of(&table, &roles, Default::default(), Currency::EUR) else { return };
    listings.highest_short_code();
    assert_eq!(listings.count(), table.row_count());
});
