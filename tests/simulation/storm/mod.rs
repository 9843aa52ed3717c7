//! One seed: tills selling while everything that can go wrong does, then calm.

mod customers;
mod invoices;
mod mishaps;

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use chrono::TimeDelta;
use fastrand::Rng;
use parking_lot::Mutex;
use sello_core::{Message, document::State, sale::Environment};
use sello_demo_authority::Faults;
use sello_ledger::{ApiKey, KeyAccess, SaleFilter};
use sello_shop::{DataFolder, Manager, Operator, PolicyChange, SaleDetails, Tenant};
use serde_json::json;
use tokio::time::sleep;
use uuid::Uuid;

use self::customers::Customer;
use crate::{
    brazil::nfe,
    counter::with,
    doubles::{BRAZIL, DEMO, SPAIN, Sample, fill, manager},
    losses::{self, Hindsight},
    premises::{Mishap, Premises},
    promises,
    trade::{Trade, is_refund_of_an_exchange},
    world::World,
};

#[derive(Clone, Copy, Debug)]
pub enum Crashes {
    Never,
    At(u64),
    AtRandom,
    /// At random, and each is followed by one of these.
    WithMishaps(&'static [Mishap]),
}

#[derive(Debug, Default, PartialEq)]
pub struct Tally {
    pub counts: BTreeMap<&'static str, u64>,
    chain_heads: Vec<String>,
}

impl Tally {
    pub fn count(&mut self, case: &'static str) {
        *self.counts.entry(case).or_default() += 1;
    }

    pub fn of(&self, case: &str) -> u64 {
        self.counts.get(case).copied().unwrap_or(0)
    }

    pub fn add(&mut self, other: &Self) {
        other.counts.iter().for_each(|(case, count)| *self.counts.entry(case).or_default() += count);
    }
}

/// What the people in the shop remember across crashes.
#[derive(Default)]
struct Memory {
    arrived: u64,
    /// They ask again after a crash, under the same key.
    unanswered: BTreeMap<u64, Customer>,
    acknowledged: BTreeMap<u64, SaleDetails>,
    /// Up to this customer, the ledger may have lost part of what happened.
    shaken_through: u64,
    hindsight: Hindsight,
    /// While the predecessor is not retired: its documents, and how many requests other than queries they have had.
    held: Option<(Vec<(Uuid, Uuid)>, usize)>,
    tally: Tally,
}

#[derive(Clone)]
struct Storm {
    world: World,
    tills: Vec<(Uuid, Uuid)>,
    /// By tenant.
    trades: BTreeMap<Uuid, Trade>,
    /// The demo shop, which has a catalogue.
    stocked: Option<Uuid>,
    /// Set in a shop that issues NF-e.
    company_id: Option<Uuid>,
    /// The machine's clock is right, and no request crawls, so the till has no excuse for haste.
    is_steady: bool,
    /// Set where the ledger is in files.
    premises: Option<Arc<Mutex<Premises>>>,
    memory: Arc<Mutex<Memory>>,
}

pub struct Replay(pub u64, pub Crashes, pub &'static str);

impl Drop for Replay {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!(
                "Seed {0} of {2} failed (crashes: {1:?}). Replay: SEED={0} cargo test --workspace fixed_seeds",
                self.0, self.1, self.2
            );
        }
    }
}

