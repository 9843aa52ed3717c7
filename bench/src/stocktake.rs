//! A stocktake of a whole shop: every product scanned, the differences reviewed, and all of it applied while a till sells.

use std::{path::Path, time::Duration};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::{
    Sizes,
    figures::{Samples, Target, report},
    goods,
    server::{Server, new_key},
};

const COUNTER_GAP: Duration = Duration::from_millis(20);
const LOOKS: usize = 20;

pub async fn run(folder: &Path, sizes: &Sizes) -> Result<()> {
    let scratch = tempfile::tempdir_in(folder)?;
    let (data, lines) = (scratch.path(), sizes.counted);
    goods::found_shop_in(data, lines.max(goods::RANGE)).await?;
    let server = Server::start(data, &new_key(data).await?).await?;
    let opened = server.api.post("/v1/stocktakes", json!({})).await?;
    let stocktake = format!("/v1/stocktakes/{}", opened["id"].as_str().context("no stocktake")?);

    let mut scans = Samples::default();
    for product in 0..lines {
        let scan = json!({"barcode": goods::barcode(product), "quantity": 1 + product % 40});
        scans.time(server.api.post(&format!("{stocktake}/counts"), scan)).await?;
    }
    let last_scans = Samples(scans.0.split_off(lines - lines / 10));
    report(
        &format!("A scan among the last tenth of {lines}, p99"),
        last_scans.percentile(99),
        "ms",
        Target::AtMost(16.0),
    );

    for (work, part) in [
        ("The latest counts", "counts?limit=30"),
        ("The largest differences", "counts?differing=true&limit=50"),
        ("Their totals", "review"),
    ] {
        let mut looks = Samples::default();
        for _ in 0..LOOKS {
            looks.time(server.api.get(&format!("{stocktake}/{part}"))).await?;
        }
        report(&format!("{work}, median"), looks.median(), "ms", Target::AtMost(100.0));
    }

    let api = server.api.clone();
    let applying = tokio::spawn(async move { api.post(&format!("{stocktake}/apply"), json!({})).await });
    let (mut whole, mut sales, mut dice) = (Samples::default(), Samples::default(), fastrand::Rng::with_seed(1));
    let selling = async {
        while !applying.is_finished() {
            tokio::time::sleep(COUNTER_GAP).await;
            sales.time(server.api.sell_stamped(&mut dice)).await?;
        }
        applying.await?
    };
    ensure!(whole.time(selling).await?["status"] == "applied", "it was not applied");
    report(&format!("Applying {lines} differences"), whole.median() / 1_000.0, "s", Target::None);
    report(
        &format!("The slowest of {} sales during that", sales.0.len()),
        sales.percentile(100),
        "ms",
        Target::AtMost(50.0),
    );
    server.stop().await
}
