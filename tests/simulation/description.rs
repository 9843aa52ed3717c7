//! The file from which the UI's TypeScript types are generated.

use std::{env, fs};

#[test]
fn the_committed_description_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../ui/openapi.json");
    let current = sello_api::whole_description().unwrap() + "\n";
    if env::var_os("UPDATE_OPENAPI").is_some() {
        fs::write(path, &current).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == current, "ui/openapi.json is stale: run `make generated`");
}
