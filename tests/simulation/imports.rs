//! Changes of the catalogue that meet each other.

use std::thread;

use tokio::runtime::Handle;

use crate::{
    counter::story,
    doubles::{DEMO, manager},
};

#[test]
fn imports_that_start_together_take_turns() {
    story(DEMO, async |shop| {
        let (importer, runtime) = (&shop.tenant.importer, &Handle::current());
        let import = move |file: u8| {
            let _in_runtime = runtime.enter();
            let rows = (0..100).map(|row| format!("F{file}R{row},Tea {file} {row},1.00,10\n"));
            let list = format!("sku,name,price,tax_percent\n{}", String::from_iter(rows));
            importer.import(list.into_bytes(), &Default::default(), &manager()).unwrap().added
        };
        let added = thread::scope(|scope| {
            [0, 1, 2, 3].map(|file| scope.spawn(move || import(file))).map(|thread| thread.join().unwrap())
        });
        assert_eq!(added, [100; 4]);
    });
}
