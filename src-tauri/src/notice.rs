//! The page that stands in for the till's while the shop is not open.

use sello_core::language::Language;
use sello_shop::MigrationStep;

pub const PATH: &str = "notice.html";

/// It loads itself anew until another takes its place. The shop's language cannot be read yet, so it speaks them all.
pub fn of_migration(step: MigrationStep) -> String {
    let message = sello_shop::migration_message(step);
    let lines = [Language::English, Language::Portuguese, Language::Spanish].map(|language| message.render(language));
    let MigrationStep { step, steps } = step;
    format!(
        "<!doctype html><meta charset=utf-8><meta http-equiv=refresh content=1>\
         <progress value={step} max={steps}></progress><p>{}",
        lines.join("<p>")
    )
}

pub fn of_trouble(trouble: &str) -> String {
    let text = trouble.replace('&', "&amp;").replace('<', "&lt;");
    format!("<!doctype html><meta charset=utf-8><h2>Sello cannot open the shop</h2><p>{text}")
}
