//! `sello serve` in a process of its own, and a client for it.

use std::{path::Path, time::Duration};

use anyhow::{Context, Result, ensure};
use reqwest::{Client, Method};
use serde_json::{Value, json};
use tokio::process::{Child, Command};

use crate::{goods, process};

/// Only stops a run that hangs.
const PATIENCE: Duration = Duration::from_secs(600);

#[derive(Clone)]
pub struct Api {
    client: Client,
    pub url: String,
    key: String,
}

impl Api {
    pub fn new(url: &str, key: &str) -> Result<Self> {
        Ok(Self { client: Client::builder().no_proxy().timeout(PATIENCE).build()?, url: url.into(), key: key.into() })
    }

    pub async fn bytes(&self, method: Method, path: &str, body: Value) -> Result<Vec<u8>> {
        let request = self.client.request(method, format!("{}{path}", self.url)).bearer_auth(&self.key);
        let request = if body.is_null() { request } else { request.body(body.to_string()) };
        let response = request.header("content-type", "application/json").send().await?;
        let (status, bytes) = (response.status(), response.bytes().await?);
        ensure!(status.is_success(), "{path}: {status} {}", String::from_utf8_lossy(&bytes));
        Ok(bytes.into())
    }

    pub async fn send(&self, method: Method, path: &str, body: Value) -> Result<Value> {
        Ok(serde_json::from_slice(&self.bytes(method, path, body).await?)?)
    }

    pub async fn get(&self, path: &str) -> Result<Value> {
        self.send(Method::GET, path, Value::Null).await
    }

    pub async fn post(&self, path: &str, body: Value) -> Result<Value> {
        self.send(Method::POST, path, body).await
    }

    pub async fn sell(&self, order: Value, outcome: &str) -> Result<()> {
        let sale = self.post("/v1/transactions", order).await?;
        ensure!(sale["outcome"] == outcome, "a sale was {}, not {outcome}", sale["outcome"]);
        Ok(())
    }

    pub async fn sell_stamped(&self, dice: &mut fastrand::Rng) -> Result<()> {
        self.sell(goods::order(dice), "stamped").await
    }

    pub async fn until_link(&self, state: &str) -> Result<()> {
        while self.get("/v1/status").await?["link"]["state"] != state {
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
        Ok(())
    }
}

pub struct Server {
    child: Child,
    pub api: Api,
}

pub fn sello(data: &Path) -> Result<Command> {
    let mut command = Command::new(process::binary("sello")?);
    command.arg("--data").arg(data);
    Ok(command)
}

pub async fn new_key(data: &Path) -> Result<String> {
    Ok(String::from_utf8(sello(data)?.args(["key", "create"]).output().await?.stdout)?.trim().to_owned())
}

/// Makes `data` a standing till of the shop behind `home`.
pub async fn join(data: &Path, home: &Api) -> Result<()> {
    let till = home.post("/v1/tills", json!({"name": format!("Lane {}", fastrand::u32(..))})).await?;
    let code =
        home.post(&format!("/v1/tills/{}/sign-in", till["id"].as_str().unwrap_or_default()), Value::Null).await?;
    let joined = sello(data)?.args(["join", &home.url, code["token"].as_str().unwrap_or_default()]).output().await?;
    ensure!(joined.status.success(), "{}", String::from_utf8_lossy(&joined.stderr));
    Ok(())
}

impl Server {
    /// Returns once it can stamp a sale.
    pub async fn start(data: &Path, key: &str) -> Result<Self> {
        let (child, line) = process::start(sello(data)?.args(["serve", "--listen", "127.0.0.1:0"])).await?;
        let api = Api::new(line.strip_prefix("listening on ").context("no address")?, key)?;
        api.until_link("up").await?;
        Ok(Self { child, api })
    }

    pub fn pid(&self) -> Result<u32> {
        self.child.id().context("the server has ended")
    }

    pub async fn stop(mut self) -> Result<()> {
        Command::new("kill").arg(self.pid()?.to_string()).status().await?;
        Ok(self.child.wait().await.map(drop)?)
    }
}
