//! What a shop does, and the workers that carry on behind it.
//!
//! A [`DataFolder`] holds tenants. A [`Tenant`] only wires owners together, such as its [`Checkout`] and its
//! [`Printers`]. Each owner keeps its state private and is given what it depends on. A use case that not everyone may
//! use takes proof: an [`Operator`], a [`Viewer`] or a [`Manager`].
//!
//! No module imports from a later group of this list.

// What any owner may use.
mod backup_health;
mod carried_balances;
mod days;
mod digest;
mod disk;
mod folder_path;
mod gaps;
pub mod link;
pub mod log;
mod lookup;
mod lost_refunds;
mod lost_sales;
mod metrics;
mod network;
mod operator;
mod restore_notice;
mod sharing;
mod signal;
mod till_rules;
mod vault;

// Owners that stand on the ledger and the engine alone.
mod access;
mod catalogue;
mod charges;
mod customers;
mod sales;

// Owners that use those.
mod printing;
mod reports;
mod settings;
mod webhooks;

// Receipts that leave by other ways than a printer, and the stock room.
mod sending;
mod stock;

// The counter, and what follows a sale.
mod amendments;
mod computers;
mod counter;
mod effects;
mod status;

// Being one shop of a chain.
mod chain;

// Wiring.
mod folder;
mod services;
mod tenant;

// Looking at it all from outside.
mod support;

