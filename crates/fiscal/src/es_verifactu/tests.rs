use std::{fs, path::Path};

use sello_core::{
    document::Event,
    money::{Money, Percent},
    number::Number,
};
use serde_json::Value;
use uuid::Uuid;

use super::{
    reading::Question,
    record::{InvoiceKey, SHARED_TYPES},
    *,
};
use crate::{
    reading::{LinkSign, Pause, Reading},
    references::references,
    row_reader::tests::assert_form_agrees,
    subject::{BatchItem, Subject},
    transport::HttpReply,
    xml::{Node, Tree, Xml},
};

fn file(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

fn read(question: &Question, body: &str) -> Reading {
    reading::read(question, &HttpReply { status: 200, headers: Vec::new(), body: body.into() })
}

fn batch(contents: impl IntoIterator<Item = String>) -> Question {
    let items = contents.into_iter().zip(0..).map(|(content, id)| {
        let mut subject = Subject::with_content(content);
        subject.document.id = Uuid::from_u128(id);
        BatchItem::Filing(subject.clear().unwrap())
    });
    Question::Batch { items: items.collect(), may_query: true }
}

fn query(subject: Subject) -> Question {
    Question::Query { subject: Box::new(subject), settled: true }
}

/// The samples declare their namespace on the envelope, and a stored record declares its own.
fn standing_alone(record: Node) -> String {
    let prefix = record.source()[1..].split_once(':').unwrap().0;
    record.source().replacen('>', &format!(" {}>", SHARED_TYPES.replacen("sf", prefix, 1)), 1)
}

/// The records of the sample requests, in their chain's order.
fn sample_chain(folder: &Path) -> Vec<String> {
    let names =
        ["01-alta-f2-first", "02-batch-f2-f1-r5", "03-correction-after-rejection", "04-late-alta-and-anulacion"];
    let records_in = |request: String| {
        let root = Tree::parse(&request).unwrap();
        let all = root.find("RegFactuSistemaFacturacion").unwrap().all("RegistroFactura");
        all.map(|it| standing_alone(it.children().next().unwrap())).collect::<Vec<_>>()
    };
    names.iter().flat_map(|name| records_in(file(folder, &format!("requests/{name}.xml")))).collect()
}

/// The records that a recorded reply answers were not published, so they are rebuilt from what it says of them.
fn records_of(reply: &str) -> Vec<String> {
    let root = Tree::parse(reply).unwrap();
    let record = |line: Node| {
        let kind = if line.deep("TipoOperacion") == "Anulacion" { "RegistroAnulacion" } else { "RegistroAlta" };
        let hash = line.get("DatosRegistroFacturacion/Huella");
        let id = line.at("IDFactura")?.children().map(|part| Xml::new().text(part.name(), part.value()));
        Some(Xml::new().then(id).inside("IDFactura").text("Huella", hash).inside(kind).to_string())
    };
    root.find("Body").unwrap().children().next().unwrap().children().filter_map(record).collect()
}

fn describe(event: &Event) -> String {
    let name: &str = event.into();
    match event {
        Event::Stamped(stamp) | Event::FoundLive(stamp) if !stamp.warnings.is_empty() => {
            format!("{name} {}{}", &stamp.warnings[0].to_string()[..4], if stamp.needs_repair { " repair" } else { "" })
        }
        Event::Refused(reason) => format!("{name} {}", reason.code),
        _ => name.into(),
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_reply_has_its_listed_outcome() {
    let folder = references("regimes/es-verifactu");
    let chain = sample_chain(&folder);
    for entry in fs::read_dir(folder.join("replies")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let reply = file(&folder, &format!("replies/{name}"));
        let submitted = |contents: &[String]| {
            let reading = read(&batch(contents.to_vec()), &reply);
            assert!(matches!(reading.pause, Some(Pause::Batches(_))), "{name}");
            reading.verdicts.values().map(|(event, _)| describe(event)).collect::<Vec<_>>().join(", ")
        };
        let as_a_whole = || {
            let reading = read(&batch(chain.clone()), &reply);
            format!("{}, {:?}", describe(&reading.event), reading.link)
        };
        let queried = |content: &String| {
            let withdrawals = vec![chain[6].clone().into()];
            let subject = Subject { withdrawals, ..Subject::with_content(content.clone()) };
            describe(&read(&query(subject), &reply).event)
        };
        let (outcome, expected) = match &name[..2] {
            "01" => (submitted(&records_of(&reply)), "stamped"),
            "02" => (submitted(&records_of(&reply)), "stamped, stamped, withdrawn"),
            "03" => (submitted(&records_of(&reply)), "stamped 2005 repair"),
            "04" => (submitted(&records_of(&reply)), "refused 1244"),
            "05" => (submitted(&records_of(&reply)), "refused 3002"),
            "06" => (as_a_whole(), "refused 4102, Up"),
            "07" => (as_a_whole(), "refused 4126, Up"),
            "08" => (as_a_whole(), "unanswered, Unclear"),
            "09" => (as_a_whole(), "not_taken, CredentialsRefused"),
            "10" => (submitted(&chain[1..4]), "stamped 2004, refused 1239, stamped"),
            "11" => (submitted(&chain[1..4]), "unanswered, refused 1239, unanswered"),
            "12" => (queried(&chain[0]), "found_live"),
            "13" => (queried(&chain[0]), "not_found"),
            "14" => {
                ([5, 1, 4].map(|at| queried(&chain[at])).join(", "), "found_cancelled, found_live 2004, found_live")
            }
            "15" => (queried(&records_of(&reply)[0]), "found_live"),
            _ => panic!("{name} has no expected outcome"),
        };
        assert_eq!(outcome, expected, "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_query_tells_our_record_from_an_earlier_one_and_from_a_strangers() {
    let folder = references("regimes/es-verifactu");
    let held = sample_chain(&folder).remove(0);
    let reply = file(&folder, "replies/12-query-found.xml");
    let ask = |earlier| {
        let subject = Subject { earlier, ..Subject::with_content(held.replace("5D7D", "0000")) };
        read(&query(subject), &reply).event
    };
    assert_eq!(ask(vec![]), Event::NumberTaken);
    assert_eq!(ask(vec![held.clone().into()]), Event::NotFound { settled: true });
}

#[test]
#[ignore = "needs ../shared"]
fn every_published_error_has_its_outcome() {
    let folder = references("regimes/es-verifactu");
    let list = file(&folder, "errors.csv");
    let id = "<IDFactura><NumSerieFactura>T</NumSerieFactura></IDFactura>";
    for line in list.lines().skip(1) {
        let [code, _, outcome, ..] = line.split(',').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let call = batch([format!("<RegistroAlta>{id}</RegistroAlta>")]);
        let state = if outcome == "accepted_with_errors" { "AceptadoConErrores" } else { "Incorrecto" };
        let reply = format!(
            "<RespuestaRegFactuSistemaFacturacion><RespuestaLinea>{id}<Operacion><TipoOperacion>Alta</TipoOperacion></Operacion>\
             <EstadoRegistro>{state}</EstadoRegistro><CodigoErrorRegistro>{code}</CodigoErrorRegistro></RespuestaLinea>\
             </RespuestaRegFactuSistemaFacturacion>"
        );
        let expected = match outcome {
            "accepted_with_errors" => "stamped",
            "rejected" | "not_found" => "refused",
            "duplicate" => "unanswered",
            _ => "not_taken",
        };
        assert_eq!(<&str>::from(&read(&call, &reply).verdicts[&Uuid::nil()].0), expected, "{line}");
        let fault =
            format!("<Fault><faultcode>env:Client</faultcode><faultstring>Codigo[{code}].x</faultstring></Fault>");
        assert_eq!(read(&call, &fault).link == LinkSign::CredentialsRefused, outcome == "credentials", "{line}");
    }
    assert_eq!(list.lines().count() - 1, 247);
}

#[test]
#[ignore = "needs ../shared"]
fn every_vector_matches() {
    let folder = references("regimes/es-verifactu");
    let vectors: Value = serde_json::from_str(&file(&folder, "vectors.json")).unwrap();
    let each = |name: &str| Some(vectors[name].as_array().unwrap()).filter(|all| !all.is_empty()).unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    for vector in ["hash_official", "hash_example_chain", "hash_edge_cases"].into_iter().flat_map(each) {
        let field = |name: &str| vector["fields"][name].as_str().unwrap();
        let is_invoice = vector["record"] == "alta";
        let names = ["IDEmisorFactura", "NumSerieFactura", "FechaExpedicionFactura"];
        let key =
            InvoiceKey(names.map(|name| field(&format!("{name}{}", if is_invoice { "" } else { "Anulada" })).into()));
        let amounts = is_invoice.then(|| ["TipoFactura", "CuotaTotal", "ImporteTotal"].map(field));
        assert_eq!(record::hash(&key, amounts, field("Huella"), field("FechaHoraHusoGenRegistro")), vector["sha256"]);
    }
    for vector in each("qr") {
        let environment = if vector["environment"] == "test" { Environment::Sandbox } else { Environment::Production };
        let key = InvoiceKey(["nif", "numserie", "fecha"].map(|name| text(&vector[name])));
        assert_eq!(ticket::qr_text(environment, &key, &text(&vector["importe"])), vector["url"]);
        assert_eq!(Verifactu.number_in(&text(&vector["url"])).unwrap(), vector["numserie"]);
    }
    for vector in each("nif") {
        let expected = (vector["valid"] == true).then(|| text(&vector["normalised"]));
        assert_eq!(nif::nif(&text(&vector["input"])).ok(), expected, "{vector}");
    }
    for vector in each("tax_inclusive_split") {
        let number = |name: &str| text(&vector[name]).parse::<Number>().unwrap();
        let [gross, base, tax] =
            ["gross", "base", "tax"].map(|name| Money(number(name).scaled(2).unwrap().try_into().unwrap()));
        let net = Percent::try_from(number("rate")).unwrap().net_of(gross);
        assert_eq!((net, gross.minus(net).unwrap()), (base, tax), "{vector}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_chain_holds_until_a_record_is_altered_or_left_out() {
    let folder = references("regimes/es-verifactu");
    let chain = sample_chain(&folder);
    let check = |previous: Option<usize>, content: &str| {
        Verifactu.check_link(previous.map(|at| chain[at].as_bytes()), content.as_bytes())
    };
    for (at, record) in chain.iter().enumerate() {
        assert_eq!(check(at.checked_sub(1), record), Ok(()));
    }
    assert!(check(Some(0), &chain[1].replace("1210.00", "1210.01")).is_err());
    assert!(
        check(Some(0), &chain[2]).is_err() && check(None, &chain[1]).is_err() && check(Some(1), &chain[0]).is_err()
    );
}

#[test]
#[ignore = "needs ../shared"]
fn a_cancelled_row_is_ours_only_if_its_hash_is() {
    let folder = references("regimes/es-verifactu");
    let chain = sample_chain(&folder);
    let reply = file(&folder, "replies/14-query-month-three-states.xml");
    let ask = |withdrawals: Vec<Vec<u8>>, reply: &str| {
        let subject = Subject { withdrawals, ..Subject::with_content(chain[5].clone()) };
        <&str>::from(&read(&query(subject), reply).event)
    };
    let [invoices, cancellations] = [5, 6].map(|at| WrittenRecord::of(chain[at].as_bytes()).unwrap().hash().to_owned());
    assert_eq!(ask(vec![chain[6].clone().into()], &reply), "found_cancelled");
    assert_eq!(ask(vec![], &reply.replace(&cancellations, &invoices)), "found_cancelled");
    assert_eq!(ask(vec![], &reply), "number_taken");
    assert_eq!(ask(vec![], &reply.replace(&cancellations, "")), "number_taken");
}

#[test]
fn a_vat_number_has_its_countrys_form() {
    let right = "ATU12345678 BE0123456789 BG123456789 CY12345678L CZ12345678 DE123456789 DK12345678 EE123456789 \
                 EL123456789 FI12345678 FRXX123456789 HR12345678901 HU12345678 IE1234567WA IE1A23456T IT12345678901 \
                 LT123456789012 LU12345678 LV12345678901 MT12345678 NL123456789B01 PL1234567890 PT123456789 RO12 \
                 RO1234567 SE123456789001 SI12345678 SK1234567890 XI123456789 XIGD001";
    for number in right.split_whitespace() {
        assert_eq!(nif::nif_or_foreign(&number.to_lowercase()).as_deref(), Ok(number));
    }
    for number in ["FRANCISCO1", "FRANCISCO1234", "DE12345678", "RO0123456", "RO1", "NL123456789", "GB123456789", "ÑÑ1"]
    {
        assert!(nif::nif_or_foreign(number).is_err(), "{number}");
    }
}

#[test]
fn the_forms_and_the_types_name_the_same_keys() {
    let checked = [assert_form_agrees::<Establishment>(), assert_form_agrees::<Producer>()];
    assert_eq!(Vec::from_iter(Verifactu.rules().forms.iter().map(|form| form.name)), checked);
}
