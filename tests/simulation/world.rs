//! Everything outside the till: time, the network, the authority, and the power switch.

use std::{
    io,
    path::{Path, PathBuf},
    pin::Pin,
    sync::Arc,
    time::Duration,
};

use chrono::{DateTime, TimeDelta, Utc};
use parking_lot::Mutex;
use sello_core::{Message, clock::MachineTime};
use sello_demo_authority::{Answer as Served, Authority, Faults, Issued};
use sello_fiscal::{Answer, HttpReply, HttpRequest, Transport, demo};
use sello_ledger::{Commit, Ledger, Read};
use sello_shop::{DataFolder, Error, FolderPath, Host, KeyStore, Parts, Tenant};
use tokio::{sync::Notify, time::Instant};
use uuid::Uuid;

use crate::{
    charges::doubles::{Providers, ToProviders},
    doubles::{self, Desk, Double, Sample, wire::Wire},
    shop_floor::cables::Socket,
};

const BEGINNING: DateTime<Utc> = DateTime::from_timestamp_nanos(1_800_000_000_000_000_000);

/// One request as the network saw it.
pub struct Packet {
    /// Known only of the demo authority's.
    pub tenant_id: Option<Uuid>,
    pub life: u64,
    pub at: DateTime<Utc>,
    pub url: String,
    pub body: Vec<u8>,
    /// Set when it reached the till.
    pub reply: Option<Vec<u8>>,
}

#[derive(Default)]
pub struct State {
    pub rng: fastrand::Rng,
    /// How far the machine's clock is from the truth.
    pub system_error: TimeDelta,
    /// The share of requests that crawl for seconds before they arrive.
    pub crawling: f64,
    /// Submissions vanish while everything else gets through.
    pub swallows_submissions: bool,
    /// Counts both sides of every commit.
    pub boundaries: u64,
    pub crash_at: Option<u64>,
    pub crashed: bool,
    pub life: u64,
    pub packets: Vec<Packet>,
    pub probes: u64,
    /// For backups and locks.
    pub folder: Option<PathBuf>,
    pub free_bytes: Option<u64>,
    pub machine_id: String,
    /// Set where the ledger is in `folder` too.
    pub witness_folder: Option<PathBuf>,
    pub last_probe: Vec<u8>,
    pub master_keys: Option<String>,
    /// Makes the store that comes before those, if there is one.
    pub keychain: Option<Arc<dyn Fn() -> Arc<dyn KeyStore> + Send + Sync>>,
    /// How much later than usual this world begins.
    pub shift: TimeDelta,
    witnessed_bytes: u64,
    is_commit_counted: bool,
    before_life: Duration,
    born: Option<Instant>,
    slept: Duration,
}

impl State {
    fn uptime(&self) -> Duration {
        self.born.map_or(Duration::ZERO, |born| born.elapsed()) + self.slept
    }

    fn true_time(&self) -> DateTime<Utc> {
        BEGINNING + self.shift + self.before_life + self.uptime()
    }
}

#[derive(Clone)]
pub struct World {
    pub state: Arc<Mutex<State>>,
    pub ledger: Ledger,
    pub authority: Arc<Authority>,
    /// Serves the one tenant of a real regime.
    pub double: Arc<Mutex<Option<Double>>>,
    /// If set, the double is reached through a socket.
    pub wire: Arc<Mutex<Option<Wire>>>,
    /// SumUp and a bank, once a test has asked for them.
    pub providers: Arc<Mutex<Option<Providers>>>,
    /// To the shop's other computers, if it has any.
    pub socket: Socket,
    power_cut: Arc<Notify>,
}

impl World {
    pub fn new(seed: u64) -> Self {
        Self {
            state: Arc::new(Mutex::new(State { rng: fastrand::Rng::with_seed(seed), ..State::default() })),
            ledger: Ledger::in_memory().unwrap(),
            authority: Arc::new(Authority::in_memory().unwrap()),
            double: Arc::default(),
            wire: Arc::default(),
            providers: Arc::default(),
            socket: Socket::default(),
            power_cut: Arc::default(),
        }
    }

