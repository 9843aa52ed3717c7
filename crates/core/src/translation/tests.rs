use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use chrono::NaiveDate;
use fluent_syntax::ast::{Entry, Expression, InlineExpression, PatternElement};
use proc_macro2::{TokenStream, TokenTree};
use strum::VariantNames;

use super::*;
use crate::{Invalid, audit::AuditEvent, exception::Exception, label, message, money::Quantity, text};

const LANGUAGES: [Language; 3] = [Language::English, Language::Portuguese, Language::Spanish];

type Names = BTreeSet<String>;

/// One `message!` or `label!`.
struct Use {
    file: PathBuf,
    id: String,
    arguments: Names,
}

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it == extension)
}

/// Each id of a language's files, with its variables.
fn defined_in(language: Language) -> BTreeMap<String, Names> {
    let mut defined = BTreeMap::new();
    let folder = repository().join("locales").join(<&str>::from(language));
    for file in entries(&folder).into_iter().filter(|path| has_extension(path, "ftl")) {
        let parsed = fluent_syntax::parser::parse(fs::read_to_string(&file).unwrap());
        for entry in parsed.unwrap_or_else(|(_, errors)| panic!("{file:?}: {errors:?}")).body {
            let Entry::Message(message) = entry else { continue };
            let id = message.id.name;
            let variables = message.value.unwrap().elements.into_iter().filter_map(variable_in).collect();
            assert!(bundle_of(language).has_message(&id), "`embed!` does not name {file:?}");
            assert!(defined.insert(id.clone(), variables).is_none(), "{language:?} has {id} twice");
        }
    }
    defined
}

fn variable_in(element: PatternElement<String>) -> Option<String> {
    let PatternElement::Placeable { expression } = element else { return None };
    match expression {
        Expression::Inline(InlineExpression::VariableReference { id }) => Some(id.name),
        Expression::Inline(InlineExpression::StringLiteral { .. }) => None,
        other => panic!("arguments reach Fluent as text, so a message has only variables and literals: {other:?}"),
    }
}

fn uses_under(path: &Path, uses: &mut Vec<Use>) {
    if path.is_dir() {
        for entry in entries(path) {
            uses_under(&entry, uses);
        }
    } else if has_extension(path, "rs") {
        uses_in(fs::read_to_string(path).unwrap().parse().unwrap(), path, uses);
    }
}

fn uses_in(tokens: TokenStream, file: &Path, uses: &mut Vec<Use>) {
    let tokens = Vec::from_iter(tokens);
    for (at, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        let inside = Vec::from_iter(group.stream());
        if let [.., TokenTree::Ident(name), TokenTree::Punct(mark)] = &tokens[..at]
            && (name == "message" || name == "label")
            && mark.as_char() == '!'
            && let Some(TokenTree::Literal(id)) = inside.first()
        {
            let id = id.to_string().trim_matches('"').to_owned();
            uses.push(Use { file: file.into(), id, arguments: inside.windows(3).filter_map(argument_in).collect() });
        }
        uses_in(group.stream(), file, uses);
    }
}

fn argument_in(tokens: &[TokenTree]) -> Option<String> {
    let [TokenTree::Punct(before), TokenTree::Ident(name), TokenTree::Punct(after)] = tokens else { return None };
    (before.as_char() == ',' && after.as_char() == '=').then(|| name.to_string())
}

fn uses() -> Vec<Use> {
    let mut uses = Vec::new();
    for folder in entries(&repository().join("crates")) {
        uses_under(&folder.join("src"), &mut uses);
    }
    uses_under(&repository().join("src-tauri/src"), &mut uses);
    assert!(uses.iter().any(|it| it.id == "payment-short" && it.arguments.len() == 2));
    uses
}

#[test]
fn every_message_is_in_every_language_with_its_arguments() {
    let uses = uses();
    let mut faults = Vec::new();
    for language in LANGUAGES {
        let defined = defined_in(language);
        for Use { file, id, arguments } in &uses {
            match defined.get(id) {
                None => faults.push(format!("{file:?}: {language:?} lacks {id}")),
                Some(variables) if variables != arguments => {
                    faults.push(format!("{file:?}: {id} is given {arguments:?}, and {language:?} has {variables:?}"));
                }
                Some(_) => {}
            }
        }
        assert_eq!(defined, defined_in(Language::English), "{language:?}");
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_id_is_used() {
    let used: Names = uses().into_iter().map(|it| it.id).collect();
    // Old rows are read into these, whether or not anything still makes them.
    let is_of_old_rows = |id: &str| crate::stored_english::SENTENCES.iter().any(|(stored, _)| *stored == id);
    let defined = defined_in(Language::English).into_keys();
    let unused: Vec<String> = defined.filter(|id| !used.contains(id) && !is_of_old_rows(id)).collect();
    assert!(unused.is_empty(), "nothing uses {unused:?}");
}

#[test]
fn the_screens_have_a_name_for_every_audit_event() {
    let screens = entries(&repository().join("locales/en/screens"));
    let wording: String = screens.iter().map(|file| fs::read_to_string(file).unwrap()).collect();
    // These two take their names from their fields.
    let events = AuditEvent::VARIANTS.iter().filter(|event| !["exception", "described"].contains(event));
    let is_unnamed = |action: &&&str| !wording.contains(&format!("\nactivity-action-{action} ="));
    let unnamed: Vec<_> = events.chain(Exception::VARIANTS).filter(is_unnamed).collect();
    assert!(unnamed.is_empty(), "{unnamed:?}");
}

#[test]
fn each_kind_of_argument_is_written_as_its_language_does() {
    let expires = message!("certificate-expires", day = NaiveDate::from_ymd_opt(2027, 3, 5).unwrap());
    assert_eq!(expires.to_string(), "The certificate expires on 2027-03-05. Order a new one now.");
    assert!(expires.render(Language::Spanish).contains("05/03/2027"));

    let left = message!("refund-exceeds-sale", left = Quantity(1_234_500), product = "Cash { $left }");
    assert_eq!(left.to_string(), "Only 1234.5 of Cash { $left } can still be returned.");
    assert!(left.render(Language::Portuguese).contains("1.234,5"));

    let blank = text::required(label!("noun-description"), "", 9).unwrap_err();
    let placed = blank.within(message!("place-item", item = "1200")).message;
    assert_eq!(placed.render(Language::Portuguese), "Item 1200: Campo obrigatório: descrição.");
}

#[test]
fn others_words_and_unknown_ids_still_read() {
    let faults = [Invalid::new("a", Message::verbatim("Rejeicao: NCM")), Invalid::new("b", label!("yes"))];
    assert_eq!(Invalid::unless_none(faults).unwrap_err().message.render(Language::Spanish), "Rejeicao: NCM\nSí");
    let newer: Message =
        serde_json::from_str(r#"{"id":"card-declined","arguments":{"tries":{"number":"2"}}}"#).unwrap();
    assert_eq!(newer.render(Language::Spanish), "card declined (tries: 2)");
}
