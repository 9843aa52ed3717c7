//! One row of a product list, read as a product.

use sello_core::{
    Invalid, barcode,
    contents::Contents,
    cost::Cost,
    label, limits,
    message::Label,
    money::{Currency, Percent},
    number::Number,
    text,
};

use crate::{
    cells,
    columns::ColumnRole,
    grid::{Fault, Grid},
    headings,
    kinship::{self, Kinship},
    listing::{Kin, Listing, Price},
    rows::{Cell, Row, says_nothing},
    sheet::unguarded,
};

pub(crate) struct ProductRow<'r, 't> {
    pub grid: &'r Grid<'t>,
    pub kinship: &'r Kinship<'t>,
    pub currency: Currency,
    pub row: &'t Row,
    pub leader: &'t Row,
    /// A person's answer, which stands for whatever the row says of its tax.
    pub rate: Option<Percent>,
    pub faults: Vec<Fault>,
}

impl<'t> ProductRow<'_, 't> {
    /// It is sound only if there are no `faults` afterwards.
    pub fn listing(&mut self) -> Listing {
        let Self { grid, row, .. } = *self;
        let (name, kin) = self.name_and_kin();
        let tracks_stock = self.tracks_stock();
        let is_exported = grid.cell(row, ColumnRole::Fingerprint).is_some();
        let reads_stock = tracks_stock != Some(false) || is_exported;
        let quantity = |cell: Cell| grid.quantity(cell);
        let for_sale = self.read_shared(ColumnRole::ForSale, cells::flag);
        let in_kilos = self.shared(ColumnRole::Unit).map(|cell| cells::is_kilo(cell.text));
        let sku = grid.cell(row, ColumnRole::Sku);
        let mut listing = Listing {
            row: row.number,
            name,
            sku: self.read(sku, |cell| cells::code(cell.text)),
            is_sku_exact: sku.is_some_and(|cell| cell.text.starts_with(['\'', '='])),
            barcodes: grid.barcodes(row).map_err(|fault| self.faults.push(fault)).unwrap_or_default(),
            price: self.price(),
            cost: self.cost().map(Some),
            supplier: self.words(self.shared(ColumnRole::Supplier), label!("noun-supplier"), limits::NAME_CHARS),
            supplier_code: self.words(
                grid.cell(row, ColumnRole::SupplierCode),
                label!("noun-code"),
                limits::CODE_CHARS,
            ),
            tax: self.rate.or_else(|| self.tax()),
            tax_profile: self.words(
                self.shared(ColumnRole::TaxProfile),
                label!("noun-tax-profile"),
                limits::NAME_CHARS,
            ),
            tax_codes: self.tax_codes(),
            category: self.category(),
            stock: self.read(grid.cell(row, ColumnRole::Stock).filter(|_| reads_stock), quantity),
            tracks_stock,
            low_stock: self.read(grid.cell(row, ColumnRole::LowStock), quantity),
            full_stock: self.read(grid.cell(row, ColumnRole::FullStock), quantity),
            by_weight: self.read_shared(ColumnRole::ByWeight, cells::flag).or(in_kilos),
            contents: self.read(grid.cell(row, ColumnRole::Contents), |cell| Contents::checked(cell.text)),
            archived: self.read(grid.cell(row, ColumnRole::Archived), cells::flag).or(for_sale.map(|is_on| !is_on)),
            kin,
            is_parent: self.kinship.first_variant(row).is_some(),
            is_composite: grid.cell(row, ColumnRole::Part).is_some(),
            edits: None,
        };
        // Where the barcode is a product's only code, it may be the shop's own number.
        if !grid.has(ColumnRole::Sku) && grid.has(ColumnRole::Name) {
            let own_number = listing.barcodes.pop_if(|(code, units)| *units == 1 && !barcode::is_gtin(code));
            listing.sku = own_number.map(|(code, _)| code);
        }
        listing
    }

    /// The row's own cell, or else its leader's.
    fn shared(&self, role: ColumnRole) -> Option<Cell<'t>> {
        self.grid.cell(self.row, role).or_else(|| self.grid.cell(self.leader, role))
    }

    fn read<T>(&mut self, cell: Option<Cell>, read: impl Fn(Cell) -> Result<T, Invalid>) -> Option<T> {
        let cell = cell?;
        read(cell).map_err(|invalid| self.faults.push((cell.column(), invalid))).ok()
    }

    fn read_shared<T>(&mut self, role: ColumnRole, read: impl Fn(Cell) -> Result<T, Invalid>) -> Option<T> {
        self.read(self.shared(role), read)
    }

    fn words(&mut self, cell: Option<Cell>, what: Label, most_chars: usize) -> Option<String> {
        self.read(cell, |cell| text::optional(what, unguarded(cell.text), most_chars))
    }

    fn name_and_kin(&mut self) -> (Option<String>, Option<Kin>) {
        let Self { grid, row, leader, .. } = *self;
        let cell = self.shared(ColumnRole::Name);
        let mut name = cell.map_or("", |cell| unguarded(cell.text));
        let mut added: Vec<String> =
            kinship::variant_cells(grid, row).map(|cell| unguarded(cell.text).into()).collect();
        let mut options = kinship::options(grid, row, leader);
        let names_parent = grid.cell(row, ColumnRole::Parent).is_some();
        // Bling writes a variant's options in place of its name.
        if names_parent && options.is_empty() && leader.number != row.number {
            options = cells::options(name);
            added = options.iter().map(|(_, value)| value.clone()).collect();
            name = grid.text(leader, ColumnRole::Name).filter(|_| !options.is_empty()).unwrap_or(name);
        }
        // Other rows' attributes, such as the list of a parent's sizes, make no variant.
        let is_variant = names_parent || (!grid.has(ColumnRole::Parent) && !options.is_empty());
        let kin = is_variant.then(|| Kin::Variant { parent: self.kinship.parent(grid, row, name), options });
        let whole = [name.to_owned()].into_iter().chain(added).collect::<Vec<_>>().join(" ");
        (self.read(cell, |_| text::required(label!("noun-product-name"), &whole, limits::NAME_CHARS)), kin)
    }

    /// A blank cell means no, except beside a stock. Shopify writes a stock for what it does not track.
    fn tracks_stock(&mut self) -> Option<bool> {
        let Self { grid, row, .. } = *self;
        let has_stock = grid.cell(row, ColumnRole::Stock).is_some();
        let is_shopify = grid.has_named(ColumnRole::TracksStock, "variant inventory tracker");
        let if_blank = grid.has(ColumnRole::TracksStock).then_some(has_stock && !is_shopify);
        self.read(grid.cell(row, ColumnRole::TracksStock), cells::flag).or(if_blank)
    }

    fn price(&mut self) -> Option<Price> {
        let Self { grid, currency, .. } = *self;
        let price_in = |row| grid.cells(row, ColumnRole::Price).next_back().or(grid.cell(row, ColumnRole::NetPrice));
        // A parent's tile shows the price of its first variant.
        let of_variant = self.kinship.first_variant(self.row).filter(|_| !grid.has(ColumnRole::Fingerprint));
        let read = |cell: Cell| match text::fold(cell.text).as_str() {
            "variable" | "variavel" | "open" => Ok(Price::Open),
            // Prices before tax are kept to more decimals than a currency has.
            _ if grid.role_of(cell) == Some(ColumnRole::NetPrice) => {
                currency.amount(grid.notation.read(cell)?.rounded_to(currency.decimals())).map(Price::BeforeTax)
            }
            _ => currency.amount(grid.notation.read(cell)?).map(Price::Fixed),
        };
        if let Some(cell) = price_in(self.row) {
            return self.read(Some(cell), read);
        }
        // A file without names only updates, and says nothing by a blank.
        let is_open = grid.has(ColumnRole::Name) && (grid.has(ColumnRole::Price) || grid.has(ColumnRole::NetPrice));
        of_variant.and_then(price_in).and_then(|cell| read(cell).ok()).or(is_open.then_some(Price::Open))
    }

    fn cost(&mut self) -> Option<Cost> {
        let Self { grid, currency, .. } = *self;
        let cell = grid.cell(self.row, ColumnRole::Cost).filter(|cell| !says_nothing(cell.text));
        self.read(cell, |cell| Cost::read(grid.notation.read(cell)?, currency))
    }

    /// `None` too if the row says no to each of the file's taxes, which is as often forgotten as meant.
    fn tax(&mut self) -> Option<Percent> {
        let grid = self.grid;
        let roles = [ColumnRole::TaxPercent, ColumnRole::TaxFlag, ColumnRole::Taxable];
        let has_own = roles.iter().any(|role| grid.cell(self.row, *role).is_some());
        let row = if has_own { self.row } else { self.leader };
        if self.read(grid.cell(row, ColumnRole::Taxable), cells::flag) == Some(false) {
            return Some(Percent::ZERO);
        }
        let several = || Invalid::new("several_taxes", label!("import-several-taxes"));
        let mut rates = Vec::new();
        for cell in grid.cells(row, ColumnRole::TaxPercent) {
            let rate = self.read(Some(cell), |cell| match cell.text {
                "-" => Ok(Percent::ZERO),
                text if text.matches('%').count() > 1 => Err(several()),
                _ => cells::percent(grid.notation.read(cell)?, cell),
            });
            rates.extend(rate.map(|rate| (cell, rate)));
        }
        for cell in grid.cells(row, ColumnRole::TaxFlag) {
            let rate = self.read(Some(cell), |cell| match headings::rate_in(grid.heading(cell.column())) {
                _ if !cells::flag(cell)? => Ok(None),
                Some(rate) => rate.parse::<Number>()?.try_into().map(Some),
                None => Err(Invalid::new("no_rate", label!("import-heading-lacks-rate"))),
            });
            rates.extend(rate.flatten().map(|rate| (cell, rate)));
        }
        if let Some((cell, _)) = rates.iter().filter(|(_, rate)| *rate != Percent::ZERO).nth(1) {
            self.faults.push((cell.column(), several()));
        }
        rates.into_iter().map(|(_, rate)| rate).max()
    }

    fn tax_codes(&mut self) -> Vec<(ColumnRole, String)> {
        let roles = ColumnRole::all().filter(|role| role.tax_code().is_some());
        roles.filter_map(|role| Some((role, self.read_shared(role, |cell| cells::tax_code(role, cell))?))).collect()
    }

    fn category(&mut self) -> Option<String> {
        let grid = self.grid;
        let read = |cell: Cell| {
            text::optional(label!("noun-category"), cells::category(cell, grid.name_of(cell)), limits::NAME_CHARS)
        };
        let if_blank = (grid.has(ColumnRole::Category) && grid.has(ColumnRole::Name)).then(String::new);
        self.read_shared(ColumnRole::Category, read).or(if_blank)
    }
}
