//! A sale with a signed NFC-e, against the simulation's double of SEFAZ in this process.

#[path = "../../tests/simulation/doubles/mod.rs"]
#[allow(unused, clippy::panic, clippy::unwrap_used, reason = "it is the tests' code, of which this uses a part")]
mod doubles;

use std::{
    path::Path,
    pin::Pin,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;
use sello_api::wire;
use sello_core::{Message, policy::Outcome};
use sello_fiscal::{Answer, HttpReply, HttpRequest, Transport};
use sello_shop::{FolderPath, Manager, Parts, Sold};

use crate::{
    Sizes,
    figures::{Samples, Target, ledger_bytes, ms_since, report},
    goods,
};
use doubles::{BRAZIL, Double};

struct Sefaz {
    double: Mutex<Double>,
    /// What the double took over its last answer, which is none of the till's time.
    spent_ms: Mutex<f64>,
}

impl Transport for Sefaz {
    fn send(&self, request: HttpRequest, _: Duration) -> Pin<Box<dyn Future<Output = Answer> + Send + '_>> {
        let start = Instant::now();
        let answer = match self.double.lock().handle(&request.url, &request.body, chrono::Utc::now()) {
            Some((status, body)) => Answer::Whole(HttpReply { status, headers: Vec::new(), body: body.into() }),
            None => Answer::NotSent(Message::verbatim("The double dropped it")),
        };
        *self.spent_ms.lock() = ms_since(start);
        Box::pin(std::future::ready(answer))
    }
}

pub async fn run(folder: &Path, sizes: &Sizes) -> Result<()> {
    let scratch = tempfile::tempdir_in(folder)?;
    let data = scratch.path();
    let double = Double::of(BRAZIL.regime, 1).context("no double")?;
    let sefaz = Arc::new(Sefaz { double: Mutex::new(double), spent_ms: Mutex::default() });
    let parts = Parts::at(&FolderPath::at(Some(data.into()))?, None).await?;
    let (shop, _) = sello_shop::open_parts(Parts { transport: sefaz.clone(), ..parts })?;
    let tenant = BRAZIL.open(&shop);
    goods::stock(&tenant, with_tax_profile(&goods::list(goods::RANGE, 0)))?;
    shop.start_workers()?;
    let tenant = shop.tenant(tenant.id)?;
    let empty = ledger_bytes(data)?;

    let (mut dice, mut sales) = (fastrand::Rng::with_seed(1), Samples::default());
    for _ in 0..sizes.samples {
        let order = serde_json::from_value::<wire::orders::Order>(goods::order(&mut dice))?.into();
        let start = Instant::now();
        let sold = tenant.checkout.sell(order, None, &Manager::command_line()).await?;
        sales.0.push(ms_since(start) - *sefaz.spent_ms.lock());
        ensure!(matches!(&sold, Sold::Recorded(sale) if sale.decision.outcome == Outcome::Stamped), "{sold:?}");
    }
    tenant.digest.catch_up()?;
    shop.stop().await;
    report("A five-line sale with a signed NFC-e, without SEFAZ's time, median", sales.median(), "ms", Target::None);
    let per_sale = (ledger_bytes(data)? - empty) / 1_000.0 / sizes.samples as f64;
    report("Disk for it with its evidence", per_sale, "KB", Target::None);
    Ok(())
}

fn with_tax_profile(list: &str) -> String {
    let column = std::iter::once("tax_profile").chain(std::iter::repeat("Geral"));
    list.lines().zip(column).map(|(row, cell)| format!("{row},{cell}\n")).collect()
}
