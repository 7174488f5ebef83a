//! The flags of `route`.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use gridcleave::Breaches;

use super::common::{CellArgs, MapArgs, OutputArgs, StepArgs};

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
    /// Write the least cost of reaching every cell: .tif .asc .npy or .png
    #[arg(long, value_name = "FILE")]
    pub(crate) field: Option<PathBuf>,
    /// Answer each line of a Moving AI .scen file, or of a CSV of from_row,from_col,to_row,to_col
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "field", "show"])]
    pub(crate) queries: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) map: MapArgs,
    #[command(flatten)]
    pub(crate) cells: CellArgs,
    #[command(flatten)]
    pub(crate) steps: StepArgs,
    #[command(flatten)]
    pub(crate) output: OutputArgs,
}
