//! A sale from the call to its first durable commit, in this process.

use std::{
    path::Path,
    pin::Pin,
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use parking_lot::Mutex;
use rusqlite::Connection;
use sello_api::wire;
use sello_fiscal::{Answer, HttpRequest, Transport};
use sello_ledger::Commit;
use sello_shop::{DataFolder, FolderPath, Manager, Parts};
use serde_json::json;
use tokio::{sync::Semaphore, task::JoinSet};

use crate::{
    Sizes,
    figures::{Samples, Target, floor, report},
    goods,
};

const HANGING_TILLS: u32 = 15;
/// Healthy and hanging spells take turns, so that both meet the same disk.
const SALES_IN_A_SPELL: usize = 100;
const MARK: &str = "Never answered";

/// Holds each marked request until it is let go.
struct Tarpit {
    authority: Arc<dyn Transport>,
    arrived: Semaphore,
    released: Semaphore,
}

impl Transport for Tarpit {
    fn send(&self, request: HttpRequest, timeout: Duration) -> Pin<Box<dyn Future<Output = Answer> + Send + '_>> {
        Box::pin(async move {
            if String::from_utf8_lossy(&request.body).contains(MARK) {
                self.arrived.add_permits(1);
                self.released.acquire().await.map(|permit| permit.forget()).unwrap_or_default();
            }
            self.authority.send(request, timeout).await
        })
    }
}

pub async fn run(folder: &Path, sizes: &Sizes) -> Result<()> {
    let scratch = tempfile::tempdir_in(folder)?;
    let parts = Parts::at(&FolderPath::at(Some(scratch.path().into()))?, None).await?;
    let first_commit = Arc::new(Mutex::new(OnceLock::new()));
    let watched = first_commit.clone();
    let ledger = sello_shop::open_ledger(&parts)?.0.gated(Arc::new(move |commit| {
        if commit == Commit::Done {
            watched.lock().get_or_init(Instant::now);
        }
        true
    }));
    let (arrived, released) = (Semaphore::new(0), Semaphore::new(0));
    let tarpit = Arc::new(Tarpit { authority: parts.transport.clone(), arrived, released });
    let shop = DataFolder::new(ledger, Parts { transport: tarpit.clone(), ..parts });
    shop.start_workers()?;
    let manager = Manager::command_line();
    let tenant = goods::found_shop(&shop, goods::RANGE)?;
    tenant.regime_forms.test_connection(&manager).await?;
    let tills = (0..HANGING_TILLS)
        .map(|at| tenant.tills.add(&format!("Other {at}"), &manager))
        .collect::<Result<Vec<_>, _>>()?;

    let mut dice = fastrand::Rng::with_seed(1);
    let mut sell = async |samples: &mut Samples| {
        for _ in 0..SALES_IN_A_SPELL.min(sizes.tail_samples) {
            let order = serde_json::from_value::<wire::orders::Order>(goods::order(&mut dice))?.into();
            first_commit.lock().take();
            let start = Instant::now();
            tenant.checkout.sell(order, None, &manager).await?;
            let done = first_commit.lock().take().context("the sale made no commit")?;
            samples.0.push((done - start).as_secs_f64() * 1_000.0);
        }
        anyhow::Ok(())
    };
    let (mut healthy, mut hanging) = (Samples::default(), Samples::default());
    for _ in 0..sizes.tail_samples.div_ceil(SALES_IN_A_SPELL) {
        sell(&mut healthy).await?;
        let mut others = JoinSet::new();
        for till in &tills {
            let item = json!({"description": MARK, "unit_price": "1", "tax_percent": "0"});
            let order = serde_json::from_value::<wire::orders::Order>(
                json!({"till_id": till.id, "items": [item], "payments": [{"method": "card", "amount": "1"}]}),
            )?
            .into();
            let (checkout, manager) = (tenant.checkout.clone(), manager.clone());
            others.spawn(async move { checkout.sell(order, None, &manager).await });
        }
        tarpit.arrived.acquire_many(HANGING_TILLS).await?.forget();
        sell(&mut hanging).await?;
        tarpit.released.add_permits(tills.len());
        others.join_all().await.into_iter().try_for_each(|sold| sold.map(drop))?;
    }
    let file = Connection::open(scratch.path().join("ledger.db"))?;
    let page_bytes: f64 = file.query_row("PRAGMA page_size", [], |row| row.get(0))?;
    let logged_bytes =
        || file.query_row("PRAGMA wal_checkpoint(NOOP)", [], |row| Ok(row.get::<_, f64>("log")? * page_bytes));
    let mut logged = Samples::default();
    for _ in 0..sizes.samples.div_ceil(10) {
        let order = serde_json::from_value::<wire::orders::Order>(goods::order(&mut dice))?.into();
        let before = logged_bytes()?;
        tenant.checkout.sell(order, None, &manager).await?;
        logged.0.push((logged_bytes()? - before) / 1_000.0);
    }
    shop.stop().await;

    let floor = floor(folder, sizes.samples)?;
    report("Committing a five-line sale, median", healthy.median(), "ms", Target::Times(3.0, "the floor", floor));
    let target = Target::Times(1.2, "healthy", healthy.percentile(99));
    report("The same while 15 other tills hang, p99", hanging.percentile(99), "ms", target);
    report("Logged for a stamped sale, median", logged.median(), "KB", Target::AtMost(80.0));
    Ok(())
}
