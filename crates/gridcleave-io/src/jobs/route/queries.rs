//! Files of route queries: Moving AI scenarios, and lists.

use std::path::Path;

use gridcleave::{Cell, Control};

use crate::formats::rows::{Axes, trips};
use crate::formats::{Budget, File};
use crate::map::Grid;
use crate::support::text::{Line, check_lines, decode, decode_start, filled_lines, parse_number, quoted};
use crate::support::{Error, Flag, Result, Warnings};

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
    /// Reads a Moving AI `.scen` file, or a CSV or workbook of `from_row,from_col,to_row,to_col`, for [`Grid::routes`]. Where a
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
        let control = Control::default();
        self.queries_in(&File::of_bytes(bytes, &control)?, &control)
    }

    /// As [`Grid::parse_queries`], from a file. `#NAME` after its path picks a sheet. The caller names it in messages.
    #[doc(hidden)]
    pub fn read_queries(&self, path: &Path, control: &Control) -> Result<Queries> {
        self.queries_in(&File::open(path, control)?, control)
    }

    fn queries_in(&self, files: &[File<'_>], control: &Control) -> Result<Queries> {
        let [file] = files else {
            return Err(Error::new("it holds several files; pick one by adding #NAME to its name"));
        };
        let is_scenario = |start: &str| start.trim_start().to_ascii_lowercase().starts_with("version ");
        if decode_start(&file.start()?).is_some_and(|start| is_scenario(&start)) {
            let bytes = file.bytes(Budget::of(control))?;
            let text = decode(&bytes)?;
            check_lines(&text)?;
            let pairs = filled_lines(&text).skip(1).map(|line| self.scenario_ends(line)).collect::<Result<_>>()?;
            return Ok(Queries { pairs, warnings: Warnings::default() });
        }
        let (mut scope, mut pairs) = (self.scope(control), Vec::new());
        let mut warnings =
            trips::read(file, self.georef().is_some(), Budget::of(control), |line, axes, [start, end]| {
                let mut cell = |[x, y]: [f64; 2]| {
                    let form = match axes {
                        Axes::Cells => return self.cell_at(line, [x, y]),
                        Axes::Map => "xy",
                        Axes::Lonlat => "lonlat",
                    };
                    let cells = scope.region(&format!("{form}:{x},{y}").into(), Flag::Queries);
                    let cell = cells.map_err(|error| line.error(error))?.cells().next();
                    cell.ok_or_else(|| line.error("this position names no cell"))
                };
                pairs.push((cell(start)?, cell(end)?));
                Ok(())
            })?;
        warnings.append(scope.warnings);
        Ok(Queries { pairs, warnings })
    }

    /// The start and the end on a scenario's line. It is read from its end, as a map's name may hold blanks.
    fn scenario_ends(&self, line: Line<'_>) -> Result<(Cell, Cell)> {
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
        let index = |field: &str| {
            let fault = || line.error_at(field, format_args!("{} is not a whole number", quoted(field)));
            parse_number(field).filter(|index| index.fract() == 0.0).ok_or_else(fault)
        };
        let cell = |row, col| self.cell_at(line, [index(col)?, index(row)?]);
        Ok((cell(from_row, from_col)?, cell(to_row, to_col)?))
    }

    fn cell_at(&self, line: Line<'_>, [col, row]: [f64; 2]) -> Result<Cell> {
        let index = |index: f64, size: usize, what: &str| {
            let fault = || format!("{what} {index} is outside the map, which has {what}s 0 to {}", size - 1);
            (0.0..size as f64).contains(&index).then_some(index as usize).ok_or_else(|| line.error(fault()))
        };
        Ok(Cell::new(index(row, self.map.rows, "row")?, index(col, self.map.cols, "column")?))
    }
}
