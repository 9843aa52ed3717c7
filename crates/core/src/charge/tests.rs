use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use super::*;
use crate::actor::Agent;

const SALE: Uuid = Uuid::from_u128(1);

fn fresh() -> Charge {
    let route = Route { provider: "demo".into(), terminal: "T".into(), acquirer: String::new() };
    Charge::new(Uuid::nil(), Uuid::nil(), route, Means::Card, Money(1_000), Agent::Window.into(), Default::default())
}

fn why() -> Message {
    Message::verbatim("why")
}

fn paid(done: i64, under_way: i64) -> Answer {
    let approval =
        Approval { payment_id: "P".into(), authorisation: "A".into(), means: None, brand: None, last_digits: None };
    Answer::Paid(approval, Returns { done: Money(done), under_way: Money(under_way), refusal: None })
}

fn ruled(verdict: Verdict) -> Event {
    Event::Ruled(Ruling { verdict, reason: "r".into(), by: Agent::Window.into(), at: Default::default() })
}

/// A word for each event. An answer is to the request that the charge needs, and `!` marks one after the settle time.
fn take(charge: Charge, word: &str) -> Result<Charge, crate::Invalid> {
    let answer = match word.trim_end_matches('!') {
        "restart" => return charge.after(Event::Restarted),
        "inherit" => return charge.after(Event::Inherited),
        "cancel" => return charge.after(Event::Cancelled),
        "sell" => return charge.after(Event::Sold(SALE)),
        "block" => return charge.after(Event::Unsold),
        "release" => return charge.after(Event::Released),
        "refund" => return charge.after(Event::Refunded { refund_id: SALE, amount: Money(400) }),
        "vouch" => return charge.after(ruled(Verdict::SawApproved)),
        "other" => return charge.after(ruled(Verdict::TakeOtherPayment)),
        "settle" => return charge.after(ruled(Verdict::SettledByHand)),
        "note" => return charge.after(ruled(Verdict::Noted)),
        "retry" => return charge.after(Event::Retried),
        "crash" => return charge.after(Event::Sending)?.after(Event::Restarted),
        "pending" => Answer::Pending(None),
        "paid" => paid(0, 0),
        "paid-400" => paid(400, 0),
        "paid-400-slow" => paid(0, 400),
        "paid-1000" => paid(1_000, 0),
        "refused" => Answer::Refused(why()),
        "absent" => Answer::Absent(why()),
        "done" => Answer::PaidBack,
        "down" => Answer::NotTaken(why()),
        "lost" => Answer::Unclear(why()),
        "odd" => Answer::Odd(why()),
        other => panic!("{other}"),
    };
    let Some(work) = charge.work() else { return Ok(charge) };
    let answered = Event::Answered { operation: work.operation(), answer, is_settled: word.ends_with('!') };
    charge.after(Event::Sending)?.after(answered)
}

fn after(story: &str) -> Charge {
    story.split_whitespace().fold(fresh(), |charge, word| take(charge, word).expect(story))
}

