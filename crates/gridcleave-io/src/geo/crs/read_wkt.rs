//! What WKT says of a CRS: version 1 as GDAL and ESRI write it, and version 2.

use super::codes::{self, Listed};
use super::datums::{self, Datum};
use super::methods::{Method, Parameters, SOUTH_POLAR};
use super::wkt::{Node, plain};
use super::{Crs, terms};
use crate::geo::ellipsoid::Ellipsoid;
use crate::support::text::quoted;

const GEOGRAPHIC: &[&str] = &["GEOGCS", "GEOGCRS", "GEOGRAPHICCRS", "GEODCRS", "BASEGEOGCRS", "BASEGEODCRS"];
const PROJECTED: &[&str] = &["PROJCS", "PROJCRS", "PROJECTEDCRS"];
const LOCAL: &[&str] = &["LOCAL_CS", "ENGCRS", "ENGINEERINGCRS"];
const DATUM: &[&str] = &["DATUM", "ENSEMBLE", "GEODETICDATUM", "TRF"];
const UNIT: &[&str] = &["UNIT", "LENGTHUNIT", "ANGLEUNIT", "SCALEUNIT"];
const PARIS: f64 = 2.337_229_166_666_667;

/// `None` if the text holds no horizontal CRS.
pub(super) fn read(root: &Node) -> Option<Crs> {
    let (node, shift) = horizontal(root)?;
    // A rotated pole is stated as a geographic CRS, but its coordinates are no longitudes and latitudes.
    let is_derived = node.child(&["DERIVINGCONVERSION"]).is_some() || extension(node).is_some_and(is_rotated);
    let is_geocentric = node.child(&["CS"]).is_some_and(|system| system.name() == "cartesian");
    let is_geographic = node.is(GEOGRAPHIC) && !is_derived && !is_geocentric;
    let definition = if is_geographic {
        datum(node, shift).map(|datum| format!("+proj=longlat {datum}"))
    } else if node.is(PROJECTED) {
        projected(node, shift)
    } else {
        Err(format!("{} is not tied to the earth in a known way", quoted(node.text(0))))
    };
    let unit = if is_geographic { Some(degrees(unit(node))) } else { unit(node).filter(|_| !is_derived) };
    let crs = Crs { is_local: node.is(LOCAL), wkt: Some(compact(root)), ..Crs::new(is_geographic, unit, definition) };
    Some(Crs { epsg: identify(node, &crs), ..crs })
}

/// The horizontal part, and any shift to WGS 84 that is bound to it.
fn horizontal<'a>(node: &'a Node<'a>) -> Option<(&'a Node<'a>, Option<&'a Node<'a>>)> {
    if node.is(&["COMPD_CS", "COMPOUNDCRS", "SOURCECRS"]) {
        return horizontal(node.children().first()?);
    }
    if node.is(&["BOUNDCRS"]) {
        return Some((horizontal(node.child(&["SOURCECRS"])?)?.0, node.child(&["ABRIDGEDTRANSFORMATION"])));
    }
    (node.is(GEOGRAPHIC) || node.is(PROJECTED) || node.is(LOCAL)).then_some((node, None))
}

/// The text without what only describes, since GDAL reads no more than 2,400 bytes of it from a GeoTIFF.
fn compact(root: &Node) -> String {
    let mut root = root.clone();
    root.prune(&["USAGE", "SCOPE", "AREA", "BBOX"]);
    if root.to_string().len() > 2300 {
        root.prune(&["ID", "AUTHORITY", "REMARK", "ORDER"]);
    }
    root.to_string()
}

fn stated_code(node: &Node) -> Option<u32> {
    node.all(&["AUTHORITY", "ID"]).find(|id| id.name() == "epsg")?.text(1).parse().ok()
}

/// The EPSG code that it states or plainly has, unless its own numbers say otherwise.
fn identify(node: &Node, crs: &Crs) -> Option<u32> {
    let stated = stated_code(node).filter(|&code| code < codes::FIRST_OF_ESRI && Listed::of(code).is_some());
    let Ok(definition) = &crs.definition else { return stated };
    let datum = Datum::of(definition);
    // A shift or a prime meridian of the text's own would be lost with a code that it does not state.
    let named = datum.filter(|datum| definition.ends_with(&datum.terms())).map(|datum| datum.base);
    let has_datum = |listed: Listed| datum.is_none_or(|datum| datum == listed.datum);
    if crs.is_geographic {
        let fits = |listed: Listed| listed.is_geographic() && crs.unit == listed.unit() && has_datum(listed);
        return stated.or(named).filter(|&code| code < codes::FIRST_OF_ESRI && Listed::of(code).is_some_and(fits));
    }
    let number = |name| terms::value(definition, name)?.parse::<f64>().ok();
    let guessed = || match terms::value(definition, "proj")? {
        "tmerc" => codes::utm(named?, ((number("lon_0")? + 183.0) / 6.0) as u32, number("y_0")? > 0.0),
        "webmerc" => Some(3857),
        _ => None,
    };
    let fits = |listed: Listed| {
        has_datum(listed) && terms::agree(definition, &listed.definition()).unwrap_or(stated.is_some())
    };
    stated.or_else(guessed).filter(|&code| Listed::of(code).is_some_and(fits))
}

