//! What may be asked of a route.

use gridcleave::{Breaches, Control, RouteOptions};

use crate::map::{Area, Grid, Rules};
use crate::support::macros::{area_setters, optional_setters, setters};
use crate::support::{Error, Flag, Result, message};

/// What to ask of [`Grid::route`], [`Grid::field`] or [`Grid::routes`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct RouteRequest {
    pub(super) source: Area,
    pub(super) target: Area,
    pub(super) breaches: Option<Breaches>,
    span: Option<usize>,
    tradeoff: bool,
    closest: bool,
    omit_breaches_needed: bool,
    pub(super) paths: bool,
    pub(super) control: Control,
}

/// Which of a route's fields that need an option its JSON has.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shown {
    pub(super) path: bool,
    pub(super) breaches: bool,
    pub(super) breaches_needed: bool,
}

impl RouteRequest {
    area_setters! {
        /// Adds cells where the route may start. The default is a text map's `S` and `K`.
        source;
        /// Adds cells where the route may end. The default is a text map's `T` and `H`.
        target;
    }
    optional_setters! {
        /// Sets how many walls the route may enter. The default is none.
        breaches: Breaches;
        /// Lets one breach cover up to this many walls in a row, as a bridge does. The default is 1.
        span: usize;
    }
    setters! {
        /// Also finds what each extra breach saves.
        tradeoff: bool;
        /// Where no route arrives, gives a partial one to the cell within reach that lies nearest to the target.
        closest: bool;
        /// Where no route arrives, does not find the budget that would give one. A boxed-in start then costs only the box.
        omit_breaches_needed: bool;
        /// Gives each route of a batch its path.
        paths: bool;
        /// Sets the limits on memory and threads, and the progress callback.
        control: Control;
    }

    pub(super) fn options(&self, grid: &Grid) -> Result<RouteOptions> {
        if self.tradeoff && self.breaches == Some(Breaches::Fewest) {
            let cure = message!["use ", Flag::Breaches.with("any")];
            return Err(Error::conflict(Flag::Tradeoff, Flag::Breaches.with("fewest"), cure));
        }
        Ok((RouteOptions::default().breaches(self.breaches.unwrap_or_default()))
            .span(self.span.unwrap_or(1))
            .tradeoff(self.tradeoff)
            .closest(self.closest)
            .omit_breaches_needed(self.omit_breaches_needed)
            .control(grid.counted(&self.control)))
    }

    pub(super) fn rules(&self, grid: &Grid) -> Rules {
        grid.rules_with_budget(self.breaches, self.span).flag("closest", self.closest)
    }

    pub(super) fn shown(&self, grid: &Grid, path: bool) -> Shown {
        Shown { path, breaches: self.span.is_some() || grid.has_hardness, breaches_needed: !self.omit_breaches_needed }
    }
}
