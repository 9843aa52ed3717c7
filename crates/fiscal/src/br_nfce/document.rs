//! The signed `NFe` of a sale.

use base64::{Engine, prelude::BASE64_STANDARD};
use chrono::DateTime;
use chrono_tz::Tz;
use openssl::sha::sha1;
use sello_core::{
    Invalid,
    language::Language,
    money::Money,
    number::Number,
    offers::Saving,
    sale::{Customer, Environment, SoldLine},
};

use super::{
    address::Address,
    forms, gtin, ibs_cbs,
    ids::{self, AccessKey},
    item::Item,
    notation::{NAMESPACE, VERSION, environment_code, latin, moment, reais},
    obstacles::MOST_WITHOUT_BUYER,
    reform::{Rates, Reform},
    registered::{Csc, Registered},
    signature::sign,
    taxes::Totals,
    tenders,
};
use crate::{
    certificate,
    draft::Draft,
    refusals::unreadable,
    xml::{Tree, Xml},
};

const TEST_ITEM: &str = "NOTA FISCAL EMITIDA EM AMBIENTE DE HOMOLOGACAO - SEM VALOR FISCAL";
const TEST_BUYER: &str = "NF-E EMITIDA EM AMBIENTE DE HOMOLOGACAO - SEM VALOR FISCAL";

