//! The ticket: the usual receipt under AEAT's QR code. Nothing that AEAT returns is printed.

use sello_core::{
    Invalid,
    money::Money,
    number::Number,
    pricing::{LineAmounts, Prices},
    sale::{Environment, Sale, SoldLine},
};
use sello_receipt::{Block, Receipt, RollDetail, Standing};
use url::form_urlencoded::byte_serialize;

use super::{
    record::{InvoiceKey, WrittenRecord},
    settings::Tax,
};

/// The law allows 30 to 40.
const QR_SIDE_MM: u32 = 30;

pub fn qr_text(environment: Environment, InvoiceKey([nif, number, date]): &InvoiceKey, total: &str) -> String {
    let host = if environment == Environment::Production { "www2.agenciatributaria.gob.es" } else { "prewww2.aeat.es" };
    let [nif, number, date, total] = [nif, number, date, total]
        .map(|value| byte_serialize(value.as_bytes()).collect::<String>().replace('+', "%20"));
    format!("https://{host}/wlpl/TIKE-CONT/ValidarQR?nif={nif}&numserie={number}&fecha={date}&importe={total}")
}

pub fn paper(receipt: &Receipt, content: &[u8]) -> Result<Vec<Block>, Invalid> {
    if !matches!(receipt.standing, Standing::Issued { .. }) {
        return receipt.blocks(|_| Vec::new());
    }
    let record = WrittenRecord::of(content)?;
    let key = record.key();
    let kind = record.node().get("TipoFactura");
    let title = match kind {
        "R1" => "FACTURA RECTIFICATIVA",
        "R5" => "FACTURA SIMPLIFICADA RECTIFICATIVA",
        _ if record.is_simplified() => "FACTURA SIMPLIFICADA",
        _ => "FACTURA",
    };
    let qr = vec![
        Block::Strong("QR tributario:".into()),
        Block::SizedQr(qr_text(receipt.environment, &key, record.node().get("ImporteTotal")), QR_SIDE_MM),
        Block::Strong("VERI*FACTU".into()),
    ];
    let date = |words: &str, date: &str| Block::Pair(words.into(), date.replace('-', "/"));
    let mut details = vec![Block::Strong(title.into()), date("Fecha de expedición", &key.0[2])];
    details
        .extend((record.operation_date() != key.0[2]).then(|| date("Fecha de la operación", record.operation_date())));
    let replaced = record.node().at("FacturasSustituidas/IDFacturaSustituida/NumSerieFactura");
    details.extend(replaced.map(|number| Block::Pair("Sustituye a".into(), number.value().into())));
    details.extend(receipt.takes_back.clone().map(|number| Block::Pair("Abono de la factura".into(), number)));
    details.extend(
        record.node().find("OperacionExenta").map(|_| Block::Centred("Operación exenta: artículos al 0 %".into())),
    );
    details.push(Block::Rule);
    // A ticket names no customer, even if a correction gave it one.
    let customer = receipt.customer.clone().filter(|_| !matches!(kind, "F2" | "R5"));
    // RD 1619/2012 art. 14.4 prescribes the word, so the usual mark of a copy gives way to it.
    let duplicate = Vec::from_iter(receipt.copy.then(|| Block::Banner("DUPLICADO".into())));
    let receipt = Receipt { customer, copy: false, ..receipt.clone() };
    let warnings = [receipt.warnings(), duplicate].concat();
    let tax = Tax::of_record(record.node()).name();
    let body = if record.is_simplified() { with_tax(&receipt, tax)? } else { before_tax(&receipt, tax)? };
    Ok([qr, warnings.clone(), receipt.heading(), details, body, receipt.footing(), warnings].concat())
}

/// The items at their shelf prices, as a simplified invoice may show them.
fn with_tax(receipt: &Receipt, tax: &str) -> Result<Vec<Block>, Invalid> {
    let mut blocks = receipt.items()?;
    blocks.push(Block::Rule);
    blocks.extend(receipt.unless_zero("Descuento".into(), -receipt.sale.basket_discount()?));
    blocks.extend(receipt.settlement());
    blocks.extend([Block::Rule, Block::Centred(format!("{tax} incluido"))]);
    blocks.extend(breakdown(receipt, tax)?);
    Ok(blocks)
}

