//! From a file or its bytes to a map.

#[cfg(feature = "files")]
mod bands;
#[cfg(feature = "files")]
mod beneath;
#[cfg(feature = "files")]
mod beside;
#[cfg(feature = "files")]
mod input;
#[cfg(feature = "files")]
mod lattice;
mod meaning;
#[cfg(all(test, feature = "files"))]
mod tests;
#[cfg(feature = "files")]
mod tiles;

#[cfg(feature = "files")]
pub(crate) use bands::Banded;
#[cfg(feature = "files")]
pub(super) use beneath::Beneath;

#[cfg(feature = "files")]
use super::Area;
use super::{Map, options};
#[cfg(feature = "files")]
use crate::formats::File;
use crate::formats::{Budget, Content, Format, Parsed, Request};
use crate::support::{Error, Flag, Result, message};

options! {
    /// How to read a map. By default its content tells the format, and all of band 1 is read.
    ///
    /// ```
    /// use gridcleave_io::{Map, ReadOptions};
    ///
    /// let map = Map::from_bytes(b"1 2 3\n4 5 6\n", &ReadOptions::default().window("1,1:1,2"))?;
    /// assert_eq!(map.values()?.to_f64(), [5.0, 6.0]);
    /// # Ok::<(), gridcleave_io::Error>(())
    /// ```
    pub struct ReadOptions {
        /// Read only the bounding box of this region, which is then the map.
        #[cfg(feature = "files")]
        window: Area => rare();
        /// The map's CRS, where its file has none or a wrong one: EPSG:N, WKT or a PROJ string.
        #[cfg(feature = "files")]
        crs: Option<String> => rare();
        /// Read this format, whatever the content looks like.
        format: Option<Format> => rare();
        /// Read this band of a raster, from 1.
        band: Option<usize> => needs_files().rare();
        /// Take this value for nodata too.
        nodata: Option<f64> => value("VALUE").rare();
    }
}

impl ReadOptions {
    fn request(&self) -> Result<Request<'_>> {
        if self.band == Some(0) {
            return Err(Error::new(message![Flag::Band, " is counted from 1"]));
        }
        let Self { format, nodata, .. } = *self;
        Ok(Request {
            format,
            band: self.band.unwrap_or(1),
            is_band_given: self.band.is_some(),
            nodata,
            budget: Budget::of(&self.control),
        })
    }
}

impl Map<'static> {
    /// Reads a map from the content of a file.
    pub fn from_bytes(bytes: &[u8], options: &ReadOptions) -> Result<Self> {
        #[cfg(feature = "files")]
        return Self::of_files(File::of_bytes(bytes, &options.control)?, options);
        #[cfg(not(feature = "files"))]
        crate::formats::read(bytes, options.request()?.holding(bytes.len() as u64))
            .map(|parsed| Self::from_parsed(parsed).with_nodata(options.nodata))
    }

    /// Reads a map from a file, and from the files beside it. It may be gzipped or in a zip archive, and `#NAME` after
    /// its path picks a netCDF variable or a file in the archive.
    #[cfg(feature = "files")]
    pub fn read(path: impl AsRef<std::path::Path>, options: &ReadOptions) -> Result<Self> {
        let path = path.as_ref();
        File::open(path, &options.control)
            .and_then(|files| Self::of_files(files, options))
            .map_err(|error| error.within(path))
    }

    /// Reads georeferenced rasters that lie on one grid as one map. Gaps are nodata, and where tiles overlap, the last
    /// with data wins. With a [window](ReadOptions::window), only the tiles that it meets are read. One path is read
    /// as by [`Map::read`], in any format.
    #[cfg(feature = "files")]
    pub fn read_tiles(
        paths: impl IntoIterator<Item = impl AsRef<std::path::Path>>,
        options: &ReadOptions,
    ) -> Result<Self> {
        let (paths, mut files) = (Vec::from_iter(paths), Vec::new());
        if let [path] = &paths[..] {
            return Self::read(path, options);
        }
        for path in paths.iter().map(AsRef::as_ref) {
            files.append(&mut File::open(path, &options.control).map_err(|error| error.within(path))?);
        }
        Self::of_files(files, options)
    }

    #[cfg(feature = "files")]
    pub(super) fn of_files(files: Vec<File<'_>>, options: &ReadOptions) -> Result<Self> {
        input::Input::map_of(files, options)
    }

    fn from_parsed(parsed: Parsed) -> Self {
        let map = match parsed.content {
            Content::Values(values) => Self::from(values),
            Content::Symbols(symbols) => {
                let blank = Self::blank(symbols.codes.rows(), symbols.codes.cols());
                Self { symbols: Some(symbols), ..blank }
            }
        };
        Self {
            format: Some(parsed.format),
            walls: parsed.walls,
            colours: parsed.colours,
            #[cfg(feature = "files")]
            unit: parsed.notes.unit,
            #[cfg(feature = "files")]
            has_control_points: parsed.notes.has_control_points,
            warnings: parsed.warnings,
            ..map
        }
    }
}
