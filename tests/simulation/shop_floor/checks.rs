//! What must hold of a shop's computers once the network is mended and the queues have drained.

use std::collections::{BTreeMap, BTreeSet};

use chrono::TimeDelta;
use sello_core::{
    audit::AuditEvent,
    document::{State, Work},
    money::Money,
};
use sello_ledger::{Entry, EntryStatus, ProductFilter, SaleFilter};
use sello_shop::SaleDetails;

use super::{
    Computer, Floor,
    storm::{Fate, Memory},
};
use crate::{
    doubles::manager,
    promises::{EVERYTHING, stamps},
};

/// A call that the network repeats arrives up to three seconds late, and word through the home takes two calls.
const CONTACT_SLACK: TimeDelta = TimeDelta::seconds(7);

pub fn are_level(floor: &Floor, places: &[usize]) -> bool {
    places.iter().all(|place| floor[*place].read(|db| db.heads()) == floor[places[0]].read(|db| db.heads()))
}

/// It is a refund, or a superseded document, and waits for one that nobody will settle.
pub fn waits_for_a_person(computer: &Computer, entry: &Entry) -> bool {
    computer.read(|db| {
        let original = db.sale(entry.sale_id)?.unwrap().0.refund_of.map(|refund| refund.sale_id);
        for sale_id in original.into_iter().chain([entry.sale_id]) {
            for document in db.documents_of(sale_id)?.into_iter().filter(|document| document.id != entry.document_id) {
                let is_dead = db.open_entry(document.id)?.is_some_and(|it| it.status == EntryStatus::Dead);
                if is_dead
                    && matches!(document.state, State::Unknown { .. })
                    && matches!(document.state.work(), Work::Person(_))
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    })
}

fn sales_of(computer: &Computer) -> Vec<SaleDetails> {
    computer.tenant.history.search(&SaleFilter::default(), EVERYTHING).unwrap().rows
}

/// Its sales with their documents, its products with their stock, and its balances.
fn books_of(floor: &Floor, computer: &Computer) -> Vec<String> {
    let sale = |it: SaleDetails| {
        let documents: Vec<_> = it.documents.iter().map(|view| (&view.document.number, &view.document.state)).collect();
        format!("{:?} {:?} {} {documents:?}", it.sale, it.decision.outcome, it.reversal.is_some())
    };
    let mut books: Vec<String> = sales_of(computer).into_iter().map(sale).collect();
    computer.read(|db| {
        let mut products = db.products(&ProductFilter::default(), EVERYTHING)?.rows;
        products.sort_by_key(|product| product.id);
        for product in products {
            books.push(format!("{product:?} {:?}", db.barcodes(product.id)?));
        }
        books.push(format!("{:?} {:?}", db.held_by(floor.trade.card_id)?, db.held_by(floor.trade.customer_id)?));
        books.push(format!("{:?}", db.computers()?.roll()));
        Ok(())
    });
    books
}

/// Every one of the places has the same books, which verify and can be made anew from its journal.
pub fn assert_alike(floor: &Floor, places: &[usize]) {
    let first = books_of(floor, &floor[places[0]]);
    for &place in places {
        let books = books_of(floor, &floor[place]);
        first.iter().zip(&books).for_each(|(ours, theirs)| assert_eq!(ours, theirs, "promise 8: computer {place}"));
        assert_eq!(first.len(), books.len(), "promise 8: computer {place}");
        assert_eq!(floor[place].folder.verify().unwrap().ledger.faults, Vec::<String>::new(), "computer {place}");
    }
    floor[*places.last().unwrap()].world.assert_rebuilds();
}

pub fn hold_once_healed(floor: &Floor, memory: &mut Memory) {
    let places: Vec<usize> = (0..floor.computers.len()).filter(|place| !memory.fates.contains_key(place)).collect();
    assert_alike(floor, &places);
    let homes: Vec<&Computer> =
        places.iter().map(|place| &floor[*place]).filter(|computer| computer.is_home()).collect();
    let [home] = homes[..] else { panic!("the shop has {} homes", homes.len()) };
    floor.outside.at_desk(|desk| assert_eq!(desk.breaches, Vec::<String>::new()));
    let sales = sales_of(home);
    nothing_is_lost_untold(floor, home, &sales, memory);
    nothing_is_stamped_twice(floor, home, &sales, memory);
    nothing_is_spent_twice_unseen(floor, home, &sales, memory);
}

fn nothing_is_lost_untold(floor: &Floor, home: &Computer, sales: &[SaleDetails], memory: &mut Memory) {
    let kept: BTreeSet<_> = sales.iter().map(|it| it.sale.id).collect();
    let mut by_number = BTreeMap::new();
    for (place, record, made_at) in &memory.acknowledged {
        let number = &record.document.number;
        assert_eq!(*by_number.entry(number).or_insert(record.sale.id), record.sale.id, "{number} was used twice");
        if kept.contains(&record.sale.id) {
            continue;
        }
        let has_handed_over = floor[*place].read(|db| db.dismissal()).is_some();
        assert!(
            memory.fates.contains_key(place) && !has_handed_over,
            "promise 1: {number} is gone\n{}",
            floor.describe()
        );
        let retirement = home.read(|db| db.computers()).get(floor[*place].id).and_then(|it| it.retirement.clone());
        let last_heard_at = retirement.and_then(|retirement| retirement.last_heard_at).filter(|_| !memory.is_skewed);
        assert!(
            last_heard_at.is_none_or(|at| *made_at + CONTACT_SLACK >= at),
            "promise 10: {number} was made on {place} at {made_at}, before {last_heard_at:?}\n{:?}\n{}",
            home.read(|db| db.clashes_after(0, 100)),
            floor.describe()
        );
        memory.tally.count("lost_and_told");
    }
}

fn nothing_is_stamped_twice(floor: &Floor, home: &Computer, sales: &[SaleDetails], memory: &mut Memory) {
    let has_lost_records = memory
        .fates
        .iter()
        .any(|(place, fate)| *fate == Fate::DiskDied || floor[*place].read(|db| db.dismissal()).is_none());
    let mut stamps = stamps(&floor.outside, &home.tenant);
    for record in sales {
        let mut live = 0;
        for view in &record.documents {
            let document = &view.document;
            let is_wanted = record.reversal.is_none() && !view.is_superseded;
            let is_live = stamps.remove(&document.number).is_some_and(|issued| !issued.cancelled);
            let is_with_a_person = home.read(|db| db.open_entry(document.id)).is_some();
            live += usize::from(is_live && !is_with_a_person);
            let is_adopted = floor.computers.iter().any(|computer| computer.read(|db| db.is_adopted(record.sale.id)));
            let is_owed = matches!(document.state, State::Owed { .. });
            let may_be_undone_unheard = is_adopted && has_lost_records && is_wanted;
            assert!(
                is_live == is_wanted || is_with_a_person || is_owed || may_be_undone_unheard,
                "promise 2: {} ended as {:?}",
                document.number,
                document.state
            );
            memory.tally.counts.entry("adopted").and_modify(|count| *count += u64::from(is_adopted)).or_default();
        }
        assert!(live <= 1, "promise 2: {} has two live stamps", record.document.number);
        memory.tally.count("sales");
    }
    assert!(has_lost_records || stamps.is_empty(), "the authority stamped numbers that no ledger has: {stamps:?}");
}

fn nothing_is_spent_twice_unseen(floor: &Floor, home: &Computer, sales: &[SaleDetails], memory: &mut Memory) {
    let is_overrefunded = |record: &&SaleDetails| {
        let returned =
            record.refunds.iter().flat_map(|refund| &refund.lines).filter(|line| line.returns_line == Some(0));
        let sold = if record.reversal.is_some() { 0 } else { record.sale.lines[0].quantity.0.max(0) };
        -returned.map(|line| line.quantity.0).sum::<i64>() > sold
    };
    let overdrawn = home.read(|db| {
        let limit = db.customer(floor.trade.customer_id)?.unwrap().credit_limit;
        Ok([db.held_by(floor.trade.card_id)? < Money::ZERO, db.held_by(floor.trade.customer_id)? < -limit])
    });
    let twice = sales.iter().filter(is_overrefunded).count() + overdrawn.into_iter().filter(|it| *it).count();
    assert_eq!(home.tenant.company.clashes.overdrafts(&manager()).unwrap().len(), twice, "an overdraft is not shown");
    let audit = home.read(|db| db.audit(EVERYTHING)).rows;
    let allowed =
        audit.iter().filter(|record| matches!(record.event, AuditEvent::SpentOutOfReach { .. })).count() as u64;
    assert!(memory.has_allowance || allowed == 0);
    // A manager who retires a computer also ends its turns.
    let came_back = memory.fates.values().any(|fate| *fate == Fate::Mislaid);
    assert!(twice == 0 || allowed > 0 || came_back, "something was spent twice that no manager allowed");
    memory.tally.counts.extend([("spent_unheld", allowed), ("overdrafts", twice as u64)]);
    for (place, record, _) in &memory.acknowledged {
        let original =
            record.sale.refund_of.and_then(|of| memory.acknowledged.iter().find(|(_, it, _)| it.sale.id == of.sale_id));
        if original.is_some_and(|(made_at, ..)| made_at != place) {
            memory.tally.count("refunded_elsewhere");
        }
        if *place != super::HOME && !memory.has_allowance && record.sale.payments.iter().any(|paid| paid.draw.is_some())
        {
            memory.tally.count("balance_held");
        }
    }
}
