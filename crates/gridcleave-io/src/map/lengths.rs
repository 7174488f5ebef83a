//! The lengths of a grid's steps, which costs, slopes and answers may each take in other units.

use gridcleave::Spacing;

use super::{Map, Settings, Units};
use crate::support::{Error, Flag, Result, message};

/// `None` stands for cells.
#[derive(Default)]
pub(super) struct Lengths {
    /// What a step's cost is paid for.
    pub(super) charged: Option<Spacing>,
    /// What a slope is measured over, in metres.
    pub(super) of_slopes: Option<Spacing>,
    /// What an answer's `length` adds up, in the map's units, unless that is the same as `charged`.
    pub(super) reported: Option<Spacing>,
}

impl Lengths {
    #[cfg_attr(not(feature = "files"), expect(unused_variables, reason = "no map is georeferenced"))]
    pub(super) fn of(map: &Map<'_>, settings: &Settings) -> Result<Self> {
        let in_map_units = settings.units == Some(Units::Map);
        if in_map_units && settings.diagonal.is_some() {
            return Err(Error::conflict(Flag::Units.with("map"), Flag::Diagonal, "it measures every step"));
        }
        #[cfg(feature = "files")]
        if let Some(georef) = &map.georef {
            let of_slopes = settings.uses_heights().then(|| georef.spacing_in_metres()).transpose()?;
            let charged = match settings.walk {
                Some(_) => of_slopes.clone(),
                None => in_map_units.then(|| georef.spacing()).transpose()?,
            };
            let reported = georef.spacing().ok().filter(|own| Some(own) != charged.as_ref());
            return Ok(Self { charged, of_slopes, reported });
        }
        if in_map_units {
            return Err(Error::new(message![
                Flag::Units.with("map"),
                " needs a georeferenced map, and this one is not"
            ]));
        }
        Ok(Self::default())
    }
}
