use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use super::*;

const THREE_FOR_TWO: Deal = Deal::MultiBuy { buy: 3, pay: 2 };

fn percent(whole: u32) -> Deal {
    Deal::Percent { percent: Percent::from_millionths(whole * 10_000).unwrap() }
}

fn terms(deals: &[Deal]) -> Vec<Terms> {
    (0..).zip(deals).map(|(id, deal)| Terms { id: Uuid::from_u128(id), name: "Offer".into(), deal: *deal }).collect()
}

fn lot(key: usize, (units, price): (i64, i64), offers: &[Terms]) -> Lot<'_, usize> {
    Lot { key, unit_price: Money(price), quantity: Quantity(units * 1_000), weighed: None, offers }
}

fn sums(lots: &[Lot<usize>]) -> Vec<i64> {
    savings(lots).unwrap().iter().map(|line| line.iter().map(|saving| saving.amount.0).sum()).collect()
}

/// Lines are units and price, and each is in every offer.
fn saved(deals: &[Deal], lines: &[(i64, i64)]) -> Vec<i64> {
    let offers = terms(deals);
    sums(&lines.iter().enumerate().map(|(key, line)| lot(key, *line, &offers)).collect::<Vec<_>>())
}

#[test]
fn the_cheapest_of_each_group_is_free_and_the_group_shares_that() {
    assert_eq!(saved(&[THREE_FOR_TWO], &[(6, 100)]), [200]);
    assert_eq!(saved(&[THREE_FOR_TWO], &[(1, 100); 6]), [34, 33, 33, 34, 33, 33]);
    assert_eq!(saved(&[THREE_FOR_TWO], &[(1, 100), (1, 300), (1, 200)]), [17, 50, 33]);
    assert_eq!(saved(&[THREE_FOR_TWO], &[(1, 100), (2, 400), (1, 200)]), [0, 160, 40]);
    assert_eq!(saved(&[THREE_FOR_TWO], &[(99_999, 100)]), [3_333_300]);
}

#[test]
fn no_offer_raises_a_price() {
    let bundle = Deal::Bundle { quantity: 3, price: Money(500) };
    assert_eq!(saved(&[bundle], &[(4, 200), (3, 100)]), [100, 0]);
    assert_eq!(saved(&[Deal::Price { price: Money(150) }], &[(2, 200), (2, 100)]), [100, 0]);
}

#[test]
fn a_unit_takes_the_better_offer_and_what_is_left_over_takes_the_next() {
    assert_eq!(saved(&[percent(10), THREE_FOR_TWO], &[(4, 100)]), [110]);
    assert_eq!(saved(&[THREE_FOR_TWO, percent(50)], &[(4, 100)]), [200]);
}

#[test]
fn a_weighing_takes_a_percentage_or_a_price_and_joins_no_group() {
    for (deal, expected) in [
        (percent(10), 28),
        (Deal::Price { price: Money(2_000) }, 32),
        (Deal::Bundle { quantity: 1, price: Money(1) }, 0),
    ] {
        let offers = terms(&[deal]);
        let weighing = Lot { quantity: Quantity(126), weighed: Some(Money(284)), ..lot(0, (0, 2_249), &offers) };
        assert_eq!(sums(&[weighing]), [expected]);
    }
}

pub(crate) fn any_deal() -> impl Strategy<Value = Deal> {
    prop_oneof![
        (1..4_u32, 1..3_u32).prop_map(|(pay, free)| Deal::MultiBuy { buy: pay + free, pay }),
        (2..5_u32, 0..900_i64).prop_map(|(quantity, price)| Deal::Bundle { quantity, price: Money(price) }),
        (1..=100_u32).prop_map(percent),
        (0..400_i64).prop_map(|price| Deal::Price { price: Money(price) }),
    ]
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(17), failure_persistence: None, ..Config::with_cases(500) })]

    #[test]
    fn the_order_of_scanning_changes_nothing_and_no_line_saves_more_than_it_costs(
        deals in prop::collection::vec(any_deal(), 1..5),
        lines in prop::collection::vec((1..8_i64, prop::sample::select(vec![0, 1, 99, 100, 250, 399]), 0..16_u8), 1..12),
        seed: u64,
    ) {
        let all = terms(&deals);
        let chosen = |mask: u8| all.iter().filter(|terms| mask >> terms.id.as_u128() & 1 == 1).cloned().collect::<Vec<_>>();
        let offers: Vec<_> = lines.iter().map(|line| chosen(line.2)).collect();
        let mut lots: Vec<_> = lines.iter().enumerate().map(|(key, line)| lot(key, (line.0, line.1), &offers[key])).collect();
        let as_scanned = sums(&lots);
        fastrand::Rng::with_seed(seed).shuffle(&mut lots);
        for (lot, saving) in lots.iter().zip(sums(&lots)) {
            prop_assert_eq!(saving, as_scanned[lot.key]);
            prop_assert!((0..=lot.unit_price.times(lot.quantity)?.0).contains(&saving));
        }
    }

    #[test]
    fn a_multi_buy_saves_what_counting_down_from_the_dearest_gives(
        lines in prop::collection::vec((1..8_i64, 0..500_i64), 1..10),
        pay in 1..4_usize,
        free in 1..3_usize,
    ) {
        let mut units: Vec<i64> = lines.iter().flat_map(|&(units, price)| vec![price; units as usize]).collect();
        units.sort_by_key(|price| -price);
        let expected: i64 = units.chunks_exact(pay + free).flat_map(|group| &group[pay..]).sum();
        let deal = Deal::MultiBuy { buy: (pay + free) as u32, pay: pay as u32 };
        prop_assert_eq!(saved(&[deal], &lines).iter().sum::<i64>(), expected);
    }
}
