//! What every answer has.

use gridcleave::{Raster, Region, Samples};
use serde::{Deserialize, Serialize};

use super::stored::{Array, Stored};
use crate::map::{Rules, Scope};
use crate::support::json::Fields;
use crate::support::{Result, Warnings};

/// The question as it was understood: its regions as cells, the rules that were used, and any warnings.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Question {
    /// The map's rows.
    pub rows: usize,
    /// The map's columns.
    pub cols: usize,
    /// The source's cells, if it had any.
    pub source: Option<Region>,
    /// The target's cells, if it had any. The outside has none.
    pub target: Option<Region>,
    /// The cells that a cut protects.
    pub protected: Option<Region>,
    /// The name and the cells of each site.
    pub sites: Vec<(String, Region)>,
    /// The rules that were used.
    pub rules: Rules,
    /// What a user should know about it. The map and the grid have warnings of their own.
    pub warnings: Warnings,
}

impl Question {
    pub(super) fn new(scope: Scope<'_>, rules: Rules) -> Self {
        let rules = rules.optional("snap", scope.snap);
        let (rows, cols, warnings) = (scope.map.rows, scope.map.cols, scope.warnings);
        Self { rows, cols, source: None, target: None, protected: None, sites: Vec::new(), rules, warnings }
    }

    /// The name of the site at this place in the list.
    pub fn name(&self, site: usize) -> &str {
        &self.sites[site].0
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.sites.iter().map(|(name, _)| name.as_str())
    }
}

/// What the fronts and the writers need of any job's answer, beside its fields.
pub trait Answer: Fields {
    /// What was asked.
    fn question(&self) -> &Question;

    /// Those of its rasters that were asked for, by their names. Each goes row after row, with NaN for nodata.
    fn rasters(&self) -> Vec<(&'static str, Samples<'_>)> {
        Vec::new()
    }
}

/// The numbers of a raster of times or depths.
pub(super) fn lent<'a>(raster: &'a Raster<'_>) -> Samples<'a> {
    match raster.samples() {
        Samples::F32(numbers) => numbers[..].into(),
        Samples::F64(numbers) => numbers[..].into(),
        _ => raster.to_f64().into(),
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredQuestion {
    shape: (usize, usize),
    source: Option<Array>,
    target: Option<Array>,
    protected: Option<Array>,
    sites: Vec<(String, Array)>,
    rules: Rules,
}

impl Stored for Question {
    type Form = StoredQuestion;

    fn store(&self) -> StoredQuestion {
        let store = |region: &Region| Array::of_region(region, self.rows, self.cols);
        StoredQuestion {
            shape: (self.rows, self.cols),
            source: self.source.as_ref().map(store),
            target: self.target.as_ref().map(store),
            protected: self.protected.as_ref().map(store),
            sites: self.sites.iter().map(|(name, cells)| (name.clone(), store(cells))).collect(),
            rules: self.rules.clone(),
        }
    }

    fn load(form: StoredQuestion) -> Result<Self> {
        let load = |region: Option<Array>| region.map(Array::into_region).transpose();
        let sites = form.sites.into_iter().map(|(name, cells)| Ok((name, cells.into_region()?)));
        Ok(Self {
            rows: form.shape.0,
            cols: form.shape.1,
            source: load(form.source)?,
            target: load(form.target)?,
            protected: load(form.protected)?,
            sites: sites.collect::<Result<_>>()?,
            rules: form.rules,
            warnings: Warnings::default(),
        })
    }
}
