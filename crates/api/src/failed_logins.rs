//! Slows down an address that keeps sending wrong keys or codes.

use std::{
    collections::HashMap,
    net::{IpAddr, SocketAddr},
    time::{Duration, Instant},
};

use axum::{
    extract::ConnectInfo,
    http::{Extensions, StatusCode},
};
use parking_lot::Mutex;
use sello_core::{Message, message};

use crate::error::ApiError;

const FAILURES_PER_WINDOW: u32 = 200;

const FAILURE_WINDOW: Duration = Duration::from_secs(60);

const TRACKED_ADDRESSES: usize = 10_000;

#[derive(Default)]
pub struct FailedLogins(Mutex<Option<Failures>>);

struct Failures {
    since: Instant,
    by_address: HashMap<Option<IpAddr>, u32>,
}

impl FailedLogins {
    /// Only failures are ever slowed, so a noisy neighbour behind the same proxy cannot lock a till out.
    pub fn refuse(&self, request: &Extensions, message: Message) -> ApiError {
        let address = request.get::<ConnectInfo<SocketAddr>>().map(|peer| peer.ip());
        if self.count(address) <= FAILURES_PER_WINDOW {
            return ApiError::unauthorized(message);
        }
        ApiError::new(StatusCode::TOO_MANY_REQUESTS, "too_many_failed_logins", message!("too-many-sign-ins"))
    }

    /// Adds a failure, and returns how many the address has had in this window. Those that find no room share one count.
    fn count(&self, address: Option<IpAddr>) -> u32 {
        let mut failures = self.0.lock();
        failures.take_if(|failures| failures.since.elapsed() > FAILURE_WINDOW);
        let Failures { by_address, .. } =
            failures.get_or_insert_with(|| Failures { since: Instant::now(), by_address: HashMap::new() });
        let has_room = by_address.len() < TRACKED_ADDRESSES || by_address.contains_key(&address);
        let count = by_address.entry(address.filter(|_| has_room)).or_default();
        *count = count.saturating_add(1);
        *count
    }
}
