//! Some of a shop's sales, put together from its batches as a tenant that the till's code can read.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use sello_ledger::{Excerpt, blocking};
use sello_shop::{Error, SaleDetails, Tenant, scratch_tenant};
use sqlx::PgConnection;
use uuid::Uuid;

use crate::{
    fault::Result,
    journal::{self, parcel_in},
    shops::Shop,
};

const BATCHES_AT_ONCE: usize = 32;

/// In `file`, if there are too many for memory.
async fn gather(db: &mut PgConnection, shop: &Shop, sale_ids: &[Uuid], file: Option<&Path>) -> Result<Excerpt> {
    let sql = "WITH RECURSIVE wanted (id) AS (
                   SELECT unnest($2::uuid[]) UNION SELECT unnest(kin) FROM wanted JOIN sales USING (id) WHERE shop = $1)
               SELECT DISTINCT batch FROM mentions WHERE shop = $1 AND subject = ANY(ARRAY(SELECT id FROM wanted)) ORDER BY batch";
    let batches: Vec<i64> = sqlx::query_scalar(sql).bind(shop.number).bind(sale_ids).fetch_all(&mut *db).await?;
    let excerpt = Excerpt::new(file, shop.id, shop.card.node_id, &shop.course.heads)?;
    for frame in journal::frames(db, shop.number).await? {
        excerpt.add_frame(&parcel_in(&frame)?)?;
    }
    for numbers in batches.chunks(BATCHES_AT_ONCE) {
        for stored in journal::numbered(db, shop.number, numbers).await? {
            excerpt.add_sales(&parcel_in(&stored)?)?;
        }
    }
    Ok(excerpt)
}

pub(crate) async fn with_sales(db: &mut PgConnection, shop: &Shop, sale_ids: &[Uuid]) -> Result<Arc<Tenant>> {
    Ok(scratch_tenant(gather(db, shop, sale_ids, None).await?.into_ledger()?, shop.id)?)
}

/// The same in a file, with the shop's SKUs.
pub(crate) async fn for_archive(
    db: &mut PgConnection,
    shop: &Shop,
    sale_ids: &[Uuid],
    file: &Path,
) -> Result<Arc<Tenant>> {
    let excerpt = gather(db, shop, sale_ids, Some(file)).await?;
    let skus = sqlx::query_as("SELECT id, sku FROM levels WHERE shop = $1").bind(shop.number).fetch_all(db).await?;
    excerpt.add_skus(&skus)?;
    Ok(scratch_tenant(excerpt.into_ledger()?, shop.id)?)
}

/// For sales by their shops' numbers, in the same order. One whose last records are still on their way is left out.
pub(crate) async fn details(db: &mut PgConnection, sales: &[(i32, Uuid)]) -> Result<Vec<(Shop, SaleDetails)>> {
    let mut by_shop: BTreeMap<i32, Vec<Uuid>> = BTreeMap::new();
    sales.iter().for_each(|(shop, id)| by_shop.entry(*shop).or_default().push(*id));
    let mut found = BTreeMap::new();
    for (number, ids) in by_shop {
        let shop = Shop::numbered(&mut *db, number).await?;
        let tenant = with_sales(db, &shop, &ids).await?;
        for id in ids {
            match blocking(|| tenant.history.sale(id)) {
                Ok(details) => drop(found.insert((number, id), (shop.clone(), seen_from_office(details, &shop)))),
                Err(Error::NotFound(_)) => {}
                Err(error) => tracing::warn!(shop_id = %shop.id, sale_id = %id, %error, "a sale could not be shown"),
            }
        }
    }
    Ok(sales.iter().filter_map(|sale| found.remove(sale)).collect())
}

/// Only its shop can act on it.
fn seen_from_office(details: SaleDetails, shop: &Shop) -> SaleDetails {
    SaleDetails {
        kept_by: Some(shop.card.name.clone()),
        is_stuck: false,
        undoing: None,
        may_issue_return: false,
        may_invoice: false,
        may_replace_invoice: false,
        vouchers: Vec::new(),
        ..details
    }
}