    /// With one shop, and its authority.
    pub fn of(sample: Sample, seed: u64) -> Self {
        let world = Self::new(seed);
        *world.double.lock() = Double::of(sample.regime, seed);
        sample.open(&world.inspector());
        world
    }

    /// Makes it that time, for the till and its authority alike. Not while the till runs.
    pub fn set_time(&self, rfc_3339: &str) {
        let mut state = self.state.lock();
        let later = rfc_3339.parse::<DateTime<Utc>>().unwrap() - state.true_time();
        state.shift += later;
    }

    /// Another computer with no shop yet, at the same time and with the same authority.
    pub fn elsewhere(&self, seed: u64) -> Self {
        let other = Self { double: self.double.clone(), ..Self::new(seed) };
        other.set_time(&self.now().to_rfc3339());
        other
    }

    /// One run of another computer in the same shop, with that ledger. Nothing of an earlier run can touch it.
    pub fn beside(&self, seed: u64, ledger: Ledger, socket: Socket) -> Self {
        let shift = self.now() - BEGINNING;
        let state = Arc::new(Mutex::new(State { rng: fastrand::Rng::with_seed(seed), shift, ..State::default() }));
        Self { state, ledger, socket, power_cut: Arc::default(), ..self.clone() }
    }

    /// Inside a runtime, and with no workers yet.
    pub fn switch_on(&self) -> Arc<DataFolder> {
        self.boot();
        let world = self.clone();
        self.shop(self.ledger.gated(Arc::new(move |commit| world.pass_commit(commit))))
    }

    /// The till is not told.
    pub fn set_faults(&self, tenant_id: Uuid, faults: Faults) {
        match &mut *self.double.lock() {
            Some(double) => double.faults = faults,
            None => self.authority.set_faults(tenant_id, &faults).unwrap(),
        }
    }

    /// At the demo authority, stamps still on their way count too.
    pub fn issued(&self, tenant_id: Uuid) -> Vec<Issued> {
        let of_double = self.double.lock().as_ref().map(Double::issued);
        of_double.unwrap_or_else(|| self.authority.issued(tenant_id, self.now() + TimeDelta::days(1)).unwrap())
    }

    /// The demo authority has none.
    pub fn at_desk<T>(&self, work: impl FnOnce(&mut Desk) -> T) -> Option<T> {
        self.double.lock().as_mut().map(|double| work(&mut double.desk))
    }

    pub fn now(&self) -> DateTime<Utc> {
        self.state.lock().true_time()
    }

    /// Straight from the ledger, past every use case.
    pub fn read<T>(&self, tenant: &Tenant, work: impl FnOnce(&Read) -> sello_ledger::Result<T>) -> T {
        self.ledger.of_tenant(tenant.id).read(work).unwrap()
    }

    /// The journal alone is enough to make the ledger again.
    pub fn assert_rebuilds(&self) {
        let rebuilt = Ledger::rebuilt_from(&self.ledger).unwrap();
        assert_eq!(rebuilt.differences(&self.ledger).unwrap(), Vec::<String>::new());
    }

    pub fn is_alive(&self) -> bool {
        !self.state.lock().crashed
    }

    /// Only a power cut or a plain "not now" may stand in the way.
    pub fn accept<T>(&self, result: Result<T, Error>) -> Option<T> {
        match result {
            _ if !self.is_alive() => None,
            Ok(value) => Some(value),
            Err(Error::Conflict { .. }) => None,
            Err(error) => panic!("{error}"),
        }
    }

    /// The machine sleeps: time passes, and no timer notices.
    pub fn suspend(&self, time: Duration) {
        self.state.lock().slept += time;
    }

    /// A shop with no workers, whose commits never crash.
    pub fn inspector(&self) -> Arc<DataFolder> {
        self.shop(self.ledger.clone())
    }

