use sello_core::{label, language::Language, message};

use crate::{block::Block, layout::Branding, profile::Profile};

/// Shows whether the profile's width, code page and QR mode suit the printer.
pub fn test_page(profile: &Profile, branding: &Branding, language: Language) -> Vec<Block> {
    let ruler = "1234567890".chars().cycle().take(profile.columns as usize).collect();
    let in_page: String = "€ áàâãç éê í ñ óôõÔ úü ¿¡ čłő жя"
        .chars()
        .filter(|c| profile.code_page.encode(&c.to_string()).is_some())
        .collect();
    let page = format!("{:?}", profile.code_page);
    let mut blocks = vec![Block::Banner(label!("test-page-title").render(language)), Block::Gap];
    blocks.extend(branding.logo.clone().map(Block::Logo));
    blocks.extend([
        Block::Strong(
            message!("test-page-size", columns = profile.columns.to_string(), dots = profile.dots.to_string())
                .render(language),
        ),
        Block::Centred(label!("test-page-digits").render(language)),
        Block::Centred(ruler),
        Block::Rule,
        Block::Strong(
            message!("test-page-code-page", page = page, number = profile.code_page_number.to_string())
                .render(language),
        ),
        Block::Centred(label!("test-page-letters").render(language)),
        Block::Centred(in_page.trim().to_owned()),
        // No code page holds this hyphen, so the line is drawn as a picture.
        Block::Centred(format!("\u{2010} {} \u{2010}", in_page.trim())),
        Block::Rule,
        Block::Centred(label!("test-page-qr").render(language)),
        Block::Qr("Sello test page".into()),
    ]);
    blocks
}
