//! A tenant as its regime sees it, and the settings that the regime asks for.

use std::sync::Arc;

use sello_core::{limits, text};
use sello_fiscal::{
    Notice, Taxpayer, Validity,
    forms::{self, Field, Form, Settings, Values},
};
use sello_ledger::{Read, Write};
use serde::Serialize;
use uuid::Uuid;

use super::tax_table::edition;
use crate::{Account, Error, Result, engine::objections::Objections, shop::Services};

const SETTINGS: &str = "regime_settings";
const INSTALLATION: &str = "installation";

#[derive(Serialize, utoipa::ToSchema)]
#[schema(as = Regime)]
pub struct RegimeView {
    pub name: &'static str,
    pub title: &'static str,
    pub forms: Vec<Form>,
    pub settings: Settings,
    /// The form whose rows a product's `tax_profile` names.
    pub product_form: Option<&'static str>,
    /// What a product's `tax_codes` may hold.
    pub product_fields: Vec<Field>,
    /// `/v1/regime/table` takes a published table.
    pub has_tax_table: bool,
    pub notices: Vec<Notice>,
    /// A statement that the law wants within reach in the app, line by line.
    pub declaration: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowWrite {
    /// There must be no such row yet.
    Add,
    /// There must be one, and its other fields stay as they are.
    Change,
    AddOrReplace,
}

/// The name of a list's row, whatever its case or accents.
fn key_of(form: &Form, row: &Values) -> String {
    form.fields.first().map(|first| text::fold(row.get(first.name))).unwrap_or_default()
}

impl Account {
    pub fn issues_at_once(&self) -> bool {
        matches!(self.regime.rules().validity, Validity::WhenIssued(_))
    }

    pub(crate) fn taxpayer(&self, db: &Read) -> Result<Taxpayer> {
        let tenant = db.tenant(self.id)?;
        let has_forms = !self.regime.rules().forms.is_empty();
        Ok(Taxpayer {
            tax_table: if has_forms { edition(db, self.id)? } else { None },
            refused_figures: if has_forms { Objections::of(db, self.id)?.refused_figures } else { None },
            id: self.id,
            credentials: self.credentials(&tenant).unwrap_or_default(),
            environment: tenant.environment,
            issuer: tenant.issuer,
            time_zone: tenant.time_zone,
            settings: db.setting(self.id, SETTINGS)?.unwrap_or_default(),
            installation: db.setting(self.id, INSTALLATION)?.unwrap_or_default(),
            has_neighbours: db.tenant_ids()?.len() > 1,
        })
    }

    /// For a request, which cannot do without them.
    pub(crate) fn taxpayer_with_credentials(&self, db: &Read) -> Result<Taxpayer> {
        let taxpayer = self.taxpayer(db)?;
        if taxpayer.credentials.0.is_empty() {
            self.credentials(&db.tenant(self.id)?)?;
        }
        Ok(taxpayer)
    }

    /// What the regime and its authority want a manager to know or do.
    pub(crate) fn regime_notices(&self, db: &Read) -> Result<Vec<Notice>> {
        let mut notices = self.regime.notices(&self.taxpayer(db)?, self.now());
        if let Some(locked) = self.services.vault.lock_trouble().filter(|_| self.credentials_are_sealed_away(db)) {
            notices.retain(|notice| notice.code != "certificate_missing");
            notices.push(locked.into());
        }
        notices.extend(self.objection_notices(db)?);
        Ok(notices)
    }

    pub fn regime_view(&self) -> Result<RegimeView> {
        let rules = self.regime.rules();
        let (taxpayer, notices) = self.read(|db| Ok((self.taxpayer(db)?, self.regime_notices(db)?)))?;
        Ok(RegimeView {
            name: rules.name,
            title: rules.title,
            forms: rules.forms.to_vec(),
            product_form: rules.product_form,
            product_fields: rules.product_fields.to_vec(),
            has_tax_table: rules.tax_table.is_some(),
            notices,
            declaration: self.regime.declaration(&taxpayer),
            settings: taxpayer.settings,
        })
    }

    pub fn form(&self, name: &str) -> Result<&'static Form> {
        self.regime
            .rules()
            .forms
            .iter()
            .find(|form| form.name == name)
            .ok_or(Error::NotFound("form in this tax regime"))
    }

    /// In a list, the row is the one with the same first field.
    pub async fn save_form_row(self: &Arc<Self>, form: &str, typed: &Values, how: RowWrite, by: &str) -> Result<()> {
        let form = self.form(form)?;
        self.change_form(form, by, |settings| {
            let rows = settings.rows(form.name);
            let place_of =
                |row: &Values| rows.iter().position(|old| !form.is_list || key_of(form, old) == key_of(form, row));
            let mut row = Values::default();
            if how == RowWrite::Change {
                row = rows[place_of(typed).ok_or(Error::NotFound("row"))?].clone();
            }
            row.0.extend(typed.0.clone());
            let mut row = forms::read_row(form.fields, &row, true)?;
            self.regime.check_row(form.name, &mut row, settings)?;
            let place = place_of(&row);
            let rows = settings.0.entry(form.name.into()).or_default();
            match place {
                Some(at) if how == RowWrite::Add => {
                    let name = form.fields.first().map_or("", |first| rows[at].get(first.name));
                    return Err(Error::conflict(
                        "name_taken",
                        format!("“{name}” is there already. Edit that one instead."),
                    ));
                }
                Some(at) => rows[at] = row,
                None if rows.len() < limits::ROWS_PER_FORM => rows.push(row),
                None => {
                    return Err(Error::conflict("too_many_rows", format!("A list has at most {} rows.", rows.len())));
                }
            }
            Ok(())
        })?;
        if !form.is_list {
            self.probe_now().await;
        }
        Ok(())
    }

    pub fn remove_form_row(&self, form: &str, name: &str, by: &str) -> Result<()> {
        let form = self.form(form)?;
        self.change_form(form, by, |settings| {
            let rows = settings.rows(form.name);
            let at = rows.iter().position(|row| form.is_list && key_of(form, row) == text::fold(name.trim()));
            let at = at.ok_or(Error::NotFound("row"))?;
            self.regime.check_removal(form.name, &rows[at], settings)?;
            settings.0.entry(form.name.into()).or_default().remove(at);
            Ok(())
        })
    }

    fn change_form(&self, form: &Form, by: &str, change: impl FnOnce(&mut Settings) -> Result<()>) -> Result<()> {
        self.write(|tx| {
            let mut settings: Settings = tx.setting(self.id, SETTINGS)?.unwrap_or_default();
            change(&mut settings)?;
            Objections::change(tx, self.id, |objections| objections.note_new_settings(self.now()))?;
            tx.set_setting(self.id, SETTINGS, &settings)?;
            self.audit(tx, by, "regime_settings_changed", form.name)
        })
    }
}

impl Services {
    /// Names this copy of the tenant's ledger anew.
    pub(crate) fn start_installation(&self, tx: &Write, tenant_id: Uuid) -> Result<()> {
        let name = format!(
            "{}-{}",
            self.host.clocks().system.format("%Y%m%dT%H%M%S"),
            hex::encode_upper(self.host.random::<3>()?)
        );
        Ok(tx.set_setting(tenant_id, INSTALLATION, &name)?)
    }
}
