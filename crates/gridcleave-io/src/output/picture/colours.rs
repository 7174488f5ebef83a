//! The colours. Answers use the Okabe-Ito set, which stays distinct under the common kinds of colour blindness; ramps
//! change steadily in lightness; and marks differ in shape as well.

pub(super) type Rgb = [u8; 3];

pub(super) const WHITE: Rgb = [255, 255, 255];
pub(super) const INK: Rgb = [28, 32, 38];
pub(super) const FAINT_INK: Rgb = [98, 105, 115];

pub(super) const OPEN: Rgb = [247, 244, 236];
pub(super) const WALL: Rgb = [62, 70, 84];
pub(super) const SOLID: Rgb = [176, 182, 190];
pub(super) const NODATA: Rgb = [228, 229, 232];
pub(super) const PRICELESS: Rgb = [150, 128, 168];
pub(super) const SEA: Rgb = [221, 234, 243];
pub(super) const LOST: Rgb = [184, 208, 226];
pub(super) const CRUMB: Rgb = [125, 125, 125];
pub(super) const NEVER: Rgb = [253, 250, 240];

pub(super) const VERMILION: Rgb = [213, 62, 0];
pub(super) const BLUE: Rgb = [0, 114, 178];
pub(super) const SKY: Rgb = [86, 180, 233];
pub(super) const GREEN: Rgb = [0, 158, 115];
pub(super) const YELLOW: Rgb = [240, 228, 66];
pub(super) const PURPLE: Rgb = [94, 60, 153];

/// For pieces, the largest first.
pub(super) const PIECES: [Rgb; 7] = [[230, 159, 0], [204, 121, 167], [120, 94, 190], YELLOW, [213, 94, 0], GREEN, BLUE];

/// A colour for every share from 0 to 1.
pub(super) type Ramp = fn(f64) -> Rgb;

/// Quiet, for what lies beneath an answer.
pub(super) fn earth(share: f64) -> Rgb {
    const MIDDLE: Rgb = [206, 214, 164];
    let share = 2.0 * share as f32;
    if share < 1.0 { mix(OPEN, MIDDLE, share) } else { mix(MIDDLE, [116, 142, 108], share - 1.0) }
}

/// Vivid, for values that are the answer.
pub(super) fn viridis(share: f64) -> Rgb {
    colorous::VIRIDIS.eval_continuous(share).into_array()
}

/// The same, with the least values the brightest.
pub(super) fn viridis_reversed(share: f64) -> Rgb {
    viridis(1.0 - share)
}

/// From shallow water to deep.
pub(super) fn water(share: f64) -> Rgb {
    mix(LOST, [24, 62, 130], share as f32)
}

pub(super) fn mix(under: Rgb, over: Rgb, share: f32) -> Rgb {
    let channel = |index: usize| (f32::from(under[index]) * (1.0 - share) + f32::from(over[index]) * share + 0.5) as u8;
    [channel(0), channel(1), channel(2)]
}

/// The colour on a slope that faces the light (1) or faces away (−1).
pub(super) fn lit(colour: Rgb, light: f32) -> Rgb {
    if light > 0.0 { mix(colour, WHITE, 0.28 * light) } else { mix(colour, [40, 36, 20], -0.3 * light) }
}

/// A colour for text on this background.
pub(super) fn legible_on([red, green, blue]: Rgb) -> Rgb {
    if 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1250 { INK } else { WHITE }
}
