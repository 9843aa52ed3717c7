//! A keychain that waits for its password, on real threads. A call that waited for it would hang these tests.

use std::{
    io,
    sync::{Arc, mpsc},
};

use parking_lot::{Condvar, Mutex};
use sello_api::wire;
use sello_core::policy::Outcome;
use sello_shop::{DataFolder, KeyStore, MachineManager, Sold, Tenant};

use crate::{
    counter::order,
    doubles::{BRAZIL, DEMO, SPAIN, Sample, manager},
    world::World,
};

#[derive(Default)]
struct Contents {
    keys: Option<String>,
    is_locked: bool,
    /// Told of each prompt.
    watcher: Option<mpsc::Sender<()>>,
}

#[derive(Clone, Default)]
struct Keychain(Arc<(Mutex<Contents>, Condvar)>);

impl Keychain {
    /// Returns where its prompts are announced.
    fn lock(&self) -> mpsc::Receiver<()> {
        let (watcher, prompts) = mpsc::channel();
        let mut contents = self.0.0.lock();
        (contents.is_locked, contents.watcher) = (true, Some(watcher));
        prompts
    }

    fn unlock(&self) {
        self.0.0.lock().is_locked = false;
        self.0.1.notify_all();
    }

    fn once_unlocked<T>(&self, work: impl FnOnce(&mut Option<String>) -> T) -> io::Result<T> {
        let mut contents = self.0.0.lock();
        if let Some(watcher) = contents.watcher.as_ref().filter(|_| contents.is_locked) {
            watcher.send(()).ok();
        }
        self.0.1.wait_while(&mut contents, |contents| contents.is_locked);
        Ok(work(&mut contents.keys))
    }
}

impl KeyStore for Keychain {
    fn load(&self) -> io::Result<Option<String>> {
        self.once_unlocked(|keys| keys.clone())
    }

    fn save(&self, new: &str) -> io::Result<()> {
        self.once_unlocked(|keys| *keys = Some(new.into()))
    }

    fn may_prompt(&self) -> bool {
        true
    }
}

/// With the shop's master key in the keychain.
fn set_up(sample: Sample) -> (World, Keychain) {
    let (world, keychain) = (World::of(sample, 1), Keychain::default());
    keychain.0.0.lock().keys = world.state.lock().master_keys.take();
    world.state.lock().keychain = Some(Arc::new({
        let keychain = keychain.clone();
        move || Arc::new(keychain.clone())
    }));
    (world, keychain)
}

fn tenant(shop: &Arc<DataFolder>) -> Arc<Tenant> {
    shop.tenant(shop.tenant_ids().unwrap()[0]).unwrap()
}

async fn sell(shop: &Arc<DataFolder>) -> Result<Outcome, String> {
    let order = serde_json::from_value::<wire::orders::Order>(order()).unwrap().into();
    match tenant(shop).checkout.sell(order, None, &manager()).await {
        Ok(Sold::Recorded(record)) => Ok(record.decision.outcome),
        other => Err(format!("{other:?}")),
    }
}

#[test]
fn a_till_that_starts_under_a_locked_keychain_sells_and_catches_up() {
    for (sample, outcome) in [(DEMO, Some(Outcome::Provisional)), (SPAIN, Some(Outcome::Issued)), (BRAZIL, None)] {
        let (world, keychain) = set_up(sample);
        let _prompts = keychain.lock();
        world.life(async |shop| {
            match outcome {
                Some(outcome) => assert_eq!(sell(&shop).await, Ok(outcome)),
                // An NFC-e cannot be signed without the certificate, so the cashier is told at once.
                None => assert!(sell(&shop).await.unwrap_err().contains("keychain_locked")),
            }
            let is_told =
                || tenant(&shop).monitor.status(None).unwrap().notices.iter().any(|it| it.code == "keychain_locked");
            assert!(is_told());
            keychain.unlock();
            while is_told() {
                std::thread::yield_now();
            }
            crate::counter::minutes(5).await;
            sell(&shop).await.unwrap();
            crate::counter::minutes(5).await;
            assert_eq!(world.issued(tenant(&shop).id).len(), 1 + usize::from(outcome.is_some()));
        });
    }
}

#[test]
fn a_sale_goes_through_while_a_rotation_waits_for_the_keychains_password() {
    let (world, keychain) = set_up(BRAZIL);
    let old_keys = keychain.load().unwrap();
    world.life(async |shop| {
        let prompts = keychain.lock();
        let rotating = std::thread::spawn({
            let shop = shop.clone();
            move || shop.rotate_secrets(&MachineManager::command_line())
        });
        prompts.recv().unwrap();
        assert_eq!(sell(&shop).await, Ok(Outcome::Stamped));
        keychain.unlock();
        assert_eq!(rotating.join().unwrap().unwrap().resealed, 1);
    });
    let new_keys = keychain.load().unwrap();
    assert!(new_keys != old_keys && new_keys.unwrap().lines().count() == 1);
    assert_eq!(world.state.lock().master_keys, None, "no key went to a file");
    world.life(async |shop| assert_eq!(sell(&shop).await, Ok(Outcome::Stamped)));
}
