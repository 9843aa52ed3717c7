//! The service's own process, as Windows starts and stops it.

use std::{fs, time::Duration};

use anyhow::{Result, anyhow};
use parking_lot::Mutex;
use sello_shop::{FolderPath, LONGEST_STOP};
use sello_system::{SERVICE_NAME, privacy::write_secret};
use tokio::{runtime::Handle, task::spawn_blocking};
use tokio_util::sync::CancellationToken;
use windows_service::{
    service::{ServiceControl, ServiceControlAccept, ServiceExitCode, ServiceState, ServiceStatus, ServiceType},
    service_control_handler::{self, ServiceControlHandlerResult, ServiceStatusHandle},
    service_dispatcher,
};

use super::announcement_in;
use crate::{arguments::Serve, serve};

/// Windows calls `entry` on a thread of its own, and passes nothing of ours.
static HANDED_OVER: Mutex<Option<(Handle, FolderPath, Serve)>> = Mutex::new(None);

pub(super) async fn run(folder: FolderPath, options: Serve) -> Result<()> {
    *HANDED_OVER.lock() = Some((Handle::current(), folder, options));
    let ended = spawn_blocking(|| service_dispatcher::start(SERVICE_NAME, entry)).await?;
    ended.map_err(|_| anyhow!("Only Windows runs this. Use `sello service install` or `sello serve`."))
}

extern "system" fn entry(_: u32, _: *mut *mut u16) {
    let Some((runtime, folder, options)) = HANDED_OVER.lock().take() else { return };
    let stop = CancellationToken::new();
    let on_control = {
        let stop = stop.clone();
        move |control| match control {
            ServiceControl::Stop | ServiceControl::Preshutdown | ServiceControl::Shutdown => {
                stop.cancel();
                ServiceControlHandlerResult::NoError
            }
            ServiceControl::Interrogate => ServiceControlHandlerResult::NoError,
            _ => ServiceControlHandlerResult::NotImplemented,
        }
    };
    let Ok(windows) = service_control_handler::register(SERVICE_NAME, on_control) else { return };
    // It counts as running while it opens the ledger, since a migration takes longer than Windows would wait.
    report(windows, ServiceState::Running, ServiceExitCode::NO_ERROR);
    let announce = |lines: &[String]| Ok(write_secret(&announcement_in(&folder), lines.join("\r\n").as_bytes())?);
    let stopped = async {
        stop.cancelled().await;
        report(windows, ServiceState::StopPending, ServiceExitCode::NO_ERROR);
    };
    let exit = match runtime.block_on(serve::run(&folder, options, announce, || Ok(stopped))) {
        Ok(()) => ServiceExitCode::NO_ERROR,
        Err(error) => {
            drop(fs::write(announcement_in(&folder), error.to_string()));
            ServiceExitCode::ServiceSpecific(1)
        }
    };
    report(windows, ServiceState::Stopped, exit);
}

fn report(windows: ServiceStatusHandle, state: ServiceState, exit_code: ServiceExitCode) {
    let stops = ServiceControlAccept::STOP | ServiceControlAccept::PRESHUTDOWN | ServiceControlAccept::SHUTDOWN;
    let status = ServiceStatus {
        service_type: ServiceType::OWN_PROCESS,
        current_state: state,
        controls_accepted: if state == ServiceState::Running { stops } else { ServiceControlAccept::empty() },
        exit_code,
        checkpoint: 0,
        wait_hint: if state == ServiceState::StopPending { LONGEST_STOP } else { Duration::ZERO },
        process_id: None,
    };
    if let Err(error) = windows.set_service_status(status) {
        tracing::warn!(%error, "Windows cannot be told of the service's state");
    }
}
