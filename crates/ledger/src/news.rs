//! What a received record may call for on this computer, beyond its own rows.

use sello_core::money::Quantity;
use uuid::Uuid;

use crate::Time;

#[derive(Debug, Clone, PartialEq)]
pub enum News {
    /// A sale, a refund or a reversal moved these products.
    GoodsMoved {
        changes: Vec<(Uuid, Quantity)>,
        at: Time,
    },
    Decided {
        sale_id: Uuid,
    },
    /// The sale was reversed, or given a document.
    Amended {
        sale_id: Uuid,
    },
    /// That computer numbered a document in the series.
    SeriesUsed {
        series: String,
        computer_id: Uuid,
    },
    /// The entry was completed, or died.
    EntryClosed {
        entry_id: Uuid,
    },
    SettingChanged {
        name: String,
    },
    EnvironmentChanged,
}
