//! The shop's accounts with payment providers, the terminal of the caller's till, and the practice terminal's controls.

use axum::{Json, http::StatusCode};
use sello_demo_authority::terminal::{Taken, TerminalFaults};
use sello_fiscal::forms::Values;
use sello_shop::{Manager, Operator, Viewer};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    app::Routes,
    caller::Caller,
    error::{Answer, ApiError},
    extract::{Body, Path},
    routing::routes,
    wire::{
        lists::All,
        payment_settings::{CardReader, NewTerminal, PaymentAccount, Terminal},
    },
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_payment_accounts))
        .routes(routes!(save_payment_account, remove_payment_account))
        .routes(routes!(test_payment_account))
        .routes(routes!(list_card_readers))
        .routes(routes!(get_terminal, set_terminal, remove_terminal))
        .routes(routes!(get_terminal_faults, set_terminal_faults))
        .routes(routes!(list_practice_charges))
}

#[derive(Serialize, ToSchema)]
struct TillTerminal {
    terminal: Option<Terminal>,
}

fn accounts(caller: &Caller<Manager>) -> Answer<All<PaymentAccount>> {
    let accounts = caller.tenant.payment_accounts.list(&caller.by)?;
    Ok(Json(All::new(accounts, |account| PaymentAccount::of(account, caller.language))))
}

/// Each account that the shop may have, with its form.
#[utoipa::path(get, path = "/v1/payment-accounts", responses((status = 200, body = All<PaymentAccount>)))]
async fn list_payment_accounts(caller: Caller<Manager>) -> Answer<All<PaymentAccount>> {
    accounts(&caller)
}

/// Saves its form whole, and contacts nobody. A secret that is left out stays, unless the merchant or an address changes.
#[utoipa::path(put, path = "/v1/payment-accounts/{provider}", params(("provider" = String, Path)), request_body = Values,
    responses((status = 200, body = All<PaymentAccount>)))]
async fn save_payment_account(
    caller: Caller<Manager>,
    Path(provider): Path<String>,
    Body(values): Body<Values>,
) -> Answer<All<PaymentAccount>> {
    caller.tenant.payment_accounts.save(&provider, &values, &caller.by)?;
    accounts(&caller)
}

/// Removes it, with its secrets and its tills' readers. 409 while one of its charges is unsettled.
#[utoipa::path(delete, path = "/v1/payment-accounts/{provider}", params(("provider" = String, Path)),
    responses((status = 200, body = All<PaymentAccount>)))]
async fn remove_payment_account(caller: Caller<Manager>, Path(provider): Path<String>) -> Answer<All<PaymentAccount>> {
    caller.tenant.payment_accounts.remove(&provider, &caller.by)?;
    accounts(&caller)
}

/// Asks the provider for its latest payments. 409 with the cause if that fails.
#[utoipa::path(post, path = "/v1/payment-accounts/{provider}/test", params(("provider" = String, Path)), responses((status = 204)))]
async fn test_payment_account(caller: Caller<Manager>, Path(provider): Path<String>) -> Result<StatusCode, ApiError> {
    caller.tenant.payment_accounts.test(&provider, &caller.by).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Asks the provider which card readers are paired with the account.
#[utoipa::path(get, path = "/v1/payment-accounts/{provider}/readers", params(("provider" = String, Path)),
    responses((status = 200, body = All<CardReader>)))]
async fn list_card_readers(caller: Caller<Manager>, Path(provider): Path<String>) -> Answer<All<CardReader>> {
    Ok(Json(All::new(caller.tenant.terminals.readers(&provider, &caller.by).await?, Into::into)))
}

/// The till's card terminal, if Sello talks to it.
#[utoipa::path(get, path = "/v1/terminal", responses((status = 200, body = TillTerminal)))]
async fn get_terminal(caller: Caller<Operator>) -> Answer<TillTerminal> {
    Ok(Json(TillTerminal { terminal: caller.tenant.terminals.of_till(&caller.by)?.map(Into::into) }))
}

/// Pairs a reader with the till, or gives a sandbox till the practice terminal.
#[utoipa::path(put, path = "/v1/terminal", request_body = NewTerminal, responses((status = 200, body = TillTerminal)))]
async fn set_terminal(caller: Caller<Manager>, Body(new): Body<NewTerminal>) -> Answer<TillTerminal> {
    Ok(Json(TillTerminal { terminal: Some(caller.tenant.terminals.set(new.into(), &caller.by).await?.into()) }))
}

/// Leaves the till with a terminal that stands alone.
#[utoipa::path(delete, path = "/v1/terminal", responses((status = 200, body = TillTerminal)))]
async fn remove_terminal(caller: Caller<Manager>) -> Answer<TillTerminal> {
    caller.tenant.terminals.remove(&caller.by)?;
    Ok(Json(TillTerminal { terminal: None }))
}

/// The practice terminal's faults that are switched on.
#[utoipa::path(get, path = "/v1/demo-terminal/faults", responses((status = 200, body = TerminalFaults)))]
async fn get_terminal_faults(caller: Caller<Operator>) -> Answer<TerminalFaults> {
    Ok(Json(caller.tenant.practice_terminal.faults(&caller.by)?))
}

/// Replaces them; `{}` heals. Either has every open charge asked about at once.
#[utoipa::path(put, path = "/v1/demo-terminal/faults", request_body = TerminalFaults, responses((status = 200, body = TerminalFaults)))]
async fn set_terminal_faults(caller: Caller<Manager>, Body(faults): Body<TerminalFaults>) -> Answer<TerminalFaults> {
    caller.tenant.practice_terminal.set_faults(&faults, &caller.by)?;
    Ok(Json(faults))
}

/// The practice terminal's own view: a row for each time that it took money.
#[utoipa::path(get, path = "/v1/demo-terminal/charges", responses((status = 200, body = All<Taken>)))]
async fn list_practice_charges(caller: Caller<Viewer>) -> Answer<All<Taken>> {
    Ok(Json(All { data: caller.tenant.practice_terminal.taken(&caller.by)? }))
}
