//! One seed: a home and three standing tills selling while the shop's computers and cables fail, then calm.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use chrono::TimeDelta;
use fastrand::Rng;
use parking_lot::Mutex;
use sello_api::wire;
use sello_core::document::{State, Work};
use sello_demo_authority::Faults;
use sello_ledger::MovementKind;
use sello_shop::{Error, SaleDetails, Sold, StockChange};
use serde_json::json;
use tokio::{task::JoinHandle, time::sleep};
use uuid::Uuid;

use super::{Floor, checks, on_the_floor};
use crate::{
    doubles::{DEMO, Sample, manager},
    promises::{is_too_late_to_cancel, stamps},
    storm::{Crashes, Replay, Tally, faults},
    trade::sent,
};

const STEPS: usize = 130;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fate {
    DiskDied,
    /// Taken for dead, and switched on again once the shop has gone on without it.
    Mislaid,
}

/// What the people in the shop know.
#[derive(Default)]
pub struct Memory {
    /// Each with the place where it was made, and the true time.
    pub acknowledged: Vec<(usize, SaleDetails, chrono::DateTime<chrono::Utc>)>,
    pub fates: BTreeMap<usize, Fate>,
    pub has_allowance: bool,
    pub is_skewed: bool,
    pub tally: Tally,
}

struct Storm<'f> {
    floor: &'f mut Floor,
    rng: Rng,
    memory: Arc<Mutex<Memory>>,
    serving: Vec<JoinHandle<()>>,
    is_practice: bool,
}

pub fn run(sample: Sample, seed: u64) -> Tally {
    let _replay = Replay(seed, Crashes::AtRandom, sample.regime);
    on_the_floor(sample, seed, 3, async |floor| {
        let is_practice = sample.regime == DEMO.regime;
        let mut storm =
            Storm { floor, rng: Rng::with_seed(!seed), memory: Arc::default(), serving: Vec::new(), is_practice };
        if seed % 2 == 1 {
            storm.floor[0].tenant.company.roster.set_allowance("50".parse().unwrap(), &manager()).unwrap();
            storm.memory.lock().has_allowance = true;
        }
        for _ in 0..STEPS {
            storm.step().await;
        }
        storm.calm().await;
        storm.bring_back_the_mislaid().await;
        let mut memory = storm.memory.lock();
        checks::hold_once_healed(storm.floor, &mut memory);
        let cables = storm.floor.cables.lock();
        memory.tally.counts.extend([("lost_calls", cables.lost), ("repeated_calls", cables.repeated), ("seeds", 1)]);
        std::mem::take(&mut memory.tally)
    })
}

