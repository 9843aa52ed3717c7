//! Receipts by e-mail and WhatsApp.

use axum::{Json, http::StatusCode};
use sello_shop::{Manager, Operator, Viewer};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    app::Routes,
    caller::Caller,
    error::{Answer, ApiError, Created, created},
    extract::{Body, Paging, Path, Query},
    routing::routes,
    wire::{
        lists::List,
        mail::{Mail, MailServer, NewMailServer},
    },
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_mail_server, set_mail_server, remove_mail_server))
        .routes(routes!(test_mail_server))
        .routes(routes!(list_mails))
        .routes(routes!(mail_receipt))
        .routes(routes!(whatsapp_receipt))
}

#[derive(Serialize, ToSchema)]
struct ShopMailServer {
    server: Option<MailServer>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Recipient {
    /// An e-mail address.
    to: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Telephone {
    /// Without one, WhatsApp asks whom to send it to.
    phone: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct WhatsAppLink {
    url: String,
}

fn mail_server(caller: &Caller<Manager>) -> Answer<ShopMailServer> {
    Ok(Json(ShopMailServer { server: caller.tenant.mail_settings.server(&caller.by)?.map(MailServer::of) }))
}

/// The shop's SMTP server, if it has one.
#[utoipa::path(get, path = "/v1/mail-server", responses((status = 200, body = ShopMailServer)))]
async fn get_mail_server(caller: Caller<Manager>) -> Answer<ShopMailServer> {
    mail_server(&caller)
}

/// Sets it. Waiting receipts are tried at once.
#[utoipa::path(put, path = "/v1/mail-server", request_body = NewMailServer, responses((status = 200, body = ShopMailServer)))]
async fn set_mail_server(caller: Caller<Manager>, Body(new): Body<NewMailServer>) -> Answer<ShopMailServer> {
    caller.tenant.mail_settings.set(&new.into(), &caller.by)?;
    mail_server(&caller)
}

/// Removes it, with its password.
#[utoipa::path(delete, path = "/v1/mail-server", responses((status = 200, body = ShopMailServer)))]
async fn remove_mail_server(caller: Caller<Manager>) -> Answer<ShopMailServer> {
    caller.tenant.mail_settings.remove(&caller.by)?;
    mail_server(&caller)
}

/// Sends a test message at once. 409 with the server's words if it does not take it.
#[utoipa::path(post, path = "/v1/mail-server/test", request_body = Recipient, responses((status = 204)))]
async fn test_mail_server(caller: Caller<Manager>, Body(recipient): Body<Recipient>) -> Result<StatusCode, ApiError> {
    caller.tenant.mail_settings.test(&recipient.to, &caller.by).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The receipts that wait or were sent in the last 30 days, newest first.
#[utoipa::path(get, path = "/v1/mails", params(Paging), responses((status = 200, body = List<Mail>)))]
async fn list_mails(caller: Caller<Viewer>, Query(paging): Query<Paging>) -> Answer<List<Mail>> {
    let page = paging.page()?;
    Ok(Json(List::new(caller.tenant.mails.list(page, &caller.by)?.map(|mail| Mail::of(mail, caller.language)), page)))
}

/// Queues the receipt. It leaves once the sale has its final paper and the server answers.
#[utoipa::path(post, path = "/v1/transactions/{id}/mail", params(("id" = Uuid, Path)), request_body = Recipient, responses((status = 201, body = Mail)))]
async fn mail_receipt(
    caller: Caller<Operator>,
    Path(id): Path<Uuid>,
    Body(recipient): Body<Recipient>,
) -> Created<Mail> {
    created(Mail::of(caller.tenant.mails.queue(id, &recipient.to, &caller.by)?, caller.language))
}

/// A link that opens WhatsApp with the receipt typed out. It counts as a download.
#[utoipa::path(post, path = "/v1/transactions/{id}/whatsapp", params(("id" = Uuid, Path)), request_body = Telephone,
    responses((status = 200, body = WhatsAppLink)))]
async fn whatsapp_receipt(
    caller: Caller<Operator>,
    Path(id): Path<Uuid>,
    Body(to): Body<Telephone>,
) -> Answer<WhatsAppLink> {
    Ok(Json(WhatsAppLink { url: caller.tenant.whatsapp.link(id, &to.phone.unwrap_or_default(), &caller.by)? }))
}
