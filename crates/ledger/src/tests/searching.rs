//! The index in memory finds what the table does, whatever has changed since it was read.

use crate::{tests::samples::*, *};

const PRODUCTS: u32 = 24;
const WORDS: [&str; 6] = ["Café", "CAFE moído", "Chá", "pão", "a", "100%"];
const CATEGORIES: [&str; 3] = ["", "Bebidas", "Padaria"];

#[test]
fn a_search_in_memory_gives_what_the_table_does_after_every_change() {
    let ledger = Ledger::in_memory().unwrap();
    let (shop, neighbour) = (Shop::open(&ledger, 1), Shop::open(&ledger, 2));
    neighbour.write(|tx| tx.save_product(&Product { name: "Café".into(), ..neighbour.product(1) }, at(0)));
    let (index, mut dice, mut found) = (ProductIndex::default(), fastrand::Rng::with_seed(24), 0);
    for change in 0..300 {
        let number = if change < PRODUCTS { change + 1 } else { dice.u32(1..=PRODUCTS) };
        let product = Product {
            name: dice.choose_multiple(WORDS, 2).join(" "),
            category: dice.choice(CATEGORIES).unwrap().into(),
            archived: dice.u8(..5) == 0,
            ..shop.product(number)
        };
        if change >= PRODUCTS && number > 3 && dice.u8(..4) == 0 {
            let variant = Variant { parent_id: shop.product(dice.u32(1..=3)).id, options: Default::default() };
            shop.write(|tx| tx.set_variant(product.id, &variant));
        } else {
            shop.write(|tx| tx.save_product(&product, at(0)));
        }
        let words = dice.usize(1..=2);
        let filter = ProductFilter {
            words: dice.choose_multiple(WORDS, words).join(" "),
            category: dice.choice(CATEGORIES).filter(|_| dice.bool()).map(String::from),
            as_tiles: dice.bool(),
            ..ProductFilter::default()
        };
        let page = Page { limit: 4, offset: dice.u32(..6) };
        let [in_memory, in_table] = shop.read(|db| Ok([index.search(db, &filter, page)?, db.products(&filter, page)?]));
        assert_eq!((in_memory.total, &in_memory.rows), (in_table.total, &in_table.rows), "change {change}: {filter:?}");
        found += in_table.rows.len();
    }
    assert!(found > 100, "{found}");
}
