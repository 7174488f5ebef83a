//! Moving points that lie on blocked cells, such as ports on a coarse coast, to the nearest open cell.

use std::collections::HashSet;

use gridcleave::{Cell, Connectivity, Region};

use super::Scope;
use super::cells::Cells;
use super::part::Growth;
use crate::support::text::{counted, quoted};
use crate::support::{Error, Flag, Result, message};

/// How many points that were moved a warning names.
const LISTED: usize = 50;

/// A point that was laid on the map.
pub(crate) struct Mark {
    pub(super) name: String,
    pub(super) cell: Cell,
    /// Its row and column. Whole numbers are the cells' corners.
    pub(super) place: [f64; 2],
}

impl Mark {
    pub(super) fn of_cell(name: String, cell: Cell) -> Self {
        Self { name, cell, place: centre(cell) }
    }
}

fn centre(cell: Cell) -> [f64; 2] {
    [cell.row as f64 + 0.5, cell.col as f64 + 0.5]
}

/// The distance in metres between two positions in cells.
type Ruler<'a> = Box<dyn Fn([f64; 2], [f64; 2]) -> Option<f64> + 'a>;

/// What has become of the points of one option.
#[derive(Default)]
pub(super) struct Moves {
    moved: Vec<String>,
    stuck: Vec<String>,
}

impl<'a> Scope<'a> {
    /// The same scope, in which points may move this far: a number of cells, or a distance such as `30km`.
    pub(crate) fn snapping(self, distance: &'a Option<String>) -> Result<Self> {
        let scope = Self { snap: distance.as_deref(), ..self };
        if let Growth::Metres(_) = scope.reach()? {
            scope.ruler().map(drop).map_err(|error| error.within(Flag::Snap))?;
        }
        Ok(scope)
    }

    fn reach(&self) -> Result<Growth> {
        let Some(text) = self.snap else { return Ok(Growth::Cells(1)) };
        let fault = || format!("{} is no distance; give a number of cells, or one such as 500m or 30km", quoted(text));
        Growth::parse(text.trim()).ok_or_else(|| Error::new(fault()).within(Flag::Snap))
    }

