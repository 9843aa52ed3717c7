//! A head office on a PostgreSQL of its own, with a chain of simulated shops connected to it.

mod head_office;
mod models;
mod shops;

use std::{
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use tokio::{sync::Semaphore, task::JoinSet};

use self::{
    head_office::HeadOffice,
    models::{Model, Pace},
    shops::Shop,
};
use crate::{
    Sizes,
    figures::{Samples, Target, report},
    process,
};

/// Real shops, of which the simulated ones are copies. The authority is down for the first one's last sales.
const MODELS: usize = 4;
const SHOPS_PER_TROUBLED_ONE: usize = 40;
/// A tenth of the chain that Sello is sized for.
const SENDING_AT_ONCE: usize = 100;
const PRICE_CHANGES: usize = 5;

/// What the batches of one pace came to.
#[derive(Default)]
struct Ingest {
    bytes: f64,
    seconds: f64,
    copy_seconds: f64,
    office_processor_seconds: f64,
    stored_bytes: f64,
}

pub async fn run(folder: &Path, sizes: &Sizes, lingers: bool) -> Result<()> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let office = Arc::new(HeadOffice::start(sizes.shops).await?);
    let mut models = Vec::new();
    for at in 0..if sizes.shops > SENDING_AT_ONCE { MODELS } else { 1 } {
        models.push(Arc::new(Model::make(folder, &office, sizes, at).await?));
    }
    let (mut shops, mut listening) = (Vec::new(), JoinSet::new());
    let edition = office.edition().await?;
    for number in 0..sizes.shops {
        let healthy = models.get(1 + number % (MODELS - 1)).filter(|_| number % SHOPS_PER_TROUBLED_ONE != 0);
        let model = healthy.or(models.first()).context("no model")?;
        let shop = Arc::new(Shop::enrol(office.clone(), model.clone(), number, edition).await?);
        listening.spawn(shop.clone().listen());
        shops.push(shop);
    }

    let catalogues = ingest(&office, &shops, Pace::Enrolling).await?;
    let backlog = ingest(&office, &shops, Pace::Backlog).await?;
    let live = ingest(&office, &shops, Pace::Live).await?;
    let sales = (sizes.shops + models.len()) * sizes.shop_sales;
    let counted = office.call("GET /v1/analytics", None).await?["total"]["count"].take();
    ensure!(counted == sales, "the office counts {counted} of {sales} sales");
    catalogues.report_rate("catalogues");
    backlog.report_rate("a backlog of sales");
    report_per_sale(&backlog, &live, sizes);
    time_screens(&office, &shops, sales, sizes).await?;
    time_price_changes(&office, &shops).await?;
    let work = format!("An office process's peak memory, with {} shops connected", shops.len());
    report(&work, process::peak_memory(office.process_id()?)?, "MB", Target::AtMost(200.0));
    if let Some(ended) = listening.try_join_next() {
        ended?.context("a shop lost its connection")?;
    }
    if lingers {
        eprintln!("Sign in at {} and stop with Ctrl-C.", office.sign_in_link().await?);
        tokio::signal::ctrl_c().await?;
    }
    Ok(())
}

/// Round after round, each shop sends its next batch, and then the same bytes are copied.
async fn ingest(office: &HeadOffice, shops: &[Arc<Shop>], pace: Pace) -> Result<Ingest> {
    let mut all = Ingest { stored_bytes: -office.stored_bytes().await?, ..Ingest::default() };
    let (turns, process_id) = (Arc::new(Semaphore::new(SENDING_AT_ONCE)), office.process_id()?);
    for round in 1.. {
        let batches = shops.iter().filter_map(|shop| Some((shop.clone(), shop.next_batch(pace)?)));
        let batches: Vec<_> = batches.map(|(shop, batch)| Ok((shop, batch?))).collect::<Result<_>>()?;
        if batches.is_empty() {
            break;
        }
        let (bodies, mut sending) = (Vec::from_iter(batches.iter().map(|(_, it)| it.body.clone())), JoinSet::new());
        let (start, used_before) = (Instant::now(), process::processor_seconds(&[process_id]));
        for (shop, batch) in batches {
            let turn = turns.clone().acquire_owned().await?;
            sending.spawn(async move { shop.send(batch).await.inspect(|()| drop(turn)) });
        }
        sending.join_all().await.into_iter().collect::<Result<()>>()?;
        // A report first brings the chain's totals up to date, which is part of the work.
        office.call("GET /v1/analytics?from=2020-01-01&to=2020-01-01", None).await?;
        all.seconds += start.elapsed().as_secs_f64();
        all.office_processor_seconds += process::processor_seconds(&[process_id]) - used_before;
        all.bytes += bodies.iter().map(|body| body.len() as f64).sum::<f64>();
        all.copy_seconds += office.time_bare_copy(&bodies).await?.as_secs_f64();
        eprint!("\rRound {round}: {:.0} s at the office, {:.0} s of COPY", all.seconds, all.copy_seconds);
    }
    eprintln!();
    Ok(Ingest { stored_bytes: all.stored_bytes + office.stored_bytes().await?, ..all })
}

