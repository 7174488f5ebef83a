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
                let message = format!("{text:?} is no breach budget; use a whole number from 0, any or fewest");
                Error::invalid(Argument::Breaches, message)
            }),
        }
    }
}

/// The options of a route. By default it breaches nothing.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct RouteOptions {
    pub(super) breaches: Breaches,
    pub(super) tradeoff: bool,
    pub(super) omit_path: bool,
    pub(super) control: Control,
}

impl RouteOptions {
    pub(super) fn check(&self) -> Result<()> {
        if self.tradeoff && self.breaches == Breaches::Fewest {
            return Err(Error::invalid(
                Argument::Breaches,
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

    /// Sets the limits on memory and threads, and the progress callback.
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }
}
