//! How a computer shows that it is the shop's to one that was off when it joined.
//!
//! The home signs each newcomer's id and key. The newcomer shows that warrant, and its sponsor's, and so on back to a
//! computer that the other knows.

use sello_ledger::{Computers, Read};
use sello_runtime::Result;
use uuid::Uuid;

use super::seal::{KeyPair, is_signed};

/// Homes that each let the next one join, all while the other computer was off. That many fit in a header.
const LONGEST_LINE: usize = 8;
/// A public key, the sponsor's id and its signature.
const WARRANT_BYTES: usize = 64 + 16 + 64;

fn text(tenant_id: Uuid, computer_id: Uuid, public_key: &[u8]) -> Vec<u8> {
    [b"sello warrant", &tenant_id.as_bytes()[..], computer_id.as_bytes(), public_key].concat()
}

pub(super) fn sign(sponsor: &KeyPair, tenant_id: Uuid, computer_id: Uuid, public_key: &[u8]) -> Result<Vec<u8>> {
    sponsor.sign(&text(tenant_id, computer_id, public_key))
}

/// This computer's first, and then its sponsor's.
pub(super) fn own(db: &Read) -> Result<Vec<u8>> {
    let computers = db.computers()?;
    let mut warrants = Vec::new();
    let mut next = computers.get(db.computer_id()?);
    for _ in 0..LONGEST_LINE {
        let Some((computer, (sponsor_id, signature))) = next.and_then(|it| Some((it, it.sponsor.as_ref()?))) else {
            break;
        };
        warrants.extend([&computer.public_key[..], sponsor_id.as_bytes(), signature].concat());
        next = computers.get(*sponsor_id);
    }
    Ok(warrants)
}

/// The public key of that computer, if the warrants lead from it to one that is known to be at work.
pub(super) fn key_of(computer_id: Uuid, warrants: &[u8], tenant_id: Uuid, known: &Computers) -> Option<Vec<u8>> {
    if let Some(computer) = known.get(computer_id) {
        return computer.retirement.is_none().then(|| computer.public_key.clone());
    }
    if warrants.len() > LONGEST_LINE * WARRANT_BYTES {
        return None;
    }
    let (public_key, rest) = warrants.split_first_chunk::<64>()?;
    let (sponsor_id, rest) = rest.split_first_chunk::<16>()?;
    let (signature, rest) = rest.split_first_chunk::<64>()?;
    let sponsors_key = key_of(Uuid::from_bytes(*sponsor_id), rest, tenant_id, known)?;
    is_signed(&text(tenant_id, computer_id, public_key), signature, &sponsors_key).then(|| public_key.to_vec())
}
