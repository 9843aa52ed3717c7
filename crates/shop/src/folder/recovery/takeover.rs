//! Judges what a draft lacks and whose it was, starts its tenants over, and makes it the folder's ledger.

use std::collections::{BTreeMap, BTreeSet};

use sello_core::{Message, message, sale::Environment};
use sello_engine::{History, Inheritance, Predecessor};
use sello_ledger::{Deed, FolderRead, LedgerFile};
use sello_runtime::{Error, Result};
use uuid::Uuid;

use super::{
    draft::Draft,
    hearing::{Hearing, Trouble},
    remains::{Remains, deeds_lacking},
    starting_over::{Fresh, start_over},
};
use crate::{
    folder::{data_folder::DataFolder, location::Residence, parts::Parts},
    services::Services,
};

pub(super) struct Takeover<'a> {
    pub parts: &'a Parts,
    pub hearing: &'a Hearing,
    pub remains: &'a Remains<'a>,
    /// `None` for a restore that someone asked for.
    pub trouble: Option<Trouble>,
    /// A manager has said that the computer which the records come from is off for good.
    pub retires: bool,
}

impl Takeover<'_> {
    /// Changes only the draft. Returns what each tenant's manager has to know.
    pub fn prepare(&self, draft: &Draft) -> Result<Vec<Message>> {
        let shop = DataFolder::new(draft.ledger.clone(), self.parts.clone());
        // A keychain that stays locked is no reason to give the restore up: a new key then goes to a file.
        let _ = shop.services().vault.prepare();
        let tenant_ids = shop.tenant_ids()?;
        let lost = draft.ledger.read(|db| self.lost_deeds(db))?;
        let lost_of = |tenant_id| lost.get(&tenant_id).map_or(&[][..], Vec::as_slice);

        let mut starts = Vec::new();
        for &tenant_id in &tenant_ids {
            // Unlike a real one, the practice authority would stamp a used number again.
            let stamped_series = shop.services().demo_authority.stamped_series(tenant_id).map_err(Error::internal)?;
            let predecessor = draft.ledger.read(|db| {
                self.check_not_back_to_practice(db, tenant_id, lost_of(tenant_id))?;
                let is_own = self.is_own(db, tenant_id, shop.services())?;
                let history = if is_own { self.history(draft, db, tenant_id)? } else { History::Unknown };
                Ok::<_, Error>(Predecessor {
                    is_retired: is_own || self.retires,
                    history,
                    lost: lost_of(tenant_id),
                    stamped_series,
                })
            })?;
            let remarks = self.remarks(draft, &tenant_ids, predecessor.history);
            starts.push((tenant_id, Fresh { trouble: self.trouble, predecessor, made_at: draft.made_at, remarks }));
        }
        self.settle(draft, &tenant_ids)?;
        starts.iter().map(|(tenant_id, fresh)| start_over(&*shop.tenant(*tenant_id)?, shop.services(), fresh)).collect()
    }

    /// Makes this folder the draft's home, with the backup plan that was last made here.
    fn settle(&self, draft: &Draft, tenant_ids: &[Uuid]) -> Result<()> {
        let own_marks = self.hearing.own_marks();
        let was_here = self.hearing.last_tenant().is_some_and(|id| tenant_ids.contains(&id));
        draft.ledger.write(|tx| {
            let mut outlived = Residence::of(tx)?.map(|residence| residence.outlived).unwrap_or_default();
            outlived.extend(own_marks.iter().map(|mark| mark.node_id));
            Residence { location: self.hearing.here.clone(), outlived }.save(tx)?;
            self.hearing.backup_plan().filter(|_| was_here).map_or(Ok(()), |plan| plan.save(tx))?;
            Ok(tx.void_pairing_codes()?)
        })
    }

    /// What concerns the whole folder.
    fn remarks(&self, draft: &Draft, tenant_ids: &[Uuid], history: History) -> Vec<Message> {
        let mut remarks = Vec::new();
        if let Some(absent) = self.hearing.absent_backup_folder().filter(|_| history != History::Whole) {
            remarks.push(message!("restored-without-backup-drive", folder = absent.display().to_string()));
        }
        if self.tenants_before().iter().any(|id| !tenant_ids.contains(id)) {
            remarks.push(message!("missing-shop"));
        }
        remarks.extend(draft.fault.is_some().then(|| message!("restored-with-faults")));
        remarks
    }

    fn tenants_before(&self) -> BTreeSet<Uuid> {
        let mut tenants: BTreeSet<_> = self.hearing.ledger.iter().flat_map(LedgerFile::tenant_ids).collect();
        if self.trouble.is_some() || !tenants.is_empty() {
            tenants.extend(self.hearing.awaited_marks().iter().map(|mark| mark.tenant_id));
        }
        tenants
    }

    /// By tenant, each once.
    fn lost_deeds(&self, db: &FolderRead) -> Result<BTreeMap<Uuid, Vec<Deed>>> {
        let mut found = BTreeSet::new();
        for mark in self.hearing.marks() {
            for deed in &mark.deeds {
                if !db.tenant(mark.tenant_id).shows_deed(deed)? {
                    found.insert((mark.tenant_id, deed.clone()));
                }
            }
        }
        for file in self.remains.ledgers() {
            found.extend(deeds_lacking(file, db)?);
        }
        let mut lost: BTreeMap<Uuid, Vec<Deed>> = BTreeMap::new();
        found.into_iter().for_each(|(tenant_id, deed)| lost.entry(tenant_id).or_default().push(deed));
        Ok(lost)
    }

    fn check_not_back_to_practice(&self, db: &FolderRead, tenant_id: Uuid, lost: &[Deed]) -> Result<()> {
        let environment_in = |db: &FolderRead| db.tenant(tenant_id).profile().map(|profile| profile.environment).ok();
        let present = self.remains.present.and_then(|file| environment_in(&file.any_format()));
        let was_live =
            present == Some(Environment::Production) || lost.iter().filter_map(Deed::issued).any(|it| it.is_live);
        if was_live && environment_in(db) == Some(Environment::Sandbox) {
            return Err(Error::conflict("practice_backup", message!("backup-before-going-live")));
        }
        Ok(())
    }

    /// Whether the node that wrote the draft's last record ran in this folder, so that replacing its ledger retires it.
    fn is_own(&self, db: &FolderRead, tenant_id: Uuid, services: &Services) -> Result<bool> {
        let tenant = db.tenant(tenant_id);
        if let Some(residence) = Residence::of(db)? {
            let is_deposed = self.hearing.has_moved_away() || self.hearing.was_retired_elsewhere(tenant.node_id()?);
            return Ok(residence.location == self.hearing.here && !is_deposed);
        }
        // A backup of an earlier format does not say where it is from, so any trace of its shop here must do, unless
        // that came by a restore from elsewhere too.
        let inheritance =
            self.remains.present.and_then(|file| Inheritance::of(&file.any_format().tenant(tenant_id)).ok());
        if inheritance.is_some_and(|inheritance| inheritance.awaits_retirement()) {
            return Ok(false);
        }
        let sealed = tenant.profile()?.sealed_credentials;
        let is_working_here =
            |file: &LedgerFile| matches!(file.made_at(), Ok(None)) && file.tenant_ids().contains(&tenant_id);
        Ok(self.remains.present.is_some_and(is_working_here)
            || self.hearing.own_marks().iter().any(|mark| mark.tenant_id == tenant_id)
            || sealed.is_some_and(|sealed| services.vault.open(tenant_id, &sealed).is_some())
            || services.demo_authority.has_enrolled(tenant_id).map_err(Error::internal)?)
    }

    fn history(&self, draft: &Draft, db: &FolderRead, tenant_id: Uuid) -> Result<History> {
        if !self.hearing.has_seen_all_of(tenant_id) {
            // A ledger from before there were witnesses can only vouch for itself.
            let is_unwitnessed = self.hearing.own_marks().is_empty() && self.trouble.is_none();
            let is_ledger = self.remains.present.is_some_and(|file| matches!(file.made_at(), Ok(None)));
            return Ok(if is_unwitnessed && is_ledger && draft.has_present {
                History::Whole
            } else {
                History::Unknown
            });
        }
        // Records that neither the witnesses nor the present ledger know of show that those were put back too.
        let position_in =
            |db: &FolderRead| db.marks().ok()?.into_iter().find(|it| it.tenant_id == tenant_id).map(|it| it.position);
        let present = self.remains.present.and_then(|file| position_in(&file.current()?));
        if position_in(db) > present.max(self.hearing.furthest_position_of(tenant_id)) {
            return Ok(History::Unknown);
        }
        // The draft has already told of the nodes that it has outlived.
        let outlived = Residence::of(db)?.map(|residence| residence.outlived).unwrap_or_default();
        for mark in self.hearing.own_marks() {
            if mark.tenant_id == tenant_id && !outlived.contains(&mark.node_id) && !db.has_reached(mark)? {
                return Ok(History::CutShort);
            }
        }
        Ok(History::Whole)
    }
}
