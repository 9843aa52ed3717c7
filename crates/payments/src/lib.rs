//! Talking to card terminals and banks: the [`Provider`] trait, and one folder per provider.
//! A provider builds bytes and reads bytes; it owns no socket, clock or table.

mod account;
mod call;
pub mod pix;
pub mod practice;
mod provider;
mod providers;
pub mod sumup;

pub use account::{Account, AccountForm, Token, is_secret};
pub use call::{Call, Reading};
pub use provider::{Listing, Provider, Reader, Readers, Rules, Span, Takings};
pub use providers::{PROVIDERS, account_forms, provider};
