//! Answers as plain borrowed data, so that one that was stored as arrays is written like a fresh one.

mod cut;
mod melt;
mod route;

pub(crate) use cut::ProofSample;
pub use cut::{CornerRow, CutData, LineData};
pub(crate) use melt::PlanRows;
pub use melt::{LevelRow, LineageRow, MeltData, PairRow, PartingRow, SiteRow, TimelineRow};
pub use route::{LinkData, QueryRow, RouteData};
