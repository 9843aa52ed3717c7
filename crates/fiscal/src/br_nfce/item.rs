//! A good as an NFC-e classifies it: by its profile, its own codes and IBPT's table.

use sello_core::{Invalid, Message, message, message::Label, money::Percent};

use super::{
    codes::{GoodsCodes, GoodsOrigin, IcmsCode, ProductCodes},
    forms,
    profiles::{self, FUEL_CFOPS, TaxProfile},
    settings::{Crt, Establishment},
};
use crate::{
    draft::Good,
    forms::{Field, FieldKind, Settings, Values},
    row_reader::RowReader,
};

/// `heading` is also the column of IBPT's file.
const fn listed_rate(heading: &'static str) -> Field {
    Field::new(heading, Label::Verbatim(heading), FieldKind::Percent)
}

pub const LISTED_RATES: [Field; 4] = [
    listed_rate("nacionalfederal"),
    listed_rate("importadosfederal"),
    listed_rate("estadual"),
    listed_rate("municipal"),
];

/// A row of IBPT's table.
pub struct ListedRates {
    federal_domestic: Percent,
    federal_imported: Percent,
    state: Percent,
    city: Percent,
}

impl ListedRates {
    pub fn read(row: &mut RowReader) -> Result<Self, Invalid> {
        Ok(Self {
            federal_domestic: row.required("nacionalfederal")?,
            federal_imported: row.required("importadosfederal")?,
            state: row.required("estadual")?,
            city: row.required("municipal")?,
        })
    }

    fn of(good: &Good) -> Result<Option<Self>, Invalid> {
        let Some(row) = &good.listed else { return Ok(None) };
        match RowReader::parse(&LISTED_RATES, row, Self::read) {
            Ok(rates) => Ok(Some(rates)),
            Err(cause) => {
                Err(lacking(message!("tax-table-unusable", product = &good.description, cause = cause.message)))
            }
        }
    }
}

pub struct Item<'a> {
    pub good: &'a Good,
    pub profile: TaxProfile,
    /// The product's own, or else its profile's.
    pub codes: GoodsCodes,
    pub sends_gtin: bool,
    listed: Option<ListedRates>,
}

impl<'a> Item<'a> {
    pub fn of(settings: &Settings, establishment: Option<&Establishment>, good: &'a Good) -> Result<Self, Invalid> {
        let profile = TaxProfile::of(profile_row(settings, establishment, good)?)?;
        let own = RowReader::parse(forms::PRODUCT_FIELDS, &good.tax_codes, ProductCodes::read).map_err(|cause| {
            lacking(message!("tax-codes-unusable", product = &good.description, cause = cause.message))
        })?;
        let codes = own.goods.or(profile.goods.clone());
        Ok(Self { good, profile, codes, sends_gtin: own.sends_gtin, listed: ListedRates::of(good)? })
    }

    pub fn origin(&self) -> GoodsOrigin {
        self.codes.origin.unwrap_or(GoodsOrigin::Domestic)
    }

    /// Federal, state and municipal: the table's, or else the profile's.
    pub fn approximate_rates(&self) -> Option<[Percent; 3]> {
        let Some(listed) = &self.listed else { return self.profile.approximate_rates };
        let federal = if self.origin().is_domestic() { listed.federal_domestic } else { listed.federal_imported };
        Some([federal, listed.state, listed.city])
    }

    /// What keeps it off an NFC-e of a shop of this CRT, if that is known.
    pub fn obstacles(&self, crt: Option<Crt>) -> Vec<Invalid> {
        let TaxProfile { name, icms_code, cfop, .. } = &self.profile;
        let suits_the_shop = match crt {
            None => true,
            Some(Crt::Simples) => icms_code.is_of_simples(),
            Some(Crt::Mei) => matches!(icms_code, IcmsCode::Csosn102 | IcmsCode::Csosn300) && cfop == "5102",
            Some(Crt::OverSubLimit | Crt::Normal) => !icms_code.is_of_simples(),
        };
        let mut obstacles = Vec::new();
        if !suits_the_shop {
            obstacles.push(lacking(message!("br-profile-unsuitable", profile = name)));
        }
        if FUEL_CFOPS.contains(&cfop.as_str()) {
            obstacles.push(lacking(message!("br-profile-for-fuel", profile = name)));
        }
        if self.codes.ncm.is_none() {
            obstacles.push(lacking(message!("br-product-lacks-ncm", product = &self.good.description)));
        }
        obstacles
    }
}

fn profile_row<'s>(
    settings: &'s Settings,
    establishment: Option<&Establishment>,
    good: &Good,
) -> Result<&'s Values, Invalid> {
    let product = &good.description;
    if good.sku.is_none() {
        let name = establishment.and_then(|it| it.open_item_profile.as_deref());
        let row = name.and_then(|name| profiles::row_named(settings, name));
        return row.ok_or_else(|| lacking(message!("br-open-item-lacks-profile", product = product)));
    }
    profiles::row_named(settings, &good.tax_profile).ok_or_else(|| match &*good.tax_profile {
        "" => lacking(message!("br-product-lacks-profile", product = product)),
        name => lacking(message!("br-product-profile-unknown", product = product, profile = name)),
    })
}

fn lacking(message: Message) -> Invalid {
    Invalid::new("tax_profile_missing", message)
}
