//! The six TIFF tags that place a raster, as the OGC GeoTIFF standard defines them.

/// The GeoKeys that are read.
pub(super) mod key {
    pub(crate) const MODEL_TYPE: u16 = 1024;
    pub(crate) const RASTER_TYPE: u16 = 1025;
    pub(crate) const GEOGRAPHIC_CRS: u16 = 2048;
    pub(crate) const DATUM: u16 = 2050;
    pub(crate) const PRIME_MERIDIAN: u16 = 2051;
    pub(crate) const ELLIPSOID_UNIT: u16 = 2052;
    pub(crate) const ANGULAR_UNIT: u16 = 2054;
    pub(crate) const ANGULAR_UNIT_SIZE: u16 = 2055;
    pub(crate) const ELLIPSOID: u16 = 2056;
    pub(crate) const SEMI_MAJOR_AXIS: u16 = 2057;
    pub(crate) const SEMI_MINOR_AXIS: u16 = 2058;
    pub(crate) const INVERSE_FLATTENING: u16 = 2059;
    pub(crate) const PRIME_MERIDIAN_LONGITUDE: u16 = 2061;
    pub(crate) const TO_WGS84: u16 = 2062;
    pub(crate) const PROJECTED_CRS: u16 = 3072;
    pub(crate) const CITATION: u16 = 3073;
    pub(crate) const PROJECTION: u16 = 3074;
    pub(crate) const METHOD: u16 = 3075;
    pub(crate) const LINEAR_UNIT: u16 = 3076;
    pub(crate) const LINEAR_UNIT_SIZE: u16 = 3077;
    pub(crate) const FIRST_PARALLEL: u16 = 3078;
    pub(crate) const SECOND_PARALLEL: u16 = 3079;
    pub(crate) const AZIMUTH: u16 = 3094;
    pub(crate) const GRID_ANGLE: u16 = 3096;
    // Writers disagree on whether a parameter belongs to the natural origin, the false origin or the centre.
    pub(crate) const LONGITUDE: [u16; 4] = [3095, 3080, 3084, 3088];
    pub(crate) const LATITUDE: [u16; 3] = [3081, 3085, 3089];
    pub(crate) const EASTING: [u16; 3] = [3082, 3086, 3090];
    pub(crate) const NORTHING: [u16; 3] = [3083, 3087, 3091];
    pub(crate) const SCALE: [u16; 2] = [3092, 3093];
}

pub(super) const PROJECTED: u16 = 1;
pub(super) const GEOGRAPHIC: u16 = 2;
pub(super) const USER_DEFINED: u16 = 32767;
const PIXEL_IS_AREA: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;
/// What ESRI and GDAL put before WKT in a citation, for a CRS that the other keys do not state.
const WKT_MARK: &str = "ESRI PE String = ";

/// A GeoKey with its value.
#[derive(PartialEq)]
pub(super) struct Key<'a> {
    id: u16,
    code: Option<u16>,
    numbers: Option<&'a [f64]>,
}

/// The tags as a file has them, so that an output can carry them unchanged. An absent tag is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GeoTags {
    pub(crate) scale: Vec<f64>,
    pub(crate) tiepoints: Vec<f64>,
    pub(crate) matrix: Vec<f64>,
    pub(crate) keys: Vec<u16>,
    pub(crate) doubles: Vec<f64>,
    pub(crate) text: Vec<u8>,
}

impl GeoTags {
    pub(crate) const SCALE: u16 = 33550;
    pub(crate) const TIEPOINTS: u16 = 33922;
    pub(crate) const MATRIX: u16 = 34264;
    pub(crate) const KEYS: u16 = 34735;
    pub(crate) const DOUBLES: u16 = 34736;
    pub(crate) const TEXT: u16 = 34737;

