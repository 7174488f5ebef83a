//! What a name in a rule stands for: the map's values, its slope or a layer, and what a table makes of them.

use std::borrow::Cow;
#[cfg(feature = "files")]
use std::sync::Arc;

use gridcleave::{Cell, Raster, Samples};

use super::bind::Use;
use super::evaluate::{Classes, Input, Width};
use super::layer::Data;
use super::placed::Placed;
use super::{Layer, Table, slope};
use crate::formats::symbols::{self, shown};
use crate::formats::{Format, movingai, screeps};
use crate::map::Scope;
#[cfg(feature = "files")]
use crate::map::read::Banded;
use crate::support::{Error, Flag, Result, message};

impl<'a> Input<'a> {
    fn new(width: Width, rows: impl Fn(usize, &mut [f64]) + Sync + 'a) -> Self {
        Self { rows: Some(Box::new(rows)), width, classes: None, band: 1 }
    }

    pub(super) fn of(raster: Cow<'a, Raster<'a>>) -> Self {
        Self::new(Width::of_raster(&raster), move |row, values| raster.read_row(row, values))
    }

    pub(super) fn constant(number: f64) -> Self {
        Self::new(Width::of_numbers([number]), move |_, values| values.fill(number))
    }

    pub(super) fn then(self, change: impl Fn(usize, &mut [f64]) + Sync + 'a) -> Self {
        Self::new(self.width, move |row, values| {
            self.rows.iter().for_each(|rows| rows(row, values));
            change(row, values);
        })
    }

    pub(super) fn times(self, factor: f64) -> Self {
        let width = if factor == 1.0 { self.width } else { Width::Double };
        Self { width, ..self.then(move |_, values| values.iter_mut().for_each(|value| *value *= factor)) }
    }

    fn resampled(raster: Placed, interpolates: bool) -> Self {
        let interpolates = !raster.is_aligned() && (interpolates || raster.has_fractions());
        Self::new(sampled(&raster, interpolates), move |row, values| {
            raster.read_row_below(0, row, interpolates, values)
        })
    }

    #[cfg(feature = "files")]
    fn banded(raster: Arc<Banded>, interpolates: bool) -> Self {
        let interpolates = !raster.sample.is_aligned() && (interpolates || raster.has_fractions());
        Self { band: raster.height, ..Self::new(sampled(&raster.sample, interpolates), raster.reader(interpolates)) }
    }

    /// Its numbers as classes. Those of the table are rounded as its own are.
    fn looked_up(self, table: Option<&Table>) -> Result<Self> {
        let Some(table) = table else { return Ok(self) };
        let is_single = self.width == Width::Single;
        table.check_classes(false)?;
        let numbers = table.lookup(&|class| if is_single { f64::from(class as f32) } else { class })?.without_texts();
        let name = move |class: f64| if is_single { (class as f32).to_string() } else { class.to_string() };
        Ok(Self {
            width: width_of(table),
            classes: Some(Classes::new(move |class| numbers.number(class), name)),
            ..self
        })
    }
}

fn sampled(raster: &Placed, interpolates: bool) -> Width {
    Width::of_raster(raster.values()).or(if interpolates { Width::Single } else { Width::Byte })
}

fn width_of(table: &Table) -> Width {
    Width::of_numbers(table.entries.iter().map(|&(_, number)| number))
}

