//! Tables from class or symbol to cost.

use std::fmt;

use gridcleave::{Cell, Control, Mask, Raster, Samples};

use crate::formats::symbols::shown;
use crate::map::Map;
use crate::map::area::parse_range;
use crate::support::json::Number;
use crate::support::text::{parse_number, quoted};
use crate::support::{Error, Result};

#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    pub(crate) entries: Vec<(String, f64)>,
}

impl Table {
    /// Reads `11=10,41=5,*=1`. A class's first letter may be anything, so that `,` and `=` can have costs too.
    pub(super) fn parse(text: &str) -> Result<Self> {
        let (mut table, mut rest) = (Self::default(), text);
        loop {
            let entry = rest.char_indices().skip(1).find(|&(_, letter)| letter == '=').and_then(|(place, _)| {
                let (cost, after) = rest[place + 1..].split_once(',').unwrap_or((&rest[place + 1..], ""));
                Some((&rest[..place], cost.trim().parse().ok()?, after))
            });
            let Some((class, cost, after)) = entry else {
                let cure = "use values, unit, or a table such as 11=10,41=5,*=1";
                return Err(Error::new(format!("{} is not a CLASS=COST; {cure}", quoted(rest))));
            };
            table.add(if class.trim().is_empty() { " " } else { class.trim() }.to_owned(), cost).map_err(Error::new)?;
            if after.is_empty() {
                return Ok(table);
            }
            rest = after;
        }
    }

    pub(super) fn add(&mut self, class: String, cost: f64) -> Result<(), String> {
        if cost.is_nan() || cost < 0.0 {
            return Err(format!("the cost of {} is {}, but must be 0 or more, or inf", quoted(&class), Number(cost)));
        }
        self.entries.push((class, cost));
        Ok(())
    }

    /// The classes that are one symbol.
    pub(crate) fn symbols(&self) -> impl Iterator<Item = char> {
        self.entries.iter().filter_map(|(class, _)| symbol(class))
    }

    /// Each cell's cost. `blocked` are the cells whose class may be left out; `built_in` gives a symbol's own cost.
    pub(crate) fn apply(
        &self,
        map: &Map<'_>,
        blocked: &Mask,
        built_in: &dyn Fn(char) -> Option<f64>,
        control: &Control,
    ) -> Result<Raster<'static>> {
        let classes = match (&map.symbols, &map.values) {
            (Some(symbols), _) => &symbols.codes,
            (None, Some(values)) => values,
            (None, None) => return Err(Error::new("a table needs a map of classes or symbols")),
        };
        let as_symbol = |class: f64| char::from_u32(class as u32).filter(|_| map.symbols.is_some());
        let (mut listed, mut others) = (ByClass::default(), None);
        let mut ranges = Vec::new();
        for (class, cost) in &self.entries {
            if let Some(range) = parse_range(class) {
                ranges.push((classes.round(*range.start())..=classes.round(*range.end()), *cost));
                continue;
            }
            let before = match (class.as_str(), &map.symbols) {
                ("*", _) => others.replace(*cost),
                (_, Some(_)) => {
                    let symbol = symbol(class).ok_or_else(|| not_a_class(class, "one symbol"))?;
                    listed.insert(u32::from(symbol).into(), *cost)
                }
                (_, None) => {
                    let number = parse_number(class).ok_or_else(|| not_a_class(class, "a number"))?;
                    listed.insert(classes.round(number), *cost)
                }
            };
            if let Some(before) = before.filter(|before| before != cost) {
                let (class, before, cost) = (quoted(class), Number(before), Number(*cost));
                return Err(Error::new(format!("{class} is listed twice, at {before} and at {cost}")));
            }
        }
        let in_range = |class: f64| {
            // Among symbols, a range is one of digits.
            let number = if map.symbols.is_some() { as_symbol(class)?.to_digit(10)?.into() } else { class };
            ranges.iter().find(|(range, _)| range.contains(&number)).map(|&(_, cost)| cost)
        };
        let cost_of = |class: f64| {
            listed.get(class).or_else(|| in_range(class)).or(others).or_else(|| built_in(as_symbol(class)?))
        };
        let (costs, missing) = look_up(classes, &cost_of, control)?;
        let mut open = missing;
        open.subtract(blocked)?;
        if open.is_empty() {
            return Ok(costs);
        }
        let mut left_out = ByClass::default();
        for class in open.cells().filter_map(|cell| classes.get(cell)) {
            if left_out.insert(class, 1.0).is_none() && left_out.classes.len() > 20 {
                break;
            }
        }
        let name = |&class: &f64| as_symbol(class).map_or(Number(class).to_string(), shown);
        let names = Vec::from_iter(left_out.classes.iter().take(20).map(name)).join(", ");
        let more = if left_out.classes.len() > 20 { " and more" } else { "" };
        Err(Error::new(format!("the table has no cost for {names}{more}; list each, or add *=1 for all the rest")))
    }
}

