//! Sends one request, once, and says how far it provably got.

use std::{error::Error, net::SocketAddr, pin::Pin, sync::Arc, time::Duration};

use http::{HeaderMap, HeaderValue, StatusCode, Uri, header, uri::Scheme};
use http_body_util::{BodyExt, Full};
use hyper::{body::Bytes, client::conn::http1};
use hyper_util::rt::TokioIo;
use openssl::{
    error::ErrorStack,
    ssl::{SslConnector, SslContextBuilder, SslMethod, SslVersion},
    x509::X509,
};
use parking_lot::Mutex;
use sello_core::{Invalid, Message, label, limits, message::Label};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpStream,
    time::{Instant, timeout_at},
};
use tokio_openssl::SslStream;
use tokio_util::{either::Either, task::AbortOnDropHandle};

use crate::{
    certificate::{ClientTls, private_key},
    dialling::dial,
    network_faults::{TIMED_OUT, explain},
    roots::public_roots,
};

/// What evidence holds in place of a secret.
pub const MASK: &str = "[masked]";
const KEPT_CONNECTORS: usize = 64;

type Failure = Box<dyn Error + Send + Sync>;

pub struct HttpRequest {
    pub method: &'static str,
    pub url: String,
    pub headers: Vec<(String, String)>,
    /// Sent, but masked in the evidence.
    pub secret_headers: Vec<(String, String)>,
    pub body: Vec<u8>,
    /// The shop's certificate, for a server that asks for one.
    pub tls: Option<ClientTls>,
}

impl HttpRequest {
    pub fn masked_headers(&self) -> Vec<(String, String)> {
        let masked = self.secret_headers.iter().map(|(name, _)| (name.clone(), MASK.to_owned()));
        self.headers.iter().cloned().chain(masked).collect()
    }
}

#[derive(Debug, Clone)]
pub struct HttpReply {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl HttpReply {
    /// One whose body is still to come.
    fn begun(status: StatusCode, headers: &HeaderMap) -> Self {
        // Latin-1 keeps every byte of a header value.
        let text = |value: &HeaderValue| value.as_bytes().iter().copied().map(char::from).collect();
        let headers = headers.iter().map(|(name, value)| (name.to_string(), text(value))).collect();
        Self { status: status.as_u16(), headers, body: Vec::new() }
    }
}

#[derive(Debug)]
pub enum Answer {
    Whole(HttpReply),
    /// Name lookup, connection or handshake failed, so no byte of the request left.
    NotSent(Message),
    /// The request may have arrived.
    Broken {
        error: Message,
        partial: Option<HttpReply>,
    },
}

pub trait Transport: Send + Sync {
    fn send(&self, request: HttpRequest, timeout: Duration) -> Pin<Box<dyn Future<Output = Answer> + Send + '_>>;
}

type Resolver = Box<dyn Fn(&str) -> Option<SocketAddr> + Send + Sync>;

/// One connection for each request, since a pooled one that died would turn "provably not sent" into "unknown".
/// TLS is OpenSSL's on every platform: some authorities renegotiate, or offer only CBC or finite-field suites, and Windows'
/// own would keep a copy of the shop's key.
pub struct Http {
    bounds: Bounds,
    resolve: Resolver,
    own_roots: String,
    connectors: Mutex<Vec<(Option<ClientTls>, Arc<SslConnector>)>>,
}

pub struct Bounds {
    /// For the name lookup, the connection and the handshake together.
    longest_connect: Duration,
    reply_bytes: usize,
}

impl Bounds {
    pub const OF_AUTHORITIES: Self =
        Self { longest_connect: Duration::from_secs(10), reply_bytes: limits::AUTHORITY_REPLY_BYTES };
    /// A customer stands waiting, so a dead line is given up sooner.
    pub const OF_PROVIDERS: Self =
        Self { longest_connect: Duration::from_secs(4), reply_bytes: limits::PROVIDER_REPLY_BYTES };
}

impl Http {
    /// `resolve` says where a URL is dialled instead of at its host. Only such a URL may be plain HTTP.
    pub fn new(bounds: Bounds, resolve: impl Fn(&str) -> Option<SocketAddr> + Send + Sync + 'static) -> Self {
        Self { bounds, resolve: Box::new(resolve), own_roots: String::new(), connectors: Mutex::default() }
    }

