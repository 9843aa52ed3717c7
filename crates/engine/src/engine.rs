//! Wires one tenant's engine together, and starts its workers.

use std::{sync::Arc, time::Duration};

use sello_core::{charge::Event, exchange::Operation};
use sello_fiscal::{Dispatch, Regime, Transport};
use sello_runtime::{Claims, Clock, Host, Result, Store, Tasks};

use crate::{
    adoption::Adoption,
    authority::{link::AuthorityLink, probe::Prober, scout::Scout, survey::Surveyor, watcher::LinkWatcher},
    charging::{backlog::OpenCharges, connections::Connections, lifecycle::advance_open_charges},
    documents::{
        corrections::Corrections, interventions::Interventions, invoices::Invoices, lifecycle::Documents, queue::Queue,
    },
    drafting::{
        drafter::Drafter,
        goods::Goods,
        registrar::{Keyring, Registrar},
        returns::ReturnInvoices,
        series::Series,
    },
    driving::{settle_times::SettleTimes, worker::Worker},
    effect::{EffectHandler, FiscalStore},
    filing::{
        backlog::QueuedDocuments, batch_worker::BatchWorker, driver::Driver, exchanges::Exchanges,
        invoice_routing::InvoiceRouting, recheck::Recheck, stamping::Stamping,
    },
    outcomes::decider::Outcomes,
    recovery::Recovery,
    succession::Succession,
};

/// Everything that the engine needs from outside.
pub struct EngineParts {
    pub regime: &'static dyn Regime,
    pub store: Store,
    pub clock: Arc<Clock>,
    pub host: Arc<dyn Host>,
    pub tasks: Tasks,
    pub transport: Arc<dyn Transport>,
    /// To payment providers.
    pub carrier: Arc<dyn Transport>,
    pub keyring: Arc<dyn Keyring>,
    pub effects: Arc<dyn EffectHandler>,
    /// Is told how long each exchange took.
    pub on_latency: Box<dyn Fn(Operation, Duration) + Send + Sync>,
}

pub struct Engine {
    pub store: FiscalStore,
    pub registrar: Arc<Registrar>,
    pub series: Arc<Series>,
    pub goods: Arc<Goods>,
    pub return_invoices: Arc<ReturnInvoices>,

    pub link: Arc<AuthorityLink>,
    pub prober: Arc<Prober>,
    pub documents: Arc<Documents>,
    pub outcomes: Arc<Outcomes>,
    pub stamping: Arc<Stamping>,
    pub invoices: Arc<Invoices>,
    pub corrections: Arc<Corrections>,
    pub interventions: Arc<Interventions>,
    pub recheck: Arc<Recheck>,
    pub succession: Arc<Succession>,
    pub adoption: Arc<Adoption>,
    pub connections: Arc<Connections>,
    pub open_charges: Arc<OpenCharges>,
    recovery: Arc<Recovery>,
    watcher: Arc<LinkWatcher>,
    scout: Arc<Scout>,
    filer: Filer,
    charger: Arc<Worker<OpenCharges>>,
    settle_times: Arc<SettleTimes>,
    tasks: Tasks,
}

/// The worker that sends queued documents.
enum Filer {
    OneByOne(Arc<Worker<QueuedDocuments>>),
    Batches(Arc<BatchWorker>),
}

