//! PROJ strings, term by term.

use proj4rs::Proj;
use proj4rs::adaptors::transform_xy;

use crate::geo::ellipsoid::Ellipsoid;
use crate::support::system::contain_panic;

/// The terms that proj4rs heeds, or that move no point. It would pass over any other in silence.
const KNOWN: &str = "proj lat_0 lon_0 lat_1 lat_2 lon_1 lon_2 lat_ts lonc alpha gamma no_uoff no_rot k k_0 x_0 y_0 zone \
                     south h sweep czech guam approx axis over datum ellps a b rf f R R_A pm towgs84 nadgrids units \
                     to_meter vunits geoidgrids geoid_crs no_defs wktext type base";

/// The terms that state a datum.
pub(super) const DATUM: &[&str] = &["datum", "base", "ellps", "a", "b", "rf", "f", "R", "pm", "towgs84", "nadgrids"];

/// Each term's name and value. A switch has an empty value.
pub(super) fn split(definition: &str) -> impl Iterator<Item = (&str, &str)> {
    let terms = definition.split_whitespace().map(|term| term.trim_start_matches('+'));
    terms.map(|term| term.split_once('=').unwrap_or((term, "")))
}

pub(super) fn value<'a>(definition: &'a str, name: &str) -> Option<&'a str> {
    split(definition).find(|term| term.0 == name).map(|term| term.1)
}

/// The same terms, but for those with these names. A switch loses the `=True` that rasterio gives it.
pub(super) fn without(definition: &str, names: &[&str]) -> String {
    let kept = split(definition).filter(|(name, _)| !names.contains(name));
    let spell =
        |(name, value)| if matches!(value, "" | "True") { format!("+{name}") } else { format!("+{name}={value}") };
    Vec::from_iter(kept.map(spell)).join(" ")
}

/// Only the terms with these names.
pub(super) fn only(definition: &str, names: &[&str]) -> String {
    let others = Vec::from_iter(split(definition).map(|(name, _)| name).filter(|name| !names.contains(name)));
    without(definition, &others)
}

/// The ellipsoid of a definition's datum, which its projection may replace with a sphere.
pub(super) fn ellipsoid(definition: &str) -> Option<Ellipsoid> {
    let (major, minor) = engine(&format!("+proj=longlat {}", only(definition, DATUM)))?.ellipse_parameters();
    // This is how Web Mercator is spelt: it projects WGS 84 as if that were a sphere.
    let is_web = value(definition, "nadgrids") == Some("@null") && major == Ellipsoid::WGS84.major;
    Some(if is_web { Ellipsoid::WGS84 } else { Ellipsoid { major, minor } })
}

/// What converts points, with no shift of datum, where proj4rs can follow the whole definition both ways.
pub(super) fn engine(definition: &str) -> Option<Proj> {
    if !split(definition).all(|(name, _)| KNOWN.split(' ').any(|known| known == name)) {
        return None;
    }
    let definition = without(definition, &["vunits", "nadgrids", "towgs84"]).replace("+datum=NAD27", "+ellps=clrk66");
    let proj = contain_panic(|| Proj::from_proj_string(&definition).ok())??;
    let is_sound = proj.scaling_factor() > 0.0 && proj.to_meter() > 0.0;
    (is_sound && proj.has_forward() && proj.has_inverse() && !proj.is_geocent()).then_some(proj)
}

/// Whether two definitions of a projected CRS give the same coordinates, shifts of datum aside. `None` if unknown.
pub(super) fn agree(one: &str, other: &str) -> Option<bool> {
    let (one, other, unshifted) = (engine(one)?, engine(other)?, engine("+proj=longlat +ellps=WGS84")?);
    let [x, y] = [one.false_easting(), one.false_northing()].map(|origin| (origin + 2e5) / one.to_meter());
    let place = |proj| contain_panic(|| transform_xy(proj, &unshifted, x, y).ok())?;
    let (ours, theirs) = (place(&one)?, place(&other)?);
    Some((ours.0 - theirs.0).hypot(ours.1 - theirs.1) < 1e-7)
}

/// The size in metres of a projected CRS's unit, whether or not its projection is supported.
pub(super) fn unit(definition: &str) -> Option<f64> {
    let (name, size) = split(definition).find(|(name, _)| matches!(*name, "units" | "to_meter"))?;
    Some(engine(&format!("+proj=merc +{name}={size}"))?.to_meter())
}
