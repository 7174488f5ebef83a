//! A large raster that stays in its file, and is put on the map's grid a band of rows at a time.
//!
//! Only all of a raster can tell whether -9999 is a void in it. So a band stands for itself only if it reads with no
//! warning. If one does not, the raster is *in doubt*: what was made of its bands is void, and it must be read whole.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use gridcleave::Control;

use super::{Beneath, ReadOptions};
use crate::formats::Window;
use crate::map::surface::Placed;
use crate::support::{Result, Warnings};

/// A band has at least about this many bytes, so that opening the file is a small part of reading it.
const LEAST_BYTES: u64 = if cfg!(test) { 64 } else { 1 << 19 };
/// A raster of fewer bands is simply held.
const FEWEST_BANDS: usize = 4;

pub(crate) struct Banded {
    path: PathBuf,
    whole: Beneath,
    /// Its first row, which tells what its values are like.
    pub(in crate::map) sample: Placed,
    /// The map's rows in a band: a power of two.
    pub(in crate::map) height: usize,
    /// For each band, the rows of the window that it needs.
    rows: Vec<Range<usize>>,
    /// Whether its values must pass as a rule's.
    is_rule: bool,
    is_in_doubt: AtomicBool,
}

impl Banded {
    /// `None` for a raster that is better read at once: a small or a packed one, or one whose bands overlap much.
    pub(in crate::map) fn of(whole: &Beneath, path: PathBuf, is_rule: bool, control: &Control) -> Result<Option<Self>> {
        let options = ReadOptions::default().control(control.clone());
        let Some(tile) = whole.input.tile() else { return Ok(None) };
        let Some(block) = tile.opened.block_rows(options.request()?)? else { return Ok(None) };
        let (first, all) = (whole.window.rows.start, whole.window.height());
        if all < FEWEST_BANDS * block {
            return Ok(None);
        }
        let sample = whole.part(&(0..1)).read(control)?;
        if !sample.map().warnings.is_empty() {
            return Ok(None);
        }
        let (map_rows, row_bytes) = (whole.warp.as_ref().map_or(all, |warp| warp.shape().0), sample.values().bytes());
        let least = (LEAST_BYTES.div_ceil(row_bytes) as usize * map_rows).div_ceil(all).next_power_of_two();
        let mut heights =
            (0..).map(|doubling| least << doubling).take_while(|height| FEWEST_BANDS * height <= map_rows);
        let found = heights.find_map(|height| {
            let bands = (0..map_rows).step_by(height).map(|top| top..map_rows.min(top + height));
            let rows = Vec::from_iter(bands.map(|band| match &whole.warp {
                Some(warp) => warp.rows_under(band, all),
                None => band,
            }));
            let decoded =
                |rows: &Range<usize>| (first + rows.end).next_multiple_of(block) - (first + rows.start) / block * block;
            (3 * rows.iter().map(decoded).sum::<usize>() <= 4 * decoded(&(0..all))).then_some((height, rows))
        });
        Ok(found.map(|(height, rows)| Self {
            path,
            whole: whole.clone(),
            sample,
            height,
            rows,
            is_rule,
            is_in_doubt: false.into(),
        }))
    }

    /// All of it.
    pub(in crate::map) fn read(&self, control: &Control, warnings: &mut Warnings) -> Result<Placed> {
        let raster = self.whole.clone().read(control).map_err(|error| error.within(&*self.path))?;
        warnings.append(raster.map().warnings.clone().within(&*self.path));
        Ok(raster)
    }

    pub(in crate::map) fn is_in_doubt(&self) -> bool {
        self.is_in_doubt.load(Relaxed)
    }

    /// The memory that its largest band takes.
    pub(in crate::map) fn band_bytes(&self) -> u64 {
        self.sample.values().bytes() * self.rows.iter().map(Range::len).max().unwrap_or(0) as u64
    }

    /// As [`Placed::has_fractions`].
    pub(in crate::map) fn has_fractions(&self) -> bool {
        self.sample.has_floats()
            && self.rows.iter().any(|rows| self.band(rows).is_some_and(|band| band.has_fractions()))
    }

    /// What writes the values in a row of the map. Each thread keeps the band of its last row.
    pub(in crate::map) fn reader(self: Arc<Self>, interpolates: bool) -> impl Fn(usize, &mut [f64]) + Sync {
        let kept = Mutex::new(HashMap::new());
        move |row, values| {
            let kept = || kept.lock().unwrap_or_else(PoisonError::into_inner);
            let (rows, thread) = (&self.rows[row / self.height], thread::current().id());
            let known = kept().remove(&thread).filter(|(known, _)| known == rows).map(|(_, band)| band);
            let Some(band) = known.or_else(|| self.band(rows)) else { return values.fill(f64::NAN) };
            band.read_row_below(rows.start, row, interpolates, values);
            kept().insert(thread, (rows.clone(), band));
        }
    }

    fn band(&self, rows: &Range<usize>) -> Option<Placed> {
        if self.is_in_doubt() {
            return None;
        }
        let band = self.whole.part(rows).read(&Control::default().threads(1));
        let band = band.ok().filter(|band| band.map().warnings.is_empty());
        let band = band.filter(|band| !self.is_rule || band.map().check_as_numbers().is_ok());
        self.is_in_doubt.fetch_or(band.is_none(), Relaxed);
        band
    }
}

impl Beneath {
    /// These rows of its window. Its warp still counts from the window's top.
    fn part(&self, rows: &Range<usize>) -> Self {
        let first = self.window.rows.start;
        Self { window: Window { rows: first + rows.start..first + rows.end, ..self.window.clone() }, ..self.clone() }
    }
}

impl fmt::Debug for Banded {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Banded").field("path", &self.path).finish_non_exhaustive()
    }
}