pub use access::{
    codes::{hash_of_code, new_code},
    keys::{IssuedKey, Keys, hash_of_key, key_prefix},
    repeats::{Repeat, Repeats, Turn},
    sessions::{Presence, Seat, Sessions},
    staff::{NewStaff, Staff, StaffChange},
};
pub use amendments::{
    corrections::{CorrectedTogether, Correcting, Correction},
    invoicing::Invoicing,
    owed_returns::OwedReturns,
    predecessors::Predecessors,
    reversals::Reversals,
    stuck::StuckDocuments,
};
pub use catalogue::{
    bulk::{BulkChange, BulkEditor},
    details::{Family, ProductDetails},
    extras::{Extras, NewChoice, NewExtraSet},
    import::{
        importer::Importer,
        options::{ImportOptions, Mend, RowRate},
        report::{FieldChange, ImportChange, ImportColumn, ImportReport},
    },
    offers::{NewOffer, OfferDetails, OfferKind, Offers},
    pictures::Pictures,
    product_change::ProductChange,
    products::Products,
    shelves::{Category, CategoryLook, Colour, Favourites, Shelves},
    suppliers::{SupplierChange, Suppliers},
    targets::{NamedTargets, TargetRequest},
    tax_table::{TaxTableState, TaxTables},
    variants::{ProductOption, Variants},
};
pub use chain::{
    Chain,
    enrolling::{Enrolling, OfficeState},
    matching::{Match, MatchPreview, SkuClash},
    returns::{ReturnElsewhere, ReturnsElsewhere},
    transfers::{NewTransfer, Transfers},
};
pub use charges::{
    accounts::{AccountState, PaymentAccounts},
    oversight::{ChargeDetails, Charges},
    practice::PracticeTerminal,
    reconciliation::{Comparison, Difference, DifferenceKind, Reconciled, Reconciliation},
    terminals::{NewTerminal, Terminal, Terminals},
    ways::Ways,
};
pub use computers::{
    admission::{Application, Welcome},
    calling::Calling,
    clashes::ShownClash,
    company::Company,
    lan,
    letter::PassedEdit,
    roster::{Branch, ComputerState, Standing},
};
pub use counter::{
    accounts::Accounts,
    basket_sums::{Balance, PricedBasket, PricedLine, Tendering},
    baskets::{BasketChange, Baskets},
    charging::{ChargeRequest, Charging},
    checkout::{BasketPayment, Checkout, Sold},
    gift_cards::GiftCards,
    line_changes::LineChange,
    order::{DiscountRequest, ExtraRequest, ItemRequest, Order, PaymentRequest},
    pix_codes::PixCodes,
    refund::{RefundItem, RefundRequest},
    returns::{Returns, StoreCredit},
    scale_preview::ScalePreview,
    shift_reports::{CashCount, ShiftReports},
    shifts::{CashMove, Direction, OpenShift, Shifts},
    trade_in::{Exchange, ExchangeRequest},
};
pub use customers::{
    change::CustomerChange,
    files::{CustomerFiles, CustomerImport},
    list::Customers,
    standing::{Account, CardDetails, MovementDetails},
};
pub use days::{period_before, start_of as start_of_day};
pub use digest::Digest;
pub use folder::{
    backup_plan::{BackupFile, BackupPlan},
    backups::{BackupPlanChange, BackupState, Backups},
    data_folder::DataFolder,
    founding::NewTenant,
    inspection::{back_up_folder, verify_folder},
    machine_rights::machine_manager,
    master::{Bookmark, Master, NewChain},
    opening::{migration_message, open_ledger, open_parts},
    parts::Parts,
    preferences::Preferences,
    rebuilding::rebuild,
    recovery::restore::{RestoreRequest, restore, restore_at_start, take_restore_request},
    scratch::scratch_tenant,
    setting_aside::{set_aside_at_start, set_aside_if_asked},
    stopping::{DuringPayment, LONGEST_STOP, PAYMENT_UNDER_WAY, check_no_payment, stop_running, until_stop_asked},
    verification::Verified,
};
pub use folder_path::FolderPath;
pub use network::{Address, Call, JOIN_PATH, LONGEST_CALL_BYTES, Network, PEERS_PATH, Pending};
pub use operator::{MachineManager, Manager, Operator, Viewer};
pub use printing::{
    branding::BrandingChange,
    jobs::Printable,
    papers::Papers,
    preview::Preview,
    printers::{PrinterStatus, Printers},
    queue::PrintQueue,
    setup::{Printer, PrinterChange},
};
pub use reports::{
    analytics::{Reports, WantedPeriod},
    archive::{Archive, month_span},
    book::BookTable,
    figures::{Analytics, Figure, FiscalHealth, LatencyBand, Loss, OutageView, PreviousPeriod, RejectionCount},
    pdf::of as report_pdf,
    spreadsheet::of as report_sheet,
    tally::{Takings, Tally},
};
pub use sales::{
    details::{DocumentDetails, ExchangedFor, SaleDetails, SaleStatus},
    document_view::{DocumentView, InterventionView, RemedyView, SuspectProduct, WordingView},
    evidence::{DocumentHistory, Evidence},
    facts::{SaleFacts, Undoing},
    history::History,
    queue::{QueueEntry, RetryQueue},
};
pub use sello_engine::{LinkState, Naming, SharedRejection};
pub use sello_ledger::{MigrationStep, OnMigration};
pub use sello_runtime::{Error, HOME_ONLY, Host, Result};
pub use sending::{
    outbox::Mails,
    server::{MailSettings, NewMailServer},
    whatsapp::{WHATSAPP, WhatsApp},
};
pub use settings::{
    credentials::SealedCredentials,
    going_live::{GoingLive, Readiness},
    policies::{Policies, PolicyChange},
    practice::Practice,
    regime_forms::{ConnectionTest, RegimeForms, RegimeState, RowWrite},
    setup::{FirstPolicy, Setup},
    shop::{ShopChange, ShopSettings},
    tills::{TillChange, Tills},
};
pub use signal::stop_signal;
pub use status::{ClockHealth, Monitor, QueueHealth, Status, Uses};
pub use stock::{
    counting::{CountChange, CountDetails, Counting},
    deliveries::{Deliveries, DeliveryChange, NewDelivery},
    delivery_files::{DeliveryFile, DeliveryFiles},
    delivery_lines::{DeliveredGoods, DeliveryLineChange, DeliveryLines},
    delivery_view::{DeliveryDetails, LineDetails, PriceSuggestion},
    goods::NamedGoods,
    labels::{LabelSource, Labels, ProductLabel, WantedLabels},
    movements::{HistoryEntry, HistoryEvent, SaleEvent, StockChange, StockMovements},
    new_products::{DeliveredProducts, NewProducts},
    reorder::{OrderLine, Reordering, SupplierOrder, WantedSupplier},
    room::StockRoom,
    stocktake_files::{CountFile, CountedFile, StocktakeFiles},
    stocktakes::{Differences, Review, StocktakeDetails, Stocktakes},
    value::{Holding, StockValue, Valuation},
};
pub use support::support_file;
pub use tenant::Tenant;
pub use till_rules::{TillRules, TillRulesChange};
pub use vault::{rotation::Rotation, store::KeyStore};
pub use webhooks::subscriptions::{NewWebhook, Webhooks, webhook_origin};
