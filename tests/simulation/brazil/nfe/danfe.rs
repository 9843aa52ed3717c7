use std::{fs, path::Path, process::Command};

use serde_json::{Value, json};

use super::{order_to_company, take_back};
use crate::{
    counter::{Counter, about, minutes, run, with},
    doubles::{BRAZIL, Sample},
    world::World,
};

fn output_of(folder: &Path, words: &str) -> String {
    let mut words = words.split(' ');
    let output = Command::new(words.next().unwrap()).args(words).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The text of each page, and the barcodes that a scanner finds on them all.
async fn read_back(shop: &Counter, sale: &Value, format: &str) -> (Vec<String>, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let (_, pdf) = shop.bytes("GET", &about(sale, &format!("/receipt?format={format}")), Value::Null).await;
    fs::write(folder.path().join("danfe.pdf"), pdf).unwrap();
    output_of(folder.path(), "qpdf --check danfe.pdf");
    let text = output_of(folder.path(), "pdftotext -raw danfe.pdf -");
    let pages: Vec<_> = text.split_terminator('\u{c}').map(|page| page.replace('\n', " ")).collect();
    output_of(folder.path(), "pdftoppm -r 300 -gray danfe.pdf page");
    let pictures: String = (1..=pages.len()).map(|page| format!(" page-{page}.pgm")).collect();
    let codes = output_of(folder.path(), &format!("zbarimg -q --raw -Sdisable -Scode128.enable{pictures}"));
    (pages, codes.lines().map(String::from).collect())
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_danfe_repeats_its_heading_and_its_key_scans_with_or_without_letters() {
    for tax_id in [BRAZIL.tax_id, "12.ABC.345/01DE-35"] {
        run(&World::of(Sample { tax_id, ..BRAZIL }, 1), async |shop| {
            shop.save("nfe", json!({"enabled": "true"})).await;
            let item = |at| json!({"description": format!("Pão de açúcar (lote {at:02})"), "unit_price": "25.50", "tax_percent": "0"});
            let goods = json!({"items": (0..40).map(item).collect::<Vec<_>>(), "payments": [{"method": "card", "amount": "1020"}]});
            let sale = shop.ok("POST", "/v1/transactions", with(order_to_company(&shop, "resale").await, goods)).await;
            let key = sale["document"]["authority_id"].as_str().unwrap();

            let (pages, codes) = read_back(&shop, &sale, "pdf_a4").await;
            assert_eq!(codes, [key; 2]);
            for (page, at) in pages.iter().zip(1..) {
                for legend in [&format!("FOLHA {at}/2"), "Nº 000.000.001", "143270000000001", "1 - Simples Nacional"] {
                    assert!(page.contains(legend), "{legend} is not in {page}");
                }
            }
            assert!(
                pages[0].contains("1.020,00")
                    && pages[0].contains("11.444.777/0001-61")
                    && !pages[1].contains("RECEBEMOS")
            );
            assert!((0..40).all(|at| pages.concat().matches(&format!("Pão de açúcar (lote {at:02})")).count() == 1));

            let refund = take_back(&shop, &sale).await;
            assert!(!shop.receipt(&refund).await.contains("DANFE"), "it has no stamp yet");
            minutes(1).await;
            let (roll, codes) = read_back(&shop, &refund, "pdf").await;
            assert_eq!(json!(codes), json!([shop.now(&refund).await["document"]["authority_id"]]));
            for legend in ["DANFE Simplificado", "0 - Entrada", "123.456.789-09", "SEM VALOR FISCAL", key] {
                assert!(roll[0].contains(legend), "{legend} is not in {}", roll[0]);
            }
        });
    }
}
