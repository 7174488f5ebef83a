//! The flags of `cut`.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use gridcleave::{Nearest, Price};
use gridcleave_io::{Surface, Units};

use super::common::{CellArgs, MapArgs, OutputArgs, one_of};

#[derive(Debug, Args)]
pub(crate) struct CutArgs {
    /// What to keep safe; its own cells cannot be blocked [default: a text map's S and K]
    #[arg(long, value_name = "REGION", allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pub(crate) from: Vec<String>,
    /// What to keep safe, where a block may stand on its own cells too
    #[arg(long, value_name = "REGION", allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pub(crate) protect: Vec<String>,
    /// What to keep from it: a region, or outside [default: a text map's T and H; Screeps: exits]
    #[arg(long, value_name = "REGION", allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pub(crate) to: Vec<String>,
    /// Cells that cannot be blocked
    #[arg(long, value_name = "REGION", allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pub(crate) no_build: Vec<String>,
    /// Pay for each blocked cell, or for the length of a line [default: cell]
    #[arg(long, value_parser = one_of::<Price>(&["cell", "length"]))]
    pub(crate) price: Option<Price>,
    /// Measure a line in cells, or in true distances on a georeferenced map [default: cells]
    #[arg(long, value_parser = one_of::<Units>(Units::NAMES))]
    pub(crate) units: Option<Units>,
    /// What each cell that is kept is worth; the cut then has the least cost less rewards
    #[arg(long, value_name = "NUMBER|FILE", allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pub(crate) reward: Option<Surface>,
    /// Also list what more barrier would buy
    #[arg(long)]
    pub(crate) tradeoff: bool,
    /// Write the cells inside: .geojson .tif .asc .npy or .png
    #[arg(long, value_name = "FILE")]
    pub(crate) inside: Option<PathBuf>,
    /// Of the cheapest cuts, give the one that leaves this side the fewest cells
    #[arg(long, hide_short_help = true, value_name = "SIDE", value_parser = one_of::<Nearest>(&["source", "target"]))]
    pub(crate) nearest: Option<Nearest>,
    /// Also give paths that show that no cheaper cut exists
    #[arg(long)]
    pub(crate) proof: bool,
    /// Also give every cell that would part the regions all alone
    #[arg(long, hide_short_help = true)]
    pub(crate) chokepoints: bool,
    #[command(flatten)]
    pub(crate) map: MapArgs,
    #[command(flatten)]
    pub(crate) cells: CellArgs,
    #[command(flatten)]
    pub(crate) output: OutputArgs,
}
