//! The areas of cells on the ground.

use std::ops::Range;

use gridcleave::{Cell, Control, Region};

use super::blocks::Blocks;
use super::ellipsoid::{between, dot};
use super::ground::Ground;
use super::{Georef, Seam};
use crate::support::Result;

/// The km² of each cell of a map.
#[derive(Clone, Debug)]
pub(crate) struct Areas {
    blocks: Blocks<1>,
    /// The columns before any that repeats the first, and so has no area of its own.
    distinct: Option<usize>,
}

impl Areas {
    /// The area of some cells of a row.
    pub(crate) fn km2(&self, row: usize, cols: Range<usize>) -> f64 {
        let Blocks { ref entries, per_row, shift } = self.blocks;
        let cols = self.distinct.map_or(cols.clone(), |end| cols.start.min(end)..cols.end.min(end));
        let of_row = &entries[(row * per_row).min(entries.len() - per_row)..];
        let share = |block: usize| cols.end.min((block + 1) << shift) - cols.start.max(block << shift);
        (cols.start >> shift..cols.end.div_ceil(1 << shift)).map(|block| of_row[block][0] * share(block) as f64).sum()
    }

    /// The area of every cell, where all have the same.
    pub(crate) fn uniform(&self) -> Option<f64> {
        if let ([[area]], None) = (&self.blocks.entries[..], self.distinct) { Some(*area) } else { None }
    }
}

impl Georef {
    /// The areas of the cells. A projection that keeps them to 0.5% all over the map keeps its own.
    pub(crate) fn areas(&self, control: &Control) -> Result<Areas> {
        let distinct = (self.seam() == Seam::Shared).then(|| self.cols() - 1);
        Ok(Areas { blocks: self.areas_by_block(control)?, distinct })
    }

    fn areas_by_block(&self, control: &Control) -> Result<Blocks<1>> {
        let by_row = |entries| Blocks { entries, per_row: 1, shift: self.cols().next_power_of_two().ilog2() };
        if let Some(ellipsoid) = self.parallels()? {
            let width = (self.transform()[1] * self.degrees_per_unit()).to_radians();
            let zone = |row: usize| ellipsoid.area_from_equator(self.latitude(row as f64));
            return Ok(by_row(
                (0..self.rows()).map(|row| [((zone(row) - zone(row + 1)) * width).abs() / 1e6]).collect(),
            ));
        }
        let plane = [self.determinant().abs() * self.metres_per_unit().powi(2) / 1e6];
        let Some(ground) = self.ground()? else { return Ok(by_row(vec![plane])) };
        let at = |row, col| ground.km2(row, col);
        if ground.agrees(plane, at) {
            return Ok(by_row(vec![plane]));
        }
        Blocks::of([self.rows(), self.cols()], &at, plane, control)
    }

    /// The area of every cell in km², where that is known and the same for all.
    pub fn cell_km2(&self) -> Option<f64> {
        self.areas(&Control::default()).ok()?.uniform()
    }

    /// The area of some cells in km², where that is known.
    pub fn area_km2(&self, cells: &Region) -> Option<f64> {
        let areas = self.areas(&Control::default()).ok()?;
        let on_map = cells.runs().filter(|(first, _)| first.row < self.rows() && first.col < self.cols());
        Some(on_map.fold(0.0, |sum, (Cell { row, col }, len)| sum + areas.km2(row, col..self.cols().min(col + len))))
    }
}

impl Ground<'_> {
    /// The area of the cell round a position, by Gauss's rule of two points each way.
    fn km2(&self, row: f64, col: f64) -> Option<[f64; 1]> {
        const STEP: f64 = 1e-2;
        self.position(row, col)?;
        let stretch = |row: f64, col: f64| {
            let down = between(self.onward(row - STEP, col)?, self.onward(row + STEP, col)?);
            let right = between(self.onward(row, col - STEP)?, self.onward(row, col + STEP)?);
            Some((dot(down, down) * dot(right, right) - dot(down, right).powi(2)).sqrt() / (4.0 * STEP * STEP))
        };
        let offset = 0.5 / 3f64.sqrt();
        let points = [-offset, offset].into_iter().flat_map(|down| [(down, -offset), (down, offset)]);
        let area = points.map(|(down, right)| stretch(row + down, col + right)).sum::<Option<f64>>()? / 4e6;
        area.is_finite().then_some([area])
    }
}
