//! What a file's GeoKeys say of its CRS.

use super::methods::{Method, Parameters};
use super::wkt::Node;
use super::{Crs, datums, epsg, read_wkt, terms};
use crate::geo::tags::{GEOGRAPHIC, GeoTags, PROJECTED, key};

/// The prime meridians from EPSG:8901 on.
const MERIDIANS: &str = "greenwich lisbon paris bogota madrid rome bern jakarta ferro brussels stockholm athens oslo";

impl Crs {
    /// `None` where the keys state no CRS.
    pub(in crate::geo) fn of_tags(tags: &GeoTags) -> Option<Self> {
        let has = |keys: &[u16]| keys.iter().any(|&key| tags.short(key).is_some());
        let is_projected = has(&[key::PROJECTED_CRS, key::PROJECTION, key::METHOD]);
        let is_geographic = match tags.short(key::MODEL_TYPE) {
            Some(model @ (GEOGRAPHIC | PROJECTED)) => model == GEOGRAPHIC,
            None => !is_projected && has(&[key::GEOGRAPHIC_CRS]),
            Some(_) => {
                !is_projected && has(&[key::GEOGRAPHIC_CRS]) && !has(&[key::LINEAR_UNIT]) && tags.wkt().is_none()
            }
        };
        let code = tags.code(if is_geographic { key::GEOGRAPHIC_CRS } else { key::PROJECTED_CRS });
        let cited = tags.wkt().filter(|_| code.is_none()).and_then(|wkt| read_wkt::read(&Node::parse(&wkt)?));
        if let Some(cited) = cited.filter(|cited| cited.definition.is_ok() || !has(&[key::METHOD])) {
            let listed = cited.epsg.and_then(epsg::definition).map(String::from);
            return Some(Self { definition: listed.map_or(cited.definition.clone(), Ok), ..cited });
        }
        if !is_projected && !is_geographic && !has(&[key::GEOGRAPHIC_CRS]) {
            return None;
        }
        let unit = if is_geographic { Some(degrees_per_unit(tags)) } else { metres_per_unit(tags) };
        Some(match code {
            Some(code) => Self { is_geographic, unit: unit.or(Self::listed(code).unit), ..Self::listed(code) },
            None => Self { is_geographic, unit, definition: definition(tags, is_geographic), ..Self::none() },
        })
    }

    /// Tags that state it, and no transform.
    pub(in crate::geo) fn to_tags(&self) -> GeoTags {
        match (&self.wkt, self.epsg) {
            (Some(wkt), _) => GeoTags::citing(wkt),
            (None, Some(code)) => GeoTags::naming(code, self.is_geographic),
            (None, None) => GeoTags::default(),
        }
    }
}

/// The size in metres of the unit of length with this EPSG code.
fn length(code: u16) -> Option<f64> {
    match code {
        9001 => Some(1.0),
        9002 => Some(0.3048),
        9003 => Some(1200.0 / 3937.0),
        9005 => Some(0.304_797_265_4),
        9030 => Some(1852.0),
        9036 => Some(1000.0),
        9093 => Some(1609.344),
        9096 => Some(0.9144),
        _ => None,
    }
}

fn metres_per_unit(tags: &GeoTags) -> Option<f64> {
    length(tags.short(key::LINEAR_UNIT)?)
        .or(tags.number(key::LINEAR_UNIT_SIZE).filter(|size| size.is_normal() && *size > 0.0))
}

/// The size of the unit of a geographic map, and of the angles among a projection's parameters.
fn degrees_per_unit(tags: &GeoTags) -> f64 {
    let size = tags.number(key::ANGULAR_UNIT_SIZE).filter(|size| size.is_normal() && *size > 0.0).map(f64::to_degrees);
    match tags.short(key::ANGULAR_UNIT) {
        Some(9101) => 1f64.to_degrees(),
        Some(9102 | 9122) => 1.0,
        Some(9103) => 1.0 / 60.0,
        Some(9104) => 1.0 / 3600.0,
        Some(9105 | 9106) => 0.9,
        Some(9109) => 1e-6f64.to_degrees(),
        Some(_) => size.filter(|size| (size - 1.0).abs() > 1e-6).unwrap_or(1.0),
        None => tags.code(key::GEOGRAPHIC_CRS).map_or(1.0, epsg::degrees_per_unit),
    }
}

