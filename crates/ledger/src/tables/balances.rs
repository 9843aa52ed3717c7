//! What customers and gift cards hold. A balance is the sum of its movements, and practice does not count once live.

use rusqlite::params;
use sello_core::{
    actor::Actor,
    balance::{BalanceEvent, GiftCardCode},
    money::Money,
    tender::Payment,
};
use uuid::Uuid;

use crate::{
    error::Result,
    handles::{Owned, Read},
    page::{Listed, Page},
    row::Row,
    sql::{Columns, Mapped, Time, first},
    tables::shifts::Shift,
};

/// The movements that count, for the tenant `?1`.
macro_rules! counting {
    () => {
        "balance_movements WHERE tenant_id = ?1
         AND (environment IS NULL OR environment = (SELECT environment FROM tenants WHERE id = ?1))"
    };
}

pub(super) const HELD_BY_HOLDER: &str = concat!(
    "SELECT holder_id, sum(amount) AS held FROM (SELECT holder_id, amount FROM ",
    counting!(),
    " UNION ALL SELECT holder_id, amount FROM balances_elsewhere
      WHERE tenant_id = ?1 AND environment = (SELECT environment FROM tenants WHERE id = ?1)) GROUP BY 1"
);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GiftCard {
    pub id: Uuid,
    pub code: GiftCardCode,
    /// It was given for returned goods, and not sold.
    pub is_voucher: bool,
    pub issued_at: Time,
}

#[derive(Debug, Clone)]
pub struct BalanceMovement {
    pub id: Uuid,
    pub holder_id: Uuid,
    pub event: BalanceEvent,
    /// What the holder gained.
    pub amount: Money,
    pub sale_id: Option<Uuid>,
    pub shift_seq: Option<i64>,
    /// What came in for it, cash less the change.
    pub tenders: Vec<Payment>,
    pub cancels: Option<Uuid>,
    pub note: String,
    pub made_by: Actor,
    pub at: Time,
}

#[derive(Debug, Clone, Copy)]
pub struct BalanceTotals {
    pub owed: Money,
    pub debtors: u32,
    /// On customers' accounts.
    pub store_credit: Money,
    /// Vouchers too.
    pub on_gift_cards: Money,
    pub live_gift_cards: u32,
}

impl BalanceMovement {
    pub fn new(id: Uuid, holder_id: Uuid, event: BalanceEvent, amount: Money, by: &Actor, at: Time) -> Self {
        Self {
            id,
            holder_id,
            event,
            amount,
            sale_id: None,
            shift_seq: None,
            tenders: Vec::new(),
            cancels: None,
            note: String::new(),
            made_by: by.clone(),
            at,
        }
    }
}

fn gift_card(row: &Row) -> Mapped<GiftCard> {
    Ok(GiftCard {
        id: row.get("id")?,
        code: row.parsed("code")?,
        is_voucher: row.get("is_voucher")?,
        issued_at: row.time("issued_at")?,
    })
}

fn movement(row: &Row) -> Mapped<BalanceMovement> {
    Ok(BalanceMovement {
        id: row.get("id")?,
        holder_id: row.get("holder_id")?,
        event: row.parsed("event")?,
        amount: row.money("amount")?,
        sale_id: row.get("sale_id")?,
        shift_seq: row.get("shift_seq")?,
        tenders: row.json("tenders")?,
        cancels: row.get("cancels")?,
        note: row.get("note")?,
        made_by: row.actor("made_by")?,
        at: row.time("at")?,
    })
}

