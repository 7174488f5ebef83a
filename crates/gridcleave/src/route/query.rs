//! A question as the engines take it.

use super::Breaches;
use super::step::AnyStepCosts;
use super::tally::Tally;
use crate::{Argument, Cell, Control, Error, ErrorKind, Kind, Raster, Region, Result, Terrain};

pub(super) type Path = Vec<Cell>;

/// Where a search starts, and at what cost.
#[derive(Clone, Copy)]
pub(super) enum Sources<'a> {
    /// At no cost.
    Regions(&'a [Region]),
    /// Each region at a cost of its own.
    Priced(&'a [(&'a Region, f64)]),
    /// Each cell that has a finite value, at that cost.
    Raster(&'a Raster<'a>),
}

impl<'a> Sources<'a> {
    pub(super) fn region(region: &'a Region) -> Self {
        Self::Regions(std::slice::from_ref(region))
    }

    pub(super) fn cells(self) -> Box<dyn Iterator<Item = (Cell, f64)> + 'a> {
        let at = |region: &'a Region, cost: f64| region.cells().map(move |cell| (cell, cost));
        match self {
            Self::Regions(regions) => Box::new(regions.iter().flat_map(move |region| at(region, 0.0))),
            Self::Priced(regions) => Box::new(regions.iter().flat_map(move |&(region, cost)| at(region, cost))),
            Self::Raster(costs) => {
                let (finite, cols) = (costs.select(f64::is_finite), costs.cols());
                let cells = finite.into_positions().map(move |position| Cell::new(position / cols, position % cols));
                // Adding 0 turns -0 into 0.
                Box::new(cells.filter_map(|cell| Some((cell, costs.get(cell)? + 0.0))))
            }
        }
    }
}

/// When a search may end.
#[derive(Clone, Copy)]
pub(super) enum Goal<'a> {
    /// Once nothing more can be reached.
    Everywhere,
    /// At the cheapest of these cells.
    Any(&'a Region),
    /// Once all of these cells, of which none is named twice, have their least cost.
    All(&'a [Cell]),
}

/// Holds a search to the job's limits.
#[derive(Clone, Copy)]
pub(super) struct Meter<'a> {
    terrain: &'a Terrain,
    pub(super) control: &'a Control,
    /// What the job holds beside its searches.
    held: u64,
    /// How many searches like this one run at once.
    searches: u64,
}

impl<'a> Meter<'a> {
    pub(super) fn new(terrain: &'a Terrain, control: &'a Control) -> Self {
        Self { terrain, control, held: 0, searches: 1 }
    }

    /// The same meter, for searches that each hold this much more.
    pub(super) fn holding(self, bytes: u64) -> Self {
        Self { held: self.held + bytes * self.searches, ..self }
    }

    pub(super) fn among(self, searches: usize) -> Self {
        Self { searches: searches as u64, ..self }
    }

    /// The threads that one search may use.
    pub(super) fn threads(self) -> usize {
        self.control.thread_count() / self.searches as usize
    }

    pub(super) fn reporting_to(self, control: &'a Control) -> Self {
        Self { control, ..self }
    }

    /// Fails unless there is room for a search of this many bytes.
    pub(super) fn reserve(self, bytes: u64) -> Result<()> {
        self.terrain.make_room(self.control, self.held + self.searches * bytes)
    }

    /// As [`Meter::reserve`], for a search that has grown to this many bytes for this reason.
    pub(super) fn grow(self, bytes: u64, reason: &str) -> Result<()> {
        self.control.check_growth(self.terrain.bytes() + self.held + self.searches * bytes, reason)?;
        self.reserve(bytes)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Query<'a> {
    pub(super) terrain: &'a Terrain,
    pub(super) sources: Sources<'a>,
    pub(super) goal: Goal<'a>,
    /// Whether the ways lead to the sources, and not from them.
    pub(super) is_backward: bool,
    /// No more expensive way is followed.
    pub(super) max_cost: f64,
    /// `AtMost(0)` wherever no wall can be breached.
    pub(super) breaches: Breaches,
    pub(super) tally: Tally<'a>,
    pub(super) meter: Meter<'a>,
}

impl<'a> Query<'a> {
    /// Checks the rules of breaching, and asks for the way from nowhere to everywhere.
    pub(super) fn new(terrain: &'a Terrain, breaches: Breaches, span: usize, control: &'a Control) -> Result<Self> {
        if terrain.size() > 1 && breaches != Breaches::AtMost(0) {
            let message = "a size above 1 does not go with breaches, since such a mover never covers a wall";
            return Err(Error::conflict(Argument::Size, Argument::Breaches, message));
        }
        if crate::IS_FULL && terrain.any_angle && breaches != Breaches::AtMost(0) {
            let message = "moving at any angle does not go with breaches, since a line may clip any number of walls";
            return Err(Error::conflict(Argument::AnyAngle, Argument::Breaches, message));
        }
        Ok(Self {
            terrain,
            sources: Sources::Regions(&[]),
            goal: Goal::Everywhere,
            is_backward: false,
            max_cost: f64::MAX,
            breaches: if terrain.can_breach { breaches } else { Breaches::AtMost(0) },
            tally: Tally::new(terrain, span)?,
            meter: Meter::new(terrain, control),
        })
    }