    /// One run of the process, ended by a kill. `None` if the power went before `work` was done.
    pub fn life<T>(&self, work: impl AsyncFnOnce(Arc<DataFolder>) -> T) -> Option<T> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build().unwrap();
        runtime.block_on(async {
            let shop = self.switch_on();
            shop.start_workers().unwrap();
            let result = tokio::select! {
                biased;
                () = async { while self.is_alive() { self.power_cut.notified().await } } => None,
                value = work(shop) => self.is_alive().then_some(value),
            };
            let mut state = self.state.lock();
            state.before_life = state.before_life + state.uptime();
            (state.born, state.slept) = (None, Duration::ZERO);
            result
        })
    }

    fn boot(&self) {
        let mut state = self.state.lock();
        state.before_life = state.before_life + state.uptime();
        (state.born, state.slept, state.crashed) = (Some(Instant::now()), Duration::ZERO, false);
        state.life += 1;
    }

    /// On disk, real time decides how many commits the digest takes. So that a seed still replays, the power can go
    /// only around the first commit after one that had records.
    fn pass_commit(&self, commit: Commit) -> bool {
        let mut state = self.state.lock();
        if commit == Commit::About {
            let sizes =
                |folder: &PathBuf| folder.read_dir().unwrap().map(|it| it.unwrap().metadata().unwrap().len()).sum();
            let bytes: Option<u64> = state.witness_folder.as_ref().map(sizes);
            state.is_commit_counted = bytes != Some(state.witnessed_bytes);
            state.witnessed_bytes = bytes.unwrap_or(0);
        }
        if !state.is_commit_counted {
            return !state.crashed;
        }
        drop(state);
        self.pass_boundary()
    }

    fn pass_boundary(&self) -> bool {
        let mut state = self.state.lock();
        if !state.crashed {
            state.crashed = state.crash_at == Some(state.boundaries);
            state.boundaries += 1;
        }
        if state.crashed {
            self.power_cut.notify_one();
        }
        !state.crashed
    }

    fn shop(&self, ledger: Ledger) -> Arc<DataFolder> {
        DataFolder::new(ledger, self.parts())
    }

    pub fn parts(&self) -> Parts {
        let mut key_stores = Vec::from_iter(self.state.lock().keychain.as_ref().map(|open| open()));
        key_stores.push(Arc::new(self.clone()));
        Parts {
            host: Arc::new(self.clone()),
            transport: Arc::new(self.clone()),
            carrier: Arc::new(ToProviders(self.clone())),
            network: Arc::new(self.socket.clone()),
            demo_authority: self.authority.clone(),
            key_stores,
            on_migration: None,
            folder: self.state.lock().folder.clone().map(|path| FolderPath::at(Some(path)).unwrap()),
        }
    }

    async fn carry(&self, request: HttpRequest, timeout: Duration) -> Answer {
        if !self.is_alive() {
            return std::future::pending().await;
        }
        let route = demo::route(&request.url).map(|(tenant_id, path)| (tenant_id, path.to_owned()));
        let is_probe =
            request.url.ends_with("/status") || request.url.ends_with("?survey") || doubles::is_probe(&request.body);
        let (transit, index) = {
            let mut state = self.state.lock();
            let longest = if state.rng.f64() < state.crawling { timeout.as_millis() as u64 } else { 40 };
            let (tenant_id, life, at) = (route.as_ref().map(|it| it.0), state.life, state.true_time());
            let (url, body) = (request.url.clone(), request.body.clone());
            if is_probe {
                (state.probes, state.last_probe) = (state.probes + 1, body);
            } else {
                state.packets.push(Packet { tenant_id, life, at, url, body, reply: None });
            }
            (Duration::from_millis(state.rng.u64(1..longest)), state.packets.len())
        };
        // Handed over at once but dated on arrival, so it still arrives if the till dies meanwhile.
        let (answer, delay) = match route {
            Some((tenant_id, path)) => self.to_demo(tenant_id, &path, request, self.now() + transit),
            None => self.to_double(request, self.now() + transit),
        };
        let Some(delay) = delay else { return answer };
        tokio::time::sleep((transit + delay).min(timeout)).await;
        match &answer {
            Answer::Whole(_) if transit + delay >= timeout => return no_reply(),
            Answer::Whole(reply) if !is_probe => self.state.lock().packets[index - 1].reply = Some(reply.body.clone()),
            _ => {}
        }
        answer
    }

    /// With the authority's delay, or `None` if the request fails at once.
    fn to_demo(
        &self,
        tenant_id: Uuid,
        path: &str,
        request: HttpRequest,
        arrival: DateTime<Utc>,
    ) -> (Answer, Option<Duration>) {
        if self.authority.faults(tenant_id).unwrap().down {
            return (Answer::NotSent(Message::verbatim("connection refused")), None);
        }
        if self.state.lock().swallows_submissions && path.ends_with("/documents") {
            return (no_reply(), None);
        }
        let mut http = http::Request::builder().method(request.method).uri(path);
        for (name, value) in &request.secret_headers {
            http = http.header(name, value);
        }
        let handled = self.authority.handle(&http.body(request.body).unwrap(), arrival);
        let Served::Reply(response) = handled.answer else { return (no_reply(), Some(handled.delay)) };
        (whole(response.status().as_u16(), response.into_body()), Some(handled.delay))
    }

    fn to_double(&self, request: HttpRequest, arrival: DateTime<Utc>) -> (Answer, Option<Duration>) {
        let mut double = self.double.lock();
        let double = double.as_mut().unwrap();
        let url = request.url.clone();
        if double.is_down(&url) {
            return (Answer::NotSent(Message::verbatim("connection refused")), None);
        }
        let answer = match &*self.wire.lock() {
            Some(wire) => wire.carry(request, |body| double.handle(&url, body, arrival)),
            None => double
                .handle(&url, &request.body, arrival)
                .map_or(no_reply(), |(status, body)| whole(status, body.into())),
        };
        (answer, Some(double.delay()))
    }
}

