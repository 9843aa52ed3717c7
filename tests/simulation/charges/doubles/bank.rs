//! A bank's PIX API. Its customers pay only a code that reached the till.

use std::collections::BTreeMap;

use base64::{Engine, prelude::BASE64_STANDARD};
use http::{Request, Response};
use serde_json::{Value, json};

use super::{Fate, Luck, Payment, Refund, Reply, Time, header, parameter, reply, seconds};
use crate::{
    doubles::pki::{PASSWORD, SHOP},
    trade::cents,
};

pub const HOST: &str = "pix.bank.test";
pub const TOKEN_HOST: &str = "auth.bank.test";
pub const CLIENT_SECRET: &str = "bank-secret/0123456789";
pub const TOKEN_PREFIX: &str = "bank-token-";
const PAGE_ROWS: usize = 2;

#[derive(Default)]
pub struct Bank {
    pub payments: Vec<Payment>,
    /// Each with its end.
    pub tokens: BTreeMap<String, Time>,
    /// Customers pay this many cents less than they are asked.
    pub shortfall: i64,
}

pub fn account() -> Value {
    json!({
        "pix_key": "11.222.333/0001-81", "bank_cnpj": "00.000.000/0001-91", "address": format!("https://{HOST}/api/"),
        "token_address": format!("https://{TOKEN_HOST}/oauth/token"), "client_id": "till", "client_secret": CLIENT_SECRET,
        "certificate": SHOP.file(), "password": PASSWORD,
    })
}

fn problem(status: u16, title: &str) -> Response<String> {
    reply(status, json!({"type": "https://pix.bcb.gov.br/api/v2/error/Erro", "title": title, "status": status}))
}

fn amount_in(text: &Value) -> i64 {
    text.as_str().unwrap().replace('.', "").parse().unwrap()
}

fn end_to_end_id(payment: &Payment) -> String {
    format!("E{}", &payment.charge_id.simple().to_string()[1..])
}

impl Bank {
    pub(super) fn sign_in(&mut self, request: &Request<Vec<u8>>, now: Time) -> Response<String> {
        assert_eq!(header(request, "content-type"), "application/x-www-form-urlencoded");
        let form: BTreeMap<_, _> = url::form_urlencoded::parse(request.body()).into_owned().collect();
        assert_eq!(
            [&form["grant_type"], &form["scope"]],
            ["client_credentials", "cob.write cob.read pix.write pix.read"]
        );
        let basic = format!("Basic {}", BASE64_STANDARD.encode("till:bank-secret%2F0123456789"));
        if header(request, "authorization") != basic && form.get("client_secret").is_none_or(|it| it != CLIENT_SECRET) {
            return reply(401, json!({"error": "invalid_client"}));
        }
        let token = format!("{TOKEN_PREFIX}{}", now.timestamp_millis());
        self.tokens.insert(token.clone(), now + seconds(600));
        reply(200, json!({"access_token": token, "token_type": "Bearer", "expires_in": 600}))
    }

    pub(super) fn answer(&mut self, request: &Request<Vec<u8>>, luck: &mut Luck, is_heard: bool, now: Time) -> Reply {
        let token = header(request, "authorization").strip_prefix("Bearer ").unwrap();
        if self.tokens.get(token).is_none_or(|end| *end <= now) {
            return Some(problem(403, "Acesso Negado"));
        }
        let path: Vec<&str> = request.uri().path().split('/').skip(2).collect();
        let body: Value = serde_json::from_slice(request.body()).unwrap_or_default();
        let mut answer = match (request.method().as_str(), path.as_slice()) {
            ("GET", ["pix"]) => reply(200, self.received(request, now)),
            ("PUT", ["pix", payment, "devolucao", id]) => self.refund(payment, id, &body, luck, now)?,
            (method, ["cob", txid]) => {
                if method == "PUT" {
                    self.create(txid, body, luck, now)?;
                }
                self.about_charge(method, txid, luck, is_heard, now)
            }
            other => panic!("{other:?}"),
        };
        answer.headers_mut().insert("date", now.format("%a, %d %b %Y %T GMT").to_string().parse().unwrap());
        Some(answer)
    }

    fn create(&mut self, txid: &str, order: Value, luck: &mut Luck, now: Time) -> Option<()> {
        let charge_id = txid.parse().unwrap();
        assert!(self.payments.iter().all(|it| it.charge_id != charge_id), "a charge was sent twice");
        assert_eq!(order["chave"], "11222333000181");
        let is_late = luck.draws(|it| it.late);
        self.payments.push(Payment {
            amount: amount_in(&order["valor"]["original"]) - self.shortfall,
            started: now + seconds(if is_late { 5 } else { 0 }),
            decided: Time::MAX_UTC,
            fate: if luck.draws(|it| it.hesitate) { Fate::Lapsed } else { Fate::Paid },
            refunds: Vec::new(),
            charge_id,
            order,
        });
        (!is_late).then_some(())
    }