impl Storm<'_> {
    fn count(&self, case: &'static str) {
        self.memory.lock().tally.count(case);
    }

    /// Those that the shop still counts on, on or off.
    fn in_use(&self) -> Vec<usize> {
        (0..self.floor.computers.len()).filter(|place| !self.memory.lock().fates.contains_key(place)).collect()
    }

    fn running(&self) -> Vec<usize> {
        self.in_use().into_iter().filter(|place| self.floor[*place].is_on()).collect()
    }

    async fn step(&mut self) {
        let place = self.rng.choice(self.in_use()).unwrap();
        if !self.floor[place].is_on() {
            self.count("crashes");
            return self.floor.switch_on(place);
        }
        match self.rng.u32(..1_000) {
            ..470 => self.sell(place),
            470..620 => self.refund(place),
            620..660 => self.cancel(place).await,
            660..720 => self.keep_house(place),
            720..790 => self.shake_cables(),
            790..850 => self.shake_authority(),
            850..900 => {
                let mut state = self.floor[place].world.state.lock();
                state.crash_at = Some(state.boundaries + self.rng.u64(..24));
            }
            900..912 => {
                self.floor[place].world.state.lock().system_error = TimeDelta::seconds(self.rng.i64(-100_000..100_000));
                self.memory.lock().is_skewed = true;
                self.count("skewed");
            }
            912..932 if self.in_use().len() > 2 => self.lose(place).await,
            932..942 => self.promote(place, None).await,
            942..970 => self.replace_the_lost().await,
            _ => sleep(Duration::from_secs(self.rng.u64(..40))).await,
        }
        let longest = if self.rng.bool() { 30 } else { 2_500 };
        sleep(Duration::from_millis(self.rng.u64(..longest))).await;
    }

    fn sell(&mut self, place: usize) {
        let (tenant, by) = (self.floor[place].tenant.clone(), self.floor[place].at_till());
        let item = self.floor.trade.item(&mut self.rng);
        let mut payments = vec![json!({"method": "cash", "amount": "1000"})];
        payments.extend((self.rng.u8(..3) == 0).then(|| self.floor.trade.payment(&mut self.rng, "2.00")));
        let customer_id = self.floor.trade.customer_id;
        let is_posted = self.rng.bool();
        self.serve(place, async move {
            if is_posted {
                let order = json!({"items": [item], "payments": payments, "customer_id": customer_id});
                return tenant.checkout.sell(sent::<wire::orders::Order, _>(order), None, &by).await;
            }
            tenant.baskets.add(&sent::<wire::orders::ItemRequest, _>(item), &by)?;
            let regular = sent::<wire::basket_changes::BasketChange, _>(json!({"customer_id": customer_id}));
            let payment = json!({"basket_id": tenant.baskets.change(regular, &by)?.id, "payments": payments});
            tenant.checkout.pay_basket(sent::<wire::basket_changes::BasketPayment, _>(payment), &by).await
        });
    }

    /// Sometimes at two computers at once.
    fn refund(&mut self, place: usize) {
        let Some(sale_id) = self.recent_sale(|_| true) else { return };
        let other = self.rng.choice(self.running()).filter(|_| self.rng.bool());
        for place in [place].into_iter().chain(other) {
            let (tenant, by) = (self.floor[place].tenant.clone(), self.floor[place].at_till());
            let one_unit = sent::<wire::orders::RefundRequest, _>(json!({"items": [{"line": 0}], "as_paid": true}));
            self.serve(place, async move { tenant.checkout.refund(sale_id, one_unit, None, &by).await });
        }
    }

    async fn cancel(&mut self, place: usize) {
        let Some(sale_id) = self.recent_sale(|at| at == place) else { return };
        let computer = &self.floor[place];
        let _turns = computer.tenant.company.holds.for_sale(sale_id, &manager()).await;
        if computer
            .world
            .accept(computer.tenant.reversals.reverse(sale_id, "Changed their mind", None, &manager()))
            .is_some()
        {
            self.count("cancelled");
        }
    }

    fn recent_sale(&mut self, is_from: impl Fn(usize) -> bool) -> Option<Uuid> {
        let memory = self.memory.lock();
        let mut recent = memory.acknowledged.iter().rev().filter(|(place, ..)| is_from(*place));
        recent.nth(self.rng.usize(..4)).map(|(_, record, _)| record.sale.id)
    }

    fn serve(&mut self, place: usize, sale: impl Future<Output = Result<Sold, Error>> + Send + 'static) {
        let (world, tenant) = (self.floor[place].world.clone(), self.floor[place].tenant.clone());
        let memory = self.memory.clone();
        self.serving.push(tokio::spawn(async move {
            let sold = sale.await;
            let mut memory = memory.lock();
            match sold {
                Err(Error::Conflict { code: "out_of_reach", .. }) => memory.tally.count("out_of_reach"),
                // It has not reached this computer yet.
                Err(Error::NotFound(_)) => {}
                sold => {
                    if let Some(Sold::Recorded(record)) = world.accept(sold) {
                        if tenant.monitor.status(None).unwrap().standing.unwrap().is_on_its_own {
                            memory.tally.count("sold_alone");
                        }
                        memory.acknowledged.push((place, *record, world.now()));
                    }
                }
            }
        }));
    }

    /// A computer that is not the home refuses all but the new product.
    fn keep_house(&mut self, place: usize) {
        let computer = &self.floor[place];
        let product = computer.product(&format!("D{}", self.rng.u8(..6)));
        let by = manager();
        let done = match self.rng.u8(..3) {
            0 => {
                let change = sent::<wire::product_changes::ProductChange, _>(json!({"price": self.rng.u8(9..20)}));
                computer.tenant.products.change(product.id, &change, &by)
            }
            1 => {
                let quantity = self.rng.u8(..).to_string().parse().unwrap();
                let count = StockChange {
                    kind: MovementKind::Count,
                    quantity,
                    note: String::new(),
                    reason: None,
                    unit_cost: None,
                };
                computer.tenant.stock.movements.change(product.id, count, &by)
            }
            _ => {
                let new = json!({"name": format!("New at {place}"), "price": "1", "tax_percent": "0", "barcodes": [format!("NEW{}", self.rng.u8(..3))]});
                computer.tenant.products.add(&sent::<wire::product_changes::ProductChange, _>(new), &by)
            }
        };
        computer.world.accept(done);
    }

    fn shake_cables(&mut self) {
        let is_cut = self.rng.bool();
        let apart = (0..self.floor.computers.len()).filter(|_| is_cut && self.rng.u8(..3) == 0).collect();
        let mut cables = self.floor.cables.lock();
        cables.apart = apart;
        cables.loss = self.rng.choice([0.0, 0.0, 0.1]).unwrap();
        cables.repeats = self.rng.choice([0.0, 0.3]).unwrap();
        drop(cables);
        if is_cut {
            self.count("cuts");
        }
    }

    fn shake_authority(&mut self) {
        let faults = match self.rng.u8(..3) {
            0 => Faults::default(),
            1 => Faults { down: true, ..Faults::default() },
            _ => faults(&mut self.rng, false),
        };
        self.floor.outside.set_faults(self.floor[0].tenant.id, faults);
    }

    /// In the middle of a sale, as often as not.
    async fn lose(&mut self, place: usize) {
        self.sell(place);
        sleep(Duration::from_millis(self.rng.u64(..900))).await;
        self.floor.switch_off(place);
        let fate = if self.rng.bool() { Fate::DiskDied } else { Fate::Mislaid };
        self.memory.lock().fates.insert(place, fate);
        self.count(if fate == Fate::DiskDied { "dead_disks" } else { "mislaid" });
    }

    async fn promote(&mut self, place: usize, retired: Option<Uuid>) {
        let computer = &self.floor[place];
        if !computer.is_home()
            && computer.world.accept(computer.tenant.company.roster.promote(retired, &manager()).await).is_some()
        {
            self.count("promoted");
        }
    }

    /// A manager walks round the shop: promotes a till if no home is left, retires what is lost, and has a new computer join.
    async fn replace_the_lost(&mut self) {
        let lost: Vec<usize> = self.memory.lock().fates.keys().copied().collect();
        let lost_ids: Vec<Uuid> = lost.iter().map(|place| self.floor[*place].id).collect();
        let Some(any) = self.rng.choice(self.running()) else { return };
        let believed_home = self.floor[any].read(|db| db.computers()).home().map(|home| home.id);
        if believed_home.is_none_or(|id| lost_ids.contains(&id)) {
            self.promote(any, believed_home).await;
        }
        let Some(home) = self.running().into_iter().find(|place| self.floor[*place].is_home()) else { return };
        for id in lost_ids {
            let computer = &self.floor[home];
            let Some(gone) = computer.read(|db| db.computers()).working().find(|it| it.id == id).cloned() else {
                continue;
            };
            if computer.world.accept(computer.tenant.company.roster.retire(id, false, &manager()).await).is_none() {
                continue;
            }
            self.count("retired");
            // The new computer stands beside the home, which nobody switches off meanwhile.
            computer.world.state.lock().crash_at = None;
            self.floor.cables.lock().apart.clear();
            if self.floor.join(home, Some(gone.till_id)).await.is_ok() {
                self.count("rejoined");
            }
        }
    }

    async fn calm(&mut self) {
        self.floor.outside.set_faults(self.floor[0].tenant.id, Faults::default());
        {
            let mut cables = self.floor.cables.lock();
            (cables.loss, cables.repeats) = (0.0, 0.0);
        }
        for round in 0..200 {
            for place in self.in_use() {
                self.floor[place].world.state.lock().crash_at = None;
                if !self.floor[place].is_on() {
                    self.floor.switch_on(place);
                }
            }
            self.floor.settle().await;
            self.replace_the_lost().await;
            // A document dated by a clock that ran ahead is refused until its date comes.
            if round > 20 {
                self.sleep_through_an_hour().await;
            }
            let mut open = 0;
            for place in self.in_use() {
                open += self.tend_queue(place).await;
            }
            if open == 0 && self.is_all_adopted() && checks::are_level(self.floor, &self.in_use()) {
                // The others were at a computer when its power went.
                for task in self.serving.drain(..).filter(JoinHandle::is_finished) {
                    task.await.unwrap();
                }
                return;
            }
        }
        panic!("the shop did not settle {:?}\n{}", self.memory.lock().fates, self.floor.describe());
    }

    /// Every computer is suspended together, so that no timer has to run.
    async fn sleep_through_an_hour(&self) {
        let worlds = self.floor.computers.iter().map(|computer| &computer.world);
        worlds.chain([&self.floor.outside]).for_each(|world| world.suspend(Duration::from_secs(3_600)));
        self.floor.settle().await;
    }

    fn is_all_adopted(&self) -> bool {
        let lost: Vec<Uuid> = self.memory.lock().fates.keys().map(|place| self.floor[*place].id).collect();
        let is_left = |place: usize, id: Uuid| {
            self.floor[place].read(|db| Ok(db.computers()?.is_working(id) || !db.kept_by(id, 1)?.is_empty()))
        };
        self.in_use().into_iter().all(|place| lost.iter().all(|id| !is_left(place, *id)))
    }

    /// The manager corrects what was rejected and retries what died, but leaves alone what only lost records could
    /// explain. Returns how many entries can still be helped.
    async fn tend_queue(&self, place: usize) -> usize {
        let computer = &self.floor[place];
        let mut open = 0;
        for entry in computer.read(|db| db.open_entries()) {
            let state = computer.read(|db| db.document(entry.document_id)).state;
            let is_adopted = computer.read(|db| db.is_adopted(entry.sale_id));
            match state {
                _ if is_too_late_to_cancel(&state) => continue,
                _ if entry.next_retry_at.is_some() => {}
                State::Rejected { .. } if self.was_allowed_on_a_cancelled_sale(place, entry.sale_id) => continue,
                State::Rejected { .. } => {
                    drop(computer.world.accept(
                        computer.tenant.correcting.correct(entry.sale_id, Default::default(), &manager()).await,
                    ))
                }
                _ if is_adopted && !self.is_practice && matches!(state.work(), Work::Person(_)) => continue,
                _ => drop(computer.world.accept(computer.tenant.stuck_documents.retry(entry.id, &manager()).await)),
            }
            // A refund waits for an original that may itself be left alone.
            open += usize::from(!checks::waits_for_a_person(computer, &entry));
        }
        open
    }

    /// No correction helps a refund that a manager allowed out of reach while the sale was being cancelled.
    fn was_allowed_on_a_cancelled_sale(&self, place: usize, refund_id: Uuid) -> bool {
        let computer = &self.floor[place];
        let Some(original) = computer.read(|db| db.sale(refund_id)).unwrap().0.refund_of else { return false };
        let number = computer.read(|db| db.buyers_document(original.sale_id)).number;
        let is_cancelled = stamps(&self.floor.outside, &computer.tenant).get(&number).is_none_or(|it| it.cancelled);
        is_cancelled && computer.read(|db| db.unheld_subjects()).contains(&original.sale_id)
    }

    async fn bring_back_the_mislaid(&mut self) {
        let mislaid: Vec<usize> = self
            .memory
            .lock()
            .fates
            .iter()
            .filter(|(_, fate)| **fate == Fate::Mislaid)
            .map(|(place, _)| *place)
            .collect();
        for &place in &mislaid {
            self.floor.switch_on(place);
            self.floor.settle().await;
            let computer = &self.floor[place];
            if computer.read(|db| db.dismissal()).is_some() {
                assert!(computer.world.state.lock().packets.is_empty(), "promise 9: a retired computer sent something");
                assert_eq!(super::code_of(computer.sell("D0", 1, &[]).await), "computer_retired");
                self.count("handed_over");
            }
            self.floor.switch_off(place);
        }
        if !mislaid.is_empty() {
            self.calm().await;
        }
    }
}
