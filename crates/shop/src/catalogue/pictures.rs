//! The small picture on a product's tile.

use std::io::Cursor;

use derive_new::new;
use image::{
    DynamicImage, ImageDecoder, ImageReader, ImageResult, Limits, Rgba, RgbaImage, codecs::jpeg::JpegEncoder, imageops,
};
use sello_core::{label, limits, message};
use sello_ledger::blocking;
use sello_runtime::{Error, Result, Store};
use uuid::Uuid;

use crate::{
    catalogue::details::ProductDetails,
    lookup::find_product,
    operator::{Manager, Operator},
};

/// Twice a tile's width, for sharp screens.
const SIDE_PIXELS: u32 = 256;
const JPEG_QUALITY: u8 = 80;
/// A fifty-megapixel photograph.
const LARGEST_SIDE_PIXELS: u32 = 8_192;

#[derive(new)]
pub struct Pictures {
    store: Store,
}

impl Pictures {
    /// As a JPEG.
    pub fn of(&self, product_id: Uuid, _: &Operator) -> Result<Vec<u8>> {
        self.store.read(|db| db.picture(product_id)?.ok_or(Error::NotFound(label!("noun-picture"))))
    }

    /// `file` is a PNG or JPEG, and `None` removes the picture.
    pub fn set(&self, product_id: Uuid, file: Option<&[u8]>, _: &Manager) -> Result<ProductDetails> {
        let jpeg = file.map(checked_thumbnail).transpose()?;
        self.store.write(|tx| {
            let product = find_product(tx, product_id)?;
            tx.set_picture(product_id, jpeg)?;
            ProductDetails::of(tx, product)
        })
    }
}

fn checked_thumbnail(file: &[u8]) -> Result<Vec<u8>> {
    let made = (file.len() <= limits::PICTURE_BYTES).then(|| blocking(|| thumbnail(file).ok()));
    made.flatten().ok_or_else(|| {
        let message =
            message!("picture-invalid", megabytes = limits::PICTURE_BYTES >> 20, pixels = LARGEST_SIDE_PIXELS);
        Error::invalid("invalid_picture", message)
    })
}

fn thumbnail(file: &[u8]) -> ImageResult<Vec<u8>> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(LARGEST_SIDE_PIXELS);
    limits.max_image_height = Some(LARGEST_SIDE_PIXELS);
    let mut reader = ImageReader::new(Cursor::new(file)).with_guessed_format()?;
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?.thumbnail(SIDE_PIXELS, SIDE_PIXELS);
    picture.apply_orientation(orientation);
    // A JPEG has no transparency, and would show it as black.
    let mut on_white = RgbaImage::from_pixel(picture.width(), picture.height(), Rgba([u8::MAX; 4]));
    imageops::overlay(&mut on_white, &picture, 0, 0);
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY).encode_image(&DynamicImage::from(on_white).into_rgb8())?;
    Ok(jpeg)
}
