//! A map's own coordinates along a picture's edges, and which way north lies.

use std::ops::Range;

use super::canvas::{Canvas, Shape, Spot, spot};
use super::colours::{INK, WHITE};
use super::ink::{Pen, SMALL};
use super::wording::round_step;
use crate::geo::{Georef, Point};

/// A coordinate that changes along the rows alone, or along the columns.
#[derive(Clone, Copy, Debug)]
pub(super) struct Coordinate {
    /// At the map's first edge, and what each cell adds.
    origin: f64,
    step: f64,
    /// The letters for below and above 0, if it is in degrees.
    hemispheres: Option<[char; 2]>,
    pub(super) name: &'static str,
}

impl Coordinate {
    /// Those of the rows and of the columns, unless the map is turned.
    pub(super) fn of(georef: &Georef) -> Option<[Self; 2]> {
        let [left, x_by_col, 0.0, top, 0.0, y_by_row] = georef.transform() else { return None };
        let names = match georef.unit() {
            _ if georef.is_lonlat() => ["latitude", "longitude"],
            Some("m") if georef.is_on_earth() => ["y (m)", "x (m)"],
            _ => ["y", "x"],
        };
        let letters = |letters| georef.is_lonlat().then_some(letters);
        Some([
            Self { origin: top, step: y_by_row, hemispheres: letters(['S', 'N']), name: names[0] },
            Self { origin: left, step: x_by_col, hemispheres: letters(['W', 'E']), name: names[1] },
        ])
    }

    /// Round values among these cells, at least `apart` cells from each other: each one's position, of which whole
    /// numbers are the middles of cells, and its label.
    pub(super) fn ticks(self, cells: Range<usize>, apart: f64) -> Vec<(f64, String)> {
        let [one, other] = [cells.start, cells.end].map(|edge| self.origin + self.step * edge as f64);
        let least = apart * self.step.abs();
        let degrees = [15.0, 30.0, 60.0, 90.0]
            .into_iter()
            .find(|&step| self.hemispheres.is_some() && least > 10.0 && step >= least);
        let step = degrees.unwrap_or_else(|| round_step(least));
        let decimals = (-step.log10().floor()).clamp(0.0, 12.0) as usize;
        let first = (one.min(other) / step - 1e-9).ceil();
        let values = (0..64)
            .map(|nth| (first + f64::from(nth)) * step + 0.0)
            .take_while(|&value| value <= one.max(other) + 1e-9 * step);
        values.map(|value| ((value - self.origin) / self.step - 0.5, self.label(value, decimals))).collect()
    }

    fn label(self, value: f64, decimals: usize) -> String {
        let Some([below, above]) = self.hemispheres else { return format!("{value:.decimals$}").replace('-', "−") };
        let value = if value.abs() > 180.0 { (value + 180.0).rem_euclid(360.0) - 180.0 } else { value };
        let letter = (value.abs() % 180.0 > 1e-9).then_some(if value < 0.0 { below } else { above });
        format!("{:.decimals$}°{}", value.abs(), String::from_iter(letter))
    }
}

/// A short step north from a position, in rows and columns: true north where the CRS is known, and else the map's own.
/// `None` at a pole, and for a raster that has no place.
pub(super) fn north(georef: &Georef, row: f64, col: f64) -> Option<[f64; 2]> {
    let here = georef.point(row, col);
    let (east, north) = match georef.projection() {
        Ok(projection) if !georef.is_lonlat() => {
            let Point { x, y } = projection.to_lonlat(here).ok().filter(|lonlat| lonlat.y.abs() < 89.0)?;
            let [from, to] = [y, y + 1e-3].map(|y| projection.to_map(Point { x, y }).ok());
            (to?.x - from?.x, to?.y - from?.y)
        }
        _ => (0.0, 1.0),
    };
    let [_, x_by_col, x_by_row, _, y_by_col, y_by_row] = georef.transform();
    let area = georef.determinant();
    Some([(x_by_col * north - y_by_col * east) / area, (y_by_row * east - x_by_row * north) / area])
}

/// An arrow along a unit vector, on a white disc.
pub(super) fn draw_arrow(canvas: &mut Canvas, centre: Spot, way: Spot) {
    let at = |ahead: f32, aside: f32| {
        spot(centre.x + ahead * way.x - aside * way.y, centre.y + ahead * way.y + aside * way.x)
    };
    canvas.mark(centre, Shape::Disc, 23.0, WHITE);
    canvas.line(&[at(-17.0, 0.0), at(2.0, 0.0)], 2.0, INK);
    canvas.line(&[at(-5.0, -4.5), at(2.0, 0.0), at(-5.0, 4.5)], 2.0, INK);
    Pen { colour: INK, ..SMALL }.anchored(0.5).write(canvas, at(12.0, 0.0), "N");
}
