//! Files of route queries: Moving AI scenarios, and CSV.

use gridcleave::{Cell, Control};

use crate::map::{Grid, Scope};
use crate::support::text::{Fields, Line, check_lines, decode, filled_lines, parse_number, quoted};
use crate::support::{Error, Flag, Result, Warnings};

const COLUMNS: [&str; 4] = ["from_row", "from_col", "to_row", "to_col"];

/// What a heading may call a query's start, and its end.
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
/// What it may call the two coordinates, with the form of region that they stand for. The first wins.
const AXES: [([&str; 2], Option<&str>); 5] = [
    (["row", "col"], None),
    (["x", "y"], Some("xy")),
    (["lon", "lat"], Some("lonlat")),
    (["lng", "lat"], Some("lonlat")),
    (["longitude", "latitude"], Some("lonlat")),
];

/// The queries of a file: the answer of [`Grid::parse_queries`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Queries {
    /// Each query's start and end, in order.
    pub pairs: Vec<(Cell, Cell)>,
    /// What a user should know about how the file was read.
    pub warnings: Warnings,
}

impl Grid {
    /// Reads a Moving AI `.scen` file, or a CSV of `from_row,from_col,to_row,to_col`, for [`Grid::routes`]. Where a
    /// heading names those columns, they may stand in any order, among others. It may name `from_x,from_y,…` or
    /// `from_lon,from_lat,…` in their place.
    ///
    /// ```
    /// use gridcleave::{Cell, Control};
    /// use gridcleave_io::{Grid, Map, Settings};
    ///
    /// let grid = Grid::from_map(Map::blank(2, 3), &Settings::default())?;
    /// let queries = grid.parse_queries(b"from_row,from_col,to_row,to_col\n0,0,1,2\n")?;
    /// assert_eq!(queries.pairs, [(Cell::new(0, 0), Cell::new(1, 2))]);
    /// # Ok::<(), gridcleave_io::Error>(())
    /// ```
    pub fn parse_queries(&self, bytes: &[u8]) -> Result<Queries> {
        let text = decode(bytes)?;
        check_lines(&text)?;
        let mut lines = filled_lines(&text).peekable();
        let mut queries = Queries::default();
        let scenario =
            lines.next_if(|line| line.text.trim_start().to_ascii_lowercase().starts_with("version ")).is_some();
        let mut layout = Layout { places: [0, 1, 2, 3], width: 4, named: false, form: None };
        let control = Control::default();
        let mut scope = self.scope(&control);
        for line in lines {
            let fields = Vec::from_iter(Fields::of(line.text));
            let position = if scenario {
                self.scenario_fields(line)?
            } else if queries.pairs.is_empty() && !layout.named && is_heading(&fields) {
                match Layout::of(&fields) {
                    Some(named) => layout = named,
                    None if hints_at_coordinates(&fields) => {
                        let cure = "name the columns from_row,from_col,to_row,to_col, from_x,from_y,to_x,to_y or \
                                    from_lon,from_lat,to_lon,to_lat";
                        return Err(line.error(format_args!("this heading does not say which column is which; {cure}")));
                    }
                    None => queries.warnings.push(format!(
                        "skipped line {} as a heading: {}; the columns are taken as {}",
                        line.number,
                        quoted(line.text),
                        COLUMNS.join(",")
                    )),
                }
                continue;
            } else if fields.len() > layout.width || layout.places.iter().any(|&place| place >= fields.len()) {
                let wanted = if layout.named { "those of the heading".to_owned() } else { COLUMNS.join(",") };
                return Err(line.error(format_args!(
                    "a query has {} fields, {wanted}, not {}",
                    layout.width,
                    fields.len()
                )));
            } else {
                layout.places.map(|place| fields[place])
            };
            let mut cell = |first: &str, second: &str| match layout.form {
                Some(form) => placed_cell(&mut scope, line, form, [first, second]),
                None => self.query_cell(line, first, second),
            };
            queries.pairs.push((cell(position[0], position[1])?, cell(position[2], position[3])?));
        }
        queries.warnings.append(scope.warnings);
        if queries.pairs.is_empty() && !layout.named && !scenario {
            return Err(Error::new(format!("there is no query; write a line of {} for each", COLUMNS.join(","))));
        }
        Ok(queries)
    }

