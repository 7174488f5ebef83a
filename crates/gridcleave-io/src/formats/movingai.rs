//! Maps of the Moving AI benchmarks: a header, then rows of symbols.

use super::{Budget, Format, Parsed, symbols};
use crate::support::text::{Line, counted, filled_lines};
use crate::support::{Error, Result};

const WALLS: [char; 4] = ['@', 'O', 'T', 'W'];

pub(crate) fn is_built_in(symbol: char) -> bool {
    matches!(symbol, '.' | 'G' | 'S') || WALLS.contains(&symbol)
}

pub(super) fn opens_with(line: Line<'_>) -> bool {
    line.text.trim_start().starts_with(['t', 'T'])
        && line.text.split_whitespace().map(str::to_ascii_lowercase).eq(["type", "octile"])
}

pub(super) fn read(text: &str, budget: Budget<'_>) -> Result<Parsed> {
    symbols::check_room(text, budget)?;
    let mut lines = filled_lines(text).map(|line| Line { text: line.text.trim(), ..line });
    let (mut height, mut width) = (None, None);
    let (start, rows, cols) = loop {
        let line = lines.next().ok_or_else(|| Error::new("a Moving AI map needs a line \"map\" before its rows"))?;
        let (key, value) = line.text.split_once([' ', '\t']).unwrap_or((line.text, ""));
        let size = || value.trim().parse::<usize>().map_err(|_| line.error("the size must be a whole number"));
        match (key.to_ascii_lowercase().as_str(), height, width) {
            ("type", ..) => {}
            ("height", ..) => height = Some(size()?),
            ("width", ..) => width = Some(size()?),
            ("map", Some(rows), Some(cols)) => break (line, rows, cols),
            _ => return Err(line.error("a Moving AI map opens with the lines type, height, width and map")),
        }
    };
    if let Some(line) = lines.clone().find(|line| line.text.chars().count() != cols) {
        let found = counted(line.text.chars().count(), "cell");
        return Err(line.error(format_args!("this row has {found}, but the header gives the width {cols}")));
    }
    if lines.clone().count() != rows {
        let line = lines.clone().nth(rows).or(lines.clone().last()).unwrap_or(start);
        let found = counted(lines.count(), "row");
        return Err(line.error(format_args!("the map has {found}, but the header gives the height {rows}")));
    }
    Parsed::of_symbols(Format::Movingai, symbols::collect(&mut lines, cols, is_built_in)?, &WALLS)
}
