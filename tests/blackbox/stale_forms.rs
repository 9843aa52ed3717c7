//! A change touches only what it names, and adding never replaces.

use crate::support::*;

#[test]
fn a_namesake_is_refused_by_add_and_replaced_only_by_the_released_put() {
    let site = Site::demo();
    let jose = site.ok("POST", "/v1/staff", json!({"name": "José", "role": "manager", "pin": "2468"}));
    let namesake = json!({"name": "jose", "role": "manager", "pin": "1357"});
    site.refused("POST", "/v1/staff", namesake.clone(), (409, "name_taken"));
    site.ok("PATCH", &format!("/v1/staff/{}", text(&jose["id"])), json!({"name": "José Luis"}));
    assert_eq!(site.ok("POST", "/v1/till-session", json!({"pin": "2468"}))["name"], "José Luis");
    let added = site.ok("POST", "/v1/staff", namesake.clone());
    assert_eq!(site.ok("PUT", "/v1/staff", namesake)["id"], added["id"]);
}

#[test]
fn two_edits_of_one_thing_both_stand() {
    let site = Site::demo();
    let product = format!("/v1/products/{}", text(&site.get("/v1/products?search=10001")["data"][0]["id"]));
    for (path, within, edits) in [
        (&*product, "/data/0", [json!({"price": "4.50"}), json!({"name": "Coffee"})]),
        ("/v1/till-rules", "", [json!({"idle_lock_s": 60}), json!({"needs_manager": ["open_item"]})]),
        ("/v1/backups", "/plan", [json!({"keep": 3}), json!({"every_hours": 6})]),
    ] {
        edits.iter().for_each(|edit| drop(site.ok("PATCH", path, edit.clone())));
        let stored = site.get(if path == product { "/v1/products?search=10001" } else { path });
        for (field, value) in edits.iter().flat_map(|edit| edit.as_object().unwrap()) {
            assert_eq!(&stored.pointer(within).unwrap()[field], value, "{path}");
        }
    }
    site.ok("PATCH", &product, json!({"add_barcodes": ["A1", "A2"]}));
    let edited = site.ok("PATCH", &product, json!({"add_barcodes": ["A3"], "remove_barcodes": ["A1"]}));
    assert_eq!(edited["barcodes"], json!(["9520000100018", "A2", "A3"]));

    let mut as_released = site.get("/v1/till-rules");
    as_released.as_object_mut().unwrap().remove("needs_manager");
    assert_eq!(site.ok("PUT", "/v1/till-rules", as_released)["needs_manager"], json!(["open_item"]));
}
