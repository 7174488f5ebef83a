//! A raster's place in the world.

use gridcleave::{Cell, MAX_CELLS};

use super::{Crs, GeoTags, Point, Projection};
use crate::support::{Error, Result};

/// How far outside the map, in cells, a position still counts as on its edge. It absorbs rounding.
const EDGE: f64 = 1e-6;
/// How far apart, in cells, the corners of two grids may be for them to count as one grid.
const SAME_GRID: f64 = 1e-2;

/// What follows the reason why a map has no longitudes and latitudes.
pub(super) const NO_LONLAT: &str = ", so lonlat: cannot be placed; give map coordinates with xy:X,Y";

/// The three GeoTIFF tags that state a CRS.
#[derive(Clone, Debug, PartialEq)]
pub struct GeoKeys {
    /// `GeoKeyDirectoryTag` (34735).
    pub directory: Vec<u16>,
    /// `GeoDoubleParamsTag` (34736).
    pub doubles: Vec<f64>,
    /// `GeoAsciiParamsTag` (34737), a character for each byte.
    pub ascii: String,
}

/// A position on a grid, in cells. Whole numbers are the cells' corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place {
    pub(crate) row: f64,
    pub(crate) col: f64,
}

/// Where a raster of some shape lies: its transform, and its CRS if it has one.
///
/// ```
/// use gridcleave::Cell;
/// use gridcleave_io::geo::{Georef, Point};
///
/// let georef = Georef::new(2, 3, [1000.0, 30.0, 0.0, 5000.0, 0.0, -30.0])?;
/// assert_eq!(georef.centre(Cell::new(1, 2)), Point::new(1075.0, 4955.0));
/// assert_eq!(georef.cell_at(Point::new(1090.0, 4940.0))?, Cell::new(1, 2));
/// assert!(georef.cell_at(Point::new(0.0, 0.0)).is_err());
/// # Ok::<(), gridcleave_io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Georef {
    rows: usize,
    cols: usize,
    transform: [f64; 6],
    tags: GeoTags,
    /// What the tags say.
    crs: Option<Box<Crs>>,
    /// For a window: the whole raster's transform, and the row and the column of that at which the window starts.
    whole: Option<Box<([f64; 6], [usize; 2])>>,
    keeps_plane: bool,
}

impl Georef {
    /// A raster of this shape with no CRS, placed by [GDAL's six numbers](Georef::transform).
    pub fn new(rows: usize, cols: usize, transform: [f64; 6]) -> Result<Self> {
        if !rows.checked_mul(cols).is_some_and(|cells| (1..=MAX_CELLS).contains(&cells)) {
            return Err(Error::new(format!("a map has from 1 to {MAX_CELLS} cells, not {rows}×{cols}")));
        }
        Self::of_file(rows, cols, transform)
    }

    /// As [`Georef::new`], for a file that may have more cells than a map can.
    pub(crate) fn of_file(rows: usize, cols: usize, transform: [f64; 6]) -> Result<Self> {
        Self::from_tags(rows, cols, GeoTags::default().placing(transform))
    }

    /// The same grid, in the CRS with this code of EPSG's or ESRI's.
    pub fn with_epsg(self, code: u32) -> Result<Self> {
        Ok(self.with_tags(Crs::of_code(code)?.to_tags()))
    }

    /// The same grid, in the CRS that this text states: `EPSG:N`, `ESRI:N`, WKT of any version, or a PROJ string.
    ///
    /// ```
    /// use gridcleave_io::geo::Georef;
    ///
    /// let georef = Georef::new(1, 1, [0.0, 1.0, 0.0, 0.0, 0.0, -1.0])?.with_crs("+proj=utm +zone=12 +datum=WGS84")?;
    /// assert_eq!(georef.crs().as_deref(), Some("EPSG:32612"));
    /// # Ok::<(), gridcleave_io::Error>(())
    /// ```
    pub fn with_crs(self, crs: &str) -> Result<Self> {
        Ok(self.with_tags(Crs::parse(crs)?.to_tags()))
    }

    /// The same place, whose projection's plane stands for the ground, as it did for grids that version 0.1 stored.
    #[doc(hidden)]
    #[must_use]
    pub fn keeping_plane(self, keeps_plane: bool) -> Self {
        Self { keeps_plane, ..self }
    }

    #[doc(hidden)]
    pub fn keeps_plane(&self) -> bool {
        self.keeps_plane
    }

    fn with_tags(self, unplaced: GeoTags) -> Self {
        Self { crs: Crs::of_tags(&unplaced).map(Box::new), tags: unplaced.placing(self.transform), ..self }
    }

