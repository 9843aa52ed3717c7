//! The API of people and programs, one module per subject.

mod archive;
mod customers;
mod keys;
pub(crate) mod managed;
pub(crate) mod people;
mod prices;
mod products;
mod queue;
mod reports;
pub(crate) mod sales;
mod service;
mod sessions;
mod shops;
mod transfers;

use crate::office::Routes;

/// Those that no till has, or that take more than a till's do.
pub(crate) fn own() -> Routes {
    let subjects = [
        archive::routes,
        people::routes,
        prices::routes,
        products::routes,
        reports::own,
        sessions::routes,
        shops::routes,
        transfers::routes,
    ];
    subjects.into_iter().fold(Routes::new(), |all, routes| all.merge(routes()))
}

/// Those that a till has too, and that the office answers in the same shapes from its own tables.
pub(crate) fn like_a_tills() -> Routes {
    let subjects = [keys::routes, queue::routes, reports::routes, sales::routes, service::routes];
    subjects.into_iter().fold(Routes::new(), |all, routes| all.merge(routes()))
}
