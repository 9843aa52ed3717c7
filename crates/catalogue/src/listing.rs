//! From a table's rows to products.

use std::{collections::HashMap, mem};

use sello_core::{
    Invalid, barcode, label, limits, message,
    money::{Currency, Money, Percent, Quantity},
    number::Number,
    text,
};

use crate::{
    columns::{self, ColumnRole},
    numbers::Notation,
    problem::Problem,
    rows::{Cell, Row},
    sheet::unguarded,
    table::Table,
};

const YES: [&str; 14] =
    ["y", "yes", "true", "1", "x", "s", "si", "sim", "verdadero", "verdadeiro", "active", "activo", "ativo", "shopify"];
const NO: [&str; 11] =
    ["n", "no", "false", "0", "nao", "falso", "draft", "archived", "inactive", "inactivo", "inativo"];
/// What Brazilian programs write in the column, as the NFC-e does.
const NO_BARCODE: &str = "sem gtin";
/// What tills call the only variant of a product that has none.
const NO_VARIANT: [&str; 2] = ["regular", "default title"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Price {
    Fixed(Money),
    /// Typed at the till.
    Open,
}

/// A product as a file has it. `None` is what the file does not say.
#[derive(Debug, Clone, Default)]
pub struct Listing {
    pub row: usize,
    pub name: String,
    pub sku: Option<String>,
    pub barcodes: Vec<String>,
    pub price: Option<Price>,
    pub tax: Option<Percent>,
    pub tax_profile: Option<String>,
    /// Each under its column's role.
    pub tax_codes: Vec<(ColumnRole, String)>,
    pub category: Option<String>,
    pub stock: Option<Quantity>,
    pub tracks_stock: Option<bool>,
    pub low_stock: Option<Quantity>,
    pub by_weight: Option<bool>,
    pub archived: Option<bool>,
}

/// Gives each row's product, if it can be read, and a problem for each of its cells that cannot.
pub struct Listings<'t> {
    rows: std::slice::Iter<'t, Row>,
    /// The first row of each group of variants.
    leaders: HashMap<&'t str, &'t Row>,
    table: &'t Table,
    roles: &'t [ColumnRole],
    ranks: Vec<u8>,
    notation: Notation,
    currency: Currency,
    problems: Vec<Problem>,
}

impl Iterator for Listings<'_> {
    type Item = (Option<Listing>, Vec<Problem>);

    fn next(&mut self) -> Option<Self::Item> {
        let row = self.rows.next()?;
        let group = self.cells(row, ColumnRole::Group).first().map(|cell| cell.text.as_str());
        let leader = group.map_or(row, |group| *self.leaders.entry(group).or_insert(row));
        Some((self.listing(row, leader), mem::take(&mut self.problems)))
    }
}

impl<'t> Listings<'t> {
    /// `roles` has one for each heading.
    pub fn of(table: &'t Table, roles: &'t [ColumnRole], currency: Currency) -> Result<Self, Problem> {
        if !roles.contains(&ColumnRole::Name) {
            let message = message!("import-names-missing", headings = table.headings.join(", "));
            return Err(Problem::new(None, None, Invalid::new("no_name_column", message)));
        }
        let is_numeric = |cell: &&Cell| {
            matches!(
                roles.get(cell.column()),
                Some(ColumnRole::Price | ColumnRole::Stock | ColumnRole::LowStock | ColumnRole::TaxPercent)
            )
        };
        Ok(Self {
            rows: table.rows.iter(),
            leaders: HashMap::new(),
            table,
            roles,
            ranks: table.headings.iter().map(|heading| columns::rank(heading)).collect(),
            notation: Notation::of(table.rows.iter().flat_map(|row| &row.cells).filter(is_numeric)),
            currency,
            problems: Vec::new(),
        })
    }

    /// The highest of the file's codes that is a number short enough to be one that Sello gives out.
    pub fn highest_short_code(&self) -> Option<u32> {
        let is_code =
            |cell: &&Cell| matches!(self.roles.get(cell.column()), Some(ColumnRole::Sku | ColumnRole::Barcode));
        let cells = self.table.rows.iter().flat_map(|row| &row.cells).filter(is_code);
        let codes = cells.flat_map(|cell| cell.text.split('|').take(limits::BARCODES_PER_PRODUCT));
        codes.filter_map(|typed| code(typed).ok().filter(|code| code.len() < 8)?.parse().ok()).max()
    }

