//! What `gridcleave.dask` asks of one tile of a larger map, and of the graph that joins a flood's tiles.

use gridcleave::internal::root;
use gridcleave::{CostDistanceOptions, MeltOptions, Rule};
use numpy::{PyArray1, PyArray2, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{Values, in_rows, raster_to_f64, to_array};
use crate::cells::{CellArray, from_array};
use crate::errors::{OrRaise, parse};
use crate::grid::Grid;
use crate::limits::{Limits, check_room};

/// The least cost of reaching every cell, from what has been paid on reaching some.
#[pyfunction]
pub(crate) fn tile_field<'py>(
    grid: &Grid,
    starts: &Bound<'py, PyAny>,
    limits: Limits,
) -> PyResult<Bound<'py, PyArray2<f64>>> {
    let (py, starts) = (starts.py(), Values::borrow(starts)?);
    let starts = starts.raster()?;
    let answer = limits.run(py, |control| {
        grid.current()?.terrain().cost_distance(&starts, &CostDistanceOptions::default().control(control)).or_raise()
    })?;
    to_array(py, answer.into_costs(), grid.shape())
}

/// `Land` of `dask/_flood.py`: a tile's heights, its sea, and the connectivity of its land.
#[derive(FromPyObject)]
pub(crate) struct Land<'py>(Bound<'py, PyAny>, Option<Bound<'py, PyAny>>, Option<String>);

impl Land<'_> {
    fn options(&self) -> PyResult<MeltOptions> {
        let Self(_, sea, connectivity) = self;
        let options = MeltOptions::default().rule(Rule::Flood);
        let options = options.connectivity(parse(connectivity, "connectivity")?.unwrap_or_default());
        Ok(match sea {
            Some(sea) => options.sea(Values::borrow(sea)?.marked()?),
            None => options,
        })
    }
}

/// The basins along the four edges, with -1 for none, and the spills among them.
#[pyfunction]
pub(crate) fn tile_spills<'py>(py: Python<'py>, land: Land<'_>, limits: Limits) -> PyResult<Bound<'py, PyDict>> {
    let (heights, options) = (Values::borrow(&land.0)?, land.options()?);
    let heights = heights.raster()?;
    let tile = limits.run(py, |control| gridcleave::tile_spills(&heights, &options.control(control)).or_raise())?;
    let basins = tile.edges.map(|edge| PyArray1::from_iter(py, edge.iter().map(|basin| basin.map_or(-1, i64::from))));
    let ends = Vec::from_iter(tile.spills.iter().flat_map(|&(one, other, _)| [one, other].map(i64::from)));
    let found = PyDict::new(py);
    found.set_item("basins", basins)?;
    found.set_item("ends", to_array(py, ends, [tile.spills.len(), 2])?)?;
    found.set_item("levels", PyArray1::from_iter(py, tile.spills.iter().map(|spill| spill.2)))?;
    Ok(found)
}

/// The loss times, where water enters each inlet at its level.
#[pyfunction]
pub(crate) fn tile_flood<'py>(
    py: Python<'py>,
    land: Land<'_>,
    inlets: CellArray<'_>,
    levels: PyReadonlyArray1<'_, f64>,
    limits: Limits,
) -> PyResult<Bound<'py, PyArray2<f64>>> {
    let (heights, options) = (Values::borrow(&land.0)?, land.options()?);
    let heights = heights.raster()?;
    let inlets = from_array(&inlets, [heights.rows(), heights.cols()], "inlets")?;
    let inlets = Vec::from_iter(inlets.into_iter().zip(levels.as_slice()?.iter().copied()));
    let loss =
        limits.run(py, |control| gridcleave::flood_tile(&heights, &inlets, &options.control(control)).or_raise())?;
    raster_to_f64(py, &loss)
}

/// The level at which each of so many basins joins basin 0, the sea, by Kruskal's algorithm; `inf` for never.
/// The spills come by rising level.
#[pyfunction]
pub(crate) fn basin_levels<'py>(
    py: Python<'py>,
    count: usize,
    ends: PyReadonlyArray2<'_, i64>,
    levels: PyReadonlyArray1<'_, f64>,
) -> PyResult<Bound<'py, PyArray1<f64>>> {
    let (ends, levels) = (in_rows(&ends)?, levels.as_slice()?);
    if count == 0 || !ends.iter().all(|&basin| (0..count as i64).contains(&basin)) {
        return Err(PyValueError::new_err("a spill names a basin that does not exist"));
    }
    check_room(count, 3 * size_of::<f64>())?;
    let spills = ends.as_chunks().0.iter().map(|ends: &[i64; 2]| ends.map(|basin| basin as usize)).zip(levels);
    let flooded = py.detach(|| {
        // The root of each set is its least basin, and `next` leads round its members.
        let (mut parents, mut next) = (Vec::from_iter(0..count as u32), Vec::from_iter(0..count));
        let mut flooded = vec![f64::INFINITY; count];
        flooded[0] = f64::NEG_INFINITY;
        for (ends, &level) in spills {
            let [one, other] = ends.map(|basin| root(&mut parents, basin as u32) as usize);
            let (kept, joined) = (one.min(other), one.max(other));
            if kept == 0 && joined != 0 {
                let members =
                    std::iter::successors(Some(joined), |&basin| Some(next[basin]).filter(|&to| to != joined));
                members.for_each(|basin| flooded[basin] = level);
            }
            parents[joined] = kept as u32;
            next.swap(kept, joined);
        }
        flooded
    });
    Ok(PyArray1::from_vec(py, flooded))
}
