//! The sample shop's payment account, and a sale by card.

use sello_core::{
    charge::{Approval, Brand, Charge, Means, Operation, Route, State},
    money::Money,
    sale::Sale,
};

use crate::{tests::samples::*, *};

impl Shop {
    pub fn charge(&self) -> Charge {
        let route = Route { provider: "sumup".into(), terminal: "rdr_1".into(), acquirer: String::new() };
        Charge::new(self.id(30, 0), self.sale(5, 1).till_id, route, Means::Card, Money(110), ana(), at(9))
    }

    pub fn charge_request(&self) -> Sent<Operation> {
        let Sent { method, headers, body, at, .. } = self.sent(b"{}");
        Sent { operation: Operation::Charge, method, url: "https://pay.example/checkout".into(), headers, body, at }
    }

    pub fn take_a_card(&self, tx: &Write) -> Result<()> {
        for number in 0..2 {
            tx.remove_payment_account("sumup")?;
            tx.save_payment_account(&PaymentAccount {
                id: self.id(31, number),
                provider: "sumup".into(),
                settings: [("merchant_code".into(), "M1".into())].into(),
                sealed_secrets: Some(SECRET.into()),
            })?;
        }
        tx.save_charge(&self.charge())?;
        let request = tx.add_charge_request(self.charge().id, &self.charge_request())?;
        tx.add_reply(request, &self.received(b"{}"))?;
        let approval = Approval {
            payment_id: "P1".into(),
            authorisation: "053201".into(),
            means: Some(Means::Debit),
            brand: Some(Brand::Visa),
            last_digits: Some("4242".into()),
        };
        let charge = Charge { state: State::Approved(approval), ..self.charge() };
        tx.save_charge(&charge)?;
        let sale = Sale { payments: vec![charge.payment()], change: Money::ZERO, ..self.sale(5, 1) };
        tx.add_sale(&sale, &self.origin(5, None))?;
        let document = Document { series: "T2".into(), ordinal: 2, number: "T2-000002".into(), ..self.document(5) };
        tx.add_document(&document, &self.revision(&sale, b"<document/>"))
    }
}
