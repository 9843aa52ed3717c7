//! Wires together what one tenant has for its chain.

use std::sync::Arc;

use sello_engine::Engine;
use sello_fiscal::Regime;
use sello_runtime::{Clock, Store, Tasks};

use super::{
    adopting::{Adopter, Taker},
    card::Cards,
    enrolling::Enrolling,
    leaving::Leaving,
    listening::Listener,
    returns::ReturnsElsewhere,
    sending::Sender,
    tail::Tail,
    transfers::Transfers,
};
use crate::{
    catalogue::staging::Staging,
    computers::company::Company,
    counter::checkout::Checkout,
    services::Services,
    sharing::{office_holds::OfficeHolds, office_line::OfficeLine},
    status::Monitor,
};

pub struct Chain {
    pub enrolling: Enrolling,
    pub transfers: Arc<Transfers>,
    pub returns: Arc<ReturnsElsewhere>,
    pub balances: Arc<OfficeHolds>,
    sender: Arc<Sender>,
    listener: Arc<Listener>,
    line: Arc<OfficeLine>,
}

pub(crate) struct ChainParts<'a> {
    pub regime: &'static dyn Regime,
    pub store: &'a Store,
    pub clock: &'a Arc<Clock>,
    pub engine: &'a Engine,
    pub company: &'a Company,
    pub line: Arc<OfficeLine>,
    pub staging: Arc<Staging>,
    pub checkout: Arc<Checkout>,
    pub monitor: Arc<Monitor>,
}

impl Chain {
    pub(crate) fn new(parts: ChainParts, Services { tasks, vault, network, .. }: &Services) -> Self {
        let ChainParts { regime, store, clock, engine, company, line, staging, checkout, monitor } = parts;
        let Engine { store: fiscal, series, link, adoption, .. } = engine;
        let balances = company.holds.office.clone();
        let cards = Arc::new(Cards::new(store.clone(), monitor, series.clone(), link.clone()));
        let tail = Tail::new(fiscal.clone(), line.clone(), company.intake.clone(), adoption.clone());
        let sender = Arc::new(Sender::new(store.clone(), tasks.clone(), line.clone(), cards.clone(), tail));
        let transfers = Arc::new(Transfers::new(store.clone(), line.clone(), sender.clone()));
        let returns = Arc::new(ReturnsElsewhere::new(
            store.clone(),
            line.clone(),
            balances.clone(),
            checkout,
            transfers.clone(),
            sender.clone(),
            regime,
        ));
        let leaving = Arc::new(Leaving::new(store.clone(), line.clone(), series.clone()));
        let listener = Arc::new(Listener::new(
            store.clone(),
            tasks.clone(),
            line.clone(),
            Adopter::new(Taker::Shop, regime, store.clone(), clock.clone(), staging),
            series.clone(),
            balances.clone(),
            transfers.clone(),
            returns.clone(),
            leaving.clone(),
        ));
        let enrolling = Enrolling::new(
            store.clone(),
            vault.clone(),
            network.clone(),
            line.clone(),
            cards,
            sender.clone(),
            listener.clone(),
            leaving,
        );
        Self { enrolling, transfers, returns, balances, sender, listener, line }
    }

    /// They rest until the shop is enrolled.
    pub(crate) fn start_workers(&self, tasks: &Tasks) {
        tasks.spawn(self.sender.clone().run());
        tasks.spawn(self.listener.clone().run());
        tasks.spawn(self.balances.clone().run());
    }

    pub(crate) fn wake(&self) {
        self.line.wake();
    }
}
