//! A supplier's file or electronic invoice becomes an open goods receipt, once.

use std::sync::Arc;

use derive_new::new;
use sello_catalogue::{Problem, StockFile, StockRow};
use sello_core::{
    Invalid, Message, barcode,
    cost::Cost,
    limits, message,
    money::{Currency, Money, Quantity},
    number::Number,
    stock::BilledLine,
    text,
};
use sello_engine::Registrar;
use sello_fiscal::{Regime, SupplierInvoice};
use sello_ledger::{GoodsReceipt, Product, Read, ReceiptLine};
use sello_runtime::{Error, Result, Store, Tx};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::{
    catalogue::{
        padded_skus::PaddedSkus,
        suppliers::{sender, with_tax_id},
    },
    lookup::find_supplier,
    operator::Manager,
    stock::{
        billed::BilledGoods,
        deliveries::{blank_receipt, checked_reference, open},
        delivery_lines::check_line_count,
        delivery_view::{DeliveryDetails, find_receipt},
    },
};

const PROBLEMS_NAMED: usize = 20;
/// What a file calls goods that come in boxes.
const BOXES: [&str; 12] = ["box", "case", "pack", "dozen", "cx", "caixa", "fd", "fardo", "dz", "caja", "cj", "docena"];

/// What a spreadsheet does not say itself. An invoice says it all.
pub struct DeliveryFile {
    pub bytes: Vec<u8>,
    pub supplier_id: Option<Uuid>,
    pub reference: String,
}

#[derive(new)]
pub struct DeliveryFiles {
    regime: &'static dyn Regime,
    store: Store,
    registrar: Arc<Registrar>,
}

impl DeliveryFiles {
    pub fn take(&self, file: &DeliveryFile, by: &Manager) -> Result<DeliveryDetails> {
        let start = file.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&file.bytes).trim_ascii_start();
        let id = if start.starts_with(b"<") { self.take_invoice(&file.bytes, by)? } else { self.take_sheet(file, by)? };
        self.store.read(|db| DeliveryDetails::of(db, find_receipt(db, id)?))
    }

    fn take_invoice(&self, bytes: &[u8], by: &Manager) -> Result<Uuid> {
        let format = self.regime.rules().supplier_invoices;
        let format = format.ok_or_else(|| Error::invalid("unreadable_file", message!("import-format-unknown")))?;
        let xml =
            str::from_utf8(bytes).ok().filter(|xml| xml.len() <= limits::SUPPLIER_INVOICE_BYTES).ok_or_else(|| {
                let megabytes = limits::SUPPLIER_INVOICE_BYTES >> 20;
                Error::invalid("unreadable_file", message!("invoice-not-text", megabytes = megabytes))
            })?;
        let SupplierInvoice { key, number, supplier_name, supplier_tax_id, total, lines, warnings } =
            format.read(&self.store.read(|db| self.registrar.registration(db))?, xml)?;
        check_line_count(lines.len())?;
        let lines = self.store.read(|db| {
            let known = with_tax_id(db, &supplier_tax_id)?;
            let goods = BilledGoods::of(db, known.map(|supplier| supplier.id))?;
            lines
                .into_iter()
                .zip(1..)
                .map(|(line, number)| goods.line(db, number, line, None))
                .collect::<Result<Vec<_>>>()
        })?;
        self.store.write(|tx| {
            let receipt = GoodsReceipt {
                supplier_id: Some(sender(tx, &supplier_name, &supplier_tax_id, by)?.id),
                reference: number,
                source_key: Some(key),
                invoice_total: Some(total),
                warnings,
                ..blank_receipt(tx.new_id()?, by, tx.now())
            };
            open_once(tx, &receipt, &lines)?;
            tx.keep_supplier_invoice(receipt.id, xml)?;
            Ok(receipt.id)
        })
    }

    fn take_sheet(&self, file: &DeliveryFile, by: &Manager) -> Result<Uuid> {
        let StockFile { mut rows, mut problems, unread } = StockFile::of_delivery(&file.bytes)?;
        rows.retain(|row| row.quantity != Some(Number::from(0)));
        check_line_count(rows.len())?;
        let (lines, mut warnings) = self.store.read(|db| lines_of(db, &rows, file.supplier_id, &mut problems))?;
        problems.sort_by_key(|problem| problem.row);
        if lines.is_empty() {
            Invalid::unless_none(problems.iter().map(|problem| Invalid::new(problem.code, problem.with_place())))?;
            return Err(Error::invalid("empty_receipt", message!("delivery-empty")));
        }
        warnings.extend(left_out(&problems).into_iter().chain(unread));
        let reference = checked_reference(&file.reference)?;
        // A standing order is the same file every week, under another number.
        let digest = Sha256::new_with_prefix(&file.bytes).chain_update(&reference).finalize();
        self.store.write(|tx| {
            let receipt = GoodsReceipt {
                supplier_id: file.supplier_id.map(|id| find_supplier(tx, id)).transpose()?.map(|supplier| supplier.id),
                reference,
                source_key: Some(hex::encode(digest)),
                warnings,
                ..blank_receipt(tx.new_id()?, by, tx.now())
            };
            open_once(tx, &receipt, &lines)?;
            Ok(receipt.id)
        })
    }
}

