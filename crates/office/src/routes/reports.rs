//! Sales and margins over a period, of the chain and of each shop.

use axum::{Json, extract::State, response::Response};
use chrono::{NaiveDate, Utc};
use sello_api::{
    kit::{Paging, Query, WantedReport, report},
    wire::{
        analytics::{Analytics, Figure},
        lists::List,
    },
};
use sello_core::{language::Language, money::Money, sale::Environment};
use sello_ledger::{Dimension, NamedShop, Period, TenantProfile, Total};
use sello_shop::{Takings, Tally, WantedPeriod, period_before, report_pdf, report_sheet};
use serde::{Deserialize, Serialize};
use sqlx::{AssertSqlSafe, PgConnection, PgPool, Row};
use strum::IntoEnumIterator;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;
use uuid::Uuid;

use crate::{
    fault::{Answer, Result},
    office::{App, Routes},
    totals::{self, SUMS, figures_in},
    visitors::{OneShop, Viewer},
};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(get_analytics)).routes(routes!(export_analytics))
}

pub(super) fn own() -> Routes {
    Routes::new().routes(routes!(list_takings_by_shop))
}

#[derive(Clone, Copy, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Days {
    /// A day by each shop's own calendar. The default is 29 days before `to`.
    from: Option<NaiveDate>,
    /// Included. The default is today.
    to: Option<NaiveDate>,
    /// The default is production once any of the shops is live.
    environment: Option<Environment>,
}

#[derive(Serialize, ToSchema)]
struct ShopTakings {
    shop: NamedShop,
    total: Figure,
    /// What its stock cost, as it is now. Left out for a reader who may not see costs.
    #[serde(skip_serializing_if = "Option::is_none")]
    stock_value: Option<String>,
}

/// As if the viewer's shops were one.
pub(super) async fn profile_of(pool: &PgPool, viewer: &Viewer) -> Result<TenantProfile> {
    let sql = "SELECT EXISTS (SELECT FROM shops WHERE chain_id = $1 AND coalesce(number = ANY($2), true)
                              AND card ->> 'environment' = 'production')";
    let is_live = sqlx::query_scalar(sql).bind(viewer.chain().id).bind(viewer.shops()).fetch_one(pool).await?;
    let mut profile = viewer.chain().profile.clone();
    profile.environment = if is_live { Environment::Production } else { Environment::Sandbox };
    profile.time_zone = viewer.time_zone();
    if let Some(shop) = &viewer.shop {
        (profile.issuer.name, profile.issuer.tax_id) = (shop.card.name.clone(), shop.card.tax_id.clone());
    }
    Ok(profile)
}

impl Days {
    fn period(self, profile: &TenantProfile) -> Result<Period> {
        Ok(WantedPeriod { from: self.from, to: self.to, environment: self.environment }.resolve(profile, Utc::now())?)
    }
}

async fn takings_of(pool: &PgPool, viewer: &Viewer, period: Period) -> Result<Takings> {
    let (chain_id, shops) = (viewer.chain().id, viewer.shops());
    if shops.is_none() {
        totals::roll_up(pool, chain_id).await?;
    }
    let db = &mut *pool.acquire().await?;
    let mut takings = Takings {
        totals: totals::read(db, chain_id, shops, period, &Vec::from_iter(Dimension::iter())).await?,
        before: totals::read(db, chain_id, shops, period_before(period), &Takings::COMPARED).await?,
        ..Takings::default()
    };
    let named = products_named(db, chain_id, &takings.product_ids()).await?;
    takings.products = named.into_iter().map(|(id, name, sku)| (id, (name, sku))).collect();
    Ok(takings)
}

/// As the chain calls them, or else the shop whose own they are.
async fn products_named(db: &mut PgConnection, chain_id: Uuid, ids: &[Uuid]) -> Result<Vec<(Uuid, String, String)>> {
    let sql = "SELECT sold.id, name, sku FROM unnest($2::uuid[]) AS sold (id), LATERAL (
                   SELECT item #>> '{product,name}' AS name, item #>> '{product,sku}' AS sku
                   FROM items WHERE chain_id = $1 AND kind = 'product' AND id = sold.id
                   UNION ALL SELECT l.name, sku FROM levels l JOIN shops ON number = shop WHERE chain_id = $1 AND office_id = sold.id
                   UNION ALL SELECT l.name, sku FROM shops JOIN levels l ON number = shop WHERE chain_id = $1 AND l.id = sold.id
                   LIMIT 1) named";
    Ok(sqlx::query_as(sql).bind(chain_id).bind(ids).fetch_all(db).await?)
}

