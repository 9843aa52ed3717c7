use chrono::DateTime;
use proptest::{prelude::*, test_runner::RngSeed};
use uuid::Uuid;

use super::*;
use crate::{
    money::{Currency, Percent},
    pricing::{Discount, Line, Prices, price},
    tender::Payment,
};

/// Lines are quantity in thousandths, price and tax percent.
fn sold(lines: &[(i64, i64, u32)], discount: Option<Discount>, prices: Prices, rounding: i64) -> Sale {
    let percent = |whole: u32| Percent::from_millionths(whole * 10_000).unwrap();
    let lines: Vec<_> = (lines.iter())
        .map(|&(quantity, price, tax)| Line {
            quantity: Quantity(quantity),
            unit_price: Money(price),
            tax: percent(tax),
            discount: None,
        })
        .collect();
    let priced = price(&lines, discount, prices).unwrap();
    let sold_line = |(line, amounts): (&Line, LineAmounts)| SoldLine {
        barcode: None,
        returns_line: None,
        product_id: None,
        description: "Thing".into(),
        quantity: line.quantity,
        by_weight: true,
        unit_price: line.unit_price,
        tax: line.tax,
        amounts,
    };
    Sale {
        id: Uuid::nil(),
        tenant_id: Uuid::nil(),
        till_id: Uuid::nil(),
        sold_at: DateTime::UNIX_EPOCH,
        time_is_estimate: false,
        currency: Currency::EUR,
        prices,
        lines: lines.iter().zip(priced.lines).map(sold_line).collect(),
        taxes: priced.taxes,
        payments: vec![],
        total: priced.total,
        rounding: Money(rounding),
        change: Money::ZERO,
        note: String::new(),
        refund_of: None,
    }
}

/// Records the refund among `earlier`, and returns what the customer gets.
fn give_back(
    sale: &Sale,
    earlier: &mut Vec<Sale>,
    (line, quantity): (u32, i64),
    pay_back: PayBack,
    step: i64,
) -> Result<i64, Invalid> {
    let Refund { lines, taxes, total, rounding, payments } =
        refund(sale, earlier, &[(line, Quantity(quantity))].into(), pay_back, Money(step))?;
    earlier.push(Sale { lines, taxes, total, rounding, payments, change: Money::ZERO, ..sale.clone() });
    assert!(earlier.iter().all(Sale::balances));
    Ok(-total.plus(rounding)?.0)
}

#[test]
fn a_basket_discount_comes_back_in_shares() {
    let lines = [(1_000, 30_000, 21), (1_000, 15_000, 21), (1_000, 10_000, 21)];
    let (sale, mut earlier) = (sold(&lines, Some(Discount::Amount(Money(7_000))), Prices::IncludeTax, 0), vec![]);
    let refunds =
        [0, 1, 2].map(|line| give_back(&sale, &mut earlier, (line, 1_000), PayBack::By(Method::Card), 0).unwrap());
    assert_eq!(refunds, [26_182, 13_091, 8_727]);
}

#[test]
fn the_third_return_of_two_is_refused() {
    let (sale, mut earlier) = (sold(&[(2_000, 100, 10)], None, Prices::IncludeTax, 0), vec![]);
    let refunds = [(); 3]
        .map(|()| give_back(&sale, &mut earlier, (0, 1_000), PayBack::By(Method::Cash), 0).map_err(|error| error.code));
    assert_eq!(refunds, [Ok(100), Ok(100), Err("refund_exceeds_sale")]);
}

#[test]
fn what_comes_back_is_what_was_paid_whatever_the_cash_rounding() {
    for method in [Method::Cash, Method::Card].map(PayBack::By) {
        let by_card = sold(&[(1_000, 1_301, 10)], None, Prices::IncludeTax, 0);
        assert_eq!(give_back(&by_card, &mut vec![], (0, 1_000), method, 5), Ok(1_301));
        let rounded_down = sold(&[(1_000, 750, 10)], None, Prices::IncludeTax, -50);
        assert_eq!(give_back(&rounded_down, &mut vec![], (0, 1_000), method, 100), Ok(700));
    }
}

