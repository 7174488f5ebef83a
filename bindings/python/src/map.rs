//! A map that was read from a file, or that stands for an array.

use std::path::PathBuf;
use std::sync::Arc;

use gridcleave::MAX_CELLS;
use gridcleave_io::front::read_file;
use gridcleave_io::geo::{GeoKeys, Georef};
use gridcleave_io::{Area, Format, ReadOptions};
use numpy::{PyArray1, PyArray2};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{Values, mask_to_array, samples_to_array, width};
use crate::cells::{Parts, Shape};
use crate::errors::{OrRaise, parse, warn};
use crate::limits::Limits;

/// A GeoTIFF's key directory, its doubles and its text.
type Keys = (Vec<u16>, Vec<f64>, String);

/// `Place` of `_maps.py`: a transform; a CRS as text, as a code or as keys; coordinates; the values' unit; and
/// whether its plane stands for the ground.
#[derive(FromPyObject)]
struct Place([f64; 6], Option<String>, Option<u32>, Option<Keys>, Option<Py<PyAny>>, Option<String>, bool);

impl Place {
    fn georef(&self, [rows, cols]: Shape) -> PyResult<Georef> {
        let georef = Georef::new(rows, cols, self.0).or_raise_about("transform")?.keeping_plane(self.6);
        match self {
            Self(_, _, _, Some(keys), ..) => {
                let (directory, doubles, ascii) = keys.clone();
                Ok(georef.with_geo_keys(GeoKeys { directory, doubles, ascii }))
            }
            Self(_, _, Some(code), ..) => georef.with_epsg(*code).or_raise_about("epsg"),
            Self(_, Some(crs), ..) => georef.with_crs(crs).or_raise_about("crs"),
            _ => Ok(georef),
        }
    }
}

#[pyclass(frozen, module = "gridcleave._native")]
pub(crate) struct Map {
    /// Without values, where `array` lends them.
    own: gridcleave_io::Map<'static>,
    array: Option<Py<PyAny>>,
    format: Option<Format>,
    pub(crate) nodata: Option<f64>,
    /// The file's bytes and its window, where the values alone could not bring the map back.
    origin: Option<(Vec<u8>, Vec<String>)>,
    /// `Axes` of `_xarray.py`, where they are not to be worked out from the transform.
    axes: Option<Arc<Py<PyAny>>>,
}

#[pymethods]
impl Map {
    /// A map that borrows these values whenever it is used.
    #[new]
    fn new(shape: Shape, values: Option<Py<PyAny>>, format: Option<String>, nodata: Option<f64>) -> PyResult<Self> {
        let own = gridcleave_io::Map::blank(shape[0], shape[1]);
        Ok(Self { own, array: values, format: parse(&format, "format")?, nodata, origin: None, axes: None })
    }

    #[staticmethod]
    fn read(py: Python<'_>, paths: Vec<PathBuf>, reading: &Bound<'_, PyDict>, limits: Limits) -> PyResult<Self> {
        let options: ReadOptions = crate::options::read(reading, [MAX_CELLS; 2])?;
        let nodata = reading.as_any().get_item("nodata")?.extract()?;
        let window = reading.as_any().get_item("window")?.extract::<Parts<'_>>()?.texts();
        let map = limits.run(py, |control| {
            let own = gridcleave_io::Map::read_tiles(&paths, &options.control(control.clone())).or_raise()?;
            let origin = match (&paths[..], window) {
                // A pipe cannot be read twice.
                ([path], Some(window)) if !own.format().is_some_and(Format::is_raster) && path.is_file() => {
                    Some((read_file(path, &control).or_raise()?, window))
                }
                _ => None,
            };
            Ok(Self { format: own.format(), own, array: None, nodata, origin, axes: None })
        })?;
        warn(py, map.own.warnings()).map(|()| map)
    }

    /// Reads again what `content` gave, and so does not warn again.
    #[staticmethod]
    fn parse(content: Vec<u8>, format: Option<String>, nodata: Option<f64>, window: Vec<String>) -> PyResult<Self> {
        let options = ReadOptions::default().format(parse(&format, "format")?).nodata(nodata);
        let own =
            gridcleave_io::Map::from_bytes(&content, &options.window(Area::from_iter(window.clone()))).or_raise()?;
        Ok(Self { format: own.format(), own, array: None, nodata, origin: Some((content, window)), axes: None })
    }

    /// The same map, in this place.
    fn placed(&self, py: Python<'_>, place: Option<Place>) -> PyResult<Self> {
        let georef = place.as_ref().map(|place| place.georef(self.size())).transpose()?;
        let (axes, unit) = place.map(|place| (place.4, place.5)).unwrap_or_default();
        let own = georef.into_iter().try_fold(self.own.clone(), gridcleave_io::Map::with_georef).or_raise()?;
        Ok(Self {
            own: unit.iter().fold(own, |own, unit| own.with_unit(unit)),
            axes: axes.map(Arc::new),
            array: self.array.as_ref().map(|array| array.clone_ref(py)),
            origin: self.origin.clone(),
            ..*self
        })
    }

    /// Its values other than 0 on another map's grid, as a region's file is laid there; `None` if it is on that grid.
    /// An error calls it `name`.
    fn laid_on(&self, py: Python<'_>, map: &Self, name: &str) -> PyResult<Option<Self>> {
        let laid = self.lend(py, |own| own.laid_on(&map.own).or_raise_about(name))?;
        Ok(laid.map(Self::of))
    }

    #[getter]
    fn axes(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        if let Some(axes) = &self.axes {
            return Ok(axes.clone_ref(py));
        }
        let named =
            |[rows, cols]: [Vec<f64>; 2]| [("y", PyArray1::from_vec(py, rows)), ("x", PyArray1::from_vec(py, cols))];
        self.georef().and_then(Georef::axes).map(named).into_py_any(py)
    }

    #[getter]
    fn keeps_plane(&self) -> bool {
        self.georef().is_some_and(Georef::keeps_plane)
    }

    #[getter]
    fn unit(&self) -> Option<String> {
        self.own.unit().map(|metres| metres.to_string())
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
        let is_lost = |(_, window): &(_, Vec<String>)| !window.is_empty() && self.georef().is_some();
        if self.format.is_some() && !self.is_raster() && self.origin.as_ref().is_none_or(is_lost) {
            let fault =
                "a map of symbols or a picture cannot be pickled if it came from a pipe, tiles or such a window";
            return Err(PyValueError::new_err(format!("{fault}; read it from a file of its own")));
        }
        Ok(self.origin.as_ref().map(|(content, _)| &content[..]))
    }

    #[getter]
    fn window(&self) -> Vec<String> {
        self.origin.as_ref().map(|(_, window)| window.clone()).unwrap_or_default()
    }

    #[getter]
    fn crs(&self) -> Option<String> {
        self.georef()?.crs()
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
        self.array.is_some() || self.own.bytes() > 0 || self.own.bytes() > 0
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
        Ok(Self { own, array: None, format: None, nodata: self.nodata, axes: self.axes.clone(), origin: None })
    }

    /// A copy of the values, and the nodata cells.
    fn values<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyArray2<bool>>)> {
        self.lend(py, |map| {
            let values = map.values().or_raise()?;
            Ok((samples_to_array(py, values.samples(), self.size())?, mask_to_array(py, values.nodata())?))
        })
    }
}

impl Map {
    pub(crate) fn of(own: gridcleave_io::Map<'static>) -> Self {
        Self { own, array: None, format: None, nodata: None, origin: None, axes: None }
    }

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
        work(&self.unit().iter().fold(map, |map, unit| map.with_unit(unit)))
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
