//! The flags that several commands share.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridcleave_io::front::{Options, parse_memory};
use gridcleave_io::{MeltRequest, ReadOptions, RouteRequest, Settings};

use super::Flags;

/// One of these names, read as the type that they belong to.
pub(super) fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err: std::error::Error + Send + Sync + 'static> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

#[derive(Debug, Args)]
pub(crate) struct MapArgs {
    /// The map's file, or - for standard input; or several tiles on one grid
    #[arg(required = true, value_name = "MAP")]
    pub(crate) files: Vec<PathBuf>,
    #[command(flatten, next_help_heading = "Map")]
    pub(crate) reading: Flags<ReadOptions>,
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
    /// Write a file, by its extension: .png .tif .asc .npy .geojson .gpkg .csv, or .gif for melt. May be repeated
    #[arg(long, value_name = "FILE")]
    pub(crate) out: Vec<PathBuf>,
    /// Refuse a job that needs more memory than this, such as 64M [default: what is available]
    #[arg(long, help_heading = "Limits", value_name = "SIZE", value_parser = parse_memory, hide_short_help = true)]
    pub(crate) max_memory: Option<u64>,
    /// Use at most this many threads [default: one for each core]
    #[arg(long, help_heading = "Limits", value_name = "N", hide_short_help = true)]
    pub(crate) threads: Option<usize>,
}

/// The map, its settings, and the outputs.
#[derive(Debug, Args)]
pub(crate) struct GroundArgs<const STEPS: bool> {
    #[command(flatten)]
    pub(crate) map: MapArgs,
    #[command(flatten)]
    pub(crate) settings: Flags<Settings, STEPS>,
    #[command(flatten)]
    pub(crate) output: OutputArgs,
}

/// The flags of a job on a grid.
#[derive(Debug, Args)]
pub(crate) struct JobArgs<Request: Options, const STEPS: bool = true> {
    #[command(flatten)]
    pub(crate) request: Flags<Request>,
    #[command(flatten)]
    pub(crate) ground: GroundArgs<STEPS>,
}

#[derive(Debug, Args)]
pub(crate) struct RouteArgs {
    #[command(flatten)]
    pub(crate) request: Flags<RouteRequest>,
    /// Where no route arrives, do not find the budget that would give one
    #[arg(long, hide_short_help = true)]
    pub(crate) omit_breaches_needed: bool,
    /// Answer each line of a Moving AI .scen file, or of a CSV of from_row,from_col,to_row,to_col
    #[arg(long, value_name = "FILE", conflicts_with_all = ["source", "target", "field", "show"])]
    pub(crate) queries: Option<PathBuf>,
    /// Give each query's path in the JSON
    #[arg(long, requires = "queries", hide_short_help = true)]
    pub(crate) paths: bool,
    #[command(flatten)]
    pub(crate) ground: GroundArgs<true>,
}

#[derive(Debug, Args)]
pub(crate) struct MeltArgs {
    #[command(flatten)]
    pub(crate) request: Flags<MeltRequest>,
    #[command(flatten)]
    pub(crate) map: MapArgs,
    #[command(flatten)]
    pub(crate) output: OutputArgs,
}
