//! Submissions and queries. AEAT has no status service, so a probe is a query that finds nothing.

use std::time::Duration;

use chrono::{DateTime, NaiveDate, TimeDelta, Utc};
use sello_core::{
    Invalid,
    exchange::{Operation, Past},
    sale::Environment,
};

use super::{
    customer::party,
    reading::{self, Question, month_to_ask},
    record::{DATE_FORMAT, InvoiceKey, SHARED_TYPES, WrittenRecord},
    registered::Registered,
    settings::CertificateKind,
};
use crate::{
    call::Call,
    certificate::{self, ClientTls},
    filing::{BatchFiling, BatchLimits, Dispatch, Filing, Survey},
    registration::Registration,
    subject::{BatchItem, Subject},
    transport::HttpRequest,
    xml::Xml,
};

const SCHEMAS: &str =
    "https://www2.agenciatributaria.gob.es/static_files/common/internet/dep/aplicaciones/es/aeat/tike/cont/ws";
/// AEAT marks a record that is 240 s old as late, unless the batch reports an incident.
const LATE_AFTER: TimeDelta = TimeDelta::seconds(180);

pub struct WebServices;

impl Filing for WebServices {
    fn probe(&self, registration: &Registration, now: DateTime<Utc>) -> Result<Call, Invalid> {
        let sender = Sender::of(registration, now)?;
        let today = now.with_timezone(&registration.time_zone).format(DATE_FORMAT).to_string();
        let body = query(registration, &today, "SIN-FACTURA", Some(&today));
        Ok(sender.call(body, Question::Probe))
    }

    fn query(
        &self,
        subject: Subject,
        settled: bool,
        registration: &Registration,
        now: DateTime<Utc>,
    ) -> Result<Call, Invalid> {
        let sender = Sender::of(registration, now)?;
        let body = query_about(&subject, registration)?;
        Ok(sender.call(body, Question::Query { subject: Box::new(subject), settled }))
    }

    fn not_before(&self, _: Operation, _: &[u8], _: &[Past]) -> Option<DateTime<Utc>> {
        None
    }

    fn dispatch(&self) -> Dispatch {
        Dispatch::InBatches(&Self)
    }

    fn survey(&self) -> Option<&'static dyn Survey> {
        Some(&Self)
    }
}

impl BatchFiling for WebServices {
    fn limits(&self) -> BatchLimits {
        BatchLimits { most: 1_000, gap: Duration::from_secs(60), longest_silence: Duration::from_secs(50 * 60) }
    }

    fn batch(
        &self,
        items: Vec<BatchItem>,
        failed_before: bool,
        may_query: bool,
        registration: &Registration,
        now: DateTime<Utc>,
    ) -> Result<Call, Invalid> {
        let sender = Sender::of(registration, now)?;
        let has_incident = failed_before || items.iter().any(|item| is_late(item.content(), now));
        let incident = has_incident.then(|| Xml::new().text("sf:Incidencia", "S"));
        let records = items
            .iter()
            .map(|item| Xml::verbatim(&String::from_utf8_lossy(item.content())).inside("lr:RegistroFactura"));
        let body = issuer(registration)
            .maybe_group("sf:RemisionVoluntaria", incident)
            .inside("lr:Cabecera")
            .then(records)
            .inside(&format!(r#"lr:RegFactuSistemaFacturacion xmlns:lr="{SCHEMAS}/SuministroLR.xsd" {SHARED_TYPES}"#));
        Ok(sender.call(body, Question::Batch { items, may_query }))
    }
}

impl Survey for WebServices {
    fn is_number_used(
        &self,
        number: String,
        day: NaiveDate,
        registration: &Registration,
        now: DateTime<Utc>,
    ) -> Result<Call, Invalid> {
        let sender = Sender::of(registration, now)?;
        let body = query(registration, &day.format(DATE_FORMAT).to_string(), &number, None);
        Ok(sender.call(body, Question::Survey))
    }
}

fn is_late(content: &[u8], now: DateTime<Utc>) -> bool {
    let Ok(record) = WrittenRecord::of(content) else { return false };
    record.node().get("FechaHoraHusoGenRegistro").parse().is_ok_and(|made: DateTime<Utc>| now - made > LATE_AFTER)
}

fn issuer(registration: &Registration) -> Xml {
    party(&registration.issuer.name, &registration.issuer.tax_id).inside("sf:ObligadoEmision")
}

/// The shop's end of any request.
struct Sender {
    tls: ClientTls,
    host: &'static str,
}

impl Sender {
    fn of(registration: &Registration, now: DateTime<Utc>) -> Result<Self, Invalid> {
        let host = match (registration.environment, Registered::of(registration)?.establishment.certificate_kind) {
            (Environment::Sandbox, CertificateKind::Personal) => "prewww1.aeat.es",
            (Environment::Sandbox, CertificateKind::Seal) => "prewww10.aeat.es",
            (Environment::Production, CertificateKind::Personal) => "www1.agenciatributaria.gob.es",
            (Environment::Production, CertificateKind::Seal) => "www10.agenciatributaria.gob.es",
        };
        Ok(Self { tls: certificate::client_tls(&registration.credentials, "", now)?, host })
    }

    fn call(self, body: Xml, question: Question) -> Call {
        let Self { tls, host } = self;
        let envelope = Xml::new().inside("soapenv:Header").group("soapenv:Body", body);
        let request = HttpRequest {
            method: "POST",
            url: format!("https://{host}/wlpl/TIKE-CONT/ws/SistemaFacturacion/VerifactuSOAP"),
            headers: vec![
                ("content-type".into(), "text/xml; charset=utf-8".into()),
                ("soapaction".into(), "\"\"".into()),
                ("user-agent".into(), concat!("Sello/", env!("CARGO_PKG_VERSION")).into()),
            ],
            secret_headers: Vec::new(),
            body: envelope
                .inside(r#"soapenv:Envelope xmlns:soapenv="http://schemas.xmlsoap.org/soap/envelope/""#)
                .into_document(),
            tls: Some(tls),
        };
        Call::new(request, move |reply| reading::read(&question, reply))
    }
}

fn query_about(subject: &Subject, registration: &Registration) -> Result<Xml, Invalid> {
    let record = WrittenRecord::of(&subject.content)?;
    let InvoiceKey([_, number, issued]) = record.key();
    let (month, _) = month_to_ask(subject, &record);
    Ok(query(registration, &month, &number, Some(&issued)))
}

fn query(registration: &Registration, in_month_of: &str, number: &str, issued: Option<&str>) -> Xml {
    let period = Xml::new().maybe("sf:Ejercicio", in_month_of.get(6..)).maybe("sf:Periodo", in_month_of.get(3..5));
    let filter = period
        .inside("con:PeriodoImputacion")
        .text("con:NumSerieFactura", number)
        .maybe_group("con:FechaExpedicionFactura", issued.map(|day| Xml::new().text("sf:FechaExpedicionFactura", day)));
    (Xml::new().text("sf:IDVersion", "1.0").then([issuer(registration)]).inside("con:Cabecera"))
        .group("con:FiltroConsulta", filter)
        .inside(&format!(r#"con:ConsultaFactuSistemaFacturacion xmlns:con="{SCHEMAS}/ConsultaLR.xsd" {SHARED_TYPES}"#))
}
