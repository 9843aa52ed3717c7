//! Whatever an authority answers to any call. After a NUL comes the document that was asked about.
#![no_main]

use std::{collections::BTreeMap, sync::LazyLock};

use base64::{Engine, prelude::BASE64_STANDARD};
use chrono::DateTime;
use libfuzzer_sys::fuzz_target;
use openssl::rsa::Rsa;
use sello_core::{
    document::{Document, Purpose, Stamp, State},
    sale::{Environment, Issuer},
};
use sello_fiscal::{
    BatchItem, Call, Credentials, Dispatch, HttpReply, REGIMES, Regime, Registration, Subject,
    forms::{Field, Settings, Values},
};

/// Some requests are signed. The key is as short as OpenSSL allows, so that they are quick.
static CREDENTIALS: LazyLock<Credentials> = LazyLock::new(|| {
    let key = Rsa::generate(512).and_then(|key| key.private_key_to_der()).unwrap_or_default();
    Credentials(BTreeMap::from([
        ("certificate_key".into(), BASE64_STANDARD.encode(key)),
        ("certificate_expires".into(), "2100-01-01T00:00:00Z".into()),
    ]))
});

/// Just enough for the regime to make its calls.
fn registration(regime: &dyn Regime) -> Registration {
    let rules = regime.rules();
    let filled = |field: &Field| (field.name.into(), field.choices.first().map_or("1", |choice| choice.value).into());
    let row = |fields: &[Field]| Values(fields.iter().filter(|field| field.required).map(filled).collect());
    let first_form = rules.forms.first().map(|form| (form.name.into(), vec![row(form.fields)]));
    Registration {
        id: Default::default(),
        environment: Environment::Sandbox,
        issuer: Issuer { name: "Shop".into(), tax_id: "12345678Z".into(), address: String::new() },
        time_zone: rules.time_zone,
        settings: Settings(first_form.into_iter().collect()),
        credentials: CREDENTIALS.clone(),
        installation: String::new(),
        has_neighbours: false,
        tax_table: None,
        refused_figures: None,
    }
}

fn subject(content: &[u8]) -> Subject {
    let document = Document {
        id: Default::default(),
        tenant_id: Default::default(),
        sale_id: Default::default(),
        regime: String::new(),
        environment: Environment::Sandbox,
        series: "1".into(),
        ordinal: 1,
        number: "1-000001".into(),
        state: State::NotSubmitted { doubted: true },
        submitted_at: None,
        error: None,
        retry_count: 0,
        purpose: Purpose::Sale,
        supersedes: None,
    };
    Subject { document, content: content.into(), earlier: Vec::new(), withdrawals: Vec::new(), past: Vec::new() }
}

/// Those that can be made about `content`.
fn calls(regime: &dyn Regime, content: &[u8]) -> Vec<Call> {
    let shop = &registration(regime);
    let now = DateTime::UNIX_EPOCH;
    let filing = regime.filing();
    let mut calls = vec![filing.probe(shop, now), filing.query(subject(content), true, shop, now)];
    assert!(calls[0].is_ok(), "{} makes no call for this shop", regime.rules().name);
    calls.extend(filing.survey().map(|survey| survey.is_number_used("1-000001".into(), now.date_naive(), shop, now)));
    match filing.dispatch() {
        Dispatch::OneByOne(single) => {
            calls.extend(subject(content).clear().map(|clearance| single.submit(clearance, shop, now)));
            calls.push(single.cancel(subject(content), Stamp::default(), None, shop, now));
            calls.extend(single.voiding().map(|voiding| voiding.void(subject(content), shop, now)));
        }
        Dispatch::InBatches(batches) => {
            let items = Vec::from_iter(subject(content).clear().map(BatchItem::Filing));
            calls.push(batches.batch(items, false, false, shop, now));
            calls.push(batches.batch(vec![BatchItem::Withdrawal(subject(content))], false, true, shop, now));
        }
    }
    calls.into_iter().flatten().collect()
}

fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |byte| *byte == 0);
    let reply = HttpReply { status: 200, headers: Vec::new(), body: parts.next().unwrap_or_default().into() };
    let content = parts.next().unwrap_or_default();
    for regime in REGIMES {
        for call in calls(*regime, content) {
            let (_, reader) = call.split();
            if let Some(reason) = reader.read(&reply).failure {
                regime.drafting().diagnose(&reason, content);
            }
        }
    }
});
