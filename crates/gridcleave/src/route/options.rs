//! What may be asked of a route.

use std::fmt;
use std::str::FromStr;

use crate::{Argument, Control, Error, Result};

/// How many walls a route may enter. As text: a number, `any` or `fewest`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Breaches {
    /// The cheapest route that enters at most this many walls.
    AtMost(usize),
    /// The cheapest route, however many walls it enters.
    Any,
    /// Of the routes that enter the fewest walls, the cheapest.
    Fewest,
}

impl Default for Breaches {
    fn default() -> Self {
        Self::AtMost(0)
    }
}

impl fmt::Display for Breaches {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AtMost(budget) => budget.fmt(out),
            Self::Any => out.pad("any"),
            Self::Fewest => out.pad("fewest"),
        }
    }
}

impl FromStr for Breaches {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "any" => Ok(Self::Any),
            "fewest" => Ok(Self::Fewest),
            _ => text.parse().map(Self::AtMost).map_err(|_| {
                let message = format!("{text:?} is not a breach budget; use a whole number from 0, any or fewest");
                Error::invalid(Argument::Breaches, message)
            }),
        }
    }
}

/// The options of a route. By default it breaches nothing.
#[derive(Clone, Debug)]
#[must_use]
pub struct RouteOptions {
    pub(super) breaches: Breaches,
    pub(super) tradeoff: bool,
    pub(super) omit_path: bool,
    pub(super) span: usize,
    pub(super) closest: bool,
    pub(super) omit_breaches_needed: bool,
    pub(super) control: Control,
}

impl Default for RouteOptions {
    fn default() -> Self {
        Self {
            breaches: Breaches::default(),
            tradeoff: false,
            omit_path: false,
            span: 1,
            closest: false,
            omit_breaches_needed: false,
            control: Control::default(),
        }
    }
}

impl RouteOptions {
    pub(super) fn check(&self) -> Result<()> {
        if self.tradeoff && self.breaches == Breaches::Fewest {
            return Err(Error::conflict(
                Argument::Breaches,
                Argument::Tradeoff,
                "fewest does not go with a trade-off; give a number or any",
            ));
        }
        Ok(())
    }

    /// Sets how many walls the route may enter.
    pub fn breaches(self, breaches: Breaches) -> Self {
        Self { breaches, ..self }
    }

    /// Also finds [what each extra breach saves](crate::Route::tradeoff). Does not go with [`Breaches::Fewest`].
    pub fn tradeoff(self, tradeoff: bool) -> Self {
        Self { tradeoff, ..self }
    }

    /// Leaves [`Route::path`](crate::Route::path) empty, which saves memory over many queries.
    pub fn omit_path(self, omit_path: bool) -> Self {
        Self { omit_path, ..self }
    }

    /// Lets one breach cover up to this many walls in a row, as a bridge does. The default is 1. A greater span does not
    /// go with [hardness](crate::TerrainBuilder::hardness).
    pub fn span(self, span: usize) -> Self {
        Self { span, ..self }
    }

    /// Where no route arrives, answers with a [partial](crate::RouteStatus::Partial) one: to the open cell within reach
    /// that lies nearest to a target in a straight line, counted in cells; of several, the cheapest.
    pub fn closest(self, closest: bool) -> Self {
        Self { closest, ..self }
    }

    /// Leaves out [`Route::breaches_needed`](crate::Route::breaches_needed), which may take a flood of the whole map. A
    /// start that is boxed in then costs only the box.
    pub fn omit_breaches_needed(self, omit_breaches_needed: bool) -> Self {
        Self { omit_breaches_needed, ..self }
    }

    /// Sets the limits on memory and threads, and the progress callback.
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }
}