impl Ingest {
    fn report_rate(&self, what: &str) {
        let (rate, bare_rate) = (self.bytes / self.seconds / 1e6, self.bytes / self.copy_seconds / 1e6);
        report(&format!("Office: taking in {what}"), rate, "MB/s", Target::Share(0.25, "a bare COPY", bare_rate));
    }
}

fn report_per_sale(backlog: &Ingest, live: &Ingest, sizes: &Sizes) {
    let paces =
        [("a backlog", backlog, sizes.shop_sales - sizes.live_sales), ("one sale a batch", live, sizes.live_sales)];
    for (pace, ingest, sales) in paces {
        let sales = (sales * sizes.shops) as f64;
        let context =
            |what: &str, measured, unit| report(&format!("Office, {pace}: {what}"), measured, unit, Target::None);
        context("sales taken in", sales / ingest.seconds, "/s");
        context("the process's own time for a sale", ingest.office_processor_seconds * 1e3 / sales, "ms");
        context("sent for a sale", ingest.bytes / sales / 1e3, "kB");
    }
    let stored = backlog.stored_bytes / ((sizes.shop_sales - sizes.live_sales) * sizes.shops) as f64;
    report("Office: stored for a sale", stored / 1e3, "kB", Target::None);
}

async fn time_screens(office: &HeadOffice, shops: &[Arc<Shop>], sales: usize, sizes: &Sizes) -> Result<()> {
    let shop_id = shops.last().context("no shop")?.id;
    let newest = office.call("GET /v1/transactions?limit=1", None).await?["data"][0]["id"].take();
    let screens = [
        (format!("the chain's month, at {sales} sales"), "/v1/analytics".into(), Target::AtMost(1_000.0)),
        ("that month by shop".into(), "/v1/analytics/shops".into(), Target::AtMost(1_000.0)),
        ("one shop's month".into(), format!("/v1/analytics?shop_id={shop_id}"), Target::None),
        ("the board".into(), "/v1/board".into(), Target::None),
        ("a page of sales".into(), "/v1/transactions".into(), Target::None),
        (
            "a sale's evidence".into(),
            format!("/v1/transactions/{}/evidence", newest.as_str().context("no sale")?),
            Target::None,
        ),
    ];
    for (screen, path, target) in screens {
        let mut samples = Samples::default();
        for _ in 0..sizes.starts {
            samples.time(office.fetch(&format!("GET {path}"), None)).await?;
        }
        report(&format!("Office: {screen}, slowest of {}", sizes.starts), samples.percentile(100), "ms", target);
    }
    Ok(())
}

async fn time_price_changes(office: &HeadOffice, shops: &[Arc<Shop>]) -> Result<()> {
    let product = office.call("GET /v1/products?limit=1", None).await?["data"][0]["id"].take();
    let change = format!("PATCH /v1/products/{}", product.as_str().context("no product")?);
    let mut samples = Samples::default();
    for cents in (1..=PRICE_CHANGES as i64).map(|step| 9_000 + step) {
        let price = json!({"price": format!("{}.{:02}", cents / 100, cents % 100)});
        let reach_all = async {
            office.call(&change, Some(price)).await?;
            for shop in shops {
                shop.until_priced(cents).await?;
            }
            Ok(())
        };
        tokio::time::timeout(Duration::from_secs(120), samples.time(reach_all)).await??;
    }
    let work = format!("Office: a price change at all {} shops, slowest of {PRICE_CHANGES}", shops.len());
    report(&work, samples.percentile(100) / 1_000.0, "s", Target::AtMost(10.0));
    Ok(())
}
