//! The flags of `judge`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Args, ValueHint};
use gridcleave_judge::Problem;

use super::common::{OutputArgs, one_of};

/// Answer a Baekjoon Online Judge input, or test your own solution: 14923, 2206, 14442, 1420 or 2573
#[derive(Debug, Args)]
#[command(
    group = ArgGroup::new("practice").args(["test", "generate"]).conflicts_with("file"),
    after_help = "Examples:
  gridcleave judge 14923 < examples/14923.txt
  gridcleave judge 2573 examples/2573.txt --show
  gridcleave judge 1420 --test 'python3 main.py'
  gridcleave judge 2206 --generate --large --seed 7"
)]
pub(crate) struct JudgeArgs {
    /// The problem's number
    #[arg(value_parser = one_of::<Problem>(Problem::NAMES))]
    pub(crate) problem: Problem,
    /// The input's file, or - for standard input
    #[arg(default_value = "-")]
    pub(crate) file: PathBuf,
    /// Run this program, with no shell and no sandbox, until it fails, and shrink that input. --out FILE.txt saves it
    #[arg(long, help_heading = "Practice", value_name = "COMMAND", value_hint = ValueHint::CommandString)]
    pub(crate) test: Option<String>,
    /// How much CPU time the program may take on one input [default: 10]
    #[arg(long, help_heading = "Practice", value_name = "SECONDS", value_parser = seconds)]
    #[arg(allow_negative_numbers = true, requires = "test", conflicts_with_all = ["generate", "file"])]
    pub(crate) time_limit: Option<Duration>,
    /// Print a small legal input
    #[arg(long, help_heading = "Practice", conflicts_with_all = ["json", "show", "out"])]
    pub(crate) generate: bool,
    /// Make it one of the greatest size
    #[arg(long, help_heading = "Practice", requires = "generate", conflicts_with_all = ["test", "file"])]
    pub(crate) large: bool,
    /// Pick other inputs; the same seed gives the same ones
    #[arg(long, help_heading = "Practice", value_name = "N", default_value_t = 0)]
    #[arg(allow_negative_numbers = true, requires = "practice", conflicts_with = "file")]
    pub(crate) seed: u64,
    #[command(flatten)]
    pub(crate) output: OutputArgs,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0, such as 2 or 0.5")
}
