//! The catalogue into a file and back. An import is one commit, so it is all or nothing.

mod plan;

use std::{collections::BTreeSet, sync::atomic::Ordering};

use sello_catalogue::{Problem, Role, Sheet, Table, Value, listings};
use sello_core::{
    money::{Currency, Percent, Quantity},
    number::Number,
};
use sello_fiscal::forms::{Field, Kind};
use sello_ledger::{MovementKind, Product, Read, StockMovement, Write};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use self::plan::{Planner, Step};
use crate::{Account, Error, Result};

/// How many changes and problems a report lists. It counts them all.
const LISTED: usize = 200;
const HEADINGS: [&str; 13] = [
    "sku",
    "name",
    "barcode",
    "price",
    "tax_percent",
    "stock",
    "category",
    "by_weight",
    "more_barcodes",
    "tax_profile",
    "tracks_stock",
    "low_stock",
    "archived",
];

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ImportOptions {
    /// One for each column. If left out, they are told by their headings.
    pub roles: Option<Vec<Role>>,
    /// For new products whose row carries no rate.
    pub tax_percent: Option<Number>,
    /// The file's prices are before tax, which is added to them.
    #[serde(default)]
    pub prices_exclude_tax: bool,
    /// Products that exist already keep their stock.
    #[serde(default)]
    pub keep_stock: bool,
}

#[derive(Serialize, ToSchema)]
pub struct ImportReport {
    pub columns: Vec<ImportColumn>,
    /// The roles that mean nothing under this shop's tax regime.
    pub unused_roles: Vec<Role>,
    pub added: usize,
    pub changed: usize,
    pub unchanged: usize,
    /// The first 200.
    pub changes: Vec<ImportChange>,
    /// While there is one, nothing is imported.
    pub problem_count: usize,
    /// The first 200.
    pub problems: Vec<Problem>,
}

#[derive(Serialize, ToSchema)]
pub struct ImportColumn {
    pub heading: String,
    pub role: Role,
    pub samples: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub struct ImportChange {
    pub row: usize,
    pub sku: String,
    pub name: String,
    pub is_new: bool,
    pub fields: Vec<FieldChange>,
}

#[derive(Serialize, ToSchema)]
pub struct FieldChange {
    /// A heading of Sello's own export.
    pub field: &'static str,
    pub before: String,
    pub after: String,
}

/// Those of every shop, then the regime's `tax_fields`.
fn headings(tax_fields: &[Field]) -> impl Iterator<Item = &'static str> {
    HEADINGS.into_iter().chain(tax_fields.iter().map(|field| field.name))
}

/// One for each of [`headings`].
fn cells(product: &Product, barcodes: &[String], currency: Currency, tax_fields: &[Field]) -> Vec<Value> {
    let (text, flag) = (|text: &str| Value::Text(text.into()), |flag: bool| Value::Text(flag.to_string()));
    let mut cells = vec![
        text(&product.sku),
        text(&product.name),
        text(barcodes.first().map_or("", String::as_str)),
        Value::Number(product.price.map(|price| currency.show(price)).unwrap_or_default()),
        Value::Number(product.tax.to_string()),
        Value::Number(if product.tracks_stock { product.stock.to_string() } else { String::new() }),
        text(&product.category),
        flag(product.by_weight),
        text(&barcodes.get(1..).unwrap_or_default().join("|")),
        text(&product.tax_profile),
        flag(product.tracks_stock),
        Value::Number(product.low_stock.to_string()),
        flag(product.archived),
    ];
    cells.extend(tax_fields.iter().map(|field| match (field.kind, product.tax_codes.get(field.name)) {
        (Kind::Flag, code) => flag(code.is_some()),
        (_, code) => text(code.map_or("", String::as_str)),
    }));
    cells
}

impl ImportChange {
    fn of(step: &Step, currency: Currency, tax_fields: &[Field]) -> Self {
        let (old, old_codes) = step.before.clone().unwrap_or((Product::blank(step.after.id), Vec::new()));
        let codes = [&old_codes[..], &step.new_barcodes].concat();
        let pairs = cells(&old, &old_codes, currency, tax_fields).into_iter().zip(cells(
            &step.after,
            &codes,
            currency,
            tax_fields,
        ));
        let fields = pairs.zip(headings(tax_fields)).filter_map(
            |((Value::Text(before) | Value::Number(before), Value::Text(after) | Value::Number(after)), field)| {
                (before != after).then_some(FieldChange { field, before, after })
            },
        );
        let Product { sku, name, .. } = step.after.clone();
        Self { row: step.row, sku, name, is_new: step.before.is_none(), fields: fields.collect() }
    }
}

