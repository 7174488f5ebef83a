//! A grid as it was after each of its updates, so that an answer from before one stays as it was.
//!
//! An update hands the built grid on to the next version, and notes its cells in a log that the versions share. An
//! earlier version that is needed again replays its part of the log on a copy of the original.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use gridcleave::{Cell, Kind, Region};
use gridcleave_io::{Grid, Result, UpdateRequest, Warnings};

use crate::limits::lock;

/// A cell, the kind that it came to, and the cost that it was given, if any.
pub(crate) type Change = (Cell, Kind, Option<f64>);

pub(crate) struct Version {
    original: Arc<Grid>,
    built: Mutex<Option<Arc<Grid>>>,
    log: Arc<Mutex<Vec<Change>>>,
    /// How much of the log is this version's, and how much of that names each cell once.
    len: usize,
    compacted: usize,
}

impl Version {
    pub(crate) fn new(original: Arc<Grid>, changes: Vec<Change>) -> Self {
        let len = changes.len();
        Self { original, built: Mutex::new(None), log: Arc::new(Mutex::new(changes)), len, compacted: len }
    }

    pub(crate) fn grid(&self) -> Result<Arc<Grid>> {
        let mut built = lock(&self.built);
        let grid = built.take().map_or_else(|| self.replayed(), Ok)?;
        Ok(built.insert(grid).clone())
    }

    pub(crate) fn updated(&self, request: &UpdateRequest) -> Result<(Self, Warnings)> {
        let mut grid = lock(&self.built).take().map_or_else(|| self.replayed(), Ok)?;
        // This copies the grid only at the first update, and while a job on another thread has it.
        let updated =
            Arc::make_mut(&mut grid).update(request).inspect_err(|_| *lock(&self.built) = Some(grid.clone()))?;
        let is_last = lock(&self.log).len() == self.len;
        let mut next = match is_last && self.len < 2 * self.compacted + 4096 {
            true => Self { original: self.original.clone(), built: Mutex::new(None), log: self.log.clone(), ..*self },
            false => Self::new(self.original.clone(), self.changes()),
        };
        let mut log = lock(&next.log);
        log.extend(updated.cells.cells().map(|cell| (cell, grid.terrain().kind(cell), updated.cost)));
        next.len = log.len();
        drop(log);
        Ok((Self { built: Mutex::new(Some(grid)), ..next }, updated.warnings))
    }

    /// What the updates come to, with each cell once.
    pub(crate) fn changes(&self) -> Vec<Change> {
        let mut cells = BTreeMap::new();
        for &(cell, kind, cost) in &lock(&self.log)[..self.len] {
            let change = cells.entry(cell).or_insert((cell, kind, cost));
            *change = (cell, kind, cost.or(change.2));
        }
        cells.into_values().collect()
    }

    fn replayed(&self) -> Result<Arc<Grid>> {
        let (mut grid, mut changes) = (self.original.clone(), self.changes());
        changes.sort_by_key(|&(_, kind, cost)| (kind as u8, cost.map(f64::to_bits)));
        for alike in changes.chunk_by(|one, other| (one.1, one.2) == (other.1, other.2)) {
            let request = UpdateRequest::default().region(Region::from_iter(alike.iter().map(|change| change.0)));
            Arc::make_mut(&mut grid).update(&request.kind(alike[0].1).cost(alike[0].2))?;
        }
        Ok(grid)
    }
}
