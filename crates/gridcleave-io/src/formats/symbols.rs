//! Text maps: a row of symbols on each line.

use std::collections::BTreeSet;

use gridcleave::{Cell, Mask, Raster, Samples};

use super::numbers::Size;
use crate::text::{Line, counted, lines};
use crate::{Error, Format, Map, Result};

/// A map's symbols.
#[derive(Clone, Debug)]
pub(crate) struct Symbols {
    /// Each cell's code point, as `u8` or `u32`.
    pub(crate) codes: Raster<'static>,
    /// The symbols that the format does not know, each with the cell where it first stands.
    pub(crate) unknown: Vec<(char, Cell)>,
    /// The line of each row.
    pub(crate) lines: Vec<usize>,
}

impl Symbols {
    /// The cells with any of these symbols.
    pub(crate) fn select(&self, symbols: &[char]) -> Result<Mask> {
        let mut cells = Mask::new(self.codes.rows(), self.codes.cols())?;
        for code in symbols.iter().map(|&symbol| f64::from(u32::from(symbol))) {
            cells.union_with(&self.codes.select(|found| found == code))?;
        }
        Ok(cells)
    }

    /// A byte for each cell, from its symbol.
    pub(crate) fn to_bytes(&self, byte_of: impl Fn(u8) -> u8) -> Result<Raster<'static>> {
        let bytes: Vec<u8> = match self.codes.samples() {
            Samples::U8(codes) => codes.iter().map(|&code| byte_of(code)).collect(),
            Samples::U32(codes) => codes.iter().map(|&code| byte_of(code.min(255) as u8)).collect(),
            _ => unreachable!("codes are u8 or u32"),
        };
        Ok(Raster::new(self.codes.rows(), self.codes.cols(), bytes)?)
    }

    /// Fails on the first unknown symbol that is not among those named.
    pub(crate) fn check_named(&self, named: &[char], format: Option<Format>) -> Result<()> {
        let Some(&(symbol, cell)) = self.unknown.iter().find(|(symbol, _)| !named.contains(symbol)) else {
            return Ok(());
        };
        let known = match format {
            Some(Format::Movingai) => "a Moving AI map, which knows . G S @ O T W",
            _ => "a text map, which knows . # X o S K T H, space and digits",
        };
        let cure = "name it in a char: region or a --costs table";
        Err(self.error_at(cell, format_args!("{} is no symbol of {known}; {cure}", shown(symbol))))
    }

    /// An error that shows the cell's line.
    pub(crate) fn error_at(&self, cell: Cell, message: impl std::fmt::Display) -> Error {
        let symbol = |col| self.codes.get(Cell::new(cell.row, col)).and_then(|code| char::from_u32(code as u32));
        let text = String::from_iter((0..self.codes.cols()).map(|col| symbol(col).unwrap_or('X')));
        let offset = text.char_indices().nth(cell.col).map_or(0, |(offset, _)| offset);
        Line { number: self.lines.get(cell.row).copied().unwrap_or(1), text: &text }.error_at(&text[offset..], message)
    }
}

pub(crate) const SOURCES: [char; 2] = ['S', 'K'];
pub(crate) const TARGETS: [char; 2] = ['T', 'H'];

pub(crate) fn is_built_in(symbol: char) -> bool {
    matches!(symbol, '.' | ' ' | '#' | 'X' | 'o' | 'S' | 'K' | 'T' | 'H' | '0'..='9')
}

pub(super) fn read(text: &str) -> Result<Map<'static>> {
    let all = Vec::from_iter(lines(text));
    let is_filled = |line: &Line<'_>| !line.text.trim_end().is_empty();
    let top = all.iter().position(is_filled).unwrap_or(0);
    let size = all.get(top).and_then(|&line| Size::of(line)).filter(|_| all[top + 1..].iter().any(is_filled));
    let Some(size) = size else { return from_rows(&all, None) };
    // A row such as "2 3" may be cells, too.
    from_rows(&all[top + 1..], Some(size)).or_else(|error| {
        let mut map = from_rows(&all, None).map_err(|_| error)?;
        map.warnings.push(format!("line {} is read as cells, since as a size it does not fit", size.line.number));
        Ok(map)
    })
}

