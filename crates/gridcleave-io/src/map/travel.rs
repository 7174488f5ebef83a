//! The settings on how a mover travels: its heights, its slopes and its walls' hardness.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use gridcleave::{Cell, Control, Mask, Raster};

use super::costs::Origin;
use super::{Costs, Map, Rules, Settings, Units};
use crate::support::{Error, Flag, Result, Warnings, message};

/// What each wall takes from a route's budget: a raster, or text. The text is a table such as `A=900,B=300`, or the
/// name of a file that holds a raster or a two-column table. A wall that is given no number takes 1.
///
/// ```
/// use gridcleave::Breaches;
/// use gridcleave_io::{Grid, Hardness, Map, ReadOptions, RouteRequest, Settings};
///
/// let map = Map::from_bytes(b"S#T", &ReadOptions::default())?;
/// let grid = Grid::new(&map, &Settings::default().hardness("#=300".parse::<Hardness>()?))?;
/// assert_eq!(grid.route(&RouteRequest::default().breaches(Breaches::Any))?.route().breaches(), 300);
/// # Ok::<(), gridcleave_io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Hardness(Costs);

fn about_hardness(error: Error) -> Error {
    error.renamed(Flag::Costs, Flag::Hardness)
}

impl Hardness {
    /// A table from class or symbol to hardness. The class `*` is every one that is not listed.
    pub fn table<Class: Into<String>>(entries: impl IntoIterator<Item = (Class, f64)>) -> Result<Self> {
        Costs::table(entries).map(Self).map_err(about_hardness)
    }

    /// The file that it would read, if any.
    #[cfg(feature = "files")]
    pub fn file(&self) -> Option<&std::path::Path> {
        if let Origin::File(path) = &self.0.0 { Some(path) } else { None }
    }

    fn load<'a>(
        &'a self,
        map: &'a Map<'a>,
        control: &Control,
        warnings: &mut Warnings,
    ) -> Result<Option<Cow<'a, Raster<'a>>>> {
        Ok(Some(match self.0.load(map, control, warnings)? {
            Cow::Borrowed(Origin::Raster(raster)) => Cow::Borrowed(raster),
            Cow::Owned(Origin::Raster(raster)) => Cow::Owned(raster),
            origin => match &*origin {
                Origin::Values => map.values()?,
                Origin::Table(table) => {
                    let mut any = Mask::new(map.rows, map.cols)?;
                    any.insert_rect(Cell::new(0, 0), Cell::new(map.rows - 1, map.cols - 1))?;
                    Cow::Owned(
                        table.apply(map, &any, &|_| None, control).map_err(|error| error.within(Flag::Hardness))?,
                    )
                }
                _ => return Ok(None),
            },
        }))
    }
}

impl From<Raster<'static>> for Hardness {
    fn from(raster: Raster<'static>) -> Self {
        Self(raster.into())
    }
}

impl FromStr for Hardness {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim().parse::<f64>().is_ok() {
            let table = Flag::Hardness.with(format_args!("*={}", text.trim()));
            return Err(Error::new(message![
                Flag::Hardness,
                " takes a table or a file; for all walls alike, give ",
                table
            ]));
        }
        text.parse().map(Self).map_err(about_hardness)
    }
}

impl fmt::Display for Hardness {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// The rasters that those settings name.
pub(super) struct Travel<'a> {
    pub(super) heights: Option<Cow<'a, Raster<'a>>>,
    pub(super) hardness: Option<Cow<'a, Raster<'a>>>,
    /// Whether steps follow the heights, and nothing gives them costs besides.
    pub(super) is_frictionless: bool,
}

impl<'a> Travel<'a> {
    pub(super) fn of(map: &'a Map<'a>, settings: &'a Settings, warnings: &mut Warnings) -> Result<Self> {
        check(settings)?;
        let control = &settings.control.clone().holding(map.bytes());
        let heights = match &settings.elevation {
            Some(given) => Some(given.load(map, control, warnings).map_err(|error| error.within(Flag::Elevation))?),
            // An array's values were given as costs.
            None if settings.uses_heights() && map.format.is_some() => {
                Some(map.heights().map_err(|error| error.and(message!["\nor give the heights as ", Flag::Elevation]))?)
            }
            None => None,
        };
        let has_other_values = |heights: &Raster<'_>| match &map.values {
            Some(values) => settings.elevation.is_some() && !is_same(values, heights),
            None => settings.elevation.is_some() && map.symbols.is_some(),
        };
        let is_frictionless =
            settings.costs.is_none() && heights.as_deref().is_some_and(|heights| !has_other_values(heights));
        let control = &control.clone().holding(heights.as_ref().map_or(0, own_bytes));
        let hardness = settings.hardness.as_ref().map(|hardness| hardness.load(map, control, warnings));
        Ok(Self { heights, hardness: hardness.transpose().map_err(about_hardness)?.flatten(), is_frictionless })
    }

    /// The memory that it holds beside the map and the settings.
    pub(super) fn bytes(&self) -> u64 {
        self.heights.iter().chain(&self.hardness).map(own_bytes).sum()
    }
}

#[expect(clippy::ptr_arg, reason = "it tells what is borrowed from what is owned")]
pub(super) fn own_bytes(raster: &Cow<'_, Raster<'_>>) -> u64 {
    if let Cow::Owned(raster) = raster { raster.bytes() } else { 0 }
}

fn check(settings: &Settings) -> Result<()> {
    let in_metres = "a walk measures its steps in metres";
    match (settings.walk, settings.units, settings.diagonal) {
        (Some(_), Some(Units::Cells), _) => Err(Error::conflict(Flag::Walk, Flag::Units.with(Units::Cells), in_metres)),
        (Some(_), _, Some(_)) => Err(Error::conflict(Flag::Walk, Flag::Diagonal, in_metres)),
        _ if settings.elevation.is_some() && !settings.uses_heights() => {
            Err(Error::new(message![Flag::Elevation, " goes only with ", Flag::Walk, " or ", Flag::MaxSlope]))
        }
        _ => Ok(()),
    }
}

fn is_same(one: &Raster<'_>, other: &Raster<'_>) -> bool {
    let mut cells = (0..one.rows()).flat_map(|row| (0..one.cols()).map(move |col| Cell::new(row, col)));
    cells.all(|cell| one.get(cell) == other.get(cell))
}

impl Settings {
    pub(super) fn uses_heights(&self) -> bool {
        self.walk.is_some() || self.max_slope.is_some()
    }

    /// The symbols that a table of hardness names.
    pub(super) fn hard_symbols(&self) -> Vec<char> {
        self.hardness.as_ref().map(|hardness| hardness.0.0.symbols()).unwrap_or_default()
    }

    pub(super) fn travel_rules(&self) -> Rules {
        let own_heights = self.uses_heights().then(|| "values".to_owned());
        (Rules::default().optional("walk", self.walk))
            .optional("elevation", self.elevation.as_ref().map(ToString::to_string).or(own_heights))
            .number("max_slope", self.max_slope)
            .optional("hardness", self.hardness.as_ref())
            .number("size", self.size.map(|size| size as f64))
    }
}
