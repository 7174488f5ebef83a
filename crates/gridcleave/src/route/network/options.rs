//! What may be asked of a network.

use crate::grid::named;
use crate::route::query::Query;
use crate::{Argument, Breaches, Control, Error, Region, Result, Terrain};

/// Which pairs of sites a network links. As text: `all`, `tree` or `neighbours`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Links {
    /// Each site to each later one that it reaches.
    #[default]
    All,
    /// A minimum spanning forest of those links.
    Tree,
    /// The sites whose catchments touch: a step leads from a cell that is nearest to one to a cell nearest to the other.
    Neighbours,
}

named!(Links, "choice of links": All = "all", Tree = "tree", Neighbours = "neighbours");

/// The options of a network. By default it breaches nothing, and links all pairs.
#[derive(Clone, Debug)]
#[must_use]
pub struct NetworkOptions {
    pub(super) breaches: Breaches,
    pub(super) span: usize,
    pub(super) links: Links,
    max_cost: f64,
    pub(super) targets: Option<Vec<Region>>,
    pub(super) corridor: bool,
    pub(super) omit_paths: bool,
    pub(super) control: Control,
}

impl Default for NetworkOptions {
    fn default() -> Self {
        Self {
            breaches: Breaches::default(),
            span: 1,
            links: Links::All,
            max_cost: f64::INFINITY,
            targets: None,
            corridor: false,
            omit_paths: false,
            control: Control::default(),
        }
    }
}

impl NetworkOptions {
    pub(super) fn check(&self) -> Result<()> {
        if self.breaches == Breaches::Fewest {
            return Err(Error::invalid(Argument::Breaches, "fewest does not go with a network; give a number or any"));
        }
        if self.corridor && matches!(self.breaches, Breaches::AtMost(1..)) {
            let message = "a corridor does not go with a budget of breaches, which the ways to and from a cell would \
                           have to share; allow 0 or any";
            return Err(Error::conflict(Argument::Corridor, Argument::Breaches, message));
        }
        if self.targets.is_some() && self.links != Links::All {
            let message =
                format!("targets do not go with links {}, since each site is linked to each target", self.links);
            return Err(Error::conflict(Argument::Targets, Argument::Links, message));
        }
        Ok(())
    }

    pub(super) fn query<'a>(&self, terrain: &'a Terrain, control: &'a Control) -> Result<Query<'a>> {
        Query::new(terrain, self.breaches, self.span, control)?.within(self.max_cost)
    }

    /// Sets how many walls each route may enter. It cannot be [`Breaches::Fewest`].
    pub fn breaches(self, breaches: Breaches) -> Self {
        Self { breaches, ..self }
    }

    /// Lets one breach cover up to this many walls in a row, as a bridge does. The default is 1. A greater span does not
    /// go with [hardness](crate::TerrainBuilder::hardness).
    pub fn span(self, span: usize) -> Self {
        Self { span, ..self }
    }

    /// Sets which pairs are linked.
    pub fn links(self, links: Links) -> Self {
        Self { links, ..self }
    }

    /// Follows no route that costs more than this.
    pub fn max_cost(self, max_cost: f64) -> Self {
        Self { max_cost, ..self }
    }

    /// Links each site to each of these, and not to the other sites.
    pub fn targets(self, targets: Vec<Region>) -> Self {
        Self { targets: Some(targets), ..self }
    }

    /// Also finds [the corridor](crate::Network::corridor). Goes only with a budget of 0, or any.
    pub fn corridor(self, corridor: bool) -> Self {
        Self { corridor, ..self }
    }

    /// Leaves the links' paths empty, which saves memory among many sites.
    pub fn omit_paths(self, omit_paths: bool) -> Self {
        Self { omit_paths, ..self }
    }

    /// Sets the limits on memory and threads, and the progress callback.
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }
}
