//! What a parcel comes to, worked out by the ledger that it is from. The office adds these up, and applies no record.

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDate;
use rusqlite::params;
use sello_core::{
    cost::Cost,
    money::{Money, Quantity},
    policy::Outcome,
    sale::{Environment, Sale},
    tender::Method,
};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::subjects::{Subject, subjects_of};
use crate::{
    Dimension, Entry, Figures, Parcel, Read, Result, SaleState, SoldAs, StockMovement, TenantProfile, Time, Transfer,
    chained::{Anchor, Chained},
    journal::{BODILESS, Body},
    record::RecordKind,
    records::snapshot::Snapshot,
    sql::{Columns, first, name},
    summing::{Sums, add, day_of},
    walk::Whole,
};

/// An authority's words can be longer than an index takes.
const KEY_CHARS: usize = 400;

/// The sums are of the parcel's own records. The rest is how things stand now that those records touched.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Summary {
    pub sums: Vec<Sum>,
    /// The sales that the sums count, or take back as reversed.
    counted: Vec<Counted>,
    /// The sales and charges that the parcel has records about.
    pub mentioned: BTreeSet<Uuid>,
    pub sales: Vec<SaleRow>,
    pub entries: Vec<QueueRow>,
    pub levels: Vec<Level>,
    pub cards: Vec<CardRow>,
    pub movements: Vec<MovementRow>,
    pub ended_holds: Vec<Uuid>,
    pub transfers: Vec<Transfer>,
}

/// With its key. A product's is its id at the office.
#[derive(Serialize, Deserialize)]
pub struct Sum(pub Environment, pub Dimension, pub NaiveDate, pub String, pub Figures);

#[derive(Serialize, Deserialize)]
struct Counted {
    sale_id: Uuid,
    is_reversal: bool,
    total: Money,
}

/// What a sale is found by.
#[derive(Serialize, Deserialize)]
pub struct SaleRow {
    pub id: Uuid,
    pub sold_at: Time,
    /// Of the document that the buyer holds.
    pub number: String,
    pub cashier: String,
    pub methods: Vec<Method>,
    pub states: Vec<SaleState>,
    pub customer_id: Option<Uuid>,
    /// The other sales and the charges without which it cannot be shown.
    pub kin: Vec<Uuid>,
    /// When its return invoice was last drafted, since an archive files that by its own date.
    pub returned_at: Option<Time>,
}

#[derive(Serialize, Deserialize)]
pub struct QueueRow {
    pub entry: Entry,
    pub sold_at: Time,
}

#[derive(Serialize, Deserialize)]
pub struct Level {
    pub id: Uuid,
    pub office_id: Uuid,
    pub sku: String,
    pub name: String,
    /// `None` if it is not tracked.
    pub stock: Option<Quantity>,
    pub cost: Option<Cost>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CardRow {
    pub id: Uuid,
    pub code: String,
    pub is_voucher: bool,
    pub issued_at: Time,
}

#[derive(Serialize, Deserialize)]
pub struct MovementRow {
    pub id: Uuid,
    /// At the office.
    pub holder_id: Uuid,
    /// `None` for one that outlasts practice.
    pub environment: Option<Environment>,
    pub amount: Money,
}

impl Read<'_> {
    /// For a parcel of this ledger's.
    pub fn summary_of(&self, parcel: &Parcel) -> Result<Summary> {
        let mut summary = Summary::default();
        self.add_sums(parcel, &mut summary)?;
        let subjects = parcel.records.iter().flat_map(|Whole { link, body }| subjects_of(link, Body::from_bytes(body)));
        let mut products = BTreeSet::new();
        for subject in subjects.collect::<BTreeSet<_>>() {
            match subject {
                Subject::Product(id) => drop(products.insert(id)),
                subject => self.add_subject(subject, &mut summary)?,
            }
        }
        let mut sales = BTreeMap::new();
        let mut waiting = Vec::from_iter(summary.mentioned.iter().copied());
        while let Some(id) = waiting.pop() {
            let Some((sale, _)) = self.sale(id)? else { continue };
            // A sale is shown with its refunds.
            waiting.extend(sale.refund_of.map(|refund| refund.sale_id).filter(|id| summary.mentioned.insert(*id)));
            products.extend(sale.lines.iter().filter_map(|line| line.product_id));
            sales.insert(id, sale);
        }
        for sale in sales.values() {
            summary.sales.extend(self.sale_row(sale)?);
        }
        for id in products {
            summary.levels.extend(self.level_of(id)?);
        }
        Ok(summary)
    }

