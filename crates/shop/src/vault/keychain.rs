//! A key store that may prompt. Only a thread of its own ever calls it, and everyone else reads what that last saw.

use std::{
    io,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use parking_lot::{Condvar, Mutex, MutexGuard};

use crate::vault::store::KeyStore;

/// A prompt that was dismissed does not come back sooner, unless a manager does something that needs it.
const PROMPT_GAP: Duration = Duration::from_secs(60);

pub(super) struct Keychain(Arc<Shared>);

struct Shared {
    store: Arc<dyn KeyStore>,
    state: Mutex<State>,
    call_ended: Condvar,
}

#[derive(Default)]
struct State {
    /// Once read they are kept, so a keychain that locks later changes nothing.
    keys: Option<String>,
    is_in_call: bool,
    /// When and why the last call failed, if it did.
    failure: Option<(Instant, String)>,
}

pub(super) enum Held {
    Keys(String),
    /// It is waiting for its password.
    Prompting,
    Unavailable,
}

impl State {
    fn held(&self) -> Held {
        match &self.keys {
            Some(keys) => Held::Keys(keys.clone()),
            None if self.is_in_call => Held::Prompting,
            None => Held::Unavailable,
        }
    }
}

impl Keychain {
    pub fn new(store: Arc<dyn KeyStore>) -> Self {
        Self(Arc::new(Shared { store, state: Mutex::default(), call_ended: Condvar::new() }))
    }

    /// Never waits. If the keys are not known, it has them read for a later call.
    pub fn peek(&self) -> Held {
        let mut state = self.0.state.lock();
        if state.failure.as_ref().is_none_or(|(at, _)| at.elapsed() >= PROMPT_GAP) {
            self.start_reading(&mut state);
        }
        state.held()
    }

    pub fn read(&self, patience: Duration) -> Held {
        let mut state = self.0.state.lock();
        self.start_reading(&mut state);
        self.wait_while(&mut state, patience, |state| state.is_in_call && state.keys.is_none());
        state.held()
    }

    /// A save that outlasts `patience` may still happen, so `keys` must hold every key that is needed either way.
    pub fn save(&self, keys: String, patience: Duration) -> io::Result<()> {
        let locked = || io::Error::other("the keychain is locked");
        let mut state = self.0.state.lock();
        if state.is_in_call {
            return Err(locked());
        }
        self.start(&mut state, move |store| store.save(&keys).map(|()| keys));
        self.wait_while(&mut state, patience, |state| state.is_in_call);
        match &state.failure {
            _ if state.is_in_call => Err(locked()),
            Some((_, error)) => Err(io::Error::other(error.clone())),
            None => Ok(()),
        }
    }

    fn start_reading(&self, state: &mut State) {
        if state.keys.is_none() && !state.is_in_call {
            self.start(state, |store| store.load().map(Option::unwrap_or_default));
        }
    }

    /// `call` returns what the store then holds.
    fn start(&self, state: &mut State, call: impl FnOnce(&dyn KeyStore) -> io::Result<String> + Send + 'static) {
        let shared = self.0.clone();
        let started = thread::Builder::new().name("keychain".into()).spawn(move || {
            let outcome = call(&*shared.store);
            let mut state = shared.state.lock();
            match outcome {
                Ok(keys) => state.keys = Some(keys),
                Err(error) => state.failure = Some((Instant::now(), error.to_string())),
            }
            state.is_in_call = false;
            shared.call_ended.notify_all();
        });
        state.is_in_call = started.is_ok();
        state.failure = started.err().map(|error| (Instant::now(), error.to_string()));
    }

    fn wait_while(&self, state: &mut MutexGuard<State>, patience: Duration, waits: impl FnMut(&mut State) -> bool) {
        sello_ledger::blocking(|| self.0.call_ended.wait_while_for(state, waits, patience));
    }
}
