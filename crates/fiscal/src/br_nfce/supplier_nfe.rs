//! A supplier's NF-e (model 55), read as a delivery.

use std::collections::BTreeMap;

use sello_core::{
    Invalid, Message, barcode, label, limits, message,
    message::Label,
    money::{Currency, Money},
    number::Number,
    sale::Environment,
    stock::BilledLine,
    text,
};

use super::{
    forms,
    ids::{self, AccessKey},
    notation::AUTHORISED,
    profiles,
    settings::{Crt, Establishment},
};
use crate::{
    registration::Registration,
    row_reader::FormRow,
    supplier_invoice::{InvoiceFormat, SupplierInvoice},
    xml::{Node, Tree},
};

const NAMESPACE: &str = "http://www.portalfiscal.inf.br/nfe";
/// The CSTs and CSOSNs under which the ICMS of the shop's own sale is paid already.
const PREPAID: [&str; 8] = ["10", "30", "60", "70", "201", "202", "203", "500"];
/// What is billed in these is sold as it is. Any other unit may be a box.
const SINGLE_UNITS: [&str; 10] = ["un", "un1", "und", "uni", "unid", "unidade", "pc", "pca", "peca", "kg"];
/// From this year, IBS and CBS are charged on top of the goods, and only `vItem` and `vNFTot` include them.
const FIRST_YEAR_OF_ITEM_TOTALS: &str = "2027";

pub struct SupplierNfe;

/// What every line is read with.
struct Reader {
    uses_item_totals: bool,
    /// A shop in Simples gets no tax back.
    recovers_tax: bool,
    /// The shop's only tax profile for goods whose ICMS is not prepaid, and its only one for those whose is.
    profiles: [String; 2],
}

impl InvoiceFormat for SupplierNfe {
    fn title(&self) -> Label {
        Label::Verbatim("NF-e")
    }

    fn read(&self, registration: &Registration, xml: &str) -> Result<SupplierInvoice, Invalid> {
        let tree = Tree::parse(xml).ok_or_else(not_an_nfe)?;
        let note = tree.top().at("nfeProc/NFe/infNFe").or(tree.top().at("NFe/infNFe"));
        let note = note.filter(|note| note.namespace() == Some(NAMESPACE)).ok_or_else(not_an_nfe)?;
        let key = note.attribute("Id").and_then(|id| AccessKey::read(id.trim_start_matches("NFe")));
        let key = key.ok_or_else(not_an_nfe)?;
        check_is_a_sale_to(registration, note)?;
        let is_recent = note.get("ide/dhEmi") >= FIRST_YEAR_OF_ITEM_TOTALS;
        let reader = Reader::of(registration, is_recent && note.all("det").all(|item| item.at("vItem").is_some()));
        let line = |(item, at): (Node, u32)| {
            reader.line(item).map_err(|fault| fault.within(message!("place-item", item = at.to_string())))
        };
        let lines = note.all("det").take(limits::LINES_PER_DELIVERY + 1).zip(1..).map(line);
        let lines = lines.collect::<Result<Vec<_>, _>>()?;
        let total = note.at("total/vNFTot").filter(|_| reader.uses_item_totals).or(note.at("total/ICMSTot/vNF"));
        Ok(SupplierInvoice {
            number: format!("NF-e {}", key.ordinal()),
            supplier_name: text::required(label!("noun-supplier"), note.get("emit/xNome"), limits::NAME_CHARS)?,
            supplier_tax_id: ids::cpf_or_cnpj(tax_id_in(note, "emit"))?,
            total: amount(total.ok_or_else(not_an_nfe)?.value())?,
            warnings: warnings(&tree, note, &key, &lines),
            key: key.to_string(),
            lines,
        })
    }
}

fn not_an_nfe() -> Invalid {
    Invalid::new("unreadable_file", label!("br-nfe-unreadable"))
}

fn tax_id_in<'t>(note: Node<'t>, party: &str) -> &'t str {
    note.at(party).and_then(|party| party.at("CNPJ").or(party.at("CPF"))).map_or("", Node::value)
}

/// A shop that only practises may try a supplier's practice note.
fn check_is_a_sale_to(registration: &Registration, note: Node) -> Result<(), Invalid> {
    let refuse = |message: Message| Err(Invalid::new("wrong_invoice", message));
    if ["ide/mod", "ide/tpNF", "ide/finNFe"].map(|path| note.get(path)) != ["55", "1", "1"] {
        return refuse(message!("br-nfe-no-sale"));
    }
    if note.get("ide/tpAmb") != "1" && registration.environment == Environment::Production {
        return refuse(message!("br-nfe-practice"));
    }
    let buyer = tax_id_in(note, "dest");
    if ids::cnpj(&registration.issuer.tax_id).as_deref() != Ok(buyer) {
        return refuse(message!("br-nfe-for-another", buyer = ids::written(buyer)));
    }
    Ok(())
}

fn warnings(tree: &Tree, note: Node, key: &AccessKey, lines: &[BilledLine]) -> Vec<Message> {
    let protocol = tree.root().at("protNFe/infProt").filter(|protocol| protocol.get("chNFe") == key.to_string());
    let is_authorised = protocol.is_some_and(|protocol| AUTHORISED.contains(&protocol.get("cStat")));
    let doubts = [
        (!is_authorised, message!("br-nfe-unauthorised")),
        (note.get("ide/tpAmb") != "1", message!("br-nfe-practice")),
        (lines.iter().any(|line| line.is_free), message!("br-nfe-free-goods")),
    ];
    doubts.into_iter().filter(|(applies, _)| *applies).map(|(_, message)| message).collect()
}

