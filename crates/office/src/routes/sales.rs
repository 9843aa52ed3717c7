//! Any shop's sales, to read.

use axum::{
    Json,
    extract::{Request, State},
    response::Response,
};
use chrono::{Days, NaiveDate};
use sello_api::{
    kit::{Paging, Path, Query},
    wire::{
        lists::{All, List},
        transaction::Transaction,
    },
};
use sello_core::{actor::Agent, label, limits, tender::Method, text};
use sello_ledger::{Dimension, Listed, Page, Period, SaleState};
use sello_shop::{WantedPeriod, start_of_day};
use serde::Deserialize;
use sqlx::{PgConnection, Postgres, QueryBuilder};
use utoipa::IntoParams;
use utoipa_axum::routes;
use uuid::Uuid;

use crate::{
    excerpts,
    fault::{Answer, Fault, Result},
    office::{App, Routes},
    shops::Shop,
    totals,
    visitors::{OneShop, Viewer},
};

/// A filter counts this far beyond the page that is asked for, as at a till.
const COUNTED_AHEAD: u32 = 200;
/// What the till's own routes tell of one sale.
pub(crate) const PARTS: [&str; 6] = ["exchanges", "timeline", "evidence", "preview", "receipt", "xml"];

pub(super) fn routes() -> Routes {
    let own = Routes::new()
        .routes(routes!(list_transactions))
        .routes(routes!(get_transaction))
        .routes(routes!(list_cashiers));
    PARTS.iter().fold(own, |routes, part| {
        routes.route(&format!("/v1/transactions/{{id}}/{part}"), axum::routing::get(get_part))
    })
}

#[derive(Default, PartialEq, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// A whole number, or the whole text of a receipt's QR code.
    #[serde(default)]
    search: String,
    /// Only sales that are still in a retry queue.
    queued: Option<bool>,
    /// With any of these filters, `total` counts at most 200 beyond the page.
    from: Option<NaiveDate>,
    /// Included.
    to: Option<NaiveDate>,
    /// One of the names that `/v1/cashiers` lists.
    cashier: Option<String>,
    /// Paid at least partly this way.
    method: Option<Method>,
    #[param(inline)]
    state: Option<SaleState>,
    /// One of the chain's customers.
    customer_id: Option<Uuid>,
}

/// Of the last 30 days. Each is as the totals have it, and as it reads in the viewer's language.
async fn cashiers(office: &App, viewer: &Viewer) -> Result<Vec<(String, String)>> {
    let profile = super::reports::profile_of(&office.pool, viewer).await?;
    let period: Period = WantedPeriod::default().resolve(&profile, chrono::Utc::now())?;
    let db = &mut *office.pool.acquire().await?;
    let totals = totals::read(db, viewer.chain().id, viewer.shops(), period, &[Dimension::Cashier]).await?;
    let names = totals.into_values().flatten().map(|total| total.key);
    Ok(names.map(|name| (Agent::from_name(&name).shown().render(viewer.visitor.language), name)).collect())
}

fn narrow(query: &mut QueryBuilder<Postgres>, viewer: &Viewer, search: &Search) -> Result<()> {
    match viewer.shops() {
        None => query.push("chain_id = ").push_bind(viewer.chain().id),
        Some([shop]) => query.push("shop = ").push_bind(*shop),
        Some(shops) => {
            query.push("chain_id = ").push_bind(viewer.chain().id).push(" AND shop = ANY(").push_bind(shops).push(")")
        }
    };
    let typed = text::optional(label!("noun-search"), &search.search, limits::SEARCH_CHARS)?;
    if !typed.is_empty() {
        let in_code = sello_fiscal::REGIMES.iter().find_map(|regime| regime.numbering().number_in(&typed));
        query.push(" AND number = ").push_bind(in_code.unwrap_or(typed).to_uppercase());
    }
    if search.queued == Some(true) {
        query.push(
            " AND (id, shop) IN (SELECT (entry ->> 'sale_id')::uuid, shop FROM entries e JOIN shops s ON s.number = e.shop
                                WHERE status <> 'completed' AND left_at IS NULL)",
        );
    }
    let start_of = |day: NaiveDate| {
        WantedPeriod { from: Some(day), to: Some(day), environment: None }
            .resolve(&viewer.chain().profile, chrono::Utc::now())?;
        Ok::<_, Fault>(start_of_day(day, viewer.time_zone()))
    };
    if let Some(from) = search.from {
        query.push(" AND sold_at >= ").push_bind(start_of(from)?);
    }
    if let Some(after) = search.to.and_then(|to| to.checked_add_days(Days::new(1))) {
        query.push(" AND sold_at < ").push_bind(start_of(after)?);
    }
    if let Some(cashier) = &search.cashier {
        query.push(" AND cashier = ").push_bind(cashier);
    }
    if let Some(method) = search.method {
        query.push(" AND ").push_bind(<&str>::from(method)).push(" = ANY(methods)");
    }
    if let Some(state) = search.state {
        query.push(" AND ").push_bind(<&str>::from(state)).push(" = ANY(states)");
        // It says nothing new, but names the index of the few that are not plain stamped sales.
        query.push(if state == SaleState::Stamped { "" } else { " AND states <> '{stamped}'" });
    }
    if let Some(id) = search.customer_id {
        query.push(" AND customer_id = ").push_bind(id);
    }
    Ok(())
}

