//! The `sello` command: everything that needs no window.

mod arguments;
mod catalogue;
mod queue;
mod regime;
mod serve;

use std::{
    fs,
    io::{self, Write},
    path::{self, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use anyhow::{Result, anyhow, bail};
use arguments::{Arguments, Command, KeyCommand, SecretsCommand, TenantChoice, TenantCommand, Till, TillCommand};
use clap::Parser;
use sello_core::sale::Issuer;
use sello_ledger::{Access, Page};
use sello_shop::{Account, BackupPlan, Folder, NewTenant, Shop, TillChange};

/// How the command line appears in the records.
const ACTOR: &str = "Command line";

#[tokio::main]
async fn main() -> ExitCode {
    match run(Arguments::parse()).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("sello: {error}");
            ExitCode::FAILURE
        }
    }
}

async fn run(Arguments { data, command }: Arguments) -> Result<()> {
    let folder = Folder::at(data)?;
    if let Command::Restore { file } = &command {
        folder.restore(file, None).await?.iter().try_for_each(|told| say(cell(told)))?;
        return say(format_args!("Restored into {}.", folder.0.display()));
    }
    if !command.creates_ledger() && !folder.has_ledger() {
        bail!("There is no ledger in {}. Start with `sello init --demo` or `sello tenant add`.", folder.0.display());
    }
    let shop = folder.open(None).await?;
    match command {
        Command::Init { .. } => {
            let account = shop.demo_shop(Default::default())?;
            eprintln!("The demo shop is ready in {}.", folder.0.display());
            say(account.id)
        }
        Command::Tenant(command) => tenant(&shop, command),
        Command::Key(command) => key(&shop, command),
        Command::Serve(options) => serve::run(shop, options).await,
        Command::SignIn { tenant, till } => say(tenant.account(&shop)?.sign_in_token(till)?),
        Command::Queue(options) => queue::run(&shop, options).await,
        Command::Catalogue(options) => catalogue::run(&shop, options),
        Command::Regime(options) => regime::run(&shop, options).await,
        Command::Till(options) => till(&shop, options),
        Command::Archive { tenant, month, file } => {
            let mut zip = io::Cursor::new(Vec::new());
            tenant.account(&shop)?.archive_month(&month, &mut zip)?;
            fs::write(&file, zip.into_inner())
                .map_err(|error| anyhow!("{} cannot be written: {error}.", file.display()))
        }
        Command::Backup { file } => {
            shop.back_up_to(&file)?;
            say(format_args!("Backed up to {}.", file.display()))
        }
        Command::Backups { folder, every_hours, keep } => backups(&shop, folder, every_hours, keep),
        Command::Restore { .. } => Ok(()),
        Command::Verify => verify(&shop),
        Command::Secrets(SecretsCommand::Rotate) => {
            let rotation = shop.rotate_secrets()?;
            say(format_args!("Secrets sealed under the new master key: {}.", rotation.resealed))?;
            if rotation.unreadable > 0 {
                bail!(
                    "Secrets whose key is not in this folder: {}. If the desktop app keeps that key in the \
                     keychain, rotate there. If it is lost, enter them again under Settings → Credentials.",
                    rotation.unreadable
                );
            }
            Ok(())
        }
    }
}

/// Unlike `println!`, this does not panic when the reader has gone.
fn say(line: impl std::fmt::Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{line}")?)
}

/// Keeps people's text from moving the terminal's cursor or breaking a table.
fn cell(text: &str) -> String {
    text.replace(char::is_control, " ")
}

impl TenantChoice {
    fn account(&self, shop: &Shop) -> Result<Arc<Account>> {
        match (self.tenant, shop.tenant_ids()?.as_slice()) {
            (Some(id), _) | (None, &[id]) => Ok(shop.account(id)?),
            (None, []) => bail!("There is no tenant yet. Start with `sello init --demo` or `sello tenant add`."),
            (None, _) => bail!("There are several tenants. Choose one with --tenant; `sello tenant list` shows them."),
        }
    }
}