/// Nothing, where the element is left out.
fn amount(text: &str) -> Result<Money, Invalid> {
    if text.is_empty() { Ok(Money::ZERO) } else { Currency::BRL.amount(text.parse()?) }
}

/// `SEM GTIN` is none.
fn gtin(text: &str) -> String {
    if barcode::is_gtin(text) && text.bytes().any(|digit| digit != b'0') { text.into() } else { String::new() }
}

impl Reader {
    fn of(registration: &Registration, uses_item_totals: bool) -> Self {
        let (profiles, _) = profiles::all(&registration.settings);
        let only_one = |is_prepaid: bool| {
            let fitting: Vec<_> = profiles.iter().filter(|it| it.icms_code.is_withheld() == is_prepaid).collect();
            if let [only] = fitting[..] { only.name.clone() } else { String::new() }
        };
        let shop = Establishment::only(&registration.settings).ok().flatten();
        let recovers_tax = shop.is_some_and(|shop| shop.crt == Crt::Normal);
        Self { uses_item_totals, recovers_tax, profiles: [false, true].map(only_one) }
    }

    fn line(&self, item: Node) -> Result<BilledLine, Invalid> {
        let goods = item.at("prod").ok_or_else(not_an_nfe)?;
        let icms = item.at("imposto/ICMS").and_then(|group| group.children().next());
        let of_icms = |name| icms.map_or("", |icms| icms.get(name));
        let is_prepaid = PREPAID.contains(&of_icms("CST")) || PREPAID.contains(&of_icms("CSOSN"));
        let quantity: Number = goods.get("qCom").parse()?;
        let words = |name, most| text::optional(label!("noun-description"), goods.get(name), most);
        Ok(BilledLine {
            code: words("cProd", limits::CODE_CHARS)?,
            description: words("xProd", limits::NAME_CHARS)?,
            barcode: gtin(goods.get("cEAN")),
            inner_barcode: gtin(goods.get("cEANTrib")),
            unit: words("uCom", limits::SHORT_NAME_CHARS)?.to_uppercase(),
            proposed_units: proposed_units(goods, quantity),
            charged: Some(self.charged(item, goods, &of_icms)?),
            recoverable_tax: if self.recovers_tax { self.credits(item, is_prepaid, &of_icms)? } else { Money::ZERO },
            is_free: goods.get("CFOP").ends_with("910"),
            tax_codes: tax_codes(goods, of_icms("orig")),
            tax_profile: self.profiles[usize::from(is_prepaid)].clone(),
            ..BilledLine::of(quantity.without_trailing_zeros())
        })
    }

    fn charged<'t>(
        &self,
        item: Node,
        goods: Node,
        of_icms: &impl Fn(&'static str) -> &'t str,
    ) -> Result<Money, Invalid> {
        if self.uses_item_totals {
            return amount(item.get("vItem"));
        }
        let relief = if of_icms("indDeduzDeson") == "1" { of_icms("vICMSDeson") } else { "" };
        let of_goods = ["vProd", "vFrete", "vSeg", "vOutro"].map(|name| goods.get(name));
        let taxes = [item.get("imposto/IPI/IPITrib/vIPI"), of_icms("vICMSST"), of_icms("vFCPST")];
        let added = of_goods.into_iter().chain(taxes).map(amount).collect::<Result<Vec<_>, _>>()?;
        Money::sum(added)?.minus(amount(goods.get("vDesc"))?)?.minus(amount(relief)?)
    }

    /// Prepaid ICMS gives no credit. Whether PIS and COFINS do depends on how the shop's profit is taxed, so they stay.
    fn credits<'t>(
        &self,
        item: Node,
        is_prepaid: bool,
        of_icms: &impl Fn(&'static str) -> &'t str,
    ) -> Result<Money, Invalid> {
        let icms = [of_icms("vICMS"), of_icms("vCredICMSSN")].into_iter().filter(|_| !is_prepaid);
        let reform = ["imposto/IBSCBS/gIBSCBS/vIBS", "imposto/IBSCBS/gIBSCBS/gCBS/vCBS"].map(|path| item.get(path));
        let credits = icms.chain(reform.into_iter().filter(|_| self.uses_item_totals));
        Money::sum(credits.map(amount).collect::<Result<Vec<_>, _>>()?)
    }
}

/// Two boxes that are taxed as 24 units hold 12. Many suppliers repeat the box, and others tax by the kilo.
fn proposed_units(goods: Node, quantity: Number) -> Option<Number> {
    let unit = text::fold(goods.get("uCom"));
    if SINGLE_UNITS.contains(&unit.as_str()) {
        return None;
    }
    let ratio = goods.get("qTrib").parse().ok().and_then(|taxed: Number| taxed.divided_by(quantity));
    let ratio = ratio.map(|ratio| ratio.rounded_to(3).without_trailing_zeros()).unwrap_or(Number::ONE);
    Some(if unit == "dz" && ratio == Number::ONE { Number::from(12) } else { ratio })
}

/// What the supplier imported itself, the shop has bought here.
fn tax_codes(goods: Node, origin: &str) -> BTreeMap<String, String> {
    let origin = match origin {
        "1" => "2",
        "6" => "7",
        other => other,
    };
    let codes = forms::PRODUCT_FIELDS.iter().zip([goods.get("NCM"), goods.get("CEST"), origin]);
    codes.filter_map(|(field, typed)| Some((field.name.into(), field.read(typed).ok()?))).collect()
}
