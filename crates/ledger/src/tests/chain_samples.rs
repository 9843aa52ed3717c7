//! A head office for the sample shop.

use chrono::NaiveDate;
use sello_core::{
    balance::GiftCardCode,
    money::{Money, Quantity},
};

use crate::{tests::samples::*, *};

impl Shop {
    /// It enrols, leaves, and enrols again for good.
    pub fn join_a_chain(&self) {
        let day = |day| NaiveDate::from_ymd_opt(2027, 3, day).unwrap();
        let has = Edition { version: 3, last_item: 12 };
        let enrolment =
            Enrolment { url: "https://office.example".into(), certificate: vec![1], chain_name: "Chain".into(), has };
        let prices = vec![DatedPrice { reach: Reach::Group, from: day(9), price: Money(120) }];
        let terms = ManagedTerms { sku: "1".into(), barcodes: vec!["2".into()], price: Some(Money(100)), prices };
        let card = GiftCard {
            id: self.id(81, 0),
            code: GiftCardCode::from_random([7; 16]),
            is_voucher: false,
            issued_at: at(50),
        };
        let line = TransferLine {
            office_id: self.id(82, 0),
            name: "Tea".into(),
            sent: Quantity::ONE,
            received: None,
            cost: None,
        };
        let [from, to] = [0, 1].map(|n| NamedShop { id: self.id(83, n), name: "Shop".into() });
        let transfer = Transfer {
            id: self.id(84, 0),
            from,
            to,
            lines: vec![line],
            note: "Van".into(),
            sent_at: at(50),
            received_at: None,
            voucher: None,
        };
        self.write(|tx| {
            tx.save_enrolment(&enrolment)?;
            tx.leave_office()?;
            tx.save_enrolment(&enrolment)?;
            for n in [0, 1] {
                tx.save_managed(
                    &Managed { id: self.id(85, n), office_id: self.id(82, n), terms: terms.clone() },
                    day(1),
                )?;
                tx.ask_for_office_hold(self.id(86, n), card.id)?;
            }
            tx.release_managed(self.id(85, 1))?;
            tx.note_office_hold_granted(self.id(86, 0))?;
            tx.end_office_hold(self.id(86, 1))?;
            tx.hear_of_card(&card, card.id, Elsewhere { amount: Money(500), movements: 1 })?;
            tx.save_transfer(&transfer)
        });
    }
}
