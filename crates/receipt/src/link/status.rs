//! Real-time status, `DLE EOT n`.

use std::{io, time::Duration};

use super::{condition::Condition, port::Port};

pub(super) fn ask(port: &mut dyn Port, wait: Duration) -> io::Result<Condition> {
    if !port.is_two_way() {
        return Ok(port.known_condition());
    }
    let mut question = |n: u8| {
        port.send(&[0x10, 0x04, n])?;
        Ok::<_, io::Error>(port.hear(wait)?.filter(|byte| byte & 0x93 == 0x12))
    };
    let Some(printer) = question(1)? else { return Ok(Condition::Unknown) };
    let offline_cause = question(2)?.unwrap_or(0);
    let paper = question(4)?.unwrap_or(0);
    Ok(match (offline_cause, paper) {
        (cause, _) if cause & 0x04 != 0 => Condition::CoverOpen,
        (cause, paper) if cause & 0x20 != 0 || paper & 0x60 != 0 => Condition::PaperOut,
        (cause, _) if cause & 0x40 != 0 || printer & 0x08 != 0 => Condition::Faulty,
        (_, paper) if paper & 0x0c != 0 => Condition::PaperLow,
        _ => Condition::Ready,
    })
}
