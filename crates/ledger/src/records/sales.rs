//! A sale or refund, with its lines, taxes and payments.

use rusqlite::params;
use sello_core::{
    actor::Actor,
    balance::{BalanceEvent, Draw},
    charge::Charged,
    cost::Cost,
    money::{Money, Percent, Quantity},
    offers::Saving,
    pricing::{Prices, TaxLine},
    sale::{Sale, SoldLine},
    tender::{Method, Payment},
};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    Clash, KeptKind,
    chained::{Anchor, Chained},
    error::{Error, Result},
    fields::{Encoded, Hex, Named},
    handles::{Owned, Read, Write},
    new_row::{NewRow, new_row},
    recall::{Recall, from_row},
    record::Record,
    records::stock::{change_stock, sale_movements},
    records::{product_clashes::stand_in_for_product, stock::goods_arrive},
    row::Row,
    scope::Author,
    sql::{Columns, Mapped, Ms, first},
    tables::sales::Origin,
};

#[derive(Serialize, Deserialize)]
pub(super) struct SaleMade {
    seq: i64,
    pub id: Uuid,
    till_id: Uuid,
    #[serde(skip_serializing_if = "Option::is_none")]
    shift_seq: Option<i64>,
    pub sold_at: Ms,
    time_is_estimate: bool,
    currency: String,
    prices: Named<Prices>,
    pub total: Money,
    rounding: Money,
    change: Money,
    policy_version: u32,
    sold_by: Encoded<Actor>,
    seller_name: String,
    at_till: bool,
    idempotency_key: String,
    fingerprint: Hex,
    note: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    refund_of: Option<Uuid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    restock: Option<bool>,
    lines: Vec<LineFields>,
    /// By rate, because the rows keep no other order.
    taxes: Vec<TaxFields>,
    payments: Vec<PaymentFields>,
    first_movement_seq: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    customer_id: Option<Uuid>,
}

#[derive(Serialize, Deserialize)]
struct LineFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    product_id: Option<Uuid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    barcode: Option<String>,
    description: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    category: Option<String>,
    quantity: Quantity,
    by_weight: bool,
    unit_price: Money,
    tax: Percent,
    gross: Money,
    discount: Money,
    basket_discount: Money,
    total: Money,
    #[serde(skip_serializing_if = "Option::is_none")]
    returns_line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    savings: Option<Encoded<Vec<Saving>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Cost>,
}

/// What a line keeps of its product as that was at the sale, for the reports.
#[derive(Default)]
struct Frozen {
    category: Option<String>,
    cost: Option<Cost>,
}

#[derive(Serialize, Deserialize)]
struct TaxFields {
    rate: Percent,
    net: Money,
    tax: Money,
}

#[derive(Serialize, Deserialize)]
struct PaymentFields {
    method: Named<Method>,
    amount: Money,
    #[serde(skip_serializing_if = "Option::is_none")]
    reference: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    draw: Option<Encoded<Draw>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    charge: Option<Encoded<Charged>>,
}

impl LineFields {
    fn new(line: &SoldLine, Frozen { category, cost }: Frozen) -> Result<Self> {
        Ok(Self {
            product_id: line.product_id,
            barcode: line.barcode.clone(),
            description: line.description.clone(),
            category,
            quantity: line.quantity,
            by_weight: line.by_weight,
            unit_price: line.unit_price,
            tax: line.tax,
            gross: line.amounts.gross,
            discount: line.amounts.discount,
            basket_discount: line.amounts.basket_discount,
            total: line.amounts.total,
            returns_line: line.returns_line,
            savings: (!line.savings.is_empty()).then(|| Encoded::new(&line.savings)).transpose()?,
            note: Some(line.note.clone()).filter(|note| !note.is_empty()),
            cost,
        })
    }

    fn from_row(row: &Row) -> Mapped<Self> {
        from_row!(row;
            product_id, barcode, description, category, quantity, by_weight, unit_price, tax, gross, discount,
            basket_discount, total, returns_line, savings, note, cost)
    }
}

impl TaxFields {
    fn new(line: &TaxLine) -> Self {
        Self { rate: line.percent, net: line.net, tax: line.tax }
    }

    fn from_row(row: &Row) -> Mapped<Self> {
        from_row!(row; rate, net, tax)
    }
}

