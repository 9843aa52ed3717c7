//! Where a webhook may point. Pure: the courier applies it to every address that a name resolves to.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use sello_core::{Invalid, Message, message, sale::Environment};
use sello_runtime::Result;
use url::{Host, Url};

const URL_BYTES: usize = 2_000;
/// A cloud's metadata service that is not in a link-local range.
const METADATA_V6: Ipv6Addr = Ipv6Addr::new(0xfd00, 0xec2, 0, 0, 0, 0, 0, 0x254);
const NAT64_PREFIX: [u16; 6] = [0x64, 0xff9b, 0, 0, 0, 0];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Anywhere,
    /// Production data travels in clear only within this machine.
    LoopbackOnly,
}

impl Reach {
    pub fn of(url: &Url, environment: Environment) -> Self {
        if environment == Environment::Production && url.scheme() != "https" {
            Self::LoopbackOnly
        } else {
            Self::Anywhere
        }
    }
}

fn refuse<T>(message: Message) -> Result<T, Invalid> {
    Err(Invalid::new("invalid_webhook", message))
}

fn needs_https<T>() -> Result<T, Invalid> {
    refuse(message!("webhook-needs-https"))
}

pub fn check_address(address: IpAddr, reach: Reach) -> Result<(), Invalid> {
    let forbidden_v4 = |v4: Ipv4Addr| v4.is_link_local() || v4.is_broadcast();
    let address = address.to_canonical();
    let forbidden = match address {
        IpAddr::V4(v4) => forbidden_v4(v4),
        IpAddr::V6(v6) if v6.segments().starts_with(&NAT64_PREFIX) => forbidden_v4((v6.to_bits() as u32).into()),
        IpAddr::V6(v6) => v6.is_unicast_link_local() || v6 == METADATA_V6,
    };
    if forbidden || address.is_unspecified() || address.is_multicast() {
        refuse(message!("webhook-address-forbidden"))
    } else if reach == Reach::LoopbackOnly && !address.is_loopback() {
        needs_https()
    } else {
        Ok(())
    }
}

/// All that can be judged before the name is resolved.
pub fn checked_url(typed: &str, environment: Environment) -> Result<Url, Invalid> {
    let parsed = Url::parse(typed)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https") && url.as_str().len() <= URL_BYTES);
    let Some(url) = parsed else {
        return refuse(message!("webhook-address-invalid"));
    };
    if !url.username().is_empty() || url.password().is_some() {
        return refuse(message!("webhook-address-has-password"));
    }
    let reach = Reach::of(&url, environment);
    match url.host() {
        Some(Host::Ipv4(address)) => check_address(address.into(), reach)?,
        Some(Host::Ipv6(address)) => check_address(address.into(), reach)?,
        Some(Host::Domain(name)) if reach == Reach::LoopbackOnly && name != "localhost" => return needs_https(),
        _ => {}
    }
    Ok(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn link_local_is_refused_in_every_spelling() {
        for address in ["169.254.0.1", "::ffff:169.254.0.1", "64:ff9b::a9fe:1", "fe80::1", "0.0.0.0", "::", "224.0.0.1"]
        {
            assert!(check_address(address.parse().unwrap(), Reach::Anywhere).is_err(), "{address}");
        }
        for url in ["http://169.254.0.1/", "http://2851995649/", "http://0xa9.254.0.1/", "https://[fe80::1]/"] {
            assert!(checked_url(url, Environment::Sandbox).is_err(), "{url}");
        }
        for address in ["127.0.0.1", "::1", "192.168.1.20", "192.0.2.1", "2001:db8::1"] {
            assert_eq!(check_address(address.parse().unwrap(), Reach::Anywhere), Ok(()), "{address}");
        }
    }

    #[test]
    fn production_needs_https_except_on_loopback() {
        let allowed = |url| checked_url(url, Environment::Production).is_ok();
        assert!(
            ["https://shop.example/hook", "http://127.0.0.1:9/", "http://localhost/", "http://[::1]/"]
                .into_iter()
                .all(allowed)
        );
        assert!(
            !["http://shop.example/", "http://192.168.1.20/", "ftp://localhost/", "https://a:b@shop.example/"]
                .into_iter()
                .any(allowed)
        );
        assert!(check_address("192.0.2.1".parse().unwrap(), Reach::LoopbackOnly).is_err());
    }
}
