//! The computers of a shop that has more than one.

use chrono::{DateTime, Utc};
use sello_core::language::Language;
use sello_shop::{ComputerState, ShownClash};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

/// Where this computer stands among the shop's.
#[derive(Debug, Serialize, ToSchema, o2o::o2o)]
#[from_owned(sello_shop::Standing)]
pub struct Standing {
    is_home: bool,
    home_name: String,
    /// It is a standing till, and cannot reach its home.
    is_on_its_own: bool,
    /// It was retired or put back, and sells no more.
    is_dismissed: bool,
    /// A manager can allow what is out of reach, up to an amount.
    has_allowance: bool,
}

#[derive(Serialize, ToSchema)]
pub struct Computers {
    /// Oldest first. It is empty for a shop that has only ever had one.
    pub data: Vec<Computer>,
    /// The most that a manager may let one sale or refund spend while its owner is out of reach.
    pub allowance: String,
    /// What has been spent twice, for as long as that is so.
    pub overdrafts: Vec<String>,
    /// What computers did unknown to each other, until it is marked as seen on this one.
    pub clashes: Vec<Clash>,
}

#[derive(Serialize, ToSchema)]
pub struct Computer {
    id: Uuid,
    /// That of its till.
    name: String,
    till_id: Uuid,
    is_home: bool,
    is_this_one: bool,
    is_in_reach: bool,
    last_contact_at: Option<DateTime<Utc>>,
    /// Its records that no other computer had at that contact.
    unsent: Option<i64>,
    /// This computer has all that it had recorded by then.
    whole_at: Option<DateTime<Utc>>,
    version: Option<String>,
    /// Its entries in the retry queue that are not completed.
    queued: u32,
    address: Option<String>,
    /// Why it cannot be reached.
    trouble: Option<String>,
    /// Its block. The shop's first computer has none.
    first_series: Option<u32>,
    last_series: Option<u32>,
    retirement: Option<Retirement>,
    /// Set if it was put back and ran alone.
    branch: Option<Branch>,
}

/// The sales and refunds that a computer made after it was put back. They are in no report.
#[derive(Serialize, ToSchema)]
pub struct Branch {
    count: u32,
    /// The first 500.
    sales: Vec<BranchSale>,
}

#[derive(Serialize, ToSchema)]
pub struct BranchSale {
    /// Another sale may have it too.
    number: String,
    total: String,
    sold_at: DateTime<Utc>,
}

#[derive(Serialize, ToSchema, o2o::o2o)]
#[from_owned(sello_ledger::Retirement)]
pub struct Retirement {
    at: DateTime<Utc>,
    /// Whatever it did after this may be lost.
    last_heard_at: Option<DateTime<Utc>>,
    is_shut_out: bool,
}

#[derive(Serialize, ToSchema)]
pub struct Clash {
    number: i64,
    message: String,
    /// Set where two products have one barcode.
    merge: Option<Merge>,
}

#[derive(Serialize, ToSchema)]
pub struct Merge {
    product_id: Uuid,
    into: Uuid,
}

impl Computer {
    pub fn of(state: ComputerState, language: Language) -> Self {
        Self {
            id: state.id,
            name: state.name,
            till_id: state.till_id,
            is_home: state.is_home,
            is_this_one: state.is_this_one,
            is_in_reach: state.is_in_reach,
            last_contact_at: state.last_heard_at,
            unsent: state.unsent,
            whole_at: state.whole_at,
            version: state.release,
            queued: state.queued,
            address: state.address,
            trouble: state.trouble.map(|trouble| trouble.render(language)),
            first_series: state.series.map(|(first, _)| first),
            last_series: state.series.map(|(_, last)| last),
            retirement: state.retirement.map(Into::into),
            branch: state.branch.map(Branch::of),
        }
    }
}

impl Branch {
    fn of(sello_shop::Branch { count, first_sales, currency }: sello_shop::Branch) -> Self {
        let shown = |sello_ledger::BranchSale { number, total, sold_at }| BranchSale {
            number,
            total: currency.number(total).to_string(),
            sold_at,
        };
        Self { count, sales: first_sales.into_iter().map(shown).collect() }
    }
}

impl Clash {
    pub fn of(ShownClash { number, told, merge }: ShownClash, language: Language) -> Self {
        Self {
            number,
            message: told.render(language),
            merge: merge.map(|(product_id, into)| Merge { product_id, into }),
        }
    }
}
