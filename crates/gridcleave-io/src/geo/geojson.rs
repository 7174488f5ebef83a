//! GeoJSON points, lines and polygons as a set of cells.

use gridcleave::{Control, Mask};
use serde_json::Value;

use super::georef::Place;
use super::{Georef, Point, Projection, burn};
use crate::support::{Error, Result, Warnings};

/// The bytes that a parsed document takes for each byte of its text, where coordinates have few digits.
const PARSED_SIZE: u64 = 12;

enum Shape {
    Point(Point),
    Line(Vec<Point>),
    Polygon(Vec<Vec<Point>>),
}

impl Shape {
    fn points(&mut self) -> Box<dyn Iterator<Item = &mut Point> + '_> {
        match self {
            Self::Point(point) => Box::new(std::iter::once(point)),
            Self::Line(points) => Box::new(points.iter_mut()),
            Self::Polygon(rings) => Box::new(rings.iter_mut().flatten()),
        }
    }
}

/// Whether a text is JSON, and so no map.
pub(crate) fn is_geojson(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

/// The cells that a document's shapes cover. Its positions are longitudes and latitudes where the map's CRS is
/// known, unless it names another CRS; else they are map coordinates.
pub(crate) fn read_geojson(
    text: &str,
    rows: usize,
    cols: usize,
    georef: Option<&Georef>,
    control: &Control,
    warnings: &mut Warnings,
) -> Result<Mask> {
    control.check_memory(text.len() as u64 * PARSED_SIZE)?;
    // The parser refuses more than 128 levels, which also bounds the recursion of `collect`.
    let document: Value = serde_json::from_str(text).map_err(|cause| {
        let cause = cause.to_string().replace("recursion limit exceeded", "it is nested too deeply");
        Error::new(format!("not valid GeoJSON: {cause}"))
    })?;
    let mut shapes = Vec::new();
    collect(&document, &mut shapes).map_err(|fault| Error::new(format!("not valid GeoJSON: {fault}")))?;

    let mut mask = Mask::new(rows, cols)?;
    let identity = Georef::identity(rows, cols);
    let grid = georef.unwrap_or(&identity);
    let lonlat = shapes.iter_mut().flat_map(Shape::points).all(|point| point.could_be_lonlat());
    let frame = Frame::of(stated_crs(&document)?, lonlat, georef, warnings)?;
    let extent = || match &frame {
        Frame::Lonlat(map) => grid.lonlat_extent(map),
        _ => grid.extent(),
    };
    for shape in &mut shapes {
        if let Shape::Point(point) = *shape {
            let cell = frame.to_map(point).ok().and_then(|point| grid.cell_on_any_turn(point));
            let outside = || Error::new(format!("the point {point} is outside the map, which spans {}", extent()));
            mask.insert(cell.ok_or_else(outside)?)?;
            continue;
        }
        for point in shape.points() {
            *point = frame.to_map(*point)?;
        }
        for turn in grid.turns() {
            draw(&mut mask, shape, |point| grid.place(Point::new(point.x + turn, point.y)))?;
        }
    }
    if mask.is_empty() && !shapes.is_empty() {
        return Err(Error::new(format!("every shape is outside the map, which spans {}", extent())));
    }
    Ok(mask)
}

fn draw(mask: &mut Mask, shape: &Shape, place: impl Fn(&Point) -> Place) -> Result<()> {
    let places = |points: &Vec<Point>| points.iter().map(&place).collect::<Vec<_>>();
    match shape {
        Shape::Point(_) => {}
        Shape::Line(points) => _ = burn::line(mask, &places(points))?,
        Shape::Polygon(rings) => {
            let rings: Vec<_> = rings.iter().map(places).collect();
            let (rows, cols) = (mask.rows() as f64, mask.cols() as f64);
            let on_map = |place: &Place| 0.0 < place.row && place.row < rows && 0.0 < place.col && place.col < cols;
            // A polygon too small to hold a cell's centre still stands for the cells that it lies in.
            if !burn::polygon(mask, &rings)? && rings[0].iter().all(on_map) {
                burn::line(mask, &rings[0])?;
            }
        }
    }
    Ok(())
}

/// What a document's positions are measured in.
enum Frame {
    Map,
    Lonlat(Box<Projection>),
    Other { document: Box<Projection>, map: Box<Projection> },
}

impl Frame {
    fn of(stated: Option<u32>, lonlat: bool, georef: Option<&Georef>, warnings: &mut Warnings) -> Result<Self> {
        let Some(georef) = georef.filter(|georef| stated.is_none() || stated != georef.epsg()) else {
            return Ok(Self::Map);
        };
        let map = match georef.projection() {
            Ok(map) => Box::new(map),
            Err(reason) => {
                warnings.push(format!("{reason}, so GeoJSON positions are taken as map coordinates"));
                return Ok(Self::Map);
            }
        };
        if stated.is_none() && !lonlat {
            warnings
                .push("the GeoJSON positions cannot be longitudes and latitudes, so they are taken as map coordinates");
            return Ok(Self::Map);
        }
        warnings.extend(map.warning().map(String::from));
        match stated {
            None | Some(4326) => Ok(Self::Lonlat(map)),
            Some(code) => {
                let document = Projection::new(&super::Crs::of_code(code)?, "the file's")
                    .map_err(|_| unknown_crs(&format!("EPSG:{code}")))?;
                Ok(Self::Other { document: Box::new(document), map })
            }
        }
    }

    fn to_map(&self, point: Point) -> Result<Point> {
        match self {
            Self::Map => Ok(point),
            Self::Lonlat(map) => map.to_map(point),
            Self::Other { document, map } => map.to_map(document.to_lonlat(point)?),
        }
    }
}

/// The EPSG code in the `crs` member, which QGIS and GDAL write for a projected layer.
fn stated_crs(document: &Value) -> Result<Option<u32>> {
    let crs = &document["crs"];
    let code = match crs["properties"]["name"].as_str().map(str::to_ascii_uppercase) {
        _ if crs.is_null() => return Ok(None),
        Some(name) if name.ends_with("CRS84") => Some(4326),
        Some(name) if name.contains("EPSG") => name.rsplit([':', '/']).next().and_then(|code| code.parse().ok()),
        _ => None,
    };
    code.map(Some).ok_or_else(|| unknown_crs(&brief(crs)))
}

fn unknown_crs(name: &str) -> Error {
    Error::new(format!(
        "the GeoJSON's CRS, {name}, is not supported; convert it with: ogr2ogr -t_srs EPSG:4326 OUT.geojson IN.geojson"
    ))
}

/// Adds an object's shapes. The error tells the way to the fault, such as `features[2]: ...`.
fn collect(object: &Value, shapes: &mut Vec<Shape>) -> Result<(), String> {
    let mut members = |name: &str| {
        let members = object[name].as_array().ok_or_else(|| format!("\"{name}\" must be a list"))?;
        let mut numbered = members.iter().enumerate();
        numbered.try_for_each(|(index, member)| {
            collect(member, shapes).map_err(|fault| format!("{name}[{index}]: {fault}"))
        })
    };
    let kind = match object["type"].as_str().ok_or("an object has no \"type\"")? {
        "FeatureCollection" => return members("features"),
        "GeometryCollection" => return members("geometries"),
        "Feature" if object["geometry"].is_null() => return Ok(()),
        "Feature" => return collect(&object["geometry"], shapes),
        kind => kind,
    };
    let single = kind.strip_prefix("Multi");
    let shape: fn(&Value) -> Result<Shape, String> = match single.unwrap_or(kind) {
        "Point" => |part| position(part).map(Shape::Point),
        "LineString" => |part| positions(part, 2).map(Shape::Line),
        "Polygon" => {
            |part| list(part)?.iter().map(|ring| positions(ring, 3)).collect::<Result<_, _>>().map(Shape::Polygon)
        }
        _ => return Err(format!("{} is not a type of geometry", brief(&object["type"]))),
    };
    let coordinates = &object["coordinates"];
    for part in if single.is_some() { list(coordinates)? } else { std::slice::from_ref(coordinates) } {
        if !list(part)?.is_empty() {
            shapes.push(shape(part)?);
        }
    }
    Ok(())
}

fn list(value: &Value) -> Result<&[Value], String> {
    value.as_array().map(Vec::as_slice).ok_or_else(|| format!("coordinates must be a list, not {}", brief(value)))
}

fn position(value: &Value) -> Result<Point, String> {
    // Beyond this, the difference of two positions could overflow.
    let number = |value: &Value| value.as_f64().filter(|number| number.abs() < 1e100);
    let point = number(&value[0]).zip(number(&value[1])).map(|(x, y)| Point::new(x, y));
    point.ok_or_else(|| format!("a position must be two numbers, not {}", brief(value)))
}

fn positions(value: &Value, least: usize) -> Result<Vec<Point>, String> {
    let points = list(value)?.iter().map(position).collect::<Result<Vec<_>, _>>()?;
    if points.len() < least {
        return Err(format!("{} needs at least {least} positions", brief(value)));
    }
    Ok(points)
}

fn brief(value: &Value) -> String {
    crate::support::text::excerpt(&value.to_string())
}
