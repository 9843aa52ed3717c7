use std::{io, path::Path};

use anyhow::{Result, bail};
use base64::{Engine, prelude::BASE64_STANDARD};
use sello_core::{limits, text};
use sello_fiscal::{
    Credentials,
    forms::{Field, Kind},
};
use sello_shop::{Account, Link, Seller, Shop};

use crate::{
    ACTOR,
    arguments::{Regime, RegimeCommand},
    catalogue::read_at_most,
    cell, say,
};

pub async fn run(shop: &Shop, Regime { tenant, command }: Regime) -> Result<()> {
    let account = tenant.account(shop)?;
    match command {
        RegimeCommand::Show => show(&account)?,
        RegimeCommand::Set { form, values } => {
            let (form, settings) = (account.form(&form)?, account.regime_view()?.settings);
            let key = form.fields.first().map_or("", |first| first.name);
            let name = values.iter().find(|(field, _)| field == key).map(|(_, name)| text::fold(name.trim()));
            let old =
                settings.rows(form.name).iter().find(|row| !form.is_list || Some(text::fold(row.get(key))) == name);
            let mut row = old.cloned().unwrap_or_default();
            row.0.extend(values);
            account.save_form_row(form.name, &row, sello_shop::RowWrite::AddOrReplace, ACTOR).await?;
        }
        RegimeCommand::Remove { form, name } => account.remove_form_row(&form, &name, ACTOR)?,
        RegimeCommand::Credentials { values } => {
            let fields = account.regime.rules().credential_fields;
            let read = |(name, value): (String, String)| {
                let value = match fields.iter().find(|field| field.name == name).map(|field| field.kind) {
                    Some(Kind::File) => {
                        BASE64_STANDARD.encode(read_at_most(Path::new(&value), limits::REQUEST_BODY_BYTES)?)
                    }
                    _ if value == "-" => io::stdin().lines().next().transpose()?.unwrap_or_default(),
                    _ => value,
                };
                Ok((name, value))
            };
            account.set_credentials(&Credentials(values.into_iter().map(read).collect::<Result<_>>()?), ACTOR).await?;
        }
        RegimeCommand::Table { file } => import_table(&account, &file)?,
        RegimeCommand::Test => {
            let is_recalled = account.next_probe_at().is_some();
            match account.test_connection().await? {
                Link::Up if is_recalled => {
                    say("The authority answered when last asked, and may not be asked again yet.")?
                }
                Link::Up => say("The authority answers, and takes the shop's credentials.")?,
                link => bail!("{}", cell(&link.trouble().unwrap_or_default())),
            }
        }
        RegimeCommand::GoLive { shop_name } => {
            for doubt in account.read(|db| account.doubts_about_going_live(db))? {
                eprintln!("Warning: {}", doubt.message);
            }
            say(account.go_live(&shop_name, &Seller::program(ACTOR, None)).await?.key)?
        }
    }
    account.regime_view()?.notices.iter().for_each(|notice| eprintln!("To do: {}", cell(&notice.message)));
    Ok(())
}

fn import_table(account: &Account, file: &Path) -> Result<()> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let table = account.import_tax_table(&name, &read_at_most(file, limits::IMPORT_BYTES)?, ACTOR)?;
    if table.unlisted_products > 0 {
        eprintln!("Products that it does not list: {}.", table.unlisted_products);
    }
    match table.edition {
        Some(it) => say(format_args!("Version {}, valid until {}. Rows: {}.", it.version, it.valid_until, it.rows)),
        None => Ok(()),
    }
}

fn show(account: &Account) -> Result<()> {
    let regime = account.regime_view()?;
    let describe = |field: &Field| {
        let choices: Vec<_> = field.choices.iter().map(|choice| choice.value).collect();
        let optional = if field.required { "" } else { " (optional)" };
        say(format!("  {:<22}{}{optional} {}", field.name, field.label, choices.join("|")).trim_end())
    };
    for form in &regime.forms {
        say(format_args!("{}: {}. {}", form.name, form.title, form.help))?;
        form.fields.iter().filter(|field| !field.is_retired).try_for_each(describe)?;
        for row in regime.settings.rows(form.name) {
            let filled = form
                .fields
                .iter()
                .filter_map(|field| Some(format!("{}={}", field.name, cell(row.filled(field.name)?))));
            say(format_args!("  = {}", filled.collect::<Vec<_>>().join(", ")))?;
        }
    }
    say("credentials")?;
    account.regime.rules().credential_fields.iter().try_for_each(describe)?;
    regime.declaration.iter().try_for_each(|line| say(cell(line)))
}
