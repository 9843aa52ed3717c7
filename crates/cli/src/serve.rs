//! The till as a service, for browsers and other programs.

use std::{io, sync::Arc};

use anyhow::Result;
use sello_api::Listen;
use sello_shop::{DataFolder, FolderPath, Manager, log};

use crate::{arguments::Serve, folder, terminal::say};

pub async fn at_terminal(path: &FolderPath, options: Serve) -> Result<()> {
    run(path, options, |lines| lines.iter().try_for_each(say), sello_shop::stop_signal).await
}

/// Once it listens, `announce` is given what a person needs to reach it. It ends at a signal, or by `sello stop`.
pub async fn run<Signal: Future>(
    path: &FolderPath,
    options: Serve,
    announce: impl FnOnce(&[String]) -> Result<()>,
    listen_for_signal: impl FnOnce() -> io::Result<Signal>,
) -> Result<()> {
    log::start(log::Reader::Supervisor, Some(path));
    let served = async {
        let folder = folder::open(path).await?;
        let signalled = listen_for_signal()?;
        folder.start_workers()?;
        let stop = async {
            tokio::select! {
                _ = signalled => {}
                () = sello_shop::until_stop_asked(path) => {}
            }
        };
        let listened = listen_until(stop, &folder, options, announce).await;
        folder.stop().await;
        listened
    };
    served.await.inspect_err(|error| log::failure(error))
}

async fn listen_until(
    stop: impl Future,
    folder: &Arc<DataFolder>,
    Serve { listen, tls_cert, tls_key, behind_proxy, self_signed, sign_in, tenant }: Serve,
    announce: impl FnOnce(&[String]) -> Result<()>,
) -> Result<()> {
    let listen = Listen { address: listen, tls_cert, tls_key, behind_proxy, self_signed };
    let listening = sello_api::listen(folder.clone(), sello_ui::asset, &listen)?;
    let mut lines = vec![format!("listening on {}", listening.url)];
    if folder.tenant_ids()?.is_empty() {
        lines.push(format!("Set the shop up at {}/#setup={}", listening.url, folder.setup_code()?));
    } else if sign_in {
        let code = tenant.find(folder)?.keys.pairing_code(None, &Manager::command_line())?;
        lines.push(format!("Open the till at {}/#token={code}", listening.url));
    }
    announce(&lines)?;
    log_urgent_notices(folder)?;
    stop.await;
    tracing::info!("stopping");
    listening.stop().await;
    Ok(())
}

/// A shop that only programs sell through has no screen to show them on.
fn log_urgent_notices(folder: &DataFolder) -> Result<()> {
    for tenant_id in folder.tenant_ids()? {
        let state = folder.tenant(tenant_id).and_then(|tenant| tenant.regime_forms.state(&Manager::command_line()));
        for notice in state.iter().flat_map(|state| &state.notices).filter(|notice| notice.blocks) {
            // Under a target of Sello's own, a support file would take the message for a constant.
            tracing::warn!(target: "notice", %tenant_id, code = notice.code, "{}", notice.message);
        }
    }
    Ok(())
}
