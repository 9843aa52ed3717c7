//! A desktop till whose shop is on another machine: the window's requests go there, under the key of its pairing.

use std::{fs, io::Write, path::PathBuf, time::Duration};

use axum::{
    extract::Request,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use reqwest::{Certificate, Client, ClientBuilder, Url, redirect, tls::TlsInfo};
use sello_core::message;
use sello_shop::{FolderPath, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{error::ApiError, own_certificate::private_file};

const CONNECT_WAIT: Duration = Duration::from_secs(4);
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

fn builder() -> ClientBuilder {
    Client::builder().no_proxy().redirect(redirect::Policy::none()).connect_timeout(CONNECT_WAIT).timeout(ANSWER_WAIT)
}

fn client_for(pinned: Option<&[u8]>) -> reqwest::Result<Client> {
    match pinned {
        // The certificate itself is the server's name.
        Some(der) => {
            builder().tls_certs_only([Certificate::from_der(der)?]).tls_danger_accept_invalid_hostnames(true).build()
        }
        None => builder().build(),
    }
}

fn unreachable(error: reqwest::Error) -> ApiError {
    let message = message!("server-unreachable", error = sello_fiscal::network_faults::explain(&error));
    ApiError::new(StatusCode::SERVICE_UNAVAILABLE, "no_connection", message)
}

fn unsaved(error: impl std::fmt::Display) -> ApiError {
    ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", message!("pairing-unsaved", error = error.to_string()))
}

impl Remote {
    pub fn load(folder: &FolderPath) -> Option<Self> {
        let pairing: Pairing = serde_json::from_slice(&fs::read(file_in(folder)).ok()?).ok()?;
        Some(Self { client: client_for(pairing.pinned.as_deref()).ok()?, pairing })
    }

    /// Spends the code, and trusts from now on the certificate that the server shows now.
    pub async fn pair(folder: &FolderPath, address: &str, code: &str) -> Result<Self, ApiError> {
        let address =
            if address.contains("://") { address.trim().to_owned() } else { format!("https://{}", address.trim()) };
        let is_local = |url: &Url| matches!(url.host_str(), Some("127.0.0.1" | "localhost" | "[::1]"));
        let url = Url::parse(&address)
            .ok()
            .filter(|url| url.scheme() == "https" || (url.scheme() == "http" && is_local(url)));
        let url = url.ok_or_else(|| ApiError::bad_request("invalid_server", message!("server-address-invalid")))?;
        let url = url.origin().ascii_serialization();

        let health = async |client: reqwest::Result<Client>| client?.get(format!("{url}/healthz")).send().await;
        let pinned = match health(client_for(None)).await {
            Ok(_) => None,
            Err(_) => {
                let shown = health(builder().tls_danger_accept_invalid_certs(true).tls_info(true).build())
                    .await
                    .map_err(unreachable)?;
                shown.extensions().get::<TlsInfo>().and_then(TlsInfo::peer_certificate).map(Vec::from)
            }
        };
        let client = client_for(pinned.as_deref()).map_err(unreachable)?;
        let answer = client
            .post(format!("{url}/session"))
            .body(json!({"token": code}).to_string())
            .send()
            .await
            .map_err(unreachable)?;
        let answer: Value = serde_json::from_slice(&answer.bytes().await.map_err(unreachable)?).unwrap_or_default();
        let refused = || ApiError::bad_request("pairing_refused", message!("pairing-code-wrong"));
        let pairing = Pairing { key: answer["key"].as_str().ok_or_else(refused)?.to_owned(), url, pinned };
        let mut file = private_file(&file_in(folder)).map_err(unsaved)?;
        file.write_all(&serde_json::to_vec(&pairing).map_err(unsaved)?)
            .and_then(|()| file.sync_all())
            .map_err(unsaved)?;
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
        *request.headers_mut() = headers.clone();
        request.headers_mut().remove(header::CONTENT_LENGTH);
        self.forward(request).await.ok().filter(|answer| answer.status() == StatusCode::FORBIDDEN)
    }

    pub async fn forward(&self, request: Request) -> Result<Response, ApiError> {
        let (mut head, body) = request.into_parts();
        head.headers.remove(header::AUTHORIZATION);
        let url = format!("{}{}", self.pairing.url, head.uri.path_and_query().map_or("/", |path| path.as_str()));
        let body = axum::body::to_bytes(body, usize::MAX).await.unwrap_or_default();
        let sent =
            self.client.request(head.method, url).headers(head.headers).bearer_auth(&self.pairing.key).body(body);
        let answer = sent.send().await.map_err(unreachable)?;
        Ok((answer.status(), answer.bytes().await.map_err(unreachable)?).into_response())
    }
}
