//! The customer list, and where each customer and gift card stands. Money moves in `counter`.

pub(crate) mod change;
pub(crate) mod files;
pub(crate) mod list;
mod matching;
pub(crate) mod standing;
