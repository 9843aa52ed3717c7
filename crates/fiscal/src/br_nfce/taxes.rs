//! One item's taxes, and the totals that are the exact sums of them. All of them are inside the price.

use sello_core::{
    money::{Money, Percent},
    number::Number,
};

use super::{reais, settings::Reform};
use crate::{forms::Values, xml::Xml};

#[derive(Default)]
pub struct Totals {
    icms_base: Money,
    icms: Money,
    relieved: Money,
    fcp: Money,
    pis: Money,
    cofins: Money,
    /// The base, state IBS, municipal IBS and CBS, once an item has them.
    reform: Option<[Money; 4]>,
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

fn exact_rate(percent: Percent) -> Number {
    Number::from_scaled(percent.millionths().into(), 4)
}

fn add<const N: usize>(sums: &mut Option<[Money; N]>, amounts: [Money; N]) {
    sums.get_or_insert([Money::ZERO; N]).iter_mut().zip(amounts).for_each(|(sum, amount)| *sum = *sum + amount);
}

fn zeros(names: &[&str]) -> Xml {
    names.iter().fold(Xml::new(), |xml, name| xml.text(name, "0.00"))
}

impl Totals {
    /// The children of `imposto`, for an item that costs `value` after its discount.
    pub fn tax_item(&mut self, profile: &Values, reform: &Reform, value: Money) -> Xml {
        let shares = ["federal_percent", "state_percent", "city_percent"].map(|name| profile.percent(name));
        let approximate =
            shares.iter().any(Option::is_some).then(|| shares.map(|share| share.unwrap_or(Percent::ZERO).of(value)));
        approximate.into_iter().for_each(|amounts| add(&mut self.approximate, amounts));
        let (icms_group, icms, fcp) = self.icms(profile, value);
        let [(pis_group, pis), (cofins_group, cofins)] =
            [("PIS", "pis_percent"), ("COFINS", "cofins_percent")].map(|(tax, field)| {
                let cst = profile.filled("pis_cst").filter(|_| reform.levies_pis);
                cst.map_or((Xml::new(), Money::ZERO), |cst| {
                    contribution(tax, cst, profile.percent(field), value - icms)
                })
            });
        (self.pis, self.cofins) = (self.pis + pis, self.cofins + cofins);
        let base = (value - pis - cofins - icms - fcp).max(Money::ZERO);
        Xml::new()
            .maybe("vTotTrib", approximate.map(|amounts| reais(amounts.into_iter().sum())))
            .group("ICMS", icms_group)
            .then([pis_group, cofins_group])
            .maybe_group("IBSCBS", reform.is_required.then(|| self.ibs_cbs(profile, reform, base)))
    }

    /// With the ICMS and the FCP that it levies.
    fn icms(&mut self, profile: &Values, value: Money) -> (Xml, Money, Money) {
        let (code, percent) = (profile.get("icms"), profile.percent("icms_percent"));
        let reduction = profile.percent("base_reduction").filter(|_| code != "00").unwrap_or(Percent::ZERO);
        let (base, full_rate) = (reduction.complement().of(value), percent.unwrap_or(Percent::ZERO));
        let mut xml = Xml::new()
            .text("orig", profile.filled("origin").unwrap_or("0"))
            .text(if code.len() == 3 { "CSOSN" } else { "CST" }, code);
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

    fn ibs_cbs(&mut self, profile: &Values, reform: &Reform, base: Money) -> Xml {
        let xml = Xml::new().text("CST", profile.get("reform_cst")).text("cClassTrib", profile.get("reform_class"));
        if matches!(profile.get("reform_cst"), "400" | "410") {
            add(&mut self.reform, [Money::ZERO; 4]);
            return xml;
        }
        let reduction = profile.percent("reform_reduction");
        let part = |name: &str, nominal: Percent| {
            let effective = reduction.map_or(nominal, |reduction| reduction.complement().of_rate(nominal));
            let reduced = reduction
                .map(|it| Xml::new().text("pRedAliq", exact_rate(it)).text("pAliqEfet", exact_rate(effective)));
            let inside = Xml::new().text(&format!("p{name}"), exact_rate(nominal)).maybe_group("gRed", reduced);
            (
                inside.text(&format!("v{name}"), reais(effective.of(base))).inside(&format!("g{name}")),
                effective.of(base),
            )
        };
        let [state_rate, city_rate, cbs_rate] = reform.rates;
        let [(state_group, state), (city_group, city), (cbs_group, cbs)] =
            [part("IBSUF", state_rate), part("IBSMun", city_rate), part("CBS", cbs_rate)];
        add(&mut self.reform, [base, state, city, cbs]);
        let inside =
            Xml::new().text("vBC", reais(base)).then([state_group, city_group]).text("vIBS", reais(state + city));
        xml.group("gIBSCBS", inside.then([cbs_group]))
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
        let reform = self.reform.map(|[base, state, city, cbs]| {
            let part = |name, amount| zeros(&["vDif", "vDevTrib"]).text(name, reais(amount));
            let credits = || [zeros(&["vCredPres", "vCredPresCondSus"])];
            let ibs = Xml::new()
                .group("gIBSUF", part("vIBSUF", state))
                .group("gIBSMun", part("vIBSMun", city))
                .text("vIBS", reais(state + city));
            Xml::new()
                .text("vBCIBSCBS", reais(base))
                .group("gIBS", ibs.then(credits()))
                .group("gCBS", part("vCBS", cbs).then(credits()))
        });
        icms.inside("ICMSTot").maybe_group("IBSCBSTot", reform).maybe("vNFTot", self.reform.map(|_| reais(total)))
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
