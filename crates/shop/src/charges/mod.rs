//! Cards and PIX through a provider: the shop's accounts and terminals, and what a manager does about a charge.
//! A charge starts in `counter::charging`.

pub(crate) mod accounts;
pub(crate) mod notices;
pub(crate) mod of_baskets;
pub(crate) mod of_sales;
pub(crate) mod oversight;
pub(crate) mod practice;
pub(crate) mod reconciliation;
pub(crate) mod terminals;
pub(crate) mod watching;
pub(crate) mod ways;
