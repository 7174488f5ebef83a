//! The command line, and its help.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueHint};
use gridcleave::{Breaches, Charge, Connectivity, Nearest, Rule};
use gridcleave_io::judge::Problem;
use gridcleave_io::{Format, Units};

/// A command's examples, followed by the forms of a region.
macro_rules! with_regions {
    ($examples:literal) => {
        concat!(
            $examples,
            "

Regions (repeat a flag to join parts; +N after a part grows it by N cells):
  3,4  3,4:10,20           row 3, column 4, from 0 at the top left; a rectangle
  xy:X,Y  lonlat:LON,LAT   the cell at these coordinates
  border top bottom left right exits nodata
  char:A  value=11,90  value>2000
  FILE                     a raster of the same shape, or GeoJSON"
        )
    };
}

/// Exact, fast answers about what connects on a grid
#[derive(Debug, Parser)]
#[command(
    name = "gridcleave",
    version,
    max_term_width = 110,
    after_help = "Examples:
  gridcleave route examples/maze.txt --breaches 1
  gridcleave cut examples/fort.txt --to outside
  gridcleave melt examples/iceberg.txt
  gridcleave judge 14923 examples/14923.txt

Exit status: 0 answered; 1 no route, or no possible cut; 2 error."
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Find the cheapest way across, breaking at most k walls
    #[command(after_help = with_regions!("Examples:
  gridcleave route examples/maze.txt --breaches any --tradeoff
  gridcleave route cover.tif --from lonlat:-113.02,37.2 --to top --costs '41=5,*=1' --out way.png
  gridcleave route arena.map --queries arena.map.scen --out lengths.csv"))]
    Route(RouteArgs),
    /// Find the cheapest cells to block, so that no way across is left
    #[command(after_help = with_regions!("Examples:
  gridcleave cut examples/fort.txt --to outside --nearest source --proof
  gridcleave cut room.txt --from xy:17,40+3 --json
  gridcleave cut costs.tif --from village.geojson --to border --out fence.png"))]
    Cut(CutArgs),
    /// Find when and where shrinking land falls apart
    #[command(after_help = with_regions!("Examples:
  gridcleave melt examples/iceberg.txt --show
  gridcleave melt coast.tif --rule flood --min-size 100 --out necks.geojson --out flood.gif"))]
    Melt(MeltArgs),
    /// Answer a Baekjoon Online Judge input: 14923 (route), 1420 (cut) or 2573 (melt)
    #[command(after_help = "Examples:
  gridcleave judge 14923 < examples/14923.txt
  gridcleave judge 2573 examples/2573.txt --show")]
    Judge(JudgeArgs),
    /// Tell how a map is read
    #[command(after_help = "Examples:
  gridcleave info examples/maze.txt
  gridcleave info heights.asc --out heights.tif")]
    Info(InfoArgs),
    /// Print a script that makes a shell complete this command
    #[command(after_help = "Example:
  gridcleave completions bash > ~/.local/share/bash-completion/completions/gridcleave")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// One of these names, read as the type that they belong to.
fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err: std::error::Error + Send + Sync + 'static> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

const CONNECTIVITIES: &[&str] = &["4", "8", "8-strict"];

#[derive(Debug, Args)]
pub(crate) struct MapArgs {
    /// The map's file, or - for standard input
    pub(crate) map: PathBuf,
    /// Read this format, whatever the content looks like
    #[arg(long, help_heading = "Map", value_parser = one_of::<Format>(
        &["text", "numbers", "npy", "movingai", "screeps", "image", "geotiff", "asc"]
    ))]
    pub(crate) format: Option<Format>,
    /// Read this band of a raster, from 1
    #[arg(long, help_heading = "Map", value_name = "N")]
    pub(crate) band: Option<usize>,
    /// Take this value for nodata too
    #[arg(long, help_heading = "Map", value_name = "VALUE", allow_hyphen_values = true)]
    pub(crate) nodata: Option<f64>,
    /// Neighbours: sides; sides and diagonals; or no diagonal past a blocked cell [default: by format; melt: 4]
    #[arg(long, help_heading = "Map", value_name = "RULE", value_parser = one_of::<Connectivity>(CONNECTIVITIES))]
    pub(crate) connectivity: Option<Connectivity>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Map")]
pub(crate) struct CellArgs {
    /// More walls: blocked, but a route may breach them
    #[arg(long, value_name = "REGION", allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pub(crate) walls: Vec<String>,
    /// More solid cells: never entered
    #[arg(long, value_name = "REGION", allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pub(crate) solid: Vec<String>,
    /// values, unit, a table such as 11=10,41=5,*=1, or a file: a raster or a two-column CSV
    #[arg(long, allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pub(crate) costs: Option<String>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Map")]
pub(crate) struct StepArgs {
    /// The length of a diagonal step, from 1 to 2 [default: √2; Screeps: 1]
    #[arg(long, value_name = "D", allow_negative_numbers = true)]
    pub(crate) diagonal: Option<f64>,
    /// A step pays for the cell entered, or the mean of its two cells [default: enter; GIS rasters: mean]
    #[arg(long, value_parser = one_of::<Charge>(&["enter", "mean"]))]
    pub(crate) charge: Option<Charge>,
    /// Measure steps in cells, or in true distances on a georeferenced map [default: cells]
    #[arg(long, value_parser = one_of::<Units>(&["cells", "map"]))]
    pub(crate) units: Option<Units>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct OutputArgs {
    /// Print the answer as JSON, and nothing else
    #[arg(long)]
    pub(crate) json: bool,
    /// Draw the map, scaled down if need be; for judge, explain the answer
    #[arg(long, conflicts_with = "json")]
    pub(crate) show: bool,
    /// Write a file, by its extension: .png .tif .asc .npy .geojson .csv, or .gif for melt. May be repeated
    #[arg(long, value_name = "FILE")]
    pub(crate) out: Vec<PathBuf>,
    /// Refuse a job that needs more memory than this, such as 64M [default: what is available]
    #[arg(long, help_heading = "Limits", value_name = "SIZE", value_parser = gridcleave_io::parse_memory)]
    pub(crate) max_memory: Option<u64>,
    /// Use at most this many threads [default: one for each core]
    #[arg(long, help_heading = "Limits", value_name = "N")]
    pub(crate) threads: Option<usize>,
}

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
    /// Count as a piece only land of at least this many cells [default: 1]
    #[arg(long, value_name = "N")]
    pub(crate) min_size: Option<usize>,
    /// Also find when no land joins this region to --to any more
    #[arg(long, value_name = "REGION", allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pub(crate) from: Vec<String>,
    /// The other of the two regions
    #[arg(long, value_name = "REGION", allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pub(crate) to: Vec<String>,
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

#[derive(Debug, Args)]
pub(crate) struct JudgeArgs {
    /// The problem's number
    #[arg(value_parser = one_of::<Problem>(&["14923", "1420", "2573"]))]
    pub(crate) problem: Problem,
    /// The input's file, or - for standard input
    #[arg(default_value = "-")]
    pub(crate) file: PathBuf,
    #[command(flatten)]
    pub(crate) output: OutputArgs,
}

#[derive(Debug, Args)]
pub(crate) struct InfoArgs {
    #[command(flatten)]
    pub(crate) map: MapArgs,
    #[command(flatten)]
    pub(crate) cells: CellArgs,
    #[command(flatten)]
    pub(crate) output: OutputArgs,
}
