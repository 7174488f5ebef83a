//! The text of one part of a region.

use super::condition::{self, Condition};
use crate::support::text::quoted;
use crate::support::{Error, Result};

/// A row and a column, which may be off the map on any side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Position {
    pub(super) row: i64,
    pub(super) col: i64,
}

/// An `x` and a `y`, or a longitude and a latitude.
pub(super) type Pair = [f64; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Axes {
    Xy,
    Lonlat,
}

/// A rectangle that does not depend on the map's values. One whose corners are the same is a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Figure {
    Cells(Position, Position),
    Coordinates(Axes, Pair, Pair),
    Top,
    Bottom,
    Left,
    Right,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    Figure(Figure),
    Border,
    Exits,
    Nodata,
    Symbol(char),
    Value(Condition),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Growth {
    Cells(usize),
    Metres(f64),
}

impl Growth {
    pub(super) const NONE: Self = Self::Cells(0);

    /// Reads `2`, `300m` or `1.5km`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let number = text.trim_end_matches(['k', 'm', ' ']);
        if !number.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') {
            return None;
        }
        match text[number.len()..].trim_start() {
            "" if !number.is_empty() && !number.contains('.') => {
                Some(Self::Cells(number.parse().unwrap_or(usize::MAX)))
            }
            "m" => number.parse().ok().map(Self::Metres),
            "km" => number.parse().ok().map(|kilometres: f64| Self::Metres(1000.0 * kilometres)),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Part {
    pub(super) shape: Shape,
    pub(super) growth: Growth,
}

impl Part {
    /// `None` if the text has none of the forms, and so may name a file.
    pub(super) fn parse(text: &str) -> Result<Option<Self>> {
        let (head, growth) = split_growth(text);
        if let Some(symbols) = head.strip_prefix("char:") {
            let mut symbols = symbols.chars();
            return match (symbols.next(), symbols.next()) {
                (Some(symbol), None) => Ok(Some(Self { shape: Shape::Symbol(symbol), growth })),
                _ => Err(malformed(text, "char: takes one symbol, as in char:A")),
            };
        }
        let head = head.trim();
        let coordinates = |axes, pairs, cure| {
            let (corner, opposite) = corners(pairs, finite_pair).ok_or_else(|| malformed(text, cure))?;
            Ok::<_, Error>(Shape::Figure(Figure::Coordinates(axes, corner, opposite)))
        };
        let test = head.strip_prefix("value").filter(|test| test.trim().starts_with(['=', '<', '>', '!']));
        let shape = match (head, head.split_once(':'), test) {
            (_, Some(("xy", pairs)), _) => coordinates(Axes::Xy, pairs, "write xy:X,Y, or xy:X,Y:X,Y for a rectangle")?,
            (_, Some(("lonlat", pairs)), _) => coordinates(
                Axes::Lonlat,
                pairs,
                "write lonlat:LON,LAT in degrees, or lonlat:LON,LAT:LON,LAT for a rectangle",
            )?,
            (.., Some(test)) => Shape::Value(Condition::parse(test).ok_or_else(|| malformed(text, condition::FORMS))?),
            ("border", ..) => Shape::Border,
            ("top", ..) => Shape::Figure(Figure::Top),
            ("bottom", ..) => Shape::Figure(Figure::Bottom),
            ("left", ..) => Shape::Figure(Figure::Left),
            ("right", ..) => Shape::Figure(Figure::Right),
            ("exits", ..) => Shape::Exits,
            ("nodata", ..) => Shape::Nodata,
            ("outside", ..) => return Err(Error::new("outside stands alone, and only as the target of a cut")),
            _ => match corners(head, position) {
                Some((corner, opposite)) => Shape::Figure(Figure::Cells(corner, opposite)),
                None => return Ok(None),
            },
        };
        Ok(Some(Self { shape, growth }))
    }
}

/// Whether a part stands for every other cell, and the part without the `not:` that says so.
pub(super) fn split_not(mut text: &str) -> (bool, &str) {
    let mut is_inverted = false;
    while let Some(rest) = text.trim_start().strip_prefix("not:") {
        (is_inverted, text) = (!is_inverted, rest);
    }
    (is_inverted, text)
}

/// The error for a part that has none of the forms, and is no file.
pub(super) fn unknown(text: &str) -> Error {
    if finite_pair(split_growth(text).0).is_some() {
        let text = text.trim();
        return malformed(
            text,
            &format!("ROW,COL takes whole numbers; for coordinates, write xy:{text} or lonlat:{text}"),
        );
    }
    let forms = "use ROW,COL, ROW,COL:ROW,COL, xy:X,Y, lonlat:LON,LAT, border, top, bottom, left, right, exits, \
                 nodata, char:A, value=N, slope>N, a layer's NAME=N or not:PART, each with an optional +N";
    malformed(text, &format!("{forms}{}", if cfg!(feature = "files") { ", or a file" } else { "" }))
}

fn malformed(text: &str, cure: &str) -> Error {
    Error::new(format!("{} is not a region; {cure}", quoted(text)))
}

/// Splits off a last `+N` or `+300m`, unless that plus is the sign of a number or an exponent.
pub(super) fn split_growth(text: &str) -> (&str, Growth) {
    let Some((head, amount)) = text.trim_end().rsplit_once('+') else { return (text, Growth::NONE) };
    let is_exponent = |rest: &str| rest.trim_end_matches('.').ends_with(|last: char| last.is_ascii_digit());
    let is_sign = !head.starts_with("char:")
        && (head.ends_with([',', ':', '=', '<', '>'])
            || head.ends_with("..")
            || head.strip_suffix(['e', 'E']).is_some_and(is_exponent));
    Growth::parse(amount).filter(|_| !is_sign).map_or((text, Growth::NONE), |growth| (head, growth))
}

/// Two corners with a colon between them, or one point for both.
fn corners<T>(text: &str, corner: fn(&str) -> Option<T>) -> Option<(T, T)> {
    let (first, second) = text.split_once(':').unwrap_or((text, text));
    corner(first).zip(corner(second))
}

fn position(text: &str) -> Option<Position> {
    let (row, col) = text.split_once(',')?;
    Some(Position { row: row.trim().parse().ok()?, col: col.trim().parse().ok()? })
}

fn finite_pair(text: &str) -> Option<Pair> {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let (x, y) = text.split_once(',')?;
    Some([number(x)?, number(y)?])
}
