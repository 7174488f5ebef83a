//! A PROJ string as WKT, in which form a GeoTIFF can carry it.

use proj4rs::Proj;

use super::datums::Datum;
use super::methods::{Method, POLAR};
use super::terms;
use crate::geo::ellipsoid::Ellipsoid;

/// The terms that the nodes other than `PROJECTION` and `PARAMETER` stand for.
const FRAME: &[&str] = &[
    "datum", "base", "ellps", "a", "b", "rf", "f", "R", "pm", "towgs84", "units", "to_meter", "no_defs", "type",
    "wktext",
];

/// Version 1, as GDAL writes it. `degrees` is the size of a geographic CRS's unit.
pub(super) fn write(definition: &str, degrees: f64) -> Option<String> {
    let proj = terms::engine(definition)?;
    let geographic = geographic(definition, if proj.is_latlong() { degrees } else { 1.0 })?;
    if proj.is_latlong() {
        return Some(geographic);
    }
    let unit = format!(r#"UNIT["{}",{}]"#, if proj.to_meter() == 1.0 { "metre" } else { "unknown" }, proj.to_meter());
    Some(match projection(definition, &proj) {
        Some(projection) => format!(r#"PROJCS["unknown",{geographic},{projection},{unit}]"#),
        None => {
            let definition = terms::without(definition, &["base"]);
            format!(
                r#"PROJCS["unknown",{geographic},PROJECTION["custom_proj4"],{unit},EXTENSION["PROJ4","{definition}"]]"#
            )
        }
    })
}

fn geographic(definition: &str, degrees: f64) -> Option<String> {
    let (proj, Ellipsoid { major, minor }) = (terms::engine(definition)?, terms::ellipsoid(definition)?);
    let flattening = if major == minor { 0.0 } else { (major / (major - minor) * 1e9).round() / 1e9 };
    let has_figure = ["ellps", "a", "R"].iter().any(|name| terms::value(definition, name).is_some());
    let datum = Datum::of(definition).or_else(|| Datum::of_base(4326).filter(|_| !has_figure));
    let name = datum.map_or("unknown".into(), Datum::name);
    let shift = terms::value(definition, "towgs84").map_or(String::new(), |shift| format!(",TOWGS84[{shift}]"));
    let meridian = proj.from_greenwich().to_degrees();
    Some(format!(
        r#"GEOGCS["unknown",DATUM["{name}",SPHEROID["unknown",{major},{flattening}]{shift}],PRIMEM["{}",{meridian}],UNIT["{}",{}]]"#,
        if meridian == 0.0 { "Greenwich" } else { "unknown" },
        if degrees == 1.0 { "degree" } else { "unknown" },
        degrees.to_radians()
    ))
}

/// The `PROJECTION` and its `PARAMETER`s, where they can say all that the terms do.
fn projection(definition: &str, proj: &Proj) -> Option<String> {
    let own = terms::without(definition, FRAME);
    let plain = ["proj", "lat_0", "lon_0", "lat_1", "lat_2", "lat_ts", "k", "k_0", "x_0", "y_0", "zone", "south"];
    let numbers_only = terms::split(&own).all(|(name, value)| {
        plain.contains(&name) && (name == "proj" || value.is_empty() || value.parse::<f64>().is_ok())
    });
    let number = |name| terms::value(&own, name)?.parse::<f64>().ok();
    let rounded = |radians: f64| (radians.to_degrees() * 1e11).round() / 1e11;
    let latitude = ("latitude_of_origin", rounded(proj.latitude_of_origin()));
    let scale = ("scale_factor", proj.scaling_factor());
    let parallel = |degrees: Option<f64>| ("standard_parallel_1", degrees.unwrap_or_default());
    let named = |proj| Some(Method::of_proj(proj)?.names[0]);
    let (name, mut parameters) = match terms::value(&own, "proj").filter(|_| numbers_only)? {
        "utm" | "tmerc" | "etmerc" => (named("tmerc")?, vec![latitude, scale]),
        "merc" if number("lat_ts").is_some() => ("Mercator_2SP", vec![parallel(number("lat_ts"))]),
        "merc" => (named("merc")?, vec![scale]),
        "stere" if latitude.1.abs() == 90.0 => match number("lat_ts").filter(|parallel| parallel.abs() != 90.0) {
            Some(parallel) => (POLAR, vec![(latitude.0, parallel.copysign(latitude.1))]),
            None => (POLAR, vec![latitude, scale]),
        },
        name @ ("stere" | "sterea") => (named(name)?, vec![latitude, scale]),
        "lcc" if number("lat_2").is_none() && number("lat_1") == Some(latitude.1) => {
            ("Lambert_Conformal_Conic_1SP", vec![latitude, scale])
        }
        _ if scale.1 != 1.0 => return None,
        name @ ("lcc" | "aea" | "eqdc") => {
            (named(name)?, vec![latitude, parallel(number("lat_1")), ("standard_parallel_2", number("lat_2")?)])
        }
        name @ ("cea" | "eqc") if latitude.1 == 0.0 => (named(name)?, vec![parallel(number("lat_ts"))]),
        name @ ("laea" | "aeqd" | "cass" | "gnom" | "ortho" | "poly") => (named(name)?, vec![latitude]),
        name @ ("sinu" | "moll" | "robin" | "eqearth" | "wag4" | "wag5") => (named(name)?, Vec::new()),
        _ => return None,
    };
    parameters.extend([
        ("central_meridian", rounded(proj.longitude_of_origin())),
        ("false_easting", proj.false_easting() / proj.to_meter()),
        ("false_northing", proj.false_northing() / proj.to_meter()),
    ]);
    let parameters = parameters.iter().map(|(name, value)| format!(r#",PARAMETER["{name}",{value}]"#));
    Some(format!(r#"PROJECTION["{name}"]{}"#, String::from_iter(parameters)))
}
