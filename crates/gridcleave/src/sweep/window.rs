//! Where the tiles lie, and how they are read off the map.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::plane::{Float, Plane, SIDE, Vector, each_vector, load, store};
use crate::grid::Layout;
use crate::{Cell, Lattice, Mask};

/// The side of a tile. It is even, so that the same lines of every tile are a hex map's odd rows.
const INNER: usize = SIDE - 2;

/// A map's tiles, numbered row after row. The last ones may be narrower.
#[derive(Clone, Copy)]
pub(crate) struct Tiling {
    cells: Lattice,
    tiles: Lattice,
}

impl Tiling {
    /// The rows of a tile.
    pub(crate) const ROWS: usize = INNER;

    pub(crate) fn new(cells: Lattice) -> Self {
        let (rows, cols) = (cells.layout.rows.div_ceil(INNER), cells.layout.cols.div_ceil(INNER));
        Self { cells, tiles: Lattice { layout: Layout { rows, cols, stride: cols + 2 }, ..cells } }
    }

    pub(super) fn len(self) -> usize {
        self.tiles.layout.rows * self.tiles.layout.cols
    }

    /// The tiles of a row of them.
    pub(crate) fn band(self, band: usize) -> Range<usize> {
        band * self.tiles.layout.cols..(band + 1) * self.tiles.layout.cols
    }

    #[inline(always)]
    pub(super) fn position(self, cell: Cell) -> usize {
        cell.row * self.cells.layout.cols + cell.col
    }

    #[inline(always)]
    pub(super) fn tile_of(self, cell: Cell) -> usize {
        cell.row / INNER * self.tiles.layout.cols + cell.col / INNER
    }

    /// The tile that each of [`STEPS`](crate::grid::STEPS) leads to. Across a seam, that may be the same one.
    #[inline]
    pub(super) fn around(self, tile: usize) -> [Option<u32>; 8] {
        let (place, cols) = (self.place(tile), self.tiles.layout.cols);
        std::array::from_fn(|step| self.tiles.stepped(place, step).map(|next| (next.row * cols + next.col) as u32))
    }

    fn place(self, tile: usize) -> Cell {
        let (tile, cols) = (tile as u32, self.tiles.layout.cols as u32);
        Cell::new((tile / cols) as usize, (tile % cols) as usize)
    }

    #[inline]
    pub(crate) fn window(self, tile: usize) -> Window {
        let (place, Lattice { layout, wrap, .. }) = (self.place(tile), self.cells);
        Window {
            rows: Extent::new(place.row, layout.rows, wrap.joins_rows()),
            cols: Extent::new(place.col, layout.cols, wrap.joins_columns()),
            layout,
        }
    }
}

/// The rows of a tile and its halo, or the columns.
pub(crate) struct Extent {
    /// The tile's own, which are its lines from 1 on.
    pub(crate) own: Range<usize>,
    before: Option<usize>,
    after: Option<usize>,
}

impl Extent {
    #[inline(always)]
    fn new(nth: usize, len: usize, is_joined: bool) -> Self {
        let own = nth * INNER..len.min((nth + 1) * INNER);
        let before = own.start.checked_sub(1).or(is_joined.then_some(len - 1));
        let after = if own.end < len { Some(own.end) } else { is_joined.then_some(0) };
        Self { own, before, after }
    }

    /// The row or column of this line, unless it is off the map.
    #[inline(always)]
    pub(crate) fn at(&self, line: usize) -> Option<usize> {
        match line {
            0 => self.before,
            _ if line <= self.own.len() => Some(self.own.start + line - 1),
            _ => self.after.filter(|_| line == self.last()),
        }
    }

    /// The line of the halo that follows the tile.
    #[inline(always)]
    pub(super) fn last(&self) -> usize {
        self.own.len() + 1
    }

    /// A bit for each of the tile's own lines.
    #[inline(always)]
    pub(super) fn own_bits(&self) -> u32 {
        (1 << self.last()) - 2
    }

