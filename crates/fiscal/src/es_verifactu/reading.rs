//! What AEAT's replies mean. Each line is judged by its own state, never by the batch's.

use std::time::Duration;

use chrono::DateTime;
use sello_core::{
    Message,
    document::{Event, Reason, Stamp, State},
    exchange::Operation,
    label,
};

use super::record::{InvoiceKey, WrittenRecord};
use crate::{
    reading::{Access, LinkSign, Pause, Reading},
    subject::{BatchItem, Subject},
    transport::HttpReply,
    xml::{Node, Tree},
};

const TRANSIENT: [u32; 13] = [1129, 1241, 1243, 1256, 1288, 3500, 3501, 4108, 4110, 4111, 4128, 4134, 4139];
const CREDENTIALS: [u32; 13] = [3003, 4104, 4105, 4107, 4112, 4115, 4116, 4117, 4123, 4124, 4132, 4140, 4141];
/// The certificate may submit for the shop, but has no power to query.
const MAY_NOT_QUERY: [u32; 2] = [4132, 4140];
const SUSPENDED: u32 = 4141;
const ROW: &str = "RegistroRespuestaConsultaFactuSistemaFacturacion";
/// A late timestamp and a missing IPSI key are the two errors that need no repair.
const HARMLESS: [&str; 3] = ["", "2004", "2009"];
/// The law wants a try at least hourly, whatever a reply says.
const LONGEST_WAIT_S: u64 = 3_000;

/// What the request asked.
pub enum Question {
    Probe,
    Survey,
    Query { subject: Box<Subject>, settled: bool },
    Batch { items: Vec<BatchItem>, may_query: bool },
}

/// The date whose month a query asks under, and whether another month is still to be asked.
/// AEAT files a record under the month of its sale; some report the month of issue, so both take turns.
pub fn month_to_ask(subject: &Subject, record: &WrittenRecord) -> (String, bool) {
    let sold = record.operation_date().to_owned();
    let InvoiceKey([.., issued]) = record.key();
    let asked = subject
        .past
        .iter()
        .rev()
        .take_while(|past| past.operation == Operation::Query)
        .filter(|past| past.was_answered);
    if sold.get(3..) != issued.get(3..) && asked.count() % 2 == 0 { (sold, true) } else { (issued, false) }
}

pub fn read(question: &Question, reply: &HttpReply) -> Reading {
    let text = String::from_utf8_lossy(&reply.body);
    // A missing or refused certificate shows as a redirect to an error page, or as that page.
    if matches!(reply.status, 300..=399 | 401 | 403)
        || ["\"erro4011\"", "\"erro4033\""].iter().any(|page| text.contains(page))
    {
        return Reading::certificate_refused();
    }
    let Some(reading) = Tree::parse(&text).and_then(|tree| understand(question, tree.top(), reply.status)) else {
        return Reading::unreadable(reply.status);
    };
    let date = reply
        .headers
        .iter()
        .find(|(name, _)| name == "date")
        .and_then(|(_, date)| DateTime::parse_from_rfc2822(date).ok());
    Reading { authority_time: reading.authority_time.or(date.map(|date| date.to_utc())), ..reading }
}

fn understand(question: &Question, root: Node, status: u16) -> Option<Reading> {
    if let Some(fault) = root.find("Fault") {
        return Some(faulted(question, fault));
    }
    let rows = root
        .find("RespuestaConsultaFactuSistemaFacturacion")
        .filter(|it| status < 300 && matches!(it.get("ResultadoConsulta"), "ConDatos" | "SinDatos"));
    let answered = |event| Reading { access: Some(Access::MayQuery), ..Reading::clear(event) };
    match question {
        Question::Probe => rows.map(|_| answered(Event::NotTaken)),
        Question::Survey if rows?.at(ROW).is_some() => Some(answered(Event::NumberTaken)),
        Question::Survey => Some(answered(Event::NotFound { settled: true })),
        Question::Query { subject, settled } => found(rows?, subject, *settled).map(answered),
        Question::Batch { items, may_query } => {
            Some(judged(root.find("RespuestaRegFactuSistemaFacturacion")?, items, *may_query))
        }
    }
}

