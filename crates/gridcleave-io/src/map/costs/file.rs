//! Costs from a file: a raster of the map's shape, or a table of two columns.

use std::path::Path;

use gridcleave::Control;

use super::{Origin, Table};
use crate::formats;
use crate::formats::Format;
use crate::map::area::check_same_grid;
use crate::map::{Map, ReadOptions};
use crate::support::text::{Decimals, Fields, decode, filled_lines, parse_number, quoted};
use crate::support::{Error, Result, Warnings, read_file};

pub(super) fn read(path: &Path, map: &Map<'_>, control: &Control, warnings: &mut Warnings) -> Result<Origin> {
    if !path.exists() && path.extension().is_none() {
        let cure = "use values, unit, a table such as 11=10,41=5,*=1, or a file that exists";
        return Err(Error::new(format!("{} gives no costs; {cure}", quoted(&path.to_string_lossy()))));
    }
    let mut found = Warnings::default();
    let origin = from_bytes(&read_file(path, control)?, map, control, &mut found);
    warnings.append(found.within(path));
    origin.map_err(|error| error.within(path))
}

fn from_bytes(bytes: &[u8], map: &Map<'_>, control: &Control, warnings: &mut Warnings) -> Result<Origin> {
    let raster = Map::from_bytes(bytes, &ReadOptions::default().control(control.clone()));
    let fits =
        raster.as_ref().is_ok_and(|other| other.values.is_some() && (other.rows, other.cols) == (map.rows, map.cols));
    if !fits && formats::sniff(bytes).is_none() {
        let text = decode(bytes)?;
        let lines = filled_lines(&text);
        let two_columns = lines.clone().filter(|line| Fields::of(line.text).take(3).count() == 2).count();
        let named =
            || lines.clone().take(30).any(|line| Columns::named(&Vec::from_iter(Fields::of(line.text))).is_some());
        if !formats::is_asc(&text) && (2 * two_columns >= lines.clone().count() || named()) {
            return read_table(&text, warnings).map(Origin::Table);
        }
    }
    let other = raster?.with_nodata(map.nodata);
    let cure = "costs must be a raster of numbers, or a table of two columns: class and cost";
    if other.values.is_none() {
        return Err(Error::new(cure));
    }
    let is_numbers = other.format == Some(Format::Numbers);
    check_same_grid(map, &other).map_err(|error| if is_numbers { error.within(cure) } else { error })?;
    if is_numbers && other.cols == 2 {
        warnings.push("read as a raster, since it has the map's shape; give a table inline, as in 11=10,41=5");
    }
    warnings.append(other.warnings);
    other.values.map(Origin::Raster).ok_or_else(|| Error::new(cure))
}

/// Where a table's class and cost stand.
struct Columns {
    class: usize,
    cost: usize,
    width: usize,
}

impl Columns {
    /// By a heading that calls one column the cost. Among more than two, another must be called the class.
    fn named(heading: &[&str]) -> Option<Self> {
        let find =
            |names: &[&str]| heading.iter().position(|field| names.iter().any(|name| field.eq_ignore_ascii_case(name)));
        let cost = find(&["cost", "costs", "resistance", "friction"])?;
        let class = if heading.len() == 2 { 1 - cost } else { find(&["class", "value", "code", "symbol"])? };
        Some(Self { class, cost, width: heading.len() })
    }
}

fn read_table(text: &str, warnings: &mut Warnings) -> Result<Table> {
    let (mut table, mut decimals) = (Table::default(), Decimals::default());
    let mut columns = Columns { class: 0, cost: 1, width: 2 };
    for line in filled_lines(text) {
        let (fields, started) = (Vec::from_iter(Fields::of(line.text)), !table.entries.is_empty());
        if let Some(named) = Columns::named(&fields).filter(|_| !started) {
            columns = named;
            continue;
        }
        let is_class = |class: &str| class.chars().count() <= 1 || parse_number(class).is_some();
        match fields.get(columns.class).zip(fields.get(columns.cost)).filter(|_| fields.len() <= columns.width) {
            Some((&class, &cost)) if started || is_class(class) => {
                let Some(number) = decimals.number(line, cost)? else {
                    return Err(line.error_at(cost, format_args!("the cost {} is not a number", quoted(cost))));
                };
                let class = if class.is_empty() { " " } else { class };
                table.add(class.to_owned(), number).map_err(|message| line.error(message))?;
            }
            // The names of the two columns are expected, and any other heading is worth a word.
            Some((_, cost)) if parse_number(cost).is_none() => {}
            Some((class, _)) => return Err(line.error_at(class, "a class is a number, one symbol, or *")),
            None if started || fields.first().is_some_and(|first| parse_number(first).is_some()) => {
                return Err(line.error("a row of a cost table has two fields: class and cost"));
            }
            None => warnings.push(format!("skipped line {} as a heading: {}", line.number, quoted(line.text))),
        }
    }
    if table.entries.is_empty() { Err(Error::new("the table has no row of a class and its cost")) } else { Ok(table) }
}
