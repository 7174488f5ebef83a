//! A map under its settings.

use gridcleave::{Cell, Region};
use gridcleave_io::{MeltRequest, Wording};
use numpy::PyArray2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::{mask_to_array, to_array};
use crate::cells::{Cells, Parts, Shape};
use crate::errors::{OrRaise, warn};
use crate::limits::{Limits, check_room};
use crate::map::Map;
use crate::settings::{Layers, Movement};

#[pyclass(frozen, module = "gridcleave._native")]
pub(crate) struct Grid {
    pub(crate) inner: gridcleave_io::Grid,
    /// What its settings mean to a melt. They themselves may hold copies of arrays, and are not kept.
    pub(crate) melting: MeltRequest,
}

#[pymethods]
impl Grid {
    #[new]
    fn new(py: Python<'_>, map: &Map, layers: Layers<'_>, movement: Movement, limits: Limits) -> PyResult<Self> {
        let settings = layers.add_to(movement.settings()?, map)?;
        let melting = MeltRequest::default().under(&settings);
        let rasters = layers.rasters() + usize::from(movement.uses_heights());
        let bytes_per_cell = 2 * (rasters * size_of::<f64>() + map.width(py)?) + 1;
        map.lend(py, |map| {
            check_room(map.rows() * map.cols(), bytes_per_cell)?;
            let inner =
                limits.run(py, |control| gridcleave_io::Grid::new(map, &settings.control(control)).or_raise())?;
            // The map's own come first, and were given when it was read.
            warn(py, &inner.worded_warnings(Wording::Python)[map.warnings().len()..])?;
            Ok(Self { inner, melting })
        })
    }

    fn rules(&self) -> String {
        self.inner.rules().to_json()
    }

    fn walls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        mask_to_array(py, self.inner.terrain().walls())
    }

    fn solid<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        mask_to_array(py, self.inner.terrain().solid())
    }

    /// What a route pays in each cell; NaN where it is solid.
    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let [rows, cols] = self.shape();
        check_room(rows * cols, size_of::<f64>())?;
        let mut costs = Vec::with_capacity(rows * cols);
        for row in 0..rows {
            costs.extend((0..cols).map(|col| self.inner.terrain().cost(Cell::new(row, col)).unwrap_or(f64::NAN)));
        }
        to_array(py, costs, [rows, cols])
    }

    /// The first row and column of the cells of the region called `name`, and the last.
    fn bounds(&self, region: Parts<'_>, name: &str) -> PyResult<[usize; 4]> {
        let cells = self.inner.cells(&region.area(self.shape(), name)?).or_raise_about(name)?;
        let widen = |[top, left, bottom, right]: [usize; 4], Cell { row, col }| {
            [top.min(row), left.min(col), bottom.max(row), right.max(col)]
        };
        if cells.is_empty() {
            return Err(PyValueError::new_err(format!("{name} has no cell on the map")));
        }
        Ok(cells.cells().fold([usize::MAX, usize::MAX, 0, 0], widen))
    }

    fn cost_table(&self) -> Option<Vec<(String, f64)>> {
        self.inner.cost_table()
    }
}

impl Grid {
    pub(crate) fn shape(&self) -> Shape {
        [self.inner.terrain().rows(), self.inner.terrain().cols()]
    }

    pub(crate) fn cells(&self, region: &Region) -> Cells {
        Cells { region: region.clone(), shape: self.shape() }
    }
}
