//! Lists of named regions, in both directions.

use std::path::PathBuf;

use gridcleave::Region;
use pyo3::prelude::*;

use crate::cells::{Cells, Parts, Shape, Shapes};

/// `Given` of `_sites.py`.
#[derive(FromPyObject)]
enum Given<'py> {
    File(PathBuf),
    Features(Shapes),
    Named(Vec<(String, Parts<'py>)>),
}

/// The sites of a request, and the field that names them.
#[derive(FromPyObject)]
pub(crate) struct Sites<'py>(Option<Given<'py>>, Option<String>);

impl Sites<'_> {
    pub(crate) fn read(&self, shape: Shape) -> PyResult<gridcleave_io::Sites> {
        let sites = match &self.0 {
            None => gridcleave_io::Sites::default(),
            Some(Given::File(path)) => gridcleave_io::Sites::file(path),
            Some(Given::Features(shapes)) => gridcleave_io::Sites::geojson(&shapes.text, shapes.crs.as_deref()),
            Some(Given::Named(sites)) => (sites.iter())
                .map(|(name, parts)| Ok((name, parts.area(shape, &format!("sites: {}", name.escape_debug()))?)))
                .collect::<PyResult<_>>()?,
        };
        Ok(self.1.iter().fold(sites, gridcleave_io::Sites::id))
    }
}

/// The sites of an answer, as its scene keeps them.
pub(crate) fn to_named_cells(sites: &[(String, Region)], shape: Shape) -> Vec<(&str, Cells)> {
    sites.iter().map(|(name, region)| (name.as_str(), Cells { region: region.clone(), shape })).collect()
}
