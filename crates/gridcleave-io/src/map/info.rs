//! How a map was read.

use std::borrow::Cow;

use gridcleave::Raster;

use super::resolved::Resolved;
use crate::formats::Format;
use crate::map::{Map, Rules, Settings};
use crate::support::Result;
use crate::support::json::{Fields, Object, Sink, json_methods};

/// How a map was read: the answer of [`Map::info`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Info {
    /// The format; `None` if the map was not read.
    pub format: Option<Format>,
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub cols: usize,
    /// The least finite value, if there is one.
    pub min: Option<f64>,
    /// The greatest finite value, if there is one.
    pub max: Option<f64>,
    /// The number of open cells.
    pub open: usize,
    /// The number of walls.
    pub wall: usize,
    /// The number of solid cells, nodata included.
    pub solid: usize,
    /// GDAL's six numbers, if the map is georeferenced.
    pub transform: Option<[f64; 6]>,
    /// The EPSG code, if the file states one.
    pub epsg: Option<u32>,
    /// The rules that a route or a cut would follow.
    pub rules: Rules,
    /// What a user should know about the settings. The map has [its own](Map::warnings).
    pub warnings: Vec<String>,
}

impl Map<'_> {
    /// What the settings' rules make of each cell: its cost if they give costs, else its height if they give heights,
    /// and else the map's value.
    pub fn surface<'a>(&'a self, settings: &'a Settings) -> Result<Cow<'a, Raster<'a>>> {
        if settings.costs.is_none() && settings.elevation.is_none() {
            return self.values();
        }
        let Resolved { costs, layered, .. } = Resolved::of(self, settings)?;
        match (layered.heights.filter(|_| settings.costs.is_none()), costs) {
            (Some(heights), _) => Ok(Cow::Owned(heights.into_values())),
            (None, Some(costs)) => Ok(costs),
            (None, None) => self.ones().map(Cow::Owned),
        }
    }

    /// Tells how the map was read, and what the settings make of its cells. Does not check costs.
    ///
    /// ```
    /// use gridcleave_io::{Map, ReadOptions, Settings};
    ///
    /// let info = Map::from_bytes(b"S#X\n.9T\n", &ReadOptions::default())?.info(&Settings::default())?;
    /// assert_eq!((info.open, info.wall, info.solid, info.max), (4, 1, 1, Some(9.0)));
    /// # Ok::<(), gridcleave_io::Error>(())
    /// ```
    pub fn info(&self, settings: &Settings) -> Result<Info> {
        let resolved = Resolved::of(self, settings)?;
        if let Some(symbols) = &self.symbols {
            symbols.check_named(&resolved.named_symbols(), self.format)?;
        }
        let (walls, solid) = (&resolved.walls, &resolved.solid);
        let values = self.values()?;
        let range = match values.range() {
            Some(range) if range.start().is_infinite() || range.end().is_infinite() => {
                values.into_owned().with_nodata_value(f64::INFINITY).with_nodata_value(f64::NEG_INFINITY).range()
            }
            range => range,
        };
        #[cfg(feature = "files")]
        let (transform, epsg) =
            (self.georef().map(|georef| georef.transform()), self.georef().and_then(|georef| georef.epsg()));
        #[cfg(not(feature = "files"))]
        let (transform, epsg) = (None, None);
        Ok(Info {
            format: self.format,
            rows: self.rows,
            cols: self.cols,
            min: range.as_ref().map(|range| *range.start()),
            max: range.as_ref().map(|range| *range.end()),
            open: self.rows * self.cols - walls.count() - solid.count(),
            wall: walls.count(),
            solid: solid.count(),
            transform,
            epsg,
            rules: resolved.rules(),
            warnings: resolved.warnings.to_vec(),
        })
    }
}

impl Fields for Info {
    fn fields(&self, sink: &mut impl Sink) {
        sink.field("format", self.format.map(|format| format.to_string()))
            .field("rows", self.rows)
            .field("cols", self.cols);
        sink.field("min", self.min).field("max", self.max);
        sink.field("open", self.open).field("wall", self.wall).field("solid", self.solid);
        sink.field("transform", self.transform).field("epsg", self.epsg);
        sink.field("rules", Object(&self.rules));
    }
}

json_methods!(Info);
