//! The forms that a tenant's tax regime has it fill in.

use std::sync::Arc;

use derive_new::new;
use sello_core::{audit::AuditEvent, label, limits, message, text};
use sello_engine::{AuthorityLink, LinkState, Prober, Registrar, registrar};
use sello_fiscal::{
    Notice, Regime, forms,
    forms::{Form, Settings, Values},
};
use sello_ledger::Time;
use sello_runtime::{Error, Result, Store};

use crate::operator::{Manager, Viewer};

pub struct RegimeState {
    pub settings: Settings,
    pub notices: Vec<Notice>,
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

/// The answer to a manager's test of the connection.
pub struct ConnectionTest {
    pub link: LinkState,
    /// Set while the authority allows no further test.
    pub next_test_at: Option<Time>,
}

#[derive(new)]
pub struct RegimeForms {
    regime: &'static dyn Regime,
    store: Store,
    registrar: Arc<Registrar>,
    link: Arc<AuthorityLink>,
    prober: Arc<Prober>,
}

/// The name of a list's row, whatever its case or accents.
fn key_of(form: &Form, row: &Values) -> String {
    form.fields.first().map(|first| text::fold(row.get(first.name))).unwrap_or_default()
}

/// In a list, that of the row with the same first field.
fn place_of(form: &Form, row: &Values, settings: &Settings) -> Option<usize> {
    settings.rows(form.name).iter().position(|old| !form.is_list || key_of(form, old) == key_of(form, row))
}

fn no_such_row() -> Error {
    Error::NotFound(label!("noun-row"))
}

impl RegimeForms {
    pub fn state(&self, _: &Viewer) -> Result<RegimeState> {
        self.store.read(|db| {
            let registration = self.registrar.registration(db)?;
            Ok(RegimeState {
                notices: self.registrar.notices(db)?,
                declaration: self.regime.enrolment().declaration(&registration),
                settings: registration.settings,
            })
        })
    }

    /// A statement that the law wants within everyone's reach, line by line.
    pub fn declaration(&self) -> Result<Vec<String>> {
        self.store.read(|db| Ok(self.regime.enrolment().declaration(&self.registrar.registration(db)?)))
    }

    pub fn form(&self, name: &str) -> Result<&'static Form> {
        self.regime.rules().forms.iter().find(|form| form.name == name).ok_or(Error::NotFound(label!("noun-form")))
    }

    pub async fn save_row(&self, form: &str, typed: &Values, how: RowWrite, by: &Manager) -> Result<()> {
        let form = self.form(form)?;
        self.change(form, by, |settings| {
            let row = self.checked_row(form, typed, how, settings)?;
            let place = place_of(form, &row, settings);
            let rows = settings.0.entry(form.name.into()).or_default();
            match place {
                Some(at) if how == RowWrite::Add => {
                    let name = form.fields.first().map_or("", |first| rows[at].get(first.name));
                    return Err(Error::conflict("name_taken", message!("row-exists", name = name)));
                }
                Some(at) => rows[at] = row,
                None if rows.len() < limits::ROWS_PER_FORM => rows.push(row),
                None => {
                    return Err(Error::conflict(
                        "too_many_rows",
                        message!("too-many-rows", most = limits::ROWS_PER_FORM),
                    ));
                }
            }
            Ok(())
        })?;
        if !form.is_list {
            self.prober.probe_now().await;
        }
        Ok(())
    }

    pub fn remove_row(&self, form: &str, name: &str, by: &Manager) -> Result<()> {
        let form = self.form(form)?;
        self.change(form, by, |settings| {
            let rows = settings.rows(form.name);
            let at = rows.iter().position(|row| form.is_list && key_of(form, row) == text::fold(name.trim()));
            let at = at.ok_or_else(no_such_row)?;
            self.regime.enrolment().check_removal(form.name, &rows[at], settings)?;
            settings.0.entry(form.name.into()).or_default().remove(at);
            Ok(())
        })
    }

    /// Set while the authority allows no test, so that one would only repeat what was last known.
    pub fn next_test_at(&self) -> Result<Option<Time>> {
        self.link.probe_allowed_at()
    }

    pub async fn test_connection(&self, _: &Manager) -> Result<ConnectionTest> {
        Ok(ConnectionTest { link: self.prober.test_connection().await?, next_test_at: self.next_test_at()? })
    }

    fn checked_row(&self, form: &Form, typed: &Values, how: RowWrite, settings: &Settings) -> Result<Values> {
        let mut row = match how {
            RowWrite::Change => {
                settings.rows(form.name)[place_of(form, typed, settings).ok_or_else(no_such_row)?].clone()
            }
            RowWrite::Add | RowWrite::AddOrReplace => Values::default(),
        };
        row.0.extend(typed.0.clone());
        let mut row = forms::read_row(form.fields, &row, true)?;
        self.regime.enrolment().check_row(form.name, &mut row, settings)?;
        Ok(row)
    }

    fn change(&self, form: &Form, by: &Manager, change: impl FnOnce(&mut Settings) -> Result<()>) -> Result<()> {
        self.store.write(|tx| {
            let mut settings = registrar::settings(tx)?;
            change(&mut settings)?;
            registrar::save_settings(tx, &settings)?;
            tx.audit(by.actor(), AuditEvent::RegimeSettingsChanged { form: form.name.into() })
        })
    }
}
