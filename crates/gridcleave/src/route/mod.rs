//! The cheapest ways across, breaking at most *k* walls: routes, cost distances and networks.

mod answer;
mod any_angle;
mod batch;
mod bfs;
mod cache;
mod canonical;
mod closest;
mod components;
mod cost_distance;
mod dial;
mod direction;
mod engine;
mod estimate;
mod find;
mod flood;
mod jump;
mod labels;
mod lagrange;
mod layers;
mod network;
mod options;
mod query;
mod reachable;
mod scratch;
mod step;
mod straighten;
mod sweeps;
mod tally;
#[cfg(test)]
mod tests;
mod tiles;

pub use answer::{Route, RouteStatus, Tradeoff};
pub use cost_distance::{CostDistance, CostDistanceOptions, Field, Origin};
pub use network::{Link, Links, Network, NetworkOptions};
pub use options::{Breaches, RouteOptions};
