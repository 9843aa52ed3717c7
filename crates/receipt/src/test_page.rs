use sello_core::language::Language;

use crate::{Block, Branding, Profile};

/// Shows whether the profile's width, code page and QR mode suit the printer.
pub fn test_page(profile: &Profile, branding: &Branding, language: Language) -> Vec<Block> {
    let ruler = "1234567890".chars().cycle().take(profile.columns as usize).collect();
    let in_page: String = "€ áàâãç éê í ñ óôõÔ úü ¿¡ čłő жя"
        .chars()
        .filter(|c| profile.code_page.encode(&c.to_string()).is_some())
        .collect();
    let mut blocks = vec![Block::Banner(language.say("TEST PAGE")), Block::Gap];
    blocks.extend(branding.logo.clone().map(Block::Logo));
    blocks.extend([
        Block::Strong(language.say(&format!("{} columns, {} dots", profile.columns, profile.dots))),
        Block::Centred(language.say("The digits fill exactly one line:")),
        Block::Centred(ruler),
        Block::Rule,
        Block::Strong(language.say(&format!("{:?}, number {}", profile.code_page, profile.code_page_number))),
        Block::Centred(language.say("Both lines show the same letters:")),
        Block::Centred(in_page.trim().to_owned()),
        // No code page holds this hyphen, so the line is drawn as a picture.
        Block::Centred(format!("\u{2010} {} \u{2010}", in_page.trim())),
        Block::Rule,
        Block::Centred(language.say("A phone reads \"Sello test page\":")),
        Block::Qr("Sello test page".into()),
    ]);
    blocks
}
