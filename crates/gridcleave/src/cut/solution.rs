//! What an engine finds.

use super::proof::Proof;
use crate::Mask;

/// A best cut with no needless cell, and its proof if that was asked for.
pub(super) struct Solution {
    pub(super) cut: Mask,
    pub(super) proof: Option<Proof>,
}
