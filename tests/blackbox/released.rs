//! Programs and scripts written for a release must keep working: nothing that it offered is gone or changed.

mod command_line;
mod openapi;
mod schema;

use std::{fs, path::Path};

use crate::{references::references, support::*};

/// What the server describes, and the `/desktop` routes, which only the window has. A test of the api crate keeps
/// `ui/openapi.json` true to those.
fn current_descriptions() -> [Value; 2] {
    let served = Site::demo().get("/openapi.json");
    let of_window = serde_json::from_str(include_str!("../../ui/openapi.json")).unwrap();
    [served, of_window]
}

#[test]
#[ignore = "needs ../shared"]
fn every_released_route_and_field_is_still_there() {
    let [served, of_window] = current_descriptions();
    let mut releases = 0;
    for file in fs::read_dir(references("released")).unwrap() {
        let file = file.unwrap();
        let name = file.file_name().into_string().unwrap();
        if !name.starts_with("openapi-") || !name.ends_with(".json") {
            continue;
        }
        let mut released: Value = serde_json::from_slice(&fs::read(file.path()).unwrap()).unwrap();
        let mut breaks = openapi::breaks(&released, &of_window);
        released["paths"].as_object_mut().unwrap().retain(|path, _| !path.starts_with("/desktop/"));
        assert!(released["paths"]["/v1/transactions"].is_object(), "{name} does not describe Sello");
        breaks.extend(openapi::breaks(&released, &served));
        breaks.sort();
        breaks.dedup();
        assert!(breaks.is_empty(), "{name} is not honoured:\n{}", breaks.join("\n"));
        releases += 1;
    }
    assert!(releases > 0, "../shared/released holds no description");
}

#[test]
fn every_released_command_and_flag_is_still_there() {
    let current = command_line::synopsis(Path::new(env!("CARGO_BIN_EXE_sello")));
    let breaks = command_line::breaks(include_str!("../formats/sello-0621d46.txt"), &current);
    assert!(breaks.is_empty(), "{}\n\nThe command line is now:\n{current}", breaks.join("\n"));
}