/// Costs by rising class. A map type from the standard library would add much to the WebAssembly build.
#[derive(Default)]
struct ByClass {
    classes: Vec<f64>,
    costs: Vec<f64>,
}

impl ByClass {
    fn find(&self, class: f64) -> Result<usize, usize> {
        // Adding 0 turns -0 into 0.
        self.classes.binary_search_by(|known| (known + 0.0).total_cmp(&(class + 0.0)))
    }

    fn get(&self, class: f64) -> Option<f64> {
        self.find(class).ok().map(|place| self.costs[place])
    }

    /// Adds a class, or else gives the cost that it has already.
    fn insert(&mut self, class: f64, cost: f64) -> Option<f64> {
        let Err(place) = self.find(class) else { return self.get(class) };
        self.classes.insert(place, class);
        self.costs.insert(place, cost);
        None
    }
}

/// Each cell's cost, with 1 where there is none, and the cells that have none.
fn look_up(
    classes: &Raster<'_>,
    cost_of: &dyn Fn(f64) -> Option<f64>,
    control: &Control,
) -> Result<(Raster<'static>, Mask)> {
    let (rows, cols) = (classes.rows(), classes.cols());
    let mut missing = Mask::new(rows, cols)?;
    let check_room = |width: u64| control.check_memory(classes.bytes() + width * (rows * cols) as u64);
    let costs: Samples<'static> = if let Samples::U8(bytes) = classes.samples() {
        let table: [Option<f64>; 256] = std::array::from_fn(|class| cost_of(class as f64));
        if table.contains(&None) {
            missing = classes.select(|class| table[class as usize].is_none());
        }
        let table = table.map(|cost| cost.unwrap_or(1.0));
        if table.iter().all(|&cost| f64::from(cost as u8) == cost) {
            check_room(1)?;
            let table = table.map(|cost| cost as u8);
            Vec::from_iter(bytes.iter().map(|&class| table[usize::from(class)])).into()
        } else {
            check_room(8)?;
            Vec::from_iter(bytes.iter().map(|&class| table[usize::from(class)])).into()
        }
    } else {
        check_room(8)?;
        let (mut costs, mut last_class, mut last_cost) = (classes.to_f64(), f64::NAN, None);
        for (position, cell) in costs.iter_mut().enumerate().filter(|(_, class)| !class.is_nan()) {
            if *cell != last_class {
                (last_class, last_cost) = (*cell, cost_of(*cell));
            }
            if last_cost.is_none() {
                missing.insert(Cell::new(position / cols, position % cols))?;
            }
            *cell = last_cost.unwrap_or(1.0);
        }
        costs.into()
    };
    Ok((Raster::new(rows, cols, costs)?.with_nodata(classes.nodata())?, missing))
}

fn symbol(class: &str) -> Option<char> {
    let mut letters = class.chars();
    letters.next().filter(|_| letters.next().is_none())
}

fn not_a_class(class: &str, wanted: &str) -> Error {
    let range = if class.contains("..") { "; a range has its lower end first, as in 0..10" } else { "" };
    Error::new(format!("{} is not a class of this map; each must be {wanted}, or *{range}", quoted(class)))
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, (class, cost)) in self.entries.iter().enumerate() {
            write!(out, "{}{class}={}", if place == 0 { "" } else { "," }, Number(*cost))?;
        }
        Ok(())
    }
}