fn faulted(question: &Question, fault: Node) -> Reading {
    let words = fault.get("faultstring");
    let code = words.split_once("Codigo[").and_then(|(_, rest)| rest.split_once(']')).map_or("fault", |(code, _)| code);
    let is_batch = matches!(question, Question::Batch { .. });
    let is_our_fault = fault.get("faultcode").ends_with("Client");
    let failed = |event, link| Reading::failed(event, link, code, Message::verbatim(words));
    match code.parse().unwrap_or(0) {
        SUSPENDED => Reading {
            access: Some(Access::Suspended(Reason::new(code, Message::verbatim(words)))),
            ..failed(Event::NotTaken, LinkSign::CredentialsRefused)
        },
        number if MAY_NOT_QUERY.contains(&number) && !is_batch => {
            Reading { access: Some(Access::MayNotQuery), ..failed(Event::NotTaken, LinkSign::Up) }
        }
        number if CREDENTIALS.contains(&number) => failed(Event::NotTaken, LinkSign::CredentialsRefused),
        number if TRANSIENT.contains(&number) => failed(Event::NotTaken, LinkSign::Unclear),
        _ if is_our_fault && is_batch => {
            failed(Event::Refused(Reason::new(code, Message::verbatim(words))), LinkSign::Up)
        }
        // AEAT is there and knows the certificate, so whatever it has against a query holds up no batch.
        _ if is_our_fault => Reading { is_unlisted: true, ..failed(Event::Unanswered, LinkSign::Up) },
        _ => failed(Event::Unanswered, LinkSign::Unclear),
    }
}

fn stamp(authority_id: &str, record: &WrittenRecord, verdict: Node) -> Stamp {
    let code = verdict.get("CodigoErrorRegistro");
    let words = verdict.get("DescripcionErrorRegistro");
    // AEAT says this of every customer who is filed as not in the census.
    let was_expected = code == "2001" && record.node().get("Destinatarios/IDDestinatario/IDOtro/IDType") == "07";
    Stamp {
        authority_id: authority_id.into(),
        code: record.hash().into(),
        warnings: Vec::from_iter((!code.is_empty()).then(|| Message::verbatim(format!("{code} {words}")))),
        at: None,
        needs_repair: !HARMLESS.contains(&code) && !was_expected,
    }
}

fn judged(answer: Node, items: &[BatchItem], may_query: bool) -> Reading {
    let lines: Vec<_> =
        answer.all("RespuestaLinea").filter_map(|line| Some((InvoiceKey::of(line.at("IDFactura")?), line))).collect();
    let verdict = |item: &BatchItem| {
        let stored = WrittenRecord::of(item.content()).ok()?;
        let key = stored.key();
        let operation = if stored.is_cancellation() { "Anulacion" } else { "Alta" };
        let (_, line) =
            lines.iter().find(|(its_key, line)| *its_key == key && line.get("Operacion/TipoOperacion") == operation)?;
        let (event, reason) = judge(*line, &stored, answer.get("CSV"));
        let is_duplicate = matches!(&*reason.code, "3000" | "3001") && !stored.is_cancellation();
        let event = if is_duplicate && !may_query { unverifiable_duplicate(*line, &stored, item) } else { event };
        Some((item.subject().document.id, (event, Some(reason))))
    };
    let wait = answer
        .get("TiempoEsperaEnvio")
        .parse()
        .ok()
        .map(|seconds: u64| Duration::from_secs(seconds.min(LONGEST_WAIT_S)));
    Reading {
        verdicts: items.iter().filter_map(verdict).collect(),
        authority_time: answer.get("DatosPresentacion/TimestampPresentacion").parse().ok(),
        pause: wait.map(Pause::Batches),
        ..Reading::failed(Event::Unanswered, LinkSign::Up, "no_verdict", label!("reply-lacks-verdict"))
    }
}