pub fn run(sample: Sample, seed: u64, customers: u64, crashes: Crashes) -> Tally {
    let _replay = Replay(seed, crashes, sample.regime);
    let mut rng = Rng::with_seed(!seed);
    let (mut premises, world) = match crashes {
        Crashes::WithMishaps(_) => {
            let (premises, world) = Premises::open(sample, seed);
            (Some(premises), world)
        }
        _ => (None, World::of(sample, seed)),
    };
    let stocked = (sample.regime == DEMO.regime).then(|| world.inspector().demo_shop(Default::default()).unwrap().id);
    let (tills, is_steady) = (open_tills(&world, &mut rng), stocked.is_none() && rng.bool());
    let furnish = |id| (id, Trade::furnish(&world.inspector().tenant(id).unwrap()));
    let trades = world.inspector().tenant_ids().unwrap().into_iter().map(furnish).collect();
    let company_id = invoices::enable(&world.inspector().tenant(tills[0].0).unwrap(), &mut rng);
    // The shop was set up long ago, so no damage to the log reaches that.
    assert!(world.ledger.fold_log().unwrap());
    premises.iter_mut().for_each(|premises| premises.keep_copies(&world));
    let premises = premises.map(|premises| Arc::new(Mutex::new(premises)));
    let mut storm = Storm { world, tills, trades, stocked, company_id, is_steady, premises, memory: Arc::default() };
    loop {
        let world = storm.world.clone();
        let passed = world.state.lock().boundaries;
        world.state.lock().crash_at = match crashes {
            Crashes::Never => None,
            Crashes::At(boundary) => Some(boundary),
            Crashes::AtRandom => Some(passed + if rng.u8(..4) == 0 { rng.u64(..12) } else { rng.u64(..500) }),
            // A shop that is struck without end would never settle.
            Crashes::WithMishaps(_) => (storm.memory.lock().arrived < customers).then(|| passed + rng.u64(..300)),
        };
        let finished = world.life(async |shop| {
            storm.rage(&shop, &mut rng, customers).await;
            storm.calm(&shop).await;
        });
        let memory = storm.memory.lock();
        promises::hold_at_any_time(
            &world,
            memory.acknowledged.range(memory.shaken_through + 1..).map(|(_, sale)| sale),
        );
        drop(memory);
        if finished.is_some() {
            break;
        }
        storm.count("crashes");
        world.suspend(Duration::from_millis(if rng.bool() { rng.u64(..300) } else { rng.u64(..600_000) }));
        drop(world);
        if let Crashes::WithMishaps(mishaps) = crashes {
            storm.strike(*rng.choice(mishaps).unwrap(), &mut rng);
        }
    }
    let world = &storm.world;
    let mut memory = storm.memory.lock();
    let Memory { acknowledged, hindsight, tally, .. } = &mut *memory;
    if storm.premises.is_some() {
        losses::hold_once_settled(world, hindsight, acknowledged.values(), &storm.trades, tally);
    }
    if !hindsight.has_lost_records {
        promises::hold_once_settled(world, tally);
        let mut sales = 0;
        for (id, trade) in &storm.trades {
            let tenant = world.inspector().tenant(*id).unwrap();
            trade.holds(world, &tenant, tally);
            let all = tenant.history.search(&SaleFilter::default(), promises::EVERYTHING).unwrap().rows;
            sales += all.iter().filter(|it| !is_refund_of_an_exchange(&it.sale)).count();
        }
        let served = acknowledged.values().filter(|it| !is_refund_of_an_exchange(&it.sale)).count();
        assert_eq!(sales, served, "each customer has one sale, however often they asked");
    }
    if is_steady && !hindsight.has_lost_records {
        // The first request after each loss is what learns the wait again.
        world.at_desk(|desk| assert!(desk.hasty.len() <= hindsight.ledgers_lost, "{:?}", desk.hasty));
    }
    tally.counts.insert("boundaries", world.state.lock().boundaries);
    tally.count("seeds");
    tally.chain_heads =
        storm.tills.iter().map(|(id, _)| world.ledger.read(|db| db.tenant(*id).chain_head()).unwrap()).collect();
    std::mem::take(tally)
}

fn open_tills(world: &World, rng: &mut Rng) -> Vec<(Uuid, Uuid)> {
    let (shop, mut tills) = (world.inspector(), Vec::new());
    for tenant in shop.tenant_ids().unwrap().into_iter().map(|id| shop.tenant(id).unwrap()) {
        // São Paulo voids no numbers.
        if tenant.regime.rules().name == BRAZIL.regime && rng.u8(..3) == 0 {
            let mut row = (BRAZIL.forms)()["registration"].take();
            (row["state"], row["city_code"]) = (json!("SP"), json!("3550308"));
            fill(&tenant, "registration", &row);
        }
        // The normal regime, with a CBS rate that SEFAZ may well refuse.
        if tenant.regime.rules().name == BRAZIL.regime && rng.bool() {
            let mut registration =
                json!(tenant.regime_forms.state(&manager()).unwrap().settings.rows("registration")[0]);
            registration["crt"] = json!("3");
            fill(&tenant, "registration", &registration);
            let taxed = json!({"icms": "00", "icms_percent": "17", "reform_cst": "000", "reform_class": "000001"});
            fill(&tenant, "tax_profiles", &with((BRAZIL.forms)()["tax_profiles"].take(), taxed));
            let rates = json!({"from": "2027-01-01", "until": "2027-01-16", "ibs_state": "0.05", "ibs_city": "0.05", "cbs": "11.2"});
            fill(&tenant, "reform_rates", &rates);
            world.at_desk(|desk| desk.cbs_rate = rng.choice(["11.2000", "11.2468"]));
        }
        if tenant.regime.rules().name == SPAIN.regime && rng.u8(..4) == 0 {
            world.at_desk(|desk| desk.query_refusal = Some(4140));
        }
        let policy = PolicyChange {
            queue_limit: rng.choice([2, 5, 500, 500]),
            queue_max_age_s: rng.choice([600, 86_400]),
            on_queue_full: rng.choice(tenant.regime.rules().lawful.on_queue_full),
            counter_wait_ms: rng.choice([0, 100, 3_000, 3_000, 8_000]),
            retry_first_ms: rng.choice([50, 500, 5_000]),
            retry_max_ms: rng.choice([60_000, 900_000]),
            max_attempts: rng.choice([2, 50]),
            ..fallbacks(&tenant, rng)
        };
        tenant.policies.change(&policy, &manager()).unwrap();
        tenant.tills.add("Second", &manager()).unwrap();
        tills.extend(world.read(&tenant, |db| db.tills()).iter().map(|till| (tenant.id, till.id)));
    }
    tills
}

