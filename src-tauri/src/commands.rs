//! All that the page can ask of the process.

use std::{
    fs::File,
    io::{ErrorKind, Write},
};

use axum::{body::Body, http::Request};
use sello_api::Desktop;
use tauri::{
    AppHandle, State,
    ipc::{InvokeBody, Response},
};

use crate::window;

/// One call to the router. The answer is two bytes of status and then the body.
#[tauri::command]
pub async fn api(
    desktop: State<'_, Desktop>,
    method: String,
    path: String,
    headers: Vec<(String, String)>,
    body: String,
) -> Result<Response, String> {
    let request = Request::builder().method(method.as_str()).uri(path);
    let request =
        headers.iter().fold(request, |request, (name, value)| request.header(name, value)).body(Body::from(body));
    let (head, body) = desktop.call(request.map_err(|error| error.to_string())?).await.into_parts();
    let body = axum::body::to_bytes(body, usize::MAX).await.map_err(|error| error.to_string())?;
    Ok(Response::new([&head.status.as_u16().to_be_bytes()[..], &body].concat()))
}

/// Saves a receipt, report or export among the user's downloads, never over another, and says where.
#[tauri::command(async)]
pub fn save_file(request: tauri::ipc::Request) -> Result<String, String> {
    // The body is raw, since a month's archive would be too large as JSON.
    let name = request.headers().get("name").and_then(|name| name.to_str().ok()).unwrap_or_default().to_owned();
    let InvokeBody::Raw(bytes) = request.body() else { return Err("The file must be sent as bytes.".into()) };
    let is_plain = |stem: &str| stem.chars().all(|c| c.is_alphanumeric() || c == '-');
    let Some((stem, extension @ ("csv" | "json" | "pdf" | "txt" | "xlsx" | "xml" | "zip"))) =
        name.rsplit_once('.').filter(|(stem, _)| is_plain(stem))
    else {
        return Err(format!("{name} is not a name that Sello saves under."));
    };
    let folder = dirs::download_dir().or_else(dirs::home_dir).ok_or("There is no downloads folder.")?;
    for copy in 1..1_000 {
        let path = folder.join(if copy == 1 { name.clone() } else { format!("{stem} ({copy}).{extension}") });
        match File::create_new(&path).and_then(|mut file| file.write_all(bytes)) {
            Ok(()) => return Ok(path.display().to_string()),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(format!("{} cannot be saved: {error}.", path.display())),
        }
    }
    Err(format!("{} already holds too many copies of {name}.", folder.display()))
}

/// Opens the customer's window, or raises it. It is async because building a window in a plain command hangs on Windows.
#[tauri::command]
pub async fn open_display(app: AppHandle) -> Result<(), String> {
    window::open_display(&app).map_err(|error| error.to_string())
}

/// Hands a receipt's link to the system's browser. No other address is opened.
#[tauri::command(async)]
pub fn open_whatsapp(url: String) -> Result<(), String> {
    if !url.starts_with(sello_shop::WHATSAPP) {
        return Err("That is no WhatsApp link.".into());
    }
    open::that_detached(url).map_err(|error| error.to_string())
}

#[tauri::command]
pub async fn toggle_full_screen(window: tauri::WebviewWindow) -> Result<(), String> {
    window.is_fullscreen().and_then(|is_full| window.set_fullscreen(!is_full)).map_err(|error| error.to_string())
}
