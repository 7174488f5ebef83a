//! Loss times under [`Rule::Flood`](crate::Rule::Flood): the lowest level at which water gets to each cell.

use super::adjacency::Adjacency;
use super::options::MeltOptions;
use super::order::Time;
use super::water::Water;
use crate::sweep::{Plan, Surface};
use crate::{Argument, Cell, Control, Error, Mask, Raster, Result};

/// What a flood starts from.
pub(super) struct Flood<'a> {
    pub(super) heights: &'a Raster<'a>,
    /// The nodata that water crosses. Other nodata stops it.
    pub(super) crossed: Mask,
    /// Water enters each of these cells at its own height.
    pub(super) sea: Mask,
    /// Water enters each of these at its level, or at its height if that is greater.
    pub(super) inlets: &'a [(Cell, f64)],
    /// Of the water.
    pub(super) adjacency: Adjacency,
}

impl<'a> Flood<'a> {
    /// From [`MeltOptions::sea`], outside which nodata stops water. With none it has no sea yet, and crosses all nodata.
    pub(super) fn new(heights: &'a Raster<'a>, options: &MeltOptions) -> Result<Self> {
        let ((rows, cols), nodata) = (heights.shape(), heights.nodata());
        let sea = options.sea.as_ref().map(|sea| sea.to_mask(rows, cols)).transpose()?;
        let crossed = sea.as_deref().unwrap_or(nodata).intersection(nodata);
        let sea = sea.map_or_else(|| Mask::blank(rows, cols), |sea| sea.into_owned());
        let land = options.land((rows, cols))?;
        let adjacency = Adjacency::new(land.lattice, land.contact.dual());
        Ok(Self { heights, crossed, sea, inlets: &[], adjacency })
    }

    /// Nodata is −∞ where water crosses it, and `inf` where it does not.
    fn height(&self, cell: Cell) -> f64 {
        self.heights.get(cell).unwrap_or(if self.crossed.contains(cell) { f64::NEG_INFINITY } else { f64::INFINITY })
    }

    /// Lets water in at the border cells that are nodata or no higher than the start, or else at the whole border.
    pub(super) fn open_border(&mut self, start: f64) -> Result<()> {
        let border = self.adjacency.lattice.border();
        let mut shore = border.clone();
        for cell in border.cells().filter(|&cell| self.height(cell) > start) {
            shore.unset(cell.row * border.cols() + cell.col);
        }
        self.sea = if shore.is_empty() { border } else { shore };
        if self.sea.is_empty() {
            let message = "a map that wraps both ways has no border for water to enter at; say where the sea is";
            return Err(Error::invalid(Argument::Sea, message));
        }
        Ok(())
    }

    /// The cells at which water enters, each with the level at which it does.
    pub(super) fn entries(&self) -> impl Iterator<Item = (Cell, f64)> {
        let inlets = self.inlets.iter().map(|&(cell, level)| (cell, level.max(self.height(cell))));
        inlets.chain(self.sea.cells().map(|cell| (cell, self.height(cell))))
    }

    /// The level at which water gets to each cell: `inf` for never, and NaN for nodata.
    pub(super) fn levels<T: Time>(&self, control: &Control) -> Result<Vec<T>> {
        let mut levels = self.settle(&Plan::new(control))?;
        self.heights.nodata().positions().for_each(|position| levels[position] = T::from_f64(f64::NAN));
        Ok(levels)
    }

    pub(super) fn settle<T: Time>(&self, plan: &Plan<'_>) -> Result<Vec<T>> {
        let mut surface = Surface::new(self.adjacency.lattice, plan)?;
        self.entries().for_each(|(cell, level)| surface.lower(cell, T::from_f64(level)));
        if self.heights.rows().min(self.heights.cols()) == 1 {
            self.along_line(surface.values_mut());
        } else {
            surface.settle(&Water::new(self), plan)?;
        }
        let levels = surface.into_values();
        debug_assert!(self.is_settled(&levels));
        Ok(levels)
    }

    /// A profile of one row or column would leave a tile nearly empty, and needs only a pass each way, or two if it wraps.
    fn along_line<T: Time>(&self, levels: &mut [T]) {
        let (last, is_row) = (levels.len() - 1, self.heights.rows() == 1);
        for is_backward in [false, true] {
            let mut level = T::INFINITY;
            for _ in 0..1 + usize::from(self.adjacency.lattice.wraps()) {
                for at in (0..=last).map(|nth| if is_backward { last - nth } else { nth }) {
                    let height = T::from_f64(self.height(if is_row { Cell::new(0, at) } else { Cell::new(at, 0) }));
                    let offer = if height > level { height } else { level };
                    level = if offer < levels[at] { offer } else { levels[at] };
                    levels[at] = level;
                }
            }
        }
    }

    /// Whether no level is below its cell, and no water has anywhere left to flow.
    fn is_settled<T: Time>(&self, levels: &[T]) -> bool {
        let cols = self.heights.cols();
        levels.iter().enumerate().all(|(position, level)| {
            let height = self.height(Cell::new(position / cols, position % cols));
            let offers = self.adjacency.neighbours(position).map(|next| levels[next].to_f64().max(height));
            (height..=offers.fold(f64::INFINITY, f64::min)).contains(&level.to_f64())
        })
    }
}
