//! A number for every cell, as users give it: rules over the map's values and over layers on any grid.

mod arithmetic;
mod bind;
mod evaluate;
mod formula;
mod inputs;
mod layer;
mod placed;
#[cfg(feature = "files")]
mod resample;
#[cfg(feature = "files")]
mod shapes;
mod slope;
mod table;
#[cfg(feature = "files")]
mod table_file;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

use gridcleave::Raster;

use super::{Area, Map};
use crate::support::{Error, Result};
pub(crate) use bind::{Costing, Use};
pub(in crate::map) use formula::split_name;
use formula::{Formula, Step};
pub(crate) use layer::Layered;
pub use layer::{Layer, Layers};
pub(crate) use placed::Placed;
pub(crate) use table::Table;

/// A number for every cell of a map: costs, heights, hardness, rewards or weights. It is a list of rules, each of which
/// sets the cells for which it has a value. A rule is a number, a raster, a [`Map`] on any grid, or text:
///
/// | Text | Gives |
/// |---|---|
/// | `values`, `unit` | The map's values; 1 |
/// | `11=10,41..43=5,*=1` | The map's classes or symbols, looked up in this table |
/// | A file | A raster on any grid, a table, or with `@FIELD` a field of shapes |
/// | `3.6 / roads[speeds.csv] + slope` | A formula over `value`, `slope`, `previous` and [`Layers`] |
/// | `RULE in REGION` | The same, with a value only there |
///
/// ```
/// use gridcleave::Cell;
/// use gridcleave_io::{Grid, Map, ReadOptions, Settings, Surface};
///
/// let map = Map::from_bytes(b"1 2 3\n", &ReadOptions::default())?;
/// let costs = "value * 2".parse::<Surface>()?.and("previous + 1 in 0,2".parse()?);
/// let grid = Grid::new(&map, &Settings::default().costs(costs))?;
/// assert_eq!(grid.terrain().cost(Cell::new(0, 2)), Some(7.0));
/// # Ok::<(), gridcleave_io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Surface(Vec<Rule>);

/// A [`Surface`] of costs.
pub type Costs = Surface;

#[derive(Clone, Debug)]
struct Rule {
    /// As the rules of an answer state it.
    text: String,
    body: Body,
    region: Option<Area>,
    /// Whether it is what other rules came to: in metres if it is heights, and for the map's own nodata too.
    is_final: bool,
}

#[derive(Clone, Debug)]
enum Body {
    Formula(Formula),
    Table(Table),
    Data(Layer),
}

impl Surface {
    /// A table from class or symbol to number. The class `0..10` is a range with both its ends, and `*` is every one
    /// that is not listed. A single class wins over a range, and a range over those after it.
    pub fn table<Class: Into<String>>(entries: impl IntoIterator<Item = (Class, f64)>) -> Result<Self> {
        let table = Table::new(entries.into_iter().map(|(class, cost)| (class.into(), cost)).collect());
        Ok(Self::of(table.to_string(), Body::Table(table)))
    }

    /// These rules, and then those over them.
    #[must_use]
    pub fn and(mut self, mut later: Self) -> Self {
        self.0.append(&mut later.0);
        self
    }

    /// Marks a raster as what other rules came to, so that it is taken as it is in every cell.
    #[doc(hidden)]
    #[must_use]
    pub fn everywhere(mut self) -> Self {
        self.0.iter_mut().for_each(|rule| rule.is_final = true);
        self
    }

    fn of(text: String, body: Body) -> Self {
        Self(vec![Rule { text, body, region: None, is_final: false }])
    }

    /// The only rule, if it is for the whole map.
    fn alone(&self) -> Option<&Body> {
        if let [Rule { body, region: None, .. }] = &self.0[..] { Some(body) } else { None }
    }

    /// The number, if it is one for all cells.
    pub(crate) fn number(&self) -> Option<f64> {
        let Body::Formula(formula) = self.alone()? else { return None };
        if let [Step::Number(number)] = formula.steps[..] { Some(number) } else { None }
    }

    /// Whether it is the map's values and no more.
    pub(crate) fn is_values(&self) -> bool {
        matches!(self.alone(), Some(Body::Formula(formula)) if formula.steps.len() == 1
            && matches!(&formula.inputs[..], [input] if input.name == "value" && input.table.is_none()))
    }

