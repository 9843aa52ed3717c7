//! How each platform's web view gets its page.

pub use platform::{first_url, start};

/// WebKitGTK decides how to scroll when its first page loads. If its compositor is switched off after that, the mouse
/// wheel does nothing, so a window begins blank.
#[cfg(target_os = "linux")]
mod platform {
    use gtk::prelude::GtkSettingsExt;
    use tauri::{WebviewUrl, WebviewWindow};
    use webkit2gtk::{HardwareAccelerationPolicy, SettingsExt, WebViewExt};

    pub fn first_url(path: &str) -> WebviewUrl {
        "about:blank".parse().map_or(WebviewUrl::App(path.into()), WebviewUrl::External)
    }

    /// Nothing here moves, so the compositor would only take memory. A caret that blinked would redraw all day.
    pub fn start(window: &WebviewWindow, path: &'static str) -> tauri::Result<()> {
        window.with_webview(move |view| {
            if let Some(settings) = gtk::Settings::default() {
                settings.set_gtk_cursor_blink(false);
            }
            if let Some(settings) = WebViewExt::settings(&view.inner()) {
                settings.set_hardware_acceleration_policy(HardwareAccelerationPolicy::Never);
            }
            view.inner().load_uri(&format!("tauri://localhost/{path}"));
        })
    }
}

#[cfg(not(target_os = "linux"))]
mod platform {
    use tauri::{WebviewUrl, WebviewWindow};

    pub fn first_url(path: &str) -> WebviewUrl {
        WebviewUrl::App(path.into())
    }

    pub fn start(_: &WebviewWindow, _: &'static str) -> tauri::Result<()> {
        Ok(())
    }
}
