//! What happens at a till: baskets, payment, refunds and shifts. A sale starts in `checkout`.

pub(crate) mod basket_rows;
pub(crate) mod basket_sums;
pub(crate) mod baskets;
pub(crate) mod checkout;
mod exceptions;
pub(crate) mod handover;
mod items;
pub(crate) mod order;
mod payments;
pub(crate) mod refund;
pub(crate) mod ringing;
pub(crate) mod shift_reports;
pub(crate) mod shifts;
