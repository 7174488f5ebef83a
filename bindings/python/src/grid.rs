//! Routes and cuts. An answer is a dict of the fields of its Python class.

use std::path::PathBuf;

use gridcleave::{Cell, Mask, Route, Target};
use gridcleave_io::{Costs, CutRequest, RouteRequest, Settings};
use numpy::PyArray2;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use crate::arrays::{Values, mask_to_array, to_array};
use crate::cells::{CellArray, Cells, Shape, area, cells_to_array, from_array};
use crate::errors::{OrRaise, parse, warn};
use crate::limits::Limits;
use crate::map::Map;

type Parts<'py> = Vec<Bound<'py, PyAny>>;

/// A dict with these keys and values.
macro_rules! dict {
    ($py:expr, $($key:literal: $value:expr),+ $(,)?) => {{
        let dict = pyo3::types::PyDict::new($py);
        $(dict.set_item(pyo3::intern!($py, $key), $value)?;)+
        dict
    }};
}
pub(crate) use dict;

/// `Movement` of `_options.py`: connectivity, diagonal, charge and units.
#[derive(FromPyObject)]
struct Movement(Option<String>, Option<f64>, Option<String>, Option<String>);

impl Movement {
    fn settings(&self) -> PyResult<Settings> {
        let Self(connectivity, diagonal, charge, units) = self;
        Ok((Settings::default().connectivity(parse(connectivity.as_deref(), "connectivity")?))
            .diagonal(*diagonal)
            .charge(parse(charge.as_deref(), "charge")?)
            .units(parse(units.as_deref(), "units")?))
    }
}

#[pyclass(frozen, module = "gridcleave._native")]
pub(crate) struct Grid(pub(crate) gridcleave_io::Grid);

#[pymethods]
impl Grid {
    #[new]
    fn new(
        py: Python<'_>,
        map: &Map,
        walls: Parts<'_>,
        solid: Parts<'_>,
        costs: Option<&Bound<'_, PyAny>>,
        movement: Movement,
        limits: Limits,
    ) -> PyResult<Self> {
        let settings = (movement.settings()?.costs(costs.map(to_costs).transpose()?))
            .walls(area(&walls, map.size(), "walls")?)
            .solid(area(&solid, map.size(), "solid")?);
        map.lend(py, |map| {
            let grid =
                limits.run(py, |control| gridcleave_io::Grid::new(map, &settings.control(control)).or_raise())?;
            // The map's own come first, and were given when it was read.
            warn(py, &grid.warnings()[map.warnings().len()..]).map(|()| Self(grid))
        })
    }

    /// Checks the names of the rules, where the grid is built only later.
    #[staticmethod]
    fn check(movement: Movement) -> PyResult<()> {
        movement.settings().map(drop)
    }

    fn rules(&self) -> String {
        self.0.rules().to_json()
    }

