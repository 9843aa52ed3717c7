//! A month's legal records, as one zip file for the accountant.

use std::{io, sync::Arc};

use chrono::{Datelike, Months, NaiveDate};
use chrono_tz::Tz;
use derive_new::new;
use sello_catalogue::{Sheet, Value};
use sello_core::{
    Message,
    document::{State, Work},
    message,
    money::Currency,
    sale::{Sale, SoldLine},
};
use sello_engine::{is_withdrawn, left_by, receipt_of};
use sello_fiscal::Regime;
use sello_ledger::{Document, Read, TenantProfile, Time};
use sello_runtime::{Clock, Error, Result, Store};
use uuid::Uuid;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{days, operator::Viewer, sales::legal_files::files_of};

const DOCUMENTS: &str = "number sold_at purpose state authority_id stamp remark total";
const OWED: &str =
    "number sold_at owed original_number original_authority_id sku description quantity unit_price total";
const INCOMPLETE: &str = "number sold_at authority_id sku description quantity unit_price total";

#[derive(new)]
pub struct Archive {
    regime: &'static dyn Regime,
    store: Store,
    clock: Arc<Clock>,
}

impl Archive {
    /// `month` is such as `2027-01` or `01/2027`, and by default this one. Practice sales are left out once the shop is
    /// live.
    pub fn write_month(&self, month: Option<&str>, file: impl io::Write + io::Seek, _: &Viewer) -> Result<()> {
        self.store.read(|db| {
            let profile = db.profile()?;
            let (since, before) = month_span(month, profile.time_zone, self.clock.now())?;
            let mut packer = Packer {
                regime: self.regime,
                db,
                profile,
                zip: ZipWriter::new(file),
                documents: sheet(DOCUMENTS),
                owed: sheet(OWED),
                incomplete: sheet(INCOMPLETE),
            };
            for sale_id in db.sales_between(since, before)? {
                packer.add_sale(sale_id)?;
            }
            for invoice in db.return_invoices_between(since, before)? {
                packer.add_documents(invoice.sale_id, &[invoice])?;
            }
            packer.finish()
        })
    }
}

/// From the month's first moment to the first after it.
pub fn month_span(month: Option<&str>, zone: Tz, now: Time) -> Result<(Time, Time)> {
    let this_month = now.with_timezone(&zone).format("%Y-%m").to_string();
    let first = first_day_of(month.unwrap_or(&this_month))?;
    Ok((days::start_of(first, zone), days::start_of(first + Months::new(1), zone)))
}

fn first_day_of(month: &str) -> Result<NaiveDate> {
    let day = format!("1-{}", month.trim().replace('/', "-"));
    let readings = ["%d-%Y-%m", "%d-%m-%Y"].map(|format| NaiveDate::parse_from_str(&day, format));
    let first = readings.into_iter().flatten().find(|day| (2000..3000).contains(&day.year()));
    first.ok_or_else(|| Error::invalid("invalid_month", message!("month-invalid")))
}

fn sheet(headings: &str) -> Sheet {
    Sheet { headings: headings.split(' ').map(String::from).collect(), rows: Vec::new() }
}

fn row<const T: usize, const N: usize>(texts: [&str; T], numbers: [String; N]) -> Vec<Value> {
    texts.map(|text| Value::Text(text.into())).into_iter().chain(numbers.map(Value::Number)).collect()
}

struct Packer<'a, W: io::Write + io::Seek> {
    regime: &'static dyn Regime,
    db: &'a Read<'a>,
    profile: TenantProfile,
    zip: ZipWriter<W>,
    documents: Sheet,
    /// The lines of documents that the accountant has to issue or settle.
    owed: Sheet,
    /// The lines of live documents that went without figures which the law wants.
    incomplete: Sheet,
}

