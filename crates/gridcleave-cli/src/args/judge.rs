//! The flags of `judge`.

use std::path::PathBuf;

use clap::Args;
use gridcleave_io::judge::Problem;

use super::common::{OutputArgs, one_of};

/// Answer a Baekjoon Online Judge input: 14923 (route), 1420 (cut) or 2573 (melt)
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  gridcleave judge 14923 < examples/14923.txt
  gridcleave judge 2573 examples/2573.txt --show")]
pub(crate) struct JudgeArgs {
    /// The problem's number
    #[arg(value_parser = one_of::<Problem>(Problem::NAMES))]
    pub(crate) problem: Problem,
    /// The input's file, or - for standard input
    #[arg(default_value = "-")]
    pub(crate) file: PathBuf,
    #[command(flatten)]
    pub(crate) output: OutputArgs,
}