fn judge(line: Node, record: &WrittenRecord, csv: &str) -> (Event, Reason) {
    let reason = Reason::new(line.get("CodigoErrorRegistro"), Message::verbatim(line.get("DescripcionErrorRegistro")));
    let is_cancellation = record.is_cancellation();
    let held_as = line.get("RegistroDuplicado/EstadoRegistroDuplicado");
    let event = match (line.get("EstadoRegistro"), reason.code.parse().unwrap_or(0)) {
        ("Correcto" | "AceptadoConErrores", _) if is_cancellation => Event::Withdrawn,
        ("Correcto" | "AceptadoConErrores", _) => Event::Stamped(stamp(csv, record, line)),
        ("Incorrecto", code @ (3000 | 3001)) if is_cancellation && (code == 3001 || held_as == "Anulada") => {
            Event::Withdrawn
        }
        ("Incorrecto", 3000) if record.node().get("SinRegistroPrevio") == "S" => Event::InUse,
        // A duplicate does not show that what AEAT holds is ours. Only a query's hash does.
        ("Incorrecto", 3000 | 3001) => Event::Unanswered,
        ("Incorrecto", code) if TRANSIENT.contains(&code) || CREDENTIALS.contains(&code) => Event::NotTaken,
        ("Incorrecto", _) => Event::Refused(reason.clone()),
        _ => Event::Unanswered,
    };
    (event, reason)
}

/// With no right to query, the hash cannot be compared. A live duplicate of a record whose own reply was lost is taken
/// for that record, and says so. Any other is someone else's.
fn unverifiable_duplicate(line: Node, stored: &WrittenRecord, item: &BatchItem) -> Event {
    let is_live = |held: &Node| matches!(held.get("EstadoRegistroDuplicado"), "Correcta" | "AceptadaConErrores");
    let Some(held) = line.at("RegistroDuplicado").filter(is_live).filter(|_| item.is_doubted()) else {
        return Event::NumberTaken;
    };
    let mut stamp = stamp(held.get("IdPeticionRegistroDuplicado"), stored, held);
    stamp.warnings.push(label!("es-duplicate-unverified").into());
    Event::Stamped(stamp)
}

fn found(rows: Node, subject: &Subject, settled: bool) -> Option<Event> {
    let record = WrittenRecord::of(&subject.content).ok()?;
    let Some(row) = rows.all(ROW).find(|row| row.at("IDFactura").map(InvoiceKey::of) == Some(record.key())) else {
        return Some(Event::NotFound { settled: settled && !month_to_ask(subject, &record).1 });
    };
    let state = row.at("EstadoRegistro")?;
    let hash = row.get("DatosRegistroFacturacion/Huella");
    let stamp = stamp(row.get("DatosPresentacion/IdPeticion"), &record, state);
    let is_among =
        |contents: &[Vec<u8>]| contents.iter().any(|it| WrittenRecord::of(it).is_ok_and(|it| it.hash() == hash));
    let is_cancelled = matches!(state.get("EstadoRegistro"), "Anulado" | "Anulada");
    // It is not known which hash a cancelled row shows, if any: the invoice's, or the cancellation's.
    let is_our_cancellation = is_among(&subject.withdrawals) || (hash.is_empty() && !subject.withdrawals.is_empty());
    let is_of_this_sale = row.get("DatosRegistroFacturacion/RefExterna").starts_with(&subject.document.id.to_string());
    Some(match is_cancelled {
        true if hash == record.hash() || is_among(&subject.earlier) || is_our_cancellation => {
            Event::FoundCancelled(stamp)
        }
        // A restore has lost the cancellation's own record.
        true if is_of_this_sale || matches!(subject.document.state, State::Accepted { .. }) => {
            Event::FoundCancelled(stamp)
        }
        false if hash == record.hash() => Event::FoundLive(stamp),
        false if is_among(&subject.earlier) => Event::NotFound { settled },
        // A restore has lost this revision, so a new number would file the sale twice.
        _ if is_of_this_sale => Event::FoundAltered,
        _ => Event::NumberTaken,
    })
}