fn from_rows(all: &[Line<'_>], size: Option<Size<'_>>) -> Result<Map<'static>> {
    let marked = |line: &Line<'_>| line.text.trim_end().chars().count();
    let spaced = |line: &Line<'_>| line.text.trim_end_matches('\t').chars().count();
    let filled = Vec::from_iter(all.iter().copied().filter(|line| marked(line) > 0));
    let (Some(first), Some(last)) = (filled.first(), filled.last()) else { return Err(Error::new("the map is empty")) };
    let widest = filled.iter().map(marked).max().unwrap_or(0);
    let narrowest = filled.iter().map(spaced).min().unwrap_or(0);
    if narrowest < widest {
        let usual = size.map_or_else(|| marked(first).max(spaced(first).min(widest)), |size| size.cols);
        let odd = filled.iter().find(|line| marked(line) > usual || spaced(line) < usual).unwrap_or(first);
        let stated = size.map_or(first.number, |size| size.line.number);
        let found = counted(marked(odd), "cell");
        return Err(odd.error(format_args!("this row has {found}, but line {stated} gives the map {usual} columns")));
    }
    let cols = size.map(|size| size.cols).filter(|cols| (widest..=narrowest).contains(cols)).unwrap_or(widest);
    // A line of spaces is a row where it has a row's width, and either lies between rows or is in a map that uses them.
    let uses_spaces = filled.iter().any(|line| marked(line) < cols || line.text.trim_end().contains(' '));
    let is_row = |line: &Line<'_>| {
        let between = (first.number..last.number).contains(&line.number);
        let full = line.text.len() >= cols && line.text.bytes().all(|byte| byte == b' ');
        marked(line) > 0 || (full && uses_spaces) || (full && between && line.text.len() == cols)
    };
    let rows = Vec::from_iter(all.iter().copied().filter(is_row));
    size.map_or(Ok(()), |size| size.check(rows.len(), cols))?;
    let symbols = collect(&rows, cols, is_built_in)?;
    let mut map = Map::from_symbols(Format::Text, symbols, &['#'])?;
    if rows.iter().all(|line| line.text.starts_with(' ')) {
        map.warnings.push("every row starts with a space, which is an open cell; remove any indentation".to_owned());
    }
    Ok(map)
}

/// The first `cols` symbols of each row, which must have that many.
pub(crate) fn collect(rows: &[Line<'_>], cols: usize, known: impl Fn(char) -> bool) -> Result<Symbols> {
    let codes = if rows.iter().all(|line| line.text.is_ascii()) {
        let mut codes = Vec::with_capacity(rows.len() * cols);
        rows.iter().for_each(|line| codes.extend_from_slice(&line.text.as_bytes()[..cols]));
        Raster::new(rows.len(), cols, codes)?
    } else {
        let codes = rows.iter().flat_map(|line| line.text.chars().take(cols).map(u32::from));
        Raster::new(rows.len(), cols, Vec::from_iter(codes))?
    };
    let mut settled: [bool; 256] = std::array::from_fn(|byte| byte < 128 && known(char::from(byte as u8)));
    let (mut unknown, mut seen) = (Vec::new(), BTreeSet::new());
    for (row, line) in rows.iter().enumerate() {
        if line.text.bytes().all(|byte| settled[usize::from(byte)]) {
            continue;
        }
        for (col, symbol) in line.text.chars().take(cols).enumerate() {
            if !known(symbol) && seen.insert(symbol) {
                unknown.push((symbol, Cell::new(row, col)));
                settled[(symbol as usize).min(128)] = symbol.is_ascii();
            }
        }
    }
    Ok(Symbols { codes, unknown, lines: rows.iter().map(|line| line.number).collect() })
}

/// A symbol in quotes, safe to print.
pub(crate) fn shown(symbol: char) -> String {
    if symbol.is_control() { format!("the control code {}", u32::from(symbol)) } else { format!("'{symbol}'") }
}