impl PaymentFields {
    fn new(payment: &Payment) -> Result<Self> {
        let Payment { method, amount, reference, kind, draw, charge } = payment.clone();
        Ok(Self {
            method: Named(method),
            amount,
            reference,
            kind,
            draw: Encoded::optional(&draw)?,
            charge: Encoded::optional(&charge)?,
        })
    }

    fn from_row(row: &Row) -> Mapped<Self> {
        from_row!(row; method, amount, reference, kind, draw, charge)
    }
}

impl SaleMade {
    /// A refund whose goods do not go back on the shelf moves nothing.
    fn stock_changes(&self) -> impl Iterator<Item = (Uuid, Quantity)> {
        let moved = self.lines.iter().filter(|_| self.restock != Some(false));
        moved.filter_map(|line| Some((line.product_id?, Quantity(line.quantity.0.saturating_neg()))))
    }
}

impl Record for SaleMade {
    fn anchor(&self) -> Option<Anchor> {
        Some(Anchor(Chained::Sales, self.seq))
    }

    fn rows(&self, tenant_id: Uuid) -> Vec<NewRow<'_>> {
        let sale = new_row!("sales", self;
            seq, id, till_id, shift_seq, sold_at, time_is_estimate, currency, prices, total, rounding, change,
            policy_version, sold_by, seller_name, at_till, fingerprint, note, refund_of, restock,
            first_movement_seq, customer_id);
        // A received sale gives its key up if another has it.
        let mut rows = vec![sale.with("tenant_id", &tenant_id).with_initial("idempotency_key", &self.idempotency_key)];
        for (position, line) in (0_i64..).zip(&self.lines) {
            let row = new_row!("sale_lines", line;
                product_id, barcode, description, category, quantity, by_weight, unit_price, tax, gross, discount,
                basket_discount, total, returns_line, savings, note, cost);
            rows.push(row.with("sale_id", &self.id).with("position", &position));
        }
        for line in &self.taxes {
            rows.push(new_row!("sale_taxes", line; rate, net, tax).with("sale_id", &self.id));
        }
        for (position, payment) in (0_i64..).zip(&self.payments) {
            let row = new_row!("payments", payment; method, amount, reference, kind, draw, charge);
            rows.push(row.with("sale_id", &self.id).with("position", &position));
        }
        rows.extend(sale_movements(self.first_movement_seq, self.id, self.sold_at, self.stock_changes()));
        rows
    }

    fn has_stray_parts(&self, db: &Read) -> Result<bool> {
        let sql = "SELECT (SELECT count(*) FROM sale_lines WHERE sale_id = ?1)
                        + (SELECT count(*) FROM sale_taxes WHERE sale_id = ?1)
                        + (SELECT count(*) FROM payments WHERE sale_id = ?1)";
        let stored: u32 = db.one(sql, [self.id], first)?;
        Ok(stored as usize > self.lines.len() + self.taxes.len() + self.payments.len())
    }

    fn change(&self, tx: &Write) -> Result<()> {
        for (product_id, change) in self.stock_changes() {
            change_stock(tx, product_id, change)?;
        }
        tx.run("INSERT INTO undecided_sales (sale_id, tenant_id) VALUES (?, ?)", [self.id, tx.tenant_id])
    }

    fn make_way(&mut self, tx: &Write, author: Author) -> Result<()> {
        if tx.sale_id_by_key(&self.idempotency_key)?.is_some() {
            self.idempotency_key = format!("twice:{}", self.id);
            tx.add_clash(author.id, &Clash::IdempotencyKey { sale_id: self.id })?;
        }
        for line in &self.lines {
            line.product_id.map_or(Ok(()), |id| stand_in_for_product(tx, id, &line.description, line.tax))?;
        }
        Ok(())
    }

    fn arrive(&self, tx: &Write, author: Author) -> Result<()> {
        tx.require(Owned::Till, self.till_id)?;
        // Reading it checks that it adds up.
        tx.sale(self.id)?;
        tx.set_keeper(KeptKind::Sale, self.id, author.id, false)?;
        self.refund_of.map_or(Ok(()), |sale_id| tx.watch_if_retired(sale_id, author))?;
        goods_arrive(tx, self.first_movement_seq, self.stock_changes().collect(), self.sold_at)
    }
}

