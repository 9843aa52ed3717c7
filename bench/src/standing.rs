//! A standing till beside a lone one, and how fast it catches up with its home.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use anyhow::Result;
use tokio::time::sleep;

use crate::{
    Sizes,
    figures::{Samples, Target, report},
    goods, process,
    server::{Api, Server, join, new_key},
};

/// A hundred times a cashier's pace. Without any rest, the home's work on the same two cores would be measured too.
const COUNTER_GAP: Duration = Duration::from_millis(10);

async fn start(data: &Path) -> Result<Server> {
    Server::start(data, &new_key(data).await?).await
}

async fn sales_at(api: &Api) -> Result<u64> {
    Ok(api.get("/v1/transactions?limit=1").await?["total"].as_u64().unwrap_or_default())
}

async fn until_level(behind: &Api, ahead: &Api, look_every: Duration) -> Result<()> {
    let all = sales_at(ahead).await?;
    while sales_at(behind).await? < all {
        sleep(look_every).await;
    }
    Ok(())
}

pub async fn run(folder: &Path, sizes: &Sizes) -> Result<()> {
    let scratch = tempfile::tempdir_in(folder)?;
    let [lone_data, home_data, till_data] = ["lone", "home", "till"].map(|name| scratch.path().join(name));
    goods::found_shop_in(&lone_data, goods::RANGE).await?;
    goods::found_shop_in(&home_data, goods::RANGE).await?;
    let (lone, home) = (start(&lone_data).await?, start(&home_data).await?);
    join(&till_data, &home.api).await?;
    let till = start(&till_data).await?;
    let mut dice = fastrand::Rng::with_seed(1);

    // They take turns, so that both meet the same disk.
    let (mut alone, mut standing) = (Samples::default(), Samples::default());
    for _ in 0..sizes.samples {
        for (samples, server) in [(&mut alone, &lone), (&mut standing, &till)] {
            samples.time(server.api.sell_stamped(&mut dice)).await?;
            sleep(COUNTER_GAP).await;
        }
    }
    let target = Target::Times(1.1, "a lone till", alone.median());
    report("POST a sale at a standing till → stamped reply, median", standing.median(), "ms", target);

    let mut delays = Samples::default();
    for _ in 0..sizes.starts {
        till.api.sell_stamped(&mut dice).await?;
        delays.time(until_level(&home.api, &till.api, COUNTER_GAP)).await?;
    }
    report("That sale is at the home, slowest", delays.percentile(100), "ms", Target::AtMost(2_000.0));

    till.stop().await?;
    for _ in 0..sizes.week {
        home.api.sell_stamped(&mut dice).await?;
    }
    let started = Instant::now();
    let till = start(&till_data).await?;
    until_level(&till.api, &home.api, 10 * COUNTER_GAP).await?;
    let rate = sizes.week as f64 / started.elapsed().as_secs_f64();
    report(&format!("A till catches up on a week of {} sales", sizes.week), rate, "/s", Target::None);
    report("Its memory meanwhile, at the peak", process::peak_memory(till.pid()?)?, "MB", Target::None);
    for server in [till, home, lone] {
        server.stop().await?;
    }
    Ok(())
}
