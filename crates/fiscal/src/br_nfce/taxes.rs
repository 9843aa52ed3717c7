//! One item's taxes, and the totals that are the exact sums of them. All of them are inside the price.

use sello_core::{
    money::{Money, Percent},
    number::Number,
};

use super::{ibpt, ibs_cbs::IbsCbs, profiles::Classified, reais, reform::Reform};
use crate::xml::Xml;

#[derive(Default)]
pub struct Totals {
    icms_base: Money,
    icms: Money,
    relieved: Money,
    fcp: Money,
    pis: Money,
    cofins: Money,
    levies_pis: bool,
    ibs_cbs: Option<IbsCbs>,
    /// Federal, state and municipal, once an item has them.
    pub approximate: Option<[Money; 3]>,
}

/// Two decimals, or four where it has them.
fn rate(percent: Percent) -> Number {
    match i64::from(percent.millionths()) {
        millionths if millionths % 100 == 0 => Number::from_scaled(millionths / 100, 2),
        millionths => Number::from_scaled(millionths, 4),
    }
}

fn add<const N: usize>(sums: &mut Option<[Money; N]>, amounts: [Money; N]) {
    sums.get_or_insert([Money::ZERO; N]).iter_mut().zip(amounts).for_each(|(sum, amount)| *sum = *sum + amount);
}

fn zeros(names: &[&str]) -> Xml {
    names.iter().fold(Xml::new(), |xml, name| xml.text(name, "0.00"))
}

impl Totals {
    pub fn under(reform: &Reform) -> Self {
        let ibs_cbs = reform.rates.map(|rates| IbsCbs::new(rates, reform.is_in_price));
        Self { levies_pis: reform.levies_pis, ibs_cbs, ..Self::default() }
    }

    /// The children of `imposto`, for an item that costs `value` after its discount.
    pub fn tax_item(&mut self, item: Classified, value: Money) -> Xml {
        let profile = item.profile;
        let approximate = ibpt::rates_of(item).map(|rates| rates.map(|rate| rate.of(value)));
        if let Some(amounts) = approximate {
            add(&mut self.approximate, amounts);
        }
        let (icms_group, icms, fcp) = self.icms(item, value);
        let [(pis_group, pis), (cofins_group, cofins)] =
            [("PIS", "pis_percent"), ("COFINS", "cofins_percent")].map(|(tax, field)| {
                let cst = profile.filled("pis_cst").filter(|_| self.levies_pis);
                cst.map_or((Xml::new(), Money::ZERO), |cst| {
                    contribution(tax, cst, profile.percent(field), value - icms)
                })
            });
        (self.pis, self.cofins) = (self.pis + pis, self.cofins + cofins);
        let ibs_cbs = self.ibs_cbs.as_mut().and_then(|it| it.item(profile, value, pis + cofins + icms + fcp));
        Xml::new()
            .maybe("vTotTrib", approximate.map(|amounts| reais(amounts.into_iter().sum())))
            .group("ICMS", icms_group)
            .then([pis_group, cofins_group])
            .maybe_group("IBSCBS", ibs_cbs)
    }

    /// With the ICMS and the FCP that it levies.
    fn icms(&mut self, item: Classified, value: Money) -> (Xml, Money, Money) {
        let profile = item.profile;
        let (code, percent) = (profile.get("icms"), profile.percent("icms_percent"));
        let reduction = profile.percent("base_reduction").filter(|_| code != "00").unwrap_or(Percent::ZERO);
        let (base, full_rate) = (reduction.complement().of(value), percent.unwrap_or(Percent::ZERO));
        let mut xml = Xml::new().text("orig", item.origin()).text(if code.len() == 3 { "CSOSN" } else { "CST" }, code);
        let (mut icms, mut fcp) = (Money::ZERO, Money::ZERO);
        if matches!(code, "00" | "20") {
            icms = full_rate.of(base);
            self.icms_base = self.icms_base + base;
            xml = xml.text("modBC", 3).maybe("pRedBC", (code == "20").then(|| rate(reduction)));
            xml = xml.text("vBC", reais(base)).text("pICMS", rate(full_rate)).text("vICMS", reais(icms));
            if let Some(fcp_rate) = profile.percent("fcp_percent").filter(|it| *it != Percent::ZERO) {
                fcp = fcp_rate.of(base);
                xml = xml
                    .maybe("vBCFCP", (code == "20").then(|| reais(base)))
                    .text("pFCP", rate(fcp_rate))
                    .text("vFCP", reais(fcp));
            }
        }
        if matches!(code, "60" | "500") && full_rate != Percent::ZERO {
            let effective = Xml::new()
                .text("vBCEfet", reais(base))
                .text("pICMSEfet", rate(full_rate))
                .text("vICMSEfet", reais(full_rate.of(base)));
            xml = xml.text("pRedBCEfet", rate(reduction)).then([effective]);
        }
        if let (Some(reason), "20" | "40" | "41") = (profile.filled("relief_reason"), code) {
            let relieved = full_rate.of(value) - icms;
            self.relieved = self.relieved + relieved;
            xml = xml.text("vICMSDeson", reais(relieved)).text("motDesICMS", reason).text("indDeduzDeson", 0);
        }
        (self.icms, self.fcp) = (self.icms + icms, self.fcp + fcp);
        let group = match code {
            "00" | "20" | "60" => format!("ICMS{code}"),
            "40" | "41" => "ICMS40".into(),
            "500" => "ICMSSN500".into(),
            _ => "ICMSSN102".into(),
        };
        (xml.inside(&group), icms, fcp)
    }

    /// The children of `total`.
    pub fn write(&self, gross: Money, total: Money) -> Xml {
        let icms = Xml::new()
            .text("vBC", reais(self.icms_base))
            .text("vICMS", reais(self.icms))
            .text("vICMSDeson", reais(self.relieved))
            .text("vFCP", reais(self.fcp))
            .then([zeros(&["vBCST", "vST", "vFCPST", "vFCPSTRet"])])
            .text("vProd", reais(gross))
            .then([zeros(&["vFrete", "vSeg"])])
            .text("vDesc", reais(gross - total))
            .then([zeros(&["vII", "vIPI", "vIPIDevol"])])
            .text("vPIS", reais(self.pis))
            .text("vCOFINS", reais(self.cofins))
            .text("vOutro", "0.00")
            .text("vNF", reais(total))
            .maybe("vTotTrib", self.approximate.map(|amounts| reais(amounts.into_iter().sum())));
        let ibs_cbs = self.ibs_cbs.as_ref().and_then(IbsCbs::totals);
        let grand_total = ibs_cbs.is_some().then(|| reais(total));
        icms.inside("ICMSTot").maybe_group("IBSCBSTot", ibs_cbs).maybe("vNFTot", grand_total)
    }
}

/// PIS or COFINS.
fn contribution(tax: &str, cst: &str, percent: Option<Percent>, base: Money) -> (Xml, Money) {
    let (kind, figures) = match cst {
        "01" => ("Aliq", Some((base, percent.unwrap_or(Percent::ZERO)))),
        "49" | "99" => ("Outr", Some((Money::ZERO, Percent::ZERO))),
        _ => ("NT", None),
    };
    let amount = figures.map_or(Money::ZERO, |(base, percent)| percent.of(base));
    let figures = figures.map(|(base, percent)| {
        Xml::new()
            .text("vBC", reais(base))
            .text(&format!("p{tax}"), rate(percent))
            .text(&format!("v{tax}"), reais(amount))
    });
    (Xml::new().text("CST", cst).then(figures).inside(&format!("{tax}{kind}")).inside(tax), amount)
}
