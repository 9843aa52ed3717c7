//! A shop on several computers: each writes its own journal, and the journals flow. No module imports from a later group.

// Getting bytes to another computer, and to nobody else.
pub mod lan;
pub(crate) mod seal;
mod warrants;

// What computers tell each other.
pub(crate) mod letter;
mod own_branch;
pub(crate) mod post;
mod secrets;

// What this computer does about it.
pub(crate) mod admission;
pub(crate) mod chores;
pub(crate) mod intake;
mod late_sales;

// Who calls and who answers.
pub(crate) mod answering;
pub(crate) mod calling;
pub(crate) mod staying;

// What a manager sees and does.
pub(crate) mod clashes;
pub(crate) mod roster;

pub(crate) mod company;
