use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, value_parser};
use sello_core::{language::Language, limits, number::Number, sale::Environment};
use sello_ledger::EntryStatus;
use uuid::Uuid;

use crate::office::Office;

/// A till for shops whose receipts count only once a tax authority has stamped them.
#[derive(Parser)]
#[command(name = "sello", version)]
pub struct Arguments {
    /// The data folder [default: the platform's]
    #[arg(long, global = true, env = "SELLO_DATA", value_name = "DIR")]
    pub data: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Create a demo shop with a stocked catalogue, and print its id
    Init {
        /// Practise with the built-in authority
        #[arg(long, required = true)]
        demo: bool,
    },
    /// Add or list taxpayers
    #[command(subcommand)]
    Tenant(TenantCommand),
    /// Create, list or revoke API keys
    #[command(subcommand)]
    Key(KeyCommand),
    /// Run the API, the UI and the workers
    Serve(Serve),
    /// Run the same as a Windows service; this needs an administrator
    #[cfg(windows)]
    #[command(subcommand)]
    Service(ServiceCommand),
    /// Stop the window or server that runs on the data folder; exits with 3 while a payment is under way
    Stop(Stop),
    /// Print a one-time code that pairs a device with a till
    SignIn {
        #[command(flatten)]
        tenant: TenantChoice,
        /// The till to sign in as [default: the first]
        #[arg(long, value_name = "ID")]
        till: Option<Uuid>,
    },
    /// Make this empty data folder a standing till of a shop, and print the shop's id
    Join {
        /// Of the shop's home computer, such as https://192.168.1.20:8640
        address: String,
        /// From `sello sign-in --till ID` there, or from Settings → Tills
        code: String,
    },
    /// List the shop's computers, retire one, or make this one the home
    Computers(Computers),
    /// Put a shop, with its history, under a head office
    Enrol(Enrol),
    /// Take a shop out of its chain; it keeps its catalogue, and the office its history
    Leave {
        #[command(flatten)]
        tenant: TenantChoice,
        /// Leave even if the office cannot be told
        #[arg(long)]
        unheard: bool,
    },
    /// Bring a shop whose computers are all lost back from its head office, into this empty data folder
    Rebuild {
        /// Of the office, such as https://office.example.com
        address: String,
        /// From `sello office invite --shop ID`, or from the office's board
        code: String,
    },
    /// Run a chain's head office on PostgreSQL
    Office(Office),
    /// Import or export products
    Catalogue(Catalogue),
    /// Fill in what the tax regime asks for, and test the connection
    Regime(Regime),
    /// Add a till, list them, or choose a series
    Till(Till),
    /// Write a month's documents to a zip file for the accountant
    Archive {
        #[command(flatten)]
        tenant: TenantChoice,
        /// Such as 2027-01
        month: String,
        file: PathBuf,
    },
    /// Copy the ledger to a file, even while tills are selling
    Backup { file: PathBuf },
    /// List the automatic backups, or change their plan
    Backups {
        /// An existing folder, best on another drive
        #[arg(long, value_name = "DIR")]
        folder: Option<PathBuf>,
        #[arg(long, value_name = "N")]
        every_hours: Option<u32>,
        #[arg(long, value_name = "N")]
        keep: Option<u32>,
    },
    /// Put a backup in the ledger's place, with every later record that can still be read
    Restore(Restore),
    /// After a restore or a copy: state that the computer the shop came from is off for good
    Retire {
        #[command(flatten)]
        tenant: TenantChoice,
    },
    /// Watch the retry queue, or retry an entry
    Queue(Queue),
    /// Check that nothing in the ledger was altered or has gone missing
    Verify,
    /// Write the log and the set-up to a zip file, without secrets or customers' details
    SupportFile { file: PathBuf },
    /// Look after the master key
    #[command(subcommand)]
    Secrets(SecretsCommand),
}

impl Command {
    pub fn needs_ledger(&self) -> bool {
        match self {
            Self::Init { .. }
            | Self::Join { .. }
            | Self::Rebuild { .. }
            | Self::Serve(_)
            | Self::Stop(_)
            | Self::SupportFile { .. }
            | Self::Restore(_)
            | Self::Tenant(TenantCommand::Add { .. }) => false,
            #[cfg(windows)]
            Self::Service(_) => false,
            _ => true,
        }
    }
}

#[derive(Args)]
pub struct Stop {
    /// Stop nothing, and only fail as a stop would
    #[arg(long)]
    pub check: bool,
    /// Stop even during a payment, which is taken up again at the next start
    #[arg(long, conflicts_with = "check")]
    pub force: bool,
}