    fn cells(&self, row: &'t Row, role: ColumnRole) -> Vec<&'t Cell> {
        let mut cells: Vec<_> = row.cells.iter().filter(|cell| self.roles.get(cell.column()) == Some(&role)).collect();
        cells.sort_by_key(|cell| self.ranks.get(cell.column()));
        cells
    }

    fn heading(&self, cell: &Cell) -> &'t str {
        self.table.headings.get(cell.column()).map_or("", String::as_str)
    }

    fn note<T>(&mut self, row: &Row, cell: &Cell, read: Result<T, Invalid>) -> Option<T> {
        read.map_err(|invalid| self.problems.push(Problem::new(Some(row.number), Some(self.heading(cell)), invalid)))
            .ok()
    }

    fn read<T>(&mut self, row: &'t Row, role: ColumnRole, read: impl Fn(&Cell) -> Result<T, Invalid>) -> Option<T> {
        let cell = *self.cells(row, role).first()?;
        self.note(row, cell, read(cell))
    }

    fn listing(&mut self, row: &'t Row, leader: &'t Row) -> Option<Listing> {
        // A row of Shopify's pictures or Odoo's sub-records, or a remark.
        if [ColumnRole::Name, ColumnRole::Price, ColumnRole::Sku, ColumnRole::Barcode]
            .iter()
            .all(|role| self.cells(row, *role).is_empty())
        {
            return None;
        }
        if let Some(stray) = row.cells.iter().find(|cell| cell.column() >= self.roles.len()) {
            let message = label!("import-too-many-cells");
            self.note::<()>(row, stray, Err(Invalid::new("too_many_cells", message)))?;
        }
        let shared = |reader: &Self, role| if reader.cells(row, role).is_empty() { leader } else { row };
        let Some(name) = self.cells(shared(self, ColumnRole::Name), ColumnRole::Name).first().copied() else {
            let is_remark = row.cells.len() == 1 && self.cells(row, ColumnRole::Price).is_empty();
            let problem = Problem::new(Some(row.number), None, Invalid::new("no_name", label!("import-name-missing")));
            self.problems.extend((!is_remark).then_some(problem));
            return None;
        };
        let variants = self
            .cells(row, ColumnRole::Variant)
            .into_iter()
            .filter(|cell| !NO_VARIANT.contains(&text::fold(&cell.text).as_str()));
        let whole_name: Vec<&str> = std::iter::once(name).chain(variants).map(|cell| unguarded(&cell.text)).collect();
        let name = self.note(
            row,
            name,
            text::required(label!("noun-product-name"), &whole_name.join(" "), limits::NAME_CHARS),
        )?;

        let notation = self.notation;
        let quantity = |cell: &Cell| Quantity::of_stock(notation.read(cell)?);
        let tracks_stock = self
            .read(row, ColumnRole::TracksStock, flag)
            .or(self.roles.contains(&ColumnRole::TracksStock).then_some(false));
        let for_sale = self.read(shared(self, ColumnRole::ForSale), ColumnRole::ForSale, flag);
        let in_kilograms = self
            .cells(row, ColumnRole::Unit)
            .first()
            .map(|cell| ["kg", "kilo", "quilo"].iter().any(|it| text::fold(&cell.text).contains(it)));
        let mut listing = Listing {
            row: row.number,
            name,
            sku: self.read(row, ColumnRole::Sku, |cell| code(&cell.text)),
            barcodes: self.barcodes(row),
            price: self.price(row),
            tax: self.tax(if self.has_tax(row) { row } else { leader }),
            tax_profile: self.read(row, ColumnRole::TaxProfile, |cell| {
                text::optional(label!("noun-tax-profile"), unguarded(&cell.text), limits::NAME_CHARS)
            }),
            tax_codes: self.tax_codes(row, leader),
            category: self.category(shared(self, ColumnRole::Category)),
            stock: if tracks_stock == Some(false) { None } else { self.read(row, ColumnRole::Stock, quantity) },
            tracks_stock,
            low_stock: self.read(row, ColumnRole::LowStock, quantity),
            by_weight: self.read(shared(self, ColumnRole::ByWeight), ColumnRole::ByWeight, flag).or(in_kilograms),
            archived: self.read(row, ColumnRole::Archived, flag).or(for_sale.map(|for_sale| !for_sale)),
        };
        // Where the barcode is the only code, it may be the shop's own number.
        if !self.roles.contains(&ColumnRole::Sku) {
            listing.sku = listing.barcodes.pop_if(|code| !barcode::is_gtin(code));
        }
        Some(listing)
    }

