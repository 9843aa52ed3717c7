//! Whether a printer can print.

use sello_core::{label, message::Label};
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    Ready,
    PaperLow,
    /// The printer or its link gives no status.
    Unknown,
    PaperOut,
    CoverOpen,
    Faulty,
    Unreachable,
}

impl Condition {
    pub fn can_print(self) -> bool {
        matches!(self, Self::Ready | Self::PaperLow | Self::Unknown)
    }

    pub fn describe(self) -> Label {
        match self {
            Self::Ready => label!("printer-ready"),
            Self::PaperLow => label!("printer-paper-low"),
            Self::Unknown => label!("printer-no-status"),
            Self::PaperOut => label!("printer-paper-out"),
            Self::CoverOpen => label!("printer-cover-open"),
            Self::Faulty => label!("printer-faulty"),
            Self::Unreachable => label!("printer-unreachable"),
        }
    }
}
