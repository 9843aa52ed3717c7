//! Under which tax and regime an invoice's amounts are filed.

use sello_core::{money::Percent, number::Number, pricing::TaxLine};

use super::{euros, settings::regime_keys_of};
use crate::{
    forms::Values,
    xml::{Node, Xml},
};

const TAXED: &str = "S1";

pub struct Taxation<'a> {
    tax: &'a str,
    regime_key: &'a str,
    /// How products at 0 % are treated.
    zero_rate: &'a str,
}

impl<'a> Taxation<'a> {
    pub fn of_shop(registration: &'a Values) -> Self {
        Self {
            tax: registration.get("tax"),
            regime_key: registration.filled("regime_key").unwrap_or("01"),
            zero_rate: registration.filled("zero_rate").unwrap_or(TAXED),
        }
    }

    /// A refund or a later invoice goes by its original, whatever the shop has changed since.
    pub fn of_original(record: &'a Node) -> Self {
        let tax = record.deep("Impuesto");
        // Earlier releases filed keys that AEAT has since come to reject.
        let lawful_key = Some(record.deep("ClaveRegimen")).filter(|key| regime_keys_of(tax).contains(key));
        let treatments = record.at("Desglose").into_iter().flat_map(|rates| &rates.children);
        let untaxed = treatments
            .filter_map(|rate| rate.at("OperacionExenta").or(rate.at("CalificacionOperacion")))
            .map(Node::value)
            .find(|treatment| *treatment != TAXED);
        Self { tax, regime_key: lawful_key.unwrap_or("01"), zero_rate: untaxed.unwrap_or(TAXED) }
    }

    pub fn breakdown(&self, rate: &TaxLine) -> Xml {
        let treatment = if rate.percent == Percent::ZERO { self.zero_rate } else { TAXED };
        let is_taxed = treatment == TAXED;
        let percent = Number::from_scaled(i64::from(rate.percent.millionths()) / 100, 2);
        Xml::new()
            .text("sf:Impuesto", self.tax)
            .text("sf:ClaveRegimen", self.regime_key)
            .text(if treatment.starts_with('E') { "sf:OperacionExenta" } else { "sf:CalificacionOperacion" }, treatment)
            .maybe("sf:TipoImpositivo", is_taxed.then_some(percent))
            .text("sf:BaseImponibleOimporteNoSujeto", euros(rate.net))
            .maybe("sf:CuotaRepercutida", is_taxed.then(|| euros(rate.tax)))
            .inside("sf:DetalleDesglose")
    }
}
