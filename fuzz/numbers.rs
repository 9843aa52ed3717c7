//! Whatever is sent as an amount, a quantity or a rate.
#![no_main]

use libfuzzer_sys::fuzz_target;
use sello_core::{
    money::{Currency, Percent, Quantity},
    number::Number,
};

fuzz_target!(|typed: &str| {
    let Ok(number) = typed.parse::<Number>() else { return };
    assert_eq!(number.to_string().parse(), Ok(number), "what Sello writes, it reads");
    if let Ok(amount) = Currency::EUR.amount(number) {
        assert_eq!(Currency::EUR.show(amount).parse(), Ok(number));
    }
    drop((Percent::try_from(number), Quantity::to_sell(number), Quantity::of_stock(number)));
});
