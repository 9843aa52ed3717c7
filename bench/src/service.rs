//! The service over HTTP: one sale, many tills, a backlog, and what it all costs in memory and disk.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use anyhow::Result;
use reqwest::Method;
use serde_json::{Value, json};
use tokio::task::JoinSet;

use crate::{
    Sizes,
    figures::{Samples, Target, floor, ledger_bytes, report},
    goods, process,
    server::{Api, Server, new_key},
};

const TILLS: usize = 16;
/// A counter that sells during the drain rests this long between sales.
const COUNTER_GAP: Duration = Duration::from_millis(10);

/// Each till sells its share, one sale after another.
async fn sell_from(api: &Api, tills: &[Value], sales: usize, outcome: &'static str) -> Result<()> {
    let mut selling = JoinSet::new();
    for (seed, till) in (0..).zip(tills) {
        let (api, till, share) = (api.clone(), till.clone(), sales / tills.len());
        selling.spawn(async move {
            let mut dice = fastrand::Rng::with_seed(seed);
            for _ in 0..share {
                let mut order = goods::order(&mut dice);
                order["till_id"] = till.clone();
                api.sell(order, outcome).await?;
            }
            Ok(())
        });
    }
    selling.join_all().await.into_iter().collect()
}

async fn sell_unstamped(api: &Api, sales: usize) -> Result<Samples> {
    let (mut dice, mut samples) = (fastrand::Rng::with_seed(3), Samples::default());
    for _ in 0..sales {
        samples.time(api.sell(goods::order(&mut dice), "provisional")).await?;
    }
    Ok(samples)
}

pub async fn run(folder: &Path, sizes: &Sizes) -> Result<()> {
    let scratch = tempfile::tempdir_in(folder)?;
    let data = scratch.path();
    goods::found_shop_in(data, goods::RANGE).await?;
    let empty = ledger_bytes(data)?;
    let server = Server::start(data, &new_key(data).await?).await?;
    let (api, pid, mut dice) = (&server.api, server.pid()?, fastrand::Rng::with_seed(1));
    api.send(Method::PATCH, "/v1/policy", json!({"queue_limit": sizes.backlog * 2, "counter_wait_ms": 30_000})).await?;
    let mut tills = Vec::new();
    for at in 0..TILLS {
        tills.push(api.post("/v1/tills", json!({"name": format!("Lane {at}")})).await?["id"].take());
    }

    let mut alone = Samples::default();
    for _ in 0..sizes.samples {
        alone.time(api.sell_stamped(&mut dice)).await?;
    }
    let target = Target::Times(12.0, "the floor", floor(folder, sizes.samples)?);
    report("POST a sale → stamped reply, median", alone.median(), "ms", target);

    let (start, quarter) = (Instant::now(), (sizes.steady_sales / 4).next_multiple_of(TILLS));
    sell_from(api, &tills, quarter, "stamped").await?;
    let early = process::memory(pid, "Rss")?;
    sell_from(api, &tills, 3 * quarter, "stamped").await?;
    let (rate, late) = (4.0 * quarter as f64 / start.elapsed().as_secs_f64(), process::memory(pid, "Rss")?);
    report("Stamped sales from 16 tills", rate, "/s", Target::AtLeast(1_000.0));
    report(&format!("`sello serve` after {} sales, resident", sizes.steady_sales), late, "MB", Target::AtMost(40.0));
    report("The same, flat", late, "MB", Target::Times(1.1, "after a quarter of them", early));
    report("The part that is not the program's own files", process::memory(pid, "Anonymous")?, "MB", Target::None);
    api.get("/v1/analytics").await?;
    let per_sale = (ledger_bytes(data)? - empty) / 1_000.0 / (4 * quarter + sizes.samples) as f64;
    report("Disk for a five-line sale with its evidence", per_sale, "KB", Target::AtMost(3.0));
    tokio::time::sleep(Duration::from_secs(sizes.idle_s / 2)).await;
    report("`sello serve` when idle", process::idle_percent(&[pid], sizes.idle_s).await, "%", Target::AtMost(1.0));

    drain(api, &tills, sizes).await?;
    server.stop().await
}

async fn drain(api: &Api, tills: &[Value], sizes: &Sizes) -> Result<()> {
    let (mut dice, mut idle, mut busy) = (fastrand::Rng::with_seed(2), Samples::default(), Samples::default());
    for _ in 0..sizes.samples / 2 {
        idle.time(api.sell_stamped(&mut dice)).await?;
        tokio::time::sleep(COUNTER_GAP).await;
    }
    api.send(Method::PUT, "/v1/demo-authority/faults", json!({"down": true})).await?;
    api.until_link("down").await?;
    let timed = sizes.backlog / 20;
    let shallow = sell_unstamped(api, timed).await?;
    sell_from(api, tills, sizes.backlog - 2 * timed, "provisional").await?;
    let deep = sell_unstamped(api, timed).await?;
    let target = Target::Times(1.2, "the first of them", shallow.median());
    report(&format!("The last sales of a backlog of {}, median", sizes.backlog), deep.median(), "ms", target);

    let start = Instant::now();
    api.send(Method::PUT, "/v1/demo-authority/faults", json!({})).await?;
    api.until_link("up").await?;
    loop {
        for _ in 0..20 {
            busy.time(api.sell_stamped(&mut dice)).await?;
            tokio::time::sleep(COUNTER_GAP).await;
        }
        if api.get("/v1/status").await?["queue"]["unsent"] == 0 {
            break;
        }
    }
    let rate = sizes.backlog as f64 / start.elapsed().as_secs_f64();
    report(&format!("Draining a backlog of {}", sizes.backlog), rate, "/s", Target::AtLeast(1_000.0));
    report("A sale during that, p99", busy.percentile(99), "ms", Target::Times(2.0, "idle", idle.percentile(99)));
    Ok(())
}
