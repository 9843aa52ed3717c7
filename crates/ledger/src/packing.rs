//! Deflating what the journal and its rows keep of a body. No hash depends on it.

use std::io::Read;

use flate2::{
    Compress, Compression, Decompress, FlushCompress, Status,
    bufread::{ZlibDecoder, ZlibEncoder},
};
use parking_lot::Mutex;

/// Shorter bodies gain too little for the time that it adds to a commit.
const SHORTEST_DEFLATED: usize = 1_024;
/// Also the most that is inflated, so that a damaged body cannot fill the memory.
const LONGEST_DEFLATED: usize = 64 << 20;
const LONGEST_REMEMBERED: usize = 64 << 10;

/// The last document that was deflated, which its request is about to be made of and deflated against.
static LAST_DEFLATED: Mutex<Option<BothForms>> = Mutex::new(None);

struct BothForms {
    deflated: Vec<u8>,
    plain: Vec<u8>,
}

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

/// Raw deflate, in which what `dictionary` has too costs next to nothing. `None` unless it comes out shorter.
pub(crate) fn deflate(plain: &[u8], dictionary: &[u8]) -> Option<Vec<u8>> {
    // Making one takes longer than deflating a receipt.
    static DEFLATER: Mutex<Option<Compress>> = Mutex::new(None);
    if plain.len() > LONGEST_DEFLATED {
        return None;
    }
    let mut kept = DEFLATER.lock();
    let deflater = kept.get_or_insert_with(|| Compress::new(Compression::new(4), false));
    deflater.reset();
    if !dictionary.is_empty() {
        deflater.set_dictionary(dictionary).ok()?;
    }
    let mut deflated = Vec::with_capacity(plain.len());
    let status = deflater.compress_vec(plain, &mut deflated, FlushCompress::Finish).ok()?;
    if status != Status::StreamEnd || deflated.len() >= plain.len() {
        return None;
    }
    if dictionary.is_empty() && plain.len() <= LONGEST_REMEMBERED {
        *LAST_DEFLATED.lock() = Some(BothForms { deflated: deflated.clone(), plain: plain.to_vec() });
    }
    Some(deflated)
}

/// `None` if it is damaged.
pub(crate) fn inflate(deflated: &[u8], dictionary: &[u8]) -> Option<Vec<u8>> {
    if let Some(last) = LAST_DEFLATED.lock().as_ref().filter(|last| dictionary.is_empty() && last.deflated == deflated)
    {
        return Some(last.plain.clone());
    }
    let mut inflater = Decompress::new(false);
    if !dictionary.is_empty() {
        inflater.set_dictionary(dictionary).ok()?;
    }
    read_all(ZlibDecoder::new_with_decompress(deflated, inflater).take(LONGEST_DEFLATED as u64))
}

fn read_all(mut source: impl Read) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