impl Recall for SaleMade {
    fn recall(db: &Read, anchor: Anchor) -> Result<Self> {
        let sale = db.anchored_row(anchor, |row| {
            from_row!(row;
                seq, id, till_id, shift_seq, sold_at, time_is_estimate, currency, prices, total, rounding, change,
                policy_version, sold_by, seller_name, at_till, idempotency_key, fingerprint, note, refund_of, restock,
                first_movement_seq, customer_id;
                lines: Vec::new(), taxes: Vec::new(), payments: Vec::new())
        })?;
        let lines = "SELECT * FROM sale_lines WHERE sale_id = ? ORDER BY position";
        let taxes = "SELECT * FROM sale_taxes WHERE sale_id = ? ORDER BY rate";
        let payments = "SELECT * FROM payments WHERE sale_id = ? ORDER BY position";
        Ok(Self {
            lines: db.all(lines, [sale.id], LineFields::from_row)?,
            taxes: db.all(taxes, [sale.id], TaxFields::from_row)?,
            payments: db.all(payments, [sale.id], PaymentFields::from_row)?,
            ..sale
        })
    }
}

impl Write<'_> {
    /// Records the sale, still without an outcome, takes its goods out of stock and moves its balances.
    pub fn add_sale(&self, sale: &Sale, origin: &Origin) -> Result<()> {
        if !sale.balances() {
            return Err(Error::Unbalanced(sale.id));
        }
        let refund_of = sale.refund_of.map(|refund| refund.sale_id);
        self.require_tenant(sale.tenant_id)?;
        self.require(Owned::Till, sale.till_id)?;
        self.require_shift(origin.shift_seq)?;
        self.require_each(Owned::Sale, refund_of)?;
        self.require_each(Owned::Customer, sale.customer_id)?;
        self.require_each(Owned::Charge, sale.payments.iter().filter_map(Payment::charge_id))?;
        // Folding may count stock, so it comes before the sale's own movements are numbered.
        for product_id in sale.lines.iter().filter_map(|line| line.product_id) {
            self.fold_product(product_id)?;
        }
        let line = |line| LineFields::new(line, self.frozen_for(line, refund_of)?);
        let mut taxes: Vec<TaxFields> = sale.taxes.iter().map(TaxFields::new).collect();
        taxes.sort_by_key(|line| line.rate.millionths());
        self.record(&SaleMade {
            seq: self.next_seq(Chained::Sales)?,
            id: sale.id,
            till_id: sale.till_id,
            shift_seq: origin.shift_seq,
            sold_at: Ms(sale.sold_at),
            time_is_estimate: sale.time_is_estimate,
            currency: sale.currency.code().into(),
            prices: Named(sale.prices),
            total: sale.total,
            rounding: sale.rounding,
            change: sale.change,
            policy_version: origin.policy_version,
            sold_by: Encoded::new(&origin.sold_by)?,
            seller_name: origin.sold_by.agent.name(),
            at_till: origin.at_till,
            idempotency_key: origin.idempotency_key.clone(),
            fingerprint: Hex(origin.fingerprint.clone()),
            note: sale.note.clone(),
            refund_of,
            restock: sale.refund_of.map(|refund| refund.restock),
            lines: sale.lines.iter().map(line).collect::<Result<_>>()?,
            taxes,
            payments: sale.payments.iter().map(PaymentFields::new).collect::<Result<_>>()?,
            first_movement_seq: self.next_seq(Chained::StockMovements)?,
            customer_id: sale.customer_id,
        })?;
        let event = if refund_of.is_some() { BalanceEvent::Refund } else { BalanceEvent::Sale };
        self.move_balances_of(sale, event, &origin.sold_by, sale.sold_at)
    }

    /// A refund's line takes those of the line that it returns. It fails for another tenant's product.
    fn frozen_for(&self, line: &SoldLine, refund_of: Option<Uuid>) -> Result<Frozen> {
        let Some(product_id) = line.product_id else { return Ok(Frozen::default()) };
        let sql = "SELECT iif(?3 IS NULL, p.category, l.category) AS category, iif(?3 IS NULL, p.cost, l.cost) AS cost
                   FROM products p LEFT JOIN sale_lines l ON sale_id = ?3 AND position = ?4
                   WHERE tenant_id = ?1 AND id = ?2";
        self.one(sql, params![self.tenant_id, product_id, refund_of, line.returns_line], |row| {
            Ok(Frozen { category: row.get("category")?, cost: row.optional_cost("cost")? })
        })
    }
}
