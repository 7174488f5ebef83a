//! Features as cells of a map.

use gridcleave::{Control, Mask};

use super::Role;
use super::condition::{Comparison, Condition};
use super::frame::{Fault, Frame};
use super::snap::Mark;
use crate::formats::shapes::{Coordinates, Feature, Ground, Layer, Reading};
use crate::geo::{Crs, Georef, Overlay, Point, Shape};
use crate::support::text::{counted, quoted};
use crate::support::{Error, Flag, Result, RunSink, Warnings, message};

/// What follows the `@` after a file's name: a field, a sign, and what the field is compared with.
#[derive(Clone, Copy)]
pub(in crate::map) struct Filter<'a> {
    pub(in crate::map) field: &'a str,
    /// From the sign on.
    pub(in crate::map) test: &'a str,
}

impl<'a> Filter<'a> {
    pub(super) fn parse(text: &'a str) -> Option<Self> {
        let (field, test) = text.split_at(text.find(['=', '<', '>', '!'])?);
        (!field.trim().is_empty() && Comparison::split(test).is_some()).then(|| Self { field: field.trim(), test })
    }

    /// Keeps the features that pass.
    pub(super) fn apply(self, layer: &mut Layer) -> Result<()> {
        layer.check_tested(self.field)?;
        let mut passes =
            self.passes(&Vec::from_iter(layer.features.iter().map(|it| it.tested.as_deref())))?.into_iter();
        layer.features.retain(|_| passes.next() == Some(true));
        Ok(())
    }

    /// Which of a field's values pass. A text passes `=` if it is all that follows, or one item of that as a list.
    pub(in crate::map) fn passes(self, values: &[Option<&str>]) -> Result<Vec<bool>> {
        if self.test.is_empty() {
            return Ok(vec![true; values.len()]);
        }
        let (numeric, sign) = (Condition::parse(self.test), Comparison::split(self.test));
        let (wanted, is_equal) = match sign {
            Some((sign @ (Comparison::Equal | Comparison::Unequal), rest)) => {
                (Some(rest.trim()), sign == Comparison::Equal)
            }
            _ if numeric.is_some() => (None, true),
            _ => return Err(Error::new(format!("{} takes one number after <, <=, > or >=", quoted(self.field)))),
        };
        let is_whole = values.contains(&wanted);
        let is_listed = |value: &str| {
            wanted.is_some_and(|wanted| {
                wanted == value || (!is_whole && wanted.split(',').any(|item| item.trim() == value))
            })
        };
        // "7" and "007" are two names.
        let numeric = numeric.filter(|_| wanted.is_none() || !is_whole);
        // Beyond this a number may be an id that a float cannot tell from the next.
        let exact =
            |value: &str| value.trim().parse().ok().filter(|number: &f64| wanted.is_none() || number.abs() < 9e15);
        let passes = |value: &Option<&str>| match numeric.as_ref().zip(value.and_then(exact)) {
            Some((condition, number)) => condition.holds(number),
            None => value.is_some_and(is_listed) == is_equal,
        };
        Ok(values.iter().map(passes).collect())
    }
}

