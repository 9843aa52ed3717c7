//! What later requests need to know of a signed document.

use chrono::{DateTime, Utc};
use sello_core::Invalid;

use super::ids::AccessKey;
use crate::{refusals::unreadable, xml::Tree};

pub struct Facts {
    pub key: AccessKey,
    pub environment: String,
    pub digest: String,
    pub issued_at: DateTime<Utc>,
}

impl Facts {
    pub fn of(content: &[u8]) -> Result<Self, Invalid> {
        let read = |tree: Tree| {
            let top = tree.top();
            Some(Self {
                key: AccessKey::read(top.find("infNFe")?.attribute("Id")?.strip_prefix("NFe")?)?,
                environment: top.deep("tpAmb").into(),
                digest: top.deep("DigestValue").into(),
                issued_at: top.deep("dhEmi").parse().ok()?,
            })
        };
        Tree::of_bytes(content).and_then(read).ok_or_else(unreadable)
    }
}
