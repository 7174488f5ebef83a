//! A flood, tile by tile (Barnes, "Parallel Priority-Flood depression filling for trillion cell digital elevation models
//! on desktops or clusters", 2016).
//!
//! Upside down, the [basins](super::basins) of a tile are those of its pits. Water passes between them at saddles, so
//! Kruskal's algorithm on the saddles alone tells at which level it gets from one edge cell to another.

use super::basins::Basins;
use super::flood::Flood;
use super::options::MeltOptions;
use super::order::{NONE, STRETCH};
use crate::grid::check_cell;
use crate::union_find::root;
use crate::{Argument, Cell, Control, Error, Raster, Result};

/// How water can cross one tile of a larger map: the answer of [`tile_spills`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileSpills {
    /// The basin of each cell of the tile's top row, bottom row, left column and right column. A cell floods at its own
    /// height or at its basin's level, whichever is higher. Basins are numbered from 1 with no gaps; nodata that
    /// stops water has `None`. Other nodata counts as infinitely low.
    pub edges: [Vec<Option<u32>>; 4],
    /// Two basins, and the level from which water passes between them. Basin 0 is the sea. There is no more than one
    /// spill for each other basin.
    pub spills: Vec<(u32, u32, f64)>,
}

/// The first pass of a flood that works tile by tile: the basins along a tile's edges, and the spill heights among them
/// and the sea.
///
/// Add a spill for each two cells that touch across a seam, at the higher of their heights (water passes corners where
/// land does not); and, unless a sea is given, one from the sea for each cell of the whole map's border at which
/// [water enters](crate::Rule::Flood), at its height.
/// A basin's level is then the least over its ways to the sea of their highest spill, and [`flood_tile`] finishes each
/// tile. The options are read as there.
pub fn tile_spills(heights: &Raster<'_>, options: &MeltOptions) -> Result<TileSpills> {
    let tile = Pits::new(&flood(heights, &[], options)?, &options.control.clone().holding(heights.bytes()))?;
    let (rows, cols) = heights.shape();
    // The number of some edge basin in each tree of the union-find.
    let (mut numbers, mut count) = (vec![NONE; tile.basins.summits], 0);
    numbers[0] = 0;
    let mut number = |position| {
        let pit = tile.basins.label(position).summit() as usize;
        if numbers[pit] == NONE {
            count += 1;
            numbers[pit] = count;
        }
        (pit != 0).then_some(numbers[pit])
    };
    let sides = [(0, 1, cols), ((rows - 1) * cols, 1, cols), (0, cols, rows), (cols - 1, cols, rows)];
    let edges = sides.map(|(first, step, len)| (0..len).map(|nth| number(first + nth * step)).collect());
    let (mut parents, mut spills) = (Vec::from_iter(0..numbers.len() as u32), Vec::new());
    for (nth, &(level, ends)) in tile.spills.iter().enumerate() {
        let [one, other] = ends.map(|pit| root(&mut parents, pit) as usize);
        if one != other {
            let (kept, below) = if numbers[one] <= numbers[other] { (one, other) } else { (other, one) };
            parents[below] = kept as u32;
            spills.extend((numbers[below] != NONE).then_some((numbers[kept], numbers[below], level)));
        }
        if nth % STRETCH == 0 {
            options.control.report(0.9)?;
        }
    }
    Ok(TileSpills { edges, spills })
}

/// Only the loss times of a flood, as `f64`, for one tile of a larger map: `inf` for never, and NaN for nodata.
///
/// Water enters each cell of `inlets` once it has risen to that level. It also comes from
/// [`MeltOptions::sea`], which may be empty here; with none, it crosses nodata freely. Of the
/// other options only the connectivity and the control count. [`tile_spills`] leads to the inlets' levels.
///
/// ```
/// use gridcleave::{Cell, MeltOptions, Raster, flood_tile};
///
/// let heights = Raster::new(1, 4, vec![1, 0, 5, 2])?;
/// let loss = flood_tile(&heights, &[(Cell::new(0, 0), 3.0)], &MeltOptions::default())?;
/// assert_eq!(loss.to_f64(), [3.0, 3.0, 5.0, 5.0]);
/// # Ok::<(), gridcleave::Error>(())
/// ```
#[doc(alias("fill depressions", "priority flood"))]
pub fn flood_tile(heights: &Raster<'_>, inlets: &[(Cell, f64)], options: &MeltOptions) -> Result<Raster<'static>> {
    let control = options.control.clone().holding(heights.bytes());
    Raster::new(heights.rows(), heights.cols(), flood(heights, inlets, options)?.levels::<f64>(&control)?)
}

/// The graph of a tile's depressions.
struct Pits {
    basins: Basins,
    /// By rising level, between two pits. Pit 0 is the sea.
    spills: Vec<(f64, [u32; 2])>,
}

impl Pits {
    fn new(flood: &Flood<'_>, control: &Control) -> Result<Self> {
        let (rows, cols) = flood.heights.shape();
        let bytes_in_use = 13 * (rows * cols) as u64;
        control.check_memory(bytes_in_use + 5 * (rows * cols) as u64)?;
        let mut depths = flood.heights.to_f64();
        depths.iter_mut().for_each(|depth| *depth = 0.0 - *depth);
        flood.crossed.positions().for_each(|position| depths[position] = f64::INFINITY);
        let basins = Basins::new(&depths, |depth| !depth.is_nan(), flood.adjacency.clone(), control)?;

        let saddles = || (0..depths.len()).filter(|&position| basins.label(position).is_saddle());
        let bytes = 56 * basins.summits as u64 + 20 * saddles().count() as u64;
        control.check_growth(bytes_in_use + bytes, "the land has very many pits")?;
        let mut entries = vec![f64::INFINITY; basins.summits];
        for (cell, level) in flood.entries() {
            let entry = &mut entries[basins.label(cell.row * cols + cell.col).summit() as usize];
            *entry = entry.min(level);
        }
        let mut spills = Vec::from_iter((0..).zip(entries).skip(1).map(|(pit, level)| (level, [0, pit])));
        spills.retain(|&(level, _)| level < f64::INFINITY);
        for position in saddles() {
            let [first, others @ ..] = basins.arms(position);
            spills.extend(others.into_iter().filter(|&pit| pit != first).map(|pit| (-depths[position], [first, pit])));
        }
        control.report(0.3)?;
        spills.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
        Ok(Self { basins, spills })
    }
}

fn flood<'a>(heights: &'a Raster<'a>, inlets: &'a [(Cell, f64)], options: &MeltOptions) -> Result<Flood<'a>> {
    check(inlets, heights.shape(), options)?;
    options.control.check_memory(heights.bytes() + 8 * (heights.rows() * heights.cols()) as u64)?;
    Ok(Flood { inlets, ..Flood::new(heights, options)? })
}

fn check(inlets: &[(Cell, f64)], shape: (usize, usize), options: &MeltOptions) -> Result<()> {
    if !options.land(shape)?.lattice.is_flat() {
        return Err(Error::invalid(Argument::Connectivity, "a tile is flat and has square cells"));
    }
    for &(cell, level) in inlets {
        check_cell(cell, shape).map_err(|error| error.about(Argument::Sea))?;
        if level.is_nan() {
            let message = format!("the level of the inlet at {cell} must be a number, not NaN");
            return Err(Error::invalid(Argument::Sea, message).at(cell));
        }
    }
    options.sea.as_ref().map_or(Ok(()), |sea| sea.check(shape, Argument::Sea))
}
