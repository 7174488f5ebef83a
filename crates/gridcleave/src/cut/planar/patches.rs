//! Makes each region one patch, where that is exact.
//!
//! A blocked cell that touches no open cell but those of one region can count as part of that region: every cut still
//! works, with the blocked cells around it. So patches on one thick wall, or on the border, become one.

use super::super::site::{Ends, Site};
use crate::Mask;

/// The map as a chain sees it.
pub(super) struct Plane<'a> {
    pub(super) site: &'a Site<'a>,
    pub(super) source: Mask,
    pub(super) target: Mask,
    /// The cells that a chain may use, and those of them that it pays for.
    pub(super) usable: Mask,
    pub(super) paid: Mask,
}

impl Plane<'_> {
    /// The steps that a chain takes, as places in [`STEPS`](crate::grid::STEPS).
    pub(super) fn steps(&self) -> u8 {
        self.site.neighbourhood.dual().bits()
    }

    pub(super) fn cost(&self, index: usize) -> f64 {
        if self.paid.get(index) { self.site.cost(index) } else { 0.0 }
    }
}

/// `None` if a region stays in several patches.
pub(super) fn plane<'a>(site: &'a Site<'a>, ends: &Ends) -> Option<Plane<'a>> {
    let patch = |region: &Mask, through: &Mask| {
        let mut seed = site.blank();
        seed.set(region.positions().next()?);
        Some(site.reach(&seed, through)).filter(|patch| region.without(patch).is_empty())
    };
    let whole = |region: &Mask| patch(region, region);
    let (open, source, target) = match (whole(&ends.source), whole(&ends.target)) {
        (Some(source), Some(target)) => (site.open.clone(), source, target),
        _ => {
            // Ground that only one region can reach might as well be a wall.
            let open = site.reach(&ends.source, &site.open).intersection(&site.reach(&ends.target, &site.open));
            let joined = |region: &Mask, other: &Mask| {
                let through = site.around(&open.without(region).union(other)).inverse().union(region);
                whole(region).or_else(|| patch(region, &through))
            };
            let source = ends.source.intersection(&open);
            let target = joined(&ends.target.intersection(&open), &source)?;
            let source = joined(&source, &target)?;
            (open, source, target)
        }
    };
    let paid = site.blockable.intersection(&open);
    let mut usable = open.inverse().without(&source).without(&target).union(&paid);
    site.layout.rim().for_each(|index| usable.unset(index));
    Some(Plane { site, source, target, usable, paid })
}
