//! Being under a head office: the enrolment, what the office manages, and the balances that the chain's shops share.

use chrono::NaiveDate;
use rusqlite::params;
use sello_core::{money::Money, sale::Environment};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    Elsewhere, Enrolment, GiftCard, Managed, ManagedTerms, Result, Secret, SecretKind, Write,
    fields::{Encoded, Named},
    record::Record,
    scope::Scope,
    sql::Ms,
};

#[derive(Serialize, Deserialize)]
pub(super) struct EnrolmentSaved {
    enrolment: Encoded<Enrolment>,
}

/// All that the office managed is the shop's own from here on.
#[derive(Serialize, Deserialize)]
pub(super) struct OfficeLeft {}

#[derive(Serialize, Deserialize)]
pub(super) struct ManagedSaved {
    id: Uuid,
    office_id: Uuid,
    terms: Encoded<ManagedTerms>,
    #[serde(skip_serializing_if = "Option::is_none")]
    next_day: Option<NaiveDate>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ManagedReleased {
    id: Uuid,
}

#[derive(Serialize, Deserialize)]
pub(super) struct OfficeHoldAsked {
    id: Uuid,
    subject_id: Uuid,
}

#[derive(Serialize, Deserialize)]
pub(super) struct OfficeHoldGranted {
    id: Uuid,
}

/// The office ends the hold when this reaches it, and so after all that was spent under it.
#[derive(Serialize, Deserialize)]
pub(super) struct OfficeHoldEnded {
    id: Uuid,
}

#[derive(Serialize, Deserialize)]
pub(super) struct BalanceHeard {
    holder_id: Uuid,
    environment: Named<Environment>,
    amount: Money,
    movements: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    card: Option<ForeignCard>,
}

/// One that another shop issued.
#[derive(Serialize, Deserialize)]
struct ForeignCard {
    office_id: Uuid,
    code: String,
    is_voucher: bool,
    issued_at: Ms,
}

impl Record for EnrolmentSaved {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "INSERT INTO offices (id, enrolment) VALUES (?1, ?2)
                   ON CONFLICT DO UPDATE SET enrolment = ?2 WHERE enrolment <> ?2";
        tx.run(sql, params![tx.tenant_id, self.enrolment])
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }
}

impl Record for OfficeLeft {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.run("DELETE FROM managed WHERE tenant_id = ?", [tx.tenant_id])?;
        tx.run("DELETE FROM office_holds WHERE tenant_id = ?", [tx.tenant_id])?;
        tx.run("DELETE FROM offices WHERE id = ?", [tx.tenant_id])
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }
}

impl Record for ManagedSaved {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "INSERT INTO managed (id, tenant_id, office_id, terms, next_day) VALUES (?1, ?2, ?3, ?4, ?5)
                   ON CONFLICT (id) DO UPDATE SET terms = ?4, next_day = ?5
                   WHERE tenant_id = ?2 AND (terms <> ?4 OR next_day IS NOT ?5)";
        let next_day = self.next_day.map(|day| day.to_string());
        tx.run(sql, params![self.id, tx.tenant_id, self.office_id, self.terms, next_day])
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }
}

impl Record for ManagedReleased {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.run("DELETE FROM managed WHERE tenant_id = ? AND id = ?", [tx.tenant_id, self.id])
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }
}

impl Record for OfficeHoldAsked {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql =
            "INSERT INTO office_holds (id, tenant_id, subject_id, computer_id, is_granted) VALUES (?, ?, ?, ?, false)";
        tx.run(sql, [self.id, tx.tenant_id, self.subject_id, tx.writer()?.0])
    }
}

impl Record for OfficeHoldGranted {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.run("UPDATE office_holds SET is_granted = true WHERE tenant_id = ? AND id = ?", [tx.tenant_id, self.id])
    }
}

impl Record for OfficeHoldEnded {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.run("DELETE FROM office_holds WHERE tenant_id = ? AND id = ?", [tx.tenant_id, self.id])
    }
}

