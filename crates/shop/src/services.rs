//! What all the tenants of one process share.

pub(crate) struct Services {
    pub ledger: Ledger,
    pub host: Arc<dyn Host>,
    pub transport: Arc<dyn Transport>,
    pub demo_authority: Arc<Authority>,
    pub vault: Arc<Vault>,
    pub courier: Arc<Courier>,
    pub tasks: Tasks,
    pub disk: Disk,
    /// `None` for a ledger in memory.
    pub folder: Option<FolderPath>,
    /// Why the last automatic backup failed, if it did.
    pub backup_trouble: watch::Receiver<Option<Message>>,
}

impl Services {
    /// Has the demo authority issue the tenant a secret, and returns it sealed.
    pub fn enrol_for_practice(&self, tenant_id: Uuid) -> Result<Vec<u8>> {
        self.vault.seal_credentials(tenant_id, &enrol(&self.demo_authority, &*self.host, tenant_id)?)
    }
}