impl Frame<'_> {
    /// How to read features for this map.
    pub(super) fn reading(self, control: &Control) -> Reading<'_> {
        let ground = Ground { rows: self.rows, cols: self.cols, is_georeferenced: self.georef.is_some() };
        Reading { ground: Some(ground), ..Reading::of(control) }
    }

    /// Gives the cells of all the features. It is a fault if they all miss the map, and worth a warning if some do.
    pub(super) fn cover(self, layer: &Layer, warnings: &mut Warnings, sink: RunSink) -> Result<(), Fault> {
        let plain = Georef::identity(self.rows, self.cols);
        let overlay = self.overlay(layer, &plain, warnings)?;
        let drawn = || layer.features.iter().filter(|feature| !feature.shapes.is_empty());
        let (count, mut missed) = (drawn().count(), 0);
        let mut barrier = (self.role == Role::Barrier).then(|| Mask::new(self.rows, self.cols)).transpose()?;
        let mut steps = Vec::new();
        for feature in drawn() {
            let before = steps.len();
            let met = self.cover_feature(&overlay, feature, &mut |row, cols| {
                if let Some(barrier) = barrier.as_mut().filter(|_| !cols.is_empty()) {
                    barrier.insert_rect((row, cols.start).into(), (row, cols.end - 1).into())?;
                }
                sink(row, cols)
            })?;
            if barrier.is_some() {
                feature.shapes.iter().try_for_each(|shape| overlay.crossed_steps(shape, &mut steps))?;
            }
            missed += usize::from(!met && steps.len() == before);
            // Most steps through an outline have one end inside it.
            let crossed = steps.split_off(before).into_iter();
            steps.extend(crossed.filter(|ends| barrier.as_ref().is_some_and(|barrier| is_open(barrier, ends))));
        }
        for ends @ [near, _] in steps {
            if let Some(barrier) = barrier.as_mut().filter(|barrier| is_open(barrier, &ends)) {
                barrier.insert(near)?;
                sink(near.row, near.col..near.col + 1)?;
            }
        }
        if missed == count && count > 0 {
            let what = match (count, drawn().next().map(|feature| &feature.shapes[..])) {
                (1, Some([Shape::Point(point)])) => format!("the point {point}"),
                _ => "every shape".to_owned(),
            };
            return Err(Fault::Outside(Error::new(format!(
                "{what} is outside the map, which spans {}",
                overlay.extent()
            ))));
        }
        if missed > 0 {
            let verb = if missed == 1 { "misses" } else { "miss" };
            warnings.push(format!("{missed} of {} {verb} the map", counted(count, "feature")));
        }
        Ok(())
    }

    /// Gives a feature's cells, and tells whether it has any.
    pub(super) fn cover_feature(self, overlay: &Overlay, feature: &Feature, sink: RunSink) -> Result<bool> {
        for shape in feature.shapes.iter().filter(|_| self.role == Role::Places) {
            if let (Shape::Point(point), Some(marks)) = (shape, self.marks)
                && let Some((cell, place)) = overlay.cell(*point)
            {
                let name = feature.value.clone().unwrap_or_else(|| feature.number.to_string());
                marks.borrow_mut().push(Mark { name, cell, place });
            }
        }
        feature.shapes.iter().try_fold(false, |met, shape| Ok(overlay.cover(shape, sink)? || met))
    }

    /// What lays these features over the map. `plain` is the map's [`Georef::identity`].
    pub(super) fn overlay<'b>(
        &'b self,
        layer: &Layer,
        plain: &'b Georef,
        warnings: &mut Warnings,
    ) -> Result<Overlay<'b>> {
        warnings.append(layer.warnings.clone());
        let (georef, crs) = match (self.georef, &layer.coordinates) {
            (None, Coordinates::Lonlat) => {
                return Err(Error::new("the columns lon,lat need a georeferenced map; use x,y or row,col"));
            }
            (None, _) | (_, Coordinates::Cells) => return Ok(Overlay::direct(plain)),
            (Some(georef), Coordinates::Map) if are_degrees(layer, georef) => {
                warnings.push("its x and y are off the map, but on it as longitudes and latitudes, and are taken so");
                return Overlay::lonlat(georef);
            }
            (Some(georef), Coordinates::Map) => return Ok(Overlay::direct(georef)),
            (Some(georef), Coordinates::Lonlat) => return Overlay::lonlat(georef),
            (Some(georef), Coordinates::Stated(crs)) if !georef.could_hold(crs) => {
                let fault = "the shapes are in longitude and latitude, but the map states no CRS; state it with ";
                return Err(Error::new(message![fault, Flag::Crs]));
            }
            (Some(georef), _) if !georef.is_on_earth() => {
                let fact =
                    "the map states no CRS, so the shapes' positions are taken as map coordinates; state one with ";
                warnings.push(message![fact, Flag::Crs]);
                return Ok(Overlay::direct(georef));
            }
            (Some(georef), Coordinates::Stated(crs)) => (georef, (**crs).clone()),
            (Some(georef), Coordinates::Unstated) if parts(layer).flatten().all(|point| point.could_be_lonlat()) => {
                (georef, Crs::lonlat())
            }
            (Some(georef), Coordinates::Unstated) => {
                warnings.push("the positions cannot be longitudes and latitudes, so they are taken as map coordinates");
                return Ok(Overlay::direct(georef));
            }
        };
        let cure = "; convert the shapes to the map's own coordinates with ogr2ogr, or give those with xy:X,Y";
        Overlay::new(georef, &crs).map_err(|error| error.and(cure))
    }
}

/// Whether points that are called `x` and `y` can only be longitudes and latitudes, as QGIS exports them.
fn are_degrees(layer: &Layer, georef: &Georef) -> bool {
    let points = || parts(layer).flatten().copied();
    points().all(|point| point.could_be_lonlat() && georef.cell_at(point).is_err())
        && !georef.is_lonlat()
        && points().take(100).any(|point| georef.cell_at_lonlat(point).is_ok())
}

fn parts(layer: &Layer) -> impl Iterator<Item = &[Point]> {
    layer.features.iter().flat_map(|feature| &feature.shapes).flat_map(Shape::parts)
}

fn is_open(barrier: &Mask, ends: &[gridcleave::Cell; 2]) -> bool {
    !ends.iter().any(|&end| barrier.contains(end))
}
