//! What a call gives back: JSON, and the arrays that JSON would be too slow for.

use gridcleave::{Cell, Mask, Samples};
use gridcleave_io::front::{Answer, Sink, json_of, to_json};
use gridcleave_io::{Warnings, Wording};
use serde::Serialize;

pub(crate) enum Output {
    /// UTF-16, from which JavaScript makes a string with no decoder.
    Text(Vec<u16>),
    Bytes(Vec<u8>),
    Counts(Vec<u32>),
    Numbers(Vec<f64>),
}

macro_rules! with_items {
    ($output:expr, $items:ident => $body:expr) => {
        match $output {
            Output::Text($items) => $body,
            Output::Bytes($items) => $body,
            Output::Counts($items) => $body,
            Output::Numbers($items) => $body,
        }
    };
}

impl Output {
    pub(crate) fn address(&self) -> *const u8 {
        with_items!(self, items => items.as_ptr().cast())
    }

    pub(crate) fn length(&self) -> usize {
        with_items!(self, items => items.len())
    }

    /// For each path, its number of cells, and then their rows and columns in turn.
    pub(crate) fn paths<'a>(paths: impl IntoIterator<Item = &'a [Cell]>) -> Self {
        let mut numbers = Vec::new();
        for path in paths {
            numbers.push(path.len() as u32);
            numbers.extend(path.iter().flat_map(|cell| [cell.row as u32, cell.col as u32]));
        }
        Self::Counts(numbers)
    }

    pub(crate) fn text(text: &str) -> Self {
        Self::Text(if text.is_ascii() { text.bytes().map(u16::from).collect() } else { text.encode_utf16().collect() })
    }
}

impl From<&Mask> for Output {
    fn from(mask: &Mask) -> Self {
        let mut bytes = vec![0; mask.rows() * mask.cols()];
        mask.cells().for_each(|cell| bytes[cell.row * mask.cols() + cell.col] = 1);
        Self::Bytes(bytes)
    }
}

impl From<Samples<'_>> for Output {
    fn from(numbers: Samples<'_>) -> Self {
        match numbers {
            Samples::U8(bytes) => Self::Bytes(bytes.into_owned()),
            Samples::U32(counts) => Self::Counts(counts.into_owned()),
            Samples::F32(singles) => Self::Numbers(singles.iter().copied().map(f64::from).collect()),
            Samples::F64(doubles) => Self::Numbers(doubles.into_owned()),
            _ => Self::Numbers(Vec::new()),
        }
    }
}

/// What a call gives: its text, its warnings, and any arrays. Those of an answer have names.
pub(crate) struct Reply {
    text: Output,
    warnings: String,
    arrays: Vec<(String, Output)>,
}

impl Reply {
    pub(crate) fn new(text: &str, warnings: &Warnings) -> Self {
        let warnings = warnings.worded(Wording::JavaScript).into_iter().map(|warning| warning + "\0").collect();
        Self { text: Output::text(text), warnings, arrays: Vec::new() }
    }

    /// An answer's JSON, with all that only the packages have.
    pub(crate) fn of(answer: &impl Answer) -> Self {
        Self::with_json(answer, &to_json(answer))
    }

    pub(crate) fn with_json(answer: &impl Answer, json: &str) -> Self {
        let mut reply = Self::new(json, &answer.question().warnings);
        answer.fields(&mut reply);
        answer.rasters().into_iter().fold(reply, |reply, (name, numbers)| reply.named(name, numbers.into()))
    }

    pub(crate) fn text(text: &str) -> Self {
        Self::new(text, &Warnings::default())
    }

    pub(crate) fn array(array: impl Into<Output>) -> Self {
        Self::text("{}").with(array)
    }

    pub(crate) fn with(self, array: impl Into<Output>) -> Self {
        self.named("", array.into())
    }

    pub(crate) fn named(mut self, name: &str, array: Output) -> Self {
        self.add(name, array);
        self
    }

    pub(crate) fn replacing(mut self, name: &str, array: Output) -> Self {
        self.arrays.retain(|(own, _)| own != name);
        self.named(name, array)
    }

    fn add(&mut self, name: &str, array: Output) -> &mut Self {
        self.arrays.push((Wording::JavaScript.name(name), array));
        self
    }

    /// The text; the warnings, each ended by a NUL, and then a word for each array with its kind and name; the arrays.
    pub(crate) fn into_outputs(self) -> Vec<Output> {
        let word = |(name, array): &(String, Output)| match array {
            Output::Text(_) => format!("j{name}"),
            Output::Bytes(_) => format!("b{name}"),
            Output::Counts(_) => format!("c{name}"),
            Output::Numbers(_) => format!("n{name}"),
        };
        let notes = self.warnings + &Vec::from_iter(self.arrays.iter().map(word)).join(" ");
        [self.text, Output::text(&notes)].into_iter().chain(self.arrays.into_iter().map(|(_, array)| array)).collect()
    }
}

/// Takes what the JSON lacks.
impl Sink for Reply {
    fn field(&mut self, _: &str, _: impl Serialize) -> &mut Self {
        self
    }

    fn extra(&mut self, name: &str, value: impl Serialize) -> &mut Self {
        self.add(name, Output::text(&json_of(&value)))
    }

    fn mask(&mut self, name: &str, cells: Option<&Mask>) -> &mut Self {
        cells.into_iter().fold(self, |reply, cells| reply.add(name, cells.into()))
    }

    fn cells_of_rows<'a>(&mut self, name: &str, key: &str, lists: impl Iterator<Item = &'a [Cell]>) -> &mut Self {
        self.add(&format!("{name}.{key}"), Output::paths(lists))
    }
}
