//! Until when the land of each summit is part of a piece.

use crate::melt::order::NONE;

/// Unions of crumbs, with no path compression, so that each summit can be followed to where its crumb became a piece.
pub(in crate::melt) struct Crumbs {
    parents: Vec<u32>,
    /// For the root of a crumb that became a piece or joined one: a cell that is lost then. Else [`NONE`].
    promotions: Vec<u32>,
}

impl Crumbs {
    pub(super) fn new(summits: usize) -> Self {
        Self { parents: (0..summits as u32).collect(), promotions: vec![NONE; summits] }
    }

    pub(super) fn link(&mut self, below: u32, root: u32) {
        self.parents[below as usize] = root;
    }

    pub(super) fn promote(&mut self, root: u32, at: u32) {
        self.promotions[root as usize] = at;
    }

    /// For each summit, a cell that is lost as its land ceases to be in a piece; `None` if it never is in one.
    pub(in crate::melt) fn ends(&self) -> impl Iterator<Item = Option<usize>> {
        (0..self.parents.len()).map(|mut summit| {
            while self.parents[summit] as usize != summit {
                summit = self.parents[summit] as usize;
            }
            (self.promotions[summit] != NONE).then_some(self.promotions[summit] as usize)
        })
    }
}
