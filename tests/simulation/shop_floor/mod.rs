//! A shop on several computers, all in one runtime and on one virtual clock.

pub mod cables;
mod checks;
mod clashes;
mod put_back;
pub mod storm;
mod succession;
mod trading;
mod trust;

use std::{sync::Arc, time::Duration};

use chrono::TimeDelta;
use parking_lot::Mutex;
use sello_api::wire;
use sello_core::actor::Agent;
use sello_ledger::{Ledger, Listener, Read};
use sello_shop::{DataFolder, Manager, RefundRequest, Result, SaleDetails, Seat, Sold, Tenant};
use serde_json::{Value, json};
use tokio::time::sleep;
use uuid::Uuid;

use self::cables::{Cables, Socket, url_of};
use crate::{
    counter::Counter,
    doubles::{Sample, manager},
    trade::{Trade, sent},
    world::World,
};

pub const HOME: usize = 0;

/// Promised for a working network.
pub async fn two_seconds() {
    sleep(Duration::from_secs(2)).await;
}

pub struct Computer {
    pub id: Uuid,
    /// Its present run, or its last.
    pub world: World,
    pub tenant: Arc<Tenant>,
    folder: Arc<DataFolder>,
}

pub struct Floor {
    /// It has the authority and the true time, and is never switched off.
    pub outside: World,
    pub cables: Arc<Mutex<Cables>>,
    /// By place.
    pub computers: Vec<Computer>,
    pub trade: Trade,
    runs: u64,
}

/// Opens a shop with a home and that many standing tills, all in touch.
pub fn on_the_floor<T>(sample: Sample, seed: u64, tills: usize, work: impl AsyncFnOnce(&mut Floor) -> T) -> T {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build().unwrap();
    runtime.block_on(async {
        let outside = World::of(sample, seed);
        let tenant = outside.inspector().tenant(outside.inspector().tenant_ids().unwrap()[0]).unwrap();
        let trade = Trade::furnish(&tenant);
        drop(outside.switch_on());
        let cables = Arc::new(Mutex::new(Cables { rng: fastrand::Rng::with_seed(seed), ..Cables::default() }));
        let mut floor = Floor { outside: outside.clone(), cables, computers: Vec::new(), trade, runs: seed << 20 };
        let master_keys = outside.state.lock().master_keys.clone();
        let home = floor.boot(HOME, outside.ledger.clone(), master_keys, TimeDelta::zero());
        floor.computers.push(Computer::of(home));
        for _ in 0..tills {
            floor.join(HOME, None).await.unwrap();
        }
        floor.settle().await;
        let value = work(&mut floor).await;
        floor.cables.lock().running.clear();
        value
    })
}

impl Computer {
    fn of((world, folder): (World, Arc<DataFolder>)) -> Self {
        let tenant = folder.tenant(folder.tenant_ids().unwrap()[0]).unwrap();
        Self { id: world.read(&tenant, |db| db.computer_id()), world, tenant, folder }
    }

    pub fn read<T>(&self, work: impl FnOnce(&Read) -> sello_ledger::Result<T>) -> T {
        self.world.read(&self.tenant, work)
    }

    pub fn is_on(&self) -> bool {
        self.world.is_alive()
    }

    pub fn is_home(&self) -> bool {
        self.read(|db| db.is_home())
    }

    /// A manager who stands at its till.
    pub fn at_till(&self) -> Manager {
        let operator = self.tenant.sessions.admit(Seat::default(), Agent::Window, None).unwrap().unwrap();
        operator.manager(sello_core::Message::verbatim("Selling")).unwrap()
    }

    /// What the payments leave open is paid in cash.
    pub async fn sell(&self, sku: &str, quantity: u32, payments: &[Value]) -> Result<SaleDetails> {
        let payments = [payments, &[json!({"method": "cash", "amount": "1000"})]].concat();
        let order = json!({"items": [{"sku": sku, "quantity": quantity}], "payments": payments});
        self.tenant.checkout.sell(sent::<wire::orders::Order, _>(order), None, &manager()).await.map(recorded)
    }

    /// One unit, in cash.
    pub async fn refund(&self, sale_id: Uuid) -> Result<SaleDetails> {
        let one_unit: RefundRequest =
            sent::<wire::orders::RefundRequest, _>(json!({"items": [{"line": 0}], "method": "cash"}));
        self.tenant.checkout.refund(sale_id, one_unit, None, &self.at_till()).await.map(recorded)
    }

    pub fn product(&self, sku: &str) -> sello_ledger::Product {
        self.read(|db| db.product_by_sku(sku)).unwrap()
    }

    pub fn api(&self) -> Counter {
        Counter::of(&self.world, self.folder.clone())
    }

    pub fn notices(&self) -> Vec<&'static str> {
        self.tenant.monitor.status(None).unwrap().notices.iter().map(|notice| notice.code).collect()
    }
}

