//! The Rust answer that a result holds. A field or a raster becomes a Python object only when it is read.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use gridcleave::{ProofPath, Samples};
use gridcleave_io::front::{Answer as _, Fields, check_time};
use gridcleave_io::output::{Column, Layer, Outputs, Report};
use gridcleave_io::{
    CostDistanceAnswer, CutAnswer, MeltAnswer, NetworkAnswer, Query, Question, RouteAnswer, RoutesAnswer,
};
use numpy::ndarray::ArrayView2;
use numpy::{PyArray1, PyArray2};
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::{Deserialize, Serialize};

use crate::arrays::{copy_to_array, records, samples_to_array, to_array, widened};
use crate::cells::{CellArray, Shape, cells_to_array, from_array};
use crate::errors::{OrRaise, parse, warn};
use crate::limits::{Limits, check_room};
use crate::picker::Picker;
use crate::scene::Scene;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(clippy::large_enum_variant, reason = "a route is asked for too often to be boxed")]
pub(crate) enum Found {
    Route(RouteAnswer),
    Routes(RoutesAnswer),
    CostDistance(CostDistanceAnswer),
    Network(Box<NetworkAnswer>),
    Cut(Box<CutAnswer>),
    Melt(Box<MeltAnswer>),
}

/// Evaluates the body with the answer, whatever its job.
macro_rules! with_answer {
    ($found:expr, $answer:ident => $body:expr) => {
        match $found {
            Found::Route($answer) => $body,
            Found::Routes($answer) => $body,
            Found::CostDistance($answer) => $body,
            Found::Network($answer) => $body,
            Found::Cut($answer) => $body,
            Found::Melt($answer) => $body,
        }
    };
}

/// The answer, which must be of this job.
macro_rules! of_job {
    ($answer:expr, $job:ident) => {
        match &$answer.found {
            Found::$job(answer) => answer,
            _ => return Err(PyTypeError::new_err("this is another job's answer")),
        }
    };
}

impl Found {
    pub(crate) fn question(&self) -> &Question {
        with_answer!(self, answer => &answer.question)
    }
}

#[pyclass(frozen, module = "gridcleave._native")]
pub(crate) struct Answer {
    pub(crate) found: Found,
    #[pyo3(get)]
    pub(crate) scene: Py<Scene>,
    /// The files that the question read, beside the scene's.
    pub(crate) inputs: Vec<PathBuf>,
}

type Any<'py> = Bound<'py, PyAny>;
type Stored<'py> = (Any<'py>, Option<u64>, Option<usize>, Vec<PathBuf>);

#[pymethods]
impl Answer {
    /// A field, or else `absent`.
    #[pyo3(signature = (name, absent = None))]
    fn get<'py>(&self, py: Python<'py>, name: &str, absent: Option<Any<'py>>) -> PyResult<Option<Any<'py>>> {
        self.complete(py)?;
        let mut picker = Picker::new(py, name);
        with_answer!(&self.found, answer => answer.fields(&mut picker));
        Ok(picker.picked()?.or(absent))
    }

