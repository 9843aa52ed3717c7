//! A desktop till whose shop is on another machine: the window's requests go there, under the key of its pairing.

use std::{fs, path::PathBuf, time::Duration};

use axum::{
    extract::Request,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use reqwest::Client;
use sello_core::message;
use sello_shop::{FolderPath, Result, lan};
use sello_system::privacy::write_secret;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::ApiError;

/// Longer than the longest wait at the counter.
const ANSWER_WAIT: Duration = Duration::from_secs(75);

#[derive(Clone, Serialize, Deserialize)]
struct Pairing {
    url: String,
    key: String,
    /// The server's certificate in DER, if no authority vouches for it. No other is accepted then.
    pinned: Option<Vec<u8>>,
}

#[derive(Clone)]
pub(crate) struct Remote {
    pairing: Pairing,
    client: Client,
}

fn file_in(folder: &FolderPath) -> PathBuf {
    folder.join("pairing.json")
}

fn unreachable(error: reqwest::Error) -> ApiError {
    ApiError::new(StatusCode::SERVICE_UNAVAILABLE, "no_connection", lan::unreachable(error))
}

/// The headers of a request, for another that is made on its behalf.
fn without_body(headers: &HeaderMap) -> HeaderMap {
    let mut headers = headers.clone();
    headers.remove(header::CONTENT_LENGTH);
    headers.remove("idempotency-key");
    headers
}

fn unsaved(error: impl std::fmt::Display) -> ApiError {
    ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", message!("pairing-unsaved", error = error.to_string()))
}

impl Remote {
    pub fn load(folder: &FolderPath) -> Option<Self> {
        let pairing: Pairing = serde_json::from_slice(&fs::read(file_in(folder)).ok()?).ok()?;
        Some(Self { client: lan::pinned_client(pairing.pinned.as_deref().unwrap_or_default()).ok()?, pairing })
    }

    /// Spends the code, and trusts from now on the certificate that the server shows now.
    pub async fn pair(folder: &FolderPath, address: &str, code: &str) -> Result<Self, ApiError> {
        let url = lan::checked_url(address).map_err(|why| ApiError::bad_request("invalid_server", why))?;
        let certificate = lan::certificate_at(&url).await.map_err(unreachable)?;
        let client = lan::pinned_client(&certificate).map_err(unreachable)?;
        let pinned = Some(certificate).filter(|der| !der.is_empty());
        let answer = client
            .post(format!("{url}/session"))
            .timeout(ANSWER_WAIT)
            .body(json!({"token": code}).to_string())
            .send()
            .await
            .map_err(unreachable)?;
        let answer: Value = serde_json::from_slice(&answer.bytes().await.map_err(unreachable)?).unwrap_or_default();
        let refused = || ApiError::bad_request("pairing_refused", message!("pairing-code-wrong"));
        let pairing = Pairing { key: answer["key"].as_str().ok_or_else(refused)?.to_owned(), url, pinned };
        write_secret(&file_in(folder), &serde_json::to_vec(&pairing).map_err(unsaved)?).map_err(unsaved)?;
        Ok(Self { pairing, client })
    }

    pub fn forget(folder: &FolderPath) {
        drop(fs::remove_file(file_in(folder)));
    }

    pub fn url(&self) -> &str {
        &self.pairing.url
    }

    /// The server's refusal, unless a manager is at this till. One that is gone, or has revoked the till, has no say.
    pub async fn refusal_of_manager(&self, headers: &HeaderMap) -> Option<Response> {
        let mut request = Request::get("/v1/shop").body(Default::default()).ok()?;
        *request.headers_mut() = without_body(headers);
        self.forward(request).await.ok().filter(|answer| answer.status() == StatusCode::FORBIDDEN)
    }

    /// A pairing code for the till that this window is. It is empty if there is none to be had, as when an earlier try
    /// at joining has moved the till already.
    pub async fn code_for_own_till(&self, headers: &HeaderMap) -> Result<String, ApiError> {
        let ask = async |request: axum::http::request::Builder| -> Result<Value, ApiError> {
            let mut request = request.body(Default::default()).unwrap_or_default();
            *request.headers_mut() = without_body(headers);
            let body = axum::body::to_bytes(self.forward(request).await?.into_body(), usize::MAX).await;
            Ok(serde_json::from_slice(&body.unwrap_or_default()).unwrap_or_default())
        };
        let status = ask(Request::get("/v1/status")).await?;
        let Some(till_id) = status["till"]["id"].as_str() else { return Ok(String::new()) };
        let sign_in = ask(Request::post(format!("/v1/tills/{till_id}/sign-in"))).await?;
        Ok(sign_in["token"].as_str().unwrap_or_default().to_owned())
    }

    pub async fn forward(&self, request: Request) -> Result<Response, ApiError> {
        let (mut head, body) = request.into_parts();
        head.headers.remove(header::AUTHORIZATION);
        let url = format!("{}{}", self.pairing.url, head.uri.path_and_query().map_or("/", |path| path.as_str()));
        let body = axum::body::to_bytes(body, usize::MAX).await.unwrap_or_default();
        let sent = self
            .client
            .request(head.method, url)
            .timeout(ANSWER_WAIT)
            .headers(head.headers)
            .bearer_auth(&self.pairing.key)
            .body(body);
        let answer = sent.send().await.map_err(unreachable)?;
        Ok((answer.status(), answer.bytes().await.map_err(unreachable)?).into_response())
    }
}
