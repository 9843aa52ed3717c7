//! Wires one tenant's owners together. It has no use case of its own.

use std::sync::Arc;

use sello_core::message;
use sello_engine::{Engine, EngineParts};
use sello_fiscal::Regime;
use sello_ledger::{Entry, TenantProfile, Wakes};
use sello_runtime::{Clock, Error, Result, Store};
use uuid::Uuid;

use crate::{
    access::{keys::Keys, pins::Pins, repeats::Repeats, sessions::Sessions, staff::Staff},
    amendments::{
        corrections::Correcting, invoicing::Invoicing, owed_returns::OwedReturns, predecessors::Predecessors,
        reversals::Reversals, stuck::StuckDocuments,
    },
    catalogue::{
        bulk::BulkEditor, extras::Extras, import::importer::Importer, offers::Offers, pictures::Pictures,
        products::Products, shelves::Shelves, staging::Staging, suppliers::Suppliers, tax_table::TaxTables,
        variants::Variants,
    },
    chain::{Chain, ChainParts},
    charges::{
        accounts::PaymentAccounts, oversight::Charges, practice::PracticeTerminal, reconciliation::Reconciliation,
        terminals::Terminals,
    },
    computers::company::Company,
    counter::{
        accounts::Accounts, baskets::Baskets, charging::Charging, checkout::Checkout, dealings::Dealings,
        gift_cards::GiftCards, handover::Handover, pix_codes::PixCodes, returns::Returns, ringing::Ringing,
        shift_reports::ShiftReports, shifts::Shifts,
    },
    customers::{files::CustomerFiles, list::Customers},
    digest::Digest,
    effects::Effects,
    metrics::Metrics,
    printing::{papers::Papers, printers::Printers, queue::PrintQueue},
    reports::{analytics::Reports, archive::Archive},
    sales::{history::History, queue::RetryQueue},
    sending::{outbox::Mails, server::MailSettings, whatsapp::WhatsApp, worker::MailWorker},
    services::Services,
    settings::{
        credentials::SealedCredentials, going_live::GoingLive, policies::Policies, practice::Practice,
        regime_forms::RegimeForms, setup::Setup, shop::ShopSettings, tills::Tills,
    },
    sharing::{office_holds::OfficeHolds, office_line::OfficeLine},
    status::Monitor,
    stock::room::StockRoom,
    webhooks::{outbox::Outbox, subscriptions::Webhooks, worker::WebhookWorker},
};

/// One business, with its own keys, staff, catalogue and numbering. The API calls it an account.
pub struct Tenant {
    pub id: Uuid,
    pub regime: &'static dyn Regime,

    pub sessions: Sessions,
    pub staff: Staff,
    pub keys: Arc<Keys>,
    pub repeats: Repeats,

    pub baskets: Arc<Baskets>,
    pub checkout: Arc<Checkout>,
    pub shifts: Shifts,
    pub shift_reports: ShiftReports,

    pub charging: Charging,
    pub pix_codes: PixCodes,
    pub charges: Charges,
    pub terminals: Terminals,
    pub payment_accounts: PaymentAccounts,
    pub reconciliation: Reconciliation,
    pub practice_terminal: PracticeTerminal,

    pub customers: Customers,
    pub customer_files: CustomerFiles,
    pub accounts: Accounts,
    pub gift_cards: GiftCards,
    pub returns: Returns,

    pub history: Arc<History>,
    pub retry_queue: RetryQueue,
    pub reversals: Reversals,
    pub invoicing: Invoicing,
    pub owed_returns: OwedReturns,
    pub correcting: Correcting,
    pub stuck_documents: StuckDocuments,
    pub predecessors: Predecessors,

    pub papers: Arc<Papers>,
    pub printers: Arc<Printers>,
    pub print_queue: PrintQueue,
    pub mails: Mails,
    pub mail_settings: MailSettings,
    pub whatsapp: WhatsApp,