    /// A copy of a raster, if it was asked for. Times and depths become doubles.
    fn raster<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Option<Any<'py>>> {
        let rasters = with_answer!(&self.found, answer => answer.rasters());
        let copy = |(_, numbers): (_, Samples<'_>)| match numbers {
            Samples::F32(singles) => {
                check_room(singles.len(), size_of::<f64>())?;
                let doubles = self.scene.get().limits.run(py, |control| widened(&singles, &control).or_raise())?;
                Ok(to_array(py, doubles, self.shape())?.into_any())
            }
            numbers => samples_to_array(py, &numbers, self.shape()),
        };
        rasters.into_iter().find(|&(own, _)| own == name).map(copy).transpose()
    }

    fn raster_names(&self) -> Vec<&'static str> {
        with_answer!(&self.found, answer => answer.rasters()).into_iter().map(|(name, _)| name).collect()
    }

    fn rules(&self) -> String {
        self.found.question().rules.to_json()
    }

    /// What a pickle holds of it: the answer, its limits, and the files that went into it.
    fn stored<'py>(&self, py: Python<'py>) -> PyResult<Stored<'py>> {
        self.complete(py)?;
        let Limits { max_memory, threads, .. } = self.scene.get().limits;
        let rows = if let Found::Melt(answer) = &self.found { answer.melt.lineage().len() } else { 0 };
        // Each array is made in Rust, and then copied.
        let rasters = with_answer!(&self.found, answer => answer.rasters()).len();
        check_room(self.shape()[0] * self.shape()[1] * rasters + 13 * rows, 3 * size_of::<f64>())?;
        Ok((pythonize::pythonize(py, &self.found)?, max_memory, threads, self.all_inputs()))
    }

    fn save(&self, py: Python<'_>, path: PathBuf, layer: Option<String>, at: Option<f64>) -> PyResult<()> {
        let mut outputs = Outputs::new(self.all_inputs());
        let job = self.with_report(py, None, |report| Ok(report.job()))?;
        outputs.add(path, job, parse(&layer, "layer")?).or_raise()?;
        self.write(py, &outputs, at, &self.scene.get().limits)
    }

    /// The bytes of "png" or of "geojson".
    fn encode(&self, py: Python<'_>, format: &str) -> PyResult<Vec<u8>> {
        self.render(py, None, None, |report| if format == "png" { report.png() } else { report.geojson() })
    }

    /// The features in the map's own coordinates: the points' places among them, x, y and fields; and GeoJSON of the rest.
    fn columns<'py>(&self, py: Python<'py>, layer: Option<String>, at: Option<f64>) -> PyResult<Any<'py>> {
        let (points, others) = self.render(py, parse(&layer, "layer")?, at, |report| report.columns())?;
        let fields = PyDict::new(py);
        for (name, column) in points.columns {
            match column {
                Column::Numbers(numbers) => fields.set_item(name, PyArray1::from_vec(py, numbers))?,
                Column::Texts(texts) => fields.set_item(name, texts)?,
            }
        }
        let [x, y] = [points.x, points.y].map(|numbers| PyArray1::from_vec(py, numbers));
        Ok((PyArray1::from_vec(py, points.places), x, y, fields, others).into_pyobject(py)?.into_any())
    }

    /// One of a batch of routes.
    fn route(&self, py: Python<'_>, place: usize) -> PyResult<Self> {
        let route = of_job!(self, Routes).get(place).ok_or_else(|| PyIndexError::new_err("there is no such query"))?;
        Ok(self.with(py, Found::Route(route)))
    }

    /// The start and the end of each query of a batch.
    fn queries<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let ends = |Query { from, to, .. }: &Query| [from.row, from.col, to.row, to.col].map(|index| index as i64);
        records(py, of_job!(self, Routes).queries.iter().map(ends))
    }

    /// A network's costs, which a tree has yet to search for.
    fn matrix<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let network = of_job!(self, Network);
        let costs = self.scene.get().limits.run(py, |control| network.costs_under(&control).or_raise())?;
        let shape = [costs.len(), costs.first().map_or(0, Vec::len)];
        check_room(shape[0] * shape[1], size_of::<f64>())?;
        to_array(py, costs.concat(), shape)
    }

    fn query_costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let cost = |query: &Query| query.route.as_ref().map_or(f64::NAN, |route| route.cost().unwrap_or(f64::INFINITY));
        Ok(PyArray1::from_iter(py, of_job!(self, Routes).queries.iter().map(cost)))
    }

    /// A cost distance's costs, with no copy, which would take as long as a third of the search.
    fn costs<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let costs = &of_job!(this.get(), CostDistance).costs;
        let Ok(view) = ArrayView2::from_shape(this.get().shape(), costs) else {
            return copy_to_array(this.py(), costs, this.get().shape());
        };
        // SAFETY: the array keeps the answer alive, and a frozen answer never moves or frees its costs. Any bits that
        // Python may write there are a valid `f64`, and no index is worked out from them.
        Ok(unsafe { PyArray2::borrow_from_array(&view, this.clone().into_any()) })
    }

    /// A cost distance again, with its allocation, directions and paths.
    fn traced(&self, py: Python<'_>) -> PyResult<Self> {
        let (distance, scene) = (of_job!(self, CostDistance), self.scene.get());
        let grid = scene.built()?;
        let traced = scene.limits.run(py, |control| grid.traced(distance, &control).or_raise())?;
        Ok(self.with(py, Found::CostDistance(traced)))
    }

    fn path<'py>(&self, py: Python<'py>, cell: CellArray<'_>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let distance = of_job!(self, CostDistance);
        let path = from_array(&cell, self.shape(), "cell")?.first().and_then(|&cell| distance.path(cell));
        cells_to_array(py, &path.unwrap_or_default())
    }

    fn proof_paths(&self, py: Python<'_>) -> PyResult<Option<ProofPaths>> {
        let cut = of_job!(self, Cut);
        Ok(py.detach(|| cut.proof_paths()).map(|paths| ProofPaths(Mutex::new(paths))))
    }

    /// The words of records with the type `TIMELINE` of `_story.py`.
    fn timeline<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        self.complete(py)?;
        records(py, of_job!(self, Melt).timeline_words())
    }

    /// The words of records with the type `LINEAGE` of `_story.py`.
    fn lineage<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        self.complete(py)?;
        records(py, of_job!(self, Melt).lineage_words())
    }

    fn pieces_at<'py>(&self, py: Python<'py>, time: f64) -> PyResult<Bound<'py, PyArray2<u32>>> {
        let melt = &of_job!(self, Melt).melt;
        check_time(melt.rule(), time).or_raise_about("t")?;
        to_array(
            py,
            self.scene.get().limits.run(py, |control| melt.pieces_at(time, &control).or_raise())?,
            self.shape(),
        )
    }
}

