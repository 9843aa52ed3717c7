//! The ticket: the usual receipt under AEAT's QR code. Nothing that AEAT returns is printed.

use sello_core::{Invalid, sale::Environment};
use sello_receipt::{Block, Receipt, Standing};
use url::form_urlencoded::byte_serialize;

use super::record::{Key, Stored};

/// The law allows 30 to 40.
const QR_SIDE_MM: u32 = 30;

pub fn qr_text(environment: Environment, Key([nif, number, date]): &Key, total: &str) -> String {
    let host = if environment == Environment::Production { "www2.agenciatributaria.gob.es" } else { "prewww2.aeat.es" };
    let [nif, number, date, total] = [nif, number, date, total]
        .map(|value| byte_serialize(value.as_bytes()).collect::<String>().replace('+', "%20"));
    format!("https://{host}/wlpl/TIKE-CONT/ValidarQR?nif={nif}&numserie={number}&fecha={date}&importe={total}")
}

pub fn paper(receipt: &Receipt, content: &[u8]) -> Result<Vec<Block>, Invalid> {
    if !matches!(receipt.standing, Standing::Issued) {
        return Ok(receipt.blocks(|_| Vec::new()));
    }
    let record = Stored::of(content)?;
    let (key, kind) = (record.key(), record.0.get("TipoFactura"));
    let title = match kind {
        "R1" => "FACTURA RECTIFICATIVA",
        "R5" => "FACTURA SIMPLIFICADA RECTIFICATIVA",
        _ if record.is_simplified() => "FACTURA SIMPLIFICADA",
        _ => "FACTURA",
    };
    let qr = vec![
        Block::Strong("QR tributario:".into()),
        Block::SizedQr(qr_text(receipt.environment, &key, record.0.get("ImporteTotal")), QR_SIDE_MM),
        Block::Strong("VERI*FACTU".into()),
    ];
    let date = |words: &str, date: &str| Block::Pair(words.into(), date.replace('-', "/"));
    let mut details = vec![Block::Strong(title.into()), date("Fecha de expedición", &key.0[2])];
    details
        .extend((record.operation_date() != key.0[2]).then(|| date("Fecha de la operación", record.operation_date())));
    let replaced = record.0.at("FacturasSustituidas/IDFacturaSustituida/NumSerieFactura");
    details.extend(replaced.map(|number| Block::Pair("Sustituye a".into(), number.value().into())));
    details
        .extend(record.0.find("OperacionExenta").map(|_| Block::Centred("Operación exenta: artículos al 0 %".into())));
    details.push(Block::Rule);
    // A ticket names no customer, even if a correction gave it one.
    let receipt =
        Receipt { customer: receipt.customer.clone().filter(|_| !matches!(kind, "F2" | "R5")), ..receipt.clone() };
    let parts = [
        qr,
        receipt.warnings(),
        receipt.heading(),
        details,
        receipt.items(),
        receipt.totals(),
        receipt.footing(),
        receipt.warnings(),
    ];
    Ok(parts.concat())
}
