//! What the longest product list costs the counter: first as new products, then as new prices for all of them.

use std::{path::Path, time::Duration};

use anyhow::{Result, ensure};
use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::json;

use crate::{
    Sizes,
    figures::{Samples, Target, report},
    goods, process,
    server::{Server, new_key},
};

const COUNTER_GAP: Duration = Duration::from_millis(20);

pub async fn run(folder: &Path, sizes: &Sizes) -> Result<()> {
    let scratch = tempfile::tempdir_in(folder)?;
    let data = scratch.path();
    goods::found_shop_in(data, goods::RANGE).await?;
    let server = Server::start(data, &new_key(data).await?).await?;
    let (rows, mut dice) = (sizes.imported, fastrand::Rng::with_seed(1));
    let (mut imports, mut sales) = (Samples::default(), Samples::default());
    for extra_cents in [0, 1] {
        let (api, file) = (server.api.clone(), BASE64_STANDARD.encode(goods::list(rows, extra_cents)));
        let importing = tokio::spawn(async move { api.post("/v1/catalogue/import", json!({"file": file})).await });
        let selling = async {
            while !importing.is_finished() {
                tokio::time::sleep(COUNTER_GAP).await;
                sales.time(server.api.sell_stamped(&mut dice)).await?;
            }
            importing.await?
        };
        let outcome = imports.time(selling).await?;
        ensure!(outcome[if extra_cents == 0 { "added" } else { "changed" }] != 0, "nothing was imported");
    }
    report(
        &format!("Importing {rows} products, the slower of two"),
        imports.percentile(100) / 1_000.0,
        "s",
        Target::None,
    );
    report("A sale during that, median", sales.median(), "ms", Target::None);
    report(&format!("The slowest of those {} sales", sales.0.len()), sales.percentile(100), "ms", Target::AtMost(50.0));
    report("`sello serve` during that, at its peak", process::peak_memory(server.pid()?)?, "MB", Target::AtMost(150.0));
    server.stop().await
}
