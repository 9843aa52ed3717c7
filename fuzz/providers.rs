//! Whatever a payment provider answers to any call. The first byte picks the status, and a NUL starts the next reply.
#![no_main]

use chrono::{DateTime, TimeDelta};
use libfuzzer_sys::fuzz_target;
use sello_core::{
    actor::Agent,
    charge::{Answer, Approval, Charge, Event, Means, Operation, Route},
    money::{Currency, Money},
};
use sello_fiscal::{HttpReply, forms::Values};
use sello_payments::{Account, Call, PROVIDERS, Provider, Reading};

const STATUSES: [u16; 4] = [200, 201, 404, 422];

fn read<T>(mut call: Call<T>, bytes: &[u8]) -> Option<T> {
    for part in bytes.split(|byte| *byte == 0) {
        let (pick, body) = part.split_first()?;
        let status = STATUSES[usize::from(*pick) % STATUSES.len()];
        match (call.read)(&HttpReply { status, headers: Vec::new(), body: body.into() }) {
            Reading::Done(outcome) => return Some(outcome),
            Reading::Next(next) => call = *next,
        }
    }
    None
}

fn answered(charge: &Charge, operation: Operation, answer: Answer) -> Option<Charge> {
    charge.clone().after(Event::Answered { operation, answer, is_settled: true }).ok()
}

/// One that has just been sent, and one whose money is to go back.
fn charges() -> Option<[Charge; 2]> {
    let route = Route { provider: String::new(), terminal: "reader".into(), acquirer: String::new() };
    let (by, at) = (Agent::Window.into(), DateTime::UNIX_EPOCH);
    let new = Charge::new(Default::default(), Default::default(), route, Means::Card, Money(100), by, at);
    let sent = new.after(Event::Sending).ok()?;
    let approval =
        Approval { payment_id: "1".into(), authorisation: "1".into(), means: None, brand: None, last_digits: None };
    let paid = answered(&sent, Operation::Query, Answer::Paid(approval, Default::default()))?;
    Some([sent, paid.after(Event::Released).ok()?])
}

fn calls(provider: &dyn Provider, charge: &Charge, account: &Account) -> Vec<(Operation, Call<Answer>)> {
    let mut calls = vec![
        (Operation::Charge, provider.charge(charge, account)),
        (Operation::Query, provider.query(charge, true, account)),
        (Operation::Stop, provider.stop(charge, account)),
    ];
    if let Some((approval, payback)) = charge.approval().zip(charge.payback_in_hand()) {
        calls.push((Operation::PayBack, provider.pay_back(charge, approval, payback, account)));
    }
    calls
}

fuzz_target!(|bytes: &[u8]| {
    let account = &Account {
        tenant_id: Default::default(),
        currency: Currency::BRL,
        settings: Values::default(),
        secrets: Values::default(),
        tls: None,
        token: None,
    };
    account.masked(bytes);
    let charges = Vec::from_iter(charges().into_iter().flatten());
    assert!(!charges.is_empty());
    for provider in PROVIDERS {
        read(provider.list(DateTime::UNIX_EPOCH..DateTime::UNIX_EPOCH + TimeDelta::days(36_500), account), bytes);
        provider.sign_in(account).and_then(|call| read(call, bytes));
        provider.readers().and_then(|readers| read(readers.paired(account), bytes));
        for charge in &charges {
            for (operation, call) in calls(provider, charge, account) {
                read(call, bytes).and_then(|answer| answered(charge, operation, answer)).map(|after| after.sentence());
            }
        }
    }
});