impl Account {
    pub fn export_catalogue(&self) -> Result<Sheet> {
        let (currency, products) = self.read(|db| Ok((db.tenant(self.id)?.currency, db.catalogue(self.id)?)))?;
        let tax_fields = self.regime.rules().product_fields;
        let rows = products.iter().map(|(product, barcodes)| cells(product, barcodes, currency, tax_fields)).collect();
        Ok(Sheet { headings: headings(tax_fields).map(String::from).collect(), rows })
    }

    /// From 0 to 100.
    pub fn import_progress(&self) -> u32 {
        self.import_progress.load(Ordering::Relaxed)
    }

    /// Says what the file would change. With `apply_as`, and if it has no problem, changes that.
    pub fn import_catalogue(
        &self,
        file: &[u8],
        options: &ImportOptions,
        apply_as: Option<&str>,
    ) -> Result<ImportReport> {
        self.import_progress.store(0, Ordering::Relaxed);
        let (table, currency) = (Table::read(file)?, self.tenant()?.currency);
        let tax_fields = self.regime.rules().product_fields;
        let is_unused = |role: &Role| role.tax_code().is_some_and(|name| tax_fields.iter().all(|it| it.name != name));
        let roles = options.roles.clone().unwrap_or_else(|| table.guess_roles());
        let roles: Vec<Role> =
            roles.into_iter().map(|role| if is_unused(&role) { Role::Ignored } else { role }).collect();
        if roles.len() != table.headings.len() {
            return Err(Error::invalid(
                "invalid_roles",
                format!("Give a role for each of the {} columns.", table.headings.len()),
            ));
        }
        let default_tax = options.tax_percent.map(Percent::try_from).transpose()?;
        let (listings, mut problems) = listings(&table, &roles, currency);
        self.import_progress.store(20, Ordering::Relaxed);

        let mut plan = |db: &Read| {
            let heading = |role| roles.iter().position(|it| *it == role).map(|at| table.headings[at].as_str());
            let steps = Planner::new(self, db, options, default_tax)?.plan(&listings, &heading, &mut problems)?;
            Ok((steps, problems.is_empty()))
        };
        let steps = match apply_as {
            None => self.read(plan)?.0,
            Some(by) => self.write(|tx| match plan(tx)? {
                (steps, true) => self.carry_out(tx, &steps, by).map(|()| steps),
                (steps, false) => Ok(steps),
            })?,
        };
        self.import_progress.store(100, Ordering::Relaxed);

        problems.sort_by_key(|problem| problem.row);
        let added = steps.iter().filter(|step| step.before.is_none()).count();
        let faulty: BTreeSet<_> = problems.iter().filter_map(|problem| problem.row).collect();
        let sound = listings.iter().filter(|listing| !faulty.contains(&listing.row)).count();
        let planned = steps.iter().filter(|step| !faulty.contains(&step.row)).count();
        let column = |(at, (heading, role)): (usize, (&String, Role))| ImportColumn {
            heading: heading.clone(),
            role,
            samples: table.samples(at),
        };
        Ok(ImportReport {
            columns: table.headings.iter().zip(roles).enumerate().map(column).collect(),
            unused_roles: Role::all().filter(is_unused).collect(),
            added,
            changed: steps.len() - added,
            unchanged: sound - planned,
            changes: steps.iter().take(LISTED).map(|step| ImportChange::of(step, currency, tax_fields)).collect(),
            problem_count: problems.len(),
            problems: problems.into_iter().take(LISTED).collect(),
        })
    }

    fn carry_out(&self, tx: &Write, steps: &[Step], by: &str) -> Result<()> {
        let (at, note) = (self.now(), tx.tenant(self.id)?.language.say("Import"));
        for (done, Step { before, after, new_barcodes, .. }) in steps.iter().enumerate() {
            tx.save_product(self.id, after)?;
            new_barcodes.iter().try_for_each(|code| tx.add_barcode(self.id, after.id, code))?;
            let change = Quantity(after.stock.0 - before.as_ref().map_or(0, |(old, _)| old.stock.0));
            if change.0 != 0 {
                tx.add_stock_movement(
                    after.id,
                    &StockMovement { kind: MovementKind::Count, change, note: note.clone(), made_by: by.into(), at },
                )?;
            }
            self.import_progress.store(30 + (done * 69 / steps.len()) as u32, Ordering::Relaxed);
        }
        if steps.is_empty() { Ok(()) } else { self.audit(tx, by, "catalogue_imported", &steps.len().to_string()) }
    }
}
