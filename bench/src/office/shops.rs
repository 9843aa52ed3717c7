//! A simulated shop. It sends a model's records under its own ids, hashed anew, and listens as a real one does.

use std::{collections::BTreeMap, sync::Arc};

use anyhow::{Context, Result, ensure};
use bytes::Bytes;
use parking_lot::Mutex;
use sello_ledger::{Edition, Parcel};
use sello_shop::link::{self, Inquiry, Item, Receipt, Update, Welcome};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tokio::sync::watch;
use uuid::Uuid;

use super::{
    head_office::{HeadOffice, host_for},
    models::{Model, Pace, id_in},
};

const TOWNS: [&str; 8] = ["Madrid", "Sevilla", "A Coruña", "Bilbao", "Málaga", "València", "Cáceres", "Zaragoza"];
const SHOPS_PER_TAXPAYER: usize = 25;

pub struct Shop {
    pub id: Uuid,
    number: usize,
    office: Arc<HeadOffice>,
    model: Arc<Model>,
    key: String,
    edition: Mutex<Edition>,
    made: Mutex<Made>,
    /// The last that came down, in cents.
    price: watch::Sender<i64>,
}

/// How far its batches have been made.
#[derive(Default)]
struct Made {
    batches: usize,
    position: i64,
    hash: [u8; 32],
}

pub struct Batch {
    pub body: Bytes,
    /// The office is to have this many records afterwards.
    position: i64,
}

/// A parcel's first line.
#[derive(Serialize, Deserialize)]
struct Heading {
    follows: BTreeMap<Uuid, (i64, String)>,
    links: Vec<(Link, usize, Value)>,
}

#[derive(Serialize, Deserialize)]
struct Link {
    tenant_id: Uuid,
    node_id: Uuid,
    position: i64,
    kind: String,
    version: u32,
    hash: String,
    begins_commit: bool,
}

impl Made {
    /// As docs/journal.md says.
    fn chain(&mut self, heading: &mut Heading, mut bodies: &[u8]) -> Result<()> {
        heading.follows.values_mut().for_each(|(_, hash)| *hash = hex::encode(self.hash));
        for (link, length, _) in &mut heading.links {
            let hasher = Sha256::new_with_prefix(self.hash).chain_update(link.tenant_id).chain_update(link.node_id);
            let hasher = hasher.chain_update(link.position.to_be_bytes()).chain_update(link.version.to_be_bytes());
            let body = Sha256::digest(bodies.split_off(..*length).context("a body is missing")?);
            (self.position, self.hash) =
                (link.position, hasher.chain_update(body).chain_update(&link.kind).finalize().into());
            link.hash = hex::encode(self.hash);
        }
        Ok(())
    }
}

impl Shop {
    /// It starts with the catalogue that the chain has now.
    pub async fn enrol(office: Arc<HeadOffice>, model: Arc<Model>, number: usize, edition: Edition) -> Result<Self> {
        let (id, key, edition) = (id_in(number, model.shop_id), office.invite().await?, Mutex::new(edition));
        let shop =
            Self { id, number, office, model, key, edition, made: Mutex::default(), price: watch::Sender::new(0) };
        let application = json!({"shop_id": id, "first_hash": id, "card": shop.card(), "products": []});
        let Welcome { key, .. } = shop.call(link::ENROL, application.to_string().into()).await?;
        shop.office.call(&format!("PATCH /v1/shops/{id}"), Some(json!({"group": shop.town()}))).await?;
        Ok(Self { key, ..shop })
    }

    fn town(&self) -> &'static str {
        TOWNS[self.number % TOWNS.len()]
    }

    fn card(&self) -> Value {
        json!({
            "name": format!("Corner Market {} {}", self.town(), self.number / TOWNS.len() + 1),
            "tax_id": format!("B{:08}", 1 + self.number / SHOPS_PER_TAXPAYER),
            "regime": "demo", "environment": "sandbox", "currency": "EUR", "time_zone": "Europe/Madrid",
            "release": env!("CARGO_PKG_VERSION"), "node_id": id_in(self.number, self.model.node_id),
            "version": self.edition.lock().version, "series": null, "max_attempts": 100,
            "is_authority_down": self.model.is_authority_down, "notices": [],
        })
    }

    async fn call<T: DeserializeOwned>(&self, path: &str, body: Bytes) -> Result<T> {
        let url = self.office.url.replace("127.0.0.1", &host_for(self.number)) + path;
        let response = self.office.client.post(url).bearer_auth(&self.key).body(body).send().await?;
        ensure!(response.status().is_success(), "{path}: {}", response.text().await?);
        Ok(serde_json::from_slice(&response.bytes().await?)?)
    }

    fn dispatch(&self, position: i64, summary: &[u8], parcel: &[&[u8]]) -> Bytes {
        let opening = format!(r#"{{"card":{},"position":{position},"secrets":null,"summary":"#, self.card());
        [&[opening.as_bytes(), summary, b"}\n"], parcel].concat().concat().into()
    }

    /// `None` once it has no more at that pace.
    pub fn next_batch(&self, pace: Pace) -> Option<Result<Batch>> {
        let pattern = self.model.patterns.get(self.made.lock().batches).filter(|it| it.pace == pace)?;
        Some(self.hash_anew(&pattern.with_ids_of(self.number)))
    }

    fn hash_anew(&self, bytes: &[u8]) -> Result<Batch> {
        let parts = Vec::from_iter(bytes.splitn(3, |byte| *byte == b'\n'));
        let [summary, heading, bodies] = parts.try_into().ok().context("a pattern is damaged")?;
        let (mut heading, mut made) = (serde_json::from_slice(heading)?, self.made.lock());
        made.chain(&mut heading, bodies)?;
        made.batches += 1;
        let body = self.dispatch(made.position, summary, &[&serde_json::to_vec(&heading)?, b"\n", bodies]);
        Ok(Batch { body, position: made.position })
    }

    pub async fn send(&self, Batch { body, position }: Batch) -> Result<()> {
        let receipt: Receipt = self.call(link::BATCHES, body).await?;
        ensure!(receipt.heads.records() == position, "the office did not take a batch");
        Ok(())
    }

    /// Returns only if a call fails.
    pub async fn listen(self: Arc<Self>) -> Result<()> {
        let mut dealt_with = None;
        loop {
            let inquiry = Inquiry { has: *self.edition.lock(), dealt_with };
            let update: Update = self.call(link::UPDATES, serde_json::to_vec(&inquiry)?.into()).await?;
            for delivered in update.items {
                if let Item::Product(listing) = delivered.item {
                    self.price.send_replace(listing.price.map_or(0, |price| price.0));
                }
            }
            (*self.edition.lock(), dealt_with) = (update.edition, Some(update.mail));
            // A shop with nothing to send still calls twice a minute, and tells of a new version.
            let position = self.made.lock().position;
            let sign_of_life = self.dispatch(position, b"{}", &[&Parcel::default().to_bytes()?]);
            self.call::<Receipt>(link::BATCHES, sign_of_life).await?;
        }
    }

    pub async fn until_priced(&self, cents: i64) -> Result<()> {
        self.price.subscribe().wait_for(|price| *price == cents).await?;
        Ok(())
    }
}
