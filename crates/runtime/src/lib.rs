//! What the fiscal engine and the use cases both run on. It knows nothing of either.

pub mod cipher;
mod claims;
mod clock;
mod error;
mod host;
mod signals;
mod store;
mod tasks;

pub use claims::{Claim, Claims};
pub use clock::Clock;
pub use error::{Error, HOME_ONLY, Result};
pub use host::{Host, Machine};
pub use signals::Signals;
pub use store::{Store, Tx};
pub use tasks::Tasks;
