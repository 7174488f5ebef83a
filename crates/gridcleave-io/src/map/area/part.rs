//! The text of one part of a region.

use crate::support::text::quoted;
use crate::support::{Error, Result};

/// A row and a column, which may be off the map on any side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Position {
    pub(super) row: i64,
    pub(super) col: i64,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    Cell(Position),
    Rect(Position, Position),
    Xy { east: f64, north: f64 },
    LonLat { lon: f64, lat: f64 },
    Border,
    Top,
    Bottom,
    Left,
    Right,
    Exits,
    Nodata,
    Symbol(char),
    Value(Comparison, Vec<f64>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Comparison {
    Equal,
    Unequal,
    Below,
    AtMost,
    Above,
    AtLeast,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Part {
    pub(super) shape: Shape,
    pub(super) growth: usize,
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
        let shape = if let Some(pair) = head.strip_prefix("xy:") {
            let [east, north] = finite_pair(pair).ok_or_else(|| malformed(text, "write xy:X,Y"))?;
            Shape::Xy { east, north }
        } else if let Some(pair) = head.strip_prefix("lonlat:") {
            let [lon, lat] = finite_pair(pair).ok_or_else(|| malformed(text, "write lonlat:LON,LAT in degrees"))?;
            Shape::LonLat { lon, lat }
        } else if let Some(test) =
            head.strip_prefix("value").filter(|test| test.trim().starts_with(['=', '<', '>', '!']))
        {
            let cure = "write value=11, value=11,90, value!=0, or one number after <, <=, > or >=";
            value_test(test.trim()).ok_or_else(|| malformed(text, cure))?
        } else {
            match head {
                "border" => Shape::Border,
                "top" => Shape::Top,
                "bottom" => Shape::Bottom,
                "left" => Shape::Left,
                "right" => Shape::Right,
                "exits" => Shape::Exits,
                "nodata" => Shape::Nodata,
                "outside" => return Err(Error::new("outside stands alone, and only as the target of a cut")),
                _ => match head.split_once(':').map(|(corner, opposite)| position(corner).zip(position(opposite))) {
                    Some(Some((corner, opposite))) => Shape::Rect(corner, opposite),
                    _ => match position(head) {
                        Some(position) => Shape::Cell(position),
                        None => return Ok(None),
                    },
                },
            }
        };
        Ok(Some(Self { shape, growth }))
    }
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
                 nodata, char:A or value=N, each with an optional +N";
    malformed(text, &format!("{forms}{}", if cfg!(feature = "files") { ", or a file" } else { "" }))
}

fn malformed(text: &str, cure: &str) -> Error {
    Error::new(format!("{} is not a region; {cure}", quoted(text)))
}

/// Splits off a last `+N`, unless that plus is the sign of a number or an exponent.
fn split_growth(text: &str) -> (&str, usize) {
    let Some((head, digits)) = text.trim_end().rsplit_once('+') else { return (text, 0) };
    let is_sign = !head.starts_with("char:")
        && (head.ends_with([',', ':', '=', '<', '>'])
            || head.strip_suffix(['e', 'E']).is_some_and(|rest| rest.ends_with(|last: char| !last.is_alphabetic())));
    if is_sign || digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return (text, 0);
    }
    (head, digits.parse().unwrap_or(usize::MAX))
}

fn position(text: &str) -> Option<Position> {
    let (row, col) = text.split_once(',')?;
    Some(Position { row: row.trim().parse().ok()?, col: col.trim().parse().ok()? })
}

fn numbers(text: &str) -> Option<Vec<f64>> {
    text.split(',').map(|number| number.trim().parse().ok().filter(|number: &f64| !number.is_nan())).collect()
}

fn finite_pair(text: &str) -> Option<[f64; 2]> {
    numbers(text).filter(|pair| pair.iter().all(|number| number.is_finite()))?.try_into().ok()
}

fn value_test(test: &str) -> Option<Shape> {
    use Comparison::{Above, AtLeast, AtMost, Below, Equal, Unequal};
    let signs =
        [("<=", AtMost), (">=", AtLeast), ("!=", Unequal), ("==", Equal), ("=", Equal), ("<", Below), (">", Above)];
    let (comparison, rest) = signs.into_iter().find_map(|(sign, meaning)| Some((meaning, test.strip_prefix(sign)?)))?;
    let numbers = numbers(rest).filter(|numbers| numbers.len() == 1 || matches!(comparison, Equal | Unequal))?;
    Some(Shape::Value(comparison, numbers))
}
