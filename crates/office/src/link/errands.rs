//! Passes a return on to the shop that made the sale. An errand is either taken up or withdrawn, and never both.

use axum::{Json, extract::State};
use sello_core::{Message, message};
use sello_ledger::Transfer;
use sello_shop::link::{Errand, ErrandRequest, ErrandState, ErrandWord};
use sqlx::{PgConnection, types::Json as Stored};

use super::caller::{Asked, Caller, unknown};
use crate::{
    fault::{Answer, Fault, Result},
    office::App,
    shops::Shop,
    wakes::Wake,
};

/// Its customer is waiting at the counter, so one that nobody has taken up soon is never done.
macro_rules! standing {
    () => {
        "(state = 'taken' OR state = 'open' AND asked_at > now() - interval '20 seconds')"
    };
}

/// Those that the shop is to do.
pub(super) async fn standing(db: &mut PgConnection, shop: i32) -> Result<Vec<Errand>> {
    let sql =
        concat!("SELECT errand FROM errands WHERE asked_of = $1 AND ", standing!(), " ORDER BY asked_at LIMIT 10");
    let rows: Vec<Stored<Errand>> = sqlx::query_scalar(sql).bind(shop).fetch_all(db).await?;
    Ok(rows.into_iter().map(|Stored(errand)| errand).collect())
}

pub(super) async fn ask(
    State(office): State<App>,
    Caller(shop): Caller,
    Asked(request): Asked<ErrandRequest>,
) -> Answer<ErrandState> {
    let errand = Errand { asked_by: shop.named(), ..request.errand };
    let mut tx = office.pool.begin().await?;
    open(&mut tx, &shop, &errand).await?;
    let sql = concat!(
        "UPDATE errands SET state = CASE WHEN state = 'open' AND ($3 OR NOT ",
        standing!(),
        ") THEN 'withdrawn' ELSE state END
         WHERE id = $1 AND asked_by = $2
         RETURNING state, errand, refusal, (SELECT transfer FROM transfers WHERE chain_id = $4 AND id = $1)"
    );
    type Found = (String, Stored<Errand>, Option<Stored<Message>>, Option<Stored<Transfer>>);
    let query = sqlx::query_as(sql).bind(errand.id).bind(shop.number).bind(request.withdraws).bind(shop.chain_id);
    let found: Option<Found> = query.fetch_optional(&mut *tx).await?;
    let (state, Stored(first), refusal, transfer) = found.ok_or_else(|| unknown(message!("return-sale-unknown")))?;
    if (first.sale_id, &first.quantities) != (errand.sale_id, &errand.quantities) {
        return Err(Fault::conflict("idempotency_conflict", message!("key-used-for-other-request")));
    }
    tx.commit().await?;
    Ok(Json(match (state.as_str(), refusal, transfer) {
        ("done", _, Some(Stored(transfer))) => ErrandState::Done(transfer),
        ("refused", Some(Stored(why)), _) => ErrandState::Refused(why),
        ("withdrawn", ..) => ErrandState::Withdrawn,
        _ => ErrandState::Open,
    }))
}

/// Unless it is there already, or the sale is none of another shop's of the chain.
async fn open(tx: &mut PgConnection, shop: &Shop, errand: &Errand) -> Result<()> {
    let sql = "INSERT INTO errands (id, asked_by, asked_of, state, errand)
               SELECT $1, $2, s.number, 'open', $3 FROM sales JOIN shops s ON s.number = shop
               WHERE sales.id = $4 AND s.chain_id = $5 AND s.number <> $2 AND left_at IS NULL AND card ->> 'environment' = $6
               LIMIT 1 ON CONFLICT DO NOTHING RETURNING asked_of";
    let query = sqlx::query_scalar(sql).bind(errand.id).bind(shop.number).bind(Stored(errand)).bind(errand.sale_id);
    match query.bind(shop.chain_id).bind(<&str>::from(shop.card.environment)).fetch_optional(&mut *tx).await? {
        Some(asked_of) => Wake::Shop(asked_of).send(tx).await,
        None => Ok(()),
    }
}

pub(super) async fn hear(
    State(office): State<App>,
    Caller(shop): Caller,
    Asked(word): Asked<ErrandWord>,
) -> Answer<bool> {
    let sql = concat!("UPDATE errands SET state = $3, refusal = $4 WHERE id = $1 AND asked_of = $2 AND ", standing!());
    let state = if word.refusal.is_some() { "refused" } else { "taken" };
    let query = sqlx::query(sql).bind(word.id).bind(shop.number).bind(state).bind(word.refusal.map(Stored));
    Ok(Json(query.execute(&office.pool).await?.rows_affected() > 0))
}
