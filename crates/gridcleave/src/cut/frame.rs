//! The map in a frame, as the engines see it.
//!
//! The frame's innermost ring is the outside: a target like any other if it is the target, and else a wall. Its other
//! rings are walls. Cells go by their index in the framed map, in masks as in arrays.
//!
//! Hexagons are *sheared*: every second row starts one entry further left, which makes each of their six neighbours an
//! index plus a constant. Beyond a joined edge the frame is unused, and a step that lands there is folded back.

use super::spread::{dilated, flooded};
use crate::grid::{Layout, Neighbourhood, STEPS};
use crate::{Cell, Connectivity, Error, ErrorKind, IS_FULL, Mask, Result, Terrain, Wrap};

#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// Its own rim is the frame's outermost ring, or else padding.
    pub(super) layout: Layout,
    /// The number of rings: 2 or more, and even.
    pub(super) margin: usize,
    /// The steps that movers take.
    pub(super) neighbourhood: Neighbourhood,
    pub(super) wrap: Wrap,
    shape: (usize, usize),
    /// The padding before the first row, which leaves room to shear the others.
    lead: usize,
}

impl Frame {
    pub(super) fn new(terrain: &Terrain, connectivity: Connectivity, margin: usize) -> Result<Self> {
        let neighbourhood = if terrain.lattice.is_hex() { Neighbourhood::Six } else { Neighbourhood::of(connectivity) };
        let (layout, wrap) = (terrain.layout, terrain.wrap());
        // Where the outside is no whole ring, a chain needs room to pass behind it.
        let margin = if terrain.lattice.wraps() { margin.max(4) } else { margin };
        Self { layout, margin, neighbourhood, wrap, shape: (0, 0), lead: 0 }.resized(terrain.rows(), terrain.cols())
    }

    /// A like frame round a map of this shape.
    pub(super) fn resized(self, rows: usize, cols: usize) -> Result<Self> {
        let (height, width) = (rows + 2 * self.margin, cols + 2 * self.margin);
        // Where that padding would double the map, rows run on from one line of the array into the next instead.
        let lead = if self.is_hex() && height / 2 <= width { height / 2 } else { 0 };
        let too_large =
            || Error::new(ErrorKind::TooLarge, format!("a map of {rows}×{cols} is too large to cut; crop it"));
        // The engines number two nodes for each framed cell.
        let layout = Layout::new(height - 2, width + lead + usize::from(self.is_hex()) - 2).ok();
        let layout = layout.filter(|layout| layout.len() < 1 << 31).ok_or_else(too_large)?;
        Ok(Self { layout, shape: (rows, cols), lead, ..self })
    }

    #[inline(always)]
    pub(super) fn is_hex(self) -> bool {
        IS_FULL && self.neighbourhood == Neighbourhood::Six
    }

    #[inline(always)]
    pub(super) fn wraps(self) -> bool {
        IS_FULL && self.wrap != Wrap::None
    }

    /// Whether the array is a drawing of the map in the plane.
    pub(super) fn is_plane(self) -> bool {
        !self.wraps() && (!self.is_hex() || self.lead > 0)
    }

    /// Whether it is one of a cylinder, which is planar too.
    pub(super) fn is_cylinder(self) -> bool {
        self.wrap == Wrap::X && !self.is_hex()
    }

    /// The shape of the map within.
    pub(super) fn shape(self) -> (usize, usize) {
        self.shape
    }

    pub(super) fn blank(self) -> Mask {
        Mask::blank(self.layout.rows + 2, self.layout.stride)
    }

    /// The map's cells, with this many rings of the frame along the edges that are not joined.
    pub(super) fn within(self, rings: usize) -> Mask {
        let span = |len: usize, is_joined: bool| {
            let rings = if is_joined { 0 } else { rings };
            self.margin - rings..self.margin + len + rings
        };
        let (cols, mut cells) = (span(self.shape.1, self.wrap.joins_columns()), self.blank());
        for row in span(self.shape.0, self.wrap.joins_rows()) {
            cells.fill(self.start(row) + cols.start..self.start(row) + cols.end);
        }
        cells
    }

    /// The innermost ring.
    pub(super) fn outside(self) -> Mask {
        self.within(1).without(&self.within(0))
    }

    /// A mask of the map as a mask of the framed map.
    pub(super) fn framed(self, mask: &Mask) -> Mask {
        let ((rows, cols), mut framed) = (self.shape, self.blank());
        (0..rows).for_each(|row| framed.add_from(mask, row * cols, self.index(Cell::new(row, 0)), cols));
        framed
    }

    pub(super) fn unframed(self, framed: &Mask) -> Mask {
        let (rows, cols) = self.shape;
        let mut mask = Mask::blank(rows, cols);
        (0..rows).for_each(|row| mask.add_from(framed, self.index(Cell::new(row, 0)), row * cols, cols));
        mask
    }

