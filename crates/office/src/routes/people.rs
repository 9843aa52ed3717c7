//! The people who may sign in, and which shops are theirs.

use axum::{Json, extract::State, http::StatusCode};
use sello_api::{
    kit::{Body, Path},
    wire::lists::All,
};
use sello_core::{label, limits, message, text};
use serde::{Deserialize, Serialize};
use sqlx::{PgConnection, Row, postgres::PgRow};
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use super::shops::Invitation;
use crate::{
    changes::Change,
    codes::{self, Purpose},
    database::new_id,
    fault::{Answer, Created, Fault, Result, created},
    office::{App, Routes},
    visitors::{Director, Visitor},
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_people, add_person))
        .routes(routes!(replace_person, remove_person))
        .routes(routes!(invite_person))
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum OfficeRole {
    /// Sees costs. One of all shops changes everything, and one of some sets their prices.
    Manager,
    Viewer,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewPerson {
    pub email: String,
    pub name: String,
    pub role: OfficeRole,
    /// Null for all of the chain's, those to come too.
    pub shop_ids: Option<Vec<Uuid>>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Person {
    pub id: Uuid,
    email: String,
    name: String,
    role: OfficeRole,
    shop_ids: Option<Vec<Uuid>>,
    has_password: bool,
}

#[derive(Serialize, ToSchema)]
struct InvitedPerson {
    #[serde(flatten)]
    person: Person,
    /// With it they choose their password, once and within a week.
    token: String,
}

/// A person's columns, with their shops by id.
macro_rules! shown {
    () => {
        "id, email, name, may_manage, password_hash IS NOT NULL AS has_password,
         CASE WHEN shops IS NOT NULL THEN ARRAY(SELECT id FROM shops s WHERE number = ANY(people.shops)) END AS shop_ids"
    };
}

impl OfficeRole {
    pub(super) fn of(may_manage: bool) -> Self {
        if may_manage { Self::Manager } else { Self::Viewer }
    }
}

impl Person {
    fn from_row(row: &PgRow) -> Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            email: row.try_get("email")?,
            name: row.try_get("name")?,
            role: OfficeRole::of(row.try_get("may_manage")?),
            shop_ids: row.try_get("shop_ids")?,
            has_password: row.try_get("has_password")?,
        })
    }
}

pub(crate) fn checked_email(typed: &str) -> Result<String> {
    let email = text::required(label!("noun-email"), typed, limits::NAME_CHARS)?.to_lowercase();
    let has_both_parts = email.split_once('@').is_some_and(|(name, host)| !name.is_empty() && !host.is_empty());
    if !has_both_parts || email.contains(char::is_whitespace) {
        return Err(Fault::invalid("invalid_email", message!("person-email-invalid")));
    }
    Ok(email)
}

/// Adds them under `id`, or replaces the chain's person who has it.
pub(crate) async fn save(tx: &mut PgConnection, chain_id: Uuid, id: Uuid, new: &NewPerson) -> Result<Person> {
    let email = checked_email(&new.email)?;
    let name = text::required(label!("noun-name"), &new.name, limits::NAME_CHARS)?;
    let shops = match &new.shop_ids {
        None => None,
        Some(ids) => Some(numbers_of(tx, chain_id, ids).await?),
    };
    let sql = concat!(
        "INSERT INTO people (id, chain_id, email, name, may_manage, shops) VALUES ($1, $2, $3, $4, $5, $6)
         ON CONFLICT (id) DO UPDATE SET email = $3, name = $4, may_manage = $5, shops = $6 RETURNING ",
        shown!()
    );
    let query = sqlx::query(sql).bind(id).bind(chain_id).bind(email).bind(name).bind(new.role == OfficeRole::Manager);
    match query.bind(shops).fetch_one(tx).await {
        Err(sqlx::Error::Database(error)) if error.is_unique_violation() => {
            Err(Fault::conflict("email_taken", message!("person-email-taken")))
        }
        saved => Person::from_row(&saved?),
    }
}