/// A program with a full key that sells at that till.
pub fn program_at(till_id: Uuid) -> Manager {
    let key = ApiKey {
        id: Uuid::nil(),
        tenant_id: Uuid::nil(),
        environment: Environment::Sandbox,
        till_id: None,
        name: "Cashier".into(),
        access: KeyAccess::Full,
        ends_with: "0000".into(),
        created_at: Default::default(),
        revoked_at: None,
    };
    Operator::with_key(&key, Some(till_id)).manager(Message::verbatim("Selling")).unwrap()
}

fn fallbacks(tenant: &Tenant, rng: &mut Rng) -> PolicyChange {
    let lawful = tenant.regime.rules().lawful;
    let (on_rejection, on_offline) = (rng.choice(lawful.on_rejection), rng.choice(lawful.on_offline));
    PolicyChange { on_rejection, on_offline, ..PolicyChange::default() }
}

pub fn faults(rng: &mut Rng, may_skew: bool) -> Faults {
    let mut rate = |one_in| if rng.u8(..one_in) == 0 { rng.choice([0.1, 0.3, 0.6, 1.0]).unwrap() } else { 0.0 };
    Faults {
        reject: rate(4),
        lose_request: rate(6),
        lose_reply: rate(5),
        late: rate(3),
        server_error: rate(4),
        garbage: rate(5),
        down: rng.u8(..8) == 0,
        latency_ms: rng.choice([0, 0, 0, 0, 800, 4_000, 7_000]).unwrap(),
        clock_skew_s: if may_skew && rng.u8(..4) == 0 { rng.i32(-90_000..90_000) } else { 0 },
        seed: Some(rng.u64(..)),
    }
}

impl Storm {
    fn count(&self, case: &'static str) {
        self.memory.lock().tally.count(case);
    }

    /// The demo authority's switches also make the till probe.
    async fn set_faults(&self, tenant: &Arc<Tenant>, faults: Faults) {
        match self.stocked {
            Some(_) => drop(self.world.accept(tenant.practice.set_faults(&faults, &manager()).await)),
            None => self.world.set_faults(tenant.id, faults),
        }
    }

    async fn rage(&self, shop: &Arc<DataFolder>, rng: &mut Rng, customers: u64) {
        // The power may have gone during start-up.
        sleep(Duration::from_millis(1)).await;
        let unanswered = self.memory.lock().unanswered.clone();
        let mut serving: Vec<_> =
            unanswered.into_iter().map(|(key, customer)| self.serve(shop, key, customer)).collect();
        while self.memory.lock().arrived < customers {
            let (tenant_id, till_id) = rng.choice(self.tills.clone()).unwrap();
            let Some(tenant) = self.world.accept(shop.tenant(tenant_id)) else { return };
            if self.premises.is_some() && rng.u8(..4) == 0 {
                self.keep_house(&tenant, till_id, rng);
            }
            match rng.u32(..1_000) {
                ..600 => serving.extend(self.welcome(shop, &tenant, till_id, rng)),
                600..680 if self.company_id.is_some() => self.shake_hosts(rng),
                600..760 => {
                    self.set_faults(&tenant, faults(rng, self.stocked.is_some_and(|id| id != tenant_id))).await;
                }
                760..800 => drop(self.world.accept(tenant.policies.change(&fallbacks(&tenant, rng), &manager()))),
                800..860 => self.cancel_one(&tenant, rng),
                860..900 => drop(self.tend_queue(&tenant).await),
                900..930 | 945..980 if self.is_steady => {}
                900..930 => self.world.state.lock().system_error = TimeDelta::seconds(rng.i64(-200_000..200_000)),
                930..945 => self.world.suspend(Duration::from_secs(rng.u64(..30_000))),
                945..980 => self.world.state.lock().crawling = rng.choice([0.0, 0.3]).unwrap(),
                980..994 => sleep(Duration::from_secs(rng.u64(..300))).await,
                // A folder's workers wake every half second, which would make days slow.
                _ if self.premises.is_some() => {}
                _ => self.long_outage(shop, &tenant, rng).await,
            }
            // The real authorities' waits run to minutes.
            let longest = if self.stocked.is_some() { 2_500 } else { 60_000 };
            sleep(Duration::from_millis(if rng.bool() { rng.u64(..20) } else { rng.u64(..longest) })).await;
        }
        for task in serving {
            task.await.unwrap();
        }
    }

