//! What a shop and its head office say to each other. The shop calls, with its key, and the office answers.

mod items;

use std::ops::RangeInclusive;

pub use items::{Delivered, Item, Listing, Rule};
use sello_core::{
    Message,
    money::Quantity,
    sale::{Customer, Environment},
};
use sello_ledger::{
    CardRow, Course, Edition, Elsewhere, Heads, NamedShop, Parcel, Secret, Spot, Summary, Time, Transfer,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use uuid::Uuid;

/// With a one-time code in place of a key: [`Inquiry`] for an [`Update`] that has only products.
pub const PREVIEW: &str = "/link/preview";
/// With a one-time code: [`Application`] for a [`Welcome`].
pub const ENROL: &str = "/link/enrol";
/// With the one-time code of a shop that is lost: a [`Welcome`], whose key ends the earlier one.
pub const RECLAIM: &str = "/link/reclaim";
/// What the other shops have added to the gift cards that this one issued.
pub const LEAVE: &str = "/link/leave";
/// A [`Dispatch`] and its parcel, for a [`Receipt`].
pub const BATCHES: &str = "/link/batches";
/// [`sello_ledger::Waymarks`] and a parcel of a node that has forked, for the position up to which the office has it.
pub const BRANCH: &str = "/link/branch";
/// [`Wanted`], for a parcel that the office has kept. There is none after the last.
pub const JOURNAL: &str = "/link/journal";
/// A [`Remains`], after the secret that is named.
pub const REMAINS: &str = "/link/remains";
/// An [`Inquiry`] for an [`Update`]. It waits for there to be one.
pub const UPDATES: &str = "/link/updates";
/// A [`BalanceQuery`] for a [`Balance`].
pub const BALANCE: &str = "/link/balance";
/// A [`HoldRequest`] for a [`Balance`], or for nothing while it is another's turn.
pub const HOLD: &str = "/link/hold";
/// The chain's other shops.
pub const SHOPS: &str = "/link/shops";
/// A product's id, for its [`StockElsewhere`].
pub const STOCK: &str = "/link/stock";
/// A receipt's number and perhaps its shop's id, for each [`SaleElsewhere`] that has it.
pub const SALES: &str = "/link/sales";
/// An [`ErrandRequest`] for its [`ErrandState`].
pub const ERRAND: &str = "/link/errand";
/// An [`ErrandWord`] from the shop that made the sale, for whether the errand still stands.
pub const ERRAND_WORD: &str = "/link/errand-word";

/// The code of the refusal that a shop gets once the office has let it go.
pub const LEFT: &str = "left_office";

/// What a shop says of itself.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ShopCard {
    pub name: String,
    pub tax_id: String,
    pub regime: String,
    pub environment: Environment,
    pub currency: String,
    pub time_zone: String,
    pub release: String,
    /// The node that calls.
    pub node_id: Uuid,
    /// Of what the office manages.
    pub version: i64,
    /// The highest series that it has given in line, and that it can. `None` if they can meet no other shop's.
    pub series: Option<(u32, u32)>,
    pub max_attempts: u32,
    pub is_authority_down: bool,
    pub notices: Vec<ShopNotice>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ShopNotice {
    pub code: String,
    pub message: Message,
    pub blocks: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Application {
    pub shop_id: Uuid,
    pub first_hash: String,
    pub card: ShopCard,
    /// For a chain that has no products yet.
    pub products: Vec<Delivered>,
}

#[derive(Serialize, Deserialize)]
pub struct Welcome {
    pub shop_id: Uuid,
    pub chain_name: String,
    pub key: String,
}

#[derive(Serialize, Deserialize)]
pub struct Dispatch {
    pub card: ShopCard,
    /// Of the node that calls.
    pub position: i64,
    pub summary: Summary,
    /// PINs' and keys' hashes and customers' details, with the number of the last change among them.
    pub secrets: Option<(Vec<Secret>, i64)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Receipt {
    /// They are the only acknowledgement.
    pub heads: Heads,
    pub echo: Heads,
    /// The calling node's last change of a secret that the office has.
    pub secrets_had: i64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wanted {
    /// Counted from 1.
    Number(i64),
    Holding(Spot),
}

/// What rebuilding a shop takes besides its parcels.
#[derive(Serialize, Deserialize)]
pub struct Remains {
    pub course: Course,
    /// The last that called.
    pub node_id: Uuid,
    /// A page of them.
    pub secrets: Vec<Secret>,
}

#[derive(Serialize, Deserialize)]
pub struct Inquiry {
    pub has: Edition,
    /// With the mail that was last dealt with, the office waits for news.
    pub dealt_with: Option<Mail>,
}

#[derive(Serialize, Deserialize)]
pub struct Update {
    pub chain_name: String,
    /// What the shop has with these items.
    pub edition: Edition,
    pub items: Vec<Delivered>,
    pub has_more: bool,
    pub mail: Mail,
    /// The holds that the shop has, each with the node that asked.
    pub holds: Vec<(Uuid, Uuid)>,
}

/// What is for one shop. It is there until that shop's journal shows it as dealt with.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Mail {
    pub series: Option<Allotment>,
    pub transfers: Vec<Transfer>,
    pub errands: Vec<Errand>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Allotment {
    pub series: RangeInclusive<u32>,
    /// An older shop of the same tax id may use the series that this one had before.
    pub yields: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BalanceQuery {
    Holder(Uuid),
    /// A gift card's.
    Code(String),
}

#[derive(Serialize, Deserialize)]
pub struct Balance {
    pub elsewhere: Elsewhere,
    /// How many movements of the asking shop's own the office has. A ledger with fewer has yet to hear of some.
    pub own_movements: i64,
    /// If it was asked for by its code.
    pub card: Option<CardRow>,
}

#[derive(Serialize, Deserialize)]
pub struct HoldRequest {
    pub id: Uuid,
    pub holder_id: Uuid,
    pub node_id: Uuid,
}

#[derive(Serialize, Deserialize)]
pub struct StockElsewhere {
    pub shop: NamedShop,
    pub stock: Quantity,
    pub heard_at: Time,
}

#[derive(Serialize, Deserialize, utoipa::ToSchema)]
pub struct SaleElsewhere {
    pub id: Uuid,
    pub shop: NamedShop,
    pub number: String,
    pub sold_at: chrono::DateTime<chrono::Utc>,
    pub total: String,
    pub items: Vec<LineElsewhere>,
}

#[derive(Serialize, Deserialize, utoipa::ToSchema)]
pub struct LineElsewhere {
    pub description: String,
    pub by_weight: bool,
    pub total: String,
    /// As the office last heard.
    pub refundable: String,
}

/// Asks the shop that made a sale to refund some of it, since the goods have come back to another.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Errand {
    pub id: Uuid,
    pub sale_id: Uuid,
    pub asked_by: NamedShop,
    /// By line.
    pub quantities: Vec<(u32, Quantity)>,
    pub restock: bool,
    /// Whom a return invoice names.
    pub customer: Option<Customer>,
}

#[derive(Serialize, Deserialize)]
pub struct ErrandRequest {
    pub errand: Errand,
    /// Unless it has been taken up.
    pub withdraws: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ErrandState {
    Open,
    Withdrawn,
    Refused(Message),
    Done(Transfer),
}

#[derive(Serialize, Deserialize)]
pub struct ErrandWord {
    pub id: Uuid,
    /// Without one, the errand is taken up and can no longer be withdrawn.
    pub refusal: Option<Message>,
}

/// PostgreSQL keeps no NUL in a text, and an authority's words may have one.
pub fn to_json(value: &impl Serialize) -> serde_json::Result<Vec<u8>> {
    Ok(serde_json::to_string(value)?.replace(r"\u0000", r"\u0020").into_bytes())
}

/// A line of JSON, and then the parcel.
pub fn with_parcel(heading: &impl Serialize, parcel: &Parcel) -> sello_ledger::Result<Vec<u8>> {
    Ok([to_json(heading)?, parcel.to_bytes()?].join(&b'\n'))
}

/// The reverse. The parcel is left as it came.
pub fn split_parcel<T: DeserializeOwned>(bytes: &[u8]) -> Option<(T, &[u8])> {
    let mut parts = bytes.splitn(2, |byte| *byte == b'\n');
    Some((serde_json::from_slice(parts.next()?).ok()?, parts.next()?))
}
