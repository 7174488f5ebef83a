//! Makes each region one patch, where that is exact.
//!
//! A blocked cell that touches no open cell but those of one region can count as part of that region: every cut still
//! works, with the blocked cells around it. So patches on one thick wall, or on the border, become one.

use super::super::problem::{Problem, Terminals};
use crate::Mask;
use crate::grid::{Layout, Neighbourhood};

/// The map as a chain sees it.
pub(super) struct Plane<'a> {
    pub(super) problem: &'a Problem<'a>,
    pub(super) source: Mask,
    pub(super) target: Mask,
    /// The cells that a chain may use, and those of them that it pays for.
    pub(super) usable: Mask,
    pub(super) paid: Mask,
}

impl Plane<'_> {
    /// The steps that a chain takes.
    pub(super) fn chain(&self) -> Neighbourhood {
        self.problem.frame.neighbourhood.dual()
    }

    pub(super) fn layout(&self) -> Layout {
        self.problem.frame.layout
    }

    pub(super) fn cost(&self, index: usize) -> f64 {
        if self.paid.get(index) { self.problem.cost(index) } else { 0.0 }
    }
}

/// `None` if a region stays in several patches.
pub(super) fn plane<'a>(problem: &'a Problem<'a>, terminals: &Terminals) -> Option<Plane<'a>> {
    let patch = |region: &Mask, through: &Mask| {
        let mut seed = problem.frame.blank();
        seed.set(region.positions().next()?);
        Some(problem.frame.reach(&seed, through)).filter(|patch| region.without(patch).is_empty())
    };
    let whole = |region: &Mask| patch(region, region);
    let (open, source, target) = match (whole(&terminals.source), whole(&terminals.target)) {
        (Some(source), Some(target)) => (problem.open.clone(), source, target),
        _ => {
            // Ground that only one region can reach might as well be a wall.
            let open = problem
                .frame
                .reach(&terminals.source, &problem.open)
                .intersection(&problem.frame.reach(&terminals.target, &problem.open));
            let joined = |region: &Mask, other: &Mask| {
                let through = problem.frame.around(&open.without(region).union(other)).inverse().union(region);
                whole(region).or_else(|| patch(region, &through))
            };
            let source = terminals.source.intersection(&open);
            let target = joined(&terminals.target.intersection(&open), &source)?;
            let source = joined(&source, &target)?;
            (open, source, target)
        }
    };
    let paid = problem.blockable.intersection(&open);
    let mut usable = open.inverse().without(&source).without(&target).union(&paid);
    problem.frame.layout.rim().for_each(|index| usable.unset(index));
    Some(Plane { problem, source, target, usable, paid })
}
