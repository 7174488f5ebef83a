//! Rules whose names are all known, run over the map a row at a time and on all cores.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fearless_simd::{Level, dispatch};
use gridcleave::internal::{filled, share};
use gridcleave::{Cell, Control, Mask, Raster, Samples};

use super::arithmetic::{self, Stack};
use super::formula::Step;
use crate::support::text::quoted;
use crate::support::{Error, Message, Result, workers};

/// The cells that a thread takes at a time.
const BAND: usize = 1 << 15;
/// The most classes that a message names.
const LISTED: usize = 20;

/// Writes the values of a row, with NaN for none.
pub(super) type Rows<'a> = Box<dyn Fn(usize, &mut [f64]) + Sync + 'a>;

/// The narrowest type that holds some values.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Width {
    Byte,
    Single,
    Double,
}

impl Width {
    pub(super) fn of_numbers(numbers: impl IntoIterator<Item = f64>) -> Self {
        let width = |number: f64| match () {
            () if f64::from(number as u8) == number || number.is_nan() => Self::Byte,
            () if f64::from(number as f32) == number => Self::Single,
            () => Self::Double,
        };
        numbers.into_iter().map(width).fold(Self::Byte, Self::or)
    }

    pub(super) fn of_raster(raster: &Raster<'_>) -> Self {
        match raster.samples() {
            Samples::U8(_) => Self::Byte,
            Samples::I8(_) | Samples::U16(_) | Samples::I16(_) | Samples::F32(_) => Self::Single,
            _ => Self::Double,
        }
    }

    pub(super) fn or(self, other: Self) -> Self {
        if other > self { other } else { self }
    }
}

pub(super) struct Input<'a> {
    /// `None` for what the earlier rules gave.
    pub(super) rows: Option<Rows<'a>>,
    pub(super) width: Width,
    pub(super) classes: Option<Classes<'a>>,
    /// How many rows one thread should take together: a power of two.
    pub(super) band: usize,
}

/// What a table makes of an input's values.
pub(super) struct Classes<'a> {
    /// `None` for a class that is not listed.
    look_up: Box<dyn Fn(f64) -> Option<f64> + Sync + 'a>,
    name: Box<dyn Fn(f64) -> String + Sync + 'a>,
    /// What the commonest classes give.
    bytes: Vec<Option<f64>>,
}

impl<'a> Classes<'a> {
    pub(super) fn new(
        look_up: impl Fn(f64) -> Option<f64> + Sync + 'a,
        name: impl Fn(f64) -> String + Sync + 'a,
    ) -> Self {
        let bytes = (0..=u8::MAX).map(|class| look_up(class.into())).collect();
        Self { look_up: Box::new(look_up), name: Box::new(name), bytes }
    }

    fn apply(&self, row: &mut [f64], is_unlisted: &mut [bool]) {
        let mut last = (f64::NAN, None);
        for (value, is_unlisted) in row.iter_mut().zip(is_unlisted) {
            let found = match *value as u8 {
                class if f64::from(class) == *value => self.bytes[usize::from(class)],
                _ if value.is_nan() => continue,
                _ if last.0 == *value => last.1,
                _ => {
                    last = (*value, (self.look_up)(*value));
                    last.1
                }
            };
            *is_unlisted |= found.is_none();
            *value = found.unwrap_or(f64::NAN);
        }
    }
}

pub(super) struct Rule<'a> {
    pub(super) text: &'a str,
    pub(super) steps: Vec<Step>,
    pub(super) inputs: Vec<Input<'a>>,
    pub(super) region: Option<Mask>,
}

impl Rule<'_> {
    fn width(&self) -> Width {
        match self.steps[..] {
            [Step::Number(number)] => Width::of_numbers([number]),
            [Step::Input(input)] => self.inputs[input].width,
            _ => Width::Double,
        }
    }
}

pub(super) struct Program<'a> {
    pub(super) shape: (usize, usize),
    /// What lies beneath the first rule.
    pub(super) beneath: Option<Input<'a>>,
    pub(super) rules: Vec<Rule<'a>>,
    /// The cells that only a rule with a region sets.
    pub(super) nodata: Option<&'a Mask>,
    /// The cells that have 1 if a table lacks their class.
    pub(super) is_spared: &'a (dyn Fn(Cell) -> bool + Sync),
    /// The cells whose results do not matter.
    pub(super) solid: Option<&'a Mask>,
    pub(super) is_signed: bool,
}

