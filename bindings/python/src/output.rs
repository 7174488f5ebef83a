//! Where results are written, and what lies beneath them.

use std::path::{Path, PathBuf};

use gridcleave::Cell;
use gridcleave_io::Wording;
use gridcleave_io::geo::Georef;
use gridcleave_io::output::{Destination, Job, Report};
use pyo3::prelude::*;

use crate::cells::{CellArray, Cells, Shape, from_array};
use crate::errors::{OrRaise, warn};
use crate::grid::Grid;
use crate::limits::Limits;
use crate::map::Map;

/// The bytes that were asked for in place of files.
pub(crate) type Rendered = PyResult<Vec<u8>>;

/// A file that has been checked, and is yet to be written.
#[pyclass(frozen, module = "gridcleave._native")]
pub(crate) struct Output(Destination);

#[pymethods]
impl Output {
    #[new]
    fn new(path: PathBuf, job: &str, map: &Map, inputs: Vec<PathBuf>) -> PyResult<Self> {
        let job = match job {
            "route" => Job::Route,
            "queries" => Job::Queries,
            "cut" => Job::Cut,
            "melt" => Job::Melt,
            "paths" => Job::Paths,
            "area" => Job::Area,
            "network" => Job::Network,
            _ => Job::Values,
        };
        let destination = Destination::new(path, job, &inputs).or_raise()?;
        destination.check_georef(map.georef()).or_raise().map(|()| Self(destination))
    }

    #[getter]
    fn path(&self) -> &Path {
        self.0.path()
    }

    fn is_same_file(&self, other: &Self) -> bool {
        self.0.is_same_file(&other.0)
    }
}

/// `Into` of `_output.py`: files, or the name of a format whose bytes are wanted.
#[derive(FromPyObject)]
enum Target<'py> {
    Bytes(String),
    Files(Vec<Bound<'py, Output>>),
}

/// `Canvas` of `_output.py`: what lies beneath an answer, and where it goes.
#[derive(FromPyObject)]
pub(crate) struct Canvas<'py> {
    map: Bound<'py, Map>,
    grid: Option<Bound<'py, Grid>>,
    source: Option<Bound<'py, Cells>>,
    target: Option<Bound<'py, Cells>>,
    sites: Option<Vec<(String, Bound<'py, Cells>)>>,
    into: Target<'py>,
    limits: Limits,
}

impl Canvas<'_> {
    pub(crate) fn shape(&self) -> Shape {
        self.map.get().size()
    }

    pub(crate) fn cells(&self, cells: &CellArray<'_>) -> PyResult<Vec<Cell>> {
        from_array(cells, self.shape(), "the result")
    }

    pub(crate) fn has_grid(&self) -> bool {
        self.grid.is_some()
    }

    pub(crate) fn has_picture(&self) -> bool {
        match &self.into {
            Target::Bytes(format) => format == "png",
            Target::Files(files) => files.iter().any(|file| file.get().0.is_picture()),
        }
    }

    pub(crate) fn render(self, report: Report<'_>) -> Rendered {
        let py = self.map.py();
        let [source, target] = [&self.source, &self.target].map(|end| end.as_ref().map(|cells| &cells.get().region));
        let sites = self.sites.iter().flatten().map(|(name, cells)| (name.clone(), cells.get().region.clone()));
        let sites = Vec::from_iter(sites);
        self.map.get().lend(py, |map| {
            let mut report = report.map(map).ends(source, target).sites(&sites).wording(Wording::Python);
            if let Some(grid) = &self.grid {
                report = report.grid(&grid.get().inner);
            }
            match &self.into {
                Target::Files(files) => write(py, report, files, self.limits).map(|()| Vec::new()),
                Target::Bytes(format) => {
                    self.limits.run(py, |control| encode(report.control(control), map.georef(), format))
                }
            }
        })
    }
}

fn encode(report: Report<'_>, georef: Option<&Georef>, format: &str) -> Rendered {
    match (format, georef) {
        ("png", _) => report.png().or_raise(),
        ("geojson-xy", Some(georef)) => {
            // With no CRS, positions stay in map coordinates.
            let bare = Georef::new(georef.rows(), georef.cols(), georef.transform()).or_raise()?;
            report.georef(Some(&bare)).geojson().map(String::into_bytes).or_raise()
        }
        _ => report.geojson().map(String::into_bytes).or_raise(),
    }
}

fn write(py: Python<'_>, report: Report<'_>, files: &[Bound<'_, Output>], limits: Limits) -> PyResult<()> {
    let destinations = Vec::from_iter(files.iter().map(|file| &file.get().0));
    let warnings = limits.run_writer(py, |control| {
        let report = report.control(control);
        destinations.iter().map(|destination| destination.write(&report)).collect::<Result<Vec<_>, _>>().or_raise()
    })?;
    warn(py, &warnings.concat())
}
