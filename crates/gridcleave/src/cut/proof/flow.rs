//! A maximum flow, with all that is needed to split it into paths once the terrain is gone.

use super::super::frame::Frame;
use super::super::network::ArcFlows;
use crate::Mask;

/// Pairs hold the source's side, and then the target's.
pub(super) struct Flow<A> {
    pub(super) frame: Frame,
    pub(super) arcs: ArcFlows<A>,
    pub(super) capacities: Vec<A>,
    /// The cost that an amount of 1 stands for.
    pub(super) unit: f64,
    pub(super) cut: Mask,
    pub(super) blockable: Mask,
    /// The open cells that are not in the cut.
    pub(super) passable: Mask,
    /// Where paths end, protected cells included.
    pub(super) regions: [Mask; 2],
    /// Whether the target is the outside, whose cells are left off the paths.
    pub(super) is_outside: bool,
    /// The regions with all that they reach through cells that cannot be blocked.
    pub(super) terminals: [Mask; 2],
    /// The blockable cells at which flow begins and ends.
    pub(super) shores: [Mask; 2],
}
