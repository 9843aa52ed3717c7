//! The loop that both of the home's workers run, and why each last failed.

use std::time::Duration;

use parking_lot::Mutex;
use sello_core::Message;
use sello_runtime::{Result, Store, Tasks};

use crate::sharing::office_line::OfficeLine;

const FIRST_REST: Duration = Duration::from_millis(500);
const LONGEST_REST: Duration = Duration::from_secs(15);

#[derive(Default)]
pub(super) struct Retrying {
    trouble: Mutex<Option<Message>>,
}

impl Retrying {
    /// `None` if the last round went well.
    pub fn trouble(&self) -> Option<Message> {
        self.trouble.lock().clone()
    }

    pub async fn run<F: Future<Output = Result<()>>>(
        &self,
        store: &Store,
        tasks: &Tasks,
        line: &OfficeLine,
        round: impl Fn() -> F,
    ) {
        let mut rest = FIRST_REST;
        while line.until_home().await {
            let Some(outcome) = tasks.unless_stopping(round()).await else { return };
            let Err(error) = outcome else {
                self.note(store, None);
                rest = FIRST_REST;
                continue;
            };
            tracing::warn!(tenant_id = %store.tenant_id(), %error, "a round with the office failed");
            self.note(store, Some(error.message()));
            // Shops that lost the office together do not come back together.
            let scatter = f64::from(store.tenant_id().as_bytes()[15]) / f64::from(u8::MAX);
            tasks.pause(rest.mul_f64(1.0 + scatter)).await;
            rest = LONGEST_REST.min(rest * 2);
        }
    }

    /// The work has got past whatever stopped it.
    pub fn note(&self, store: &Store, trouble: Option<Message>) {
        if std::mem::replace(&mut *self.trouble.lock(), trouble.clone()) != trouble {
            store.signals().announce();
        }
    }
}
