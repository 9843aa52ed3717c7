//! What SEFAZ would reject and no correction could mend, so it must be refused before money is taken.

use chrono::{DateTime, Utc};
use sello_core::{Invalid, label, money::Money, sale::Customer};

use super::{address::Address, item::Item, notation::latin, registered, settings::Establishment, states::Uf};
use crate::{draft::Proposal, registration::Registration, row_reader::FormRow};

const MOST_ITEMS: usize = 990;
/// Above this a document names its buyer in full [750, 751, 752].
pub const MOST_WITHOUT_BUYER: Money = Money(1_000_000);
/// [780]
const MOST_PER_DOCUMENT: Money = Money(20_000_000);
/// [965]
const MOST_CHANGE: Money = Money(30_000_000);

pub fn of(registration: &Registration, proposal: &Proposal, now: DateTime<Utc>) -> Vec<Invalid> {
    let mut obstacles = registered::missing(registration, now);
    // One that cannot be read is among what is missing.
    let establishment = Establishment::only(&registration.settings).ok().flatten();
    let establishment = establishment.as_ref();
    if proposal.goods.len() > MOST_ITEMS || proposal.total > MOST_PER_DOCUMENT {
        obstacles.push(Invalid::new("sale_too_large", label!("br-sale-too-large")));
    }
    if proposal.change > MOST_CHANGE {
        obstacles.push(Invalid::new("change_too_large", label!("br-change-too-large")));
    }
    if proposal.customer.is_some_and(|customer| customer.tax_id == registration.issuer.tax_id) {
        obstacles.push(Invalid::new("invalid_tax_id", label!("br-buyer-is-shop")));
    }
    if proposal.total > MOST_WITHOUT_BUYER {
        obstacles.extend(check_large_sales_buyer(proposal.customer, establishment.map(|it| it.state)).err());
    }
    for good in proposal.goods {
        match Item::of(&registration.settings, establishment, good) {
            Ok(item) => obstacles.extend(item.obstacles(establishment.map(|it| it.crt))),
            Err(unclassified) => obstacles.push(unclassified),
        }
    }
    obstacles
}

fn check_large_sales_buyer(customer: Option<&Customer>, home: Option<Uf>) -> Result<(), Invalid> {
    match customer {
        Some(Customer { name, address, .. }) if latin(name, 60).chars().count() > 1 && !address.is_empty() => {
            Address::read(address, home)?;
            Ok(())
        }
        _ => Err(Invalid::new("customer_needed", label!("br-buyer-needed"))),
    }
}