/// Why a cell has no result, and by which rule.
#[derive(Clone, Copy)]
enum Gap {
    Unlisted(usize),
    Undefined(usize),
}

#[derive(Default)]
struct Scratch {
    stack: Stack,
    inputs: Vec<Vec<f64>>,
    is_unlisted: Vec<bool>,
    gaps: Vec<Option<Gap>>,
    row: Vec<f64>,
}

/// A type that results are kept in.
trait Stored: Copy + Default + Send {
    fn of(value: f64) -> Self;
}

impl Stored for u8 {
    #[inline(always)]
    fn of(value: f64) -> Self {
        arithmetic::whole(value) as Self
    }
}

impl Stored for f32 {
    #[inline(always)]
    fn of(value: f64) -> Self {
        value as Self
    }
}

impl Stored for f64 {
    #[inline(always)]
    fn of(value: f64) -> Self {
        value
    }
}

impl Program<'_> {
    pub(super) fn run(&self, control: &Control) -> Result<Raster<'static>> {
        let widths = self.rules.iter().map(Rule::width).chain(self.beneath.as_ref().map(|input| input.width));
        match widths.fold(Width::Byte, Width::or) {
            Width::Byte => self.run_as::<u8>(control),
            Width::Single => self.run_as::<f32>(control),
            Width::Double => self.run_as::<f64>(control),
        }
    }

    fn run_as<T: Stored>(&self, control: &Control) -> Result<Raster<'static>>
    where
        Vec<T>: Into<Samples<'static>>,
    {
        let (rows, cols) = self.shape;
        let inputs = self.rules.iter().flat_map(|rule| &rule.inputs);
        let band = inputs.map(|input| input.band).fold(BAND.div_ceil(cols).next_power_of_two(), usize::max);
        let threads = workers::thread_count(control, 8 * (rows * cols) as u64, rows.div_ceil(band));
        let scratch = self.rules.iter().map(|rule| rule.inputs.len() + arithmetic::height(&rule.steps)).max();
        control
            .check_memory((rows * size_of::<T>() + threads * 8 * (scratch.unwrap_or(0) + 8)) as u64 * cols as u64)?;
        let mut cells = filled(T::default(), rows * cols);
        let (nodata, has_gaps) = (Mutex::new(Mask::new(rows, cols)?), AtomicBool::new(false));
        let work = |scratch: &mut Scratch, (place, cells): (usize, &mut [T])| {
            for (row, cells) in (place * band..).zip(cells.chunks_mut(cols)) {
                self.row(row, scratch)?;
                dispatch!(Level::new(), _ => for (cell, &value) in cells.iter_mut().zip(&scratch.row) {
                    *cell = T::of(value);
                });
                let is_gapped = any(&scratch.row, f64::is_nan);
                if is_gapped {
                    has_gaps.store(true, Relaxed);
                }
                // Bytes have no NaN.
                if is_gapped && size_of::<T>() == 1 {
                    let mut nodata = nodata.lock().expect("no worker panics while it holds the mask");
                    let mut gaps = (0..cols).filter(|&col| scratch.row[col].is_nan());
                    gaps.try_for_each(|col| nodata.insert(Cell::new(row, col)))?;
                }
            }
            Ok::<(), Error>(())
        };
        share(cells.chunks_mut(band * cols).enumerate(), threads, |_| Ok(control.report(0.0)?), work)?;
        if !has_gaps.into_inner() {
            return Ok(Raster::without_nans(rows, cols, cells.into())?);
        }
        let nodata = nodata.lock().expect("the workers have ended");
        Ok(Raster::new(rows, cols, cells)?.with_nodata(&nodata)?)
    }

    /// Leaves a row's results in `scratch.row`.
    fn row(&self, row: usize, scratch: &mut Scratch) -> Result<()> {
        let Scratch { stack, inputs, is_unlisted, gaps, row: results } = scratch;
        let cols = self.shape.1;
        results.resize(cols, 0.0);
        is_unlisted.resize(cols, false);
        gaps.clear();
        match self.beneath.as_ref().and_then(|beneath| beneath.rows.as_ref()) {
            Some(rows) => rows(row, results),
            None => results.fill(f64::NAN),
        }
        for (place, rule) in self.rules.iter().enumerate() {
            let is_whole = rule.region.is_none() && self.nodata.is_none();
            if rule.region.as_ref().is_some_and(|region| !(0..cols).any(|col| region.contains(Cell::new(row, col)))) {
                continue;
            }
            inputs.resize_with(inputs.len().max(rule.inputs.len()), || vec![0.0; cols]);
            is_unlisted.fill(false);
            for (input, values) in rule.inputs.iter().zip(&mut *inputs) {
                match &input.rows {
                    Some(rows) => rows(row, values),
                    None => values.copy_from_slice(results),
                }
                input.classes.iter().for_each(|classes| classes.apply(values, is_unlisted));
            }
            dispatch!(Level::new(), _ => stack.run(&rule.steps, inputs, cols));
            let values = stack.result();
            if is_whole && !any(values, f64::is_nan) {
                std::mem::swap(results, values);
                gaps.clear();
                continue;
            }
            gaps.resize(cols, None);
            for col in (0..cols).filter(|&col| self.is_within(rule, Cell::new(row, col))) {
                if !values[col].is_nan() {
                    (results[col], gaps[col]) = (values[col], None);
                } else if is_unlisted[col] && results[col].is_nan() {
                    gaps[col] = Some(Gap::Unlisted(place));
                } else if rule.steps.len() > 1 && inputs[..rule.inputs.len()].iter().all(|input| !input[col].is_nan()) {
                    gaps[col] = Some(Gap::Undefined(place));
                }
            }
        }
        self.check(row, gaps, results)
    }

    fn is_within(&self, rule: &Rule<'_>, cell: Cell) -> bool {
        match &rule.region {
            Some(region) => region.contains(cell),
            None => !self.nodata.is_some_and(|nodata| nodata.contains(cell)),
        }
    }

    fn check(&self, row: usize, gaps: &[Option<Gap>], results: &mut [f64]) -> Result<()> {
        let matters = |cell| !self.solid.is_some_and(|solid| solid.contains(cell));
        for (col, gap) in gaps.iter().enumerate() {
            let cell = Cell::new(row, col);
            match *gap {
                Some(Gap::Unlisted(_)) if (self.is_spared)(cell) => results[col] = 1.0,
                Some(Gap::Unlisted(rule)) => return Err(self.unlisted(&self.rules[rule])),
                Some(Gap::Undefined(rule)) if matters(cell) => {
                    let cause = "as with the root or logarithm of a negative number, inf - inf, or 0 * inf";
                    let text = quoted(self.rules[rule].text);
                    return Err(Error::new(format!(
                        "{text} gives no number at cell {cell}, {cause}; bound it with min or max"
                    )));
                }
                _ => {}
            }
        }
        if !self.is_signed && any(results, |value| value < 0.0) {
            let mut cells = (0..results.len()).map(|col| Cell::new(row, col));
            if let Some(cell) = cells.find(|&cell| results[cell.col] < 0.0 && matters(cell)) {
                let value = results[cell.col];
                return Err(Error::new(format!(
                    "cell {cell} comes to {value}, which is negative; each must be 0 or more, as with max(0, …)"
                )));
            }
        }
        Ok(())
    }

    /// The error that names the classes which a rule's tables lack.
    fn unlisted(&self, rule: &Rule<'_>) -> Error {
        let (mut names, mut values) = (Vec::new(), vec![f64::NAN; self.shape.1]);
        for (input, classes) in rule.inputs.iter().filter_map(|input| Some((input, input.classes.as_ref()?))) {
            let mut found = Vec::new();
            for row in 0..self.shape.0 {
                input.rows.iter().for_each(|rows| rows(row, &mut values));
                for (cell, &class) in (0..).map(|col| Cell::new(row, col)).zip(&values) {
                    let is_new = found.len() <= LISTED && !class.is_nan() && !found.contains(&class);
                    if is_new
                        && (classes.look_up)(class).is_none()
                        && self.is_within(rule, cell)
                        && !(self.is_spared)(cell)
                    {
                        found.insert(found.partition_point(|&known| known < class), class);
                    }
                }
            }
            names.extend(found.into_iter().map(&classes.name));
        }
        Error::new(lacks(&names).and("; list each, or add *=1 for all the rest"))
    }
}

/// Says that a table lacks these classes.
pub(super) fn lacks(names: &[String]) -> Message {
    let (listed, more) =
        (names[..names.len().min(LISTED)].join(", "), if names.len() > LISTED { " and more" } else { "" });
    format!("the table has no cost for {}{more}", if names.is_empty() { "some classes" } else { &listed }).into()
}

/// With no early end, so that it compiles to vector code.
fn any(row: &[f64], test: impl Fn(f64) -> bool) -> bool {
    dispatch!(Level::new(), _ => row.iter().fold(false, |any, &value| any | test(value)))
}