#[test]
fn each_story_ends_as_it_should() {
    use {Status::*, Work as W};
    for (story, status, work, has_concern) in [
        ("", Waiting, Some(W::Charge), false),
        ("down", Declined, None, false),
        ("restart", Declined, None, false),
        ("cancel", Declined, None, false),
        ("pending paid", Approved, None, false),
        ("pending refused", Declined, None, false),
        ("crash", Unknown, Some(W::Query), false),
        ("lost down lost absent", Unknown, Some(W::Query), false),
        ("lost absent paid", Approved, None, false),
        ("lost absent!", Declined, Some(W::Recheck), false),
        ("lost absent! lost absent!", Declined, None, false),
        ("lost absent! paid", Reversing, Some(W::Query), true),
        ("lost absent! pending!", Waiting, Some(W::Query), false),
        ("lost absent! pending! paid", Reversing, Some(W::Query), true),
        ("pending odd", Unknown, Some(W::Query), true),
        ("pending paid-1000", Reversing, Some(W::Query), true),
        // Cancelling races the customer.
        ("pending cancel", Waiting, Some(W::Stop), false),
        ("pending cancel pending", Waiting, Some(W::Query), false),
        ("pending cancel pending pending", Waiting, Some(W::Stop), false),
        ("pending cancel pending paid", Approved, None, false),
        // A manager's word, and its contradiction.
        ("lost vouch sell paid", Approved, None, false),
        ("lost vouch sell absent!", Declined, Some(W::Recheck), true),
        ("lost vouch sell refund paid paid!", Approved, Some(W::PayBack), false),
        ("lost other pending pending", Waiting, Some(W::Query), false),
        ("lost other pending paid note paid! done", Reversed, None, false),
        ("lost other pending settle", Unknown, None, false),
        ("lost other pending paid down settle", Reversed, None, false),
        ("lost vouch sell paid-400", Approved, None, true),
        ("lost vouch sell absent! note paid", Approved, None, true),
        ("lost vouch sell refused note refund", Declined, None, true),
        ("lost vouch sell refused note refund retry", Declined, None, true),
        ("lost vouch sell refused note release", Declined, None, true),
        ("lost vouch sell refused note release settle", Declined, None, false),
        ("lost vouch sell absent! release paid paid! done", Reversed, None, true),
        ("lost vouch sell settle release", Unknown, Some(W::Query), true),
        ("lost vouch sell settle release paid paid! done", Reversed, None, true),
        // Paying back.
        ("paid sell block", Approved, None, false),
        ("paid sell release paid! done", Reversed, None, false),
        ("paid release paid-1000", Reversed, None, false),
        ("paid release paid-400!", Reversing, None, true),
        ("paid sell refund paid! lost paid", Approved, Some(W::Query), false),
        ("paid sell refund paid! crash paid-400", Approved, None, false),
        ("paid sell refund paid! lost paid!", Approved, Some(W::PayBack), false),
        ("paid sell refund paid! pending paid-400-slow!", Approved, Some(W::Query), false),
        ("paid sell refund paid! done refund paid-400!", Approved, Some(W::PayBack), false),
        ("paid sell refund paid! refused", Approved, None, true),
        ("paid sell refund paid! refused retry paid!", Approved, Some(W::PayBack), false),
        // What a manager refunded on the provider's site must not pass for the next refund.
        ("paid sell refund paid-400!", Approved, None, true),
        ("paid sell refund paid-400! retry paid-400!", Approved, None, true),
        ("paid sell refund paid! refused settle refund paid-400!", Approved, Some(W::PayBack), false),
        // After a restore nothing goes back by itself.
        ("paid sell refund inherit retry paid-400!", Approved, None, false),
        ("inherit", Unknown, Some(W::Query), false),
        ("paid inherit", Approved, None, true),
        ("lost other inherit paid", Approved, None, true),
        ("paid inherit release", Reversing, Some(W::Query), false),
        ("paid release paid! inherit", Reversing, None, true),
    ] {
        let charge = after(story);
        assert_eq!((charge.status(), charge.work(), charge.concern.is_some()), (status, work, has_concern), "{story}");
    }
}

#[test]
fn a_person_cannot_act_on_a_charge_that_has_moved_on() {
    for (story, word) in [
        ("pending", "sell"),
        ("paid sell", "sell"),
        ("paid", "other"),
        ("refused", "vouch"),
        ("lost", "settle"),
        ("lost other pending paid note", "note"),
        ("lost other pending paid paid! done", "settle"),
        ("paid sell refund paid! refused", "note"),
    ] {
        assert_eq!(take(after(story), word).unwrap_err().code, "charge_changed", "{story} {word}");
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), cases: 5_000, failure_persistence: None, ..Config::default() })]

    #[test]
    fn whatever_happens_it_is_sent_once_and_no_money_is_forgotten(story in prop::collection::vec(0..27_usize, 0..25)) {
        let words: Vec<&str> = "restart inherit cancel sell block release refund vouch other note settle retry crash pending \
            paid paid! paid-400! paid-400-slow paid-1000 refused absent absent! done down lost odd lost".split_whitespace().collect();
        let mut charge = fresh();
        for word in story {
            let was_new = charge.state == State::New;
            let approval = charge.approval().cloned();
            charge = take(charge.clone(), words[word]).unwrap_or(charge);
            prop_assert!(was_new || charge.work() != Some(Work::Charge));
            prop_assert!(approval.is_none() || approval.as_ref() == charge.approval());
            prop_assert!(charge.amount_to_return() <= charge.amount);
            prop_assert!(!charge.is_unsettled() || charge.work().is_some() || charge.concern.is_some(), "{charge:?}");
            prop_assert!(charge.holder != Holder::Customer || charge.status() != Status::Approved);
            prop_assert!(!charge.paybacks.iter().any(Payback::is_owed) || charge.is_unsettled(), "{charge:?}");
            prop_assert!(!charge.locks_basket() || charge.work().is_some(), "{charge:?}");
        }
    }
}
