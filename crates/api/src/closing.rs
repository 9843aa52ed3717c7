//! Ends long polls when the listener stops.

use tokio_util::sync::CancellationToken;

#[derive(Clone, Default)]
pub struct Closing(pub CancellationToken);
