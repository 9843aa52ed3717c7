//! The one running application of a data folder.

use std::{borrow::Cow, io, path, sync::Arc, time::Duration};

use anyhow::Result;
use sello_api::Desktop;
use sello_shop::{FolderPath, OnMigration, log};
use sha2::{Digest, Sha256};
use tauri::{
    App, AppHandle, Assets, Manager, RunEvent, Wry,
    async_runtime::{JoinHandle, block_on, spawn},
    utils::assets::{AssetKey, AssetsIter, CspHash},
};
use tokio::sync::{oneshot, watch};

use crate::{commands, notice, placement::Placement, window};

/// A migration that is over sooner gets no window of its own.
const QUIET_MIGRATION: Duration = Duration::from_secs(2);

pub struct Instance {
    app: App,
    pages: Pages,
}

/// Why the shop cannot be opened.
pub struct Trouble {
    pub error: anyhow::Error,
    /// Started from a menu, the program has no terminal to say it on.
    pub to_show: Option<String>,
}

type Opened = Result<Desktop, Trouble>;

impl Instance {
    /// If another copy has this folder, its window is raised and this process exits.
    ///
    /// On Linux the copies find each other through the session's D-Bus. Without one, both get past here, and the
    /// folder's lock stops the second.
    pub fn claim(folder: &FolderPath) -> Result<Self> {
        let pages = Pages::default();
        let mut context: tauri::Context = tauri::generate_context!(assets = pages.clone());
        // The plugin allows one copy for each identifier.
        context.config_mut().identifier += &format!(".folder-{}", fingerprint(folder)?);
        let app = tauri::Builder::default()
            .plugin(tauri_plugin_single_instance::init(|app, _, _| {
                if let Err(error) = window::raise(app) {
                    tracing::warn!(%error, "the window cannot be raised");
                }
            }))
            .manage(folder.clone())
            .invoke_handler(tauri::generate_handler![
                commands::api,
                commands::open_display,
                commands::open_whatsapp,
                commands::save_file,
                commands::toggle_full_screen
            ])
            .build(context)?;
        Ok(Self { app, pages })
    }

    pub fn on_migration(&self) -> OnMigration {
        let notice = self.pages.notice.clone();
        Arc::new(move |step| drop(notice.send_replace(Some(notice::of_migration(step)))))
    }

    /// Returns when the program has stopped: its window was closed, or the process was told to stop.
    pub fn run(self, mut opening: JoinHandle<Opened>) -> Result<()> {
        let Self { app, pages } = self;
        let handle = app.handle().clone();
        let (tell_failure, mut failure) = oneshot::channel();
        let quickly_opened = block_on(async {
            tokio::select! {
                opened = &mut opening => Some(opened),
                () = pages.until_migration_is_long() => None,
            }
        });
        // Screens can be measured only on this thread.
        let placement = Placement::at_start(&handle, &handle.state::<FolderPath>());
        let show_or_tell = move |handle: &AppHandle, opened: tauri::Result<Opened>| {
            let shown = opened.map_err(Into::into).and_then(|opened| show(handle, &pages, placement, opened));
            if let Err(error) = shown {
                log::failure(&error);
                let _ = tell_failure.send(error);
            }
        };
        let has_window = match quickly_opened {
            Some(opened) => {
                show_or_tell(&handle, opened);
                window::is_any_open(&handle)
            }
            None => {
                window::open_notice(&handle)?;
                spawn(async move { show_or_tell(&handle, opening.await) });
                true
            }
        };
        if has_window {
            app.run_return(stop_at_exit);
        }
        failure.try_recv().map_or(Ok(()), Err)
    }
}

/// Opens the till's window, or one that says why there is none.
fn show(app: &AppHandle, pages: &Pages, placement: Placement, opened: Opened) -> Result<()> {
    match opened {
        Ok(desktop) => {
            app.manage(desktop);
            window::open_till(app, placement)?;
            spawn(exit_when_told(app.clone()));
            Ok(window::close_notice(app)?)
        }
        Err(Trouble { error, to_show: Some(trouble) }) => {
            pages.notice.send_replace(Some(notice::of_trouble(&trouble)));
            window::open_notice(app)?;
            Err(error)
        }
        Err(Trouble { error, to_show: None }) => {
            window::close_notice(app)?;
            Err(error)
        }
    }
}

async fn exit_when_told(app: AppHandle) {
    let folder = app.state::<FolderPath>();
    let signalled = async {
        sello_shop::stop_signal()?.await;
        io::Result::Ok(())
    };
    tokio::select! {
        Ok(()) = signalled => {}
        () = sello_shop::until_stop_asked(&folder) => {}
    }
    app.exit(0);
}

/// When Windows shuts down or signs out, this event is the last that runs: the loop never returns.
fn stop_at_exit(app: &AppHandle, event: RunEvent) {
    if let (RunEvent::Exit, Some(desktop)) = (event, app.try_state::<Desktop>()) {
        tracing::info!("stopping");
        block_on(desktop.stop());
    }
}

/// The same however the path is spelt, and short enough for the name of a socket.
pub fn fingerprint(folder: &FolderPath) -> io::Result<String> {
    // At the first start the folder is not there yet.
    let path = folder.canonicalize().or_else(|_| path::absolute(&**folder))?;
    let digest = Sha256::digest(path.as_os_str().as_encoded_bytes());
    Ok(hex::encode(&digest[..8]))
}

/// The same files that `sello serve` carries.
#[derive(Clone, Default)]
struct Pages {
    /// The page at [`notice::PATH`].
    notice: watch::Sender<Option<String>>,
}

impl Pages {
    async fn until_migration_is_long(&self) {
        let _ = self.notice.subscribe().wait_for(Option::is_some).await;
        tokio::time::sleep(QUIET_MIGRATION).await;
    }
}

impl Assets<Wry> for Pages {
    fn get(&self, key: &AssetKey) -> Option<Cow<'_, [u8]>> {
        match key.as_ref().trim_start_matches('/') {
            notice::PATH => self.notice.borrow().clone().map(|html| html.into_bytes().into()),
            path => sello_ui::asset(path).map(Cow::Borrowed),
        }
    }

    fn iter(&self) -> Box<AssetsIter<'_>> {
        Box::new(std::iter::empty())
    }

    fn csp_hashes(&self, _: &AssetKey) -> Box<dyn Iterator<Item = CspHash<'_>> + '_> {
        Box::new(std::iter::empty())
    }
}