/// Returns how to put the report into a language.
async fn tally(
    pool: &PgPool,
    viewer: &Viewer,
    days: Days,
) -> Result<(TenantProfile, impl Fn(Language) -> sello_shop::Analytics + use<>)> {
    let profile = profile_of(pool, viewer).await?;
    let period = days.period(&profile)?;
    let takings = takings_of(pool, viewer, period).await?;
    let shows_costs = viewer.visitor.may_manage;
    Ok((profile.clone(), move |language| {
        Tally { takings: &takings, profile: &profile, period, language, now: Utc::now(), shows_costs }.analytics()
    }))
}

/// Sales by day, hour, product, category, cashier, tender and tax rate, and the authorities' health. It has no outages.
#[utoipa::path(get, path = "/v1/analytics", params(Days, OneShop), responses((status = 200, body = Analytics)))]
async fn get_analytics(State(office): State<App>, viewer: Viewer, Query(days): Query<Days>) -> Answer<Analytics> {
    let (_, in_language) = tally(&office.pool, &viewer, days).await?;
    Ok(Json(in_language(viewer.visitor.language).into()))
}

/// The same as a file.
#[utoipa::path(get, path = "/v1/analytics/export", params(Days, OneShop, WantedReport), responses((status = 200,
    content((String = "text/csv"), ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"), ("application/pdf")))))]
async fn export_analytics(
    State(office): State<App>,
    viewer: Viewer,
    Query(days): Query<Days>,
    Query(wanted): Query<WantedReport>,
) -> Result<Response> {
    let (profile, in_language) = tally(&office.pool, &viewer, days).await?;
    let profile = TenantProfile { language: viewer.visitor.language, ..profile };
    let sheet = || Ok(report_sheet(&in_language(Language::English)));
    Ok(report(wanted, sheet, || report_pdf(&in_language(profile.language), &profile))?)
}

/// Each shop's takings and margin, largest first, and what its stock is worth.
#[utoipa::path(get, path = "/v1/analytics/shops", params(Days, OneShop, Paging), responses((status = 200, body = List<ShopTakings>)))]
async fn list_takings_by_shop(
    State(office): State<App>,
    viewer: Viewer,
    Query(days): Query<Days>,
    Query(paging): Query<Paging>,
) -> Answer<List<ShopTakings>> {
    let Period { environment, from, to } = days.period(&profile_of(&office.pool, &viewer).await?)?;
    let page = paging.page()?;
    let sql = format!(
        "SELECT *, (SELECT coalesce(sum(round(stock::numeric * levels.cost / 100000)), 0)::bigint
                    FROM levels WHERE shop = number AND stock > 0) AS stock_value
         FROM (SELECT number, id, name, sums.*, count(*) OVER () AS shops FROM shops, LATERAL (
                   SELECT {SUMS} FROM totals
                   WHERE shop = number AND environment = $3 AND dimension = 'day' AND day BETWEEN $4 AND $5) sums
               WHERE chain_id = $1 AND coalesce(number = ANY($2), true) AND (left_at IS NULL OR sums.count <> 0)
               ORDER BY amount DESC, name, number LIMIT $6 OFFSET $7) page"
    );
    let query =
        sqlx::query(AssertSqlSafe(sql)).bind(viewer.chain().id).bind(viewer.shops()).bind(<&str>::from(environment));
    let query = query.bind(from).bind(to).bind(i64::from(page.limit)).bind(i64::from(page.offset));
    let (currency, shows_costs) = (viewer.chain().profile.currency, viewer.visitor.may_manage);
    let figure = if shows_costs { sello_shop::Figure::with_margin } else { sello_shop::Figure::of };
    let mut list = List { data: Vec::new(), total: 0, limit: page.limit, offset: page.offset };
    for row in query.fetch_all(&office.pool).await? {
        list.total = row.try_get::<i64, _>("shops")? as u32;
        list.data.push(ShopTakings {
            shop: NamedShop { id: row.try_get("id")?, name: row.try_get("name")? },
            total: figure(Total { key: String::new(), figures: figures_in(&row)? }, currency).into(),
            stock_value: shows_costs.then_some(currency.show(Money(row.try_get("stock_value")?))),
        });
    }
    Ok(Json(list))
}
