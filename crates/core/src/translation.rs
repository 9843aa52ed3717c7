//! Puts messages into words, from the Fluent files of `locales/`.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    sync::LazyLock,
};

use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};

use crate::{
    language::Language,
    message::{Argument, Label, Message},
};

type Bundle = FluentBundle<FluentResource>;

/// The files of one language. The folder `screens/` beside them is the UI's.
macro_rules! embed {
    ($tag:literal) => {
        embed!($tag: "actors", "api", "authority", "backups", "brazil", "catalogue", "computers", "counter", "customers", "demo",
            "mail", "nouns", "offers", "office", "payments", "printing", "receipt", "reports", "settings", "shop", "spain", "stock", "values", "webhooks")
    };
    ($tag:literal: $($subject:literal),*) => {
        &[$(include_str!(concat!("../../../locales/", $tag, "/", $subject, ".ftl"))),*]
    };
}

static ENGLISH_FILES: &[&str] = embed!("en");
static ENGLISH: LazyLock<Bundle> = LazyLock::new(|| bundle("en", ENGLISH_FILES));
static PORTUGUESE: LazyLock<Bundle> = LazyLock::new(|| bundle("pt-BR", embed!("pt-BR")));
static SPANISH: LazyLock<Bundle> = LazyLock::new(|| bundle("es", embed!("es")));

/// Every word of the English messages, spelt as it is there.
pub fn english_words() -> BTreeSet<&'static str> {
    ENGLISH_FILES.iter().flat_map(|file| file.split(|c: char| !c.is_alphabetic())).collect()
}

fn bundle(tag: &str, files: &[&str]) -> Bundle {
    let mut bundle = Bundle::new_concurrent(vec![tag.parse().unwrap_or_default()]);
    // Isolation marks would reach printers and programs, and no language here is written from the right.
    bundle.set_use_isolating(false);
    for file in files {
        let resource = FluentResource::try_new((*file).to_owned()).unwrap_or_else(|(readable, _)| readable);
        bundle.add_resource_overriding(resource);
    }
    bundle
}

fn bundle_of(language: Language) -> &'static Bundle {
    match language {
        Language::English => &ENGLISH,
        Language::Portuguese => &PORTUGUESE,
        Language::Spanish => &SPANISH,
    }
}

impl Message {
    pub fn render(&self, language: Language) -> String {
        match self {
            Self::Own { id, arguments } => render(id, arguments, language),
            Self::Verbatim { verbatim } => verbatim.clone(),
            Self::Lines(lines) => lines.iter().map(|line| line.render(language)).collect::<Vec<_>>().join("\n"),
        }
    }
}

impl Label {
    pub fn render(self, language: Language) -> String {
        Message::from(self).render(language)
    }
}

impl Argument {
    fn render(&self, language: Language) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(decimal) => language.number(decimal),
            Self::Date(day) => day.format(language.date_format()).to_string(),
            Self::Message(message) => message.render(language),
        }
    }
}

fn render(id: &str, arguments: &BTreeMap<String, Argument>, language: Language) -> String {
    let values = arguments.iter().map(|(name, argument)| (name.as_str(), argument.render(language)));
    let bundle = bundle_of(language);
    let Some(pattern) = bundle.get_message(id).and_then(|message| message.value()) else {
        return render_unknown(id, values);
    };
    // Fluent writes a missing argument's name in its place, which is the best that can be shown.
    bundle.format_pattern(pattern, Some(&FluentArgs::from_iter(values)), &mut Vec::new()).into_owned()
}

/// Another release may have stored an id that this one lacks. Ids and their arguments' names are words.
fn render_unknown<'a>(id: &str, values: impl Iterator<Item = (&'a str, String)>) -> String {
    let words = id.replace('-', " ");
    let values: Vec<String> = values.map(|(name, value)| format!("{name}: {value}")).collect();
    if values.is_empty() { words } else { format!("{words} ({})", values.join(", ")) }
}

/// In English, for logs and the command line.
impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.render(Language::English))
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.render(Language::English))
    }
}

#[cfg(test)]
mod tests;
