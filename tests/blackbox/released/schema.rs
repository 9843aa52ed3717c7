//! What a later JSON schema breaks of an earlier one. Shapes are compared, never the names of schemas.

use serde_json::{Value, json};

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    /// All that a client could send must still be accepted.
    Request,
    /// All that a client could rely on must still be there.
    Response,
}

pub struct Comparison<'a> {
    /// The whole descriptions, in which each `$ref` is looked up.
    released: &'a Value,
    current: &'a Value,
    direction: Direction,
    /// The pairs of schemas that are being compared, so that one which holds itself comes to an end.
    under_way: Vec<(Value, Value)>,
}

pub fn members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

pub fn elements(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

/// The plain shapes that a schema allows: each has one type, at most one value (`const`), and no `$ref` or `…Of`.
fn shapes(description: &Value, schema: &Value) -> Vec<Value> {
    let mut choices: Vec<Vec<Value>> = Vec::new();
    let of = |part: &Value| shapes(description, part);
    for (keyword, value) in members(schema) {
        match keyword.as_str() {
            "$ref" => choices.push(of(description.pointer(&value.as_str().unwrap()[1..]).unwrap())),
            "allOf" => choices.extend(elements(value).map(of)),
            "oneOf" | "anyOf" => choices.push(elements(value).flat_map(of).collect()),
            "type" if value.is_array() => choices.push(elements(value).map(|it| json!({"type": it})).collect()),
            "enum" => choices.push(elements(value).map(|it| json!({"const": it})).collect()),
            _ => choices.push(vec![json!({keyword: value})]),
        }
    }
    let mut found = vec![json!({})];
    for choice in choices {
        found = found.iter().flat_map(|shape| choice.iter().map(|part| merged(shape, part))).collect();
    }
    found
}

fn merged(shape: &Value, part: &Value) -> Value {
    let mut whole = shape.clone();
    for (keyword, value) in members(part) {
        match (&mut whole[keyword], value) {
            (Value::Object(held), Value::Object(more)) => held.extend(more.clone()),
            (Value::Array(held), Value::Array(more)) => held.extend(more.clone()),
            (held, _) => *held = value.clone(),
        }
    }
    whole
}

fn requires(shape: &Value, field: &str) -> bool {
    elements(&shape["required"]).any(|name| name == field)
}

fn label(shape: &Value) -> String {
    match shape.get("const") {
        Some(value) => value.to_string(),
        None => shape["type"].as_str().unwrap_or("anything").to_owned(),
    }
}

/// The field and value that tell a variant of a union from the others.
fn tag(description: &Value, shape: &Value) -> Option<(String, Value)> {
    members(&shape["properties"]).find_map(|(field, schema)| match &shapes(description, schema)[..] {
        [only] if requires(shape, field) => Some((field.clone(), only.get("const")?.clone())),
        _ => None,
    })
}

impl<'a> Comparison<'a> {
    pub fn new(released: &'a Value, current: &'a Value, direction: Direction) -> Self {
        Self { released, current, direction, under_way: Vec::new() }
    }

    /// Each break is a sentence that starts with `place`.
    pub fn breaks(&mut self, place: &str, old: &Value, new: &Value) -> Vec<String> {
        let pair = (old.clone(), new.clone());
        if self.under_way.contains(&pair) {
            return Vec::new();
        }
        self.under_way.push(pair);
        let old_shapes = shapes(self.released, old);
        let new_shapes = shapes(self.current, new);
        let mut found = Vec::new();
        let mut successors = Vec::new();
        for old in &old_shapes {
            match self.successor(place, old, &new_shapes) {
                Some((new, breaks)) => {
                    successors.push(new);
                    found.extend(breaks);
                }
                None if self.direction == Direction::Response && old["type"] == "null" => {}
                None => found.push(format!("{place} can no longer be {}", label(old))),
            }
        }
        if self.direction == Direction::Response && found.is_empty() {
            for new in new_shapes.iter().filter(|new| !successors.contains(new)) {
                if !self.is_foreseen(place, &old_shapes, new) {
                    found.push(format!("{place} has a new shape: {}", label(new)));
                }
            }
        }
        self.under_way.pop();
        found
    }

    /// The new shape that comes closest to the old one, with what it breaks.
    fn successor<'n>(&mut self, place: &str, old: &Value, new_shapes: &'n [Value]) -> Option<(&'n Value, Vec<String>)> {
        let candidates: Vec<_> = new_shapes.iter().filter(|new| self.could_succeed(old, new)).collect();
        let judged = candidates.into_iter().map(|new| (new, self.shape_breaks(place, old, new)));
        judged.min_by_key(|(_, breaks)| breaks.len())
    }

    fn could_succeed(&self, old: &Value, new: &Value) -> bool {
        let is_within = match self.direction {
            Direction::Request => new["type"].is_null() || (old["type"] == "integer" && new["type"] == "number"),
            Direction::Response => old["type"].is_null(),
        };
        let keeps_value = new["const"].is_null() || new["const"] == old["const"];
        (old["type"] == new["type"] || is_within) && keeps_value
    }

    /// A response may gain values of an enum and variants of a tagged union, but no type and no object with less in it.
    fn is_foreseen(&mut self, place: &str, old_shapes: &[Value], new: &Value) -> bool {
        let new_tag = tag(self.current, new);
        old_shapes.iter().filter(|old| old["type"].is_null() || old["type"] == new["type"]).any(|old| {
            let is_new_variant = tag(self.released, old).zip(new_tag.as_ref()).is_some_and(|(old, new)| old.0 == new.0);
            is_new_variant || self.shape_breaks(place, old, new).is_empty()
        })
    }

    fn shape_breaks(&mut self, place: &str, old: &Value, new: &Value) -> Vec<String> {
        let mut found = match self.direction {
            Direction::Request => new_demands(place, old, new),
            Direction::Response => lost_promises(place, old, new),
        };
        for (field, schema) in members(&old["properties"]) {
            match new["properties"].get(field) {
                Some(new_schema) => found.extend(self.breaks(&format!("{place}.{field}"), schema, new_schema)),
                None => found.push(format!("{place}.{field} is gone")),
            }
        }
        for keyword in ["items", "additionalProperties"] {
            match &new[keyword] {
                _ if !old[keyword].is_object() => {}
                Value::Bool(false) => found.push(format!("{place}[] is gone")),
                schema => found.extend(self.breaks(&format!("{place}[]"), &old[keyword], schema)),
            }
        }
        found
    }
}

