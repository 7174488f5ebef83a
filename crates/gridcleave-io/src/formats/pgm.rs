//! PGM images, plain (`P2`) and raw (`P5`). Grey levels are kept as they are, whatever the level of white.

use gridcleave::Raster;

use super::Budget;
use super::guard::{cell_count, cut_off, zeros};
use super::number::{Family, Number, swap_bytes, with_type};
use super::raster::Loaded;
use crate::support::text::excerpt;
use crate::support::{Error, Result};

pub(super) fn read(bytes: &[u8], budget: Budget<'_>) -> Result<Loaded> {
    let plain = bytes.starts_with(b"P2");
    if !plain && !bytes.starts_with(b"P5") {
        return Err(Error::new("this is neither a PNG nor a PGM image"));
    }
    let mut fields = Fields { bytes, position: 2 };
    let (cols, rows, white) =
        (fields.number("the width")?, fields.number("the height")?, fields.number("the level of white")?);
    let cells = cell_count(rows, cols)?;
    if !(1..=65535).contains(&white) {
        return Err(Error::new(format!("the PGM's level of white is {white}; it must be from 1 to 65535")));
    }
    let width = if white < 256 { 1 } else { 2 };
    let rest = &bytes[fields.position..];
    let least = if plain { 2 * cells } else { 1 + width * cells };
    if rest.len() < least {
        return Err(cut_off(rows, cols, bytes.len() as u64));
    }
    budget.check((width * cells + cells / 4) as u64)?;
    let too_bright = |level| Error::new(format!("a grey level of {level} is above the PGM's level of white, {white}"));
    let samples = with_type!(Family::Unsigned, 8 * width, Level => {
        let mut levels = zeros::<Level>(cells)?;
        if plain {
            for level in &mut levels {
                let number = fields.number("a grey level")?;
                *level = if number <= white { Level::from_f64(number as f64) } else { return Err(too_bright(number)) };
            }
        } else {
            // One blank ends the header, or two where it was written as text on Windows.
            let blanks = if rest.starts_with(b"\r\n") && rest.len() > least { 2 } else { 1 };
            let raw = bytemuck::cast_slice_mut(&mut levels);
            raw.copy_from_slice(&rest[blanks..][..width * cells]);
            swap_bytes(raw, width, true);
            fields.position += blanks + width * cells;
        }
        Level::samples(levels)
    });
    let raster = Raster::new(rows as usize, cols as usize, samples)?;
    if let Some(range) = raster.range().filter(|range| *range.end() > white as f64) {
        return Err(too_bright(*range.end() as u64));
    }
    let mut loaded = Loaded { white: Some(white as f64), ..Loaded::plain(raster) };
    if !fields.next().is_empty() {
        loaded
            .warnings
            .push(format!("the PGM goes on after the {rows}×{cols} cells of its header; the rest is ignored"));
    }
    Ok(loaded)
}

/// Words between blanks and comments.
struct Fields<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> Fields<'a> {
    /// The next word, which is empty at the end.
    fn next(&mut self) -> &'a [u8] {
        self.take(|byte| byte.is_ascii_whitespace());
        while self.bytes.get(self.position) == Some(&b'#') {
            self.take(|byte| byte != b'\n' && byte != b'\r');
            self.take(|byte| byte.is_ascii_whitespace());
        }
        self.take(|byte| !byte.is_ascii_whitespace() && byte != b'#')
    }

    fn take(&mut self, test: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = &self.bytes[self.position..];
        let length = rest.iter().position(|&byte| !test(byte)).unwrap_or(rest.len());
        self.position += length;
        &rest[..length]
    }

    fn number(&mut self, meaning: &str) -> Result<u64> {
        let word = self.next();
        str::from_utf8(word).ok().and_then(|word| word.parse().ok()).ok_or_else(|| {
            if word.is_empty() {
                return Error::new(format!("the PGM is cut off where {meaning} should be"));
            }
            let line = 1 + self.bytes[..self.position].iter().filter(|&&byte| byte == b'\n').count();
            Error::new(format!(
                "line {line}: {meaning} must be a whole number, not \"{}\"",
                excerpt(&String::from_utf8_lossy(word))
            ))
        })
    }
}
