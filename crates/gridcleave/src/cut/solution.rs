//! What an engine finds.

use super::proof::Proof;
use crate::Mask;

/// A best cut with no needless cell, and its proof if that was asked for.
pub(super) struct Solution {
    pub(super) cut: Mask,
    pub(super) proof: Option<Proof>,
}

/// What comes of a flow on one scale.
pub(super) enum Attempt {
    Solved(Solution),
    /// Rounding may have mattered. The best cut costs at most half this much.
    Rough(f64),
    /// Its numbers or its work grew too large.
    Abandoned,
}
