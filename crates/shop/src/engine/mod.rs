//! Moves documents through their states: at the counter, in the queue, and when a manager steps in.

pub mod amend;
pub mod batch;
pub mod exchange;
pub mod issue;
pub mod link;
pub mod pace;
pub mod queue;
pub mod recovery;
pub mod transition;
