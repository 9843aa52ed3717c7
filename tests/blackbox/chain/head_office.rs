//! Office processes behind a stand-in for a load balancer.

use std::{
    io::{self, BufRead, BufReader},
    net::{Shutdown, TcpListener, TcpStream},
    ops::Deref,
    process::{Child, Stdio},
    sync::{Arc, Mutex},
    thread,
};

use super::{
    database::{Postgres, office_command},
    id_of, shop_called,
};
use crate::support::*;

pub struct HeadOffice {
    processes: Vec<(Child, String)>,
    /// The addresses that the balancer deals connections to, in turn.
    behind: Arc<Mutex<Vec<String>>>,
    pub postgres: Postgres,
    /// With a full key of the first chain's.
    api: Api,
    chain_id: String,
}

fn join(mut from: TcpStream, mut to: TcpStream) {
    thread::spawn(move || {
        let _ = io::copy(&mut from, &mut to);
        let _ = to.shutdown(Shutdown::Both);
    });
}

fn balance(listener: TcpListener, behind: Arc<Mutex<Vec<String>>>) {
    for (turn, caller) in listener.incoming().flatten().enumerate() {
        let addresses = behind.lock().unwrap().clone();
        let mut in_turn = addresses.iter().cycle().skip(turn % addresses.len().max(1)).take(addresses.len());
        if let Some(process) = in_turn.find_map(|address| TcpStream::connect(address).ok()) {
            [&caller, &process].iter().for_each(|socket| socket.set_nodelay(true).unwrap());
            join(caller.try_clone().unwrap(), process.try_clone().unwrap());
            join(process, caller);
        }
    }
}

impl HeadOffice {
    pub fn with_processes(count: usize) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let api = Api { url: format!("http://{}", listener.local_addr().unwrap()), ..Api::default() };
        let behind = Arc::<Mutex<Vec<String>>>::default();
        let mut office =
            Self { processes: vec![], behind: behind.clone(), postgres: Postgres::new(), api, chain_id: String::new() };
        thread::spawn(move || balance(listener, behind));
        office.api.key = run(&mut office_command(&office.postgres.url(), "key create")).trim().into();
        office.chain_id = run(&mut office_command(&office.postgres.url(), "chain list"))[..36].into();
        (0..count).for_each(|_| office.start_process());
        office
    }

    pub fn new() -> Self {
        Self::with_processes(1)
    }

    pub fn start_process(&mut self) {
        let mut command = office_command(&self.postgres.url(), "serve --listen 127.0.0.1:0");
        let mut process = command.env("SELLO_LOG", "error").stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let url = line.strip_prefix("listening on ").unwrap().to_owned();
        self.behind.lock().unwrap().push(url["http://".len()..].into());
        self.processes.push((process, url));
    }

    /// The oldest.
    pub fn kill_process(&mut self) {
        let (mut process, _) = self.processes.remove(0);
        self.behind.lock().unwrap().remove(0);
        process.kill().unwrap();
        process.wait().unwrap();
    }

    /// Past the balancer.
    pub fn process(&self, at: usize) -> Api {
        Api { url: self.processes[at].1.clone(), ..self.api.clone() }
    }

    /// For the first chain, unless the arguments name another.
    pub fn cli(&self, arguments: &str) -> String {
        let chain = if arguments.contains("--chain") { String::new() } else { format!(" --chain {}", self.chain_id) };
        run(&mut office_command(&self.postgres.url(), &format!("{arguments}{chain}"))).trim().into()
    }

    pub fn enrol(&self, site: &Site) {
        site.cli(&format!("enrol {} {}", self.url, self.cli("invite")));
    }

    /// A demo shop that is enrolled and served.
    pub fn shop(&self, name: &str) -> Site {
        let mut site = shop_called(name);
        self.enrol(&site);
        site.start();
        site
    }

    pub fn health_of(&self, site: &Site) -> Value {
        let id = id_of(site);
        rows(&self.get("/v1/board?limit=100")["shops"]).iter().find(|it| it["shop"]["id"] == id).unwrap().clone()
    }

    /// The shops have the office's version, and the office has their records.
    pub fn once_level_with(&self, sites: &[&Site]) {
        for site in sites {
            until("the shop and the office level", || {
                let at_office = self.try_send("GET", "/v1/board", None, &[]).unwrap_or_default().1["version"].take();
                let enrolment = site.get("/v1/office")["enrolment"].take();
                enrolment["version"] == at_office && enrolment["unsent"] == 0
            });
        }
    }

    #[track_caller]
    pub fn product(&self, search: &str) -> Value {
        self.get(&format!("/v1/products?search={search}"))["data"][0].take()
    }
}

impl Deref for HeadOffice {
    type Target = Api;

    fn deref(&self) -> &Api {
        &self.api
    }
}

impl Drop for HeadOffice {
    fn drop(&mut self) {
        while !self.processes.is_empty() {
            self.kill_process();
        }
    }
}
