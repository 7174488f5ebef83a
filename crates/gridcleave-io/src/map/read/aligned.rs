//! Other rasters that belong to a map: its costs, heights and regions.

use std::path::Path;

use gridcleave::Control;

use super::input::Input;
use super::{ReadOptions, lattice};
use crate::formats::{Frame, Window};
use crate::geo::Georef;
use crate::map::Map;
use crate::support::{Error, Result};

impl Map<'_> {
    /// Reads another raster, with the files beside it, that lies cell for cell on this map. It is cut to the map's
    /// window. An error names the file; its warnings do not, and it does not take over the map's nodata value.
    pub(crate) fn read_aligned(&self, path: impl AsRef<Path>, control: &Control) -> Result<Map<'static>> {
        let (path, options) = (path.as_ref(), ReadOptions::default().control(control.clone()));
        let given_crs = self.origin.as_ref().and_then(|origin| origin.given_crs.as_ref());
        let read = || {
            let input = Input::with_files_beside(path, given_crs.is_some(), options.request()?)?;
            // A raster that shares the map's wrong or missing CRS shares its correction too.
            let stated = input.frame().georef.as_ref().map(Georef::crs);
            let shared = given_crs.filter(|given| stated.is_some_and(|stated| stated == given.replaced));
            let input = input.with_crs(shared.map(|given| given.text.as_str()))?;
            let window = self.window_in(input.frame())?;
            let georef = input.frame().georef_of(&window);
            Ok(Map { georef, ..input.read(&window, options.request()?)? })
        };
        read().map_err(|error: Error| error.within(path))
    }

    /// Checks that a raster which was read whole lies cell for cell on this map.
    pub(in crate::map) fn check_same_grid(&self, other: &Map<'_>) -> Result<()> {
        let frame = Frame { rows: other.rows, cols: other.cols, georef: other.georef.clone(), unplaced_crs: None };
        check_same_grid((self.rows, self.cols), self.georef.as_ref(), &frame)
    }

    /// The cells of another raster that are this map's. Where the map is a window, that raster may be the size of the
    /// whole or of the window, or lie anywhere on their grid that covers the window.
    fn window_in(&self, other: &Frame) -> Result<Window> {
        let all = Window::whole(other.rows, other.cols);
        let as_own = check_same_grid((self.rows, self.cols), self.georef.as_ref(), other).map(|()| all);
        let Some(origin) = self.origin.as_ref().filter(|origin| origin.is_windowed) else { return as_own };
        let whole = &origin.frame;
        check_same_grid((whole.rows, whole.cols), whole.georef.as_ref(), other)
            .map(|()| origin.window.clone())
            .or_else(|error| as_own.ok().or_else(|| self.covered_by(other)).ok_or(error))
    }

    fn covered_by(&self, other: &Frame) -> Option<Window> {
        let (top, left) = lattice::offset(other.georef.as_ref()?, self.georef.as_ref()?)?;
        let (top, left) = (usize::try_from(top).ok()?, usize::try_from(left).ok()?);
        let window = Window::new(top..top + self.rows, left..left + self.cols);
        (window.rows.end <= other.rows && window.cols.end <= other.cols).then_some(window)
    }
}

fn check_same_grid((rows, cols): (usize, usize), georef: Option<&Georef>, other: &Frame) -> Result<()> {
    if (other.rows, other.cols) != (rows, cols) {
        return Err(Error::new(format!(
            "its shape is {}×{}, but the map's is {rows}×{cols}; resample it to the map's grid",
            other.rows, other.cols
        )));
    }
    georef.zip(other.georef.as_ref()).map_or(Ok(()), |(ours, theirs)| ours.check_same_grid(theirs))
}
