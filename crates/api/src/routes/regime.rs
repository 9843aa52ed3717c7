//! What the shop's tax regime asks for.

use axum::Json;
use chrono::{DateTime, Utc};
use sello_core::language::Language;
use sello_fiscal::forms::Values;
use sello_ledger::blocking;
use sello_shop::{Manager, Operator, Result, RowWrite, Tenant, Viewer};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    app::Routes,
    caller::Caller,
    error::{Answer, Created, created},
    extract::{Body, decode_file},
    routing::routes,
    wire::{
        lists::All,
        regime::{AuthorityLink, CustomerForm, Regime, TaxTable},
    },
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
    link: AuthorityLink,
    /// Set while the authority allows no further test. Until then, `link` is what was last known.
    next_test_at: Option<DateTime<Utc>>,
}

fn regime(tenant: &Tenant, by: &Viewer, language: Language) -> Result<Regime> {
    Ok(Regime::of(tenant.regime.rules(), tenant.regime_forms.state(by)?, language))
}

impl FilledRow {
    async fn save(&self, how: RowWrite, caller: &Caller<Manager>) -> Result<Regime> {
        caller.tenant.regime_forms.save_row(&self.form, &self.values, how, &caller.by).await?;
        regime(&caller.tenant, &caller.by, caller.language)
    }
}

/// The regime's forms, what is filled in, and what is still missing.
#[utoipa::path(get, path = "/v1/regime", responses((status = 200, body = Regime)))]
async fn get_regime(caller: Caller<Viewer>) -> Answer<Regime> {
    Ok(Json(regime(&caller.tenant, &caller.by, caller.language)?))
}

/// Replaces a form's one row. In a list, adds a row or replaces the one with the same first field.
#[utoipa::path(put, path = "/v1/regime", request_body = FilledRow, responses((status = 200, body = Regime)))]
async fn save_row(caller: Caller<Manager>, Body(row): Body<FilledRow>) -> Answer<Regime> {
    Ok(Json(row.save(RowWrite::AddOrReplace, &caller).await?))
}

/// Adds a row; 409 if there is one with the same first field, whatever its case or accents.
#[utoipa::path(post, path = "/v1/regime/rows", request_body = FilledRow, responses((status = 201, body = Regime)))]
async fn add_row(caller: Caller<Manager>, Body(row): Body<FilledRow>) -> Created<Regime> {
    created(row.save(RowWrite::Add, &caller).await?)
}

/// Changes the fields that are given, and empties those given empty. In a list, the first field names the row.
#[utoipa::path(patch, path = "/v1/regime/rows", request_body = FilledRow, responses((status = 200, body = Regime)))]
async fn change_row(caller: Caller<Manager>, Body(row): Body<FilledRow>) -> Answer<Regime> {
    Ok(Json(row.save(RowWrite::Change, &caller).await?))
}

/// Removes a row from a list.
#[utoipa::path(post, path = "/v1/regime/remove", request_body = NamedRow, responses((status = 200, body = Regime)))]
async fn remove_row(caller: Caller<Manager>, Body(row): Body<NamedRow>) -> Answer<Regime> {
    caller.tenant.regime_forms.remove_row(&row.form, &row.name, &caller.by)?;
    Ok(Json(regime(&caller.tenant, &caller.by, caller.language)?))
}

/// Asks the authority whether it is up and takes the shop's credentials.
#[utoipa::path(post, path = "/v1/regime/test", responses((status = 200, body = ConnectionTest)))]
async fn test_connection(caller: Caller<Manager>) -> Answer<ConnectionTest> {
    let test = caller.tenant.regime_forms.test_connection(&caller.by).await?;
    Ok(Json(ConnectionTest { link: AuthorityLink::of(test.link, caller.language), next_test_at: test.next_test_at }))
}

/// The statement that the regime's law wants within everyone's reach, line by line. Empty if it wants none.
#[utoipa::path(get, path = "/v1/declaration", responses((status = 200, body = All<String>)))]
async fn get_declaration(caller: Caller<Operator>) -> Answer<All<String>> {
    Ok(Json(All { data: caller.tenant.regime_forms.declaration()? }))
}

/// What the regime takes as a customer's id, and when it needs their address.
#[utoipa::path(get, path = "/v1/customer-form", responses((status = 200, body = CustomerForm)))]
async fn get_customer_form(caller: Caller<Operator>) -> Json<CustomerForm> {
    Json(CustomerForm::of(caller.tenant.regime.rules().customer_form, caller.language))
}

/// The published table that the regime looks products up in; 404 if it has none.
#[utoipa::path(get, path = "/v1/regime/table", responses((status = 200, body = TaxTable)))]
async fn get_tax_table(caller: Caller<Viewer>) -> Answer<TaxTable> {
    Ok(Json(TaxTable::of(caller.tenant.tax_tables.state(&caller.by)?, caller.language)))
}

/// Replaces that table whole, or answers 400 and changes nothing.
#[utoipa::path(put, path = "/v1/regime/table", request_body = TableUpload, responses((status = 200, body = TaxTable)))]
async fn import_tax_table(caller: Caller<Manager>, Body(upload): Body<TableUpload>) -> Answer<TaxTable> {
    let state = blocking(|| caller.tenant.tax_tables.import(&upload.name, &decode_file(upload.file)?, &caller.by))?;
    Ok(Json(TaxTable::of(state, caller.language)))
}
