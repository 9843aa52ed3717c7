//! A chain's head office.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, Subcommand, value_parser};
use sello_api::Listen;
use sello_core::language::Language;
use sello_ledger::KeyAccess;
use sello_office::Commands;
use sello_shop::NewChain;
use sello_shop::log;
use uuid::Uuid;

use crate::terminal::{cell, say};

#[derive(Args)]
pub struct Office {
    /// Such as postgres://sello@db.example.com/sello?sslmode=verify-full
    #[arg(long, global = true, env = "SELLO_DATABASE", hide_env_values = true, value_name = "URL")]
    database: Option<String>,
    /// May be left out when there is one, or none yet
    #[arg(long, global = true, value_name = "ID")]
    chain: Option<Uuid>,
    #[command(subcommand)]
    command: OfficeCommand,
}

#[derive(Subcommand)]
enum OfficeCommand {
    /// Run the office, migrating its database first
    Serve(Serve),
    /// Create API keys
    #[command(subcommand)]
    Key(KeyCommand),
    /// Print a one-time code for one shop
    Invite {
        /// For rebuilding this shop, whose computers are all lost
        #[arg(long, value_name = "ID")]
        shop: Option<Uuid>,
    },
    /// Make someone a manager of all shops, and print the code with which they choose a password
    Person {
        email: String,
        #[arg(long)]
        name: Option<String>,
    },
    /// Add, list or rename chains
    #[command(subcommand)]
    Chain(ChainCommand),
}

#[derive(Args)]
struct Serve {
    /// Port 0 picks one
    #[arg(long, default_value = "127.0.0.1:8650", value_name = "ADDR")]
    listen: String,
    /// A PEM certificate chain
    #[arg(long, requires = "tls_key", value_name = "FILE")]
    tls_cert: Option<PathBuf>,
    /// Its PEM private key
    #[arg(long, requires = "tls_cert", value_name = "FILE")]
    tls_key: Option<PathBuf>,
    /// Allow plain HTTP beyond loopback, because a proxy does the TLS
    #[arg(long)]
    behind_proxy: bool,
    /// The most that this process opens to the database
    #[arg(long, default_value_t = 12, value_parser = value_parser!(u32).range(4..=500), value_name = "N")]
    connections: u32,
}

#[derive(Subcommand)]
enum KeyCommand {
    /// Print a new key for the whole chain, which is not shown again
    Create {
        /// What the key is for
        #[arg(long, default_value = "API")]
        name: String,
        /// For monitoring: it can change nothing
        #[arg(long)]
        read_only: bool,
    },
}

#[derive(Subcommand)]
enum ChainCommand {
    /// Add a chain, and print its id
    Add {
        #[arg(long)]
        name: String,
        /// Its shops' tax authority, which gives its currency: demo, br-nfce or es-verifactu
        #[arg(long)]
        regime: String,
        /// Such as Europe/Madrid [default: the regime's usual one]
        #[arg(long, default_value = "", hide_default_value = true)]
        time_zone: String,
        /// Of the reasons in an import's file of skipped rows: en, pt-BR or es
        #[arg(long, default_value = "en")]
        language: Language,
    },
    /// Print each chain's id, regime and name
    List,
    /// Change a chain's name, time zone or language
    Change {
        #[arg(long)]
        name: Option<String>,
        #[arg(long)]
        time_zone: Option<String>,
        #[arg(long)]
        language: Option<Language>,
    },
}

pub async fn run(Office { database, chain, command }: Office) -> Result<()> {
    let url = database.context("Name the database with --database URL, or with SELLO_DATABASE.")?;
    let commands = async || Commands::open(&url).await;
    match command {
        OfficeCommand::Serve(options) => serve(&url, options).await,
        OfficeCommand::Key(KeyCommand::Create { name, read_only }) => {
            let access = if read_only { KeyAccess::ReadOnly } else { KeyAccess::Full };
            say(commands().await?.create_key(chain, &name, access).await?)
        }
        OfficeCommand::Invite { shop } => say(commands().await?.invite(chain, shop).await?),
        OfficeCommand::Person { email, name } => {
            let code = commands().await?.add_director(chain, &email, name).await?;
            eprintln!("They open the office's address followed by /#welcome={code}");
            say(code)
        }
        OfficeCommand::Chain(ChainCommand::Add { name, regime, time_zone, language }) => {
            say(commands().await?.add_chain(&NewChain { name, regime, time_zone, language }).await?)
        }
        OfficeCommand::Chain(ChainCommand::List) => {
            let line = |(id, NewChain { name, regime, .. })| say(format_args!("{id}\t{regime}\t{}", cell(name)));
            commands().await?.chains().await?.into_iter().try_for_each(line)
        }
        OfficeCommand::Chain(ChainCommand::Change { name, time_zone, language }) => {
            Ok(commands().await?.change_chain(chain, name, time_zone, language).await?)
        }
    }
}

async fn serve(url: &str, Serve { listen, tls_cert, tls_key, behind_proxy, connections }: Serve) -> Result<()> {
    log::start(log::Reader::Supervisor, None);
    let stop_asked = sello_shop::stop_signal()?;
    // Each shop keeps two sockets, and a process starts with leave for about a thousand.
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "the limit on open files stays as it is");
    }
    let listen = Listen { address: listen, tls_cert, tls_key, behind_proxy, self_signed: false };
    let serving = sello_office::serve(url, connections, sello_ui::asset, &listen).await?;
    say(format_args!("listening on {}", serving.url()))?;
    stop_asked.await;
    tracing::info!("stopping");
    serving.stop().await;
    Ok(())
}
