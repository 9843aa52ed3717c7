use anyhow::Result;
use sello_api::List;
use sello_ledger::Page;
use sello_shop::{EntryView, QueueStats, Shop};

use crate::{
    ACTOR,
    arguments::{Queue, QueueCommand},
    cell, say,
};

pub async fn run(shop: &Shop, Queue { tenant, json, command }: Queue) -> Result<()> {
    let account = tenant.account(shop)?;
    let (as_json, as_text) = match command {
        QueueCommand::List { status, limit, offset } => {
            let page = Page { limit, offset };
            let list =
                List::new(account.entries(status, page)?.map(sello_shop::EntryView::with_whole_webhook_url), page);
            (
                serde_json::to_string_pretty(&list)?,
                format!("{}\n{} of {}", table(&list.data), list.data.len(), list.total),
            )
        }
        QueueCommand::Stats => {
            let stats = account.queue_stats()?;
            let QueueStats { pending, processing, completed, failed, dead, total } = stats;
            let counts = [
                ("pending", pending),
                ("processing", processing),
                ("completed", completed),
                ("failed", failed),
                ("dead", dead),
                ("total", total),
            ];
            (serde_json::to_string_pretty(&stats)?, counts.map(|(name, count)| format!("{name:<11}{count}")).join("\n"))
        }
        QueueCommand::Retry { id } => {
            let entry = account.retry(id, ACTOR).await?;
            (serde_json::to_string_pretty(&entry)?, table(&[entry]))
        }
        QueueCommand::Rejections => {
            let rejections = account.rejections()?;
            let rows =
                rejections.iter().map(|it| format!("{:<14}{:<7}{}", cell(&it.code), it.count, cell(&it.message)));
            let lines: Vec<_> = [format!("{:<14}{:<7}CAUSE", "CODE", "COUNT")].into_iter().chain(rows).collect();
            (serde_json::to_string_pretty(&serde_json::json!({"data": rejections}))?, lines.join("\n"))
        }
        QueueCommand::Correct { code } => {
            let resent = account.correct_all(&code, ACTOR).await?;
            let left = resent.left.iter().map(|it| format!("{} is as it was: {}", it.number, cell(&it.error)));
            let lines: Vec<_> = [format!("Queued again: {}.", resent.corrected)].into_iter().chain(left).collect();
            (serde_json::to_string_pretty(&resent)?, lines.join("\n"))
        }
    };
    say(if json { as_json } else { as_text })
}

fn table(entries: &[EntryView]) -> String {
    let row =
        |[id, status, attempt, next, error]: [&str; 5]| format!("{id:<38}{status:<12}{attempt:<9}{next:<22}{error}");
    let rows = entries.iter().map(|entry| {
        row([
            &entry.id.to_string(),
            entry.status.into(),
            &format!("{}/{}", entry.attempt, entry.max_attempts),
            &entry.next_retry_at.map_or("-".into(), |at| at.format("%Y-%m-%dT%H:%M:%SZ").to_string()),
            &cell(entry.last_error.as_deref().unwrap_or("-")),
        ])
    });
    [row(["ID", "STATUS", "ATTEMPT", "NEXT TRY", "LAST ERROR"])].into_iter().chain(rows).collect::<Vec<_>>().join("\n")
}
