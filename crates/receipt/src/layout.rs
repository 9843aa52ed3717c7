//! What goes on the paper, and in what order.

use chrono_tz::Tz;
use sello_core::{
    document::{Stamp, State},
    money::{Money, Quantity},
    policy::Cause,
    pricing::Prices,
    sale::{Customer, Environment, Issuer, Sale, SoldLine},
    tender::Method,
};
use serde::{Deserialize, Serialize};

use crate::{Bitmap, Profile};

/// Any paper is a list of these, so a regime or a report can bring its own order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Block {
    Logo(Bitmap),
    Title(String),
    Centred(String),
    Strong(String),
    /// White on black, across the paper.
    Banner(String),
    Pair(String, String),
    Total(String, String),
    /// Headings for the items, on paper wide enough for a table.
    ItemHeadings,
    /// `plain`: one unit, so a roll need not repeat the price.
    Item {
        description: String,
        quantity: String,
        price: String,
        tax: String,
        amount: String,
        plain: bool,
    },
    Columns([String; 3]),
    Rule,
    Gap,
    Qr(String),
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Branding {
    pub logo: Option<Bitmap>,
    pub header: String,
    pub footer: String,
}

/// Leave to print a stamp.
#[derive(Debug, Clone)]
pub struct Proof {
    stamp: Stamp,
    qr_text: String,
    legends: Vec<String>,
}

impl Proof {
    /// The only way to get one: the document is accepted, and nobody has tried to cancel it.
    pub fn of(state: &State, qr_text: impl FnOnce(&Stamp) -> String, legends: Vec<String>) -> Option<Self> {
        let State::Accepted { stamp, cancel_refused: None } = state else { return None };
        Some(Self { stamp: stamp.clone(), qr_text: qr_text(stamp), legends })
    }
}

#[derive(Debug, Clone)]
pub enum Standing {
    Stamped(Proof),
    Provisional(Cause),
    Cancelled { reason: String },
}

impl Standing {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Stamped(_) => "stamped",
            Self::Provisional(_) => "provisional",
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
    pub branding: Branding,
    pub number: String,
    pub till: String,
    pub time_zone: Tz,
    pub environment: Environment,
    pub standing: Standing,
    pub copy: bool,
}

impl Receipt {
    pub fn blocks(&self) -> Vec<Block> {
        [self.warnings(), self.heading(), self.items(), self.totals(), self.proof(), self.footing()].concat()
    }

    /// Printed at both ends, so that tearing one off cannot make the paper look valid.
    fn warnings(&self) -> Vec<Block> {
        let mut blocks = banners(self.environment, self.copy);
        let (banner, reason) = match &self.standing {
            Standing::Stamped(_) => return blocks,
            Standing::Provisional(cause) => ("PROVISIONAL", format!("Not a tax receipt. {}", explain(*cause))),
            Standing::Cancelled { reason } => ("CANCELLED", format!("This sale does not stand. Reason: {reason}")),
        };
        blocks.extend([Block::Banner(banner.into()), Block::Strong(reason)]);
        blocks
    }

    fn heading(&self) -> Vec<Block> {
        let Issuer { name, tax_id, address } = &self.issuer;
        let tax_id = if tax_id.is_empty() { String::new() } else { format!("Tax ID {tax_id}") };
        let sold_at = self.sale.sold_at.with_timezone(&self.time_zone).format("%Y-%m-%d %H:%M");
        let estimated = if self.sale.time_is_estimate { " (est.)" } else { "" };
        let mut blocks = vec![Block::Gap];
        blocks.extend(self.branding.logo.clone().map(Block::Logo));
        blocks.push(Block::Title(name.clone()));
        blocks.extend([address, &tax_id, &self.branding.header].into_iter().flat_map(|text| paragraphs(text)));
        blocks.extend([
            Block::Gap,
            Block::Pair("Number".into(), self.number.clone()),
            Block::Pair(self.till.clone(), format!("{sold_at}{estimated}")),
        ]);
        if let Some(Customer { name, tax_id }) = &self.customer {
            blocks.push(Block::Pair(format!("Customer {name}"), tax_id.clone()));
        }
        blocks.push(
            self.original_number.as_ref().map_or(Block::Rule, |number| Block::Banner(format!("REFUND OF {number}"))),
        );
        blocks
    }

    fn items(&self) -> Vec<Block> {
        let item = |(line, description): (&SoldLine, &String)| {
            let item = Block::Item {
                description: description.clone(),
                quantity: format!("{}{}", line.quantity, if line.by_weight { " kg" } else { "" }),
                price: self.show(line.unit_price),
                tax: format!("{}%", line.tax),
                amount: self.show(line.amounts.gross),
                plain: line.quantity == Quantity::ONE && !line.by_weight,
            };
            std::iter::once(item).chain(self.unless_zero("  Discount", -line.amounts.discount))
        };
        std::iter::once(Block::ItemHeadings)
            .chain(self.sale.lines.iter().zip(&self.descriptions).flat_map(item))
            .collect()
    }

