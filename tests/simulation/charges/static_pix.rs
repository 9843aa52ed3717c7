//! A static PIX code, which needs only the shop's key.

use std::{fs, process::Command};

use serde_json::{Value, json};

use crate::{
    counter::{order, story},
    doubles::BRAZIL,
};

const SCALE: usize = 4;

/// What zbar reads from the picture that the screens draw.
fn scanned(qr: &Value) -> String {
    let number = |value: &Value| value.as_u64().unwrap() as usize * SCALE;
    let side = number(&qr["width"]);
    let mut dots = vec![255_u8; side * side];
    for run in qr["runs"].as_array().unwrap() {
        let [x, y, length] = [0, 1, 2].map(|at| number(&run[at]));
        (y..y + SCALE).for_each(|row| dots[row * side + x..][..length].fill(0));
    }
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("qr.pgm");
    fs::write(&picture, [format!("P5 {side} {side} 255\n").into_bytes(), dots].concat()).unwrap();
    let read = Command::new("zbarimg").args(["-q", "--raw"]).arg(picture).output().unwrap();
    String::from_utf8(read.stdout).unwrap().trim_end().into()
}

#[cfg(target_os = "linux")]
#[test]
fn a_static_code_scans_lasts_as_long_as_its_basket_and_is_declared_as_static() {
    story(BRAZIL, async |shop| {
        shop.ok("POST", "/v1/basket/lines", order()["items"][0].take()).await;
        shop.refused("PUT", "/v1/basket/pix-code", json!({}), "no_pix_key").await;
        shop.ok("PUT", "/v1/payment-accounts/pix_key", json!({"pix_key": " (51) 99876-5432 "})).await;
        shop.refused("PUT", "/v1/basket/pix-code", json!({"amount": "4.41"}), "overpaid").await;
        shop.ok("PUT", "/v1/basket/pix-code", json!({})).await;

        let code = shop.get("/v1/display").await["basket"]["pix_code"].take();
        let (text, reference) = (code["text"].as_str().unwrap(), code["reference"].as_str().unwrap());
        let fields = format!(
            "00020126360014br.gov.bcb.pix0114+555199876543252040000530398654044.405802BR5912Kiosk & Cafe\
             6012Porto Alegre62150511{reference}6304"
        );
        assert_eq!((&text[..text.len() - 4], scanned(&code["qr"]).as_str()), (&*fields, text));

        let changed = shop.ok("PATCH", "/v1/basket/lines/0", json!({"add": 1})).await;
        assert_eq!(changed["pix_code"], Value::Null, "a code for the old total is not shown");
        let payments = json!([{"method": "transfer", "kind": "pix_static", "amount": "6.60", "reference": reference}]);
        shop.ok("POST", "/v1/basket/pay", json!({"basket_id": changed["id"], "payments": payments})).await;
        assert_eq!(shop.last_sent("tPag card"), "20 -");
    });
}
