//! The shop's accounts with providers, ready for use: unsealed and signed in. All that leaves for a provider goes from here.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use derive_new::new;
use parking_lot::Mutex;
use sello_core::{Message, charge::Operation, message};
use sello_fiscal::{
    Answer, Credentials, HttpReply, HttpRequest, MASK, Transport, br_nfce::ICP_BRASIL_ROOTS, certificate, forms::Values,
};
use sello_ledger::{Headers, Read, Received, Sent};
use sello_payments::{Account, Call, Provider, Reading};
use sello_runtime::{Clock, Error, Result, Store};
use uuid::Uuid;

use crate::drafting::registrar::Keyring;

/// A token must not run out between two requests of one attempt.
const TOKEN_MARGIN: Duration = Duration::from_secs(60);
const LONGEST_TOKEN: Duration = Duration::from_secs(24 * 3_600);
/// Twenty thousand payments.
const MOST_PAGES: usize = 200;
pub(super) const NO_ACCOUNT: &str = "no_payment_account";

/// Why a request has no reply to read.
pub(super) enum Failure {
    NotSent(Message),
    /// The request may have arrived.
    Broken(Message),
}

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct Connections {
    store: Store,
    clock: Arc<Clock>,
    keyring: Arc<dyn Keyring>,
    carrier: Arc<dyn Transport>,
    /// By provider, each with its end on the monotonic clock. None is ever stored.
    #[new(default)]
    tokens: Mutex<BTreeMap<&'static str, (String, Duration)>>,
}

impl Failure {
    pub fn message(self) -> Message {
        match self {
            Self::NotSent(error) => message!("provider-unreachable", error = error),
            Self::Broken(error) => message!("provider-silent", error = error),
        }
    }
}

impl Connections {
    /// It fails if the account cannot be used as it is.
    pub fn account(&self, db: &Read, provider: &dyn Provider) -> Result<Account> {
        let profile = db.profile()?;
        let rules = provider.rules();
        let (settings, secrets) = match db.payment_account(rules.name)? {
            _ if rules.is_practice => Default::default(),
            None => {
                return Err(Error::conflict(NO_ACCOUNT, message!("payment-account-missing", provider = rules.title)));
            }
            Some(stored) => {
                let lost =
                    || Error::conflict("credentials_lost", message!("payment-secrets-lost", provider = rules.title));
                match self.keyring.unseal(profile.id, &stored.sealed_secrets.ok_or_else(lost)?) {
                    Err(Error::Conflict { code: "credentials_lost", .. }) => return Err(lost()),
                    secrets => (stored.settings, secrets?),
                }
            }
        };
        let tls = self.certificate_among(&secrets)?;
        let secrets = Values(secrets.0);
        Ok(Account {
            tenant_id: profile.id,
            currency: profile.currency,
            settings: Values(settings),
            secrets,
            tls,
            token: None,
        })
    }

    /// For what moves no money and concerns no charge, such as a list. It is not kept as evidence.
    pub async fn ask<T>(
        &self,
        provider: &dyn Provider,
        build: impl FnOnce(&Account) -> Call<Result<T, Message>>,
    ) -> Result<T> {
        let account = self.signed_in(provider, None).await?;
        let mut call = build(&account);
        for _ in 0..MOST_PAGES {
            match self.transmit(provider, &account, call).await.1 {
                Ok(Reading::Next(next)) => call = *next,
                Ok(Reading::Done(result)) => return result.map_err(provider_failed),
                Err(failure) => return Err(provider_failed(failure.message())),
            }
        }
        Err(provider_failed(message!("provider-list-too-long")))
    }

    /// Call it once an account has changed.
    pub fn forget_tokens(&self) {
        self.tokens.lock().clear();
    }

