//! Where each step leads, on square or hexagonal cells, and across a joined edge.
//!
//! Every lattice uses the eight [`STEPS`]: a hexagon has six of them, by its row's parity. A step across a seam first
//! lands on the rim of the [`Layout`], whose entries can [mirror](Lattice::mirror) the far edge, and is then
//! [folded](Lattice::fold) back onto the map.

use super::{Cell, Connectivity, Layout, Mask, Neighbourhood, STEPS, Wrap, bits_of};
use crate::{Argument, Error, Region, Result};

/// A hexagon's [`STEPS`] on an even row, and on an odd one, which lies half a cell to the right.
pub(crate) const HEX_STEPS: [u8; 2] = [0b1111_0101, 0b0101_1111];

/// A map's shape, and which of its cells are neighbours.
///
/// ```
/// use gridcleave::{Cell, Connectivity, Lattice, Wrap};
///
/// let cylinder = Lattice::new(3, 5, Connectivity::Four, Wrap::X)?;
/// assert!(cylinder.neighbours(Cell::new(1, 0)).any(|cell| cell == Cell::new(1, 4)));
/// assert_eq!(cylinder.border().count(), 10);
/// # Ok::<(), gridcleave::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lattice {
    pub(crate) layout: Layout,
    pub(crate) connectivity: Connectivity,
    pub(crate) wrap: Wrap,
}

impl Lattice {
    /// A joined direction needs 3 cells or more, and joined rows of hexagons are even in number.
    pub fn new(rows: usize, cols: usize, connectivity: Connectivity, wrap: Wrap) -> Result<Self> {
        let layout = Layout::new(rows, cols)?;
        for (is_joined, count, name) in [(wrap.joins_columns(), cols, "columns"), (wrap.joins_rows(), rows, "rows")] {
            if is_joined && count < 3 {
                let message = format!("wrap {wrap} needs 3 or more {name}, but the map has {count}");
                return Err(Error::invalid(Argument::Wrap, message));
            }
        }
        if connectivity == Connectivity::Hex && wrap.joins_rows() && rows % 2 == 1 {
            let message = format!("wrap {wrap} on a hex map needs an even number of rows, but the map has {rows}");
            return Err(Error::conflict(Argument::Wrap, Argument::Connectivity, message));
        }
        Ok(Self { layout, connectivity, wrap })
    }

