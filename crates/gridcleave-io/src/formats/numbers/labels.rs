//! The names of columns and the labels of rows, as pandas, R and spreadsheets write them.
//!
//! Both may be numbers, and so look like data. They are taken for what they are only where the heading and the first
//! column together leave little doubt.

use crate::support::text::{Fields, Line, parse_number};

/// What writers call a column of labels.
const CORNERS: [&str; 12] =
    ["rownames", "row.names", "rowname", "row", "rows", "index", "idx", "id", "name", "label", "unnamed: 0", "...1"];

/// What a run of names or labels is like.
#[derive(Clone, Copy, PartialEq)]
enum Run {
    /// None is a number.
    Words,
    /// 0, 1, 2 and so on.
    FromZero,
    FromOne,
    /// Three numbers or more, evenly spaced, as coordinates are.
    Even,
    Other,
}

impl Run {
    fn of<'a>(fields: impl Iterator<Item = &'a str> + Clone) -> Self {
        let counts_from = |start: usize| fields.clone().zip(start..).all(|(field, count)| field.parse() == Ok(count));
        let is_word = |field: &str| !field.is_empty() && parse_number(field).is_none();
        let mut numbers = fields.clone().map(|field| parse_number(field).unwrap_or(f64::NAN));
        let steps = numbers.next().into_iter().flat_map(|first| {
            numbers.clone().scan(first, |last, number| Some(number - std::mem::replace(last, number)))
        });
        let step = steps.clone().next().unwrap_or(0.0);
        match () {
            () if fields.clone().all(is_word) => Self::Words,
            () if counts_from(0) => Self::FromZero,
            () if counts_from(1) => Self::FromOne,
            () if steps.clone().nth(1).is_some() && steps.clone().all(|next| (next / step - 1.0).abs() < 0.01) => {
                Self::Even
            }
            () => Self::Other,
        }
    }

    fn counts(self) -> bool {
        matches!(self, Self::FromZero | Self::FromOne)
    }
}

/// A row's label, and the rest of its line.
pub(super) fn split(line: &str) -> (&str, &str) {
    if let Some(parts) = split_matrix_label(line) {
        return parts;
    }
    let mut fields = Fields::of(line);
    (fields.next().unwrap_or_default(), fields.rest())
}

/// R prints `[1,]` before a matrix's first row.
fn split_matrix_label(line: &str) -> Option<(&str, &str)> {
    let (label, rest) = line.trim_start().strip_prefix('[')?.split_once(",]")?;
    label.parse::<usize>().is_ok().then_some((label, rest))
}

/// Where among the `top` lines, and no later than `latest`, rows with labels start.
pub(super) fn first_labelled_row(top: &[Line<'_>], latest: usize) -> Option<usize> {
    let has_numbers = |line: &Line<'_>| {
        let rest = split(line.text).1;
        !rest.is_empty() && Fields::of(rest).all(|field| field.is_empty() || parse_number(field).is_some())
    };
    let starts = (0..top.len().min(latest + 1)).filter(|&start| has_numbers(&top[start]));
    // The first such line is a row, or else a heading of numbers. Titles such as "Year 2024" may come before.
    starts.into_iter().find(|&start| {
        let labels = Run::of(top[start..].iter().map(|line| split(line.text).0));
        start.checked_sub(1).is_some_and(|above| heads_labels(top[above], top[start], labels))
            || label_themselves(&top[start..], labels, has_numbers)
    })
}

/// Whether a heading shows that the rows under it, from `first` on, start with these labels.
fn heads_labels(heading: Line<'_>, first: Line<'_>, labels: Run) -> bool {
    let (all, width) = (Fields::of(heading.text), Fields::of(first.text).count());
    let (corner, names) = (all.clone().next().unwrap_or_default(), all.clone().skip(1));
    if all.clone().count() + 1 == width {
        let is_tabular = heading.text.starts_with([' ', '\t', '"']) || heading.text.contains([',', ';', '\t']);
        return match Run::of(all.clone()) {
            Run::Words => labels == Run::Words || (labels.counts() && (is_tabular || stem(all).is_some())),
            Run::FromZero | Run::FromOne => {
                (labels == Run::Words || labels.counts()) && (width > 3 || heading.text.starts_with([' ', '\t', '"']))
            }
            _ => false,
        };
    }
    if all.count() != width || parse_number(corner).is_some() || (width == 3 && names_positions(heading)) {
        return false;
    }
    let is_corner = corner.is_empty() || CORNERS.iter().any(|known| corner.eq_ignore_ascii_case(known));
    let stands_out = || stem(names.clone()).is_some_and(|shared| shared != stem_of(corner) || shared == corner);
    match (Run::of(names.clone()), labels) {
        (Run::Words, Run::Words) => true,
        (Run::Words, _) => is_corner || (labels.counts() && stands_out()),
        (Run::FromZero, _) if is_corner => true,
        (Run::Other, _) | (_, Run::Other) => false,
        (_, Run::Words) => is_corner,
        _ => is_corner || (corner.starts_with(char::is_alphabetic) && width > 3),
    }
}

/// Whether rows that have no heading start with labels: words, or a count that is set off by quotes or brackets.
fn label_themselves(rows: &[Line<'_>], labels: Run, has_numbers: impl Fn(&Line<'_>) -> bool) -> bool {
    let first = rows[0].text.trim_start();
    let is_set_off = split_matrix_label(first).is_some() || (first.starts_with('"') && !split(first).1.contains('"'));
    let is_named = || {
        let is_name = |line: &Line<'_>| split(line.text).0.starts_with(char::is_alphabetic) && has_numbers(line);
        rows.len() > 1 && Fields::of(first).nth(2).is_some() && rows.iter().all(is_name)
    };
    (labels.counts() && is_set_off) || (labels == Run::Words && is_named())
}

/// What is left of a name without its number: the `V` of `V12`.
fn stem_of(name: &str) -> &str {
    name.trim_end_matches(|letter: char| letter.is_ascii_digit())
}

/// The stem that several names share.
fn stem<'a>(mut names: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
    let shared = stem_of(names.next()?);
    (names.clone().next().is_some() && names.all(|name| stem_of(name) == shared)).then_some(shared)
}

/// Whether a line is `0,1,2,…` over rows that are mostly written as floats, which it would be too if it were data.
pub(super) fn numbers_the_columns(line: Line<'_>, below: &[Line<'_>]) -> bool {
    if Run::of(Fields::of(line.text)) != Run::FromZero {
        return false;
    }
    let is_float =
        |field: &&str| field.contains(['.', ',', 'e', 'E']) || !field.contains(|letter: char| letter.is_ascii_digit());
    let width = Fields::of(line.text).count();
    let is_floats = |row: &Line<'_>| {
        Fields::of(row.text).count() == width && 2 * Fields::of(row.text).filter(is_float).count() > width
    };
    let has_point = |row: &Line<'_>| Fields::of(row.text).any(|field| field.contains(['.', ',']));
    width > 1 && below.iter().all(is_floats) && below.iter().any(has_point)
}

/// Whether a heading calls its first two columns the coordinates of a point.
pub(super) fn names_positions(heading: Line<'_>) -> bool {
    const AXES: [[&[&str]; 2]; 2] = [
        [&["x", "lon", "long", "longitude", "easting"], &["y", "lat", "latitude", "northing"]],
        [&["col", "column"], &["row"]],
    ];
    let names = Vec::from_iter(Fields::of(heading.text).take(2).map(str::to_ascii_lowercase));
    AXES.iter().any(|pair| pair.iter().all(|axis| names.iter().any(|name| axis.contains(&name.as_str()))))
}
