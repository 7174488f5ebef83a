//! Loss times under [`Rule::Exposure`](crate::Rule::Exposure), by events and not by years.
//!
//! By year T, a cell has sunk by the sum of T − y over those neighbours whose loss year y is before T. With m such
//! neighbours, it is therefore lost in year ⌈(height + Σy) / m⌉. A neighbour that is lost later can only bring that
//! year closer to its own, so the cells can be settled by rising year, as in Dijkstra's search.

use std::hint::select_unpredictable as select;

use super::order::{Entry, Losses, STRETCH, Time};
use crate::grid::{Layout, Sample, with_samples};
use crate::memory::{prefetch, roomy};
use crate::queue::{Buckets, Queue, Visit};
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

pub(super) fn years(heights: &Raster<'_>, layout: Layout, control: &Control) -> Result<Years> {
    let mut cells = roomy(layout.len());
    with_samples!(heights, numbers => for (row, numbers) in numbers.chunks(layout.cols).enumerate() {
        cells.resize(layout.row(row).start, NEVER);
        cells.extend(numbers.iter().map(|&height| initial(height)));
    });
    cells.resize(layout.len(), NEVER);
    heights.nodata().cells().for_each(|cell| cells[layout.index(cell)] = SETTLED);

    let tallest = heights.range().map_or(1.0, |range| range.end().clamp(1.0, 1e15));
    let mut years = Years { layout, cells, order: Vec::new(), last: 0 };
    let bytes_in_use = heights.bytes() + 8 * layout.len() as u64;
    // No cell is ever due more years ahead than it is high.
    if tallest < 1024.0 && tallest.fract() == 0.0 {
        years.run(Buckets::new(tallest as usize), control, bytes_in_use)?;
    } else {
        years.run((Queue::new(tallest + 1.0, (tallest as usize + 1).min(1024)), Vec::new()), control, bytes_in_use)?;
    }
    Ok(years)
}

/// The cells that are due in each coming year. One that is brought forward is added again.
trait Calendar {
    fn add(&mut self, year: u64, index: u32);
    /// Puts the cells of the next year that has any in the place of `due`'s, and returns that year.
    fn turn(&mut self, due: &mut Vec<u32>) -> Option<u64>;
    fn size(&self) -> u64;
}

/// For low whole heights: a bucket for each year.
impl Calendar for Buckets<u32> {
    #[inline(always)]
    fn add(&mut self, year: u64, index: u32) {
        self.push(year, index);
    }

    fn turn(&mut self, due: &mut Vec<u32>) -> Option<u64> {
        let year = self.first()?;
        self.take(year, due);
        // As the queue gives them. The order within a year chooses among necks that are equally good.
        due.rotate_right(1);
        Some(year)
    }

    fn size(&self) -> u64 {
        self.bytes()
    }
}

/// For any heights: a queue, and room for its ties.
impl Calendar for (Queue<Visit>, Vec<Visit>) {
    #[inline(always)]
    fn add(&mut self, year: u64, index: u32) {
        self.0.push(Visit { key: year as i64 as f64, index });
    }

    fn turn(&mut self, due: &mut Vec<u32>) -> Option<u64> {
        let year = self.0.pop_ties(&mut self.1)?;
        due.clear();
        due.extend(self.1.iter().map(|visit| visit.index));
        Some(year as i64 as u64)
    }

    fn size(&self) -> u64 {
        self.0.bytes() + size_of_val(&self.1[..]) as u64
    }
}

/// The year in which standing land is lost, unless more of its neighbours are lost first.
#[inline(always)]
fn due_in(cell: u64) -> u64 {
    (cell >> 3).div_ceil(cell & 7)
}

/// Marks the cells that are due as lost in this year, and drops from the list those that were lost already.
#[inline(always)]
fn settle(cells: &mut [u64], due: &mut Vec<u32>, year: u64, layout: Layout) -> Result<()> {
    let mut lost = 0;
    for place in 0..due.len() {
        let index = due[place] as usize;
        [index - layout.stride, index + layout.stride].into_iter().for_each(|beside| prefetch(cells, beside));
        due[lost] = due[place];
        lost += usize::from(cells[index] < SETTLED);
        cells[index] = select(cells[index] < SETTLED, SETTLED | year, cells[index]);
    }
    due.truncate(lost);
    if year >= LAST_YEAR && lost > 0 {
        let cell = layout.cell(due[0] as usize);
        let message = format!("cell {cell} would outlast 2^53 years; scale the heights down, or mark it as nodata");
        return Err(Error::new(ErrorKind::TooLarge, message).at(cell));
    }
    Ok(())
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
    fn sides(&self) -> [usize; 4] {
        [1, usize::MAX, self.layout.stride, self.layout.stride.wrapping_neg()]
    }

    /// Puts the cells beside the sea on the calendar, and counts the land.
    fn begin(&mut self, calendar: &mut impl Calendar) -> usize {
        let (sides, layout, cells, mut land) = (self.sides(), self.layout, &mut self.cells[..], 0);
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
                        cells[index] |= seas;
                        calendar.add(due_in(cells[index]), index as u32);
                    }
                }
            }
        }
        land
    }

    /// Whether a cell still stands is a coin toss, so the loops keep those that do without a branch.
    #[inline(never)]
    fn run(&mut self, mut calendar: impl Calendar, control: &Control, bytes_in_use: u64) -> Result<()> {
        let (land, sides, layout) = (self.begin(&mut calendar), self.sides(), self.layout);
        let (cells, mut order, mut last) = (&mut self.cells[..], roomy(land), 0);
        let (mut due, mut standing) = (Vec::new(), [0; 4 * CHUNK]);
        while let Some(year) = calendar.turn(&mut due) {
            settle(cells, &mut due, year, layout)?;
            for lost in due.chunks(CHUNK) {
                let mut count = 0;
                for index in lost.iter().map(|&index| index as usize) {
                    order.push(Entry::new(layout.position(index), std::mem::replace(&mut last, year) != year));
                    for next in sides.map(|side| index.wrapping_add(side)) {
                        standing[count] = next as u32;
                        count += usize::from(cells[next] < SETTLED);
                    }
                }
                for &index in &standing[..count] {
                    cells[index as usize] += (year << 3) + 1;
                    calendar.add(due_in(cells[index as usize]), index);
                }
                if order.len() % STRETCH < lost.len() {
                    let bytes = bytes_in_use + calendar.size() + 4 * (order.len() + due.len()) as u64;
                    control.check_growth(bytes, "the coast is very long")?;
                    control.report(0.5 * order.len() as f64 / land as f64)?;
                }
            }
        }
        (self.order, self.last) = (order, last);
        Ok(())
    }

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