#[test]
fn cash_rounding_does_not_pile_up_over_many_returns() {
    let (sale, mut earlier) = (sold(&[(10_000, 13, 10)], None, Prices::IncludeTax, 0), vec![]);
    let refunds = [(); 10].map(|()| give_back(&sale, &mut earlier, (0, 1_000), PayBack::By(Method::Cash), 5).unwrap());
    assert_eq!(refunds, [15, 10, 15, 10, 15, 15, 10, 15, 10, 15]);
}

#[test]
fn each_tender_gives_back_its_share_and_in_the_end_all_that_it_took() {
    let payments = vec![Payment::new(Method::Card, Money(2_000)), Payment::new(Method::Cash, Money(5_000))];
    let sale = Sale { payments, change: Money(4_000), ..sold(&[(3_000, 1_000, 10)], None, Prices::IncludeTax, 0) };
    let mut earlier = vec![];
    for _ in 0..3 {
        give_back(&sale, &mut earlier, (0, 1_000), PayBack::AsPaid, 5).unwrap();
    }
    let amounts = |refund: &Sale| refund.payments.iter().map(|paid| -paid.amount.0).collect::<Vec<_>>();
    assert_eq!(earlier.iter().map(amounts).collect::<Vec<_>>(), [[667, 335], [667, 330], [666, 335]]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn refunds_never_exceed_and_in_total_equal_what_was_paid(
        lines in prop::collection::vec((1..9_000_i64, 0..5_000_i64, prop::sample::select(vec![0_u32, 4, 21, 100])), 1..5),
        discount in 0..=1_000_000_u32,
        prices in prop::sample::select(vec![Prices::IncludeTax, Prices::ExcludeTax]),
        step in prop::sample::select(vec![0_i64, 5, 100]),
        seed: u64,
    ) {
        let mut sale = sold(&lines, Percent::from_millionths(discount).map(Discount::Percent), prices, 0);
        sale.rounding = round_cash(sale.total, Money(step)).minus(sale.total)?;
        let paid = sale.total.plus(sale.rounding)?;
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut earlier = vec![];
        let by_card = Money(rng.i64(0..=paid.0));
        sale.payments = vec![Payment::new(Method::Card, by_card), Payment::new(Method::Cash, paid.minus(by_card)?)];
        let handed_back = |earlier: &[Sale]| -Money::sum(earlier.iter().flat_map(|one| [one.total, one.rounding])).unwrap();
        while let Some((line, left)) = rng.choice((0..).zip(refundable(&sale, &earlier)).filter(|(_, left)| left.0 > 0).collect::<Vec<_>>()) {
            // Now and then a refund is reversed.
            if !earlier.is_empty() && rng.u8(..12) == 0 {
                earlier.remove(rng.usize(..earlier.len()));
            }
            let method = [PayBack::By(Method::Cash), PayBack::By(Method::Card), PayBack::AsPaid][rng.usize(..3)];
            prop_assert!(give_back(&sale, &mut earlier, (line, rng.i64(1..=left.0)), method, step).unwrap() >= 0);
            prop_assert!(handed_back(&earlier) <= paid);
        }
        prop_assert_eq!(handed_back(&earlier), paid);
        for (position, line) in (0..).zip(&sale.lines) {
            prop_assert_eq!(-Money::sum(returned(&earlier, position).map(|back| back.amounts.total))?, line.amounts.total);
        }
        for rate in &sale.taxes {
            let back = earlier.iter().flat_map(|one| &one.taxes).filter(|back| back.percent == rate.percent);
            prop_assert_eq!(-Money::sum(back.map(|back| back.tax))?, rate.tax);
        }
    }
}
