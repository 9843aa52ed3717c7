//! The till as a service, for browsers and other programs.

use std::{io, io::IsTerminal, sync::Arc};

use anyhow::Result;
use sello_api::Listen;
use sello_shop::{DataFolder, Manager};
use tracing_subscriber::EnvFilter;

use crate::{arguments::Serve, terminal::say};

pub async fn run(folder: Arc<DataFolder>, options: Serve) -> Result<()> {
    let Serve { listen, tls_cert, tls_key, behind_proxy, self_signed, sign_in, tenant } = options;
    start_log();
    let stop_asked = sello_shop::stop_signal()?;
    folder.start_workers()?;
    let listen = Listen { address: listen, tls_cert, tls_key, behind_proxy, self_signed };
    let listening = sello_api::listen(folder.clone(), sello_ui::asset, &listen)?;
    say(format_args!("listening on {}", listening.url))?;
    if folder.tenant_ids()?.is_empty() {
        say(format_args!("Set the shop up at {}/#setup={}", listening.url, folder.setup_code()?))?;
    } else if sign_in {
        let code = tenant.find(&folder)?.keys.pairing_code(None, &Manager::command_line())?;
        say(format_args!("Open the till at {}/#token={code}", listening.url))?;
    }
    log_urgent_notices(&folder)?;
    stop_asked.await;
    tracing::info!("stopping");
    listening.stop().await;
    folder.stop().await;
    Ok(())
}

/// A shop that only programs sell through has no screen to show them on.
fn log_urgent_notices(folder: &DataFolder) -> Result<()> {
    for tenant_id in folder.tenant_ids()? {
        let state = folder.tenant(tenant_id).and_then(|tenant| tenant.regime_forms.state(&Manager::command_line()));
        for notice in state.iter().flat_map(|state| &state.notices).filter(|notice| notice.blocks) {
            tracing::warn!(%tenant_id, code = notice.code, "{}", notice.message);
        }
    }
    Ok(())
}

/// JSON lines for a service. A person at a terminal gets only what needs them, as text.
pub fn start_log() {
    let for_person = io::stderr().is_terminal();
    let level =
        EnvFilter::try_from_env("SELLO_LOG").unwrap_or_else(|_| if for_person { "warn" } else { "info" }.into());
    let log = tracing_subscriber::fmt().with_env_filter(level).with_writer(io::stderr).log_internal_errors(false);
    if for_person { log.init() } else { log.json().flatten_event(true).init() }
}
