//! The same work on a young ledger and an old one, in turns.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Result, ensure};
use chrono::{Days, Utc};
use reqwest::Method;
use serde_json::{Value, json};

use crate::{
    Sizes,
    figures::{Samples, Target, report},
    fill, goods,
    server::{Api, Server, new_key},
};

const SALES_IN_A_SHIFT: usize = 20;

type Timings = BTreeMap<&'static str, Samples>;

async fn work_a_shift(api: &Api, timings: &mut Timings, dice: &mut fastrand::Rng) -> Result<()> {
    api.post("/v1/shift", json!({"float": "100"})).await?;
    for _ in 0..SALES_IN_A_SHIFT {
        let basket =
            api.post("/v1/basket/lines", json!({"barcode": goods::barcode(dice.usize(..goods::RANGE))})).await?;
        let payments = json!([{"method": "card", "amount": basket["total"]}]);
        api.post("/v1/basket/pay", json!({"basket_id": basket["id"], "payments": payments})).await?;
        timings.entry("A sale").or_default().time(api.sell_stamped(dice)).await?;
    }
    timings.entry("Z report").or_default().time(api.post("/v1/shift/close", json!({"counted": "100"}))).await?;
    for _ in 0..SALES_IN_A_SHIFT {
        for (work, path) in [
            ("History search by number", format!("/v1/transactions?search=T1-{:06}", dice.usize(1..=10))),
            ("History search by item", format!("/v1/transactions?search={}", goods::name(dice.usize(..goods::RANGE)))),
            ("Queue list", "/v1/retry-queue".into()),
            ("Queue stats", "/v1/retry-queue/stats".into()),
        ] {
            timings.entry(work).or_default().time(api.bytes(Method::GET, &path, Value::Null)).await?;
        }
    }
    Ok(())
}

pub async fn run(folder: &Path, sizes: &Sizes) -> Result<()> {
    let [few, many] = sizes.ledgers;
    let folders = [fill::ledger_of(folder, few).await?, fill::ledger_of(folder, many).await?];
    let keys = [new_key(&folders[0]).await?, new_key(&folders[1]).await?];
    let (mut timings, mut dice) = ([Timings::new(), Timings::new()], fastrand::Rng::with_seed(3));
    for _ in 0..sizes.starts {
        for ((data, key), timings) in folders.iter().zip(&keys).zip(&mut timings) {
            let server = timings.entry("Start-up").or_default().time(Server::start(data, key)).await?;
            work_a_shift(&server.api, timings, &mut dice).await?;
            server.stop().await?;
        }
    }
    for ((work, young), old) in timings[0].iter().zip(timings[1].values()) {
        let target = Target::Times(1.5, "the young ledger", young.median());
        report(&format!("{work} at {many} sales, median"), old.median(), "ms", target);
    }

    let server = Server::start(&folders[1], &keys[1]).await?;
    let (mut reports, mut sales) = (Samples::default(), Samples::default());
    let year = format!("/v1/analytics?from={}", Utc::now().date_naive() - Days::new(364));
    for _ in 0..sizes.starts {
        let mut reporting = std::pin::pin!(reports.time(server.api.get(&year)));
        let selling = async {
            loop {
                if let Err(error) = sales.time(server.api.sell_stamped(&mut dice)).await {
                    break error;
                }
            }
        };
        tokio::select! {
            report = &mut reporting => ensure!(report?["total"]["count"].as_u64() > Some(many as u64 / 6), "a year is missing"),
            error = selling => return Err(error),
        }
    }
    report(&format!("A year's report at {many} sales, median"), reports.median(), "ms", Target::AtMost(1_000.0));
    report("A sale during that, p99", sales.percentile(99), "ms", Target::None);
    server.stop().await
}
