//! The retry queue, as a table or as the API's JSON.

use anyhow::Result;
use sello_api::wire::{
    lists::{All, List},
    queue::{Entry, QueueStats, Resent, SharedRejection},
    reader::Reader,
};
use sello_core::language::Language;
use sello_ledger::Page;
use sello_shop::{DataFolder, Manager};
use serde::Serialize;

use crate::{
    arguments::{Queue, QueueCommand},
    terminal::{cell, say},
};

pub async fn run(folder: &DataFolder, Queue { tenant, json, command }: Queue) -> Result<()> {
    let tenant = tenant.find(folder)?;
    let by = Manager::command_line();
    match command {
        QueueCommand::List { status, limit, offset } => {
            let page = Page { limit, offset };
            let reader = Reader { sees_webhook_address: true, ..Reader::OUTSIDER };
            let entries = tenant.retry_queue.entries(status, page, &by)?;
            let list = List::new(entries.map(|entry| Entry::of(entry, reader)), page);
            let mut lines = table(&list.data);
            lines.push(format!("{} of {}", list.data.len(), list.total));
            show(json, &list, lines)
        }
        QueueCommand::Stats => {
            let stats = QueueStats::from(tenant.retry_queue.recent_counts(&by)?);
            show(json, &stats, counts(&stats))
        }
        QueueCommand::Retry { id } => {
            let entry = Entry::of(tenant.stuck_documents.retry(id, &by).await?, Reader::OUTSIDER);
            show(json, &entry, table(std::slice::from_ref(&entry)))
        }
        QueueCommand::Rejections => {
            let found = tenant.retry_queue.rejections(&by)?;
            let rejections = All::new(found, |rejection| SharedRejection::of(rejection, Language::English));
            let mut lines = vec![format!("{:<14}{:<7}CAUSE", "CODE", "COUNT")];
            for SharedRejection { code, count, message, .. } in &rejections.data {
                lines.push(format!("{:<14}{count:<7}{}", cell(code), cell(message)));
            }
            show(json, &rejections, lines)
        }
        QueueCommand::Correct { code } => {
            let resent = Resent::of(tenant.correcting.correct_all(&code, &by).await?, Language::English);
            let mut lines = vec![format!("Queued again: {}.", resent.corrected)];
            lines.extend(resent.left.iter().map(|left| format!("{} is as it was: {}", left.number, cell(&left.error))));
            show(json, &resent, lines)
        }
    }
}

fn show(as_json: bool, value: &impl Serialize, lines: Vec<String>) -> Result<()> {
    say(if as_json { serde_json::to_string_pretty(value)? } else { lines.join("\n") })
}

fn counts(stats: &QueueStats) -> Vec<String> {
    let counts = [
        ("pending", stats.pending),
        ("processing", stats.processing),
        ("completed", stats.completed),
        ("failed", stats.failed),
        ("dead", stats.dead),
        ("total", stats.total),
    ];
    counts.map(|(name, count)| format!("{name:<11}{count}")).into()
}

fn table(entries: &[Entry]) -> Vec<String> {
    let row =
        |[id, status, attempt, next, error]: [&str; 5]| format!("{id:<38}{status:<12}{attempt:<9}{next:<22}{error}");
    let mut lines = vec![row(["ID", "STATUS", "ATTEMPT", "NEXT TRY", "LAST ERROR"])];
    for entry in entries {
        lines.push(row([
            &entry.id.to_string(),
            entry.status.into(),
            &format!("{}/{}", entry.attempt, entry.max_attempts),
            &entry.next_retry_at.map_or("-".into(), |at| at.format("%Y-%m-%dT%H:%M:%SZ").to_string()),
            &cell(entry.last_error.as_deref().unwrap_or("-")),
        ]));
    }
    lines
}