fn recorded(sold: Sold) -> SaleDetails {
    let Sold::Recorded(record) = sold else { panic!("{sold:?}") };
    *record
}

#[track_caller]
pub fn code_of<T>(result: Result<T>) -> &'static str {
    match result {
        Err(sello_shop::Error::Conflict { code, .. } | sello_shop::Error::Forbidden { code, .. }) => code,
        Err(other) => panic!("{other}"),
        Ok(_) => panic!("it was not refused"),
    }
}

impl std::ops::Index<usize> for Floor {
    type Output = Computer;

    fn index(&self, place: usize) -> &Computer {
        &self.computers[place]
    }
}

impl Floor {
    fn boot(
        &mut self,
        place: usize,
        ledger: Ledger,
        master_keys: Option<String>,
        skew: TimeDelta,
    ) -> (World, Arc<DataFolder>) {
        self.runs += 1;
        let mut world = self.outside.beside(self.runs, ledger, Socket::default());
        world.socket = Socket::at(&self.cables, place, &world);
        world.state.lock().master_keys = master_keys;
        world.state.lock().system_error = skew;
        let folder = world.switch_on();
        folder.start_workers().unwrap();
        folder.announce_listener(Listener { urls: vec![url_of(place)], certificate: Vec::new() });
        self.cables.lock().running.insert(place, (world.clone(), folder.clone()));
        (world, folder)
    }

    /// A new computer joins, as that till or as a new one. Returns its place.
    pub async fn join(&mut self, home: usize, till_id: Option<Uuid>) -> Result<usize> {
        let place = self.computers.len();
        let tenant = self[home].tenant.clone();
        let till_id =
            till_id.map_or_else(|| tenant.tills.add(&format!("Till {}", place + 1), &manager()).map(|it| it.id), Ok)?;
        let code = tenant.keys.pairing_code(Some(till_id), &manager())?;
        let (world, folder) = self.boot(place, Ledger::in_memory().unwrap(), None, TimeDelta::zero());
        // Whatever the network loses, joining again carries on.
        while let Err(error) = folder.join(&url_of(home), &code, |_, _| {}).await {
            if !error.to_string().contains("timed out") {
                return Err(error);
            }
        }
        self.computers.push(Computer::of((world, folder)));
        Ok(place)
    }

    /// As a power cut does.
    pub fn switch_off(&self, place: usize) {
        self[place].world.state.lock().crashed = true;
        let folder = self[place].folder.clone();
        tokio::spawn(async move { folder.stop().await });
    }

    pub fn switch_on(&mut self, place: usize) {
        self.switch_on_with(place, self[place].world.ledger.clone());
    }

    pub fn switch_on_with(&mut self, place: usize, ledger: Ledger) {
        self.switch_off(place);
        let (master_keys, skew) = {
            let state = self[place].world.state.lock();
            (state.master_keys.clone(), state.system_error)
        };
        self.computers[place] = Computer::of(self.boot(place, ledger, master_keys, skew));
    }

    /// Those places can then reach only each other. It returns once every computer has noticed.
    pub async fn cut_off(&self, places: &[usize]) {
        self.cables.lock().apart = places.iter().copied().collect();
        sleep(Duration::from_secs(40)).await;
    }

    pub async fn retire(&self, at: usize, place: usize) -> Result<()> {
        self[at].tenant.company.roster.retire(self[place].id, false, &manager()).await
    }

    /// `dead_home` is retired with it.
    pub async fn promote(&self, place: usize, dead_home: Option<usize>) {
        self[place].tenant.company.roster.promote(dead_home.map(|home| self[home].id), &manager()).await.unwrap();
    }

    pub fn set_faults(&self, faults: Value) {
        self.outside.set_faults(self[HOME].tenant.id, serde_json::from_value(faults).unwrap());
    }

    /// For a failure's message: a line for each computer, as it sees itself and the others.
    pub fn describe(&self) -> String {
        let line = |(place, computer): (usize, &Computer)| {
            computer.read(|db| {
                let (computers, heads) = (db.computers()?, db.heads()?);
                let view = |other: &Computer| match computers.get(other.id) {
                    None => "-".to_owned(),
                    Some(it) if it.retirement.is_some() => format!("retired at {}", heads.position(it.id)),
                    Some(it) => format!("{} in epoch {:?}", heads.position(it.id), it.epoch),
                };
                let views: Vec<String> = self.computers.iter().map(view).collect();
                let (dismissal, open) = (db.dismissal()?, db.open_entries()?);
                Ok(format!("{place}: on {}, {dismissal:?}, {views:?}, {open:?}\n", computer.is_on()))
            })
        };
        self.computers.iter().enumerate().map(line).collect()
    }

    /// Mends the network, and gives the computers time to find each other.
    pub async fn settle(&self) {
        self.cut_off(&[]).await;
    }
}
