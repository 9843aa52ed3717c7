//! Sales through the real engine and ledger, on a clock that is pushed along.

use std::{
    fs,
    path::{Path, PathBuf},
    pin::Pin,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::SeqCst},
    },
    time::Duration,
};

use anyhow::Result;
use chrono::{DateTime, Utc};
use sello_api::wire;
use sello_core::{Message, clock::MachineTime};
use sello_demo_authority::Authority;
use sello_fiscal::{Answer, HttpReply, HttpRequest, Transport};
use sello_ledger::Ledger;
use sello_shop::{DataFolder, FolderPath, Host, Manager, Parts, Tenant};

use crate::goods;

const SPAN: Duration = Duration::from_secs(5 * 365 * 86_400);
/// Of each thousand sales, the last twenty go through the queue.
const ROUND: usize = 1_000;
const QUEUED: usize = 20;

struct Past {
    authority: Arc<Authority>,
    start: DateTime<Utc>,
    elapsed_ms: AtomicU64,
    is_down: AtomicBool,
}

impl Host for Past {
    fn clocks(&self) -> MachineTime {
        let monotonic = Duration::from_millis(self.elapsed_ms.load(SeqCst));
        MachineTime { system: self.start + monotonic, monotonic }
    }

    fn free_bytes(&self, _: &std::path::Path) -> Option<u64> {
        None
    }

    fn drive_of(&self, _: &std::path::Path) -> Option<String> {
        None
    }

    fn machine_id(&self) -> String {
        String::new()
    }

    fn witness_folder(&self) -> Option<PathBuf> {
        None
    }

    fn fill_random(&self, bytes: &mut [u8]) -> sello_shop::Result<()> {
        fastrand::fill(bytes);
        Ok(())
    }
}

impl Past {
    fn answer(&self, request: HttpRequest) -> Option<HttpReply> {
        let head = http::Request::builder().method(request.method).uri(&request.url);
        let headers = request.headers.into_iter().chain(request.secret_headers);
        let request = headers.fold(head, |head, (name, value)| head.header(name, value)).body(request.body).ok()?;
        let sello_demo_authority::Answer::Reply(reply) = self.authority.handle(&request, self.clocks().system).answer
        else {
            return None;
        };
        let headers = reply.headers().iter().map(|(name, value)| Some((name.to_string(), value.to_str().ok()?.into())));
        Some(HttpReply {
            status: reply.status().as_u16(),
            headers: headers.flatten().collect(),
            body: reply.into_body(),
        })
    }
}

impl Transport for Past {
    fn send(&self, request: HttpRequest, _: Duration) -> Pin<Box<dyn Future<Output = Answer> + Send + '_>> {
        let reply = (!self.is_down.load(SeqCst)).then(|| self.answer(request)).flatten();
        Box::pin(std::future::ready(
            reply.map_or(Answer::NotSent(Message::verbatim("Connection refused")), Answer::Whole),
        ))
    }
}

/// A shop whose clock starts in the past.
pub struct Trader {
    pub ledger: Ledger,
    pub tenant: Arc<Tenant>,
    shop: Arc<DataFolder>,
    past: Arc<Past>,
    pub dice: fastrand::Rng,
}

impl Trader {
    /// With the invented catalogue.
    pub async fn found(folder: &Path, ago: Duration, seed: u64) -> Result<Self> {
        Self::open(folder, ago, seed, |shop| goods::found_shop(shop, goods::RANGE)).await
    }

    pub async fn open(
        folder: &Path,
        ago: Duration,
        seed: u64,
        found: impl FnOnce(&DataFolder) -> Result<Arc<Tenant>>,
    ) -> Result<Self> {
        let parts = Parts::at(&FolderPath::at(Some(folder.into()))?, None).await?;
        let past = Arc::new(Past {
            authority: parts.demo_authority.clone(),
            start: Utc::now() - ago,
            elapsed_ms: AtomicU64::new(0),
            is_down: AtomicBool::new(false),
        });
        let ledger = Ledger::open(&folder.join("ledger.db"))?;
        // With no folder the shop makes no backups.
        let parts = Parts { host: past.clone(), transport: past.clone(), folder: None, ..parts };
        let shop = DataFolder::new(ledger.clone(), parts);
        shop.start_workers()?;
        let tenant = found(&shop)?;
        let policy = serde_json::json!({"queue_max_age_s": 30 * 86_400});
        let policy = serde_json::from_value::<wire::setting_changes::PolicyChange>(policy)?;
        tenant.policies.change(&policy.into(), &Manager::command_line())?;
        Ok(Self { ledger, tenant, shop, past, dice: fastrand::Rng::with_seed(seed) })
    }

    pub fn now(&self) -> DateTime<Utc> {
        self.past.clocks().system
    }

    pub fn wait(&self, time: Duration) {
        self.past.elapsed_ms.fetch_add(time.as_millis() as u64, SeqCst);
    }

    pub async fn ring_up(&self, order: serde_json::Value) -> Result<()> {
        let order = serde_json::from_value::<wire::orders::Order>(order)?;
        self.tenant.checkout.sell(order.into(), None, &Manager::command_line()).await?;
        Ok(())
    }

    /// From the invented catalogue, that long after the last sale.
    pub async fn sell(&mut self, after: Duration, is_authority_down: bool) -> Result<()> {
        self.wait(after);
        self.past.is_down.store(is_authority_down, SeqCst);
        let order = goods::order(&mut self.dice);
        self.ring_up(order).await
    }

    /// Evenly over `span`. The queue is empty afterwards.
    pub async fn trade(&mut self, sales: usize, span: Duration) -> Result<()> {
        for sale in 1..=sales {
            self.sell(span / sales as u32, (sale - 1) % ROUND >= ROUND - QUEUED).await?;
            if sale % ROUND == 0 || sale == sales {
                self.empty_queue().await?;
                eprint!("\rFilling a ledger: {sale} of {sales} sales");
            }
        }
        eprintln!();
        Ok(())
    }

    async fn empty_queue(&self) -> Result<()> {
        let tenant = &self.tenant;
        self.past.is_down.store(false, SeqCst);
        tenant.regime_forms.test_connection(&Manager::command_line()).await?;
        while let Some(busy) = Some(tenant.monitor.status(None)?).filter(|status| status.queue.unsent > 0) {
            tenant.monitor.until_changed(busy.version).await;
        }
        Ok(tenant.digest.catch_up()?)
    }

    pub async fn close(self) {
        self.shop.stop().await;
    }
}

/// The data folder with that many sales over five years, made now unless an earlier run left it.
pub async fn ledger_of(folder: &Path, sales: usize) -> Result<PathBuf> {
    let kept = folder.join(format!("{sales}-sales"));
    if kept.exists() {
        return Ok(kept);
    }
    let draft = tempfile::tempdir_in(folder)?;
    let mut trader = Trader::found(draft.path(), SPAN, 1).await?;
    trader.trade(sales, SPAN).await?;
    trader.close().await;
    fs::rename(draft.keep(), &kept)?;
    Ok(kept)
}