    /// Whether its lines are all there, and follow each other on the map.
    #[inline(always)]
    fn is_whole(&self) -> bool {
        self.own.start > 0 && self.after == Some(self.own.start + INNER)
    }
}

/// A tile and its halo.
pub(crate) struct Window {
    pub(crate) rows: Extent,
    pub(crate) cols: Extent,
    layout: Layout,
}

impl Window {
    /// Reads an array that goes row after row. Cells off the map get the value `off`.
    #[inline(always)]
    pub(crate) fn read<U: Copy, T: Float>(&self, entries: &[U], convert: impl Fn(U) -> T, off: T, to: &mut Plane<T>) {
        self.gather(|row, cols| &entries[row * self.layout.cols..][cols], convert, off, to);
    }

    /// Likewise, a rimmed array.
    #[inline(always)]
    pub(crate) fn read_rimmed<U: Copy>(&self, entries: &[U], convert: impl Fn(U) -> f64, to: &mut Plane<f64>) {
        self.gather(|row, cols| &entries[self.layout.row(row).start..][cols], convert, 0.0, to);
    }

    /// Asks `run` only for cells of the window.
    #[inline(always)]
    pub(super) fn gather<'a, U: Copy + 'a, T: Float>(
        &self,
        run: impl Fn(usize, Range<usize>) -> &'a [U],
        convert: impl Fn(U) -> T,
        off: T,
        to: &mut Plane<T>,
    ) {
        let Extent { ref own, before, after } = self.cols;
        for line in 0..SIDE {
            let lanes = &mut to[line];
            let Some(row) = self.rows.at(line) else {
                *lanes = [off; SIDE];
                continue;
            };
            if self.cols.is_whole() {
                let entries: &[U; SIDE] = run(row, own.start - 1..own.end + 1).first_chunk().expect("a whole line");
                // A copy tells the compiler that the two do not overlap, but in WebAssembly it is a call.
                #[cfg(not(target_family = "wasm"))]
                let entries = *entries;
                for lane in 0..SIDE {
                    lanes[lane] = convert(entries[lane]);
                }
                continue;
            }
            *lanes = [off; SIDE];
            lanes[1..].iter_mut().zip(run(row, own.clone())).for_each(|(lane, &entry)| *lane = convert(entry));
            for (lane, col) in [(0, before), (self.cols.last(), after)] {
                lanes[lane] = col.map_or(off, |col| convert(run(row, col..col + 1)[0]));
            }
        }
    }

    /// A bit for each lane of this row of the window that is in the mask.
    #[inline(always)]
    fn bits(&self, mask: &Mask, line: usize) -> u32 {
        let Some(first) = self.rows.at(line).map(|row| row * self.layout.cols) else { return 0 };
        let Extent { ref own, before, after } = self.cols;
        if self.cols.is_whole() {
            return mask.window(first + own.start - 1) as u32;
        }
        let bit = |col: Option<usize>| u32::from(col.is_some_and(|col| mask.get(first + col)));
        (mask.window(first + own.start) << 1) as u32 & self.cols.own_bits()
            | bit(before)
            | bit(after) << self.cols.last()
    }

    /// Gives a value to the cells of the mask or, unless `is_inside`, to all others, on the map or off it.
    #[inline(always)]
    pub(crate) fn fill<T: Float, S: Simd>(&self, simd: S, mask: &Mask, is_inside: bool, value: T, to: &mut Plane<T>) {
        let value = Vector::<T, S>::splat(simd, value);
        for line in 0..SIDE {
            let bits = if is_inside { self.bits(mask, line) } else { !self.bits(mask, line) };
            if bits == 0 {
                continue;
            }
            each_vector::<T, S>(
                #[inline(always)]
                |lane| {
                    let chosen = <Vector<T, S> as SimdBase<S>>::Mask::from_bitmask(simd, (bits >> lane).into());
                    store(simd, chosen.select(value, load(simd, &to[line], lane)), &mut to[line], lane);
                },
            );
        }
    }
}
