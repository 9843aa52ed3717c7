//! Reaches a host by its name.

use std::{error::Error, net::SocketAddr, vec};

use http::Uri;
use hyper_util::client::legacy::connect::{HttpConnector, dns::Name};
use sello_core::{Invalid, label};
use tokio::net::{TcpStream, lookup_host};
use tower::{ServiceExt, service_fn};

/// It races IPv6 and IPv4, since many a shop's router offers the first and does not carry it.
pub(crate) async fn dial(uri: Uri) -> Result<TcpStream, Box<dyn Error + Send + Sync>> {
    let mut connector = HttpConnector::new_with_resolver(service_fn(look_up));
    connector.enforce_http(false);
    Ok(connector.oneshot(uri).await?.into_inner())
}

async fn look_up(name: Name) -> Result<vec::IntoIter<SocketAddr>, Invalid> {
    let found = lookup_host((name.as_str(), 0)).await;
    let addresses = found.map_err(|_| Invalid::new("transport", label!("transport-name-not-found")))?;
    Ok(addresses.collect::<Vec<_>>().into_iter())
}
