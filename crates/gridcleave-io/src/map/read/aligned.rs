//! Other rasters that belong to a map: its costs, heights and regions.

use std::path::Path;

use gridcleave::Control;

use super::ReadOptions;
use crate::map::Map;
use crate::support::{Error, Result};

impl Map<'_> {
    /// Reads another raster, with the files beside it, that lies cell for cell on this map. It is cut to the map's
    /// window. An error names the file; its warnings do not, and it does not take over the map's nodata value.
    #[allow(dead_code)]
    pub(crate) fn read_aligned(&self, path: impl AsRef<Path>, control: &Control) -> Result<Map<'static>> {
        let path = path.as_ref();
        let other = Map::read(path, &ReadOptions::default().control(control.clone()))?;
        self.check_aligned(&other).map_err(|error| error.within(path))?;
        Ok(other)
    }

    fn check_aligned(&self, other: &Map<'_>) -> Result<()> {
        if (other.rows, other.cols) != (self.rows, self.cols) {
            return Err(Error::new(format!(
                "its shape is {}×{}, but the map's is {}×{}; resample it to the map's grid",
                other.rows, other.cols, self.rows, self.cols
            )));
        }
        self.georef.as_ref().zip(other.georef.as_ref()).map_or(Ok(()), |(ours, theirs)| ours.check_same_grid(theirs))
    }
}
