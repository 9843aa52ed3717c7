//! What goes on the paper, and in what order.

use chrono_tz::Tz;
use sello_core::{
    Invalid, Message,
    document::Stamp,
    label,
    language::Language,
    message,
    message::Label,
    money::{Money, Percent, Quantity},
    policy::Cause,
    pricing::Prices,
    sale::{Customer, Environment, Issuer, Sale, SoldLine},
};
use serde::{Deserialize, Serialize};

use crate::{
    bitmap::Bitmap,
    block::{Block, RollDetail},
    standing::Standing,
};

#[derive(Debug, Clone, Default, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Branding {
    pub logo: Option<Bitmap>,
    pub header: String,
    pub footer: String,
}

#[derive(Debug, Clone)]
pub struct Receipt {
    pub sale: Sale,
    /// One for each line of the sale.
    pub descriptions: Vec<String>,
    pub issuer: Issuer,
    pub customer: Option<Customer>,
    /// For a refund, the number of its original.
    pub original_number: Option<String>,
    /// For a negative invoice, the number of the one that it takes back, wholly or in part.
    pub takes_back: Option<String>,
    pub branding: Branding,
    pub till: String,
    pub time_zone: Tz,
    pub language: Language,
    pub environment: Environment,
    pub standing: Standing,
    pub copy: bool,
}

impl Receipt {
    pub fn number(&self) -> &str {
        self.standing.number()
    }

    /// The usual order. `show_stamp` is asked only for stamped paper.
    pub fn blocks(&self, show_stamp: impl FnOnce(&Stamp) -> Vec<Block>) -> Result<Vec<Block>, Invalid> {
        let proof = match &self.standing {
            Standing::Stamped(proof) => show_stamp(proof.stamp()),
            Standing::Provisional { number, .. } => {
                vec![Block::Centred(self.say(message!("receipt-ask-for-final", number = number)))]
            }
            Standing::Issued { .. } | Standing::Voucher { .. } | Standing::Cancelled { .. } => Vec::new(),
        };
        Ok([self.warnings(), self.heading(), self.items()?, self.totals()?, proof, self.footing(), self.warnings()]
            .concat())
    }

    /// Printed at both ends, so that tearing one off cannot make the paper look valid.
    pub fn warnings(&self) -> Vec<Block> {
        let mut blocks = banners(self.environment, self.copy, self.language);
        let (banner, reason) = match &self.standing {
            Standing::Stamped(_) | Standing::Issued { .. } => return blocks,
            Standing::Provisional { cause, .. } => (
                label!("receipt-provisional"),
                self.say(message!("receipt-not-fiscal-because", reason = explain(*cause))),
            ),
            Standing::Voucher { .. } => (label!("receipt-refund-voucher"), self.say(label!("receipt-not-fiscal"))),
            Standing::Cancelled { reason, .. } => {
                let opening = self.say(label!("receipt-does-not-stand"));
                (label!("receipt-cancelled"), format!("{opening} {}", reason.render(self.language)))
            }
        };
        blocks.extend([Block::Banner(self.say(banner)), Block::Strong(reason)]);
        blocks
    }

    pub fn heading(&self) -> Vec<Block> {
        let Issuer { name, tax_id, address } = &self.issuer;
        let tax_id = if tax_id.is_empty() { String::new() } else { self.say(message!("receipt-tax-id", id = tax_id)) };
        let sold_at =
            self.sale.sold_at.with_timezone(&self.time_zone).format(&self.language.minute_format()).to_string();
        let estimated = if self.sale.time_is_estimate { " (est.)" } else { "" };
        let mut blocks = vec![Block::Gap];
        blocks.extend(self.branding.logo.clone().map(Block::Logo));
        blocks.push(Block::Title(name.clone()));
        blocks.extend([address, &tax_id, &self.branding.header].into_iter().flat_map(|text| Block::paragraphs(text)));
        blocks.extend([
            Block::Gap,
            Block::Pair(self.say(label!("number")), self.number().to_owned()),
            Block::Pair(self.till.clone(), format!("{sold_at}{estimated}")),
        ]);
        if let Some(Customer { name, tax_id, address, country, .. }) = &self.customer {
            let id = if country.is_empty() { tax_id.clone() } else { format!("{tax_id} ({country})") };
            blocks.push(Block::Pair(format!("{} {name}", self.say(label!("receipt-customer"))), id));
            blocks.extend(address.lines().map(|line| Block::Pair(line.to_owned(), String::new())));
        }
        let refund =
            self.original_number.as_ref().map(|number| self.say(message!("receipt-refund-of", number = number)));
        blocks.push(refund.map_or(Block::Rule, Block::Banner));
        blocks
    }

