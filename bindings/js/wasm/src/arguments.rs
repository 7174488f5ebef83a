//! The named arguments of a call. JavaScript has checked their names and types; their values are checked here.

use std::str::FromStr;

use gridcleave::{Cell, Control, MAX_CELLS, Mask, Raster, Region, Samples};
use gridcleave_io::front::{Declared, Given, Options, Takes, parse_memory};
use gridcleave_io::{Area, Layers, Sites};

use crate::error::{Error, Result};

/// The default limit on memory: the 4 GiB that WebAssembly can address, less some for the answer.
pub(crate) const ADDRESSABLE: u64 = 3584 << 20;

enum Value {
    /// UTF-16. Single numbers and flags come as text too.
    Text(Vec<u16>),
    /// Rows and columns in turn.
    Cells(Vec<u32>),
    Numbers(Samples<'static>),
}

/// The size of a map.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
}

#[derive(Default)]
pub(crate) struct Arguments {
    /// The name of the argument that comes next.
    name: Vec<u16>,
    given: Vec<(Vec<u16>, Value)>,
    /// The memory that the arrays of numbers hold.
    bytes: u64,
}

/// `length` zeros, and their address, which stays the same as the `Vec` is moved about.
fn room<T: Clone + Default>(length: usize, address: &mut *mut u8) -> Option<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(length).ok()?;
    items.resize(length, T::default());
    *address = items.as_mut_ptr().cast();
    Some(items)
}

impl Arguments {
    /// Makes room for a name or a value. The kinds are those of `src/abi.ts`.
    pub(crate) fn reserve(&mut self, kind: u32, length: usize) -> Option<*mut u8> {
        let mut address = std::ptr::null_mut();
        macro_rules! numbers {
            ($number:ty) => {{
                self.bytes += length as u64 * size_of::<$number>() as u64;
                Value::Numbers(room::<$number>(length, &mut address)?.into())
            }};
        }
        let value = match kind {
            0 => {
                self.name = room(length, &mut address)?;
                return Some(address);
            }
            1 => Value::Text(room(length, &mut address)?),
            2 => Value::Cells(room(length, &mut address)?),
            3 => numbers!(u8),
            4 => numbers!(f32),
            _ => numbers!(f64),
        };
        self.given.push((std::mem::take(&mut self.name), value));
        Some(address)
    }

    fn place(&self, name: &str) -> Option<usize> {
        self.given.iter().position(|(given, _)| is_named(given, name))
    }

    fn take(&mut self, name: &str) -> Option<Value> {
        self.place(name).map(|place| self.given.remove(place).1)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.place(name).is_some()
    }

    /// The argument, if it is text.
    pub(crate) fn text(&self, name: &str) -> Option<String> {
        match &self.given[self.place(name)?].1 {
            Value::Text(text) => Some(decode(text)),
            _ => None,
        }
    }

    pub(crate) fn number(&self, name: &str) -> Option<f64> {
        self.text(name)?.parse().ok()
    }

    pub(crate) fn count(&self, name: &str) -> Option<usize> {
        self.number(name).map(|count| count as usize)
    }

    /// An option that is given by its name, such as a rule.
    pub(crate) fn choice<Choice: FromStr<Err: Into<Error>>>(&self, name: &str) -> Result<Option<Choice>> {
        self.text(name).map(|text| text.parse().map_err(|error: Choice::Err| error.into().about(name))).transpose()
    }

    /// The content of a file, given as text or as bytes.
    pub(crate) fn content(&mut self) -> Vec<u8> {
        match self.take("text") {
            Some(Value::Text(text)) => decode(&text).into_bytes(),
            Some(Value::Numbers(Samples::U8(bytes))) => bytes.into_owned(),
            _ => Vec::new(),
        }
    }

    /// The limit on memory that the call gives, or else `inherited`.
    pub(crate) fn limit(&self, inherited: u64) -> Result<u64> {
        let Some(text) = self.text("maxMemory") else { return Ok(inherited) };
        let limit = if text == "Infinity" { Ok(ADDRESSABLE) } else { parse_memory(&text) };
        limit.map_err(|error| Error::from(error).about("maxMemory"))
    }

    pub(crate) fn control(&self, inherited: u64) -> Result<Control> {
        Ok(control(self.limit(inherited)?))
    }

    /// The `rows` and `cols`, unless such a map is too large, or would take more than `limit` before any job.
    pub(crate) fn shape(&self, limit: u64) -> Result<Shape> {
        let [rows, cols] = ["rows", "cols"].map(|side| self.number(side).unwrap_or_default());
        if rows * cols > MAX_CELLS as f64 {
            return Err(Error::new(format!(
                "a map of {rows}×{cols} is above the limit of {MAX_CELLS} cells; crop or resample it"
            )));
        }
        // The arrays are held as given and as costs, beside some masks of a bit a cell.
        control(limit).check_memory(2 * self.bytes + (rows * cols) as u64)?;
        Ok(Shape { rows: rows as usize, cols: cols as usize })
    }