    fn barcodes(&mut self, row: &'t Row) -> Vec<String> {
        let cells = self.cells(row, ColumnRole::Barcode).into_iter();
        let typed = cells.flat_map(|cell| cell.text.split('|').map(move |one| (cell, one)));
        // A product's codes may stand in two columns, so twice its limit.
        let typed: Vec<_> = typed.take(2 * limits::BARCODES_PER_PRODUCT + 1).collect();
        if let Some((cell, _)) = typed.get(2 * limits::BARCODES_PER_PRODUCT) {
            let message = message!("too-many-barcodes", most = limits::BARCODES_PER_PRODUCT);
            self.note::<()>(row, cell, Err(Invalid::new("too_many_barcodes", message)));
            return Vec::new();
        }
        let present = typed.into_iter().filter(|(_, one)| text::fold(one.trim()) != NO_BARCODE);
        let codes = present.filter_map(|(cell, one)| self.note(row, cell, code(one)));
        codes.map(restored_gtin).collect()
    }

    /// A variant takes those that it leaves blank from the first of its group.
    fn tax_codes(&mut self, row: &'t Row, leader: &'t Row) -> Vec<(ColumnRole, String)> {
        let mut codes = Vec::new();
        for role in ColumnRole::all().filter(|role| role.tax_code().is_some()) {
            let source = if self.cells(row, role).is_empty() { leader } else { row };
            codes.extend(self.read(source, role, |cell| tax_code(role, cell)).map(|code| (role, code)));
        }
        codes
    }

    fn price(&mut self, row: &'t Row) -> Option<Price> {
        let Some(cell) = self.cells(row, ColumnRole::Price).pop() else {
            return self.roles.contains(&ColumnRole::Price).then_some(Price::Open);
        };
        let read = match text::fold(&cell.text).as_str() {
            "variable" | "variavel" | "open" => Ok(Price::Open),
            _ => self.notation.read(cell).and_then(|number| self.currency.amount(number)).map(Price::Fixed),
        };
        self.note(row, cell, read).or(Some(Price::Open))
    }

    fn has_tax(&self, row: &'t Row) -> bool {
        [ColumnRole::TaxPercent, ColumnRole::TaxFlag, ColumnRole::Taxable]
            .iter()
            .any(|role| !self.cells(row, *role).is_empty())
    }

    fn tax(&mut self, row: &'t Row) -> Option<Percent> {
        if self.read(row, ColumnRole::Taxable, flag) == Some(false) {
            return Some(Percent::ZERO);
        }
        let several = || Invalid::new("several_taxes", label!("import-several-taxes"));
        let mut rates = Vec::new();
        for cell in self.cells(row, ColumnRole::TaxPercent) {
            let rate = match cell.text.as_str() {
                "-" => Ok(Percent::ZERO),
                text if text.matches('%').count() > 1 => Err(several()),
                _ => self.notation.read(cell).and_then(|number| percent(number, cell)),
            };
            rates.push((cell, self.note(row, cell, rate).unwrap_or(Percent::ZERO)));
        }
        for cell in self.cells(row, ColumnRole::TaxFlag) {
            let rate = flag(cell).and_then(|applies| match columns::rate_in(self.heading(cell)) {
                _ if !applies => Ok(Percent::ZERO),
                Some(rate) => rate.parse::<Number>()?.try_into(),
                None => Err(Invalid::new("no_rate", label!("import-heading-lacks-rate"))),
            });
            rates.push((cell, self.note(row, cell, rate).unwrap_or(Percent::ZERO)));
        }
        if let Some((cell, _)) = rates.iter().filter(|(_, rate)| *rate != Percent::ZERO).nth(1) {
            self.note::<()>(row, cell, Err(several()));
        }
        rates.into_iter().map(|(_, rate)| rate).max()
    }