    /// The part of this shape whose first cell is at this row and column. It may reach beyond the raster: past the
    /// seam of one that goes round the globe, its longitudes go on rising.
    pub(crate) fn cropped(&self, first_row: usize, first_col: usize, rows: usize, cols: usize) -> Self {
        let (corner, mut transform) = (self.point(first_row as f64, first_col as f64), self.transform);
        (transform[0], transform[3]) = (corner.x, corner.y);
        let (whole, [top, left]) = self.whole();
        let whole = Some(Box::new((whole, [top + first_row, left + first_col])));
        Self {
            rows,
            cols,
            transform,
            tags: self.tags.unplaced().placing(transform),
            crs: self.crs.clone(),
            whole,
            ..*self
        }
    }

    fn whole(&self) -> ([f64; 6], [usize; 2]) {
        self.whole.as_deref().copied().unwrap_or((self.transform, [0, 0]))
    }

    /// The `y` of each row's centres and the `x` of each column's, unless the map is rotated. To the last bit, they are
    /// those that rioxarray gives the file, so that xarray can join on them.
    pub fn axes(&self) -> Option<[Vec<f64>; 2]> {
        let ([left, width, x_by_row, top, y_by_col, height], [first_row, first_col]) = self.whole();
        let centres = |first: usize, count: usize, edge: f64, step: f64| {
            Vec::from_iter((first..first + count).map(|index| index as f64 * step + (step * 0.5 + edge)))
        };
        (x_by_row == 0.0 && y_by_col == 0.0)
            .then(|| [centres(first_row, self.rows, top, height), centres(first_col, self.cols, left, width)])
    }

    /// Stands in for a map without georeferencing: `x` counts columns and `y` counts rows.
    pub(crate) fn identity(rows: usize, cols: usize) -> Self {
        let transform = [0.0, 1.0, 0.0, 0.0, 0.0, 1.0];
        Self {
            rows,
            cols,
            transform,
            tags: GeoTags::default().placing(transform),
            crs: None,
            whole: None,
            keeps_plane: false,
        }
    }

    /// The place of a file, which may have more cells than a map can.
    pub(crate) fn from_tags(rows: usize, cols: usize, tags: GeoTags) -> Result<Self> {
        if [rows, cols].into_iter().any(|count| count == 0 || u32::try_from(count).is_err()) {
            return Err(Error::new(format!("a raster has from 1 to {} rows and columns, not {rows}×{cols}", u32::MAX)));
        }
        let transform = tags.transform().ok_or_else(|| Error::new("the transform gives cells no size"))?;
        let georef = Self {
            rows,
            cols,
            transform,
            crs: Crs::of_tags(&tags).map(Box::new),
            tags,
            whole: None,
            keeps_plane: false,
        };
        let finite = georef.corners().iter().all(|corner| corner.x.is_finite() && corner.y.is_finite());
        if !finite || !georef.determinant().is_normal() {
            return Err(Error::new(format!("the transform {transform:?} gives cells no finite size")));
        }
        Ok(georef)
    }

    /// The raster's number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The raster's number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// GDAL's six numbers `t`: the top left corner of a cell is at `x = t[0] + col·t[1] + row·t[2]` and
    /// `y = t[3] + col·t[4] + row·t[5]`.
    pub fn transform(&self) -> [f64; 6] {
        self.transform
    }

    /// The CRS's EPSG code, if the file states one.
    pub fn epsg(&self) -> Option<u32> {
        self.system()?.epsg
    }

    /// The CRS as PROJ and GDAL take it: `EPSG:N`, or else WKT or a PROJ string. `None` where there is none, or where
    /// GeoKeys define it by a projection that is not known.
    pub fn crs(&self) -> Option<String> {
        self.system()?.text()
    }

    /// Whether it has a CRS, other than a local one.
    pub(crate) fn is_on_earth(&self) -> bool {
        self.system().is_some_and(|crs| !crs.is_local)
    }

    pub(crate) fn system(&self) -> Option<&Crs> {
        self.crs.as_deref()
    }

    /// The size of a longitude/latitude raster's unit.
    pub(super) fn degrees_per_unit(&self) -> f64 {
        self.system().filter(|crs| crs.is_geographic).and_then(|crs| crs.unit).unwrap_or(1.0)
    }

    /// Whether map coordinates are longitudes and latitudes.
    pub fn is_lonlat(&self) -> bool {
        self.system().is_some_and(|crs| crs.is_geographic)
    }

    pub(crate) fn tags(&self) -> &GeoTags {
        &self.tags
    }

