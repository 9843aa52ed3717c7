//! Routes whose description is made only when someone asks for it. Making it would slow every start, and take megabytes.

use axum::{Router, routing::MethodRouter};
use utoipa::openapi::OpenApi;
use utoipa_axum::router::{OpenApiRouter, UtoipaMethodRouter};

pub(crate) struct Routing<S>(Vec<Route<S>>);

/// The handlers of one path. [`routes!`] makes it.
pub(crate) struct Route<S> {
    pub path: String,
    pub methods: MethodRouter<S>,
    pub describe: fn() -> UtoipaMethodRouter<S>,
}

/// Takes the handlers of one path, and reads that and their methods from `#[utoipa::path]`.
macro_rules! routes {
    ($first:ident $(, $other:ident)*) => {
        $crate::routing::Route {
            path: <$crate::routing::annotation!($first) as utoipa::Path>::path(),
            methods: $crate::routing::methods!($first $(, $other)*),
            describe: || utoipa_axum::routes!($first $(, $other)*),
        }
    };
}

macro_rules! methods {
    ($($handler:ident),+) => {{
        let mut methods = axum::routing::MethodRouter::new();
        $(for method in <$crate::routing::annotation!($handler) as utoipa::Path>::methods() {
            methods = methods.on(utoipa_axum::PathItemExt::to_method_filter(&method), $handler);
        })+
        methods
    }};
}

/// The type that `#[utoipa::path]` makes for a handler.
macro_rules! annotation {
    ($handler:ident) => {
        utoipa_axum::paste! { [<__path_ $handler>] }
    };
}
pub(crate) use {annotation, methods, routes};

impl<S: Clone + Send + Sync + 'static> Routing<S> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn routes(mut self, route: Route<S>) -> Self {
        self.0.push(route);
        self
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub fn into_openapi(self) -> OpenApi {
        self.0.iter().fold(OpenApiRouter::new(), |all, route| all.routes((route.describe)())).into_openapi()
    }
}

impl<S: Clone + Send + Sync + 'static> From<Routing<S>> for Router<S> {
    fn from(routing: Routing<S>) -> Self {
        routing.0.into_iter().fold(Self::new(), |router, route| router.route(&route.path, route.methods))
    }
}