    /// Square lists several, nested with `>`. Odoo nests all under `All`.
    fn category(&mut self, row: &'t Row) -> Option<String> {
        let Some(cell) = self.cells(row, ColumnRole::Category).first().copied() else {
            return self.roles.contains(&ColumnRole::Category).then(String::new);
        };
        let heading = text::fold(self.heading(cell));
        let name = match unguarded(&cell.text) {
            list if heading == "categories" => list.split([',', '>']).next().unwrap_or_default(),
            "All" if heading.contains("complete") => "",
            path if heading.contains("complete") => path.trim_start_matches("All / "),
            name => name,
        };
        self.note(row, cell, text::optional(label!("noun-category"), name, limits::NAME_CHARS))
    }
}

/// A spreadsheet holds 21 % as 0.21, which is also a possible rate.
fn percent(number: Number, cell: &Cell) -> Result<Percent, Invalid> {
    if !cell.text.contains('%') && number.scaled(4).is_some_and(|value| (1..5_000).contains(&value)) {
        return Err(Invalid::new("ambiguous_rate", message!("import-rate-is-fraction", typed = cell.text.as_str())));
    }
    number.try_into()
}

/// A spreadsheet groups a barcode's thousands and drops a UPC's leading zero. The check digit shows whether it did.
fn restored_gtin(code: String) -> String {
    let ungrouped = code.replace(|mark: char| mark.is_whitespace() || matches!(mark, '.' | ','), "");
    let digits = if ungrouped.len() == 11 { format!("0{ungrouped}") } else { ungrouped };
    if barcode::is_gtin(&digits) { digits } else { code }
}

fn tax_code(role: ColumnRole, cell: &Cell) -> Result<String, Invalid> {
    // A spreadsheet that takes the code for a number drops its leading zero.
    let padded = |digits: usize| {
        let code = code(&cell.text)?;
        let bare = code.strip_suffix(".0").unwrap_or(&code);
        let lost_its_zero = bare.len() == digits - 1 && bare.bytes().all(|byte| byte.is_ascii_digit());
        Ok(if lost_its_zero { format!("0{bare}") } else { bare.to_owned() })
    };
    match role {
        ColumnRole::Ncm => padded(8),
        ColumnRole::Cest => padded(7),
        ColumnRole::NoGtin => flag(cell).map(|flag| flag.to_string()),
        // Other programs write the code with its meaning, as in `0 - Nacional`.
        _ => Ok(unguarded(&cell.text).split([' ', '-', '–']).next().unwrap_or_default().trim_end_matches(".0").into()),
    }
}

fn flag(cell: &Cell) -> Result<bool, Invalid> {
    match text::fold(&cell.text).as_str() {
        word if YES.contains(&word) => Ok(true),
        word if NO.contains(&word) => Ok(false),
        _ => Err(Invalid::new("invalid_flag", message!("import-not-yes-or-no", typed = cell.text.as_str()))),
    }
}

fn code(typed: &str) -> Result<String, Invalid> {
    let typed = typed.trim();
    let code = unguarded(typed.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(typed));
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_shortened = code.split_once(['E', 'e']).is_some_and(|(mantissa, exponent)| {
        (mantissa.contains(['.', ',']) || exponent.starts_with('+'))
            && is_digits(&mantissa.replacen(['.', ','], "", 1))
            && is_digits(exponent.trim_start_matches('+'))
    });
    if code == typed && (is_shortened || code == "#DATE") {
        let message = message!("import-code-mangled", code = code);
        return Err(Invalid::new("code_destroyed", message));
    }
    text::required(
        label!("noun-code"),
        code.strip_suffix(".0").filter(|it| it.len() > 7 && is_digits(it)).unwrap_or(code),
        limits::CODE_CHARS,
    )
}
