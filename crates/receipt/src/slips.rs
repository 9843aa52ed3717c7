//! Gift cards, statements of account and PIX codes, which are no tax documents.

use chrono::{DateTime, Utc};
use chrono_tz::Tz;
use sello_core::{
    Invalid,
    balance::{BalanceEvent, GiftCardCode},
    charge::PixCode,
    label,
    language::Language,
    message::Label,
    money::{Currency, Money},
    sale::Environment,
};

use crate::{
    bars::Bars,
    block::Block,
    layout::{Branding, banners},
};

const BAR_DOTS: u32 = 2;
const BAR_HEIGHT_DOTS: u32 = 80;

/// What every slip of a shop starts with.
pub struct Slip {
    pub shop_name: String,
    pub branding: Branding,
    pub environment: Environment,
    pub currency: Currency,
    pub time_zone: Tz,
    pub language: Language,
    pub now: DateTime<Utc>,
}

pub struct StatementLine {
    pub at: DateTime<Utc>,
    pub event: BalanceEvent,
    /// Of the sale's document.
    pub number: Option<String>,
    /// What it added to the debt.
    pub amount: Money,
}

impl Slip {
    pub fn gift_card(&self, code: &GiftCardCode, is_voucher: bool, held: Money) -> Vec<Block> {
        let mut body = vec![self.total(label!("slip-balance"), held), Block::Gap];
        body.extend(Bars::of(code.digits()).map(|bars| Block::Logo(bars.picture(BAR_DOTS, BAR_HEIGHT_DOTS))));
        body.extend([Block::Strong(code.in_groups()), Block::Centred(label!("slip-keep-safe").render(self.language))]);
        self.around(if is_voucher { label!("slip-voucher") } else { label!("slip-gift-card") }, body)
    }

    pub fn pix_code(&self, code: &PixCode) -> Vec<Block> {
        let body = vec![
            self.total(label!("slip-to-pay"), code.amount),
            Block::Qr(code.text.clone()),
            Block::Centred(label!("slip-pix-once").render(self.language)),
        ];
        self.around(Label::Verbatim("PIX"), body)
    }

    /// `lines` are the newest of the account, oldest first.
    pub fn statement(&self, customer: &str, lines: &[StatementLine], owed: Money) -> Result<Vec<Block>, Invalid> {
        let brought_forward = owed.minus(Money::sum(lines.iter().map(|line| line.amount))?)?;
        let mut body = vec![Block::Strong(customer.into()), Block::Rule];
        if brought_forward != Money::ZERO {
            body.push(Block::Pair(label!("slip-brought-forward").render(self.language), self.show(brought_forward)));
        }
        for StatementLine { at, event, number, amount } in lines {
            let day = at.with_timezone(&self.time_zone).format(self.language.date_format());
            let what =
                format!("{day} {} {}", event.label().render(self.language), number.as_deref().unwrap_or_default());
            body.push(Block::Pair(what, self.show(*amount)));
        }
        let standing = if owed < Money::ZERO { label!("slip-in-credit") } else { label!("slip-owed") };
        body.extend([Block::Rule, self.total(standing, owed.abs())]);
        Ok(self.around(label!("slip-statement"), body))
    }

    fn around(&self, title: Label, body: Vec<Block>) -> Vec<Block> {
        let mut blocks = banners(self.environment, false, self.language);
        blocks.push(Block::Gap);
        blocks.extend(self.branding.logo.clone().map(Block::Logo));
        blocks.extend([
            Block::Title(self.shop_name.clone()),
            Block::Strong(title.render(self.language)),
            Block::Centred(self.now.with_timezone(&self.time_zone).format(&self.language.minute_format()).to_string()),
            Block::Gap,
        ]);
        blocks.extend(body);
        blocks.extend([Block::Gap, Block::Centred(label!("receipt-not-fiscal").render(self.language)), Block::Gap]);
        blocks
    }

    fn total(&self, words: Label, amount: Money) -> Block {
        Block::Total(format!("{} {}", words.render(self.language), self.currency.code()), self.show(amount))
    }

    fn show(&self, amount: Money) -> String {
        self.language.number(&self.currency.show(amount))
    }
}
