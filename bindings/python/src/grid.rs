//! A map under its settings.

use std::sync::Arc;

use gridcleave::{Cell, Kind};
use gridcleave_io::{MeltRequest, Settings, UpdateRequest};
use numpy::PyArray2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{mask_to_array, to_array};
use crate::cells::{Parts, Shape};
use crate::errors::{OrRaise, warn};
use crate::limits::{Limits, check_room};
use crate::map::Map;
use crate::options;
use crate::surfaces::{Tagged, tagged};
use crate::versions::Version;

type StoredChange = (usize, usize, String, Option<f64>);

#[pyclass(frozen, module = "gridcleave._native")]
pub(crate) struct Grid {
    /// As it was before any update.
    pub(crate) inner: Arc<gridcleave_io::Grid>,
    version: Version,
    /// What its settings mean to a melt. They themselves may hold copies of arrays, and are not kept.
    pub(crate) melting: MeltRequest,
}

#[pymethods]
impl Grid {
    #[new]
    fn new(py: Python<'_>, map: &Map, keywords: &Bound<'_, PyDict>, limits: Limits) -> PyResult<Self> {
        let settings: Settings = options::read(keywords, map.size())?;
        let melting = MeltRequest::default().under(&settings);
        let has = |name: &&str| keywords.get_item(name).is_ok_and(|value| value.is_some_and(|value| !value.is_none()));
        let rasters = ["costs", "elevation", "hardness", "walk", "max_slope"].into_iter().filter(has).count();
        let bytes_per_cell = 2 * (rasters * size_of::<f64>() + map.width(py)?) + 1;
        map.lend(py, |map| {
            check_room(map.rows() * map.cols(), bytes_per_cell)?;
            let inner =
                limits.run(py, |control| gridcleave_io::Grid::new(map, &settings.control(control)).or_raise())?;
            // The map's own were given when it was read.
            warn(py, &inner.warnings().beyond(map.warnings()))?;
            let inner = Arc::new(inner);
            Ok(Self { version: Version::new(inner.clone(), Vec::new()), inner, melting })
        })
    }

    /// What its updates come to: each cell's row, column, kind, and any cost that it was given.
    fn changes(&self) -> Vec<StoredChange> {
        let store = |(cell, kind, cost): (Cell, Kind, _)| (cell.row, cell.col, kind.to_string(), cost);
        self.version.changes().into_iter().map(store).collect()
    }

    /// The same grid with these changes, in place of its own.
    fn with_changes(&self, changes: Vec<StoredChange>) -> PyResult<Self> {
        let load = |(row, col, kind, cost): StoredChange| Ok((Cell::new(row, col), kind.parse().or_raise()?, cost));
        Ok(self.at(Version::new(self.inner.clone(), changes.into_iter().map(load).collect::<PyResult<_>>()?)))
    }

    fn rules(&self) -> String {
        self.inner.rules().to_json()
    }

    fn walls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        mask_to_array(py, self.current()?.terrain().walls())
    }

    fn solid<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        mask_to_array(py, self.current()?.terrain().solid())
    }

    /// What a route pays in each cell; NaN where it is solid.
    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let [rows, cols] = self.shape();
        check_room(rows * cols, size_of::<f64>())?;
        let (grid, mut costs) = (self.current()?, Vec::with_capacity(rows * cols));
        for row in 0..rows {
            costs.extend((0..cols).map(|col| grid.terrain().cost(Cell::new(row, col)).unwrap_or(f64::NAN)));
        }
        to_array(py, costs, [rows, cols])
    }

    /// The first row and column of the cells of the region called `name`, and the last.
    fn bounds(&self, region: Parts<'_>, name: &str) -> PyResult<[usize; 4]> {
        let cells = self.current()?.cells(&region.area(self.shape(), name)?).or_raise_about(name)?;
        let widen = |[top, left, bottom, right]: [usize; 4], Cell { row, col }| {
            [top.min(row), left.min(col), bottom.max(row), right.max(col)]
        };
        if cells.is_empty() {
            return Err(PyValueError::new_err(format!("{name} has no cell on the map")));
        }
        Ok(cells.cells().fold([usize::MAX, usize::MAX, 0, 0], widen))
    }

    fn stored_rules<'py>(&self, py: Python<'py>, option: &str) -> PyResult<Vec<Tagged<'py>>> {
        check_room(self.shape().iter().product(), size_of::<f64>())?;
        self.inner.stored_rules(option).or_raise()?.into_iter().map(|rule| tagged(py, rule)).collect()
    }

    fn stored_layers<'py>(&self, py: Python<'py>) -> PyResult<Vec<(String, Tagged<'py>)>> {
        self.inner.stored_layers().into_iter().map(|(name, layer)| Ok((name, tagged(py, layer)?))).collect()
    }
}

impl Grid {
    pub(crate) fn current(&self) -> PyResult<Arc<gridcleave_io::Grid>> {
        self.version.grid().or_raise()
    }

    /// The next version. This one stays as it is.
    pub(crate) fn updated(&self, py: Python<'_>, request: &UpdateRequest) -> PyResult<Self> {
        let (version, warnings) = self.version.updated(request).or_raise()?;
        warn(py, &warnings).map(|()| self.at(version))
    }

    fn at(&self, version: Version) -> Self {
        Self { inner: self.inner.clone(), version, melting: self.melting.clone() }
    }

    pub(crate) fn shape(&self) -> Shape {
        [self.inner.terrain().rows(), self.inner.terrain().cols()]
    }
}
