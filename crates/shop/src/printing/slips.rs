//! The paper of a gift card, and of a customer's account.

use sello_core::money::Money;
use sello_ledger::{Page, Read, Time};
use sello_receipt::{Block, Slip, StatementLine};
use sello_runtime::Result;
use uuid::Uuid;

use crate::{customers::standing::MovementDetails, lookup::find_customer, printing::branding};

/// About half a metre of paper. What is older is brought forward.
const STATEMENT_LINES: Page = Page { limit: 100, offset: 0 };

pub(super) fn blank_slip(db: &Read, now: Time) -> Result<Slip> {
    let profile = db.profile()?;
    Ok(Slip {
        shop_name: profile.issuer.name,
        branding: branding::read(db)?,
        environment: profile.environment,
        currency: profile.currency,
        time_zone: profile.time_zone,
        language: profile.language,
        now,
    })
}

/// The kind of paper, and what is on it.
pub(super) fn slip_of(db: &Read, holder_id: Uuid, now: Time) -> Result<(&'static str, Vec<Block>)> {
    let slip = blank_slip(db, now)?;
    let held = db.held_by(holder_id)?;
    if let Some(card) = db.gift_card(holder_id)? {
        return Ok(("gift_card", slip.gift_card(&card.code, card.is_voucher, held)));
    }
    let name = find_customer(db, holder_id)?.details.name;
    Ok(("statement", slip.statement(&name, &since_last_settled(db, holder_id, held)?, -held)?))
}

/// Oldest first, from when the account last stood at zero.
fn since_last_settled(db: &Read, customer_id: Uuid, mut held: Money) -> Result<Vec<StatementLine>> {
    let mut lines = Vec::new();
    for MovementDetails { movement, number, .. } in MovementDetails::of_holder(db, customer_id, STATEMENT_LINES)?.rows {
        lines.insert(0, StatementLine { at: movement.at, event: movement.event, number, amount: -movement.amount });
        held = held.minus(movement.amount)?;
        if held == Money::ZERO {
            break;
        }
    }
    Ok(lines)
}
