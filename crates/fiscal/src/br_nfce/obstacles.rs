//! What SEFAZ would reject and no correction could mend, so it must be refused before money is taken.

use chrono::{DateTime, Utc};
use sello_core::{Invalid, money::Money, sale::Customer};

use super::{
    address::Address,
    latin,
    profiles::Classified,
    settings::{self, registered},
    states::State,
};
use crate::{Offer, Taxpayer};

const MOST_ITEMS: usize = 990;
/// Above this a document names its buyer in full [750, 751, 752].
pub const MOST_WITHOUT_BUYER: Money = Money(1_000_000);
/// [780]
const MOST_PER_DOCUMENT: Money = Money(20_000_000);
/// [965]
const MOST_CHANGE: Money = Money(30_000_000);

pub fn of(taxpayer: &Taxpayer, offer: &Offer, now: DateTime<Utc>) -> Vec<Invalid> {
    let mut obstacles = settings::missing(taxpayer, now);
    if offer.goods.len() > MOST_ITEMS || offer.total > MOST_PER_DOCUMENT {
        obstacles.push(Invalid::new("sale_too_large", "An NFC-e holds at most 990 items and R$ 200,000."));
    }
    if offer.change > MOST_CHANGE {
        obstacles.push(Invalid::new(
            "change_too_large",
            "SEFAZ takes no change above R$ 300,000. Check the amount received.",
        ));
    }
    if offer.customer.is_some_and(|customer| customer.tax_id == taxpayer.issuer.tax_id) {
        obstacles.push(Invalid::new("invalid_tax_id", "The buyer's CNPJ is the shop's own."));
    }
    if offer.total > MOST_WITHOUT_BUYER {
        obstacles.extend(check_large_sales_buyer(taxpayer, offer.customer).err());
    }
    for good in offer.goods {
        match Classified::of(&taxpayer.settings, good) {
            Ok(item) => obstacles.extend(item.obstacles(registered(taxpayer, "crt"))),
            Err(unclassified) => obstacles.push(unclassified),
        }
    }
    obstacles
}

fn check_large_sales_buyer(taxpayer: &Taxpayer, customer: Option<&Customer>) -> Result<(), Invalid> {
    match customer {
        Some(Customer { name, address, .. }) if latin(name, 60).chars().count() > 1 && !address.is_empty() => {
            Address::read(address, State::named(registered(taxpayer, "state")).ok()).map(drop)
        }
        _ => Err(Invalid::new(
            "customer_needed",
            "A sale above R$ 10,000 needs the buyer's CPF or CNPJ, name and address.",
        )),
    }
}
