//! KML: a feature for each placemark, in whatever folder, with its name and its extended data as fields.

use std::mem::take;

use super::{Collector, Coordinates, Layer, line};
use crate::formats::xml;
use crate::geo::{Crs, Point, Shape};
use crate::support::text::quoted;
use crate::support::{Error, Result};

pub(super) fn read(text: &str, mut collector: Collector) -> Result<Layer> {
    let (mut shapes, mut rings, mut track, mut fields) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    xml::walk(text, |outer, element| {
        let above = |steps: usize| outer.len().checked_sub(steps).map_or("", |place| outer[place].name());
        let text = element.text();
        if element.name() == "NetworkLink" {
            return Err(Error::new("it links to another file, which is not read; give that one"));
        } else if element.name() != "Placemark" && !outer.iter().any(|element| element.name() == "Placemark") {
            return Ok(());
        }
        collector.make_room(4 * text.len() + 64 * (shapes.len() + rings.len() + track.len() + fields.len()))?;
        match (element.name(), above(1)) {
            ("name" | "description", "Placemark") => fields.push((element.name().to_owned(), text.to_owned())),
            ("value", "Data") => {
                fields.extend(outer[outer.len() - 1].attribute("name").map(|name| (name, text.into())))
            }
            ("SimpleData", _) => fields.extend(element.attribute("name").map(|name| (name, text.into()))),
            ("coordinates", "Point") => shapes.extend(points(text)?.into_iter().map(Shape::Point)),
            ("coordinates", "LinearRing") if above(2) == "outerBoundaryIs" => rings.insert(0, points(text)?),
            ("coordinates", "LinearRing") if above(2) == "innerBoundaryIs" => rings.push(points(text)?),
            ("coordinates", "LineString" | "LinearRing") => shapes.extend(line(points(text)?)),
            ("coord", "Track") if !text.is_empty() => track.push(point(text, text.split_whitespace())?),
            ("Track", _) => shapes.extend(line(take(&mut track))),
            ("Polygon", _) => {
                rings.retain(|ring: &Vec<Point>| !ring.is_empty());
                shapes.extend((!rings.is_empty()).then(|| Shape::Polygon(take(&mut rings))));
            }
            ("Placemark", _) => {
                fields.extend(element.attribute("id").map(|id| ("id".to_owned(), id)));
                collector.push_with(take(&mut shapes), take(&mut fields))?;
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(collector.finish(Coordinates::Stated(Crs::lonlat().into())))
}

/// Blanks part the positions, but people put them after commas too.
fn points(text: &str) -> Result<Vec<Point>> {
    text.replace(", ", ",").split_whitespace().map(|position| point(position, position.split(','))).collect()
}

fn point<'a>(position: &str, numbers: impl Iterator<Item = &'a str>) -> Result<Point> {
    match Vec::from_iter(numbers.filter(|number| !number.is_empty()).take(4).map(str::parse))[..] {
        [Ok(x), Ok(y)] | [Ok(x), Ok(y), Ok(_)] => Ok(Point::new(x, y)),
        _ => Err(Error::new(format!("{} is not a longitude and a latitude", quoted(position)))),
    }
}
