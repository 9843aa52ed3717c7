//! The part of a storm in which ledgers are restored, copied and damaged.

use fastrand::Rng;
use sello_core::{
    document::{State, Work},
    exchange::Operation,
};
use sello_shop::{CashCount, Tenant};
use uuid::Uuid;

use super::{Memory, Storm, customers::Purchase, program_at};
use crate::{
    doubles::manager,
    losses,
    premises::{HARMLESS, Mishap},
};

impl Storm {
    /// What a shop does between sales: it backs up, closes shifts, cancels, and fiddles with the backup drive.
    pub(super) fn keep_house(&self, tenant: &Tenant, till_id: Uuid, rng: &mut Rng) {
        let mut premises = self.premises.as_ref().unwrap().lock();
        match rng.u8(..10) {
            0 => premises.keep_copies(&self.world),
            1 | 2 => premises.plug_backup_drive(rng.bool()),
            3 | 4 => self.retire_predecessor(tenant),
            5 | 6 => self.cancel_one(tenant, rng),
            _ => {
                let count = CashCount { counted: "0".parse().unwrap(), opened_at: None };
                if let Some(report) = self.world.accept(tenant.shift_reports.close_shift(count, &program_at(till_id))) {
                    self.memory.lock().hindsight.closed.push((till_id, report.z_number.unwrap()));
                    self.count("z_reports");
                }
            }
        }
    }

    pub(super) fn retire_predecessor(&self, tenant: &Tenant) {
        if let Some((sales, sent)) = self.memory.lock().held.take() {
            assert_eq!(self.requests_that_act_on(&sales), sent, "promise 9: an unretired node's document was sent");
        }
        self.world.accept(tenant.predecessors.retire(&manager()));
    }

    fn requests_that_act_on(&self, sales: &[(Uuid, Uuid)]) -> usize {
        let of_sale =
            |&(tenant_id, id): &(Uuid, Uuid)| self.world.ledger.read(|db| db.tenant(tenant_id).exchanges(id)).unwrap();
        sales.iter().flat_map(of_sale).filter(|exchange| exchange.sent.operation != Operation::Query).count()
    }

    /// After a loss, a careful manager leaves to the accountant what only the lost records could explain.
    pub(super) fn is_beyond_retrying(&self, state: &State) -> bool {
        let is_for_a_person = matches!(state.work(), Work::Person(_)) && !matches!(state, State::Rejected { .. });
        is_for_a_person && self.memory.lock().hindsight.has_lost_records
    }

    /// The power has just gone.
    pub(super) fn strike(&mut self, mishap: Mishap, rng: &mut Rng) {
        let premises = self.premises.clone().unwrap();
        let mut premises = premises.lock();
        let marks = self.world.ledger.read(|db| db.marks()).unwrap();
        premises.kill(&mut self.world);
        premises.suffer(mishap, &self.world, rng);
        premises.start(&mut self.world);
        premises.keep_copies(&self.world);
        self.count(mishap.name());
        println!("{}: {mishap:?}", self.world.now());

        let has_lost = !marks.iter().all(|mark| self.world.ledger.read(|db| db.has_reached(mark)).unwrap());
        let had_lost = self.memory.lock().hindsight.has_lost_records;
        assert!(!has_lost || had_lost || !HARMLESS.contains(&mishap), "{mishap:?} lost records");
        self.memory.lock().hindsight.ledgers_lost += usize::from(!HARMLESS.contains(&mishap));
        if has_lost {
            self.take_stock(premises.has_changed_computers());
        }
        let is_elsewhere = matches!(mishap, Mishap::FolderCopied | Mishap::DiskDied);
        let sales: Vec<_> =
            self.memory.lock().acknowledged.values().map(|it| (it.sale.tenant_id, it.sale.id)).collect();
        self.memory.lock().held = is_elsewhere.then(|| (sales.clone(), self.requests_that_act_on(&sales)));
    }

    /// Moves the sales that the ledger has lost out of those that the shop goes on working with.
    fn take_stock(&self, is_blind: bool) {
        let Memory { arrived, unanswered, acknowledged, shaken_through, hindsight, tally, .. } =
            &mut *self.memory.lock();
        let is_gone = |tenant_id, id| self.world.ledger.read(|db| db.tenant(tenant_id).sale(id)).unwrap().is_none();
        let gone = acknowledged.extract_if(.., |_, it| is_gone(it.sale.tenant_id, it.sale.id));
        let gone: Vec<_> = gone.map(|(_, record)| record).collect();
        losses::are_told(&self.world, &gone, is_blind, tally);
        unanswered.retain(|_, it| !matches!(it.purchase, Purchase::Refund(of) if is_gone(it.tenant_id, of)));
        for record in acknowledged.values().filter(|it| hindsight.reversed.contains(&it.sale.id)) {
            let reversal = self.world.ledger.read(|db| db.tenant(record.sale.tenant_id).reversal(record.sale.id));
            if reversal.unwrap().is_some_and(|it| it.reason.to_string().contains("restore")) {
                tally.count("reversed_anew");
            }
        }
        hindsight.lost.extend(gone);
        hindsight.has_lost_records = true;
        hindsight.is_blind |= is_blind;
        *shaken_through = *arrived;
        tally.count("losses");
    }
}
