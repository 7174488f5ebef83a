//! Other rasters that belong to a map, of which only the part beneath it is read.

use std::sync::Arc;

use gridcleave::Control;

use super::input::Input;
use super::{ReadOptions, lattice};
use crate::formats::{File, Frame, Window};
use crate::geo::{Georef, Warp};
use crate::map::Map;
use crate::map::surface::Placed;
use crate::support::Result;

/// The most cells of a raster that is read whole only to learn its total.
const MODEST: usize = 1 << 24;

/// A raster that is yet to be read, as it lies under a map. Neither its errors nor its warnings name the file.
#[derive(Clone)]
pub(in crate::map) struct Beneath {
    pub(super) input: Input<'static>,
    pub(super) window: Window,
    /// From the map to the window, unless they share their grid.
    pub(super) warp: Option<Arc<Warp>>,
}

impl Beneath {
    /// It does not take over the map's nodata value.
    pub(in crate::map) fn read(self, control: &Control) -> Result<Placed> {
        let (options, georef) =
            (ReadOptions::default().control(control.clone()), self.input.frame().georef_of(&self.window));
        Placed::through(Map { georef, ..self.input.read(&self.window, options.request()?)? }.into(), self.warp)
    }
}

impl Map<'_> {
    /// Opens a raster for as much of it as the map needs or, if `is_wanted_whole`, for all of a modest one.
    pub(in crate::map) fn beneath(
        &self,
        files: Vec<File<'static>>,
        is_wanted_whole: bool,
        control: &Control,
    ) -> Result<Beneath> {
        let options = ReadOptions::default().control(control.clone());
        let given_crs = self.origin.as_ref().and_then(|origin| origin.given_crs.as_ref());
        let input = Input::of_files(files, given_crs.is_some(), options.request()?)?;
        // A raster that shares the map's wrong or missing CRS shares its correction too.
        let stated = input.frame().georef.as_ref().map(Georef::crs);
        let shared = given_crs.filter(|given| stated.is_some_and(|stated| stated == given.replaced));
        let input = input.with_crs(shared.map(|given| given.text.as_str()))?;
        let frame = input.frame().clone();
        let is_read_whole = is_wanted_whole && frame.rows.saturating_mul(frame.cols) <= MODEST;
        if let Some(window) = self.window_in(&frame).or_else(|| self.covered_by(&frame).filter(|_| !is_read_whole)) {
            return Ok(Beneath { input, window, warp: None });
        }
        let Some((ours, theirs)) = self.georef.as_ref().zip(frame.georef.as_ref()) else {
            return Err(Placed::other_shape((frame.rows, frame.cols), self));
        };
        let (mut warp, [rows, cols]) = Placed::warp(ours, theirs)?;
        let window = if is_read_whole { Window::whole(frame.rows, frame.cols) } else { Window::new(rows, cols) };
        warp.start_at(window.rows.start, window.cols.start);
        Ok(Beneath { input, window, warp: Some(warp.into()) })
    }

    /// The cells of another raster that are this map's, if it has the map's grid or that of the file that it is a part of.
    fn window_in(&self, other: &Frame) -> Option<Window> {
        let is_same = |rows: usize, cols: usize, georef: Option<&Georef>| {
            (other.rows, other.cols) == (rows, cols)
                && georef.zip(other.georef.as_ref()).is_none_or(|(ours, theirs)| ours.check_same_grid(theirs).is_ok())
        };
        match self.origin.as_deref() {
            Some(origin) if is_same(origin.frame.rows, origin.frame.cols, origin.frame.georef.as_ref()) => {
                Some(origin.window.clone())
            }
            _ => is_same(self.rows, self.cols, self.georef.as_ref()).then(|| Window::whole(other.rows, other.cols)),
        }
    }

    /// The same for a larger raster whose cells line up with the map's.
    fn covered_by(&self, other: &Frame) -> Option<Window> {
        let (top, left) = lattice::offset(other.georef.as_ref()?, self.georef.as_ref()?)?;
        let (top, left) = (usize::try_from(top).ok()?, usize::try_from(left).ok()?);
        let window = Window::new(top..top + self.rows, left..left + self.cols);
        (window.rows.end <= other.rows && window.cols.end <= other.cols).then_some(window)
    }
}