    /// Also trusts these PEM roots.
    pub fn trusting(self, own_roots: String) -> Self {
        Self { own_roots, ..self }
    }

    /// Reading the system's roots is slow, so connectors are kept.
    fn connector(&self, tls: Option<ClientTls>) -> Result<Arc<SslConnector>, ErrorStack> {
        let mut kept = self.connectors.lock();
        if let Some((_, connector)) = kept.iter().find(|(known, _)| *known == tls) {
            return Ok(connector.clone());
        }
        let mut builder = SslConnector::builder(SslMethod::tls_client())?;
        builder.set_min_proto_version(Some(SslVersion::TLS1_2))?;
        let extra_roots = tls.as_ref().map_or("", |tls| tls.extra_roots);
        let own = X509::stack_from_pem(format!("{extra_roots}\n{}", self.own_roots).as_bytes())?;
        for root in public_roots().into_iter().chain(own) {
            builder.cert_store_mut().add_cert(root)?;
        }
        if let Some(tls) = &tls {
            identify(&mut builder, tls)?;
        }
        let connector = Arc::new(builder.build());
        kept.truncate(KEPT_CONNECTORS - 1);
        kept.insert(0, (tls, connector.clone()));
        Ok(connector)
    }

    /// Everything up to the first byte of the request.
    async fn connect(
        &self,
        request: HttpRequest,
    ) -> Result<(impl AsyncRead + AsyncWrite + use<>, http::Request<Full<Bytes>>), Failure> {
        let uri: Uri = request.url.parse()?;
        let (host, authority) = uri.host().zip(uri.authority()).ok_or_else(|| refuse(label!("transport-no-host")))?;
        let path = uri.path_and_query().map_or("/", |path| path.as_str());
        let message =
            http::Request::builder().method(request.method).uri(path).header(header::HOST, authority.as_str());
        let message = (request.headers.into_iter().chain(request.secret_headers))
            .fold(message, |message, (name, value)| message.header(name, value))
            .body(Full::from(request.body))?;
        let is_plain = uri.scheme() != Some(&Scheme::HTTPS);
        let socket = match (self.resolve)(&request.url) {
            Some(address) => TcpStream::connect(address).await?,
            None if is_plain => return Err(refuse(label!("transport-plain-http"))),
            None => dial(uri.clone()).await?,
        };
        socket.set_nodelay(true)?;
        if is_plain {
            return Ok((Either::Left(socket), message));
        }
        let mut stream = SslStream::new(self.connector(request.tls)?.configure()?.into_ssl(host)?, socket)?;
        Pin::new(&mut stream).connect().await?;
        Ok((Either::Right(stream), message))
    }

    async fn exchange(&self, request: HttpRequest, timeout: Duration) -> Answer {
        let started = Instant::now();
        let connected_by = started + timeout.min(self.bounds.longest_connect);
        let (stream, message) = match timeout_at(connected_by, self.connect(request)).await {
            Ok(Ok(connected)) => connected,
            Ok(Err(error)) => return Answer::NotSent(explain(&*error)),
            Err(_) => return Answer::NotSent(TIMED_OUT.into()),
        };
        let mut partial = None;
        let conversation = converse(stream, message, self.bounds.reply_bytes, &mut partial);
        let error = match timeout_at(started + timeout, conversation).await {
            Ok(Ok(reply)) => return Answer::Whole(reply),
            Ok(Err(error)) => explain(&*error),
            Err(_) => TIMED_OUT.into(),
        };
        Answer::Broken { error, partial }
    }
}

fn identify(builder: &mut SslContextBuilder, tls: &ClientTls) -> Result<(), ErrorStack> {
    for (at, der) in tls.chain.iter().enumerate() {
        let certificate = X509::from_der(der)?;
        if at == 0 { builder.set_certificate(&certificate)? } else { builder.add_extra_chain_cert(certificate)? }
    }
    builder.set_private_key(&*private_key(&tls.key)?)
}

/// `partial` holds what has come so far.
async fn converse(
    stream: impl AsyncRead + AsyncWrite + Send + 'static,
    message: http::Request<Full<Bytes>>,
    reply_bytes: usize,
    partial: &mut Option<HttpReply>,
) -> Result<HttpReply, Failure> {
    let (mut sender, connection) =
        http1::Builder::new().title_case_headers(true).handshake(TokioIo::new(Box::pin(stream))).await?;
    let _driver = AbortOnDropHandle::new(tokio::spawn(connection));
    let (head, mut body) = sender.send_request(message).await?.into_parts();
    let reply = partial.insert(HttpReply::begun(head.status, &head.headers));
    while let Some(frame) = body.frame().await {
        reply.body.extend(frame?.into_data().unwrap_or_default());
        if reply.body.len() > reply_bytes {
            return Err(refuse(label!("transport-reply-too-large")));
        }
    }
    Ok(reply.clone())
}

impl Transport for Http {
    fn send(&self, request: HttpRequest, timeout: Duration) -> Pin<Box<dyn Future<Output = Answer> + Send + '_>> {
        Box::pin(self.exchange(request, timeout))
    }
}

