//! Gives every name in a surface's rules its cells, so that all faults of the text are found before the work starts.

use std::borrow::Cow;
use std::sync::Arc;

use gridcleave::{Cell, Mask, Raster};

use super::evaluate::{Input, Program, Rule, Width};
use super::formula::{Binary, Formula, Step};
use super::layer::{Data, Given, Role};
use super::placed::Placed;
use super::{Body, Layer, Surface};
use crate::formats::{Colours, screeps};
use crate::map::area::{self, Condition};
use crate::map::{self, Map, Scope};
use crate::support::{Error, Flag, Result, message};

/// What a surface is for, which sets its default and how rasters on other grids are resampled.
#[derive(Clone, Copy)]
pub(crate) enum Use<'a> {
    Costs(Costing<'a>),
    /// Heights in whatever unit they have.
    Heights,
    /// Heights, which are converted to metres unless a formula gives them.
    Metres,
    Hardness,
    Reward,
    Weights,
}

#[derive(Clone, Copy)]
pub(crate) struct Costing<'a> {
    pub(in crate::map) walls: &'a Mask,
    pub(in crate::map) solid: &'a Mask,
    /// Whether the default is the map's values, and not 1.
    pub(in crate::map) charges_values: bool,
    /// Whether a Screeps swamp has the cost that a route pays.
    pub(in crate::map) swamps: bool,
}

impl Use<'_> {
    fn flag(self) -> Flag {
        match self {
            Self::Costs(_) => Flag::Costs,
            Self::Heights | Self::Metres => Flag::Elevation,
            Self::Hardness => Flag::Hardness,
            Self::Reward => Flag::Reward,
            Self::Weights => Flag::Weights,
        }
    }

    pub(super) fn is_heights(self) -> bool {
        matches!(self, Self::Heights | Self::Metres)
    }
}

