//! A delivery or a count as a file: codes with quantities.

use sello_core::{Invalid, Message, label, limits, message, number::Number, text};

use crate::{
    cells,
    headings::{BARCODES, COSTS, NAMES, QUANTITIES, SKUS, STOCKS, SUPPLIER_CODES, UNITS, essence, likeliest, plain},
    numbers::Notation,
    problem::{Problem, QUOTED_CHARS},
    rows::{Cell, HEADER_WITHIN_ROWS, Row, says_nothing},
    sheet::unguarded,
    table::{Table, rows_of},
};

const COUNTED: &str = "counted|count|counted quantity|contado|contada|contagem|recuento|conteo|cantidad contada|\
    quantidade contada|qtd contada|actual|physical|real|fisico|stock real|stock fisico|estoque real|estoque fisico";
const DELIVERED: &str = "received|delivered|quantity received|recibido|recebido|entregado|entregue";
const PIECES: &str = "units|unidades|uds";
/// On a supplier's paper, the price is what the shop pays.
const PRICES: &str = "unit price|price|precio unitario|precio|preco unitario|preco|valor unitario|vl unit|vlr unit|\
    valor unit";
const AMOUNTS: &str = "line total|total|amount|importe|valor total|vl total|vlr total|subtotal";

/// Where each fact is.
struct Columns {
    sku: Option<usize>,
    barcode: Option<usize>,
    supplier_code: Option<usize>,
    name: Option<usize>,
    unit: Option<usize>,
    quantity: Option<usize>,
    unit_cost: Option<usize>,
    amount: Option<usize>,
}

/// Any of the texts may be empty.
#[derive(Debug)]
pub struct StockRow {
    /// As a spreadsheet counts them.
    pub number: usize,
    /// The shop's own, or in a supplier's file perhaps the supplier's.
    pub sku: String,
    pub barcode: String,
    pub supplier_code: String,
    pub name: String,
    pub unit: String,
    /// `None` in a list of scans, where each row is one.
    pub quantity: Option<Number>,
    pub unit_cost: Option<Number>,
    /// Of the whole line.
    pub amount: Option<Number>,
}

#[derive(Debug, Default)]
pub struct StockFile {
    pub rows: Vec<StockRow>,
    pub problems: Vec<Problem>,
    /// Names the columns of numbers that were not read, which may be a discount or the real count.
    pub unread: Option<Message>,
}

impl Columns {
    fn of_delivery(headings: &[String]) -> Self {
        let names: Vec<String> = headings.iter().map(|heading| essence(heading)).collect();
        Self {
            sku: likeliest(&names, &[SKUS]),
            barcode: likeliest(&names, &[BARCODES]),
            supplier_code: likeliest(&names, &[SUPPLIER_CODES]),
            name: likeliest(&names, &[NAMES]),
            unit: likeliest(&names, &[UNITS]),
            quantity: likeliest(&names, &[DELIVERED, QUANTITIES, PIECES]),
            unit_cost: likeliest(&names, &[COSTS, PRICES]),
            amount: likeliest(&names, &[AMOUNTS]),
        }
    }

    fn of_count(headings: &[String]) -> Self {
        let names: Vec<String> = headings.iter().map(|heading| essence(heading)).collect();
        let quantity = likeliest(&names, &[COUNTED, QUANTITIES, PIECES, STOCKS]);
        Self { quantity, supplier_code: None, unit_cost: None, amount: None, ..Self::of_delivery(headings) }
    }

    fn all(&self) -> impl Iterator<Item = usize> {
        let Self { sku, barcode, supplier_code, name, unit, quantity, unit_cost, amount } = *self;
        [sku, barcode, supplier_code, name, unit, quantity, unit_cost, amount].into_iter().flatten()
    }

    fn known(&self) -> usize {
        self.all().count()
    }

    fn unread_in(&self, table: &Table) -> Option<Message> {
        let has_digits = |at: &usize| table.samples(*at).iter().any(|text| text.starts_with(char::is_numeric));
        let unread = (0..table.headings.len()).filter(|at| self.all().all(|read| read != *at)).filter(has_digits);
        let headings = unread.map(|at| table.headings[at].as_str()).collect::<Vec<_>>().join(", ");
        let headings: String = headings.chars().take(QUOTED_CHARS).collect();
        let quantity = table.headings.get(self.quantity?)?;
        (!headings.is_empty()).then(|| message!("stock-file-unread", quantity = quantity, headings = headings))
    }
}

