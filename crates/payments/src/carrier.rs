//! Sends one request to a provider, once, and says how far it provably got.

use std::{error::Error, net::SocketAddr, pin::Pin, time::Duration};

use openssl::x509::X509;
use parking_lot::Mutex;
use reqwest::{Certificate, Client, Identity, RequestBuilder, Response, Url, redirect, retry, tls};
use sello_core::{Message, label, limits};
use sello_fiscal::{
    Answer, ClientTls, HttpReply, HttpRequest, Resolver, Transport,
    certificate::private_key,
    network_faults::{TIMED_OUT, explain},
};

/// Shorter than any provider's timeout, so that a dead line is known to have carried nothing.
const LONGEST_CONNECT: Duration = Duration::from_secs(4);
const KEPT_CLIENTS: usize = 64;

type Failure = Box<dyn Error + Send + Sync>;

pub struct Carrier {
    resolve: Resolver,
    own_roots: String,
    /// Reading the system's roots is slow, so clients are kept.
    clients: Mutex<Vec<(Line, Client)>>,
}

/// All that one client differs from another in.
#[derive(Clone, PartialEq)]
struct Line {
    host: String,
    address: Option<SocketAddr>,
    tls: Option<ClientTls>,
}

impl Carrier {
    /// `resolve` says where a URL is dialled instead of at its host. Only such a URL may be plain HTTP.
    pub fn new(resolve: impl Fn(&str) -> Option<SocketAddr> + Send + Sync + 'static) -> Self {
        Self { resolve: Box::new(resolve), own_roots: String::new(), clients: Mutex::default() }
    }

    /// Also trusts these PEM roots.
    pub fn trusting(self, own_roots: String) -> Self {
        Self { own_roots, ..self }
    }

    fn client(&self, line: Line) -> Result<Client, Failure> {
        let mut kept = self.clients.lock();
        if let Some((_, client)) = kept.iter().find(|(known, _)| *known == line) {
            return Ok(client.clone());
        }
        let roots = format!("{}\n{}", line.tls.as_ref().map_or("", |tls| tls.extra_roots), self.own_roots);
        let mut builder = Client::builder()
            .retry(retry::never())
            .redirect(redirect::Policy::none())
            // A pooled connection that died would turn "provably not sent" into "unknown".
            .pool_max_idle_per_host(0)
            .no_proxy()
            .https_only(line.address.is_none())
            .connect_timeout(LONGEST_CONNECT)
            .tls_version_min(tls::Version::TLS_1_2)
            .tls_certs_merge(Certificate::from_pem_bundle(roots.as_bytes())?);
        if let Some(address) = line.address {
            builder = builder.resolve(&line.host, address);
        }
        if let Some(tls) = &line.tls {
            builder = builder.identity(identity(tls)?);
        }
        let client = builder.build()?;
        kept.truncate(KEPT_CLIENTS - 1);
        kept.insert(0, (line, client.clone()));
        Ok(client)
    }

    fn prepare(&self, request: HttpRequest) -> Result<RequestBuilder, Failure> {
        let HttpRequest { method, url, headers, secret_headers, body, tls } = request;
        let address = (self.resolve)(&url);
        let url = Url::parse(&url)?;
        let client = self.client(Line { host: url.host_str().unwrap_or_default().into(), address, tls })?;
        let request = client.request(method.parse()?, url).body(body);
        Ok(headers
            .into_iter()
            .chain(secret_headers)
            .fold(request, |request, (name, value)| request.header(name, value)))
    }

    async fn exchange(&self, request: HttpRequest, timeout: Duration) -> Answer {
        let request = match self.prepare(request) {
            Ok(request) => request.timeout(timeout),
            Err(error) => return Answer::NotSent(explain(&*error)),
        };
        match request.send().await {
            Ok(response) => read(response).await,
            Err(error) if error.is_connect() || error.is_builder() => Answer::NotSent(cause_of(&error)),
            Err(error) => Answer::Broken { error: cause_of(&error), partial: None },
        }
    }
}

fn identity(tls: &ClientTls) -> Result<Identity, Failure> {
    let mut chain = Vec::new();
    for der in &tls.chain {
        chain.extend(X509::from_der(der)?.to_pem()?);
    }
    let key = private_key(&tls.key)?.private_key_to_pem_pkcs8()?;
    Ok(Identity::from_pkcs8_pem(&chain, &key)?)
}

async fn read(mut response: Response) -> Answer {
    let mut reply = HttpReply::begun(response.status(), response.headers());
    while reply.body.len() <= limits::PROVIDER_REPLY_BYTES {
        match response.chunk().await {
            Ok(Some(chunk)) => reply.body.extend(chunk),
            Ok(None) => return Answer::Whole(reply),
            Err(error) => return Answer::Broken { error: cause_of(&error), partial: Some(reply) },
        }
    }
    Answer::Broken { error: label!("transport-reply-too-large").into(), partial: None }
}

fn cause_of(error: &reqwest::Error) -> Message {
    if error.is_timeout() { TIMED_OUT.into() } else { explain(error) }
}

impl Transport for Carrier {
    fn send(&self, request: HttpRequest, timeout: Duration) -> Pin<Box<dyn Future<Output = Answer> + Send + '_>> {
        Box::pin(self.exchange(request, timeout))
    }
}

#[cfg(test)]
mod tests {
    use tokio::{
        io::{AsyncReadExt, AsyncWriteExt},
        net::{TcpListener, TcpSocket},
    };

    use super::*;
    use crate::call::json_request;

    async fn send(url: String, address: Option<SocketAddr>) -> Answer {
        Carrier::new(move |_| address).send(json_request("POST", url, None), Duration::from_secs(30)).await
    }

    #[tokio::test]
    async fn a_request_leaves_once_whatever_comes_back() {
        for (reply, status) in [("", None), ("HTTP/1.1 307 Moved\r\nlocation: /again\r\n\r\n", Some(307))] {
            let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
            let serve = async {
                let (mut stream, _) = listener.accept().await.unwrap();
                assert!(stream.read(&mut [0; 4096]).await.unwrap() > 0);
                stream.write_all(reply.as_bytes()).await.unwrap();
            };
            let (answer, ()) = tokio::join!(send("http://pay.localhost/".into(), listener.local_addr().ok()), serve);
            match answer {
                Answer::Whole(reply) => assert_eq!(Some(reply.status), status),
                other => assert!(status.is_none() && matches!(other, Answer::Broken { .. })),
            }
            assert!(listener.into_std().unwrap().accept().is_err(), "a second connection came");
        }
    }

    #[tokio::test]
    async fn a_refused_connection_and_plain_http_count_as_not_sent() {
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
        assert!(matches!(send("http://pay.localhost/".into(), socket.local_addr().ok()).await, Answer::NotSent(_)));
        let listener = socket.listen(1).unwrap();
        assert!(matches!(send(format!("http://{}/", listener.local_addr().unwrap()), None).await, Answer::NotSent(_)));
        assert!(listener.into_std().unwrap().accept().is_err());
    }
}
