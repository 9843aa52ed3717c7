//! Submissions and queries. AEAT has no status service, so a probe is a query that finds nothing.

use chrono::{DateTime, TimeDelta, Utc};
use sello_core::{Invalid, sale::Environment};

use super::{
    customer::party,
    record::{DATE_FORMAT, Key, SHARED_TYPES, Stored},
    settings::Registered,
};
use crate::{Call, Operation, Request, Subject, Taxpayer, certificate, xml::Xml};

const SCHEMAS: &str =
    "https://www2.agenciatributaria.gob.es/static_files/common/internet/dep/aplicaciones/es/aeat/tike/cont/ws";
/// AEAT marks a record that is 240 s old as late, unless the batch reports an incident.
const LATE_AFTER: TimeDelta = TimeDelta::seconds(180);

/// The date whose month a query asks under, and whether another month is still to be asked.
/// AEAT files a record under the month of its sale; some report the month of issue, so both take turns.
pub fn month_to_ask(subject: &Subject, record: &Stored) -> (String, bool) {
    let (sold, Key([.., issued])) = (record.operation_date().to_owned(), record.key());
    let asked = subject
        .past
        .iter()
        .rev()
        .take_while(|past| past.operation == Operation::Query)
        .filter(|past| past.was_answered);
    if sold.get(3..) != issued.get(3..) && asked.count() % 2 == 0 { (sold, true) } else { (issued, false) }
}

pub fn build(call: &Call, taxpayer: &Taxpayer, now: DateTime<Utc>) -> Result<Request, Invalid> {
    let (shop, tls) = (Registered::of(taxpayer)?, certificate::client_tls(&taxpayer.credentials, "", now)?);
    let issuer = party(&taxpayer.issuer.name, &taxpayer.issuer.tax_id).inside("sf:ObligadoEmision");
    let body = match call {
        Call::Batch { records, failed_before, .. } => {
            let is_late = |content| {
                Stored::of(content).is_ok_and(|it| {
                    it.0.get("FechaHoraHusoGenRegistro")
                        .parse()
                        .is_ok_and(|made: DateTime<Utc>| now - made > LATE_AFTER)
                })
            };
            let has_incident = *failed_before || records.iter().any(|record| is_late(&record.content));
            (issuer.maybe_group("sf:RemisionVoluntaria", has_incident.then(|| Xml::new().text("sf:Incidencia", "S"))))
                .inside("lr:Cabecera")
                .then(records.iter().map(|record| {
                    Xml::verbatim(&String::from_utf8_lossy(&record.content)).inside("lr:RegistroFactura")
                }))
                .inside(&format!(
                    r#"lr:RegFactuSistemaFacturacion xmlns:lr="{SCHEMAS}/SuministroLR.xsd" {SHARED_TYPES}"#
                ))
        }
        Call::Query { subject, .. } => {
            let record = Stored::of(&subject.content)?;
            let Key([_, number, issued]) = record.key();
            query(issuer, &month_to_ask(subject, &record).0, &number, Some(&issued))
        }
        Call::Probe => {
            let today = now.with_timezone(&taxpayer.time_zone).format(DATE_FORMAT).to_string();
            query(issuer, &today, "SIN-FACTURA", Some(&today))
        }
        Call::Survey { number, day } => query(issuer, &day.format(DATE_FORMAT).to_string(), number, None),
        Call::Submit { .. } | Call::Cancel { .. } | Call::Void { .. } => {
            return Err(Invalid::new("unsupported", "This authority has no such service."));
        }
    };
    let host = match (taxpayer.environment, shop.registration.get("certificate_kind") == "seal") {
        (Environment::Sandbox, false) => "prewww1.aeat.es",
        (Environment::Sandbox, true) => "prewww10.aeat.es",
        (Environment::Production, false) => "www1.agenciatributaria.gob.es",
        (Environment::Production, true) => "www10.agenciatributaria.gob.es",
    };
    let envelope = Xml::new().inside("soapenv:Header").group("soapenv:Body", body);
    Ok(Request {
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
    })
}

fn query(issuer: Xml, in_month_of: &str, number: &str, issued: Option<&str>) -> Xml {
    let period = Xml::new().maybe("sf:Ejercicio", in_month_of.get(6..)).maybe("sf:Periodo", in_month_of.get(3..5));
    let filter = period
        .inside("con:PeriodoImputacion")
        .text("con:NumSerieFactura", number)
        .maybe_group("con:FechaExpedicionFactura", issued.map(|day| Xml::new().text("sf:FechaExpedicionFactura", day)));
    (Xml::new().text("sf:IDVersion", "1.0").then([issuer]).inside("con:Cabecera"))
        .group("con:FiltroConsulta", filter)
        .inside(&format!(r#"con:ConsultaFactuSistemaFacturacion xmlns:con="{SCHEMAS}/ConsultaLR.xsd" {SHARED_TYPES}"#))
}
