//! The three jobs as users ask them: regions in text, the format's defaults, warnings, rules and JSON.

mod cut;
mod melt;
mod route;

pub use cut::{CutAnswer, CutRequest};
pub use melt::{MeltAnswer, MeltRequest};
pub use route::{FieldAnswer, QueryAnswer, RouteAnswer, RouteRequest};

use gridcleave::{Cell, Region};

use crate::area::Scope;
use crate::formats::symbols::{SOURCES, TARGETS};
use crate::{Area, Error, Format, Result};

/// The source or the target of a question.
#[derive(Clone, Copy)]
enum End {
    Source,
    Target,
    CutTarget,
}

impl End {
    /// The area's cells, or else those of a text map's own symbols.
    fn resolve(self, scope: &mut Scope<'_>, area: &Area, blocked: &dyn Fn(Cell) -> bool) -> Result<Region> {
        let (flag, own, examples) = match self {
            Self::Source => ("--from", SOURCES, "as in `--from 0,0` or `--from left`"),
            Self::Target => ("--to", TARGETS, "as in `--to 0,0` or `--to border`"),
            Self::CutTarget => ("--to", TARGETS, "as in `--to outside` or `--to border`"),
        };
        if !area.is_unset() {
            return scope.end(area, flag, blocked);
        }
        let Some(symbols) = scope.map.symbols.as_ref().filter(|_| scope.map.format == Some(Format::Text)) else {
            return Err(Error::new(format!("{flag} is needed, {examples}")));
        };
        let cells = symbols.select(&own)?;
        if cells.is_empty() {
            return Err(Error::new(format!(
                "the map has no {} or {}; mark one, or give {flag}, {examples}",
                own[0], own[1]
            )));
        }
        scope.end(&cells.into(), flag, blocked)
    }
}

/// Gives answers with the fields `rules` and `warnings` their getters.
macro_rules! answer_methods {
    ($($answer:ty),+) => {$(
        impl $answer {
            /// The rules that it used.
            pub fn rules(&self) -> &$crate::Rules {
                &self.rules
            }

            /// What a user should know about the question. The map and the grid have warnings of their own.
            pub fn warnings(&self) -> &[String] {
                &self.warnings
            }
        }

        $crate::json::json_methods!($answer);
    )+};
}
use answer_methods;
