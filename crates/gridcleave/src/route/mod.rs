//! The cheapest way across, breaking at most *k* walls.

mod answer;
mod options;

pub use answer::{Field, Route, RouteStatus, Tradeoff};
pub use options::{Breaches, RouteOptions};