#[cfg(windows)]
#[derive(Subcommand)]
pub enum ServiceCommand {
    /// Have Windows run `sello serve` with these options, now and at every start
    Install(Serve),
    /// Start it again after a stop
    Start,
    /// Stop it, unless a payment is under way
    Stop,
    /// Say whether it runs, and with what options
    Status,
    /// Stop it and take it out of Windows; the data stays
    Remove,
    /// What Windows runs
    #[command(hide = true)]
    Run(Serve),
}

#[derive(Args)]
pub struct Enrol {
    /// Of the office, such as https://office.example.com
    pub address: String,
    /// From `sello office invite`, or from the office's board
    pub code: String,
    #[command(flatten)]
    pub tenant: TenantChoice,
    /// Only say how the products would be matched
    #[arg(long)]
    pub dry_run: bool,
}

#[derive(Args)]
pub struct Restore {
    /// A backup, or a backup folder for its newest sound one
    pub file: PathBuf,
    /// The computer that the backup comes from is off for good
    #[arg(long)]
    pub retire: bool,
    /// Set aside this folder's live shops if the backup lacks them
    #[arg(long)]
    pub replace_shops: bool,
    /// Take a backup of a ledger in which `verify` already found faults
    #[arg(long)]
    pub even_if_altered: bool,
}

#[derive(Args)]
pub struct TenantChoice {
    /// May be left out when there is one
    #[arg(long, global = true, value_name = "ID")]
    pub tenant: Option<Uuid>,
}

#[derive(Subcommand)]
pub enum TenantCommand {
    /// Add a tenant with an empty catalogue, and print its id
    Add {
        #[arg(long)]
        name: String,
        /// The tax authority: demo, br-nfce or es-verifactu
        #[arg(long)]
        regime: String,
        /// sandbox or production; there is no default
        #[arg(long, value_parser = |typed: &str| typed.parse::<Environment>().or(Err("choose sandbox or production")))]
        environment: Environment,
        #[arg(long, default_value = "", hide_default_value = true)]
        tax_id: String,
        #[arg(long, default_value = "", hide_default_value = true)]
        address: String,
        /// Such as Europe/Madrid [default: the regime's usual one]
        #[arg(long, default_value = "", hide_default_value = true)]
        time_zone: String,
        /// Of screens and receipts: en, pt-BR or es
        #[arg(long, default_value = "en")]
        language: Language,
    },
    /// Print each tenant's id, regime, environment and name
    List,
}

#[derive(Subcommand)]
pub enum KeyCommand {
    /// Print a new key, which is not shown again
    Create {
        #[command(flatten)]
        tenant: TenantChoice,
        /// What the key is for; it appears in the records
        #[arg(long, default_value = "API")]
        name: String,
        /// For monitoring: it can change nothing
        #[arg(long)]
        read_only: bool,
    },
    /// Print each key's id, ending, access and name
    List {
        #[command(flatten)]
        tenant: TenantChoice,
    },
    /// Stop a key from working
    Revoke {
        #[command(flatten)]
        tenant: TenantChoice,
        id: Uuid,
    },
}

#[derive(Args)]
pub struct Serve {
    /// Port 0 picks one
    #[arg(long, default_value = "127.0.0.1:8640", value_name = "ADDR")]
    pub listen: String,
    /// A PEM certificate chain
    #[arg(long, requires = "tls_key", value_name = "FILE")]
    pub tls_cert: Option<PathBuf>,
    /// Its PEM private key
    #[arg(long, requires = "tls_cert", value_name = "FILE")]
    pub tls_key: Option<PathBuf>,
    /// Allow plain HTTP beyond loopback, because a proxy does the TLS
    #[arg(long)]
    pub behind_proxy: bool,
    /// Serve TLS with a certificate that Sello makes for itself
    #[arg(long, conflicts_with = "tls_cert")]
    pub self_signed: bool,
    /// Also print an address that signs a browser in, once
    #[arg(long)]
    pub sign_in: bool,
    #[command(flatten)]
    pub tenant: TenantChoice,
}

#[derive(Args)]
pub struct Computers {
    #[command(flatten)]
    pub tenant: TenantChoice,
    #[command(subcommand)]
    pub command: ComputersCommand,
}

#[derive(Subcommand)]
pub enum ComputersCommand {
    /// Print each computer's id, role, last contact and name
    List,
    /// On the home: state that a computer is off for good, and take over its sales and its queue
    Retire {
        id: Uuid,
        /// It is lost or stolen, so take nothing from it any more
        #[arg(long)]
        shut_out: bool,
    },
    /// Make this standing till the shop's home
    Promote {
        /// The old home, if it is off for good
        #[arg(long, value_name = "ID")]
        retire: Option<Uuid>,
    },
    /// Tell this computer where another one is
    Address { id: Uuid, address: String },
}