    /// Whether it is one table, or one file that may hold a table.
    pub(crate) fn may_be_table(&self) -> bool {
        matches!(self.alone(), Some(Body::Table(_) | Body::Data(_)))
    }

    /// Whether it is made of the map's values, which then are heights and no costs.
    pub(crate) fn is_of_values(&self) -> bool {
        let reads_values = |formula: &Formula| formula.inputs.iter().any(|input| input.name == "value");
        self.0[0].region.is_some() || matches!(&self.0[0].body, Body::Formula(formula) if reads_values(formula))
    }

    /// Whether a rule, or its region, may read this name.
    pub(crate) fn mentions(&self, name: &str) -> bool {
        self.0.iter().any(|rule| rule.text.contains(name))
    }

    /// The symbols that its regions name.
    pub(crate) fn symbols(&self) -> impl Iterator<Item = char> {
        self.0.iter().flat_map(|rule| &rule.region).flat_map(Area::symbols)
    }

    /// The files that it reads.
    #[cfg(feature = "files")]
    #[doc(hidden)]
    pub fn files(&self) -> Vec<std::path::PathBuf> {
        let mut files = Vec::new();
        for rule in &self.0 {
            files.extend(rule.region.iter().flat_map(Area::files));
            match &rule.body {
                Body::Formula(formula) => {
                    let tables = formula.inputs.iter().filter_map(|input| input.table.as_deref());
                    files.extend(tables.flat_map(|table| Layer::from(table.trim()).files()));
                }
                Body::Data(layer) => files.extend(layer.files()),
                Body::Table(_) => {}
            }
        }
        files
    }
}

impl From<f64> for Surface {
    fn from(number: f64) -> Self {
        Self::of(number.to_string(), Body::Formula(Formula::number(number)))
    }
}

/// A raster of the map's shape.
impl From<Raster<'static>> for Surface {
    fn from(raster: Raster<'static>) -> Self {
        Layer::from(raster).into()
    }
}

/// A raster that is put on the map's grid, if both are georeferenced.
impl From<Map<'static>> for Surface {
    fn from(raster: Map<'static>) -> Self {
        Layer::from(raster).into()
    }
}

impl From<Layer> for Surface {
    fn from(layer: Layer) -> Self {
        Self::of(layer.to_string(), Body::Data(layer))
    }
}

impl FromStr for Surface {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut is_in_table = false;
        let mut outside = text.char_indices().filter(|&(place, letter)| {
            // Among symbols, [ may be a class.
            is_in_table = (is_in_table || (letter == '[' && !text[place..].starts_with("[="))) && letter != ']';
            !is_in_table && text[place..].starts_with(" in ") && !Layer::is_file(text)
        });
        let (body, region) = match outside.next() {
            Some((place, _)) => (text[..place].trim_end(), Some(text[place + 4..].trim().into())),
            None => (text, None),
        };
        Ok(Self(vec![Rule { text: text.into(), body: Body::parse(body)?, region, is_final: false }]))
    }
}

impl Body {
    fn parse(text: &str) -> Result<Self> {
        let formula = if text == "unit" { Ok(Formula::number(1.0)) } else { Formula::parse(text) };
        let is_word =
            formula.as_ref().is_ok_and(|formula| formula.inputs.iter().all(|input| formula::is_reserved(&input.name)));
        if !is_word && Layer::is_file(text) {
            return Ok(Self::Data(text.into()));
        }
        formula.map(Self::Formula).or_else(|fault| match Table::parse(text) {
            Ok(_) if text.contains('[') && !text.contains("[=") => Err(fault),
            Ok(table) => Ok(Self::Table(table)),
            Err(_) if Layer::looks_like_file(text) => Ok(Self::Data(text.into())),
            Err(error) if text.contains('=') && !text.contains(['[', '(', '<', '>']) => Err(error),
            Err(_) => Err(fault),
        })
    }
}

impl fmt::Display for Surface {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&Vec::from_iter(self.0.iter().map(|rule| rule.text.as_str())).join("; "))
    }
}
