//! In a shop with several computers, each sale, charge and till has one that acts on it.

use sello_core::message;
use sello_ledger::{Dismissal, Read};
use sello_runtime::{Error, Result};
use uuid::Uuid;

/// A computer goes by the name of its till.
pub fn computer_name(db: &Read, computer_id: Uuid) -> Result<String> {
    let Some(till_id) = db.computers()?.get(computer_id).map(|computer| computer.till_id) else {
        return Ok(String::new());
    };
    Ok(db.till(Some(till_id))?.map(|till| till.name).unwrap_or_default())
}

/// Refuses to change a sale or charge that another computer may be changing too.
pub fn check_kept_here(db: &Read, id: Uuid) -> Result<()> {
    let Some(keeper) = db.keeper_elsewhere(id)? else { return Ok(()) };
    let computer = computer_name(db, keeper)?;
    let message = match db.computers()?.is_working(keeper) {
        true => message!("kept-elsewhere", computer = computer),
        false => message!("kept-by-retired", computer = computer),
    };
    Err(Error::conflict("kept_elsewhere", message))
}

/// Refuses to take or move money on a computer that the shop has gone on without.
pub fn check_in_service(db: &Read) -> Result<()> {
    match db.dismissal()? {
        None => Ok(()),
        Some(Dismissal::Retired) => Err(Error::conflict("computer_retired", message!("computer-retired"))),
        Some(Dismissal::Forked) => Err(Error::conflict("computer_forked", message!("computer-forked"))),
    }
}
