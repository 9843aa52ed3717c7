//! Tenants, and each one's keys and tills.

use std::sync::Arc;

use anyhow::{Result, bail};
use sello_core::sale::Issuer;
use sello_ledger::{KeyAccess, Page};
use sello_shop::{DataFolder, Manager, NewTenant, Tenant, TillChange};

use crate::{
    arguments::{KeyCommand, TenantChoice, TenantCommand, Till, TillCommand},
    terminal::{cell, say},
};

impl TenantChoice {
    pub fn find(&self, folder: &DataFolder) -> Result<Arc<Tenant>> {
        match (self.tenant, folder.tenant_ids()?.as_slice()) {
            (Some(id), _) | (None, &[id]) => Ok(folder.tenant(id)?),
            (None, []) => bail!("There is no tenant yet. Start with `sello init --demo` or `sello tenant add`."),
            (None, _) => bail!("There are several tenants. Choose one with --tenant; `sello tenant list` shows them."),
        }
    }
}

pub fn tenant(folder: &DataFolder, command: TenantCommand) -> Result<()> {
    match command {
        TenantCommand::Add { name, regime, environment, tax_id, address, time_zone, language } => {
            let new = NewTenant { issuer: Issuer { name, tax_id, address }, regime, environment, time_zone, language };
            say(folder.add_tenant(&new)?.id)
        }
        TenantCommand::List => {
            for id in folder.tenant_ids()? {
                let profile = folder.tenant(id)?.shop.profile()?;
                let environment: &str = profile.environment.into();
                say(format_args!("{id}\t{}\t{environment}\t{}", profile.regime, cell(profile.issuer.name)))?;
            }
            Ok(())
        }
    }
}

pub fn key(folder: &DataFolder, command: KeyCommand) -> Result<()> {
    let by = Manager::command_line();
    match command {
        KeyCommand::Create { tenant, name, read_only } => {
            let access = if read_only { KeyAccess::ReadOnly } else { KeyAccess::Full };
            say(tenant.find(folder)?.keys.issue(&name, access, &by)?.key)
        }
        KeyCommand::List { tenant } => {
            for key in tenant.find(folder)?.keys.list(Page { limit: u32::MAX, offset: 0 }, &by)?.rows {
                let access = if key.revoked_at.is_some() { "revoked" } else { key.access.into() };
                say(format_args!("{}\t…{}\t{access}\t{}", key.id, key.ends_with, cell(key.name)))?;
            }
            Ok(())
        }
        KeyCommand::Revoke { tenant, id } => {
            let key = tenant.find(folder)?.keys.revoke(id, &by)?;
            say(format_args!("Revoked {}.", cell(key.name)))
        }
    }
}

pub fn till(folder: &DataFolder, Till { tenant, command }: Till) -> Result<()> {
    let tenant = tenant.find(folder)?;
    let by = Manager::command_line();
    match command {
        TillCommand::Add { name } => say(tenant.tills.add(&name, &by)?.id),
        TillCommand::Series { id, number } => {
            let change = TillChange { series_number: Some(number), ..TillChange::default() };
            say(tenant.tills.change(id, &change, &by)?.series)
        }
        TillCommand::Continue { id, number } => {
            let change = TillChange { next_number: Some(number), ..TillChange::default() };
            let till = tenant.tills.change(id, &change, &by)?;
            say(tenant.regime.numbering().number(&till.series, number))
        }
        TillCommand::List => {
            for till in tenant.tills.list(&by)? {
                say(format_args!("{}\t{}\t{}", till.id, till.series, cell(till.name)))?;
            }
            Ok(())
        }
    }
}
