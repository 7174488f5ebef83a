//! Makes a Python object of one field of an answer.

use gridcleave::{Cell, Mask};
use gridcleave_io::front::Sink;
use pyo3::prelude::*;
use serde::Serialize;

use crate::arrays::mask_to_array;
use crate::cells::cells_to_array;

pub(crate) struct Picker<'a, 'py> {
    py: Python<'py>,
    wanted: &'a str,
    picked: PyResult<Option<Bound<'py, PyAny>>>,
}

impl<'a, 'py> Picker<'a, 'py> {
    pub(crate) fn new(py: Python<'py>, wanted: &'a str) -> Self {
        Self { py, wanted, picked: Ok(None) }
    }

    pub(crate) fn picked(self) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.picked
    }

    fn pick<T>(&mut self, name: &str, make: impl FnOnce(Python<'py>) -> Option<PyResult<Bound<'py, T>>>) -> &mut Self {
        if name == self.wanted {
            self.picked = make(self.py).transpose().map(|made| made.map(Bound::into_any));
        }
        self
    }
}

impl Sink for Picker<'_, '_> {
    fn field(&mut self, name: &str, value: impl Serialize) -> &mut Self {
        self.pick(name, |py| Some(pythonize::pythonize(py, &value).map_err(PyErr::from)))
    }

    fn extra(&mut self, name: &str, value: impl Serialize) -> &mut Self {
        self.field(name, value)
    }

    fn cells(&mut self, name: &str, cells: Option<&[Cell]>) -> &mut Self {
        self.pick(name, |py| Some(cells_to_array(py, cells?)))
    }

    fn mask(&mut self, name: &str, cells: Option<&Mask>) -> &mut Self {
        self.pick(name, |py| Some(mask_to_array(py, cells?)))
    }

    fn cells_of_rows<'a>(&mut self, name: &str, key: &str, lists: impl Iterator<Item = &'a [Cell]>) -> &mut Self {
        if let (true, Ok(Some(rows))) = (name == self.wanted, &self.picked) {
            let add = |(place, cells)| rows.get_item(place)?.set_item(key, cells_to_array(self.py, cells)?);
            if let Err(error) = lists.enumerate().try_for_each(add) {
                self.picked = Err(error);
            }
        }
        self
    }
}