    /// The rows and columns of a scenario's line. It is read from its end, as a map's name may hold blanks.
    fn scenario_fields<'a>(&self, line: Line<'a>) -> Result<[&'a str; 4]> {
        let fields = Vec::from_iter(line.text.split_whitespace());
        let [_, _, .., width, height, from_col, from_row, to_col, to_row, _] = fields[..] else {
            let wanted = "bucket, map, width, height, start x, start y, goal x, goal y and length";
            return Err(line.error(format_args!("a scenario has 9 fields, {wanted}, not {}", fields.len())));
        };
        if (height.parse(), width.parse()) != (Ok(self.map.rows), Ok(self.map.cols)) {
            let (width, height, rows, cols) = (quoted(width), quoted(height), self.map.rows, self.map.cols);
            let fault = format!("it is for a map {width} wide and {height} high, not {cols} and {rows}");
            return Err(line.error(fault + "; give the map that it names"));
        }
        Ok([from_row, from_col, to_row, to_col])
    }

    fn query_cell(&self, line: Line<'_>, row: &str, col: &str) -> Result<Cell> {
        let index = |field: &str, size: usize, what: &str| match parse_number(field) {
            Some(index) if index.fract() == 0.0 && (0.0..size as f64).contains(&index) => Ok(index as usize),
            Some(index) if index.fract() == 0.0 => Err(line.error_at(
                field,
                format_args!("{what} {field} is outside the map, which has {what}s 0 to {}", size - 1),
            )),
            _ => Err(line.error_at(field, format_args!("the {what} {} is not a whole number", quoted(field)))),
        };
        Ok(Cell::new(index(row, self.map.rows, "row")?, index(col, self.map.cols, "column")?))
    }
}

/// The cell at two coordinates, as a region of this form would name it.
fn placed_cell(scope: &mut Scope<'_>, line: Line<'_>, form: &str, fields: [&str; 2]) -> Result<Cell> {
    let [east, north] = fields.map(|field| {
        parse_number(field).ok_or_else(|| line.error_at(field, format!("{} is not a number", quoted(field))))
    });
    let cells = scope.region(&format!("{form}:{},{}", east?, north?).into(), Flag::Queries);
    let cell = cells.map_err(|error| line.error_at(fields[0], error))?.cells().next();
    cell.ok_or_else(|| line.error_at(fields[0], "this position names no cell"))
}

/// Where the four columns stand, among how many.
struct Layout {
    places: [usize; 4],
    width: usize,
    named: bool,
    /// How a region names such a position, unless it is a row and a column.
    form: Option<&'static str>,
}

impl Layout {
    fn of(heading: &[&str]) -> Option<Self> {
        let letters = |name: &str| name.to_ascii_lowercase().replace(['_', ' ', '-', '#'], "");
        let names = Vec::from_iter(heading.iter().map(|name| letters(name)));
        let place = |end: &str, axis: &str| {
            names.iter().position(|name| [[end, axis], [axis, end]].iter().any(|parts| *name == parts.concat()))
        };
        AXES.into_iter().find_map(|([first, second], form)| {
            let places = |[start, end]: [&str; 2]| {
                Some([place(start, first)?, place(start, second)?, place(end, first)?, place(end, second)?])
            };
            Some(Self { places: ENDS.into_iter().find_map(places)?, width: heading.len(), named: true, form })
        })
    }
}

/// Whether a heading that is not understood suggests that its columns are no row and column, in that order.
fn hints_at_coordinates(heading: &[&str]) -> bool {
    let hints = |name: &&str| {
        let name = name.to_ascii_lowercase();
        name.starts_with(['x', 'y'])
            || name.ends_with(['x', 'y'])
            || ["lon", "lat", "east"].iter().any(|word| name.contains(word))
    };
    heading.len() >= COLUMNS.len() && (heading.iter().any(hints) || heading[0].to_ascii_lowercase().contains("col"))
}

fn is_heading(fields: &[&str]) -> bool {
    let numbers = fields.iter().filter(|field| parse_number(field).is_some()).count();
    numbers < 2 && fields.first().is_some_and(|first| parse_number(first).is_none())
}