impl Read<'_> {
    pub fn gift_card(&self, id: Uuid) -> Result<Option<GiftCard>> {
        self.find("SELECT * FROM gift_cards WHERE tenant_id = ? AND id = ?", [self.tenant_id, id], gift_card)
    }

    pub fn gift_card_by_code(&self, code: &GiftCardCode) -> Result<Option<GiftCard>> {
        let sql = "SELECT * FROM gift_cards WHERE tenant_id = ? AND code = ?";
        self.find(sql, params![self.tenant_id, code.digits()], gift_card)
    }

    /// Newest first.
    pub fn unspent_gift_cards(&self, page: Page) -> Result<Listed<GiftCard>> {
        let source = format!("gift_cards JOIN ({HELD_BY_HOLDER}) ON holder_id = id AND held > 0");
        self.page(&source, "gift_cards.rowid DESC", &[&self.tenant_id], page, gift_card)
    }

    /// Whether it is a customer or a gift card.
    pub fn is_holder(&self, id: Uuid) -> Result<bool> {
        Ok(self.owns(Owned::Customer, id)? || self.owns(Owned::GiftCard, id)?)
    }

    pub fn has_gift_cards(&self) -> Result<bool> {
        self.one("SELECT EXISTS (SELECT 1 FROM gift_cards WHERE tenant_id = ?)", [self.tenant_id], first)
    }

    /// Negative for a debt. Under a head office, it counts what the other shops were last heard to have added.
    pub fn held_by(&self, holder_id: Uuid) -> Result<Money> {
        let sql = concat!("SELECT coalesce(sum(amount), 0) FROM ", counting!(), " AND holder_id = ?2");
        self.with_elsewhere(sql, holder_id)
    }

    /// The part of that which outlasts practice.
    pub fn opening_balance(&self, holder_id: Uuid) -> Result<Money> {
        let sql = concat!(
            "SELECT coalesce(sum(amount), 0) FROM ",
            counting!(),
            " AND holder_id = ?2 AND environment IS NULL"
        );
        self.one(sql, [self.tenant_id, holder_id], first).map(Money)
    }

    /// What is held, without what a refund has put there that the policy may still block.
    pub fn spendable_by(&self, holder_id: Uuid) -> Result<Money> {
        let sql = concat!(
            "SELECT coalesce(sum(amount), 0) FROM ",
            counting!(),
            " AND holder_id = ?2
             AND (amount < 0 OR NOT EXISTS (SELECT 1 FROM undecided_sales u WHERE u.sale_id = balance_movements.sale_id))"
        );
        self.with_elsewhere(sql, holder_id)
    }

    fn with_elsewhere(&self, sum_here: &str, holder_id: Uuid) -> Result<Money> {
        let here: i64 = self.one(sum_here, [self.tenant_id, holder_id], first)?;
        Ok(Money(here.saturating_add(self.held_elsewhere(holder_id)?)))
    }

    /// Newest first.
    pub fn balance_movements(&self, holder_id: Uuid, page: Page) -> Result<Listed<BalanceMovement>> {
        self.page(
            concat!(counting!(), " AND holder_id = ?2"),
            "seq DESC",
            &[&self.tenant_id, &holder_id],
            page,
            movement,
        )
    }

    /// Those of practice too.
    pub fn balance_movement_count(&self, holder_id: Uuid) -> Result<i64> {
        let sql = "SELECT count(*) FROM balance_movements WHERE tenant_id = ? AND holder_id = ?";
        self.one(sql, [self.tenant_id, holder_id], first)
    }

    pub fn has_balance_movements(&self, holder_id: Uuid) -> Result<bool> {
        self.one(
            concat!("SELECT EXISTS (SELECT 1 FROM ", counting!(), " AND holder_id = ?2)"),
            [self.tenant_id, holder_id],
            first,
        )
    }

    pub fn balance_movement(&self, id: Uuid) -> Result<Option<BalanceMovement>> {
        self.find(concat!("SELECT * FROM ", counting!(), " AND id = ?2"), [self.tenant_id, id], movement)
    }

    pub fn is_movement_cancelled(&self, id: Uuid) -> Result<bool> {
        self.one("SELECT EXISTS (SELECT 1 FROM balance_movements WHERE cancels = ?)", [id], first)
    }

    /// Those of the shift that no sale made, oldest first.
    pub fn balance_movements_in(&self, shift: &Shift) -> Result<Vec<BalanceMovement>> {
        let sql = "SELECT * FROM balance_movements WHERE +tenant_id = ? AND shift_seq = ? ORDER BY seq";
        self.all(sql, params![self.tenant_id, shift.seq], movement)
    }

    /// The refund that gave the holder its first credit, unless that was reversed.
    pub fn standing_refund_to(&self, holder_id: Uuid) -> Result<Option<Uuid>> {
        let sql = "SELECT sale_id FROM balance_movements m WHERE tenant_id = ? AND holder_id = ? AND event = 'refund'
                   AND NOT EXISTS (SELECT 1 FROM reversals WHERE sale_id = m.sale_id) ORDER BY seq LIMIT 1";
        self.find(sql, [self.tenant_id, holder_id], first)
    }

    pub fn balance_totals(&self) -> Result<BalanceTotals> {
        let sql = format!(
            "SELECT coalesce(-sum(held) FILTER (WHERE held < 0), 0) AS owed,
                    count(*) FILTER (WHERE held < 0) AS debtors,
                    coalesce(sum(held) FILTER (WHERE held > 0 AND id IS NULL), 0) AS store_credit,
                    coalesce(sum(held) FILTER (WHERE id IS NOT NULL), 0) AS on_gift_cards,
                    count(id) FILTER (WHERE held > 0) AS live_gift_cards
             FROM ({HELD_BY_HOLDER}) LEFT JOIN gift_cards ON id = holder_id"
        );
        self.one(&sql, [self.tenant_id], |row| {
            Ok(BalanceTotals {
                owed: row.money("owed")?,
                debtors: row.get("debtors")?,
                store_credit: row.money("store_credit")?,
                on_gift_cards: row.money("on_gift_cards")?,
                live_gift_cards: row.get("live_gift_cards")?,
            })
        })
    }
}
