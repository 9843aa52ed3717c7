//! The real network: HTTPS to a pinned certificate, and mDNS to find a computer whose address has changed.

use std::{collections::BTreeMap, net::IpAddr, time::Duration};

use mdns_sd::{IfKind, Receiver, ServiceDaemon, ServiceEvent, ServiceInfo};
use parking_lot::Mutex;
use reqwest::{Certificate, Client, ClientBuilder, Url, header::ACCEPT_LANGUAGE, redirect, tls::TlsInfo};
use sello_core::{Message, message};
use sello_fiscal::network_faults::explain;
use url::Host;
use uuid::Uuid;

use crate::network::{Address, Call, LONGEST_CALL_BYTES, Network, Pending};

const CONNECT_WAIT: Duration = Duration::from_secs(4);
const LOOK_WAIT: Duration = Duration::from_secs(10);
const SERVICE: &str = "_sello._tcp.local.";

#[derive(Default)]
pub(crate) struct Lan {
    /// By the certificate that each trusts. A client keeps its connections.
    clients: Mutex<BTreeMap<Vec<u8>, Client>>,
    /// By whether each stays on loopback, as a shop on one machine does.
    finders: Mutex<BTreeMap<bool, Finder>>,
}

struct Finder {
    daemon: ServiceDaemon,
    events: Option<Receiver<ServiceEvent>>,
    /// By the service's full name.
    found: BTreeMap<String, Vec<String>>,
}

fn builder() -> ClientBuilder {
    Client::builder().no_proxy().redirect(redirect::Policy::none()).connect_timeout(CONNECT_WAIT)
}

/// With an empty certificate, it trusts the system's roots.
pub fn pinned_client(certificate: &[u8]) -> reqwest::Result<Client> {
    if certificate.is_empty() {
        return builder().build();
    }
    // The certificate itself is the server's name.
    builder().tls_certs_only([Certificate::from_der(certificate)?]).tls_danger_accept_invalid_hostnames(true).build()
}

pub fn unreachable(error: reqwest::Error) -> Message {
    message!("server-unreachable", error = explain(&error))
}

fn ip_of(url: &Url) -> Option<IpAddr> {
    match url.host()? {
        Host::Ipv4(ip) => Some(ip.into()),
        Host::Ipv6(ip) => Some(ip.into()),
        Host::Domain(_) => None,
    }
}

pub fn is_loopback(url: &str) -> bool {
    Url::parse(url)
        .is_ok_and(|url| url.host_str() == Some("localhost") || ip_of(&url).is_some_and(|ip| ip.is_loopback()))
}

/// Plain HTTP goes only to this machine.
pub fn checked_url(typed: &str) -> Result<String, Message> {
    let typed = typed.trim();
    let url = Url::parse(&if typed.contains("://") { typed.to_owned() } else { format!("https://{typed}") }).ok();
    let is_safe = |url: &Url| url.scheme() == "https" || (url.scheme() == "http" && is_loopback(url.as_str()));
    Ok(url.filter(is_safe).ok_or(message!("server-address-invalid"))?.origin().ascii_serialization())
}

/// The certificate that the server shows now, unless the system's roots vouch for it.
pub async fn certificate_at(url: &str) -> reqwest::Result<Vec<u8>> {
    let health = async |client: Client| client.get(format!("{url}/healthz")).timeout(LOOK_WAIT).send().await;
    if health(pinned_client(&[])?).await.is_ok() {
        return Ok(Vec::new());
    }
    let shown = health(builder().tls_danger_accept_invalid_certs(true).tls_info(true).build()?).await?;
    Ok(shown.extensions().get::<TlsInfo>().and_then(TlsInfo::peer_certificate).unwrap_or_default().to_vec())
}

impl Finder {
    fn start(is_loopback: bool) -> mdns_sd::Result<Self> {
        let daemon = ServiceDaemon::new()?;
        if is_loopback {
            daemon.disable_interface(IfKind::All)?;
            daemon.enable_interface(IfKind::LoopbackV4)?;
        }
        Ok(Self { daemon, events: None, found: BTreeMap::new() })
    }