    /// Adds a transform to tags that have none.
    pub(super) fn placing(self, transform: [f64; 6]) -> Self {
        let [mut left, x_by_col, x_by_row, mut top, y_by_col, y_by_row] = transform;
        if self.short(key::RASTER_TYPE) == Some(PIXEL_IS_POINT) {
            left += 0.5 * x_by_col + 0.5 * x_by_row;
            top += 0.5 * y_by_col + 0.5 * y_by_row;
        }
        if x_by_row == 0.0 && y_by_col == 0.0 && y_by_row < 0.0 {
            let (scale, tiepoints) = (vec![x_by_col, -y_by_row, 0.0], vec![0.0, 0.0, 0.0, left, top, 0.0]);
            return Self { scale, tiepoints, ..self };
        }
        let matrix = [[x_by_col, x_by_row, 0.0, left], [y_by_col, y_by_row, 0.0, top], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
        Self { matrix: matrix.concat(), ..self }
    }

    /// Tags that state an EPSG code and no transform.
    pub(super) fn naming(code: u16, geographic: bool) -> Self {
        let (model, crs) = if geographic { (GEOGRAPHIC, key::GEOGRAPHIC_CRS) } else { (PROJECTED, key::PROJECTED_CRS) };
        let keys =
            [[1, 1, 0, 3], [key::MODEL_TYPE, 0, 1, model], [key::RASTER_TYPE, 0, 1, PIXEL_IS_AREA], [crs, 0, 1, code]];
        Self { keys: keys.concat(), ..Self::default() }
    }

    /// Tags that state a CRS in WKT, and no transform.
    pub(super) fn citing(wkt: &str) -> Self {
        let ascii = |letter: char| if matches!(letter, ' '..='{' | '}' | '~') { letter as u8 } else { b'_' };
        let text = Vec::from_iter(WKT_MARK.chars().chain(wkt.chars()).map(ascii).chain(*b"|\0"));
        let keys = [
            [1, 1, 0, 3],
            [key::MODEL_TYPE, 0, 1, USER_DEFINED],
            [key::RASTER_TYPE, 0, 1, PIXEL_IS_AREA],
            [key::CITATION, Self::TEXT, text.len() as u16 - 1, 0],
        ];
        Self { keys: keys.concat(), text, ..Self::default() }
    }

    /// The WKT in any citation.
    pub(super) fn wkt(&self) -> Option<String> {
        self.cited(WKT_MARK)
    }

    /// The name that GDAL cites for a datum with no code.
    pub(super) fn datum_name(&self) -> Option<String> {
        self.cited("Datum = ")
    }

    fn cited(&self, mark: &str) -> Option<String> {
        Some(String::from_utf8_lossy(&self.text).split_once(mark)?.1.split(['|', '\0']).next()?.to_owned())
    }

    /// The same CRS, with no transform.
    pub(super) fn unplaced(&self) -> Self {
        Self { keys: self.keys.clone(), doubles: self.doubles.clone(), text: self.text.clone(), ..Self::default() }
    }

    /// GDAL's six numbers, which place the outer corner of the first cell.
    pub(crate) fn transform(&self) -> Option<[f64; 6]> {
        let mut transform = match (&self.scale[..], &self.tiepoints[..], &self.matrix[..]) {
            (&[width, height, ..], &[col, row, _, x, y, _, ..], _) if width != 0.0 && height != 0.0 => {
                // As in GDAL, a negative height is taken for a writer's slip, not for a map that runs northward.
                [x - col * width, width, 0.0, y + row * height.abs(), 0.0, -height.abs()]
            }
            (_, _, matrix) if matrix.len() == 16 => [3, 0, 1, 7, 4, 5].map(|place| matrix[place]),
            _ => return None,
        };
        if self.short(key::RASTER_TYPE) == Some(PIXEL_IS_POINT) {
            transform[0] -= 0.5 * transform[1] + 0.5 * transform[2];
            transform[3] -= 0.5 * transform[4] + 0.5 * transform[5];
        }
        Some(transform)
    }

    /// Each key's number, the tag that holds its value (0 for the entry itself), a count, and a value or offset.
    fn entries(&self) -> impl Iterator<Item = &[u16; 4]> {
        let count = self.keys.get(3).map_or(0, |&count| usize::from(count));
        self.keys.as_chunks().0.iter().skip(1).take(count)
    }

    /// A key whose value is a code. 0 means "undefined", and counts as absent.
    pub(super) fn short(&self, key: u16) -> Option<u16> {
        self.entries().find(|entry| entry[0] == key && entry[1] == 0).map(|entry| entry[3]).filter(|&code| code != 0)
    }

    /// A key whose value is an EPSG code.
    pub(super) fn code(&self, key: u16) -> Option<u16> {
        self.short(key).filter(|&code| code != USER_DEFINED)
    }

    /// Whether the vertical unit, or else that of the vertical CRS, is a foot.
    pub(crate) fn has_heights_in_feet(&self) -> bool {
        match self.short(4099) {
            Some(unit) => matches!(unit, 9002 | 9003),
            None => matches!(self.short(4096), Some(5702 | 5754 | 6130..=6132 | 6358..=6360 | 8050..=8053 | 8228)),
        }
    }

    pub(super) fn numbers(&self, key: u16) -> Option<&[f64]> {
        let entry = self.entries().find(|entry| entry[0] == key && entry[1] == Self::DOUBLES)?;
        self.doubles.get(usize::from(entry[3])..)?.get(..usize::from(entry[2]))
    }

    pub(super) fn number(&self, key: u16) -> Option<f64> {
        self.numbers(key)?.first().copied()
    }

    /// The keys that define the horizontal CRS, without the names that writers give it.
    pub(super) fn definition(&self) -> Vec<Key<'_>> {
        let defining = self.entries().filter(|entry| (2048..4096).contains(&entry[0]) && entry[1] != Self::TEXT);
        // The standard has fewer keys than this, so only a damaged directory is cut short.
        defining.take(64).map(|&[id, ..]| Key { id, code: self.short(id), numbers: self.numbers(id) }).collect()
    }
}