    /// The map coordinates of a cell's centre.
    pub fn centre(&self, cell: Cell) -> Point {
        self.point(cell.row as f64 + 0.5, cell.col as f64 + 0.5)
    }

    /// The map coordinates of a position in cells. Whole numbers are the cells' corners.
    pub(crate) fn point(&self, row: f64, col: f64) -> Point {
        let [left, x_by_col, x_by_row, top, y_by_col, y_by_row] = self.transform;
        Point::new(left + col * x_by_col + row * x_by_row, top + col * y_by_col + row * y_by_row)
    }

    /// The cell at these map coordinates, the map's outer edges included. The error gives the map's extent.
    pub fn cell_at(&self, point: Point) -> Result<Cell> {
        self.cell_of(self.place(point)).ok_or_else(|| {
            let is_lonlat = point.could_be_lonlat() && self.cell_at_lonlat(point).is_ok();
            let cure = if is_lonlat { "; for a longitude and latitude, use lonlat:" } else { "" };
            Error::new(format!("{point} is outside the map, which spans {}{cure}", self.extent()))
        })
    }

    /// The cell at this WGS 84 longitude (`x`) and latitude (`y`). The error gives the map's extent.
    pub fn cell_at_lonlat(&self, lonlat: Point) -> Result<Cell> {
        let projection = self.projection().map_err(|reason| reason.and(NO_LONLAT))?;
        let cell = |lonlat: Point| {
            let point = projection.reach(lonlat).filter(|_| lonlat.could_be_lonlat())?;
            self.cell_of(self.place_on_any_turn(point)?)
        };
        cell(lonlat).ok_or_else(|| {
            let extent = self.lonlat_extent(&projection);
            let cure = if cell(Point::new(lonlat.y, lonlat.x)).is_some() { "; give the longitude first" } else { "" };
            Error::new(format!("longitude, latitude {lonlat} is outside the map, which spans {extent}{cure}"))
        })
    }

    /// The conversion to and from WGS 84. It fails where the CRS is absent or not known.
    pub(crate) fn projection(&self) -> Result<Projection> {
        Projection::new(self.stated()?, "the map's", self)
    }

    /// The conversion to and from longitudes and latitudes on the map's own datum.
    pub(super) fn unshifted(&self) -> Result<Projection> {
        Projection::unshifted(self.stated()?, "the map's")
    }

    fn stated(&self) -> Result<&Crs> {
        self.system().ok_or_else(|| Error::new("the map states no CRS"))
    }

    /// Checks that another raster lies on this map's grid: the same shape, the same corners to a hundredth
    /// of a cell, and the same CRS where both state one. The error shows both.
    pub(crate) fn check_same_grid(&self, other: &Georef) -> Result<()> {
        let near = |ours: Point, theirs: Point| {
            let (ours, theirs) = (self.place(ours), self.place(theirs));
            (ours.row - theirs.row).abs() <= SAME_GRID && (ours.col - theirs.col).abs() <= SAME_GRID
        };
        let same_crs = || match (self.epsg(), other.epsg(), self.projection(), other.projection()) {
            _ if self.system().zip(other.system()).is_none_or(|(ours, theirs)| ours.is_same(theirs)) => true,
            _ if self.tags.definition() == other.tags.definition() && self.tags.wkt() == other.tags.wkt() => true,
            (Some(ours), Some(theirs), ..) => ours == theirs,
            (.., Ok(ours), Ok(theirs)) => [0.25, 0.5, 0.75].into_iter().all(|share| {
                let point = self.point(share * self.rows as f64, share * self.cols as f64);
                theirs.to_lonlat(point).and_then(|lonlat| ours.to_map(lonlat)).is_ok_and(|moved| near(point, moved))
            }),
            _ => false,
        };
        let difference = if (self.rows, self.cols) != (other.rows, other.cols) {
            "shape"
        } else if !same_crs() {
            "CRS"
        } else if !self.corners().into_iter().zip(other.corners()).all(|(ours, theirs)| near(ours, theirs)) {
            "transform"
        } else {
            return Ok(());
        };
        Err(Error::new(format!(
            "its {difference} is not the map's; resample it onto the map's grid, such as with gdalwarp\n  \
             the map:     {}\n  this raster: {}",
            self.description(),
            other.description()
        )))
    }

    /// Its shape, transform and CRS, in words.
    pub(crate) fn description(&self) -> String {
        let crs = self.system().map_or("no CRS".into(), Crs::name);
        format!("{}×{}, transform {:?}, {crs}", self.rows, self.cols, self.transform)
    }

