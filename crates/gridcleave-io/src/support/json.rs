//! The fields of an answer, which are listed once for JSON and for both packages.

use std::{fmt, io};

use gridcleave::{Cell, Mask};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::text::steers;

/// The number, if it is to be written with no fraction.
pub(crate) fn whole(number: f64) -> Option<i64> {
    Some(number as i64).filter(|&whole| whole as f64 == number && number.abs() < 1e15)
}

/// Shows a number exactly, with no fraction where it is whole, and with an exponent where it would be very long.
pub(crate) struct Number(pub(crate) f64);

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(number) = *self;
        if let Some(whole) = whole(number) {
            write!(out, "{whole}")
        } else if (1e-7..1e21).contains(&number.abs()) {
            write!(out, "{number}")
        } else {
            write!(out, "{number:e}")
        }
    }
}

/// Whatever has named fields.
pub trait Fields {
    /// Tells the sink each field, in order. A long list is made only if the sink serialises it.
    fn fields(&self, sink: &mut impl Sink);
}

/// What is told an answer's fields: the JSON writer, or a package. JSON has none of those that default to nothing.
pub trait Sink: Sized {
    /// A field of the JSON.
    fn field(&mut self, name: &str, value: impl Serialize) -> &mut Self;

    /// A field that is left out where it has no value.
    fn optional(&mut self, name: &str, value: Option<impl Serialize>) -> &mut Self {
        match value {
            Some(value) => self.field(name, value),
            None => self,
        }
    }

    /// A list of cells, which is left out if there is none.
    fn cells(&mut self, name: &str, cells: Option<&[Cell]>) -> &mut Self {
        self.optional(name, cells)
    }

    /// A field that only the packages have.
    fn extra(&mut self, _name: &str, _value: impl Serialize) -> &mut Self {
        self
    }

    /// A set of cells that only the packages have.
    fn mask(&mut self, _name: &str, _cells: Option<&Mask>) -> &mut Self {
        self
    }

    /// A list of cells that the packages add, under `key`, to each row of the field `name`.
    fn cells_of_rows<'a>(&mut self, _name: &str, _key: &str, _lists: impl Iterator<Item = &'a [Cell]>) -> &mut Self {
        self
    }
}

/// The fields as an object.
pub(crate) struct Object<'a, T>(pub(crate) &'a T);

impl<T: Fields> Serialize for Object<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut entries = Entries { map: serializer.serialize_map(None)?, written: Ok(()) };
        self.0.fields(&mut entries);
        entries.written.and_then(|()| entries.map.end())
    }
}

struct Entries<Map: SerializeMap> {
    map: Map,
    written: Result<(), Map::Error>,
}

impl<Map: SerializeMap> Sink for Entries<Map> {
    fn field(&mut self, name: &str, value: impl Serialize) -> &mut Self {
        if self.written.is_ok() {
            self.written = self.map.serialize_entry(name, &value);
        }
        self
    }
}

/// A list whose items this function makes as they are written, so that millions of rows are never held twice.
pub(crate) struct List<F>(pub(crate) F);

impl<F: Fn() -> I, I: IntoIterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// One line, with a blank after each comma and colon, and nothing that would steer a terminal.
struct Spaced;

impl serde_json::ser::Formatter for Spaced {
    fn write_f64<W: ?Sized + io::Write>(&mut self, out: &mut W, number: f64) -> io::Result<()> {
        if let Some(whole) = whole(number) {
            return self.write_i64(out, whole);
        }
        serde_json::ser::CompactFormatter.write_f64(out, number)
    }

    fn write_string_fragment<W: ?Sized + io::Write>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        if text.bytes().all(|byte| byte < 0x7F) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|letter| match letter {
            _ if steers(letter) => write!(out, "\\u{:04x}", u32::from(letter)),
            _ => write!(out, "{letter}"),
        })
    }

    fn begin_array_value<W: ?Sized + io::Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        if first { Ok(()) } else { out.write_all(b", ") }
    }

    fn begin_object_key<W: ?Sized + io::Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(out, first)
    }

    fn begin_object_value<W: ?Sized + io::Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}

/// Writes the JSON object on one line with no line end, without holding all of it in memory.
pub fn write_json(fields: &impl Fields, out: impl io::Write) -> io::Result<()> {
    write(&Object(fields), out)
}

fn write(value: &impl Serialize, out: impl io::Write) -> io::Result<()> {
    Ok(value.serialize(&mut serde_json::Serializer::with_formatter(out, Spaced))?)
}

/// The JSON object, on one line.
pub fn to_json(fields: &impl Fields) -> String {
    json_of(&Object(fields))
}

/// Any value as JSON, on one line.
pub fn json_of(value: &impl Serialize) -> String {
    let mut text = Vec::new();
    write(value, &mut text).expect("every key is text");
    String::from_utf8(text).expect("JSON is UTF-8")
}

/// Gives types that have [`Fields`] their `to_json`.
macro_rules! json_methods {
    ($($answer:ty),+) => {$(
        impl $answer {
            /// The JSON object, on one line.
            pub fn to_json(&self) -> String {
                $crate::support::json::to_json(self)
            }
        }
    )+};
}
pub(crate) use json_methods;
