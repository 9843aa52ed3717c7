//! Moves documents through their states: at the counter, in the queue, and when a manager steps in.

pub mod amend;
pub mod batch;
pub mod correct;
pub mod diagnosis;
pub mod exchange;
pub mod goods;
pub mod hangs;
pub mod invoice;
pub mod issue;
pub mod link;
pub mod objections;
pub mod pace;
pub mod queue;
pub mod recovery;
pub mod survey;
pub mod timekeeping;
pub mod transition;
