//! What every handler can reach.

use std::sync::{Arc, LazyLock};

use sello_shop::DataFolder;
use utoipa::openapi::OpenApi;

use crate::{failed_logins::FailedLogins, routing::Routing};

/// From a path such as `index.html` to the file's bytes.
pub type Assets = fn(&str) -> Option<&'static [u8]>;

pub(crate) type Routes = Routing<App>;

#[derive(Clone)]
pub(crate) struct App {
    pub folder: Arc<DataFolder>,
    pub assets: Assets,
    pub failed_logins: Arc<FailedLogins>,
    pub description: &'static LazyLock<OpenApi>,
}
