//! The append-only tables, each of whose rows one link of the journal answers for.

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::EnumIter)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Chained {
    Policies,
    Sales,
    Outcomes,
    Reversals,
    Documents,
    Revisions,
    Events,
    Requests,
    Replies,
    Audit,
    Shifts,
    CashMovements,
    Reports,
    Exceptions,
    /// Only stock work. What a sale or a reversal moves follows from its own record.
    StockMovements,
    Interventions,
    BalanceMovements,
}

/// The row that a link answers for, by its `seq`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Anchor(pub Chained, pub i64);

impl Chained {
    /// Where a row keeps its record's enclosure.
    pub(crate) fn enclosure_column(self) -> Option<&'static str> {
        match self {
            Self::Revisions => Some("content"),
            Self::Requests | Self::Replies => Some("body"),
            _ => None,
        }
    }

    /// Whether formats 1 to 3 chained its rows.
    pub(crate) fn had_row_hashes(self) -> bool {
        !matches!(self, Self::StockMovements | Self::Interventions | Self::BalanceMovements)
    }

    /// The SQL condition for the rows that need a link.
    pub(crate) fn linked_rows(self) -> &'static str {
        if self == Self::StockMovements { "(kind IS NOT NULL OR sale_id IS NULL)" } else { "true" }
    }
}
