//! What a melt answers.

use std::sync::OnceLock;

use super::history::PieceRow;
use super::options::{MeltOptions, Rule};
use super::order::{NONE, Times};
use super::span::Span;
use super::tree::Tree;
use crate::grid::named;
use crate::{Cell, Connectivity, Control, Raster, Result};

/// How the story goes. As text: `splits`, `holds` or `vanishes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MeltStatus {
    /// Some piece becomes two or more.
    Splits,
    /// No piece splits, and one is left for ever.
    Holds,
    /// No piece splits, and none is left.
    Vanishes,
}

named!(MeltStatus, "melt status": Splits = "splits", Holds = "holds", Vanishes = "vanishes");

/// Why two regions are parted. As text: `neck`, `source_lost`, `target_lost` or `apart`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// Both still have land, but the land between them is gone.
    Neck,
    /// No cell of the source is land any more. This wins where both regions go at once.
    SourceLost,
    /// No cell of the target is land any more.
    TargetLost,
    /// No land joins them at the start.
    Apart,
}

named!(Cause, "cause": Neck = "neck", SourceLost = "source_lost", TargetLost = "target_lost", Apart = "apart");

/// When two regions part, and where.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Parting {
    /// The first time, from the start on, at which no land joins them.
    pub time: f64,
    /// A cell, lost at that time, of a path that joined them until then; `None` if they start apart.
    pub neck: Option<Cell>,
    /// Why they part.
    pub cause: Cause,
}

/// A row of the timeline: the state from its time on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Moment {
    /// The start, or a time at which a piece splits or the number of pieces changes.
    pub time: f64,
    /// The number of pieces.
    pub pieces: usize,
    /// The cells in all pieces.
    pub area: usize,
    /// The cells in the largest piece.
    pub largest: usize,
}

/// A row of the lineage: one piece, from its birth to its end. Shedding crumbs ends no piece.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Piece {
    /// Its place in the lineage, which is ordered by birth and then by `cell`.
    pub id: usize,
    /// The piece that it split from; `None` if it was there at the start.
    pub parent: Option<usize>,
    /// The start, or the time of its parent's split.
    pub born: f64,
    /// When it splits or falls below the least size; `None` for never.
    pub ended: Option<f64>,
    /// Its number of cells at birth.
    pub area: usize,
    /// Its first cell at birth, by row and then column.
    pub cell: Cell,
    /// A cell lost in its parent's split that touched it, on the way to its largest sibling.
    pub neck: Option<Cell>,
}

/// A row of the table of [levels](crate::MeltOptions::levels): the state at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct MeltLevel {
    /// The time, as it was given.
    pub time: f64,
    /// The number of pieces.
    pub pieces: usize,
    /// The cells in all pieces.
    pub area: usize,
    /// The cells in the largest piece.
    pub largest: usize,
    /// The cells that were land at the start and no longer are, whether or not they were in a piece.
    pub lost: usize,
}

/// What becomes of one of the [sites](crate::MeltOptions::sites).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct MeltSite {
    /// The first time, from the start on, at which none of it is land; `None` for never.
    pub lost: Option<f64>,
    /// When it parts from the [target](crate::MeltOptions::target); `None` if it never does, or there is no target.
    pub parting: Option<Parting>,
}

/// Two of the [sites](crate::MeltOptions::sites), by their places in the list.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct MeltPair {
    /// The earlier site, which is the source.
    pub from: usize,
    /// The later site, which is the target.
    pub to: usize,
    /// When they part; `None` for never.
    pub parting: Option<Parting>,
}

/// What a melt tells of regions and cells.
#[derive(Clone, Debug, Default)]
pub(super) struct Fates {
    pub(super) parting: Option<Parting>,
    pub(super) sites: Vec<MeltSite>,
    pub(super) pairs: Vec<MeltPair>,
    pub(super) isolation: Option<Raster<'static>>,
    pub(super) piece_loss: Option<Raster<'static>>,
}

/// The answer of [`melt`](crate::melt()).
#[derive(Clone, Debug)]
pub struct Melt {
    pub(super) loss: Raster<'static>,
    /// Without their questions.
    pub(super) options: MeltOptions,
    pub(super) span: Span,
    pub(super) tree: OnceLock<Tree>,
}

impl Melt {
    /// Makes the merge tree of a [lazy](MeltOptions::lazy) melt under these limits, unless it has one. Otherwise the
    /// first call that needs it does so, with no limits.
    pub fn make_tree(&self, control: &Control) -> Result<()> {
        if self.tree.get().is_none() {
            _ = self.tree.set(Tree::new(&self.loss, self.span, &self.options.clone().control(control.clone()))?);
        }
        Ok(())
    }

    fn tree(&self) -> &Tree {
        self.tree.get_or_init(|| Tree::new(&self.loss, self.span, &self.options).expect("no limit can stop it"))
    }

    /// A lazy melt was asked about no region, so this makes no tree.
    fn fates(&self) -> Option<&Fates> {
        self.tree.get().map(|tree| &tree.fates)
    }

    /// How the story goes.
    pub fn status(&self) -> MeltStatus {
        if self.first_split().is_some() {
            MeltStatus::Splits
        } else if self.lineage().any(|piece| piece.ended.is_none()) {
            MeltStatus::Holds
        } else {
            MeltStatus::Vanishes
        }
    }

