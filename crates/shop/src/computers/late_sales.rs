//! A count says what was on the shelf, so a sale from before it that arrives after it must not move the stock again.

use sello_core::{actor::Agent, message, money::Quantity};
use sello_ledger::{CountedLine, MovementKind, StockMovement, Time};
use sello_runtime::{Result, Tx};
use uuid::Uuid;

/// For the home, which makes all counts.
pub(super) fn set_against_counts(tx: &Tx, changes: &[(Uuid, Quantity)], moved_at: Time) -> Result<()> {
    let open_stocktakes = tx.open_stocktakes()?;
    for &(product_id, change) in changes {
        if tx.last_counted_at(product_id)?.is_some_and(|counted_at| counted_at > moved_at) {
            let note = message!("stock-note-sold-before-count");
            let back = Quantity(change.0.saturating_neg());
            let movement = StockMovement::new(MovementKind::Adjustment, back, note, &Agent::Sello.into(), tx.now());
            tx.add_stock_movement(product_id, &movement)?;
            continue;
        }
        for stocktake in &open_stocktakes {
            if let Some(line) = tx.counted_line(stocktake, product_id)?.filter(|line| line.counted_at > moved_at) {
                let expected = Quantity(line.expected.0.saturating_add(change.0));
                tx.save_counted_line(stocktake.id, &CountedLine { expected, ..line })?;
            }
        }
    }
    Ok(())
}