    fn add_sums(&self, parcel: &Parcel, summary: &mut Summary) -> Result<()> {
        let tenant = self.profile()?;
        let mut sums = Sums::new();
        // A snapshot only repeats the rows of earlier links.
        let links = parcel.records.iter().map(|record| &record.link).filter(|link| link.kind != Snapshot::NAME);
        for anchor @ Anchor(table, seq) in links.filter_map(|link| link.anchor) {
            self.sum_row(&tenant, anchor, &mut sums)?;
            match table {
                Chained::Outcomes | Chained::Reversals => summary.counted.extend(self.counted(table, seq)?),
                Chained::StockMovements => self.sum_loss(&tenant, seq, &mut sums)?,
                _ => {}
            }
        }
        let mut at_office = Sums::new();
        for ((environment, dimension, day, key), figures) in sums {
            let key = match (dimension, SoldAs::from_key(&key)) {
                (Dimension::Product, SoldAs::Product(id)) => self.id_at_office(id)?.to_string(),
                _ => key.replace('\0', " ").chars().take(KEY_CHARS).collect(),
            };
            add(&mut at_office, (environment, day), dimension, key, figures);
        }
        summary.sums =
            at_office.into_iter().map(|((of, by, day, key), figures)| Sum(of, by, day, key, figures)).collect();
        Ok(())
    }

    fn counted(&self, table: Chained, seq: i64) -> Result<Option<Counted>> {
        let sql = format!(
            "SELECT s.id, total FROM {} t JOIN sales s ON s.id = t.sale_id JOIN outcomes o ON o.sale_id = s.id
             WHERE t.seq = ? AND o.outcome <> ?",
            name(table)
        );
        self.find(&sql, params![seq, name(Outcome::Blocked)], |row| {
            Ok(Counted {
                sale_id: row.get("id")?,
                is_reversal: table == Chained::Reversals,
                total: row.money("total")?,
            })
        })
    }

    fn sum_loss(&self, tenant: &TenantProfile, seq: i64, sums: &mut Sums) -> Result<()> {
        let sql = "SELECT * FROM stock_movements WHERE seq = ? AND reason IS NOT NULL";
        if let Some(movement) = self.find(sql, [seq], StockMovement::from_row)?
            && let Some(loss) = movement.as_loss()
        {
            add(sums, (tenant.environment, day_of(tenant, movement.at)), Dimension::Loss, loss.key, loss.figures);
        }
        Ok(())
    }

    fn add_subject(&self, subject: Subject, summary: &mut Summary) -> Result<()> {
        match subject {
            Subject::Sale(id) | Subject::Charge(id) => drop(summary.mentioned.insert(id)),
            Subject::Document(id) => summary.mentioned.extend(self.find(
                "SELECT sale_id FROM documents WHERE id = ?",
                [id],
                first::<Uuid>,
            )?),
            Subject::Request(seq) => {
                let sql = "SELECT charge_id FROM requests WHERE seq = ?1 AND charge_id IS NOT NULL
                           UNION ALL SELECT sale_id FROM documents WHERE id IN (
                               SELECT document_id FROM requests WHERE seq = ?1
                               UNION ALL SELECT document_id FROM batched WHERE request_seq = ?1)";
                summary.mentioned.extend(self.all(sql, [seq], first::<Uuid>)?);
            }
            Subject::Entry(id) => {
                let Some(entry) = self.entry(id)? else { return Ok(()) };
                let sold_at =
                    self.one("SELECT sold_at FROM sales WHERE id = ?", [entry.sale_id], |row| row.time("sold_at"))?;
                summary.mentioned.insert(entry.sale_id);
                summary.entries.push(QueueRow { entry, sold_at });
            }
            Subject::Card(id) => summary.cards.extend(self.gift_card(id)?.map(|card| CardRow {
                id,
                code: card.code.digits().into(),
                is_voucher: card.is_voucher,
                issued_at: card.issued_at,
            })),
            Subject::BalanceMovement(id) => summary.movements.extend(self.movement_row(id)?),
            Subject::EndedHold(id) => summary.ended_holds.push(id),
            Subject::Transfer(id) => summary.transfers.extend(self.transfer(id)?),
            _ => {}
        }
        Ok(())
    }

