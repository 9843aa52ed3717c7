//! What a bank's replies mean. The types keep the specification's names.

use std::time::Duration;

use chrono::{DateTime, TimeDelta, Utc};
use sello_core::{
    Message,
    charge::{Answer, Approval, Charge, Returns},
    message,
    money::{Currency, Money},
    number::Number,
};
use sello_fiscal::HttpReply;
use serde::Deserialize;

use super::payback_id;
use crate::{
    account::Token,
    call::{is_plain_id, own_words, unreadable},
    provider::Takings,
};

/// A payment that was confirmed in the last second takes a moment to reach the bank.
const GRACE: TimeDelta = TimeDelta::seconds(20);
const LONGEST_CODE_BYTES: usize = 512;
/// For a token whose lifetime the bank leaves out.
const USUAL_TOKEN_S: u64 = 300;

#[derive(Deserialize)]
pub(super) struct Grant {
    access_token: String,
    expires_in: Option<u64>,
}

/// A charge.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Cob {
    txid: String,
    status: String,
    calendario: Calendario,
    pix_copia_e_cola: Option<String>,
    pix: Option<Vec<Pix>>,
}

#[derive(Deserialize)]
struct Calendario {
    criacao: DateTime<Utc>,
    expiracao: u32,
}

/// A payment.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pix {
    end_to_end_id: String,
    valor: Number,
    horario: DateTime<Utc>,
    devolucoes: Option<Vec<Devolucao>>,
}

/// A refund.
#[derive(Deserialize)]
pub(super) struct Devolucao {
    id: String,
    valor: Number,
    status: String,
    motivo: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Received {
    parametros: Parametros,
    pix: Option<Vec<Pix>>,
}

#[derive(Deserialize)]
struct Parametros {
    paginacao: Paginacao,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Paginacao {
    quantidade_de_paginas: u32,
}

/// Expiry is no status, and is worked out by the bank's own clock.
pub(super) fn bank_time(reply: &HttpReply) -> Option<DateTime<Utc>> {
    let (_, date) = reply.headers.iter().find(|(name, _)| name.eq_ignore_ascii_case("date"))?;
    Some(DateTime::parse_from_rfc2822(date).ok()?.to_utc())
}

fn reais(amount: Number) -> Result<Money, Message> {
    Currency::BRL.amount(amount).map_err(|_| unreadable())
}

impl Grant {
    pub fn token(self) -> Result<Token, Message> {
        let is_usable = !self.access_token.is_empty() && self.access_token.bytes().all(|byte| byte.is_ascii_graphic());
        let lasts = Duration::from_secs(self.expires_in.unwrap_or(USUAL_TOKEN_S));
        is_usable.then_some(Token { value: self.access_token, lasts }).ok_or_else(unreadable)
    }
}

impl Cob {
    pub fn outcome(self, charge: &Charge, now: Option<DateTime<Utc>>) -> Result<Answer, Message> {
        if self.txid != charge.id.simple().to_string() {
            return Err(unreadable());
        }
        let mut payments = self.pix.unwrap_or_default();
        payments.sort_by(|one, other| one.end_to_end_id.cmp(&other.end_to_end_id));
        payments.dedup_by(|one, other| one.end_to_end_id == other.end_to_end_id);
        let lasts = TimeDelta::seconds(self.calendario.expiracao.into()) + GRACE;
        let has_expired = now.is_some_and(|now| now - self.calendario.criacao > lasts);
        match (payments.as_slice(), self.status.as_str()) {
            ([payment], _) if reais(payment.valor)? == charge.amount => payment.outcome(charge),
            ([_, ..], _) => {
                let amounts = payments.iter().map(|payment| reais(payment.valor)).collect::<Result<Vec<_>, _>>()?;
                let paid = Money::sum(amounts).map_err(|_| unreadable())?;
                Ok(Answer::Odd(message!("payment-other-amount", amount = Currency::BRL.number(paid))))
            }
            ([], "ATIVA") if has_expired => Ok(Answer::Absent(message!("pix-expired"))),
            ([], "ATIVA") => {
                let code = self.pix_copia_e_cola.filter(|code| (1..=LONGEST_CODE_BYTES).contains(&code.len()));
                let has_code = code.is_some() || charge.pix_code.is_some();
                if has_code { Ok(Answer::Pending(code)) } else { Err(message!("pix-without-code")) }
            }
            ([], "REMOVIDA_PELO_USUARIO_RECEBEDOR" | "REMOVIDA_PELO_PSP") => {
                Ok(Answer::Refused(message!("pix-withdrawn")))
            }
            ([], _) => Err(unreadable()),
        }
    }
}

impl Pix {
    fn outcome(&self, charge: &Charge) -> Result<Answer, Message> {
        let id = Some(&self.end_to_end_id).filter(|id| is_plain_id(id)).ok_or_else(unreadable)?;
        let approval =
            Approval { payment_id: id.clone(), authorisation: id.clone(), means: None, brand: None, last_digits: None };
        let in_hand = charge.payback_in_hand().map(payback_id);
        let own = self.devolucoes.iter().flatten().find(|refund| Some(&refund.id) == in_hand.as_ref());
        let returns = Returns {
            done: self.refunded("DEVOLVIDO")?,
            under_way: self.refunded("EM_PROCESSAMENTO")?,
            refusal: own.and_then(Devolucao::refusal),
        };
        Ok(Answer::Paid(approval, returns))
    }

    fn refunded(&self, status: &str) -> Result<Money, Message> {
        let refunds = self.devolucoes.iter().flatten().filter(|refund| refund.status == status);
        Money::sum(refunds.map(|refund| reais(refund.valor)).collect::<Result<Vec<_>, _>>()?).map_err(|_| unreadable())
    }
}

impl Devolucao {
    pub fn refusal(&self) -> Option<Message> {
        (self.status == "NAO_REALIZADO").then(|| self.motivo.as_deref().map_or(message!("pix-not-returned"), own_words))
    }
}

impl Received {
    /// Returns how many pages there are.
    pub fn add_to(self, found: &mut Vec<Takings>) -> Result<u32, Message> {
        for payment in self.pix.into_iter().flatten() {
            found.push(Takings {
                amount: reais(payment.valor)?,
                refunded: payment.refunded("DEVOLVIDO")?,
                at: payment.horario,
                reference: payment.end_to_end_id.clone(),
                payment_id: payment.end_to_end_id,
            });
        }
        Ok(self.parametros.paginacao.quantidade_de_paginas)
    }
}
