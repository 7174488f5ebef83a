//! Which cells' centres are within some metres of others'.

use std::f64::consts::FRAC_PI_2;
use std::ops::RangeInclusive;

use gridcleave::Cell;

use super::Georef;
use super::ellipsoid::{Vector, chord};
use super::ground::Ground;
use super::overlay::Block;
use crate::support::{Result, RunSink};

/// A distance on a map's grid.
pub(crate) enum Buffer<'a> {
    Flat(Flat<'a>),
    Curved(Box<Curved<'a>>),
}

impl<'a> Buffer<'a> {
    pub(crate) fn new(grid: &'a Georef, metres: f64) -> Result<Self> {
        // A centre at just that distance is within it, however the transform was rounded.
        let metres = metres.min(1e100) * (1.0 + 1e-9);
        Ok(match grid.curved_ground()? {
            Some(ground) => Self::Curved(Box::new(Curved { ground, metres })),
            None => Self::Flat(Flat { grid, reach: metres / grid.metres_per_unit() }),
        })
    }
}

/// On a plane, where it reaches alike from every cell.
pub(crate) struct Flat<'a> {
    grid: &'a Georef,
    /// In the map's units.
    reach: f64,
}

impl Flat<'_> {
    /// How many rows it may reach, up or down.
    pub(crate) fn rows(&self) -> usize {
        (self.reach * self.grid.plane_steps(1.0)[0] / self.grid.determinant().abs()) as usize
    }

    /// The columns that it reaches in row `to`, counted from that of a cell in row `from`.
    pub(crate) fn columns(&self, from: usize, to: usize) -> Option<RangeInclusive<i64>> {
        let [_, x_by_col, x_by_row, _, y_by_col, y_by_row] = self.grid.transform();
        let (down, width) = (to as f64 - from as f64, x_by_col.hypot(y_by_col));
        let apart = down * self.grid.determinant() / width;
        let middle = -down * (x_by_col * x_by_row + y_by_col * y_by_row) / (width * width);
        // This is NaN where it falls short of the row.
        let half = (self.reach * self.reach - apart * apart).sqrt() / width;
        let [first, last] = [(middle - half).ceil(), (middle + half).floor()];
        (first <= last).then(|| first.max(-1e12) as i64..=last.min(1e12) as i64)
    }
}

/// On an ellipsoid. It compares straight lines through the earth, so seams and poles are like any other place.
pub(crate) struct Curved<'a> {
    ground: Ground<'a>,
    metres: f64,
}

impl Curved<'_> {
    /// Gives the cells that it reaches from these.
    pub(crate) fn cover(&self, cells: impl Iterator<Item = Cell>, sink: RunSink) -> Result<()> {
        let centres = cells.filter_map(|cell| self.ground.position(cell.row as f64 + 0.5, cell.col as f64 + 0.5));
        self.descend(&Block::whole(self.ground.grid), &mut Vec::from_iter(centres), sink)
    }

    /// Quarters a block until it lies wholly within reach of one source, or beyond that of all.
    fn descend(&self, block: &Block, mut sources: &mut [Vector], sink: RunSink) -> Result<()> {
        let (is_cell, longest) = (block.side() == 1, self.ground.grid.rows().max(self.ground.grid.cols()));
        match self.ball(block) {
            Ball::Around(centre, radius) => {
                let reach = self.chord_at(centre);
                let mut near = 0;
                for index in 0..sources.len() {
                    let apart = chord(centre, sources[index]);
                    if apart + radius <= reach {
                        return block.rows.clone().try_for_each(|row| sink(row, block.cols.clone()));
                    }
                    if apart - radius <= reach {
                        sources.swap(near, index);
                        near += 1;
                    }
                }
                sources = &mut sources[..near];
            }
            Ball::OffEarth if block.side() <= longest / 32 => return Ok(()),
            Ball::OffEarth | Ball::Unknown => {}
        }
        if is_cell || sources.is_empty() {
            return Ok(());
        }
        block.quarters().try_for_each(|quarter| self.descend(&quarter, sources, sink))
    }

    fn ball(&self, block: &Block) -> Ball {
        let at = |down: f64, across: f64| {
            let place = block.at(down, across);
            self.ground.position(place.row, place.col)
        };
        if block.side() == 1 {
            return at(0.5, 0.5).map_or(Ball::OffEarth, |centre| Ball::Around(centre, 0.0));
        }
        let samples = [0.0, 0.5, 1.0].map(|down| [0.0, 0.5, 1.0].map(|across| at(down, across)));
        let found = || samples.as_flattened().iter().flatten();
        // A map is stretched most at its edges, and they bulge little between the samples. Along the outline of a map
        // of the world, the samples that are on the earth stand for those that are not.
        let margin = if found().count() == 9 { 1.1 } else { 3.0 };
        match samples[1][1].or(found().next().copied()) {
            None => Ball::OffEarth,
            Some(centre) if found().count() >= 3 => {
                Ball::Around(centre, margin * found().map(|&edge| chord(centre, edge)).fold(0.0, f64::max))
            }
            Some(_) => Ball::Unknown,
        }
    }

    /// The straight line under an arc of its length, on the sphere that fits at this point.
    fn chord_at(&self, point: Vector) -> f64 {
        let diameter = 2.0 * self.ground.ellipsoid.radius_at(point);
        if self.metres < diameter * FRAC_PI_2 { diameter * (self.metres / diameter).sin() } else { f64::MAX }
    }
}

/// What holds the centres of a block's cells.
enum Ball {
    /// A centre and a radius.
    Around(Vector, f64),
    OffEarth,
    Unknown,
}
