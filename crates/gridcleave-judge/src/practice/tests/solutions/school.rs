//! Augmenting paths through cells split in two, for 1420.

use std::collections::VecDeque;

use super::{Input, Slip, number, sides};

pub(super) fn solve(input: &Input, slip: Slip) -> Option<i64> {
    let down = (input.start / input.cols).abs_diff(input.exit / input.cols);
    let across = (input.start % input.cols).abs_diff(input.exit % input.cols);
    let touch = match slip {
        Slip::DiagonalEndsTouch => down.max(across) == 1,
        Slip::EndsTouchOnlyInARow => (down, across) == (0, 1),
        _ => down + across == 1,
    };
    if touch {
        return Some(-1);
    }
    let open_sides = |end| sides(input, end, slip).into_iter().flatten().filter(|&side| input.cells[side] == 0).count();
    let fewest_sides = open_sides(input.start).min(open_sides(input.exit)) as i64;
    let (mut network, mut flow) = (Network::of(input, slip), 0);
    while flow < 9
        && network.augment(2 * number(input, input.start, slip) + 1, 2 * number(input, input.exit, slip), slip)
    {
        flow += 1;
    }
    Some(match slip {
        Slip::CountsOpenSides if flow > 0 => fewest_sides,
        Slip::GivesUpAfterTwo if flow > 2 => fewest_sides,
        Slip::AtMostThree => flow.min(3),
        _ => flow,
    })
}

struct Network {
    arcs_from: Vec<Vec<usize>>,
    /// Each arc's head and room. An arc is followed by its reverse.
    arcs: Vec<(usize, i32)>,
}

impl Network {
    fn of(input: &Input, slip: Slip) -> Self {
        let nodes = 2 * (number(input, input.cells.len(), slip) + input.cols);
        let mut network = Self { arcs_from: vec![Vec::new(); nodes], arcs: Vec::new() };
        let (cell_room, step_room) = if slip == Slip::CutsSteps { (9, 1) } else { (1, 9) };
        let cells_reverse =
            !matches!(slip, Slip::NoReverseArcs | Slip::DepthFirstWithNoReverseArcs | Slip::NoReverseArcsInCells);
        for cell in (0..input.cells.len()).filter(|&cell| input.cells[cell] == 0) {
            let entrance = 2 * number(input, cell, slip);
            network.add(entrance, entrance + 1, cell_room, cells_reverse);
            for next in sides(input, cell, slip).into_iter().flatten() {
                let reverses = cells_reverse || slip == Slip::NoReverseArcsInCells;
                network.add(entrance + 1, 2 * number(input, next, slip), step_room, reverses);
            }
        }
        network
    }

    fn add(&mut self, tail: usize, head: usize, room: i32, reverses: bool) {
        self.arcs_from[tail].push(self.arcs.len());
        self.arcs_from[head].extend(reverses.then_some(self.arcs.len() + 1));
        self.arcs.extend([(head, room), (tail, 0)]);
    }

    fn augment(&mut self, source: usize, sink: usize, slip: Slip) -> bool {
        let (mut came_by, mut queue) = (vec![None; self.arcs_from.len()], VecDeque::from([source]));
        while let Some(node) =
            if slip == Slip::DepthFirstWithNoReverseArcs { queue.pop_back() } else { queue.pop_front() }
        {
            for &arc in &self.arcs_from[node] {
                let (head, room) = self.arcs[arc];
                if room > 0 && head != source && came_by[head].is_none() {
                    came_by[head] = Some(arc);
                    queue.push_back(head);
                }
            }
        }
        let mut node = sink;
        while let Some(arc) = came_by[node] {
            self.arcs[arc].1 -= 1;
            self.arcs[arc ^ 1].1 += 1;
            node = self.arcs[arc ^ 1].0;
        }
        came_by[sink].is_some()
    }
}
