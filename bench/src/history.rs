//! A demo shop that has traded for a while, for `make office`.

use std::{ops::Range, path::Path, time::Duration};

use anyhow::Result;
use chrono::{Timelike, Utc};
use rusqlite::Connection;
use serde_json::json;

use crate::fill::Trader;

const SPAN: Duration = Duration::from_secs(21 * 86_400);
const OPEN_HOURS_UTC: Range<u32> = 8..20;
const LONGEST_LULL_S: u64 = 2 * 3_600;

pub async fn make(folder: &Path) -> Result<()> {
    let mut trader =
        Trader::open(folder, SPAN, fastrand::u64(..), |shop| Ok(shop.demo_shop(Default::default())?)).await?;
    let ledger = Connection::open(folder.join("ledger.db"))?;
    let barcodes: Vec<String> =
        ledger.prepare("SELECT code FROM barcodes")?.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
    while trader.now() + Duration::from_secs(LONGEST_LULL_S) < Utc::now() {
        let lull = Duration::from_secs(trader.dice.u64(60..LONGEST_LULL_S));
        trader.wait(lull);
        if OPEN_HOURS_UTC.contains(&trader.now().hour()) {
            let lines = trader.dice.usize(1..4);
            let picked = trader.dice.choose_multiple(&barcodes, lines);
            let items = Vec::from_iter(picked.iter().map(|barcode| json!({"barcode": barcode})));
            trader.ring_up(json!({"items": items, "payments": [{"method": "cash", "amount": "100.00"}]})).await?;
        }
    }
    trader.close().await;
    Ok(())
}
