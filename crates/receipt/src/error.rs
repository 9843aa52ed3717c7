//! Why paper cannot be drawn.

use sello_core::{Message, message};

#[derive(Debug, thiserror::Error)]
#[error("{}", self.message())]
pub enum Error {
    Qr(qrcode::types::QrError),
    Commands(#[from] escpos::errors::PrinterError),
    Font,
}

impl Error {
    pub fn message(&self) -> Message {
        match self {
            Self::Qr(error) => message!("qr-code-unmade", error = error.to_string()),
            Self::Commands(error) => message!("printer-commands-unbuilt", error = error.to_string()),
            Self::Font => message!("font-unreadable"),
        }
    }
}