impl<W: io::Write + io::Seek> Packer<'_, W> {
    /// Without its return invoices, which go by their own date.
    fn add_sale(&mut self, sale_id: Uuid) -> Result<()> {
        let mut documents = self.db.documents_of(sale_id)?;
        documents.retain(|document| !document.purpose.is_return());
        self.add_documents(sale_id, &documents)
    }

    fn add_documents(&mut self, sale_id: Uuid, documents: &[Document]) -> Result<()> {
        let Some((sale, _)) = self.db.sale(sale_id)? else { return Ok(()) };
        let sold_at = sale.sold_at.with_timezone(&self.profile.time_zone).format("%Y-%m-%d %H:%M:%S").to_string();
        let environment = self.profile.environment;
        for document in documents.iter().filter(|document| document.environment == environment) {
            for (name, bytes) in files_of(self.db, self.regime, document)? {
                self.add_file(&name, &bytes)?;
            }
            self.list_document(&sale, &sold_at, document)?;
            self.list_incomplete(&sale, &sold_at, document)?;
        }
        Ok(())
    }

    /// Lists it, and lists its lines as owed if it is.
    fn list_document(&mut self, sale: &Sale, sold_at: &str, document: &Document) -> Result<()> {
        let Document { number, state, purpose, .. } = document;
        let is_left = left_by(self.db, document)?.is_some();
        let remark = remark_on(self.db, document, is_left)?.map_or(String::new(), |remark| remark.to_string());
        let stamp = state.stamp().cloned().unwrap_or_default();
        let total = if purpose.takes_sale_back() { -sale.total } else { sale.total };
        let texts = [number, sold_at, (*purpose).into(), state.name(), &stamp.authority_id, &stamp.code, &remark];
        self.documents.rows.push(row(texts, [sale.currency.show(total)]));

        let was_never_issued = matches!(state, State::Owed { .. });
        if !was_never_issued && !is_left && !matches!(state.work(), Work::Person(_)) {
            return Ok(());
        }
        let original = match was_never_issued || purpose.is_return() {
            true => receipt_of(self.db, sale.original_id())?,
            false => document.clone(),
        };
        let original_id = original.state.stamp().map_or("", |stamp| &stamp.authority_id);
        for line in &sale.lines {
            let texts =
                [number, sold_at, &remark, &original.number, original_id, &self.sku_of(line)?, &line.description];
            self.owed.rows.push(row(texts, figures_of(line, sale.currency)));
        }
        Ok(())
    }

    fn list_incomplete(&mut self, sale: &Sale, sold_at: &str, document: &Document) -> Result<()> {
        if is_withdrawn(self.db, document)? {
            return Ok(());
        }
        let authority_id = document.state.stamp().map_or("", |stamp| &stamp.authority_id);
        let lacking = self.regime.paperwork().incomplete_lines(&self.db.latest_revision(document.id)?.content);
        for line in lacking.into_iter().filter_map(|at| sale.lines.get(at)) {
            let texts = [&document.number, sold_at, authority_id, &self.sku_of(line)?, &line.description];
            self.incomplete.rows.push(row(texts, figures_of(line, sale.currency)));
        }
        Ok(())
    }

    fn sku_of(&self, line: &SoldLine) -> Result<String> {
        let Some(id) = line.product_id else { return Ok(String::new()) };
        Ok(self.db.product(id)?.map(|product| product.sku).unwrap_or_default())
    }

    fn add_file(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        self.zip.start_file(name, SimpleFileOptions::default()).map_err(Error::internal)?;
        io::Write::write_all(&mut self.zip, bytes).map_err(Error::internal)
    }

    fn finish(mut self) -> Result<()> {
        self.add_file("documents.csv", &self.documents.csv()?)?;
        self.add_file("owed.csv", &self.owed.csv()?)?;
        if !self.incomplete.rows.is_empty() {
            self.add_file("incomplete.csv", &self.incomplete.csv()?)?;
        }
        self.zip.finish().map_err(Error::internal)?;
        Ok(())
    }
}

fn figures_of(line: &SoldLine, currency: Currency) -> [String; 3] {
    [line.quantity.to_string(), currency.show(line.unit_price), currency.show(line.amounts.total)]
}

/// Why the document is not an ordinary stamped one, if it is not.
fn remark_on(db: &Read, document: &Document, is_left_to_accountant: bool) -> Result<Option<Message>> {
    if let State::Owed { reason } = &document.state {
        return Ok(Some(reason.message.clone()));
    }
    if let Work::Person(reason) = document.state.work() {
        return Ok(Some(reason.message));
    }
    if let State::Accepted { cancel_refused: Some(returned), .. } = &document.state {
        return Ok(Some(returned.message.clone()));
    }
    if is_left_to_accountant {
        return Ok(Some(message!("gave-up")));
    }
    if let Some(substitute) = db.substitute_of(document.id)? {
        return Ok(Some(message!("superseded-by", number = substitute.number)));
    }
    Ok(document.error.clone().filter(|_| document.state == State::Void).map(|error| error.message))
}
