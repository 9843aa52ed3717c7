//! A shop's journal on its way to a head office, and back. The office stores parcels, and has no ledger of any shop's.

pub(crate) mod course;
pub(crate) mod excerpt;
mod replaying;
pub(crate) mod subjects;
pub(crate) mod summary;
