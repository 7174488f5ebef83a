//! The lengths of a grid's steps, which costs, slopes and answers may each take in other units.

use gridcleave::{Connectivity, Spacing, Wrap};

use super::{Map, Settings, Units};
use crate::support::{Error, Flag, Result, message};

/// `None` stands for cells.
#[derive(Default)]
pub(super) struct Lengths {
    /// What a step's cost is paid for.
    pub(super) charged: Option<Spacing>,
    /// What a slope is measured over, in metres.
    pub(super) of_slopes: Option<Spacing>,
    /// What an answer's `length` adds up, unless that is the same as `charged`.
    pub(super) reported: Option<Spacing>,
    /// Why steps cannot be charged by the metre, which only the jobs that do so mind.
    pub(super) unknown: Option<Error>,
}

impl Units {
    /// Those that the settings give or imply, or else the map's default.
    pub(super) fn of(map: &Map<'_>, settings: &Settings) -> Self {
        let in_cells = settings.diagonal.is_some() || settings.connectivity == Some(Connectivity::Hex);
        let in_metres = settings.walk.is_some() || (map.has_transform() && !in_cells);
        settings.units.unwrap_or(if in_metres { Self::Metres } else { Self::Cells })
    }
}

impl Map<'_> {
    /// What a formula's `slope` is measured over: metres, or on a map with no place, cells.
    #[cfg_attr(not(feature = "files"), expect(unused_variables, reason = "no map is georeferenced"))]
    pub(super) fn slope_spacing(&self, control: &gridcleave::Control) -> Result<Spacing> {
        #[cfg(feature = "files")]
        if let Some(georef) = &self.georef {
            return georef.spacing_in_metres(control);
        }
        Ok(Spacing::uniform(1.0, 1.0, std::f64::consts::SQRT_2, std::f64::consts::SQRT_2)?)
    }

    pub(crate) fn has_transform(&self) -> bool {
        #[cfg(feature = "files")]
        return self.georef.is_some();
        #[cfg(not(feature = "files"))]
        false
    }
}

impl Lengths {
    #[cfg_attr(not(feature = "files"), expect(unused_variables, reason = "no map has a seam"))]
    pub(super) fn of(map: &Map<'_>, settings: &Settings, wrap: Wrap) -> Result<Self> {
        if map.has_control_points
            && !map.has_transform()
            && (settings.uses_heights() || settings.units == Some(Units::Metres))
        {
            return Err(Error::new(
                "the map is placed only by control points, so its cells have no size in metres; rectify it with \
                 gdalwarp IN.tif OUT.tif",
            ));
        }
        if let Some(units) = settings.units.filter(|&units| units != Units::Cells) {
            let flag = Flag::Units.with(units);
            if settings.diagonal.is_some() {
                return Err(Error::conflict(flag, Flag::Diagonal, "it measures every step"));
            }
            if settings.connectivity == Some(Connectivity::Hex) {
                return Err(Error::conflict(flag, Flag::Connectivity.with("hex"), "each neighbour is 1 away"));
            }
            if !map.has_transform() {
                return Err(Error::new(message![flag, " needs a georeferenced map, and this one is not"]));
            }
        }
        #[cfg(feature = "files")]
        if let Some(georef) = &map.georef {
            return Self::on(georef, Units::of(map, settings), settings, wrap);
        }
        Ok(Self::default())
    }

    #[cfg(feature = "files")]
    fn on(georef: &crate::geo::Georef, units: Units, settings: &Settings, wrap: Wrap) -> Result<Self> {
        let joined = |spacing| if wrap.joins_columns() { georef.across_seam(spacing) } else { Ok(spacing) };
        let metres = || match georef.system() {
            // With no CRS, these units say that the map's own is a metre.
            None if units == Units::Map => georef.spacing(),
            _ => joined(georef.spacing_in_metres(&settings.control)?),
        };
        let of_slopes = settings.uses_heights().then(metres).transpose()?;
        let (measured, unknown) = match units {
            Units::Map => (Some(joined(georef.spacing()?)?), None),
            Units::Cells if georef.keeps_plane() => (georef.spacing().ok(), None),
            _ => match of_slopes.clone().map_or_else(metres, Ok) {
                Ok(metres) => (Some(metres), None),
                Err(error) => (None, Some(error).filter(|_| units == Units::Metres)),
            },
        };
        let charged = match settings.walk {
            Some(_) => of_slopes.clone(),
            None => measured.clone().filter(|_| units != Units::Cells),
        };
        let reported = measured.filter(|measured| Some(measured) != charged.as_ref());
        Ok(Self { charged, of_slopes, reported, unknown })
    }
}
