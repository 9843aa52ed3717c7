//! Reads a request's body, and never holds more of it than its route takes.

use std::time::Duration;

use axum::{
    body::{Body, Bytes, HttpBody},
    http::StatusCode,
};
use http_body_util::BodyExt;
use sello_core::{limits, message};
use sello_shop::Result;
use tokio::sync::{Semaphore, SemaphorePermit};

use crate::{error::ApiError, guard::PUBLIC_ROUTES};

const BODY_WAIT: Duration = Duration::from_secs(30);
/// A client that is cut off while sending sees a reset and not the answer, so this much more is read and dropped.
const DRAINED_BYTES: usize = 15 << 20;
/// A file in Base64, and its options.
const UPLOAD_BYTES: usize = limits::IMPORT_BYTES / 3 * 4 + limits::REQUEST_BODY_BYTES;
const UPLOADS: [&str; 7] = [
    "/v1/goods-receipts/file",
    "/v1/stocktakes/{id}/file",
    "/v1/customers/import",
    "/v1/products/{id}/picture",
    "/v1/catalogue/import",
    "/v1/catalogue/preview",
    "/v1/regime/table",
];

/// A file takes many times its size to read, so the process works on one at a time.
static FILE_IN_HAND: Semaphore = Semaphore::const_new(1);

/// Hold it for as long as a whole file is in memory.
pub async fn turn_for_a_file() -> Option<SemaphorePermit<'static>> {
    FILE_IN_HAND.acquire().await.ok()
}

pub fn takes_a_file(route: &str) -> bool {
    UPLOADS.contains(&route)
}

pub async fn read(route: &str, body: Body) -> Result<Bytes, ApiError> {
    let most = if takes_a_file(route) { UPLOAD_BYTES } else { limits::REQUEST_BODY_BYTES };
    // Without a key, a body that goes on beyond any real one is cut short, and then refused as broken JSON.
    let held = if PUBLIC_ROUTES.contains(&route) { limits::KEYLESS_BODY_BYTES } else { most };
    read_up_to(most, held, body).await
}

/// Refuses a body of more than `most` bytes, and keeps the first `held`.
pub async fn read_up_to(most: usize, held: usize, body: Body) -> Result<Bytes, ApiError> {
    match tokio::time::timeout(BODY_WAIT, read_at_most(most, held, body)).await {
        Ok(Some(bytes)) => Ok(bytes.into()),
        Ok(None) => {
            let message = message!("body-too-large", most = most);
            Err(ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, "body_too_large", message))
        }
        Err(_) => Err(ApiError::new(StatusCode::REQUEST_TIMEOUT, "body_too_slow", message!("body-late"))),
    }
}

/// `None` if there is more, or it was cut off.
async fn read_at_most(most: usize, held: usize, mut body: Body) -> Option<Vec<u8>> {
    let announced = usize::try_from(body.size_hint().lower()).ok().filter(|size| *size <= most + DRAINED_BYTES)?;
    let mut kept = Vec::with_capacity(announced.min(held));
    let mut seen = 0;
    while let Some(frame) = body.frame().await {
        let Ok(data) = frame.ok()?.into_data() else { continue };
        seen += data.len();
        kept.extend_from_slice(&data[..data.len().min(held - kept.len())]);
        if seen > most + DRAINED_BYTES {
            break;
        }
    }
    (seen <= most).then_some(kept)
}
