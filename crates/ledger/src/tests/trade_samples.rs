//! The sample shop's variants, offers, customers and balances.

use sello_core::{
    balance::{BalanceEvent, BalanceTender, Draw, GiftCardCode},
    money::Money,
    offers::{Deal, Saving, Schedule, Terms},
    sale::Sale,
    tender::{Method, Payment},
};

use crate::{tests::samples::*, *};

impl Shop {
    pub fn customer(&self, number: u32) -> ListedCustomer {
        let details = PersonalDetails { name: SECRET.into(), ..PersonalDetails::default() };
        ListedCustomer { id: self.id(12, number), credit_limit: Money(5_000), is_erased: false, details }
    }

    pub fn offer(&self, number: u32) -> Offer {
        let terms = Terms { id: self.id(13, number), name: "3 for 2".into(), deal: Deal::MultiBuy { buy: 3, pay: 2 } };
        Offer { terms, schedule: Schedule::default() }
    }

    pub fn trade(&self, tx: &Write) -> Result<()> {
        let parent_id = self.product(0).id;
        tx.set_pack(parent_id, "BAR1", 6)?;
        tx.set_variant(self.product(1).id, &Variant { parent_id, options: [("Size".into(), "M".into())].into() })?;
        tx.set_picture(parent_id, Some(vec![0xff, 0xd8]))?;
        let server = MailServer {
            host: "mail.shop.example".into(),
            port: 465,
            security: MailSecurity::Tls,
            username: "till".into(),
            from: "till@shop.example".into(),
        };
        for number in 0..2 {
            tx.save_rule(
                &self.offer(number),
                &Targets { products: vec![parent_id], categories: vec!["Pantry".into()] },
            )?;
            tx.save_customer(&self.customer(number))?;
            tx.remove_mail_server()?;
            tx.set_mail_server(&server, Some(SECRET.as_bytes()))?;
        }
        tx.remove_rule(self.offer(0).terms.id)?;
        tx.erase_customer(&self.customer(0))?;

        let code = GiftCardCode::from_random([7; 16]);
        let card = GiftCard { id: self.id(14, 0), code, is_voucher: false, issued_at: at(9) };
        tx.add_gift_card(&card)?;
        tx.add_balance_movement(&BalanceMovement {
            tenders: vec![Payment::new(Method::Card, Money(2_000))],
            ..BalanceMovement::new(self.id(15, 0), card.id, BalanceEvent::GiftCardSold, Money(2_000), &ana(), at(9))
        })?;
        let draw = Draw { holder_id: card.id, store_credit: Money::ZERO };
        let mut sale = Sale {
            payments: vec![Payment::from_balance(BalanceTender::GiftCard, Money(110), draw)],
            change: Money::ZERO,
            customer_id: Some(self.customer(1).id),
            ..self.sale(4, 1)
        };
        sale.lines[0].note = "Fine".into();
        sale.lines[0].savings = vec![Saving { offer_id: self.id(13, 1), name: "3 for 2".into(), amount: Money(2) }];
        tx.add_sale(&sale, &self.origin(4, None))?;
        let document = Document { series: "T2".into(), ordinal: 1, number: "T2-000001".into(), ..self.document(4) };
        tx.add_document(&document, &self.revision(&sale, b"<document/>"))
    }
}
