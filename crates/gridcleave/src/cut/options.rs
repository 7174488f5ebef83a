//! What may be asked of a cut.

use crate::grid::named;
use crate::{Control, Region};

/// What a cut keeps from the source.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Target {
    /// These cells, which cannot be blocked themselves.
    Region(Region),
    /// The space around the map. Every border cell touches it, and may itself be blocked.
    Outside,
}

impl<T: Into<Region>> From<T> for Target {
    fn from(region: T) -> Self {
        Self::Region(region.into())
    }
}

/// Which of several equally cheap cuts to give. As text: `source` or `target`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Nearest {
    /// The one that leaves the source the fewest cells.
    Source,
    /// The one that leaves the target the fewest cells.
    Target,
}

named!(Nearest, "side": Source = "source", Target = "target");

/// The options of a cut. By default any cheapest cut will do, and nothing is added to it.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct CutOptions {
    pub(super) no_build: Option<Region>,
    pub(super) nearest: Option<Nearest>,
    pub(super) proof: bool,
    pub(super) chokepoints: bool,
    pub(super) control: Control,
}

impl CutOptions {
    /// Forbids blocking these cells. Movers still walk through them.
    pub fn no_build(self, cells: impl Into<Region>) -> Self {
        Self { no_build: Some(cells.into()), ..self }
    }

    /// Picks among the cheapest cuts. The pick is exact where all costs are positive whole numbers.
    pub fn nearest(self, side: Nearest) -> Self {
        Self { nearest: Some(side), ..self }
    }

    /// Also gives [paths that show that no cheaper cut exists](crate::Cut::proof).
    pub fn proof(self, proof: bool) -> Self {
        Self { proof, ..self }
    }

    /// Also gives [the cells that would part the regions all alone](crate::Cut::chokepoints).
    pub fn chokepoints(self, chokepoints: bool) -> Self {
        Self { chokepoints, ..self }
    }

    /// Sets the limits on memory and threads, and the progress callback.
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }
}
