//! A shop joins a chain, leaves it, or comes back from its head office.

use anyhow::{Result, anyhow};
use sello_shop::{DataFolder, FolderPath, Manager, Match, MatchPreview, Parts, SkuClash, Tenant};

use crate::{
    arguments::Enrol,
    terminal::{cell, lines_of, progress, say},
};

pub async fn enrol(folder: &DataFolder, Enrol { address, code, tenant, dry_run }: Enrol) -> Result<()> {
    let tenant = tenant.find(folder)?;
    let (enrolling, by) = (&tenant.chain.enrolling, Manager::command_line());
    if dry_run {
        return lines(&enrolling.preview(&address, &code, &by).await?).into_iter().try_for_each(say);
    }
    if enrolling.state(&by)?.is_none() {
        lines(&enrolling.preview(&address, &code, &by).await?).iter().for_each(|line| eprintln!("{line}"));
    }
    enrolling.enrol(&address, &code, &by).await?;
    let unfinished =
        |error| anyhow!("The shop is enrolled, and `sello serve` will send the rest of its history. {error}");
    enrolling.catch_up(progress("sent")).await.map_err(unfinished)?;
    eprintln!("The shop is enrolled, and the office has its history.");
    say(tenant.id)
}

fn lines(preview: &MatchPreview) -> Vec<String> {
    let MatchPreview { chain_name, currency, matched, added, own, changed_count, clash_count, .. } = preview;
    if preview.founds_catalogue {
        return vec![format!("{} has no products yet, and takes this shop's {own}.", cell(chain_name))];
    }
    let changed = preview.changed.iter().map(|Match { sku, names: [before, after], prices }| {
        let [old, new] = prices.map(|price| price.map_or("open price".into(), |price| currency.show(price)));
        cell(format!("  {sku}: {before}, {old} -> {after}, {new}"))
    });
    let clashes = preview.clashes.iter().map(|SkuClash { sku, own_name, chain_name, given_sku }| {
        cell(format!("  {sku} stays {own_name}; the chain's {chain_name} is {given_sku} here"))
    });
    let headline = format!(
        "Matched with {}'s: {matched}, of which {changed_count} change. New from the chain: {added}. Staying this shop's own: {own}. Clashing SKUs: {clash_count}.",
        cell(chain_name)
    );
    [headline].into_iter().chain(changed).chain(clashes).collect()
}

pub async fn leave(tenant: &Tenant, unheard: bool) -> Result<()> {
    tenant.chain.enrolling.leave(unheard, &Manager::command_line()).await?;
    say("The shop is its own again.")
}

pub async fn rebuild(path: &FolderPath, address: &str, code: &str) -> Result<()> {
    let (shop_id, told) = sello_shop::rebuild(Parts::at(path, None).await?, address, code, progress("copied")).await?;
    lines_of(&told).iter().for_each(|line| eprintln!("{line}"));
    eprintln!("The office keeps no credentials. Enter the certificate, the payment keys and the e-mail password anew.");
    say(shop_id)
}
