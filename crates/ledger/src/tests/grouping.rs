//! Writes that meet at the writer share one flush, and each keeps its own result.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    thread,
};

use crate::{tests::support::*, *};

const CALLERS: usize = 6;
/// A busy machine may keep a caller from the writer until the group is too old to join.
const TRIES: usize = 200;

struct Meeting {
    results: Vec<Result<()>>,
    stored: Vec<String>,
}

/// Has every caller save a setting of its number and then do `then`, all in one group whose flush `gate` is asked about.
fn meet(gate: fn(Commit) -> bool, then: fn(usize) -> Result<()>) -> Meeting {
    let one_group = |_| {
        let worked = Arc::new(AtomicUsize::new(0));
        let in_first_group = Arc::new(AtomicUsize::new(0));
        let seen = (worked.clone(), in_first_group.clone());
        let plain = Ledger::in_memory().unwrap();
        let ledger = plain.gated(Arc::new(move |commit| {
            let _ = seen.1.compare_exchange(0, seen.0.load(SeqCst), SeqCst, SeqCst);
            gate(commit)
        }));
        let results = thread::scope(|scope| {
            let (ledger, worked) = (&ledger, &worked);
            let call = |caller: usize| {
                scope.spawn(move || {
                    ledger.write(|tx| {
                        worked.fetch_add(1, SeqCst);
                        tx.set_setting(&caller.to_string(), &true)?;
                        then(caller)
                    })
                })
            };
            // A read of a ledger in memory holds the writer.
            let callers = plain.read(|_| {
                let callers: Vec<_> = (0..CALLERS).map(call).collect();
                while ledger.waiting_writes() < CALLERS {
                    thread::yield_now();
                }
                Ok::<_, Error>(callers)
            });
            callers.unwrap().into_iter().map(|caller| caller.join().unwrap()).collect()
        });
        let stored = column(&plain, "SELECT name FROM settings ORDER BY name");
        (in_first_group.load(SeqCst) == CALLERS).then_some(Meeting { results, stored })
    };
    (0..TRIES).find_map(one_group).expect("the callers never shared a flush")
}

#[test]
fn a_caller_that_fails_undoes_only_its_own_work() {
    let Meeting { results, stored } = meet(|_| true, |caller| if caller == 3 { Err(Error::NotHome) } else { Ok(()) });
    assert_eq!(stored, ["0", "1", "2", "4", "5"]);
    assert_eq!(results.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, true, true, false, true, true]);
    assert!(matches!(results[3], Err(Error::NotHome)));
}

#[test]
fn a_flush_that_fails_is_a_storage_fault_for_every_caller() {
    let Meeting { results, stored } = meet(|commit| commit != Commit::About, |_| Ok(()));
    assert_eq!(stored, NONE);
    assert!(results.iter().all(|result| result.as_ref().is_err_and(Error::is_storage_fault)), "{results:?}");
}

#[test]
fn a_panic_leaves_the_writer_with_no_transaction_open() {
    let ledger = Ledger::in_memory().unwrap();
    let panicked = thread::scope(|scope| {
        let work = |tx: &FolderWrite| -> Result<()> { panic!("after {:?}", tx.set_setting("lost", &true)) };
        let ledger = &ledger;
        scope.spawn(move || ledger.write(work)).join()
    });
    assert!(panicked.is_err());
    ledger.write(|tx| tx.set_setting("kept", &true)).unwrap();
    assert_eq!(column::<String>(&ledger, "SELECT name FROM settings"), ["kept"]);
}
