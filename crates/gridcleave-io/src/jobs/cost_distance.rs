//! The least cost between a source and every cell, and what follows from it.

use gridcleave::{Breaches, Cell, Control, CostDistance, CostDistanceOptions, Origin, Samples};
use serde::{Deserialize, Serialize};

use super::{Answer, End, Question, named_by, stored};
use crate::map::{Area, Grid, Sites, options};
use crate::support::json::{Fields, List, Object, Sink, json_methods};
use crate::support::macros::given;
use crate::support::{Error, Flag, Result};

options! {
    /// What to ask of [`Grid::cost_distance`].
    pub struct CostDistanceRequest {
        /// The source.
        source: Area = "a text map's S and K";
        /// Named places to measure from: a file of shapes or points, or a raster of numbered areas.
        sites: Sites;
        /// The field that names each site.
        id: Option<String> = "name, else id" => value("FIELD").needs_files().rare();
        /// How many walls each way may enter: a number, or any.
        breaches: Option<Breaches> = "0" => value("N|any");
        /// Let one breach cover up to N walls in a row, as a bridge does.
        span: Option<usize> = "1" => rare();
        /// Measure the way from each cell to the source, as a flow field needs.
        to_source: bool;
        /// Leave more expensive cells unreached; their outline is then an isochrone.
        max_cost: Option<f64> => value("C");
        /// Which site serves each cell.
        allocation: bool => layer();
        /// Each cell's next step on the source's side, from 1 for east, clockwise.
        directions: bool => layer();
        /// Keep what the path of any cell needs, under any budget.
        paths: bool => no_flag();
        /// How far a point on a blocked cell may move to an open one: in cells, or as 30km.
        snap: Option<String> = "1" => value("DISTANCE").rare();
    }
}

/// The answer of [`Grid::cost_distance`]. Its rasters go row after row.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CostDistanceAnswer {
    /// What was asked.
    #[serde(with = "stored")]
    pub question: Question,
    /// The least cost of each cell; `inf` where it is unreached.
    #[serde(with = "stored")]
    pub costs: Vec<f64>,
    /// If asked for: the site that serves each cell, from 1, else 0. A source's sites are its 8-connected patches.
    #[serde(with = "stored")]
    pub allocation: Option<Vec<u32>>,
    /// If asked for: see [`CostDistance::directions`].
    #[serde(with = "stored")]
    pub directions: Option<Vec<u8>>,
    pub(crate) search: Search,
    #[serde(skip)]
    ways: Option<CostDistance>,
}

/// What is needed to search again.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Search {
    /// `None` for any number.
    budget: Option<usize>,
    span: Option<usize>,
    pub(crate) to_source: bool,
    pub(crate) max_cost: Option<f64>,
}

impl Search {
    fn options(self) -> CostDistanceOptions {
        let options = CostDistanceOptions::default().breaches(self.budget.map_or(Breaches::Any, Breaches::AtMost));
        let options = options.span(self.span.unwrap_or(1)).to_source(self.to_source);
        given(options, self.max_cost, CostDistanceOptions::max_cost)
    }
}

impl CostDistanceAnswer {
    /// The number of cells that are reached, the starts included.
    pub fn reached(&self) -> usize {
        self.costs.iter().filter(|cost| cost.is_finite()).count()
    }

    /// As [`CostDistance::path`], if [paths](CostDistanceRequest::paths) were asked for.
    pub fn path(&self, cell: Cell) -> Option<Vec<Cell>> {
        self.ways.as_ref()?.path(cell)
    }
}

