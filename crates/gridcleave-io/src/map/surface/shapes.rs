//! Shapes as a layer: a field's value in each cell that they cover, or amounts that are added up.

use std::collections::HashMap;

use gridcleave::{Raster, Samples};
use serde_json::json;

use crate::formats::shapes::{Coordinates, Feature, Layer};
use crate::geo::{Georef, Point, Shape};
use crate::map::area::Filter;
use crate::map::{Map, Scope, Stored};
use crate::support::text::{parse_number, quoted};
use crate::support::{Error, Result};

#[derive(Debug)]
pub(super) struct Shapes {
    features: Layer,
    field: Option<String>,
}

impl Shapes {
    pub(super) fn of(features: Layer, field: Option<&str>) -> Result<Self> {
        field.map_or(Ok(()), |field| features.check_field(field))?;
        Ok(Self { features, field: field.map(String::from) })
    }

    /// Its field, or 1 where none was named. A blank is no value.
    fn value<'a>(&self, feature: &'a Feature) -> Option<&'a str> {
        if self.field.is_some() {
            feature.value.as_deref().map(str::trim).filter(|value| !value.is_empty())
        } else {
            Some("1")
        }
    }

    fn all(&self) -> impl Iterator<Item = &Shape> {
        self.features.features.iter().flat_map(|feature| &feature.shapes)
    }

    pub(super) fn passing(&self, filter: Filter<'_>) -> Result<Layer> {
        let values = Vec::from_iter(self.features.features.iter().map(|feature| self.value(feature)));
        let (mut passes, mut passing) = (filter.passes(&values)?.into_iter(), self.features.clone());
        passing.features.retain(|_| passes.next() == Some(true));
        Ok(passing)
    }

    pub(super) fn are_points(&self) -> bool {
        self.all().all(|shape| matches!(shape, Shape::Point(_)))
    }

    pub(super) fn bytes(&self) -> u64 {
        let points = self.all().flat_map(Shape::parts).map(size_of_val).sum::<usize>();
        (points + self.features.features.len() * (size_of::<Feature>() + size_of::<Shape>())) as u64
    }

    pub(super) fn stored(&self, map: &Map<'_>) -> Stored {
        let own = map.georef();
        let (crs, cells) = match &self.features.coordinates {
            Coordinates::Unstated => (None, None),
            Coordinates::Stated(crs) => (crs.text(), None),
            Coordinates::Lonlat => (Some("EPSG:4326".into()), None),
            Coordinates::Map => (own.and_then(Georef::crs), None),
            Coordinates::Cells => (own.and_then(Georef::crs), own),
        };
        let position =
            |point: &Point| Some(cells.map_or(*point, |grid| grid.point(point.y, point.x))).map(|it| [it.x, it.y]);
        let line = |points: &Vec<Point>| Vec::from_iter(points.iter().map(position));
        let geometry = |shape: &Shape| match shape {
            Shape::Point(point) => json!({"type": "Point", "coordinates": position(point)}),
            Shape::Line(points) => json!({"type": "LineString", "coordinates": line(points)}),
            Shape::Polygon(rings) => json!({"type": "Polygon", "coordinates": Vec::from_iter(rings.iter().map(line))}),
        };
        let feature = |feature: &Feature| {
            let parts = json!({"type": "GeometryCollection", "geometries": Vec::from_iter(feature.shapes.iter().map(geometry))});
            json!({"type": "Feature", "geometry": parts, "properties": {self.field.clone().unwrap_or_default(): feature.value}})
        };
        let all = json!({"type": "FeatureCollection", "features": Vec::from_iter(self.features.features.iter().map(feature))});
        Stored::Shapes { geojson: all.to_string(), crs, field: self.field.clone() }
    }

    /// A text of its field as a number.
    pub(super) fn number(&self, text: &str) -> Result<f64> {
        parse_number(text).ok_or_else(|| {
            let (field, text) = (quoted(self.field.as_deref().unwrap_or_default()), quoted(text));
            Error::new(format!(
                "the field {field} holds text, such as {text}; look it up in a table, as in NAME[table.csv]"
            ))
        })
    }

    /// The different values of its field, and for each cell the place among them of the last feature's there.
    pub(super) fn classes(&self, scope: &mut Scope<'_>) -> Result<(Vec<String>, Raster<'static>)> {
        let (mut places, mut classes) = (HashMap::new(), Vec::new());
        for value in self.features.features.iter().filter_map(|feature| self.value(feature)) {
            places.entry(value).or_insert_with(|| {
                classes.push(value.to_owned());
                classes.len() - 1
            });
        }
        let place = |feature: &Feature| self.value(feature).map_or(classes.len(), |value| places[value]);
        let cells = match u8::try_from(classes.len()) {
            Ok(none) => self.burn(scope, none, |feature| place(feature) as u8)?,
            Err(_) => self.burn(scope, classes.len() as u32, |feature| place(feature) as u32)?,
        };
        let cells = cells.with_nodata_value(classes.len() as f64);
        Ok((classes, cells))
    }

    fn burn<T: Copy>(&self, scope: &mut Scope<'_>, none: T, class: impl Fn(&Feature) -> T) -> Result<Raster<'static>>
    where
        Vec<T>: Into<Samples<'static>>,
    {
        let (rows, cols) = (scope.map.rows, scope.map.cols);
        scope.control.check_memory(scope.held() + self.bytes() + (rows * cols * size_of::<T>()) as u64)?;
        let mut cells = vec![none; rows * cols];
        scope.each_feature(&self.features, &mut |feature, runs| {
            let class = class(feature);
            runs.iter().for_each(|(row, run)| cells[row * cols..][run.clone()].fill(class));
            Ok(())
        })?;
        Ok(Raster::new(rows, cols, cells)?)
    }

    /// The sum of the features' amounts in each cell, and their whole. A feature's is shared evenly among its cells.
    pub(super) fn sums(&self, scope: &mut Scope<'_>) -> Result<(Vec<f64>, f64)> {
        let (rows, cols) = (scope.map.rows, scope.map.cols);
        scope.control.check_memory(scope.held() + self.bytes() + 8 * (rows * cols) as u64)?;
        let (mut sums, mut whole) = (vec![f64::NAN; rows * cols], 0.0);
        scope.each_feature(&self.features, &mut |feature, runs| {
            let Some(amount) = self.value(feature).map(|text| self.number(text)).transpose()? else { return Ok(()) };
            if amount < 0.0 {
                return Err(Error::new(format!(
                    "feature {} has a negative weight, {amount}; each must be 0 or more",
                    feature.number
                )));
            }
            // With no field, each point of a multipoint counts. A point off the map takes its share with it.
            let points = feature.shapes.iter().filter(|shape| matches!(shape, Shape::Point(_))).count();
            let amount = if self.field.is_none() { points.max(1) as f64 } else { amount };
            let cells = runs.iter().map(|(_, run)| run.len()).sum::<usize>();
            let share = amount / cells.max(points) as f64;
            for (row, run) in runs.iter().filter(|_| !amount.is_nan()) {
                sums[row * cols..][run.clone()].iter_mut().for_each(|sum| *sum = sum.max(0.0) + share);
            }
            whole += amount.max(0.0);
            Ok(())
        })?;
        Ok((sums, whole))
    }
}