/// The size of a node's unit, in metres or radians.
fn unit(node: &Node) -> Option<f64> {
    node.child(UNIT).or_else(|| node.child(&["AXIS"])?.child(UNIT))?.number(1).filter(|&size| size > 0.0)
}

/// An angular unit in degrees. Writers round the degree and the grad.
fn degrees(radians: Option<f64>) -> f64 {
    let size = radians.map_or(1.0, f64::to_degrees);
    [1.0, 0.9].into_iter().find(|exact| (size / exact - 1.0).abs() < 1e-6).unwrap_or(size)
}

/// The PROJ string that GDAL adds where version 1 has no words.
fn extension<'a>(node: &Node<'a>) -> Option<&'a str> {
    node.all(&["EXTENSION"]).find(|extension| extension.name() == "proj4").map(|extension| extension.text(1))
}

fn is_rotated(definition: &str) -> bool {
    terms::value(definition, "proj") == Some("ob_tran")
}

/// The terms for the ellipsoid, the shift to WGS 84 and the prime meridian.
fn datum(geographic: &Node, bound: Option<&Node>) -> Result<String, String> {
    let missing = || "it has no datum with an ellipsoid".to_owned();
    let datum = geographic.child(DATUM).ok_or_else(missing)?;
    let ellipsoid = datum.child(&["SPHEROID", "ELLIPSOID"]).ok_or_else(missing)?;
    let (major, flattening) = ellipsoid.number(1).zip(ellipsoid.number(2)).ok_or_else(missing)?;
    let major = major * unit(ellipsoid).unwrap_or(1.0);
    let own = datums::ellipsoid(major, flattening);
    let is_own =
        |named: &Datum| terms::ellipsoid(&named.terms()).zip(terms::ellipsoid(&own)).is_some_and(|(a, b)| a.is(b));
    let by_code = stated_code(geographic).and_then(Listed::of).map(|listed| listed.datum);
    let named = by_code.filter(is_own).or_else(|| Datum::named(datum.text(0)).find(is_own)).map(Datum::terms);
    let stated = datum.child(&["TOWGS84"]).map(|shift| Vec::from_iter((0..7).map_while(|place| shift.number(place))));
    let terms = match (stated.or_else(|| bound_shift(bound?)), named) {
        (Some(shift), Some(named)) if shift.iter().all(|&number| number == 0.0) => terms::without(&named, &["pm"]),
        (Some(shift), named) => {
            format!("{} {}", terms::without(&named.unwrap_or(own), &["pm"]), datums::shift(&shift))
        }
        (None, Some(named)) => terms::without(&named, &["pm"]),
        (None, None) => own,
    };
    Ok(match geographic.child(&["PRIMEM", "PRIMEMERIDIAN"]).map_or(0.0, |meridian| longitude(meridian, geographic)) {
        0.0 => terms,
        meridian => format!("{terms} +pm={meridian}"),
    })
}

/// A prime meridian in degrees. In version 1 it is in degrees whatever the unit, but for Paris, which comes both ways.
fn longitude(meridian: &Node, geographic: &Node) -> f64 {
    let number = meridian.number(1).unwrap_or_default();
    match unit(meridian) {
        None if (number * 0.9 - PARIS).abs() < 1e-6 => PARIS,
        None if geographic.is(&["GEOGCS"]) => number,
        own => number * degrees(own.or(unit(geographic))),
    }
}

/// The numbers of `+towgs84`, from the transformation of a `BOUNDCRS`.
fn bound_shift(transformation: &Node) -> Option<Vec<f64>> {
    let method = transformation.child(&["METHOD"])?.name();
    let numbers: Option<Vec<f64>> = transformation.all(&["PARAMETER"]).map(|parameter| parameter.number(1)).collect();
    let sense = if method.starts_with("coordinateframe") { -1.0 } else { 1.0 };
    match numbers?[..] {
        [x, y, z] if method.starts_with("geocentrictranslation") => Some(vec![x, y, z]),
        [x, y, z, rx, ry, rz, scale] => Some(vec![x, y, z, sense * rx, sense * ry, sense * rz, (scale - 1.0) * 1e6]),
        _ => None,
    }
}

