//! Signs and sends one delivery.

use std::{sync::OnceLock, time::Duration};

use hmac::{Hmac, Mac};
use reqwest::{
    Client,
    dns::{Addrs, Name, Resolve, Resolving},
    redirect,
};
use sello_core::{Message, sale::Environment};
use sello_fiscal::network_faults::{TIMED_OUT, explain};
use sello_ledger::Delivery;
use sello_runtime::Result;
use sha2::Sha256;

use super::guard::{self, Reach};

const TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(crate) struct Courier {
    anywhere: OnceLock<reqwest::Result<Client>>,
    loopback_only: OnceLock<reqwest::Result<Client>>,
}

/// The addresses that are checked are the ones that are dialled, so a name cannot change in between.
impl Resolve for Reach {
    fn resolve(&self, name: Name) -> Resolving {
        let reach = *self;
        Box::pin(async move {
            let addresses: Vec<_> = tokio::net::lookup_host((name.as_str(), 0)).await?.collect();
            addresses.iter().try_for_each(|address| guard::check_address(address.ip(), reach))?;
            Ok(Box::new(addresses.into_iter()) as Addrs)
        })
    }
}

impl Courier {
    /// The receiver's status code, or why there is none.
    pub async fn send(
        &self,
        url: &str,
        environment: Environment,
        secret: &[u8],
        delivery: &Delivery,
        unix_s: i64,
    ) -> Result<u16, Message> {
        let url = guard::checked_url(url, environment).map_err(|refused| refused.message)?;
        let reach = Reach::of(&url, environment);
        let client = self.client(reach).as_ref().map_err(|error| explain(error))?;
        let hmac = Hmac::<Sha256>::new_from_slice(secret).map_err(|error| explain(&error))?;
        let signature = hmac.chain_update(format!("{unix_s}.{}", delivery.body)).finalize();
        let request = client
            .post(url)
            .header("content-type", "application/json")
            .header("user-agent", concat!("Sello/", env!("CARGO_PKG_VERSION")))
            .header("x-webhook-timestamp", unix_s)
            .header("x-webhook-signature", format!("sha256={}", hex::encode(signature.into_bytes())))
            .body(delivery.body.clone());
        let response = request
            .send()
            .await
            .map_err(|error| if error.is_timeout() { TIMED_OUT.into() } else { explain(&error) })?;
        Ok(response.status().as_u16())
    }

    fn client(&self, reach: Reach) -> &reqwest::Result<Client> {
        let client = match reach {
            Reach::Anywhere => &self.anywhere,
            Reach::LoopbackOnly => &self.loopback_only,
        };
        client.get_or_init(|| {
            Client::builder().redirect(redirect::Policy::none()).no_proxy().dns_resolver(reach).timeout(TIMEOUT).build()
        })
    }
}
