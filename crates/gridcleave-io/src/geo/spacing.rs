//! The distances between the centres of neighbouring cells.

use gridcleave::{Cell, Control, Spacing};

use super::blocks::Blocks;
use super::ellipsoid::Ellipsoid;
use super::ground::{AT_POLE, STEPS};
use super::{Georef, Seam};
use crate::support::Result;

impl Georef {
    /// The lengths of steps in the projection's own plane and unit; on a longitude/latitude raster, in metres.
    pub(crate) fn spacing(&self) -> Result<Spacing> {
        if self.is_lonlat() { self.spacing_in_metres(&Control::default()) } else { uniform(self.plane_steps(1.0)) }
    }

    /// The lengths of steps on the ground. A projection that keeps them to 0.5% all over the map keeps its own.
    pub(crate) fn spacing_in_metres(&self, control: &Control) -> Result<Spacing> {
        if let Some(ellipsoid) = self.parallels()? {
            return self.along_parallels(ellipsoid);
        }
        let plane = self.plane_steps(self.metres_per_unit());
        let Some(ground) = self.curved_ground()? else { return uniform(plane) };
        let blocks = Blocks::of([self.rows(), self.cols()], &|row, col| ground.steps(row, col), plane, control)?;
        Ok(Spacing::by_block(blocks.entries, blocks.per_row, blocks.shift)?)
    }

    /// Lengths of steps for a map whose sides are joined. If its first and last columns are the same cells, the step
    /// from one to the other goes nowhere.
    pub(crate) fn across_seam(&self, spacing: Spacing) -> Result<Spacing> {
        if self.seam() != Seam::Shared {
            return Ok(spacing);
        }
        // The widest blocks that leave the last column one of its own.
        let last = self.cols() - 1;
        let shift = last.trailing_zeros();
        let entry = |cell: Cell| match *spacing.at(cell) {
            [_, down, _, down_left] if cell.col == last => [AT_POLE, down, down, down_left],
            lengths => lengths,
        };
        let cells = (0..self.rows()).flat_map(|row| (0..=last).step_by(1 << shift).map(move |col| Cell::new(row, col)));
        Ok(Spacing::by_block(cells.map(entry).collect(), (last >> shift) + 1, shift)?)
    }

    /// The lengths of the [`STEPS`] in the plane, where a unit of the map is this long.
    pub(super) fn plane_steps(&self, unit: f64) -> [f64; 4] {
        let [_, x_by_col, x_by_row, _, y_by_col, y_by_row] = self.transform();
        STEPS.map(|[down, right]| unit * (right * x_by_col + down * x_by_row).hypot(right * y_by_col + down * y_by_row))
    }

    fn along_parallels(&self, ellipsoid: Ellipsoid) -> Result<Spacing> {
        let ([_, x_by_col, x_by_row, ..], geodesic) = (self.transform(), ellipsoid.geodesic());
        let metres = |row: usize, [down, right]: [f64; 2]| {
            // No step leaves the last row downward; it repeats the row above, so that its lengths are typical.
            let row = if down > 0.0 { row.min(self.rows().saturating_sub(2)) } else { row } as f64 + 0.5;
            let [from, to] = [row, row + down].map(|row| self.latitude(row).clamp(-90.0, 90.0));
            let east = (right * x_by_col + down * x_by_row) * self.degrees_per_unit();
            geodesic.inverse(from, 0.0, to, east).0.max(AT_POLE)
        };
        Ok(Spacing::by_row((0..self.rows()).map(|row| STEPS.map(|step| metres(row, step))).collect())?)
    }

    pub(crate) fn is_in_feet(&self) -> bool {
        self.unit() == Some("ft")
    }

    /// The symbol of the unit of lengths in the map's own units, where it is known: `m`, `km` or `ft`.
    pub(crate) fn unit(&self) -> Option<&'static str> {
        if self.is_lonlat() {
            return Some("m");
        }
        let metres = self.system().map_or_else(|| self.tags().metres_per_unit(), |crs| crs.unit)?;
        let units = [("m", 1.0), ("km", 1000.0), ("ft", 0.3048)];
        units.into_iter().find(|(_, size)| (metres / size - 1.0).abs() < 1e-4).map(|(symbol, _)| symbol)
    }
}

fn uniform([right, down, down_right, down_left]: [f64; 4]) -> Result<Spacing> {
    Ok(Spacing::uniform(right, down, down_right, down_left)?)
}
