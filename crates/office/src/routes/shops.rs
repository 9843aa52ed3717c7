//! The chain's shops: the board, their groups, inviting one and letting one go.

use axum::{Json, extract::State};
use chrono::{DateTime, Utc};
use sello_api::{
    kit::{Body, Paging, Path, Query},
    wire::lists::{All, List},
};
use sello_core::{label, limits, sale::Environment, text};
use serde::{Deserialize, Serialize};
use sqlx::PgConnection;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;
use uuid::Uuid;

use crate::{
    board::{self, Health, Severity},
    chains::Chain,
    changes::Change,
    codes::{self, Purpose},
    fault::{Answer, Created, Result, created},
    items,
    office::{App, Routes},
    shops::Shop,
    visitors::{Director, OneShop, Viewer, Visitor},
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_board))
        .routes(routes!(list_shops))
        .routes(routes!(change_shop, let_shop_go))
        .routes(routes!(invite_shop))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Wanted {
    /// Words of a shop's name, group or tax id.
    search: Option<String>,
    #[param(inline)]
    severity: Option<Severity>,
}

#[derive(Serialize, ToSchema)]
struct ChainShop {
    /// Its account's id.
    id: Uuid,
    name: String,
    /// Empty if it is in none.
    group: String,
    tax_id: String,
    /// Its tax id without punctuation. Shops that have the same share an archive.
    taxpayer: String,
    regime: String,
    environment: Environment,
    left_at: Option<DateTime<Utc>>,
}

#[derive(Serialize, ToSchema)]
struct Board {
    /// Of all the caller's shops, whatever is searched for.
    counts: BoardCounts,
    /// Of what the office manages.
    version: i64,
    shops: List<ShopHealth>,
}

#[derive(Serialize, ToSchema)]
struct BoardCounts {
    urgent: usize,
    warning: usize,
    fine: usize,
    left: usize,
    /// Those that have an earlier version.
    behind: usize,
}

#[derive(Serialize, ToSchema)]
struct ShopHealth {
    shop: ChainShop,
    severity: Severity,
    /// Worst first.
    findings: Vec<Finding>,
    /// The entries of its queue that are not completed, dead ones too.
    queue_depth: i64,
    dead_letters: i64,
    /// When the oldest of them was sold.
    oldest_sold_at: Option<DateTime<Utc>>,
    /// When the authority stops taking that in time, if it has a deadline.
    deadline_at: Option<DateTime<Utc>>,
    heard_at: DateTime<Utc>,
    /// Of what the office manages.
    version: i64,
    /// Of Sello.
    release: String,
}

