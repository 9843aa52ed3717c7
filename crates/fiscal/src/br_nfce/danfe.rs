//! The DANFE NFC-e. It prints only what is in the XML, and is in Portuguese whatever the shop's language.

use chrono::DateTime;
use sello_core::{Invalid, language::Language};
use sello_receipt::{Block, Receipt, Standing};

use super::{facts::Facts, ids};
use crate::{
    refusals::unreadable,
    xml::{Node, Tree},
};

const TIME_FORMAT: &str = "%d/%m/%Y %H:%M:%S";

fn number(decimal: &str) -> String {
    Language::Portuguese.number(decimal)
}

fn pair(words: &str, amount: &str) -> Block {
    Block::Pair(words.into(), number(amount))
}

pub fn paper(receipt: &Receipt, content: &[u8]) -> Result<Vec<Block>, Invalid> {
    let is_danfe = match receipt.standing {
        Standing::Stamped(_) => true,
        Standing::Provisional { .. } => Facts::of(content)?.key.is_offline(),
        Standing::Issued { .. } | Standing::Voucher { .. } | Standing::Cancelled { .. } => false,
    };
    if !is_danfe {
        return Receipt { language: Language::Portuguese, ..receipt.clone() }.blocks(|_| Vec::new());
    }
    let tree = Tree::of_bytes(content).ok_or_else(unreadable)?;
    let document = tree.top().at("NFe").ok_or_else(unreadable)?;
    let key = Facts::of(content)?.key.to_string();
    let mut blocks = slip(receipt, document, &key, false).ok_or_else(unreadable)?;
    if matches!(receipt.standing, Standing::Provisional { .. }) && !receipt.copy {
        blocks.extend([Block::Cut].into_iter().chain(slip(receipt, document, &key, true).into_iter().flatten()));
    }
    Ok(blocks)
}