impl<'a> Scope<'a> {
    /// A surface's number in each cell. An error names the option.
    pub(crate) fn surface<'s>(&mut self, surface: &'s Surface, purpose: Use<'_>) -> Result<Cow<'s, Raster<'s>>> {
        let values = self.shared_surface(surface, purpose)?;
        Ok(match surface.alone() {
            Some(Body::Data(Layer(Given::Raster(given)))) if std::ptr::eq(values.map(), &**given) => given.values()?,
            _ => Cow::Owned(values.into_values()),
        })
    }

    /// As [`Scope::surface`]. A raster that needs no change is not copied.
    pub(super) fn shared_surface(&mut self, surface: &Surface, purpose: Use<'_>) -> Result<Placed> {
        self.by_bands(|scope| scope.evaluate(surface, purpose)).map_err(|error| error.within(purpose.flag()))
    }

    fn evaluate(&mut self, surface: &Surface, purpose: Use<'_>) -> Result<Placed> {
        if let Some(super::Rule { is_final: true, body: Body::Data(Layer(Given::Raster(raster))), .. }) =
            surface.0.last()
        {
            let tables = surface
                .0
                .iter()
                .filter_map(|rule| if let Body::Table(table) = &rule.body { Some(table) } else { None });
            self.tables.extend(tables.cloned());
            return Placed::on(self.map, raster.clone());
        }
        let nodata = self.own_nodata().filter(|nodata| !nodata.is_empty());
        let (mut rules, held) = (Vec::new(), self.bound_bytes);
        for (place, rule) in surface.0.iter().enumerate() {
            let is_base = place == 0 && rule.region.is_none();
            let (steps, inputs) = match &rule.body {
                Body::Formula(formula) => (formula.steps.clone(), self.inputs(formula, purpose, is_base)?),
                Body::Table(table) => (vec![Step::Input(0)], vec![self.own_classes(table, purpose, true)?]),
                Body::Data(layer) => {
                    let (data, factor) = self.rule_data(layer, purpose)?;
                    let is_result =
                        surface.alone().is_some() && data.raster().is_some_and(Placed::is_aligned) && factor == 1.0;
                    match if is_result { self.whole(data)? } else { data } {
                        Data::Raster(raster) if is_result => {
                            return without(raster, nodata);
                        }
                        data if factor == 1.0 => {
                            (vec![Step::Input(0)], vec![self.direct(&data, layer, purpose, is_base)?])
                        }
                        data => {
                            let steps = vec![Step::Input(0), Step::Number(factor), Step::Binary(Binary::Multiply)];
                            (steps, vec![self.direct(&data, layer, purpose, is_base)?])
                        }
                    }
                }
            };
            // What shuts cells, or raises them as a levee does, must hold however narrow it is.
            let role = if steps == [Step::Number(f64::INFINITY)] || purpose.is_heights() {
                map::Role::Barrier
            } else {
                map::Role::Cells
            };
            let region =
                rule.region.as_ref().map(|region| self.in_role(role, |scope| scope.mask(region, None))).transpose()?;
            if region.as_ref().is_some_and(Mask::is_empty) {
                self.warnings.push(message![purpose.flag().with(&rule.text), " names no cell"]);
            }
            rules.push(Rule { text: &rule.text, steps, inputs, region });
        }
        let starts_from_previous = rules[0].inputs.iter().any(|input| input.rows.is_none());
        let has_default = starts_from_previous || rules.iter().all(|rule| rule.region.is_some());
        let beneath = has_default.then(|| self.default(purpose)).transpose()?;
        let is_spared = |cell: Cell| match purpose {
            Use::Costs(costing) => costing.walls.contains(cell) || costing.solid.contains(cell),
            _ => matches!(purpose, Use::Hardness),
        };
        let solid = if let Use::Costs(costing) = purpose { Some(costing.solid) } else { None };
        let (shape, is_signed) = ((self.map.rows, self.map.cols), purpose.is_heights());
        let program = Program { shape, beneath, rules, nodata, is_spared: &is_spared, solid, is_signed };
        let values = program.run(&self.control.clone().holding(self.held()));
        self.bound_bytes = held;
        Placed::aligned(Arc::new(values?.into()))
    }

    /// The data of a rule that is no formula, and what its numbers must be multiplied by.
    fn rule_data(&mut self, layer: &Layer, purpose: Use<'_>) -> Result<(Data, f64)> {
        let named = if let Given::File(name) = &layer.0 { self.layered.get(name).cloned() } else { None };
        let role = if matches!(purpose, Use::Weights) { Role::Amounts } else { Role::Rule };
        let data = named.map_or_else(|| self.data(layer, role), Ok)?;
        let Some(raster) = data.raster() else {
            self.bound_bytes += data.bytes();
            return Ok((data, 1.0));
        };
        check_meaning(raster.map(), purpose).map_err(|error| error.within(layer.to_string()))?;
        let factor = if let Use::Metres = purpose { self.metres_per_unit(raster.map())? } else { 1.0 };
        self.bound_bytes += data.bytes();
        Ok((data, factor))
    }

    fn inputs(&mut self, formula: &Formula, purpose: Use<'_>, is_base: bool) -> Result<Vec<Input<'a>>> {
        let is_known = |name: &str| ["value", "slope", "previous"].contains(&name) || self.layered.has(name);
        if let Some(unknown) = formula.inputs.iter().find(|input| !is_known(&input.name)) {
            return Err(formula.error_at(unknown, self.layered.cure(&unknown.name)));
        }
        let bind = |input: &super::formula::Mention| {
            let table = input.table.as_deref().map(|text| self.table(text)).transpose()?;
            let bound = self.named(&input.name, table.as_ref(), purpose, is_base);
            bound.map_err(|error| if error.job_kind().is_some() { error } else { formula.error_at(input, error) })
        };
        formula.inputs.iter().map(bind).collect()
    }

    /// The metres in one unit of a raster's heights.
    pub(super) fn metres_per_unit(&self, heights: &Map<'_>) -> Result<f64> {
        #[cfg(feature = "files")]
        if heights.unit.is_none() && heights.georef().or(self.map.georef()).is_some_and(|georef| georef.is_in_feet()) {
            let (name, cure) = if std::ptr::addr_eq(heights, self.map) {
                ("value", message!["say which with "])
            } else {
                ("height", message!["name them height with ", Flag::Layers, ", and say which with "])
            };
            let fault = "the CRS is in feet, and the heights state no unit, so they may be feet or metres; ";
            let feet = Flag::Elevation.with(format_args!("{name}*0.3048"));
            return Err(Error::new(message![fault, cure, feet, " or ", Flag::Elevation.with(name)]));
        }
        Ok(heights.unit.unwrap_or(1.0))
    }

    /// The map's own heights in metres.
    pub(in crate::map) fn in_metres<'h>(&self, heights: Cow<'h, Raster<'h>>) -> Result<Cow<'h, Raster<'h>>> {
        let unit = self.metres_per_unit(self.map)?;
        if unit == 1.0 {
            return Ok(heights);
        }
        self.control.check_memory(self.held() + 8 * (heights.rows() * heights.cols()) as u64)?;
        let metres = Vec::from_iter(heights.to_f64().into_iter().map(|height| height * unit));
        Ok(Cow::Owned(Raster::new(heights.rows(), heights.cols(), metres)?))
    }

    /// The cells where the map itself has no value.
    pub(super) fn own_nodata(&self) -> Option<&'a Mask> {
        self.map.nodata_cells().or(self.nodata.filter(|_| self.values_in_terrain.is_some()))
    }

    /// What a flag gives where it is not given.
    fn default(&mut self, purpose: Use<'_>) -> Result<Input<'a>> {
        let input = match (purpose, &self.map.symbols) {
            (Use::Costs(Costing { swamps: true, .. }), Some(symbols)) => {
                Input::of(Cow::Owned(symbols.to_bytes(screeps::route_cost)?))
            }
            (Use::Costs(Costing { charges_values: true, .. }) | Use::Heights, _) => self.own_values(purpose)?,
            (Use::Metres, _) => self.own_values(purpose)?.times(self.metres_per_unit(self.map)?),
            (Use::Costs(_) | Use::Hardness, _) => Input::constant(1.0),
            (Use::Reward | Use::Weights, _) => Input::constant(0.0),
        };
        let Some(nodata) = self.own_nodata().filter(|nodata| !nodata.is_empty()) else { return Ok(input) };
        Ok(input.then(move |row, values| {
            (0..values.len())
                .filter(|&col| nodata.contains(Cell::new(row, col)))
                .for_each(|col| values[col] = f64::NAN);
        }))
    }

    /// The cells that a region's condition on `slope` or on a raster picks. With no condition, the raster's cells that are not 0.
    pub(in crate::map) fn select(&mut self, name: &str, test: &str) -> Result<Mask> {
        self.by_bands(|scope| scope.passing(name, test))
    }

    fn passing(&mut self, name: &str, test: &str) -> Result<Mask> {
        #[cfg(feature = "files")]
        if let Some(data) = self.layered.get(name).filter(|_| test.is_empty())
            && let Data::Raster(raster) = self.whole(data.clone())?
        {
            return raster.region(raster.values().select(|value| value != 0.0), self.control);
        }
        let (rows, cols, input) = (self.map.rows, self.map.cols, self.named(name, None, Use::Reward, false)?);
        let is_single = input.width == Width::Single;
        let condition = Condition::parse(if test.is_empty() { "!=0" } else { test });
        let condition = condition
            .ok_or_else(|| Error::new(format!("{name} holds numbers, so as for value: {}", area::CONDITIONS)))?;
        let condition = condition.rounded(|number| if is_single { f64::from(number as f32) } else { number });
        let (mut values, mut read) = (vec![f64::NAN; cols], None);
        Ok(Mask::from_fn(rows, cols, |cell| {
            if read.replace(cell.row) != Some(cell.row) {
                input.rows.iter().for_each(|rows| rows(cell.row, &mut values));
            }
            !values[cell.col].is_nan() && condition.holds(values[cell.col])
        })?)
    }
}

/// Refuses colours as any surface, and a palette's classes as costs.
fn check_meaning(raster: &Map<'_>, purpose: Use<'_>) -> Result<()> {
    if raster.colours == Colours::Palette && matches!(purpose, Use::Costs(_)) {
        let fault = "it has a palette, so its values are likely classes; name it with ";
        return Err(Error::new(message![
            fault,
            Flag::Layers,
            ", and give each its cost, as in ",
            Flag::Costs.with("cover[11=10,*=1]")
        ]));
    }
    raster.check_as_numbers()
}

/// A raster with no value where the map has none.
fn without(raster: Placed, nodata: Option<&Mask>) -> Result<Placed> {
    let mut more = nodata.cloned();
    more.iter_mut().try_for_each(|more| more.subtract(raster.values().nodata()))?;
    match more.filter(|more| !more.is_empty()) {
        Some(more) => Placed::aligned(Arc::new(Map::from(raster.into_values().with_nodata(&more)?))),
        None => Ok(raster),
    }
}
