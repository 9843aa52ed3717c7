//! Adding the service to Windows, starting it and taking it out.

use std::{env, ffi::OsString, fs, io, path::absolute, time::Duration};

use anyhow::{Result, anyhow, bail};
use sello_shop::{FolderPath, LONGEST_STOP};
use sello_system::SERVICE_NAME;
use tokio::time::{Instant, sleep};
use windows_service::{
    service::{
        Service, ServiceAccess, ServiceAction, ServiceActionType, ServiceErrorControl, ServiceFailureActions,
        ServiceFailureResetPeriod, ServiceInfo, ServiceStartType, ServiceState, ServiceType,
    },
    service_manager::{ServiceManager, ServiceManagerAccess},
};

use super::announcement_in;
use crate::{arguments::Serve, terminal::say};

const ACCESS_DENIED: i32 = 5;
const NO_SUCH_SERVICE: i32 = 1060;

/// Windows repeats the last for every further failure, until a day has passed without one.
const RESTART_GAPS: [Duration; 3] = [Duration::from_secs(5), Duration::from_secs(5), Duration::from_secs(60)];
const DAY: Duration = Duration::from_hours(24);
const LOOK_GAP: Duration = Duration::from_millis(100);
/// For it to listen. After that it is left to carry on, as it would through a migration.
const START_WAIT: Duration = Duration::from_secs(60);

/// Doing it again changes the options, and restarts the service with them. One that does not start is taken out.
pub(super) async fn install(folder: &FolderPath, options: Serve) -> Result<()> {
    let wanted = ServiceInfo {
        name: SERVICE_NAME.into(),
        display_name: SERVICE_NAME.into(),
        service_type: ServiceType::OWN_PROCESS,
        start_type: ServiceStartType::AutoStart,
        error_control: ServiceErrorControl::Normal,
        executable_path: env::current_exe()?,
        launch_arguments: arguments_for(folder, options)?,
        dependencies: Vec::new(),
        // Windows makes this account itself. It has no password, and no more rights than any user.
        account_name: Some(format!(r"NT SERVICE\{SERVICE_NAME}").into()),
        account_password: None,
    };
    folder.create()?;
    let service = match find()? {
        Some(service) => {
            stop(&service, folder).await?;
            service.change_config(&wanted).map_err(explain)?;
            service
        }
        None => manager()?.create_service(&wanted, ServiceAccess::ALL_ACCESS).map_err(explain)?,
    };
    if let Err(error) = launch(&service, folder).await {
        // Windows would try it again and again, and it would take the folder from the window.
        service.delete().map_err(explain)?;
        bail!("{error} It is not installed.");
    }
    // It is installed and selling by now, so this is no failure of the command.
    if let Err(error) = keep_running(&service) {
        eprintln!("The service runs, but may not be restarted after a failure. {}", explain(error));
    }
    Ok(())
}

pub(super) async fn start(folder: &FolderPath) -> Result<()> {
    let service = find()?.ok_or_else(|| anyhow!("There is no service. Add it with `sello service install`."))?;
    match state_of(&service)? {
        ServiceState::Stopped => launch(&service, folder).await,
        _ => say("The service is running already."),
    }
}

pub(super) async fn remove(folder: &FolderPath) -> Result<()> {
    let Some(service) = find()? else { return say("There is no service.") };
    stop(&service, folder).await?;
    service.delete().map_err(explain)?;
    say("The service is removed, and its data is where it was.")
}

/// A service starts in Windows' own folder, so every path is made absolute.
fn arguments_for(folder: &FolderPath, options: Serve) -> io::Result<Vec<OsString>> {
    let Serve { listen, tls_cert, tls_key, behind_proxy, self_signed, sign_in, tenant } = options;
    let mut words: Vec<OsString> = ["service", "run", "--listen", &listen].map(Into::into).into();
    for (option, path) in [("--data", Some(folder.to_path_buf())), ("--tls-cert", tls_cert), ("--tls-key", tls_key)] {
        if let Some(path) = path {
            words.extend([option.into(), absolute(path)?.into()]);
        }
    }
    let flags = [("--behind-proxy", behind_proxy), ("--self-signed", self_signed), ("--sign-in", sign_in)];
    words.extend(flags.into_iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag.into()));
    words.extend(tenant.tenant.map(|id| format!("--tenant={id}").into()));
    Ok(words)
}

fn keep_running(service: &Service) -> windows_service::Result<()> {
    service.set_description("Serves the Sello till and its API, and sends its documents to the tax authority.")?;
    service.set_preshutdown_timeout(LONGEST_STOP)?;
    service.update_failure_actions(ServiceFailureActions {
        reset_period: ServiceFailureResetPeriod::After(DAY),
        reboot_msg: None,
        command: None,
        actions: Some(
            RESTART_GAPS.map(|delay| ServiceAction { action_type: ServiceActionType::Restart, delay }).into(),
        ),
    })?;
    service.set_failure_actions_on_non_crash_failures(true)
}

/// Says what the service announces, or why it gave up.
async fn launch(service: &Service, folder: &FolderPath) -> Result<()> {
    let announcement = announcement_in(folder);
    drop(fs::remove_file(&announcement));
    service.start::<&str>(&[]).map_err(explain)?;
    let started = Instant::now();
    while started.elapsed() < START_WAIT {
        sleep(LOOK_GAP).await;
        let has_stopped = state_of(service)? == ServiceState::Stopped;
        match fs::read_to_string(&announcement) {
            Ok(said) if said.starts_with("listening on ") => return say(said),
            Ok(said) if has_stopped => bail!("The service did not start. {said}"),
            Err(_) if has_stopped => {
                bail!("The service did not start. Its account must be able to write to {}.", folder.display())
            }
            _ => {}
        }
    }
    say(format_args!("The service is starting. Its address will be in {}.", announcement.display()))
}

async fn stop(service: &Service, folder: &FolderPath) -> Result<()> {
    if state_of(service)? == ServiceState::Running {
        sello_shop::check_no_payment(folder)?;
        service.stop().map_err(explain)?;
    }
    let started = Instant::now();
    while state_of(service)? != ServiceState::Stopped {
        if started.elapsed() > LONGEST_STOP {
            bail!("The service does not stop.");
        }
        sleep(LOOK_GAP).await;
    }
    Ok(())
}

fn manager() -> Result<ServiceManager> {
    let access = ServiceManagerAccess::CONNECT | ServiceManagerAccess::CREATE_SERVICE;
    ServiceManager::local_computer(None::<&str>, access).map_err(explain)
}

fn find() -> Result<Option<Service>> {
    match manager()?.open_service(SERVICE_NAME, ServiceAccess::ALL_ACCESS) {
        Err(windows_service::Error::Winapi(error)) if error.raw_os_error() == Some(NO_SUCH_SERVICE) => Ok(None),
        found => found.map(Some).map_err(explain),
    }
}

fn state_of(service: &Service) -> Result<ServiceState> {
    Ok(service.query_status().map_err(explain)?.current_state)
}

fn explain(error: windows_service::Error) -> anyhow::Error {
    match error {
        windows_service::Error::Winapi(error) if error.raw_os_error() == Some(ACCESS_DENIED) => {
            anyhow!("Only an administrator may do that. Open the command prompt with \"Run as administrator\".")
        }
        windows_service::Error::Winapi(error) => anyhow!("Windows refused: {error}."),
        error => error.into(),
    }
}