fn new_demands(place: &str, old: &Value, new: &Value) -> Vec<String> {
    let mut found = Vec::new();
    for field in elements(&new["required"]).filter_map(Value::as_str) {
        if !requires(old, field) {
            found.push(format!("{place}.{field} is now required"));
        }
    }
    for (keyword, limit) in members(new) {
        let old_limit = old[keyword].as_f64();
        let is_stricter = match keyword.as_str() {
            "minimum" | "minLength" | "minItems" => old_limit.is_none_or(|old| limit.as_f64() > Some(old)),
            "maximum" | "maxLength" | "maxItems" => old_limit.is_none_or(|old| limit.as_f64() < Some(old)),
            "format" => old["format"] != *limit && limit != "int64" && limit != "double",
            "pattern" | "uniqueItems" => old[keyword] != *limit,
            _ => false,
        };
        if is_stricter {
            found.push(format!("{place} has a stricter {keyword}"));
        }
    }
    if !old["default"].is_null() && !new["default"].is_null() && old["default"] != new["default"] {
        found.push(format!("{place} has another default"));
    }
    found
}

fn lost_promises(place: &str, old: &Value, new: &Value) -> Vec<String> {
    let mut found = Vec::new();
    for (field, _) in members(&new["properties"]) {
        if requires(old, field) && !requires(new, field) {
            found.push(format!("{place}.{field} is now optional"));
        }
    }
    if !old["format"].is_null() && old["format"] != new["format"] {
        found.push(format!("{place} has another format"));
    }
    found
}
