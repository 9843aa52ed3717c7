//! What goes on the paper, and in what order.

use chrono_tz::Tz;
use sello_core::{
    document::{Stamp, State},
    language::{Language, label},
    money::{Money, Percent, Quantity},
    policy::Cause,
    pricing::Prices,
    sale::{Customer, Environment, Issuer, Sale, SoldLine},
    tender::Method,
};
use serde::{Deserialize, Serialize};

use crate::{Bitmap, Block, RollDetail};

#[derive(Debug, Clone, Default, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Branding {
    pub logo: Option<Bitmap>,
    pub header: String,
    pub footer: String,
}

/// Leave to print a stamp.
#[derive(Debug, Clone)]
pub struct Proof(Stamp);

impl Proof {
    /// The only way to get one: the document is accepted, and nobody has tried to cancel it.
    pub fn of(state: &State) -> Option<Self> {
        let State::Accepted { stamp, cancel_refused: None } = state else { return None };
        Some(Self(stamp.clone()))
    }

    pub fn stamp(&self) -> &Stamp {
        &self.0
    }
}

#[derive(Debug, Clone)]
pub enum Standing {
    Stamped(Proof),
    /// The regime's paper is final when issued, and shows no stamp.
    Issued,
    Provisional(Cause),
    /// Its tax document is owed.
    Voucher,
    Cancelled {
        reason: String,
    },
}

impl Standing {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Stamped(_) => "stamped",
            Self::Issued => "issued",
            Self::Provisional(_) => "provisional",
            Self::Voucher => "voucher",
            Self::Cancelled { .. } => "cancelled",
        }
    }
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
    pub number: String,
    pub till: String,
    pub time_zone: Tz,
    pub language: Language,
    pub environment: Environment,
    pub standing: Standing,
    pub copy: bool,
}

impl Receipt {
    /// The usual order. `show_stamp` is asked only for stamped paper.
    pub fn blocks(&self, show_stamp: impl FnOnce(&Stamp) -> Vec<Block>) -> Vec<Block> {
        let proof = match &self.standing {
            Standing::Stamped(proof) => show_stamp(proof.stamp()),
            Standing::Provisional(_) => {
                vec![Block::Centred(self.say(&format!("Ask for the final receipt with the number {}.", self.number)))]
            }
            Standing::Issued | Standing::Voucher | Standing::Cancelled { .. } => Vec::new(),
        };
        [self.warnings(), self.heading(), self.items(), self.totals(), proof, self.footing(), self.warnings()].concat()
    }

    /// Printed at both ends, so that tearing one off cannot make the paper look valid.
    pub fn warnings(&self) -> Vec<Block> {
        let mut blocks = banners(self.environment, self.copy, self.language);
        let (banner, reason) = match &self.standing {
            Standing::Stamped(_) | Standing::Issued => return blocks,
            Standing::Provisional(cause) => (label("PROVISIONAL"), format!("Not a tax receipt. {}", explain(*cause))),
            Standing::Voucher => (label("REFUND VOUCHER"), "Not a tax receipt.".to_owned()),
            Standing::Cancelled { reason } => {
                (label("CANCELLED"), format!("{} {reason}", self.say("This sale does not stand. Reason:")))
            }
        };
        blocks.extend([Block::Banner(self.say(banner)), Block::Strong(self.say(&reason))]);
        blocks
    }

    pub fn heading(&self) -> Vec<Block> {
        let Issuer { name, tax_id, address } = &self.issuer;
        let tax_id = if tax_id.is_empty() { String::new() } else { self.say(&format!("Tax ID {tax_id}")) };
        let sold_at =
            self.sale.sold_at.with_timezone(&self.time_zone).format(&self.language.minute_format()).to_string();
        let estimated = if self.sale.time_is_estimate { " (est.)" } else { "" };
        let mut blocks = vec![Block::Gap];
        blocks.extend(self.branding.logo.clone().map(Block::Logo));
        blocks.push(Block::Title(name.clone()));
        blocks.extend([address, &tax_id, &self.branding.header].into_iter().flat_map(|text| Block::paragraphs(text)));
        blocks.extend([
            Block::Gap,
            Block::Pair(self.say("Number"), self.number.clone()),
            Block::Pair(self.till.clone(), format!("{sold_at}{estimated}")),
        ]);
        if let Some(Customer { name, tax_id, address, country, .. }) = &self.customer {
            let id = if country.is_empty() { tax_id.clone() } else { format!("{tax_id} ({country})") };
            blocks.push(Block::Pair(format!("{} {name}", self.say("Customer")), id));
            blocks.extend(address.lines().map(|line| Block::Pair(line.to_owned(), String::new())));
        }
        let refund = self.original_number.as_ref().map(|number| self.say(&format!("REFUND OF {number}")));
        blocks.push(refund.map_or(Block::Rule, Block::Banner));
        blocks
    }

