//! A flood, tile by tile (Barnes, "Parallel Priority-Flood depression filling for trillion cell digital elevation models
//! on desktops or clusters", 2016).
//!
//! Upside down, the [basins](super::basins) of a map are those of its pits. Water passes between them at saddles, so
//! Kruskal's algorithm on the saddles alone tells at which level it gets into each.

use super::basins::Basins;
use super::merge_tree::MergeTree;
use super::options::MeltOptions;
use super::order::{NONE, STRETCH};
use super::union_find::root;
use crate::grid::check_cell;
use crate::{Argument, Cell, Error, Raster, Result};

/// How water can cross one tile of a larger map: the answer of [`tile_spills`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileSpills {
    /// The basin of each cell of the tile's top row, bottom row, left column and right column. A cell floods at its own
    /// height or at its basin's level, whichever is higher. Basins are numbered from 1 with no gaps; nodata that
    /// stops water has `None`. Nodata that is sea counts as infinitely low.
    pub edges: [Vec<Option<u32>>; 4],
    /// Two basins, and the level from which water passes between them. Basin 0 is the sea. There is no more than one
    /// spill for each other basin.
    pub spills: Vec<(u32, u32, f64)>,
}

/// The first pass of a flood that works tile by tile: the basins along a tile's edges, and the spill heights among them
/// and the sea.
///
/// Add a spill for each two cells that touch across a seam, at the higher of their heights (water passes corners where
/// land does not); and, unless a sea is given, one from the sea for each cell on the whole map's border, at its height.
/// A basin's level is then the least over its ways to the sea of their highest spill, and [`flood_tile`] finishes each
/// tile. The options are read as there.
pub fn tile_spills(heights: &Raster<'_>, options: &MeltOptions) -> Result<TileSpills> {
    let tile = Tile::new(heights, &[], options)?;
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
/// [`MeltOptions::sea`], which may be empty here, or else from nodata; but not from beyond the tile's border. Of the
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
    let Tile { mut depths, basins, spills } = Tile::new(heights, inlets, options)?;
    let mut tree = MergeTree::new(basins.summits);
    for (nth, &(_, [one, other])) in spills.iter().enumerate() {
        tree.join(one, other, (spills.len() - nth) as u32);
        if nth % STRETCH == 0 {
            options.control.report(0.9)?;
        }
    }
    let mut ranks = vec![0; basins.summits];
    tree.reach([(0, u32::MAX)].into_iter(), &mut ranks).into_iter().for_each(|(pit, rank)| ranks[pit as usize] = rank);
    let level = |rank: u32| spills.get(spills.len().wrapping_sub(rank as usize)).map_or(f64::INFINITY, |spill| spill.0);
    let levels = Vec::from_iter(tree.joined_until(&ranks).map(level));
    for (position, depth) in depths.iter_mut().enumerate() {
        *depth = levels[basins.label(position).summit() as usize].max(-*depth) + 0.0;
    }
    heights.nodata().positions().for_each(|position| depths[position] = f64::NAN);
    Raster::new(heights.rows(), heights.cols(), depths)
}

struct Tile {
    /// The heights upside down, with NaN where water cannot go.
    depths: Vec<f64>,
    basins: Basins,
    /// By rising level, between two pits. Pit 0 is the sea.
    spills: Vec<(f64, [u32; 2])>,
}

impl Tile {
    fn new(heights: &Raster<'_>, inlets: &[(Cell, f64)], options: &MeltOptions) -> Result<Self> {
        let (shape @ (rows, cols), control) = (heights.shape(), &options.control);
        check(inlets, shape, options)?;
        let bytes_in_use = heights.bytes() + 13 * (rows * cols) as u64;
        control.check_memory(bytes_in_use + 5 * (rows * cols) as u64)?;
        let given = options.sea.as_ref().map(|sea| sea.to_mask(rows, cols)).transpose()?;
        let sea = given.as_deref().unwrap_or(heights.nodata());
        let mut depths = heights.to_f64();
        depths.iter_mut().for_each(|depth| *depth = -*depth);
        sea.intersection(heights.nodata()).positions().for_each(|position| depths[position] = f64::INFINITY);
        let basins = Basins::new(&depths, |depth| !depth.is_nan(), shape, options.neighbourhood().dual(), control)?;

        let saddles = || (0..depths.len()).filter(|&position| basins.label(position).is_saddle());
        let bytes = 56 * basins.summits as u64 + 20 * saddles().count() as u64;
        control.check_growth(bytes_in_use + bytes, "the tile has very many pits")?;
        let mut entries = vec![f64::INFINITY; basins.summits];
        let inlets = inlets.iter().map(|&(cell, level)| (cell.row * cols + cell.col, level));
        for (position, level) in inlets.chain(sea.positions().map(|position| (position, f64::NEG_INFINITY))) {
            let entry = &mut entries[basins.label(position).summit() as usize];
            *entry = entry.min(level.max(-depths[position]));
        }
        let mut spills = Vec::from_iter((0..).zip(entries).skip(1).map(|(pit, level)| (level, [0, pit])));
        spills.retain(|&(level, _)| level < f64::INFINITY);
        for position in saddles() {
            let [first, others @ ..] = basins.arms(position);
            spills.extend(others.into_iter().filter(|&pit| pit != first).map(|pit| (-depths[position], [first, pit])));
        }
        control.report(0.7)?;
        spills.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
        Ok(Self { depths, basins, spills })
    }
}

fn check(inlets: &[(Cell, f64)], shape: (usize, usize), options: &MeltOptions) -> Result<()> {
    for &(cell, level) in inlets {
        check_cell(cell, shape).map_err(|error| error.about(Argument::Sea))?;
        if level.is_nan() {
            let message = format!("the level of the inlet at {cell} must be a number, not NaN");
            return Err(Error::invalid(Argument::Sea, message).at(cell));
        }
    }
    options.sea.as_ref().map_or(Ok(()), |sea| sea.check(shape, Argument::Sea))
}
