//! Costs from a file: a raster of the map's shape, or a table of two columns.

use std::path::Path;

use gridcleave::Control;

use super::{Origin, Table};
use crate::area::check_same_grid;
use crate::map::read_file;
use crate::text::{Fields, decode, filled_lines, parse_number, quoted};
use crate::{Error, Format, Map, ReadOptions, Result, rasters};

pub(super) fn read(path: &Path, map: &Map<'_>, control: &Control, warnings: &mut Vec<String>) -> Result<Origin> {
    if !path.exists() && path.extension().is_none() {
        let cure = "use values, unit, a table such as 11=10,41=5,*=1, or a file that exists";
        return Err(Error::new(format!("{} gives no costs; {cure}", quoted(&path.to_string_lossy()))));
    }
    let mut found = Vec::new();
    let origin = from_bytes(&read_file(path, control)?, map, control, &mut found);
    warnings.extend(found.iter().map(|warning| format!("{}: {warning}", path.display())));
    origin.map_err(|error| error.within(path.display()))
}

fn from_bytes(bytes: &[u8], map: &Map<'_>, control: &Control, warnings: &mut Vec<String>) -> Result<Origin> {
    let raster = Map::from_bytes(bytes, &ReadOptions::default().control(control.clone()));
    let fits =
        raster.as_ref().is_ok_and(|other| other.values.is_some() && (other.rows, other.cols) == (map.rows, map.cols));
    if !fits && rasters::sniff(bytes).is_none() {
        let text = decode(bytes)?;
        let two_columns = filled_lines(&text).filter(|line| Fields::of(line.text).take(3).count() == 2).count();
        if !rasters::is_asc(&text) && 2 * two_columns >= filled_lines(&text).count() {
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
        warnings
            .push("read as a raster, since it has the map's shape; give a table inline, as in 11=10,41=5".to_owned());
    }
    warnings.extend(other.warnings);
    other.values.map(Origin::Raster).ok_or_else(|| Error::new(cure))
}

fn read_table(text: &str, warnings: &mut Vec<String>) -> Result<Table> {
    let (mut table, mut started) = (Table::default(), false);
    for line in filled_lines(text) {
        let fields = Vec::from_iter(Fields::of(line.text).take(3));
        let is_class = |class: &str| class.chars().count() == 1 || parse_number(class).is_some();
        match fields[..] {
            [class, cost] if is_class(class) || started => {
                let Some(number) = parse_number(cost) else {
                    return Err(line.error_at(cost, format_args!("the cost {} is no number", quoted(cost))));
                };
                let class = if class.is_empty() { " " } else { class };
                table.add(class.to_owned(), number).map_err(|message| line.error(message))?;
                started = true;
            }
            _ if started || fields.first().is_some_and(|class| parse_number(class).is_some()) => {
                return Err(line.error("a row of a cost table has two fields: class and cost"));
            }
            // The names of the two columns are expected, and anything else is worth a word.
            [_, cost] if parse_number(cost).is_none() => {}
            _ => warnings.push(format!("skipped line {} as a heading: {}", line.number, quoted(line.text))),
        }
    }
    if started { Ok(table) } else { Err(Error::new("the table has no row of a class and its cost")) }
}
