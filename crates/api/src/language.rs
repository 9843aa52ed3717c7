//! Puts an answer's sentences into the language that `Accept-Language` asks for. Codes and data stay as they are.

use axum::{
    body::Body,
    extract::Request,
    http::{HeaderMap, header},
    middleware::Next,
    response::Response,
};
use sello_core::language::Language;
use serde_json::Value;

/// The fields that hold Sello's own words.
const SENTENCES: [&str; 10] =
    ["error", "error_message", "help", "label", "last_error", "message", "obstacle", "title", "trouble", "warnings"];
/// These are shown as they were recorded.
const VERBATIM: [&str; 3] = ["/evidence", "/exchanges", "/openapi.json"];

pub(crate) fn asked_in(headers: &HeaderMap) -> Option<Language> {
    let asked = headers.get(header::ACCEPT_LANGUAGE)?.to_str().ok()?.parse().ok();
    asked.filter(|language| *language != Language::English)
}

pub(crate) async fn translate(request: Request, next: Next) -> Response {
    let asked = asked_in(request.headers());
    let is_verbatim = VERBATIM.iter().any(|ending| request.uri().path().ends_with(ending));
    let response = next.run(request).await;
    let is_json = response.headers().get(header::CONTENT_TYPE).is_some_and(|it| it == "application/json");
    let wanted = is_json && !(is_verbatim && response.status().is_success());
    match asked.filter(|_| wanted) {
        Some(language) => in_language(response, language).await,
        None => response,
    }
}

pub(crate) async fn in_language(response: Response, language: Language) -> Response {
    let (mut head, body) = response.into_parts();
    let bytes = axum::body::to_bytes(body, usize::MAX).await.unwrap_or_default();
    let mut answer = serde_json::from_slice(&bytes).unwrap_or_default();
    say(&mut answer, language, false);
    head.headers.remove(header::CONTENT_LENGTH);
    Response::from_parts(head, Body::from(answer.to_string()))
}

fn say(value: &mut Value, language: Language, is_sentence: bool) {
    match value {
        Value::Array(values) => values.iter_mut().for_each(|value| say(value, language, is_sentence)),
        Value::Object(fields) => {
            // A printer's `detail` is Sello's own words, and an audit record's is not.
            let is_printer = fields.contains_key("condition");
            for (name, value) in fields {
                say(value, language, SENTENCES.contains(&name.as_str()) || (is_printer && name == "detail"));
            }
        }
        Value::String(text) if is_sentence => *text = language.say(text),
        _ => {}
    }
}