    /// The index at which a row begins, counted from the frame's top.
    #[inline(always)]
    fn start(self, row: usize) -> usize {
        row * self.layout.stride + self.lead - if self.is_hex() { row / 2 } else { 0 }
    }

    pub(super) fn index(self, cell: Cell) -> usize {
        self.start(cell.row + self.margin) + cell.col + self.margin
    }

    /// The row and column of an index in the array.
    #[inline(always)]
    pub(super) fn place(self, index: usize) -> (usize, usize) {
        let (index, stride) = (index as u32, self.layout.stride as u32);
        ((index / stride) as usize, (index % stride) as usize)
    }

    /// The row and column of an index on the map, counted from the frame's corner.
    #[inline(always)]
    pub(super) fn coordinates(self, index: usize) -> (usize, usize) {
        if !self.is_hex() {
            return self.place(index);
        }
        let row = 2 * (index - self.lead) / (2 * self.layout.stride - 1);
        (row, index - self.start(row))
    }

    /// The map's cell at this index; `None` in the frame.
    #[inline]
    pub(super) fn cell(self, index: usize) -> Option<Cell> {
        let ((row, col), (rows, cols)) = (self.coordinates(index), self.shape);
        let cell = Cell::new(row.wrapping_sub(self.margin), col.wrapping_sub(self.margin));
        (cell.row < rows && cell.col < cols).then_some(cell)
    }

    pub(super) fn cells(self, indices: impl IntoIterator<Item = usize>) -> Vec<Cell> {
        indices.into_iter().filter_map(|index| self.cell(index)).collect()
    }

    /// Whether an index is in the map's first or last column.
    #[inline(always)]
    pub(super) fn is_at_side(self, index: usize) -> bool {
        let col = self.coordinates(index).1;
        col == self.margin || col + 1 == self.margin + self.shape.1
    }

    /// Where one of [`STEPS`] leads.
    #[inline(always)]
    pub(super) fn step(self, index: usize, step: usize) -> usize {
        let next = self.landing(index, step);
        if self.wraps() { self.fold(next) } else { next }
    }

    /// Where it would lead if no edge were joined.
    #[inline(always)]
    pub(super) fn landing(self, index: usize, step: usize) -> usize {
        let (down, right) = STEPS[step % 8];
        index.wrapping_add_signed(down as isize * self.layout.stride as isize + right as isize)
    }

    /// For an index just beyond a joined edge, that of the cell which it stands for. Any other stays as it is.
    pub(super) fn fold(self, index: usize) -> usize {
        let along = |at: usize, len: usize, is_joined: bool| match at + 1 {
            next if is_joined && next == self.margin => at + len,
            next if is_joined && next == self.margin + len + 1 => at - len,
            _ => at,
        };
        let ((row, col), (rows, cols)) = (self.coordinates(index), self.shape);
        self.start(along(row, rows, self.wrap.joins_rows())) + along(col, cols, self.wrap.joins_columns())
    }

    /// Both ends of each of these steps that crosses a joined edge, in both orders.
    pub(super) fn seam(self, neighbourhood: Neighbourhood) -> Vec<[usize; 2]> {
        let mut pairs = Vec::new();
        if !self.wraps() {
            return pairs;
        }
        let Self { margin, shape: (rows, cols), .. } = self;
        let last_col = (0..rows + 2 * margin).map(|row| self.start(row) + margin + cols - 1);
        let last_row = (0..cols + 2 * margin).map(|col| self.start(margin + rows - 1) + col);
        let last_row = last_row.filter(|_| self.wrap.joins_rows());
        for index in last_col.filter(|_| self.wrap.joins_columns()).chain(last_row) {
            let landings = neighbourhood.steps().map(|step| self.landing(index, step));
            for landing in landings.filter(|&landing| landing < self.start(rows + 2 * margin - 1) + cols + 2 * margin) {
                let next = self.fold(landing);
                pairs.extend([[index, next], [next, index]].into_iter().filter(|_| next != landing));
            }
        }
        pairs
    }

    /// The passable cells that a mover reaches from the seeds.
    pub(super) fn reach(self, seeds: &Mask, passable: &Mask) -> Mask {
        self.reach_by(self.neighbourhood, seeds, passable)
    }

    pub(super) fn reach_by(self, neighbourhood: Neighbourhood, seeds: &Mask, passable: &Mask) -> Mask {
        flooded(seeds, passable, neighbourhood, &self.seam(neighbourhood))
    }

    /// The cells, and all that a mover reaches from them in one step.
    pub(super) fn around(self, cells: &Mask) -> Mask {
        self.around_by(self.neighbourhood, cells)
    }

    pub(super) fn around_by(self, neighbourhood: Neighbourhood, cells: &Mask) -> Mask {
        let mut around = dilated(cells, neighbourhood);
        self.seam(neighbourhood).into_iter().filter(|&[from, _]| cells.get(from)).for_each(|[_, to]| around.set(to));
        around
    }
}
