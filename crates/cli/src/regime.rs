//! What a tenant's tax regime asks for, and going live.

use std::{io, path::Path};

use anyhow::{Result, bail};
use base64::{Engine as _, prelude::BASE64_STANDARD};
use sello_core::{Message, limits, text};
use sello_fiscal::{
    Credentials, Edition,
    forms::{Field, FieldKind, Values},
};
use sello_shop::{DataFolder, LinkState, Manager, RowWrite, Tenant};

use crate::{
    arguments::{Regime, RegimeCommand},
    files::read_at_most,
    terminal::{cell, say},
};

pub async fn run(folder: &DataFolder, Regime { tenant, command }: Regime) -> Result<()> {
    let tenant = tenant.find(folder)?;
    let by = Manager::command_line();
    match command {
        RegimeCommand::Show => show(&tenant, &by)?,
        RegimeCommand::Set { form, values } => set_fields(&tenant, &form, values, &by).await?,
        RegimeCommand::Remove { form, name } => tenant.regime_forms.remove_row(&form, &name, &by)?,
        RegimeCommand::Credentials { values } => {
            let credentials = read_credentials(tenant.regime.rules().credential_fields, values)?;
            tenant.credentials.set(&credentials, &by).await?;
        }
        RegimeCommand::Table { file } => import_table(&tenant, &file, &by)?,
        RegimeCommand::Test => test_connection(&tenant, &by).await?,
        RegimeCommand::GoLive { shop_name } => {
            for doubt in tenant.going_live.readiness(&by)?.doubts {
                eprintln!("Warning: {}", doubt.message);
            }
            say(tenant.going_live.go_live(&shop_name, &by).await?.key)?;
        }
    }
    for notice in tenant.regime_forms.state(&by)?.notices {
        eprintln!("To do: {}", cell(notice.message));
    }
    Ok(())
}

/// Changes those fields of the row, or adds the row.
async fn set_fields(tenant: &Tenant, form: &str, values: Vec<(String, String)>, by: &Manager) -> Result<()> {
    let form = tenant.regime_forms.form(form)?;
    let settings = tenant.regime_forms.state(by)?.settings;
    let key = form.fields.first().map_or("", |first| first.name);
    let name = values.iter().find(|(field, _)| field == key).map(|(_, name)| text::fold(name.trim()));
    let is_meant = |row: &&Values| !form.is_list || Some(text::fold(row.get(key))) == name;
    let mut row = settings.rows(form.name).iter().find(is_meant).cloned().unwrap_or_default();
    row.0.extend(values);
    Ok(tenant.regime_forms.save_row(form.name, &row, RowWrite::AddOrReplace, by).await?)
}

/// A file's field names the file, and `-` is a line of standard input.
fn read_credentials(fields: &[Field], typed: Vec<(String, String)>) -> Result<Credentials> {
    let mut credentials = Credentials::default();
    for (name, value) in typed {
        let value = match fields.iter().find(|field| field.name == name).map(|field| field.kind) {
            Some(FieldKind::File) => {
                BASE64_STANDARD.encode(read_at_most(Path::new(&value), limits::REQUEST_BODY_BYTES)?)
            }
            _ if value == "-" => io::stdin().lines().next().transpose()?.unwrap_or_default(),
            _ => value,
        };
        credentials.0.insert(name, value);
    }
    Ok(credentials)
}

async fn test_connection(tenant: &Tenant, by: &Manager) -> Result<()> {
    let is_recalled = tenant.regime_forms.next_test_at()?.is_some();
    match tenant.regime_forms.test_connection(by).await?.link {
        LinkState::Up if is_recalled => say("The authority answered when last asked, and may not be asked again yet."),
        LinkState::Up => say("The authority answers, and takes the shop's credentials."),
        link => bail!("{}", link.trouble().map(cell).unwrap_or_default()),
    }
}

fn import_table(tenant: &Tenant, file: &Path, by: &Manager) -> Result<()> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let table = tenant.tax_tables.import(&name, &read_at_most(file, limits::IMPORT_BYTES)?, by)?;
    if table.unlisted_products > 0 {
        eprintln!("Products that it does not list: {}.", table.unlisted_products);
    }
    let Some(Edition { version, valid_until, rows, .. }) = table.edition else { return Ok(()) };
    say(format_args!("Version {version}, valid until {valid_until}. Rows: {rows}."))
}

fn show(tenant: &Tenant, by: &Manager) -> Result<()> {
    let rules = tenant.regime.rules();
    let state = tenant.regime_forms.state(by)?;
    for form in rules.forms {
        say(format_args!("{}: {}. {}", form.name, Message::from(form.title), Message::from(form.help)))?;
        form.fields.iter().filter(|field| !field.is_retired).try_for_each(describe)?;
        for row in state.settings.rows(form.name) {
            let filled = form
                .fields
                .iter()
                .filter_map(|field| Some(format!("{}={}", field.name, cell(row.filled(field.name)?))));
            say(format_args!("  = {}", filled.collect::<Vec<_>>().join(", ")))?;
        }
    }
    say("credentials")?;
    rules.credential_fields.iter().try_for_each(describe)?;
    state.declaration.iter().try_for_each(|line| say(cell(line)))
}

fn describe(field: &Field) -> Result<()> {
    let choices: Vec<_> = field.choices.iter().map(|choice| choice.value).collect();
    let optional = if field.required { "" } else { " (optional)" };
    say(format!("  {:<22}{}{optional} {}", field.name, Message::from(field.label), choices.join("|")).trim_end())
}
