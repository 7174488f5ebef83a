//! Lists with a start and an end in each row.

use super::{Axes, Fit, HEADINGS, Row, Sheet};
use crate::formats::{Budget, File};
use crate::support::text::{Decimals, Line, parse_number, quoted};
use crate::support::{Error, Result, Warnings};

/// The columns of a list with no heading.
const COLUMNS: &str = "from_row,from_col,to_row,to_col";

/// What a heading may call a trip's start, and its end.
const ENDS: [[&str; 2]; 12] = [
    ["from", "to"],
    ["start", "end"],
    ["start", "goal"],
    ["start", "target"],
    ["source", "target"],
    ["source", "destination"],
    ["src", "dst"],
    ["origin", "destination"],
    ["origin", "dest"],
    ["s", "g"],
    ["0", "1"],
    ["1", "2"],
];

/// The columns of `x` and `y` at the start, and those at the end.
#[derive(Clone, Copy)]
struct Columns(Axes, [[usize; 2]; 2]);

impl Columns {
    fn named_in(heading: &Row<'_>, is_georeferenced: bool) -> Option<Self> {
        let names = Vec::from_iter(heading.fields().map(|name| super::words(name).concat()));
        let column = |end: &str, axis: &[&str]| {
            let is_axis = |rest: Option<&str>| rest.is_some_and(|rest| axis.contains(&rest));
            names.iter().position(|name| is_axis(name.strip_prefix(end)) || is_axis(name.strip_suffix(end)))
        };
        let found = HEADINGS.into_iter().filter_map(|(axes, [x, y])| {
            let of_end = |end| Some([column(end, x)?, column(end, y)?]);
            ENDS.into_iter().find_map(|[start, end]| Some(Self(axes, [of_end(start)?, of_end(end)?])))
        });
        found.min_by_key(|columns| columns.0.is_second_best(is_georeferenced))
    }
}

/// The rows above the first that has numbers.
fn titles<'a>(sheet: Sheet<'a>) -> impl Iterator<Item = Row<'a>> {
    let is_number = |field: &&str| (0..2).any(|axis| Axes::Lonlat.number(axis, field).is_some());
    sheet
        .top()
        .into_iter()
        .take_while(move |row| row.fields().filter(is_number).count() < 2 && parse_number(row.get(0)).is_none())
}

/// Gives `take` each row's line, and the `x` and `y` of its start and its end.
pub(crate) fn read(
    file: &File<'_>,
    is_georeferenced: bool,
    budget: Budget<'_>,
    mut take: impl FnMut(Line<'_>, Axes, [[f64; 2]; 2]) -> Result<()>,
) -> Result<Warnings> {
    let named = |row: &Row<'_>| Columns::named_in(row, is_georeferenced);
    let fit =
        |sheet: Sheet<'_>| if titles(sheet).any(|row| named(&row).is_some()) { Fit::Plain } else { Fit::Possible };
    let warnings = super::read(file, budget, fit, |sheet, _| {
        let (mut decimals, mut warnings) = (Decimals::default(), Warnings::default());
        let heading = titles(sheet).find_map(|row| Some((named(&row)?, row)));
        let last_title = heading.as_ref().map_or_else(|| titles(sheet).last(), |(_, row)| Some(row.clone()));
        let first = last_title.map_or(0, |row| row.line.number + 1);
        if heading.is_none() {
            titles(sheet).try_for_each(|row| skip(&row, &mut warnings))?;
            sheet.rows_from(first).next().ok_or_else(no_trips)??;
        }
        let Columns(axes, columns) =
            heading.as_ref().map_or(Columns(Axes::Cells, [[1, 0], [3, 2]]), |(columns, _)| *columns);
        let names = heading.as_ref().map_or(COLUMNS.split(',').collect(), |(_, row)| Vec::from_iter(row.fields()));
        for row in sheet.rows_from(first) {
            let row = row?;
            match &heading {
                Some((_, heading)) if row.repeats(heading) => continue,
                Some((_, heading)) => row.check_under(heading)?,
                None if row.len() != 4 => {
                    return Err(row.line.error(format_args!("a query has 4 fields, {COLUMNS}, not {}", row.len())));
                }
                None => {}
            }
            let mut at = |end: usize, axis: usize| {
                axes.read(axis, &row, (columns[end][axis], names[columns[end][axis]]), &mut decimals)
            };
            take(row.line, axes, [[at(0, 0)?, at(0, 1)?], [at(1, 0)?, at(1, 1)?]])?;
        }
        decimals.check().map(|()| warnings)
    })?;
    warnings.ok_or_else(no_trips)
}

fn no_trips() -> Error {
    Error::new(format!("there is no query; write a line of {COLUMNS} for each"))
}

/// Warns of a heading that is not understood, or refuses one which suggests that its columns are no row and column.
fn skip(heading: &Row<'_>, warnings: &mut Warnings) -> Result<()> {
    let hints = |name: &str| {
        let name = name.to_ascii_lowercase();
        name.starts_with(['x', 'y'])
            || name.ends_with(['x', 'y'])
            || ["lon", "lat", "east"].iter().any(|word| name.contains(word))
    };
    if heading.len() >= 4 && (heading.fields().any(hints) || heading.get(0).to_ascii_lowercase().contains("col")) {
        let cure = format!("name the columns {COLUMNS}, from_x,from_y,to_x,to_y or from_lon,from_lat,to_lon,to_lat");
        return Err(heading.line.error(format_args!("this heading does not say which column is which; {cure}")));
    }
    let Line { number, text } = heading.line;
    warnings.push(format!("skipped line {number} as a heading: {}; the columns are taken as {COLUMNS}", quoted(text)));
    Ok(())
}
