//! The cheapest cells to block so that no way across is left.

mod answer;
mod options;

pub use answer::{Cut, CutStatus, ProofPath};
pub use options::{CutOptions, Nearest, Target};