fn slip(receipt: &Receipt, document: Node, key: &str, is_shops_copy: bool) -> Option<Vec<Block>> {
    let info = document.at("infNFe")?;
    let identification = info.at("ide")?;
    let issuer = info.at("emit")?;
    let totals = info.at("total/ICMSTot")?;
    let mut warnings = Vec::new();
    if identification.get("tpAmb") == "2" {
        // Left to wrap, "VALOR FISCAL" would stand alone on its line.
        warnings.extend(["EMITIDA EM AMBIENTE DE HOMOLOGAÇÃO", "SEM VALOR FISCAL"].map(|it| Block::Banner(it.into())));
    }
    if identification.get("tpEmis") == "9" {
        warnings.push(Block::Banner("EMITIDA EM CONTINGÊNCIA".into()));
        warnings.extend(
            matches!(receipt.standing, Standing::Provisional { .. })
                .then(|| Block::Strong("Pendente de autorização".into())),
        );
    }

    let mut blocks = Vec::from_iter(receipt.copy.then(|| Block::Banner("REIMPRESSÃO".into())));
    blocks.extend(receipt.branding.logo.clone().map(Block::Logo));
    blocks.extend([
        Block::Title(issuer.get("xNome").into()),
        Block::Centred(format!("CNPJ {}", ids::written(issuer.get("CNPJ")))),
        Block::Centred(address_of(issuer)),
        Block::Strong("Documento Auxiliar da Nota Fiscal de Consumidor Eletrônica".into()),
    ]);
    blocks.extend(warnings.iter().cloned().chain([
        Block::Rule,
        pair("Código Descrição", ""),
        pair("  Qtde UN x Vl Unit", "Vl Total"),
    ]));
    for item in info.all("det") {
        let product = item.at("prod")?;
        let quantity = number(product.get("qCom").trim_end_matches('0').trim_end_matches('.'));
        blocks.extend([
            pair(&format!("{} {}", product.get("cProd"), product.get("xProd")), ""),
            pair(
                &format!("  {quantity} {} x {}", product.get("uCom"), number(product.get("vUnCom"))),
                product.get("vProd"),
            ),
        ]);
        blocks.extend(item.at("infAdProd").map(|remarks| pair(&format!("  {}", remarks.value()), "")));
    }
    blocks.extend([
        Block::Rule,
        pair("Qtde. total de itens", &info.all("det").count().to_string()),
        pair("Valor total R$", totals.get("vProd")),
    ]);
    blocks.extend((totals.get("vDesc") != "0.00").then(|| pair("Desconto R$", totals.get("vDesc"))));
    blocks.extend([
        Block::Total("Valor a Pagar R$".into(), number(totals.get("vNF"))),
        pair("FORMA PAGAMENTO", "VALOR PAGO R$"),
    ]);
    blocks.extend(info.at("pag")?.all("detPag").map(|paid| pair(tender_name(paid.get("tPag")), paid.get("vPag"))));
    blocks.push(pair("Troco R$", info.at("pag/vTroco").map_or("0.00", Node::value)));

    let groups: Vec<_> = key.as_bytes().chunks(4).map(String::from_utf8_lossy).collect();
    let buyer = info
        .at("dest")
        .and_then(|buyer| buyer.children().next())
        .map(|id| format!("CONSUMIDOR {}: {}", id.name(), ids::written(id.value())));
    let issued = DateTime::parse_from_rfc3339(identification.get("dhEmi")).ok()?;
    blocks.extend([
        Block::Rule,
        Block::Strong("Consulte pela Chave de Acesso em".into()),
        Block::Centred(document.get("infNFeSupl/urlChave").into()),
        Block::Centred(groups.join(" ")),
        Block::Rule,
        Block::Strong(buyer.unwrap_or("CONSUMIDOR NÃO IDENTIFICADO".into())),
    ]);
    blocks.extend(Block::paragraphs(info.get("dest/xNome")));
    blocks.extend(info.at("dest/enderDest").map(|address| Block::Centred(address_of(address))));
    blocks.extend([
        Block::Strong(format!("NFC-e nº {:0>9} Série {:0>3}", identification.get("nNF"), identification.get("serie"))),
        Block::Strong(issued.format(TIME_FORMAT).to_string()),
    ]);
    blocks.extend(is_shops_copy.then(|| Block::Strong("Via do Estabelecimento".into())));
    if let Standing::Stamped(proof) = &receipt.standing {
        blocks.push(Block::Centred(format!("Protocolo de autorização: {}", proof.stamp().code)));
        let at = proof.stamp().at.map(|at| at.with_timezone(issued.offset()).format(TIME_FORMAT));
        blocks.extend(at.map(|at| Block::Centred(format!("Data de autorização: {at}"))));
        blocks
            .extend(proof.stamp().warnings.iter().map(|warning| Block::Centred(warning.render(Language::Portuguese))));
    }
    blocks.extend(warnings.into_iter().chain([Block::Qr(document.get("infNFeSupl/qrCode").into())]));
    blocks.extend(totals.at("vTotTrib").map(|taxes| {
        Block::Centred(format!("Tributos Totais Incidentes (Lei Federal 12.741/2012): R$ {}", number(taxes.value())))
    }));
    let branding = &receipt.branding;
    blocks.extend(
        [info.get("infAdic/infCpl"), &branding.header, &branding.footer].into_iter().flat_map(Block::paragraphs),
    );
    Some(blocks)
}

fn address_of(party: Node) -> String {
    let parts = ["xLgr", "nro", "xCpl", "xBairro", "xMun", "UF"].map(|part| party.deep(part));
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

fn tender_name(code: &str) -> &'static str {
    match code {
        "01" => "Dinheiro",
        "03" => "Cartão de Crédito",
        "04" => "Cartão de Débito",
        "05" => "Crediário",
        "10" => "Vale Alimentação",
        "11" => "Vale Refeição",
        "12" => "Vale Presente",
        "17" | "20" => "PIX",
        "18" => "Transferência Bancária",
        "21" => "Crédito em Loja",
        _ => "Outros",
    }
}
