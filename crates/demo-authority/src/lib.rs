//! The practice authority. It is as unforgiving as a real one can be: the same number submitted twice gets two stamps.
//! The practice card terminal shares its file and its socket.

mod desk;
mod error;
mod faults;
mod server;
mod store;
pub mod terminal;
pub mod wire;

pub use desk::{Answer, Handled};
pub use error::Error;
pub use faults::Faults;
pub use server::Server;
pub use store::{Authority, Issued};
