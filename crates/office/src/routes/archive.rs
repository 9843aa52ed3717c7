//! A month's legal records of one taxpayer, or of one of its shops.

use std::{
    fs::File,
    io::{Seek, Write},
};

use axum::{
    body::Body,
    extract::State,
    http::header,
    response::{IntoResponse, Response},
};
use chrono::Utc;
use sello_api::kit::{Query, turn_for_a_file};
use sello_core::{label, message};
use sello_ledger::blocking;
use sello_shop::month_span;
use serde::Deserialize;
use sqlx::PgConnection;
use tokio_util::io::ReaderStream;
use utoipa::IntoParams;
use utoipa_axum::routes;
use uuid::Uuid;
use zip::{ZipArchive, ZipWriter};

use crate::{
    excerpts,
    fault::{Fault, Result},
    office::{App, Routes},
    shops::Shop,
    visitors::{OneShop, Viewer},
};

/// Four months of a busy shop. More would outlast the patience of whatever is in between.
const SALES_PER_ARCHIVE: usize = 200_000;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(get_archive))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Wanted {
    /// Such as `2027-01`. The default is this month.
    month: Option<String>,
    /// With or without its punctuation. It can be left out with `shop_id`, and where all shops have the same.
    tax_id: Option<String>,
}

/// Those of one taxpayer.
async fn shops_of(db: &mut PgConnection, viewer: &Viewer, tax_id: Option<&str>) -> Result<Vec<Shop>> {
    let mut shops = Shop::all(db, viewer.chain().id, viewer.shops()).await?;
    if let Some(typed) = tax_id {
        let bare = typed.chars().filter(|it| it.is_alphanumeric()).collect::<String>().to_uppercase();
        shops.retain(|shop| shop.tax_id == bare);
    }
    let first = shops.first().ok_or(Fault::not_found(label!("noun-chain-shop")))?;
    if shops.iter().any(|shop| shop.tax_id != first.tax_id) {
        return Err(Fault::invalid("invalid_query", message!("archive-which-taxpayer")));
    }
    Ok(shops)
}

/// Those that were sold in the month, or that got a return invoice in it or later.
async fn sales_of(db: &mut PgConnection, shop: &Shop, month: Option<&str>) -> Result<Vec<Uuid>> {
    let (since, before) = month_span(month, shop.card.time_zone.parse().map_err(Fault::internal)?, Utc::now())?;
    let sql = "SELECT id FROM sales WHERE shop = $1 AND sold_at >= $2 AND sold_at < $3
               UNION SELECT id FROM sales WHERE shop = $1 AND returned_at >= $2 AND sold_at < $3 LIMIT $4";
    let query = sqlx::query_scalar(sql).bind(shop.number).bind(since).bind(before).bind(SALES_PER_ARCHIVE as i64 + 1);
    Ok(query.fetch_all(db).await?)
}

/// The very zip that the shop itself would write.
async fn archive_of(
    db: &mut PgConnection,
    viewer: &Viewer,
    shop: &Shop,
    sale_ids: &[Uuid],
    month: Option<&str>,
) -> Result<File> {
    let scratch = tempfile::tempdir().map_err(Fault::internal)?;
    let tenant = excerpts::for_archive(db, shop, sale_ids, &scratch.path().join("excerpt.db")).await?;
    let mut file = tempfile::tempfile().map_err(Fault::internal)?;
    blocking(|| tenant.archive.write_month(month, &mut file, &viewer.visitor.operator().viewer()?))?;
    Ok(file)
}

fn add_folder(zip: &mut ZipWriter<impl Write + Seek>, shop: &Shop, archive: File) -> zip::result::ZipResult<()> {
    let name: String = shop.card.name.chars().map(|it| if it.is_alphanumeric() { it } else { '-' }).collect();
    let mut archive = ZipArchive::new(archive)?;
    for at in 0..archive.len() {
        let file = archive.by_index_raw(at)?;
        let path = format!("{name}-{}/{}", shop.number, file.name());
        zip.raw_copy_file_rename(file, path)?;
    }
    Ok(())
}

/// A zip of the month's documents, as a shop writes it. That of several shops has a folder for each.
#[utoipa::path(get, path = "/v1/archive", params(Wanted, OneShop), responses((status = 200, content(("application/zip")))))]
async fn get_archive(State(office): State<App>, viewer: Viewer, Query(wanted): Query<Wanted>) -> Result<Response> {
    let _one_at_a_time = turn_for_a_file().await;
    let (db, month) = (&mut *office.pool.acquire().await?, wanted.month.as_deref());
    let mut parts = Vec::new();
    let mut count = 0;
    for shop in shops_of(db, &viewer, wanted.tax_id.as_deref()).await? {
        let sale_ids = sales_of(db, &shop, month).await?;
        count += sale_ids.len();
        if count > SALES_PER_ARCHIVE {
            return Err(Fault::invalid("archive_too_large", message!("archive-too-large", most = SALES_PER_ARCHIVE)));
        }
        // One that has sent nothing has no calendar or regime to write by.
        parts.extend((shop.batch_count > 0).then_some((shop, sale_ids)));
    }
    let mut file = if let [(shop, sale_ids)] = parts.as_slice() {
        archive_of(db, &viewer, shop, sale_ids, month).await?
    } else {
        let mut zip = ZipWriter::new(tempfile::tempfile().map_err(Fault::internal)?);
        for (shop, sale_ids) in &parts {
            let archive = archive_of(db, &viewer, shop, sale_ids, month).await?;
            blocking(|| add_folder(&mut zip, shop, archive)).map_err(Fault::internal)?;
        }
        zip.finish().map_err(Fault::internal)?
    };
    file.rewind().map_err(Fault::internal)?;
    let body = Body::from_stream(ReaderStream::new(tokio::fs::File::from_std(file)));
    Ok(([(header::CONTENT_TYPE, "application/zip")], body).into_response())
}
