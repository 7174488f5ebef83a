//! Lists with a point in each row.

use super::{Collector, Coordinates, Ground, Layer, Reading};
use crate::formats::File;
use crate::formats::rows::{self, Axes, Fit, HEADINGS, Row, Sheet, is_missing, words};
use crate::geo::{Point, Shape};
use crate::support::text::{Decimals, counted, filled_lines, listed, parse_number, quoted};
use crate::support::{Error, Result};

/// The columns of `x` and of `y`.
#[derive(Clone, Copy)]
struct Pair {
    axes: Axes,
    columns: [usize; 2],
}

impl Pair {
    /// The pairs that a heading names best. A pair is two names that differ only in the axis, as `POINT_X` and `POINT_Y`.
    fn named_in(heading: &Row<'_>, is_georeferenced: bool) -> Vec<Self> {
        let names = Vec::from_iter(heading.fields().map(words));
        let mut found = Vec::new();
        for (axes, known) in HEADINGS {
            // Each name that has such a word, with its other words.
            let [across, up] = known.map(|known| {
                let rest = |name: &[String]| {
                    let place = name.iter().position(|word| known.contains(&word.as_str()))?;
                    Some([&name[..place], &name[place + 1..]].concat())
                };
                Vec::from_iter(
                    names.iter().enumerate().filter_map(|(column, name)| Some((column, rest(name)?))).take(64),
                )
            });
            let is_sole = axes == Axes::Lonlat && across.len() == 1 && up.len() == 1;
            for ((x, x_rest), (y, y_rest)) in across.iter().flat_map(|x| up.iter().map(move |y| (x, y))) {
                if x != y && (x_rest == y_rest || is_sole) {
                    let rank = (axes.is_second_best(is_georeferenced), !x_rest.is_empty(), axes);
                    found.push((rank, Self { axes, columns: [*x, *y] }));
                }
            }
        }
        let best = found.iter().map(|(rank, _)| *rank).min();
        found.into_iter().filter(|(rank, _)| Some(*rank) == best).map(|(_, pair)| pair).collect()
    }

    fn is_in(self, row: &Row<'_>) -> bool {
        (0..2).any(|axis| {
            parse_number(row.get(self.columns[axis])).or(self.axes.number(axis, row.get(self.columns[axis]))).is_some()
        })
    }
}

/// The top of a list.
struct Outline<'a> {
    heading: Option<Row<'a>>,
    pairs: Vec<Pair>,
    /// The column of the names, where there is no heading.
    id: Option<usize>,
    /// The number of the first line below any heading.
    first: usize,
}

impl<'a> Outline<'a> {
    fn of(sheet: Sheet<'a>, ground: Option<Ground>) -> Option<Self> {
        let (top, mut found) = (sheet.top(), None::<Self>);
        // A title may name the axes too, so the heading is the last row that does.
        for row in &top {
            if found.as_ref().is_some_and(|found| found.pairs[0].is_in(row)) {
                break;
            }
            let pairs = Pair::named_in(row, ground.is_none_or(|ground| ground.is_georeferenced));
            if !pairs.is_empty() {
                found = Some(Self { heading: Some(row.clone()), pairs, id: None, first: row.line.number + 1 });
            }
        }
        found.or_else(|| Self::without_heading(sheet, &top, ground?))
    }

    /// Rows of `x y` or of `id x y`, unless they have the map's shape, and so are a raster.
    fn without_heading(sheet: Sheet<'a>, top: &[Row<'a>], ground: Ground) -> Option<Self> {
        let is_number = |row: &Row<'_>, column: usize| parse_number(row.get(column)).is_some();
        let layout = |row: &Row<'_>| match row.filled()[..] {
            [x, y] if is_number(row, x) && is_number(row, y) => Some((None, [x, y])),
            [id, x, y] | [x, y, id] if is_number(row, x) && is_number(row, y) => Some((Some(id), [x, y])),
            _ => None,
        };
        // A row of as many fields above them is a heading that says something else.
        let data = &top[top.iter().position(|row| row.filled().len() > 1 && !row.line.text.starts_with('#'))?..];
        let (id, columns) = layout(&data[0])?;
        let count = filled_lines(sheet.text).filter(|line| line.number >= data[0].line.number).count();
        let is_raster = (count, data[0].len()) == (ground.rows, ground.cols);
        let pairs = vec![Pair { axes: Axes::Map, columns }];
        (!is_raster && ground.is_georeferenced).then(|| Self { heading: None, pairs, id, first: data[0].line.number })
    }
}