    fn about_charge(
        &mut self,
        method: &str,
        txid: &str,
        luck: &mut Luck,
        is_heard: bool,
        now: Time,
    ) -> Response<String> {
        let found = self.payments.iter_mut().find(|it| it.charge_id.simple().to_string() == txid && it.started <= now);
        let Some(payment) = found else { return problem(404, "Não Encontrado") };
        let lasts = payment.order["calendario"]["expiracao"].as_i64().unwrap();
        let is_payable = payment.is_open(now) && now + seconds(3) < payment.started + seconds(lasts);
        if method == "PATCH" && is_payable {
            payment.stop(luck, now);
        } else if method == "PATCH" {
            return problem(400, "A cobrança não está ATIVA");
        } else if is_heard && is_payable && payment.fate == Fate::Paid {
            payment.decided = payment.decided.min(now + seconds(3));
        }
        let status = match payment.fate {
            _ if payment.is_open(now) => "ATIVA",
            Fate::Paid => "CONCLUIDA",
            _ => "REMOVIDA_PELO_USUARIO_RECEBEDOR",
        };
        let mut cob = json!({
            "txid": txid, "revisao": 0, "status": status, "valor": payment.order["valor"], "chave": payment.order["chave"],
            "calendario": {"criacao": payment.started, "expiracao": lasts},
            "pixCopiaECola": format!("00020101021226620014br.gov.bcb.pix2540{HOST}/qr/{txid}"),
        });
        if payment.is_paid(now) {
            // Twice, which a reader has to see through.
            cob["pix"] = json!([pix(payment, now), pix(payment, now)]);
        }
        reply(if method == "PUT" { 201 } else { 200 }, cob)
    }

    fn refund(&mut self, payment_id: &str, id: &str, body: &Value, luck: &mut Luck, now: Time) -> Reply {
        let payment = self.payments.iter_mut().find(|it| end_to_end_id(it) == payment_id).unwrap();
        let amount = amount_in(&body["valor"]);
        if payment.refunds.iter().any(|it| it.id == id) || !payment.is_refundable(amount, now) {
            return Some(problem(400, "Devolução inválida"));
        }
        let is_late = luck.draws(|it| it.late);
        let asked = now + seconds(if is_late { 5 } else { 0 });
        let refund = Refund {
            id: id.into(),
            amount,
            asked,
            decided: asked + seconds(20),
            is_refused: luck.draws(|it| it.refuse_refund),
        };
        let answer = reply(201, devolucao(&refund, now));
        payment.refunds.push(refund);
        (!is_late).then_some(answer)
    }

    fn received(&self, request: &Request<Vec<u8>>, now: Time) -> Value {
        let [from, to] = ["inicio", "fim"].map(|name| parameter(request, name).unwrap().parse::<Time>().unwrap());
        let page: usize = parameter(request, "paginacao.paginaAtual").unwrap().parse().unwrap();
        let all: Vec<_> =
            self.payments.iter().filter(|it| it.is_paid(now) && (from..=to).contains(&it.decided)).collect();
        let paging = json!({"paginaAtual": page, "itensPorPagina": PAGE_ROWS,
            "quantidadeDePaginas": all.len().div_ceil(PAGE_ROWS).max(1), "quantidadeTotalDeItens": all.len()});
        let rows = all.iter().skip(page * PAGE_ROWS).take(PAGE_ROWS).map(|it| pix(it, now));
        // The official file requires `cobs` here, which it does not define.
        json!({"parametros": {"inicio": from, "fim": to, "paginacao": paging}, "pix": Vec::from_iter(rows), "cobs": []})
    }
}

fn pix(payment: &Payment, now: Time) -> Value {
    let refunds = payment.refunds.iter().filter(|it| it.asked <= now).map(|it| devolucao(it, now));
    json!({"endToEndId": end_to_end_id(payment), "valor": cents(payment.amount), "horario": payment.decided,
        "devolucoes": Vec::from_iter(refunds)})
}

fn devolucao(refund: &Refund, now: Time) -> Value {
    let status = match refund.is_refused {
        _ if now < refund.decided => "EM_PROCESSAMENTO",
        true => "NAO_REALIZADO",
        false => "DEVOLVIDO",
    };
    json!({"id": refund.id, "rtrId": format!("D{:0>31}", refund.id), "valor": cents(refund.amount),
        "horario": {"solicitacao": refund.asked}, "status": status})
}
