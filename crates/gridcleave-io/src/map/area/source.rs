//! Opening a file that a region, costs or sites name, whose content tells its kind.

use std::borrow::Cow;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridcleave::Control;

use crate::formats::shapes::{self, Layer, Reading};
use crate::map::{Map, ReadOptions};
use crate::support::{Error, Result, read_file};

/// How much of a file tells its kind.
const START: u64 = 1 << 14;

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

    pub(super) fn read(&self, reading: Reading) -> Result<Layer> {
        shapes::read_geojson(self.text.as_bytes(), self.crs.as_deref(), reading)
    }
}

pub(super) enum Content<'a> {
    Features(Layer),
    Raster(Source<'a>),
}

/// A file that is yet to be parsed. A pipe can be read only once, so its bytes are kept.
pub(in crate::map) struct Source<'a> {
    path: &'a Path,
    bytes: Option<Vec<u8>>,
    start: Vec<u8>,
}

impl<'a> Source<'a> {
    pub(in crate::map) fn open(path: &'a Path, control: &Control) -> Result<Self> {
        if !path.is_file() {
            let bytes = read_file(path, control)?;
            return Ok(Self { path, start: bytes[..bytes.len().min(START as usize)].to_vec(), bytes: Some(bytes) });
        }
        let mut start = Vec::new();
        let read = std::fs::File::open(path).and_then(|file| file.take(START).read_to_end(&mut start));
        read.map_err(|cause| Error::system(cause).within(path))?;
        Ok(Self { path, bytes: None, start })
    }

    /// A file, and those that go with it if it is a shapefile.
    pub(in crate::map) fn files(path: &Path) -> Vec<PathBuf> {
        let is_shapefile = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("shp"));
        std::iter::once(path.to_owned()).chain(shapes::companions(path).filter(|_| is_shapefile)).collect()
    }

    /// Its first few thousand bytes.
    pub(in crate::map) fn start(&self) -> &[u8] {
        &self.start
    }

    pub(in crate::map) fn bytes(&self, control: &Control) -> Result<Cow<'_, [u8]>> {
        self.bytes.as_deref().map_or_else(|| read_file(self.path, control).map(Cow::Owned), |bytes| Ok(bytes.into()))
    }

    /// As [`Source::aligned`], where a table of points would do too.
    pub(super) fn aligned_unless_points(&self, map: &Map<'_>, control: &Control) -> Result<Map<'static>> {
        let is_table = self.path.extension().is_some_and(|end| end.eq_ignore_ascii_case("csv"));
        self.aligned(map, control).map_err(|error| match error.job_kind() {
            None if is_table => error.and("\nfor points, its first line must name the columns row,col, x,y or lon,lat"),
            _ => error,
        })
    }

    /// The raster as it is.
    pub(super) fn whole(&self, control: &Control) -> Result<Map<'static>> {
        let options = ReadOptions::default().control(control.clone());
        match &self.bytes {
            Some(bytes) => Map::from_bytes(bytes, &options).map_err(|error| error.within(self.path)),
            None => Map::read(self.path, &options),
        }
    }

    /// The raster, which must lie cell for cell on the map.
    pub(in crate::map) fn aligned(&self, map: &Map<'_>, control: &Control) -> Result<Map<'static>> {
        if self.bytes.is_none() {
            return map.read_aligned(self.path, control);
        }
        let other = self.whole(control)?;
        map.check_same_grid(&other).map_err(|error| error.within(self.path))?;
        Ok(other)
    }
}

/// Reads a file of features, and leaves any other for a raster.
pub(super) fn open<'a>(path: &'a Path, reading: Reading) -> Result<Content<'a>> {
    let source = Source::open(path, reading.control)?;
    let read: &dyn Fn(&[u8]) -> Result<Layer> = match source.start() {
        start if shapes::is_shapefile(start) => &|bytes| shapes::read_shapefile(bytes, path, reading),
        start if shapes::is_geojson(start) => &|bytes| shapes::read_geojson(bytes, None, reading),
        start if shapes::is_table_of_points(start) => &|bytes| shapes::read_points(bytes, reading),
        _ => return Ok(Content::Raster(source)),
    };
    let size = path.metadata().map_or(0, |metadata| metadata.len());
    reading.control.check_memory(reading.held + size).map_err(|error| Error::from(error).within(path))?;
    read(&source.bytes(reading.control)?).map(Content::Features).map_err(|error| error.within(path))
}