    /// The CRS as GeoTIFF states it; `None` where there is none. With the shape and the transform, it is all
    /// that [`Georef::with_geo_keys`] needs to make this value again.
    pub fn geo_keys(&self) -> Option<GeoKeys> {
        let GeoTags { keys, doubles, text, .. } = &self.tags;
        // A byte for a byte, since the directory points into the text.
        let ascii = text.iter().map(|&byte| char::from(byte)).collect();
        (!keys.is_empty()).then(|| GeoKeys { directory: keys.clone(), doubles: doubles.clone(), ascii })
    }

    /// The same grid, in the CRS that these keys state.
    #[must_use]
    pub fn with_geo_keys(self, keys: GeoKeys) -> Self {
        let text = keys.ascii.chars().map(|letter| u8::try_from(letter).unwrap_or(b'?')).collect();
        self.with_tags(GeoTags { keys: keys.directory, doubles: keys.doubles, text, ..GeoTags::default() })
    }

    pub(crate) fn place(&self, point: Point) -> Place {
        let [left, x_by_col, x_by_row, top, y_by_col, y_by_row] = self.transform;
        let (east, north) = (point.x - left, point.y - top);
        if x_by_row == 0.0 && y_by_col == 0.0 {
            return Place { row: north / y_by_row, col: east / x_by_col };
        }
        let area = self.determinant();
        Place { row: (north * x_by_col - east * y_by_col) / area, col: (east * y_by_row - north * x_by_row) / area }
    }

    pub(super) fn cell_of(&self, place: Place) -> Option<Cell> {
        let index = |position: f64, count: usize| {
            (-EDGE..=count as f64 + EDGE).contains(&position).then(|| (position as usize).min(count - 1))
        };
        Some(Cell::new(index(place.row, self.rows)?, index(place.col, self.cols)?))
    }

    /// What may be added to `x` without moving a point: a map of longitudes may run from 0 to 360.
    pub(super) fn turns(&self) -> impl Iterator<Item = f64> + use<> {
        let turn = 360.0 / self.degrees_per_unit();
        [0.0, turn, -turn].into_iter().take(if self.is_lonlat() { 3 } else { 1 })
    }

    /// The position of a point that is on the map.
    pub(super) fn place_on_any_turn(&self, point: Point) -> Option<Place> {
        self.turns().map(|turn| self.place(point.moved(turn))).find(|&place| self.cell_of(place).is_some())
    }

    pub(super) fn extent(&self) -> String {
        span("x", "y", &self.corners())
    }

    pub(super) fn lonlat_extent(&self, projection: &Projection) -> String {
        let mut lonlats = Vec::from_iter(self.samples().filter_map(|point| projection.unproject(point)));
        // A map across the antimeridian runs on past 180.
        if lonlats.iter().all(|point| point.x.abs() > 90.0) && lonlats.iter().any(|point| point.x > 0.0) {
            lonlats.iter_mut().for_each(|point| point.x = point.x.rem_euclid(360.0));
        }
        if lonlats.is_empty() { self.extent() } else { span("longitude", "latitude", &lonlats) }
    }

    /// Nine by nine points, spread evenly from edge to edge.
    pub(super) fn samples(&self) -> impl Iterator<Item = Point> {
        let along = |count: usize| (0..=8).map(move |eighths| f64::from(eighths) / 8.0 * count as f64);
        along(self.rows).flat_map(move |row| along(self.cols).map(move |col| self.point(row, col)))
    }

    fn corners(&self) -> [Point; 4] {
        let (rows, cols) = (self.rows as f64, self.cols as f64);
        [self.point(0.0, 0.0), self.point(0.0, cols), self.point(rows, 0.0), self.point(rows, cols)]
    }

    /// The signed area of a cell, which is above 0 where the map is mirrored.
    pub(crate) fn determinant(&self) -> f64 {
        self.transform[1] * self.transform[5] - self.transform[2] * self.transform[4]
    }
}

/// Tags can state one transform in many ways, so they are compared by what they mean.
impl PartialEq for Georef {
    fn eq(&self, other: &Self) -> bool {
        (self.rows, self.cols, self.transform) == (other.rows, other.cols, other.transform)
            && self.geo_keys() == other.geo_keys()
    }
}

/// The bounds of some points, in words.
fn span(x_name: &str, y_name: &str, points: &[Point]) -> String {
    let bounds = |coordinate: fn(&Point) -> f64| {
        let [low, high] = [f64::min, f64::max].map(|pick| points.iter().map(coordinate).fold(f64::NAN, pick));
        format!("{} to {}", (low * 1e6).round() / 1e6, (high * 1e6).round() / 1e6)
    };
    format!("{x_name} {} and {y_name} {}", bounds(|point| point.x), bounds(|point| point.y))
}
