//! The service over HTTP: one sale, many tills, a backlog, and what it all costs in memory and disk.

use std::{path::Path, time::Instant};

use anyhow::Result;
use reqwest::Method;
use rusqlite::Connection;
use serde_json::{Value, json};
use tokio::task::JoinSet;

use crate::{
    Sizes,
    figures::{Samples, Target, floor, report},
    goods, process,
    server::{Api, Server, new_key},
};

const TILLS: usize = 16;
/// A counter that sells during the drain rests this long between sales.
const COUNTER_GAP: std::time::Duration = std::time::Duration::from_millis(10);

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

pub async fn run(folder: &Path, sizes: &Sizes) -> Result<()> {
    let scratch = tempfile::tempdir_in(folder)?;
    let data = scratch.path();
    goods::found_shop_in(data, goods::RANGE).await?;
    // The file's own length would leave out what is still in the log.
    let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
    let ledger_bytes = || Connection::open(data.join("ledger.db"))?.query_row(sql, [], |row| row.get::<_, f64>(0));
    let empty = ledger_bytes()?;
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
    report("Stamped sales from 16 tills", rate, "/s", Target::AtLeast(500.0));
    report(&format!("`sello serve` after {} sales, resident", sizes.steady_sales), late, "MB", Target::AtMost(40.0));
    report("The same, flat", late, "MB", Target::Times(1.1, "after a quarter of them", early));
    api.get("/v1/analytics").await?;
    let per_sale = (ledger_bytes()? - empty) / 1_000.0 / (4 * quarter + sizes.samples) as f64;
    report("Disk for a five-line sale with its evidence", per_sale, "KB", Target::AtMost(6.0));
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
    let start = Instant::now();
    sell_from(api, tills, sizes.backlog, "provisional").await?;
    report("Sales while the backlog builds", sizes.backlog as f64 / start.elapsed().as_secs_f64(), "/s", Target::None);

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
    report(&format!("Draining a backlog of {}", sizes.backlog), rate, "/s", Target::AtLeast(500.0));
    report("A sale during that, p99", busy.percentile(99), "ms", Target::Times(2.0, "idle", idle.percentile(99)));
    Ok(())
}
