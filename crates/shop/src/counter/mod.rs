//! From the first scan to the outcome.

pub mod basket;
pub mod basket_view;
pub mod decide;
pub mod exceptions;
mod foresight;
mod mint;
pub mod order;
pub mod refund;
pub mod sell;
pub mod seller;
