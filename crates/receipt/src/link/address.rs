//! Where a printer is.

use sello_core::{Invalid, Message, label, limits, text};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum PrinterLink {
    Network { host: String, port: u16 },
    Usb { vendor_id: u16, product_id: u16, serial_number: Option<String> },
    Serial { path: String, baud: u32, flow_control: FlowControl },
    Device { path: String },
    Spooler { name: String },
}

#[derive(Debug, Clone)]
pub struct Found {
    pub label: Message,
    pub link: PrinterLink,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum FlowControl {
    RtsCts,
    XonXoff,
    None,
}

impl PrinterLink {
    /// The link with its text trimmed, if it could name a printer.
    pub fn checked(mut self) -> Result<Self, Invalid> {
        let refuse = |message| Err(Invalid::new("invalid_printer", message));
        match &mut self {
            Self::Network { port: 0, .. } => return refuse(label!("printer-port-zero")),
            Self::Serial { baud, .. } if !(300..=1_000_000).contains(baud) => {
                return refuse(label!("printer-baud-invalid"));
            }
            Self::Network { host, .. } if host.contains('/') || host.matches(':').count() == 1 => {
                return refuse(label!("printer-host-invalid"));
            }
            Self::Network { host: place, .. }
            | Self::Serial { path: place, .. }
            | Self::Device { path: place }
            | Self::Spooler { name: place } => {
                *place = text::required(label!("noun-printer-address"), place, limits::NAME_CHARS)?
            }
            Self::Usb { .. } => {}
        }
        Ok(self)
    }
}
