//! A breadth-first search over cells and breaches, for 14923, 2206 and 14442.

use std::collections::VecDeque;

use super::{Input, Slip, number, sides};

pub(super) fn solve(input: &Input, slip: Slip) -> Option<i64> {
    let [start, exit] = [input.start, input.exit].map(|cell| match (slip, cell / input.cols, cell % input.cols) {
        (Slip::EndsAsColumnAndRow, row, col) if col < input.rows && row < input.cols => col * input.cols + row,
        _ => cell,
    });
    let budget = input.breaches + usize::from(slip == Slip::OneBreachTooMany);
    let mut seen = vec![0u16; number(input, input.cells.len(), slip) + input.cols];
    let mut queue = VecDeque::from([(start, 0, i64::from(input.problem != 14923), 0)]);
    seen[number(input, start, slip)] = 1;
    while let Some((cell, used, length, heading)) =
        if slip == Slip::DepthFirst { queue.pop_back() } else { queue.pop_front() }
    {
        if cell == exit && (slip != Slip::MustUseEveryBreach || used == budget) {
            return Some(length);
        }
        for (way, next) in sides(input, cell, slip).into_iter().enumerate() {
            let Some(next) = next else { continue };
            let (in_wall, used) = (input.cells[cell] == 1, used + input.cells[next] as usize);
            let layer = match slip {
                _ if used > budget => continue,
                Slip::BreachesOnlyStraightThrough if in_wall && way != heading => continue,
                Slip::NoWallAfterAWall if in_wall && input.cells[next] == 1 => continue,
                Slip::TenLayers if used == 10 => return None,
                Slip::OneVisitedArray => 1,
                Slip::RemembersOnlyWhetherItBreached => 1 << used.min(1),
                _ => 1 << used,
            };
            let seen = &mut seen[number(input, next, slip)];
            if *seen & layer == 0 {
                *seen |= layer;
                queue.push_back((next, used, length + 1, way));
            }
        }
    }
    Some(-1)
}