fn projected(node: &Node, shift: Option<&Node>) -> Result<String, String> {
    if let Some(definition) = extension(node) {
        let base = node.child(GEOGRAPHIC).and_then(|base| Datum::of(&datum(base, shift).ok()?));
        return Ok(base.map_or(definition.to_owned(), |datum| format!("{definition} +base={}", datum.base)));
    }
    if node.is(&["PROJCS"]) && stated_code(node).is_some_and(|code| codes::BEYOND_WKT1.contains(&code)) {
        return Err("this version of WKT cannot state it".into());
    }
    let base = node.child(GEOGRAPHIC).ok_or("it has no geographic CRS")?;
    let conversion = node.child(&["CONVERSION"]).unwrap_or(node);
    let name = conversion.child(&["PROJECTION", "METHOD"]).ok_or("it names no projection")?.text(0);
    // On a sphere, a method's spherical form is the method itself.
    let on_sphere =
        name.strip_suffix("(Spherical)").filter(|_| datum(base, shift).is_ok_and(|terms| terms.contains("+R=")));
    let method = Method::named(on_sphere.unwrap_or(name))
        .ok_or_else(|| format!("its projection, {}, is not supported", quoted(name)))?;
    let metres = unit(node).unwrap_or(1.0);
    let mut given = parameters(conversion, method, degrees(unit(base)), metres)?;
    match plain(name) {
        name if name == plain(SOUTH_POLAR) => given.first_parallel = given.first_parallel.map(|south| -south.abs()),
        name if name == "behrmann" => given.first_parallel = Some(30.0),
        _ => {}
    }
    let runs = |direction: &str| node.all(&["AXIS"]).any(|axis| axis.text(1).eq_ignore_ascii_case(direction));
    let is_turned = conversion.all(&["PARAMETER"]).any(|parameter| parameter.name() == "xscale");
    let is_reversed = runs("west") || (runs("south") && runs("east"));
    if (is_reversed && !method.proj.contains("+axis")) || (method.proj == "krovak" && !runs("east") && !is_turned) {
        return Err("its axes do not run east and north".into());
    }
    let datum = datum(base, shift)?;
    // ESRI's projection of this name takes the earth for a sphere, and PROJ's does not. Both write such a text.
    let is_sphere = terms::ellipsoid(&datum).is_some_and(|Ellipsoid { major, minor }| major == minor);
    if plain(name) == "orthographic" && base.text(0).starts_with("GCS_") && !is_sphere {
        return Err("writers differ on whether its orthographic projection is that of a sphere".into());
    }
    Ok(format!("{} +to_meter={metres} {datum}", method.terms(given)))
}

/// `angle` and `length` are the sizes, in degrees and metres, of the units of parameters that state none.
fn parameters(conversion: &Node, method: &Method, angle: f64, length: f64) -> Result<Parameters, String> {
    let mut given = Parameters::default();
    for parameter in conversion.all(&["PARAMETER"]) {
        let unknown = || format!("its parameter {} is not supported", quoted(parameter.text(0)));
        let (name, number, own) = (parameter.name(), parameter.number(1).ok_or_else(unknown)?, unit(parameter));
        let (angle, length) = (own.map_or(angle, |_| degrees(own)), own.unwrap_or(length));
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        let (slot, size) = match name.as_str() {
            // Krovak's cone is fixed, and ESRI turns its axes east and north with these three.
            "xscale" | "yscale" | "xyplanerotation" if method.proj == "krovak" => {
                if ![("xscale", -1.0), ("yscale", 1.0), ("xyplanerotation", 90.0)].contains(&(name.as_str(), number)) {
                    return Err(unknown());
                }
                continue;
            }
            _ if has(&["scalefactor"]) => (&mut given.scale, own.unwrap_or(1.0)),
            _ if has(&["easting"]) => (&mut given.easting, length),
            _ if has(&["northing"]) => (&mut given.northing, length),
            _ if has(&["standardparallel2", "2ndstandardparallel"]) => (&mut given.second_parallel, angle),
            _ if has(&["standardparallel"]) => (&mut given.first_parallel, angle),
            _ if has(&["azimuth", "coneaxis"]) => (&mut given.azimuth, angle),
            _ if has(&["rectified", "xyplanerotation"]) => (&mut given.grid_angle, angle),
            _ if has(&["longitudeof", "centralmeridian"]) => (&mut given.longitude, angle),
            _ if has(&["latitudeof", "centralparallel"]) => (&mut given.latitude, angle),
            _ if has(&["height"]) && method.proj.starts_with("geos") => (&mut given.height, length),
            _ if number == 0.0 => continue,
            _ => return Err(unknown()),
        };
        if slot.replace(number * size).is_some_and(|before| before != number * size) {
            return Err(unknown());
        }
    }
    Ok(given)
}
