//! The jobs as users ask them: regions in text, the format's defaults, warnings, rules and JSON.

mod cost_distance;
mod cut;
mod game;
mod lazy_grid;
mod melt;
mod network;
mod question;
mod route;
mod stored;
mod tally;

pub use cost_distance::{CostDistanceAnswer, CostDistanceRequest, Reach};
pub use cut::{CutAnswer, CutRequest};
pub use game::{ReachRequest, Reached, UpdateRequest, Updated};
pub use lazy_grid::LazyGrid;
pub use melt::{Land, MeltAnswer, MeltRequest, check_time};
pub use network::{NetworkAnswer, NetworkRequest};
pub use question::{Answer, Question};
#[cfg(feature = "files")]
pub use route::Queries;
pub use route::{Query, RouteAnswer, RouteRequest, RouteStream, RoutesAnswer};
pub use tally::{Counts, Levels, Zone};

use gridcleave::{Cell, Region};

use crate::formats::Format;
use crate::formats::symbols::{SOURCES, TARGETS};
use crate::map::{Area, Scope};
use crate::support::{Error, Flag, Result, message};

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
            Self::Source => (Flag::From, SOURCES, ["0,0", "left"]),
            Self::Target => (Flag::To, TARGETS, ["0,0", "border"]),
            Self::CutTarget => (Flag::To, TARGETS, ["outside", "border"]),
        };
        let examples = || message!["as in ", flag.with(examples[0]), " or ", flag.with(examples[1])];
        if !area.is_unset() {
            return scope.end(area, flag, blocked);
        }
        let Some(symbols) = scope.map.symbols.as_ref().filter(|_| scope.map.format == Some(Format::Text)) else {
            return Err(Error::new(message![flag, " is needed, ", examples()]));
        };
        let cells = symbols.select(&own)?;
        if cells.is_empty() {
            let fault = format!("the map has no {} or {}; mark one, or give ", own[0], own[1]);
            return Err(Error::new(message![fault, flag, ", ", examples()]));
        }
        scope.end(&cells.into(), flag, blocked)
    }
}
