//! Reads a flow off the potentials, which are its stream function (Hassin, 1981).
//!
//! Movers' ways enclose *faces*: the corners of cells under side steps or among hexagons, and the sides of cells under all eight. Give
//! each face the greatest potential of its cells. The flow along a way is then the difference between the faces to its
//! right and left. Any two faces of a cell differ by no more than its cost, so it carries no more, unless flow enters
//! it at two opposite places.

use super::super::amount::Amount;
use super::super::network::ArcFlows;
use super::super::plane::Plane;
use super::field::{Metric, Potentials, usable};
use crate::grid::Neighbourhood;

pub(super) fn flows<A: Amount, M: Metric<Amount = A>>(
    plane: &Plane<'_>,
    potentials: &Potentials<'_, M>,
) -> ArcFlows<A> {
    let mut flows = ArcFlows::new(plane.problem.frame);
    match plane.problem.frame.neighbourhood {
        Neighbourhood::Four => across_sides(plane, potentials, &mut flows),
        Neighbourhood::Six => among_hexagons(plane, potentials, &mut flows),
        Neighbourhood::Eight => through_corners(plane, potentials, &mut flows),
    }
    flows
}

fn across_sides<A: Amount, M: Metric<Amount = A>>(
    plane: &Plane<'_>,
    potentials: &Potentials<'_, M>,
    flows: &mut ArcFlows<A>,
) {
    let (layout, stride) = (plane.layout(), plane.layout().stride);
    let [east, south] = [1, stride].map(|offset| plane.ground.intersection(&plane.ground.shifted(offset as isize)));
    // The top left corner of each of a row's cells, as that cell counts it.
    let corners = |row: usize, corners: &mut [A]| {
        let [above, own] = [row - 1, row].map(|row| potentials.records[row * stride..][..stride].windows(2));
        for ((corner, above), own) in corners[1..].iter_mut().zip(above).zip(own) {
            let seen = [(&own[0], 2), (&above[0], 3), (&above[1], 4)]
                .map(|(record, step)| record.level + potentials.offsets(record).added[step]);
            *corner = usable(seen.into_iter().fold(own[1].level, A::max)).unwrap_or(A::ZERO);
        }
    };
    let (mut upper, mut lower) = (vec![A::ZERO; stride], vec![A::ZERO; stride]);
    corners(1, &mut lower);
    for row in 0..layout.rows {
        std::mem::swap(&mut upper, &mut lower);
        corners(row + 2, &mut lower);
        for (index, (upper, lower)) in layout.row(row).zip(upper[2..].iter().zip(lower[1..].windows(2))) {
            if east.get(index) {
                flows.set(index, 2, lower[1] - *upper - potentials.offset(index + 1, 4));
            }
            if south.get(index) {
                flows.set(index, 4, lower[0] - lower[1] + potentials.offset(index + stride, 2));
            }
        }
    }
}

fn among_hexagons<A: Amount, M: Metric<Amount = A>>(
    plane: &Plane<'_>,
    potentials: &Potentials<'_, M>,
    flows: &mut ArcFlows<A>,
) {
    for index in plane.ground.positions() {
        let (own, around) = potentials.levels(index);
        let corner = |one: usize, other: usize| usable(own.max(around[one]).max(around[other])).unwrap_or(A::ZERO);
        for [before, step, after] in [[1, 2, 4], [2, 4, 5], [4, 5, 6]] {
            if plane.ground.get(plane.problem.frame.step(index, step)) {
                flows.add(index, step, corner(step, after) - corner(before, step));
            }
        }
    }
}

/// The four cells round a corner are all neighbours, so what they send to it can be shared out among them at will.
fn through_corners<A: Amount, M: Metric<Amount = A>>(
    plane: &Plane<'_>,
    potentials: &Potentials<'_, M>,
    flows: &mut ArcFlows<A>,
) {
    /// The step between two cells of a block, which are numbered clockwise from the top left.
    const STEPS: [[usize; 4]; 4] = [[8, 2, 3, 4], [6, 8, 4, 5], [7, 0, 8, 6], [0, 1, 2, 8]];
    let stride = plane.layout().stride;
    // The side that a step crosses, as the cell after it counts it.
    let side =
        |from: usize, step, to: usize| potentials.seen_after(from, step).max(potentials.get(to)).unwrap_or(A::ZERO);
    let upper = plane.ground.union(&plane.ground.shifted(1));
    for first in upper.union(&upper.shifted(stride as isize)).positions() {
        let block = [first, first + 1, first + stride + 1, first + stride];
        let north = side(block[0], 2, block[1]) + potentials.offset(block[1], 4);
        let west = side(block[0], 4, block[3]) + potentials.offset(block[3], 2);
        let (east, south) = (side(block[1], 4, block[2]), side(block[3], 2, block[2]));
        let mut sent = [west - north, north - east, east - south, south - west];
        for (one, other) in [(0, 2), (1, 3), (0, 1), (1, 2), (2, 3), (3, 0)] {
            let amount = sent[one].min(-sent[other]).max(A::ZERO) - sent[other].min(-sent[one]).max(A::ZERO);
            sent[one] -= amount;
            sent[other] += amount;
            if plane.ground.get(block[one]) && plane.ground.get(block[other]) {
                flows.add(block[one], STEPS[one][other], amount);
            }
        }
    }
}
