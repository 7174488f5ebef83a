//! The least cost between a source and every cell, and what follows from it.

use gridcleave::{Breaches, Cell, Control, CostDistance, CostDistanceOptions, Origin, Samples};
use serde::{Deserialize, Serialize};

use super::tally::{Asked, Census, Counts, Cumulative, Levels};
use super::{Answer, End, Question, stored};
use crate::map::{Area, Grid, SiteList, Sites, Surface, options};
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
        /// Count what is reached within each of these costs: A:B:STEP, or A,B,….
        levels: Option<Levels> => value("COSTS");
        /// What each cell holds, such as people: a raster, a formula, or a file of points.
        weights: Option<Surface>;
        /// Named districts to count in, in any form that sites take.
        zones: Sites = "the sites' catchments";
        /// The field that names each zone.
        zone_id: Option<String> = "name, else id" => value("FIELD").needs_files().rare();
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
    /// What was counted, if there were levels, weights or zones.
    pub counts: Option<Counts<Reach>>,
    /// With weights, that of the reached cells.
    pub weight_reached: Option<f64>,
    pub(crate) search: Search,
    #[serde(skip)]
    ways: Option<CostDistance>,
}

/// What is reached within one cost, on the map or in a zone.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reach {
    /// The level.
    pub cost: f64,
    /// The cells that cost no more.
    pub reached: usize,
    /// Their area, where it is known.
    pub area_km2: Option<f64>,
    /// Their weight, if there are weights.
    pub weight: Option<f64>,
}

impl Fields for Reach {
    fn fields(&self, sink: &mut impl Sink) {
        sink.field("cost", self.cost).field("reached", self.reached);
        sink.optional("area_km2", self.area_km2).optional("weight", self.weight);
    }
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

    /// What is reached within each level, if any were given.
    pub fn levels(&self) -> &[Reach] {
        self.counts.as_ref().map_or(&[], Counts::levels)
    }

    fn count(&mut self, census: &Census<'_>, levels: Option<&[f64]>) -> Result<()> {
        let edges = levels.into_iter().flatten().copied().chain([-1.0, f64::MAX]);
        let rows = |sums: &[Cumulative<'_>], is_whole: bool| {
            if is_whole {
                self.weight_reached = census.weight(sums[0].up_to(f64::MAX));
            }
            let row = |&cost: &f64| {
                let sum = sums[0].up_to(cost);
                Reach { cost, reached: sum.cells, area_km2: census.km2(sum), weight: census.weight(sum) }
            };
            levels.map(|levels| levels.iter().map(row).collect())
        };
        self.counts = Some(census.tally(&[self.costs[..].into()], edges, rows)?);
        Ok(())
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
        let levels = request.levels.as_ref().map(Levels::times);
        check_levels(levels.unwrap_or_default(), max_cost)?;
        self.check_symbols(&[&request.source])?;
        self.check_measured()?;
        let mut scope = self.scope(&request.control).snapping(&request.snap)?;
        let sites = self.open_sites(&mut scope, SiteList::sites(&request.sites, &request.id))?;
        let is_closed = |cell| self.is_closed(cell, to_source && budget != Some(0));
        let source =
            sites.is_empty().then(|| End::Source.resolve(&mut scope, &request.source, &is_closed)).transpose()?;
        let rules = self.rules_with_budget(breaches, span).flag("to_source", to_source).number("max_cost", max_cost);
        let search = Search { budget, span, to_source, max_cost };
        let asked = Asked {
            levels: &request.levels,
            weights: &request.weights,
            zones: &request.zones,
            zone_id: &request.zone_id,
        };
        let census = (!asked.is_nothing()).then(|| Census::new(&mut scope, &asked)).transpose()?;
        let by_catchment = census.as_ref().filter(|census| !census.has_zones() && !sites.is_empty());
        by_catchment.map_or(Ok(()), |census| census.check_size(sites.len(), &asked))?;
        let by_catchment = by_catchment.is_some();

        let options = search.options().allocation(request.allocation || by_catchment).directions(request.directions);
        let question = Question { source, sites, ..Question::new(scope, rules.and(&asked.rules())) };
        let control = request.control.clone().holding(census.as_ref().map_or(0, Census::bytes));
        let mut answer = self.search(question, search, options, request.paths, &control)?;
        let Some(mut census) = census else { return Ok(answer) };
        if let Some(allocation) = answer.allocation.as_ref().filter(|_| by_catchment) {
            census.divide(allocation, answer.question.names());
        }
        answer.count(&census, levels).map(|()| answer)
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
        Ok(CostDistanceAnswer {
            question,
            costs,
            allocation,
            directions,
            counts: None,
            weight_reached: None,
            search,
            ways,
        })
    }
}

fn check_levels(levels: &[f64], max_cost: Option<f64>) -> Result<()> {
    if let Some(level) = levels.iter().find(|level| !(0.0..f64::INFINITY).contains(*level)) {
        return Err(Error::new(format!("a level must be a finite cost of 0 or more, not {level}")).within(Flag::Levels));
    }
    let Some((level, most)) =
        levels.iter().copied().reduce(f64::max).zip(max_cost).filter(|(level, most)| level > most)
    else {
        return Ok(());
    };
    let why = "nothing beyond that cost is searched; raise it, or leave it out";
    Err(Error::conflict(Flag::Levels.with(level), Flag::MaxCost.with(most), why))
}

impl Fields for CostDistanceAnswer {
    fn fields(&self, sink: &mut impl Sink) {
        let question = &self.question;
        sink.field("status", "field").field("reached", self.reached());
        sink.optional("sites", (!question.sites.is_empty()).then_some(List(|| question.names())));
        self.counts.iter().for_each(|counts| counts.fields(sink));
        sink.optional("weight_reached", self.weight_reached).field("rules", Object(&question.rules));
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
