use rusqlite::params;
use uuid::Uuid;

use crate::{Read, Result, Write};

pub struct Manager {
    pub name: String,
    pub pin_hash: String,
}

impl Read<'_> {
    pub fn managers(&self, tenant_id: Uuid) -> Result<Vec<Manager>> {
        let sql = "SELECT name, pin_hash FROM staff WHERE tenant_id = ? AND role = 'manager' ORDER BY name";
        self.all(sql, [tenant_id], |row| Ok(Manager { name: row.get(0)?, pin_hash: row.get(1)? }))
    }
}

impl Write<'_> {
    /// Adds a manager, or gives the one of that name a new PIN.
    pub fn save_manager(&self, tenant_id: Uuid, new_id: Uuid, manager: &Manager) -> Result<()> {
        self.run(
            "INSERT INTO staff VALUES (?, ?, ?, 'manager', ?) ON CONFLICT DO UPDATE SET pin_hash = excluded.pin_hash",
            params![new_id, tenant_id, manager.name, manager.pin_hash],
        )
        .map(drop)
    }
}
