//! The fast way through an input that is laid out as the judge's are. Anything else gives `None`.

use gridcleave::{Cell, Mask, Raster};

use crate::Problem;
use crate::buffer::Buffer;
use crate::puzzle::{Crossing, Input};

pub(super) fn parse(problem: Problem, bytes: &[u8]) -> Option<Input> {
    let mut rest = Rest(bytes);
    let [rows, cols, breaches] = if problem == Problem::BudgetMaze {
        rest.numbers()?
    } else {
        rest.numbers().map(|[rows, cols]| [rows, cols, 1])?
    };
    if rows.checked_mul(cols)? > bytes.len() {
        return None;
    }
    let input = match problem {
        Problem::Maze => Input::Maze(maze(&mut rest, rows, cols)?),
        Problem::School => Input::School(school(&mut rest, rows, cols)?),
        Problem::Iceberg => Input::Iceberg(iceberg(&mut rest, rows, cols)?),
        Problem::CornerMaze | Problem::BudgetMaze => Input::Corners(corners(&mut rest, rows, cols)?, breaches),
    };
    rest.0.trim_ascii().is_empty().then_some(input)
}

struct Rest<'a>(&'a [u8]);

impl<'a> Rest<'a> {
    /// A line of so many numbers from 1.
    fn numbers<const COUNT: usize>(&mut self) -> Option<[usize; COUNT]> {
        let line = self.row(self.0.iter().position(|&byte| byte == b'\n')?)?;
        let (mut words, mut numbers) = (std::str::from_utf8(line).ok()?.split_ascii_whitespace(), [0; COUNT]);
        for number in &mut numbers {
            *number = words.next()?.parse().ok().filter(|number| (1..=gridcleave::MAX_CELLS).contains(number))?;
        }
        words.next().is_none().then_some(numbers)
    }

    /// The next `length` bytes, if only blanks follow them on their line.
    fn row(&mut self, length: usize) -> Option<&'a [u8]> {
        let (row, rest) = self.0.split_at_checked(length)?;
        let blanks = rest.iter().take_while(|&&byte| byte == b' ' || byte == b'\r').count();
        self.0 = if blanks == rest.len() { &[] } else { rest[blanks..].strip_prefix(b"\n")? };
        Some(row)
    }
}

fn maze(rest: &mut Rest<'_>, rows: usize, cols: usize) -> Option<Crossing> {
    let mut cell = || {
        rest.numbers().filter(|&[row, col]| row <= rows && col <= cols).map(|[row, col]| Cell::new(row - 1, col - 1))
    };
    let (source, target) = (cell()?, cell()?);
    let mut walls = Buffer::new(rows * cols);
    for row in walls.bytes().chunks_mut(cols) {
        let (pairs, last) = rest.row(2 * cols - 1)?.as_chunks::<2>();
        let mut faults = u16::from(last[0] & !1 != b'0');
        for (wall, &pair) in row.iter_mut().zip(pairs) {
            let bit = u16::from_le_bytes(pair) ^ u16::from_le_bytes(*b"0 ");
            faults |= bit & !1;
            *wall = bit as u8;
        }
        row[cols - 1] = last[0] & 1;
        if faults != 0 {
            return None;
        }
    }
    Crossing::new(Mask::from_slice(rows, cols, walls.bytes()).ok()?, source, target).ok()
}

fn corners(rest: &mut Rest<'_>, rows: usize, cols: usize) -> Option<Crossing> {
    let mut walls = Buffer::new(rows * cols);
    for row in walls.bytes().chunks_mut(cols) {
        row.iter_mut().zip(rest.row(cols)?).for_each(|(wall, digit)| *wall = digit ^ b'0');
    }
    if walls.bytes().iter().fold(0, |bits, wall| bits | wall) > 1 {
        return None;
    }
    Crossing::between_corners(Mask::from_slice(rows, cols, walls.bytes()).ok()?).ok()
}

fn school(rest: &mut Rest<'_>, rows: usize, cols: usize) -> Option<Crossing> {
    let (mut walls, mut source, mut target) = (Vec::with_capacity(rows * cols), None, None);
    for row in 0..rows {
        let symbols = rest.row(cols)?;
        walls.extend(symbols.iter().map(|&symbol| symbol == b'#'));
        if symbols.iter().fold(true, |plain, &symbol| plain & ((symbol == b'.') | (symbol == b'#'))) {
            continue;
        }
        for (col, symbol) in symbols.iter().enumerate() {
            match symbol {
                b'.' | b'#' => {}
                b'K' if source.is_none() => source = Some(Cell::new(row, col)),
                b'H' if target.is_none() => target = Some(Cell::new(row, col)),
                _ => return None,
            }
        }
    }
    Crossing::new(Mask::from_slice(rows, cols, &walls).ok()?, source?, target?).ok()
}

/// Reads heights of one or two digits.
fn iceberg(rest: &mut Rest<'_>, rows: usize, cols: usize) -> Option<Raster<'static>> {
    let mut heights = vec![0u8; rows * cols];
    for row in heights.chunks_mut(cols) {
        let (mut bytes, mut col) = (rest.0, 0);
        while col < cols - 1 {
            // Most of a row is sea, which goes by eight cells at a time.
            if col + 8 < cols && bytes.starts_with(b"0 0 0 0 0 0 0 0 ") {
                (bytes, col) = (&bytes[16..], col + 8);
                continue;
            }
            let (height, after) = small_number(bytes)?;
            (row[col], bytes, col) = (height, after.strip_prefix(b" ")?, col + 1);
        }
        (row[col], rest.0) = small_number(bytes)?;
        rest.row(0)?;
    }
    Raster::new(rows, cols, heights).ok()
}

fn small_number(bytes: &[u8]) -> Option<(u8, &[u8])> {
    match bytes {
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9', rest @ ..] => Some((10 * (tens - b'0') + (ones - b'0'), rest)),
        [ones @ b'0'..=b'9', rest @ ..] => Some((ones - b'0', rest)),
        _ => None,
    }
}