    /// The cells to which a mover may step from this one, if nothing is in its way.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        bits_of(self.steps(cell.row).into()).filter_map(move |step| self.stepped(cell, step))
    }

    /// The cells along the edges that are not joined.
    pub fn border(self) -> Mask {
        let Layout { rows, cols, .. } = self.layout;
        let mut border = Mask::blank(rows, cols);
        if !self.wrap.joins_rows() {
            border.fill(0..cols);
            border.fill((rows - 1) * cols..rows * cols);
        }
        if !self.wrap.joins_columns() {
            (0..rows).flat_map(|row| [row * cols, (row + 1) * cols - 1]).for_each(|position| border.set(position));
        }
        border
    }

    /// The cells within `margin` steps of a region that fits the map. Among square cells, diagonals count as steps.
    pub fn grown(self, region: &Region, margin: usize) -> Region {
        let (lattice, Layout { rows, cols, .. }) = (self.touching(), self.layout);
        let mut grown = Mask::blank(rows, cols);
        region.cells().for_each(|cell| grown.set(cell.row * cols + cell.col));
        let spread = |cells: &mut dyn Iterator<Item = Cell>, grown: &mut Mask| {
            let positions = cells.flat_map(|cell| lattice.neighbours(cell)).map(|next| next.row * cols + next.col);
            let mut ring = Vec::new();
            for position in positions {
                if !grown.get(position) {
                    grown.set(position);
                    ring.push(position as u32);
                }
            }
            ring
        };
        let mut ring = if margin > 0 { spread(&mut region.cells(), &mut grown) } else { Vec::new() };
        for _ in 1..margin.min(rows + cols) {
            ring = spread(&mut ring.iter().map(|&at| Cell::new(at as usize / cols, at as usize % cols)), &mut grown);
        }
        grown.into()
    }

    /// The same map, on which any two cells that touch are neighbours, if only at a corner.
    pub(crate) fn touching(self) -> Self {
        if self.is_hex() { self } else { Self { connectivity: Connectivity::Eight, ..self } }
    }

    /// The neighbour rule.
    pub fn connectivity(self) -> Connectivity {
        self.connectivity
    }

    /// Which edges are joined.
    pub fn wrap(self) -> Wrap {
        self.wrap
    }

    /// Whether the cells are square and no edge is joined, so that a neighbour is an index plus a constant.
    #[inline(always)]
    pub fn is_flat(self) -> bool {
        !self.is_hex() && !self.wraps()
    }

    #[inline(always)]
    pub(crate) fn is_hex(self) -> bool {
        crate::IS_FULL && self.connectivity == Connectivity::Hex
    }

    #[inline(always)]
    pub(crate) fn wraps(self) -> bool {
        crate::IS_FULL && self.wrap != Wrap::None
    }

    /// The steps that any row has.
    pub(crate) fn neighbourhood(self) -> Neighbourhood {
        if self.connectivity == Connectivity::Four { Neighbourhood::Four } else { Neighbourhood::Eight }
    }

    /// A bit for each of [`STEPS`] that a cell of this row has. Strict diagonals count.
    #[inline(always)]
    pub(crate) fn steps(self, row: usize) -> u8 {
        if self.is_hex() { HEX_STEPS[row % 2] } else { self.neighbourhood().bits() }
    }

    /// Where any of [`STEPS`] leads, unless that is off the map.
    #[inline(always)]
    pub(crate) fn stepped(self, cell: Cell, step: usize) -> Option<Cell> {
        let along = |at: usize, by: i32, len: usize, is_joined: bool| match at.wrapping_add_signed(by as isize) {
            next if next < len => Some(next),
            next => is_joined.then_some(if next == len { 0 } else { len - 1 }),
        };
        let (down, right) = STEPS[step % 8];
        let row = along(cell.row, down, self.layout.rows, self.wrap.joins_rows())?;
        Some(Cell::new(row, along(cell.col, right, self.layout.cols, self.wrap.joins_columns())?))
    }

    /// For a rimmed index beyond a joined edge, that of the cell which it stands for. Any other stays as it is.
    #[inline(always)]
    pub(crate) fn fold(self, index: usize) -> usize {
        if !self.wraps() {
            return index;
        }
        let Layout { rows, cols, stride } = self.layout;
        let mut folded = index;
        if self.wrap.joins_columns() {
            match (index as u32 % stride as u32) as usize {
                0 => folded += cols,
                col if col > cols => folded -= cols,
                _ => {}
            }
        }
        if self.wrap.joins_rows() {
            if index < stride {
                folded += rows * stride;
            } else if index >= (rows + 1) * stride {
                folded -= rows * stride;
            }
        }
        folded
    }

    /// The rimmed index to which a step with one of the layout's [`offsets`](Layout::offsets) leads.
    #[inline(always)]
    pub(crate) fn next(self, index: usize, offset: usize) -> usize {
        self.fold(index.wrapping_add(offset))
    }

    /// A cell's rimmed index, and those on the rim that stand for it.
    pub(crate) fn images(self, index: usize) -> impl Iterator<Item = usize> {
        let Layout { rows, cols, stride } = self.layout;
        let turns = |by: usize| [0, by, by.wrapping_neg()];
        let shifts =
            turns(rows * stride).into_iter().flat_map(move |down| turns(cols).map(|right| down.wrapping_add(right)));
        let images = shifts.map(move |shift| index.wrapping_add(shift));
        images.filter(move |&image| image < self.layout.len() && self.fold(image) == index)
    }

    /// Copies into the rim beyond each joined edge the entries of the cells which it stands for.
    pub(crate) fn mirror<T: Copy>(self, entries: &mut [T]) {
        if self.wraps() {
            self.layout.rim().for_each(|index| entries[index] = entries[self.fold(index)]);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::grid::step_between;
    use crate::testing::{all_cells, any_lattice, lattice_neighbours, seeds};

    #[test]
    fn steps_lead_to_the_cells_that_touch() {
        for seed in seeds(200) {
            let lattice = any_lattice(&mut fastrand::Rng::with_seed(seed), 7);
            let layout = lattice.layout;
            for cell in all_cells(layout.shape()) {
                let mut found = Vec::from_iter(lattice.neighbours(cell));
                found.sort_unstable();
                assert_eq!(found, lattice_neighbours(lattice, cell), "{lattice:?}");
                let mut near = vec![cell];
                for margin in 0..3 {
                    assert_eq!(Vec::from_iter(lattice.grown(&cell.into(), margin).cells()), near);
                    near.extend(near.clone().into_iter().flat_map(|cell| lattice_neighbours(lattice.touching(), cell)));
                    near.sort_unstable();
                    near.dedup();
                }
                for next in found {
                    let step = step_between(cell, next);
                    assert_eq!(lattice.stepped(next, step ^ 4), Some(cell));
                    let landing = layout.index(cell).wrapping_add(layout.offsets()[step]);
                    assert_eq!(lattice.fold(landing), layout.index(next));
                }
            }
        }
    }
}
