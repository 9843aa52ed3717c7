//! A request to a provider, with the only thing that can read its reply.

use sello_core::{Message, card_number, charge::Answer, limits, message};
use sello_fiscal::{HttpReply, HttpRequest};
use serde::de::DeserializeOwned;
use serde_json::Value;

const USER_AGENT: &str = concat!("Sello/", env!("CARGO_PKG_VERSION"));

type ReadReply<T> = dyn FnOnce(&HttpReply) -> Reading<T> + Send + Sync;

pub struct Call<T> {
    pub request: HttpRequest,
    pub read: Box<ReadReply<T>>,
}

pub enum Reading<T> {
    Done(T),
    /// It takes another request to tell, which moves no money.
    Next(Box<Call<T>>),
}

impl<T> Call<T> {
    pub(crate) fn new(request: HttpRequest, read: impl FnOnce(&HttpReply) -> T + Send + Sync + 'static) -> Self {
        Self::leading_on(request, |reply| Reading::Done(read(reply)))
    }

    pub(crate) fn leading_on(
        request: HttpRequest,
        read: impl FnOnce(&HttpReply) -> Reading<T> + Send + Sync + 'static,
    ) -> Self {
        Self { request, read: Box::new(read) }
    }

    pub(crate) fn next(self) -> Reading<T> {
        Reading::Next(Box::new(self))
    }
}

pub(crate) fn json_request(method: &'static str, url: String, body: Option<Value>) -> HttpRequest {
    let content_type = body.as_ref().map(|_| ("content-type", "application/json"));
    let headers = [("user-agent", USER_AGENT), ("accept", "application/json")].into_iter().chain(content_type);
    HttpRequest {
        method,
        url,
        headers: headers.map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
        secret_headers: Vec::new(),
        body: body.map(|body| body.to_string().into()).unwrap_or_default(),
        tls: None,
    }
}

pub(crate) fn authorised(request: HttpRequest, scheme: &str, credentials: &str) -> HttpRequest {
    HttpRequest { secret_headers: vec![("authorization".into(), format!("{scheme} {credentials}"))], ..request }
}

/// The body of a reply that reports success, or else what went wrong.
pub(crate) fn success<T: DeserializeOwned>(reply: &HttpReply) -> Result<T, Message> {
    if !(200..300).contains(&reply.status) {
        return Err(complaint(reply));
    }
    serde_json::from_slice(&reply.body).map_err(|_| unreadable())
}

/// A proxy's own 404 page says nothing of a payment.
pub(crate) fn is_not_found(reply: &HttpReply) -> bool {
    reply.status == 404 && serde_json::from_slice(&reply.body).is_ok_and(|body: Value| body.is_object())
}

pub(crate) fn unreadable() -> Message {
    message!("provider-unreadable")
}

/// For a request that moves money, and did not succeed. Only a client error says that nothing was done.
pub(crate) fn failure(reply: &HttpReply) -> Answer {
    match reply.status {
        401 | 429 => Answer::NotTaken(complaint(reply)),
        408 => Answer::Unclear(complaint(reply)),
        400..500 => Answer::Refused(complaint(reply)),
        _ => Answer::Unclear(complaint(reply)),
    }
}

/// With the provider's own words, wherever its kind of error body has them.
pub(crate) fn complaint(reply: &HttpReply) -> Message {
    let status = reply.status.to_string();
    if matches!(reply.status, 401 | 403) {
        return message!("provider-refused-credentials", status = status);
    }
    let body: Value = serde_json::from_slice(&reply.body).unwrap_or_default();
    let places =
        ["/violacoes/0/razao", "/detail", "/message", "/errors/detail", "/error_description", "/errors", "/title"];
    match places.iter().find_map(|place| body.pointer(place)) {
        Some(Value::String(words)) => own_words(words),
        Some(other) => own_words(&other.to_string()),
        None => message!("provider-status", status = status),
    }
}

pub(crate) fn own_words(words: &str) -> Message {
    Message::verbatim(card_number::masked_text(words).chars().take(limits::NOTE_CHARS).collect::<String>())
}

/// Whether a provider's id or code may be kept, printed and put in an address.
pub(crate) fn is_plain_id(id: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
    (1..=limits::CODE_CHARS).contains(&id.len()) && id.bytes().all(is_plain)
}