    /// The same query, which follows no way that costs more.
    pub(super) fn within(self, max_cost: f64) -> Result<Self> {
        if max_cost.is_nan() || max_cost < 0.0 {
            return Err(Error::invalid(
                Argument::MaxCost,
                format!("the greatest cost must be 0 or more, not {max_cost}"),
            ));
        }
        // Adding 0 turns -0 into 0.
        Ok(Self { max_cost: max_cost.min(f64::MAX) + 0.0, ..self })
    }

    pub(super) fn may_breach(&self) -> bool {
        self.breaches != Breaches::AtMost(0)
    }

    /// Whether there is a budget that a way could use up.
    pub(super) fn has_budget(&self) -> bool {
        matches!(self.breaches, Breaches::AtMost(1..))
    }

    /// The moves that the search may take. Those that are not the terrain's open moves enter walls.
    pub(super) fn moves(&self) -> &'a [u8] {
        if self.may_breach() { self.terrain.all_moves() } else { self.terrain.open_moves() }
    }

    pub(super) fn step_costs(&self) -> AnyStepCosts<'a> {
        AnyStepCosts::new(self.terrain, self.is_backward)
    }

    /// In debug builds, checks that a path from the sources costs what its search says.
    pub(super) fn checked(&self, path: Path, cost: f64) -> Path {
        debug_assert!((self.step_costs().of_path(&path) - cost).abs() <= 1e-9 * cost, "a path does not cost {cost}");
        path
    }

    pub(super) fn can_enter(&self, cell: Cell) -> bool {
        self.terrain.is_passable(cell) || (self.may_breach() && self.terrain.is_breachable(cell))
    }

    /// A way may end on a wall, but not begin on one.
    fn can_start(&self, cell: Cell) -> bool {
        if self.is_backward { self.can_enter(cell) } else { self.terrain.is_passable(cell) }
    }

    /// The sources at which the search can start, with their costs.
    pub(super) fn starts(&self) -> impl Iterator<Item = (Cell, f64)> + '_ {
        self.sources.cells().filter(|&(cell, cost)| self.can_start(cell) && cost <= self.max_cost)
    }

    /// The goal's cells at which the search can end.
    pub(super) fn targets(&self) -> impl Iterator<Item = Cell> + '_ {
        let (region, list) = match self.goal {
            Goal::Everywhere => (None, &[][..]),
            Goal::Any(region) => (Some(region), &[][..]),
            Goal::All(cells) => (None, cells),
        };
        region.into_iter().flat_map(Region::cells).chain(list.iter().copied()).filter(|&cell| self.can_end(cell))
    }

    /// The region's cells at which the search can end.
    pub(super) fn ends_in<'b>(&'b self, region: &'b Region) -> impl Iterator<Item = Cell> + 'b {
        region.cells().filter(|&cell| self.can_end(cell))
    }

    fn can_end(&self, cell: Cell) -> bool {
        if self.is_backward { self.terrain.is_passable(cell) } else { self.can_enter(cell) }
    }

    /// Checks that the region fits the map, and that the search can start on some cell of it.
    pub(super) fn check_source(&self, region: &Region) -> Result<()> {
        region.check_not_empty(self.terrain.layout.shape(), Argument::Source)?;
        let mut cells = region.cells();
        let Some(first) = cells.next().filter(|_| !region.cells().any(|cell| self.can_start(cell))) else {
            return Ok(());
        };
        let fault = match self.terrain.kind(first) {
            Kind::Solid => "is solid or nodata".into(),
            Kind::Wall => "is a wall".into(),
            Kind::Open if self.terrain.infinite.contains(first) => "costs inf".into(),
            Kind::Open => format!("has no room for a mover of size {}", self.terrain.size()),
        };
        let others = if cells.next().is_some() { ", and no other cell of the region will do" } else { "" };
        let verb = if self.is_backward { "ends" } else { "starts" };
        let message = format!("a route {verb} on an open cell of finite cost, but cell {first} {fault}{others}");
        Err(Error::new(ErrorKind::BlockedStart, message).at(first).about(Argument::Source))
    }

    /// As [`Query::check_source`] for each site, which an error names by its place from 1.
    pub(super) fn check_sites(&self, sites: &[Region]) -> Result<()> {
        self.check_each(sites, Argument::Sites, "site")
    }

    pub(super) fn check_each(&self, regions: &[Region], argument: Argument, noun: &str) -> Result<()> {
        if regions.is_empty() {
            return Err(Error::new(ErrorKind::EmptyRegion, format!("there are no {noun}s")).about(argument));
        }
        (1..).zip(regions).try_for_each(|(place, region)| {
            self.check_source(region).map_err(|error| {
                let named = Error::new(error.kind(), format!("{noun} {place}: {error}")).about(argument);
                if let Some(cell) = error.cell() { named.at(cell) } else { named }
            })
        })
    }
}
