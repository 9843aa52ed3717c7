//! The router on a socket.

use std::{
    fs::File,
    io,
    net::{SocketAddr, TcpListener, ToSocketAddrs},
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use axum::{Extension, Router};
use axum_server::{
    Handle,
    tls_openssl::{OpenSSLAcceptor, OpenSSLConfig},
};
use openssl::ssl::{SslAcceptor, SslFiletype, SslMethod};
use sello_core::{Message, message};
use sello_ledger::Listener;
use sello_shop::{DataFolder, Error, Result};
use serde::{Deserialize, Serialize};
use tokio::task::JoinHandle;

use crate::{app::Assets, closing::Closing, own_certificate, router::router, strangers::Strangers};

/// Longer than a sale usually waits at the counter.
const GRACE: Duration = Duration::from_secs(10);
/// A client that connects and says nothing must not hold its socket for ever.
const HEADER_WAIT: Duration = Duration::from_secs(60);
/// What one connection may hold of a request. The longest address is half of it.
const BUFFER_BYTES: usize = 128 << 10;
const SMALL_BUFFER_BYTES: usize = 8 << 10;

#[derive(Debug, Clone, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Listen {
    /// Such as `127.0.0.1:8640`.
    pub address: String,
    /// A PEM certificate chain.
    #[schema(value_type = Option<String>)]
    pub tls_cert: Option<PathBuf>,
    #[schema(value_type = Option<String>)]
    pub tls_key: Option<PathBuf>,
    /// A proxy in front does the TLS.
    #[serde(default)]
    pub behind_proxy: bool,
    /// Sello makes its own certificate. Paired desktop tills trust it; a browser asks once.
    #[serde(default)]
    pub self_signed: bool,
}

pub struct Listening {
    pub url: String,
    bound: SocketAddr,
    handle: Handle<SocketAddr>,
    closing: Closing,
    task: JoinHandle<std::io::Result<()>>,
}

fn cannot_listen(message: Message) -> Error {
    Error::invalid("cannot_listen", message)
}

/// It offers TLS 1.2 beside 1.3, since Windows 10 has nothing newer.
fn tls_from_files(chain: &Path, key: &Path) -> Result<OpenSSLConfig, openssl::ssl::Error> {
    let mut tls = SslAcceptor::mozilla_intermediate_v5(SslMethod::tls_server())?;
    tls.set_certificate_chain_file(chain)?;
    tls.set_private_key_file(key, SslFiletype::PEM)?;
    tls.try_into()
}

/// OpenSSL has no plain words for a file that is missing.
fn check_readable(file: &Path) -> Result<()> {
    File::open(file).map(drop).map_err(|error| unusable_tls(format_args!("{}: {error}", file.display())))
}

fn unusable_tls(error: impl ToString) -> Error {
    cannot_listen(message!("tls-unusable", error = error.to_string()))
}

impl Listen {
    fn socket_address(&self) -> Result<SocketAddr> {
        let typed = self.address.trim();
        let address = typed.to_socket_addrs().ok().and_then(|mut addresses| addresses.next());
        address.ok_or_else(|| cannot_listen(message!("listen-address-invalid", typed = typed)))
    }

    /// `None` for plain HTTP, which is allowed only on this machine or behind a proxy. `own` is the file with the
    /// certificate that Sello has made, if it is to use that.
    fn tls(&self, own: Option<&PathBuf>, address: SocketAddr) -> Result<Option<OpenSSLConfig>> {
        match own.map(|file| (file, file)).or(self.tls_cert.as_ref().zip(self.tls_key.as_ref())) {
            Some((cert, key)) => {
                check_readable(cert)?;
                check_readable(key)?;
                tls_from_files(cert, key).map(Some).map_err(unusable_tls)
            }
            None if self.tls_cert.is_some() || self.tls_key.is_some() => Err(cannot_listen(message!("tls-needed"))),
            None if address.ip().is_loopback() || self.behind_proxy => Ok(None),
            None => Err(cannot_listen(message!("tls-needed"))),
        }
    }
}

/// Where the shop's other computers can call a socket. A proxy's own address is not known here.
fn urls_of(bound: SocketAddr, is_tls: bool) -> Vec<String> {
    let ips = match bound.ip() {
        ip if ip.is_loopback() => vec![ip],
        _ if !is_tls => Vec::new(),
        ip if ip.is_unspecified() => {
            let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|interface| interface.ip());
            interfaces.filter(|ip| ip.is_ipv4() && !ip.is_loopback()).collect()
        }
        ip => vec![ip],
    };
    ips.into_iter().map(|ip| url_of(SocketAddr::new(ip, bound.port()), is_tls)).collect()
}

fn url_of(address: SocketAddr, is_tls: bool) -> String {
    format!("{}://{address}", if is_tls { "https" } else { "http" })
}

pub fn listen(folder: Arc<DataFolder>, assets: Assets, options: &Listen) -> Result<Listening> {
    let own = match options.self_signed {
        true => Some(own_certificate::in_folder(folder.path()?).map_err(unusable_tls)?),
        false => None,
    };
    let certificate = own.as_deref().map(own_certificate::certificate_in).transpose().map_err(unusable_tls)?;
    let listening = serve(router(folder.clone(), assets), options, own.as_ref(), BUFFER_BYTES)?;
    let urls = urls_of(listening.bound, listening.url.starts_with("https"));
    folder.announce_listener(Listener { urls, certificate: certificate.unwrap_or_default() });
    Ok(listening)
}

/// For a head office, which keeps thousands of connections open.
pub fn listen_for_many(router: Router, options: &Listen) -> Result<Listening> {
    serve(router, options, None, SMALL_BUFFER_BYTES)
}

fn serve(router: Router, options: &Listen, own: Option<&PathBuf>, buffer_bytes: usize) -> Result<Listening> {
    let address = options.socket_address()?;
    let tls = options.tls(own, address)?;
    let unbound = |error: io::Error| match error.kind() {
        io::ErrorKind::AddrInUse => cannot_listen(message!("cannot-listen-taken", address = address.to_string())),
        _ => cannot_listen(message!("cannot-listen", address = address.to_string(), error = error.to_string())),
    };
    let socket = TcpListener::bind(address).map_err(unbound)?;
    socket.set_nonblocking(true).map_err(unbound)?;
    let bound = socket.local_addr().map_err(unbound)?;
    let url = url_of(bound, tls.is_some());

    let handle = Handle::new();
    let closing = Closing::default();
    let service = router.layer(Extension(closing.clone())).into_make_service_with_connect_info::<SocketAddr>();
    let mut server =
        axum_server::from_tcp(socket).map_err(unbound)?.handle(handle.clone()).first_request_timeout(HEADER_WAIT);
    server.http_builder().http1().header_read_timeout(HEADER_WAIT).max_buf_size(buffer_bytes);
    let task = match tls {
        Some(tls) => {
            tokio::spawn(server.acceptor(OpenSSLAcceptor::new(tls).acceptor(Strangers::default())).serve(service))
        }
        None => tokio::spawn(server.acceptor(Strangers::default()).serve(service)),
    };
    Ok(Listening { url, bound, handle, closing, task })
}

impl Listening {
    /// Takes no new request, and lets those under way finish.
    pub async fn stop(self) {
        self.closing.0.cancel();
        self.handle.graceful_shutdown(Some(GRACE));
        if let Ok(Err(error)) = self.task.await {
            tracing::error!(%error, "the listener failed");
        }
    }
}
