//! Whom an answer is for.

use sello_core::{Message, language::Language, message::Label};

#[derive(Debug, Clone, Copy)]
pub struct Reader {
    pub language: Language,
    /// A webhook's address may hold a token, so only a program with full rights gets more than its origin.
    pub sees_webhook_address: bool,
    /// Whoever reads a voucher's code can spend it, so only a manager does.
    pub sees_vouchers: bool,
    /// What goods cost the shop is for managers and full keys.
    pub sees_costs: bool,
}

impl Reader {
    /// For what may be passed on: in English, with nothing in it that an outsider should not read.
    pub const OUTSIDER: Self =
        Self { language: Language::English, sees_webhook_address: false, sees_vouchers: false, sees_costs: false };

    /// `None` leaves the field out, which a cost that is not known does not.
    pub(super) fn cost<T>(self, cost: T) -> Option<T> {
        self.sees_costs.then_some(cost)
    }
}

pub(super) fn say(label: Label, language: Language) -> String {
    Message::from(label).render(language)
}
