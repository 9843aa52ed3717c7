//! What documents and charges are both driven by: a worker that takes up what is due, the loop of one attempt, and the
//! settle times.

pub(crate) mod attempt;
pub(crate) mod settle_times;
pub(crate) mod worker;
