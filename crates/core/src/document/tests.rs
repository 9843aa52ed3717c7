use super::{Event::*, *};

const WITHDRAWN: Wish = Wish::Withdrawn(Unused::Drop);

fn stamp() -> Stamp {
    Stamp { authority_id: "1".into(), code: "S".into(), ..Stamp::default() }
}

fn reason() -> Reason {
    Reason::new("E1", "No.")
}

/// The names of the states that a new document passes through. `Reversed` switches to `wish`.
fn path(events: Vec<Event>, wish: Wish) -> String {
    let (mut state, mut current, mut names) = (State::NEW, Wish::Live, vec![]);
    for event in events {
        if event == Reversed {
            current = wish;
        }
        state = state.after(event, current).unwrap();
        names.push(state.name());
    }
    names.join(" ")
}

#[test]
fn follows_the_table_of_states() {
    let (early, settled) = (|| NotFound { settled: false }, || NotFound { settled: true });
    for (events, right) in [
        (vec![Sending, Stamped(stamp())], "submitted accepted"),
        (vec![Sending, NotTaken, Sending], "submitted not_submitted submitted"),
        (vec![Sending, Refused(reason()), Corrected], "submitted rejected not_submitted"),
        (vec![Sending, Unanswered, early(), Unanswered, settled()], "submitted unknown unknown unknown not_submitted"),
        (vec![Sending, Unanswered, FoundLive(stamp())], "submitted unknown accepted"),
        (vec![Sending, Unanswered, FoundCancelled(stamp())], "submitted unknown cancelled"),
        (vec![Sending, Unanswered, NumberTaken], "submitted unknown unknown"),
        (
            vec![Sending, Unanswered, settled(), Sending, Refused(reason()), settled()],
            "submitted unknown not_submitted submitted unknown rejected",
        ),
        (vec![Reversed], "void"),
        (vec![Sending, Refused(reason()), Reversed], "submitted rejected void"),
        (
            vec![Sending, Reversed, Stamped(stamp()), Sending, Withdrawn],
            "submitted submitted cancelling cancelling cancelled",
        ),
        (vec![Sending, Unanswered, Reversed, settled()], "submitted unknown unknown void"),
        (
            vec![Sending, Stamped(stamp()), Reversed, Sending, Refused(reason()), AskAgain],
            "submitted accepted cancelling cancelling accepted cancelling",
        ),
    ] {
        assert_eq!(path(events, WITHDRAWN), right);
    }
    let reporting = Wish::Withdrawn(Unused::Report);
    assert_eq!(path(vec![Reversed, Sending, Unanswered, Withdrawn], reporting), "voiding voiding voiding void");
    assert_eq!(path(vec![Reversed, InUse, FoundLive(stamp())], reporting), "voiding unknown cancelling");
    let issued = Wish::Withdrawn(Unused::FileOrReport);
    assert_eq!(path(vec![Reversed, Sending, Stamped(stamp())], issued), "not_submitted submitted cancelling");
    assert_eq!(path(vec![Reversed, Sending, Refused(reason())], issued), "not_submitted submitted voiding");
    assert_eq!(path(vec![Restored, settled()], WITHDRAWN), "unknown not_submitted");
    assert_eq!(
        path(vec![Sending, Refused(reason()), Restored, settled()], WITHDRAWN),
        "submitted rejected unknown rejected"
    );
}

const WISHES: [Wish; 5] = [
    Wish::Live,
    WITHDRAWN,
    Wish::Withdrawn(Unused::Report),
    Wish::Withdrawn(Unused::File),
    Wish::Withdrawn(Unused::FileOrReport),
];

fn events() -> [Event; 18] {
    [
        Sending,
        Stamped(stamp()),
        Refused(reason()),
        NotTaken,
        Unanswered,
        FoundLive(stamp()),
        FoundCancelled(stamp()),
        NotFound { settled: false },
        NotFound { settled: true },
        NumberTaken,
        FoundAltered,
        Withdrawn,
        Corrected,
        Replaced,
        AskAgain,
        Reversed,
        InUse,
        Restored,
    ]
}

/// What each event makes of the state, under each wish.
fn steps_from(state: &State) -> Vec<(Event, Wish, State)> {
    let pairs = events().into_iter().flat_map(|event| WISHES.map(|wish| (event.clone(), wish)));
    pairs.filter_map(|(event, wish)| Some((event.clone(), wish, state.after(event, wish).ok()?))).collect()
}

