use crate::support::*;

const NEEDS_MANAGER: (u16, &str) = (403, "manager_required");

#[test]
fn overrides_and_large_discounts_need_a_manager_and_are_audited() {
    let site = Site::demo();
    let till = site.cashier();
    let approved = till.with_header("sello-manager-pin", "2468");
    till.ok("POST", "/v1/basket/lines", json!({"sku": "10001", "quantity": 10}));
    till.refused("POST", "/v1/basket/lines", json!({"sku": "10002", "unit_price": "0.01"}), NEEDS_MANAGER);
    till.refused("POST", "/v1/basket/lines", json!({"sku": "10002", "discount": {"percent": 50}}), NEEDS_MANAGER);
    till.refused("PATCH", "/v1/basket/lines/0", json!({"unit_price": "4.00"}), NEEDS_MANAGER);
    till.refused("PATCH", "/v1/basket", json!({"discount": {"percent": 11}}), NEEDS_MANAGER);
    assert_eq!(till.ok("PATCH", "/v1/basket/lines/0", json!({"discount": {"amount": "4.35"}}))["total"], "39.15");
    // Neither stacking discounts nor shrinking the line under one gets round the limit.
    till.refused("PATCH", "/v1/basket", json!({"discount": {"percent": 10}}), NEEDS_MANAGER);
    till.refused("PATCH", "/v1/basket/lines/0", json!({"quantity": 1}), NEEDS_MANAGER);

    approved.ok("PATCH", "/v1/basket/lines/0", json!({"unit_price": "4.00"}));
    let basket =
        till.ok("POST", "/v1/basket/lines", json!({"description": "Delivery", "unit_price": "5", "tax_percent": 21}));
    let sale = till.ok(
        "POST",
        "/v1/basket/pay",
        json!({"basket_id": basket["id"], "payments": [{"method": "card", "amount": "40.65"}]}),
    );
    assert_eq!(sale["sold_by"], "Cashier");
    approved.ok("POST", &site.about(&sale, "/cancel"), json!({"reason": "Test"}));

    let audit = site.get("/v1/audit?limit=4")["data"].clone();
    assert_eq!(column(&audit, "action"), ["sale_cancelled", "open_item", "large_discount", "price_override"]);
    let approved = "Cashier, approved by Manager";
    assert_eq!(column(&audit, "actor"), [approved, "Cashier", approved, approved]);
}

#[test]
fn a_pin_switches_the_person_and_a_restart_or_removal_locks_the_till() {
    let mut site = Site::demo();
    site.refused(
        "PUT",
        "/v1/staff",
        json!({"name": "Alone", "role": "cashier", "pin": "1111"}),
        (409, "needs_manager"),
    );
    site.refused("PUT", "/v1/staff", json!({"name": "Short", "role": "manager", "pin": "12"}), (400, "invalid_pin"));
    let key = site.cashier().key;
    let presence = |site: &Site| site.with_key(&key).get("/v1/status")["presence"].clone();
    let manager = site.with_key(&key).ok("POST", "/v1/till-session", json!({"pin": "2468"}));
    assert_eq!(presence(&site)["member"], manager);
    site.with_key(&key).refused(
        "DELETE",
        &format!("/v1/staff/{}", text(&manager["id"])),
        Value::Null,
        (409, "needs_manager"),
    );

    site.crash_and_restart();
    assert_eq!(presence(&site)["state"], "locked");
    let cashier = site.with_key(&key).ok("POST", "/v1/till-session", json!({"pin": "1357"}));
    site.ok("DELETE", &format!("/v1/staff/{}", text(&cashier["id"])), Value::Null);
    assert_eq!(presence(&site)["state"], "locked");

    for _ in 0..5 {
        site.with_key(&key).refused("POST", "/v1/till-session", json!({"pin": "1357"}), (403, "wrong_pin"));
    }
    site.with_key(&key).refused("POST", "/v1/till-session", json!({"pin": "2468"}), (403, "pin_locked"));
    assert_eq!(site.get("/v1/audit")["data"][0]["action"], "pins_locked");
}
