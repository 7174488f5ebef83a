//! Numbers, cells and lists, as a person reads them.

use std::io::{self, Write};

use gridcleave::Cell;
pub(crate) use gridcleave_io::front::text::{counted, printable_line as printable};
use gridcleave_io::geo::Georef;
use gridcleave_io::output::duration;
use gridcleave_io::{Format, Grid};
use unicode_width::UnicodeWidthStr;

/// A whole number in full, and any other to eight digits.
pub(crate) fn number(value: f64) -> String {
    let rounded = if value.fract() == 0.0 { value } else { format!("{value:.7e}").parse().unwrap_or(value) } + 0.0;
    if rounded == 0.0 || (1e-5..1e18).contains(&rounded.abs()) { rounded.to_string() } else { format!("{rounded:e}") }
}

/// A time to eight digits, rounded up: given to `--at`, it shows the land after the event at that time.
pub(crate) fn time(value: f64) -> String {
    let rounded: f64 = number(value).parse().unwrap_or(value);
    number(if rounded < value { rounded + 10f64.powf(value.abs().log10().floor() - 7.0) } else { value })
}

/// A cost, which on a walk is also told as a time.
pub(crate) fn cost(grid: &Grid, cost: f64) -> String {
    if grid.terrain().walk().is_some() { format!("{} ({})", number(cost), duration(cost)) } else { number(cost) }
}

/// How to name the cells of a map.
#[derive(Clone, Copy)]
pub(crate) struct Places<'a> {
    pub(crate) format: Option<Format>,
    pub(crate) georef: Option<&'a Georef>,
    pub(crate) unit: Option<&'static str>,
}

impl<'a> Places<'a> {
    pub(crate) fn of(grid: &'a Grid) -> Self {
        Self { format: grid.format(), georef: grid.georef(), unit: grid.length_unit() }
    }

    /// A length, with its unit on a georeferenced map.
    pub(crate) fn length(self, length: f64) -> String {
        match self.unit {
            Some(unit) => format!("{} {unit}", number(length)),
            None => number(length),
        }
    }

    /// The cell as a region, and again by its coordinates where the format has them.
    pub(crate) fn name(self, cell: Cell) -> String {
        match self.georef {
            Some(georef) => {
                // Enough decimals for a hundredth of a cell.
                let [_, across, _, _, down, _] = georef.transform();
                let decimals = (2.0 - across.hypot(down).log10()).ceil().clamp(0.0, 15.0) as usize;
                let short = |value: f64| format!("{value:.decimals$}").parse().unwrap_or(value) + 0.0;
                let centre = georef.centre(cell);
                format!("{cell} (xy:{},{})", short(centre.x), short(centre.y))
            }
            None if self.format.is_some_and(Format::has_plain_xy) => format!("{cell} (xy:{},{})", cell.col, cell.row),
            None => cell.to_string(),
        }
    }

    /// A labelled list of cells, cut off after a few lines.
    pub(crate) fn list(self, out: &mut dyn Write, label: &str, cells: &[Cell]) -> io::Result<()> {
        const LINES: usize = 4;
        let (mut lines, mut listed) = (vec![format!("{label}:")], 0);
        for name in cells.iter().map(|&cell| self.name(cell)) {
            if lines[lines.len() - 1].len() + name.len() > 96 {
                if lines.len() == LINES {
                    break;
                }
                lines.push(String::new());
            }
            lines.last_mut().into_iter().for_each(|line| line.extend(["  ", &name]));
            listed += 1;
        }
        writeln!(out, "{}", lines.join("\n").replacen(":  ", ": ", 1))?;
        if listed < cells.len() {
            writeln!(out, "  and {} more, which --json lists", cells.len() - listed)?;
        }
        Ok(())
    }
}

/// Rows under a heading, with each column as wide as it needs. The last `words` columns are set to the left, and the
/// others to the right.
pub(crate) fn table(
    out: &mut dyn Write,
    heading: &[&str],
    words: usize,
    rows: impl Iterator<Item = Vec<String>> + Clone,
) -> io::Result<()> {
    let all = std::iter::once(Vec::from_iter(heading.iter().map(|&name| name.to_owned()))).chain(rows);
    let mut widths = vec![0; heading.len()];
    for row in all.clone() {
        widths.iter_mut().zip(row).for_each(|(width, text)| *width = text.width().max(*width));
    }
    for row in all {
        let set = |(column, (text, &width)): (usize, (&String, &usize))| {
            let gap = " ".repeat(width - text.width());
            if column + words < heading.len() { format!("  {gap}{text}") } else { format!("  {text}{gap}") }
        };
        writeln!(out, "{}", String::from_iter(row.iter().zip(&widths).enumerate().map(set)).trim_end())?;
    }
    Ok(())
}

/// A [`table`] that is cut off after a screenful.
pub(crate) fn figures(
    out: &mut dyn Write,
    heading: &[&str],
    words: usize,
    rows: impl ExactSizeIterator<Item = Vec<String>> + Clone,
) -> io::Result<()> {
    const MOST: usize = 40;
    let left_out = rows.len().saturating_sub(MOST);
    table(out, heading, words, rows.take(MOST))?;
    if left_out > 0 {
        writeln!(out, "  and {left_out} more, which --json lists")?;
    }
    Ok(())
}
