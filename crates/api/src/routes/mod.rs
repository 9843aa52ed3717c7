//! Every route, one module per subject. Each handler is given a caller and reaches the shop only through it.

use crate::app::Routes;

mod analytics;
mod backups;
mod basket;
mod catalogue;
mod charges;
mod computers;
mod customer_files;
mod customers;
mod deliveries;
mod demo_authority;
mod display;
mod evidence;
mod extras;
mod gift_cards;
mod imports;
mod keys;
mod labels;
mod lost_answers;
mod offers;
mod office;
mod payment_settings;
mod policy;
mod printing;
mod queue;
mod receipts;
mod refunds;
mod regime;
mod return_invoices;
mod sending;
mod service;
pub mod setup;
mod shelves;
mod shifts;
mod shop;
mod staff;
mod stock;
mod stocktakes;
mod suppliers;
mod support;
mod tills;
mod transactions;
mod transfers;
mod webhooks;

pub fn all() -> Routes {
    [
        analytics::routes,
        backups::routes,
        imports::routes,
        regime::routes,
        return_invoices::routes,
        setup::routes,
        tills::routes,
        basket::routes,
        catalogue::routes,
        computers::routes,
        customer_files::routes,
        customers::routes,
        demo_authority::routes,
        display::routes,
        evidence::routes,
        extras::routes,
        gift_cards::routes,
        keys::routes,
        lost_answers::routes,
        offers::routes,
        policy::routes,
        printing::routes,
        queue::routes,
        receipts::routes,
        refunds::routes,
        sending::routes,
        service::routes,
        shelves::routes,
        shifts::routes,
        staff::routes,
        shop::routes,
        transactions::routes,
        webhooks::routes,
        stock::routes,
        suppliers::routes,
        deliveries::routes,
        stocktakes::routes,
        labels::routes,
        charges::routes,
        payment_settings::routes,
        office::routes,
        transfers::routes,
        support::routes,
    ]
    .into_iter()
    .fold(Routes::new(), |all, routes| all.merge(routes()))
}
