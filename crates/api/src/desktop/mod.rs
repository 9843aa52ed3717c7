//! The window's way in: the same router without a socket or a key, and a few routes that only the window has.

mod remote;
mod routes;

use std::sync::Arc;

use axum::{
    Router,
    extract::Request,
    http::{HeaderMap, Method},
    middleware::{self, Next},
    response::{IntoResponse, Response},
};
use parking_lot::Mutex;
use sello_shop::{Account, Error, Result, Seat, Seller, Shop};
use tower::ServiceExt;
use uuid::Uuid;

use self::remote::Remote;
#[cfg(test)]
pub(crate) use self::routes::routes;
use crate::{
    Assets, Listen, Listening,
    error::ApiError,
    language, listen,
    rights::{MANAGER_PIN_HEADER, Terminal},
};

const SERVER: &str = "/desktop/server";
const WHOLE_MACHINE: [&str; 5] =
    [SERVER, "/desktop/restore", "/desktop/listener", "/desktop/master-key", "/v1/backups"];
const LISTENER: &str = "listener";
/// The shop that the window showed last.
const OPEN_SHOP: &str = "open_shop";

#[derive(Clone)]
pub struct Desktop {
    shop: Shop,
    assets: Assets,
    /// The first tenant, if none is named.
    tenant_id: Arc<Mutex<Option<Uuid>>>,
    remote: Arc<Mutex<Option<Remote>>>,
    api: Router,
    /// `Err` holds why a listener that is switched on did not start.
    listener: Arc<tokio::sync::Mutex<Option<Result<Listening, String>>>>,
}

impl Desktop {
    /// Starts the listener too, if it was left switched on.
    pub fn new(shop: Shop, assets: Assets, tenant_id: Option<Uuid>) -> Result<Self> {
        let listener = saved_listener(&shop, assets)?;
        Ok(Self {
            api: crate::router(shop.clone(), assets),
            listener: Arc::new(listener.into()),
            tenant_id: Arc::new(tenant_id.or(shop.ledger().read(|db| db.setting(Uuid::nil(), OPEN_SHOP))?).into()),
            remote: Arc::new(Remote::load(shop.folder()?).into()),
            shop,
            assets,
        })
    }

    pub async fn call(&self, mut request: Request) -> Response {
        let (path, remote) = (request.uri().path(), self.remote.lock().clone());
        if request.method() != Method::GET
            && let Err(refusal) = self.guard_machine(path, request.headers(), remote.as_ref()).await
        {
            return refusal;
        }
        let router = match (self.terminal(), remote) {
            (_, Some(_)) if path == SERVER => self.own_routes(None),
            (Ok(terminal), _) if path.starts_with("/desktop/") => self.own_routes(terminal),
            (_, Some(remote)) => translated(Router::new().fallback(async move |request| remote.forward(request).await)),
            (Ok(Some(terminal)), _) => {
                request.extensions_mut().insert(terminal);
                self.api.clone()
            }
            (Ok(None), _) if path == "/setup" => self.api.clone(),
            (Ok(None), _) => {
                return ApiError::from(Error::conflict("no_shop", "There is no shop here yet.")).into_response();
            }
            (Err(error), _) => return ApiError::from(error).into_response(),
        };
        router.oneshot(request).await.into_response()
    }

    /// What concerns the whole machine is for the server's manager while the window is paired, and otherwise for a
    /// manager of any shop that has one, even while a shop without staff is open.
    async fn guard_machine(&self, path: &str, headers: &HeaderMap, remote: Option<&Remote>) -> Result<(), Response> {
        let refusal = match remote {
            Some(remote) if path == SERVER => return remote.refusal_of_manager(headers).await.map_or(Ok(()), Err),
            None if WHOLE_MACHINE.contains(&path) => self.check_neighbours(headers).err(),
            _ => None,
        };
        let Some(refusal) = refusal else { return Ok(()) };
        let mut response = ApiError::from(refusal).into_response();
        if let Some(language) = language::asked_in(headers) {
            response = language::in_language(response, language).await;
        }
        Err(response)
    }

    fn check_neighbours(&self, headers: &HeaderMap) -> Result<()> {
        let has_staff = |account: &Account| account.read(|db| Ok(!db.staff(account.id)?.is_empty()));
        if self.terminal()?.map_or(Ok(true), |open| has_staff(&open.account))? {
            return Ok(());
        }
        let mut verdict = Ok(());
        for tenant_id in self.shop.tenant_ids()? {
            let account = self.shop.account(tenant_id)?;
            if has_staff(&account)? {
                verdict = match headers.get(MANAGER_PIN_HEADER).and_then(|pin| pin.to_str().ok()) {
                    Some(pin) => account.manager_with_pin(None, pin).map(drop),
                    None => Seller { may_manage: false, ..Seller::program("", None) }.needs_manager("This"),
                };
                if verdict.is_ok() {
                    break;
                }
            }
        }
        verdict
    }

    /// They need a manager, once there is a shop to have one.
    fn own_routes(&self, terminal: Option<Terminal>) -> Router {
        let guard = move |request: Request, next: Next| {
            let is_open = request.method() == "GET" && request.uri().path() == SERVER;
            let admitted = terminal
                .as_ref()
                .filter(|_| !is_open)
                .map(|it| it.admit(request.method(), "", request.headers()))
                .transpose();
            async move { Ok::<_, ApiError>(admitted.map(|_| next.run(request))?.await) }
        };
        translated(Router::from(routes::routes()).with_state(self.clone()).layer(middleware::from_fn(guard)))
    }

    pub async fn stop(&self) {
        self.close_listener().await;
        self.shop.stop().await;
    }

    fn terminal(&self) -> Result<Option<Terminal>> {
        let chosen = *self.tenant_id.lock();
        let Some(tenant_id) = chosen.or(self.shop.tenant_ids()?.first().copied()) else { return Ok(None) };
        Ok(Some(Terminal {
            account: self.shop.account(tenant_id)?,
            seat: Seat::default(),
            name: "Desktop till".into(),
        }))
    }

    fn open_shop(&self, tenant_id: Uuid) -> Result<()> {
        self.shop.account(tenant_id)?;
        self.shop.ledger().write(|tx| tx.set_setting(Uuid::nil(), OPEN_SHOP, &tenant_id))?;
        let before = self.terminal()?;
        *self.tenant_id.lock() = Some(tenant_id);
        // Locking the shop that is left also ends the window's long poll on it.
        before.map_or(Ok(()), |left| left.account.lock_till(Seat::default()))
    }

    async fn close_listener(&self) {
        if let Some(Ok(listening)) = self.listener.lock().await.take() {
            listening.stop().await;
        }
    }
}

/// Starts the listener as it was last switched on, if it was.
fn saved_listener(shop: &Shop, assets: Assets) -> Result<Option<Result<Listening, String>>> {
    let saved: Option<Listen> = shop.ledger().read(|db| db.setting(Uuid::nil(), LISTENER))?;
    Ok(saved.map(|options| listen(shop.clone(), assets, &options).map_err(|error| error.to_string())))
}

fn translated(router: Router) -> Router {
    router.layer(middleware::from_fn(language::translate))
}
