//! What an exported row held, so that importing it changes only the cells that were edited since.
//!
//! A fingerprint is `f`, a mark of the product's id and a mark of each of [`MARKED`]. The marks of the barcodes follow,
//! with a `-` before each of their three columns.

use std::collections::{HashMap, HashSet};

use sello_core::{Invalid, label, money::Currency, money::Quantity, number::Number};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::{
    cells,
    columns::ColumnRole::{self, *},
    listing::{Kin, Listing},
};

/// Files that were exported earlier depend on this order. Another list needs another first letter.
const MARKED: [ColumnRole; 22] = [
    Sku,
    Name,
    Price,
    TaxPercent,
    Stock,
    Category,
    ByWeight,
    TaxProfile,
    TracksStock,
    LowStock,
    Archived,
    Cost,
    Supplier,
    SupplierCode,
    FullStock,
    Contents,
    Parent,
    Options,
    Ncm,
    Cest,
    Origin,
    NoGtin,
];
/// Base 32, so that a change of case does no harm.
const ALPHABET: &[u8; 32] = b"abcdefghijklmnopqrstuvwxyz234567";
/// One edit in 33 million goes unseen.
const MARK_CHARS: usize = 5;
/// Tells apart more products than a shop can have.
const ID_CHARS: usize = 10;
/// The commonest cells take one character, which is not of the alphabet.
const SHORT_MARKS: [(&str, &str); 4] = [("", "0"), ("true", "1"), ("false", "8"), ("0", "9")];

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct ProductMark(String);

#[derive(Debug, Clone)]
pub(crate) struct Fingerprint {
    pub product: ProductMark,
    cells: Vec<String>,
    /// By column.
    barcodes: [Vec<String>; 3],
}

/// How a row differs from its export.
#[derive(Debug, Clone)]
pub struct Edits {
    pub product: ProductMark,
    cells: Vec<ColumnRole>,
    /// The marks of the barcodes that were exported.
    exported: Vec<String>,
    removed: RemovedBarcodes,
}

#[derive(Debug, Clone, Default)]
pub struct RemovedBarcodes(HashSet<String>);

/// Those that the rows of a file take from their products.
#[derive(Debug, Clone, Default)]
pub struct FreedBarcodes(HashMap<ProductMark, RemovedBarcodes>);

fn digest(bytes: &[u8], chars: usize) -> String {
    Sha256::digest(bytes).iter().take(chars).map(|byte| char::from(ALPHABET[usize::from(byte % 32)])).collect()
}

/// The same for what a spreadsheet makes of the text when it takes it for a number or a truth.
fn mark(text: &str) -> String {
    let text = text.trim().replace("\r\n", "\n");
    let number = || text.parse::<Number>().ok().map(|number| number.without_trailing_zeros().to_string());
    let text = number().or(cells::code_as_number(&text)).unwrap_or_else(|| text.clone());
    match SHORT_MARKS.iter().find(|(common, _)| common.eq_ignore_ascii_case(&text)) {
        Some((_, short)) => (*short).into(),
        None => digest(text.as_bytes(), MARK_CHARS),
    }
}

fn mark_of_cell(listing: &Listing, role: ColumnRole, currency: Currency) -> String {
    let text = listing.text_of(role, currency);
    // A separator inside a value does not read back as it was written.
    if role == Options { mark(&text.replace([' ', '|', ';'], "")) } else { mark(&text) }
}

fn mark_of_barcode(code: &str, units: u32) -> String {
    let code = cells::barcode(code).unwrap_or_else(|_| code.into());
    digest(format!("{} {units}", mark(&code)).as_bytes(), MARK_CHARS)
}

impl ProductMark {
    pub fn of(id: Uuid) -> Self {
        Self(digest(id.as_bytes(), ID_CHARS))
    }
}

impl RemovedBarcodes {
    pub fn has(&self, code: &str, units: u32) -> bool {
        !self.0.is_empty() && self.0.contains(&mark_of_barcode(code, units))
    }
}

impl FreedBarcodes {
    pub fn has(&self, owner: Uuid, code: &str, units: u32) -> bool {
        self.0.get(&ProductMark::of(owner)).is_some_and(|removed| removed.has(code, units))
    }

    pub(crate) fn add(&mut self, owner: &ProductMark, removed: RemovedBarcodes) {
        if !removed.0.is_empty() {
            self.0.insert(owner.clone(), removed);
        }
    }
}

impl Fingerprint {
    pub fn write(id: Uuid, listing: &Listing, currency: Currency) -> String {
        let mut text = format!("f{}", ProductMark::of(id).0);
        text.extend(MARKED.map(|role| mark_of_cell(listing, role, currency)));
        for column in listing.barcodes_by_column() {
            text.push('-');
            text.extend(column.into_iter().map(|(code, units)| mark_of_barcode(code, *units)));
        }
        text.trim_end_matches('-').into()
    }

