//! A variable's CRS: as text, the way GDAL, rioxarray and GMT state it, or by the parameters of CF's appendix F.

use netcdf_reader::{NcFile, NcVariable};

use super::{as_printed, text};

/// CF's name for each projection, and PROJ's.
const PROJECTIONS: [(&str, &str); 11] = [
    ("albers_conical_equal_area", "aea"),
    ("azimuthal_equidistant", "aeqd"),
    ("lambert_azimuthal_equal_area", "laea"),
    ("lambert_conformal_conic", "lcc"),
    ("lambert_cylindrical_equal_area", "cea"),
    ("mercator", "merc"),
    ("orthographic", "ortho"),
    ("polar_stereographic", "stere"),
    ("sinusoidal", "sinu"),
    ("stereographic", "stere"),
    ("transverse_mercator", "tmerc"),
];

/// PROJ's name for a parameter, and those that CF has for it.
const PARAMETERS: [(&str, &[&str]); 3] = [
    (
        "lon_0",
        &["straight_vertical_longitude_from_pole", "longitude_of_central_meridian", "longitude_of_projection_origin"],
    ),
    ("k", &["scale_factor_at_central_meridian", "scale_factor_at_projection_origin"]),
    ("pm", &["longitude_of_prime_meridian"]),
];

/// `unit` is that of the variable's coordinates, in metres.
pub(super) fn crs(netcdf: &NcFile, variable: &NcVariable, unit: f64) -> Option<String> {
    let mut names = text(variable, "grid_mapping").into_iter().chain(["spatial_ref", "crs"].map(String::from));
    let mapping = names.find_map(|name| netcdf.variable(&name).ok())?;
    let keys = ["crs_wkt", "spatial_ref", "epsg_code", "proj4", "proj4_params", "proj4text"];
    keys.into_iter().find_map(|key| text(mapping, key)).or_else(|| by_parameters(mapping, unit))
}

/// A PROJ string.
fn by_parameters(mapping: &NcVariable, unit: f64) -> Option<String> {
    let name = text(mapping, "grid_mapping_name")?;
    let (_, proj) = PROJECTIONS.into_iter().find(|&(known, _)| known == name.trim())?;
    let numbers = |name| mapping.attribute(name).and_then(|attribute| attribute.value.as_f64_vec()).unwrap_or_default();
    let number = |name| numbers(name).first().copied().map(as_printed);
    let mut terms = Vec::from_iter(PARAMETERS.map(|(term, names)| (term, names.iter().find_map(|&name| number(name)))));
    let parallels = [number("standard_parallel"), numbers("standard_parallel").last().copied().map(as_printed)];
    // pyproj leaves out an origin that follows from the parallel.
    let origin = match proj {
        "stere" => parallels[0].map(|parallel| 90f64.copysign(parallel)),
        _ => parallels[0].filter(|_| proj == "lcc" && parallels[0] == parallels[1]),
    };
    terms.push(("lat_0", number("latitude_of_projection_origin").or(origin)));
    match proj {
        "aea" | "lcc" => terms.extend([("lat_1", Some(parallels[0]?)), ("lat_2", parallels[1])]),
        _ => terms.push(("lat_ts", parallels[0])),
    }
    let offset = |name| number(name).map(|offset| offset * unit);
    terms.extend([("x_0", offset("false_easting")), ("y_0", offset("false_northing"))]);
    let flattening = number("inverse_flattening").filter(|&inverse| inverse != 0.0);
    let figure = match (number("semi_major_axis").or(number("earth_radius")), flattening, number("semi_minor_axis")) {
        (Some(major), Some(flattening), _) => format!("+a={major} +rf={flattening}"),
        (Some(major), None, minor) => format!("+a={major} +b={}", minor.unwrap_or(major)),
        (None, ..) => "+datum=WGS84".to_owned(),
    };
    let terms = terms.into_iter().filter(|&term| term != ("pm", Some(0.0)));
    let terms = String::from_iter(terms.filter_map(|(term, value)| Some(format!(" +{term}={}", value?))));
    Some(format!("+proj={proj}{terms} {figure} +units=m"))
}
