//! How the bytes that the journal keeps of a body are stored. No hash depends on it.

use std::io::Read;

use flate2::{
    Compression,
    bufread::{ZlibDecoder, ZlibEncoder},
};

/// Shorter bodies gain too little for the time that it adds to a commit.
const SHORTEST_DEFLATED: usize = 1_024;
/// Also the most that is inflated, so that a damaged body cannot fill the memory.
const LONGEST_DEFLATED: usize = 64 << 20;

pub(crate) struct Packed {
    pub bytes: Vec<u8>,
    pub is_deflated: bool,
}

impl Packed {
    pub(crate) fn new(plain: Vec<u8>) -> Self {
        let is_worth_it = (SHORTEST_DEFLATED..=LONGEST_DEFLATED).contains(&plain.len());
        match is_worth_it.then(|| read_all(ZlibEncoder::new(plain.as_slice(), Compression::new(4)))).flatten() {
            Some(bytes) if bytes.len() < plain.len() => Self { bytes, is_deflated: true },
            _ => Self { bytes: plain, is_deflated: false },
        }
    }

    /// `None` if it is damaged.
    pub(crate) fn unpack(self) -> Option<Vec<u8>> {
        if !self.is_deflated {
            return Some(self.bytes);
        }
        read_all(ZlibDecoder::new(self.bytes.as_slice()).take(LONGEST_DEFLATED as u64))
    }
}

fn read_all(mut source: impl Read) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
