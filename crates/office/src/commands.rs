//! What whoever can reach the database may do: found a chain, and let its first key, person or shop in.

use sello_core::{language::Language, message};
use sello_ledger::KeyAccess;
use sello_shop::NewChain;
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use crate::{
    chains::Chain,
    codes::{self, Purpose},
    database::{self, Lock, lock, new_id},
    fault::{Fault, Result},
    keys,
    routes::people::{self, NewPerson, OfficeRole, checked_email},
    shops::Shop,
};

pub struct Commands(PgPool);

/// `id` may be left out when there is one chain. If there is none, it is founded.
async fn chosen(tx: &mut PgConnection, id: Option<Uuid>) -> Result<Chain> {
    if let Some(id) = id {
        return Chain::read(tx, id).await;
    }
    lock(tx, Lock::Founding, &[]).await?;
    match Chain::all(&mut *tx).await?.as_slice() {
        [only] => Ok(only.clone()),
        [] => {
            let name = message!("chain-first-name").to_string();
            let chain = NewChain {
                name,
                regime: sello_fiscal::demo::NAME.into(),
                time_zone: String::new(),
                language: Language::default(),
            };
            Chain::save(tx, None, &chain).await
        }
        _ => Err(Fault::invalid("which_chain", message!("chain-which"))),
    }
}

impl Commands {
    /// Migrates the database first.
    pub async fn open(url: &str) -> Result<Self> {
        database::open(url, 1).await.map(Self)
    }

    pub async fn add_chain(&self, chain: &NewChain) -> Result<Uuid> {
        Ok(Chain::save(&mut *self.0.acquire().await?, None, chain).await?.id)
    }

    /// Oldest first.
    pub async fn chains(&self) -> Result<Vec<(Uuid, NewChain)>> {
        Ok(Chain::all(&self.0).await?.into_iter().map(|chain| (chain.id, chain.settings)).collect())
    }

    /// The shops hear of a new name. What is left out stays as it is.
    pub async fn change_chain(
        &self,
        id: Option<Uuid>,
        name: Option<String>,
        time_zone: Option<String>,
        language: Option<Language>,
    ) -> Result<()> {
        let mut tx = self.0.begin().await?;
        let Chain { id, settings: old, .. } = chosen(&mut tx, id).await?;
        let new = NewChain {
            name: name.unwrap_or(old.name),
            time_zone: time_zone.unwrap_or(old.time_zone),
            language: language.unwrap_or(old.language),
            regime: old.regime,
        };
        Chain::save(&mut tx, Some(id), &new).await?;
        Ok(tx.commit().await?)
    }

    pub async fn create_key(&self, chain_id: Option<Uuid>, name: &str, access: KeyAccess) -> Result<String> {
        let mut tx = self.0.begin().await?;
        let chain = chosen(&mut tx, chain_id).await?;
        let issued = keys::issue(&mut tx, &chain, name, access, None).await?;
        tx.commit().await?;
        Ok(issued.key)
    }

    /// For a new shop, or for rebuilding the one that is `lost`.
    pub async fn invite(&self, chain_id: Option<Uuid>, lost: Option<Uuid>) -> Result<String> {
        let mut tx = self.0.begin().await?;
        let chain = chosen(&mut tx, chain_id).await?;
        let purpose = match lost {
            Some(id) => Purpose::Rebuilding(Shop::of_chain(&mut *tx, chain.id, id).await?.number),
            None => Purpose::Enrolling,
        };
        let code = codes::issue(&mut tx, chain.id, purpose).await?;
        tx.commit().await?;
        Ok(code)
    }

    /// Makes them a manager of all shops, whether or not they are new. Returns the token for choosing a password.
    pub async fn add_director(&self, chain_id: Option<Uuid>, email: &str, name: Option<String>) -> Result<String> {
        let mut tx = self.0.begin().await?;
        let (chain, email) = (chosen(&mut tx, chain_id).await?, checked_email(email)?);
        let query = sqlx::query_as("SELECT id, name FROM people WHERE chain_id = $1 AND email = $2")
            .bind(chain.id)
            .bind(&email);
        let (id, known_name): (Uuid, String) =
            query.fetch_optional(&mut *tx).await?.unwrap_or((new_id()?, email.clone()));
        let new = NewPerson { email, name: name.unwrap_or(known_name), role: OfficeRole::Manager, shop_ids: None };
        people::save(&mut tx, chain.id, id, &new).await?;
        let token = codes::issue(&mut tx, chain.id, Purpose::Password(id)).await?;
        tx.commit().await?;
        Ok(token)
    }
}