    /// A sign-in that a charge needs is kept among its evidence.
    pub(super) async fn signed_in(&self, provider: &dyn Provider, charge_id: Option<Uuid>) -> Result<Account> {
        let name = provider.rules().name;
        let account = self.store.read(|db| self.account(db, provider))?;
        let Some(call) = provider.sign_in(&account) else { return Ok(account) };
        let started = self.clock.monotonic();
        let kept = self.tokens.lock().get(name).filter(|(_, end)| started < *end).map(|(token, _)| token.clone());
        if kept.is_some() {
            return Ok(Account { token: kept, ..account });
        }
        // Both bodies may hold secrets in spellings that masking would miss.
        let sent = Sent { body: MASK.into(), ..self.evidence(Operation::SignIn, &call.request, &account) };
        let (received, reading) = self.transmit(provider, &account, call).await;
        if let Some(charge_id) = charge_id {
            let received = Received { body: received.body.as_ref().map(|_| MASK.into()), ..received };
            self.store.write(|tx| Ok(tx.add_reply(tx.add_charge_request(charge_id, &sent)?, &received)?))?;
        }
        let token = match reading.map_err(|failure| provider_failed(failure.message()))? {
            Reading::Done(token) => token.map_err(provider_failed)?,
            Reading::Next(_) => return Err(Error::internal("a sign-in is one request")),
        };
        let end = started + token.lasts.min(LONGEST_TOKEN).saturating_sub(TOKEN_MARGIN);
        self.tokens.lock().insert(name, (token.value.clone(), end));
        Ok(Account { token: Some(token.value), ..account })
    }

    /// The request as the ledger keeps it.
    pub(super) fn evidence(&self, operation: Operation, request: &HttpRequest, account: &Account) -> Sent<Operation> {
        Sent {
            operation,
            method: request.method.into(),
            url: request.url.clone(),
            headers: request.masked_headers(),
            body: account.masked(&request.body),
            at: self.clock.now(),
        }
    }

    /// Returns the reply as the ledger keeps it, and what it means.
    pub(super) async fn transmit<T>(
        &self,
        provider: &dyn Provider,
        account: &Account,
        Call { request, read }: Call<T>,
    ) -> (Received, Result<Reading<T>, Failure>) {
        let rules = provider.rules();
        let (reply, error, reading) = match self.carrier.send(request, rules.request_timeout).await {
            Answer::Whole(reply) => {
                // A provider may quote a key in its complaint, which is shown and stored.
                let reply = HttpReply { body: account.without_keys(&reply.body), ..reply };
                let reading = read(&reply);
                (Some(reply), None, Ok(reading))
            }
            Answer::NotSent(error) => (None, Some(error.clone()), Err(Failure::NotSent(error))),
            Answer::Broken { error, partial } => (partial, Some(error.clone()), Err(Failure::Broken(error))),
        };
        let status = reply.as_ref().map(|reply| reply.status);
        if matches!(status, Some(401 | 403)) {
            self.tokens.lock().remove(rules.name);
        }
        let received = Received {
            status,
            headers: reply.as_ref().map(|reply| masked_headers(&reply.headers, account)).unwrap_or_default(),
            body: reply.map(|reply| account.masked(&reply.body)),
            error,
            at: self.clock.now(),
        };
        (received, reading)
    }

    fn certificate_among(&self, secrets: &Credentials) -> Result<Option<sello_fiscal::ClientTls>> {
        if certificate::leaf(secrets).is_empty() {
            return Ok(None);
        }
        let tls = certificate::client_tls(secrets, ICP_BRASIL_ROOTS, self.clock.now());
        Ok(Some(tls.map_err(|expired| Error::conflict(expired.code, message!("bank-certificate-needed")))?))
    }
}

fn masked_headers(headers: &Headers, account: &Account) -> Headers {
    let mask = |(name, value): &(String, String)| {
        let masked = if name == "set-cookie" { MASK.into() } else { account.masked(value.as_bytes()) };
        (name.clone(), String::from_utf8_lossy(&masked).into_owned())
    };
    headers.iter().map(mask).collect()
}

fn provider_failed(cause: Message) -> Error {
    Error::conflict("provider_failed", cause)
}
