//! Adding the service to Windows, starting and stopping it, and taking it out.

use std::{env, fs, io, time::Duration};

use anyhow::{Result, anyhow, bail};
use sello_shop::LONGEST_STOP;
use sello_system::SERVICE_NAME;
use tokio::time::{Instant, sleep};
use windows_service::{
    service::{
        Service, ServiceAccess, ServiceAction, ServiceActionType, ServiceErrorControl, ServiceFailureActions,
        ServiceFailureResetPeriod, ServiceInfo, ServiceStartType, ServiceState, ServiceType,
    },
    service_manager::{ServiceManager, ServiceManagerAccess},
};

use super::{announcement_in, command_line::CommandLine};
use crate::terminal::say;

const ACCESS_DENIED: i32 = 5;
const DOES_NOT_EXIST: i32 = 1060;
const NO_SERVICE: &str = "There is no service.";

/// Windows repeats the last for every further failure, until a day has passed without one.
const RESTART_GAPS: [Duration; 3] = [Duration::from_secs(5), Duration::from_secs(5), Duration::from_secs(60)];
const DAY: Duration = Duration::from_hours(24);
const LOOK_GAP: Duration = Duration::from_millis(100);
/// For it to listen. After that it is left to carry on, as it would through a migration.
const START_WAIT: Duration = Duration::from_secs(60);

/// Doing it again restarts the service with other options. If it does not start, all is put back as it was.
pub(super) async fn install(wanted: CommandLine) -> Result<()> {
    wanted.folder.create()?;
    let service = match find()? {
        Some(service) => change(service, &wanted).await?,
        None => add(&wanted).await?,
    };
    // It is installed and selling by now, so this is no failure of the command.
    if let Err(error) = keep_running(&service) {
        eprintln!("The service runs, but may not be restarted after a failure. {}", explain(error));
    }
    Ok(())
}

async fn add(wanted: &CommandLine) -> Result<Service> {
    let service = manager()?.create_service(&entry_for(wanted)?, ServiceAccess::ALL_ACCESS).map_err(explain)?;
    match launch(&service).await {
        Ok(said) => say(said).map(|()| service),
        Err(error) => {
            // Windows would try it again and again, and it would take the folder from the window.
            service.delete().map_err(explain)?;
            bail!("{error} It is not installed.")
        }
    }
}

async fn change(service: Service, wanted: &CommandLine) -> Result<Service> {
    let before = command_line_of(&service)?;
    let was_running = state_of(&service)? == ServiceState::Running;
    halt(&service).await?;
    service.change_config(&entry_for(wanted)?).map_err(explain)?;
    match launch(&service).await {
        Ok(said) => say(said).map(|()| service),
        Err(error) => {
            service.change_config(&entry_for(&before)?).map_err(explain)?;
            if was_running && let Err(again) = launch(&service).await {
                bail!("{error}\nWith the options it had: {again}");
            }
            bail!("{error} It keeps the options it had.")
        }
    }
}

pub(super) async fn start() -> Result<()> {
    let service = find()?.ok_or_else(|| anyhow!("{NO_SERVICE} Add it with `sello service install`."))?;
    match state_of(&service)? {
        ServiceState::Stopped => say(launch(&service).await?),
        _ => say("The service is running already."),
    }
}

pub(super) async fn stop() -> Result<()> {
    let Some(service) = find()? else { return say(NO_SERVICE) };
    halt(&service).await?;
    say("The service is stopped until `sello service start`, or until Windows next starts.")
}

pub(super) fn status() -> Result<()> {
    let Some(service) = find()? else { return say(NO_SERVICE) };
    let state = if state_of(&service)? == ServiceState::Stopped { "stopped" } else { "running" };
    say(format_args!("The service is {state}. Windows starts it as:\n{}", line_of(&service)?))
}

pub(super) async fn remove() -> Result<()> {
    let Some(service) = find()? else { return say(NO_SERVICE) };
    halt(&service).await?;
    service.delete().map_err(explain)?;
    say("The service is removed, and its data is where it was.")
}

fn entry_for(command_line: &CommandLine) -> io::Result<ServiceInfo> {
    Ok(ServiceInfo {
        name: SERVICE_NAME.into(),
        display_name: SERVICE_NAME.into(),
        service_type: ServiceType::OWN_PROCESS,
        start_type: ServiceStartType::AutoStart,
        error_control: ServiceErrorControl::Normal,
        executable_path: env::current_exe()?,
        launch_arguments: command_line.words.clone(),
        dependencies: Vec::new(),
        // Windows makes this account itself. It has no password, and no more rights than any user.
        account_name: Some(format!(r"NT SERVICE\{SERVICE_NAME}").into()),
        account_password: None,
    })
}

/// Windows gives the program with its arguments as the "path".
fn line_of(service: &Service) -> Result<String> {
    Ok(service.query_config().map_err(explain)?.executable_path.display().to_string())
}

fn command_line_of(service: &Service) -> Result<CommandLine> {
    CommandLine::read(&line_of(service)?)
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

/// Returns what the service announces, or why it gave up.
async fn launch(service: &Service) -> Result<String> {
    let folder = command_line_of(service)?.folder;
    let announcement = announcement_in(&folder);
    drop(fs::remove_file(&announcement));
    service.start::<&str>(&[]).map_err(explain)?;
    let started = Instant::now();
    while started.elapsed() < START_WAIT {
        sleep(LOOK_GAP).await;
        let has_stopped = state_of(service)? == ServiceState::Stopped;
        match fs::read_to_string(&announcement) {
            Ok(said) if said.starts_with("listening on ") => return Ok(said),
            Ok(said) if has_stopped => bail!("The service did not start. {said}"),
            Err(_) if has_stopped => {
                bail!("The service did not start. Its account must be able to write to {}.", folder.display())
            }
            _ => {}
        }
    }
    Ok(format!("The service is starting. Its address will be in {}.", announcement.display()))
}

async fn halt(service: &Service) -> Result<()> {
    if state_of(service)? == ServiceState::Running {
        sello_shop::check_no_payment(&command_line_of(service)?.folder)?;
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
        Err(windows_service::Error::Winapi(error)) if error.raw_os_error() == Some(DOES_NOT_EXIST) => Ok(None),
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