/// By their shops' numbers, newest first.
async fn find(db: &mut PgConnection, viewer: &Viewer, search: &Search, page: Page) -> Result<Listed<(i32, Uuid)>> {
    let mut query = QueryBuilder::new("SELECT shop, id FROM sales WHERE ");
    narrow(&mut query, viewer, search)?;
    query.push(" ORDER BY sold_at DESC, id DESC LIMIT ").push(page.offset + page.limit + COUNTED_AHEAD);
    // Its best plan depends on its values.
    let found: Vec<(i32, Uuid)> = query.build_query_as().persistent(false).fetch_all(&mut *db).await?;
    let sql = "SELECT coalesce(sum(sale_count), 0)::bigint FROM shops WHERE chain_id = $1 AND coalesce(number = ANY($2), true)";
    let total = match *search == Search::default() {
        true => sqlx::query_scalar(sql).bind(viewer.chain().id).bind(viewer.shops()).fetch_one(db).await?,
        false => found.len() as i64,
    };
    let rows = found.into_iter().skip(page.offset as usize).take(page.limit as usize).collect();
    Ok(Listed { rows, total: total.try_into().unwrap_or(u32::MAX) })
}

/// The number of the shop that made it.
async fn seller_of(db: &mut PgConnection, viewer: &Viewer, sale_id: Uuid) -> Result<i32> {
    let sql = "SELECT shop FROM sales WHERE id = $1 AND chain_id = $2 AND coalesce(shop = ANY($3), true) ORDER BY shop";
    let query = sqlx::query_scalar(sql).bind(sale_id).bind(viewer.chain().id).bind(viewer.shops());
    query.fetch_optional(db).await?.ok_or(Fault::not_found(label!("noun-transaction")))
}

/// Lists sales, newest first. `account_id` is the shop, and `kept_by` its name.
#[utoipa::path(get, path = "/v1/transactions", params(Search, OneShop, Paging), responses((status = 200, body = List<Transaction>)))]
async fn list_transactions(
    State(office): State<App>,
    viewer: Viewer,
    Query(mut search): Query<Search>,
    Query(paging): Query<Paging>,
) -> Answer<List<Transaction>> {
    if let Some(shown) = search.cashier.take() {
        let stored = cashiers(&office, &viewer).await?.into_iter().find(|(reads_as, _)| *reads_as == shown);
        search.cashier = Some(stored.map_or(shown, |(_, name)| name));
    }
    let (db, page) = (&mut *office.pool.acquire().await?, paging.page()?);
    let Listed { rows, total } = find(db, &viewer, &search, page).await?;
    let listed = Listed { rows: excerpts::details(db, &rows).await?, total };
    Ok(Json(List::new(listed.try_map(|(_, sale)| Transaction::of(sale, viewer.visitor.reader()))?, page)))
}

/// One sale as the office last heard of it.
#[utoipa::path(get, path = "/v1/transactions/{id}", params(("id" = Uuid, Path), OneShop), responses((status = 200, body = Transaction)))]
async fn get_transaction(State(office): State<App>, viewer: Viewer, Path(id): Path<Uuid>) -> Answer<Transaction> {
    let db = &mut *office.pool.acquire().await?;
    let sale = (seller_of(db, &viewer, id).await?, id);
    let (_, sale) = excerpts::details(db, &[sale]).await?.pop().ok_or(Fault::not_found(label!("noun-transaction")))?;
    Ok(Json(Transaction::of(sale, viewer.visitor.reader())?))
}

async fn get_part(
    State(office): State<App>,
    viewer: Viewer,
    Path(id): Path<Uuid>,
    request: Request,
) -> Result<Response> {
    let db = &mut *office.pool.acquire().await?;
    let number = seller_of(db, &viewer, id).await?;
    let shop = Shop::numbered(&mut *db, number).await?;
    let tenant = excerpts::with_sales(db, &shop, &[id]).await?;
    Ok(office.till_routes.answer(tenant, viewer.visitor.operator(), request).await)
}

/// The names that sales were made under in the last 30 days.
#[utoipa::path(get, path = "/v1/cashiers", params(OneShop), responses((status = 200, body = All<String>)))]
async fn list_cashiers(State(office): State<App>, viewer: Viewer) -> Answer<All<String>> {
    Ok(Json(All::new(cashiers(&office, &viewer).await?, |(shown, _)| shown)))
}
