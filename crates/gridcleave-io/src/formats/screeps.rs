//! Screeps rooms: the terrain as one line of 2,500 digits, row after row.

use gridcleave::Raster;

use super::symbols::{Symbols, shown};
use crate::formats::{Format, Parsed};
use crate::support::text::{filled_lines, is_digits};
use crate::support::{Error, Result};

const SIDE: usize = 50;

/// What a route pays for a cell with this symbol.
pub(crate) fn route_cost(symbol: u8) -> u8 {
    if symbol == b'2' { 5 } else { 1 }
}

pub(super) fn is_room(text: &str) -> bool {
    let text = text.trim().trim_matches('"');
    text.len() == SIDE * SIDE && is_digits(text)
}

pub(super) fn read(text: &str) -> Result<Parsed> {
    let mut codes = Vec::with_capacity(SIDE * SIDE);
    for line in filled_lines(text) {
        let digits = line.text.trim().trim_matches('"');
        if !is_digits(digits)
            && let Some((offset, symbol)) = digits.char_indices().find(|(_, symbol)| !symbol.is_ascii_digit())
        {
            return Err(line.error_at(&digits[offset..], format_args!("{} is not a digit", shown(symbol))));
        }
        codes.extend_from_slice(digits.as_bytes());
    }
    if codes.len() != SIDE * SIDE {
        return Err(Error::new(format!("a Screeps room is 2500 digits, but this has {}", codes.len())));
    }
    let symbols = Symbols { codes: Raster::new(SIDE, SIDE, codes)?, unknown: Vec::new(), gaps: Vec::new() };
    Parsed::of_symbols(Format::Screeps, symbols, &['1', '3', '5', '7', '9'])
}
