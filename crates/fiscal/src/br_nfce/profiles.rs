//! Tax profiles: a row as it was filled in, and the taxes that it comes to.

use sello_core::{Invalid, label, message, money::Percent, text};

use super::{
    codes::{GoodsCodes, IcmsCode, PisCode, ReformCode},
    forms,
};
use crate::{
    forms::{Form, Settings, Values},
    refusals::invalid_setting,
    row_reader::{self, FormRow, RowReader},
};

const CFOPS: [&str; 6] = ["5101", "5102", "5103", "5104", "5115", "5910"];
/// For goods whose ICMS was withheld upstream.
const WITHHELD_CFOPS: [&str; 2] = ["5405", "5910"];
/// SEFAZ wants a fuel group with these, which Sello does not write.
pub const FUEL_CFOPS: [&str; 2] = ["5656", "5667"];
/// `cAtivSN` of a shop that sells what it bought.
const RESALE: &str = "01";

pub struct TaxProfile {
    pub name: String,
    pub goods: GoodsCodes,
    pub cfop: String,
    pub icms_code: IcmsCode,
    pub icms: Icms,
    pub benefit_code: Option<String>,
    pub pis_cofins: Option<PisCofins>,
    pub reform: Option<ReformClass>,
    pub simples_activity: String,
    /// Federal, state and municipal, for the line of Law 12.741.
    pub approximate_rates: Option<[Percent; 3]>,
}

/// `reduction` is of the base. `fcp` is the rate of the poverty fund, and never zero.
pub enum Icms {
    Taxed {
        rate: Percent,
        fcp: Option<Percent>,
    },
    Reduced {
        rate: Percent,
        reduction: Percent,
        fcp: Option<Percent>,
        relief: Option<Relief>,
    },
    Untaxed {
        relief: Option<Relief>,
    },
    /// Some states want to know what the rate would have been.
    Withheld {
        effective_rate: Option<Percent>,
        reduction: Percent,
    },
    /// It is part of the shop's Simples rate.
    InSimples,
}

/// Why less than `full_rate` is levied.
pub struct Relief {
    pub reason: String,
    pub full_rate: Percent,
}

#[derive(Clone, Copy)]
pub enum PisCofins {
    Taxed {
        pis: Percent,
        cofins: Percent,
    },
    Untaxed(PisCode),
    /// Its figures are written, as zeros.
    Other(PisCode),
}

/// How IBS and CBS apply.
pub struct ReformClass {
    pub code: ReformCode,
    /// `cClassTrib`.
    pub class: String,
    /// Of the rates.
    pub reduction: Option<Percent>,
}

/// Each field by itself, before they are held against each other.
pub struct ProfileRow {
    name: String,
    goods: GoodsCodes,
    cfop: String,
    icms_code: IcmsCode,
    icms_rate: Option<Percent>,
    base_reduction: Option<Percent>,
    fcp_rate: Option<Percent>,
    benefit_code: Option<String>,
    relief_reason: Option<String>,
    pis_code: Option<PisCode>,
    pis_rate: Option<Percent>,
    cofins_rate: Option<Percent>,
    reform_code: Option<ReformCode>,
    reform_class: Option<String>,
    reform_reduction: Option<Percent>,
    simples_activity: Option<String>,
    approximate_rates: [Option<Percent>; 3],
}

impl FormRow for ProfileRow {
    const FORM: Form = forms::PROFILES;

    fn read(row: &mut RowReader) -> Result<Self, Invalid> {
        Ok(Self {
            name: row.required(forms::PROFILE_NAME.name)?,
            goods: GoodsCodes::read(row)?,
            cfop: row.required("cfop")?,
            icms_code: row.required("icms")?,
            icms_rate: row.optional("icms_percent")?,
            base_reduction: row.optional("base_reduction")?,
            fcp_rate: row.optional("fcp_percent")?,
            benefit_code: row.optional("benefit_code")?,
            relief_reason: row.optional("relief_reason")?,
            pis_code: row.optional("pis_cst")?,
            pis_rate: row.optional("pis_percent")?,
            cofins_rate: row.optional("cofins_percent")?,
            reform_code: row.optional("reform_cst")?,
            reform_class: row.optional("reform_class")?,
            reform_reduction: row.optional("reform_reduction")?,
            simples_activity: row.optional("simples_activity")?,
            approximate_rates: [
                row.optional("federal_percent")?,
                row.optional("state_percent")?,
                row.optional("city_percent")?,
            ],
        })
    }
}

impl ProfileRow {
    /// The rules that it breaks by itself.
    pub fn faults(&self) -> Vec<Invalid> {
        let cfops: &[&str] = if self.icms_code.is_withheld() { &WITHHELD_CFOPS } else { &CFOPS };
        let mut faults = Vec::new();
        if FUEL_CFOPS.contains(&self.cfop.as_str()) {
            faults.push(invalid_setting(label!("br-cfop-for-fuel")));
        } else if !cfops.contains(&self.cfop.as_str()) {
            faults.push(invalid_setting(message!("br-cfop-unsuitable", choices = cfops.join(", "))));
        }
        if matches!(self.icms_code, IcmsCode::Cst00 | IcmsCode::Cst20) || self.relief_reason.is_some() {
            faults.extend(self.icms_rate().err());
        }
        if self.icms_code == IcmsCode::Cst20 {
            faults.extend(self.base_reduction().err());
        }
        if self.benefit_code.as_deref().is_some_and(|code| !is_benefit_code(code)) {
            faults.push(invalid_setting(label!("br-benefit-code-invalid")));
        }
        faults.extend(self.pis_cofins().err());
        faults.extend(self.reform().err());
        if (self.reform_code == Some(ReformCode::Reduced)) != self.reform_reduction.is_some() {
            faults.push(invalid_setting(label!("br-reform-reduction-invalid")));
        }
        faults
    }