    pub products: Arc<Products>,
    pub variants: Variants,
    pub pictures: Pictures,
    pub shelves: Shelves,
    pub extras: Extras,
    pub offers: Offers,
    pub bulk_editor: BulkEditor,
    pub importer: Importer,
    pub tax_tables: TaxTables,
    pub suppliers: Suppliers,
    pub stock: StockRoom,

    pub shop: Arc<ShopSettings>,
    pub tills: Tills,
    pub policies: Policies,
    pub regime_forms: RegimeForms,
    pub credentials: Arc<SealedCredentials>,
    pub setup: Setup,
    pub going_live: GoingLive,
    pub practice: Practice,
    pub webhooks: Webhooks,

    pub monitor: Arc<Monitor>,
    pub digest: Arc<Digest>,
    pub reports: Reports,
    pub archive: Archive,

    pub company: Company,
    pub chain: Chain,

    pub(crate) engine: Engine,
    pub(crate) staging: Arc<Staging>,
    webhook_worker: Arc<WebhookWorker>,
    mail_worker: Arc<MailWorker>,
}

impl Tenant {
    pub(crate) fn load(services: &Services, id: Uuid) -> Result<Self> {
        let Services {
            ledger,
            host,
            transport,
            carrier,
            network,
            demo_authority,
            vault,
            courier,
            tasks,
            disk,
            folder,
            backup_health,
            ..
        } = services;
        let ledger = ledger.of_tenant(id);
        let regime = regime_of(&ledger.read(|db| db.profile())?)?;
        let clock = Arc::new(ledger.read(|db| Clock::resume(db, host.clone()))?);
        let store = Store::new(ledger, host.clone(), clock.clone());
        let metrics = Arc::new(Metrics::new(id));
        let outbox = Outbox::new(clock.clone());

        let timed = metrics.clone();
        let engine = Engine::new(EngineParts {
            regime,
            store: store.clone(),
            clock: clock.clone(),
            host: host.clone(),
            tasks: tasks.clone(),
            transport: transport.clone(),
            carrier: carrier.clone(),
            keyring: vault.clone(),
            effects: Arc::new(Effects::new(outbox.clone())),
            on_latency: Box::new(move |operation, time| timed.observe_latency(operation, time)),
        });
        let Engine { store: fiscal, registrar, series, goods, link, prober, outcomes, invoices, .. } = &engine;
        let Engine { connections, open_charges, documents, return_invoices, .. } = &engine;

        let line =
            Arc::new(OfficeLine::new(store.clone(), clock.clone(), tasks.clone(), vault.clone(), network.clone()));
        let office_holds = Arc::new(OfficeHolds::new(store.clone(), tasks.clone(), line.clone()));
        let company = Company::new(&store, &clock, &engine, outbox.clone(), office_holds, services);
        let pins = Arc::new(Pins::new(store.clone(), clock.clone()));
        let keys = Arc::new(Keys::new(store.clone(), host.clone(), series.clone()));
        let digest = Arc::new(Digest::new(store.clone(), tasks.clone()));
        let history = Arc::new(History::new(
            regime,
            store.clone(),
            clock.clone(),
            invoices.clone(),
            documents.clone(),
            digest.clone(),
        ));
        let papers = Arc::new(Papers::new(regime, store.clone(), clock.clone()));
        let printers = Arc::new(Printers::new(store.clone(), clock.clone(), tasks.clone(), papers.clone()));
        let dealings = Arc::new(Dealings::new(regime, store.clone(), printers.clone()));
        let staging = Arc::new(Staging::new(store.clone(), tasks.clone(), disk.clone(), folder.clone()));
        let products = Arc::new(Products::new(regime, store.clone(), company.contacts.clone()));
        let shop = Arc::new(ShopSettings::new(regime, store.clone()));
        let credentials =
            Arc::new(SealedCredentials::new(regime, store.clone(), clock.clone(), vault.clone(), prober.clone()));
        let baskets = Arc::new(Baskets::new(
            regime,
            store.clone(),
            goods.clone(),
            outcomes.clone(),
            return_invoices.clone(),
            company.contacts.clone(),
            company.holds.clone(),
        ));
        let checkout = Checkout::new(
            fiscal.clone(),
            tasks.clone(),
            host.clone(),
            disk.clone(),
            backup_health.clone(),
            pins.clone(),
            Ringing::new(regime, clock.clone(), goods.clone(), outcomes.clone(), return_invoices.clone()),
            engine.stamping.clone(),
            engine.recheck.clone(),
            outcomes.clone(),
            company.holds.clone(),
            Handover::new(history.clone(), printers.clone(), metrics.clone()),
        );
        let checkout = Arc::new(checkout);
        let monitor = Arc::new(Monitor::new(
            regime,
            store.clone(),
            clock.clone(),
            disk.clone(),
            backup_health.clone(),
            registrar.clone(),
            series.clone(),
            link.clone(),
            printers.clone(),
            metrics,
            vault.clone(),
            company.roster.clone(),
            company.contacts.clone(),
        ));
        let chain = ChainParts {
            regime,
            store: &store,
            clock: &clock,
            engine: &engine,
            company: &company,
            line,
            staging: staging.clone(),
            checkout: checkout.clone(),
            monitor: monitor.clone(),
        };

        Ok(Self {
            id,
            chain: Chain::new(chain, services),
            monitor,
            regime,
            sessions: Sessions::new(store.clone(), clock.clone(), pins),
            staff: Staff::new(store.clone()),
            repeats: Repeats::new(store.clone(), clock.clone()),
            checkout,
            shifts: Shifts::new(store.clone(), printers.clone()),
            shift_reports: ShiftReports::new(store.clone()),
            charging: Charging::new(
                regime,
                store.clone(),
                disk.clone(),
                backup_health.clone(),
                baskets.clone(),
                connections.clone(),
            ),
            pix_codes: PixCodes::new(regime, store.clone(), baskets.clone()),
            charges: Charges::new(store.clone(), clock.clone(), open_charges.clone()),
            terminals: Terminals::new(store.clone(), connections.clone()),
            payment_accounts: PaymentAccounts::new(
                store.clone(),
                clock.clone(),
                vault.clone(),
                connections.clone(),
                open_charges.clone(),
            ),
            reconciliation: Reconciliation::new(store.clone(), connections.clone()),
            practice_terminal: PracticeTerminal::new(
                store.clone(),
                clock.clone(),
                demo_authority.clone(),
                open_charges.clone(),
            ),
            customers: Customers::new(store.clone()),
            customer_files: CustomerFiles::new(store.clone(), host.clone()),
            accounts: Accounts::new(store.clone(), dealings.clone()),
            gift_cards: GiftCards::new(store.clone(), dealings.clone()),
            returns: Returns::new(regime, dealings),
            retry_queue: RetryQueue::new(store.clone(), clock.clone()),
            reversals: Reversals::new(
                regime,
                fiscal.clone(),
                documents.clone(),
                return_invoices.clone(),
                history.clone(),
                printers.clone(),
            ),
            invoicing: Invoicing::new(fiscal.clone(), goods.clone(), invoices.clone(), history.clone()),
            owed_returns: OwedReturns::new(fiscal.clone(), documents.clone(), return_invoices.clone(), history.clone()),
            correcting: Correcting::new(
                regime,
                fiscal.clone(),
                link.clone(),
                engine.corrections.clone(),
                shop.clone(),
                products.clone(),
                history.clone(),
            ),
            stuck_documents: StuckDocuments::new(
                fiscal.clone(),
                engine.interventions.clone(),
                prober.clone(),
                history.clone(),
            ),
            predecessors: Predecessors::new(engine.succession.clone()),
            print_queue: PrintQueue::new(store.clone(), papers.clone()),
            mails: Mails::new(store.clone()),
            mail_settings: MailSettings::new(store.clone(), host.clone(), vault.clone()),
            mail_worker: Arc::new(MailWorker::new(
                store.clone(),
                clock.clone(),
                tasks.clone(),
                vault.clone(),
                papers.clone(),
            )),
            whatsapp: WhatsApp::new(regime, papers.clone()),
            variants: Variants::new(store.clone()),
            pictures: Pictures::new(store.clone()),
            shelves: Shelves::new(store.clone(), clock.clone(), digest.clone()),
            extras: Extras::new(store.clone()),
            offers: Offers::new(store.clone(), clock.clone()),
            bulk_editor: BulkEditor::new(store.clone(), staging.clone()),
            importer: Importer::new(regime, store.clone(), host.clone(), staging.clone()),
            tax_tables: TaxTables::new(regime, store.clone(), registrar.clone(), staging.clone()),
            suppliers: Suppliers::new(store.clone()),
            stock: StockRoom::new(regime, &store, &clock, host, registrar, &staging, &digest),
            tills: Tills::new(store.clone(), series.clone()),
            policies: Policies::new(regime, store.clone(), link.clone()),
            regime_forms: RegimeForms::new(regime, store.clone(), registrar.clone(), link.clone(), prober.clone()),
            setup: Setup::new(regime, store.clone()),
            going_live: GoingLive::new(
                regime,
                store.clone(),
                clock.clone(),
                registrar.clone(),
                series.clone(),
                link.clone(),
                prober.clone(),
                keys.clone(),
                company.contacts.clone(),
            ),
            practice: Practice::new(
                regime,
                store.clone(),
                host.clone(),
                demo_authority.clone(),
                vault.clone(),
                credentials.clone(),
                prober.clone(),
            ),
            webhooks: Webhooks::new(store.clone(), host.clone(), vault.clone(), outbox),
            reports: Reports::new(store.clone(), clock.clone(), digest.clone()),
            archive: Archive::new(regime, store.clone(), clock.clone()),
            webhook_worker: Arc::new(WebhookWorker::new(store, clock, tasks.clone(), vault.clone(), courier.clone())),
            keys,
            baskets,
            history,
            papers,
            printers,
            products,
            shop,
            credentials,
            digest,
            staging,
            engine,
            company,
        })
    }

