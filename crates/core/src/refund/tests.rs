use chrono::DateTime;
use proptest::{prelude::*, test_runner::RngSeed};
use uuid::Uuid;

use super::*;
use crate::{
    money::{Currency, Percent},
    offers::{Lot, Terms, savings, tests::any_deal},
    pricing::{Discount, Line, Prices, price},
    tender::Payment,
};

/// Lines are quantity in thousandths, price and tax percent.
fn sold(lines: &[(i64, i64, u32)], discount: Option<Discount>, prices: Prices, rounding: i64) -> Sale {
    Sale { rounding: Money(rounding), ..sold_on_offer(lines, &[], Money::ZERO, discount, prices) }
}

/// Each line is in every offer, and has extras of that price. One of whole units is counted, and another weighed.
fn sold_on_offer(
    lines: &[(i64, i64, u32)],
    offers: &[Terms],
    extras: Money,
    discount: Option<Discount>,
    prices: Prices,
) -> Sale {
    let lot = |(key, &(quantity, price, _)): (usize, &(i64, i64, u32))| {
        let (quantity, unit_price) = (Quantity(quantity), Money(price));
        let weighed = (!quantity.is_whole()).then(|| unit_price.times(quantity).unwrap());
        Lot { key, unit_price, quantity, weighed, offers }
    };
    let savings = savings(&lines.iter().enumerate().map(lot).collect::<Vec<_>>()).unwrap();
    let unpriced = |(&(quantity, price, tax), savings): (&(i64, i64, u32), Vec<Saving>)| SoldLine {
        barcode: None,
        returns_line: None,
        product_id: None,
        description: "Thing".into(),
        quantity: Quantity(quantity),
        by_weight: true,
        unit_price: Money(price + extras.0),
        tax: Percent::from_millionths(tax * 10_000).unwrap(),
        amounts: LineAmounts { gross: Money(0), discount: Money(0), basket_discount: Money(0), total: Money(0) },
        savings,
        note: String::new(),
    };
    let lines: Vec<SoldLine> = lines.iter().zip(savings).map(unpriced).collect();
    let to_price = |line: &SoldLine| Line {
        gross: line.unit_price.times(line.quantity).unwrap(),
        saved: line.saved().unwrap(),
        tax: line.tax,
        discount: discount.filter(|discount| matches!(discount, Discount::Percent(_)) && line.tax == Percent::ZERO),
    };
    let priced = price(&lines.iter().map(to_price).collect::<Vec<_>>(), discount, prices).unwrap();
    Sale {
        id: Uuid::nil(),
        tenant_id: Uuid::nil(),
        till_id: Uuid::nil(),
        sold_at: DateTime::UNIX_EPOCH,
        time_is_estimate: false,
        currency: Currency::EUR,
        prices,
        lines: lines.into_iter().zip(priced.lines).map(|(line, amounts)| SoldLine { amounts, ..line }).collect(),
        taxes: priced.taxes,
        payments: vec![],
        total: priced.total,
        rounding: Money::ZERO,
        change: Money::ZERO,
        note: String::new(),
        refund_of: None,
        customer_id: None,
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
    give_back_first(sale, earlier, (line, quantity), &[], pay_back, step)
}

fn give_back_first(
    sale: &Sale,
    earlier: &mut Vec<Sale>,
    (line, quantity): (u32, i64),
    first: &[Payment],
    pay_back: PayBack,
    step: i64,
) -> Result<i64, Invalid> {
    let Refund { lines, taxes, total, rounding, payments } =
        refund(sale, earlier, &[(line, Quantity(quantity))].into(), first, pay_back, Money(step))?;
    earlier.push(Sale { lines, taxes, total, rounding, payments, change: Money::ZERO, ..sale.clone() });
    assert!(earlier.iter().all(Sale::balances));
    assert!(earlier.iter().flat_map(|one| &one.payments).all(|paid| paid.amount <= Money::ZERO));
    Ok(-total.plus(rounding)?.0)
}

#[test]
fn a_basket_discount_comes_back_in_shares() {
    let lines = [(1_000, 30_000, 21), (1_000, 15_000, 21), (1_000, 10_000, 21)];
    let sale = sold(&lines, Some(Discount::Amount(Money(7_000))), Prices::IncludeTax, 0);
    let mut earlier = vec![];
    let refunds =
        [0, 1, 2].map(|line| give_back(&sale, &mut earlier, (line, 1_000), PayBack::By(Method::Card), 0).unwrap());
    assert_eq!(refunds, [26_182, 13_091, 8_727]);
}

#[test]
fn the_third_return_of_two_is_refused() {
    let sale = sold(&[(2_000, 100, 10)], None, Prices::IncludeTax, 0);
    let mut earlier = vec![];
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
    let sale = sold(&[(10_000, 13, 10)], None, Prices::IncludeTax, 0);
    let mut earlier = vec![];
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
        lines in prop::collection::vec((prop_oneof![1..9_000_i64, (1..9_i64).prop_map(|units| units * 1_000)], 0..5_000_i64, prop::sample::select(vec![0_u32, 4, 21, 100])), 1..5),
        deals in prop::collection::vec(any_deal(), 0..4),
        extras in prop::sample::select(vec![0, 45]),
        discount in 0..=1_000_000_u32,
        prices in prop::sample::select(vec![Prices::IncludeTax, Prices::ExcludeTax]),
        step in prop::sample::select(vec![0_i64, 5, 100]),
        seed: u64,
    ) {
        let offers: Vec<_> = (0..).zip(deals).map(|(id, deal)| Terms { id: Uuid::from_u128(id), name: "Offer".into(), deal }).collect();
        let mut sale = sold_on_offer(&lines, &offers, Money(extras), Percent::from_millionths(discount).map(Discount::Percent), prices);
        sale.rounding = round_cash(sale.total, Money(step)).minus(sale.total)?;
        let paid = sale.total.plus(sale.rounding)?;
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut earlier = vec![];
        let by_card = Money(rng.i64(0..=paid.0));
        sale.payments = vec![Payment::new(Method::Card, by_card), Payment::new(Method::Cash, paid.minus(by_card)?)];
        prop_assert!(sale.balances());
        let handed_back = |earlier: &[Sale]| -Money::sum(earlier.iter().flat_map(|one| [one.total, one.rounding])).unwrap();
        while let Some((line, left)) = rng.choice((0..).zip(refundable(&sale, &earlier)).filter(|(_, left)| left.0 > 0).collect::<Vec<_>>()) {
            // Now and then a refund is reversed.
            if !earlier.is_empty() && rng.u8(..12) == 0 {
                earlier.remove(rng.usize(..earlier.len()));
            }
            let method = [PayBack::By(Method::Cash), PayBack::By(Method::Card), PayBack::AsPaid][rng.usize(..3)];
            let first = [Payment::new(Method::Transfer, Money(rng.i64(-2_000..2_000).max(0)))];
            prop_assert!(give_back_first(&sale, &mut earlier, (line, rng.i64(1..=left.0)), &first, method, step).unwrap() >= 0);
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
