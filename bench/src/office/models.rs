//! Real shops that enrol and trade for a month. Their batches are kept as patterns for the simulated ones.

use std::{collections::BTreeSet, path::Path, time::Duration};

use anyhow::{Result, bail};
use sello_ledger::{Course, Fit, TenantLedger};
use sello_shop::{ImportOptions, Manager, link};
use uuid::{Uuid, fmt::Hyphenated};

use super::head_office::HeadOffice;
use crate::{Sizes, fill::Trader, goods};

/// It stays within the 30 days of a report at any hour.
const MONTH: Duration = Duration::from_secs(28 * 86_400);
const BETWEEN_LIVE_SALES: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// The records of its catalogue, before any sale.
    Enrolling,
    /// Batches as full as a shop makes them.
    Backlog,
    /// Each sale as it is made.
    Live,
}

pub struct Model {
    pub shop_id: Uuid,
    pub node_id: Uuid,
    pub is_authority_down: bool,
    pub patterns: Vec<Pattern>,
}

/// A batch's summary and, after a line break, its parcel.
pub struct Pattern {
    pub pace: Pace,
    bytes: Vec<u8>,
    /// Where each id ends that a copy has its own of. Products are the chain's.
    id_ends: Vec<usize>,
}

/// The id that a model's has in that shop.
pub fn id_in(shop: usize, id: Uuid) -> Uuid {
    Uuid::from_u128(id.as_u128() & !0xffff | shop as u128)
}

impl Pattern {
    fn new(pace: Pace, bytes: Vec<u8>, products: &BTreeSet<Uuid>) -> Self {
        let is_own_id =
            |text: &[u8]| text[8] == b'-' && Uuid::try_parse_ascii(text).is_ok_and(|id| !products.contains(&id));
        let ids = bytes.windows(Hyphenated::LENGTH).enumerate().filter(|(_, text)| is_own_id(text));
        Self { pace, id_ends: ids.map(|(at, _)| at + Hyphenated::LENGTH).collect(), bytes }
    }

    /// Its hashes are still the model's.
    pub fn with_ids_of(&self, shop: usize) -> Vec<u8> {
        let (mut bytes, ending) = (self.bytes.clone(), format!("{shop:04x}"));
        self.id_ends.iter().for_each(|&end| bytes[end - ending.len()..end].copy_from_slice(ending.as_bytes()));
        bytes
    }
}

/// Reads a ledger's batches as its own sender does.
struct Reader {
    ledger: TenantLedger,
    course: Course,
    products: BTreeSet<Uuid>,
    batches: Vec<(Pace, Vec<u8>)>,
}

impl Reader {
    fn catch_up(&mut self, pace: Pace) -> Result<()> {
        loop {
            let (summary, parcel) = self.ledger.read(|db| {
                let parcel = db.parcel_for(&self.course.heads)?;
                Ok::<_, sello_ledger::Error>((db.summary_of(&parcel)?, parcel))
            })?;
            if parcel.record_count() == 0 {
                return Ok(());
            }
            let Fit::Continues(course) = self.course.fit(self.ledger.id(), &parcel, &[]) else {
                bail!("a model's records do not follow each other");
            };
            self.course = course;
            self.products.extend(summary.levels.iter().flat_map(|level| [level.id, level.office_id]));
            self.batches.push((pace, link::with_parcel(&summary, &parcel)?));
        }
    }
}

impl Model {
    /// It leaves the chain afterwards, and its sales stay there.
    pub async fn make(folder: &Path, office: &HeadOffice, sizes: &Sizes, number: usize) -> Result<Self> {
        let (data, manager) = (tempfile::tempdir_in(folder)?, Manager::command_line());
        let live_span = BETWEEN_LIVE_SALES * sizes.live_sales as u32;
        let mut trader = Trader::found(data.path(), MONTH + live_span, number as u64).await?;
        let tenant = trader.tenant.clone();
        let stock =
            (0..goods::RANGE).map(|at| format!("P{at},{},0.{:02}\n", 40 + (at + 7 * number) % 60, 30 + at % 60));
        let stock = String::from_iter(["sku,stock,cost\n".to_owned()].into_iter().chain(stock));
        tenant.importer.import(stock.into_bytes(), &ImportOptions::default(), &manager)?;

        let enrolling = &tenant.chain.enrolling;
        enrolling.enrol(&office.url, &office.invite().await?, &manager).await?;
        enrolling.catch_up(|_, _| {}).await?;
        let ledger = trader.ledger.of_tenant(tenant.id);
        let (shop_id, node_id) = (ledger.id(), ledger.read(|db| db.node_id())?);
        let mut reader = Reader { ledger, course: Course::default(), products: BTreeSet::new(), batches: Vec::new() };
        reader.catch_up(Pace::Enrolling)?;
        trader.trade(sizes.shop_sales - sizes.live_sales, MONTH).await?;
        reader.catch_up(Pace::Backlog)?;
        let is_authority_down = number == 0;
        for _ in 0..sizes.live_sales {
            trader.sell(BETWEEN_LIVE_SALES, is_authority_down).await?;
            reader.catch_up(Pace::Live)?;
        }
        enrolling.leave(false, &manager).await?;
        trader.close().await;
        let patterns = reader.batches.into_iter().map(|(pace, bytes)| Pattern::new(pace, bytes, &reader.products));
        Ok(Self { shop_id, node_id, is_authority_down, patterns: patterns.collect() })
    }
}
