//! Takes in a batch of a shop's records: one transaction checks it, stores it and adds it to the totals.

use axum::{Json, body::Body, extract::State};
use sello_core::message;
use sello_ledger::{Course, Dimension, Fit, Heads, Parcel, Spot, Sum};
use sello_shop::link::{self, Dispatch, Receipt};
use sqlx::{PgConnection, types::Json as Stored};

use super::{
    caller::{Caller, check_not_left, large_body, unreadable},
    rows, series,
};
use crate::{
    fault::{Answer, Fault, Result},
    journal::{self, parcel_in},
    office::App,
    shops::{Shop, Trouble},
    totals,
};

/// A ledger is not restored more often than this between two batches.
const MOST_LOOKED_BACK: usize = 20;

/// How many of each a batch has added.
#[derive(Default)]
struct Added {
    batches: i64,
    sales: i64,
    entries: i64,
}

pub(super) async fn take(State(office): State<App>, Caller(shop): Caller, body: Body) -> Answer<Receipt> {
    let (bytes, _room) = large_body(&office, body).await?;
    let _turn = office.batch_turns.acquire().await;
    let (dispatch, stored) = link::split_parcel::<Dispatch>(&bytes).ok_or_else(unreadable)?;
    let parcel = Parcel::from_bytes(stored).ok_or_else(unreadable)?;

    let mut tx = office.pool.begin().await?;
    let before = Shop::locked(&mut tx, shop.number).await?;
    check_not_left(&before)?;
    let same_node = before.card.node_id == dispatch.card.node_id;
    let mut shop = Shop { secrets_had: if same_node { before.secrets_had } else { 0 }, ..before.clone() };
    let mut added = Added::default();
    let mut refusal = None;
    match fit(&mut tx, &shop, &dispatch, &parcel).await? {
        Fit::OutOfTurn => {}
        Fit::Forked => refusal = Some(Trouble::Forked),
        Fit::Broken => refusal = Some(Trouble::Refused),
        Fit::Continues(mut course) => {
            course.note_sender(dispatch.card.node_id, &parcel);
            added = match store(&mut tx, &mut shop, course, &dispatch, &parcel, stored).await {
                Err(fault @ Fault::Refusal(_)) => {
                    tx.rollback().await?;
                    return note_refusal(&office, &shop).await.and(Err(fault));
                }
                added => added?,
            };
        }
    }
    let own = Spot { node_id: dispatch.card.node_id, position: dispatch.position };
    shop.card = dispatch.card;
    shop.trouble = refusal.or(shop.trouble);
    let shop = note_call(&mut tx, &shop, added).await?;
    if shop.tax_id != before.tax_id {
        series::forget(&mut tx, shop.number).await?;
    }
    if (&shop.tax_id, shop.card.series) != (&before.tax_id, before.card.series) {
        series::allot(&mut tx, &shop).await?;
    }
    let is_behind = own.position < shop.course.heads.position(own.node_id);
    let echo = if is_behind { journal::echo(&mut tx, shop.number, own).await? } else { Heads::default() };
    tx.commit().await?;
    match refusal {
        None => Ok(Json(Receipt { heads: shop.course.heads, echo, secrets_had: shop.secrets_had })),
        Some(Trouble::Forked) => Err(Fault::conflict("forked", message!("office-forked"))),
        Some(Trouble::Refused) => Err(Fault::conflict("records_refused", message!("office-records-refused"))),
    }
}

async fn fit(tx: &mut PgConnection, shop: &Shop, dispatch: &Dispatch, parcel: &Parcel) -> Result<Fit> {
    let mut earlier = Vec::new();
    for spot in shop.course.looks_back_to(parcel).into_iter().take(MOST_LOOKED_BACK) {
        earlier.extend(journal::holding(tx, shop.number, spot).await?.as_deref().map(parcel_in).transpose()?);
    }
    Ok(match shop.course.fit(shop.id, parcel, &earlier) {
        Fit::Continues(_) if !dispatch.summary.is_borne_out_by(parcel) => Fit::Broken,
        fit => fit,
    })
}

async fn store(
    tx: &mut PgConnection,
    shop: &mut Shop,
    course: Course,
    Dispatch { summary, secrets, .. }: &Dispatch,
    parcel: &Parcel,
    stored: &[u8],
) -> Result<Added> {
    if let Some((secrets, through)) = secrets.as_ref().filter(|(_, through)| *through > shop.secrets_had) {
        rows::keep_secrets(tx, shop, secrets).await?;
        shop.secrets_had = *through;
    }
    // A call without records can be repeated, and so adds nothing.
    if parcel.record_count() == 0 {
        return Ok(Added::default());
    }
    let number = shop.batch_count + 1;
    journal::add(tx, shop.number, number, &course.heads, stored, &parcel.frame()).await?;
    totals::add(tx, shop, &summary.sums).await?;
    let entries = rows::keep(tx, shop, number, summary).await?;
    (shop.course, shop.trouble) = (course, None);
    let outcomes = summary.sums.iter().filter(|Sum(_, dimension, ..)| *dimension == Dimension::Outcome);
    Ok(Added { batches: 1, sales: outcomes.fold(0, |sum, Sum(.., it)| sum.saturating_add(it.count)), entries })
}

/// A value that PostgreSQL cannot take holds the shop's records up, which the board must show.
async fn note_refusal(office: &App, shop: &Shop) -> Result<()> {
    let query = sqlx::query("UPDATE shops SET trouble = $2 WHERE number = $1").bind(shop.number);
    query.bind(<&str>::from(Trouble::Refused)).execute(&office.pool).await?;
    Ok(())
}

/// It has used its key, so its code is spent for good.
async fn note_call(tx: &mut PgConnection, shop: &Shop, added: Added) -> Result<Shop> {
    let sql = "WITH spent AS (DELETE FROM codes WHERE spent_by = $1)
               UPDATE shops SET card = $2, course = $3, secrets_had = $4, trouble = $5, heard_at = now(),
                   batch_count = batch_count + $6, sale_count = sale_count + $7, entry_count = entry_count + $8
               WHERE number = $1 RETURNING *";
    let query = sqlx::query(sql).bind(shop.number).bind(Stored(&shop.card)).bind(Stored(&shop.course));
    let query = query.bind(shop.secrets_had).bind(shop.trouble.map(<&str>::from));
    Shop::from_row(&query.bind(added.batches).bind(added.sales).bind(added.entries).fetch_one(tx).await?)
}
