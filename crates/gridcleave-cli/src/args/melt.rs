//! The flags of `melt`.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use gridcleave::Rule;

use super::common::{MapArgs, OutputArgs, SiteArgs, one_of};

#[derive(Debug, Args)]
pub(crate) struct MeltArgs {
    /// How land is lost: it sinks by its sides that touch the sea; the sea rises; or at its own value
    /// [default: exposure; none for GIS rasters]
    #[arg(long, value_parser = one_of::<Rule>(&["exposure", "flood", "level"]))]
    pub(crate) rule: Option<Rule>,
    /// Where a flood starts [default: beyond the border, and nodata]
    #[arg(long, value_name = "REGION", allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pub(crate) sea: Vec<String>,
    /// The time at which the story begins [default: 0]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    pub(crate) start: Option<f64>,
    /// The time at which the story ends
    #[arg(long, value_name = "T", allow_hyphen_values = true, value_parser = time)]
    pub(crate) until: Option<f64>,
    /// Tabulate the land at these times: A:B:STEP, or A,B,…
    #[arg(long, value_name = "TIMES", allow_hyphen_values = true)]
    pub(crate) levels: Option<String>,
    /// Count as a piece only land of at least this many cells [default: 1]
    #[arg(long, value_name = "N")]
    pub(crate) min_size: Option<usize>,
    /// Also find when no land joins this region to --to any more
    #[arg(long, value_name = "REGION", allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pub(crate) from: Vec<String>,
    /// The other of the two regions; or what sites and cells are cut off from
    #[arg(long, value_name = "REGION", allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pub(crate) to: Vec<String>,
    #[command(flatten)]
    pub(crate) sites: SiteArgs,
    /// Write when each cell is cut off from --to: .tif .asc .npy or .png
    #[arg(long, value_name = "FILE")]
    pub(crate) isolation: Option<PathBuf>,
    /// Write the depth of the water at --at: .tif .asc .npy or .png
    #[arg(long, value_name = "FILE")]
    pub(crate) depth: Option<PathBuf>,
    /// Draw and write the pieces at this time
    #[arg(long, value_name = "T", allow_hyphen_values = true, value_parser = time)]
    pub(crate) at: Option<f64>,
    #[command(flatten)]
    pub(crate) map: MapArgs,
    #[command(flatten)]
    pub(crate) output: OutputArgs,
}

fn time(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|time: &f64| time.is_finite()).ok_or("a time is a finite number")
}
