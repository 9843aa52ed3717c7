use oem_cp::code_table as oem;
use serde::{Deserialize, Serialize};

/// The tables are the standard ones: several of the `escpos` crate's are wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum CodePage {
    Pc437,
    Pc850,
    Pc852,
    Pc858,
    Pc860,
    Pc866,
    Windows1250,
    Windows1251,
    Windows1252,
}

impl CodePage {
    /// One byte for each character, or `None` if the page lacks any of them.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let dos = |table| oem_cp::encode_string_checked(text, table);
        let windows = |encoding: &'static encoding_rs::Encoding| {
            let (bytes, _, lacked) = encoding.encode(text);
            (!lacked).then(|| bytes.into_owned())
        };
        match self {
            Self::Pc437 => dos(&oem::ENCODING_TABLE_CP437),
            Self::Pc850 => dos(&oem::ENCODING_TABLE_CP850),
            Self::Pc852 => dos(&oem::ENCODING_TABLE_CP852),
            Self::Pc858 => dos(&oem::ENCODING_TABLE_CP858),
            Self::Pc860 => dos(&oem::ENCODING_TABLE_CP860),
            Self::Pc866 => dos(&oem::ENCODING_TABLE_CP866),
            Self::Windows1250 => windows(encoding_rs::WINDOWS_1250),
            Self::Windows1251 => windows(encoding_rs::WINDOWS_1251),
            Self::Windows1252 => windows(encoding_rs::WINDOWS_1252),
        }
    }
}
