//! What the customer's screen shows.

use axum::Json;
use chrono::TimeDelta;
use sello_receipt::{Bitmap, Row};
use sello_shop::BasketView;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use crate::{auth::Caller, error::Answer};

/// After this the next person in line should not see it.
const SHOWN_FOR: TimeDelta = TimeDelta::seconds(60);

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_display))
}

#[derive(Serialize, ToSchema)]
struct Display {
    basket: BasketView,
    /// The sale that has just been paid, until the next one starts.
    paid: Option<Paid>,
}

#[derive(Serialize, ToSchema)]
struct Paid {
    total: String,
    change: String,
    /// For a refund, what the customer gets back.
    refunded: Option<String>,
    /// Null while the receipt has no stamp.
    qr: Option<Bitmap>,
}

/// The till's basket, or the sale that has just been paid.
#[utoipa::path(get, path = "/v1/display", responses((status = 200, body = Display)))]
async fn get_display(Caller { account, till_id, .. }: Caller) -> Answer<Display> {
    let basket = account.basket(till_id)?;
    let last = account.last_sale(till_id)?.filter(|last| {
        basket.lines.is_empty() && last.reversal.is_none() && account.now() - last.decision.at < SHOWN_FOR
    });
    let paid = last.map(|last| {
        let mut rows = account.preview(last.sale.id).into_iter().flat_map(|preview| preview.rows);
        let qr = rows.find_map(|row| if let Row::Qr { modules, .. } = row { Some(modules) } else { None });
        let sale = last.sale;
        let refunded = sale.refund_of.map(|_| sale.currency.show(-(sale.total + sale.rounding)));
        Paid { total: sale.currency.show(sale.total), change: sale.currency.show(sale.change), refunded, qr }
    });
    Ok(Json(Display { basket, paid }))
}
