//! The columns that hold positions: what heads them, and what their fields may say.

use super::{Row, degrees};
use crate::support::Result;
use crate::support::text::{Decimals, parse_number, quoted};

/// What a pair of columns measures. Where a heading has several, the first wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Axes {
    Map,
    Lonlat,
    Cells,
}

/// The words that may head `x`, and those for `y`.
pub(in crate::formats) const HEADINGS: [(Axes, [&[&str]; 2]); 4] = [
    (Axes::Map, [&["x", "xcoord", "coordx", "xcoordinate", "utmx"], &["y", "ycoord", "coordy", "ycoordinate", "utmy"]]),
    (Axes::Map, [&["easting", "eastings", "east", "utme"], &["northing", "northings", "north", "utmn"]]),
    (Axes::Lonlat, [&["lon", "long", "lng", "longitude", "longitud"], &["lat", "latitude", "latitud"]]),
    (Axes::Cells, [&["col", "column"], &["row"]]),
];

impl Axes {
    /// Of several pairs of columns, the least wins. Rows and columns may be those of another window, so coordinates come
    /// first where they can be used.
    pub(in crate::formats) fn is_second_best(self, is_georeferenced: bool) -> bool {
        (self == Self::Cells) == is_georeferenced
    }

    /// A field as `x`, on axis 0, or as `y`.
    pub(in crate::formats) fn number(self, axis: usize, field: &str) -> Option<f64> {
        match (self, parse_number(field).filter(|number| number.is_finite())) {
            (Self::Cells, number) => number.filter(|number| number.fract() == 0.0),
            (Self::Lonlat, None) => degrees(field, [['E', 'W'], ['N', 'S']][axis]),
            (_, number) => number,
        }
    }

    /// As [`Axes::number`], for a column of this name that must hold one.
    pub(in crate::formats) fn read(
        self,
        axis: usize,
        row: &Row<'_>,
        (column, name): (usize, &str),
        decimals: &mut Decimals,
    ) -> Result<f64> {
        let field = row.get(column);
        if self != Self::Lonlat {
            decimals.number(row.line, field)?;
        }
        let wanted = ["a number", "an angle in degrees", "a whole number"][self as usize];
        self.number(axis, field)
            .ok_or_else(|| row.line.error(format_args!("{name} must be {wanted}, not {}", quoted(field))))
    }
}
