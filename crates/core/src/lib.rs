//! The rules of a till. Nothing here does I/O, reads a clock or awaits.

pub mod actor;
pub mod audit;
pub mod balance;
pub mod barcode;
pub mod card_number;
pub mod charge;
pub mod clock;
pub mod contents;
pub mod cost;
pub mod document;
pub mod exception;
pub mod exchange;
pub mod extras;
pub mod language;
pub mod limits;
pub mod message;
pub mod money;
pub mod number;
pub mod offers;
pub mod policy;
pub mod pricing;
pub mod refund;
pub mod report;
pub mod sale;
pub mod scale;
pub mod stock;
pub mod tender;
pub mod text;

mod invalid;
mod stored_english;
pub mod translation;

pub use invalid::Invalid;
pub use message::Message;
