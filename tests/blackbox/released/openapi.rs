//! What a later OpenAPI description breaks of an earlier one.

use serde_json::Value;

use super::schema::{Comparison, Direction, elements, members};

/// Each way in which a client of the `released` description may fail under the `current` one.
pub fn breaks(released: &Value, current: &Value) -> Vec<String> {
    let mut requests = Comparison::new(released, current, Direction::Request);
    let mut responses = Comparison::new(released, current, Direction::Response);
    let mut found = Vec::new();
    for (path, operations) in members(&released["paths"]) {
        for (method, old) in members(operations) {
            let route = format!("{} {path}", method.to_uppercase());
            let Some(new) = current["paths"][path].get(method) else {
                found.push(format!("{route} is gone"));
                continue;
            };
            if old["security"].is_null() && !new["security"].is_null() {
                found.push(format!("{route} now needs a key"));
            }
            found.extend(parameter_breaks(&mut requests, &route, old, new));
            if new["requestBody"]["required"] == true && old["requestBody"]["required"] != true {
                found.push(format!("{route} body is now required"));
            }
            found.extend(body_breaks(
                &mut requests,
                &format!("{route} body"),
                &old["requestBody"],
                &new["requestBody"],
            ));
            for (status, old_response) in members(&old["responses"]) {
                let place = format!("{route} {status}");
                match new["responses"].get(status) {
                    Some(response) => found.extend(body_breaks(&mut responses, &place, old_response, response)),
                    None => found.push(format!("{place} is gone")),
                }
            }
        }
    }
    found
}

fn namesake<'a>(operation: &'a Value, parameter: &Value) -> Option<&'a Value> {
    elements(&operation["parameters"]).find(|it| it["name"] == parameter["name"] && it["in"] == parameter["in"])
}

fn parameter_breaks(comparison: &mut Comparison, route: &str, old: &Value, new: &Value) -> Vec<String> {
    let place = |parameter: &Value| format!("{route} parameter {}", parameter["name"].as_str().unwrap());
    let mut found = Vec::new();
    for parameter in elements(&old["parameters"]) {
        match namesake(new, parameter) {
            Some(now) => found.extend(comparison.breaks(&place(parameter), &parameter["schema"], &now["schema"])),
            None => found.push(format!("{} is gone", place(parameter))),
        }
    }
    for parameter in elements(&new["parameters"]).filter(|it| it["required"] == true) {
        if namesake(old, parameter).is_none_or(|before| before["required"] != true) {
            found.push(format!("{} is now required", place(parameter)));
        }
    }
    found
}

fn body_breaks(comparison: &mut Comparison, place: &str, old: &Value, new: &Value) -> Vec<String> {
    let mut found = Vec::new();
    for (content_type, content) in members(&old["content"]) {
        match new["content"].get(content_type) {
            Some(now) => found.extend(comparison.breaks(place, &content["schema"], &now["schema"])),
            None => found.push(format!("{place} is no longer {content_type}")),
        }
    }
    found
}

mod tests {
    use serde_json::json;

    use super::*;

    fn named(name: &str) -> Value {
        json!({"$ref": format!("#/components/schemas/{name}")})
    }

    fn variant(state: &str, field: &str) -> Value {
        let properties = json!({"state": {"type": "string", "enum": [state]}, field: {"type": "string"}});
        json!({"type": "object", "required": ["state", field], "properties": properties})
    }

    fn sample() -> Value {
        json!({
            "paths": {"/sales": {"post": {
                "parameters": [{"name": "limit", "in": "query", "schema": {"type": "integer", "maximum": 100, "default": 20}}],
                "requestBody": {"content": {"json": {"schema": named("Order")}}},
                "responses": {"201": {"content": {"json": {"schema": named("Sale")}, "pdf": {}}}},
            }}},
            "components": {"schemas": {
                "Order": {"type": "object", "required": ["amount"], "properties": {
                    "amount": {"oneOf": [{"type": "string"}, {"type": "number"}]},
                    "method": {"type": "string", "enum": ["cash", "card"]},
                    "note": {"type": ["string", "null"]},
                }},
                "Row": {"type": "object", "required": ["id"], "properties": {"id": {"type": "string", "format": "uuid"}}},
                "Sale": {"allOf": [named("Row"), {"type": "object", "required": ["link"], "properties": {
                    "counts": {"type": "object", "additionalProperties": {"type": "integer"}},
                    "link": named("Link"),
                    "note": {"type": ["string", "null"]},
                    "refunds": {"type": "array", "items": named("Sale")},
                    "status": {"type": "string", "enum": ["pending", "success"]},
                    "taxes": {"type": "array", "items": {"type": "string"}},
                }}]},
                "Link": {"oneOf": [variant("up", "since"), variant("down", "message")]},
            }},
        })
    }

