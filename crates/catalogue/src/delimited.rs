//! The rows of a CSV file, whatever its separator and encoding.

use std::io::Read;

use sello_core::{Invalid, Message, label, limits::IMPORT_ROW_BYTES, message};

use crate::rows::{CountKnown, HEADER_WITHIN_ROWS, Row, Rows, header_of, refuse, row_too_long};

pub(crate) fn read(file: &[u8], count_known: CountKnown) -> Result<Vec<Row>, Invalid> {
    let mut detector = chardetng::EncodingDetector::new();
    detector.feed(file, true);
    // The hint is for Western Europe and the Americas; a byte-order mark overrules the guess.
    let (text, ..) = detector.guess(Some(b"es"), true).decode(file);
    if text.contains('\0') {
        return Err(refuse(label!("import-format-unknown")));
    }
    let score = |separator: &u8| {
        header_of(&split(&text, *separator, HEADER_WITHIN_ROWS).ok()?, count_known).map(|(score, _)| score)
    };
    let separator = [b'|', b'\t', b';', b','].into_iter().max_by_key(score).unwrap_or(b',');
    split(&text, separator, usize::MAX)
}

fn split(text: &str, separator: u8, most: usize) -> Result<Vec<Row>, Invalid> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes().take(IMPORT_ROW_BYTES));
    let mut rows = Rows::default();
    let mut record = csv::StringRecord::new();
    let mut number = 0;
    let mut end = 0_usize;
    while rows.count() < most {
        // The reader holds a whole row at once, so it is given no more than a row may have.
        reader.get_mut().set_limit(IMPORT_ROW_BYTES);
        let has_row = reader.read_record(&mut record);
        if reader.get_ref().limit() == 0 {
            return Err(row_too_long(number + 1));
        }
        if !has_row.map_err(|error| refuse(Message::verbatim(error.to_string())))? {
            break;
        }
        // The reader skips empty lines, which a spreadsheet counts. It may stop between CR and LF.
        let start = end.saturating_sub(1);
        end = reader.position().byte() as usize;
        let raw = text.get(start..end).unwrap_or_default();
        let gap = &raw[..raw.len() - raw.trim_start_matches(['\r', '\n']).len()];
        number += gap.replace("\r\n", "\n").len().max(1) + usize::from(number == 0 && !gap.is_empty());
        if end == text.len() && raw.matches('"').count() % 2 == 1 && record.iter().any(|field| field.contains('\n')) {
            return Err(refuse(message!("import-quote-unclosed", row = number.to_string())));
        }
        for (column, text) in record.iter().enumerate() {
            rows.push(number, column, text, false)?;
        }
    }
    Ok(rows.take())
}
