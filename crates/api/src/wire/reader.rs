//! Whom an answer is for.

use sello_core::{Message, language::Language, message::Label};

#[derive(Debug, Clone, Copy)]
pub struct Reader {
    pub language: Language,
    /// A webhook's address may hold a token, so only a program with full rights gets more than its origin.
    pub sees_webhook_address: bool,
    /// Whoever reads a voucher's code can spend it, so only a manager does.
    pub sees_vouchers: bool,
}

impl Reader {
    /// For what may be passed on: in English, with nothing in it that an outsider should not read.
    pub const OUTSIDER: Self = Self { language: Language::English, sees_webhook_address: false, sees_vouchers: false };
}

pub(super) fn say(label: Label, language: Language) -> String {
    Message::from(label).render(language)
}