fn reachable() -> Vec<State> {
    let (mut reached, mut next) = (vec![State::NEW], 0);
    while let Some(state) = reached.get(next).cloned() {
        next += 1;
        for (.., after) in steps_from(&state) {
            if !reached.contains(&after) {
                reached.push(after);
            }
        }
    }
    assert_eq!(reached.len(), 22);
    reached
}

#[test]
fn no_reachable_state_allows_a_blind_resend_or_sends_a_withdrawn_document() {
    for state in reachable() {
        for (event, wish, after) in steps_from(&state) {
            let sendable = matches!(after.work(), Work::Submit(_));
            assert!(
                !sendable || !matches!(wish, Wish::Withdrawn(Unused::Drop | Unused::Report)),
                "{state:?} + {event:?}"
            );
            if matches!(state, State::Unknown { .. }) {
                assert_ne!(after.name(), "submitted");
                assert!(!sendable || event == NotFound { settled: true }, "{state:?} + {event:?}");
            }
        }
    }
}

/// Each way in which an authority can answer the document's next request, and the state after it. Silence is no answer:
/// it uses up attempts, after which a manager is told.
fn answers_to(state: &State, wish: Wish) -> Vec<State> {
    let answers = match state.work() {
        Work::Submit(_) => vec![Stamped(stamp()), Refused(reason()), NumberTaken, FoundAltered],
        Work::Query => vec![
            FoundLive(stamp()),
            FoundCancelled(stamp()),
            NotFound { settled: true },
            NumberTaken,
            FoundAltered,
            Refused(reason()),
        ],
        Work::Cancel => vec![Withdrawn, Refused(reason())],
        Work::Void => vec![Withdrawn, Refused(reason()), InUse],
        Work::Person(_) | Work::Nothing => return Vec::new(),
    };
    let asking = match state {
        State::Submitted { .. } => state.after(Unanswered, wish).unwrap(),
        _ if state.work() == Work::Query => state.clone(),
        _ => state.after(Sending, wish).unwrap(),
    };
    answers.into_iter().map(|answer| asking.after(answer, wish).unwrap()).collect()
}

#[test]
fn whatever_an_authority_answers_every_state_reaches_an_end_or_a_person() {
    fn walk(path: &[State], state: &State, wish: Wish) {
        assert!(!path.contains(state), "{wish:?} goes round: {path:?}");
        let path = [path, std::slice::from_ref(state)].concat();
        answers_to(state, wish).iter().for_each(|next| walk(&path, next, wish));
        let is_cancelled_unnoticed = matches!(state, State::Cancelled { .. }) && state.work() == Work::Nothing;
        let was_meant = matches!(path[0], State::Cancelled { .. } | State::Cancelling { .. });
        assert!(!is_cancelled_unnoticed || was_meant || wish != Wish::Live, "{path:?}");
    }
    for state in reachable() {
        WISHES.into_iter().for_each(|wish| walk(&[], &state.after(Reversed, wish).unwrap(), wish));
    }
}

#[test]
fn an_unanswered_cancellation_is_queried_before_it_is_sent_again() {
    let asked = State::Cancelling { stamp: stamp(), asked: false }.after(Sending, WITHDRAWN).unwrap();
    let unanswered = asked.after(Unanswered, WITHDRAWN).unwrap();
    assert_eq!(unanswered.work(), Work::Query);
    assert_eq!(unanswered.after(FoundLive(stamp()), WITHDRAWN).unwrap().work(), Work::Cancel);
}

#[test]
fn what_no_request_can_settle_goes_to_a_person() {
    let unknown = State::Unknown { doubt: Doubt::Unanswered };
    let cancelling = State::Cancelling { stamp: stamp(), asked: true };
    for (state, event, wish) in [
        (&unknown, FoundAltered, Wish::Live),
        (&unknown, Refused(reason()), Wish::Live),
        (&unknown, FoundCancelled(stamp()), Wish::Live),
        (&cancelling, NumberTaken, WITHDRAWN),
    ] {
        let stuck = state.after(event.clone(), wish).unwrap();
        assert!(matches!(stuck.work(), Work::Person(_)), "{event:?}");
        assert!(matches!(stuck.after(AskAgain, wish).unwrap().work(), Work::Query | Work::Cancel), "{event:?}");
    }
    assert_eq!(unknown.after(FoundCancelled(stamp()), WITHDRAWN).unwrap().work(), Work::Nothing);
    assert_eq!(cancelling.after(NotFound { settled: true }, WITHDRAWN).unwrap().work(), Work::Cancel);
}