impl<'a> Scope<'a> {
    /// `is_base` tells that no earlier rule has a value where this input has none.
    pub(super) fn named(
        &mut self,
        name: &str,
        table: Option<&Table>,
        purpose: Use<'_>,
        is_base: bool,
    ) -> Result<Input<'a>> {
        match (name, table, self.layered.get(name)) {
            (.., Some(data)) => self.layer(data, name, table, purpose, is_base),
            ("value", Some(table), _) => self.own_classes(table, purpose, false),
            ("value", ..) => self.own_values(purpose),
            ("slope", ..) => self.slope()?.looked_up(table),
            _ => Input { rows: None, width: Width::Double, classes: None, band: 1 }.looked_up(table),
        }
    }

    pub(super) fn own_values(&self, purpose: Use<'_>) -> Result<Input<'a>> {
        Ok(match self.terrain.zip(self.values_in_terrain) {
            Some((terrain, is_single)) => {
                Input::new(if is_single { Width::Single } else { Width::Double }, |row, values| {
                    (0..values.len())
                        .for_each(|col| values[col] = terrain.cost(Cell::new(row, col)).unwrap_or(f64::NAN));
                })
            }
            None if purpose.is_heights() => Input::of(self.map.heights()?),
            None if self.map.values.is_none() && self.map.symbols.is_none() => {
                return Err(Error::new("this map has no values or classes"));
            }
            None => Input::of(self.map.values()?),
        })
    }

    /// The map's classes or symbols in a table. Where that `is_rule`, a symbol that it leaves out keeps its own cost.
    pub(super) fn own_classes(&mut self, table: &Table, purpose: Use<'_>, is_rule: bool) -> Result<Input<'a>> {
        if is_rule {
            table.check_costs()?;
        }
        self.tables.push(table.clone());
        let Some(symbols) = &self.map.symbols else { return self.own_values(Use::Reward)?.looked_up(Some(table)) };
        table.check_classes(true)?;
        let (format, lookup) = (self.map.format, table.lookup(&|class| class)?);
        let listed = Vec::from_iter(table.symbols().map(|symbol| (symbol, lookup.symbol(symbol))));
        let others = lookup.without_texts();
        let swamps = if let Use::Costs(costing) = purpose { Some(costing.swamps).filter(|_| is_rule) } else { None };
        let built_in = move |symbol: char| match (swamps?, format) {
            (swamps, Some(Format::Screeps)) => {
                Some(if swamps { screeps::route_cost(symbol as u8).into() } else { 1.0 })
            }
            (_, Some(Format::Movingai)) => movingai::is_built_in(symbol).then_some(1.0),
            _ => symbols::is_built_in(symbol).then(|| symbol.to_digit(10).map_or(1.0, f64::from)),
        };
        let symbol = |code: f64| char::from_u32(code as u32).unwrap_or_default();
        let look_up = move |code| match listed.iter().find(|(known, _)| *known == symbol(code)) {
            Some(&(_, number)) => number,
            None => others.symbol(symbol(code)).or_else(|| built_in(symbol(code))),
        };
        let classes = Some(Classes::new(look_up, move |code| shown(symbol(code))));
        Ok(Input { width: width_of(table), classes, ..Input::of(Cow::Borrowed(&symbols.codes)) })
    }

    fn slope(&mut self) -> Result<Input<'a>> {
        let (heights, unit) = match (self.layered.heights(), self.terrain.zip(self.values_in_terrain)) {
            (Some(heights), _) => (Cow::Borrowed(heights), 1.0),
            (None, Some((terrain, _))) => {
                let (rows, cols) = (self.map.rows, self.map.cols);
                self.control.check_memory(self.held() + 8 * (rows * cols) as u64)?;
                let cost = |place: usize| terrain.cost(Cell::new(place / cols, place % cols)).unwrap_or(f64::NAN);
                let values = Samples::from(Vec::from_iter((0..rows * cols).map(cost)));
                (Cow::Owned(Raster::new(rows, cols, values)?), self.metres_per_unit(self.map)?)
            }
            (None, None) => {
                let lacking = |_| Error::new(message!["a slope needs heights; give them as ", Flag::Elevation]);
                (self.map.heights().map_err(lacking)?, self.metres_per_unit(self.map)?)
            }
        };
        let spacing = self.map.slope_spacing(self.control)?;
        Ok(Input::new(Width::Double, move |row, values| slope::slopes(&heights, unit, &spacing, row, values)))
    }

    /// The data that a rule names with no formula.
    pub(super) fn direct(&mut self, data: &Data, layer: &Layer, purpose: Use<'_>, is_base: bool) -> Result<Input<'a>> {
        let name = layer.to_string();
        let input = match (data, purpose) {
            #[cfg(feature = "files")]
            (Data::Table(table), Use::Costs(_)) => {
                table.check_no_rates(&name).and_then(|()| self.own_classes(table, purpose, true))
            }
            #[cfg(feature = "files")]
            (Data::Table(table), _) => self.own_classes(table, purpose, true),
            #[cfg(feature = "files")]
            (Data::Shapes(shapes), Use::Weights) => {
                shapes.sums(self).and_then(|sums| self.amounts(sums, &name, is_base))
            }
            _ => self.layer(data, &name, None, purpose, is_base),
        };
        input.map_err(|error| error.within(name))
    }

    #[cfg(not(feature = "files"))]
    fn layer(&mut self, data: &Data, _: &str, table: Option<&Table>, _: Use<'_>, _: bool) -> Result<Input<'a>> {
        let Data::Raster(raster) = data;
        Input::resampled(raster.clone(), false).looked_up(table)
    }

    #[cfg(feature = "files")]
    fn layer(
        &mut self,
        data: &Data,
        name: &str,
        table: Option<&Table>,
        purpose: Use<'_>,
        is_base: bool,
    ) -> Result<Input<'a>> {
        let is_amounts = matches!(purpose, Use::Weights) && table.is_none();
        let interpolates = purpose.is_heights() && table.is_none();
        let warp = data.raster().and_then(|raster| raster.warp.as_ref());
        if let Some(reach) = warp.filter(|_| is_base).map(|warp| warp.reach()).filter(|&reach| reach < 1.0) {
            let percent = (100.0 * reach).clamp(1.0, 99.0);
            self.warnings.push(format!("{name} reaches about {percent:.0}% of the map, and the rest has no value"));
        }
        match data {
            Data::Raster(raster) => match warp.filter(|_| is_amounts) {
                Some(warp) => {
                    self.control.check_memory(self.held() + 8 * (self.map.rows * self.map.cols) as u64)?;
                    let sums = super::resample::shares(raster.values(), warp, self.control)?;
                    self.amounts(sums, name, is_base)
                }
                None => Input::resampled(raster.clone(), interpolates).looked_up(table),
            },
            Data::Banded(raster) => match self.banded.as_mut().filter(|_| !is_amounts || warp.is_none()) {
                Some(banded) => {
                    banded.push(raster.clone());
                    self.bound_bytes += self.control.thread_count() as u64 * raster.band_bytes();
                    Input::banded(raster.clone(), interpolates).looked_up(table)
                }
                None => self.whole(data.clone()).and_then(|data| self.layer(&data, name, table, purpose, is_base)),
            },
            Data::Shapes(shapes) if is_amounts && shapes.are_points() => {
                shapes.sums(self).and_then(|sums| self.amounts(sums, name, is_base))
            }
            Data::Shapes(shapes) => {
                let (names, cells) = shapes.classes(self)?;
                let numbers: Vec<_> = match table {
                    Some(table) => {
                        table.lookup(&|class| class).map(|all| names.iter().map(|name| all.text(name)).collect())?
                    }
                    None => names.iter().map(|name| shapes.number(name).map(Some)).collect::<Result<_>>()?,
                };
                let names = Vec::from_iter(names.iter().map(|name| crate::support::text::quoted(name)));
                let unlisted = Vec::from_iter(
                    names.iter().zip(&numbers).filter(|(_, it)| it.is_none()).map(|(name, _)| name.clone()),
                );
                if !unlisted.is_empty() {
                    self.warnings
                        .push(super::evaluate::lacks(&unlisted).within(name).and(", so earlier rules stand there"));
                }
                self.bound_bytes += cells.bytes();
                let width = Width::of_numbers(numbers.iter().flatten().copied());
                let classes = Classes::new(
                    move |class| *numbers.get(class as usize)?,
                    move |class| names[class as usize].clone(),
                );
                Ok(Input { width, classes: Some(classes), ..Input::of(Cow::Owned(cells)) })
            }
            Data::Table(_) => Err(Error::new("a table is no layer; put it in brackets, as in value[FILE]")),
        }
    }

    /// Amounts that were shared out among the cells, with a warning where some of their whole is left out.
    #[cfg(feature = "files")]
    fn amounts(&mut self, (sums, whole): (Vec<f64>, f64), name: &str, is_base: bool) -> Result<Input<'a>> {
        let sums = Raster::new(self.map.rows, self.map.cols, sums)?;
        let counted = match self.own_nodata() {
            Some(nodata) if !nodata.is_empty() => sums.with_nodata(nodata)?,
            _ => sums,
        };
        let left_out = whole - super::resample::total(&counted);
        if is_base && left_out > 1e-6 * whole {
            let (amount, percent) = (left_out as f32, 100.0 * left_out / whole);
            self.warnings.push(format!(
                "{name}: {amount} of its total, or {percent:.1}%, lies off the map or on nodata, and is left out"
            ));
        }
        self.bound_bytes += counted.bytes();
        Ok(Input::of(Cow::Owned(counted)))
    }

    /// The table between a formula's brackets.
    pub(super) fn table(&mut self, text: &str) -> Result<Table> {
        #[cfg(feature = "files")]
        if Layer::is_file(text.trim()) || !text.contains('=') {
            let file = std::path::Path::new(text.trim());
            let table = Table::read(file, false, self.control, &mut self.warnings)?;
            return table.ok_or_else(|| Error::new("it holds no table of classes and their numbers").within(file));
        }
        Table::parse(text)
    }
}
