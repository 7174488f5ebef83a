//! What may be asked of a network.

use crate::grid::named;
use crate::{Argument, Breaches, Control, Error, Result};

/// Which pairs of sites a network links. As text: `all` or `tree`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Links {
    /// Each site to each later one that it reaches.
    #[default]
    All,
    /// A minimum spanning forest of those links.
    Tree,
}

named!(Links, "choice of links": All = "all", Tree = "tree");

/// The options of a network. By default it breaches nothing, and links all pairs.
#[derive(Clone, Debug)]
#[must_use]
pub struct NetworkOptions {
    pub(super) breaches: Breaches,
    pub(super) span: usize,
    pub(super) links: Links,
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
        Ok(())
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

    /// What [`breaches`](Self::breaches) set.
    pub fn get_breaches(&self) -> Breaches {
        self.breaches
    }

    /// What [`span`](Self::span) set.
    pub fn get_span(&self) -> usize {
        self.span
    }

    /// What [`links`](Self::links) set.
    pub fn get_links(&self) -> Links {
        self.links
    }

    /// What [`corridor`](Self::corridor) set.
    pub fn get_corridor(&self) -> bool {
        self.corridor
    }

    /// What [`omit_paths`](Self::omit_paths) set.
    pub fn get_omit_paths(&self) -> bool {
        self.omit_paths
    }

    /// What [`control`](Self::control) set.
    pub fn get_control(&self) -> &Control {
        &self.control
    }
}