    pub fn items(&self) -> Vec<Block> {
        let discount = format!("  {}", self.say("Discount"));
        let item = |(line, description): (&SoldLine, &String)| {
            let is_one_unit = line.quantity == Quantity::ONE && !line.by_weight;
            let (gross, off) = line.gross_and_discount();
            let item = Block::Item {
                description: description.clone(),
                quantity: self.quantity(line),
                price: self.show(line.unit_price),
                tax: self.rate(line.tax),
                amount: self.show(gross),
                on_roll: if is_one_unit { RollDetail::Amount } else { RollDetail::Price },
            };
            std::iter::once(item).chain(self.unless_zero(discount.clone(), -off))
        };
        let headings = [self.say("Item"), self.say("Quantity"), self.say("Price"), self.say("Tax"), self.say("Amount")];
        std::iter::once(Block::ItemHeadings(headings))
            .chain(self.sale.lines.iter().zip(&self.descriptions).flat_map(item))
            .collect()
    }

    pub fn totals(&self) -> Vec<Block> {
        let sale = &self.sale;
        let mut blocks = vec![Block::Rule];
        blocks.extend(self.unless_zero(self.say("Discount"), -sale.basket_discount()));
        if sale.prices == Prices::ExcludeTax {
            blocks.extend(self.unless_zero(self.say("Tax"), sale.taxes.iter().map(|rate| rate.tax).sum()));
        }
        blocks.extend(self.settlement());
        blocks.extend([Block::Rule, tax_headings(self.language)]);
        blocks.extend(
            sale.taxes
                .iter()
                .map(|rate| Block::Columns([self.rate(rate.percent), self.show(rate.net), self.show(rate.tax)])),
        );
        blocks.push(Block::Rule);
        blocks
    }

    /// The total, and how it was paid.
    pub fn settlement(&self) -> Vec<Block> {
        let sale = &self.sale;
        let mut blocks = vec![Block::Total(format!("TOTAL {}", sale.currency.code()), self.show(sale.total))];
        blocks.extend(self.unless_zero(self.say("Cash rounding"), sale.rounding));
        blocks.extend(sale.payments.iter().map(|paid| {
            let reference = paid.reference.as_deref().unwrap_or_default();
            Block::Pair(format!("{} {reference}", self.say(method_name(paid.method))), self.show(paid.amount))
        }));
        blocks.extend(self.unless_zero(self.say("Change"), sale.change));
        blocks
    }

    pub fn footing(&self) -> Vec<Block> {
        Block::paragraphs(&self.sale.note).chain(Block::paragraphs(&self.branding.footer)).chain([Block::Gap]).collect()
    }

    fn say(&self, english: &str) -> String {
        self.language.say(english)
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
    let banners = [(environment == Environment::Sandbox, label("SANDBOX - NO TAX VALUE")), (copy, label("COPY"))];
    banners.into_iter().filter(|(applies, _)| *applies).map(|(_, words)| Block::Banner(language.say(words))).collect()
}

pub(crate) fn tax_headings(language: Language) -> Block {
    Block::Columns([language.say("Tax rate"), language.say("Net"), language.say("Tax")])
}

fn explain(cause: Cause) -> &'static str {
    match cause {
        Cause::Offline | Cause::QueueFull => "The tax authority could not be reached.",
        Cause::Rejected | Cause::Disputed => "The tax authority rejected the document, and the shop will correct it.",
        Cause::AwaitsOriginal => "The sale it refunds is still waiting for its stamp.",
        Cause::Interrupted => "The till stopped before the tax authority had answered.",
    }
}

pub fn method_name(method: Method) -> &'static str {
    match method {
        Method::Cash => label("Cash"),
        Method::Card => label("Card"),
        Method::Transfer => label("Transfer"),
        Method::Other => label("Other"),
    }
}
