//! What became of a request whose answer never arrived.

use axum::Json;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    app::Routes,
    caller::{Anyone, Caller},
    error::Answer,
    extract::Body,
    repeats::makes_a_sale,
    routing::routes,
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(settle_lost_answer))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct LostAnswer {
    /// Such as `POST`.
    method: String,
    /// Such as `/v1/shift/cash`.
    path: String,
    idempotency_key: String,
}

#[derive(Serialize, ToSchema)]
struct Fate {
    /// If so, repeating the request gives its answer. If not, it is given up, and is refused should it still arrive.
    recorded: bool,
}

/// Says what became of a request that got no answer, without doing it. Waits for one that is under way.
#[utoipa::path(post, path = "/v1/lost-answers", request_body = LostAnswer, responses((status = 200, body = Fate)))]
async fn settle_lost_answer(caller: Caller<Anyone>, Body(lost): Body<LostAnswer>) -> Answer<Fate> {
    let request = format!("{} {}", lost.method.to_ascii_uppercase(), lost.path);
    if request.starts_with("POST /v1/lost-answers") {
        // It could wait for itself.
        return Ok(Json(Fate { recorded: false }));
    }
    let turn = caller.tenant.repeats.wait_for_turn(&request, &lost.idempotency_key).await?;
    Ok(Json(Fate { recorded: turn.resolve(makes_a_sale(&lost.path))? }))
}