fn whole(status: u16, body: Vec<u8>) -> Answer {
    Answer::Whole(HttpReply { status, headers: Vec::new(), body })
}

fn no_reply() -> Answer {
    Answer::Broken { error: Message::verbatim("no reply"), partial: None }
}

impl Transport for World {
    fn send(&self, request: HttpRequest, timeout: Duration) -> Pin<Box<dyn Future<Output = Answer> + Send + '_>> {
        Box::pin(self.carry(request, timeout))
    }
}

impl Host for World {
    fn clocks(&self) -> MachineTime {
        let state = self.state.lock();
        MachineTime { system: state.true_time() + state.system_error, monotonic: state.uptime() }
    }

    fn fill_random(&self, bytes: &mut [u8]) -> sello_shop::Result<()> {
        self.state.lock().rng.fill(bytes);
        Ok(())
    }

    fn free_bytes(&self, _: &Path) -> Option<u64> {
        self.state.lock().free_bytes
    }

    /// Any folder named `usb` is a drive of its own.
    fn drive_of(&self, path: &Path) -> Option<String> {
        path.exists().then(|| path.iter().any(|part| part == "usb").to_string())
    }

    fn machine_id(&self) -> String {
        self.state.lock().machine_id.clone()
    }

    fn witness_folder(&self) -> Option<PathBuf> {
        self.state.lock().witness_folder.clone()
    }
}

impl KeyStore for World {
    fn load(&self) -> io::Result<Option<String>> {
        Ok(self.state.lock().master_keys.clone())
    }

    /// Saving a key is a commit too, and the power can go on either side of it.
    fn save(&self, keys: &str) -> io::Result<()> {
        let is_watched = self.state.lock().born.is_some();
        let pass = || if !is_watched || self.pass_boundary() { Ok(()) } else { Err(io::Error::other("power cut")) };
        pass()?;
        self.state.lock().master_keys = Some(keys.to_owned());
        pass()
    }
}
