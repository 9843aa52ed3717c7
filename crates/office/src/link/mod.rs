//! The calls that shops make, as `sello_shop::link` lists them. A shop's key opens these and nothing else.

mod balances;
mod batches;
mod caller;
mod enrolment;
mod errands;
mod keeping;
mod lookups;
mod rows;
mod series;
mod transfers;
mod updates;

use std::time::Duration;

use axum::{
    Router,
    extract::Request,
    middleware::{self, Next},
    routing::post,
};
use sello_shop::link;

use crate::{database::within, office::App};

/// By then the shop has given up.
const LONGEST_CALL: Duration = Duration::from_secs(150);

pub(crate) fn routes() -> Router<App> {
    Router::new()
        .route(link::PREVIEW, post(enrolment::preview))
        .route(link::ENROL, post(enrolment::enrol))
        .route(link::RECLAIM, post(enrolment::reclaim))
        .route(link::LEAVE, post(enrolment::leave))
        .route(link::BATCHES, post(batches::take))
        .route(link::BRANCH, post(keeping::keep_branch))
        .route(link::JOURNAL, post(keeping::give_batch))
        .route(link::REMAINS, post(keeping::give_remains))
        .route(link::UPDATES, post(updates::wait))
        .route(link::BALANCE, post(balances::tell))
        .route(link::HOLD, post(balances::grant))
        .route(link::SHOPS, post(lookups::other_shops))
        .route(link::STOCK, post(lookups::stock))
        .route(link::SALES, post(lookups::sales))
        .route(link::ERRAND, post(errands::ask))
        .route(link::ERRAND_WORD, post(errands::hear))
        .layer(middleware::from_fn(async |request: Request, next: Next| {
            within(LONGEST_CALL, async { Ok(next.run(request).await) }).await
        }))
}
