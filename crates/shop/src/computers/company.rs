//! Wires together what one tenant has for the shop's other computers.

use std::sync::Arc;

use sello_engine::Engine;
use sello_runtime::{Clock, Result, Store, Tasks};
use tokio::sync::Notify;

use super::{
    admission::Admission, answering::Answering, calling::Calling, chores::Chores, clashes::Clashes, intake::Intake,
    post::Post, roster::Roster, staying::Staying,
};
use crate::{
    services::Services,
    sharing::{contacts::Contacts, holds::Holds, office_holds::OfficeHolds},
    webhooks::outbox::Outbox,
};

pub struct Company {
    pub roster: Arc<Roster>,
    pub clashes: Clashes,
    pub holds: Arc<Holds>,
    pub answering: Answering,
    pub calling: Arc<Calling>,
    pub(crate) admission: Admission,
    pub(crate) contacts: Arc<Contacts>,
    pub(crate) intake: Arc<Intake>,
    staying: Arc<Staying>,
    chores: Arc<Chores>,
    woken: Arc<Notify>,
    store: Store,
    tasks: Tasks,
}

impl Company {
    pub(crate) fn new(
        store: &Store,
        clock: &Arc<Clock>,
        engine: &Engine,
        outbox: Outbox,
        office: Arc<OfficeHolds>,
        services: &Services,
    ) -> Self {
        let Services { host, tasks, vault, network, listener, .. } = services;
        let Engine { store: fiscal, series, link, adoption, recheck, .. } = engine;
        let woken = Arc::new(Notify::new());
        let contacts = Arc::new(Contacts::new(store.clone(), clock.clone()));
        let holds = Holds::new(store.clone(), tasks.clone(), contacts.clone(), recheck.clone(), office, woken.clone());
        let holds = Arc::new(holds);
        let post = Arc::new(Post::new(store.clone(), contacts.clone(), services));
        let intake = Arc::new(Intake::new(
            fiscal.clone(),
            post.clone(),
            contacts.clone(),
            series.clone(),
            link.clone(),
            adoption.clone(),
            outbox,
            woken.clone(),
        ));
        let calling = Arc::new(Calling::new(
            store.clone(),
            host.clone(),
            network.clone(),
            post.clone(),
            contacts.clone(),
            intake.clone(),
            link.clone(),
        ));
        Self {
            roster: Arc::new(Roster::new(
                store.clone(),
                post.clone(),
                contacts.clone(),
                calling.clone(),
                series.clone(),
                woken.clone(),
            )),
            clashes: Clashes::new(store.clone()),
            answering: Answering::new(
                store.clone(),
                host.clone(),
                tasks.clone(),
                post.clone(),
                contacts.clone(),
                intake.clone(),
                link.clone(),
            ),
            admission: Admission::new(store.clone(), vault.clone(), post.clone(), series.clone(), woken.clone()),
            staying: Arc::new(Staying::new(
                store.clone(),
                tasks.clone(),
                post.clone(),
                contacts.clone(),
                calling.clone(),
            )),
            chores: Arc::new(Chores::new(
                fiscal.clone(),
                tasks.clone(),
                post,
                contacts.clone(),
                holds.clone(),
                adoption.clone(),
                network.clone(),
                listener.subscribe(),
                woken.clone(),
            )),
            store: store.clone(),
            tasks: tasks.clone(),
            holds,
            calling,
            contacts,
            intake,
            woken,
        }
    }

    pub(crate) fn exists(&self) -> Result<bool> {
        self.store.read(|db| Ok(db.has_company()?))
    }

    pub(crate) async fn meet_at_start(&self) {
        self.staying.meet_at_start().await;
    }

    /// A shop's only computer does nothing here until another joins it.
    pub(crate) async fn run(&self) {
        while !self.exists().unwrap_or(false) {
            if !self.tasks.rest(self.woken.notified(), None).await {
                return;
            }
        }
        self.tasks.spawn(self.staying.clone().run());
        self.tasks.spawn(self.chores.clone().run());
    }

    pub(crate) fn wake(&self) {
        self.woken.notify_one();
    }
}
