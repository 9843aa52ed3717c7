//! Puts the routes and the layers around them together, and on a socket.

use std::sync::LazyLock;

use axum::{
    Router,
    extract::State,
    http::{Method, Uri},
    middleware,
};
use sello_api::{
    Assets, Listen, Listening,
    kit::{self, TillRoutes},
};
use tokio::task::JoinSet;
use utoipa::{
    IntoParams,
    openapi::{OpenApi, PathItem},
};

use crate::{
    changes, chores, database,
    fault::Result,
    link,
    office::{App, Office},
    routes::{self, managed, sales},
    visitors::{self, OneShop},
};

static DESCRIPTION: LazyLock<OpenApi> = LazyLock::new(|| {
    let own = routes::own().merge(routes::like_a_tills()).into_openapi();
    let mut description = kit::describe(own.merge_from(of_the_tills()));
    description.info.title = "Sello head office".into();
    description.info.description = Some("A chain's shops, their sales and their retry queues.".into());
    description
});

pub struct Serving {
    listening: Listening,
    workers: JoinSet<()>,
}

/// The till's own routes that the office passes requests to.
fn of_the_tills() -> OpenApi {
    let mut api = TillRoutes::description();
    let parts = sales::PARTS.map(|part| format!("/v1/transactions/{{id}}/{part}"));
    let only_read = parts.iter().map(String::as_str).chain([managed::STATUS]).map(|path| (path, &[Method::GET][..]));
    let passed: Vec<(&str, &[Method])> = managed::ROUTES.into_iter().chain(only_read).collect();
    api.paths.paths.retain(|path, item| {
        let Some((_, methods)) = passed.iter().find(|(passed, _)| passed == path) else { return false };
        let PathItem { get, post, put, patch, delete, .. } = item;
        if let Some(get) = get.as_mut().filter(|_| path.starts_with("/v1/products")) {
            get.parameters.get_or_insert_default().extend(OneShop::into_params(|| None));
        }
        let by_method = [
            (Method::GET, get),
            (Method::POST, post),
            (Method::PUT, put),
            (Method::PATCH, patch),
            (Method::DELETE, delete),
        ];
        by_method
            .into_iter()
            .filter(|(method, _)| !methods.contains(method))
            .for_each(|(_, operation)| *operation = None);
        true
    });
    api
}

/// Of the routes that no till has, as JSON. The types of the office's screens are made from it.
pub fn own_description() -> serde_json::Result<String> {
    kit::describe(routes::own().into_openapi()).to_pretty_json()
}

fn router(office: App) -> Router {
    let page = async |State(office): State<App>, method: Method, uri: Uri| {
        kit::file_of_ui(office.assets, "office.html", &method, &uri)
    };
    Router::from(routes::own().merge(routes::like_a_tills()))
        .merge(managed::routes())
        .fallback(page)
        .method_not_allowed_fallback(kit::wrong_method)
        .layer(middleware::from_fn_with_state(office.clone(), changes::transact))
        .layer(middleware::from_fn_with_state(office.clone(), visitors::identify))
        .layer(middleware::map_response(kit::harden))
        .layer(middleware::from_fn(kit::log))
        .merge(link::routes().method_not_allowed_fallback(kit::wrong_method))
        .layer(middleware::from_fn(kit::word_refusals))
        .with_state(office)
}

/// Migrates the database first. One of the `connections` only listens.
pub async fn serve(url: &str, connections: u32, assets: Assets, listen: &Listen) -> Result<Serving> {
    let office = Office::new(database::open(url, connections).await?, assets, &DESCRIPTION)?;
    let listening = kit::listen_for_many(router(office.clone()), listen)?;
    let mut workers = JoinSet::new();
    let pool = office.pool.clone();
    workers.spawn(async move { chores::run(&pool).await });
    workers.spawn(async move { office.wakes.listen(&office.pool).await });
    Ok(Serving { listening, workers })
}

impl Serving {
    pub fn url(&self) -> &str {
        &self.listening.url
    }

    /// Takes no new request, and lets those under way finish.
    pub async fn stop(mut self) {
        self.listening.stop().await;
        self.workers.shutdown().await;
    }
}