impl Engine {
    pub fn new(parts: EngineParts) -> Self {
        let EngineParts { regime, store, clock, host, tasks, transport, carrier, keyring, effects, on_latency } = parts;
        let fiscal = FiscalStore::new(store.clone(), tasks.clone(), effects);
        let claims = Claims::new(Some(store.signals().queue.clone()));

        let connections = Arc::new(Connections::new(store.clone(), clock.clone(), keyring.clone(), carrier));
        let open_charges = Arc::new(OpenCharges::new(fiscal.clone(), clock.clone(), connections.clone()));
        let charger = Worker::new(
            store.tenant_id(),
            OpenCharges::CONCURRENCY,
            tasks.clone(),
            store.signals().charges.clone(),
            open_charges.clone(),
        );

        let registrar = Arc::new(Registrar::new(regime, clock.clone(), keyring));
        let series = Arc::new(Series::new(regime, host.clone()));
        let goods = Arc::new(Goods::new(regime, registrar.clone()));
        let drafter = Arc::new(Drafter::new(regime, registrar.clone(), series.clone(), goods.clone()));
        let return_invoices = Arc::new(ReturnInvoices::new(regime, registrar.clone(), goods.clone(), drafter.clone()));

        let link = Arc::new(AuthorityLink::new(regime, store.clone(), clock.clone(), transport, on_latency));
        let prober =
            Arc::new(Prober::new(regime, store.clone(), clock.clone(), tasks.clone(), link.clone(), registrar.clone()));
        let scout =
            Arc::new(Scout::new(regime, store.clone(), clock.clone(), tasks.clone(), link.clone(), registrar.clone()));
        let surveyor =
            Surveyor::new(regime, store.clone(), clock.clone(), link.clone(), registrar.clone(), series.clone());
        let watcher = LinkWatcher::new(regime, store, clock.clone(), host, tasks.clone(), prober.clone(), surveyor);

        let queue = Arc::new(Queue::new(regime, link.clone()));
        let documents =
            Arc::new(Documents::new(regime, drafter.clone(), return_invoices.clone(), series.clone(), queue.clone()));
        let outcomes = Arc::new(Outcomes::new(regime, clock.clone(), link.clone(), drafter.clone(), documents.clone()));
        let invoices = Arc::new(Invoices::new(regime, goods.clone(), drafter.clone(), documents.clone()));
        let corrections =
            Corrections::new(goods.clone(), series.clone(), drafter.clone(), documents.clone(), invoices.clone());

        let settle_times =
            Arc::new(SettleTimes::new(regime.rules().request_timeout, regime.rules().settle_time, clock.clone()));
        let exchanges = Arc::new(Exchanges::new(
            regime,
            clock.clone(),
            link.clone(),
            registrar.clone(),
            documents.clone(),
            settle_times.clone(),
        ));
        let driver = Arc::new(Driver::new(
            fiscal.clone(),
            link.clone(),
            prober.clone(),
            scout.clone(),
            InvoiceRouting::new(link.clone(), drafter.clone()),
            exchanges.clone(),
            settle_times.clone(),
            queue,
            outcomes.clone(),
        ));
        let stamping = Stamping::new(
            regime,
            fiscal.clone(),
            tasks.clone(),
            claims.clone(),
            link.clone(),
            drafter,
            driver.clone(),
            outcomes.clone(),
        );
        let recheck = Recheck::new(fiscal.clone(), claims.clone(), link.clone(), exchanges.clone(), documents.clone());
        let recovery = Arc::new(Recovery::new(documents.clone(), outcomes.clone()));
        let succession = Arc::new(Succession::new(
            regime,
            fiscal.clone(),
            tasks.clone(),
            series.clone(),
            documents.clone(),
            recovery.clone(),
            settle_times.clone(),
        ));
        let adoption = Adoption::new(
            regime,
            fiscal.clone(),
            documents.clone(),
            outcomes.clone(),
            succession.clone(),
            open_charges.clone(),
            settle_times.clone(),
        );
        let filer = match regime.filing().dispatch() {
            Dispatch::OneByOne(_) => Filer::OneByOne(Arc::new(Worker::new(
                fiscal.tenant_id(),
                regime.rules().concurrency,
                tasks.clone(),
                fiscal.signals().queue.clone(),
                Arc::new(QueuedDocuments::new(fiscal.clone(), clock, link.clone(), claims, driver)),
            ))),
            Dispatch::InBatches(filing) => Filer::Batches(Arc::new(BatchWorker::new(
                filing,
                fiscal.clone(),
                clock,
                tasks.clone(),
                link.clone(),
                exchanges,
                settle_times.clone(),
                driver,
            ))),
        };

        Self {
            store: fiscal,
            interventions: Arc::new(Interventions::new(documents.clone())),
            recheck: Arc::new(recheck),
            succession,
            adoption: Arc::new(adoption),
            stamping: Arc::new(stamping),
            corrections: Arc::new(corrections),
            watcher: Arc::new(watcher),
            registrar,
            series,
            goods,
            return_invoices,
            scout,
            link,
            prober,
            documents,
            outcomes,
            invoices,
            recovery,
            connections,
            open_charges,
            filer,
            charger: Arc::new(charger),
            settle_times,
            tasks,
        }
    }

    /// Adopts what the last run left unfinished. It comes before any new sale.
    pub fn recover(&self) -> Result<()> {
        let (in_doubt, charges) = self
            .store
            .write(|tx| Ok((self.recovery.after_crash(tx)?, advance_open_charges(tx, &Event::Restarted)?)))?;
        self.open_charges.await_last_run(&charges);
        self.settle_times.start_for_last_run(&in_doubt);
        self.succession.take_up_queue()
    }

    pub fn start_workers(&self) {
        self.tasks.spawn(self.watcher.clone().run());
        self.tasks.spawn(self.scout.clone().run());
        self.tasks.spawn(self.charger.clone().run());
        match &self.filer {
            Filer::OneByOne(worker) => self.tasks.spawn(worker.clone().run()),
            Filer::Batches(worker) => self.tasks.spawn(worker.clone().run()),
        };
    }
}
