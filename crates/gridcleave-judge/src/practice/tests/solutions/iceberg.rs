//! Melting year by year, for 2573.

use super::{Input, Slip, number, sides};

pub(super) fn solve(input: &Input, slip: Slip) -> Option<i64> {
    let mut heights = input.cells.clone();
    let mut ice = Vec::from_iter((0..heights.len()).filter(|&cell| heights[cell] > 0));
    let last_year = if slip == Slip::StopsAfterTenYears { 10 } else { 1000 };
    for year in 1..=last_year {
        melt(input, &mut heights, &ice, slip);
        ice.retain(|&cell| heights[cell] > 0);
        match pieces(input, &heights, &ice, slip)? {
            0 => return Some(if slip == Slip::VanishingIsSplitting { year } else { 0 }),
            3.. if slip == Slip::ExactlyTwoPieces => {}
            2.. => return Some(year),
            _ => {}
        }
    }
    Some(0)
}

fn melt(input: &Input, heights: &mut [i32], ice: &[usize], slip: Slip) {
    let mut before = heights.to_vec();
    if slip == Slip::LakesDoNotMelt {
        let (mut open_sea, mut stack) = (vec![1; heights.len()], vec![0]);
        while let Some(cell) = stack.pop() {
            if heights[cell] == 0 && std::mem::take(&mut open_sea[cell]) == 1 {
                stack.extend(sides(input, cell, slip).into_iter().flatten());
            }
        }
        before = open_sea;
    }
    for &cell in ice {
        let seen = if slip == Slip::MeltsInPlace { &*heights } else { &before };
        let sunk = heights[cell]
            - sides(input, cell, slip).into_iter().flatten().filter(|&side| seen[side] == 0).count() as i32;
        heights[cell] = if slip == Slip::SinksBelowZero { sunk } else { sunk.max(0) };
    }
}

/// `None` if the search goes too deep.
pub(super) fn pieces(input: &Input, heights: &[i32], ice: &[usize], slip: Slip) -> Option<usize> {
    let (mut seen, mut count) = (vec![false; number(input, heights.len(), slip) + input.cols], 0);
    for &first in ice {
        let (mut stack, mut size) = (vec![(first, 1)], 0);
        while let Some((cell, depth)) = stack.pop() {
            if heights[cell] <= 0 || std::mem::replace(&mut seen[number(input, cell, slip)], true) {
                continue;
            }
            if slip == Slip::RecursesAtMost9000Deep && depth > 9000 {
                return None;
            }
            size += 1;
            stack.extend(sides(input, cell, slip).into_iter().flatten().map(|side| (side, depth + 1)));
            if slip == Slip::CornersJoin {
                stack.extend(
                    [cell - input.cols, cell + input.cols].into_iter().flat_map(|row| [(row - 1, 0), (row + 1, 0)]),
                );
            }
        }
        count += usize::from(size > usize::from(slip == Slip::IgnoresLoneCells));
    }
    Some(count)
}