async fn numbers_of(db: &mut PgConnection, chain_id: Uuid, ids: &[Uuid]) -> Result<Vec<i32>> {
    let sql =
        "SELECT number FROM unnest($2::uuid[]) AS named (id) LEFT JOIN shops s ON s.id = named.id AND chain_id = $1";
    let numbers: Vec<Option<i32>> = sqlx::query_scalar(sql).bind(chain_id).bind(ids).fetch_all(db).await?;
    if numbers.is_empty() {
        return Err(Fault::invalid("invalid_person", message!("person-needs-shops")));
    }
    numbers.into_iter().collect::<Option<_>>().ok_or(Fault::not_found(label!("noun-chain-shop")))
}

async fn check_is_of_chain(tx: &mut PgConnection, by: &Visitor, id: Uuid) -> Result<()> {
    let query = sqlx::query("SELECT FROM people WHERE chain_id = $1 AND id = $2 FOR UPDATE").bind(by.chain.id).bind(id);
    query.fetch_optional(tx).await?.map(drop).ok_or(Fault::not_found(label!("noun-person")))
}

/// So that the chain is never left without someone who can manage it.
fn check_is_another(by: &Visitor, id: Uuid) -> Result<()> {
    if by.person_id == Some(id) { Err(Fault::conflict("own_rights", message!("person-own-rights"))) } else { Ok(()) }
}

/// By name.
#[utoipa::path(get, path = "/v1/people", responses((status = 200, body = All<Person>)))]
async fn list_people(State(office): State<App>, Director(by): Director) -> Answer<All<Person>> {
    let sql = concat!("SELECT ", shown!(), " FROM people WHERE chain_id = $1 ORDER BY name, id");
    let rows = sqlx::query(sql).bind(by.chain.id).fetch_all(&office.pool).await?;
    Ok(Json(All { data: rows.iter().map(Person::from_row).collect::<Result<_>>()? }))
}

/// Adds a person. Sello sends them nothing: pass the token on.
#[utoipa::path(post, path = "/v1/people", request_body = NewPerson, responses((status = 201, body = InvitedPerson)))]
async fn add_person(Director(by): Director, mut tx: Change, Body(new): Body<NewPerson>) -> Created<InvitedPerson> {
    let person = save(&mut tx, by.chain.id, new_id()?, &new).await?;
    created(InvitedPerson { token: codes::issue(&mut tx, by.chain.id, Purpose::Password(person.id)).await?, person })
}

/// Their rights change at once.
#[utoipa::path(put, path = "/v1/people/{id}", params(("id" = Uuid, Path)), request_body = NewPerson, responses((status = 200, body = Person)))]
async fn replace_person(
    Director(by): Director,
    mut tx: Change,
    Path(id): Path<Uuid>,
    Body(new): Body<NewPerson>,
) -> Answer<Person> {
    check_is_of_chain(&mut tx, &by, id).await?;
    if new.role != OfficeRole::Manager || new.shop_ids.is_some() {
        check_is_another(&by, id)?;
    }
    Ok(Json(save(&mut tx, by.chain.id, id, &new).await?))
}

/// They are signed out at once.
#[utoipa::path(delete, path = "/v1/people/{id}", params(("id" = Uuid, Path)), responses((status = 204)))]
async fn remove_person(Director(by): Director, mut tx: Change, Path(id): Path<Uuid>) -> Result<StatusCode> {
    check_is_of_chain(&mut tx, &by, id).await?;
    check_is_another(&by, id)?;
    sqlx::query("DELETE FROM people WHERE id = $1").bind(id).execute(&mut *tx).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// A token with which they choose a new password.
#[utoipa::path(post, path = "/v1/people/{id}/invitations", params(("id" = Uuid, Path)), responses((status = 201, body = Invitation)))]
async fn invite_person(Director(by): Director, mut tx: Change, Path(id): Path<Uuid>) -> Created<Invitation> {
    check_is_of_chain(&mut tx, &by, id).await?;
    created(Invitation { token: codes::issue(&mut tx, by.chain.id, Purpose::Password(id)).await? })
}
