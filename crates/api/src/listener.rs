//! The router on a socket.

use std::{
    net::{SocketAddr, TcpListener, ToSocketAddrs},
    path::PathBuf,
    time::Duration,
};

use axum::Extension;
use axum_server::{
    Handle,
    tls_openssl::{OpenSSLAcceptor, OpenSSLConfig},
};
use sello_shop::{Error, Result, Shop};
use serde::{Deserialize, Serialize};
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use crate::{Assets, own_certificate, strangers::Strangers};

/// Longer than a sale usually waits at the counter.
const GRACE: Duration = Duration::from_secs(10);
/// A client that connects and says nothing must not hold its socket for ever.
const HEADER_WAIT: Duration = Duration::from_secs(60);
/// What one connection may hold of a request. The longest address is half of it.
const BUFFER_BYTES: usize = 128 << 10;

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

/// Ends long polls when the listener stops.
#[derive(Clone, Default)]
pub(crate) struct Closing(pub CancellationToken);

pub struct Listening {
    pub url: String,
    handle: Handle<SocketAddr>,
    closing: Closing,
    task: JoinHandle<std::io::Result<()>>,
}

pub fn listen(shop: Shop, assets: Assets, options: &Listen) -> Result<Listening> {
    let refuse = |message: String| Error::invalid("cannot_listen", message);
    let typed = options.address.trim();
    let address = typed.to_socket_addrs().ok().and_then(|mut addresses| addresses.next());
    let address =
        address.ok_or_else(|| refuse(format!("“{typed}” is not an address with a port, such as 127.0.0.1:8640.")))?;
    let own =
        options.self_signed.then(|| shop.folder().map(|folder| own_certificate::in_folder(&folder.0))).transpose()?;
    let own =
        own.transpose().map_err(|error| refuse(format!("The TLS certificate or key cannot be used: {error}.")))?;
    let tls = match (own.as_ref().or(options.tls_cert.as_ref()), own.as_ref().or(options.tls_key.as_ref())) {
        (Some(cert), Some(key)) => Some(
            OpenSSLConfig::from_pem_chain_file(cert, key)
                .map_err(|error| refuse(format!("The TLS certificate or key cannot be used: {error}.")))?,
        ),
        (None, None) if address.ip().is_loopback() || options.behind_proxy => None,
        _ => {
            let message = "Beyond this machine Sello needs TLS: give a certificate and its key (--tls-cert, --tls-key), \
                           let Sello make its own (--self-signed), or say that a proxy does it (--behind-proxy).";
            return Err(refuse(message.into()));
        }
    };
    let unbound = |error| refuse(format!("Sello cannot listen on {address}: {error}."));
    let socket = TcpListener::bind(address).map_err(unbound)?;
    socket.set_nonblocking(true).map_err(unbound)?;
    let url = format!("{}://{}", if tls.is_some() { "https" } else { "http" }, socket.local_addr().map_err(unbound)?);

    let (handle, closing) = (Handle::new(), Closing::default());
    let service = crate::router(shop, assets)
        .layer(Extension(closing.clone()))
        .into_make_service_with_connect_info::<SocketAddr>();
    let mut server =
        axum_server::from_tcp(socket).map_err(unbound)?.handle(handle.clone()).first_request_timeout(HEADER_WAIT);
    server.http_builder().http1().header_read_timeout(HEADER_WAIT).max_buf_size(BUFFER_BYTES);
    let task = match tls {
        Some(tls) => {
            tokio::spawn(server.acceptor(OpenSSLAcceptor::new(tls).acceptor(Strangers::default())).serve(service))
        }
        None => tokio::spawn(server.acceptor(Strangers::default()).serve(service)),
    };
    Ok(Listening { url, handle, closing, task })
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
