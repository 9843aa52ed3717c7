//! The till's window fits its screen, and opens as it was left.

use std::{fs, path::PathBuf};

use sello_shop::FolderPath;
use serde::{Deserialize, Serialize};
use tauri::{AppHandle, WebviewWindow};

/// Less than this, and Pay no longer fits beside the basket.
pub const SMALLEST: (f64, f64) = (960.0, 620.0);
/// What a title bar and a border take of the screen.
const FRAME: f64 = 48.0;

/// In logical pixels. The size is the one that it has when it neither is maximised nor fills the screen.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Placement {
    pub width: f64,
    pub height: f64,
    pub is_maximised: bool,
    pub is_full_screen: bool,
}

fn file_in(folder: &FolderPath) -> PathBuf {
    folder.join("window.json")
}

impl Placement {
    pub fn at_start(app: &AppHandle, folder: &FolderPath) -> Self {
        let kept = fs::read(file_in(folder)).ok().and_then(|json| serde_json::from_slice(&json).ok());
        let wanted = kept.unwrap_or(Self { width: 1280.0, height: 800.0, is_maximised: false, is_full_screen: false });
        let screen = app.primary_monitor().ok().flatten().or_else(|| app.available_monitors().ok()?.pop());
        let Some(room) = screen.map(|screen| screen.work_area().size.to_logical::<f64>(screen.scale_factor())) else {
            return wanted;
        };
        let width = wanted.width.min(room.width);
        let height = wanted.height.min(room.height - FRAME);
        let is_cramped = width < wanted.width || height < wanted.height;
        Self { width, height, is_maximised: wanted.is_maximised || is_cramped, ..wanted }
    }

    /// Takes in how the window is now.
    pub fn follow(&mut self, window: &WebviewWindow) -> tauri::Result<()> {
        if window.is_minimized()? {
            return Ok(());
        }
        self.is_maximised = window.is_maximized()?;
        self.is_full_screen = window.is_fullscreen()?;
        if !self.is_maximised && !self.is_full_screen {
            let size = window.inner_size()?.to_logical(window.scale_factor()?);
            self.width = size.width;
            self.height = size.height;
        }
        Ok(())
    }

    pub fn keep(&self, folder: &FolderPath) -> anyhow::Result<()> {
        Ok(fs::write(file_in(folder), serde_json::to_vec(self)?)?)
    }
}