/// RD 1619/2012 art. 6.1.f: each line's unit price before tax, its discount, and its rate.
fn before_tax(receipt: &Receipt, tax: &str) -> Result<Vec<Block>, Invalid> {
    let sale = &receipt.sale;
    let headings = ["Concepto", "Cantidad", "Precio", tax, "Base"].map(String::from);
    let mut blocks = vec![Block::Centred(format!("Precios sin {tax}")), Block::ItemHeadings(headings)];
    for ((line, description), base) in sale.lines.iter().zip(&receipt.descriptions).zip(bases(sale)) {
        let amount = base_before_discounts(sale, line, base)?;
        blocks.push(Block::Item {
            description: description.clone(),
            quantity: receipt.quantity(line),
            price: receipt.language.number(&net_unit_price(sale, line)?),
            tax: receipt.rate(line.tax),
            amount: receipt.show(amount),
            on_roll: RollDetail::PriceAndTax,
        });
        blocks.extend(Receipt::note_of(line));
        let offers: Vec<&str> = line.savings.iter().map(|saving| &*saving.name).collect();
        let words =
            if offers.is_empty() { "  Descuento".into() } else { format!("  Descuento: {}", offers.join(", ")) };
        blocks.extend(receipt.unless_zero(words, base.minus(amount)?));
    }
    blocks.push(Block::Rule);
    blocks.extend(breakdown(receipt, tax)?);
    blocks.extend(receipt.settlement());
    blocks.push(Block::Rule);
    Ok(blocks)
}

fn base_before_discounts(sale: &Sale, line: &SoldLine, base: Money) -> Result<Money, Invalid> {
    let LineAmounts { gross, discount, basket_discount, .. } = line.amounts;
    let (gross, rounding) = match line.returns_line {
        None if discount.plus(basket_discount)? == Money::ZERO => return Ok(base),
        None => (gross, Money::ZERO),
        // A refund records no discount, only its share of what was paid, in which both price and tax were rounded.
        Some(_) => (line.unit_price.times(line.quantity).unwrap_or(gross), Money(2)),
    };
    let undiscounted = net(sale, line, gross);
    Ok(if undiscounted.abs().minus(base.abs())? > rounding { undiscounted } else { base })
}

fn breakdown(receipt: &Receipt, tax: &str) -> Result<Vec<Block>, Invalid> {
    let mut blocks = vec![Block::Columns([tax, "Base", "Cuota"].map(String::from))];
    for rate in &receipt.sale.taxes {
        blocks.push(Block::Columns([receipt.rate(rate.percent), receipt.show(rate.net), receipt.show(rate.tax)]));
    }
    if let rates @ [_, _, ..] = &receipt.sale.taxes[..] {
        let net = Money::sum(rates.iter().map(|rate| rate.net))?;
        let tax = Money::sum(rates.iter().map(|rate| rate.tax))?;
        blocks.push(Block::Columns(["Total".into(), receipt.show(net), receipt.show(tax)]));
    }
    blocks.push(Block::Rule);
    Ok(blocks)
}

fn net(sale: &Sale, line: &SoldLine, amount: Money) -> Money {
    if sale.prices == Prices::ExcludeTax { amount } else { line.tax.net_of(amount) }
}

/// With four decimals where two are not exact, so that the quantity times the price gives the line.
fn net_unit_price(sale: &Sale, line: &SoldLine) -> Result<String, Invalid> {
    let Money(ten_thousandths) = net(sale, line, line.unit_price.scaled_up(100)?);
    Ok(match ten_thousandths % 100 {
        0 => Number::from_scaled(ten_thousandths / 100, 2).to_string(),
        _ => Number::from_scaled(ten_thousandths, 4).to_string(),
    })
}

/// Each line's share of its rate's base, so that the lines add up to what was filed.
fn bases(sale: &Sale) -> Vec<Money> {
    let mut bases = vec![Money::ZERO; sale.lines.len()];
    for rate in &sale.taxes {
        let of_rate = sale.lines.iter().enumerate().filter(|(_, line)| line.tax == rate.percent);
        let (places, totals): (Vec<usize>, Vec<Money>) =
            of_rate.map(|(at, line)| (at, line.amounts.total.abs())).unzip();
        for (at, share) in places.into_iter().zip(rate.net.abs().spread(&totals)) {
            bases[at] = if rate.net < Money::ZERO { -share } else { share };
        }
    }
    bases
}
