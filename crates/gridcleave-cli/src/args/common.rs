//! The flags that several commands share.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use gridcleave::{Charge, Connectivity, Walk};
use gridcleave_io::{Format, Surface, Units};

/// One of these names, read as the type that they belong to.
pub(super) fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err: std::error::Error + Send + Sync + 'static> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

const CONNECTIVITIES: &[&str] = &["4", "8", "8-strict"];

#[derive(Debug, Args)]
pub(crate) struct MapArgs {
    /// The map's file, or - for standard input; or several tiles on one grid
    #[arg(required = true, value_name = "MAP")]
    pub(crate) files: Vec<PathBuf>,
    /// Read only the bounding box of this region, which is then the map
    #[arg(long, help_heading = "Map", value_name = "REGION", allow_hyphen_values = true, value_hint = ValueHint::FilePath, hide_short_help = true)]
    pub(crate) window: Vec<String>,
    /// The map's CRS, where its file has none or a wrong one: EPSG:N, WKT or a PROJ string
    #[arg(long, help_heading = "Map", hide_short_help = true)]
    pub(crate) crs: Option<String>,
    /// Read this format, whatever the content looks like
    #[arg(long, help_heading = "Map", value_parser = one_of::<Format>(Format::NAMES), hide_short_help = true)]
    pub(crate) format: Option<Format>,
    /// Read this band of a raster, from 1
    #[arg(long, help_heading = "Map", value_name = "N", hide_short_help = true)]
    pub(crate) band: Option<usize>,
    /// Take this value for nodata too
    #[arg(long, help_heading = "Map", value_name = "VALUE", allow_hyphen_values = true, hide_short_help = true)]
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
    #[arg(long, value_name = "REGION", allow_hyphen_values = true, value_hint = ValueHint::FilePath, hide_short_help = true)]
    pub(crate) solid: Vec<String>,
    /// values, unit, a table such as 11=10,41=5,*=1, or a file: a raster or a two-column CSV
    #[arg(long, allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pub(crate) costs: Option<String>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Steps")]
pub(crate) struct StepArgs {
    /// The length of a diagonal step, from 1 to 2 [default: √2; Screeps: 1]
    #[arg(long, value_name = "D", allow_negative_numbers = true, hide_short_help = true)]
    pub(crate) diagonal: Option<f64>,
    /// A step pays for the cell entered, or the mean of its two cells [default: enter; GIS rasters: mean]
    #[arg(long, value_parser = one_of::<Charge>(&["enter", "mean"]), hide_short_help = true)]
    pub(crate) charge: Option<Charge>,
    /// Measure steps in cells, or in true distances on a georeferenced map [default: cells]
    #[arg(long, value_parser = one_of::<Units>(Units::NAMES))]
    pub(crate) units: Option<Units>,
    /// Make costs seconds of walking, which differ uphill and downhill
    #[arg(long, value_name = "RULE", value_parser = one_of::<Walk>(&["tobler", "naismith"]))]
    pub(crate) walk: Option<Walk>,
    /// The heights in metres, for --walk and --max-slope [default: the map's values]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, hide_short_help = true)]
    pub(crate) elevation: Option<Surface>,
    /// Take no step that is steeper than this, up or down
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, hide_short_help = true)]
    pub(crate) max_slope: Option<f64>,
    /// Let one breach cover up to N walls in a row, as a bridge does [default: 1]
    #[arg(long, value_name = "N", hide_short_help = true)]
    pub(crate) span: Option<usize>,
    /// What each wall takes from the budget: a raster, or a table such as A=900,B=300 [default: 1]
    #[arg(long, value_name = "FILE|TABLE", allow_hyphen_values = true, value_hint = ValueHint::FilePath, hide_short_help = true)]
    pub(crate) hardness: Option<String>,
    /// The mover is K×K cells, and its position is its top left cell [default: 1]
    #[arg(long, value_name = "K", hide_short_help = true)]
    pub(crate) size: Option<usize>,
}

#[derive(Debug, Args)]
pub(crate) struct SiteArgs {
    /// Named places: GeoJSON, a shapefile, a CSV of points, or a raster of numbered areas
    #[arg(long, value_name = "FILE")]
    pub(crate) sites: Option<PathBuf>,
    /// The field that names each site [default: name, else id]
    #[arg(long, value_name = "FIELD", requires = "sites", hide_short_help = true)]
    pub(crate) id: Option<String>,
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
    #[arg(long, help_heading = "Limits", value_name = "SIZE", value_parser = gridcleave_io::parse_memory, hide_short_help = true)]
    pub(crate) max_memory: Option<u64>,
    /// Use at most this many threads [default: one for each core]
    #[arg(long, help_heading = "Limits", value_name = "N", hide_short_help = true)]
    pub(crate) threads: Option<usize>,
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