impl Answer {
    /// Makes the merge tree of a melt that has put it off, under the job's limits.
    fn complete(&self, py: Python<'_>) -> PyResult<()> {
        let Found::Melt(answer) = &self.found else { return Ok(()) };
        let melt = &answer.melt;
        self.scene.get().limits.run(py, |control| melt.make_tree(&control).or_raise())
    }

    fn shape(&self) -> Shape {
        [self.found.question().rows, self.found.question().cols]
    }

    fn with(&self, py: Python<'_>, found: Found) -> Self {
        Self { found, scene: self.scene.clone_ref(py), inputs: self.inputs.clone() }
    }

    fn all_inputs(&self) -> Vec<PathBuf> {
        [&self.scene.get().inputs[..], &self.inputs].concat()
    }

    fn with_report<T>(
        &self,
        py: Python<'_>,
        at: Option<f64>,
        work: impl FnOnce(Report<'_>) -> PyResult<T>,
    ) -> PyResult<T> {
        self.complete(py)?;
        let scene = self.scene.get();
        let built = scene.built();
        let grid = || built.as_deref().map_err(|error| error.clone_ref(py));
        scene.map.get().lend(py, |map| {
            let report = match &self.found {
                Found::Routes(routes) if !routes.has_paths() => routes.table(map),
                Found::Routes(routes) => routes.report(grid()?),
                Found::Route(route) => route.report(grid()?),
                Found::CostDistance(distance) => distance.report(grid()?),
                Found::Network(network) => network.report(grid()?),
                Found::Cut(cut) => cut.report(grid()?),
                Found::Melt(answer) => {
                    at.into_iter().try_for_each(|time| check_time(answer.melt.rule(), time)).or_raise_about("at")?;
                    answer.report(map).at(at)
                }
            };
            work(report.over(map))
        })
    }

    fn render<T: Send>(
        &self,
        py: Python<'_>,
        layer: Option<Layer>,
        at: Option<f64>,
        render: impl FnOnce(Report<'_>) -> gridcleave_io::Result<T> + Send,
    ) -> PyResult<T> {
        self.with_report(py, at, |report| {
            let layer = |control| layer.into_iter().try_fold(report.control(control), Report::layer);
            self.scene.get().limits.run(py, |control| layer(control).and_then(render).or_raise())
        })
    }

    pub(crate) fn write(&self, py: Python<'_>, outputs: &Outputs, at: Option<f64>, limits: &Limits) -> PyResult<()> {
        let write =
            |report: Report<'_>| limits.run_writer(py, |control| outputs.write(&report.control(control)).or_raise());
        warn(py, &self.with_report(py, at, write)?)
    }
}

#[pyclass(module = "gridcleave._native")]
struct ProofPaths(Mutex<Box<dyn Iterator<Item = ProofPath> + Send>>);

#[pymethods]
impl ProofPaths {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<(f64, Bound<'py, PyArray2<i64>>)>> {
        py.check_signals()?;
        let part = self.0.get_mut().unwrap_or_else(PoisonError::into_inner).next();
        part.map(|part| Ok((part.amount, cells_to_array(py, &part.path)?))).transpose()
    }
}
