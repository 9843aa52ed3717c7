//! Who is calling the office's API, and which shops they may see. Every route is closed unless it is listed as public.

use axum::{
    extract::{FromRequestParts, MatchedPath, Request, State},
    http::{Extensions, HeaderMap, StatusCode, request::Parts},
    middleware::Next,
    response::Response,
};
use sello_api::{
    kit::{ApiError, PUBLIC_ROUTES, Query, Visit, asked_in, bearer_key},
    wire::reader::Reader,
};
use sello_core::{actor::Agent, label, language::Language, message};
use sello_shop::{Operator, hash_of_key};
use serde::Deserialize;
use sqlx::{PgExecutor, Row};
use utoipa::IntoParams;
use uuid::Uuid;

use crate::{
    chains::Chain,
    fault::{Fault, Result},
    office::{App, Office},
    shops::Shop,
};

/// A program with one of the chain's keys, or a person who has signed in.
#[derive(Clone)]
pub(crate) struct Visitor {
    pub chain: Chain,
    pub key_id: Uuid,
    pub person_id: Option<Uuid>,
    pub agent: Agent,
    /// Sees costs, and may change what concerns only their shops.
    pub may_manage: bool,
    /// By number. `None` for all of the chain's.
    pub shops: Option<Vec<i32>>,
    pub language: Language,
}

/// A visitor who may manage all of the chain.
pub(crate) struct Director(pub Visitor);

/// A visitor, narrowed to the shop that the request names, if it names one.
pub(crate) struct Viewer {
    pub visitor: Visitor,
    pub shop: Option<Shop>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct OneShop {
    /// For that shop alone.
    pub shop_id: Option<Uuid>,
}

pub(crate) fn bearer(headers: &HeaderMap) -> Result<&str> {
    Ok(bearer_key(headers).ok_or_else(|| ApiError::unauthorized(message!("key-missing")))?)
}

/// Its connection is no longer one of the few that strangers may have.
pub(crate) fn welcome(request: &Extensions) {
    if let Some(visit) = request.get::<Visit>() {
        visit.stop_counting();
    }
}

pub(crate) async fn identify(State(office): State<App>, request: Request, next: Next) -> Result<Response> {
    let (mut head, body) = request.into_parts();
    let is_public = match head.extensions.get::<MatchedPath>() {
        Some(route) => PUBLIC_ROUTES.contains(&route.as_str()),
        None => !head.uri.path().starts_with("/v1"),
    };
    if !is_public {
        let visitor = Visitor::with_key(&office, &head).await?;
        welcome(&head.extensions);
        head.extensions.insert(visitor);
    }
    Ok(next.run(Request::from_parts(head, body)).await)
}

impl Visitor {
    async fn with_key(office: &Office, head: &Parts) -> Result<Self> {
        let sql = "SELECT k.id, k.chain_id, person_id, coalesce(p.name, k.name) AS name, ends_with,
                          coalesce(p.may_manage, k.may_manage) AS may_manage, shops
                   FROM keys k LEFT JOIN people p ON p.id = person_id
                   WHERE hash = $1 AND revoked_at IS NULL AND coalesce(expires_at > now(), true)";
        let found = sqlx::query(sql).bind(hash_of_key(bearer(&head.headers)?)).fetch_optional(&office.pool).await?;
        let row = found.ok_or_else(|| office.failed_logins.refuse(&head.extensions, message!("key-unknown")))?;
        let (key_id, person_id, name) = (row.try_get("id")?, row.try_get("person_id")?, row.try_get("name")?);
        Ok(Self {
            chain: Chain::read(&office.pool, row.try_get("chain_id")?).await?,
            key_id,
            person_id,
            agent: match person_id {
                Some(id) => Agent::Staff { id, name },
                None => Agent::Key { id: key_id, name, ends_with: row.try_get("ends_with")? },
            },
            may_manage: row.try_get("may_manage")?,
            shops: row.try_get("shops")?,
            language: asked_in(&head.headers),
        })
    }

    pub fn is_director(&self) -> bool {
        self.may_manage && self.shops.is_none()
    }

    pub fn check_manages(&self) -> Result<()> {
        match (self.may_manage, self.person_id) {
            (true, _) => Ok(()),
            (false, None) => {
                Err(ApiError::new(StatusCode::FORBIDDEN, "read_only_key", message!("key-read-only")).into())
            }
            (false, Some(_)) => Err(no_right()),
        }
    }

    pub fn check_directs(&self) -> Result<()> {
        self.check_manages()?;
        if self.is_director() { Ok(()) } else { Err(no_right()) }
    }

    /// One that is not theirs to see is not found.
    pub async fn shop(&self, db: impl PgExecutor<'_>, id: Uuid) -> Result<Shop> {
        let shop = Some(Shop::of_chain(db, self.chain.id, id).await?);
        let is_theirs = |shop: &Shop| self.shops.as_ref().is_none_or(|shops| shops.contains(&shop.number));
        shop.filter(is_theirs).ok_or(Fault::not_found(label!("noun-chain-shop")))
    }

    pub fn operator(&self) -> Operator {
        Operator::at_office(self.agent.clone(), self.may_manage)
    }

    pub fn reader(&self) -> Reader {
        Reader { language: self.language, sees_costs: self.may_manage, ..Reader::OUTSIDER }
    }
}

fn no_right() -> Fault {
    ApiError::new(StatusCode::FORBIDDEN, "no_right", message!("office-no-right")).into()
}

impl Viewer {
    pub fn chain(&self) -> &Chain {
        &self.visitor.chain
    }

    /// By number. `None` for all of the chain's.
    pub fn shops(&self) -> Option<&[i32]> {
        self.shop.as_ref().map(|shop| std::slice::from_ref(&shop.number)).or(self.visitor.shops.as_deref())
    }

    /// The shop's, or else the chain's.
    pub fn time_zone(&self) -> chrono_tz::Tz {
        self.shop.as_ref().and_then(|shop| shop.card.time_zone.parse().ok()).unwrap_or(self.chain().profile.time_zone)
    }
}

impl FromRequestParts<App> for Visitor {
    type Rejection = Fault;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        Ok(parts.extensions.get().cloned().ok_or_else(|| ApiError::unauthorized(message!("route-needs-key")))?)
    }
}

impl FromRequestParts<App> for Director {
    type Rejection = Fault;

    async fn from_request_parts(parts: &mut Parts, office: &App) -> Result<Self> {
        let visitor = Visitor::from_request_parts(parts, office).await?;
        visitor.check_directs().map(|()| Self(visitor))
    }
}

impl FromRequestParts<App> for Viewer {
    type Rejection = Fault;

    async fn from_request_parts(parts: &mut Parts, office: &App) -> Result<Self> {
        let visitor = Visitor::from_request_parts(parts, office).await?;
        let Query(OneShop { shop_id }) = Query::from_request_parts(parts, office).await?;
        let Some(id) = shop_id else { return Ok(Self { visitor, shop: None }) };
        Ok(Self { shop: Some(visitor.shop(&office.pool, id).await?), visitor })
    }
}