    /// The argument, if it is an array of numbers.
    pub(crate) fn raster(&mut self, name: &str, Shape { rows, cols }: Shape) -> Result<Option<Raster<'static>>> {
        let Some(Value::Numbers(numbers)) = self.text(name).is_none().then(|| self.take(name)).flatten() else {
            return Ok(None);
        };
        Raster::new(rows, cols, numbers).map(Some).map_err(|error| Error::from(error).about(name))
    }

    /// Adds to `options` each argument that has the name of one of them.
    pub(crate) fn options<T: Options>(&mut self, mut options: T, shape: Shape) -> Result<T> {
        let nodata = self.number("nodata");
        for option in T::DECLARED {
            // Each layer is two arguments: its name, and then its values.
            while let Some(name) = self.text(option.name).filter(|_| option.takes == Takes::Layers) {
                self.take(option.name);
                let values = self.raster(option.name, shape)?;
                options.set(
                    option.name,
                    Given::Layers(values.into_iter().fold(Layers::default(), |all, it| all.with(&name, it))),
                )?;
            }
            if option.takes == Takes::Sites {
                self.sites(option.name, shape)?.into_iter().try_for_each(|sites| options.set(option.name, sites))?;
            }
            for (_, value) in self.given.iter_mut().filter(|(given, _)| is_named(given, option.name)) {
                options.set(option.name, value.take_for(option, shape, nodata)?)?;
            }
        }
        Ok(options)
    }

    /// The argument's cells, in order.
    pub(crate) fn cells(&mut self, name: &str) -> Vec<Cell> {
        if let Some(Value::Cells(indices)) = self.take(name) { to_cells(&indices).collect() } else { Vec::new() }
    }

    /// The parts of a region, joined; unset if there is none.
    pub(crate) fn area(&mut self, name: &str, shape: Shape) -> Result<Area> {
        let parts = self.given.extract_if(.., |(given, _)| is_named(given, name));
        parts.map(|(_, part)| to_area(part, name, shape)).collect()
    }

    /// Any sites of this option. Each is an argument with its name after a colon, and then its parts.
    fn sites(&mut self, option: &str, shape: Shape) -> Result<Option<Given>> {
        let mut sites: Vec<(String, Area)> = Vec::new();
        let is_name =
            |given: &[u16]| given.split_first().is_some_and(|(&first, rest)| first == 58 && is_named(rest, option));
        for (given, value) in self.given.extract_if(.., |(given, _)| is_name(given) || is_named(given, option)) {
            match (value, sites.last_mut()) {
                (Value::Text(name), _) if is_name(&given) => sites.push((decode(&name), Area::default())),
                (part, Some((name, area))) => {
                    *area = std::mem::take(area).and(to_area(part, &format!("{option}[{name:?}]"), shape)?);
                }
                (_, None) => {}
            }
        }
        Ok((!sites.is_empty()).then(|| Given::Sites(Sites::from_iter(sites))))
    }
}

impl Value {
    /// The value as this option takes it. An array is taken away, and text stays.
    fn take_for(&mut self, option: &Declared, shape: Shape, nodata: Option<f64>) -> Result<Given> {
        if let Self::Text(text) = self {
            let text = decode(text);
            let number = matches!(option.takes, Takes::Number | Takes::Count).then(|| text.parse().ok()).flatten();
            return Ok(number.map_or(Given::Text(text), Given::Number));
        }
        Ok(match (std::mem::replace(self, Self::Cells(Vec::new())), option.takes) {
            (Self::Numbers(Samples::F64(times)), Takes::Levels) => Given::Numbers(times.into_owned()),
            (Self::Numbers(numbers), Takes::Surface) => {
                let raster = Raster::new(shape.rows, shape.cols, numbers);
                let raster = raster.map_err(|error| Error::from(error).about(option.name))?;
                Given::Surface(nodata.into_iter().fold(raster, Raster::with_nodata_value).into())
            }
            (part, _) => Given::Area(to_area(part, option.name, shape)?),
        })
    }
}

/// Whether it is this name, in snake case or in camel case.
fn is_named(given: &[u16], name: &str) -> bool {
    let folded = |unit: u16| (unit != u16::from(b'_')).then_some(unit | 32);
    given.iter().copied().filter_map(folded).eq(name.bytes().map(u16::from).filter_map(folded))
}

/// One part of the region with this name.
fn to_area(part: Value, name: &str, Shape { rows, cols }: Shape) -> Result<Area> {
    let mask = match part {
        Value::Text(text) => return Ok(decode(&text).into()),
        Value::Cells(indices) => return Ok(Region::from_iter(to_cells(&indices)).into()),
        Value::Numbers(Samples::U8(bytes)) => Mask::from_slice(rows, cols, &bytes),
        Value::Numbers(entries) => Raster::new(rows, cols, entries).map(|raster| raster.select(|entry| entry != 0.0)),
    };
    Ok(mask.map_err(|error| Error::from(error).about(name))?.into())
}

pub(crate) fn control(limit: u64) -> Control {
    Control::default().max_memory(limit.min(ADDRESSABLE)).threads(1)
}

fn to_cells(indices: &[u32]) -> impl Iterator<Item = Cell> {
    indices.as_chunks().0.iter().map(|&[row, col]| Cell::new(row as usize, col as usize))
}

fn decode(text: &[u16]) -> String {
    // Most text is ASCII, which narrows several times as fast as it decodes.
    let is_ascii = text.iter().fold(0, |bits, &unit| bits | unit) < 128;
    let narrowed = is_ascii.then(|| String::from_utf8(text.iter().map(|&unit| unit as u8).collect()).ok());
    narrowed.flatten().unwrap_or_else(|| String::from_utf16_lossy(text))
}
