//! The services of an authority. A regime offers only those that it has, so no other call can be written.

use std::time::Duration;

use chrono::{DateTime, NaiveDate, Utc};
use sello_core::{
    Invalid,
    document::Stamp,
    exchange::{Operation, Past},
};

use crate::{
    call::Call,
    registration::Registration,
    subject::{BatchItem, Clearance, Subject},
};

pub trait Filing: Sync {
    /// The cheapest request that shows whether the authority is up and knows the shop.
    fn probe(&self, registration: &Registration, now: DateTime<Utc>) -> Result<Call, Invalid>;

    /// `settled`: it leaves after the settle time, so "not found" can be believed.
    fn query(
        &self,
        subject: Subject,
        settled: bool,
        registration: &Registration,
        now: DateTime<Utc>,
    ) -> Result<Call, Invalid>;

    /// The earliest that `operation` may be tried, given the document's exchanges so far.
    fn not_before(&self, operation: Operation, content: &[u8], past: &[Past]) -> Option<DateTime<Utc>>;

    fn dispatch(&self) -> Dispatch;

    fn survey(&self) -> Option<&'static dyn Survey>;
}

/// How documents and their cancellations reach the authority.
#[derive(Clone, Copy)]
pub enum Dispatch {
    OneByOne(&'static dyn SingleFiling),
    InBatches(&'static dyn BatchFiling),
}

pub trait SingleFiling: Sync {
    fn submit(&self, clearance: Clearance, registration: &Registration, now: DateTime<Utc>) -> Result<Call, Invalid>;

    /// `substitute`: the content of the document that was issued in its place.
    fn cancel(
        &self,
        subject: Subject,
        stamp: Stamp,
        substitute: Option<Vec<u8>>,
        registration: &Registration,
        now: DateTime<Utc>,
    ) -> Result<Call, Invalid>;

    /// `None` if the authority is never told of an unused number.
    fn voiding(&self) -> Option<&'static dyn Voiding>;
}

pub trait Voiding: Sync {
    fn void(&self, subject: Subject, registration: &Registration, now: DateTime<Utc>) -> Result<Call, Invalid>;
}

/// Records are sent in the order in which they were made.
pub trait BatchFiling: Sync {
    fn limits(&self) -> BatchLimits;

    /// `failed_before`: some of them were tried already. `may_query`: a query can settle a duplicate.
    fn batch(
        &self,
        items: Vec<BatchItem>,
        failed_before: bool,
        may_query: bool,
        registration: &Registration,
        now: DateTime<Utc>,
    ) -> Result<Call, Invalid>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BatchLimits {
    /// A batch this large need not wait.
    pub most: u32,
    /// The wait between batches, until a reply names another.
    pub gap: Duration,
    /// A batch is tried this often even while probes fail.
    pub longest_silence: Duration,
}

pub trait Survey: Sync {
    /// Asks whether anyone has used `number` in the month of `day`. The event is `NumberTaken` if so.
    fn is_number_used(
        &self,
        number: String,
        day: NaiveDate,
        registration: &Registration,
        now: DateTime<Utc>,
    ) -> Result<Call, Invalid>;
}
