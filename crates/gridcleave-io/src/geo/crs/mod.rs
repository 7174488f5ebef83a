//! Coordinate reference systems. However one is stated, it ends as a PROJ string or as the reason why there is none.

mod codes;
mod datums;
mod keys;
mod methods;
mod read_wkt;
mod terms;
mod text;
mod wkt;
mod write_wkt;

use proj4rs::Proj;

use super::Bounds;
use super::ellipsoid::Ellipsoid;
use crate::support::text::quoted;
use crate::support::{Error, Result};
use codes::Listed;
use datums::Datum;

/// A datum whose shifts are all shorter than this many metres along each axis counts as WGS 84 beyond their areas.
const SLIGHT: f64 = 10.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Crs {
    pub(super) is_geographic: bool,
    /// Whether it is a site's own grid, with no place on the earth.
    pub(super) is_local: bool,
    pub(super) epsg: Option<u32>,
    /// The size of its unit where that is known: in degrees if it is geographic, and else in metres.
    pub(super) unit: Option<f64>,
    pub(super) ellipsoid: Option<Ellipsoid>,
    /// A PROJ string, or why there is none.
    definition: Result<String, String>,
    /// The text that stated it.
    wkt: Option<String>,
}

impl Crs {
    fn new(is_geographic: bool, unit: Option<f64>, definition: Result<String, String>) -> Self {
        let ellipsoid = definition.as_deref().ok().and_then(terms::ellipsoid);
        Self { is_geographic, is_local: false, epsg: None, unit, ellipsoid, definition, wkt: None }
    }

    /// The CRS with this code of EPSG's or ESRI's.
    pub(crate) fn of_code(code: u32) -> Result<Self> {
        let listed =
            Listed::of(code).ok_or_else(|| Error::new(format!("EPSG:{code} is not a known CRS; give it as WKT")))?;
        let crs = Self::new(listed.is_geographic(), listed.unit(), Ok(listed.definition()));
        Ok(match code {
            ..codes::FIRST_OF_ESRI => Self { epsg: Some(code), ..crs },
            // GeoKeys have no place for ESRI's codes.
            _ => {
                let unsupported =
                    || Error::new(format!("the projection of ESRI:{code} is not supported; give it as WKT"));
                Self { wkt: Some(crs.to_wkt().ok_or_else(unsupported)?), ..crs }
            }
        })
    }

    /// WGS 84 longitude and latitude.
    pub(crate) fn lonlat() -> Self {
        Self { epsg: Some(4326), ..Self::new(true, Some(1.0), Ok("+proj=longlat +datum=WGS84".into())) }
    }

    /// The size of its unit, if that is a known length.
    pub(crate) fn metres_per_unit(&self) -> Option<f64> {
        self.unit.filter(|_| !self.is_geographic)
    }

    /// The CRS as PROJ takes it, where it can be put into words.
    pub(crate) fn text(&self) -> Option<String> {
        let definition = self.definition.as_ref().ok().filter(|_| self.wkt.is_none());
        let says_all = |definition: &&String| {
            terms::value(definition, "base").is_none() && (!self.is_geographic || self.unit == Some(1.0))
        };
        let defined = || definition.filter(says_all).cloned().or_else(|| self.to_wkt());
        self.epsg.map(|code| format!("EPSG:{code}")).or_else(defined)
    }

    /// The CRS as a `.prj` file holds it.
    pub(crate) fn to_wkt(&self) -> Option<String> {
        let defined = || {
            let wkt = write_wkt::write(self.definition.as_ref().ok()?, self.unit.unwrap_or(1.0))?;
            let authority = self.epsg.map(|code| format!(r#",AUTHORITY["EPSG","{code}"]"#)).unwrap_or_default();
            Some(format!("{}{authority}]", wkt.strip_suffix(']')?))
        };
        self.wkt.clone().or_else(defined)
    }

    /// The CRS in a few words, for a message.
    pub(crate) fn name(&self) -> String {
        match (self.epsg, &self.definition, self.wkt.as_ref().and_then(|wkt| wkt.split('"').nth(1))) {
            (Some(code), ..) => format!("EPSG:{code}"),
            (None, Ok(definition), _) => format!("\"{definition}\""),
            (None, Err(_), Some(name)) => quoted(name),
            (None, Err(_), None) => "a user-defined one".into(),
        }
    }

    /// Whether both are plainly the same, so that coordinates need no conversion.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        let defined_alike = self.definition.is_ok() && self.definition == other.definition;
        let stated_alike =
            (self.epsg.is_some() && self.epsg == other.epsg) || (self.wkt.is_some() && self.wkt == other.wkt);
        (defined_alike || stated_alike) && self.unit == other.unit
    }

    /// What converts its points. The error is the reason alone, and follows the words "the map's CRS".
    pub(super) fn engine(&self) -> Result<Proj, String> {
        let definition =
            self.definition.as_ref().map_err(|why| format!("{}, cannot be placed, as {why}", self.name()))?;
        terms::engine(definition).ok_or_else(|| format!("{}, is not supported", self.name()))
    }

    /// Whether its projection is one of those that are made for a single country or town, and so keep its lengths.
    pub(super) fn is_survey_grid(&self) -> bool {
        const NAMES: &str =
            "nzmg newzealandmapgrid labrd laborde colurban colombiaurban igacplano krovak cass michigan";
        let stated = wkt::plain(self.wkt.as_ref().or(self.definition.as_ref().ok()).map_or("", String::as_str));
        NAMES.split(' ').any(|name| stated.contains(name))
    }

    fn datum(&self) -> Option<Datum> {
        Datum::of(self.definition.as_ref().ok()?)
    }

    fn term(&self, name: &str) -> Option<&str> {
        terms::value(self.definition.as_ref().ok()?, name)
    }

    /// Whether longitudes and latitudes in both are the same, with no shift.
    pub(super) fn has_datum_of(&self, other: &Self) -> bool {
        self.ellipsoid.zip(other.ellipsoid).is_some_and(|(ours, theirs)| ours.is(theirs))
            && self.datum() == other.datum()
            && self.term("towgs84") == other.term("towgs84")
    }

    /// Each shift to WGS 84 as `+towgs84` takes it, and where it holds. The best comes first.
    pub(super) fn shifts(&self) -> Vec<(Bounds, &str)> {
        match self.term("towgs84") {
            Some(stated) => vec![(Bounds::GLOBE, stated)],
            None => self.datum().into_iter().flat_map(Datum::shifts).collect(),
        }
    }

    /// Whether its longitudes and latitudes may differ from those of WGS 84. By custom a sphere's do not, and those of
    /// another body stand as they are.
    pub(super) fn needs_shift(&self) -> bool {
        let Some(ellipsoid) = self.ellipsoid.filter(|ellipsoid| ellipsoid.is_of_earth()) else { return false };
        if ellipsoid.is(Ellipsoid::WGS84) { self.longest_shift() > 0.0 } else { ellipsoid.major != ellipsoid.minor }
    }

    pub(super) fn is_near_wgs84(&self) -> bool {
        let is_modern = |ellipsoid: Ellipsoid| (ellipsoid.major - Ellipsoid::WGS84.major).abs() < 1.5;
        self.ellipsoid.is_some_and(is_modern) && self.longest_shift() < SLIGHT
    }

    fn longest_shift(&self) -> f64 {
        let numbers = self.shifts().into_iter().flat_map(|(_, numbers)| numbers.split(','));
        numbers.map(|number| number.parse().map_or(f64::INFINITY, f64::abs)).fold(0.0, f64::max)
    }
}
