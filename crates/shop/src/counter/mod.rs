//! What happens at a till: baskets, payment, refunds, balances and shifts. A sale starts in `checkout`.

pub(crate) mod accounts;
mod basket_charges;
pub(crate) mod basket_rows;
pub(crate) mod basket_sums;
pub(crate) mod baskets;
mod cart_price;
pub(crate) mod charging;
pub(crate) mod checkout;
pub(crate) mod dealings;
mod debts;
mod draws;
mod exceptions;
pub(crate) mod gift_cards;
pub(crate) mod handover;
mod items;
pub(crate) mod line_changes;
pub(crate) mod order;
mod payments;
pub(crate) mod pix_codes;
pub(crate) mod refund;
pub(crate) mod returns;
pub(crate) mod ringing;
pub(crate) mod scale_preview;
pub(crate) mod shift_reports;
pub(crate) mod shifts;
pub(crate) mod trade_in;
