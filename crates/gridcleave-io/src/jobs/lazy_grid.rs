//! A map that serves every job.

use std::sync::OnceLock;

use gridcleave::ErrorKind;

use super::{MeltAnswer, MeltRequest};
use crate::map::{Grid, Map, Settings};
use crate::support::{Error, Result, Warnings};

/// A map with its settings, for a caller that does not know yet which jobs it is for. Its values may be heights, which
/// need not be good costs. So it becomes a [`Grid`] only when that is asked for, or where the settings name walls,
/// solid cells or costs.
///
/// ```
/// use gridcleave::Rule;
/// use gridcleave_io::front::LazyGrid;
/// use gridcleave_io::{Map, MeltRequest, ReadOptions, Settings};
///
/// let coast = LazyGrid::new(Map::from_bytes(b"9 -2 9", &ReadOptions::default())?, Settings::default())?;
/// assert_eq!(coast.melt(MeltRequest::default().rule(Rule::Level))?.melt.lineage().len(), 2);
/// assert!(coast.grid().is_err());
/// # Ok::<(), gridcleave_io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LazyGrid {
    map: Map<'static>,
    settings: Settings,
    grid: OnceLock<Grid>,
}

impl LazyGrid {
    /// Keeps the map and the settings. Those that only a grid has are applied, and so checked, at once.
    /// Only negative values pass for now, as they may be heights.
    pub fn new(map: Map<'static>, settings: Settings) -> Result<Self> {
        let lazy = Self { map, settings, grid: OnceLock::new() };
        let may_be_heights = |error: &Error| {
            error.job_kind() == Some(ErrorKind::NegativeCost)
                && lazy.settings.costs.is_none()
                && lazy.map.format.is_some()
        };
        match lazy.settings.is_for_grid().then(|| lazy.grid().map(drop)) {
            Some(Err(error)) if !may_be_heights(&error) => Err(error),
            _ => Ok(lazy),
        }
    }

    /// The map as it was read.
    pub fn map(&self) -> &Map<'static> {
        &self.map
    }

    /// The grid, which the first call builds.
    pub fn grid(&self) -> Result<&Grid> {
        if let Some(grid) = self.built() {
            return Ok(grid);
        }
        let grid = Grid::new(&self.map, &self.settings)?;
        Ok(self.grid.get_or_init(|| grid))
    }

    /// The grid, to update.
    pub fn grid_mut(&mut self) -> Result<&mut Grid> {
        self.grid()?;
        Ok(self.grid.get_mut().expect("it has just been built"))
    }

    /// The grid, if it has been built.
    pub fn built(&self) -> Option<&Grid> {
        self.grid.get()
    }

    /// Melts the map, [under its settings](MeltRequest::under).
    pub fn melt(&self, request: MeltRequest) -> Result<MeltAnswer> {
        self.map.melt(&request.under(&self.settings))
    }

    /// The warnings so far: the map's, and after them the grid's.
    pub fn warnings(&self) -> &Warnings {
        self.built().map_or(self.map.warnings(), Grid::warnings)
    }
}
