//! A JSON writer that streams, so that an answer of millions of rows is never held twice.

use std::fmt::{self, Write as _};
use std::io;

use gridcleave::Cell;

/// Shows a number exactly, with no fraction where it is whole, and with an exponent where it would be very long.
pub(crate) struct Number(pub(crate) f64);

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(number) = *self;
        if number as i64 as f64 == number && number.abs() < 1e15 {
            write!(out, "{}", number as i64)
        } else if (1e-7..1e21).contains(&number.abs()) {
            write!(out, "{number}")
        } else {
            write!(out, "{number:e}")
        }
    }
}

pub(crate) struct Json<'a> {
    text: String,
    out: Option<&'a mut dyn io::Write>,
    written: io::Result<()>,
    /// Whether the next field opens its object.
    first: bool,
}

impl Json<'_> {
    /// The object with these fields.
    pub(crate) fn string(fields: &dyn Fields) -> String {
        let mut json = Json { text: String::new(), out: None, written: Ok(()), first: true };
        json.object(fields);
        json.text
    }

    pub(crate) fn write(fields: &dyn Fields, out: &mut dyn io::Write) -> io::Result<()> {
        let mut json = Json { text: String::new(), out: Some(out), written: Ok(()), first: true };
        json.object(fields);
        json.flush();
        json.written
    }

    pub(crate) fn field(&mut self, name: &str, value: impl Value) -> &mut Self {
        self.text.extend([if self.first { "\"" } else { ", \"" }, name, "\": "]);
        value.write(self);
        self.first = false;
        self
    }

    /// A field that is left out where it has no value.
    pub(crate) fn optional(&mut self, name: &str, value: Option<impl Value>) -> &mut Self {
        match value {
            Some(value) => self.field(name, value),
            None => self,
        }
    }

    fn object(&mut self, fields: &dyn Fields) {
        self.text.push('{');
        self.first = true;
        fields.fields(self);
        self.text.push('}');
        self.first = false;
    }

    fn flush(&mut self) {
        if let Some(out) = &mut self.out {
            if self.written.is_ok() {
                self.written = out.write_all(self.text.as_bytes());
            }
            self.text.clear();
        }
    }

    fn show(&mut self, value: impl fmt::Display) {
        write!(self.text, "{value}").expect("a string takes any text");
    }
}

/// The fields of an object.
pub(crate) trait Fields {
    fn fields(&self, json: &mut Json<'_>);
}

pub(crate) trait Value {
    fn write(self, json: &mut Json<'_>);
}

pub(crate) struct Object<'a>(pub(crate) &'a dyn Fields);

impl Value for Object<'_> {
    fn write(self, json: &mut Json<'_>) {
        json.object(self.0);
    }
}

/// A list of values.
pub(crate) struct List<I>(pub(crate) I);

impl<I: IntoIterator<Item: Value>> Value for List<I> {
    fn write(self, json: &mut Json<'_>) {
        json.text.push('[');
        for (place, item) in self.0.into_iter().enumerate() {
            json.text.push_str(if place == 0 { "" } else { ", " });
            item.write(json);
            if json.text.len() > 1 << 16 {
                json.flush();
            }
            if json.written.is_err() {
                break;
            }
        }
        json.text.push(']');
    }
}

/// An object held by value, as the item of a [`List`].
pub(crate) struct Row<T>(pub(crate) T);

impl<T: Fields> Value for Row<T> {
    fn write(self, json: &mut Json<'_>) {
        json.object(&self.0);
    }
}

/// An object whose fields this function writes.
pub(crate) fn row(fields: impl Fn(&mut Json<'_>)) -> Row<impl Fields> {
    struct Written<F>(F);

    impl<F: Fn(&mut Json<'_>)> Fields for Written<F> {
        fn fields(&self, json: &mut Json<'_>) {
            self.0(json);
        }
    }
    Row(Written(fields))
}

/// Anything with a name, as a string.
pub(crate) struct Name<T>(pub(crate) T);

impl<T: fmt::Display> Value for Name<T> {
    fn write(self, json: &mut Json<'_>) {
        self.0.to_string().as_str().write(json);
    }
}

impl Value for &str {
    fn write(self, json: &mut Json<'_>) {
        json.text.push('"');
        for letter in self.chars() {
            match letter {
                '"' | '\\' => json.text.extend(['\\', letter]),
                '\0'..' ' => json.show(format_args!("\\u{:04x}", letter as u32)),
                _ => json.text.push(letter),
            }
        }
        json.text.push('"');
    }
}

impl Value for bool {
    fn write(self, json: &mut Json<'_>) {
        json.show(self);
    }
}

impl Value for f64 {
    fn write(self, json: &mut Json<'_>) {
        if self.is_finite() { json.show(Number(self)) } else { json.text.push_str("null") }
    }
}

impl Value for usize {
    fn write(mut self, json: &mut Json<'_>) {
        let (mut digits, mut first) = ([0u8; 20], 20);
        while first == 20 || self > 0 {
            first -= 1;
            digits[first] = b'0' + (self % 10) as u8;
            self /= 10;
        }
        json.text.extend(digits[first..].iter().map(|&digit| char::from(digit)));
    }
}

impl Value for Cell {
    fn write(self, json: &mut Json<'_>) {
        List([self.row, self.col]).write(json);
    }
}

impl Value for &[Cell] {
    fn write(self, json: &mut Json<'_>) {
        List(self.iter().copied()).write(json);
    }
}

impl<T: Value> Value for Option<T> {
    fn write(self, json: &mut Json<'_>) {
        match self {
            Some(value) => value.write(json),
            None => json.text.push_str("null"),
        }
    }
}

/// Gives a type that has [`Fields`] its public `to_json` and `write_json`.
macro_rules! json_methods {
    ($($answer:ty),+) => {$(
        impl $answer {
            /// The JSON object, on one line.
            pub fn to_json(&self) -> String {
                $crate::support::json::Json::string(self)
            }

            /// Writes the JSON object, on one line with no line end, without holding all of it in memory.
            pub fn write_json(&self, out: &mut dyn std::io::Write) -> std::io::Result<()> {
                $crate::support::json::Json::write(self, out)
            }
        }
    )+};
}
pub(crate) use json_methods;
