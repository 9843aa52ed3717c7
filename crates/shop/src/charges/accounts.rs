//! The shop's accounts with payment providers.

use std::sync::Arc;

use chrono::TimeDelta;
use derive_new::new;
use sello_core::{
    Invalid,
    audit::AuditEvent,
    charge::{Answer, Charge, Event, Operation},
    label, message,
};
use sello_engine::{Connections, Keyring, OpenCharges, advance_charge};
use sello_fiscal::{
    Credentials, certificate,
    forms::{Field, Values, read_row},
};
use sello_ledger::{PaymentAccount, Read};
use sello_payments::{AccountForm, account_forms, is_secret};
use sello_runtime::{Clock, Error, Result, Store, Tx};

use crate::{
    charges::{terminals::unpair_readers_of, watching::unfinished_in_shop},
    operator::Manager,
    vault::sealing::Vault,
};

pub struct AccountState {
    pub form: AccountForm,
    /// Without its secrets. `None` until the form is saved.
    pub settings: Option<Values>,
    /// It has a provider to ask, which a key for static codes has not.
    pub is_testable: bool,
}

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct PaymentAccounts {
    store: Store,
    clock: Arc<Clock>,
    vault: Arc<Vault>,
    connections: Arc<Connections>,
    open_charges: Arc<OpenCharges>,
}

impl PaymentAccounts {
    /// Each that the shop may have.
    pub fn list(&self, _: &Manager) -> Result<Vec<AccountState>> {
        self.store.read(|db| {
            let state = |form: AccountForm| {
                let settings = db.payment_account(form.name)?.map(|account| Values(account.settings));
                Ok(AccountState { form, settings, is_testable: sello_payments::provider(form.name).is_some() })
            };
            account_forms(db.profile()?.currency).into_iter().map(state).collect()
        })
    }

    /// A secret that is left out stays, but only for the same account.
    pub fn save(&self, provider: &str, typed: &Values, by: &Manager) -> Result<()> {
        let form = self.store.read(|db| form_of(db, provider))?;
        let mut values = read_row(form.fields, typed, false)?;
        (form.refine)(&mut values)?;
        let is_secret_field = |name: &str| form.fields.iter().any(|field| field.name == name && is_secret(field));
        let (secrets, settings) = values.0.into_iter().partition(|(name, _)| is_secret_field(name));
        let (secrets, settings) = (Values(secrets), Values(settings));
        self.vault.prepare()?;
        self.store.write(|tx| {
            let old = tx.payment_account(provider)?;
            let is_same = |old: &&PaymentAccount| {
                form.identity.iter().all(|name| old.settings.get(*name) == settings.0.get(*name))
            };
            let same = old.as_ref().filter(is_same);
            if old.is_some() && same.is_none() {
                leave(tx, provider)?;
            }
            let sealed = same.and_then(|account| account.sealed_secrets.as_deref());
            let kept = sealed.and_then(|sealed| self.vault.unseal(tx.tenant_id(), sealed).ok()).unwrap_or_default();
            let secrets = with_typed(kept, secrets, &settings, form, tx)?;
            tx.save_payment_account(&PaymentAccount {
                id: old.map_or_else(|| tx.new_id(), |old| Ok(old.id))?,
                provider: provider.into(),
                settings: settings.0,
                sealed_secrets: Some(self.vault.seal_credentials(tx.tenant_id(), &secrets)?),
            })?;
            tx.audit(by.actor(), AuditEvent::PaymentAccountSaved { provider: provider.into() })
        })?;
        self.connections.forget_tokens();
        self.open_charges.hasten(None);
        Ok(())
    }

    pub fn remove(&self, provider: &str, by: &Manager) -> Result<()> {
        self.store.write(|tx| {
            form_of(tx, provider)?;
            if tx.payment_account(provider)?.is_none() {
                return Ok(());
            }
            leave(tx, provider)?;
            tx.remove_payment_account(provider)?;
            tx.audit(by.actor(), AuditEvent::PaymentAccountRemoved { provider: provider.into() })
        })?;
        self.connections.forget_tokens();
        Ok(())
    }

    /// Asks for the last minute's payments, which moves no money.
    pub async fn test(&self, provider: &str, _: &Manager) -> Result<()> {
        let form = self.store.read(|db| form_of(db, provider))?;
        let provider = sello_payments::provider(form.name).ok_or(Error::NotFound(label!("noun-payment-provider")))?;
        let now = self.clock.now();
        self.connections.forget_tokens();
        self.connections
            .ask(provider, |account| provider.list(now - TimeDelta::minutes(1)..now, account))
            .await
            .map(drop)
    }
}

fn form_of(db: &Read, provider: &str) -> Result<AccountForm> {
    let form = account_forms(db.profile()?.currency).into_iter().find(|form| form.name == provider);
    form.ok_or(Error::NotFound(label!("noun-payment-provider")))
}

/// Another account would say of an open charge that it has never heard of it.
fn leave(tx: &Tx, provider: &str) -> Result<()> {
    let is_at_stake = |charge: &Charge| charge.route.provider == provider;
    if unfinished_in_shop(tx)?.iter().any(is_at_stake) {
        return Err(Error::conflict("charge_unsettled", message!("payment-account-in-use")));
    }
    // What is still open is a decline that awaits its last check.
    for charge in tx.open_charges()?.into_iter().filter(is_at_stake) {
        let answer = Answer::Odd(message!("charge-unchecked"));
        advance_charge(tx, charge.id, Event::Answered { operation: Operation::Query, answer, is_settled: false })?;
    }
    unpair_readers_of(tx, provider)
}

/// Adds the typed secrets to the kept ones, and refuses a form that then lacks anything.
fn with_typed(
    mut kept: Credentials,
    typed: Values,
    settings: &Values,
    form: AccountForm,
    tx: &Tx,
) -> Result<Credentials> {
    let is_file = |field: &Field| field.name == certificate::FILE.name;
    let is_filled =
        |field: &Field| [&settings.0, &typed.0, &kept.0].iter().any(|values| values.contains_key(field.name));
    let blank = form.fields.iter().filter(|field| field.required && !is_file(field) && !is_filled(field));
    Invalid::unless_none(
        blank.map(|field| Invalid::new("invalid_setting", label!("field-required")).within(field.label)),
    )?;
    if form.fields.iter().any(is_file) {
        return certificate::accept(kept, typed, tx.now()).map_err(|refusal| match refusal.code {
            // The usual words send the manager to the authority's certificate.
            "certificate_missing" | "certificate_expired" => {
                Error::invalid(refusal.code, message!("bank-certificate-needed"))
            }
            _ => refusal.into(),
        });
    }
    kept.0.extend(typed.0);
    Ok(kept)
}
