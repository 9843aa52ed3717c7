//! Whatever an authority answers to any call. After a NUL comes the document that was asked about.
#![no_main]

use libfuzzer_sys::fuzz_target;
use sello_core::document::{Stamp, State, Work};
use sello_fiscal::{Call, REGIMES, Record, Reply, Subject};

fn calls(content: &[u8]) -> Vec<Call> {
    let subject = || Subject { number: "1-000001".into(), content: content.into(), ..Subject::default() };
    let record = Record { document_id: Default::default(), content: content.into(), clearance: None, is_doubted: true };
    let mut calls = vec![
        Call::Probe,
        Call::Survey { number: "1-000001".into(), day: Default::default() },
        Call::Query { subject: subject(), settled: true },
        Call::Cancel { subject: subject(), stamp: Stamp::default(), substitute: None },
        Call::Void { subject: subject() },
        Call::Batch { records: vec![record], failed_before: false, may_query: true },
    ];
    if let Work::Submit(clearance) = State::NEW.work() {
        calls.push(Call::Submit { subject: subject(), clearance });
    }
    calls
}

fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |byte| *byte == 0);
    let reply = Reply { status: 200, headers: Vec::new(), body: parts.next().unwrap_or_default().into() };
    let content = parts.next().unwrap_or_default();
    for call in calls(content) {
        for regime in REGIMES {
            if let Some(reason) = regime.read(&call, &reply).failure {
                regime.diagnose(&reason, content);
            }
        }
    }
});