impl StockFile {
    pub fn of_delivery(file: &[u8]) -> Result<Self, Invalid> {
        let table = Table::read_by(file, |texts| Columns::of_delivery(texts).known())?;
        let columns = Columns::of_delivery(&table.headings);
        if columns.quantity.is_none()
            || columns.sku.or(columns.barcode).or(columns.supplier_code).or(columns.name).is_none()
        {
            return Err(columns_missing(&table));
        }
        Ok(Self::read(&table, &columns))
    }

    /// It may also be a handheld scanner's list, with no header: a code on each line, and perhaps a quantity.
    pub fn of_count(file: &[u8]) -> Result<Self, Invalid> {
        let count_known = |texts: &[String]| Columns::of_count(texts).known();
        let rows = rows_of(file, count_known)?;
        let is_a_scan = |row: &Row| {
            let is_code = |cell: Cell| cell.text.contains(char::is_numeric) && !cell.text.contains(' ');
            row.cells().all(|cell| cell.column() < 2 && is_code(cell))
        };
        let has_header = rows.iter().take(HEADER_WITHIN_ROWS).any(|row| count_known(&row.texts()) > 0);
        let table = if !has_header && rows.first().is_some_and(is_a_scan) {
            let has_quantities = rows.iter().any(|row| row.cells().len() > 1);
            let headings = ["barcode", "quantity"].into_iter().take(1 + usize::from(has_quantities));
            Table { headings: headings.map(String::from).collect(), rows }
        } else {
            Table::of_rows(rows, count_known)?
        };
        let columns = Columns::of_count(&table.headings);
        if columns.sku.or(columns.barcode).is_none() || (columns.quantity.is_none() && table.headings.len() > 1) {
            return Err(columns_missing(&table));
        }
        Ok(Self::read(&table, &columns))
    }

    fn read(table: &Table, columns: &Columns) -> Self {
        let numeric = [columns.quantity, columns.unit_cost, columns.amount];
        let cells = table.rows.iter().flat_map(Row::cells);
        let notation = Notation::of(cells.filter(|cell| numeric.contains(&Some(cell.column()))));
        let mut file = Self { unread: columns.unread_in(table), ..Self::default() };
        let mut section = String::new();
        for row in &table.rows {
            let Some(first) = row.cells().next() else { continue };
            if cells::is_total(first.text, &section) && !row.has(columns.barcode.filter(|at| *at != first.column())) {
                continue;
            }
            // A heading, or something that was not delivered or counted.
            if columns.quantity.is_some() && !row.has(columns.quantity) {
                section = if row.cells().len() == 1 { plain(first.text) } else { section };
                continue;
            }
            match read_row(table, row, columns, notation) {
                Ok(read) => file.rows.push(read),
                Err(problem) => file.problems.push(problem),
            }
        }
        file
    }
}

fn columns_missing(table: &Table) -> Invalid {
    let headings: String = table.headings.join(", ").chars().take(QUOTED_CHARS).collect();
    Invalid::new("columns_missing", message!("stock-file-columns-missing", headings = headings))
}

fn read_row(table: &Table, row: &Row, columns: &Columns, notation: Notation) -> Result<StockRow, Problem> {
    if let Some((column, invalid)) = table.stray_cell(row) {
        return Err(table.problem(row.number, column, invalid));
    }
    let cell = |column| row.cells().find(|cell| Some(cell.column()) == column && !says_nothing(cell.text));
    let at_fault = |cell: Cell, invalid| table.problem(row.number, cell.column(), invalid);
    let text = |column, read: fn(&str) -> Result<String, Invalid>| {
        cell(column).map_or(Ok(String::new()), |cell| read(cell.text).map_err(|invalid| at_fault(cell, invalid)))
    };
    let number = |column| cell(column).map(|cell| notation.read(cell).map_err(|why| at_fault(cell, why))).transpose();
    let words = |typed: &str| text::optional(label!("noun-description"), unguarded(typed), limits::NAME_CHARS);
    Ok(StockRow {
        number: row.number,
        sku: text(columns.sku, cells::code)?,
        barcode: text(columns.barcode, cells::barcode)?,
        supplier_code: text(columns.supplier_code, cells::code)?,
        name: text(columns.name, words)?,
        unit: text(columns.unit, words)?,
        quantity: number(columns.quantity)?,
        unit_cost: number(columns.unit_cost)?,
        amount: number(columns.amount)?,
    })
}