    pub(crate) fn start_workers(self: &Arc<Self>, services: &Services) -> Result<()> {
        self.engine.recover()?;
        let queued = self.company.exists()?.then(|| self.engine.store.read(|db| Ok(db.open_entries()?))).transpose()?;
        // Nothing may fail from here on: the caller would start a second set of workers.
        if queued.is_none() {
            self.engine.start_workers();
        }
        services.tasks.spawn(self.clone().keep_company(queued));
        if services.folder.is_some() {
            services.tasks.spawn(self.digest.clone().run());
            services.tasks.spawn(self.staging.clone().finish_last_change());
        }
        self.chain.start_workers(&services.tasks);
        services.tasks.spawn(self.webhook_worker.clone().run());
        services.tasks.spawn(self.mail_worker.clone().run());
        if let Err(error) = self.printers.start() {
            tracing::error!(tenant_id = %self.id, %error, "the printers did not start");
        }
        Ok(())
    }

    /// A computer that has company is given its queue, which waits for a word with the others.
    async fn keep_company(self: Arc<Self>, queued: Option<Vec<Entry>>) {
        if let Some(queued) = queued {
            self.company.meet_at_start().await;
            self.engine.adoption.query_after_start(&queued).await;
            self.engine.start_workers();
        }
        self.company.run().await;
    }

    /// Has every worker and screen look at the ledger and the clock anew.
    pub(crate) fn wake(&self) {
        if let Err(error) = self.engine.succession.take_up_queue() {
            tracing::error!(tenant_id = %self.id, %error, "a retired node's queue could not be taken up");
        }
        self.engine.link.ask_for_probe();
        self.company.wake();
        self.chain.wake();
        self.engine.store.signals().wake(Wakes {
            queue: true,
            webhooks: true,
            printers: false,
            catalogue: true,
            mail: true,
            charges: true,
        });
    }

    /// Tells the screens that something they show has changed.
    pub(crate) fn announce(&self) {
        self.engine.store.signals().announce();
    }
}

pub(crate) fn regime_of(profile: &TenantProfile) -> Result<&'static dyn Regime> {
    sello_fiscal::regime(&profile.regime)
        .ok_or_else(|| Error::Internal(message!("regime-not-in-build", regime = &profile.regime)))
}
