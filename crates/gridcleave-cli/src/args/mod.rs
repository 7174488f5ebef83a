//! The command line, and its help.

mod common;
mod flags;
mod judge;

use clap::{Parser, Subcommand};
use gridcleave_io::{CostDistanceRequest, CutRequest, NetworkRequest};

pub(crate) use common::{GroundArgs, JobArgs, MapArgs, MeltArgs, OutputArgs, RouteArgs};
pub(crate) use flags::{Flags, Named};
pub(crate) use judge::JudgeArgs;

/// A command's examples, followed by the forms of a region.
macro_rules! with_regions {
    ($examples:literal) => {
        concat!(
            $examples,
            "

Regions (repeat a flag to join parts; +N after a part grows it by N cells, +300m by metres):
  3,4  3,4:10,20           row 3, column 4, from 0 at the top left; a rectangle
  xy:X,Y  lonlat:LON,LAT   the cell at these coordinates; with :X,Y a rectangle
  border top bottom left right exits nodata
  char:A  value=11,90  value=54..83  value>2000  slope>30  LAYER=11  not:PART
  FILE  FILE@name=Aldby    a raster on any grid, shapes or a list of points; a part of one

Rules (repeat a flag; each rule sets the cells for which it has a value):
  11=10,41..43=5,*=1  FILE  FILE@FIELD       a table of classes; a raster or a table; a field of shapes
  '3.6 / value[speeds.csv] + slope / 10'     a formula of value, slope, previous and each --layer
  'inf in rivers.shp'                        any rule, only in a region"
        )
    };
}

const MORE: &str = "--help lists every flag, with examples and the forms of a REGION.";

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
    /// Find the shortest or least-cost path, breaking at most k walls
    #[command(after_help = MORE, after_long_help = with_regions!("Examples:
  gridcleave route examples/maze.txt --breaches any --tradeoff
  gridcleave route cover.tif --from lonlat:-113.02,37.2 --to top --costs '41=5,*=1' --out way.png
  gridcleave route arena.map --queries arena.map.scen --out lengths.csv"))]
    Route(RouteArgs),
    /// Find the least cost between a source and every cell: cost distance, catchments and isochrones
    #[command(after_help = MORE, after_long_help = with_regions!("Examples:
  gridcleave cost-distance examples/maze.txt --to-source --show
  gridcleave cost-distance dem.tif --walk tobler --from hut.geojson --max-cost 3600 --out hour.geojson
  gridcleave cost-distance costs.tif --sites clinics.csv --allocation catchments.tif"))]
    CostDistance(JobArgs<CostDistanceRequest>),
    /// Find the least-cost paths among sites, and their corridors
    #[command(after_help = MORE, after_long_help = with_regions!("Example:
  gridcleave network resistance.tif --sites cores.geojson --links tree --out links.geojson --corridor corridors.tif"))]
    Network(JobArgs<NetworkRequest>),
    /// Find the minimum cut: the cheapest cells to block, so that no way across is left
    #[command(after_help = MORE, after_long_help = with_regions!("Examples:
  gridcleave cut examples/fort.txt --to outside --nearest source --proof
  gridcleave cut room.txt --protect xy:17,40+3 --tradeoff
  gridcleave cut costs.tif --from village.geojson --to border --price length --units map --out fence.png"))]
    Cut(JobArgs<CutRequest, false>),
    /// Find when and where shrinking land falls apart
    #[command(after_help = MORE, after_long_help = with_regions!("Examples:
  gridcleave melt examples/iceberg.txt --show
  gridcleave melt coast.tif --rule flood --min-size 100 --out necks.geojson --out flood.gif
  gridcleave melt coast.tif --rule flood --levels 0:3:0.25 --sites villages.csv --to mainland.geojson"))]
    Melt(MeltArgs),
    Judge(JudgeArgs),
    /// Tell how a map is read
    #[command(after_help = "Examples:
  gridcleave info examples/maze.txt
  gridcleave info heights.asc --out heights.tif")]
    Info(GroundArgs<false>),
    /// Print a script that makes a shell complete this command
    #[command(after_help = "Example:
  gridcleave completions bash > ~/.local/share/bash-completion/completions/gridcleave")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Write a man page for each command
    Man {
        /// The folder, which is made if it is not there
        folder: std::path::PathBuf,
    },
}