    fn ruler(&self) -> Result<Ruler<'a>> {
        #[cfg(feature = "files")]
        if let Some(georef) = &self.map.georef {
            return Ok(Box::new(georef.ruler()?));
        }
        Err(Error::new("metres need a georeferenced map; give a number of cells"))
    }

    /// Moves those sites that are points off blocked cells.
    pub(crate) fn snap_sites(
        &mut self,
        sites: &mut [(String, Region)],
        flag: Flag,
        blocked: &dyn Fn(Cell) -> bool,
    ) -> Result<()> {
        let (mut marks, mut moves) = (self.marks.take(), Moves::default());
        marks.sort_by(|one, other| one.name.cmp(&other.name));
        for (name, cells) in sites {
            let own = &marks[marks.partition_point(|mark| mark.name < *name)..];
            let own = &own[..own.partition_point(|mark| mark.name == *name)];
            // With more cells than points, it has been grown or has other shapes.
            if cells.cells().nth(own.len().max(1)).is_some() {
                continue;
            }
            let whole = Vec::from_iter(cells.cells().map(|cell| Mark::of_cell(name.clone(), cell)));
            if let Some(moved) = self.snapped(cells, if own.is_empty() { &whole } else { own }, blocked, &mut moves)? {
                *cells = moved;
            }
        }
        self.report(moves, flag)
    }

    /// The region with those of its points that are blocked moved; `None` if none is.
    pub(super) fn snapped(
        &self,
        region: &Region,
        marks: &[Mark],
        blocked: &dyn Fn(Cell) -> bool,
        moves: &mut Moves,
    ) -> Result<Option<Region>> {
        let marks = Vec::from_iter(marks.iter().filter(|mark| blocked(mark.cell)));
        if marks.is_empty() {
            return Ok(None);
        }
        let (ruler, mut cells) = (self.ruler().ok(), Cells::new(self.map.rows, self.map.cols));
        let mut add = |cell: Cell| cells.add_run(cell.row, cell.col..cell.col + 1);
        for mark in &marks {
            let name = quoted(&mark.name);
            let Some((cell, distance)) = self.nearest_open(mark, ruler.as_ref(), blocked)? else {
                moves.stuck.push(format!("{name} at {}", mark.cell));
                continue;
            };
            add(cell)?;
            moves.moved.push(match distance {
                _ if ruler.is_none() => format!("{name} by {distance:.1} cells"),
                ..1e4 => format!("{name} by {distance:.0} m"),
                _ => format!("{name} by {:.0} km", distance / 1e3),
            });
        }
        let left = HashSet::<Cell>::from_iter(marks.iter().map(|mark| mark.cell));
        region.cells().filter(|cell| !left.contains(cell)).try_for_each(add)?;
        Ok(Some(cells.finish()))
    }

    /// The nearest open cell within reach and its distance, in metres if there is a ruler. Neighbours are in reach of
    /// any distance in metres.
    fn nearest_open(
        &self,
        mark: &Mark,
        ruler: Option<&Ruler>,
        blocked: &dyn Fn(Cell) -> bool,
    ) -> Result<Option<(Cell, f64)>> {
        let (rows, cols) = (self.map.rows, self.map.cols);
        let is_hex = self.lattice.is_some_and(|lattice| lattice.connectivity() == Connectivity::Hex);
        let wrap = self.lattice.map(|lattice| lattice.wrap()).unwrap_or_default();
        let lattice =
            gridcleave::Lattice::new(rows, cols, if is_hex { Connectivity::Hex } else { Connectivity::Eight }, wrap)?;
        let distance = |cell: Cell| {
            // The cell as it lies from the point, across a joined edge if that is nearer.
            let mut place = centre(cell);
            for (axis, size, is_joined) in [(0, rows as f64, wrap.joins_rows()), (1, cols as f64, wrap.joins_columns())]
            {
                place[axis] -= if is_joined { size * ((place[axis] - mark.place[axis]) / size).round() } else { 0.0 };
            }
            match ruler {
                Some(ruler) => ruler(mark.place, place).or_else(|| ruler(mark.place, centre(cell))).unwrap_or(f64::MAX),
                None => (place[0] - mark.place[0]).hypot(place[1] - mark.place[1]),
            }
        };
        let (rings, metres) = match self.reach()? {
            Growth::Cells(rings) => (rings, f64::INFINITY),
            Growth::Metres(metres) => (usize::MAX, metres),
        };
        let (mut seen, mut ring, mut best) = (HashSet::from([mark.cell]), vec![mark.cell], None::<(Cell, f64)>);
        for count in 1..=rings {
            let next = Vec::from_iter(
                ring.drain(..).flat_map(|cell| lattice.neighbours(cell)).filter(|&cell| seen.insert(cell)),
            );
            for (cell, apart) in next.into_iter().map(|cell| (cell, distance(cell))) {
                let is_nearer = best.is_none_or(|(_, least)| apart < least) && (count == 1 || apart <= metres);
                if is_nearer && !blocked(cell) {
                    best = Some((cell, apart));
                }
                // Only a cell that is itself near enough can lead on to a nearer open one.
                ring.extend(is_nearer.then_some(cell));
            }
            if ring.is_empty() {
                break;
            }
        }
        Ok(best)
    }

    /// Warns of the points that were moved, and fails if some could not be.
    pub(super) fn report(&mut self, Moves { mut moved, stuck }: Moves, flag: Flag) -> Result<()> {
        if !stuck.is_empty() {
            let lie = if stuck.len() == 1 { "lies on a blocked cell" } else { "lie on blocked cells" };
            let fault =
                format!("{} {lie}, with no open one near enough: {}", counted(stuck.len(), "point"), stuck.join(", "));
            let cure = message![
                "; let points move farther with ",
                Flag::Snap.with(5),
                " for cells, or ",
                Flag::Snap.with("30km")
            ];
            return Err(Error::new(message![fault, cure]).within(flag));
        }
        if !moved.is_empty() {
            let (count, more) = (moved.len(), if moved.len() > LISTED { ", …" } else { "" });
            moved.truncate(LISTED);
            let verb = if count == 1 { "was moved off a blocked cell" } else { "were moved off blocked cells" };
            self.warnings
                .push(message![flag, format!(": {} {verb}: {}{more}", counted(count, "point"), moved.join(", "))]);
        }
        Ok(())
    }
}
