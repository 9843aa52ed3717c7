use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{error::Result, handles::Read, sql::Columns};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::EnumString, strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Role {
    Cashier,
    Manager,
}

#[derive(Debug, Clone)]
pub struct StaffMember {
    pub id: Uuid,
    pub name: String,
    pub role: Role,
    pub pin_hash: String,
}

impl Read<'_> {
    /// By name.
    pub fn staff(&self) -> Result<Vec<StaffMember>> {
        self.all("SELECT * FROM staff WHERE tenant_id = ? ORDER BY name", [self.tenant_id], |row| {
            Ok(StaffMember {
                id: row.get("id")?,
                name: row.get("name")?,
                role: row.parsed("role")?,
                pin_hash: row.get("pin_hash")?,
            })
        })
    }
}
