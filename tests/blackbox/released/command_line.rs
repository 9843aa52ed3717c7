//! A program's command line as its `--help` tells it, and what a later one breaks of an earlier one.
//!
//! A synopsis has one line for each command, such as `sello archive: MONTH FILE [--tenant=ID]`. Brackets mark what may
//! be left out, `=` a flag that takes a value, `...` what may be repeated, and `$` an environment variable.

use std::{collections::BTreeMap, path::Path, process::Command};

/// The synopsis of the program and of every command under it.
pub fn synopsis(program: &Path) -> String {
    let name = program.file_stem().unwrap().to_str().unwrap();
    let mut lines = String::new();
    let mut unread = vec![name.to_owned()];
    while let Some(command) = unread.pop() {
        let output = Command::new(program).args(command.split(' ').skip(1)).arg("--help").output().unwrap();
        assert!(output.status.success(), "{command} --help failed");
        let help = String::from_utf8(output.stdout).unwrap();
        lines += &format!("{command}: {}\n", arguments_in(&help).join(" "));
        for entry in section(&help, "Commands:").iter().rev().filter(|entry| entry[0] != "help") {
            unread.push(format!("{command} {}", entry[0]));
        }
    }
    lines
}

/// For each entry under the heading, the words before its description.
fn section<'a>(help: &'a str, heading: &str) -> Vec<Vec<&'a str>> {
    /// A description on a line of its own is indented this far.
    const DESCRIPTION: &str = "        ";
    let lines = help.lines().skip_while(|line| *line != heading).skip(1);
    let indented = lines.take_while(|line| line.is_empty() || line.starts_with(' '));
    let entries = indented.filter(|line| !line.is_empty() && !line.starts_with(DESCRIPTION));
    entries.map(|line| line.trim().split("  ").next().unwrap().split([' ', ',']).collect()).collect()
}

fn arguments_in(help: &str) -> Vec<String> {
    let usage = help.lines().find(|line| line.starts_with("Usage:")).unwrap();
    let mut arguments = Vec::new();
    for positional in section(help, "Arguments:") {
        let name = positional[0].replace(['<', '>', '[', ']'], "");
        arguments.push(if positional[0].starts_with('<') { name } else { format!("[{name}]") });
    }
    if usage.ends_with("<COMMAND>") {
        arguments.push("COMMAND".into());
    }
    for option in section(help, "Options:") {
        let value = option.iter().find(|word| word.contains('<'));
        let value = value.map_or(String::new(), |value| format!("={}", value.replace(['<', '>', '[', ']'], "")));
        // The usage line spells out only the flags that are required.
        let is_required = usage.split(' ').any(|word| word.starts_with('-') && option.contains(&word));
        for flag in option.iter().filter(|word| word.starts_with('-')) {
            arguments.push(if is_required { format!("{flag}{value}") } else { format!("[{flag}{value}]") });
        }
    }
    for rest in help.split("[env: ").skip(1) {
        arguments.push(format!("[${}]", rest.split(['=', ']']).next().unwrap()));
    }
    arguments
}

struct Argument {
    is_required: bool,
    takes_value: bool,
    repeats: bool,
}

/// A positional goes by its place, since nobody types its name.
fn parse(synopsis: &str) -> BTreeMap<&str, BTreeMap<String, Argument>> {
    let mut commands = BTreeMap::new();
    for line in synopsis.lines() {
        let (command, words) = line.split_once(':').unwrap();
        let mut arguments = BTreeMap::new();
        for (place, word) in words.split_whitespace().enumerate() {
            let bare = word.trim_matches(['[', ']', '.']);
            let is_named = bare.starts_with(['-', '$']);
            let name = match is_named {
                true => bare.split('=').next().unwrap().to_owned(),
                false => format!("positional {}", place + 1),
            };
            let argument = Argument {
                is_required: !word.starts_with('['),
                takes_value: !is_named || bare.contains('='),
                repeats: word.contains("..."),
            };
            arguments.insert(name, argument);
        }
        commands.insert(command, arguments);
    }
    commands
}

/// Each way in which a call that suited the `released` synopsis may fail under the `current` one.
pub fn breaks(released: &str, current: &str) -> Vec<String> {
    let current = parse(current);
    let mut found = Vec::new();
    for (command, old_arguments) in parse(released) {
        let Some(new_arguments) = current.get(command) else {
            found.push(format!("{command} is gone"));
            continue;
        };
        for (name, old) in &old_arguments {
            let change = match new_arguments.get(name) {
                None => "is gone",
                Some(new) if new.takes_value && !old.takes_value => "now takes a value",
                Some(new) if old.takes_value && !new.takes_value => "no longer takes a value",
                Some(new) if old.repeats && !new.repeats => "no longer repeats",
                Some(_) => continue,
            };
            found.push(format!("{command}: {name} {change}"));
        }
        for (name, new) in new_arguments {
            if new.is_required && !old_arguments.get(name).is_some_and(|old| old.is_required) {
                found.push(format!("{command}: {name} is now required"));
            }
        }
    }
    found
}

#[test]
fn a_help_page_gives_its_positionals_flags_and_variables() {
    let help = [
        "Usage: till add [OPTIONS] --name <NAME> <FILE> [PAIR]...",
        "",
        "Arguments:",
        "  <FILE>     Where from",
        "  [PAIR]...  ",
        "",
        "Options:",
        "      --name <NAME>",
        "          --dry-run shows it [env: NAME=]",
        "",
        "  -d, --dry-run  Only say",
    ];
    assert_eq!(arguments_in(&help.join("\n")).join(" "), "FILE [PAIR...] --name=NAME [-d] [--dry-run] [$NAME]");
}

#[test]
fn each_kind_of_break_in_a_command_line_is_found() {
    let released = "till add: FILE PAIR... --name=N [--all] [--keep=N] [$DATA]";
    for (old, new, expected) in [
        ("till add", "till new", "till add is gone"),
        (" [--all]", "", "till add: --all is gone"),
        (" [$DATA]", "", "till add: $DATA is gone"),
        (" PAIR...", "", "till add: positional 2 is gone"),
        ("PAIR...", "PAIR", "till add: positional 2 no longer repeats"),
        ("[--all]", "[--all=X]", "till add: --all now takes a value"),
        ("[--keep=N]", "[--keep]", "till add: --keep no longer takes a value"),
        ("[--keep=N]", "--keep=N", "till add: --keep is now required"),
        ("[--all]", "[--all] --shop=ID", "till add: --shop is now required"),
        ("PAIR...", "PAIR... MORE", "till add: positional 3 is now required"),
    ] {
        assert_eq!(breaks(released, &released.replace(old, new)), [expected]);
    }
    let extended = "till add: PATH PAIR... [--name=N] [--all] [--keep=COUNT] [--new] [$DATA]\ntill list: --all";
    assert_eq!(breaks(released, extended), Vec::<String>::new());
}