    fn advertise(&self, computer_id: Uuid, urls: &[Url]) -> mdns_sd::Result<()> {
        let Some((scheme, Some(port))) = urls.first().map(|url| (url.scheme(), url.port_or_known_default())) else {
            return Ok(());
        };
        let ips: Vec<IpAddr> = urls.iter().filter_map(ip_of).collect();
        let name = computer_id.simple().to_string();
        let info =
            ServiceInfo::new(SERVICE, &name, &format!("{name}.local."), &ips[..], port, &[("scheme", scheme)][..])?;
        self.daemon.register(info)
    }

    /// It begins to listen when it is first asked, and so finds nothing then.
    fn find(&mut self, computer_id: Uuid) -> mdns_sd::Result<Vec<String>> {
        if self.events.is_none() {
            self.events = Some(self.daemon.browse(SERVICE)?);
        }
        for event in self.events.iter().flat_map(Receiver::try_iter) {
            if let ServiceEvent::ServiceResolved(service) = event {
                let scheme = service.get_property_val_str("scheme").unwrap_or("https");
                let url = |ip| format!("{scheme}://{ip}:{}", service.port);
                self.found.insert(service.fullname.clone(), service.get_addresses_v4().into_iter().map(url).collect());
            }
        }
        Ok(self.found.get(&format!("{}.{SERVICE}", computer_id.simple())).cloned().unwrap_or_default())
    }
}

impl Drop for Finder {
    fn drop(&mut self) {
        let _ = self.daemon.shutdown();
    }
}

impl Lan {
    fn client(&self, certificate: &[u8]) -> reqwest::Result<Client> {
        if let Some(client) = self.clients.lock().get(certificate) {
            return Ok(client.clone());
        }
        let client = pinned_client(certificate)?;
        self.clients.lock().insert(certificate.to_vec(), client.clone());
        Ok(client)
    }

    async fn post(&self, address: Address, call: Call) -> Result<(u16, Vec<u8>), Message> {
        let url = checked_url(&address.url)? + call.path;
        let request = self.client(&address.certificate).map_err(unreachable)?.post(url).timeout(call.timeout);
        let request = request.bearer_auth(call.credential).header(ACCEPT_LANGUAGE, <&str>::from(call.language));
        let mut answer = request.body(call.body).send().await.map_err(unreachable)?;
        let mut body = Vec::new();
        while let Some(chunk) = answer.chunk().await.map_err(unreachable)? {
            body.extend_from_slice(&chunk);
            if body.len() > LONGEST_CALL_BYTES {
                return Err(message!("computer-answer-unreadable"));
            }
        }
        Ok((answer.status().as_u16(), body))
    }

    /// A typed address is the way round, so a failure is only logged.
    fn with_finder<T: Default>(&self, is_loopback: bool, work: impl FnOnce(&mut Finder) -> mdns_sd::Result<T>) -> T {
        let mut finders = self.finders.lock();
        let started = finders.remove(&is_loopback).map_or_else(|| Finder::start(is_loopback), Ok);
        started.and_then(|finder| work(finders.entry(is_loopback).or_insert(finder))).unwrap_or_else(|error| {
            tracing::debug!(%error, "computers cannot be found by name");
            T::default()
        })
    }
}

impl Network for Lan {
    fn look_at(&self, typed: &str) -> Pending<'_, Address> {
        let url = checked_url(typed);
        Box::pin(async move {
            let url = url?;
            Ok(Address { certificate: certificate_at(&url).await.map_err(unreachable)?, url })
        })
    }

    fn call(&self, address: &Address, call: Call) -> Pending<'_, (u16, Vec<u8>)> {
        Box::pin(self.post(address.clone(), call))
    }

    fn advertise(&self, computer_id: Uuid, urls: &[String]) {
        let Some(first) = urls.first() else { return };
        let parsed: Vec<Url> = urls.iter().filter_map(|url| url.parse().ok()).collect();
        self.with_finder(is_loopback(first), |finder| finder.advertise(computer_id, &parsed));
    }

    fn find(&self, computer_id: Uuid, known: &[Address]) -> Vec<String> {
        let Some(last) = known.first() else { return Vec::new() };
        self.with_finder(is_loopback(&last.url), |finder| finder.find(computer_id))
    }
}
