//! Sello's own layout of a product list.

use sello_core::money::Currency;
use uuid::Uuid;

use crate::{
    columns::ColumnRole::{self, *},
    fingerprint::Fingerprint,
    listing::Listing,
    sheet::Value,
};

#[derive(Clone, Copy)]
enum Source {
    Text(ColumnRole),
    Number(ColumnRole),
    /// One of their three columns.
    Barcodes(usize),
}

/// Programs rely on the order of the first thirteen.
const COLUMNS: [(&str, Source); 21] = [
    ("sku", Source::Text(Sku)),
    ("name", Source::Text(Name)),
    ("barcode", Source::Barcodes(0)),
    ("price", Source::Number(Price)),
    ("tax_percent", Source::Number(TaxPercent)),
    ("stock", Source::Number(Stock)),
    ("category", Source::Text(Category)),
    ("by_weight", Source::Text(ByWeight)),
    ("more_barcodes", Source::Barcodes(1)),
    ("tax_profile", Source::Text(TaxProfile)),
    ("tracks_stock", Source::Text(TracksStock)),
    ("low_stock", Source::Number(LowStock)),
    ("archived", Source::Text(Archived)),
    ("cost", Source::Number(Cost)),
    ("supplier", Source::Text(Supplier)),
    ("supplier_code", Source::Text(SupplierCode)),
    ("full_stock", Source::Number(FullStock)),
    ("contents", Source::Text(Contents)),
    ("packs", Source::Barcodes(2)),
    ("parent_sku", Source::Text(Parent)),
    ("options", Source::Text(Options)),
];

/// The columns of one shop's export.
pub struct ExportLayout {
    columns: Vec<(&'static str, Source)>,
    currency: Currency,
}

impl ExportLayout {
    /// `tax_codes` names those that the shop's regime asks of a product.
    pub fn new(tax_codes: &[&str], currency: Currency) -> Self {
        let of_regime = ColumnRole::all().filter_map(|role| Some((role.tax_code()?, Source::Text(role))));
        let columns = COLUMNS.into_iter().chain(of_regime.filter(|(name, _)| tax_codes.contains(name)));
        Self { columns: columns.collect(), currency }
    }

    pub fn headings(&self) -> Vec<String> {
        self.columns.iter().map(|(heading, _)| *heading).chain(["fingerprint"]).map(String::from).collect()
    }

    pub fn row(&self, id: Uuid, listing: &Listing) -> Vec<Value> {
        let cells = self.columns.iter().map(|(_, source)| match source {
            Source::Number(_) => Value::Number(self.text(listing, *source)),
            _ => Value::Text(self.text(listing, *source)),
        });
        cells.chain([Value::Text(Fingerprint::write(id, listing, self.currency))]).collect()
    }

    /// Each heading with its text, but for the fingerprint.
    pub fn fields(&self, listing: &Listing) -> Vec<(&'static str, String)> {
        self.columns.iter().map(|(heading, source)| (*heading, self.text(listing, *source))).collect()
    }

    fn text(&self, listing: &Listing, source: Source) -> String {
        let written =
            |(code, units): &&(String, u32)| if *units > 1 { format!("{code} x{units}") } else { code.clone() };
        match source {
            Source::Text(role) | Source::Number(role) => listing.text_of(role, self.currency),
            Source::Barcodes(at) => listing.barcodes_by_column()[at].iter().map(written).collect::<Vec<_>>().join("|"),
        }
    }
}
