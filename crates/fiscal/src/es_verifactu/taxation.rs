//! Under which tax and regime an invoice's amounts are filed.

use sello_core::{Invalid, money::Percent, number::Number, pricing::TaxLine};

use super::{
    notation::euros,
    settings::{Establishment, GENERAL_REGIME, Tax, Treatment},
};
use crate::{
    refusals::unreadable,
    xml::{Node, Xml},
};

pub struct Taxation<'a> {
    tax: Tax,
    regime_key: &'a str,
    /// How products at 0 % are treated.
    zero_rate: Treatment,
}

impl<'a> Taxation<'a> {
    pub fn of_shop(establishment: &'a Establishment) -> Self {
        Self { tax: establishment.tax, regime_key: &establishment.regime_key, zero_rate: establishment.zero_rate }
    }

    /// A refund or a later invoice goes by its original, whatever the shop has changed since.
    pub fn of_original(record: Node<'a>) -> Result<Self, Invalid> {
        let tax = Tax::of_record(record);
        // An old record may have a key that AEAT has since come to reject.
        let lawful_key = Some(record.deep("ClaveRegimen")).filter(|key| tax.regime_keys().contains(key));
        let rates = record.at("Desglose").into_iter().flat_map(Node::children);
        let mut treatments = rates
            .filter_map(|rate| rate.at("OperacionExenta").or(rate.at("CalificacionOperacion")))
            .map(|it| it.value().parse());
        let untaxed = treatments.find(|treatment| *treatment != Ok(Treatment::Taxed));
        let zero_rate = untaxed.unwrap_or(Ok(Treatment::Taxed)).map_err(|_| unreadable())?;
        Ok(Self { tax, regime_key: lawful_key.unwrap_or(GENERAL_REGIME), zero_rate })
    }

    pub fn breakdown(&self, rate: &TaxLine) -> Xml {
        let treatment = if rate.percent == Percent::ZERO { self.zero_rate } else { Treatment::Taxed };
        let is_taxed = treatment == Treatment::Taxed;
        let is_exempt = matches!(treatment, Treatment::ExemptByArticle20 | Treatment::ExemptOtherwise);
        let percent = Number::from_scaled(i64::from(rate.percent.millionths()) / 100, 2);
        Xml::new()
            .text("sf:Impuesto", self.tax)
            .text("sf:ClaveRegimen", self.regime_key)
            .text(if is_exempt { "sf:OperacionExenta" } else { "sf:CalificacionOperacion" }, treatment)
            .maybe("sf:TipoImpositivo", is_taxed.then_some(percent))
            .text("sf:BaseImponibleOimporteNoSujeto", euros(rate.net))
            .maybe("sf:CuotaRepercutida", is_taxed.then(|| euros(rate.tax)))
            .inside("sf:DetalleDesglose")
    }
}
