//! What a manager sets up: the shop, its tills, its policy and its standing with the authority.

pub(crate) mod credentials;
pub(crate) mod going_live;
pub(crate) mod policies;
pub(crate) mod practice;
pub(crate) mod regime_forms;
pub(crate) mod setup;
pub(crate) mod shop;
pub(crate) mod tills;
