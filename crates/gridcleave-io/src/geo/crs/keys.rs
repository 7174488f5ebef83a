//! What a file's GeoKeys say of its CRS.

use super::codes::Listed;
use super::datums::{self, Datum};
use super::methods::{Method, Parameters};
use super::wkt::Node;
use super::{Crs, read_wkt, terms};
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
            let listed = cited.epsg.and_then(|code| Self::of_code(code).ok());
            return Some(Self { wkt: cited.wkt.clone(), ..listed.unwrap_or(cited) });
        }
        if !is_projected && !is_geographic && !has(&[key::GEOGRAPHIC_CRS]) {
            return None;
        }
        let unit = if is_geographic { Some(degrees_per_unit(tags)) } else { tags.metres_per_unit() };
        let Some(code) = code else {
            let is_local = !is_geographic && !has(&[key::METHOD]) && tags.code(key::PROJECTION).is_none();
            return Some(Self { is_local, ..Self::new(is_geographic, unit, definition(tags, is_geographic)) });
        };
        Some(match Self::of_code(code.into()) {
            Ok(listed) => Self { is_geographic, unit: unit.or(listed.unit), ..listed }.overridden(tags),
            Err(_) => {
                Self { epsg: Some(code.into()), ..Self::new(is_geographic, unit, Err("it is not a known one".into())) }
            }
        })
    }

    /// A CRS that has a code, with any other datum or projection that the keys beside that code state.
    fn overridden(self, tags: &GeoTags) -> Self {
        let Ok(listed) = &self.definition else { return self };
        let (own_projection, own_datum) = (terms::without(listed, terms::DATUM), terms::only(listed, terms::DATUM));
        let meridian = |datum: &str| Some(terms::engine(&format!("+proj=longlat {datum}"))?.from_greenwich());
        let is_other = |stated: &String| {
            Datum::of(stated) != Datum::of(listed)
                || terms::value(stated, "towgs84").is_some()
                || meridian(stated).zip(meridian(&own_datum)).is_some_and(|(one, other)| (one - other).abs() > 1e-7)
        };
        let other_datum = datum(tags, Datum::of(listed)).filter(is_other);
        // Writers repeat a code's own parameters, and not all in one unit, so only a projection in degrees counts.
        let differs = |stated: &String| terms::agree(&format!("{stated} {own_datum}"), listed) == Some(false);
        let other_projection = projection(tags).ok().filter(|stated| degrees_per_unit(tags) == 1.0 && differs(stated));
        if other_datum.is_none() && other_projection.is_none() {
            return self;
        }
        let definition = format!("{} {}", other_projection.unwrap_or(own_projection), other_datum.unwrap_or(own_datum));
        Self::new(self.is_geographic, self.unit, Ok(definition))
    }

    /// Tags that state it, and no transform.
    pub(in crate::geo) fn to_tags(&self) -> GeoTags {
        match (&self.wkt, self.epsg) {
            (Some(wkt), _) => GeoTags::citing(wkt),
            (None, Some(code)) => GeoTags::naming(code as u16, self.is_geographic),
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

impl GeoTags {
    pub(in crate::geo) fn metres_per_unit(&self) -> Option<f64> {
        let size = self.number(key::LINEAR_UNIT_SIZE).filter(|size| size.is_normal() && *size > 0.0);
        length(self.short(key::LINEAR_UNIT)?).or(size)
    }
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
        None => geographic(tags).and_then(Listed::unit).unwrap_or(1.0),
    }
}

fn definition(tags: &GeoTags, is_geographic: bool) -> Result<String, String> {
    let method = if is_geographic { "+proj=longlat".into() } else { projection(tags)? };
    Ok(format!("{method} {}", datum(tags, None).ok_or("its datum, ellipsoid or prime meridian is not a known one")?))
}

fn projection(tags: &GeoTags) -> Result<String, String> {
    let unit = match tags.metres_per_unit() {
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

fn geographic(tags: &GeoTags) -> Option<Listed> {
    Listed::of(tags.code(key::GEOGRAPHIC_CRS)?.into()).filter(|listed| listed.is_geographic())
}

/// The terms for the ellipsoid, the prime meridian and the shift to WGS 84. Each key wins over the wider one that
/// implies it, the widest being the datum of a projected CRS's code.
fn datum(tags: &GeoTags, implied: Option<Datum>) -> Option<String> {
    let named = tags.code(key::DATUM).and_then(Datum::of_code).or(geographic(tags).map(|listed| listed.datum));
    let own = ellipsoid(tags);
    let has_own = |datum: &Datum| {
        let both = own.as_deref().and_then(terms::ellipsoid).zip(terms::ellipsoid(&datum.terms()));
        both.is_none_or(|(own, listed)| own.is(listed))
    };
    let cited = || Datum::named(&tags.datum_name()?).find(has_own);
    let named = named.or(implied).filter(has_own).or_else(cited);
    let mut terms = named.map(Datum::terms).or(own)?;
    if terms::value(&terms, "pm").is_none() {
        match (tags.code(key::PRIME_MERIDIAN), tags.number(key::PRIME_MERIDIAN_LONGITUDE)) {
            (Some(8901), _) | (None, None | Some(0.0)) => {}
            (Some(code), _) => terms += &format!(" +pm={}", MERIDIANS.split(' ').nth(code.checked_sub(8901)?.into())?),
            (None, Some(longitude)) => terms += &format!(" +pm={}", longitude * degrees_per_unit(tags)),
        }
    }
    if let Some(shift) = tags.numbers(key::TO_WGS84).filter(|shift| matches!(shift.len(), 3 | 7)) {
        // Older writers repeat one of the datum's own shifts, or give zeros for none.
        let is_shift = |(_, listed): (_, &str)| {
            listed
                .split(',')
                .zip(shift)
                .take(3)
                .all(|(one, other)| one.parse().is_ok_and(|one: f64| (one - other).abs() < 1.0))
        };
        if !named.is_some_and(|named| shift.iter().all(|&number| number == 0.0) || named.shifts().any(is_shift)) {
            terms += &format!(" {}", datums::shift(shift));
        }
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
