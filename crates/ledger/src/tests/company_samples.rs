//! A second computer for the sample shop.

use sello_core::{actor::Agent, policy::Policy};
use uuid::Uuid;

use crate::{
    tests::{samples::*, support::busy_shop},
    *,
};

/// The busy shop, once a till has joined it, worked for a while and been retired.
pub fn shop_with_a_past_till() -> (Ledger, Shop) {
    let (ledger, home) = busy_shop();
    home.write(|tx| {
        while tx.clear_next_staged()? {}
        tx.open_staging(MovementKind::Count, &words(), &ana(), at(18))?;
        tx.stage(&home.staged(7), at(18))?;
        tx.stage_variant(home.product(7).id, None)?;
        tx.switch_staging_live()
    });
    let (_, till) = home.take_company();
    till.write(|tx| {
        tx.ask_for_hold(home.id(71, 0), home.sale(1, 2).id)?;
        tx.ask_for_hold(home.id(71, 1), home.sale(3, 1).id)?;
        tx.release_hold(home.id(71, 1))?;
        tx.note_spent_unheld(home.sale(3, 1).id)?;
        tx.ask_for_hold(home.id(71, 2), home.id(72, 0))?;
        tx.note_basket_taken(home.id(72, 0))?;
        tx.answer_roll(&tx.computers()?.roll())?;
        tx.adding_alone(|| tx.save_product(&home.product(8), at(20)))
    });
    let mut of_unfolded_product = home.sale(40, 1);
    of_unfolded_product.lines[0].product_id = Some(home.product(7).id);
    till.sell(&of_unfolded_product, 40, None, b"<document/>", b"<stamp/>");
    home.write(|tx| tx.save_product(&Product { id: home.id(3, 9), ..home.product(8) }, at(20)));
    home.hear(&till).unwrap();
    let heard_through = till.own_position();
    till.sell(&till.sale(41, 1), 41, None, b"<document/>", b"<stamp/>");
    home.keep_branch(&till, &till.own_parcel_after(heard_through)).unwrap();
    home.write(|tx| {
        tx.grant_hold(home.id(71, 0))?;
        let retirement = Retirement { at: at(22), last_heard_at: Some(at(21)), is_shut_out: false };
        tx.retire_computer(home.other_computer_id(), &retirement)?;
        tx.adopt(home.other_computer_id(), Uuid::max())?;
        tx.promote()?;
        tx.add_policy(&Policy::default(), &Agent::Default.into(), at(23)).map(drop)
    });
    home.join_a_chain();
    (ledger, home)
}

impl Shop {
    pub fn other_computer_id(&self) -> Uuid {
        self.id(70, 77)
    }

    /// Returns the ledger of a computer that has joined it.
    pub fn take_company(&self) -> (Ledger, Shop) {
        let till = Till { id: self.id(2, 70), name: "Terrace".into(), series: "T70".into(), series_number: 70 };
        let computer = |id, till_id| Computer {
            id,
            till_id,
            public_key: vec![1, 2],
            sponsor: None,
            series: None,
            epoch: None,
            retirement: None,
            roll: Roll::default(),
            listener: Listener::default(),
            joined_at: at(19),
        };
        self.write(|tx| {
            tx.save_till(&till)?;
            tx.add_computer(&Computer { epoch: Some(0), ..computer(self.node_id(), self.till_id()) })?;
            let (sponsor, series) = (Some((self.node_id(), vec![3, 4])), Some(70..=73));
            tx.add_computer(&Computer { sponsor, series, ..computer(self.other_computer_id(), till.id) })?;
            tx.set_listener(&Listener { urls: vec!["https://192.168.1.20:8640".into()], certificate: vec![5, 6] })
        });
        let ledger = Ledger::in_memory().unwrap();
        ledger.write(|folder| folder.begin_copy(self.ledger.id(), self.other_computer_id()).map(drop)).unwrap();
        let other = Shop { ledger: ledger.of_tenant(self.ledger.id()), number: self.number };
        other.hear(self).unwrap();
        other.write(|tx| tx.take_till(till.id));
        (ledger, other)
    }

    pub fn parcel_for(&self, other: &Shop) -> Vec<u8> {
        self.read(|db| db.parcel_for(&other.read(|db| db.heads()))?.to_bytes())
    }

    pub fn take(&self, parcel: &[u8]) -> Result<()> {
        let parcel = Parcel::from_bytes(parcel).unwrap();
        let portions = parcel.portions(&self.read(|db| db.heads()));
        self.ledger.write(|tx| portions.iter().try_for_each(|portion| tx.receive_portion(portion).map(drop)))
    }

    pub fn own_position(&self) -> i64 {
        self.read(|db| Ok(db.heads()?.position(db.node_id()?)))
    }

    pub fn own_parcel_after(&self, position: i64) -> Vec<u8> {
        self.read(|db| db.own_parcel_after(position)?.to_bytes())
    }

    /// Returns how far it now has the other's line.
    pub fn keep_branch(&self, of: &Shop, parcel: &[u8]) -> Result<i64> {
        let (waymarks, parcel) = (of.read(|db| db.waymarks()), Parcel::from_bytes(parcel).unwrap());
        self.ledger.write(|tx| tx.keep_branch(self.other_computer_id(), &waymarks, parcel, self.id(73, 0)))
    }

    pub fn hear(&self, other: &Shop) -> Result<()> {
        self.take(&other.parcel_for(self))
    }
}
