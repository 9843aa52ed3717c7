use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::*;

/// The command line and the practice authority speak English.
const SPEAKING_CRATES: [&str; 7] = ["api", "catalogue", "core", "fiscal", "ledger", "receipt", "shop"];
/// Their first argument is shown to people.
const LABELLERS: [&str; 8] =
    ["label", "other", "say", "required", "optional", "NotFound", "needs_manager", "needs_manager_for"];

/// They say where another text applies.
const PLACES: [&str; 4] = ["{}: {}", "Item {}: {}", "Row {}: {}", "Row {}, column “{}”: {}"];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] })
        .filter(|path| path.extension().is_some_and(|it| it == "rs") && !path.ends_with("tests.rs"))
        .collect()
}

/// `{name}` and `{:>3}` become `{}`.
fn pattern_of(format: &str) -> String {
    let mut pieces = format.split('{');
    let first = pieces.next().unwrap().to_owned();
    pieces.fold(first, |pattern, piece| pattern + "{}" + piece.split_once('}').map_or(piece, |(_, after)| after))
}

/// Every sentence, and every text that a labeller takes first.
fn collect(tokens: TokenStream, mut is_label: bool, texts: &mut BTreeSet<String>) {
    let mut names: Vec<String> = Vec::new();
    for token in tokens {
        match &token {
            TokenTree::Group(_) if names.ends_with(&["mod".into(), "tests".into()]) => return,
            TokenTree::Ident(name) => names.push(name.to_string()),
            TokenTree::Group(group) => {
                let inside = group.stream().to_string();
                if group.delimiter() != Delimiter::Bracket
                    || !["doc =", "utoipa", "openapi"].iter().any(|it| inside.starts_with(it))
                {
                    let callee = names.pop().unwrap_or_default();
                    let labels = LABELLERS.contains(&callee.as_str()) || (is_label && callee == "format");
                    collect(group.stream(), labels, texts);
                }
            }
            TokenTree::Literal(literal) => {
                let text = syn::parse_str::<syn::LitStr>(&literal.to_string()).map(|it| pattern_of(&it.value()));
                let text = text.unwrap_or_default();
                let has_words = text.split(' ').any(|word| word.chars().filter(char::is_ascii_lowercase).count() > 1);
                let ends_in_a_value = text.ends_with(" {}") && text.contains(". ");
                let is_sentence = has_words && text.contains(' ') && (text.ends_with('.') || ends_in_a_value);
                if !text.is_empty() && (is_label || is_sentence) {
                    texts.insert(text);
                }
            }
            TokenTree::Punct(mark) => is_label &= mark.as_char() != ',',
        }
    }
}

#[test]
fn every_text_is_translated_with_all_its_values_and_none_is_left_over() {
    let mut texts = BTreeSet::from(PLACES.map(String::from));
    for name in SPEAKING_CRATES {
        for path in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../{name}/src"))) {
            collect(fs::read_to_string(path).unwrap().parse().unwrap(), false, &mut texts);
        }
    }
    assert!(texts.contains("The payment is {} short.") && texts.contains("shop's name"));
    for (name, catalogue) in [("pt-BR", &*PORTUGUESE), ("es", &*SPANISH)] {
        let translated: BTreeSet<String> = catalogue.texts.keys().cloned().collect();
        let list = |texts: BTreeSet<&String>| serde_json::to_string_pretty(&texts).unwrap();
        let (missing, unused) =
            (list(texts.difference(&translated).collect()), list(translated.difference(&texts).collect()));
        assert!(texts == translated, "{name}.json lacks {missing}\nand has no use for {unused}");
        for (english, text) in &catalogue.texts {
            let count = english.matches("{}").count();
            let has_each = (0..count).all(|index| text.contains(&format!("{{{index}")));
            assert!(has_each && text.matches('{').count() == count, "{name}: {text}");
        }
    }
}

#[test]
fn values_keep_their_place_and_only_marked_ones_are_translated() {
    let said = Language::Portuguese.say("Item 2: The description cannot be empty.");
    assert!(said.starts_with("Item 2: ") && said.contains("descrição") && !said.contains("empty"), "{said}");
    let said = Language::Spanish.say("Cash {0} is sold in whole units.");
    assert!(said.contains("Cash {0}") && !said.contains("sold"), "{said}");
    assert!(
        Language::Spanish.say("The certificate expires on 2027-03-05. Order a new one now.").contains("05/03/2027")
    );
    assert_eq!(Language::Spanish.say("Rejeicao: NCM inexistente"), "Rejeicao: NCM inexistente");
}

#[test]
fn numbers_are_written_locally() {
    for (decimal, portuguese, spanish) in
        [("-1234.50", "-1.234,50", "-1234,50"), ("1234567", "1.234.567", "1.234.567"), ("0.347", "0,347", "0,347")]
    {
        let written = [Language::English, Language::Portuguese, Language::Spanish].map(|it| it.number(decimal));
        assert_eq!(written, [decimal, portuguese, spanish]);
    }
}