    fn icms_rate(&self) -> Result<Percent, Invalid> {
        self.icms_rate.ok_or_else(|| invalid_setting(label!("br-icms-rate-needed")))
    }

    fn base_reduction(&self) -> Result<Percent, Invalid> {
        self.base_reduction.ok_or_else(|| invalid_setting(label!("br-base-reduction-needed")))
    }

    fn relief(&self) -> Result<Option<Relief>, Invalid> {
        let Some(reason) = self.relief_reason.clone() else { return Ok(None) };
        Ok(Some(Relief { reason, full_rate: self.icms_rate()? }))
    }

    fn icms(&self) -> Result<Icms, Invalid> {
        let fcp = self.fcp_rate.filter(|rate| *rate != Percent::ZERO);
        Ok(match self.icms_code {
            IcmsCode::Cst00 => Icms::Taxed { rate: self.icms_rate()?, fcp },
            IcmsCode::Cst20 => Icms::Reduced {
                rate: self.icms_rate()?,
                reduction: self.base_reduction()?,
                fcp,
                relief: self.relief()?,
            },
            IcmsCode::Cst40 | IcmsCode::Cst41 => Icms::Untaxed { relief: self.relief()? },
            IcmsCode::Cst60 | IcmsCode::Csosn500 => Icms::Withheld {
                effective_rate: self.icms_rate.filter(|rate| *rate != Percent::ZERO),
                reduction: self.base_reduction.unwrap_or(Percent::ZERO),
            },
            IcmsCode::Csosn102 | IcmsCode::Csosn103 | IcmsCode::Csosn300 | IcmsCode::Csosn400 => Icms::InSimples,
        })
    }

    fn pis_cofins(&self) -> Result<Option<PisCofins>, Invalid> {
        let Some(code) = self.pis_code else { return Ok(None) };
        match (code, self.pis_rate.zip(self.cofins_rate)) {
            (PisCode::Taxed, Some((pis, cofins))) => Ok(Some(PisCofins::Taxed { pis, cofins })),
            (PisCode::Taxed, None) => Err(invalid_setting(label!("br-pis-rates-needed"))),
            (PisCode::OtherSale | PisCode::Other, _) => Ok(Some(PisCofins::Other(code))),
            _ => Ok(Some(PisCofins::Untaxed(code))),
        }
    }

    fn reform(&self) -> Result<Option<ReformClass>, Invalid> {
        match (self.reform_code, self.reform_class.clone()) {
            (None, None) => Ok(None),
            (Some(code), Some(class)) if class.starts_with(&code.to_string()) => {
                Ok(Some(ReformClass { code, class, reduction: self.reform_reduction }))
            }
            _ => Err(invalid_setting(label!("br-reform-class-invalid"))),
        }
    }

    fn into_profile(self) -> Result<TaxProfile, Invalid> {
        let has_approximate_rates = self.approximate_rates.iter().any(Option::is_some);
        Ok(TaxProfile {
            icms: self.icms()?,
            pis_cofins: self.pis_cofins()?,
            reform: self.reform()?,
            name: self.name,
            goods: self.goods,
            cfop: self.cfop,
            icms_code: self.icms_code,
            benefit_code: self.benefit_code,
            simples_activity: self.simples_activity.unwrap_or_else(|| RESALE.into()),
            approximate_rates: has_approximate_rates.then(|| self.approximate_rates.map(Option::unwrap_or_default)),
        })
    }
}

fn is_benefit_code(code: &str) -> bool {
    code.len() != 9 && (code == "SEM CBENEF" || code.bytes().all(|byte| byte.is_ascii_graphic()))
}

impl TaxProfile {
    /// Each is parsed by itself, so that one which cannot be used stops only the sale of its own products.
    pub fn of(stored: &Values) -> Result<Self, Invalid> {
        let profile = ProfileRow::parse(stored).and_then(ProfileRow::into_profile);
        profile.map_err(|cause| row_reader::unusable(&forms::PROFILES, stored, cause))
    }
}

/// Whatever its case or accents.
pub fn row_named<'a>(settings: &'a Settings, name: &str) -> Option<&'a Values> {
    let rows = settings.rows(forms::PROFILES.name);
    rows.iter().find(|row| row.get(forms::PROFILE_NAME.name) == name).or_else(|| {
        let folded = text::fold(name);
        rows.iter().find(|row| text::fold(row.get(forms::PROFILE_NAME.name)) == folded)
    })
}

/// Those that can be used, and what is wrong with the others.
pub fn all(settings: &Settings) -> (Vec<TaxProfile>, Vec<Invalid>) {
    let mut profiles = Vec::new();
    let mut unusable = Vec::new();
    for row in settings.rows(forms::PROFILES.name) {
        match TaxProfile::of(row) {
            Ok(profile) => profiles.push(profile),
            Err(fault) => unusable.push(fault),
        }
    }
    (profiles, unusable)
}
