//! The baseline for the window's start-up and memory: Tauri with one line of text.

use std::borrow::Cow;

use tauri::{
    Assets, WebviewUrl, WebviewWindowBuilder, Wry,
    utils::assets::{AssetKey, AssetsIter, CspHash},
};

struct OneLine;

impl Assets<Wry> for OneLine {
    fn get(&self, _: &AssetKey) -> Option<Cow<'_, [u8]>> {
        Some(Cow::Borrowed(b"<!doctype html><p>Empty"))
    }

    fn iter(&self) -> Box<AssetsIter<'_>> {
        Box::new(std::iter::empty())
    }

    fn csp_hashes(&self, _: &AssetKey) -> Box<dyn Iterator<Item = CspHash<'_>> + '_> {
        Box::new(std::iter::empty())
    }
}

fn main() -> tauri::Result<()> {
    let app = tauri::Builder::default().build(tauri::generate_context!(assets = OneLine))?;
    WebviewWindowBuilder::new(&app, "empty", WebviewUrl::default()).inner_size(1280.0, 800.0).build()?;
    app.run(|_, _| {});
    Ok(())
}
