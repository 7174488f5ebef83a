//! How a file that is no map was read: its shapes, or its table.

use std::path::Path;

use gridcleave::Control;

use super::area::Source;
use super::surface::Table;
use crate::formats::shapes::{Coordinates, Layer, Reading};
use crate::geo::{Bounds, Shape};
use crate::support::json::{Fields, Sink};
use crate::support::{Result, Warnings};

/// How a file of shapes, a list of points or a table was read.
///
/// ```no_run
/// use gridcleave_io::{Contents, gridcleave::Control};
///
/// if let Some((Contents::Shapes { fields, .. }, _warnings)) = Contents::of("towns.shp", &Control::default())? {
///     println!("{fields:?}");
/// }
/// # Ok::<(), gridcleave_io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Contents {
    /// Features, or rows with a position.
    #[non_exhaustive]
    Shapes {
        /// `geojson`, `shapefile`, `geopackage`, `kml`, `gpx`, or `points` for a list.
        format: &'static str,
        /// The number of features.
        features: usize,
        /// The number of points among their parts.
        points: usize,
        /// The number of lines.
        lines: usize,
        /// The number of polygons.
        polygons: usize,
        /// The CRS, or what else the positions are measured in; `None` if the file does not say.
        crs: Option<String>,
        /// The least x and y, and the greatest.
        bounds: Option<[f64; 4]>,
        /// The names of the fields.
        fields: Vec<String>,
    },
    /// A number for each class.
    #[non_exhaustive]
    Table {
        /// The heading of the numbers.
        column: Option<String>,
        /// Each class and its number, which is `None` for nodata.
        classes: Vec<(String, Option<f64>)>,
    },
}

impl Contents {
    /// Reads a file, and gives any warnings too. `None` if it may be a map. `FILE@COLUMN` picks a table's numbers.
    pub fn of(name: impl AsRef<Path>, control: &Control) -> Result<Option<(Self, Vec<String>)>> {
        let name = name.as_ref();
        // A pipe can be read only once.
        if name.exists() && !name.is_file() {
            return Ok(None);
        }
        let source = crate::formats::exists(name).then(|| Source::open(name, control)).transpose()?;
        if let Some(layer) = source.map(|source| source.features(Reading::of(control))).transpose()?.flatten() {
            let warnings = layer.warnings.to_vec();
            return Ok(Some((Self::of_layer(layer), warnings)));
        }
        let mut warnings = Warnings::default();
        let Some(table) = Table::read(name, true, control, &mut warnings)? else { return Ok(None) };
        let classes = table.entries.into_iter().map(|(class, number)| (class, Some(number).filter(|it| !it.is_nan())));
        Ok(Some((Self::Table { column: table.heading, classes: classes.collect() }, warnings.to_vec())))
    }

    fn of_layer(layer: Layer) -> Self {
        let shapes = || layer.features.iter().flat_map(|feature| &feature.shapes);
        let Bounds { low, high } = Bounds::of(shapes().flat_map(Shape::parts).flatten().copied());
        // A cell's position is its centre.
        let shift = if matches!(layer.coordinates, Coordinates::Cells) { 0.5 } else { 0.0 };
        Self::Shapes {
            format: layer.format,
            features: layer.features.len(),
            points: shapes().filter(|shape| matches!(shape, Shape::Point(_))).count(),
            lines: shapes().filter(|shape| matches!(shape, Shape::Line(_))).count(),
            polygons: shapes().filter(|shape| matches!(shape, Shape::Polygon(_))).count(),
            crs: match &layer.coordinates {
                Coordinates::Unstated => None,
                Coordinates::Stated(crs) => Some(crs.name()),
                Coordinates::Lonlat => Some("EPSG:4326".into()),
                Coordinates::Map => Some("the map's".into()),
                Coordinates::Cells => Some("columns and rows".into()),
            },
            bounds: (low.x <= high.x).then(|| [low.x, low.y, high.x, high.y].map(|end| end - shift)),
            fields: layer.fields,
        }
    }
}

impl Fields for Contents {
    fn fields(&self, sink: &mut impl Sink) {
        match self {
            Self::Shapes { format, features, points, lines, polygons, crs, bounds, fields } => {
                sink.field("format", format).field("features", features);
                sink.field("points", points).field("lines", lines).field("polygons", polygons);
                sink.field("crs", crs).field("bounds", bounds).field("fields", fields);
            }
            Self::Table { column, classes } => {
                _ = sink.field("format", "table").field("column", column).field("classes", classes)
            }
        }
    }
}
