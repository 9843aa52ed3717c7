//! A table's cells, found by the roles of their columns.

use sello_core::{Invalid, label, limits, message, money::Quantity};

use crate::{
    cells,
    columns::ColumnRole,
    headings::{essence, rank},
    numbers::Notation,
    rows::{Cell, Row, says_nothing},
    sheet::unguarded,
    table::Table,
};

pub(crate) struct Grid<'t> {
    pub table: &'t Table,
    pub roles: &'t [ColumnRole],
    pub notation: Notation,
    /// The essence of each heading.
    names: Vec<String>,
    ranks: Vec<u8>,
}

/// What is wrong, and in which column.
pub(crate) type Fault = (usize, Invalid);

impl<'t> Grid<'t> {
    pub fn new(table: &'t Table, roles: &'t [ColumnRole]) -> Self {
        use ColumnRole::*;
        let is_numeric = |cell: &Cell| {
            matches!(
                roles.get(cell.column()),
                Some(Price | NetPrice | Cost | Stock | LowStock | FullStock | TaxPercent)
            )
        };
        Self {
            notation: Notation::of(table.rows.iter().flat_map(Row::cells).filter(is_numeric)),
            names: table.headings.iter().map(|heading| essence(heading)).collect(),
            ranks: table.headings.iter().map(|heading| rank(heading)).collect(),
            table,
            roles,
        }
    }

    pub fn has(&self, role: ColumnRole) -> bool {
        self.roles.contains(&role)
    }

    /// Whether a column of the role has a heading of this essence.
    pub fn has_named(&self, role: ColumnRole, name: &str) -> bool {
        self.roles.iter().zip(&self.names).any(|(held, heading)| *held == role && heading == name)
    }

    pub fn role_of(&self, cell: Cell) -> Option<ColumnRole> {
        self.roles.get(cell.column()).copied()
    }

    pub fn heading(&self, column: usize) -> &'t str {
        self.table.headings.get(column).map_or("", String::as_str)
    }

    pub fn name_of(&self, cell: Cell) -> &str {
        self.names.get(cell.column()).map_or("", String::as_str)
    }

    pub fn cells(&self, row: &'t Row, role: ColumnRole) -> impl DoubleEndedIterator<Item = Cell<'t>> {
        row.cells().filter(move |cell| self.role_of(*cell) == Some(role))
    }

    /// The one that counts, where only one does.
    pub fn cell(&self, row: &'t Row, role: ColumnRole) -> Option<Cell<'t>> {
        self.cells(row, role).min_by_key(|cell| self.ranks.get(cell.column()))
    }

    pub fn text(&self, row: &'t Row, role: ColumnRole) -> Option<&'t str> {
        self.cell(row, role).map(|cell| unguarded(cell.text))
    }

    pub fn quantity(&self, cell: Cell) -> Result<Quantity, Invalid> {
        Quantity::of_stock(self.notation.read(cell)?)
    }

    /// Which of the three columns of barcodes in Sello's own export are read.
    pub fn barcode_columns(&self) -> [bool; 3] {
        let has = |name| self.has_named(ColumnRole::Barcode, name);
        [has("barcode"), has("more barcodes"), self.has(ColumnRole::Packs)]
    }

    /// Each with its units, the packs last.
    pub fn barcodes(&self, row: &'t Row) -> Result<Vec<(String, u32)>, Fault> {
        let mut barcodes: Vec<(String, u32)> = Vec::new();
        for cell in self.cells(row, ColumnRole::Barcode).chain(self.cells(row, ColumnRole::Packs)) {
            let at_fault = |invalid| (cell.column(), invalid);
            for typed in cell.text.split('|').filter(|typed| !says_nothing(typed)) {
                let is_pack = self.role_of(cell) == Some(ColumnRole::Packs);
                let (typed, units) = if is_pack { cells::pack(typed) } else { (typed, Some(1)) };
                let code = cells::barcode(typed).map_err(at_fault)?;
                // Bling's users often repeat the unit's code as the box's.
                if barcodes.iter().any(|(other, _)| *other == code) {
                    continue;
                }
                // A box whose units are not given cannot be sold by its code.
                let Some(units) = units.map_or_else(|| self.pack_units(row), |units| Ok(Some(units)))? else {
                    continue;
                };
                barcodes.push((code, units));
                check_barcodes(units, barcodes.len()).map_err(at_fault)?;
            }
        }
        Ok(barcodes)
    }

    fn pack_units(&self, row: &'t Row) -> Result<Option<u32>, Fault> {
        let Some(cell) = self.cell(row, ColumnRole::PackUnits) else { return Ok(None) };
        let number = self.notation.read(cell).map_err(|invalid| (cell.column(), invalid))?;
        let units = number.scaled(0).and_then(|units| u32::try_from(units).ok());
        let units =
            units.ok_or((cell.column(), Invalid::new("invalid_quantity", label!("import-pack-units-invalid"))))?;
        Ok((units > 0).then_some(units))
    }
}

fn check_barcodes(units: u32, count: usize) -> Result<(), Invalid> {
    if !(1..=limits::UNITS_PER_PACK).contains(&units) {
        return Err(Invalid::new("invalid_quantity", message!("pack-invalid", most = limits::UNITS_PER_PACK)));
    }
    if count > limits::BARCODES_PER_PRODUCT {
        return Err(Invalid::new(
            "too_many_barcodes",
            message!("too-many-barcodes", most = limits::BARCODES_PER_PRODUCT),
        ));
    }
    Ok(())
}
