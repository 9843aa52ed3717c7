//! What keeps a sale from becoming a lawful invoice.

use std::collections::BTreeSet;

use sello_core::{
    Invalid,
    document::Purpose,
    money::Money,
    sale::{Customer, Environment},
};

use super::{
    plain,
    settings::{self, IVA},
};
use crate::{Offer, Taxpayer, forms::Values};

const MOST_RATES: usize = 12;
/// In millionths.
const IVA_RATES: [u32; 4] = [0, 40_000, 100_000, 210_000];

pub fn of(taxpayer: &Taxpayer, offer: &Offer) -> Vec<Invalid> {
    let mut obstacles = settings::missing(taxpayer);
    // A shop that is created live has not been through the checks of going live. One that sells already is only warned.
    if offer.is_first_live {
        obstacles.extend(settings::unfit_to_be_live(taxpayer));
    }
    if let Some(registration) = taxpayer.settings.rows("registration").first() {
        // The other documents go by their original's tax, under which its rates were checked.
        if matches!(offer.purpose, Purpose::Sale | Purpose::NamedSale) {
            obstacles.extend(of_rates(registration, offer));
        }
        let limit: i64 = registration.get("ticket_limit").parse().unwrap_or_default();
        if offer.purpose == Purpose::Sale && offer.total > Money(limit * 100) {
            obstacles.push(Invalid::new(
                "customer_needed",
                format!("A sale above {limit} € needs a full invoice. Add the customer's name, NIF and address."),
            ));
        }
    }
    match offer.purpose {
        Purpose::Sale => {}
        // These name whomever their original named.
        Purpose::Refund | Purpose::InvoiceReversal => obstacles.extend(selling_to_itself(taxpayer, offer.customer)),
        Purpose::NamedSale | Purpose::LaterInvoice => {
            obstacles.extend(selling_to_itself(taxpayer, offer.customer));
            obstacles.extend(of_full_invoice(taxpayer, offer.customer));
        }
    }
    obstacles
}

fn of_rates(registration: &Values, offer: &Offer) -> Vec<Invalid> {
    let is_lawful =
        |rate: u32| if registration.get("tax") == IVA { IVA_RATES.contains(&rate) } else { rate.is_multiple_of(100) };
    let mut obstacles = Vec::new();
    for good in offer.goods.iter().filter(|good| !is_lawful(good.tax.millionths())) {
        let message = format!("{} has a tax rate of {} %, which AEAT does not accept.", good.description, good.tax);
        obstacles.push(Invalid::new("invalid_tax_rate", message));
    }
    if offer.goods.iter().map(|good| good.tax).collect::<BTreeSet<_>>().len() > MOST_RATES {
        obstacles.push(Invalid::new("sale_too_large", "An invoice holds at most 12 tax rates."));
    }
    obstacles
}

fn selling_to_itself(taxpayer: &Taxpayer, customer: Option<&Customer>) -> Option<Invalid> {
    let is_itself = customer?.tax_id == taxpayer.issuer.tax_id;
    is_itself.then(|| Invalid::new("invalid_tax_id", "The customer's NIF is the shop's own."))
}

/// RD 1619/2012 art. 6.1 wants both parties' names and addresses.
fn of_full_invoice(taxpayer: &Taxpayer, customer: Option<&Customer>) -> Vec<Invalid> {
    let mut obstacles = Vec::new();
    if customer.is_none_or(|customer| plain(&customer.name, 120).is_empty() || customer.address.is_empty()) {
        obstacles.push(super::customer_needed());
    }
    if taxpayer.environment == Environment::Production {
        obstacles.extend(settings::missing_address(taxpayer));
    }
    obstacles
}
