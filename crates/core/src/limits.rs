//! Every ceiling on what people and programs may send. Each lies well above real use.

/// A wholesale trolley has a few hundred lines.
pub const LINES_PER_SALE: usize = 1_000;
pub const PAYMENTS_PER_SALE: usize = 20;
/// Below the smallest barcode, so a scan into a quantity field is refused.
pub const QUANTITY_UNITS: i64 = 99_999;
/// Leaves room for currencies in which a loaf costs a hundred thousand.
pub const AMOUNT_MINOR_UNITS: i64 = 999_999_999_999;
pub const NAME_CHARS: usize = 200;
pub const NOTE_CHARS: usize = 500;
/// Holds the text of any QR code that is no receipt of this shop. A search takes memory by its length.
pub const SEARCH_CHARS: usize = 1_000;
pub const IDEMPOTENCY_KEY_CHARS: usize = 255;
/// Holds the largest sale, and a logo.
pub const REQUEST_BODY_BYTES: usize = 1 << 20;
/// Holds a pairing code, or a new shop's details.
pub const KEYLESS_BODY_BYTES: usize = 16 << 10;
/// Holds an authority's answer to a full batch.
pub const AUTHORITY_REPLY_BYTES: usize = 8 << 20;
/// Holds a thousand payments of a provider's list.
pub const PROVIDER_REPLY_BYTES: usize = 4 << 20;
/// What SumUp allows in Brazil.
pub const INSTALMENTS: u32 = 12;
pub const WEBHOOKS_PER_TENANT: usize = 20;
pub const TILLS_PER_TENANT: usize = 200;
/// Each keeps a call open at the home. A hypermarket has some thirty lanes.
pub const COMPUTERS_PER_TENANT: usize = 50;
pub const STAFF_PER_TENANT: usize = 200;
pub const PARKED_BASKETS: usize = 50;
pub const BARCODES_PER_PRODUCT: usize = 20;
/// Twenty sizes in ten colours.
pub const VARIANTS_PER_PRODUCT: usize = 200;
pub const OPTIONS_PER_PRODUCT: usize = 3;
/// A size, a colour, an extra, an offer or a table has to fit on a button.
pub const SHORT_NAME_CHARS: usize = 60;
/// A pallet of cans.
pub const UNITS_PER_PACK: u32 = 5_000;
pub const EXTRA_SETS: usize = 200;
pub const CHOICES_PER_SET: usize = 50;
pub const EXTRAS_PER_LINE: usize = 50;
pub const OFFERS_PER_TENANT: usize = 2_000;
/// A basket keeps each line's offers, and weighs them against each other at every scan.
pub const OFFERS_PER_LINE: usize = 10;
pub const UNITS_PER_DEAL: u32 = 1_000;
/// The products and categories of one offer or set of extras.
pub const TARGETS: usize = 2_000;
/// Four screenfuls.
pub const FAVOURITES: usize = 96;
pub const ARRANGED_CATEGORIES: usize = 1_000;
pub const SCALE_LAYOUTS: usize = 10;
/// A telephone's photograph.
pub const PICTURE_BYTES: usize = 12 << 20;
/// A search reads them all.
pub const CUSTOMERS_PER_TENANT: usize = 50_000;
/// A busy week without the internet.
pub const WAITING_MAILS: usize = 5_000;
pub const SUPPLIERS_PER_TENANT: usize = 2_000;
/// An NF-e has at most 990.
pub const LINES_PER_DELIVERY: usize = 2_000;
/// An NF-e of 990 lines comes to about 1.5 MB.
pub const SUPPLIER_INVOICE_BYTES: usize = 4 << 20;
/// Goods receipts, and likewise stocktakes.
pub const OPEN_DRAFTS: usize = 100;
/// Two hundred sheets.
pub const LABELS_PER_FILE: usize = 5_000;
/// Some twenty metres of roll.
pub const LABELS_ON_ROLL: usize = 500;
pub const STOCK_UNITS: i64 = 999_999_999;
pub const CODE_CHARS: usize = 64;
/// 100,000 products in the widest known layout come to about 25 MB.
pub const IMPORT_BYTES: usize = 32 << 20;
pub const IMPORT_ROWS: usize = 250_000;
pub const IMPORT_COLUMNS: usize = 500;
/// Holds a web shop's description of a product, which a spreadsheet caps at 32,767 characters, several times over.
pub const IMPORT_ROW_BYTES: u64 = 1 << 20;
/// Tax profiles, for instance.
pub const ROWS_PER_FORM: usize = 2_000;
/// The nine digits of an NFC-e, which is the fewest among the regimes.
pub const DOCUMENT_ORDINAL: u32 = 999_999_999;
pub const PAGE_ROWS: u32 = 100;
pub const PAGE_OFFSET: u32 = 10_000;

// Sums of lines, even doubled by tax, stay inside an i64.
const _: () = assert!(AMOUNT_MINOR_UNITS < i64::MAX / 4 / LINES_PER_SALE as i64);
const _: () = assert!(LINES_PER_SALE * NAME_CHARS * 4 < REQUEST_BODY_BYTES);
