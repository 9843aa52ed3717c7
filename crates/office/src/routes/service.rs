//! The process itself, and what became of a request whose answer was lost.

use axum::{
    Json,
    extract::State,
    response::{IntoResponse, Response},
};
use chrono::Utc;
use prometheus_client::{
    encoding::text::encode,
    metrics::{family::Family, gauge::Gauge},
    registry::Registry,
};
use sello_api::kit::{Body, file};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::{
    board::{self, Severity},
    changes::Change,
    fault::{Answer, Fault, Result},
    office::{App, Routes},
    visitors::{OneShop, Viewer, Visitor},
};

const LOST_ANSWERS: &str = "/v1/lost-answers";

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(health))
        .routes(routes!(description))
        .routes(routes!(metrics))
        .routes(routes!(settle_lost_answer))
}

#[derive(Serialize, ToSchema)]
struct Health {
    status: &'static str,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct LostAnswer {
    method: String,
    path: String,
    idempotency_key: String,
}

#[derive(Serialize, ToSchema)]
struct Fate {
    /// If so, repeating the request gives its answer. If not, it is given up, and is refused should it still arrive.
    recorded: bool,
}

/// Answers 200 while this process can use the database.
#[utoipa::path(get, path = "/healthz", responses((status = 200, body = Health)))]
async fn health(State(office): State<App>) -> Answer<Health> {
    sqlx::query("SELECT").execute(&office.pool).await?;
    Ok(Json(Health { status: "ok" }))
}

/// This description.
#[utoipa::path(get, path = "/openapi.json", responses((status = 200, body = Object)))]
async fn description(State(office): State<App>) -> Response {
    Json(&**office.description).into_response()
}

/// A shop's gauges for each shop, under its `account`, and how the office stands with it. Every process gives the same.
#[utoipa::path(get, path = "/metrics", params(OneShop), responses((status = 200, body = String, content_type = "application/openmetrics-text")))]
async fn metrics(State(office): State<App>, viewer: Viewer) -> Result<Response> {
    let mut board = board::read(&mut *office.pool.acquire().await?, viewer.chain(), viewer.shops()).await?;
    board.retain(|health| health.severity() != Severity::Left);
    let mut registry = Registry::with_prefix("sello");
    let mut gauge = |name, help, level: &dyn Fn(&board::Health) -> i64| {
        let family = Family::<[(&str, String); 1], Gauge>::default();
        for health in &board {
            family.get_or_create(&[("account", health.shop.id.to_string())]).set(level(health));
        }
        registry.register(name, help, family);
    };
    let seconds_since = |time: chrono::DateTime<Utc>| (Utc::now() - time).num_seconds().max(0);
    let version = viewer.chain().edition.version;
    gauge("queue_depth", "Entries that are not completed", &|it| it.queue.depth);
    gauge("queue_oldest_age_seconds", "Age of the oldest of them", &|it| {
        it.queue.oldest_sold_at.map_or(0, seconds_since)
    });
    gauge("queue_dead", "Entries that wait for a person", &|it| it.queue.dead);
    gauge("authority_up", "1 while the authority answers", &|it| (!it.shop.card.is_authority_down).into());
    gauge("shop_silent_seconds", "Time since the office last heard from the shop", &|it| {
        seconds_since(it.shop.heard_at)
    });
    gauge("shop_versions_behind", "The office's changes that the shop lacks", &|it| {
        (version - it.shop.card.version).max(0)
    });
    gauge("shop_urgent", "1 while the board calls for someone to act", &|it| {
        (it.severity() == Severity::Urgent).into()
    });
    let mut text = String::new();
    encode(&mut text, &registry).map_err(Fault::internal)?;
    Ok(file("application/openmetrics-text; version=1.0.0; charset=utf-8", text.into_bytes()))
}

/// Says what became of a request that got no answer, without doing it. Waits for one that is under way.
#[utoipa::path(post, path = "/v1/lost-answers", request_body = LostAnswer, responses((status = 200, body = Fate)))]
async fn settle_lost_answer(visitor: Visitor, mut tx: Change, Body(lost): Body<LostAnswer>) -> Answer<Fate> {
    let request = format!("{} {}", lost.method.to_ascii_uppercase(), lost.path);
    Ok(Json(Fate {
        recorded: lost.path != LOST_ANSWERS && tx.resolve(&visitor, &request, &lost.idempotency_key).await?,
    }))
}
