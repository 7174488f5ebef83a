//! The least cost between a source and every cell, and what follows from it.

use gridcleave::{Breaches, Control, CostDistance, CostDistanceOptions, Origin, Region};

use super::{End, answer_methods};
use crate::map::{Area, Grid, Rules, Sites};
#[cfg(feature = "files")]
use crate::output::{Answer, Held, Layer, Report};
use crate::support::json::{Fields, Json, List, Object};
use crate::support::macros::{area_setters, given, optional_setters, setters};
use crate::support::{Error, Flag, Result, Warnings};

/// What to ask of [`Grid::cost_distance`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct CostDistanceRequest {
    source: Area,
    sites: Sites,
    breaches: Option<Breaches>,
    span: Option<usize>,
    max_cost: Option<f64>,
    to_source: bool,
    allocation: bool,
    directions: bool,
    paths: bool,
    control: Control,
}

impl CostDistanceRequest {
    area_setters! {
        /// Adds cells to the source. The default is a text map's `S` and `K`.
        source;
    }
    optional_setters! {
        /// Sets how many walls each way may enter: a number, or any. The default is none.
        breaches: Breaches;
        /// Lets one breach cover up to this many walls in a row, as a bridge does. The default is 1.
        span: usize;
        /// Leaves more expensive cells unreached, and does not search them.
        max_cost: f64;
    }
    setters! {
        /// Measures from these sites, in place of a source.
        sites: Sites;
        /// Measures the way from each cell to the source, as a flow field needs.
        to_source: bool;
        /// Also finds which site serves each cell. A source's sites are its 8-connected patches.
        allocation: bool;
        /// Also finds each cell's next step on the source's side. It goes only with a budget of 0, or any.
        directions: bool;
        /// Keeps what [`CostDistance::path`] needs, under any budget.
        paths: bool;
        /// Sets the limits on memory and threads, and the progress callback.
        control: Control;
    }

    /// Whether its budget allows [`directions`](Self::directions).
    pub fn allows_directions(&self) -> bool {
        matches!(self.breaches.unwrap_or_default(), Breaches::AtMost(0) | Breaches::Any)
    }

    fn options(&self) -> CostDistanceOptions {
        let options = (CostDistanceOptions::default().breaches(self.breaches.unwrap_or_default()))
            .span(self.span.unwrap_or(1))
            .to_source(self.to_source)
            .allocation(self.allocation)
            .directions(self.directions)
            .paths(self.paths);
        given(options, self.max_cost, CostDistanceOptions::max_cost)
    }
}

/// The answer of [`Grid::cost_distance`].
#[derive(Clone, Debug)]
pub struct CostDistanceAnswer {
    distance: CostDistance,
    source: Option<Region>,
    sites: Option<Vec<(String, Region)>>,
    options: CostDistanceOptions,
    rules: Rules,
    warnings: Warnings,
}

impl CostDistanceAnswer {
    /// The costs, and whatever else was asked for.
    pub fn distance(&self) -> &CostDistance {
        &self.distance
    }

    /// [`CostDistanceAnswer::distance`], with no copy.
    pub fn into_distance(self) -> CostDistance {
        self.distance
    }

    /// The options that it ran with.
    pub fn options(&self) -> &CostDistanceOptions {
        &self.options
    }

    /// The source's cells, unless the request had sites.
    pub fn source(&self) -> Option<&Region> {
        self.source.as_ref()
    }

    /// The name and the cells of each site, if the request had sites.
    pub fn sites(&self) -> Option<&[(String, Region)]> {
        self.sites.as_deref()
    }
}

#[cfg(feature = "files")]
impl CostDistanceAnswer {
    /// The costs for writing, with the grid that they were asked of.
    pub fn report<'a>(&'a self, grid: &'a Grid) -> Result<Report<'a>> {
        let (to_source, max_cost) = (self.options.get_to_source(), self.options.get_max_cost());
        let costs = Held::of(grid, self.distance.costs())?;
        Ok(self.over(grid, Answer::CostDistance { costs, to_source, max_cost }))
    }

    /// The allocation for writing, if it was asked for.
    pub fn allocation_report<'a>(&'a self, grid: &'a Grid) -> Result<Option<Report<'a>>> {
        let sites = self.distance.allocation().map(|sites| Held::of(grid, sites)).transpose()?;
        Ok(sites.map(|sites| self.over(grid, Answer::Layer(Layer::Allocation, sites))))
    }

    /// The directions for writing, if they were asked for.
    pub fn directions_report<'a>(&'a self, grid: &'a Grid) -> Result<Option<Report<'a>>> {
        let steps = self.distance.directions().map(|steps| Held::of(grid, steps)).transpose()?;
        Ok(steps.map(|steps| self.over(grid, Answer::Layer(Layer::Directions, steps))))
    }

    fn over<'a>(&'a self, grid: &'a Grid, answer: Answer<'a>) -> Report<'a> {
        let report = Report::new(grid.map.rows, grid.map.cols, answer).grid(grid);
        report.ends(self.source(), None).sites(self.sites().unwrap_or_default())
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
    /// assert_eq!(answer.distance().costs(), [0.0, 1.0, 3.0, f64::INFINITY]);
    /// # Ok::<(), gridcleave_io::Error>(())
    /// ```
    #[doc(alias = "accumulated cost", alias = "flow field", alias = "isochrone")]
    pub fn cost_distance(&self, request: &CostDistanceRequest) -> Result<CostDistanceAnswer> {
        if !request.source.is_unset() && !request.sites.is_unset() {
            return Err(Error::conflict(Flag::From, Flag::Sites, "give one of them"));
        }
        self.check_symbols(&[&request.source])?;
        self.check_measured()?;
        let (mut scope, options) =
            (self.scope(&request.control), request.options().control(self.counted(&request.control)));
        let (distance, source, sites) = if request.sites.is_unset() {
            let may_breach = request.to_source && options.get_breaches() != Breaches::AtMost(0);
            let source = End::Source.resolve(&mut scope, &request.source, &|cell| self.is_closed(cell, may_breach))?;
            (self.terrain().cost_distance(&source, &options)?, Some(source), None)
        } else {
            let sites = self.open_sites(&mut scope, &request.sites)?;
            let regions = Vec::from_iter(sites.iter().map(|(_, cells)| cells.clone()));
            (self.terrain().cost_distance(Origin::Sites(&regions), &options)?, None, Some(sites))
        };
        let rules = self.rules_with_budget(request.breaches, request.span);
        let rules = rules.flag("to_source", request.to_source).number("max_cost", request.max_cost);
        Ok(CostDistanceAnswer { distance, source, sites, options, rules, warnings: scope.warnings })
    }
}

impl Fields for CostDistanceAnswer {
    fn fields(&self, json: &mut Json<'_>) {
        json.field("status", "field").field("reached", self.distance.reached());
        json.optional("sites", self.sites().map(|sites| List(sites.iter().map(|(name, _)| name.as_str()))));
        json.field("rules", Object(&self.rules));
    }
}

answer_methods!(CostDistanceAnswer);
