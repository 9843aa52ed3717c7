//! The five web services. A document's requests go to the state and environment that it was issued in.

use chrono::{DateTime, Utc};
use sello_core::{Invalid, document::Stamp};

use super::{Facts, NAMESPACE, VERSION, environment_code, moment, settings, signature::sign, states::State};
use crate::{Call, Request, Taxpayer, certificate, xml::Xml};

const SERVICES: &str = "http://www.portalfiscal.inf.br/nfe/wsdl";

pub fn build(call: &Call, taxpayer: &Taxpayer, now: DateTime<Utc>) -> Result<Request, Invalid> {
    let (tls, environment) = (
        certificate::client_tls(&taxpayer.credentials, include_str!("icp-brasil-roots.pem"), now)?,
        environment_code(taxpayer.environment),
    );
    let root =
        |name: &str, version: &str, inside: Xml| inside.inside(&format!(r#"{name} {NAMESPACE} versao="{version}""#));
    let (start, batch) = (Xml::new().text("tpAmb", environment), Xml::new().text("idLote", now.timestamp_millis()));
    let facts = match call {
        Call::Probe => None,
        Call::Submit { subject, .. }
        | Call::Query { subject, .. }
        | Call::Cancel { subject, .. }
        | Call::Void { subject } => Some(Facts::of(&subject.content)?),
        Call::Batch { .. } | Call::Survey { .. } => {
            return Err(Invalid::new("unsupported", "This authority has no such service."));
        }
    };
    let state = match &facts {
        Some(facts) => State::named(facts.key.state_code())?,
        None => State::named(settings::registration(taxpayer)?.get("state"))?,
    };
    let (service, method, payload) = match (call, &facts) {
        (Call::Submit { subject, .. }, _) => {
            let document = Xml::verbatim(&String::from_utf8_lossy(&subject.content));
            (
                "NFeAutorizacao4",
                "nfeAutorizacaoLote",
                root("enviNFe", "4.00", batch.text("indSinc", 1).then([document])),
            )
        }
        (Call::Cancel { stamp, substitute, .. }, Some(facts)) => {
            let event = cancellation(taxpayer, facts, stamp, substitute.as_deref().map(Facts::of).transpose()?, now)?;
            (
                "NFeRecepcaoEvento4",
                "nfeRecepcaoEvento",
                root("envEvento", "1.00", batch.then([root("evento", "1.00", event)])),
            )
        }
        (Call::Void { .. }, Some(facts)) if state.voids_numbers() => {
            ("NFeInutilizacao4", "nfeInutilizacaoNF", root("inutNFe", "4.00", voiding(taxpayer, facts)?))
        }
        // Where numbers cannot be voided, one last query takes the place of that.
        (_, Some(facts)) => (
            "NFeConsultaProtocolo4",
            "nfeConsultaNF",
            root("consSitNFe", "4.00", start.text("xServ", "CONSULTAR").text("chNFe", &facts.key)),
        ),
        (_, None) => (
            "NFeStatusServico4",
            "nfeStatusServicoNF",
            root("consStatServ", "4.00", start.text("cUF", state.code).text("xServ", "STATUS")),
        ),
    };
    let envelope = payload
        .inside(&format!(r#"nfeDadosMsg xmlns="{SERVICES}/{service}""#))
        .inside("soap:Body")
        .inside(r#"soap:Envelope xmlns:soap="http://www.w3.org/2003/05/soap-envelope""#);
    Ok(Request {
        method: "POST",
        url: state.address(environment, service)?.to_owned(),
        headers: vec![
            (
                "content-type".into(),
                format!(r#"application/soap+xml; charset=utf-8; action="{SERVICES}/{service}/{method}""#),
            ),
            ("user-agent".into(), concat!("Sello/", env!("CARGO_PKG_VERSION")).into()),
        ],
        secret_headers: Vec::new(),
        body: envelope.into_document(),
        tls: Some(tls),
    })
}

fn cancellation(
    taxpayer: &Taxpayer,
    facts: &Facts,
    stamp: &Stamp,
    substitute: Option<Facts>,
    now: DateTime<Utc>,
) -> Result<Xml, Invalid> {
    let key = &facts.key;
    let (kind, detail) = match substitute {
        None => (
            110_111,
            Xml::new()
                .text("descEvento", "Cancelamento")
                .text("nProt", &stamp.code)
                .text("xJust", "Venda cancelada pelo estabelecimento"),
        ),
        Some(substitute) => {
            let detail = Xml::new()
                .text("descEvento", "Cancelamento por substituicao")
                .text("cOrgaoAutor", key.state_code())
                .text("tpAutor", 1)
                .text("verAplic", VERSION)
                .text("nProt", &stamp.code)
                .text("xJust", "Venda acobertada por NFC-e em contingencia")
                .text("chNFeRef", substitute.key);
            (110_112, detail)
        }
    };
    // An event may not predate the issue or the authorisation.
    let at = now.max(facts.issued_at).max(stamp.at.unwrap_or(now));
    let inside = Xml::new()
        .text("cOrgao", key.state_code())
        .text("tpAmb", &facts.environment)
        .text("CNPJ", key.cnpj())
        .text("chNFe", key)
        .text("dhEvento", moment(at.with_timezone(&taxpayer.time_zone)))
        .text("tpEvento", kind)
        .text("nSeqEvento", 1)
        .text("verEvento", "1.00")
        .group(r#"detEvento versao="1.00""#, detail);
    sign(&taxpayer.credentials, "infEvento", &format!("ID{kind}{key}01"), "", inside)
        .map(|it| it.element.then([it.signature]))
}

fn voiding(taxpayer: &Taxpayer, facts: &Facts) -> Result<Xml, Invalid> {
    let (key, ordinal) = (&facts.key, facts.key.ordinal());
    let inside = Xml::new()
        .text("tpAmb", &facts.environment)
        .text("xServ", "INUTILIZAR")
        .text("cUF", key.state_code())
        .text("ano", key.year())
        .text("CNPJ", key.cnpj())
        .text("mod", 65)
        .text("serie", key.series())
        .text("nNFIni", ordinal)
        .text("nNFFin", ordinal)
        .text("xJust", "Numero nao utilizado: NFC-e nao autorizada");
    let id = format!("ID{}{}{}65{:03}{ordinal:09}{ordinal:09}", key.state_code(), key.year(), key.cnpj(), key.series());
    sign(&taxpayer.credentials, "infInut", &id, "", inside).map(|it| it.element.then([it.signature]))
}
