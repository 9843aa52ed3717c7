//! A disk that fills, and backups that must not make it worse.

use std::fs;

use base64::{Engine, prelude::BASE64_STANDARD};
use sello_core::sale::Environment;
use serde_json::{Value, json};

use crate::{
    counter::{Counter, order, run},
    doubles::{DEMO, Double, SPAIN},
    world::World,
};

fn with_a_folder(work: impl AsyncFnOnce(Counter, &std::path::Path)) {
    let (world, folder) = (World::of(DEMO, 1), tempfile::tempdir().unwrap());
    world.state.lock().folder = Some(folder.path().into());
    run(&world, async |shop| work(shop, &folder.path().join("backups")).await);
}

#[test]
fn a_filling_disk_is_announced_then_refuses_what_can_wait_and_only_then_sales() {
    with_a_folder(async |shop, _| {
        let leave_free = |megabytes: u64| shop.world.state.lock().free_bytes = Some(megabytes << 20);
        leave_free(600);
        assert_eq!(shop.notice("disk_filling").await, "");
        leave_free(400);
        assert!(shop.notice("disk_filling").await.contains("400 MB"));
        shop.ok("POST", "/v1/backups", Value::Null).await;

        leave_free(70);
        shop.refused("POST", "/v1/backups", Value::Null, "disk_full").await;
        assert!(shop.notice("backup_failed").await.contains("70 MB free"));
        let list = json!({"file": BASE64_STANDARD.encode("name,price,tax\nTea,2.50,10")});
        shop.refused("POST", "/v1/catalogue/import", list, "disk_full").await;
        shop.sell().await;

        leave_free(15);
        assert_eq!(shop.send("POST", "/v1/transactions", order()).await.1["code"], "storage_unavailable");
    });
}

#[test]
fn backups_dated_in_the_future_push_no_real_one_out_and_a_killed_ones_files_go() {
    with_a_folder(async |shop, backups| {
        shop.get("/v1/backups").await["files"]
            .as_array()
            .unwrap()
            .iter()
            .for_each(|first| fs::remove_file(first["path"].as_str().unwrap()).unwrap());
        let real = backups.join("sello-20270101-000000.db");
        let killed = backups.join(".sello-killed");
        fs::create_dir_all(&killed).unwrap();
        fs::write(killed.join("half"), "").unwrap();
        fs::write(&real, "").unwrap();
        for year in 2030..2033 {
            fs::write(backups.join(format!("sello-{year}0101-000000.db")), "").unwrap();
        }
        shop.ok("PATCH", "/v1/backups", json!({"keep": 2})).await;
        shop.ok("POST", "/v1/backups", Value::Null).await;
        assert_eq!([real.exists(), killed.exists()], [true, false]);
        assert_eq!(shop.get("/v1/backups").await["files"].as_array().unwrap().len(), 4, "two of each kind");
    });
}

#[test]
fn a_live_shop_is_reminded_until_its_backups_go_to_another_drive() {
    for environment in [Environment::Production, Environment::Sandbox] {
        let (world, root) = (World::new(1), tempfile::tempdir().unwrap());
        let [data, near, usb] = ["data", "near", "usb"].map(|name| root.path().join(name));
        [&data, &near, &usb].iter().for_each(|folder| fs::create_dir(folder).unwrap());
        world.state.lock().folder = Some(data);
        *world.double.lock() = Double::of(SPAIN.regime, 1);
        SPAIN.open_in(&world.inspector(), environment, "Calle Mayor 1");
        run(&world, async |shop| {
            for (folder, is_near) in [(json!(""), true), (json!(near), true), (json!(usb), false)] {
                assert_eq!(
                    shop.ok("PATCH", "/v1/backups", json!({"folder": folder})).await["is_on_data_drive"],
                    is_near
                );
                let is_reminded = shop.notice("backup_on_data_drive").await.contains("a dead disk");
                assert_eq!(is_reminded, is_near && environment == Environment::Production);
            }
        });
    }
}
