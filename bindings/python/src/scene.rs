//! What jobs are asked on, and how a job's keywords become its request and its files.

use std::path::PathBuf;
use std::sync::Arc;

use gridcleave::{Cell, Control};
use gridcleave_io::front::{Given, Options, Takes};
use gridcleave_io::output::{Job, Layer, Outputs};
use gridcleave_io::{CostDistanceRequest, CutRequest, NetworkRequest, ReachRequest, RouteRequest, UpdateRequest};
use numpy::{PyArray1, PyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyInt, PyString, PyTuple};

use crate::answer::{Answer, Found};
use crate::cells::{cells_to_array, from_array};
use crate::errors::{OrRaise, warn};
use crate::grid::Grid;
use crate::limits::Limits;
use crate::map::Map;
use crate::options::{declared, given, word};

/// A map, any grid of it, the limits of its jobs, and the files that went into it.
#[pyclass(frozen, module = "gridcleave._native")]
pub(crate) struct Scene {
    #[pyo3(get)]
    pub(crate) map: Py<Map>,
    #[pyo3(get)]
    pub(crate) grid: Option<Py<Grid>>,
    pub(crate) limits: Limits,
    pub(crate) inputs: Vec<PathBuf>,
    /// `plain` of `_keywords.py`.
    plain: Py<PyAny>,
}

type Keywords<'a, 'py> = &'a Bound<'py, PyDict>;

fn is_given(keywords: Keywords<'_, '_>, name: &str) -> PyResult<bool> {
    Ok(keywords.get_item(name)?.is_some_and(|value| !value.is_none()))
}
type CellsAndCosts<'py> = (Bound<'py, PyArray2<i64>>, Bound<'py, PyArray1<f64>>);

#[pymethods]
impl Scene {
    #[new]
    fn new(map: Py<Map>, grid: Option<Py<Grid>>, limits: Limits, inputs: Vec<PathBuf>, plain: Py<PyAny>) -> Self {
        Self { map, grid, limits, inputs, plain }
    }

    fn route(this: &Bound<'_, Self>, keywords: Keywords<'_, '_>) -> PyResult<Answer> {
        let (mut call, request) = Call::new(this, keywords, RouteRequest::default(), Job::Route)?;
        call.limits.is_slight = this.get().map.get().size().iter().product::<usize>() <= 1 << 14;
        call.on_grid(|grid, control| grid.route(&request.control(control)).map(Found::Route))
    }

    /// `queries` is a file, or the start and the end of each query, one after the other.
    fn routes(
        this: &Bound<'_, Self>,
        keywords: Keywords<'_, '_>,
        queries: &Bound<'_, PyAny>,
        paths: bool,
    ) -> PyResult<Answer> {
        let (scene, file) = (this.get(), queries.extract::<PathBuf>().ok());
        let mut call = Call::empty(this);
        call.inputs.extend(file.iter().flat_map(std::path::absolute));
        let request = call.read(keywords, RouteRequest::default(), if paths { Job::Paths } else { Job::Queries })?;
        let pairs = match file {
            Some(path) => scene.read_queries(this.py(), &path)?,
            None => {
                let ends = from_array(&queries.extract()?, scene.map.get().size(), "queries")?;
                ends.as_chunks().0.iter().map(|&[start, end]| (start, end)).collect()
            }
        };
        call.on_grid(|grid, control| grid.routes(&pairs, &request.control(control)).map(Found::Routes))
    }

    fn connects(this: &Bound<'_, Self>, keywords: Keywords<'_, '_>) -> PyResult<bool> {
        let (call, request) = Call::new(this, keywords, RouteRequest::default(), Job::Route)?;
        let grid = this.get().built()?;
        call.limits.run(this.py(), |control| grid.connects(&request.control(control)).or_raise())
    }

    /// The scene after an update.
    fn update(this: &Bound<'_, Self>, keywords: Keywords<'_, '_>) -> PyResult<Self> {
        let (py, scene) = (this.py(), this.get());
        let (call, request) = Call::new(this, keywords, UpdateRequest::default(), Job::Route)?;
        let grid = Py::new(py, scene.grid()?.updated(py, &request)?)?;
        let mut inputs = scene.inputs.clone();
        inputs.extend(call.inputs.into_iter().filter(|file| !scene.inputs.contains(file)));
        Ok(Self::new(scene.map.clone_ref(py), Some(grid), call.limits, inputs, scene.plain.clone_ref(py)))
    }

