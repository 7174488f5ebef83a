//! Opening a file that a region, costs or sites name, whose content tells its kind.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridcleave::Control;

use crate::formats::shapes::{self, Layer, Reading};
use crate::formats::{File, files_read};
use crate::map::read::Beneath;
use crate::map::surface::Placed;
use crate::map::{Map, ReadOptions};
use crate::support::Result;

/// GeoJSON in memory, and any CRS that was given with it.
#[derive(Clone, Debug)]
pub(in crate::map) struct Document {
    text: Arc<String>,
    crs: Option<String>,
}

impl Document {
    pub(in crate::map) fn new(text: String, crs: Option<&str>) -> Self {
        Self { text: Arc::new(text), crs: crs.map(String::from) }
    }

    pub(in crate::map) fn read(&self, reading: Reading) -> Result<Layer> {
        shapes::read_geojson(self.text.as_bytes(), self.crs.as_deref(), reading)
    }
}

pub(super) enum Content<'a> {
    Features(Layer),
    Raster(Source<'a>),
}

/// A file that is yet to be parsed. A pipe can be read only once, so its bytes are kept.
pub(in crate::map) struct Source<'a> {
    pub(in crate::map) path: &'a Path,
    /// One, or the tiles in an archive.
    files: Vec<File<'static>>,
}

impl<'a> Source<'a> {
    pub(in crate::map) fn open(path: &'a Path, control: &Control) -> Result<Self> {
        Ok(Self { path, files: File::open(path, control).map_err(|error| error.within(path))? })
    }

    /// The file in a name that may have a condition or growth after it, and those that go with it.
    pub(in crate::map) fn files(path: &Path) -> Vec<PathBuf> {
        files_read(super::file::FilePart::of_path(path).path)
    }

    /// The file, unless it is several tiles.
    pub(in crate::map) fn file(&self) -> Option<&File<'static>> {
        self.files.first().filter(|_| self.files.len() == 1)
    }

    /// Its features; `None` if it has none, and so may be a raster.
    pub(in crate::map) fn features(&self, reading: Reading) -> Result<Option<Layer>> {
        self.file().map_or(Ok(None), |file| shapes::read(file, reading)).map_err(|error| error.within(self.path))
    }

    /// Whether its name is that of a list or a table.
    pub(in crate::map) fn is_list(&self) -> bool {
        self.file().is_some_and(|file| ["csv", "tsv", "txt", "xlsx", "xls", "ods"].contains(&&*file.extension()))
    }

    /// The raster under the map, where a list of points would do too.
    pub(super) fn placed_unless_points(&self, map: &Map<'_>, control: &Control) -> Result<Placed> {
        let placed = self.beneath(map, false, control).and_then(|beneath| beneath.read(control));
        placed.map_err(|error| error.within(self.path)).map_err(|error| match error.job_kind() {
            None if self.is_list() => {
                error.and("\nfor points, a heading must name the columns row,col, x,y or lon,lat")
            }
            _ => error,
        })
    }

    /// The raster as it is.
    pub(in crate::map) fn whole(&self, control: &Control) -> Result<Map<'static>> {
        let options = ReadOptions::default().control(control.clone());
        Map::of_files(self.files.clone(), &options).map_err(|error| error.within(self.path))
    }

    /// See [`Map::beneath`].
    pub(in crate::map) fn beneath(&self, map: &Map<'_>, is_wanted_whole: bool, control: &Control) -> Result<Beneath> {
        map.beneath(self.files.clone(), is_wanted_whole, control)
    }
}

/// Reads a file of features, and leaves any other for a raster.
pub(super) fn open<'a>(path: &'a Path, reading: Reading) -> Result<Content<'a>> {
    let source = Source::open(path, reading.control)?;
    Ok(source.features(reading)?.map_or(Content::Raster(source), Content::Features))
}
