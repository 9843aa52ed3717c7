//! A tenant's records change only its own rows, so each journal stands alone.

use sello_core::{
    balance::BalanceEvent::Payment,
    money::{Money, Quantity},
};

use crate::{
    tests::{samples::*, support::*},
    *,
};

#[test]
fn no_write_reaches_another_tenants_rows() {
    let (ledger, theirs) = busy_shop();
    let ours = Shop::open(&ledger, 2);
    let before = rebuild_equal(&ledger);
    let sale = theirs.sale(3, 1);
    let document = theirs.document(2);
    let product = theirs.product(1);
    let till = theirs.read(|db| db.tills()).remove(0);
    let shift = theirs.read(|db| db.open_shift(till.id)).unwrap();
    let movement = CashMovement { amount: Money(1), reason: String::new(), made_by: ana(), at: at(0) };
    let reversal = Reversal { reason: words(), by: ana(), shift_seq: None, at: at(0) };
    let of_their_goods = sello_core::sale::Sale { lines: sale.lines.clone(), ..ours.sale(1, 1) };

    type Attempt<'a> = &'a dyn Fn(&Write) -> Result<()>;
    let refused: &[Attempt] = &[
        &|tx| tx.add_sale(&theirs.sale(9, 1), &theirs.origin(9, None)),
        &|tx| tx.add_sale(&of_their_goods, &ours.origin(1, None)),
        &|tx| tx.add_sale(&ours.sale(1, 1), &ours.origin(1, Some(shift.seq))),
        &|tx| tx.add_reversal(&sale, &reversal),
        &|tx| tx.add_notice(&sale),
        &|tx| tx.advance_document(&document, "sending", at(0)),
        &|tx| tx.add_request(&[document.id], &ours.sent(b"")).map(drop),
        &|tx| tx.save_charge(&theirs.charge()),
        &|tx| tx.add_charge_request(theirs.charge().id, &ours.charge_request()).map(drop),
        &|tx| tx.save_entry(&theirs.entry(2)),
        &|tx| tx.save_product(&product, at(0)),
        &|tx| tx.add_barcode(product.id, "NEW"),
        &|tx| tx.add_stock_movement(product.id, &ours.count()),
        &|tx| tx.set_picture(product.id, None),
        &|tx| tx.save_customer(&theirs.customer(1)),
        &|tx| tx.save_rule(&theirs.offer(1), &Targets::default()),
        &|tx| {
            tx.add_balance_movement(&BalanceMovement::new(
                theirs.id(15, 9),
                theirs.customer(1).id,
                Payment,
                Money(1),
                &ana(),
                at(0),
            ))
        },
        &|tx| tx.save_supplier(&theirs.supplier()),
        &|tx| tx.save_goods_receipt(&theirs.delivery(1)),
        &|tx| tx.save_receipt_lines(theirs.delivery(1).id, &[ReceiptLine::new(1, Quantity::ONE)]),
        &|tx| tx.save_stocktake(&theirs.stocktake()),
        &|tx| tx.save_counted_line(theirs.stocktake().id, &ours.counted(1)),
        &|tx| tx.save_till(&till),
        &|tx| tx.set_till_setting(till.id, "printer", &"none"),
        &|tx| tx.add_cash_movement(&shift, &movement),
        &|tx| tx.save_staff(&theirs.member(1)),
        &|tx| tx.save_webhook(&theirs.webhook(1)),
    ];
    for (index, write) in refused.iter().enumerate() {
        assert!(ours.ledger.write(write).is_err(), "write {index}");
    }
    ours.write(|tx| {
        tx.dismiss_notice(document.sale_id)?;
        tx.count_retry(document.id)?;
        tx.forget_hand_over(document.id)?;
        tx.forget_unlisted_codes(document.id)?;
        tx.remove_barcode(theirs.product(0).id, "BAR1")?;
        tx.remove_rule(theirs.offer(1).terms.id)?;
        tx.erase_customer(&theirs.customer(1))?;
        tx.remove_staff(theirs.member(1).id)?;
        tx.remove_webhook(theirs.webhook(1).id)?;
        tx.revoke_api_key(theirs.id(10, 1), at(0))
    });
    assert_eq!(ledger.differences(&before).unwrap(), NONE);
}