fn tenant(shop: &Shop, command: TenantCommand) -> Result<()> {
    match command {
        TenantCommand::Add { name, regime, environment, tax_id, address, time_zone, language } => say(shop
            .add_tenant(&NewTenant {
                issuer: Issuer { name, tax_id, address },
                regime,
                environment,
                time_zone,
                language,
            })?
            .id),
        TenantCommand::List => shop.tenant_ids()?.into_iter().try_for_each(|id| {
            let tenant = shop.account(id)?.tenant()?;
            say(format_args!(
                "{id}\t{}\t{}\t{}",
                tenant.regime,
                <&str>::from(tenant.environment),
                cell(&tenant.issuer.name)
            ))
        }),
    }
}

fn key(shop: &Shop, command: KeyCommand) -> Result<()> {
    match command {
        KeyCommand::Create { tenant, name, read_only } => {
            let access = if read_only { Access::ReadOnly } else { Access::Full };
            say(tenant.account(shop)?.issue_key(&name, access, ACTOR)?.key)
        }
        KeyCommand::List { tenant } => {
            let account = tenant.account(shop)?;
            let keys = account.read(|db| Ok(db.api_keys(account.id, Page { limit: u32::MAX, offset: 0 })?))?;
            keys.rows.into_iter().try_for_each(|key| {
                let access = if key.revoked_at.is_some() { "revoked" } else { key.access.into() };
                say(format_args!("{}\t…{}\t{access}\t{}", key.id, key.ends_with, cell(&key.name)))
            })
        }
        KeyCommand::Revoke { tenant, id } => {
            say(format_args!("Revoked {}.", cell(&tenant.account(shop)?.revoke_key(id, ACTOR)?.name)))
        }
    }
}

fn till(shop: &Shop, Till { tenant, command }: Till) -> Result<()> {
    let account = tenant.account(shop)?;
    match command {
        TillCommand::Add { name } => say(account.add_till(&name)?.id),
        TillCommand::Series { id, number } => {
            let change = TillChange { series_number: Some(number), ..TillChange::default() };
            say(account.change_till(id, &change, ACTOR)?.series)
        }
        TillCommand::Continue { id, number } => {
            let change = TillChange { next_number: Some(number), ..TillChange::default() };
            say(account.regime.number(&account.change_till(id, &change, ACTOR)?.series, number))
        }
        TillCommand::List => {
            let tills = account.read(|db| Ok(db.tills(account.id)?))?;
            tills.iter().try_for_each(|till| say(format_args!("{}\t{}\t{}", till.id, till.series, cell(&till.name))))
        }
    }
}

fn backups(shop: &Shop, folder: Option<PathBuf>, every_hours: Option<u32>, keep: Option<u32>) -> Result<()> {
    if folder.is_some() || every_hours.is_some() || keep.is_some() {
        let old = shop.backups()?.plan;
        let folder = folder.map(path::absolute).transpose()?.or(old.folder);
        shop.plan_backups(&BackupPlan {
            folder,
            every_hours: every_hours.unwrap_or(old.every_hours),
            keep: keep.unwrap_or(old.keep),
        })?;
    }
    let backups = shop.backups()?;
    eprintln!(
        "While Sello runs it backs up every {} hours, and keeps {}.",
        backups.plan.every_hours, backups.plan.keep
    );
    backups.files.iter().try_for_each(|file| say(file.path.display()))
}

fn verify(shop: &Shop) -> Result<()> {
    let report = shop.verify()?;
    if !report.faults.is_empty() {
        bail!(
            "The ledger was altered.\n{}",
            report.faults.iter().map(|fault| cell(fault)).collect::<Vec<_>>().join("\n")
        );
    }
    say(format_args!("The ledger is whole. Sales: {}. Chained records: {}.", report.sales, report.links))?;
    for id in shop.tenant_ids()? {
        say(format_args!("Chain head of {id}: {}", shop.ledger().read(|db| db.chain_head(id))?))?;
    }
    Ok(())
}
