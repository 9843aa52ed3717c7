//! Prints each of Sello's figures beside its baseline and its target. It needs Linux, and the other binaries beside it.

mod commit;
mod figures;
mod fill;
mod goods;
mod history;
mod import;
mod migration;
mod nfce;
mod office;
mod process;
mod scale;
mod server;
mod service;
mod standing;
mod stocktake;
mod window;

use std::{fs, path::PathBuf};

use anyhow::Result;
use clap::{Parser, ValueEnum};

#[derive(Parser)]
struct Arguments {
    /// Where the ledgers are made. The filled ones are kept for the next run.
    folder: PathBuf,
    /// Which parts to run [default: all]
    parts: Vec<Part>,
    /// Only shows that it runs. The figures mean nothing.
    #[arg(long)]
    tiny: bool,
    /// Keeps the office and its shops running afterwards, to look at its screens.
    #[arg(long)]
    linger: bool,
    /// Measures nothing, and makes the folder a demo shop with three weeks of sales.
    #[arg(long)]
    demo_shop: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Commit,
    Service,
    Nfce,
    Standing,
    Import,
    Stocktake,
    Scale,
    Migration,
    Office,
    Window,
}

pub struct Sizes {
    pub samples: usize,
    /// For a p99 that is compared with another.
    pub tail_samples: usize,
    pub steady_sales: usize,
    pub backlog: usize,
    /// A week of three tills, at 500 sales a till a day.
    pub week: usize,
    pub ledgers: [usize; 2],
    pub products: usize,
    pub imported: usize,
    pub counted: usize,
    pub starts: usize,
    pub idle_s: u64,
    pub shops: usize,
    /// Each shop's, over a month.
    pub shop_sales: usize,
    /// Of those, how many go to the office one by one.
    pub live_sales: usize,
}

const FULL: Sizes = Sizes {
    samples: 2_000,
    tail_samples: 12_000,
    steady_sales: 100_000,
    backlog: 10_000,
    week: 10_500,
    ledgers: [10_000, 1_000_000],
    products: 100_000,
    imported: 250_000,
    counted: 10_000,
    starts: 9,
    idle_s: 30,
    shops: 1_000,
    shop_sales: 2_000,
    live_sales: 20,
};
const TINY: Sizes = Sizes {
    samples: 10,
    tail_samples: 10,
    steady_sales: 64,
    backlog: 32,
    week: 20,
    ledgers: [10, 60],
    products: 100,
    imported: 2_100,
    counted: 20,
    starts: 1,
    idle_s: 1,
    shops: 4,
    shop_sales: 5,
    live_sales: 2,
};

#[tokio::main]
async fn main() -> Result<()> {
    let Arguments { folder, parts, tiny, linger, demo_shop } = Arguments::parse();
    let sizes = if tiny { &TINY } else { &FULL };
    fs::create_dir_all(&folder)?;
    let folder = folder.canonicalize()?;
    if demo_shop {
        return history::make(&folder).await;
    }
    println!("| Work | Measured | Baseline | Target | |\n| --- | --- | --- | --- | --- |");
    for part in if parts.is_empty() { Part::value_variants() } else { &parts } {
        match part {
            Part::Commit => commit::run(&folder, sizes).await?,
            Part::Service => service::run(&folder, sizes).await?,
            Part::Nfce => nfce::run(&folder, sizes).await?,
            Part::Standing => standing::run(&folder, sizes).await?,
            Part::Import => import::run(&folder, sizes).await?,
            Part::Stocktake => stocktake::run(&folder, sizes).await?,
            Part::Scale => scale::run(&folder, sizes).await?,
            Part::Migration => migration::run(&folder, sizes).await?,
            Part::Office => office::run(&folder, sizes, linger).await?,
            Part::Window => window::run(&folder, sizes).await?,
        }
    }
    Ok(())
}