#[derive(Serialize, ToSchema)]
struct Finding {
    code: String,
    severity: Severity,
    message: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ChainShopChange {
    /// An empty one takes it out of its group.
    group: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewInvitation {
    /// For a shop whose computers are all lost. The code is then for `sello rebuild`.
    shop_id: Option<Uuid>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Invitation {
    /// It works once, within a week. A repeat of the request does not show it.
    pub token: String,
}

impl From<Shop> for ChainShop {
    fn from(Shop { id, group_name, card, tax_id, left_at, .. }: Shop) -> Self {
        let (name, regime, environment) = (card.name, card.regime, card.environment);
        Self { id, name, group: group_name, tax_id: card.tax_id, taxpayer: tax_id, regime, environment, left_at }
    }
}

/// As the chain spells it, whatever the case or accents.
pub(super) async fn group_named(db: &mut PgConnection, chain_id: Uuid, typed: &str) -> Result<Option<String>> {
    let sql = "SELECT DISTINCT group_name FROM shops WHERE chain_id = $1 AND group_name <> ''";
    let groups: Vec<String> = sqlx::query_scalar(sql).bind(chain_id).fetch_all(db).await?;
    Ok(groups.into_iter().find(|group| text::fold(group) == text::fold(typed.trim())))
}

/// Each shop's fiscal health, worst first.
#[utoipa::path(get, path = "/v1/board", params(Wanted, Paging), responses((status = 200, body = Board)))]
async fn get_board(
    State(office): State<App>,
    visitor: Visitor,
    Query(wanted): Query<Wanted>,
    Query(paging): Query<Paging>,
) -> Answer<Board> {
    let mut all = board::read(&mut *office.pool.acquire().await?, &visitor.chain, visitor.shops.as_deref()).await?;
    let version = visitor.chain.edition.version;
    let count = |severity| all.iter().filter(|health| health.severity() == severity).count();
    let counts = BoardCounts {
        urgent: count(Severity::Urgent),
        warning: count(Severity::Warning),
        fine: count(Severity::Fine),
        left: count(Severity::Left),
        behind: all.iter().filter(|it| it.shop.left_at.is_none() && it.shop.card.version < version).count(),
    };
    let words =
        text::fold(&text::optional(label!("noun-search"), &wanted.search.unwrap_or_default(), limits::NAME_CHARS)?);
    all.retain(|health| {
        let Shop { card, group_name, tax_id, .. } = &health.shop;
        let searched = text::fold(&format!("{} {group_name} {} {tax_id}", card.name, card.tax_id));
        words.split_whitespace().all(|word| searched.contains(word))
            && wanted.severity.is_none_or(|it| it == health.severity())
    });
    let shown = |health: Health| {
        let finding = |it: &board::Finding| Finding {
            code: it.code.clone(),
            severity: it.severity,
            message: it.message.render(visitor.language),
        };
        ShopHealth {
            severity: health.severity(),
            findings: health.findings.iter().map(finding).collect(),
            queue_depth: health.queue.depth,
            dead_letters: health.queue.dead,
            oldest_sold_at: health.queue.oldest_sold_at,
            deadline_at: health.deadline_at,
            heard_at: health.shop.heard_at,
            version: health.shop.card.version,
            release: health.shop.card.release.clone(),
            shop: health.shop.into(),
        }
    };
    Ok(Json(Board { counts, version, shops: List::page_of(all, paging.page()?, shown) }))
}

/// By name, with those that have left.
#[utoipa::path(get, path = "/v1/shops", params(OneShop), responses((status = 200, body = All<ChainShop>)))]
async fn list_shops(State(office): State<App>, viewer: Viewer) -> Answer<All<ChainShop>> {
    Ok(Json(All::new(Shop::all(&office.pool, viewer.chain().id, viewer.shops()).await?, ChainShop::from)))
}

/// Puts the shop in a group, and so under that group's prices.
#[utoipa::path(patch, path = "/v1/shops/{id}", params(("id" = Uuid, Path)), request_body = ChainShopChange,
    responses((status = 200, body = ChainShop)))]
async fn change_shop(
    Director(by): Director,
    mut tx: Change,
    Path(id): Path<Uuid>,
    Body(change): Body<ChainShopChange>,
) -> Answer<ChainShop> {
    let typed = text::optional(label!("noun-group"), &change.group, limits::SHORT_NAME_CHARS)?;
    let chain = Chain::locked(&mut tx, by.chain.id).await?;
    let shop = by.shop(&mut *tx, id).await?;
    let group_name = group_named(&mut tx, chain.id, &typed).await?.unwrap_or(typed);
    let sql = "WITH moved AS (UPDATE shops SET group_name = $3 WHERE number = $2)
               SELECT DISTINCT product_id FROM prices WHERE chain_id = $1 AND group_name IN ($3, $4) AND $3 <> $4";
    let query = sqlx::query_scalar(sql).bind(chain.id).bind(shop.number).bind(&group_name).bind(&shop.group_name);
    let repriced: Vec<Uuid> = query.fetch_all(&mut *tx).await?;
    if !repriced.is_empty() {
        items::renew(&mut tx, chain.id, &repriced).await?;
    }
    Ok(Json(Shop { group_name, ..shop }.into()))
}

/// Takes the shop out of the chain, and ends its holds. Its history stays, and it becomes its own when it next calls.
#[utoipa::path(delete, path = "/v1/shops/{id}", params(("id" = Uuid, Path)), responses((status = 200, body = ChainShop)))]
async fn let_shop_go(Director(by): Director, mut tx: Change, Path(id): Path<Uuid>) -> Answer<ChainShop> {
    let shop = by.shop(&mut *tx, id).await?;
    shop.let_go(&mut tx).await?;
    Ok(Json(Shop::numbered(&mut *tx, shop.number).await?.into()))
}

/// A one-time code for one shop.
#[utoipa::path(post, path = "/v1/invitations", request_body = NewInvitation, responses((status = 201, body = Invitation)))]
async fn invite_shop(Director(by): Director, mut tx: Change, Body(new): Body<NewInvitation>) -> Created<Invitation> {
    let purpose = match new.shop_id {
        Some(id) => Purpose::Rebuilding(by.shop(&mut *tx, id).await?.number),
        None => Purpose::Enrolling,
    };
    created(Invitation { token: codes::issue(&mut tx, by.chain.id, purpose).await? })
}
