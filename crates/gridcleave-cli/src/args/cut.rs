//! The flags of `cut`.

use clap::{Args, ValueHint};
use gridcleave::Nearest;

use super::common::{CellArgs, MapArgs, OutputArgs, one_of};

#[derive(Debug, Args)]
pub(crate) struct CutArgs {
    /// What to protect [default: a text map's S and K]
    #[arg(long, value_name = "REGION", allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pub(crate) from: Vec<String>,
    /// What to keep from it: a region, or outside [default: a text map's T and H; Screeps: exits]
    #[arg(long, value_name = "REGION", allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pub(crate) to: Vec<String>,
    /// Cells that cannot be blocked
    #[arg(long, value_name = "REGION", allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pub(crate) no_build: Vec<String>,
    /// Of the cheapest cuts, give the one that leaves this side the fewest cells
    #[arg(long, value_name = "SIDE", value_parser = one_of::<Nearest>(&["source", "target"]))]
    pub(crate) nearest: Option<Nearest>,
    /// Also give paths that show that no cheaper cut exists
    #[arg(long)]
    pub(crate) proof: bool,
    /// Also give every cell that would part the regions all alone
    #[arg(long)]
    pub(crate) chokepoints: bool,
    #[command(flatten)]
    pub(crate) map: MapArgs,
    #[command(flatten)]
    pub(crate) cells: CellArgs,
    #[command(flatten)]
    pub(crate) output: OutputArgs,
}
