use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, value_parser};
use sello_core::{limits, sale::Environment};
use sello_ledger::EntryStatus;
use uuid::Uuid;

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
    /// Print a one-time token that signs a browser in at /#token=TOKEN
    SignIn {
        #[command(flatten)]
        tenant: TenantChoice,
        /// The till to sign in as [default: the first]
        #[arg(long, value_name = "ID")]
        till: Option<Uuid>,
    },
    /// Watch the retry queue, or retry an entry
    Queue(Queue),
    /// Check that nothing in the ledger was altered
    Verify,
    /// Look after the master key
    #[command(subcommand)]
    Secrets(SecretsCommand),
}

impl Command {
    pub fn creates_ledger(&self) -> bool {
        matches!(self, Self::Init { .. } | Self::Tenant(TenantCommand::Add { .. }))
    }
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
        /// The tax authority: demo
        #[arg(long)]
        regime: String,
        /// sandbox or production; there is no default
        #[arg(long, value_parser = |typed: &str| typed.parse::<Environment>().or(Err("choose sandbox or production")))]
        environment: Environment,
        #[arg(long, default_value = "", hide_default_value = true)]
        tax_id: String,
        #[arg(long, default_value = "", hide_default_value = true)]
        address: String,
        /// Such as Europe/Madrid
        #[arg(long, default_value = "UTC")]
        time_zone: String,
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
    /// Also print an address that signs a browser in, once
    #[arg(long)]
    pub sign_in: bool,
    #[command(flatten)]
    pub tenant: TenantChoice,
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
}

#[derive(Subcommand)]
pub enum SecretsCommand {
    /// Seal every secret under a new master key and destroy the old one
    Rotate,
}
