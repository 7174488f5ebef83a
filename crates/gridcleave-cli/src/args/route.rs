//! The flags of `route`, `cost-distance` and `network`.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use gridcleave::{Breaches, Links};

use super::common::{CellArgs, MapArgs, OutputArgs, SiteArgs, StepArgs, one_of};

#[derive(Debug, Args)]
pub(crate) struct RouteArgs {
    /// Where the route may start [default: a text map's S and K]
    #[arg(long, value_name = "REGION", allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pub(crate) from: Vec<String>,
    /// Where the route may end [default: a text map's T and H]
    #[arg(long, value_name = "REGION", allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pub(crate) to: Vec<String>,
    /// How many walls it may enter: a number, any, or fewest [default: 0]
    #[arg(long, value_name = "N|any|fewest", allow_negative_numbers = true)]
    pub(crate) breaches: Option<Breaches>,
    /// Also list what each extra breach saves
    #[arg(long)]
    pub(crate) tradeoff: bool,
    /// Where no route arrives, lead as near to the target as can be
    #[arg(long)]
    pub(crate) closest: bool,
    /// Where no route arrives, do not find the budget that would give one
    #[arg(long, hide_short_help = true)]
    pub(crate) omit_breaches_needed: bool,
    /// Write the least cost of reaching every cell: .tif .asc .npy or .png
    #[arg(long, value_name = "FILE")]
    pub(crate) field: Option<PathBuf>,
    /// Answer each line of a Moving AI .scen file, or of a CSV of from_row,from_col,to_row,to_col
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "field", "show"])]
    pub(crate) queries: Option<PathBuf>,
    /// Give each query's path in the JSON
    #[arg(long, requires = "queries", hide_short_help = true)]
    pub(crate) paths: bool,
    #[command(flatten)]
    pub(crate) ground: GroundArgs,
}

#[derive(Debug, Args)]
pub(crate) struct CostDistanceArgs {
    /// The source [default: a text map's S and K]
    #[arg(long, value_name = "REGION", allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pub(crate) from: Vec<String>,
    #[command(flatten)]
    pub(crate) sites: SiteArgs,
    /// How many walls each way may enter: a number, or any [default: 0]
    #[arg(long, value_name = "N|any", allow_negative_numbers = true)]
    pub(crate) breaches: Option<Breaches>,
    /// Measure the way from each cell to the source, as a flow field needs
    #[arg(long)]
    pub(crate) to_source: bool,
    /// Leave more expensive cells unreached; --out FILE.geojson is then an isochrone
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    pub(crate) max_cost: Option<f64>,
    /// Write which site serves each cell: .tif .asc .npy or .png
    #[arg(long, value_name = "FILE")]
    pub(crate) allocation: Option<PathBuf>,
    /// Write each cell's next step on the source's side, from 1 for east, clockwise
    #[arg(long, value_name = "FILE")]
    pub(crate) directions: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) ground: GroundArgs,
}

#[derive(Debug, Args)]
pub(crate) struct NetworkArgs {
    #[command(flatten)]
    pub(crate) sites: SiteArgs,
    /// How many walls each route may enter: a number, or any [default: 0]
    #[arg(long, value_name = "N|any", allow_negative_numbers = true)]
    pub(crate) breaches: Option<Breaches>,
    /// Link every pair, or only a minimum spanning tree [default: all]
    #[arg(long, value_parser = one_of::<Links>(&["all", "tree"]))]
    pub(crate) links: Option<Links>,
    /// Write what it costs extra to pass through each cell: .tif .asc .npy or .png
    #[arg(long, value_name = "FILE")]
    pub(crate) corridor: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) ground: GroundArgs,
}

/// The map that a mover travels, and the outputs.
#[derive(Debug, Args)]
pub(crate) struct GroundArgs {
    #[command(flatten)]
    pub(crate) map: MapArgs,
    #[command(flatten)]
    pub(crate) cells: CellArgs,
    #[command(flatten)]
    pub(crate) steps: StepArgs,
    #[command(flatten)]
    pub(crate) output: OutputArgs,
}
