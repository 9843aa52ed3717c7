//! Price labels on the receipt printer's roll.

use sello_core::stock::PriceLabel;

use crate::{bars::Bars, block::Block, profile::Profile};

/// At 203 dpi, three dots are an EAN's usual module, and two the least that scans.
const MODULE_DOTS: [u32; 2] = [3, 2];
const BAR_HEIGHT_DOTS: u32 = 72;

/// With a cut between one and the next. A code that is too long for the paper is printed only as text.
pub fn label_blocks(labels: &[PriceLabel], profile: &Profile) -> Vec<Block> {
    let one = |label: &PriceLabel| {
        let picture = Bars::of(&label.code).and_then(|bars| {
            let dots = MODULE_DOTS.into_iter().find(|dots| bars.modules() * dots <= profile.dots)?;
            Some(bars.picture(dots, BAR_HEIGHT_DOTS))
        });
        let mut blocks = vec![Block::Strong(label.name.clone()), Block::Title(label.price.clone())];
        blocks.push(Block::Centred(label.unit_price.clone()));
        blocks.extend(picture.map(Block::Logo));
        blocks.push(Block::Centred(label.code.clone()));
        blocks
    };
    labels.iter().map(one).collect::<Vec<_>>().join(&Block::Cut)
}