    /// Sets what is at `path`, or removes it for null. The path starts at a schema's name, or at `post`.
    fn breaks_after(path: &str, value: Value) -> Vec<String> {
        let root = if path.starts_with("post") { "/paths/~1sales" } else { "/components/schemas" };
        let pointer = format!("{root}/{path}");
        let (parent, name) = pointer.rsplit_once('/').unwrap();
        let mut altered = sample();
        let parent = altered.pointer_mut(parent).unwrap().as_object_mut().unwrap();
        if value.is_null() {
            parent.remove(name).unwrap();
        } else {
            parent.insert(name.into(), value);
        }
        breaks(&sample(), &altered)
    }

    #[track_caller]
    fn assert_break(path: &str, value: Value, expected: &str) {
        let found = breaks_after(path, value);
        assert_eq!(found.first(), Some(&format!("POST /sales {expected}")), "{found:?}");
    }

    #[test]
    fn a_lost_route_parameter_status_or_content_type_is_found() {
        assert_eq!(breaks(&sample(), &json!({"paths": {}})), ["POST /sales is gone"]);
        assert_break("post", Value::Null, "is gone");
        assert_break("post/security", json!([{"key": []}]), "now needs a key");
        assert_break("post/parameters", json!([]), "parameter limit is gone");
        assert_break("post/parameters/0/in", json!("header"), "parameter limit is gone");
        assert_break("post/responses/201", Value::Null, "201 is gone");
        assert_break("post/responses/201/content/pdf", Value::Null, "201 is no longer pdf");
        assert_break("post/requestBody", Value::Null, "body is no longer json");
    }

    #[test]
    fn a_request_that_is_no_longer_accepted_is_found() {
        assert_break("post/parameters/0/required", json!(true), "parameter limit is now required");
        assert_break("post/parameters/0/schema/type", json!("string"), "parameter limit can no longer be integer");
        assert_break("post/parameters/0/schema/maximum", json!(50), "parameter limit has a stricter maximum");
        assert_break("post/parameters/0/schema/minimum", json!(1), "parameter limit has a stricter minimum");
        assert_break("post/parameters/0/schema/default", json!(10), "parameter limit has another default");
        assert_break("post/requestBody/required", json!(true), "body is now required");
        assert_break("Order/required", json!(["amount", "note"]), "body.note is now required");
        assert_break("Order/required", json!(["amount", "till"]), "body.till is now required");
        assert_break("Order/properties/note", Value::Null, "body.note is gone");
        assert_break("Order/properties/note/type", json!("string"), "body.note can no longer be null");
        assert_break("Order/properties/note/format", json!("uuid"), "body.note has a stricter format");
        assert_break("Order/properties/amount", json!({"type": "string"}), "body.amount can no longer be number");
        assert_break("Order/properties/method/enum", json!(["cash"]), "body.method can no longer be \"card\"");
    }

    #[test]
    fn a_response_that_promises_less_is_found() {
        let nullable = json!({"oneOf": [{"type": "null"}, named("Link")]});
        let maybe_bare = json!({"oneOf": [named("Sale"), named("Row")]});
        let field = |path: &str| format!("Sale/allOf/1/properties/{path}");
        assert_break("Row/properties/id", Value::Null, "201.id is gone");
        assert_break("Row/required", json!([]), "201.id is now optional");
        assert_break("Row/properties/id/type", json!("integer"), "201.id can no longer be string");
        assert_break("Row/properties/id/type", json!(["string", "null"]), "201.id has a new shape: null");
        assert_break("Row/properties/id/format", json!("date"), "201.id has another format");
        assert_break(&field("link"), nullable, "201.link has a new shape: null");
        assert_break(&field("taxes/items/type"), json!("object"), "201.taxes[] can no longer be string");
        assert_break(&field("counts/additionalProperties"), json!({}), "201.counts[] can no longer be integer");
        assert_break(&field("status/enum"), json!(["pending", "done"]), "201.status can no longer be \"success\"");
        assert_break("Link/oneOf/1/properties/message", Value::Null, "201.link.message is gone");
        assert_break("Link/oneOf", json!([variant("up", "since")]), "201.link.message is gone");
        assert_break("post/responses/201/content/json/schema", maybe_bare, "201 has a new shape: object");
    }

    #[test]
    fn additions_and_new_names_for_schemas_break_nothing() {
        let renamed = serde_json::from_str(&sample().to_string().replace("Sale", "Transaction")).unwrap();
        assert_eq!(breaks(&sample(), &renamed), Vec::<String>::new());
        let three_states = json!([variant("paused", "until"), variant("down", "message"), variant("up", "since")]);
        for (path, value) in [
            ("post/responses/200", json!({})),
            ("post/parameters/0/schema/maximum", json!(500)),
            ("Order/required", json!([])),
            ("Order/properties/till", json!({"type": "string"})),
            ("Order/properties/method/enum", json!(["pix", "card", "cash"])),
            ("Row/properties/till", json!({"type": "string"})),
            ("Sale/allOf/1/required", json!(["link", "note"])),
            ("Sale/allOf/1/properties/note/type", json!("string")),
            ("Sale/allOf/1/properties/status/enum", json!(["pending", "success", "held"])),
            ("Link/oneOf", three_states),
        ] {
            assert_eq!(breaks_after(path, value), Vec::<String>::new(), "{path}");
        }
    }
}
