//! Cell lists and regions, in both directions.

use gridcleave::{Cell, Region};
use gridcleave_io::Area;
use numpy::{PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArray};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::arrays::{Values, in_rows};
use crate::limits::check_room;

/// An N×2 array of rows and columns.
pub(crate) type CellArray<'py> = PyReadonlyArray2<'py, i64>;

/// A map's rows and columns.
pub(crate) type Shape = [usize; 2];

/// `Shapes` of `_shapes.py`.
#[derive(FromPyObject)]
pub(crate) struct Shapes {
    pub(crate) text: String,
    pub(crate) crs: Option<String>,
}

/// The files that a part of a region would read.
#[pyfunction]
pub(crate) fn files_of(part: &str) -> Vec<std::path::PathBuf> {
    Area::from(part).files()
}

/// The parts that `_regions.py` made of a region.
#[derive(FromPyObject)]
pub(crate) struct Parts<'py>(Vec<Bound<'py, PyAny>>);

impl Parts<'_> {
    /// The parts, if each is text that names no file.
    pub(crate) fn texts(&self) -> Option<Vec<String>> {
        self.0.iter().map(|part| part.extract().ok().filter(|text: &String| files_of(text).is_empty())).collect()
    }

    /// Joins them. An error names the argument as `name`.
    pub(crate) fn area(&self, shape: Shape, name: &str) -> PyResult<Area> {
        let convert = |part: &Bound<'_, PyAny>| match part.cast::<PyString>() {
            Ok(text) => Ok(Area::from(text.to_str()?)),
            Err(_) if part.is_instance_of::<PyTuple>() || part.is_instance_of::<PyUntypedArray>() => {
                region(part, shape, name).map(Area::from)
            }
            Err(_) => part.extract().map(|Shapes { text, crs }| Area::geojson(text, crs.as_deref())),
        };
        self.0.iter().map(convert).collect()
    }
}

fn region(part: &Bound<'_, PyAny>, shape: Shape, name: &str) -> PyResult<Region> {
    if part.is_instance_of::<PyTuple>() {
        return Ok(Values::borrow(part)?.marked()?.into());
    }
    Ok(from_array(&part.extract()?, shape, name)?.into_iter().collect())
}

/// The cells of an array, each of which must be on the map.
pub(crate) fn from_array(cells: &CellArray<'_>, [rows, cols]: Shape, name: &str) -> PyResult<Vec<Cell>> {
    let within = |index: i64, size: usize| usize::try_from(index).ok().filter(|&index| index < size);
    let convert = |&[row, col]: &[i64; 2]| {
        within(row, rows).zip(within(col, cols)).map(Cell::from).ok_or_else(|| {
            let extent = format!("rows 0 to {} and columns 0 to {}", rows.saturating_sub(1), cols.saturating_sub(1));
            PyValueError::new_err(format!("{name}: cell {row},{col} is outside the map, which has {extent}"))
        })
    };
    let pairs = in_rows(cells)?.as_chunks().0;
    // A list that grows may move once, and a job may copy it.
    check_room(pairs.len(), 3 * size_of::<Cell>())?;
    pairs.iter().map(convert).collect()
}

pub(crate) fn cells_to_array<'py>(py: Python<'py>, cells: &[Cell]) -> PyResult<Bound<'py, PyArray2<i64>>> {
    check_room(cells.len(), size_of::<[i64; 2]>())?;
    let array = PyArray2::zeros(py, [cells.len(), 2], false);
    // SAFETY: nothing else can refer to the new array. A checked borrow would cost as much as making it.
    for (pair, cell) in unsafe { array.as_slice_mut() }?.as_chunks_mut().0.iter_mut().zip(cells) {
        *pair = [cell.row as i64, cell.col as i64];
    }
    Ok(array)
}
