use super::{Event::*, *};

const WITHDRAWN: Aim = Aim::Withdrawn(Unused::Drop);

fn stamp() -> Stamp {
    Stamp { authority_id: "1".into(), code: "S".into(), ..Stamp::default() }
}

fn reason() -> Reason {
    Reason::new("E1", Message::verbatim("No."))
}

/// The names of the states that a new document passes through. `Reversed` switches to `aim`.
fn path(events: Vec<Event>, aim: Aim) -> String {
    let mut state = State::NEW;
    let mut current = Aim::Live;
    let mut names = vec![];
    for event in events {
        if event == Reversed {
            current = aim;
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
    let reporting = Aim::Withdrawn(Unused::Report);
    assert_eq!(path(vec![Reversed, Sending, Unanswered, Withdrawn], reporting), "voiding voiding voiding void");
    assert_eq!(path(vec![Reversed, InUse, FoundLive(stamp())], reporting), "voiding unknown cancelling");
    let issued = Aim::Withdrawn(Unused::FileOrReport);
    assert_eq!(path(vec![Reversed, Sending, Stamped(stamp())], issued), "not_submitted submitted cancelling");
    assert_eq!(path(vec![Reversed, Sending, Refused(reason())], issued), "not_submitted submitted voiding");
    assert_eq!(path(vec![Restored, settled()], WITHDRAWN), "unknown not_submitted");
    assert_eq!(
        path(vec![Sending, Refused(reason()), Restored, settled()], WITHDRAWN),
        "submitted rejected unknown rejected"
    );
}

const AIMS: [Aim; 5] = [
    Aim::Live,
    WITHDRAWN,
    Aim::Withdrawn(Unused::Report),
    Aim::Withdrawn(Unused::File),
    Aim::Withdrawn(Unused::FileOrReport),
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

/// What each event makes of the state, under each aim.
fn steps_from(state: &State) -> Vec<(Event, Aim, State)> {
    let pairs = events().into_iter().flat_map(|event| AIMS.map(|aim| (event.clone(), aim)));
    pairs.filter_map(|(event, aim)| Some((event.clone(), aim, state.after(event, aim).ok()?))).collect()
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
        for (event, aim, after) in steps_from(&state) {
            let sendable = matches!(after.work(), Work::Submit);
            assert!(
                !sendable || !matches!(aim, Aim::Withdrawn(Unused::Drop | Unused::Report)),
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
fn answers_to(state: &State, aim: Aim) -> Vec<State> {
    let answers = match state.work() {
        Work::Submit => vec![Stamped(stamp()), Refused(reason()), NumberTaken, FoundAltered],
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
        State::Submitted { .. } => state.after(Unanswered, aim).unwrap(),
        _ if state.work() == Work::Query => state.clone(),
        _ => state.after(Sending, aim).unwrap(),
    };
    answers.into_iter().map(|answer| asking.after(answer, aim).unwrap()).collect()
}

#[test]
fn whatever_an_authority_answers_every_state_reaches_an_end_or_a_person() {
    fn walk(path: &[State], state: &State, aim: Aim) {
        assert!(!path.contains(state), "{aim:?} goes round: {path:?}");
        let path = [path, std::slice::from_ref(state)].concat();
        for next in answers_to(state, aim) {
            walk(&path, &next, aim);
        }
        let is_cancelled_unnoticed = matches!(state, State::Cancelled { .. }) && state.work() == Work::Nothing;
        let was_meant = matches!(path[0], State::Cancelled { .. } | State::Cancelling { .. });
        assert!(!is_cancelled_unnoticed || was_meant || aim != Aim::Live, "{path:?}");
    }
    for state in reachable() {
        for aim in AIMS {
            walk(&[], &state.after(Reversed, aim).unwrap(), aim);
        }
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
    for (state, event, aim) in [
        (&unknown, FoundAltered, Aim::Live),
        (&unknown, Refused(reason()), Aim::Live),
        (&unknown, FoundCancelled(stamp()), Aim::Live),
        (&cancelling, NumberTaken, WITHDRAWN),
    ] {
        let stuck = state.after(event.clone(), aim).unwrap();
        assert!(matches!(stuck.work(), Work::Person(_)), "{event:?}");
        assert!(matches!(stuck.after(AskAgain, aim).unwrap().work(), Work::Query | Work::Cancel), "{event:?}");
    }
    assert_eq!(unknown.after(FoundCancelled(stamp()), WITHDRAWN).unwrap().work(), Work::Nothing);
    assert_eq!(cancelling.after(NotFound { settled: true }, WITHDRAWN).unwrap().work(), Work::Cancel);
}
