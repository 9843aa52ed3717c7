//! The `escpos` crate builds the job in memory. Text, pictures, the cut and the drawer go round it,
//! because it passes control bytes through, never bands a picture, and gets the last two wrong.

use std::{cell::RefCell, rc::Rc};

use escpos::{
    driver::Driver,
    printer::Printer,
    utils::{JustifyMode, Protocol, QRCodeCorrectionLevel, QRCodeModel, QRCodeOption},
};

use super::{qr::module_dots, raster};
use crate::{
    bitmap::Bitmap,
    error::Error,
    font,
    profile::{Cutter, Profile, QrMode},
    rows::{Line, Row},
};

/// Pin 2, 50 ms on and 500 ms off. Without the times a drawer opens only every second try.
pub const DRAWER_PULSE: &[u8] = b"\x1bp\x00\x19\xfa";
/// Some firmware silently skips a longer code.
const LONGEST_NATIVE_QR: usize = 255;

#[derive(Clone, Default)]
struct Memory(Rc<RefCell<Vec<u8>>>);

impl Driver for Memory {
    fn name(&self) -> String {
        "memory".into()
    }
    fn write(&self, bytes: &[u8]) -> escpos::errors::Result<()> {
        self.0.borrow_mut().extend(bytes);
        Ok(())
    }
    fn read(&self, _: &mut [u8]) -> escpos::errors::Result<usize> {
        Ok(0)
    }
    fn flush(&self) -> escpos::errors::Result<()> {
        Ok(())
    }
}

/// A whole job. It never holds a drawer pulse, so printing it late or twice opens nothing.
pub fn escpos(rows: &[Row], profile: &Profile) -> Result<Vec<u8>, Error> {
    let memory = Memory::default();
    let mut printer = Printer::new(memory.clone(), Protocol::default(), None);
    // `FS .` leaves the Chinese mode that some clones return to on every reset.
    printer.init()?.custom(b"\x1c.")?.custom(&[0x1b, b't', profile.code_page_number])?;
    let centred = |picture: &Bitmap, scale| {
        raster::bands(picture, scale, profile.dots.saturating_sub(picture.width * scale) / 2, profile)
    };
    let ending: &[u8] = match profile.cutter {
        Cutter::None => b"\n\n\n\n\n\n",
        Cutter::Partial => b"\x1dVB\x10",
        Cutter::Full => b"\x1dVA\x10",
    };
    for row in rows {
        match row {
            Row::Line(line) if line.is_cut => {
                printer.custom(ending)?;
            }
            Row::Line(line) => write_line(&mut printer, line, profile)?,
            Row::Logo { dots } => {
                printer.custom(&centred(dots, 1))?;
            }
            Row::Qr { text, modules, side_mm } => {
                let scale = module_dots(modules.width, *side_mm, profile.dots);
                if profile.qr == QrMode::Native && text.len() <= LONGEST_NATIVE_QR {
                    let options = QRCodeOption::new(QRCodeModel::Model2, scale as u8, QRCodeCorrectionLevel::M);
                    printer.custom(b"\n")?.justify(JustifyMode::CENTER)?.qrcode_option(text, options)?;
                    printer.custom(b"\n")?.justify(JustifyMode::LEFT)?;
                } else {
                    printer.custom(&centred(modules, scale))?;
                }
            }
        }
    }
    printer.custom(ending)?.print()?;
    Ok(memory.0.take())
}

fn write_line(printer: &mut Printer<Memory>, line: &Line, profile: &Profile) -> Result<(), Error> {
    let Some(bytes) = profile.code_page.encode(&line.text) else {
        printer.custom(&raster::bands(&font::draw(line, profile.dots / profile.columns)?, 1, 0, profile))?;
        return Ok(());
    };
    let styled = line.bold || line.tall || line.inverse;
    if styled {
        printer.bold(line.bold)?.reverse(line.inverse)?.size(1, if line.tall { 2 } else { 1 })?;
    }
    printer.custom(&bytes)?.custom(b"\n")?;
    if styled {
        printer.bold(false)?.reverse(false)?.size(1, 1)?;
    }
    Ok(())
}
