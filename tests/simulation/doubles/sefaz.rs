//! A state's NFC-e services.

use std::collections::{BTreeMap, BTreeSet};

use chrono::{DateTime, TimeDelta, Utc};
use sello_demo_authority::Issued;
use sello_fiscal::xml::Node;

use super::{Desk, Rules, amount};

/// A request may crawl this long, and so arrive close behind the next.
const TRANSIT: TimeDelta = TimeDelta::seconds(10);

struct Authorised {
    protocol: String,
    /// The whole `protNFe`.
    proof: String,
    at: DateTime<Utc>,
    /// The event and its answer.
    cancellation: Option<String>,
}

#[derive(Default)]
pub struct Sefaz {
    by_key: BTreeMap<String, Authorised>,
    voided: BTreeSet<String>,
    queries: Vec<(String, DateTime<Utc>)>,
    last_probe: Option<DateTime<Utc>>,
    has_warned: bool,
}

fn number_in(key: &str) -> String {
    format!("{}-{}", key[22..25].parse::<u32>().unwrap(), &key[28..34])
}

fn status(code: u32, now: DateTime<Utc>) -> String {
    let words = if code < 200 { "Processado" } else { "Rejeicao: motivo de teste" };
    let at = now.with_timezone(&chrono_tz::America::Sao_Paulo).format("%Y-%m-%dT%H:%M:%S%:z");
    format!("<cStat>{code}</cStat><xMotivo>{words}</xMotivo><dhRecbto>{at}</dhRecbto>")
}

/// The sums that SEFAZ checks and a schema cannot.
fn adds_up(info: &Node) -> bool {
    let total = |name| amount(info.at("total").unwrap().deep(name));
    let is_sum = |name| info.all("det").map(|item| amount(item.deep(name))).sum::<i64>() == total(name);
    let is_product = |item: &Node| {
        (amount(item.deep("qCom")) * amount(item.deep("vUnCom")) / 10_000 - amount(item.deep("vProd"))).abs() <= 100
    };
    let paid: i64 = info.at("pag").unwrap().all("detPag").map(|it| amount(it.get("vPag"))).sum();
    ["vProd", "vDesc", "vICMS", "vFCP", "vPIS", "vCOFINS", "vTotTrib", "vIBS", "vCBS"].into_iter().all(is_sum)
        && info.all("det").all(is_product)
        && total("vProd") - total("vDesc") == total("vNF")
        && paid - amount(info.get("pag/vTroco")) == total("vNF")
}

impl Sefaz {
    fn authorise(&mut self, request: &Node, now: DateTime<Utc>, reject: bool, desk: &mut Desk) -> String {
        let info = request.find("infNFe").unwrap();
        let key = &info.source.split_once("Id=\"NFe").unwrap().1[..44];
        let age = now - info.deep("dhEmi").parse::<DateTime<Utc>>().unwrap();
        // As at the real one, a number can be authorised once online and once offline.
        let is_twin = |other: &String| other[22..35] == key[22..35];
        desk.breaches.extend((!adds_up(info)).then(|| format!("{key} does not add up")));
        let code = match self.by_key.get(key) {
            Some(held) => {
                if held.cancellation.is_some() {
                    218
                } else {
                    204
                }
            }
            None if self.by_key.keys().any(is_twin) => 539,
            None if self.voided.contains(&number_in(key)) => 206,
            None if age < -TimeDelta::minutes(5) => 703,
            None if age > TimeDelta::minutes(5) && info.deep("tpEmis") == "1" => 704,
            None if reject => 778,
            None if age > TimeDelta::hours(24) => 150,
            None => 100,
        };
        let protocol = format!("{}", 143_270_000_000_001 + self.by_key.len());
        let granted = format!("<nProt>{protocol}</nProt><digVal>{}</digVal>", request.deep("DigestValue"));
        let proof = format!(
            "<protNFe><infProt><tpAmb>{}</tpAmb><chNFe>{key}</chNFe>{}{}</infProt></protNFe>",
            info.deep("tpAmb"),
            if code < 200 { &granted } else { "" },
            status(code, now),
        );
        if code < 200 {
            self.by_key.insert(key.into(), Authorised { protocol, proof: proof.clone(), at: now, cancellation: None });
        }
        status(104, now) + &proof
    }

