//! GPX: a feature for each waypoint, route and track.

use std::mem::take;

use super::{Collector, Coordinates, Layer, line};
use crate::formats::xml;
use crate::geo::{Crs, Point};
use crate::support::text::quoted;
use crate::support::{Error, Result};

/// The layers, as GDAL names them, and their elements.
const LAYERS: [(&str, &str); 3] = [("waypoints", "wpt"), ("routes", "rte"), ("tracks", "trk")];

pub(super) fn read(text: &str, layer: Option<&str>, mut collector: Collector) -> Result<Layer> {
    let wanted =
        Vec::from_iter(LAYERS.iter().filter(|(name, _)| layer.is_none_or(|layer| layer.eq_ignore_ascii_case(name))));
    if let Some(layer) = layer.filter(|_| wanted.is_empty()) {
        return Err(Error::new(format!("it has no layer {}, only waypoints, routes and tracks", quoted(layer))));
    }
    let (mut shapes, mut points, mut fields) = (Vec::new(), Vec::new(), Vec::new());
    xml::walk(text, |outer, element| {
        if !wanted.iter().any(|(_, name)| *name == outer.get(1).unwrap_or(element).name()) {
            return Ok(());
        }
        collector.make_room(64 * (shapes.len() + points.len() + fields.len()))?;
        let name = element.name();
        if matches!(name, "wpt" | "rtept" | "trkpt") {
            let [x, y] = ["lon", "lat"].map(|axis| element.attribute(axis)?.trim().parse().ok());
            let (x, y) = x.zip(y).ok_or_else(|| Error::new("a point needs a lon and a lat, as numbers"))?;
            points.push(Point::new(x, y));
        }
        if matches!(name, "wpt" | "rte" | "trkseg") {
            shapes.extend(line(take(&mut points)));
        }
        match outer {
            [_] => collector.push_with(take(&mut shapes), take(&mut fields))?,
            _ if element.text().is_empty() => {}
            [_, _, rest @ ..] if rest.first().is_none_or(|within| within.name() == "extensions") => {
                fields.push((name.to_owned(), element.text().to_owned()));
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(collector.finish(Coordinates::Stated(Crs::lonlat().into())))
}