    /// The earliest time after the start at which one piece becomes two or more.
    pub fn first_split(&self) -> Option<f64> {
        self.lineage().find(|piece| piece.parent.is_some()).map(|piece| piece.born)
    }

    /// A row for the start, and for each later time at which a piece splits or the number of pieces changes.
    pub fn timeline(&self) -> impl ExactSizeIterator<Item = Moment> + DoubleEndedIterator + Clone + '_ {
        self.tree().story.timeline.iter().map(|row| Moment {
            time: self.time(row.at).unwrap_or(self.span.start),
            pieces: row.pieces as usize,
            area: row.area as usize,
            largest: row.largest as usize,
        })
    }

    /// Every piece, by rising `id`.
    pub fn lineage(&self) -> impl ExactSizeIterator<Item = Piece> + DoubleEndedIterator + Clone + '_ {
        let lineage = &self.tree().story.lineage;
        lineage.iter().enumerate().map(move |(id, row)| {
            // Times lie all over the map, so those of a later row are loaded early.
            let soon = lineage.get(id + 16).unwrap_or(row);
            [soon.neck, soon.ended].into_iter().for_each(|at| Times::of(&self.loss).prefetch(at as usize));
            self.unpack(id, row)
        })
    }

    /// The piece with this `id`.
    pub fn piece(&self, id: usize) -> Option<Piece> {
        self.tree().story.lineage.get(id).map(|row| self.unpack(id, row))
    }

    /// When the regions of [`MeltOptions::between`](crate::MeltOptions::between) part; `None` if they never do, or
    /// none were given.
    pub fn parting(&self) -> Option<Parting> {
        self.fates()?.parting
    }

    /// A row for each of [`MeltOptions::levels`](crate::MeltOptions::levels), in their order, but for those after
    /// [`Melt::until`].
    pub fn levels(&self) -> &[MeltLevel] {
        self.tree.get().map_or(&[], |tree| &tree.levels)
    }

    /// A row for each of [`MeltOptions::sites`](crate::MeltOptions::sites), in their order.
    pub fn sites(&self) -> &[MeltSite] {
        self.fates().map_or(&[], |fates| &fates.sites)
    }

    /// Each two sites, by `from` and then `to`; none if there is a [target](crate::MeltOptions::target), or
    /// if they would be over a million.
    pub fn pairs(&self) -> &[MeltPair] {
        self.fates().map_or(&[], |fates| &fates.pairs)
    }

    /// With [`MeltOptions::isolation`](crate::MeltOptions::isolation), the time at which each cell parts from the
    /// target, as `f32` or `f64`: the start if they begin apart, `inf` for never, and NaN for nodata.
    pub fn isolation(&self) -> Option<&Raster<'static>> {
        self.fates()?.isolation.as_ref()
    }

    /// Takes [`Melt::isolation`] out of the answer.
    pub fn take_isolation(&mut self) -> Option<Raster<'static>> {
        self.tree.get_mut()?.fates.isolation.take()
    }

    /// Takes out what [`MeltOptions::piece_loss`] asked for: the time at which each cell is lost or its land falls below
    /// the least size, in the form of [`Melt::isolation`]. With a least size of 1 that is the loss, and this is `None`.
    pub fn take_piece_loss(&mut self) -> Option<Raster<'static>> {
        self.tree.get_mut()?.fates.piece_loss.take()
    }

    /// A time as this melt reads it: rounded to `f32` if the heights had that type.
    pub fn round(&self, time: f64) -> f64 {
        self.span.round(time)
    }

    /// Every cell's loss time, as `f32` or `f64`: `inf` for never, and NaN for nodata. Times after
    /// [`Melt::until`] are kept here.
    pub fn loss(&self) -> &Raster<'static> {
        &self.loss
    }

    /// The rule that it ran with.
    pub fn rule(&self) -> Rule {
        self.options.rule
    }

    /// The connectivity that it ran with.
    pub fn connectivity(&self) -> Connectivity {
        self.options.connectivity
    }

    /// The time at which the story begins, rounded to `f32` if the heights had that type.
    pub fn start(&self) -> f64 {
        self.span.start
    }

    /// The time at which the story ends, if one was given, rounded likewise.
    pub fn until(&self) -> Option<f64> {
        Some(self.span.until).filter(|until| until.is_finite())
    }

    /// The least size of a piece that it ran with.
    pub fn min_size(&self) -> usize {
        self.options.min_size
    }

    #[inline]
    fn time(&self, position: u32) -> Option<f64> {
        (position != NONE).then(|| Times::of(&self.loss).at(position as usize))
    }

    #[inline]
    fn unpack(&self, id: usize, row: &PieceRow) -> Piece {
        let cols = self.loss.cols() as u32;
        let cell = |position: u32| Cell::new((position / cols) as usize, (position % cols) as usize);
        Piece {
            id,
            parent: (row.parent != NONE).then_some(row.parent as usize),
            born: self.time(row.neck).unwrap_or(self.span.start),
            ended: self.time(row.ended),
            area: row.area as usize,
            cell: cell(row.cell),
            neck: (row.neck != NONE).then(|| cell(row.neck)),
        }
    }
}
