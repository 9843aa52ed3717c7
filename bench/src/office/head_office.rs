//! The real `sello office`, and the PostgreSQL under it.

use std::{
    net::SocketAddr,
    process::Stdio,
    thread::available_parallelism,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use bytes::Bytes;
use reqwest::Client;
use sello_ledger::Edition;
use serde_json::{Value, json};
use sqlx::{
    PgPool,
    postgres::{PgPoolCopyExt, PgPoolOptions},
};
use tempfile::TempDir;
use tokio::{
    process::{Child, Command},
    task::JoinSet,
};

use crate::process;

const POSTGRES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/postgres");
/// It is on a disk, and open to the user that PostgreSQL runs as.
const DATABASES: &str = "/var/tmp";
/// As docs/office.md advises. Commits stay durable.
const SETTINGS: [&str; 2] = ["--shared_buffers=1GB", "--max_wal_size=8GB"];
/// The signature, no flags and no extension.
const COPY_HEADER: &[u8] = b"PGCOPY\n\xff\r\n\0\0\0\0\0\0\0\0\0";

pub struct HeadOffice {
    pub url: String,
    pub client: Client,
    key: String,
    pool: PgPool,
    process: Child,
    _postgres: Child,
    _folder: TempDir,
}

/// Under a name of its own, each shop has connections of its own.
pub fn host_for(shop: usize) -> String {
    format!("shop-{shop}.localhost")
}

impl HeadOffice {
    pub async fn start(shops: usize) -> Result<Self> {
        let folder = tempfile::tempdir_in(DATABASES)?;
        let mut postgres = Command::new(POSTGRES);
        postgres.arg(folder.path()).args(SETTINGS).stderr(Stdio::null()).kill_on_drop(true);
        let postgres = postgres.spawn()?;
        let database = format!("postgres://sello@localhost/postgres?host={}", folder.path().display());
        let pool = connect(&database).await?;
        sqlx::query("CREATE TABLE copied (bytes bytea)").execute(&pool).await?;
        let office = |arguments: &str| {
            let mut command = Command::new(process::binary("sello")?);
            command.arg("office").args(arguments.split(' ')).env("SELLO_DATABASE", &database);
            Ok::<_, anyhow::Error>(command)
        };
        let key = String::from_utf8(office("key create")?.output().await?.stdout)?.trim().into();
        let (process, line) = process::start(&mut office("serve --listen 127.0.0.1:0")?).await?;
        let url = line.strip_prefix("listening on ").context("no address")?.to_owned();
        let address: SocketAddr = url.trim_start_matches("http://").parse()?;
        let client = (0..shops).fold(Client::builder().no_proxy(), |it, shop| it.resolve(&host_for(shop), address));
        Ok(Self { url, client: client.build()?, key, pool, process, _postgres: postgres, _folder: folder })
    }

    pub fn process_id(&self) -> Result<u32> {
        self.process.id().context("the office has ended")
    }

    /// `route` is such as `GET /v1/board`.
    pub async fn fetch(&self, route: &str, body: Option<Value>) -> Result<Bytes> {
        let (method, path) = route.split_once(' ').context("no method")?;
        let request = self.client.request(method.parse()?, format!("{}{path}", self.url)).bearer_auth(&self.key);
        let response = request.body(body.map(|body| body.to_string()).unwrap_or_default()).send().await?;
        ensure!(response.status().is_success(), "{route}: {}", response.text().await?);
        Ok(response.bytes().await?)
    }

    pub async fn call(&self, route: &str, body: Option<Value>) -> Result<Value> {
        Ok(serde_json::from_slice(&self.fetch(route, body).await?)?)
    }

    async fn token(&self, route: &str, body: Value) -> Result<String> {
        Ok(self.call(route, Some(body)).await?["token"].as_str().context("no token")?.into())
    }

    pub async fn invite(&self) -> Result<String> {
        self.token("POST /v1/invitations", json!({})).await
    }

    pub async fn sign_in_link(&self) -> Result<String> {
        let person = json!({"name": "Manager", "email": "manager@example.com", "role": "manager"});
        Ok(format!("{}/#welcome={}", self.url, self.token("POST /v1/people", person).await?))
    }

    pub async fn edition(&self) -> Result<Edition> {
        let (version, last_item) =
            sqlx::query_as("SELECT version, last_item FROM chains").fetch_one(&self.pool).await?;
        Ok(Edition { version, last_item })
    }

    pub async fn stored_bytes(&self) -> Result<f64> {
        Ok(sqlx::query_scalar("SELECT pg_database_size(current_database())::float8").fetch_one(&self.pool).await?)
    }

    /// A row for each, in binary, into a table with no index. Each core has one connection and commits once.
    pub async fn time_bare_copy(&self, bodies: &[Bytes]) -> Result<Duration> {
        let (start, mut copying) = (Instant::now(), JoinSet::new());
        for share in bodies.chunks(bodies.len().div_ceil(available_parallelism()?.get())) {
            copying.spawn(copy(self.pool.clone(), share.to_vec()));
        }
        copying.join_all().await.into_iter().collect::<Result<()>>()?;
        let taken = start.elapsed();
        sqlx::query("TRUNCATE copied").execute(&self.pool).await?;
        Ok(taken)
    }
}

async fn connect(database: &str) -> Result<PgPool> {
    let start = Instant::now();
    loop {
        match PgPoolOptions::new().connect(database).await {
            Err(_) if start.elapsed() < Duration::from_secs(60) => tokio::time::sleep(Duration::from_millis(100)).await,
            pool => return pool.context("PostgreSQL did not start"),
        }
    }
}

async fn copy(pool: PgPool, bodies: Vec<Bytes>) -> Result<()> {
    let mut copy = pool.copy_in_raw("COPY copied FROM STDIN (FORMAT binary)").await?;
    copy.send(COPY_HEADER).await?;
    for body in bodies {
        copy.send([&1_i16.to_be_bytes()[..], &i32::try_from(body.len())?.to_be_bytes(), &body].concat()).await?;
    }
    copy.send(&(-1_i16).to_be_bytes()[..]).await?;
    copy.finish().await?;
    Ok(())
}
