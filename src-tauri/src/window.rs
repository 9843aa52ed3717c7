use std::{borrow::Cow, fs, path::PathBuf, sync::Arc, time::Duration};

use anyhow::Result;
use sello_api::Desktop;
use sello_shop::Folder;
use tauri::{
    AppHandle, Assets, Manager, WebviewUrl, WebviewWindow, WebviewWindowBuilder, WindowEvent, Wry,
    utils::assets::{AssetKey, AssetsIter, CspHash},
};
use tokio::sync::Notify;

use crate::{
    commands,
    placement::{Placement, SMALLEST},
};

const RESIZE_REST: Duration = Duration::from_millis(300);
const RAISE_CHECK_GAP: Duration = Duration::from_millis(400);

enum Ui {
    /// The same files that `sello serve` carries.
    Till,
    Page(String),
}

fn context(ui: Ui) -> tauri::Context {
    tauri::generate_context!(assets = ui)
}

impl Assets<Wry> for Ui {
    fn get(&self, key: &AssetKey) -> Option<Cow<'_, [u8]>> {
        match self {
            Self::Till => sello_ui::asset(key.as_ref().trim_start_matches('/')).map(Cow::Borrowed),
            Self::Page(html) => Some(html.as_bytes().into()),
        }
    }

    fn iter(&self) -> Box<AssetsIter<'_>> {
        Box::new(std::iter::empty())
    }

    fn csp_hashes(&self, _: &AssetKey) -> Box<dyn Iterator<Item = CspHash<'_>> + '_> {
        Box::new(std::iter::empty())
    }
}

/// Returns when the window is closed or the process is told to stop.
pub fn run(desktop: Desktop, folder: &Folder) -> Result<()> {
    let app = tauri::Builder::default()
        .manage(desktop)
        .manage(folder.clone())
        .invoke_handler(tauri::generate_handler![
            commands::api,
            commands::open_display,
            commands::save_file,
            commands::toggle_full_screen
        ])
        .build(context(Ui::Till))?;
    let placement = Placement::at_start(app.handle(), folder);
    let window = page(app.handle(), "till", "index.html")
        .title("Sello")
        .inner_size(placement.width, placement.height)
        .min_inner_size(SMALLEST.0, SMALLEST.1)
        .maximized(placement.is_maximised)
        .fullscreen(placement.is_full_screen)
        .build()?;
    draw_sparingly(&window)?;
    let handle = app.handle().clone();
    window.on_window_event(move |event| {
        if matches!(event, WindowEvent::Destroyed) {
            handle.exit(0);
        }
    });
    tauri::async_runtime::spawn(keep_placement(window.clone(), placement, folder.clone()));
    tauri::async_runtime::spawn(raise_when_asked(window, raise_file(folder)));
    let handle = app.handle().clone();
    tauri::async_runtime::spawn(async move {
        if let Ok(stop_asked) = sello_shop::stop_signal() {
            stop_asked.await;
            handle.exit(0);
        }
    });
    app.run_return(|_, _| {});
    Ok(())
}

/// Started from a menu, the program has no terminal to say why it cannot open the shop.
pub fn explain(trouble: &str) -> Result<()> {
    let text = trouble.replace('&', "&amp;").replace('<', "&lt;");
    let html = format!("<!doctype html><meta charset=utf-8><h2>Sello cannot open the shop</h2><p>{text}");
    let app = tauri::Builder::default().build(context(Ui::Page(html)))?;
    WebviewWindowBuilder::new(&app, "trouble", WebviewUrl::default())
        .title("Sello")
        .inner_size(560.0, 240.0)
        .build()?;
    app.run_return(|_, _| {});
    Ok(())
}

pub fn open_display(app: &AppHandle) -> tauri::Result<()> {
    match app.get_webview_window("display") {
        Some(window) => window.set_focus(),
        None => page(app, "display", "index.html#/display")
            .title("Sello: customer")
            .inner_size(900.0, 600.0)
            .build()
            .and_then(|window| draw_sparingly(&window)),
    }
}

/// A window that can show nothing but Sello's own files.
fn page<'a>(app: &'a AppHandle, label: &str, path: &str) -> WebviewWindowBuilder<'a, Wry, AppHandle> {
    WebviewWindowBuilder::new(app, label, WebviewUrl::App(path.into()))
        .data_directory(app.state::<Folder>().0.join("webview"))
        .on_navigation(|url| url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost"))
}

/// Nothing here moves, so WebKitGTK's compositor would only take memory. A caret that blinked would redraw all day.
#[cfg(target_os = "linux")]
fn draw_sparingly(window: &WebviewWindow) -> tauri::Result<()> {
    use gtk::prelude::GtkSettingsExt;
    use webkit2gtk::{SettingsExt, WebViewExt};

    window.with_webview(|view| {
        if let Some(settings) = gtk::Settings::default() {
            settings.set_gtk_cursor_blink(false);
        }
        if let Some(settings) = WebViewExt::settings(&view.inner()) {
            settings.set_hardware_acceleration_policy(webkit2gtk::HardwareAccelerationPolicy::Never);
        }
    })
}

#[cfg(not(target_os = "linux"))]
fn draw_sparingly(_: &WebviewWindow) -> tauri::Result<()> {
    Ok(())
}

/// A till is as often switched off as closed, so each change is kept as soon as the window has come to rest.
async fn keep_placement(window: WebviewWindow, mut placement: Placement, folder: Folder) {
    let resized = Arc::new(Notify::new());
    let on_resize = resized.clone();
    window.on_window_event(move |event| {
        if matches!(event, WindowEvent::Resized(_)) {
            on_resize.notify_one();
        }
    });
    loop {
        resized.notified().await;
        tokio::time::sleep(RESIZE_REST).await;
        if let Err(error) = placement.follow(&window).map_err(Into::into).and_then(|()| placement.keep(&folder)) {
            tracing::warn!(%error, "the window's size cannot be kept");
        }
    }
}

/// A second copy leaves this file and quits, and the first comes to the front.
fn raise_file(folder: &Folder) -> PathBuf {
    folder.0.join("raise-window")
}

pub fn ask_to_raise(folder: &Folder) {
    fs::write(raise_file(folder), [])
        .unwrap_or_else(|error| tracing::warn!(%error, "the open window cannot be raised"));
}

async fn raise_when_asked(window: WebviewWindow, request: PathBuf) {
    loop {
        tokio::time::sleep(RAISE_CHECK_GAP).await;
        if fs::remove_file(&request).is_ok()
            && let Err(error) = window.unminimize().and_then(|()| window.set_focus())
        {
            tracing::warn!(%error, "the window cannot be raised");
        }
    }
}
