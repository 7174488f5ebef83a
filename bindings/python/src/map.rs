//! A map that was read from a file, or that stands for an array.

use std::path::PathBuf;

use gridcleave_io::geo::{GeoKeys, Georef};
use gridcleave_io::{Format, ReadOptions, Wording, read_file};
use numpy::PyArray2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::{Values, mask_to_array, samples_to_array, width};
use crate::cells::Shape;
use crate::errors::{OrRaise, parse, warn};
use crate::limits::Limits;

/// A GeoTIFF's key directory, its doubles and its text.
type Keys = (Vec<u16>, Vec<f64>, String);

#[pyclass(frozen, module = "gridcleave._native")]
pub(crate) struct Map {
    /// Without values, where `array` lends them.
    own: gridcleave_io::Map<'static>,
    array: Option<Py<PyAny>>,
    format: Option<Format>,
    nodata: Option<f64>,
    /// The file's bytes, where the values alone could not bring the map back.
    content: Option<Vec<u8>>,
}

#[pymethods]
impl Map {
    /// A map that borrows these values whenever it is used.
    #[new]
    fn new(
        shape: Shape,
        values: Option<Py<PyAny>>,
        format: Option<String>,
        nodata: Option<f64>,
        transform: Option<[f64; 6]>,
        epsg: Option<u32>,
        geo_keys: Option<Keys>,
    ) -> PyResult<Self> {
        let mut own = gridcleave_io::Map::blank(shape[0], shape[1]);
        if let Some(transform) = transform {
            let georef = Georef::new(shape[0], shape[1], transform).or_raise_about("transform")?;
            let georef = match (geo_keys, epsg) {
                (Some((directory, doubles, ascii)), _) => georef.with_geo_keys(GeoKeys { directory, doubles, ascii }),
                (None, Some(code)) => georef.with_epsg(code).or_raise_about("epsg")?,
                (None, None) => georef,
            };
            own = own.with_georef(georef).or_raise()?;
        }
        Ok(Self { own, array: values, format: parse(&format, "format")?, nodata, content: None })
    }

    #[staticmethod]
    fn read(
        py: Python<'_>,
        path: PathBuf,
        format: Option<String>,
        band: Option<usize>,
        nodata: Option<f64>,
        limits: Limits,
    ) -> PyResult<Self> {
        let options = ReadOptions::default().format(parse(&format, "format")?).band(band).nodata(nodata);
        let map = limits.run(py, |control| {
            let own = gridcleave_io::Map::read(&path, &options.control(control.clone())).or_raise()?;
            let map = Self { format: own.format(), own, array: None, nodata, content: None };
            // A pipe cannot be read twice.
            let content =
                (!map.is_raster() && path.is_file()).then(|| read_file(&path, &control)).transpose().or_raise()?;
            Ok(Self { content, ..map })
        })?;
        warn(py, &map.own.worded_warnings(Wording::Python)).map(|()| map)
    }

    /// Reads again what `content` gave, and so does not warn again.
    #[staticmethod]
    fn parse(content: Vec<u8>, format: Option<String>, nodata: Option<f64>) -> PyResult<Self> {
        let options = ReadOptions::default().format(parse(&format, "format")?).nodata(nodata);
        let own = gridcleave_io::Map::from_bytes(&content, &options).or_raise()?;
        Ok(Self { format: own.format(), own, array: None, nodata, content: Some(content) })
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.own.rows(), self.own.cols())
    }

    #[getter(format)]
    fn format_name(&self) -> Option<String> {
        self.format.map(|format| format.to_string())
    }

    #[getter]
    fn nodata(&self) -> Option<f64> {
        self.nodata
    }

    #[getter]
    fn content(&self) -> PyResult<Option<&[u8]>> {
        if self.content.is_none() && self.format.is_some() && !self.is_raster() {
            return Err(PyValueError::new_err(
                "this map came from a pipe, so it cannot be pickled; read it from a file",
            ));
        }
        Ok(self.content.as_deref())
    }

    #[getter]
    fn transform(&self) -> Option<[f64; 6]> {
        self.georef().map(Georef::transform)
    }

    #[getter]
    fn epsg(&self) -> Option<u32> {
        self.georef()?.epsg()
    }

    #[getter]
    fn geo_keys(&self) -> Option<Keys> {
        self.georef()?.geo_keys().map(|keys| (keys.directory, keys.doubles, keys.ascii))
    }

    #[getter]
    fn has_values(&self) -> bool {
        self.array.is_some() || self.format.is_some()
    }

    /// A map in the same place that borrows these values.
    fn with_values(&self, values: Py<PyAny>) -> PyResult<Self> {
        Ok(Self { array: Some(values), ..self.without_values()? })
    }

    /// A map of the same shape in the same place.
    fn without_values(&self) -> PyResult<Self> {
        let blank = gridcleave_io::Map::blank(self.own.rows(), self.own.cols());
        let own =
            self.georef().into_iter().try_fold(blank, |map, georef| map.with_georef(georef.clone())).or_raise()?;
        Ok(Self { own, array: None, format: None, nodata: self.nodata, content: None })
    }

    /// A copy of the values, and the nodata cells.
    fn values<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyArray2<bool>>)> {
        self.lend(py, |map| {
            let values = map.values().or_raise()?;
            Ok((samples_to_array(py, &values)?, mask_to_array(py, values.nodata())?))
        })
    }
}

impl Map {
    /// Calls `work` with the map, values and all.
    pub(crate) fn lend<T>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&gridcleave_io::Map<'_>) -> PyResult<T>,
    ) -> PyResult<T> {
        let Some(array) = &self.array else { return work(&self.own) };
        let values = Values::borrow(array.bind(py))?;
        let mut map = gridcleave_io::Map::from(values.raster()?).with_nodata(self.nodata);
        if let Some(format) = self.format {
            map = map.with_format(format).or_raise()?;
        }
        if let Some(georef) = self.georef() {
            map = map.with_georef(georef.clone()).or_raise()?;
        }
        work(&map)
    }

    pub(crate) fn size(&self) -> Shape {
        [self.own.rows(), self.own.cols()]
    }

    /// The bytes that each of its values takes.
    pub(crate) fn width(&self, py: Python<'_>) -> PyResult<usize> {
        match &self.array {
            Some(array) => Values::borrow(array.bind(py))?.width(),
            None if self.is_raster() => Ok(width(self.own.values().or_raise()?.samples())),
            None => Ok(usize::from(self.format.is_some())),
        }
    }

    pub(crate) fn georef(&self) -> Option<&Georef> {
        self.own.georef()
    }

    fn is_raster(&self) -> bool {
        self.format.is_some_and(Format::is_raster)
    }
}