/// `None` if the file is no list of points.
pub(super) fn read(file: &File<'_>, reading: Reading) -> Result<Option<Layer>> {
    let fit = |sheet: Sheet<'_>| match Outline::of(sheet, reading.ground) {
        Some(Outline { heading: Some(_), .. }) => Fit::Plain,
        Some(_) => Fit::Possible,
        None => Fit::None,
    };
    let layer = rows::read(file, reading.budget(), fit, |sheet, budget| {
        let collector = Collector::new("points", Reading { held: budget.held(), ..reading });
        Outline::of(sheet, reading.ground).map(|outline| read_rows(sheet, &outline, collector)).transpose()
    })?;
    Ok(layer.flatten())
}

fn read_rows(sheet: Sheet<'_>, outline: &Outline<'_>, mut collector: Collector) -> Result<Layer> {
    let (pair, mut names) = (outline.pairs[0], Vec::from_iter(outline.heading.iter().flat_map(Row::fields)));
    if outline.pairs.iter().any(|other| names.get(other.columns[0]) != names.get(pair.columns[0])) {
        let names = listed(outline.pairs.iter().flat_map(|pair| pair.columns).map(|column| names[column]));
        return Err(Error::new(format!(
            "its columns {names} all give positions; head the two that are meant x,y or lon,lat"
        )));
    }
    if outline.heading.is_none() {
        names.resize(1 + pair.columns[1].max(outline.id.unwrap_or(0)), "");
        (names[pair.columns[0]], names[pair.columns[1]]) = ("x", "y");
        outline.id.into_iter().for_each(|column| names[column] = "id");
    }
    collector.name_fields(&names);
    let (mut decimals, mut left_out, mut first_left_out) = (Decimals::default(), 0, None);
    for row in sheet.rows_from(outline.first) {
        let row = row?;
        match &outline.heading {
            Some(heading) if row.repeats(heading) => continue,
            _ if row.line.text.starts_with("# ") && !pair.is_in(&row) => continue,
            Some(heading) => row.check_under(heading)?,
            None if row.len() != names.len() && !row.is_ended_by_separator() => {
                return Err(row.line.error(format_args!(
                    "it has {} fields, but line {} has {}",
                    row.len(),
                    outline.first,
                    names.len()
                )));
            }
            None => {}
        }
        let mut coordinate = |axis: usize| {
            let (column, to_centre) = (pair.columns[axis], if pair.axes == Axes::Cells { 0.5 } else { 0.0 });
            let read = || pair.axes.read(axis, &row, (column, names[column]), &mut decimals).map(|at| at + to_centre);
            (!is_missing(row.get(column))).then(read).transpose()
        };
        let Some((x, y)) = coordinate(0)?.zip(coordinate(1)?) else {
            (left_out, first_left_out) = (left_out + 1, first_left_out.or(Some(row.line)));
            continue;
        };
        let added = collector.push(vec![Shape::Point(Point::new(x, y))], |column| Some(row.get(column).to_owned()));
        added.map_err(|error| error.within(format!("line {}", row.line.number)))?;
    }
    decimals.check()?;
    collector.layer.warnings.extend(first_left_out.map(|line| {
        let rows = counted(left_out, "row");
        format!("left out {rows} with no position, from line {} on: {}", line.number, quoted(line.text))
    }));
    Ok(collector.finish(match pair.axes {
        Axes::Map => Coordinates::Map,
        Axes::Lonlat => Coordinates::Lonlat,
        Axes::Cells => Coordinates::Cells,
    }))
}
