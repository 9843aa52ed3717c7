//! Sends one request, once, and says how far it provably got.

use std::{error::Error, pin::Pin, time::Duration};

use reqwest::{Client, Method, header::HeaderValue, redirect};
use sello_core::limits;

pub struct Request {
    pub method: &'static str,
    pub url: String,
    pub headers: Vec<(String, String)>,
    /// Sent, but masked in the evidence.
    pub secret_headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl Request {
    pub fn masked_headers(&self) -> Vec<(String, String)> {
        let masked = self.secret_headers.iter().map(|(name, _)| (name.clone(), "[masked]".to_owned()));
        self.headers.iter().cloned().chain(masked).collect()
    }
}

#[derive(Debug, Clone)]
pub struct Reply {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

#[derive(Debug)]
pub enum Answer {
    Whole(Reply),
    /// Name lookup, connection or handshake failed, so no byte of the request left.
    NotSent(String),
    /// The request may have arrived.
    Broken {
        error: String,
        partial: Option<Reply>,
    },
}

pub trait Transport: Send + Sync {
    fn send(&self, request: Request, timeout: Duration) -> Pin<Box<dyn Future<Output = Answer> + Send + '_>>;
}

pub struct Http {
    client: Client,
    resolve: Box<dyn Fn(String) -> String + Send + Sync>,
}

impl Http {
    /// `resolve` maps the URL a regime names to the one that is dialled, for authorities that live in this process.
    pub fn new(resolve: impl Fn(String) -> String + Send + Sync + 'static) -> reqwest::Result<Self> {
        // A pooled connection that died would turn "provably not sent" into "unknown".
        let client = Client::builder()
            .retry(reqwest::retry::never())
            .redirect(redirect::Policy::none())
            .pool_max_idle_per_host(0)
            .no_proxy()
            .build()?;
        Ok(Self { client, resolve: Box::new(resolve) })
    }

    async fn exchange(&self, request: Request, timeout: Duration) -> Answer {
        let Ok(method) = request.method.parse::<Method>() else { return Answer::NotSent("unknown method".into()) };
        let mut builder = self.client.request(method, (self.resolve)(request.url)).timeout(timeout).body(request.body);
        for (name, value) in request.headers.into_iter().chain(request.secret_headers) {
            builder = builder.header(name, value);
        }
        let mut response = match builder.send().await {
            Ok(response) => response,
            Err(error) if error.is_connect() || error.is_builder() => return Answer::NotSent(root_cause(&error)),
            Err(error) => return Answer::Broken { error: root_cause(&error), partial: None },
        };
        // Latin-1 keeps every byte of a header value.
        let text = |value: &HeaderValue| value.as_bytes().iter().copied().map(char::from).collect();
        let headers = response.headers().iter().map(|(name, value)| (name.to_string(), text(value))).collect();
        let mut reply = Reply { status: response.status().as_u16(), headers, body: Vec::new() };
        let error = loop {
            match response.chunk().await {
                Ok(None) => return Answer::Whole(reply),
                Ok(Some(chunk)) => reply.body.extend(chunk),
                Err(error) => break root_cause(&error),
            }
            if reply.body.len() > limits::AUTHORITY_REPLY_BYTES {
                break "the reply is too large".to_owned();
            }
        };
        Answer::Broken { error, partial: Some(reply) }
    }
}

impl Transport for Http {
    fn send(&self, request: Request, timeout: Duration) -> Pin<Box<dyn Future<Output = Answer> + Send + '_>> {
        Box::pin(self.exchange(request, timeout))
    }
}

/// The innermost message, which says what happened without repeating the URL.
pub fn root_cause(error: &(dyn Error + 'static)) -> String {
    let cause = std::iter::successors(Some(error), |error| (*error).source()).last().unwrap_or(error).to_string();
    cause.split(" (os error").next().unwrap_or_default().to_owned()
}

#[cfg(test)]
mod tests {
    use tokio::{
        io::{AsyncReadExt, AsyncWriteExt},
        net::{TcpListener, TcpSocket},
    };

    use super::*;

    async fn send_to(address: std::net::SocketAddr) -> Answer {
        let url = format!("http://{address}/");
        let request = Request { method: "GET", url, headers: vec![], secret_headers: vec![], body: vec![] };
        Http::new(|url| url).unwrap().send(request, Duration::from_secs(30)).await
    }

    async fn answered_with(bytes: &'static [u8]) -> Answer {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        tokio::spawn(async move {
            let (mut stream, _) = listener.accept().await.unwrap();
            assert!(stream.read(&mut [0; 4096]).await.unwrap() > 0);
            stream.write_all(bytes).await.unwrap();
        });
        send_to(address).await
    }

    #[tokio::test]
    async fn only_a_failed_connection_counts_as_not_sent() {
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
        assert!(matches!(send_to(socket.local_addr().unwrap()).await, Answer::NotSent(_)));
        assert!(matches!(answered_with(b"").await, Answer::Broken { partial: None, .. }));
    }

    #[tokio::test]
    async fn a_reply_cut_short_is_kept_but_not_believed() {
        let answer = answered_with(b"HTTP/1.1 200 OK\r\ncontent-length: 10\r\n\r\nhalf").await;
        assert!(matches!(answer, Answer::Broken { partial: Some(reply), .. } if reply.body == b"half"));
    }

    #[tokio::test]
    async fn a_redirect_is_not_followed() {
        let answer = answered_with(b"HTTP/1.1 307 Moved\r\nlocation: /again\r\ncontent-length: 0\r\n\r\n").await;
        assert!(matches!(answer, Answer::Whole(Reply { status: 307, .. })));
    }
}
