//! Coordinate reference systems. However one is stated, it ends as a PROJ string or as the reason why there is none.

mod datums;
mod epsg;
mod keys;
mod methods;
mod read_wkt;
mod terms;
mod text;
mod wkt;
mod write_wkt;

use proj4rs::Proj;

use crate::support::text::quoted;
use crate::support::{Error, Result};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Crs {
    pub(super) is_geographic: bool,
    /// Whether it is a site's own grid, with no place on the earth.
    pub(super) is_local: bool,
    pub(super) epsg: Option<u16>,
    /// The size of its unit where that is known: in degrees if it is geographic, and else in metres.
    pub(super) unit: Option<f64>,
    /// A PROJ string, or why there is none.
    definition: Result<String, String>,
    /// The text that stated it.
    wkt: Option<String>,
}

impl Crs {
    fn none() -> Self {
        Self {
            is_geographic: false,
            is_local: false,
            epsg: None,
            unit: None,
            definition: Err(String::new()),
            wkt: None,
        }
    }

    /// What the table of codes tells, which may be nothing.
    fn listed(code: u16) -> Self {
        let is_geographic = epsg::is_geographic(code);
        let unit =
            if is_geographic { Some(epsg::degrees_per_unit(code)) } else { epsg::listed(code).and_then(terms::unit) };
        let definition = epsg::definition(code).map(String::from).ok_or_else(|| "it is not a known one".into());
        Self { is_geographic, epsg: Some(code), unit, definition, ..Self::none() }
    }

    pub(crate) fn of_code(code: u32) -> Result<Self> {
        let known = u16::try_from(code).ok().filter(|&code| epsg::listed(code).is_some());
        known.map(Self::listed).ok_or_else(|| Error::new(format!("EPSG:{code} is not a known CRS; give it as WKT")))
    }

    /// WGS 84 longitude and latitude.
    pub(crate) fn lonlat() -> Self {
        Self::listed(4326)
    }

    /// The CRS as PROJ takes it, where it can be put into words.
    pub(super) fn text(&self) -> Option<String> {
        let defined = || match (self.definition.as_ref().ok()?, self.unit) {
            (definition, Some(degrees)) if self.is_geographic && degrees != 1.0 => {
                write_wkt::write(definition, degrees)
            }
            (definition, _) => Some(definition.clone()),
        };
        self.epsg.map(|code| format!("EPSG:{code}")).or_else(|| self.wkt.clone()).or_else(defined)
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

    /// Says so where the datum can be shifted to WGS 84 only roughly. It follows the words "the map's".
    pub(super) fn datum_warning(&self) -> Option<&'static str> {
        let definition = self.definition.as_ref().ok()?;
        let value = |name| terms::value(definition, name);
        let (major, minor) = terms::engine(definition)?.ellipse_parameters();
        let is_shifted = value("towgs84").or(value("datum")).is_some() || value("nadgrids") == Some("@null");
        // A sphere is by custom given WGS 84's longitudes and latitudes as they are.
        let is_old = (major - 6_378_137.0).abs() > 1.0 && major != minor;
        if value("datum") == Some("NAD27") && value("towgs84").is_none() {
            Some(
                "datum is NAD27, so longitudes and latitudes may be 10 m off, and more outside the contiguous United States",
            )
        } else if (is_old && !is_shifted) || self.epsg.is_some_and(|code| epsg::UNSHIFTED.contains(&code)) {
            Some(
                "datum has no known shift to WGS 84, so longitudes and latitudes may be hundreds of metres off, or more",
            )
        } else if epsg::has_rough_shift(definition) {
            Some(
                "datum has only a rough shift to WGS 84, so longitudes and latitudes may be off by 50 m to hundreds of metres",
            )
        } else {
            None
        }
    }
}
