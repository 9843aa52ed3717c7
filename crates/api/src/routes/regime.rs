//! What the shop's tax regime asks for.

use axum::Json;
use chrono::{DateTime, Utc};
use sello_fiscal::{CustomerForm, forms::Values};
use sello_ledger::blocking;
use sello_shop::{Link, RegimeView, RowWrite, TaxTableView};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{Routes, imports::decoded};
use crate::{
    auth::Caller,
    error::{Answer, Created, created},
    extract::{All, Body},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_regime, save_row))
        .routes(routes!(add_row, change_row))
        .routes(routes!(remove_row))
        .routes(routes!(test_connection))
        .routes(routes!(get_declaration))
        .routes(routes!(get_customer_form))
        .routes(routes!(get_tax_table, import_tax_table))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct FilledRow {
    form: String,
    values: Values,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NamedRow {
    form: String,
    /// The value of its first field.
    name: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct TableUpload {
    /// At most 32 MB, in Base64.
    file: String,
    /// The file's name, which may say what region it is for.
    #[serde(default)]
    name: String,
}

#[derive(Serialize, ToSchema)]
struct ConnectionTest {
    link: Link,
    /// Set while the authority allows no further test. Until then, `link` is what was last known.
    next_test_at: Option<DateTime<Utc>>,
}

/// The regime's forms, what is filled in, and what is still missing.
#[utoipa::path(get, path = "/v1/regime", responses((status = 200, body = RegimeView)))]
async fn get_regime(caller: Caller) -> Answer<RegimeView> {
    Ok(Json(caller.account.regime_view()?))
}

/// Replaces a form's one row. In a list, adds a row or replaces the one with the same first field.
#[utoipa::path(put, path = "/v1/regime", request_body = FilledRow, responses((status = 200, body = RegimeView)))]
async fn save_row(caller: Caller, Body(row): Body<FilledRow>) -> Answer<RegimeView> {
    caller.account.save_form_row(&row.form, &row.values, RowWrite::AddOrReplace, &caller.name).await?;
    get_regime(caller).await
}

/// Adds a row; 409 if there is one with the same first field, whatever its case or accents.
#[utoipa::path(post, path = "/v1/regime/rows", request_body = FilledRow, responses((status = 201, body = RegimeView)))]
async fn add_row(caller: Caller, Body(row): Body<FilledRow>) -> Created<RegimeView> {
    caller.account.save_form_row(&row.form, &row.values, RowWrite::Add, &caller.name).await?;
    created(caller.account.regime_view()?)
}

/// Changes the fields that are given, and empties those given empty. In a list, the first field names the row.
#[utoipa::path(patch, path = "/v1/regime/rows", request_body = FilledRow, responses((status = 200, body = RegimeView)))]
async fn change_row(caller: Caller, Body(row): Body<FilledRow>) -> Answer<RegimeView> {
    caller.account.save_form_row(&row.form, &row.values, RowWrite::Change, &caller.name).await?;
    get_regime(caller).await
}

/// Removes a row from a list.
#[utoipa::path(post, path = "/v1/regime/remove", request_body = NamedRow, responses((status = 200, body = RegimeView)))]
async fn remove_row(caller: Caller, Body(row): Body<NamedRow>) -> Answer<RegimeView> {
    caller.account.remove_form_row(&row.form, &row.name, &caller.name)?;
    get_regime(caller).await
}

/// Asks the authority whether it is up and takes the shop's credentials.
#[utoipa::path(post, path = "/v1/regime/test", responses((status = 200, body = ConnectionTest)))]
async fn test_connection(Caller { account, .. }: Caller) -> Answer<ConnectionTest> {
    Ok(Json(ConnectionTest { link: account.test_connection().await?, next_test_at: account.next_probe_at() }))
}

/// The statement that the regime's law wants within everyone's reach, line by line. Empty if it wants none.
#[utoipa::path(get, path = "/v1/declaration", responses((status = 200, body = All<String>)))]
async fn get_declaration(caller: Caller) -> Answer<All<String>> {
    Ok(Json(All { data: caller.account.regime_view()?.declaration }))
}

/// What the regime takes as a customer's id, and when it needs their address.
#[utoipa::path(get, path = "/v1/customer-form", responses((status = 200, body = CustomerForm)))]
async fn get_customer_form(caller: Caller) -> Json<CustomerForm> {
    Json(caller.account.regime.rules().customer_form)
}

/// The published table that the regime looks products up in; 404 if it has none.
#[utoipa::path(get, path = "/v1/regime/table", responses((status = 200, body = TaxTableView)))]
async fn get_tax_table(caller: Caller) -> Answer<TaxTableView> {
    Ok(Json(caller.account.tax_table()?))
}

/// Replaces that table whole, or answers 400 and changes nothing.
#[utoipa::path(put, path = "/v1/regime/table", request_body = TableUpload, responses((status = 200, body = TaxTableView)))]
async fn import_tax_table(caller: Caller, Body(upload): Body<TableUpload>) -> Answer<TaxTableView> {
    Ok(Json(blocking(|| caller.account.import_tax_table(&upload.name, &decoded(upload.file)?, &caller.name))?))
}
