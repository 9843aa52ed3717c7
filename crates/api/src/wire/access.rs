//! Keys and staff.

use chrono::{DateTime, Utc};
use o2o::o2o;
use sello_core::sale::Environment;
use sello_ledger::{KeyAccess, Role};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

#[derive(Debug, Serialize, ToSchema)]
pub struct ApiKey {
    id: Uuid,
    account_id: Uuid,
    environment: Environment,
    /// Set for a browser that signed in as a till.
    till_id: Option<Uuid>,
    name: String,
    access: KeyAccess,
    ends_with: String,
    created_at: DateTime<Utc>,
    revoked_at: Option<DateTime<Utc>>,
}

/// The only time that the key itself is shown.
#[derive(Serialize, ToSchema)]
pub struct IssuedKey {
    key: String,
    #[serde(flatten)]
    details: ApiKey,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct StaffMember {
    id: Uuid,
    name: String,
    role: Role,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum Presence {
    /// The shop has no staff, so nobody has to sign in.
    Open,
    Locked,
    SignedIn {
        member: StaffMember,
    },
}

impl From<sello_ledger::ApiKey> for ApiKey {
    fn from(key: sello_ledger::ApiKey) -> Self {
        Self {
            id: key.id,
            account_id: key.tenant_id,
            environment: key.environment,
            till_id: key.till_id,
            name: key.name,
            access: key.access,
            ends_with: key.ends_with,
            created_at: key.created_at,
            revoked_at: key.revoked_at,
        }
    }
}

impl From<sello_shop::IssuedKey> for IssuedKey {
    fn from(issued: sello_shop::IssuedKey) -> Self {
        Self { key: issued.key, details: issued.details.into() }
    }
}

impl From<sello_ledger::StaffMember> for StaffMember {
    fn from(member: sello_ledger::StaffMember) -> Self {
        Self { id: member.id, name: member.name, role: member.role }
    }
}

impl From<sello_shop::Presence> for Presence {
    fn from(presence: sello_shop::Presence) -> Self {
        match presence {
            sello_shop::Presence::Open => Self::Open,
            sello_shop::Presence::Locked => Self::Locked,
            sello_shop::Presence::SignedIn(member) => Self::SignedIn { member: member.into() },
        }
    }
}

#[derive(Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::NewStaff)]
#[serde(deny_unknown_fields)]
pub struct NewStaff {
    name: String,
    role: Role,
    pin: String,
}

/// What is left out stays as it is.
#[derive(Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::StaffChange)]
#[serde(deny_unknown_fields)]
pub struct StaffChange {
    name: Option<String>,
    role: Option<Role>,
    pin: Option<String>,
}
