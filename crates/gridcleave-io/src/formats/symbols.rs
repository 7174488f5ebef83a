//! Text maps: a row of symbols on each line.

use std::ops::Range;

use gridcleave::{Cell, Mask, Raster, Samples};

use super::parted::Parted;
use super::size::Size;
use super::{Budget, Format, Parsed, Request};
use crate::support::text::{Line, counted, filled_lines, lines};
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

pub(super) fn read(text: &str, request: Request<'_>) -> Result<Parsed> {
    let budget = request.budget;
    check_room(text, budget)?;
    let Some(closed) = Parted::of(text).map(|parted| parted.close_up(text)) else {
        let map = read_closed(text)?;
        let cells = map.content.cells();
        if (0..cells.rows()).all(|row| cells.get(Cell::new(row, 0)) == Some(b' '.into())) {
            let doubt = "every row starts with a space, which could be an open cell or an indent; write . for the \
                         cell, or remove the indent";
            request.refuse_doubt(doubt, Format::Text)?;
        }
        return Ok(map);
    };
    check_room(&closed, budget.holding(closed.len() as u64))?;
    let mut map = read_closed(&closed)?;
    let cure = "if they are meant as cells, write another symbol for one of them, such as . for an open cell";
    map.warnings.push(format!("the blanks or separators between the symbols are skipped; {cure}"));
    let (rows, cols) = (map.content.cells().rows(), map.content.cells().cols());
    let size = filled_lines(text).next().and_then(Size::of);
    if let Some(size) = size.filter(|size| size.fits(rows - 1, cols)) {
        request.refuse_doubt(size.doubt(cols), Format::Text)?;
    }
    Ok(map)
}

/// Checks that there is memory for the codes of a text's symbols, for its walls, and for the lines that are no rows.
pub(super) fn check_room(text: &str, budget: Budget<'_>) -> Result<()> {
    let needed = |cells: usize, width: u64, lines: usize| cells as u64 * (width + 1) + (cells / 4 + 4 * lines) as u64;
    // Most maps are so far below the limit that nothing needs counting.
    budget.check(needed(text.len(), 5, text.len())).or_else(|_| {
        let lines = text.bytes().filter(|&byte| byte == b'\n').count();
        budget.check(needed(text.chars().count() - lines, if text.is_ascii() { 1 } else { 5 }, lines))
    })
}

/// Reads a text in which every character is a cell, but for a size line.
fn read_closed(text: &str) -> Result<Parsed> {
    let mut filled = lines(text).filter(|line| !line.text.trim_end().is_empty());
    // One number is a row of digits if it is as wide as the next row.
    let could_be_size = |(size, next): &(Size<'_>, Line<'_>)| size.numbers > 1 || marked(&size.line) < marked(next);
    let Some((size, _)) = filled.next().and_then(Size::of).zip(filled.next()).filter(could_be_size) else {
        return from_rows(text, None);
    };
    // A row such as "2 3" may be cells, too.
    from_rows(text, Some(size)).or_else(|error| {
        let mut map = from_rows(text, None).map_err(|as_cells| if size.numbers == 2 { error } else { as_cells })?;
        if size.numbers == 2 {
            map.warnings.push(format!("line {} is read as cells, since as a size it does not fit", size.line.number));
        }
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
    let stated_cols = size.and_then(|size| size.cols);
    if narrowest < widest {
        let usual = stated_cols.unwrap_or_else(|| spaced(&first).min(widest));
        let odd = filled.find(|line| marked(line) > usual || spaced(line) < usual).unwrap_or(first);
        let stated = size.filter(|_| stated_cols.is_some()).map_or(first.number, |size| size.line.number);
        let found = counted(marked(&odd), "cell");
        return Err(odd.error(format_args!("this row has {found}, but line {stated} gives the map {usual} columns")));
    }
    let cols = stated_cols.filter(|cols| (widest..=narrowest).contains(cols)).unwrap_or(widest);
    let spaces = Spaces { cols, is_cell: uses_spaces || cols > widest };
    // Lines of spaces above and below the rest are rows too, unless a size line leaves no room for them.
    let outer = spaces.outer_rows(all.clone(), first.number..last.number + 1);
    let inner = || all.clone().filter(|line| spaces.is_row(line, &(first.number..last.number))).count();
    let outer = outer.filter(|_| size.is_none_or(|size| size.rows != inner()));
    let extent = outer.clone().unwrap_or(first.number..last.number);
    let rows = all.filter(|line| spaces.is_row(line, &extent));
    let mut map = Parsed::of_symbols(Format::Text, collect(&mut rows.clone(), cols, is_built_in)?, &['#'])?;
    if let Some(size) = size {
        size.check(rows.clone().count(), cols, &mut map.warnings)?;
    } else if let Some(outer) = outer {
        let line = if outer.start < first.number { outer.start } else { last.number + 1 };
        map.warnings.push(format!(
            "line {line} holds only spaces, and is read as a row of open cells; remove it if it is none"
        ));
    }
    Ok(map)
}

/// Tells the lines of spaces that are rows from those that are blank.
#[derive(Clone, Copy)]
struct Spaces {
    cols: usize,
    /// Whether the other rows have spaces for cells.
    is_cell: bool,
}

impl Spaces {
    /// A line of spaces is a row if it is wide enough in a map that uses spaces, or just as wide and within `extent`.
    fn is_row(self, line: &Line<'_>, extent: &Range<usize>) -> bool {
        let is_full = || line.text.len() >= self.cols && line.text.bytes().all(|byte| byte == b' ');
        let fits = line.text.len() == self.cols && extent.contains(&line.number);
        !line.text.trim_end().is_empty() || ((self.is_cell || fits) && is_full())
    }

    /// The numbers of the `marked` lines and of those next to them that are a row of spaces; `None` if that adds none.
    fn outer_rows<'a>(self, all: impl Iterator<Item = Line<'a>>, marked: Range<usize>) -> Option<Range<usize>> {
        let (mut top, mut end) = (None, marked.end);
        for line in all.filter(|line| !self.is_cell && !marked.contains(&line.number)) {
            let fits = self.cols > 1 && line.text.len() == self.cols && line.text.bytes().all(|byte| byte == b' ');
            if line.number < marked.start {
                top = top.or(Some(line.number)).filter(|_| fits);
            } else if fits && line.number == end {
                end += 1;
            }
        }
        Some(top.unwrap_or(marked.start)..end).filter(|extent| *extent != marked)
    }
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
