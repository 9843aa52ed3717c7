use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use super::*;
use crate::{
    money::Quantity,
    tender::{self, Method, Payment},
};

fn percent(whole: u32) -> Percent {
    Percent::from_millionths(whole * 10_000).unwrap()
}

fn line(price: i64, tax: u32) -> Line {
    Line { gross: Money(price), saved: Money::ZERO, tax: percent(tax), discount: None }
}

fn taxes(priced: &Priced) -> Vec<(i64, i64)> {
    priced.taxes.iter().map(|rate| (rate.net.0, rate.tax.0)).collect()
}

#[test]
fn tax_is_split_once_per_rate() {
    for (lines, total, split) in [
        (vec![line(37_900, 21), line(37_900, 21)], 75_800, vec![(62_645, 13_155)]),
        (vec![line(50_000, 10)], 50_000, vec![(45_455, 4_545)]),
        (vec![line(2_890, 22), line(125, 10)], 3_015, vec![(114, 11), (2_369, 521)]),
    ] {
        let priced = price(&lines, None, Prices::IncludeTax).unwrap();
        assert_eq!((priced.total.0, taxes(&priced)), (total, split));
    }
}

#[test]
fn a_full_discount_leaves_nothing_to_pay() {
    let priced = price(&[line(130_000, 21)], Some(Discount::Percent(percent(100))), Prices::IncludeTax).unwrap();
    assert_eq!((priced.total, taxes(&priced)), (Money::ZERO, vec![(0, 0)]));
    assert_eq!(tender::settle(priced.total, &[], Money::ZERO).unwrap().change, Money::ZERO);
}

#[test]
fn a_basket_discount_comes_before_added_tax() {
    let lines = [line(7_650, 21), line(3_546, 6), line(2_970, 6)];
    assert_eq!(price(&lines, Some(Discount::Percent(percent(10))), Prices::ExcludeTax).unwrap().total, Money(14_547));
}

#[test]
fn a_basket_discount_is_spread_by_largest_remainder() {
    let lines = [line(30_000, 0), line(15_000, 0), line(10_000, 0)];
    let priced = price(&lines, Some(Discount::Amount(Money(7_000))), Prices::IncludeTax).unwrap();
    assert_eq!(priced.lines.iter().map(|line| line.total.0).collect::<Vec<_>>(), [26_182, 13_091, 8_727]);
}

#[test]
fn halves_round_away_from_zero() {
    assert_eq!(Money(5).times(Quantity(500)).unwrap(), Money(3));
    assert_eq!(Money(-5).times(Quantity(500)).unwrap(), Money(-3));
    assert_eq!(Money(1_890).times(Quantity(347)).unwrap(), Money(656));
}

#[test]
fn excess_is_an_error() {
    assert_eq!(Money(limits::AMOUNT_MINOR_UNITS).times(Quantity(99_999_000)).unwrap_err().code, "amount_too_large");
    assert_eq!(
        price(&[line(limits::AMOUNT_MINOR_UNITS, 21); 2], None, Prices::IncludeTax).unwrap_err().code,
        "amount_too_large"
    );
    let discount = Some(Discount::Amount(Money(101)));
    assert_eq!(price(&[line(100, 21)], discount, Prices::IncludeTax).unwrap_err().code, "discount_too_large");
}

#[test]
fn a_discount_comes_after_offers_and_takes_no_more_than_they_leave() {
    let total = |discount| {
        let on_offer = Line { saved: Money(100), discount: Some(discount), ..line(300, 21) };
        price(&[on_offer], None, Prices::IncludeTax).unwrap().total.0
    };
    assert_eq!([Discount::Percent(percent(10)), Discount::Amount(Money(250))].map(total), [180, 0]);
}

fn any_discount() -> impl Strategy<Value = Option<Discount>> {
    prop::option::of((0..=1_000_000_u32).prop_map(|rate| Discount::Percent(Percent::from_millionths(rate).unwrap())))
}

fn any_line() -> impl Strategy<Value = Line> {
    (1..50_000_i64, 0..500_000_i64, prop::sample::select(vec![0, 4, 10, 21]), any_discount()).prop_map(
        |(quantity, price, tax, discount)| Line {
            discount,
            ..line(Money(price).times(Quantity(quantity)).unwrap().0, tax)
        },
    )
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(500) })]

    #[test]
    fn lines_taxes_and_payments_add_up(
        lines in prop::collection::vec(any_line(), 1..30),
        discount in any_discount(),
        prices in prop::sample::select(vec![Prices::IncludeTax, Prices::ExcludeTax]),
        card_percent in 0..=100_i64,
        extra_cash in 100..10_000_i64,
        step in prop::sample::select(vec![0, 5, 10, 100]),
    ) {
        let priced = price(&lines, discount, prices).unwrap();
        prop_assert_eq!(Money::sum(priced.lines.iter().map(|line| line.total))?, priced.total);
        prop_assert_eq!(Money::sum(priced.taxes.iter().flat_map(|rate| [rate.net, rate.tax]))?, priced.total);
        prop_assert!(priced.lines.iter().all(|line| line.total >= Money::ZERO));
        let subtotal = Money::sum(priced.lines.iter().flat_map(|line| [line.gross, -line.discount]))?;
        let shares = Money::sum(priced.lines.iter().map(|line| line.basket_discount))?;
        prop_assert_eq!(shares, discount_on(subtotal, Money::ZERO, discount).unwrap());

        let card = Money(priced.total.0 * card_percent / 100);
        let cash = Money(priced.total.0 - card.0 + extra_cash);
        let payments = [Payment::new(Method::Card, card), Payment::new(Method::Cash, cash)];
        let settled = tender::settle(priced.total, &payments, Money(step)).unwrap();
        prop_assert_eq!(card.0 + cash.0 - settled.change.0, priced.total.0 + settled.rounding.0);
        prop_assert!(settled.rounding.0.abs() * 2 <= step);
    }
}
