//! When and where a shrinking land mass falls apart.
//!
//! A rule turns heights into [`loss`] times. The [`tree`] follows from those alone: [`sort`] orders the cells, [`basins`]
//! shrinks the map to its summits and saddles, and [`history`] finds every split in one union-find pass, which stops at
//! each of the [`levels`] and leaves a [`merge_tree`] for the [`sites`].

mod adjacency;
mod answer;
mod basins;
mod check;
mod depth;
mod exposure;
mod flood;
mod history;
mod levels;
mod loss;
mod merge_tree;
mod options;
mod order;
mod pieces;
#[cfg(feature = "serde")]
mod restore;
mod sites;
mod sort;
mod span;
#[cfg(test)]
mod tests;
mod tiles;
mod tree;
mod water;

use std::sync::OnceLock;

pub use answer::{Cause, Melt, MeltLevel, MeltPair, MeltSite, MeltStatus, Moment, Parting, Piece};
pub use depth::depth_at;
pub use options::{MeltOptions, Rule};
pub use pieces::pieces_at;
#[cfg(feature = "serde")]
pub use restore::Findings;
use span::Span;
pub use tiles::{TileSpills, flood_tile, tile_spills};
use tree::Tree;

use crate::{Raster, Result};

/// Tells when and where land of these heights falls apart. Times are exact, and the running time is about linear in
/// the cells, whatever the heights. If the heights are `f32`, every time that is given is first rounded to that type.
///
/// ```
/// use gridcleave::{Cell, MeltOptions, Raster, melt};
///
/// let heights = Raster::new(3, 5, vec![0, 0, 0, 0, 0,
///                                      0, 4, 2, 4, 0,
///                                      0, 0, 0, 0, 0])?;
/// let story = melt(&heights, &MeltOptions::default())?;
/// assert_eq!(story.first_split(), Some(1.0));
/// assert_eq!(story.piece(1).unwrap().neck, Some(Cell::new(1, 2)));
/// # Ok::<(), gridcleave::Error>(())
/// ```
#[doc(alias("connected components", "merge tree", "max-tree", "component tree"))]
pub fn melt(heights: &Raster<'_>, options: &MeltOptions) -> Result<Melt> {
    let span = Span::new(heights, options);
    check::options(options, heights, span)?;
    let is_lazy = options.lazy && options.levels.is_empty() && !options.has_regions() && !options.piece_loss;
    if !is_lazy {
        options.control.check_memory(heights.bytes() + Tree::bytes(heights.rows() * heights.cols(), 4, options))?;
    }
    let melt = Melt {
        loss: loss::times(heights, span.start, options)?,
        options: options.rules(),
        span,
        tree: OnceLock::new(),
    };
    if !is_lazy {
        let options = options.clone().control(options.control.clone().holding(heights.bytes()));
        _ = melt.tree.set(Tree::new(&melt.loss, span, &options)?);
    }
    Ok(melt)
}
