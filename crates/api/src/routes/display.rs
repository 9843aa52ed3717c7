//! What the customer's screen shows.

use axum::Json;
use chrono::TimeDelta;
use sello_core::Invalid;
use sello_receipt::{Bitmap, Row};
use sello_shop::{Result, SaleDetails, Tenant};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    app::Routes,
    caller::{Anyone, Caller},
    error::Answer,
    routing::routes,
    wire::{
        basket::Basket,
        transaction::{Payment, handed_back},
    },
};

/// After this the next person in line should not see it.
const SHOWN_FOR: TimeDelta = TimeDelta::seconds(60);

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_display))
}

#[derive(Serialize, ToSchema)]
struct Display {
    basket: Basket,
    /// The sale that has just been paid, until the next one starts.
    paid: Option<Paid>,
}

#[derive(Serialize, ToSchema)]
struct Paid {
    total: String,
    change: String,
    /// For a refund, what the customer gets back.
    refunded: Option<String>,
    /// For an exchange, what the customer gets back beside the new goods.
    paid_back: Vec<Payment>,
    /// Null while the receipt has no stamp.
    qr: Option<Bitmap>,
}

/// The till's basket, or the sale that has just been paid.
#[utoipa::path(get, path = "/v1/display", responses((status = 200, body = Display)))]
async fn get_display(Caller { tenant, entrance, language, .. }: Caller<Anyone>) -> Answer<Display> {
    let till_id = entrance.seat().till_id;
    let mut basket = tenant.baskets.of_till(till_id)?;
    // It needs no sign-in, so it shows neither a customer's account nor a gift card's code.
    basket.account = None;
    basket.hide_card_codes();
    let just_paid = tenant.history.last_sale(till_id)?.filter(|last| {
        basket.cart.is_empty() && last.reversal.is_none() && tenant.monitor.now() - last.decision.at < SHOWN_FOR
    });
    let paid = just_paid.map(|last| Paid::of(&tenant, &last)).transpose()?;
    Ok(Json(Display { basket: Basket::of(basket, language), paid }))
}

impl Paid {
    fn of(tenant: &Tenant, details: &SaleDetails) -> Result<Self, Invalid> {
        let sale = &details.sale;
        let paid_back = details.exchanged_for.as_ref().map(|refund| refund.paid_back.as_slice()).unwrap_or_default();
        let rows = tenant.papers.preview(sale.id).map(|preview| preview.rows).unwrap_or_default();
        let qr = rows.into_iter().find_map(|row| match row {
            Row::Qr { modules, .. } => Some(modules),
            _ => None,
        });
        Ok(Self {
            total: sale.currency.show(sale.total),
            change: sale.currency.show(sale.change),
            refunded: sale.refund_of.map(|_| handed_back(sale)).transpose()?,
            paid_back: Payment::list(paid_back, sale.currency),
            qr,
        })
    }
}
