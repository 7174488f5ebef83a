//! What a melt answers.

use super::options::{Precision, Rule};
use super::union_find::NONE;
use crate::grid::{Sample, named, with_samples};
use crate::{Cell, Connectivity, Raster};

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
#[non_exhaustive]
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
#[non_exhaustive]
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

/// A [`Moment`] as it is stored. A time is the position of a cell that is lost then, or [`NONE`] for the start.
#[derive(Clone, Copy, Debug)]
pub(super) struct TimelineRow {
    pub(super) at: u32,
    pub(super) pieces: u32,
    pub(super) area: u32,
    pub(super) largest: u32,
}

/// A [`Piece`] as it is stored, with positions for cells and times. It is born when its neck is lost.
#[derive(Clone, Copy, Debug)]
pub(super) struct PieceRow {
    pub(super) parent: u32,
    pub(super) ended: u32,
    pub(super) area: u32,
    pub(super) cell: u32,
    pub(super) neck: u32,
}

/// The answer of [`melt`](crate::melt()).
#[derive(Clone, Debug)]
pub struct Melt {
    pub(super) loss: Raster<'static>,
    pub(super) rule: Rule,
    pub(super) connectivity: Connectivity,
    pub(super) start: f64,
    pub(super) min_size: usize,
    pub(super) precision: Precision,
    pub(super) timeline: Vec<TimelineRow>,
    pub(super) lineage: Vec<PieceRow>,
    pub(super) parting: Option<Parting>,
}

impl Melt {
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
        self.timeline.iter().map(|row| Moment {
            time: self.time(row.at).unwrap_or(self.start),
            pieces: row.pieces as usize,
            area: row.area as usize,
            largest: row.largest as usize,
        })
    }

    /// Every piece, by rising `id`.
    pub fn lineage(&self) -> impl ExactSizeIterator<Item = Piece> + DoubleEndedIterator + Clone + '_ {
        self.lineage.iter().enumerate().map(|(id, row)| self.unpack(id, row))
    }

    /// The piece with this `id`.
    pub fn piece(&self, id: usize) -> Option<Piece> {
        self.lineage.get(id).map(|row| self.unpack(id, row))
    }

    /// When the regions of [`MeltOptions::between`](crate::MeltOptions::between) part; `None` if they never do, or
    /// none were given.
    pub fn parting(&self) -> Option<Parting> {
        self.parting
    }

    /// Every cell's loss time, as `f32` or `f64`: `inf` for never, and NaN for nodata.
    pub fn loss(&self) -> &Raster<'static> {
        &self.loss
    }

    /// The rule that it ran with.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The connectivity that it ran with.
    pub fn connectivity(&self) -> Connectivity {
        self.connectivity
    }

    /// The time at which the story begins, rounded to `f32` if the heights had that type.
    pub fn start(&self) -> f64 {
        self.start
    }

    /// The least size of a piece that it ran with.
    pub fn min_size(&self) -> usize {
        self.min_size
    }

    fn time(&self, position: u32) -> Option<f64> {
        (position != NONE).then(|| with_samples!(self.loss, times => times[position as usize].to_f64()))
    }

    fn unpack(&self, id: usize, row: &PieceRow) -> Piece {
        let cols = self.loss.cols() as u32;
        let cell = |position: u32| Cell::new((position / cols) as usize, (position % cols) as usize);
        Piece {
            id,
            parent: (row.parent != NONE).then_some(row.parent as usize),
            born: self.time(row.neck).unwrap_or(self.start),
            ended: self.time(row.ended),
            area: row.area as usize,
            cell: cell(row.cell),
            neck: (row.neck != NONE).then(|| cell(row.neck)),
        }
    }
}
