//! A judge of one's own: legal inputs, a program's runs on them, and the shrinking of its first failure.

mod board;
mod edits;
mod family;
mod inputs;
mod process;
mod run;
mod search;
mod shrink;
#[cfg(test)]
mod tests;
mod trial;
mod usage;
mod verdict;

pub use run::Status;
pub use trial::Trial;
pub use verdict::{Counterexample, Verdict};
