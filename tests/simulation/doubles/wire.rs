//! The product's own transport, a loopback socket and TLS. The exchange blocks, so virtual time stands still.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpListener,
    thread,
    time::Duration,
};

use http::{Request, Response};
use openssl::ssl::{SslAcceptor, SslMethod, SslVerifyMode};
use sello_fiscal::{Answer, Bounds, Http, HttpRequest, Transport};

use super::pki::{FAR_OFF, Identity, ROOT};

/// Only stops a hung test.
const PATIENCE: Duration = Duration::from_secs(90);
/// Every other host turns away a client that has no certificate.
const WITHOUT_MUTUAL_TLS: &str = "api.sumup.com";

pub struct Wire {
    listener: TcpListener,
    transport: Http,
    /// The server shows a certificate for this name instead of its own.
    pub impostor: Option<&'static str>,
}

impl Wire {
    /// To an authority.
    pub fn new() -> Self {
        Self::with(Bounds::OF_AUTHORITIES)
    }

    pub fn to_providers() -> Self {
        Self::with(Bounds::OF_PROVIDERS)
    }

    /// Every name resolves to the listener, so nothing can leave this machine.
    fn with(bounds: Bounds) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let root = String::from_utf8(ROOT.certificate.to_pem().unwrap()).unwrap();
        let address = listener.local_addr().ok();
        Self { transport: Http::new(bounds, move |_| address).trusting(root), listener, impostor: None }
    }

    /// `serve` gets the body that came over the socket. If it answers `None`, the connection is dropped.
    pub fn carry(&self, request: HttpRequest, serve: impl FnOnce(&[u8]) -> Option<(u16, String)>) -> Answer {
        self.exchange(request, |request| {
            serve(request.body()).map(|(status, body)| Response::builder().status(status).body(body).unwrap())
        })
    }

    /// The same with the whole request and reply.
    pub fn exchange(
        &self,
        request: HttpRequest,
        serve: impl FnOnce(Request<Vec<u8>>) -> Option<Response<String>>,
    ) -> Answer {
        let host = request.url.split('/').nth(2).unwrap().to_owned();
        thread::scope(|scope| {
            let client = scope.spawn(|| {
                let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
                runtime.block_on(self.transport.send(request, PATIENCE))
            });
            self.accept(self.impostor.unwrap_or(&host), serve);
            client.join().unwrap()
        })
    }

    fn accept(&self, host: &str, serve: impl FnOnce(Request<Vec<u8>>) -> Option<Response<String>>) -> Option<()> {
        let own = Identity::new(host, ROOT.key.clone(), Some(&ROOT), FAR_OFF);
        let mut tls = SslAcceptor::mozilla_intermediate(SslMethod::tls_server()).unwrap();
        tls.set_certificate(&own.certificate).and(tls.set_private_key(&own.key)).unwrap();
        tls.cert_store_mut().add_cert(ROOT.certificate.clone()).unwrap();
        if host != WITHOUT_MUTUAL_TLS {
            tls.set_verify(SslVerifyMode::PEER | SslVerifyMode::FAIL_IF_NO_PEER_CERT);
        }
        let mut stream = BufReader::new(tls.build().accept(self.listener.accept().unwrap().0).ok()?);
        let (head, body) = serve(read_request(&mut stream))?.into_parts();
        let headers = head.headers.iter().map(|(name, value)| format!("{name}: {}\r\n", value.to_str().unwrap()));
        let headers: String = headers.collect();
        let reply =
            format!("HTTP/1.1 {} -\r\n{headers}Content-Length: {}\r\n\r\n{body}", head.status.as_u16(), body.len());
        stream.get_mut().write_all(reply.as_bytes()).ok()
    }
}

fn read_request(stream: &mut BufReader<impl Read>) -> Request<Vec<u8>> {
    let head: Vec<_> = stream.lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let start: Vec<_> = head[0].split(' ').collect();
    let headers = head[1..].iter().map(|line| line.split_once(": ").unwrap());
    let request =
        headers.fold(Request::builder().method(start[0]).uri(start[1]), |it, (name, value)| it.header(name, value));
    let length = request.headers_ref().unwrap().get("content-length").map_or("0", |length| length.to_str().unwrap());
    let mut body = vec![0; length.parse().unwrap()];
    stream.read_exact(&mut body).unwrap();
    request.body(body).unwrap()
}