pub fn write(shop: &Registered, draft: &Draft) -> Result<Vec<u8>, Invalid> {
    let registration = shop.registration;
    let environment = environment_code(shop.registration.environment);
    // An online document may be five minutes old at most; an offline one keeps the sale's own time.
    let issued = if draft.offline { draft.sale.sold_at } else { draft.now }.with_timezone(&registration.time_zone);
    let code = ids::random_code(draft.document_id, draft.ordinal);
    let mode = if draft.offline { 9 } else { 1 };
    let month = issued.format("%y%m");
    let cnpj = &registration.issuer.tax_id;
    let key = AccessKey::completing(&format!(
        "{}{month}{cnpj}65{:0>3}{:09}{mode}{code}",
        shop.establishment.state.code, draft.series, draft.ordinal
    ));
    let identification = Xml::new()
        .text("cUF", shop.establishment.state.code)
        .text("cNF", code)
        .text("natOp", "VENDA")
        .text("mod", 65)
        .text("serie", draft.series)
        .text("nNF", draft.ordinal)
        .text("dhEmi", moment(issued))
        .text("tpNF", 1)
        .text("idDest", 1)
        .text("cMunFG", &shop.establishment.city_code)
        .text("tpImp", 4)
        .text("tpEmis", mode)
        .text("cDV", key.check_digit())
        .text("tpAmb", environment)
        .text("finNFe", 1)
        .text("indFinal", 1)
        .text("indPres", 1)
        .text("procEmi", 0)
        .text("verProc", VERSION)
        .maybe("dhCont", draft.offline.then(|| moment(issued)))
        .maybe("xJust", draft.offline.then_some("Sem resposta da SEFAZ autorizadora"));
    let body = match draft.reissues {
        Some(content) => body_of(content, if draft.drops_figures { &ibs_cbs::ELEMENTS } else { &[] })?,
        None => body(shop, draft, issued)?,
    };
    let inside = identification.inside("ide").then([body]).maybe_group("infRespTec", vendor(shop, &key));
    let signed = sign(&registration.credentials, "infNFe", &format!("NFe{key}"), r#" versao="4.00""#, inside)?;

    let day_and_total = draft.offline.then(|| format!("{}|{}", issued.format("%d"), reais(draft.sale.total)));
    let fields = match shop.csc() {
        Some(Csc { id, secret }) => {
            let fields = format!("{key}|2|{environment}") + &day_and_total.map_or(String::new(), |it| format!("|{it}"));
            qr_version_2(&fields, draft.offline.then_some(&signed.digest), id, secret)
        }
        None => match qr_version_3(&key, environment, day_and_total.as_deref(), draft.customer.map(|it| &*it.tax_id)) {
            fields if draft.offline => {
                format!("{fields}|{}", certificate::sign_sha1(&registration.credentials, fields.as_bytes())?)
            }
            fields => fields,
        },
    };
    let supplement = Xml::new()
        .text("qrCode", format!("{}?p={fields}", shop.establishment.state.address(environment, "qrCode")?))
        .text("urlChave", shop.establishment.state.address(environment, "urlChave")?);
    Ok(signed
        .element
        .group("infNFeSupl", supplement)
        .then([signed.signature])
        .inside(&format!("NFe {NAMESPACE}"))
        .into_bytes())
}

/// Up to the signature that an offline document's has. `day_and_total` is given for those.
pub fn qr_version_3(key: &AccessKey, environment: &str, day_and_total: Option<&str>, buyer: Option<&str>) -> String {
    let buyer = buyer.map_or("|".into(), |id| format!("{}|{id}", if ids::is_cpf(id) { 2 } else { 1 }));
    format!("{key}|3|{environment}") + &day_and_total.map_or(String::new(), |it| format!("|{it}|{buyer}"))
}

/// `digest` is given for an offline document.
pub fn qr_version_2(fields: &str, digest: Option<&str>, csc_id: &str, csc: &str) -> String {
    let digest = digest.map_or(String::new(), |digest| format!("|{}", hex::encode(digest)));
    let fields = format!("{fields}{digest}|{}", csc_id.parse::<u32>().unwrap_or_default());
    format!("{fields}|{}", hex::encode_upper(sha1(format!("{fields}{csc}").as_bytes())))
}

pub fn vendor_hash(csrt: &str, key: &AccessKey) -> String {
    BASE64_STANDARD.encode(sha1(format!("{csrt}{key}").as_bytes()))
}

/// A substitute must say exactly what the document that it replaces said, but for the elements that are `left_out`.
fn body_of(content: &[u8], left_out: &[&str]) -> Result<Xml, Invalid> {
    let tree = Tree::of_bytes(content).ok_or_else(unreadable)?;
    let parts = tree.find("infNFe").ok_or_else(unreadable)?.children();
    let kept = parts.filter(|part| !matches!(part.name(), "ide" | "infRespTec"));
    Ok(Xml::new().then(kept.map(|part| part.without(left_out))))
}

fn body(shop: &Registered, draft: &Draft, issued: DateTime<Tz>) -> Result<Xml, Invalid> {
    let sale = draft.sale;
    let is_test = shop.registration.environment == Environment::Sandbox;
    let items = draft.goods.iter().map(|good| Item::of(&shop.registration.settings, Some(&shop.establishment), good));
    let items = items.collect::<Result<Vec<_>, _>>()?;
    let mut reform = Reform::on(shop, issued.date_naive());
    // Rates alone say nothing without an item that has its CST and class.
    if items.iter().all(|item| item.profile.reform.is_none()) {
        reform.rates = None;
    }
    let opted_for_regular = reform.is_simples && matches!(reform.rates, Some(Rates::General(_)));
    let pays_in_simples = reform.rates.is_some() && reform.is_simples && !opted_for_regular;

    let buyer = match draft.customer {
        Some(customer) => Some(buyer(shop, customer, sale.total)?),
        None => None,
    };
    let mut xml =
        issuer(shop).maybe("tpRegimeIBSCBS", opted_for_regular.then_some(1)).inside("emit").maybe_group("dest", buyer);
    let mut totals = Totals::under(&reform);
    for ((line, item), number) in sale.lines.iter().zip(&items).zip(1..) {
        let name = if is_test && number == 1 { TEST_ITEM } else { &item.good.description };
        let activity = &item.profile.simples_activity;
        let detail = Xml::new()
            .group("prod", product(item, line, name)?.maybe("cAtivSN", pays_in_simples.then_some(activity)))
            .group("imposto", totals.tax_item(item, line.amounts.total)?)
            .maybe("infAdProd", item_remarks(line))
            .maybe("vItem", reform.rates.map(|_| reais(line.amounts.total)));
        xml = xml.group(&format!(r#"det nItem="{number}""#), detail);
    }
    Ok(xml
        .group("total", totals.write(Money::sum(sale.lines.iter().map(|line| line.amounts.gross))?, sale.total)?)
        .group("transp", Xml::new().text("modFrete", 9))
        .group("pag", tenders::write(sale, &shop.registration.issuer.tax_id)?)
        .maybe_group("infAdic", remarks(shop, draft, &totals).map(|remarks| Xml::new().text("infCpl", remarks))))
}

fn product(item: &Item, line: &SoldLine, name: &str) -> Result<Xml, Invalid> {
    let Item { good, profile, codes, .. } = item;
    let code = or_else(latin(good.sku.as_deref().unwrap_or_default(), 60), &format!("CFOP{}", profile.cfop));
    let discount = line.amounts.gross.minus(line.amounts.total)?;
    Ok(Xml::new()
        .text("cProd", code)
        .text("cEAN", gtin::of(item))
        .text("xProd", or_else(latin(name, 120), "ITEM"))
        .text("NCM", codes.ncm.as_deref().unwrap_or_default())
        .maybe("CEST", codes.cest.as_ref())
        .maybe("cBenef", profile.benefit_code.as_ref())
        .text("CFOP", &profile.cfop)
        .then([measure(line, "Com")])
        .text("vProd", reais(line.amounts.gross))
        .text("cEANTrib", gtin::of(item))
        .then([measure(line, "Trib")])
        .maybe("vDesc", (discount > Money::ZERO).then(|| reais(discount)))
        .text("indTot", 1))
}

/// The line of Law 12.741 with its source, and the cashier's note.
fn remarks(shop: &Registered, draft: &Draft, totals: &Totals) -> Option<String> {
    let mut remarks = Vec::new();
    if let Some(amounts) = totals.approximate {
        let [federal, state, city] = amounts.map(|amount| Language::Portuguese.number(&reais(amount)));
        remarks.push(format!("Trib. aprox.: R$ {federal} federal, R$ {state} estadual, R$ {city} municipal"));
    }
    if let Some(edition) =
        shop.registration.tax_table.as_ref().filter(|_| draft.goods.iter().any(|it| it.listed.is_some()))
    {
        remarks.push(format!("(Fonte: {})", edition.source));
    }
    remarks.push(draft.sale.note.clone());
    Some(latin(&remarks.join(" "), 5_000)).filter(|remarks| !remarks.is_empty())
}

fn or_else(text: String, otherwise: &str) -> String {
    if text.is_empty() { otherwise.to_owned() } else { text }
}

fn measure(line: &SoldLine, purpose: &str) -> Xml {
    Xml::new()
        .text(&format!("u{purpose}"), if line.by_weight { "KG" } else { "UN" })
        .text(&format!("q{purpose}"), Number::from_scaled(line.quantity.0 * 10, 4))
        .text(&format!("vUn{purpose}"), unit_price(line))
}

/// A scale's label rounds the weight, and SEFAZ lets quantity × price be off by only a centavo [629, 630].
fn unit_price(line: &SoldLine) -> String {
    let gross = line.amounts.gross;
    if line.unit_price.times(line.quantity).is_ok_and(|product| product.0.abs_diff(gross.0) <= 1) {
        return reais(line.unit_price);
    }
    let ten_thousandths = gross.0.saturating_mul(100_000).checked_div(line.quantity.0).unwrap_or_default();
    Number::from_scaled(ten_thousandths, 4).to_string()
}

/// The line's note, and the offers behind its discount.
fn item_remarks(line: &SoldLine) -> Option<String> {
    let saving = |saving: &Saving| format!("{}: -{}", saving.name, Language::Portuguese.number(&reais(saving.amount)));
    let note = Some(line.note.clone()).filter(|note| !note.is_empty());
    let remarks: Vec<String> = note.into_iter().chain(line.savings.iter().map(saving)).collect();
    Some(latin(&remarks.join("; "), 500)).filter(|remarks| !remarks.is_empty())
}

fn issuer(shop: &Registered) -> Xml {
    let establishment = &shop.establishment;
    let field = |text: &str| latin(text, 60);
    let address = Xml::new()
        .text("xLgr", field(&establishment.street))
        .text("nro", field(&establishment.number))
        .maybe("xCpl", establishment.complement.as_deref().map(field).filter(|it| !it.is_empty()))
        .text("xBairro", field(&establishment.district))
        .text("cMun", field(&establishment.city_code))
        .text("xMun", field(&establishment.city))
        .text("UF", establishment.state.letters)
        .text("CEP", field(&establishment.postcode));
    let issuer = &shop.registration.issuer;
    let xml =
        Xml::new().text("CNPJ", &issuer.tax_id).text("xNome", latin(&issuer.name, 60)).group("enderEmit", address);
    xml.text("IE", field(&establishment.state_registration)).text("CRT", establishment.crt)
}

/// The address goes only where it must, since it is one more thing for SEFAZ to reject.
fn buyer(shop: &Registered, customer: &Customer, total: Money) -> Result<Xml, Invalid> {
    let is_test = shop.registration.environment == Environment::Sandbox;
    let name = Some(latin(&customer.name, 60)).filter(|name| name.chars().count() > 1);
    let address = if total > MOST_WITHOUT_BUYER {
        Some(Address::read(&customer.address, Some(shop.establishment.state))?)
    } else {
        None
    };
    Ok(Xml::new()
        .text(if ids::is_cpf(&customer.tax_id) { "CPF" } else { "CNPJ" }, &customer.tax_id)
        .maybe("xNome", name.map(|name| if is_test { TEST_BUYER.into() } else { name }))
        .maybe_group("enderDest", address.as_ref().map(Address::write))
        .text("indIEDest", 9))
}

fn vendor(shop: &Registered, key: &AccessKey) -> Option<Xml> {
    let vendor = shop.vendor.as_ref()?;
    let csrt = shop.registration.credentials.get(forms::CSRT.name);
    let token = vendor.csrt_id.as_ref().filter(|_| !csrt.is_empty());
    let xml = Xml::new()
        .text("CNPJ", &vendor.cnpj)
        .text("xContato", latin(&vendor.contact, 60))
        .text("email", latin(&vendor.email, 60))
        .text("fone", &vendor.phone);
    Some(xml.maybe("idCSRT", token).maybe("hashCSRT", token.map(|_| vendor_hash(csrt, key))))
}