impl Record for BalanceHeard {
    /// Of what two computers have heard, the word that counts more movements stands.
    fn change(&self, tx: &Write) -> Result<()> {
        if let Some(ForeignCard { office_id, code, is_voucher, issued_at }) = &self.card {
            let sql =
                "INSERT OR IGNORE INTO gift_cards (id, tenant_id, code, is_voucher, issued_at) VALUES (?, ?, ?, ?, ?)";
            tx.run(sql, params![self.holder_id, tx.tenant_id, code, is_voucher, issued_at])?;
            let sql = "INSERT OR IGNORE INTO managed (id, tenant_id, office_id, terms) VALUES (?, ?, ?, '{}')";
            tx.run(sql, [self.holder_id, tx.tenant_id, *office_id])?;
        }
        let sql = "INSERT INTO balances_elsewhere (holder_id, tenant_id, environment, amount, movements)
                   VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET environment = ?3, amount = ?4, movements = ?5
                   WHERE tenant_id = ?2 AND movements <= ?5 AND (environment, amount, movements) <> (?3, ?4, ?5)";
        tx.run(sql, params![self.holder_id, tx.tenant_id, self.environment, self.amount.0, self.movements])
    }
}

impl Write<'_> {
    /// Within `work`, what the office manages may be changed.
    pub fn for_office<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.changes.is_for_office.replace(true);
        let value = work();
        self.changes.is_for_office.set(before);
        value
    }

    pub fn save_enrolment(&self, enrolment: &Enrolment) -> Result<()> {
        self.record(&EnrolmentSaved { enrolment: Encoded::new(enrolment)? })
    }

    /// A secret, and so no record.
    pub fn set_office_key(&self, sealed: Vec<u8>) -> Result<()> {
        self.set_secret(&Secret { kind: SecretKind::Offices, id: self.tenant_id, value: sealed })
    }

    pub fn leave_office(&self) -> Result<()> {
        self.announce_catalogue();
        self.record(&OfficeLeft {})
    }

    /// The shop's prices have been set for `today`.
    pub fn save_managed(&self, Managed { id, office_id, terms }: &Managed, today: NaiveDate) -> Result<()> {
        let next_day = terms.prices.iter().map(|price| price.from).filter(|from| *from > today).min();
        self.record(&ManagedSaved { id: *id, office_id: *office_id, terms: Encoded::new(terms)?, next_day })
    }

    pub fn release_managed(&self, id: Uuid) -> Result<()> {
        self.record(&ManagedReleased { id })
    }

    pub fn ask_for_office_hold(&self, id: Uuid, subject_id: Uuid) -> Result<()> {
        self.record(&OfficeHoldAsked { id, subject_id })
    }

    pub fn note_office_hold_granted(&self, id: Uuid) -> Result<()> {
        self.record(&OfficeHoldGranted { id })
    }

    /// Also for one that only the office knows of, since a restore lost its asking.
    pub fn end_office_hold(&self, id: Uuid) -> Result<()> {
        let record = OfficeHoldEnded { id };
        self.apply(&record, None)?;
        self.log(&record, None)
    }

    pub fn hear_balance(&self, holder_id: Uuid, elsewhere: Elsewhere) -> Result<()> {
        self.record(&self.balance_heard(holder_id, elsewhere)?)
    }

    /// The same for a card that another shop issued.
    pub fn hear_of_card(&self, card: &GiftCard, office_id: Uuid, elsewhere: Elsewhere) -> Result<()> {
        let code = card.code.digits().to_owned();
        let foreign = ForeignCard { office_id, code, is_voucher: card.is_voucher, issued_at: Ms(card.issued_at) };
        self.record(&BalanceHeard { card: Some(foreign), ..self.balance_heard(card.id, elsewhere)? })
    }

    fn balance_heard(&self, holder_id: Uuid, Elsewhere { amount, movements }: Elsewhere) -> Result<BalanceHeard> {
        Ok(BalanceHeard { holder_id, environment: Named(self.profile()?.environment), amount, movements, card: None })
    }
}
