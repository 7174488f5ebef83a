//! Picks the engine for a field, and runs it.

use super::{CostDistance, Field};
use crate::Result;
use crate::route::dial::{self, Dial};
use crate::route::query::Query;
use crate::route::{bfs, labels, layers, sweeps};
use crate::sweep::Plan;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::route) enum FieldEngine {
    AnyAngle,
    Bfs,
    /// Sweeps, and `dial` if they may give up and do.
    Sweeps {
        may_give_up: bool,
    },
    Dial,
    /// Layers, and `labels` if ways are wanted, or if the layers may give up and do.
    Layers {
        may_give_up: bool,
    },
    Labels,
}

impl FieldEngine {
    pub(in crate::route) fn choose(query: &Query<'_>) -> Self {
        if query.terrain.any_angle {
            Self::AnyAngle
        } else if query.has_budget() {
            if layers::applies(query) && sweeps::pay(query) { Self::Layers { may_give_up: true } } else { Self::Labels }
        } else if bfs::applies(query) {
            Self::Bfs
        } else if sweeps::apply(query) && sweeps::pay(query) {
            Self::Sweeps { may_give_up: true }
        } else {
            Self::Dial
        }
    }

    /// The least cost of every cell, row after row.
    pub(in crate::route) fn costs(self, query: &Query<'_>) -> Result<Vec<f64>> {
        self.search(query, false, false).map(CostDistance::into_costs)
    }

    pub(super) fn search(self, query: &Query<'_>, keeps_ways: bool, will_allocate: bool) -> Result<CostDistance> {
        let (lattice, cells) = (query.terrain.lattice, query.terrain.layout.len() as u64);
        // The allocation is made once the search's own memory is freed.
        let bytes = dial::BYTES_PER_NODE + if will_allocate { 3 } else { keeps_ways.into() };
        let (costs, directions, ways) = match self {
            Self::Layers { may_give_up } if !keeps_ways => {
                (layers::field(query, may_give_up)?.map_or_else(|| Self::Labels.costs(query), Ok)?, None, None)
            }
            Self::Layers { .. } | Self::Labels => {
                labels::field(query, keeps_ways).map(|(costs, ways)| (costs, None, ways))?
            }
            Self::Bfs => {
                query.meter.reserve(cells * bytes.max(bfs::BYTES_PER_CELL))?;
                bfs::field(query).map(|(costs, directions)| (costs, Some(directions), None))?
            }
            Self::AnyAngle | Self::Sweeps { .. } | Self::Dial => {
                query.meter.reserve(cells * bytes)?;
                let costs = self.sweep(query)?.map_or_else(|| by_dial(query), Ok)?;
                let directions = keeps_ways.then(|| sweeps::directions(query, &costs)).transpose()?;
                (costs, directions, None)
            }
        };
        let (field, to_source) = (Field { costs }, query.is_backward);
        Ok(CostDistance { lattice, field, allocation: None, directions, ways, to_source })
    }

    fn sweep(self, query: &Query<'_>) -> Result<Option<Vec<f64>>> {
        let swept = match self {
            Self::AnyAngle => Some(sweeps::at_any_angle(query, sweeps::plan(query))?),
            Self::Sweeps { may_give_up } => sweeps::search(query, Plan { may_give_up, ..sweeps::plan(query) })?,
            _ => None,
        };
        Ok(swept.map(sweeps::Swept::into_costs))
    }
}

fn by_dial(query: &Query<'_>) -> Result<Vec<f64>> {
    let mut dial = Dial::whole(query.terrain.layout);
    dial.search(query)?;
    Ok(dial.into_costs(query.terrain.layout))
}
