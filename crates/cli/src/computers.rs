//! Joining a shop as a standing till, and the shop's computers.

use std::sync::Arc;

use anyhow::Result;
use sello_shop::{ComputerState, DataFolder, Manager};

use crate::{
    arguments::{Computers, ComputersCommand},
    terminal::{cell, progress, say},
};

pub async fn join(folder: &Arc<DataFolder>, address: &str, code: &str) -> Result<()> {
    let tenant = folder.join(address, code, progress("copied")).await?;
    let status = tenant.monitor.status(None)?;
    eprintln!(
        "This computer is now {} of {}. Start it with `sello serve`.",
        cell(status.till.name),
        cell(status.profile.issuer.name)
    );
    say(tenant.id)
}

pub async fn run(folder: &DataFolder, Computers { tenant, command }: Computers) -> Result<()> {
    let tenant = tenant.find(folder)?;
    let roster = &tenant.company.roster;
    let by = Manager::command_line();
    match command {
        ComputersCommand::List => roster.list(&by)?.into_iter().try_for_each(|computer| say(line(computer))),
        ComputersCommand::Retire { id, shut_out } => {
            roster.retire(id, shut_out, &by).await?;
            say("It is retired. Unless its disk is destroyed, replace the shop's certificate, payment keys and PINs.")
        }
        ComputersCommand::Promote { retire } => {
            roster.promote(retire, &by).await?;
            say("This computer is the shop's home.")
        }
        ComputersCommand::Address { id, address } => {
            roster.set_address(id, &address, &by).await?;
            say("It answers there.")
        }
    }
}

fn line(computer: ComputerState) -> String {
    let role = match (computer.retirement, computer.is_home) {
        (Some(_), _) => "retired",
        (None, true) => "home",
        (None, false) => "till",
    };
    let contact = match computer.last_heard_at {
        _ if computer.is_this_one => "this computer".to_owned(),
        Some(at) => at.format("%FT%TZ").to_string(),
        None => "-".to_owned(),
    };
    format!("{}\t{role}\t{contact}\t{}", computer.id, cell(computer.name))
}
