//! One tenant's Prometheus metrics.

use std::time::Duration;

use prometheus_client::{
    encoding::text::encode,
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};
use sello_core::{
    exchange::Operation,
    policy::{Backlog, Outcome},
};
use sello_runtime::{Error, Result};
use uuid::Uuid;

type Labels = [(&'static str, &'static str); 1];

pub(crate) struct Metrics {
    registry: Registry,
    outcomes: Family<Labels, Counter>,
    latency: Family<Labels, Histogram>,
    depth: Gauge,
    oldest_age: Gauge,
    dead: Gauge,
    stuck_charges: Gauge,
    link_up: Gauge,
}

/// What the gauges show.
pub(crate) struct Levels {
    pub backlog: Backlog,
    pub dead: u32,
    pub stuck_charges: usize,
    pub is_link_up: bool,
}

impl Metrics {
    pub fn new(tenant_id: Uuid) -> Self {
        let account = [("account".into(), tenant_id.to_string().into())];
        let mut registry = Registry::with_prefix_and_labels("sello", account.into_iter());
        let mut gauge = |name, help| {
            let gauge = Gauge::default();
            registry.register(name, help, gauge.clone());
            gauge
        };
        let depth = gauge("queue_depth", "Standing sales that lack their stamp");
        let oldest_age = gauge("queue_oldest_age_seconds", "Age of the oldest of them");
        let dead = gauge("queue_dead", "Entries that wait for a person");
        let stuck_charges = gauge("charges_stuck", "Card and PIX payments that wait for a person");
        let link_up = gauge("authority_up", "1 while the authority answers");
        let outcomes = Family::default();
        registry.register("sales", "Sales since the process started, by outcome at the counter", outcomes.clone());
        let latency: Family<Labels, Histogram> =
            Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.005, 2.0, 13)));
        registry.register("authority_latency_seconds", "Time from request to reply or failure", latency.clone());
        Self { registry, outcomes, latency, depth, oldest_age, dead, stuck_charges, link_up }
    }

    pub fn count_sale(&self, outcome: Outcome) {
        self.outcomes.get_or_create(&[("outcome", outcome.into())]).inc();
    }

    pub fn observe_latency(&self, operation: Operation, time: Duration) {
        self.latency.get_or_create(&[("operation", operation.into())]).observe(time.as_secs_f64());
    }

    /// In Prometheus's text format.
    pub fn encode(&self, Levels { backlog, dead, stuck_charges, is_link_up }: Levels) -> Result<String> {
        self.depth.set(backlog.depth.into());
        self.oldest_age.set(backlog.oldest_age_s.into());
        self.dead.set(dead.into());
        self.stuck_charges.set(stuck_charges.try_into().unwrap_or(i64::MAX));
        self.link_up.set(is_link_up.into());
        let mut text = String::new();
        encode(&mut text, &self.registry).map_err(Error::internal)?;
        Ok(text)
    }
}
