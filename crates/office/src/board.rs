//! How each shop stands with its tax authority, worst first.

use std::collections::BTreeMap;

use chrono::TimeDelta;
use sello_core::{Message, message};
use sello_ledger::Time;
use sello_shop::link::ShopNotice;
use serde::{Deserialize, Serialize};
use sqlx::PgConnection;
use utoipa::ToSchema;

use crate::{
    chains::Chain,
    fault::Result,
    shops::{Shop, Trouble},
};

/// A shop that is on says something every 30 seconds.
const SILENT_AFTER: TimeDelta = TimeDelta::minutes(10);
/// Longer than a night, or than a Sunday and its two nights.
const LONG_SILENT_AFTER: TimeDelta = TimeDelta::hours(40);
const SLOW_QUEUE_AFTER: TimeDelta = TimeDelta::minutes(15);
/// The shop's own warnings that bear on its filing.
const FISCAL_NOTICES: [&str; 4] = ["certificate_expires", "tax_table_expires", "out_of_attempts", "repairs_wanted"];

/// Worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Severity {
    /// Someone has to act now.
    Urgent,
    Warning,
    Fine,
    /// The shop is no longer the chain's.
    Left,
}

pub(crate) struct Finding {
    pub severity: Severity,
    pub code: String,
    pub message: Message,
}

/// The entries that are not completed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Queue {
    pub depth: i64,
    pub dead: i64,
    pub oldest_sold_at: Option<Time>,
}

pub(crate) struct Health {
    pub shop: Shop,
    pub queue: Queue,
    /// When the authority stops taking the oldest in time, if it has a deadline.
    pub deadline_at: Option<Time>,
    /// Worst first, as are the kinds of one severity.
    pub findings: Vec<Finding>,
    /// How early among those kinds its first finding is.
    rank: usize,
}

impl Health {
    fn of(shop: Shop, queue: Queue, lacks_series: bool, now: Time) -> Self {
        use Severity::{Urgent, Warning};
        let allowed = sello_fiscal::regime(&shop.card.regime).and_then(|regime| regime.rules().lawful.deadline_s);
        let allowed = allowed.map(|seconds| TimeDelta::seconds(seconds.into()));
        let age = queue.oldest_sold_at.map(|oldest| now - oldest);
        let has_used = |quarters| age.zip(allowed).is_some_and(|(age, allowed)| age >= allowed * quarters / 4);
        let silence = now - shop.heard_at;
        let is_long_silent = silence > LONG_SILENT_AFTER || (silence > SILENT_AFTER && queue.depth > 0);
        let finding = |applies: bool, severity, code: &str, message| {
            Vec::from_iter(applies.then(|| Finding { severity, code: code.into(), message }))
        };
        let of_notices = |severity, is_wanted: fn(&ShopNotice) -> bool| {
            let wanted = shop.card.notices.iter().filter(|notice| is_wanted(notice));
            wanted.map(|it| Finding { severity, code: it.code.clone(), message: it.message.clone() }).collect()
        };
        let kinds = [
            finding(has_used(4), Urgent, "deadline_passed", message!("board-deadline-passed")),
            finding(has_used(3) && !has_used(4), Urgent, "deadline_near", message!("board-deadline-near")),
            finding(queue.dead > 0, Urgent, "dead_letters", message!("board-dead", count = queue.dead)),
            finding(shop.trouble == Some(Trouble::Forked), Urgent, "forked", message!("board-forked")),
            finding(shop.trouble == Some(Trouble::Refused), Urgent, "records_refused", message!("board-refused")),
            of_notices(Urgent, |notice| notice.blocks),
            finding(is_long_silent, Urgent, "silent", message!("board-silent")),
            finding(shop.card.is_authority_down, Warning, "authority_down", message!("board-authority-down")),
            finding(age > Some(SLOW_QUEUE_AFTER), Warning, "queue_slow", message!("board-queue-slow")),
            of_notices(Warning, |notice| !notice.blocks && FISCAL_NOTICES.contains(&notice.code.as_str())),
            finding(lacks_series, Warning, "series_shared", message!("board-series-shared")),
            finding(silence > SILENT_AFTER && !is_long_silent, Warning, "silent", message!("board-silent")),
        ];
        let rank = kinds.iter().take_while(|kind| kind.is_empty()).count();
        let findings = kinds.into_iter().flatten().filter(|_| shop.left_at.is_none()).collect();
        let deadline_at =
            queue.oldest_sold_at.zip(allowed).and_then(|(oldest, allowed)| oldest.checked_add_signed(allowed));
        Self { shop, queue, deadline_at, findings, rank }
    }

    pub fn severity(&self) -> Severity {
        let at_best = if self.shop.left_at.is_some() { Severity::Left } else { Severity::Fine };
        self.findings.first().map_or(at_best, |finding| finding.severity)
    }
}

/// Of those `shops`, or else of all the chain's.
pub(crate) async fn read(db: &mut PgConnection, chain: &Chain, shops: Option<&[i32]>) -> Result<Vec<Health>> {
    let sql = "SELECT shop, count(*), count(*) FILTER (WHERE status = 'dead'), min(sold_at) FROM entries
               WHERE chain_id = $1 AND status <> 'completed' GROUP BY shop";
    let rows: Vec<(i32, i64, i64, Option<Time>)> = sqlx::query_as(sql).bind(chain.id).fetch_all(&mut *db).await?;
    let queues: BTreeMap<i32, Queue> = rows
        .into_iter()
        .map(|(shop, depth, dead, oldest_sold_at)| (shop, Queue { depth, dead, oldest_sold_at }))
        .collect();
    let sql = "SELECT now(), ARRAY(SELECT shop FROM allotments WHERE first IS NULL)";
    let (now, unallotted): (Time, Vec<i32>) = sqlx::query_as(sql).fetch_one(&mut *db).await?;
    let health = |shop: Shop| {
        let (queue, lacks_series) = (queues.get(&shop.number).copied(), unallotted.contains(&shop.number));
        Health::of(shop, queue.unwrap_or_default(), lacks_series, now)
    };
    let mut board: Vec<Health> = Shop::all(db, chain.id, shops).await?.into_iter().map(health).collect();
    let since = |it: &Health| it.findings.first().map(|_| it.queue.oldest_sold_at.unwrap_or(it.shop.heard_at));
    board.sort_by_key(|it| (it.severity(), it.rank, since(it)));
    Ok(board)
}
