//! Loss times under [`Rule::Exposure`](crate::Rule::Exposure), by events and not by years.
//!
//! By year T, a cell has sunk by the sum of T − y over those neighbours whose loss year y is before T. With m such
//! neighbours, it is therefore lost in year ⌈(height + Σy) / m⌉. A neighbour that is lost later can only bring that
//! year closer to its own, so the cells can be settled by rising year, as in Dijkstra's search.

use super::order::{Entry, Losses, Time};
use crate::grid::{Layout, Sample, with_samples};
use crate::memory::{prefetch, roomy};
use crate::queue::{Queue, Visit};
use crate::{Control, Error, ErrorKind, Raster, Result};

/// The last year that a double holds exactly.
const LAST_YEAR: u64 = 1 << 53;

/// A cell is a word. Standing land holds `(height + Σy) << 3 | m`; anything else has this bit, and its year.
const SETTLED: u64 = 1 << 63;
const NEVER: u64 = u64::MAX;
/// How many lost cells are dealt with together.
const CHUNK: usize = 256;

/// Every cell's loss year, and the land in the order of its loss.
pub(super) struct Years {
    layout: Layout,
    cells: Vec<u64>,
    order: Vec<Entry>,
    pub(super) last: u64,
}

#[inline(never)]
pub(super) fn years(heights: &Raster<'_>, layout: Layout, control: &Control) -> Result<Years> {
    let mut cells = roomy(layout.len());
    with_samples!(heights, numbers => for (row, numbers) in numbers.chunks(layout.cols).enumerate() {
        cells.resize(layout.row(row).start, NEVER);
        cells.extend(numbers.iter().map(|&height| initial(height)));
    });
    cells.resize(layout.len(), NEVER);
    heights.nodata().cells().for_each(|cell| cells[layout.index(cell)] = SETTLED);

    let tallest = heights.range().map_or(1.0, |range| range.end().clamp(1.0, 1e15));
    let mut queue = Queue::new(tallest + 1.0, (tallest as usize + 1).min(1024));
    let sides = [1, usize::MAX, layout.stride, layout.stride.wrapping_neg()];
    let mut land = 0;
    for row in 0..layout.rows {
        // Most rows of a sea map hold no land.
        if cells[layout.row(row)].iter().fold(SETTLED, |all, cell| all & cell) != 0 {
            continue;
        }
        for index in layout.row(row) {
            if cells[index] & SETTLED == 0 {
                land += 1;
                let seas = sides.iter().filter(|&&side| cells[index.wrapping_add(side)] == SETTLED).count() as u64;
                if seas > 0 {
                    queue.push(Visit { key: (cells[index] >> 3).div_ceil(seas) as f64, index: index as u32 });
                    cells[index] |= seas;
                }
            }
        }
    }

    // Whether a cell still stands is a coin toss, so the loops keep those that do without a branch.
    let (mut order, mut last, mut due, mut standing) = (Vec::with_capacity(land), 0, Vec::new(), [0; 4 * CHUNK]);
    while let Some(year) = queue.pop_ties(&mut due).map(|year| year as i64 as u64) {
        let mut lost = 0;
        for place in 0..due.len() {
            let index = due[place].index as usize;
            [index - layout.stride, index + layout.stride].into_iter().for_each(|beside| prefetch(&cells, beside));
            let cell = &mut cells[index];
            due[lost] = due[place];
            lost += usize::from(*cell < SETTLED);
            *cell = if *cell < SETTLED { SETTLED | year } else { *cell };
        }
        if year >= LAST_YEAR && lost > 0 {
            let cell = layout.cell(due[0].index as usize);
            let message = format!("cell {cell} would outlast 2^53 years; scale the heights down, or mark it as nodata");
            return Err(Error::new(ErrorKind::TooLarge, message).at(cell));
        }
        for events in due[..lost].chunks(CHUNK) {
            let mut count = 0;
            for index in events.iter().map(|event| event.index as usize) {
                order.push(Entry::new(layout.position(index), std::mem::replace(&mut last, year) != year));
                for next in sides.map(|side| index.wrapping_add(side)) {
                    standing[count] = next as u32;
                    count += usize::from(cells[next] < SETTLED);
                }
            }
            for &index in &standing[..count] {
                let cell = &mut cells[index as usize];
                *cell += (year << 3) + 1;
                queue.push(Visit { key: (*cell >> 3).div_ceil(*cell & 7) as i64 as f64, index });
            }
            if order.len() % (1 << 16) < events.len() {
                control.report(0.5 * order.len() as f64 / land as f64)?;
            }
        }
    }
    Ok(Years { layout, cells, order, last })
}

fn initial<T: Sample>(height: T) -> u64 {
    match height.to_f64() {
        f64::INFINITY => NEVER,
        // Sinking goes by whole numbers, so a fraction counts in full. Four sides cannot wear down the cap in time.
        height if height > 0.0 => {
            ((if T::FLOAT { height.ceil() } else { height }).min(8.0 * LAST_YEAR as f64) as i64 as u64) << 3
        }
        _ => SETTLED,
    }
}

impl Years {
    pub(super) fn into_losses<T: Time>(self, heights: &Raster<'_>) -> Losses<T> {
        let Self { layout, cells, order, .. } = self;
        let mut times = roomy(layout.rows * layout.cols);
        let is_lost = |cell: u64| (SETTLED..NEVER).contains(&cell);
        for row in 0..layout.rows {
            let year =
                |&cell: &u64| T::from_f64(if is_lost(cell) { (cell & !SETTLED) as i64 as f64 } else { f64::INFINITY });
            times.extend(cells[layout.row(row)].iter().map(year));
        }
        heights.nodata().positions().for_each(|position| times[position] = T::from_f64(f64::NAN));
        Losses::with_the_lasting(times, order, layout)
    }
}
