//! What the person at a till may do. A route that is not listed here needs a manager.

use std::sync::Arc;

use axum::http::{HeaderMap, Method};
use sello_core::language::label;
use sello_ledger::Role;
use sello_shop::{Account, Error, Presence, Result, Seat, Seller};

/// Approves one request. Its name is recorded beside the cashier's.
pub(crate) const MANAGER_PIN_HEADER: &str = "sello-manager-pin";

const WHILE_LOCKED: &[&str] =
    &["GET /v1/status", "GET /v1/display", "POST /v1/till-session", "DELETE /v1/till-session", "POST /v1/lost-answers"];

/// The basket's own routes ask for a manager when a price or a large discount is involved.
const FOR_CASHIERS: &[&str] = &[
    "PUT /v1/till-session",
    "GET /v1/products",
    "GET /v1/categories",
    "GET /v1/policy",
    "GET /v1/basket",
    "PATCH /v1/basket",
    "DELETE /v1/basket",
    "POST /v1/basket/lines",
    "PATCH /v1/basket/lines/{line}",
    "DELETE /v1/basket/lines/{line}",
    "POST /v1/basket/tender",
    "POST /v1/basket/pay",
    "GET /v1/paid-baskets/{id}",
    "GET /v1/declaration",
    "GET /v1/customer-form",
    "POST /v1/transactions/{id}/invoice",
    "GET /v1/parked-baskets",
    "POST /v1/parked-baskets",
    "POST /v1/parked-baskets/{id}/resume",
    "GET /v1/cashiers",
    "GET /v1/transactions",
    "GET /v1/transactions/{id}",
    "GET /v1/transactions/{id}/evidence",
    "GET /v1/transactions/{id}/preview",
    "GET /v1/transactions/{id}/receipt",
    "POST /v1/transactions/{id}/acknowledge",
    "POST /v1/transactions/{id}/refund-quote",
    "GET /v1/print-jobs",
    "POST /v1/print-jobs",
    "DELETE /v1/print-jobs/{id}",
    "POST /v1/print-jobs/{id}/repeat",
    "GET /v1/shift",
    "POST /v1/shift",
    "POST /v1/shift/cash",
    "POST /v1/shift/close",
    "GET /v1/reports/{id}/preview",
    "GET /v1/reports/{id}/paper",
    "GET /v1/demo-authority/faults",
];

/// The window, or a browser that signed in as a till.
#[derive(Clone)]
pub struct Terminal {
    pub account: Arc<Account>,
    pub seat: Seat,
    /// Stands in the records while the shop has no staff.
    pub name: String,
}

impl Terminal {
    /// Who is acting, if they may use `route`.
    pub fn admit(&self, method: &Method, route: &str, headers: &HeaderMap) -> Result<Seller> {
        let Self { account, seat, name } = self;
        let route = format!("{method} {route}");
        let mut seller = Seller { name: name.clone(), till_id: seat.till_id, at_till: true, may_manage: false };
        if WHILE_LOCKED.contains(&route.as_str()) {
            return Ok(seller);
        }
        match account.read(|db| account.presence(db, *seat))? {
            Presence::Open => return Ok(Seller { may_manage: true, ..seller }),
            Presence::Locked => {
                return Err(Error::Forbidden {
                    code: "till_locked",
                    message: "The till is locked. Enter your PIN.".into(),
                });
            }
            Presence::SignedIn { member } => {
                (seller.name, seller.may_manage) = (member.name, member.role == Role::Manager)
            }
        }
        if method != Method::GET {
            account.note_activity(*seat)?;
        }
        if let Some(pin) = headers.get(MANAGER_PIN_HEADER).filter(|_| !seller.may_manage) {
            let manager = account.manager_with_pin(seat.till_id, pin.to_str().unwrap_or_default())?;
            (seller.name, seller.may_manage) = (format!("{}, approved by {manager}", seller.name), true);
        }
        if !FOR_CASHIERS.contains(&route.as_str()) {
            seller.needs_manager(match &*route {
                "POST /v1/transactions/{id}/refunds" => label("A refund"),
                "POST /v1/transactions/{id}/cancel" => label("Reversing a sale"),
                "POST /v1/no-sale" => label("Opening the drawer"),
                _ => label("This"),
            })?;
        }
        Ok(seller)
    }
}