fn refuse(label: Label) -> Failure {
    Invalid::new("transport", label).into()
}

#[cfg(test)]
mod tests {
    use tokio::{
        io::{AsyncReadExt, AsyncWriteExt},
        net::{TcpListener, TcpSocket},
    };

    use super::*;

    async fn send(url: String, address: Option<SocketAddr>) -> Answer {
        let request =
            HttpRequest { method: "POST", url, headers: vec![], secret_headers: vec![], body: vec![], tls: None };
        Http::new(Bounds::OF_AUTHORITIES, move |_| address).send(request, Duration::from_secs(30)).await
    }

    async fn send_to(address: SocketAddr) -> Answer {
        send("http://authority.localhost/".into(), Some(address)).await
    }

    async fn answer_once(listener: &TcpListener, bytes: &[u8]) {
        let (mut stream, _) = listener.accept().await.unwrap();
        assert!(stream.read(&mut [0; 4096]).await.unwrap() > 0);
        stream.write_all(bytes).await.unwrap();
    }

    async fn answered_with(bytes: &[u8]) -> Answer {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (answer, ()) = tokio::join!(send_to(listener.local_addr().unwrap()), answer_once(&listener, bytes));
        assert!(listener.into_std().unwrap().accept().is_err(), "a second connection came");
        answer
    }

    #[tokio::test]
    async fn a_host_is_reached_by_its_name_and_only_with_tls() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = |scheme| format!("{scheme}://localhost:{}/", listener.local_addr().unwrap().port());
        let plain = send(url("http"), None).await;
        assert!(matches!(plain, Answer::NotSent(error) if error == label!("transport-plain-http").into()));
        let (answer, ()) = tokio::join!(send(url("https"), None), answer_once(&listener, b"HTTP/1.1 200 OK\r\n\r\n"));
        assert!(matches!(answer, Answer::NotSent(error) if error == label!("transport-no-tls").into()));
        assert!(listener.into_std().unwrap().accept().is_err(), "the plain request came");
    }

    #[tokio::test]
    async fn only_a_failed_connection_counts_as_not_sent() {
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
        let refused = send_to(socket.local_addr().unwrap()).await;
        assert!(matches!(refused, Answer::NotSent(error) if error == label!("transport-refused").into()));
        let Answer::Broken { partial: None, error } = answered_with(b"").await else { panic!() };
        assert_eq!(error, label!("transport-closed-early").into());
    }

    #[tokio::test]
    async fn a_reply_cut_short_is_kept_but_not_believed() {
        let answer = answered_with(b"HTTP/1.1 200 OK\r\ncontent-length: 10\r\n\r\nhalf").await;
        assert!(matches!(answer, Answer::Broken { partial: Some(reply), .. } if reply.body == b"half"));
    }

    #[tokio::test]
    async fn a_redirect_is_not_followed() {
        let answer = answered_with(b"HTTP/1.1 307 Moved\r\nlocation: /again\r\ncontent-length: 0\r\n\r\n").await;
        assert!(matches!(answer, Answer::Whole(HttpReply { status: 307, .. })));
    }
}