    fn movement_row(&self, id: Uuid) -> Result<Option<MovementRow>> {
        let sql = "SELECT coalesce(office_id, holder_id) AS holder_id, environment, amount
                   FROM balance_movements b LEFT JOIN managed m ON m.id = holder_id WHERE b.tenant_id = ? AND b.id = ?";
        self.find(sql, [self.tenant_id, id], |row| {
            let environment = row.optional_parsed("environment")?;
            Ok(MovementRow { id, holder_id: row.get("holder_id")?, environment, amount: row.money("amount")? })
        })
    }

    /// `None` while it is at the counter.
    fn sale_row(&self, sale: &Sale) -> Result<Option<SaleRow>> {
        if self.decision(sale.id)?.is_none() {
            return Ok(None);
        }
        let mut kin = self.charge_ids_of(sale.id)?;
        kin.extend(sale.refund_of.map(|refund| refund.sale_id));
        for holder_id in sale.payments.iter().filter_map(|paid| paid.holder_id()) {
            kin.extend(self.standing_refund_to(holder_id)?);
        }
        let sql = "SELECT seller_name, (
                       SELECT max(at) FROM documents d JOIN revisions ON document_id = d.id
                       WHERE sale_id = s.id AND purpose IN ('return_invoice', 'reversal_return')) AS returned_at
                   FROM sales s WHERE id = ?";
        let (cashier, returned_at) =
            self.one(sql, [sale.id], |row| Ok((row.get("seller_name")?, row.optional_time("returned_at")?)))?;
        Ok(Some(SaleRow {
            id: sale.id,
            sold_at: sale.sold_at,
            number: self.buyers_document(sale.id)?.number,
            cashier,
            methods: sale.payments.iter().map(|paid| paid.method).collect(),
            states: self.states_of(sale.id)?,
            customer_id: sale.customer_id.map(|id| self.id_at_office(id)).transpose()?,
            kin,
            returned_at,
        }))
    }

    fn level_of(&self, id: Uuid) -> Result<Option<Level>> {
        let Some(product) = self.product(id)? else { return Ok(None) };
        let stock = product.tracks_stock.then_some(product.stock);
        let office_id = self.id_at_office(id)?;
        Ok(Some(Level { id, office_id, sku: product.sku, name: product.name, stock, cost: product.cost }))
    }
}

impl Summary {
    /// Whether the takings are those of sales that the parcel decides or reverses, at the totals that it has for them.
    pub fn is_borne_out_by(&self, parcel: &Parcel) -> bool {
        #[derive(Deserialize)]
        struct Made {
            id: Uuid,
            total: Money,
        }
        let mut totals = BTreeMap::new();
        let mut shown = BTreeSet::new();
        // A link from before format 4 does not name its sale.
        let mut nameless = 0;
        for Whole { link, body } in &parcel.records {
            let body = Body::from_bytes(body);
            match link.kind.as_str() {
                _ if link.version == BODILESS => nameless += 1,
                "sale_made" => totals.extend(serde_json::from_slice(body.fields).map(|Made { id, total }| (id, total))),
                kind @ ("sale_decided" | "sale_reversed") => {
                    shown.extend(subjects_of(link, body).into_iter().map(|sale| (sale, kind == "sale_reversed")));
                }
                _ => {}
            }
        }
        let unshown = self.counted.iter().filter(|it| !shown.remove(&(Subject::Sale(it.sale_id), it.is_reversal)));
        let has_its_total = |it: &Counted| totals.get(&it.sale_id).is_none_or(|total| *total == it.total);
        let signed = |it: &Counted| i128::from(it.total.0) * if it.is_reversal { -1 } else { 1 };
        let of_days = self.sums.iter().filter(|Sum(_, dimension, ..)| *dimension == Dimension::Day);
        unshown.count() <= nameless
            && self.counted.iter().all(has_its_total)
            && of_days.map(|Sum(.., figures)| i128::from(figures.amount.0)).sum::<i128>()
                == self.counted.iter().map(signed).sum()
    }
}
