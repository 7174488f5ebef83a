//! Text on a canvas, in DejaVu Sans.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont, point};

use super::canvas::{Canvas, Spot};
use super::colours::{FAINT_INK, INK, Rgb};

static FONT: LazyLock<FontRef<'static>> =
    LazyLock::new(|| FontRef::try_from_slice(dejavu::sans::regular()).expect("the built-in font is sound"));

pub(super) const TITLE: Pen = Pen { size: 27.0, colour: INK, anchor: 0.0 };
pub(super) const SUBTITLE: Pen = Pen { size: 18.0, colour: FAINT_INK, anchor: 0.0 };
pub(super) const LABEL: Pen = Pen { size: 17.0, colour: INK, anchor: 0.0 };
pub(super) const SMALL: Pen = Pen { size: 14.0, colour: FAINT_INK, anchor: 0.0 };

/// Whether the font has every letter of a user's text.
pub(in crate::output) fn can_spell(text: &str) -> bool {
    text.chars().all(|letter| letter.is_control() || FONT.glyph_id(letter).0 != 0)
}

#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub(super) size: f32,
    pub(super) colour: Rgb,
    /// The share of the text that lies left of its spot.
    pub(super) anchor: f32,
}

impl Pen {
    pub(super) fn anchored(self, anchor: f32) -> Self {
        Self { anchor, ..self }
    }

    /// The same pen, made smaller if the text would be wider than `room`.
    pub(super) fn fitted(self, text: &str, room: f32) -> Self {
        Self { size: self.size * (room / self.width(text)).min(1.0), ..self }
    }

    pub(super) fn width(self, text: &str) -> f32 {
        let font = FONT.as_scaled(self.size);
        text.chars().map(|letter| font.h_advance(font.glyph_id(letter))).sum()
    }

    /// Writes one line, with the middle of its digits at the spot's height.
    pub(super) fn write(self, canvas: &mut Canvas, at: Spot, text: &str) {
        let font = FONT.as_scaled(self.size);
        let mut caret = point((at.x - self.anchor * self.width(text)).round(), (at.y + 0.31 * self.size).round());
        for id in text.chars().map(|letter| font.glyph_id(letter)) {
            if let Some(glyph) = FONT.outline_glyph(id.with_scale_and_position(self.size, caret)) {
                let corner = glyph.px_bounds().min;
                glyph.draw(|x, y, share| {
                    canvas.blend(corner.x as isize + x as isize, corner.y as isize + y as isize, self.colour, share);
                });
            }
            caret.x += font.h_advance(id);
        }
    }
}
