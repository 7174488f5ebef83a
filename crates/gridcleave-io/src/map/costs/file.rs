//! Costs from a file: a raster of the map's shape, or a table of two columns.

use std::path::Path;

use gridcleave::Control;

use super::{Origin, Table};
use crate::formats;
use crate::formats::Format;
use crate::map::Map;
use crate::map::area::{Source, parse_range};
use crate::support::text::{Decimals, Fields, decode, filled_lines, parse_number, quoted};
use crate::support::{Error, Result, Warnings};

const FORMS: &str = "costs must be a raster of numbers, or a table of two columns: class and cost";
/// About what a row of a table takes in memory.
const ENTRY_SIZE: usize = 128;

pub(super) fn read(path: &Path, map: &Map<'_>, control: &Control, warnings: &mut Warnings) -> Result<Origin> {
    if !path.exists() && path.extension().is_none() {
        let cure = "use values, unit, a table such as 11=10,41=5,*=1, or a file that exists";
        return Err(Error::new(format!("{} gives no costs; {cure}", quoted(&path.to_string_lossy()))));
    }
    let source = Source::open(path, control)?;
    let raster = source.aligned(map, control);
    let is_text = formats::sniff(source.start()).is_none();
    let mut found = Warnings::default();
    let origin = match raster {
        Ok(other) if other.values.is_some() => from_raster(other.with_nodata(map.nodata), &mut found),
        Err(error) if !is_text || error.job_kind().is_some() => return Err(error),
        raster => match (table_in(&source.bytes(control)?, control, &mut found), raster) {
            (Ok(Some(table)), _) => Ok(Origin::Table(table)),
            (Ok(None), Err(error)) if decode(source.start()).is_ok_and(|text| formats::is_asc(&text)) => {
                return Err(error);
            }
            (Ok(None), Err(error)) => return Err(error.and(format!("\n{FORMS}"))),
            (Ok(None), Ok(_)) => Err(Error::new(FORMS)),
            (Err(error), _) => Err(error),
        },
    };
    warnings.append(found.within(path));
    origin.map_err(|error| error.within(path))
}

fn from_raster(other: Map<'static>, warnings: &mut Warnings) -> Result<Origin> {
    if other.format == Some(Format::Numbers) && other.cols == 2 {
        warnings.push("read as a raster, since it has the map's shape; give a table inline, as in 11=10,41=5");
    }
    warnings.append(other.warnings);
    other.values.map(Origin::Raster).ok_or_else(|| Error::new(FORMS))
}

/// `None` if the text does not look like a table.
fn table_in(bytes: &[u8], control: &Control, warnings: &mut Warnings) -> Result<Option<Table>> {
    let Ok(text) = decode(bytes) else { return Ok(None) };
    let lines = filled_lines(&text);
    let two_columns = lines.clone().filter(|line| Fields::of(line.text).take(3).count() == 2).count();
    let named = || lines.clone().take(30).any(|line| Columns::named(&Vec::from_iter(Fields::of(line.text))).is_some());
    if formats::is_asc(&text) || (2 * two_columns < lines.clone().count() && !named()) {
        return Ok(None);
    }
    control.check_memory((bytes.len() + ENTRY_SIZE * lines.clone().count()) as u64)?;
    read_table(&text, warnings).map(Some)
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
        let is_class =
            |class: &str| class.chars().count() <= 1 || parse_number(class).is_some() || parse_range(class).is_some();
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
            Some((class, _)) => {
                return Err(
                    line.error_at(class, "a class is a number, one symbol, or *; numbers may be a range, as in 0..10")
                );
            }
            None if started || fields.first().is_some_and(|first| parse_number(first).is_some()) => {
                return Err(line.error("a row of a cost table has two fields: class and cost"));
            }
            None => warnings.push(format!("skipped line {} as a heading: {}", line.number, quoted(line.text))),
        }
    }
    if table.entries.is_empty() { Err(Error::new("the table has no row of a class and its cost")) } else { Ok(table) }
}
