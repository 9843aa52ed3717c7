//! Black-and-white pictures: QR codes, barcodes and logos.

use std::io::Cursor;

use image::{
    GrayImage, ImageReader, Limits, Luma,
    imageops::{self, BiLevel, FilterType},
};
use qrcode::{Color, EcLevel, QrCode};
use sello_core::{Invalid, message};
use serde::{Deserialize, Serialize};

use crate::error::Error;

/// Fits the narrowest paper.
const LOGO_DOTS: (u32, u32) = (360, 180);
const LARGEST_LOGO_PIXELS: u32 = 4_096;
pub(crate) const QR_MARGIN_MODULES: u32 = 4;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Bitmap {
    pub width: u32,
    pub height: u32,
    /// Horizontal stretches of black, each as x, y and length.
    pub runs: Vec<[u32; 3]>,
}

impl Bitmap {
    pub fn from_fn(width: u32, height: u32, is_black: impl Fn(u32, u32) -> bool) -> Self {
        let mut runs: Vec<[u32; 3]> = Vec::new();
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).filter(|(x, y)| is_black(*x, *y)) {
            match runs.last_mut() {
                Some([start, row, length]) if *row == y && *start + *length == x => *length += 1,
                _ => runs.push([x, y, 1]),
            }
        }
        Self { width, height, runs }
    }

    /// One dot per module, with the quiet margin.
    pub fn qr(text: &str) -> Result<Self, Error> {
        let code = QrCode::with_error_correction_level(text, EcLevel::M).map_err(Error::Qr)?;
        let inside = |at: u32| at.checked_sub(QR_MARGIN_MODULES).map(|at| at as usize).filter(|at| *at < code.width());
        let side = code.width() as u32 + 2 * QR_MARGIN_MODULES;
        Ok(Self::from_fn(side, side, |x, y| inside(x).zip(inside(y)).is_some_and(|at| code[at] == Color::Dark)))
    }

    /// A PNG or JPEG file, shrunk to fit and dithered.
    pub fn logo(file: &[u8]) -> Result<Self, Invalid> {
        let unreadable = |cause: &dyn std::fmt::Display| {
            let message = message!("logo-invalid", pixels = LARGEST_LOGO_PIXELS, error = cause.to_string());
            Invalid::new("invalid_logo", message)
        };
        let mut limits = Limits::default();
        limits.max_image_width = Some(LARGEST_LOGO_PIXELS);
        limits.max_image_height = Some(LARGEST_LOGO_PIXELS);
        let mut reader = ImageReader::new(Cursor::new(file)).with_guessed_format().map_err(|e| unreadable(&e))?;
        reader.limits(limits);
        let mut picture = reader.decode().map_err(|e| unreadable(&e))?;
        if picture.width() > LOGO_DOTS.0 || picture.height() > LOGO_DOTS.1 {
            picture = picture.resize(LOGO_DOTS.0, LOGO_DOTS.1, FilterType::Triangle);
        }
        let picture = picture.into_luma_alpha8();
        let mut on_paper = GrayImage::from_fn(picture.width(), picture.height(), |x, y| {
            let [light, opacity] = picture[(x, y)].0.map(u32::from);
            Luma([(255 - (255 - light) * opacity / 255) as u8])
        });
        // The ditherer reaches for a neighbour on each side.
        if on_paper.width() > 1 && on_paper.height() > 1 {
            imageops::dither(&mut on_paper, &BiLevel);
        }
        Ok(Self::from_fn(on_paper.width(), on_paper.height(), |x, y| on_paper[(x, y)].0[0] < 128))
    }
}