    fn reachable<'py>(this: &Bound<'py, Self>, keywords: Keywords<'_, 'py>) -> PyResult<CellsAndCosts<'py>> {
        let (call, request) = Call::new(this, keywords, ReachRequest::default(), Job::Route)?;
        let (py, grid) = (this.py(), this.get().built()?);
        let reached = call.limits.run(py, |control| grid.reachable(&request.control(control)).or_raise())?;
        warn(py, &reached.warnings)?;
        Ok((cells_to_array(py, &reached.cells)?, PyArray1::from_vec(py, reached.costs)))
    }

    fn cost_distance(this: &Bound<'_, Self>, keywords: Keywords<'_, '_>) -> PyResult<Answer> {
        let job = if is_given(keywords, "levels")? { Job::Levels } else { Job::Area };
        let (call, request) = Call::new(this, keywords, CostDistanceRequest::default(), job)?;
        call.on_grid(|grid, control| grid.cost_distance(&request.control(control)).map(Found::CostDistance))
    }

    fn network(this: &Bound<'_, Self>, keywords: Keywords<'_, '_>) -> PyResult<Answer> {
        let (call, request) = Call::new(this, keywords, NetworkRequest::default(), Job::Network)?;
        call.on_grid(|grid, control| grid.network(&request.control(control)).map(Box::new).map(Found::Network))
    }

    fn cut(this: &Bound<'_, Self>, keywords: Keywords<'_, '_>) -> PyResult<Answer> {
        let (call, request) = Call::new(this, keywords, CutRequest::default(), Job::Cut)?;
        call.on_grid(|grid, control| grid.cut(&request.control(control)).map(Box::new).map(Found::Cut))
    }

    fn melt(this: &Bound<'_, Self>, keywords: Keywords<'_, '_>) -> PyResult<Answer> {
        let (py, scene) = (this.py(), this.get());
        let under = scene.grid.as_ref().map(|grid| grid.get().melting.clone()).unwrap_or_default();
        // A caller who watches or limits the job expects all of it to happen now.
        let is_lazy = !(is_given(keywords, "progress")? || is_given(keywords, "max_memory")?);
        let (call, request) = Call::new(this, keywords, under.lazy(is_lazy), Job::Melt)?;
        let melt = |map: &gridcleave_io::Map<'_>| {
            call.limits.run(py, |control| map.melt(&request.control(control)).or_raise())
        };
        let answer = scene.map.get().lend(py, melt)?;
        call.finish(Found::Melt(Box::new(answer)))
    }

    /// An answer on this scene, from its stored form.
    fn load(this: &Bound<'_, Self>, stored: &Bound<'_, PyAny>) -> PyResult<Answer> {
        Ok(Answer { found: pythonize::depythonize(stored)?, scene: this.clone().unbind(), inputs: Vec::new() })
    }
}

impl Scene {
    pub(crate) fn built(&self) -> PyResult<Arc<gridcleave_io::Grid>> {
        self.grid()?.current()
    }

    fn grid(&self) -> PyResult<&Grid> {
        self.grid.as_ref().map(Py::get).ok_or_else(|| PyValueError::new_err("this answer has no grid"))
    }

    fn read_queries(&self, py: Python<'_>, path: &std::path::Path) -> PyResult<Vec<(Cell, Cell)>> {
        let grid = self.built()?;
        let queries = self
            .limits
            .run(py, |control| grid.read_queries(path, &control).or_raise_about(&path.display().to_string()))?;
        warn(py, &queries.warnings).map(|()| queries.pairs)
    }
}

/// One job: its limits, the files that it reads beside the scene's, and those that it writes.
struct Call<'a, 'py> {
    scene: &'a Bound<'py, Scene>,
    limits: Limits,
    inputs: Vec<PathBuf>,
    outputs: Outputs,
}

impl<'a, 'py> Call<'a, 'py> {
    fn empty(scene: &'a Bound<'py, Scene>) -> Self {
        Self { scene, limits: scene.get().limits.quiet(), inputs: Vec::new(), outputs: Outputs::default() }
    }

