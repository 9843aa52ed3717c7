//! The shop's network, which can be cut, and can lose or repeat what it carries.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use parking_lot::Mutex;
use sello_core::Message;
use sello_shop::{Address, Call, DataFolder, JOIN_PATH, Network, Pending};
use serde_json::json;
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use crate::world::World;

#[derive(Default)]
pub struct Cables {
    pub rng: fastrand::Rng,
    /// By place.
    pub running: BTreeMap<usize, (World, Arc<DataFolder>)>,
    /// These places reach each other, and none of the rest.
    pub apart: BTreeSet<usize>,
    /// Of calls, and likewise of answers.
    pub loss: f64,
    pub repeats: f64,
    pub lost: u64,
    pub repeated: u64,
    /// What each call and answer looked like on the wire, once a test has asked.
    pub tapped: Option<Vec<u8>>,
}

/// One run of one computer's plug.
#[derive(Clone, Default)]
pub struct Socket {
    cables: Arc<Mutex<Cables>>,
    place: usize,
    life: Option<Arc<Mutex<crate::world::State>>>,
}

pub fn url_of(place: usize) -> String {
    format!("https://computer-{place}")
}

fn silence() -> Message {
    Message::verbatim("timed out")
}

impl Socket {
    pub fn at(cables: &Arc<Mutex<Cables>>, place: usize, world: &World) -> Self {
        Self { cables: cables.clone(), place, life: Some(world.state.clone()) }
    }

    fn reaches(&self, place: usize) -> bool {
        let is_on = self.life.as_ref().is_some_and(|life| !life.lock().crashed);
        let cables = self.cables.lock();
        is_on && cables.apart.contains(&self.place) == cables.apart.contains(&place)
    }

    fn gets_through(&self, place: usize, bytes: &[u8]) -> bool {
        let is_connected = self.reaches(place);
        let mut cables = self.cables.lock();
        let is_lost = is_connected && cables.rng.f64() < cables.loss;
        cables.lost += u64::from(is_lost);
        cables.tapped.iter_mut().for_each(|tapped| tapped.extend(bytes));
        is_connected && !is_lost
    }

    async fn carry(&self, place: usize, call: Call) -> Result<(u16, Vec<u8>), Message> {
        let (transit, echo) = {
            let mut cables = self.cables.lock();
            let is_repeated = cables.rng.f64() < cables.repeats;
            (
                Duration::from_millis(cables.rng.u64(1..20)),
                is_repeated.then(|| Duration::from_millis(cables.rng.u64(..3_000))),
            )
        };
        sleep(transit).await;
        if !self.gets_through(place, &call.body) {
            return std::future::pending().await;
        }
        let Some((world, folder)) =
            self.cables.lock().running.get(&place).cloned().filter(|(world, _)| world.is_alive())
        else {
            return Err(Message::verbatim("connection refused"));
        };
        if let Some(delay) = echo {
            self.cables.lock().repeated += 1;
            let again = Call { credential: call.credential.clone(), body: call.body.clone(), ..call };
            let folder = folder.clone();
            tokio::spawn(async move {
                sleep(delay).await;
                answer(folder, again).await
            });
        }
        let answer = tokio::spawn(answer(folder, call)).await.unwrap();
        sleep(transit).await;
        if !world.is_alive() {
            return Err(Message::verbatim("connection reset"));
        }
        if !self.gets_through(place, &answer.1) {
            return std::future::pending().await;
        }
        Ok(answer)
    }
}

/// What the router does, but for edits, which the black-box tests pass on.
async fn answer(folder: Arc<DataFolder>, call: Call) -> (u16, Vec<u8>) {
    let answered = async {
        if call.path == JOIN_PATH {
            let welcome = folder.admit(&serde_json::from_slice(&call.body).unwrap())?;
            return Ok(welcome.map(|welcome| serde_json::to_vec(&welcome).unwrap()));
        }
        let Some((tenant, peer)) = folder.recognise_peer(&call.credential)? else { return Ok(None) };
        tenant.company.answering.answer(peer, &call.body, |_, _, _| async { (501, Vec::new()) }).await.map(Some)
    };
    match answered.await {
        Ok(Some(body)) => (200, body),
        Ok(None) => (401, json!({"error": "stranger"}).to_string().into()),
        Err(error) => (409, json!({"error": error.message().render(call.language)}).to_string().into()),
    }
}

impl Network for Socket {
    fn look_at(&self, typed: &str) -> Pending<'_, Address> {
        let url = typed.to_owned();
        Box::pin(async { Ok(Address { url, certificate: Vec::new() }) })
    }

    fn call(&self, address: &Address, call: Call) -> Pending<'_, (u16, Vec<u8>)> {
        let place = address.url.rsplit('-').next().unwrap().parse().unwrap();
        Box::pin(async move { timeout(call.timeout, self.carry(place, call)).await.unwrap_or(Err(silence())) })
    }

    fn advertise(&self, _: Uuid, _: &[String]) {}

    /// As mDNS would.
    fn find(&self, computer_id: Uuid, _: &[Address]) -> Vec<String> {
        let running = self.cables.lock().running.clone();
        let is_it = |world: &World| {
            let id =
                world.ledger.read(|db| db.tenant_ids()?.first().map(|id| db.tenant(*id).computer_id()).transpose());
            world.is_alive() && id.unwrap() == Some(computer_id)
        };
        running
            .iter()
            .filter(|(place, (world, _))| self.reaches(**place) && is_it(world))
            .map(|(place, _)| url_of(*place))
            .collect()
    }
}