fn definition(tags: &GeoTags, is_geographic: bool) -> Result<String, String> {
    let method = if is_geographic { "+proj=longlat".into() } else { projection(tags)? };
    Ok(format!("{method} {}", datum(tags).ok_or("its datum, ellipsoid or prime meridian is not a known one")?))
}

fn projection(tags: &GeoTags) -> Result<String, String> {
    let unit = match metres_per_unit(tags) {
        None if tags.short(key::LINEAR_UNIT).is_some() => return Err("its unit is not a known one".into()),
        unit => unit.unwrap_or(1.0),
    };
    match tags.code(key::PROJECTION) {
        Some(code @ 16001..=16060) => return Ok(format!("+proj=utm +zone={} +to_meter={unit}", code - 16000)),
        Some(code @ 16101..=16160) => return Ok(format!("+proj=utm +zone={} +south +to_meter={unit}", code - 16100)),
        _ => {}
    }
    let method = tags.short(key::METHOD).and_then(Method::with_code).ok_or("its projection is not supported")?;
    let first = |keys: &[u16], size: f64| keys.iter().find_map(|&key| tags.number(key)).map(|number| number * size);
    let degrees = degrees_per_unit(tags);
    let given = Parameters {
        longitude: first(&key::LONGITUDE, degrees),
        latitude: first(&key::LATITUDE, degrees),
        first_parallel: first(&[key::FIRST_PARALLEL], degrees),
        second_parallel: first(&[key::SECOND_PARALLEL], degrees),
        scale: first(&key::SCALE, 1.0),
        easting: first(&key::EASTING, unit),
        northing: first(&key::NORTHING, unit),
        azimuth: first(&[key::AZIMUTH], degrees),
        grid_angle: first(&[key::GRID_ANGLE], degrees).or(Some(90.0)),
        height: None,
    };
    Ok(format!("{} +to_meter={unit}", method.terms(given)))
}

/// The terms for the ellipsoid, the prime meridian and the shift to WGS 84.
fn datum(tags: &GeoTags) -> Option<String> {
    // EPSG numbers its older datums 2000 above their geographic systems.
    let by_datum = || tags.code(key::DATUM).filter(|code| (6001..7000).contains(code)).map(|code| code - 2000);
    let named = tags.code(key::GEOGRAPHIC_CRS).or_else(by_datum).and_then(datums::terms);
    let mut terms = named.or_else(|| ellipsoid(tags))?;
    if terms::value(&terms, "pm").is_none() {
        match (tags.code(key::PRIME_MERIDIAN), tags.number(key::PRIME_MERIDIAN_LONGITUDE)) {
            (Some(8901), _) | (None, None | Some(0.0)) => {}
            (Some(code), _) => terms += &format!(" +pm={}", MERIDIANS.split(' ').nth(code.checked_sub(8901)?.into())?),
            (None, Some(longitude)) => terms += &format!(" +pm={}", longitude * degrees_per_unit(tags)),
        }
    }
    if let Some(shift) = tags.numbers(key::TO_WGS84).filter(|shift| matches!(shift.len(), 3 | 7)) {
        terms = format!("{} {}", terms::without(&terms, &["towgs84"]), datums::shift(shift));
    }
    Some(terms)
}

fn ellipsoid(tags: &GeoTags) -> Option<String> {
    if let Some(major) = tags.number(key::SEMI_MAJOR_AXIS) {
        let unit = tags.short(key::ELLIPSOID_UNIT).map_or(Some(1.0), length)?;
        let by_minor =
            tags.number(key::SEMI_MINOR_AXIS).filter(|&minor| minor != major).map(|minor| major / (major - minor));
        let flattening = tags.number(key::INVERSE_FLATTENING).filter(|&inverse| inverse != 0.0).or(by_minor);
        return Some(datums::ellipsoid(major * unit, flattening.unwrap_or_default()));
    }
    let name = match tags.code(key::ELLIPSOID)? {
        7001 => "airy",
        7004 => "bessel",
        7008 => "clrk66",
        7019 => "GRS80",
        7022 => "intl",
        7024 => "krass",
        7030 => "WGS84",
        _ => return None,
    };
    Some(format!("+ellps={name}"))
}
