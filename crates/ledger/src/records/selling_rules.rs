//! Offers and sets of extras.

use rusqlite::{ToSql, params};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use uuid::Uuid;

use crate::{
    error::Result,
    fields::Encoded,
    handles::{Read, Write},
    record::Record,
    scope::Scope,
    sql::Json,
    tables::selling_rules::{SellingRule, Targets},
};

#[derive(Serialize, Deserialize)]
pub(super) struct RuleSaved {
    id: Uuid,
    kind: String,
    content: Encoded<Value>,
    targets: Targets,
}

#[derive(Serialize, Deserialize)]
pub(super) struct RuleRemoved {
    id: Uuid,
}

impl Record for RuleSaved {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "INSERT INTO selling_rules (id, tenant_id, kind, content, targets) VALUES (?1, ?2, ?3, ?4, ?5)
                   ON CONFLICT DO UPDATE SET content = ?4, targets = ?5 WHERE tenant_id = ?2 AND kind = ?3";
        tx.run_on_own_row(sql, params![self.id, tx.tenant_id, self.kind, self.content, Json(&self.targets)])?;
        tx.run("DELETE FROM rule_targets WHERE rule_id = ?", [self.id])?;
        let products = self.targets.products.iter().map(|id| id as &dyn ToSql);
        for target in products.chain(self.targets.categories.iter().map(|name| name as &dyn ToSql)) {
            let sql = "INSERT OR IGNORE INTO rule_targets (tenant_id, target, rule_id) VALUES (?, ?, ?)";
            tx.run(sql, params![tx.tenant_id, target, self.id])?;
        }
        Ok(())
    }

    fn scope(&self) -> Scope {
        Scope::edit(self.id, "")
    }

    fn alters_managed(&self, db: &Read) -> Result<bool> {
        db.is_managed(self.id)
    }
}

impl Record for RuleRemoved {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.run("DELETE FROM selling_rules WHERE tenant_id = ? AND id = ?", [tx.tenant_id, self.id])
    }

    fn scope(&self) -> Scope {
        Scope::edit(self.id, "")
    }

    fn alters_managed(&self, db: &Read) -> Result<bool> {
        db.is_managed(self.id)
    }
}

impl Write<'_> {
    pub fn save_rule<R: SellingRule>(&self, rule: &R, targets: &Targets) -> Result<()> {
        self.announce_catalogue();
        let content = Encoded::any(rule)?;
        self.record(&RuleSaved { id: rule.id(), kind: R::KIND.into(), content, targets: targets.clone() })
    }

    pub fn remove_rule(&self, id: Uuid) -> Result<()> {
        self.announce_catalogue();
        self.record(&RuleRemoved { id })
    }
}
