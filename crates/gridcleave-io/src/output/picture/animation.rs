//! A melt as a GIF: the pieces at a few dozen times.

use std::io::Write;

use super::colours::{self, INK, PIECES, Rgb, WHITE, lit, mix};
use super::melt::Scene;
use super::view::View;
use crate::output::report::Subject;
use crate::output::{Failure, Report};

const LONGEST_SIDE: usize = 800;
/// The number of evenly paced frames. The greatest splits each add one.
const FRAMES: usize = 40;
const SPLITS: usize = 5;
/// The index of a pixel that is as it was in the frame before.
const UNCHANGED: u8 = 255;

pub(in crate::output) fn write_gif(report: &Report<'_>, out: &mut dyn Write) -> Result<(), Failure> {
    let Subject::Melt(melt) = report.subject else { return Err("only a melt makes an animation".into()) };
    let mut scene = Scene::new(report, View::new(report, LONGEST_SIDE), melt);
    let splits: Vec<f64> = scene.splits.iter().take(SPLITS).map(|split| split.time).collect();
    let times = times(&scene, &splits);

    let first = scene.frame(times[0], times[0])?;
    let (width, height) = (u16::try_from(first.width)?, u16::try_from(first.height)?);
    let mut palette = Palette::new();
    let mut encoder = gif::Encoder::new(out, width, height, palette.colours.as_flattened())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut shown = vec![UNCHANGED; first.pixels.len()];
    let mut first = Some(first);
    for (index, &time) in times.iter().enumerate() {
        let page = match first.take() {
            Some(page) => page,
            None => scene.frame(times[index - 1], time)?,
        };
        let change = |(&colour, shown): (&Rgb, &mut u8)| {
            let index = palette.nearest(colour);
            if std::mem::replace(shown, index) == index { UNCHANGED } else { index }
        };
        let changes: Vec<u8> = page.pixels.iter().zip(&mut shown).map(change).collect();
        let mut frame = gif::Frame::from_indexed_pixels(width, height, changes, Some(UNCHANGED));
        frame.dispose = gif::DisposalMethod::Keep;
        let lingers = index == 0 || index + 1 == times.len() || splits.contains(&time);
        // In hundredths of a second.
        frame.delay = if lingers { 110 } else { (600 / times.len()).clamp(16, 70) as u16 };
        encoder.write_frame(&frame)?;
    }
    encoder.into_inner()?;
    Ok(())
}

/// The start, and then every loss time if they are few. Else they are paced half by time and half by the area lost,
/// so that neither a flat coast nor a lone peak takes the whole film.
fn times(scene: &Scene<'_>, splits: &[f64]) -> Vec<f64> {
    let (start, end) = (scene.chart.start, scene.chart.end);
    let mut losses: Vec<f64> = scene.loss.iter().copied().filter(|&time| time > start && time.is_finite()).collect();
    losses.sort_unstable_by(f64::total_cmp);
    let is_short = losses.chunk_by(f64::eq).nth(FRAMES).is_none();
    let mut times = [&[start, end], splits].concat();
    let (mut lost, mut frames) = (0, 0.0);
    for run in losses.chunk_by(f64::eq) {
        lost += run.len();
        let progress = (lost as f64 / losses.len() as f64 + (run[0] - start) / (end - start)) / 2.0;
        let due = (progress * FRAMES as f64).floor();
        if is_short || due > frames {
            times.push(run[0]);
            frames = due;
        }
    }
    times.sort_unstable_by(f64::total_cmp);
    times.dedup();
    times
}

/// The colours that a picture of pieces uses, with their shades.
struct Palette {
    colours: Vec<Rgb>,
    /// The nearest index for colours cut to six bits a channel, once it is known.
    known: Vec<u8>,
}

impl Palette {
    fn new() -> Self {
        use colours::{BLUE, CRUMB, FAINT_INK, GREEN, LOST, NODATA, SEA, VERMILION};
        let flat = [SEA, LOST, NODATA, CRUMB, VERMILION, BLUE, GREEN];
        let mut colours: Vec<Rgb> = (0..=24u8).map(|step| mix(WHITE, INK, f32::from(step) / 24.0)).collect();
        for colour in flat.into_iter().chain(PIECES) {
            colours.extend([colour, mix(colour, FAINT_INK, 0.16), mix(colour, INK, 0.55), mix(colour, WHITE, 0.55)]);
        }
        for colour in PIECES {
            colours.extend((-6..=6i8).map(|step| lit(colour, f32::from(step) / 6.0)));
        }
        colours.resize(256, WHITE);
        Self { colours, known: vec![UNCHANGED; 1 << 18] }
    }

    fn nearest(&mut self, colour: Rgb) -> u8 {
        let [red, green, blue] = colour.map(|channel| usize::from(channel >> 2));
        let known = &mut self.known[red << 12 | green << 6 | blue];
        if *known == UNCHANGED {
            let distance = |index: &u8| -> u32 {
                let pairs = self.colours[usize::from(*index)].into_iter().zip(colour);
                pairs.map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum()
            };
            *known = (0..UNCHANGED).min_by_key(distance).unwrap_or(0);
        }
        *known
    }
}
