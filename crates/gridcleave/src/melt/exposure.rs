//! Loss times under [`Rule::Exposure`](crate::Rule::Exposure), by events and not by years.
//!
//! By year T, a cell has sunk by the sum of T − y over those neighbours whose loss year y is before T. With m such
//! neighbours, it is therefore lost in year ⌈(height + Σy) / m⌉. A neighbour that is lost later can only bring that
//! year closer to its own, so the cells can be settled by rising year, as in Dijkstra's search.

use std::hint::select_unpredictable as select;

use super::adjacency::{Adjacency, Contact};
use super::options::MeltOptions;
use super::order::{STRETCH, Time};
use crate::grid::{Sample, with_samples};
use crate::memory::{prefetch, roomy};
use crate::queue::{Buckets, Queue, Visit};
use crate::{Cell, Control, Error, ErrorKind, Mask, Raster, Result};

/// The last year that a double holds exactly.
const LAST_YEAR: u64 = 1 << 53;

/// A cell is a word. Standing land holds `(height + Σy) << 3 | m`; anything else has this bit, and its year.
const SETTLED: u64 = 1 << 63;
const NEVER: u64 = u64::MAX;
/// How many lost cells are dealt with together.
const CHUNK: usize = 256;

/// Every cell's loss year.
pub(super) struct Years {
    adjacency: Adjacency,
    cells: Vec<u64>,
    pub(super) last: u64,
}

pub(super) fn years(heights: &Raster<'_>, options: &MeltOptions) -> Result<Years> {
    let (len, control) = (heights.rows() * heights.cols(), &options.control);
    let bytes_in_use = heights.bytes() + 12 * len as u64;
    control.check_memory(bytes_in_use)?;
    let mut cells = roomy(len);
    with_samples!(heights, numbers => cells.extend(numbers.iter().map(|&height| initial(height))));
    heights.nodata().positions().for_each(|position| cells[position] = SETTLED);

    let tallest = heights.range().map_or(1.0, |range| range.end().clamp(1.0, 1e15));
    let mut years = Years { adjacency: options.land(heights.shape())?, cells, last: 0 };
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
fn settle(cells: &mut [u64], due: &mut Vec<u32>, year: u64, cols: usize) -> Result<()> {
    let mut lost = 0;
    for place in 0..due.len() {
        let index = due[place] as usize;
        [index.wrapping_sub(cols), index + cols].into_iter().for_each(|beside| prefetch(cells, beside));
        due[lost] = due[place];
        lost += usize::from(cells[index] < SETTLED);
        cells[index] = select(cells[index] < SETTLED, SETTLED | year, cells[index]);
    }
    due.truncate(lost);
    if year >= LAST_YEAR && lost > 0 {
        let cell = Cell::new(due[0] as usize / cols, due[0] as usize % cols);
        let message = format!("cell {cell} would outlast 2^53 years; scale the heights down, or mark it as nodata");
        return Err(Error::new(ErrorKind::TooLarge, message).at(cell));
    }
    Ok(())
}

fn initial<T: Sample>(height: T) -> u64 {
    match height.to_f64() {
        f64::INFINITY => NEVER,
        // Sinking goes by whole numbers, so a fraction counts in full. Six sides cannot wear down the cap in time.
        height if height > 0.0 => {
            ((if T::FLOAT { height.ceil() } else { height }).min(8.0 * LAST_YEAR as f64) as i64 as u64) << 3
        }
        _ => SETTLED,
    }
}

impl Years {
    fn run(&mut self, calendar: impl Calendar, control: &Control, bytes_in_use: u64) -> Result<()> {
        if self.adjacency.contact == Contact::Hex {
            self.settle_all([0, 2, 4, 5, 6, 7], calendar, control, bytes_in_use)
        } else {
            self.settle_all([0, 2, 4, 6], calendar, control, bytes_in_use)
        }
    }

    /// Puts the cells beside the sea on the calendar, and counts the land.
    fn begin<const N: usize>(&mut self, sides: [usize; N], calendar: &mut impl Calendar) -> usize {
        let (cells, mut land) = (&mut self.cells[..], 0);
        for (run, offsets) in self.adjacency.runs(0..cells.len()) {
            // Most rows of a sea map hold no land.
            if cells[run.clone()].iter().fold(SETTLED, |all, cell| all & cell) != 0 {
                continue;
            }
            let offsets = sides.map(|side| offsets[side] as isize);
            for index in run {
                if cells[index] & SETTLED == 0 {
                    land += 1;
                    let seas =
                        offsets.iter().filter(|&&side| cells[index.wrapping_add_signed(side)] == SETTLED).count();
                    if seas > 0 {
                        cells[index] |= seas as u64;
                        calendar.add(due_in(cells[index]), index as u32);
                    }
                }
            }
        }
        land
    }

    /// Whether a cell still stands is a coin toss, so the loops keep those that do without a branch. A step off the
    /// map leads back to the lost cell, which does not.
    #[inline(never)]
    fn settle_all<const N: usize>(
        &mut self,
        sides: [usize; N],
        mut calendar: impl Calendar,
        control: &Control,
        bytes_in_use: u64,
    ) -> Result<()> {
        let land = self.begin(sides, &mut calendar);
        let (cells, mut done, mut due, mut standing) = (&mut self.cells[..], 0, Vec::new(), [0; 6 * CHUNK]);
        let mut steps = self.adjacency.cursor(sides);
        while let Some(year) = calendar.turn(&mut due) {
            settle(cells, &mut due, year, self.adjacency.shape.1)?;
            for lost in due.chunks(CHUNK) {
                let mut count = 0;
                for &index in lost {
                    for next in steps.at(index as usize).map(|step| index.wrapping_add_signed(step)) {
                        standing[count] = next;
                        count += usize::from(cells[next as usize] < SETTLED);
                    }
                }
                for &index in &standing[..count] {
                    cells[index as usize] += (year << 3) + 1;
                    calendar.add(due_in(cells[index as usize]), index);
                }
                (self.last, done) = (year, done + lost.len());
                if done % STRETCH < lost.len() {
                    control.check_growth(
                        bytes_in_use + calendar.size() + 4 * due.len() as u64,
                        "the coast is very long",
                    )?;
                    control.report(0.4 * done as f64 / land as f64)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn into_times<T: Time>(self, nodata: &Mask) -> Vec<T> {
        let year = |&cell: &u64| {
            if (SETTLED..NEVER).contains(&cell) { (cell & !SETTLED) as i64 as f64 } else { f64::INFINITY }
        };
        let mut times = roomy(self.cells.len());
        times.extend(self.cells.iter().map(|cell| T::from_f64(year(cell))));
        nodata.positions().for_each(|position| times[position] = T::from_f64(f64::NAN));
        times
    }
}
