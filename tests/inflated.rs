//! What a ledger keeps deflated, where no search of its file would find it.

use std::{io::Read, path::Path};

use flate2::{Decompress, bufread::ZlibDecoder};

/// Its deflated documents, requests and replies, one after the other.
pub fn inflated_evidence(ledger: &Path) -> Vec<u8> {
    let file = rusqlite::Connection::open(ledger).unwrap();
    let sql = "SELECT content, x'', false FROM revisions WHERE is_deflated
               UNION ALL SELECT body, x'', false FROM replies WHERE is_deflated
               UNION ALL SELECT body, coalesce(content, x''), coalesce(r.is_deflated, false)
               FROM requests q LEFT JOIN revisions r ON r.seq = revision_seq WHERE q.is_deflated";
    let mut select = file.prepare(sql).unwrap();
    let rows = select.query_map([], |row| <(Vec<u8>, Vec<u8>, bool)>::try_from(row)).unwrap();
    let inflated = rows.map(Result::unwrap).flat_map(|(body, shared, is_shared_deflated)| {
        inflate(&body, &if is_shared_deflated { inflate(&shared, &[]) } else { shared })
    });
    inflated.collect()
}

fn inflate(deflated: &[u8], dictionary: &[u8]) -> Vec<u8> {
    let (mut inflater, mut plain) = (Decompress::new(false), Vec::new());
    if !dictionary.is_empty() {
        inflater.set_dictionary(dictionary).unwrap();
    }
    ZlibDecoder::new_with_decompress(deflated, inflater).read_to_end(&mut plain).unwrap();
    plain
}
