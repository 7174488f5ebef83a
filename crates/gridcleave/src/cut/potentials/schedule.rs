//! Takes the patches in turn.
//!
//! Once a source patch can send no more to any target, no later flow changes that (Borradaile, Klein, Mozes, Nussbaum
//! and Wulff-Nilsen, 2011). A saturated chain shows the same for all patches on its side. Those nearest a target go first,
//! since their slits are short, and a chain that they saturate often holds many of the others.

use super::super::amount::Amount;
use super::super::frame::Frame;
use super::super::plane::Plane;
use super::field::{Metric, Potentials};
use super::patches::{Patch, patches};
use super::search::Search;
use crate::{Mask, Result};

/// So many patches are taken on a map of any size.
const MANY: usize = 200;

/// When to give up.
#[derive(Clone, Copy)]
pub(in super::super) struct Budget {
    patches: usize,
    visits: u64,
}

impl Budget {
    /// Beyond this a general flow is faster; its own time grows faster than the map. If not allowed, nothing.
    pub(in super::super) fn of(frame: Frame, is_allowed: bool) -> Self {
        let cells = frame.layout.len();
        Self { patches: if is_allowed { (cells.isqrt() / 4).max(MANY) } else { 0 }, visits: 60 * cells as u64 }
    }

    /// Where many patches have far more room than the other region, a general flow soon finds room among them.
    fn is_passed_by<A: Amount>(self, regions: [&[Patch<A>]; 2]) -> bool {
        let rooms = regions.map(|patches| patches.iter().map(|patch| patch.room.to_f64()).sum::<f64>());
        let is_roomy = |side: usize| regions[side].len() > MANY && rooms[side] > 3.0 * rooms[1 - side];
        regions[0].len() + regions[1].len() > self.patches || is_roomy(0) || is_roomy(1)
    }
}

/// A flow that is the greatest that the chains allow.
pub(in super::super) struct Maximum<'a, M: Metric> {
    pub(super) search: Search<'a, M>,
    pub(super) value: M::Amount,
    /// The cells of the chains that were saturated.
    pub(super) chains: Mask,
}

impl<'a, M: Metric> Maximum<'a, M> {
    pub(in super::super) fn into_potentials(self) -> Potentials<'a, M> {
        self.search.potentials
    }
}

/// A maximum flow, which must be less than `ceiling`. No step is longer than twice that. `None` if its potentials
/// take more than the budget, or grow too large.
pub(in super::super) fn maximise<'a, A: Amount, M: Metric<Amount = A>>(
    plane: &'a Plane<'a>,
    metric: &'a M,
    ceiling: A,
    budget: Budget,
) -> Result<Option<Maximum<'a, M>>> {
    let potentials = Potentials::new(plane, metric);
    let [mut sources, mut targets] =
        [&plane.source, &plane.target].map(|region| patches(plane, region, &potentials, ceiling));
    if budget.is_passed_by([&sources, &targets]) {
        return Ok(None);
    }
    let (mut search, count, stride) = (Search::new(plane, potentials), sources.len(), plane.layout().stride);
    let (mut order, mut value, mut chains) = (Vec::new(), A::ZERO, plane.problem.frame.blank());
    for source in sources {
        plane.problem.control.report(0.0)?;
        order.extend(nearest(&source, &targets, 0..targets.len()).map(|slit| (slit.length, source)));
    }
    order.sort_unstable_by_key(|(length, source)| std::cmp::Reverse((*length, source.index)));
    sources = order.into_iter().map(|(_, source)| source).collect();
    while let Some(mut source) = sources.pop() {
        let done = 1.0 - (sources.len() + 1) as f64 / count as f64;
        plane.problem.control.report(done)?;
        let mut reachable = Vec::from_iter((0..targets.len()).filter(|&target| targets[target].room > A::ZERO));
        while source.room > A::ZERO
            && let Some(slit) = nearest(&source, &targets, reachable.iter().copied())
        {
            let [from, to] = slit.ends.map(|(row, col)| row as usize * stride + col as usize);
            let offer = source.room.min(targets[slit.target].room);
            let Some(sent) = search.send([from, to], offer, budget.visits, done)? else { return Ok(None) };
            value += sent.amount;
            source.room -= sent.amount;
            targets[slit.target].room -= sent.amount;
            reachable.retain(|&target| target != slit.target);
            if let Some(chain) = sent.chain {
                chain.cells.iter().for_each(|&index| chains.set(index));
                let (own, sign) = (chain.round(from), (chain.round(from) - chain.round(to)).signum());
                let is_behind = |patch: &Patch<A>| sign * (chain.round(patch.index) - own) >= 0;
                reachable.retain(|&target| is_behind(&targets[target]));
                retire(&mut sources, &mut targets, is_behind);
            }
        }
    }
    Ok(Some(Maximum { search, value, chains }))
}

/// No more flow can leave the side behind a saturated chain. So sources there are done if no target there has room, and
/// targets beyond it are done if no source is left there.
fn retire<A: Amount>(sources: &mut Vec<Patch<A>>, targets: &mut [Patch<A>], is_behind: impl Fn(&Patch<A>) -> bool) {
    if !targets.iter().any(|target| target.room > A::ZERO && is_behind(target)) {
        sources.retain(|source| !is_behind(source));
    } else if sources.iter().all(&is_behind) {
        targets.iter_mut().filter(|target| !is_behind(target)).for_each(|target| target.room = A::ZERO);
    }
}

struct Slit {
    length: u32,
    target: usize,
    ends: [(u32, u32); 2],
}

/// A short slit from a source to one of these targets.
fn nearest<A>(source: &Patch<A>, targets: &[Patch<A>], choices: impl Iterator<Item = usize>) -> Option<Slit> {
    let ((_, near), target) = choices.map(|target| (targets[target].nearest(source.middle()), target)).min()?;
    let (_, from) = source.nearest(near);
    let (length, to) = targets[target].nearest(from);
    Some(Slit { length, target, ends: [from, to] })
}
