//! The rows of the timeline and the lineage, which are written from the last to the first.

use crate::Raster;
use crate::melt::order::{NONE, Times};
use crate::melt::span::Span;
use crate::melt::{MeltOptions, pieces};
use crate::memory::roomy;

/// A [`Moment`](crate::Moment) as it is stored. A time is the position of a cell that is lost then, or [`NONE`] for the
/// start.
#[derive(Clone, Copy, Debug)]
pub(in crate::melt) struct TimelineRow {
    pub(in crate::melt) at: u32,
    pub(in crate::melt) pieces: u32,
    pub(in crate::melt) area: u32,
    pub(in crate::melt) largest: u32,
}

/// A [`Piece`](crate::Piece) as it is stored, with positions for cells and times. It is born when its neck is lost.
#[derive(Clone, Copy, Debug)]
pub(in crate::melt) struct PieceRow {
    pub(in crate::melt) parent: u32,
    pub(in crate::melt) ended: u32,
    pub(in crate::melt) area: u32,
    pub(in crate::melt) cell: u32,
    pub(in crate::melt) neck: u32,
}

/// Connected land: a piece, or a *crumb* that is too small to be one.
#[derive(Clone, Copy)]
pub(super) struct Component {
    pub(super) size: u32,
    /// The position of its first cell.
    pub(super) first: u32,
    /// When it ends, as a position, or [`NONE`] for never.
    pub(super) ended: u32,
    /// The number of the split in which it ends; 0 for a piece that does not, and [`NONE`] for a crumb.
    pub(super) split: u32,
}

impl Component {
    pub(super) const EMPTY: Self = Self { size: 0, first: NONE, ended: NONE, split: NONE };

    pub(super) fn is_piece(self) -> bool {
        self.split != NONE
    }
}

#[derive(Clone, Debug)]
pub(in crate::melt) struct Story {
    pub(in crate::melt) timeline: Vec<TimelineRow>,
    /// Until the story is finished, a row's parent is the number of a split.
    pub(in crate::melt) lineage: Vec<PieceRow>,
    /// For each split, from 1, the place in the lineage of the piece that splits.
    splits: Vec<u32>,
}

impl Story {
    /// With room for this many pieces that never split.
    pub(super) fn new(leaves: usize) -> Self {
        let mut splits = roomy(leaves + 1);
        splits.push(NONE);
        Self { timeline: roomy(2 * leaves + 1), lineage: roomy(2 * leaves), splits }
    }

    #[cfg(feature = "serde")]
    pub(in crate::melt) fn of_rows(timeline: Vec<TimelineRow>, lineage: Vec<PieceRow>) -> Self {
        Self { timeline, lineage, splits: Vec::new() }
    }

    pub(in crate::melt) fn bytes(&self) -> u64 {
        (size_of_val(&self.timeline[..]) + size_of_val(&self.lineage[..]) + size_of_val(&self.splits[..])) as u64
    }

    /// Adds a row to the timeline, unless its time has one.
    #[inline(always)]
    pub(super) fn note(&mut self, row: TimelineRow) {
        if self.timeline.last().is_none_or(|last| last.at != row.at) {
            self.timeline.push(row);
        }
    }

    #[inline(always)]
    pub(super) fn new_split(&mut self) -> u32 {
        self.splits.push(NONE);
        self.splits.len() as u32 - 1
    }

    /// Adds a piece to the lineage. Those of one time must come by falling first cell.
    #[inline(always)]
    pub(super) fn record_birth(&mut self, piece: Component, split: u32, neck: u32) {
        self.splits[piece.split as usize] = self.lineage.len() as u32;
        self.lineage.push(PieceRow { parent: split, ended: piece.ended, area: piece.size, cell: piece.first, neck });
    }

    /// Adds the state and the pieces at the start, and turns the rows round.
    pub(super) fn finish(mut self, start: TimelineRow, mut pieces: Vec<Component>) -> Self {
        let born_in_splits = self.lineage.len();
        pieces.sort_unstable_by_key(|piece| std::cmp::Reverse(piece.first));
        pieces.into_iter().for_each(|piece| self.record_birth(piece, NONE, NONE));
        let count = self.lineage.len() as u32;
        for row in &mut self.lineage[..born_in_splits] {
            row.parent = count - 1 - self.splits[row.parent as usize];
        }
        self.timeline.push(start);
        self.timeline.reverse();
        self.lineage.reverse();
        self.splits = Vec::new();
        self
    }

    /// Panics unless a plain labelling agrees with the timeline and the lineage, at the timeline's middle row.
    pub(in crate::melt) fn verify(&self, loss: &Raster<'_>, span: Span, options: &MeltOptions) {
        let time_of = |position: u32| (position != NONE).then(|| Times::of(loss).at(position as usize));
        let row = self.timeline[self.timeline.len() / 2];
        let time = time_of(row.at).unwrap_or(span.start);
        let labels = pieces::label(loss, time, &options.rules()).expect("no limit can stop it");
        let (pieces, area) = labels.iter().fold((0, 0), |(last, area), &label| (label.max(last), area + label.min(1)));
        assert_eq!((row.pieces, row.area), (pieces, area), "the timeline is wrong at {time}");
        let is_past = |position: u32| time_of(position).map(|then| then <= time);
        let alive = self
            .lineage
            .iter()
            .filter(|piece| is_past(piece.neck) != Some(false) && is_past(piece.ended) != Some(true));
        assert_eq!(alive.count(), pieces as usize, "the lineage is wrong at {time}");
    }

    /// Forgets what happens after this time.
    pub(in crate::melt) fn end_at(&mut self, until: f64, times: Times<'_>) {
        let is_later = |position: u32| position != NONE && times.at(position as usize) > until;
        self.timeline.truncate(self.timeline.partition_point(|row| !is_later(row.at)));
        self.lineage.truncate(self.lineage.partition_point(|row| !is_later(row.neck)));
        self.lineage.iter_mut().filter(|row| is_later(row.ended)).for_each(|row| row.ended = NONE);
    }
}
