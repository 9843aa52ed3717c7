//! The windows: the till's, the customer's, and the one that says why the shop is not open.

use std::{sync::Arc, time::Duration};

use sello_shop::FolderPath;
use tauri::{AppHandle, Manager, WebviewUrl, WebviewWindow, WebviewWindowBuilder, WindowEvent, Wry};
use tokio::sync::Notify;

use crate::{
    notice,
    placement::{Placement, SMALLEST},
    webview,
};

const TILL: &str = "till";
const TILL_PAGE: &str = "index.html";
const DISPLAY_PAGE: &str = "index.html#/display";
const NOTICE: &str = "notice";
const RESIZE_REST: Duration = Duration::from_millis(300);

/// Closing it ends the program, even while the customer's window is open.
pub fn open_till(app: &AppHandle, placement: Placement) -> tauri::Result<()> {
    let folder = app.state::<FolderPath>().inner().clone();
    let window = page(app, TILL, TILL_PAGE)
        .title("Sello")
        .inner_size(placement.width, placement.height)
        .min_inner_size(SMALLEST.0, SMALLEST.1)
        .maximized(placement.is_maximised)
        .fullscreen(placement.is_full_screen)
        .build()?;
    webview::start(&window, TILL_PAGE)?;
    let app = app.clone();
    window.on_window_event(move |event| {
        if matches!(event, WindowEvent::Destroyed) {
            app.exit(0);
        }
    });
    tauri::async_runtime::spawn(keep_placement(window, placement, folder));
    Ok(())
}

/// It keeps nothing in the data folder, which may be what is wrong.
pub fn open_notice(app: &AppHandle) -> tauri::Result<()> {
    if app.get_webview_window(NOTICE).is_none() {
        let page = WebviewUrl::App(notice::PATH.into());
        WebviewWindowBuilder::new(app, NOTICE, page).title("Sello").inner_size(560.0, 240.0).build()?;
    }
    Ok(())
}

pub fn close_notice(app: &AppHandle) -> tauri::Result<()> {
    app.get_webview_window(NOTICE).map_or(Ok(()), |window| window.close())
}

pub fn is_any_open(app: &AppHandle) -> bool {
    !app.webview_windows().is_empty()
}

/// Does nothing while the shop is still being opened, since its window is about to come.
pub fn raise(app: &AppHandle) -> tauri::Result<()> {
    if let Some(window) = app.get_webview_window(TILL).or_else(|| app.get_webview_window(NOTICE)) {
        window.unminimize()?;
        window.set_focus()?;
    }
    Ok(())
}

pub fn open_display(app: &AppHandle) -> tauri::Result<()> {
    match app.get_webview_window("display") {
        Some(window) => window.set_focus(),
        None => page(app, "display", DISPLAY_PAGE)
            .title("Sello: customer")
            .inner_size(900.0, 600.0)
            .build()
            .and_then(|window| webview::start(&window, DISPLAY_PAGE)),
    }
}

/// A window that can show nothing but Sello's own files.
fn page<'a>(app: &'a AppHandle, label: &str, path: &str) -> WebviewWindowBuilder<'a, Wry, AppHandle> {
    let folder = app.state::<FolderPath>();
    let page = WebviewWindowBuilder::new(app, label, webview::first_url(path))
        .on_navigation(|url| url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost"));
    // A browser's profile is one account's, and Tauri keeps it in the account's own folder unless told otherwise.
    if sello_system::places::is_shared(&folder) { page } else { page.data_directory(folder.join("webview")) }
}

/// A till is as often switched off as closed, so each change is kept as soon as the window has come to rest.
async fn keep_placement(window: WebviewWindow, mut placement: Placement, folder: FolderPath) {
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