    fn query(&mut self, key: &str, now: DateTime<Utc>, desk: &mut Desk) -> String {
        self.queries.retain(|(_, at)| now - *at < TimeDelta::hours(1));
        self.queries.push((key.into(), now));
        let count = self.queries.iter().filter(|(asked, _)| asked == key).count();
        desk.hasty.extend((count > 10).then(|| format!("{count} queries about {key} in an hour")));
        match self.by_key.get(key) {
            None => status(217, now),
            Some(Authorised { proof, cancellation: None, .. }) => status(100, now) + proof,
            Some(Authorised { proof, cancellation: Some(event), .. }) => status(101, now) + proof + event,
        }
    }

    fn cancel(&mut self, event: &Node, now: DateTime<Utc>) -> String {
        let is_substitution = event.deep("tpEvento") == "110112";
        let has_substitute = self.by_key.get(event.deep("chNFeRef")).is_some_and(|it| it.cancellation.is_none());
        let window = if is_substitution { TimeDelta::hours(168) } else { TimeDelta::minutes(30) };
        let answer = |code| format!("<retEvento><infEvento>{}</infEvento></retEvento>", status(code, now));
        let code = match self.by_key.get_mut(event.deep("chNFe")) {
            None => 494,
            Some(held) if held.cancellation.is_some() => 573,
            Some(held) if held.protocol != event.deep("nProt") => 222,
            Some(held) if now - held.at > window => 501,
            Some(_) if is_substitution && !has_substitute => 912,
            Some(held) => {
                held.cancellation = Some(format!("<procEventoNFe>{}{}</procEventoNFe>", event.source, answer(135)));
                135
            }
        };
        status(128, now) + &answer(code)
    }

    fn void(&mut self, request: &Node, now: DateTime<Utc>) -> String {
        let number = format!("{}-{:0>6}", request.deep("serie"), request.deep("nNFIni"));
        let code = match self.by_key.keys().any(|key| number_in(key) == number) {
            true => 241,
            false if self.voided.insert(number) => 102,
            false => 563,
        };
        status(code, now)
    }

    fn probe(&mut self, now: DateTime<Utc>, desk: &mut Desk) -> String {
        let gap = self.last_probe.replace(now).map(|last| now - last);
        desk.hasty
            .extend(gap.filter(|gap| *gap + TRANSIT < TimeDelta::minutes(3)).map(|gap| format!("a probe after {gap}")));
        status(107, now)
    }
}

impl Rules for Sefaz {
    fn answer(
        &mut self,
        request: &Node,
        now: DateTime<Utc>,
        reject: &mut dyn FnMut() -> bool,
        desk: &mut Desk,
    ) -> String {
        let request = &request.find("nfeDadosMsg").unwrap().children[0];
        let is_throttled = desk.throttled_until.is_some_and(|until| now < until);
        if std::mem::replace(&mut self.has_warned, is_throttled) && is_throttled {
            desk.hasty.push(format!("{} after 656", request.name));
        }
        let inside = match &*request.name {
            _ if is_throttled => status(656, now),
            "enviNFe" => self.authorise(request, now, reject(), desk),
            "consSitNFe" => self.query(request.get("chNFe"), now, desk),
            "envEvento" => self.cancel(request.at("evento").unwrap(), now),
            "inutNFe" => self.void(request, now),
            _ => self.probe(now, desk),
        };
        match format!("ret{}{}", request.name[..1].to_uppercase(), &request.name[1..]) {
            root if root == "retInutNFe" => format!("<{root}><infInut>{inside}</infInut></{root}>"),
            root => format!("<{root}>{inside}</{root}>"),
        }
    }

    fn issued(&self) -> Vec<Issued> {
        let issued = |(key, held): (&String, &Authorised)| Issued {
            number: number_in(key),
            stamp: held.protocol.clone(),
            cancelled: held.cancellation.is_some(),
        };
        self.by_key.iter().map(issued).collect()
    }
}
