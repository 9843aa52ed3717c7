//! A customer list as a file, from Sello, another till or a shop's own spreadsheet.

use std::collections::BTreeMap;

use sello_core::{Invalid, message, number::Number};

use crate::{
    headings::plain,
    numbers::Notation,
    problem::Problem,
    rows::{Cell, Row},
    sheet::unguarded,
    table::Table,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum CustomerColumn {
    Id,
    Name,
    Surname,
    Phone,
    Email,
    TaxId,
    StateRegistration,
    Address,
    Note,
    CreditLimit,
    /// What they owe.
    Balance,
}

/// Headings as [`plain`] leaves them, the likeliest first.
const HEADINGS: [(CustomerColumn, &str); 11] = [
    (CustomerColumn::Id, "id"),
    (
        CustomerColumn::Name,
        "name|customer name|full name|first name|firstname|nome|nome completo|nome do cliente|nombre|nombre completo|\
         nombre del cliente|nombre y apellidos|customer|cliente|razao social|razon social",
    ),
    (CustomerColumn::Surname, "last name|lastname|surname|sobrenome|apellidos|apellido"),
    (
        CustomerColumn::Phone,
        "whatsapp|mobile|celular|movil|phone|phone number|telephone|telefone|telefono|fone|tel|numero de telefono",
    ),
    (CustomerColumn::Email, "email|e mail|email address|e mail address|correo|correo electronico"),
    (CustomerColumn::TaxId, "tax id|taxid|cpf cnpj|cnpj cpf|cpf|cnpj|nif cif|nif|dni nif|dni|cif|vat|vat number"),
    (CustomerColumn::StateRegistration, "state registration|inscricao estadual|insc estadual|inscr estadual|ie"),
    (CustomerColumn::Address, "address|street address 1|address1|address 1|endereco|direccion|domicilio"),
    (CustomerColumn::Note, "note|notes|memo|nota|notas|obs|observacao|observacoes|observaciones"),
    (
        CustomerColumn::CreditLimit,
        "credit limit|creditlimit|limit|limite|limite de credito|limite do fiado|limite fiado",
    ),
    (CustomerColumn::Balance, "balance|owes|owed|debt|saldo devedor|saldo deudor|deve|divida|fiado|debe|deuda|saldo"),
];

pub struct CustomerFile {
    /// Each heading, with what its column is taken for.
    pub columns: Vec<(String, Option<CustomerColumn>)>,
    pub rows: Vec<CustomerRow>,
    pub problems: Vec<Problem>,
}

pub struct CustomerRow {
    /// As a spreadsheet counts them.
    pub number: usize,
    pub credit_limit: Option<Number>,
    pub balance: Option<Number>,
    /// Only the cells that are filled in.
    texts: BTreeMap<CustomerColumn, String>,
}

fn recognise(headings: &[String]) -> Vec<Option<CustomerColumn>> {
    // A heading may end in its currency, as in `Limite (R$)`.
    let names: Vec<String> =
        headings.iter().map(|heading| plain(heading.split('(').next().unwrap_or(heading))).collect();
    let mut columns = vec![None; names.len()];
    for (column, spellings) in HEADINGS {
        if let Some(at) = spellings.split('|').find_map(|spelling| names.iter().position(|name| name == spelling)) {
            columns[at] = Some(column);
        }
    }
    columns
}

impl CustomerFile {
    pub fn read(file: &[u8]) -> Result<Self, Invalid> {
        let table = Table::read_by(file, |texts| recognise(texts).iter().flatten().count())?;
        let columns: Vec<_> = table.headings.iter().cloned().zip(recognise(&table.headings)).collect();
        let mut read = Self { columns, rows: Vec::new(), problems: Vec::new() };
        if !read.columns.iter().any(|(_, column)| *column == Some(CustomerColumn::Name)) {
            read.problems.push(Problem::new(
                None,
                None,
                Invalid::new("no_name_column", message!("customers-lack-names")),
            ));
            return Ok(read);
        }
        let is_amount =
            |cell: &Cell| matches!(read.column_of(*cell), Some(CustomerColumn::CreditLimit | CustomerColumn::Balance));
        let notation = Notation::of(table.rows.iter().flat_map(Row::cells).filter(is_amount));
        for row in &table.rows {
            match read.read_row(row, notation) {
                Ok(row) if row.is_blank_or_total() => {}
                Ok(row) => read.rows.push(row),
                Err(problem) => read.problems.push(problem),
            }
        }
        Ok(read)
    }

    fn column_of(&self, cell: Cell) -> Option<CustomerColumn> {
        self.columns.get(cell.column())?.1
    }

    fn read_row(&self, row: &Row, notation: Notation) -> Result<CustomerRow, Problem> {
        let mut read = CustomerRow { number: row.number, credit_limit: None, balance: None, texts: BTreeMap::new() };
        for cell in row.cells() {
            let Some((heading, column)) = self.columns.get(cell.column()) else {
                return Err(Problem::new(
                    Some(row.number),
                    None,
                    Invalid::new("invalid_row", message!("customers-row-too-wide")),
                ));
            };
            let amount = || notation.read(cell).map_err(|cause| Problem::new(Some(row.number), Some(heading), cause));
            match column {
                None => {}
                Some(CustomerColumn::CreditLimit) => read.credit_limit = Some(amount()?),
                Some(CustomerColumn::Balance) => read.balance = Some(amount()?),
                Some(column) => drop(read.texts.insert(*column, unguarded(cell.text).to_owned())),
            }
        }
        Ok(read)
    }
}

impl CustomerRow {
    pub fn text(&self, column: CustomerColumn) -> Option<String> {
        self.texts.get(&column).cloned()
    }

    pub fn full_name(&self) -> String {
        let parts = [CustomerColumn::Name, CustomerColumn::Surname].map(|column| self.text(column));
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn is_blank_or_total(&self) -> bool {
        let is_total = matches!(&*plain(&self.full_name()), "total" | "totals" | "totais" | "totales" | "total geral");
        is_total || (self.texts.is_empty() && self.balance.is_none())
    }
}
