//! Text maps: a row of symbols on each line.

use gridcleave::{Cell, Mask, Raster, Samples};

use super::numbers::Size;
use crate::formats::{Format, Parsed};
use crate::support::text::{Line, counted, lines};
use crate::support::{Error, Flag, Message, Result, message};

/// A map's symbols.
#[derive(Clone, Debug)]
pub(crate) struct Symbols {
    /// Each cell's code point, as `u8` or `u32`.
    pub(crate) codes: Raster<'static>,
    /// The symbols that the format does not know, each with the cell where it first stands.
    pub(crate) unknown: Vec<(char, Cell)>,
    /// For each line of the file that is no row, the number of rows above it.
    pub(crate) gaps: Vec<u32>,
}

impl Symbols {
    /// The cells with any of these symbols.
    pub(crate) fn select(&self, symbols: &[char]) -> Result<Mask> {
        fn among<Code: Copy + PartialEq + TryFrom<u32>>(codes: &[Code], symbols: &[char]) -> Vec<bool> {
            let mut found = vec![false; codes.len()];
            for wanted in symbols.iter().filter_map(|&symbol| Code::try_from(symbol.into()).ok()) {
                found.iter_mut().zip(codes).for_each(|(found, &code)| *found |= code == wanted);
            }
            found
        }
        let found = match self.codes.samples() {
            Samples::U8(codes) => among(codes, symbols),
            Samples::U32(codes) => among(codes, symbols),
            _ => unreachable!("codes are u8 or u32"),
        };
        Ok(Mask::from_slice(self.codes.rows(), self.codes.cols(), &found)?)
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
        let fault = format!("{} is not a symbol of {known}; name it in a char: region or a ", shown(symbol));
        Err(self.error_at(cell, message![fault, Flag::Costs, " table"]))
    }

    /// An error that shows the cell's line.
    pub(crate) fn error_at(&self, cell: Cell, message: impl Into<Message>) -> Error {
        let symbol = |col| self.codes.get(Cell::new(cell.row, col)).and_then(|code| char::from_u32(code as u32));
        let text = String::from_iter((0..self.codes.cols()).map(|col| symbol(col).unwrap_or('X')));
        let offset = text.char_indices().nth(cell.col).map_or(0, |(offset, _)| offset);
        Line { number: cell.row + 1 + self.gaps.partition_point(|&above| above as usize <= cell.row), text: &text }
            .error_at(&text[offset..], message)
    }
}

pub(crate) const SOURCES: [char; 2] = ['S', 'K'];
pub(crate) const TARGETS: [char; 2] = ['T', 'H'];

pub(crate) fn is_built_in(symbol: char) -> bool {
    matches!(symbol, '.' | ' ' | '#' | 'X' | 'o' | 'S' | 'K' | 'T' | 'H' | '0'..='9')
}

pub(super) fn read(text: &str) -> Result<Parsed> {
    let mut filled = lines(text).filter(|line| !line.text.trim_end().is_empty());
    let Some(size) = filled.next().and_then(Size::of).filter(|_| filled.next().is_some()) else {
        return from_rows(text, None);
    };
    // A row such as "2 3" may be cells, too.
    from_rows(text, Some(size)).or_else(|error| {
        let mut map = from_rows(text, None).map_err(|_| error)?;
        map.warnings.push(format!("line {} is read as cells, since as a size it does not fit", size.line.number));
        Ok(map)
    })
}

/// The cells of a line up to its last mark.
fn marked(line: &Line<'_>) -> usize {
    line.text.trim_end().chars().count()
}

/// The cells of a line, with any spaces at its end.
fn spaced(line: &Line<'_>) -> usize {
    line.text.trim_end_matches('\t').chars().count()
}