#[derive(Args)]
pub struct Queue {
    #[command(flatten)]
    pub tenant: TenantChoice,
    /// Print what the HTTP API would answer
    #[arg(long, global = true)]
    pub json: bool,
    #[command(subcommand)]
    pub command: QueueCommand,
}

#[derive(Subcommand)]
pub enum QueueCommand {
    /// List entries, newest first
    List {
        /// pending, processing, completed, failed or dead
        #[arg(long, value_parser = |typed: &str| typed.parse::<EntryStatus>().or(Err("choose pending, processing, completed, failed or dead")))]
        status: Option<EntryStatus>,
        #[arg(long, default_value_t = 20, value_parser = value_parser!(u32).range(1..=i64::from(limits::PAGE_ROWS)))]
        limit: u32,
        #[arg(long, default_value_t = 0, value_parser = value_parser!(u32).range(..=i64::from(limits::PAGE_OFFSET)))]
        offset: u32,
    },
    /// Count the entries created or changed in the last 24 hours
    Stats,
    /// Make a waiting or dead entry due now
    Retry { id: Uuid },
    /// Count the documents that wait for a correction, by the authority's code
    Rejections,
    /// Make every document with that code anew from the present details, and queue it
    Correct { code: String },
}

#[derive(Subcommand)]
pub enum SecretsCommand {
    /// Seal every secret under a new master key and destroy the old one
    Rotate,
}

#[derive(Args)]
pub struct Catalogue {
    #[command(flatten)]
    pub tenant: TenantChoice,
    #[command(subcommand)]
    pub command: CatalogueCommand,
}

#[derive(Subcommand)]
pub enum CatalogueCommand {
    /// Add and update products from a CSV or xlsx file: all of them, or none
    Import {
        file: PathBuf,
        /// For new products whose row carries no rate
        #[arg(long, value_name = "P", value_parser = |typed: &str| typed.trim_end_matches('%').parse::<Number>())]
        tax_percent: Option<Number>,
        /// The file's prices are before tax [default: they include it]
        #[arg(long)]
        prices_exclude_tax: bool,
        /// Leave the stock of existing products as it is
        #[arg(long)]
        keep_stock: bool,
        /// Say what a column holds, such as "Barcode=ignored" or "PVP 2=price"
        #[arg(long, value_name = "HEADING=ROLE", value_parser = pair)]
        column: Vec<(String, String)>,
        /// Import the good rows, and save the others as a file to put right
        #[arg(long)]
        skip_bad_rows: bool,
        /// Where to save them [default: beside FILE, ending in .skipped.csv]
        #[arg(long, value_name = "CSV", requires = "skip_bad_rows")]
        skipped_to: Option<PathBuf>,
        /// Only say what would change
        #[arg(long)]
        dry_run: bool,
    },
    /// Print the catalogue as CSV
    Export,
}

#[derive(Args)]
pub struct Regime {
    #[command(flatten)]
    pub tenant: TenantChoice,
    #[command(subcommand)]
    pub command: RegimeCommand,
}

#[derive(Subcommand)]
pub enum RegimeCommand {
    /// Print the forms, what is filled in and what is missing
    Show,
    /// Fill in a form, or a row of a list; fields that are left out stay as they are
    Set {
        form: String,
        #[arg(value_name = "FIELD=VALUE", value_parser = pair, required = true)]
        values: Vec<(String, String)>,
    },
    /// Remove a row from a list
    Remove { form: String, name: String },
    /// Seal credentials; a value of - is read from a line of standard input, and a certificate is given by its path
    Credentials {
        #[arg(value_name = "FIELD=VALUE", value_parser = pair, required = true)]
        values: Vec<(String, String)>,
    },
    /// Import the published table that products are looked up in: in Brazil, IBPT's
    Table { file: PathBuf },
    /// Ask the authority whether it is up and takes the credentials
    Test,
    /// Move to production for good
    GoLive {
        /// The shop's name, to confirm
        shop_name: String,
    },
}

#[derive(Args)]
pub struct Till {
    #[command(flatten)]
    pub tenant: TenantChoice,
    #[command(subcommand)]
    pub command: TillCommand,
}

#[derive(Subcommand)]
pub enum TillCommand {
    /// Add a till with the next series, and print its id
    Add { name: String },
    /// Print each till's id, series and name
    List,
    /// Move a till to another series
    Series { id: Uuid, number: u32 },
    /// Continue a till's series from a later number, where another program has used those before it
    Continue { id: Uuid, number: u32 },
}

fn pair(typed: &str) -> Result<(String, String), &'static str> {
    typed.split_once('=').map(|(name, value)| (name.trim().into(), value.into())).ok_or("write it as NAME=VALUE")
}
