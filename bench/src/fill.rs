//! Five years of sales through the real engine and ledger, on a clock that is pushed along.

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
use sello_shop::{DataFolder, FolderPath, Host, Manager, Parts};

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

/// The data folder with that many sales, made now unless an earlier run left it.
pub async fn ledger_of(folder: &Path, sales: usize) -> Result<PathBuf> {
    let kept = folder.join(format!("{sales}-sales"));
    if kept.exists() {
        return Ok(kept);
    }
    let draft = tempfile::tempdir_in(folder)?;
    let parts = Parts::at(&FolderPath::at(Some(draft.path().into()))?, None).await?;
    let past = Arc::new(Past {
        authority: parts.demo_authority.clone(),
        start: Utc::now() - SPAN,
        elapsed_ms: AtomicU64::new(0),
        is_down: AtomicBool::new(false),
    });
    // With no folder the shop makes no backups.
    let ledger = sello_ledger::Ledger::open(&draft.path().join("ledger.db"))?;
    let shop = DataFolder::new(ledger, Parts { host: past.clone(), transport: past.clone(), folder: None, ..parts });
    shop.start_workers()?;
    let tenant = goods::found_shop(&shop, goods::RANGE)?;
    let manager = Manager::command_line();
    let mut dice = fastrand::Rng::with_seed(1);
    let policy = serde_json::json!({"queue_max_age_s": 30 * 86_400});
    tenant.policies.change(&serde_json::from_value::<wire::setting_changes::PolicyChange>(policy)?.into(), &manager)?;
    for sale in 1..=sales {
        past.elapsed_ms.fetch_add(SPAN.as_millis() as u64 / sales as u64, SeqCst);
        past.is_down.store((sale - 1) % ROUND >= ROUND - QUEUED, SeqCst);
        tenant
            .checkout
            .sell(serde_json::from_value::<wire::orders::Order>(goods::order(&mut dice))?.into(), None, &manager)
            .await?;
        if sale % ROUND == 0 || sale == sales {
            past.is_down.store(false, SeqCst);
            tenant.regime_forms.test_connection(&manager).await?;
            while let Some(busy) = Some(tenant.monitor.status(None)?).filter(|status| status.queue.unsent > 0) {
                tenant.monitor.until_changed(busy.version).await;
            }
            tenant.digest.catch_up()?;
            eprint!("\rFilling a ledger: {sale} of {sales} sales");
        }
    }
    eprintln!();
    shop.stop().await;
    drop((tenant, shop, past));
    fs::rename(draft.keep(), &kept)?;
    Ok(kept)
}
