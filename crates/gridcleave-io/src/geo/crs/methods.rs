//! The methods of projection, as PROJ, GeoTIFF and the dialects of WKT call them.

use super::wkt::plain;

pub(super) struct Method {
    /// What follows `+proj=`.
    pub(super) proj: &'static str,
    /// Its `ProjMethodGeoKey`, or 0.
    code: u16,
    /// Its names in WKT. The first is the one to write.
    pub(super) names: &'static [&'static str],
}

const fn method(proj: &'static str, code: u16, names: &'static [&'static str]) -> Method {
    Method { proj, code, names }
}

pub(super) const POLAR: &str = "Polar_Stereographic";
pub(super) const SOUTH_POLAR: &str = "Stereographic_South_Pole";

#[rustfmt::skip]
const METHODS: &[Method] = &[
    method("tmerc", 1, &["Transverse_Mercator", "Gauss_Kruger", "Transverse_Mercator_Complex"]),
    method("tmerc +axis=wsu", 27, &["Transverse_Mercator_South_Orientated"]),
    method("omerc +no_uoff", 3, &[
        "Hotine_Oblique_Mercator", "Hotine Oblique Mercator (variant A)",
        "Hotine_Oblique_Mercator_Azimuth_Natural_Origin", "Rectified_Skew_Orthomorphic_Natural_Origin",
    ]),
    method("omerc", 9815, &[
        "Hotine_Oblique_Mercator_Azimuth_Center", "Hotine Oblique Mercator (variant B)",
        "Rectified_Skew_Orthomorphic_Center",
    ]),
    method("merc", 7, &["Mercator_1SP", "Mercator_2SP", "Mercator", "Mercator (variant A)", "Mercator (variant B)"]),
    method("webmerc", 0, &["Popular Visualisation Pseudo Mercator", "Mercator_Auxiliary_Sphere"]),
    method("lcc", 8, &["Lambert_Conformal_Conic_2SP", "Lambert_Conformal_Conic", "Lambert Conic Conformal (2SP)"]),
    method("lcc", 9, &["Lambert_Conformal_Conic_1SP", "Lambert Conic Conformal (1SP)"]),
    method("laea", 10, &["Lambert_Azimuthal_Equal_Area"]),
    method("aea", 11, &["Albers_Conic_Equal_Area", "Albers", "Albers Equal Area"]),
    method("aeqd", 12, &["Azimuthal_Equidistant", "Modified Azimuthal Equidistant"]),
    method("eqdc", 13, &["Equidistant_Conic"]),
    method("stere", 14, &["Stereographic"]),
    method("stere", 15, &[
        POLAR, "Polar Stereographic (variant A)", "Polar Stereographic (variant B)", "Stereographic_North_Pole",
        SOUTH_POLAR,
    ]),
    method("sterea", 16, &["Oblique_Stereographic", "Double_Stereographic"]),
    method("eqc", 17, &["Equirectangular", "Equidistant_Cylindrical", "Plate_Carree"]),
    method("cass", 18, &["Cassini_Soldner", "Cassini"]),
    method("gnom", 19, &["Gnomonic"]),
    method("mill +R_A", 20, &["Miller_Cylindrical"]),
    method("ortho", 21, &["Orthographic"]),
    method("poly", 22, &["Polyconic", "American Polyconic"]),
    method("robin", 23, &["Robinson"]),
    method("sinu", 24, &["Sinusoidal"]),
    method("vandg +R_A", 25, &["VanDerGrinten", "Van_der_Grinten_I"]),
    method("cea", 28, &["Cylindrical_Equal_Area", "Lambert Cylindrical Equal Area", "Behrmann"]),
    method("moll", 0, &["Mollweide"]),
    method("eqearth", 0, &["Equal_Earth"]),
    method("wag4", 0, &["Wagner_IV"]),
    method("wag5", 0, &["Wagner_V"]),
    method("krovak", 0, &["Krovak", "Krovak (North Orientated)"]),
    method("geos", 0, &["Geostationary_Satellite", "Geostationary Satellite (Sweep Y)"]),
    method("geos +sweep=x", 0, &["Geostationary Satellite (Sweep X)"]),
];

/// A projection's numbers, in degrees and metres.
#[derive(Clone, Copy, Default)]
pub(super) struct Parameters {
    pub(super) longitude: Option<f64>,
    pub(super) latitude: Option<f64>,
    pub(super) first_parallel: Option<f64>,
    pub(super) second_parallel: Option<f64>,
    pub(super) scale: Option<f64>,
    pub(super) easting: Option<f64>,
    pub(super) northing: Option<f64>,
    pub(super) azimuth: Option<f64>,
    pub(super) grid_angle: Option<f64>,
    pub(super) height: Option<f64>,
}

impl Method {
    pub(super) fn with_code(code: u16) -> Option<&'static Self> {
        METHODS.iter().find(|method| method.code == code)
    }

    pub(super) fn named(name: &str) -> Option<&'static Self> {
        METHODS.iter().find(|method| method.names.iter().any(|known| plain(known) == plain(name)))
    }

    pub(super) fn of_proj(proj: &str) -> Option<&'static Self> {
        METHODS.iter().find(|method| method.proj == proj)
    }

    /// The terms of a PROJ string, but for the datum and the unit.
    pub(super) fn terms(&self, given: Parameters) -> String {
        let [longitude, latitude, easting, northing] =
            [given.longitude, given.latitude, given.easting, given.northing].map(Option::unwrap_or_default);
        let (scale, parallel) = (given.scale.unwrap_or(1.0), given.first_parallel.unwrap_or(latitude));
        let (name, origin) = (self.proj, format!("+lat_0={latitude} +lon_0={longitude}"));
        let azimuth = given.azimuth.unwrap_or_default();
        let grid_angle = given.grid_angle.unwrap_or(azimuth);
        let terms = match name.split(' ').next().unwrap_or(name) {
            "stere" if self.names[0] == POLAR && (parallel.abs() - 90.0).abs() > 1e-9 => {
                format!("stere +lat_0={} +lat_ts={parallel} +lon_0={longitude}", 90f64.copysign(parallel))
            }
            "stere" if self.names[0] == POLAR => {
                format!("stere +lat_0={} +lon_0={longitude} +k={scale}", 90f64.copysign(parallel))
            }
            "merc" if parallel != 0.0 && scale == 1.0 => format!("merc +lat_ts={parallel} +lon_0={longitude}"),
            "merc" => format!("merc +lon_0={longitude} +k={scale}"),
            "cea" => format!("cea +lat_ts={parallel} +lon_0={longitude}"),
            "eqc" => format!("eqc +lat_ts={} {origin}", given.first_parallel.unwrap_or_default()),
            "lcc" if self.code == 9 => format!("lcc +lat_1={latitude} {origin} +k_0={scale}"),
            "lcc" | "aea" | "eqdc" => {
                let scale = if name == "lcc" && scale != 1.0 { format!(" +k_0={scale}") } else { String::new() };
                format!("{name} +lat_1={parallel} +lat_2={} {origin}{scale}", given.second_parallel.unwrap_or(parallel))
            }
            _ if name == "omerc" && [azimuth, grid_angle].iter().all(|angle| (angle - 90.0).abs() < 1e-4) => {
                format!("somerc {origin} +k_0={scale}")
            }
            "omerc" => {
                format!("{name} +lat_0={latitude} +lonc={longitude} +alpha={azimuth} +gamma={grid_angle} +k={scale}")
            }
            "geos" => format!("{name} +lon_0={longitude} +h={}", given.height.unwrap_or_default()),
            "tmerc" | "stere" | "sterea" | "krovak" => format!("{name} {origin} +k={scale}"),
            _ => format!("{name} {origin}"),
        };
        format!("+proj={terms} +x_0={easting} +y_0={northing}")
    }
}
