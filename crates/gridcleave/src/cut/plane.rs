//! The map as a barrier sees it, for the engines that rest on its being planar.
//!
//! What stops side steps is a closed *chain* of cells that may touch at corners, and the reverse; walls and the outside
//! are part of it for free.
//!
//! The fewer patches the regions have, the faster those engines are. A blocked cell that touches no open cell but those
//! of one region can count as part of that region: every cut still works, with the blocked cells around it. So patches
//! on one thick wall, or on the border, become one.

use super::frame::Frame;
use super::problem::{Problem, Terminals};
use crate::Mask;
use crate::grid::{Layout, Neighbourhood};

pub(super) struct Plane<'a> {
    pub(super) problem: &'a Problem<'a>,
    pub(super) source: Mask,
    pub(super) target: Mask,
    /// Whether each is one patch.
    pub(super) is_pair: bool,
    /// Whether some protected cell is not beside the source. Chains may then go round it, or leave it out.
    pub(super) is_approximate: bool,
    /// The open cells between the terminals that a flow may need.
    pub(super) ground: Mask,
    /// The cells that a chain may use, and those of them that it pays for.
    pub(super) usable: Mask,
    pub(super) paid: Mask,
}

impl<'a> Plane<'a> {
    pub(super) fn new(problem: &'a Problem<'a>, terminals: &Terminals) -> Self {
        let frame = problem.frame;
        let apart = problem.protected.without(&frame.around(&terminals.source));
        // Nothing but usable cells may touch a patch.
        let unblockable = problem.open.without(&problem.blockable).without(&terminals.source);
        let mut regions =
            [terminals.source.union(&apart.without(&frame.around(&unblockable))), terminals.target.clone()];
        let mut open = problem.open.clone();
        let mut are_whole = regions.each_ref().map(|region| is_one_patch(frame, region));
        if are_whole != [true; 2] {
            open = contested(frame, &open, &regions);
            (regions, are_whole) = joined(frame, &open, regions.map(|region| region.intersection(&open)));
        }
        let [source, target] = regions;
        let paid = problem.blockable.intersection(&open).without(&source);
        Self {
            problem,
            is_pair: are_whole == [true; 2],
            is_approximate: !apart.is_empty(),
            ground: open.without(&terminals.source).without(&terminals.target),
            usable: frame.within(frame.margin - 1).without(&open).without(&source).without(&target).union(&paid),
            paid,
            source,
            target,
        }
    }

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

fn is_one_patch(frame: Frame, region: &Mask) -> bool {
    region.positions().next().is_some_and(|first| {
        let mut seed = frame.blank();
        seed.set(first);
        frame.reach(&seed, region) == *region
    })
}

/// The ground that both regions reach, with the patches that touch it. All else might as well be wall.
fn contested(frame: Frame, open: &Mask, [source, target]: &[Mask; 2]) -> Mask {
    let regions = source.union(target);
    let ground = frame.reach(&frame.around(target), &frame.reach(&frame.around(source), &open.without(&regions)));
    ground.union(&frame.reach(&frame.around(&ground), &regions))
}

/// The regions with their patches joined, and whether each is then one patch.
fn joined(frame: Frame, open: &Mask, [source, target]: [Mask; 2]) -> ([Mask; 2], [bool; 2]) {
    let join = |region: &Mask, other: &Mask, room: &Mask| {
        let through = room.without(&frame.around(&open.without(region).union(other))).union(region);
        let region = if is_one_patch(frame, region) { region.clone() } else { frame.reach(region, &through) };
        (is_one_patch(frame, &region), region)
    };
    let everywhere = frame.within(frame.margin);
    let (target_is_whole, wide_target) = join(&target, &source, &everywhere);
    let (source_is_whole, wide_source) = join(&source, &wide_target, &everywhere);
    // The target may have taken the walls that the source needs. Then the source goes first, and takes as few as it
    // can. It leaves one ring of the frame for a chain to go round it, and one for the target.
    let inner = frame.within(frame.margin - 2);
    if !source_is_whole && join(&source, &target, &inner).0 {
        let mut tries = [2, 16, 128, usize::MAX].into_iter().map(|reach| source.grown(reach).intersection(&inner));
        let narrow = tries.find_map(|room| Some(join(&source, &target, &room)).filter(|joined| joined.0));
        if let Some((_, source)) = narrow
            && let (true, target) = join(&target, &source, &everywhere)
        {
            return ([source, target], [true; 2]);
        }
    }
    ([wide_source, wide_target], [source_is_whole, target_is_whole])
}
