//! The product's own transport, a loopback socket and mutual TLS. The exchange blocks, so virtual time stands still.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpListener,
    thread,
    time::Duration,
};

use openssl::ssl::{SslAcceptor, SslMethod, SslVerifyMode};
use sello_fiscal::{Answer, Http, HttpRequest, Transport};

use super::pki::{FAR_OFF, Identity, ROOT};

/// Only stops a hung test.
const PATIENCE: Duration = Duration::from_secs(90);

pub struct Wire {
    listener: TcpListener,
    transport: Http,
    /// The server shows a certificate for this name instead of its own.
    pub impostor: Option<&'static str>,
}

impl Wire {
    pub fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (address, root) = (listener.local_addr().unwrap(), ROOT.certificate.to_pem().unwrap());
        // Every name resolves to the listener, so nothing can leave this machine.
        let transport = Http::new(move |_| Some(address)).trusting(String::from_utf8(root).unwrap());
        Self { listener, transport, impostor: None }
    }

    /// `serve` gets the body that came over the socket. If it answers `None`, the connection is dropped.
    pub fn carry(&self, request: HttpRequest, serve: impl FnOnce(&[u8]) -> Option<(u16, String)>) -> Answer {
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

    fn accept(&self, host: &str, serve: impl FnOnce(&[u8]) -> Option<(u16, String)>) -> Option<()> {
        let own = Identity::new(host, ROOT.key.clone(), Some(&ROOT), FAR_OFF);
        let mut tls = SslAcceptor::mozilla_intermediate(SslMethod::tls_server()).unwrap();
        tls.set_certificate(&own.certificate).and(tls.set_private_key(&own.key)).unwrap();
        tls.cert_store_mut().add_cert(ROOT.certificate.clone()).unwrap();
        tls.set_verify(SslVerifyMode::PEER | SslVerifyMode::FAIL_IF_NO_PEER_CERT);
        let mut stream = BufReader::new(tls.build().accept(self.listener.accept().unwrap().0).ok()?);
        let head: Vec<_> = (&mut stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        let length = head.iter().find_map(|line| line.strip_prefix("Content-Length: ")).unwrap();
        let mut body = vec![0; length.parse().unwrap()];
        stream.read_exact(&mut body).unwrap();
        let (status, reply) = serve(&body)?;
        let reply = format!("HTTP/1.1 {status} -\r\nContent-Length: {}\r\n\r\n{reply}", reply.len());
        stream.get_mut().write_all(reply.as_bytes()).ok()
    }
}
