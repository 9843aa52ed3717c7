//! What every handler of one process can reach. None of it outlasts the process, and none of it has to.

use std::sync::{Arc, LazyLock};

use sello_api::{
    Assets,
    kit::{FailedLogins, TillRoutes},
};
use sqlx::PgPool;
use tokio::sync::Semaphore;
use utoipa::openapi::OpenApi;
use utoipa_axum::router::OpenApiRouter;

use crate::{fault::Result, masters::Masters, wakes::Wakes};

/// Further batches wait in their sockets, which is what keeps a thousand backlogs out of memory.
pub(crate) const BATCH_ROOM_KIB: u32 = 8 << 10;
/// Each takes 19 MB.
const PASSWORDS_AT_ONCE: usize = 2;

pub(crate) type App = Arc<Office>;
pub(crate) type Routes = OpenApiRouter<App>;

pub(crate) struct Office {
    pub pool: PgPool,
    pub wakes: Wakes,
    pub masters: Masters,
    pub till_routes: TillRoutes,
    pub assets: Assets,
    pub description: &'static LazyLock<OpenApi>,
    pub failed_logins: FailedLogins,
    pub batch_room: Semaphore,
    /// Batches take half of the connections at most, so that a backlog keeps no hold and no screen waiting.
    pub batch_turns: Semaphore,
    pub password_turns: Semaphore,
    /// One uploaded file is held at a time.
    pub upload_turn: Semaphore,
}

impl Office {
    pub fn new(pool: PgPool, assets: Assets, description: &'static LazyLock<OpenApi>) -> Result<App> {
        let connections = pool.options().get_max_connections() as usize;
        Ok(Arc::new(Self {
            batch_turns: Semaphore::new((connections / 2).max(1)),
            upload_turn: Semaphore::new(1),
            pool,
            wakes: Wakes::new(),
            masters: Masters::new((connections / 4).max(1)),
            till_routes: TillRoutes::new()?,
            assets,
            description,
            failed_logins: FailedLogins::default(),
            batch_room: Semaphore::new(BATCH_ROOM_KIB as usize),
            password_turns: Semaphore::new(PASSWORDS_AT_ONCE),
        }))
    }
}