/// The lines are gone through several times, and never listed: a map may have millions.
fn from_rows(text: &str, size: Option<Size<'_>>) -> Result<Parsed> {
    let all = lines(text).skip(size.map_or(0, |size| size.line.number));
    let mut filled = all.clone().filter(|line| !line.text.trim_end().is_empty());
    let first = filled.clone().next().ok_or_else(|| Error::new("the map is empty"))?;
    let (mut widest, mut narrowest, mut last, mut uses_spaces) = (0, usize::MAX, first, false);
    for line in filled.clone() {
        uses_spaces |= marked(&line) != marked(&first) || line.text.trim_end().contains(' ');
        (widest, narrowest, last) = (widest.max(marked(&line)), narrowest.min(spaced(&line)), line);
    }
    if narrowest < widest {
        let usual = size.map_or_else(|| spaced(&first).min(widest), |size| size.cols);
        let odd = filled.find(|line| marked(line) > usual || spaced(line) < usual).unwrap_or(first);
        let (found, stated) = (counted(marked(&odd), "cell"), size.map_or(first.number, |size| size.line.number));
        return Err(odd.error(format_args!("this row has {found}, but line {stated} gives the map {usual} columns")));
    }
    let cols = size.map(|size| size.cols).filter(|cols| (widest..=narrowest).contains(cols)).unwrap_or(widest);
    // A line of spaces is a row if it is wide enough in a map that uses spaces, or just as wide and between rows.
    let mut rows = all.filter(|line| {
        let full = line.text.len() >= cols && line.text.bytes().all(|byte| byte == b' ');
        let fits_between = (first.number..last.number).contains(&line.number) && line.text.len() == cols;
        !line.text.trim_end().is_empty() || (full && (uses_spaces || cols > widest || fits_between))
    });
    let symbols = collect(&mut rows.clone(), cols, is_built_in)?;
    size.map_or(Ok(()), |size| size.check(symbols.codes.rows(), cols))?;
    let mut map = Parsed::of_symbols(Format::Text, symbols, &['#'])?;
    if rows.all(|line| line.text.starts_with(' ')) {
        map.warnings.push("every row starts with a space, which is an open cell; remove any indentation");
    }
    Ok(map)
}

/// The first `cols` symbols of each row, which must have that many.
pub(super) fn collect(
    rows: &mut dyn Iterator<Item = Line<'_>>,
    cols: usize,
    known: fn(char) -> bool,
) -> Result<Symbols> {
    // Codes are bytes until a symbol beyond ASCII comes.
    let (mut narrow, mut wide) = (Vec::<u8>::new(), Vec::<u32>::new());
    let mut settled: [bool; 256] = std::array::from_fn(|byte| byte < 128 && known(char::from(byte as u8)));
    let (mut unknown, mut seen, mut gaps, mut row) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for line in rows {
        gaps.resize(line.number - 1 - row, row as u32);
        if wide.is_empty() && line.text.is_ascii() {
            narrow.extend_from_slice(&line.text.as_bytes()[..cols]);
        } else {
            wide.extend(std::mem::take(&mut narrow).into_iter().map(u32::from));
            wide.extend(line.text.chars().take(cols).map(u32::from));
        }
        if !line.text.bytes().all(|byte| settled[usize::from(byte)]) {
            for (col, symbol) in line.text.chars().take(cols).enumerate().filter(|&(_, symbol)| !known(symbol)) {
                seen.resize(seen.len().max(symbol as usize + 1), false);
                if !std::mem::replace(&mut seen[symbol as usize], true) {
                    unknown.push((symbol, Cell::new(row, col)));
                    settled[(symbol as usize).min(128)] = symbol.is_ascii();
                }
            }
        }
        row += 1;
    }
    let codes = if wide.is_empty() { Samples::from(narrow) } else { wide.into() };
    Ok(Symbols { codes: Raster::new(row, cols, codes)?, unknown, gaps })
}

/// A symbol in quotes, safe to print.
pub(crate) fn shown(symbol: char) -> String {
    if symbol.is_control() { format!("the control code {}", u32::from(symbol)) } else { format!("'{symbol}'") }
}