    fn walls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        mask_to_array(py, self.0.terrain().walls())
    }

    fn solid<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        mask_to_array(py, self.0.terrain().solid())
    }

    /// What a route pays in each cell; NaN where it is solid.
    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let [rows, cols] = self.shape();
        let mut costs = Vec::with_capacity(rows * cols);
        for row in 0..rows {
            costs.extend((0..cols).map(|col| self.0.terrain().cost(Cell::new(row, col)).unwrap_or(f64::NAN)));
        }
        to_array(py, costs, [rows, cols])
    }

    fn cost_table(&self) -> Option<Vec<(String, f64)>> {
        self.0.cost_table()
    }

    fn route<'py>(
        &self,
        py: Python<'py>,
        source: Parts<'_>,
        target: Parts<'_>,
        breaches: &str,
        tradeoff: bool,
        limits: Limits,
    ) -> PyResult<Bound<'py, PyDict>> {
        let request = route_request(breaches)?.tradeoff(tradeoff).source(area(&source, self.shape(), "source")?);
        let request = request.target(area(&target, self.shape(), "target")?);
        let answer = limits.run(py, |control| self.0.route(&request.control(control)).or_raise())?;
        warn(py, answer.warnings())?;
        let fields = route_fields(py, answer.route(), answer.length())?;
        fields.set_item(intern!(py, "path"), cells_to_array(py, answer.route().path())?)?;
        fields.set_item(intern!(py, "_rules"), answer.rules().to_json())?;
        fields.set_item(intern!(py, "_source"), self.cells(answer.source().clone()))?;
        fields.set_item(intern!(py, "_target"), self.cells(answer.target().clone()))?;
        Ok(fields)
    }

    fn field<'py>(
        &self,
        py: Python<'py>,
        source: Parts<'_>,
        breaches: &str,
        limits: Limits,
    ) -> PyResult<(Bound<'py, PyArray2<f64>>, Cells)> {
        let request = route_request(breaches)?.source(area(&source, self.shape(), "source")?);
        let answer = limits.run(py, |control| self.0.field(&request.control(control)).or_raise())?;
        warn(py, answer.warnings())?;
        let source = self.cells(answer.source().clone());
        Ok((to_array(py, answer.into_field().into_costs(), self.shape())?, source))
    }

    /// The start and the end of each query of a file, one after the other.
    fn read_queries<'py>(&self, py: Python<'py>, path: PathBuf, content: &[u8]) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let queries = self.0.parse_queries(content).or_raise_about(&path.display().to_string())?;
        warn(py, queries.warnings())?;
        cells_to_array(py, &Vec::from_iter(queries.pairs().iter().flat_map(|&(start, end)| [start, end])))
    }

    fn routes<'py>(
        &self,
        py: Python<'py>,
        ends: CellArray<'_>,
        breaches: &str,
        tradeoff: bool,
        limits: Limits,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let ends = from_array(&ends, self.shape(), "queries")?;
        let pairs = Vec::from_iter(ends.as_chunks().0.iter().map(|&[start, end]| (start, end)));
        let request = route_request(breaches)?.tradeoff(tradeoff);
        let answers = limits.run(py, |control| self.0.routes(&pairs, &request.control(control)).or_raise())?;
        let rules = answers.first().map(|answer| PyString::new(py, &answer.rules().to_json()));
        let convert = |answer: &gridcleave_io::QueryAnswer| {
            let fields = match answer.route() {
                Ok(route) => route_fields(py, route, answer.length())?,
                Err(error) => {
                    dict!(py, "status": "error", "error": error.to_string(), "breached": cells_to_array(py, &[])?)
                }
            };
            fields.set_item(intern!(py, "path"), cells_to_array(py, &[])?)?;
            fields.set_item(intern!(py, "_rules"), &rules).map(|()| fields)
        };
        answers.iter().map(convert).collect()
    }

    #[expect(clippy::too_many_arguments, reason = "they are those of the Python method")]
    fn cut<'py>(
        &self,
        py: Python<'py>,
        source: Parts<'_>,
        target: Parts<'_>,
        no_build: Parts<'_>,
        nearest: Option<&str>,
        proof: bool,
        chokepoints: bool,
        limits: Limits,
    ) -> PyResult<Bound<'py, PyDict>> {
        let request = (CutRequest::default().nearest(parse(nearest, "nearest")?).proof(proof).chokepoints(chokepoints))
            .source(area(&source, self.shape(), "source")?)
            .target(area(&target, self.shape(), "target")?)
            .no_build(area(&no_build, self.shape(), "no_build")?);
        let answer = limits.run(py, |control| self.0.cut(&request.control(control)).or_raise())?;
        warn(py, answer.warnings())?;
        let cut = answer.cut();
        let proof = cut.proof().map(|paths| {
            paths.iter().map(|part| Ok((part.amount, cells_to_array(py, &part.path)?))).collect::<PyResult<Vec<_>>>()
        });
        let target = if let Target::Region(cells) = answer.target() { Some(self.cells(cells.clone())) } else { None };
        Ok(dict!(py,
            "status": cut.status().to_string(),
            "cost": cut.cost(),
            "cells": cells_to_array(py, cut.cells())?,
            "inside": cut.inside().map(Mask::count),
            "leak": cells_to_array(py, cut.leak())?,
            "chokepoints": cut.chokepoints().map(|cells| cells_to_array(py, cells)).transpose()?,
            "_proof": proof.transpose()?,
            "_rules": answer.rules().to_json(),
            "_inside": cut.inside().map(|cells| self.cells(cells.clone().into())),
            "_source": self.cells(answer.source().clone()),
            "_target": target,
        ))
    }
}

impl Grid {
    fn shape(&self) -> Shape {
        [self.0.terrain().rows(), self.0.terrain().cols()]
    }

    fn cells(&self, region: gridcleave::Region) -> Cells {
        Cells { region, shape: self.shape() }
    }
}

/// Costs from text, from a list of classes and costs, or from values.
fn to_costs(costs: &Bound<'_, PyAny>) -> PyResult<Costs> {
    if let Ok(text) = costs.cast::<PyString>() {
        text.to_str()?.parse::<Costs>().or_raise()
    } else if costs.is_instance_of::<PyList>() {
        Costs::table(costs.extract::<Vec<(String, f64)>>()?).or_raise()
    } else {
        Ok(Values::borrow(costs)?.raster()?.into_owned().into())
    }
}

fn route_request(breaches: &str) -> PyResult<RouteRequest> {
    Ok(RouteRequest::default().breaches(parse(Some(breaches), "breaches")?))
}

fn route_fields<'py>(py: Python<'py>, route: &Route, length: f64) -> PyResult<Bound<'py, PyDict>> {
    Ok(dict!(py,
        "status": route.status().to_string(),
        "cost": route.cost(),
        "steps": route.cost().map(|_| route.steps()),
        "length": route.cost().map(|_| length),
        "breached": cells_to_array(py, route.breached())?,
        "breaches_needed": route.breaches_needed(),
        "_tradeoff": route.tradeoff().map(|rows| Vec::from_iter(rows.iter().map(|row| (row.breaches, row.cost)))),
    ))
}
