use tauri_build::{AppManifest, Attributes};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Naming the commands puts them under the capability file; otherwise any page could call them.
    let commands =
        AppManifest::new().commands(&["api", "open_display", "open_whatsapp", "save_file", "toggle_full_screen"]);
    Ok(tauri_build::try_build(Attributes::new().app_manifest(commands))?)
}