    pub fn items(&self) -> Result<Vec<Block>, Invalid> {
        let headings = [
            label!("heading-item"),
            label!("heading-quantity"),
            label!("heading-price"),
            label!("heading-tax"),
            label!("heading-amount"),
        ];
        let discount_words = format!("  {}", self.say(label!("receipt-discount")));
        let mut blocks = vec![Block::ItemHeadings(headings.map(|heading| self.say(heading)))];
        for (line, description) in self.sale.lines.iter().zip(&self.descriptions) {
            let is_one_unit = line.quantity == Quantity::ONE && !line.by_weight;
            let (gross, discount) = line.gross_and_discount()?;
            blocks.push(Block::Item {
                description: description.clone(),
                quantity: self.quantity(line),
                price: self.show(line.unit_price),
                tax: self.rate(line.tax),
                amount: self.show(gross),
                on_roll: if is_one_unit { RollDetail::Amount } else { RollDetail::Price },
            });
            blocks.extend(Self::note_of(line));
            // A refund's discount is worked out anew, and may not hold its share of the savings to the cent.
            let savings = line.savings.iter().filter(|_| line.returns_line.is_none());
            blocks.extend(
                savings.clone().map(|saving| Block::Pair(format!("  {}", saving.name), self.show(-saving.amount))),
            );
            let own = discount.minus(Money::sum(savings.map(|saving| saving.amount))?)?;
            blocks.extend(self.unless_zero(discount_words.clone(), -own));
        }
        Ok(blocks)
    }

    pub fn note_of(line: &SoldLine) -> Option<Block> {
        (!line.note.is_empty()).then(|| Block::Pair(format!("  {}", line.note), String::new()))
    }

    pub fn totals(&self) -> Result<Vec<Block>, Invalid> {
        let sale = &self.sale;
        let mut blocks = vec![Block::Rule];
        blocks.extend(self.unless_zero(self.say(label!("receipt-discount")), -sale.basket_discount()?));
        if sale.prices == Prices::ExcludeTax {
            blocks.extend(self.unless_zero(self.say(label!("heading-tax")), sale.tax()?));
        }
        blocks.extend(self.settlement());
        blocks.extend([Block::Rule, tax_headings(self.language)]);
        blocks.extend(
            sale.taxes
                .iter()
                .map(|rate| Block::Columns([self.rate(rate.percent), self.show(rate.net), self.show(rate.tax)])),
        );
        blocks.push(Block::Rule);
        Ok(blocks)
    }

    /// The total, and how it was paid.
    pub fn settlement(&self) -> Vec<Block> {
        let sale = &self.sale;
        let mut blocks = vec![Block::Total(format!("TOTAL {}", sale.currency.code()), self.show(sale.total))];
        blocks.extend(self.unless_zero(self.say(label!("cash-rounding")), sale.rounding));
        blocks.extend(sale.payments.iter().map(|paid| {
            let reference = paid.reference.as_deref().unwrap_or_default();
            Block::Pair(format!("{} {reference}", self.say(paid.label())), self.show(paid.amount))
        }));
        blocks.extend(self.unless_zero(self.say(label!("receipt-change")), sale.change));
        blocks
    }

    pub fn footing(&self) -> Vec<Block> {
        Block::paragraphs(&self.sale.note).chain(Block::paragraphs(&self.branding.footer)).chain([Block::Gap]).collect()
    }

    fn say(&self, message: impl Into<Message>) -> String {
        message.into().render(self.language)
    }

    pub fn quantity(&self, line: &SoldLine) -> String {
        self.language.number(&line.quantity.to_string()) + if line.by_weight { " kg" } else { "" }
    }

    pub fn show(&self, amount: Money) -> String {
        self.language.number(&self.sale.currency.show(amount))
    }

    pub fn rate(&self, percent: Percent) -> String {
        self.language.number(&percent.to_string()) + "%"
    }

    pub fn unless_zero(&self, label: String, amount: Money) -> Option<Block> {
        (amount != Money::ZERO).then(|| Block::Pair(label, self.show(amount)))
    }
}

pub(crate) fn banners(environment: Environment, copy: bool, language: Language) -> Vec<Block> {
    let banners = [(environment == Environment::Sandbox, label!("sandbox-banner")), (copy, label!("receipt-copy"))];
    banners
        .into_iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, words)| Block::Banner(words.render(language)))
        .collect()
}

pub(crate) fn tax_headings(language: Language) -> Block {
    Block::Columns([
        label!("heading-tax-rate").render(language),
        label!("heading-net").render(language),
        label!("heading-tax").render(language),
    ])
}

fn explain(cause: Cause) -> Label {
    match cause {
        Cause::Offline | Cause::QueueFull => label!("receipt-offline"),
        Cause::Rejected | Cause::Disputed => label!("receipt-rejected"),
        Cause::AwaitsOriginal => label!("receipt-awaits-original"),
        Cause::Interrupted => label!("receipt-interrupted"),
    }
}