    fn totals(&self) -> Vec<Block> {
        let sale = &self.sale;
        let mut blocks = vec![Block::Rule];
        blocks.extend(self.unless_zero("Discount", -sale.basket_discount()));
        if sale.prices == Prices::ExcludeTax {
            blocks.extend(self.unless_zero("Tax", sale.taxes.iter().map(|rate| rate.tax).sum()));
        }
        blocks.push(Block::Total(format!("TOTAL {}", sale.currency.code()), self.show(sale.total)));
        blocks.extend(self.unless_zero("Cash rounding", sale.rounding));
        blocks.extend(sale.payments.iter().map(|paid| {
            Block::Pair(
                format!("{} {}", method_name(paid.method), paid.reference.as_deref().unwrap_or_default()),
                self.show(paid.amount),
            )
        }));
        blocks.extend(self.unless_zero("Change", sale.change));
        blocks.extend([Block::Rule, Block::Columns(["Tax rate", "Net", "Tax"].map(String::from))]);
        blocks.extend(
            sale.taxes
                .iter()
                .map(|rate| Block::Columns([format!("{}%", rate.percent), self.show(rate.net), self.show(rate.tax)])),
        );
        blocks.push(Block::Rule);
        blocks
    }

    fn proof(&self) -> Vec<Block> {
        match &self.standing {
            Standing::Stamped(Proof { stamp, qr_text, legends }) => legends
                .iter()
                .cloned()
                .map(Block::Centred)
                .chain([Block::Strong(stamp.code.clone()), Block::Centred(stamp.authority_id.clone())])
                .chain([Block::Qr(qr_text.clone())])
                .collect(),
            Standing::Provisional(_) => {
                vec![Block::Centred(format!("Ask for the final receipt with the number {}.", self.number))]
            }
            Standing::Cancelled { .. } => Vec::new(),
        }
    }

    fn footing(&self) -> Vec<Block> {
        paragraphs(&self.sale.note)
            .chain(paragraphs(&self.branding.footer))
            .chain([Block::Gap])
            .chain(self.warnings())
            .collect()
    }

    fn show(&self, amount: Money) -> String {
        self.sale.currency.show(amount)
    }

    fn unless_zero(&self, label: &str, amount: Money) -> Option<Block> {
        (amount != Money::ZERO).then(|| Block::Pair(label.into(), self.show(amount)))
    }
}

pub(crate) fn banners(environment: Environment, copy: bool) -> Vec<Block> {
    let banners = [(environment == Environment::Sandbox, "SANDBOX - NO TAX VALUE"), (copy, "COPY")];
    banners.into_iter().filter(|(applies, _)| *applies).map(|(_, words)| Block::Banner(words.into())).collect()
}

fn paragraphs(text: &str) -> impl Iterator<Item = Block> {
    text.lines().map(|line| Block::Centred(line.to_owned()))
}

fn explain(cause: Cause) -> &'static str {
    match cause {
        Cause::Offline | Cause::QueueFull => "The tax authority could not be reached.",
        Cause::Rejected => "The tax authority rejected the document, and the shop will correct it.",
        Cause::AwaitsOriginal => "The sale it refunds is still waiting for its stamp.",
        Cause::Interrupted => "The till stopped before the tax authority had answered.",
    }
}

pub(crate) fn method_name(method: Method) -> &'static str {
    match method {
        Method::Cash => "Cash",
        Method::Card => "Card",
        Method::Transfer => "Transfer",
        Method::Other => "Other",
    }
}

/// Shows whether the profile's width, code page and QR mode suit the printer.
pub fn test_page(profile: &Profile, branding: &Branding) -> Vec<Block> {
    let ruler = "1234567890".chars().cycle().take(profile.columns as usize).collect();
    let in_page: String = "€ áàâãç éê í ñ óôõÔ úü ¿¡ čłő жя"
        .chars()
        .filter(|c| profile.code_page.encode(&c.to_string()).is_some())
        .collect();
    let mut blocks = vec![Block::Banner("TEST PAGE".into()), Block::Gap];
    blocks.extend(branding.logo.clone().map(Block::Logo));
    blocks.extend([
        Block::Strong(format!("{} columns, {} dots", profile.columns, profile.dots)),
        Block::Centred("The digits fill exactly one line:".into()),
        Block::Centred(ruler),
        Block::Rule,
        Block::Strong(format!("{:?}, number {}", profile.code_page, profile.code_page_number)),
        Block::Centred("Both lines show the same letters:".into()),
        Block::Centred(in_page.trim().to_owned()),
        // No code page holds this hyphen, so the line is drawn as a picture.
        Block::Centred(format!("\u{2010} {} \u{2010}", in_page.trim())),
        Block::Rule,
        Block::Centred("A phone reads \"Sello test page\":".into()),
        Block::Qr("Sello test page".into()),
    ]);
    blocks
}
