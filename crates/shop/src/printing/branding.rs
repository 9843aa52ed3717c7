//! The logo, header and footer on a shop's receipts.

use base64::{Engine as _, prelude::BASE64_STANDARD};
use sello_core::{label, limits, message, text};
use sello_ledger::Read;
use sello_receipt::{Bitmap, Branding};
use sello_runtime::{Error, Result, Store};

const BRANDING: &str = "branding";

/// What is left out stays as it is.
#[derive(Debug)]
pub struct BrandingChange {
    pub header: Option<String>,
    pub footer: Option<String>,
    /// A PNG or JPEG file in Base64. An empty string removes the logo.
    pub logo: Option<String>,
}

pub(super) fn read(db: &Read) -> Result<Branding> {
    Ok(db.setting(BRANDING)?.unwrap_or_default())
}

pub(super) fn change(store: &Store, change: BrandingChange) -> Result<Branding> {
    let logo = change.logo.as_deref().map(decode_logo).transpose()?;
    store.write(|tx| {
        let old = read(tx)?;
        let new = Branding {
            logo: logo.unwrap_or(old.logo),
            header: text::optional(label!("noun-header"), &change.header.unwrap_or(old.header), limits::NOTE_CHARS)?,
            footer: text::optional(label!("noun-footer"), &change.footer.unwrap_or(old.footer), limits::NOTE_CHARS)?,
        };
        tx.set_setting(BRANDING, &new)?;
        Ok(new)
    })
}

fn decode_logo(encoded: &str) -> Result<Option<Bitmap>> {
    match BASE64_STANDARD.decode(encoded.trim()) {
        Ok(file) if file.is_empty() => Ok(None),
        Ok(file) => Ok(Some(Bitmap::logo(&file)?)),
        Err(_) => Err(Error::invalid("invalid_logo", message!("logo-not-base64"))),
    }
}
