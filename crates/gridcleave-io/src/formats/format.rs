//! The formats of maps, with one row of defaults and traits for each.

use std::f64::consts::SQRT_2;

use gridcleave::{Charge, Connectivity};

use crate::support::macros::named;

/// The format of a map. As text: its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A row of symbols on each line.
    Text,
    /// A row of numbers, or of bare digits, on each line.
    Numbers,
    /// A NumPy array.
    Npy,
    /// A map of the Moving AI benchmarks.
    Movingai,
    /// A Screeps room: 2,500 digits.
    Screeps,
    /// PNG or PGM.
    Image,
    /// GeoTIFF, or plain TIFF.
    Geotiff,
    /// An ESRI ASCII grid.
    Asc,
    /// An SRTM tile.
    Hgt,
    /// One of ESRI's binary grids with its `.hdr`, such as `.bil` or `.flt`.
    Bil,
    /// A raster of R: `.grd` and `.gri`.
    Grd,
    /// netCDF 3 or 4.
    Netcdf,
}

named!(Format, "format": Text = "text", Numbers = "numbers", Npy = "npy", Movingai = "movingai", Screeps = "screeps",
    Image = "image", Geotiff = "geotiff", Asc = "asc", Hgt = "hgt", Bil = "bil", Grd = "grd", Netcdf = "netcdf");

/// What a format's maps mean, where the user does not say.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Traits {
    pub(crate) connectivity: Connectivity,
    /// The connectivity where the user adds walls.
    pub(crate) walled_connectivity: Connectivity,
    pub(crate) diagonal: f64,
    pub(crate) charge: Charge,
    /// Whether the values, or a text map's digits, are costs.
    pub(crate) charges_values: bool,
    /// Whether it is a grid of measured values, and not symbols or a picture.
    pub(crate) is_raster: bool,
    /// Whether it comes from a GIS, where a melt has no default rule.
    pub(crate) is_gis: bool,
    plain_xy: bool,
}

impl Traits {
    /// Those of a map that was made of arrays.
    const PLAIN: Self = Self {
        connectivity: Connectivity::Four,
        walled_connectivity: Connectivity::Four,
        diagonal: SQRT_2,
        charge: Charge::Enter,
        charges_values: true,
        is_raster: false,
        is_gis: false,
        plain_xy: false,
    };

    pub(crate) fn of(format: Option<Format>) -> Self {
        use Connectivity::{Eight, EightStrict};
        let moving = |connectivity, walled_connectivity| Self { connectivity, walled_connectivity, ..Self::PLAIN };
        match format {
            None | Some(Format::Text) => Self::PLAIN,
            Some(Format::Numbers | Format::Npy) => Self { is_raster: true, ..Self::PLAIN },
            Some(Format::Image) => Self { charges_values: false, ..Self::PLAIN },
            Some(Format::Movingai) => {
                Self { charges_values: false, plain_xy: true, ..moving(EightStrict, EightStrict) }
            }
            Some(Format::Screeps) => {
                Self { diagonal: 1.0, charges_values: false, plain_xy: true, ..moving(Eight, Eight) }
            }
            Some(Format::Geotiff | Format::Asc | Format::Hgt | Format::Bil | Format::Grd | Format::Netcdf) => {
                Self { charge: Charge::Mean, is_raster: true, is_gis: true, ..moving(Eight, EightStrict) }
            }
        }
    }
}

impl Format {
    /// Whether it is a grid of measured values, such as costs or heights, and not symbols or a picture.
    pub fn is_raster(self) -> bool {
        Traits::of(Some(self)).is_raster
    }

    /// Whether its own users name a cell by `x`, its column, and `y`, its row.
    pub fn has_plain_xy(self) -> bool {
        Traits::of(Some(self)).plain_xy
    }
}