    fn cancel_one(&self, tenant: &Tenant, rng: &mut Rng) {
        let Memory { acknowledged, hindsight, .. } = &mut *self.memory.lock();
        let recent =
            acknowledged.values_mut().rev().filter(|record| record.sale.tenant_id == tenant.id).nth(rng.usize(..4));
        let Some(record) = recent else { return };
        let was_alive = self.world.is_alive();
        let cancelled =
            self.world.accept(tenant.reversals.reverse(record.sale.id, "Changed their mind", None, &manager()));
        if let Some(cancelled) = cancelled {
            hindsight.reversed.insert(cancelled.sale.id);
            *record = cancelled;
        } else if was_alive && !self.world.is_alive() {
            hindsight.perhaps_reversed.insert(record.sale.id);
        }
    }

    /// The manager corrects what was rejected and retries what died. Returns how many entries can still be helped.
    async fn tend_queue(&self, tenant: &Arc<Tenant>) -> usize {
        if self.company_id.is_some() {
            self.issue_owed_returns(tenant);
        }
        let mut open = 0;
        for entry in self.world.read(tenant, |db| db.open_entries()) {
            let state = self.world.read(tenant, |db| db.document(entry.document_id)).state;
            match state {
                _ if promises::is_too_late_to_cancel(&state) || nfe::is_barred(&entry) => continue,
                _ if entry.next_retry_at.is_some() => {}
                _ if self.is_beyond_retrying(&state) => continue,
                State::Rejected { .. } => {
                    let corrected = self
                        .world
                        .accept(tenant.correcting.correct(entry.sale_id, Default::default(), &manager()).await);
                    corrected.into_iter().for_each(|_| self.count("corrected"));
                }
                _ => drop(self.world.accept(tenant.stuck_documents.retry(entry.id, &manager()).await)),
            }
            open += 1;
        }
        open
    }

    async fn long_outage(&self, shop: &Arc<DataFolder>, tenant: &Arc<Tenant>, rng: &mut Rng) {
        self.heal(shop).await;
        self.set_faults(tenant, Faults { down: true, ..Faults::default() }).await;
        sleep(Duration::from_secs(rng.u64(86_400..3 * 86_400))).await;
        self.count("long_outages");
    }

    /// The till is not told: it has to notice.
    async fn heal(&self, shop: &Arc<DataFolder>) {
        self.world.state.lock().crawling = 0.0;
        self.world.at_desk(invoices::heal);
        for id in shop.tenant_ids().unwrap() {
            self.world.set_faults(id, Faults::default());
        }
        sleep(Duration::from_secs(60)).await;
    }

    async fn calm(&self, shop: &Arc<DataFolder>) {
        for round in 0..if self.stocked.is_some() { 60 } else { 150 } {
            self.heal(shop).await;
            // A document dated by a clock that ran days ahead is refused until its date comes.
            sleep(Duration::from_secs(if round < 60 { 0 } else { 3_600 })).await;
            let mut open = 0;
            for id in shop.tenant_ids().unwrap() {
                let Some(tenant) = self.world.accept(shop.tenant(id)) else { return };
                if self.premises.is_some() {
                    self.retire_predecessor(&tenant);
                }
                open += self.tend_queue(&tenant).await;
            }
            if open == 0 {
                return;
            }
        }
        panic!("the queue did not drain after the authority healed");
    }
}
