//! A month's legal records, as one zip file for the accountant.

use std::io::{Seek, Write};

use chrono::{Datelike, Months, NaiveDate};
use sello_catalogue::{Sheet, Value};
use sello_core::{
    document::{Purpose, State, Work},
    sale::SoldLine,
};
use sello_fiscal::Filed;
use sello_ledger::Read;
use uuid::Uuid;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::start_of;
use crate::{Account, Error, Result, engine::amend::left_by};

fn sheet(headings: &str) -> Sheet {
    Sheet { headings: headings.split(' ').map(String::from).collect(), rows: Vec::new() }
}

fn row<const T: usize, const N: usize>(texts: [&str; T], numbers: [String; N]) -> Vec<Value> {
    texts.map(|text| Value::Text(text.into())).into_iter().chain(numbers.map(Value::Number)).collect()
}

struct Lists {
    documents: Sheet,
    owed: Sheet,
    /// The lines of live documents that went without figures which the law wants.
    incomplete: Sheet,
}

impl Account {
    /// `month` is such as `2027-01` or `01/2027`. Practice sales are left out once the shop is live.
    pub fn archive_month(&self, month: &str, file: impl Write + Seek) -> Result<()> {
        let days = ["%d-%Y-%m", "%d-%m-%Y"]
            .map(|format| NaiveDate::parse_from_str(&format!("1-{}", month.trim().replace('/', "-")), format));
        let first = days.into_iter().flatten().find(|day| (2000..3000).contains(&day.year()));
        let first = first.ok_or_else(|| Error::invalid("invalid_month", "Write the month as 2027-01."))?;
        let mut zip = ZipWriter::new(file);
        let mut add = |name: &str, bytes: &[u8]| {
            zip.start_file(name, SimpleFileOptions::default()).map_err(Error::internal)?;
            zip.write_all(bytes).map_err(Error::internal)
        };
        let mut lists = Lists {
            documents: sheet("number sold_at purpose state authority_id stamp remark total"),
            owed: sheet(
                "number sold_at owed original_number original_authority_id sku description quantity unit_price total",
            ),
            incomplete: sheet("number sold_at authority_id sku description quantity unit_price total"),
        };
        self.read(|db| {
            let zone = db.tenant(self.id)?.time_zone;
            let sales = db.sales_between(self.id, start_of(first, zone), start_of(first + Months::new(1), zone))?;
            sales.into_iter().try_for_each(|sale_id| self.archive_sale(db, sale_id, &mut lists, &mut add))
        })?;
        add("documents.csv", &lists.documents.csv()?)?;
        add("owed.csv", &lists.owed.csv()?)?;
        if !lists.incomplete.rows.is_empty() {
            add("incomplete.csv", &lists.incomplete.csv()?)?;
        }
        zip.finish().map(drop).map_err(Error::internal)
    }

    fn archive_sale(
        &self,
        db: &Read,
        sale_id: Uuid,
        lists: &mut Lists,
        add: &mut impl FnMut(&str, &[u8]) -> Result<()>,
    ) -> Result<()> {
        let (tenant, Some((sale, _))) = (db.tenant(self.id)?, db.sale(self.id, sale_id)?) else { return Ok(()) };
        let (sold_at, show) =
            (sale.sold_at.with_timezone(&tenant.time_zone).format("%Y-%m-%d %H:%M:%S").to_string(), |it| {
                sale.currency.show(it)
            });
        let figures_of = |line: &SoldLine| [line.quantity.to_string(), show(line.unit_price), show(line.amounts.total)];
        let sku_of = |line: &SoldLine| -> Result<String> {
            let product = line.product_id.map(|id| db.product(self.id, id)).transpose()?.flatten();
            Ok(product.map(|product| product.sku).unwrap_or_default())
        };
        for document in db.documents_of(sale_id)?.into_iter().filter(|it| it.environment == tenant.environment) {
            let (number, state) = (&document.number, &document.state);
            let contents: Vec<_> = db.revisions(document.id)?.into_iter().map(|revision| revision.content).collect();
            // A batch's reply is about a thousand documents, and no regime that batches needs it.
            let exchanges = if self.issues_at_once() { Vec::new() } else { db.answered_bodies(document.id)? };
            for (name, bytes) in
                self.regime.archive(&Filed { number, state, contents: &contents, exchanges: &exchanges })
            {
                add(&name, &bytes)?;
            }
            let is_left = left_by(db, &document)?.is_some();
            let remark = match (state, state.work()) {
                (State::Owed { reason }, _) => reason.message.clone(),
                (_, Work::Person(reason)) => reason.message,
                _ if is_left => "Sello gave up trying to settle it with the authority.".into(),
                _ => match db.substitute_of(document.id)? {
                    Some(substitute) => format!("Superseded by {}", substitute.number),
                    None => {
                        document.error.clone().filter(|_| *state == State::Void).map_or(String::new(), |it| it.message)
                    }
                },
            };
            let stamp = state.stamp().cloned().unwrap_or_default();
            let texts =
                [number, &*sold_at, document.purpose.into(), state.name(), &stamp.authority_id, &stamp.code, &remark];
            let total = if document.purpose == Purpose::InvoiceReversal { -sale.total } else { sale.total };
            lists.documents.rows.push(row(texts, [show(total)]));

            let stands = !self.is_withdrawn(db, &document)?;
            let lacking = contents.last().filter(|_| stands).map(|content| self.regime.incomplete_lines(content));
            for line in lacking.into_iter().flatten().filter_map(|at| sale.lines.get(at)) {
                let texts = [number, &*sold_at, &stamp.authority_id, &sku_of(line)?, &line.description];
                lists.incomplete.rows.push(row(texts, figures_of(line)));
            }

            let original = match state {
                State::Owed { .. } => self.receipt_of(db, sale.refund_of.map_or(sale_id, |refund| refund.sale_id))?,
                _ if is_left || matches!(state.work(), Work::Person(_)) => document.clone(),
                _ => continue,
            };
            let original_id = original.state.stamp().map_or("", |stamp| &stamp.authority_id);
            for line in &sale.lines {
                let texts =
                    [number, &*sold_at, &remark, &original.number, original_id, &sku_of(line)?, &line.description];
                lists.owed.rows.push(row(texts, figures_of(line)));
            }
        }
        Ok(())
    }
}
