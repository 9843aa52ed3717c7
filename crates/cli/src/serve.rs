use std::io::{self, IsTerminal};

use anyhow::Result;
use sello_api::Listen;
use sello_shop::Shop;
use tracing_subscriber::EnvFilter;

use crate::{arguments::Serve, say};

pub async fn run(
    shop: Shop,
    Serve { listen, tls_cert, tls_key, behind_proxy, self_signed, sign_in, tenant }: Serve,
) -> Result<()> {
    start_log();
    let stop_asked = sello_shop::stop_signal()?;
    shop.start_workers()?;
    let listening = sello_api::listen(
        shop.clone(),
        sello_ui::asset,
        &Listen { address: listen, tls_cert, tls_key, behind_proxy, self_signed },
    )?;
    say(format_args!("listening on {}", listening.url))?;
    if shop.tenant_ids()?.is_empty() {
        say(format_args!("Set the shop up at {}/#setup={}", listening.url, shop.setup_code()?))?;
    } else if sign_in {
        say(format_args!("Open the till at {}/#token={}", listening.url, tenant.account(&shop)?.sign_in_token(None)?))?;
    }
    log_urgent_notices(&shop)?;
    stop_asked.await;
    tracing::info!("stopping");
    listening.stop().await;
    shop.stop().await;
    Ok(())
}

/// A shop that only programs sell through has no screen to show them on.
fn log_urgent_notices(shop: &Shop) -> Result<()> {
    for tenant_id in shop.tenant_ids()? {
        let regime = shop.account(tenant_id).and_then(|account| account.regime_view());
        for notice in regime.iter().flat_map(|regime| &regime.notices).filter(|notice| notice.blocks) {
            tracing::warn!(%tenant_id, code = notice.code, "{}", notice.message);
        }
    }
    Ok(())
}

/// JSON lines for a service. A person at a terminal gets only what needs them, as text.
fn start_log() {
    let for_person = io::stderr().is_terminal();
    let level =
        EnvFilter::try_from_env("SELLO_LOG").unwrap_or_else(|_| if for_person { "warn" } else { "info" }.into());
    let log = tracing_subscriber::fmt().with_env_filter(level).with_writer(io::stderr).log_internal_errors(false);
    if for_person { log.init() } else { log.json().flatten_event(true).init() }
}