    fn new<T: Options>(
        scene: &'a Bound<'py, Scene>,
        keywords: Keywords<'_, 'py>,
        base: T,
        job: Job,
    ) -> PyResult<(Self, T)> {
        let mut call = Self::empty(scene);
        call.read(keywords, base, job).map(|request| (call, request))
    }

    /// Adds a method's own `locals()` to the request, and checks the files that they name.
    fn read<T: Options>(&mut self, keywords: Keywords<'_, 'py>, mut request: T, job: Job) -> PyResult<T> {
        let mut files = Vec::new();
        for (name, value) in keywords.iter().filter(|(_, value)| !value.is_none()) {
            match name.cast::<PyString>()?.to_str()? {
                "self" => {}
                "max_memory" => self.limits.max_memory = Some(crate::limits::parse_memory(value.str()?.to_str()?)?),
                "threads" => self.limits.threads = self.plain("count", "threads", &value)?.extract()?,
                "progress" => self.limits.progress = Some(self.plain("function", "progress", &value)?.unbind()),
                "out" => files.push((None, value)),
                name => {
                    let option = declared::<T>(name)?;
                    let given = match self.at_once(option.takes, &value) {
                        Some(given) => given,
                        None if option.takes == Takes::Layer => {
                            files.push((Some(name.parse::<Layer>().or_raise()?), value.clone()));
                            Given::Switch(value.is_truthy()?)
                        }
                        None => {
                            let plain = self.plain(word(option.takes), name, &value)?;
                            given(option, &plain, self.scene.get().map.get().size())?
                        }
                    };
                    request.set(name, given).or_raise()?;
                }
            }
        }
        self.inputs.extend(request.files().iter().flat_map(std::path::absolute));
        if !files.is_empty() {
            self.outputs = Outputs::new([&self.scene.get().inputs[..], &self.inputs].concat());
        }
        for (layer, names) in files {
            let paths: Vec<PathBuf> = self.plain("files", "out", &names)?.extract()?;
            paths.into_iter().try_for_each(|path| self.outputs.add(path, job, layer)).or_raise()?;
        }
        self.outputs.check_georef(self.scene.get().map.get().georef()).or_raise().map(|()| request)
    }

    /// The commonest values, which need no call into Python: a switch, a count, and a cell of the map.
    fn at_once(&self, takes: Takes, value: &Bound<'_, PyAny>) -> Option<Given> {
        let count = |value: &Bound<'_, PyAny>| value.cast_exact::<PyInt>().ok()?.extract::<u32>().ok();
        match takes {
            Takes::Switch | Takes::Layer => Some(Given::Switch(value.cast::<PyBool>().ok()?.is_true())),
            Takes::Count | Takes::Budget => Some(Given::Number(count(value)?.into())),
            Takes::Region => {
                let pair = value.cast_exact::<PyTuple>().ok().filter(|pair| pair.len() == 2)?;
                let index = |place| Some(count(&pair.get_item(place).ok()?)? as usize);
                let ([rows, cols], cell) = (self.scene.get().map.get().size(), Cell::new(index(0)?, index(1)?));
                (cell.row < rows && cell.col < cols).then(|| Given::Area(cell.into()))
            }
            _ => None,
        }
    }

    fn plain(&self, takes: &str, name: &str, value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let scene = self.scene.get();
        scene.plain.bind(value.py()).call1((takes, name, value, &scene.map))
    }

    fn on_grid(
        self,
        job: impl FnOnce(&gridcleave_io::Grid, Control) -> gridcleave_io::Result<Found> + Send,
    ) -> PyResult<Answer> {
        let grid = self.scene.get().built()?;
        let found = self.limits.run(self.scene.py(), |control| job(&grid, control).or_raise())?;
        self.finish(found)
    }

    fn finish(self, found: Found) -> PyResult<Answer> {
        let py = self.scene.py();
        warn(py, &found.question().warnings)?;
        let answer = Answer { found, scene: self.scene.clone().unbind(), inputs: self.inputs };
        if !self.outputs.is_empty() {
            answer.write(py, &self.outputs, None, &self.limits.quiet())?;
        }
        Ok(answer)
    }
}
