//! What a call gives back: JSON, and the arrays that JSON would be too slow for.

use gridcleave::{Cell, Mask};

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

/// The outputs of a call: its text, its warnings with a NUL after each, and then any arrays.
pub(crate) struct Reply(Vec<Output>);

impl Reply {
    pub(crate) fn new(text: &str, warnings: &[String]) -> Self {
        let ended = |warning: &String| warning.replace('\0', " ") + "\0";
        Self(vec![Output::text(text), Output::text(&String::from_iter(warnings.iter().map(ended)))])
    }

    pub(crate) fn text(text: &str) -> Self {
        Self::new(text, &[])
    }

    pub(crate) fn array(array: impl Into<Output>) -> Self {
        Self::text("{}").with(array)
    }

    pub(crate) fn with(mut self, array: impl Into<Output>) -> Self {
        self.0.push(array.into());
        self
    }

    pub(crate) fn into_outputs(self) -> Vec<Output> {
        self.0
    }
}
