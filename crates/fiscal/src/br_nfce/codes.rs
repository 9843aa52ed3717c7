//! The tax codes that a profile or a product may have.

use sello_core::Invalid;
use strum::{Display, EnumString};

use super::forms;
use crate::row_reader::RowReader;

/// A CSOSN in Simples Nacional, and a CST outside it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, Display)]
pub enum IcmsCode {
    #[strum(serialize = "102")]
    Csosn102,
    #[strum(serialize = "103")]
    Csosn103,
    #[strum(serialize = "300")]
    Csosn300,
    #[strum(serialize = "400")]
    Csosn400,
    #[strum(serialize = "500")]
    Csosn500,
    #[strum(serialize = "00")]
    Cst00,
    #[strum(serialize = "20")]
    Cst20,
    #[strum(serialize = "40")]
    Cst40,
    #[strum(serialize = "41")]
    Cst41,
    #[strum(serialize = "60")]
    Cst60,
}

impl IcmsCode {
    pub fn is_of_simples(self) -> bool {
        matches!(self, Self::Csosn102 | Self::Csosn103 | Self::Csosn300 | Self::Csosn400 | Self::Csosn500)
    }

    /// The tax was paid upstream.
    pub fn is_withheld(self) -> bool {
        matches!(self, Self::Cst60 | Self::Csosn500)
    }
}

/// The CST of both PIS and COFINS.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, Display)]
pub enum PisCode {
    #[strum(serialize = "01")]
    Taxed,
    #[strum(serialize = "04")]
    SinglePhase,
    #[strum(serialize = "05")]
    Substituted,
    #[strum(serialize = "06")]
    ZeroRate,
    #[strum(serialize = "07")]
    Exempt,
    #[strum(serialize = "08")]
    NotLevied,
    #[strum(serialize = "09")]
    Suspended,
    #[strum(serialize = "49")]
    OtherSale,
    #[strum(serialize = "99")]
    Other,
}

/// The CST of IBS and CBS.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, Display)]
pub enum ReformCode {
    #[strum(serialize = "000")]
    Taxed,
    #[strum(serialize = "200")]
    Reduced,
    #[strum(serialize = "400")]
    Exempt,
    #[strum(serialize = "410")]
    Immune,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, Display)]
pub enum GoodsOrigin {
    #[strum(serialize = "0")]
    Domestic,
    #[strum(serialize = "1")]
    ImportedDirectly,
    #[strum(serialize = "2")]
    ImportedBoughtHere,
    #[strum(serialize = "3")]
    DomesticPartlyImported,
    #[strum(serialize = "4")]
    DomesticBasicProcess,
    #[strum(serialize = "5")]
    DomesticLittleImported,
    #[strum(serialize = "6")]
    CamexImportedDirectly,
    #[strum(serialize = "7")]
    CamexBoughtHere,
    #[strum(serialize = "8")]
    DomesticMostlyImported,
}

impl GoodsOrigin {
    /// As IBPT's table counts it.
    pub fn is_domestic(self) -> bool {
        matches!(
            self,
            Self::Domestic | Self::DomesticPartlyImported | Self::DomesticBasicProcess | Self::DomesticLittleImported
        )
    }
}

/// What both a profile and a product may say of the goods.
#[derive(Clone)]
pub struct GoodsCodes {
    pub ncm: Option<String>,
    pub cest: Option<String>,
    pub origin: Option<GoodsOrigin>,
}

impl GoodsCodes {
    pub fn read(row: &mut RowReader) -> Result<Self, Invalid> {
        Ok(Self { ncm: row.optional("ncm")?, cest: row.optional("cest")?, origin: row.optional("origin")? })
    }

    /// Those that it lacks are taken from `other`.
    pub fn or(self, other: Self) -> Self {
        Self { ncm: self.ncm.or(other.ncm), cest: self.cest.or(other.cest), origin: self.origin.or(other.origin) }
    }
}

/// A product's own codes.
pub struct ProductCodes {
    pub goods: GoodsCodes,
    pub sends_gtin: bool,
}

impl ProductCodes {
    pub fn read(row: &mut RowReader) -> Result<Self, Invalid> {
        Ok(Self { goods: GoodsCodes::read(row)?, sends_gtin: !row.flag(forms::NO_GTIN.name)? })
    }
}
