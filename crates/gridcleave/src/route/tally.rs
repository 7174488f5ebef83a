//! What walls take from the budget.
//!
//! A way keeps one *count*, which never falls: its breaches times the span, less what is left of its last breach. A
//! wall adds its hardness, and an open cell rounds the count up to whole breaches. A lower count is never worse for
//! what follows, and a way has as many breaches backward as forward.

use crate::{Argument, Cell, Error, Result, Terrain};

/// Above every count.
const UNLIMITED: u64 = u64::MAX - 1;

/// The rule by which ways are counted.
#[derive(Clone, Copy)]
pub(super) struct Tally<'a> {
    terrain: &'a Terrain,
    hardness: Option<&'a [u32]>,
    pub(super) span: u64,
}

impl<'a> Tally<'a> {
    pub(super) fn new(terrain: &'a Terrain, span: usize) -> Result<Self> {
        if span == 0 {
            return Err(Error::invalid(Argument::Span, "a breach must span 1 or more cells, not 0"));
        }
        if span > 1 && terrain.hardness.is_some() {
            let message = "a span does not go with hardness, since one breach cannot cover walls of several prices";
            return Err(Error::conflict(Argument::Span, Argument::Hardness, message));
        }
        Ok(Self {
            terrain,
            hardness: terrain.hardness.as_deref(),
            span: span.min(terrain.rows() * terrain.cols()) as u64,
        })
    }

    /// Whether every wall is one breach.
    pub(super) fn is_plain(self) -> bool {
        self.span == 1 && self.hardness.is_none()
    }

    /// What the wall at this rimmed index adds to a count.
    #[inline(always)]
    pub(super) fn hardness(self, index: usize) -> u64 {
        self.hardness.map_or(1, |hardness| hardness[index].into())
    }

    /// The count after a step into this rimmed index.
    #[inline(always)]
    pub(super) fn after(self, count: u64, index: usize, is_wall: bool) -> u64 {
        if is_wall { count + self.hardness(index) } else { self.rounded(count) }
    }

    /// The count once the last breach has ended.
    #[inline(always)]
    pub(super) fn rounded(self, count: u64) -> u64 {
        if self.span == 1 { count } else { count.next_multiple_of(self.span) }
    }

    /// The greatest count within a budget.
    pub(super) fn most(self, budget: usize) -> u64 {
        (budget as u64).saturating_mul(self.span).min(UNLIMITED)
    }

    pub(super) fn breaches(self, count: u64) -> usize {
        usize::try_from(count.div_ceil(self.span)).unwrap_or(usize::MAX)
    }

    /// What a path takes from the budget.
    pub(super) fn of_path(self, path: &[Cell]) -> usize {
        let (layout, walls) = (self.terrain.layout, self.terrain.walls());
        self.breaches(path.iter().fold(0, |count, &cell| self.after(count, layout.index(cell), walls.contains(cell))))
    }
}