fn open_once(tx: &Tx, receipt: &GoodsReceipt, lines: &[ReceiptLine]) -> Result<()> {
    if let Some(earlier) = tx.goods_receipt_from(receipt.source_key.as_deref().unwrap_or_default())? {
        let day = earlier.opened.at.with_timezone(&tx.profile()?.time_zone).date_naive();
        let message = match receipt.invoice_total {
            Some(_) => message!("invoice-taken", number = earlier.reference, day = day),
            None => message!("delivery-file-taken", day = day),
        };
        return Err(Error::conflict("already_imported", message));
    }
    open(tx, receipt, lines)
}

fn left_out(problems: &[Problem]) -> Option<Message> {
    let heading = message!("delivery-rows-left-out", count = problems.len());
    let named = problems.iter().take(PROBLEMS_NAMED).map(Problem::with_place);
    (!problems.is_empty()).then(|| Message::Lines([heading].into_iter().chain(named).collect()))
}

/// With what is doubtful about them. A row that can be no line joins the problems.
fn lines_of(
    db: &Read,
    rows: &[StockRow],
    supplier_id: Option<Uuid>,
    problems: &mut Vec<Problem>,
) -> Result<(Vec<ReceiptLine>, Vec<Message>)> {
    let currency = db.profile()?.currency;
    let goods = BilledGoods::of(db, supplier_id)?;
    let skus = PaddedSkus::read(db)?;
    let mut lines = Vec::new();
    let mut disagreeing = 0_usize;
    for row in rows {
        let (billed, disagrees) = match billed(row, currency) {
            Ok(read) => read,
            Err(invalid) => {
                problems.push(Problem::new(Some(row.number), None, invalid));
                continue;
            }
        };
        disagreeing += usize::from(disagrees);
        let named = skus.find(db, &row.sku)?.filter(|product| may_be(product, row));
        lines.push(goods.line(db, lines.len() as u32 + 1, billed, named)?);
    }
    let warning = (disagreeing > 0).then(|| message!("delivery-amounts-differ", count = disagreeing));
    Ok((lines, warning.into_iter().collect()))
}

/// A supplier's code may by chance be the shop's SKU for other goods. Their names then have no word in common.
fn may_be(product: &Product, row: &StockRow) -> bool {
    let own_name = text::fold(&product.name);
    let name = text::fold(&row.name);
    let mut words = name.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().count() > 2).peekable();
    words.peek().is_none() || words.any(|word| own_name.contains(word))
}

/// A column of codes may hold barcodes.
fn barcode_in(row: &StockRow) -> &str {
    let is_in_code = row.barcode.is_empty() && barcode::is_surely_gtin(&row.sku);
    if is_in_code { &row.sku } else { &row.barcode }
}

/// With whether its amount is not its quantity at its cost. A lower amount is taken for a discount, a higher for tax.
fn billed(row: &StockRow, currency: Currency) -> Result<(BilledLine, bool), Invalid> {
    let billed = row.quantity.unwrap_or(Number::ONE).without_trailing_zeros();
    let quantity = Quantity::to_move(billed.rounded_to(3))?;
    let at_cost = row.unit_cost.map(|cost| Cost::read(cost, currency)).transpose()?.map(|cost| cost.of(quantity));
    let amount = row.amount.map(|amount| currency.amount(amount.rounded_to(currency.decimals()))).transpose()?;
    let gap = at_cost.zip(amount).map_or(Money::ZERO, |(at_cost, amount)| Money(at_cost.0 - amount.0));
    let is_discounted = gap > Money(1);
    let unit = text::fold(&row.unit);
    let is_box = BOXES.iter().any(|word| unit.starts_with(word));
    let line = BilledLine {
        code: if row.supplier_code.is_empty() { row.sku.clone() } else { row.supplier_code.clone() },
        description: row.name.clone(),
        barcode: barcode_in(row).into(),
        unit: row.unit.to_uppercase(),
        proposed_units: is_box.then_some(Number::ONE),
        unit_price: row.unit_cost.filter(|_| !is_discounted),
        charged: if is_discounted { amount } else { at_cost.or(amount) },
        ..BilledLine::of(billed)
    };
    Ok((line, gap.abs() > Money(1)))
}
