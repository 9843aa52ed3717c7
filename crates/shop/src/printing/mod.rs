//! Receipts and reports as paper and as files, and each till's printer and drawer.

pub(crate) mod branding;
pub(crate) mod jobs;
pub(crate) mod papers;
pub(crate) mod preview;
pub(crate) mod printers;
pub(crate) mod queue;
pub(crate) mod setup;
mod slips;
mod station;
mod visits;
