//! What every process does unasked. Two may do the same at once.

use std::time::Duration;

use sqlx::PgPool;

use crate::{
    chains::Chain,
    database::{LONGEST_WORK, within},
    fault::Result,
    prices, totals,
};

const REST: Duration = Duration::from_secs(10);
const ROUNDS_PER_TIDYING: u64 = 360;
const TIDYING: [&str; 5] = [
    "DELETE FROM answers WHERE at < now() - interval '3 days'",
    "DELETE FROM codes WHERE expires_at < now()",
    "DELETE FROM keys WHERE expires_at < now()",
    "DELETE FROM holds WHERE ended_at < now() - interval '3 days'",
    "UPDATE errands SET state = 'withdrawn' WHERE state = 'open' AND asked_at < now() - interval '1 hour'",
];

pub(crate) async fn run(pool: &PgPool) {
    for round in 0.. {
        if let Err(error) = within(LONGEST_WORK, do_round(pool, round % ROUNDS_PER_TIDYING == 0)).await {
            tracing::warn!(%error, "a chore failed");
        }
        tokio::time::sleep(REST).await;
    }
}

async fn do_round(pool: &PgPool, tidies: bool) -> Result<()> {
    for chain in Chain::all(pool).await? {
        if let Err(error) = do_for(pool, &chain).await {
            tracing::warn!(chain_id = %chain.id, %error, "a chore failed");
        }
    }
    for sql in TIDYING.into_iter().filter(|_| tidies) {
        sqlx::query(sql).execute(pool).await?;
    }
    Ok(())
}

async fn do_for(pool: &PgPool, chain: &Chain) -> Result<()> {
    let mut tx = pool.begin().await?;
    if let Some(day) = prices::due_everywhere(&mut tx, chain).await? {
        let chain = Chain::locked(&mut tx, chain.id).await?;
        prices::start_due(&mut tx, &chain, day, None).await?;
    }
    tx.commit().await?;
    totals::roll_up(pool, chain.id).await
}