    pub fn read(text: &str) -> Result<Self, Invalid> {
        let damaged = || Invalid::new("invalid_fingerprint", label!("import-fingerprint-damaged"));
        let text = text.to_ascii_lowercase();
        let (id, rest) = text.strip_prefix('f').and_then(|rest| rest.split_at_checked(ID_CHARS)).ok_or_else(damaged)?;
        let mut parts = rest.split('-');
        let mut next = || marks_in(parts.next().unwrap_or_default()).ok_or_else(damaged);
        let read = Self { product: ProductMark(id.into()), cells: next()?, barcodes: [next()?, next()?, next()?] };
        if read.cells.len() == MARKED.len() { Ok(read) } else { Err(damaged()) }
    }

    pub fn has_sku(&self, sku: &str) -> bool {
        self.cells.first() == Some(&mark(sku))
    }

    /// `columns` says which of the barcodes' three the file still has.
    pub fn removed(&self, barcodes: &[(String, u32)], columns: [bool; 3]) -> RemovedBarcodes {
        let kept: Vec<String> = barcodes.iter().map(|(code, units)| mark_of_barcode(code, *units)).collect();
        let exported = self.barcodes.iter().zip(columns).filter(|(_, is_there)| *is_there).flat_map(|(marks, _)| marks);
        RemovedBarcodes(exported.filter(|mark| !kept.contains(mark)).cloned().collect())
    }

    /// A column that was deleted or is ignored is no edit.
    pub fn edits(self, listing: &Listing, roles: &[ColumnRole], columns: [bool; 3], currency: Currency) -> Edits {
        let is_read = |role: ColumnRole| roles.contains(&role) || (role == Price && roles.contains(&NetPrice));
        let marked = MARKED.into_iter().zip(&self.cells).filter(|(role, _)| is_read(*role));
        let edited = marked.filter(|(role, exported)| mark_of_cell(listing, *role, currency) != **exported);
        Edits {
            cells: edited.map(|(role, _)| role).collect(),
            removed: self.removed(&listing.barcodes, columns),
            exported: self.barcodes.concat(),
            product: self.product,
        }
    }
}

fn marks_in(mut text: &str) -> Option<Vec<String>> {
    let mut marks = Vec::new();
    while let Some(first) = text.bytes().next() {
        let (mark, rest) = text.split_at_checked(if ALPHABET.contains(&first) { MARK_CHARS } else { 1 })?;
        marks.push(mark.into());
        text = rest;
    }
    Some(marks)
}

impl Listing {
    /// With nothing in it but its edits. A cell that was emptied says that there is none.
    pub fn only_edits(self) -> Self {
        match self.edits.clone() {
            Some(edits) => edits.applied_to(self),
            None => self,
        }
    }
}

impl Edits {
    pub(crate) fn has(&self, role: ColumnRole) -> bool {
        self.cells.contains(&role)
    }

    pub fn removed_barcodes(&self) -> &RemovedBarcodes {
        &self.removed
    }

    fn applied_to(&self, mut listing: Listing) -> Listing {
        let text = |role, text: Option<String>| self.has(role).then(|| text.unwrap_or_default());
        let flag = |role, flag: Option<bool>| self.has(role).then(|| flag.unwrap_or_default());
        let level = |role, level: Option<Quantity>| self.has(role).then(|| level.unwrap_or(Quantity(0)));
        let stock = listing.stock.filter(|_| self.has(Stock));
        let tax_codes = self.cells.iter().filter(|role| role.tax_code().is_some()).map(|role| {
            let code = listing.tax_codes.iter().find(|(of, _)| of == role);
            (*role, code.map(|(_, code)| code.clone()).unwrap_or_default())
        });
        listing.barcodes.retain(|(code, units)| !self.exported.contains(&mark_of_barcode(code, *units)));
        Listing {
            tax_codes: tax_codes.collect(),
            sku: listing.sku.filter(|_| self.has(Sku)),
            name: listing.name.filter(|_| self.has(Name)),
            price: self.has(Price).then(|| listing.price.unwrap_or(crate::Price::Open)),
            cost: self.has(Cost).then(|| listing.cost.flatten()),
            supplier: text(Supplier, listing.supplier),
            supplier_code: text(SupplierCode, listing.supplier_code),
            tax: listing.tax.filter(|_| self.has(TaxPercent)),
            tax_profile: text(TaxProfile, listing.tax_profile),
            category: text(Category, listing.category),
            stock,
            // Whoever types a stock wants it counted.
            tracks_stock: flag(TracksStock, listing.tracks_stock).or(stock.map(|_| true)),
            low_stock: level(LowStock, listing.low_stock),
            full_stock: level(FullStock, listing.full_stock),
            by_weight: flag(ByWeight, listing.by_weight),
            contents: text(Contents, listing.contents),
            archived: flag(Archived, listing.archived),
            kin: (self.has(Parent) || self.has(Options)).then(|| listing.kin.unwrap_or(Kin::Alone)),
            is_parent: false,
            ..listing
        }
    }
}
