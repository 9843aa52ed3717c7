//! Who may change what concerns the whole machine.

use sello_core::{label, message};
use sello_ledger::IdempotentRequest;
use sello_runtime::Result;

use super::data_folder::DataFolder;
use crate::{
    access::sessions::{Presence, Seat},
    operator::{MachineManager, Manager, manager_required},
    tenant::Tenant,
};

/// A manager of a tenant with staff may. Anyone manages a tenant without, so its neighbours that have staff get a say:
/// `pin` must then be a manager's of one of them. `managed` is `None` while the folder has no tenant.
pub fn machine_manager(
    folder: &DataFolder,
    managed: Option<(&Tenant, &Manager)>,
    pin: Option<&str>,
) -> Result<MachineManager> {
    if let Some((tenant, _)) = managed
        && has_staff(tenant)?
    {
        return Ok(MachineManager(()));
    }
    let mut verdict = Ok(());
    for tenant_id in folder.tenant_ids()? {
        let neighbour = folder.tenant(tenant_id)?;
        if !has_staff(&neighbour)? {
            continue;
        }
        let pin = pin.ok_or_else(|| manager_required(message!("manager-needed", doing = label!("doing-this"))))?;
        verdict = IdempotentRequest::set_aside(|| neighbour.sessions.check_manager_pin(pin));
        if verdict.is_ok() {
            break;
        }
    }
    verdict.map(MachineManager)
}

fn has_staff(tenant: &Tenant) -> Result<bool> {
    Ok(!matches!(tenant.sessions.presence(Seat::default())?, Presence::Open))
}