impl Grid {
    /// The least cost between the source and every cell, with each cell's site and direction if they are asked for.
    ///
    /// ```
    /// use gridcleave_io::{CostDistanceRequest, Grid, Map, ReadOptions, Settings};
    ///
    /// let grid = Grid::new(&Map::from_bytes(b"1 2 3 4", &ReadOptions::default())?, &Settings::default())?;
    /// let answer = grid.cost_distance(&CostDistanceRequest::default().source("0,0").to_source(true).max_cost(3.0))?;
    /// assert_eq!(answer.costs, [0.0, 1.0, 3.0, f64::INFINITY]);
    /// # Ok::<(), gridcleave_io::Error>(())
    /// ```
    #[doc(alias = "accumulated cost", alias = "flow field", alias = "isochrone")]
    pub fn cost_distance(&self, request: &CostDistanceRequest) -> Result<CostDistanceAnswer> {
        let CostDistanceRequest { breaches, span, to_source, max_cost, .. } = *request;
        if !request.source.is_unset() && !request.sites.is_unset() {
            return Err(Error::conflict(Flag::From, Flag::Sites, "give one of them"));
        }
        let budget = match breaches.unwrap_or_default() {
            Breaches::AtMost(budget) => Some(budget),
            Breaches::Any => None,
            _ => return Err(Error::new("fewest does not go with a field; give a number or any").within(Flag::Breaches)),
        };
        self.check_symbols(&[&request.source])?;
        self.check_measured()?;
        let (mut scope, sites) =
            (self.scope(&request.control).snapping(&request.snap)?, named_by(&request.sites, &request.id)?);
        let (source, sites) = if sites.is_unset() {
            let is_closed = |cell| self.is_closed(cell, to_source && budget != Some(0));
            (Some(End::Source.resolve(&mut scope, &request.source, &is_closed)?), Vec::new())
        } else {
            (None, self.open_sites(&mut scope, &sites)?)
        };
        let rules = self.rules_with_budget(breaches, span).flag("to_source", to_source).number("max_cost", max_cost);
        let search = Search { budget, span, to_source, max_cost };
        let options = search.options().allocation(request.allocation).directions(request.directions);
        let question = Question { source, sites, ..Question::new(scope, rules) };
        self.search(question, search, options, request.paths, &request.control)
    }

    /// The same answer of this grid from a new search, with its allocation, its paths, and any directions.
    pub fn traced(&self, answer: &CostDistanceAnswer, control: &Control) -> Result<CostDistanceAnswer> {
        self.search(answer.question.clone(), answer.search, answer.search.options().allocation(true), true, control)
    }

    fn search(
        &self,
        question: Question,
        search: Search,
        options: CostDistanceOptions,
        paths: bool,
        control: &Control,
    ) -> Result<CostDistanceAnswer> {
        let sites = Vec::from_iter(question.sites.iter().map(|(_, cells)| cells.clone()));
        let origin = question.source.as_ref().map_or(Origin::Sites(&sites), Origin::Region);
        let found = self.terrain().cost_distance(origin, &options.paths(paths).control(self.counted(control)))?;
        let (allocation, directions) = (found.allocation().map(Vec::from), found.directions().map(Vec::from));
        let (costs, ways) = if paths { (found.costs().to_vec(), Some(found)) } else { (found.into_costs(), None) };
        Ok(CostDistanceAnswer { question, costs, allocation, directions, search, ways })
    }
}

impl Fields for CostDistanceAnswer {
    fn fields(&self, sink: &mut impl Sink) {
        let question = &self.question;
        sink.field("status", "field").field("reached", self.reached());
        sink.optional("sites", (!question.sites.is_empty()).then_some(List(|| question.names())));
        sink.field("rules", Object(&question.rules));
    }
}

impl Answer for CostDistanceAnswer {
    fn question(&self) -> &Question {
        &self.question
    }

    fn rasters(&self) -> Vec<(&'static str, Samples<'_>)> {
        let mut rasters = vec![("costs", self.costs[..].into())];
        rasters.extend(self.allocation.as_deref().map(|sites| ("allocation", sites.into())));
        rasters.extend(self.directions.as_deref().map(|steps| ("directions", steps.into())));
        rasters
    }
}

json_methods!(CostDistanceAnswer);
