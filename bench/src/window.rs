//! The real window under Xvfb, beside an empty Tauri window, through WebKitWebDriver.

use std::{
    net::TcpListener,
    path::Path,
    process::Stdio,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use reqwest::Method;
use serde_json::{Value, json};
use tokio::process::{Child, Command};

use crate::{
    Sizes,
    figures::{Samples, Target, ms_since, report},
    goods, process,
    server::Api,
};

const PAGE_SCRIPT: &str = include_str!("page.js");
const READY_TO_SCAN: &str = "body:has(.search input:focus):has(.shelf li)";
const SETTLE: Duration = Duration::from_secs(3);

struct Window {
    driver: Child,
    api: Api,
    session: String,
    start_ms: f64,
}

impl Window {
    async fn open(program: &str, data: &Path, display: &str, ready: &str) -> Result<Self> {
        let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
        let driver = Command::new("WebKitWebDriver")
            .arg(format!("--port={port}"))
            .envs([("DISPLAY", display), ("GDK_BACKEND", "x11"), ("TAURI_WEBVIEW_AUTOMATION", "true")])
            .env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/no-bus", data.display()))
            .envs([("HOME", data), ("SELLO_DATA", data)])
            .stderr(Stdio::null())
            .kill_on_drop(true)
            .spawn()?;
        let (api, start) = (Api::new(&format!("http://127.0.0.1:{port}"), "")?, Instant::now());
        while api.get("/status").await.is_err() {
            ensure!(start.elapsed().as_secs() < 30, "WebKitWebDriver did not start");
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        let (browser, start) = (json!({"binary": process::binary(program)?}), Instant::now());
        let wanted = json!({"capabilities": {"alwaysMatch": {"webkitgtk:browserOptions": browser}}});
        let session = api.post("/session", wanted).await?["value"]["sessionId"].take();
        let session = format!("/session/{}", session.as_str().context("no session")?);
        let window = Self { driver, api, session, start_ms: 0.0 };
        window.call("shown", ready).await?;
        Ok(Self { start_ms: ms_since(start), ..window })
    }

    async fn call(&self, function: &str, argument: &str) -> Result<Value> {
        let script =
            json!({"script": format!("{PAGE_SCRIPT} return bench.{function}(arguments[0])"), "args": [argument]});
        Ok(self.api.post(&format!("{}/execute/sync", self.session), script).await?["value"].take())
    }

    /// Adds the times until the change is laid out, and until the frame that shows it has been drawn.
    async fn time(&self, function: &str, argument: &str, samples: &mut [Samples; 2]) -> Result<()> {
        let times: [f64; 2] = serde_json::from_value(self.call(function, argument).await?)?;
        samples.iter_mut().zip(times).for_each(|(samples, ms)| samples.0.push(ms));
        Ok(())
    }

    fn pids(&self) -> Vec<u32> {
        self.driver.id().map(process::descendants).unwrap_or_default()
    }

    async fn settled_memory(&self) -> Result<f64> {
        tokio::time::sleep(SETTLE).await;
        self.pids().into_iter().map(|pid| process::memory(pid, "Pss")).sum()
    }

    async fn close(mut self) -> Result<()> {
        let pids = self.pids();
        drop(self.api.bytes(Method::DELETE, &self.session, Value::Null).await);
        Command::new("kill").arg("-9").args(pids.iter().map(u32::to_string)).stderr(Stdio::null()).status().await?;
        self.driver.kill().await?;
        // A till that starts while the last still holds the data folder would quit at once.
        while pids.iter().any(|pid| process::is_running(*pid)) {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        Ok(())
    }
}

pub async fn run(folder: &Path, sizes: &Sizes) -> Result<()> {
    let scratch = tempfile::tempdir_in(folder)?;
    let data = scratch.path();
    goods::found_shop_in(data, sizes.products).await?;
    let screen = ["-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"];
    let (_screen, number) = process::start(Command::new("Xvfb").args(screen)).await?;
    let display = format!(":{number}");

    let mut figures = [(); 2].map(|()| (Samples::default(), Samples::default()));
    for _ in 0..sizes.starts {
        let programs = [("empty-window", "p"), ("sello-desktop", READY_TO_SCAN)];
        for ((program, ready), (starts, memory)) in programs.into_iter().zip(&mut figures) {
            let window = Window::open(program, data, &display, ready).await?;
            starts.0.push(window.start_ms);
            memory.0.push(window.settled_memory().await?);
            window.close().await?;
        }
    }
    let [(empty_starts, empty_memory), (starts, memory)] = figures;
    let beside_empty = |most, empty: &Samples| Target::Times(most, "an empty window", empty.median());
    report("Start → ready to scan, median", starts.median(), "ms", beside_empty(1.5, &empty_starts));
    report("The window's memory, PSS", memory.median(), "MB", beside_empty(1.25, &empty_memory));

    let window = Window::open("sello-desktop", data, &display, READY_TO_SCAN).await?;
    tokio::time::sleep(Duration::from_secs(sizes.idle_s / 2)).await;
    report("The window when idle", process::idle_percent(&window.pids(), sizes.idle_s).await, "%", Target::AtMost(1.0));
    let (mut dice, mut scans, mut searches) = (fastrand::Rng::with_seed(4), Default::default(), Default::default());
    for _ in 0..sizes.samples.div_ceil(100) {
        for line in 0..10 {
            window.time("scan", &goods::barcode(dice.usize(..sizes.products / 10) * 10 + line), &mut scans).await?;
        }
        window.call("emptyBasket", "").await?;
        let name: Vec<char> = goods::name(dice.usize(..sizes.products)).chars().collect();
        for typed in (1..=name.len()).map(|count| String::from_iter(&name[..count])).filter(|it| !it.ends_with(' ')) {
            window.time("search", &typed, &mut searches).await?;
        }
        window.call("search", "").await?;
    }
    let [laid_out, drawn]: [Samples; 2] = scans;
    let work = format!("Scan → line painted, {} products and {} offers, p95", sizes.products, goods::OFFERS);
    report(&work, drawn.percentile(95), "ms", Target::AtMost(23.0));
    report("The same until it is laid out, p95", laid_out.percentile(95), "ms", Target::AtMost(6.0));
    let [laid_out, drawn]: [Samples; 2] = searches;
    report("Key → search results painted, p95", drawn.percentile(95), "ms", Target::AtMost(30.0));
    report("The same until it is laid out, p95", laid_out.percentile(95), "ms", Target::None);
    window.close().await
}
