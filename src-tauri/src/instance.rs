//! The one running application of a data folder.

use std::{
    borrow::Cow,
    io, path,
    sync::{Arc, OnceLock},
};

use anyhow::Result;
use sello_api::Desktop;
use sello_shop::FolderPath;
use sha2::{Digest, Sha256};
use tauri::{
    App, Assets, Manager, RunEvent, Wry,
    utils::assets::{AssetKey, AssetsIter, CspHash},
};

use crate::{commands, window};

pub struct Instance {
    app: App,
    pages: Pages,
}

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

    /// Returns when the till has stopped: its window was closed, or the process was told to stop.
    pub fn run_till(self, desktop: Desktop) -> Result<()> {
        self.app.manage(desktop.clone());
        window::open_till(self.app.handle())?;
        let handle = self.app.handle().clone();
        tauri::async_runtime::spawn(async move {
            let folder = handle.state::<FolderPath>();
            let signalled = async {
                sello_shop::stop_signal()?.await;
                io::Result::Ok(())
            };
            tokio::select! {
                Ok(()) = signalled => {}
                () = sello_shop::until_stop_asked(&folder) => {}
            }
            handle.exit(0);
        });
        // When Windows shuts down or signs out, this event is the last that runs: the loop never returns.
        self.app.run_return(move |_, event| {
            if matches!(event, RunEvent::Exit) {
                tracing::info!("stopping");
                tauri::async_runtime::block_on(desktop.stop());
            }
        });
        Ok(())
    }

    /// Started from a menu, the program has no terminal to say why it cannot open the shop.
    pub fn explain(self, trouble: &str) -> Result<()> {
        let text = trouble.replace('&', "&amp;").replace('<', "&lt;");
        let html = format!("<!doctype html><meta charset=utf-8><h2>Sello cannot open the shop</h2><p>{text}");
        self.pages.trouble.get_or_init(|| html);
        window::open_trouble(self.app.handle())?;
        self.app.run_return(|_, _| {});
        Ok(())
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
    /// Once set, it takes the place of every file.
    trouble: Arc<OnceLock<String>>,
}

impl Assets<Wry> for Pages {
    fn get(&self, key: &AssetKey) -> Option<Cow<'_, [u8]>> {
        match self.trouble.get() {
            Some(html) => Some(html.as_bytes().into()),
            None => sello_ui::asset(key.as_ref().trim_start_matches('/')).map(Cow::Borrowed),
        }
    }

    fn iter(&self) -> Box<AssetsIter<'_>> {
        Box::new(std::iter::empty())
    }

    fn csp_hashes(&self, _: &AssetKey) -> Box<dyn Iterator<Item = CspHash<'_>> + '_> {
        Box::new(std::iter::empty())
    }
}
