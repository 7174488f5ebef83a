//! `gridcleave melt`.

mod plan;
mod story;

use std::io::Write;

use gridcleave::Rule;
use gridcleave_io::output::Job;
use gridcleave_io::{Levels, MeltAnswer, MeltRequest};

use super::end_line;
use crate::args::MeltArgs;
use crate::failure::{Result, warn};
use crate::progress::with_bar;
use crate::session::{Session, area, region_files};
use crate::words::{self, Places};

pub(super) fn run(args: &MeltArgs, out: &mut dyn Write) -> Result<()> {
    let inputs =
        [args.map.inputs(), region_files(&[&args.sea, &args.from, &args.to]), args.sites.sites().files()].concat();
    let mut session = Session::new(&args.output, Job::Melt, inputs)?;
    let isolation_file = session.extra_output(args.isolation.as_deref(), Job::Values)?;
    let depth_file = session.extra_output(args.depth.as_deref(), Job::Values)?;
    let request = (MeltRequest::default().rule(args.rule).connectivity(args.map.connectivity))
        .start(args.start)
        .until(args.until)
        .at(args.at)
        .levels(args.levels.as_deref().map(str::parse::<Levels>).transpose()?)
        .min_size(args.min_size)
        .sea(area(&args.sea))
        .source(area(&args.from))
        .target(area(&args.to))
        .sites(args.sites.sites())
        .isolation(isolation_file.is_some())
        .depth(depth_file.is_some());
    let map = session.read_map(&args.map)?;
    let answer = with_bar("melt", &session.control, |control| map.melt(&request.control(control)))?;
    warn(answer.warnings());
    session.write(&answer.report(&map))?;
    session.write_extra(isolation_file, answer.isolation_report(&map))?;
    session.write_extra(depth_file, answer.depth_report(&map))?;
    if args.output.json {
        return Ok(end_line(answer.write_json(out), out)?);
    }
    let (format, georef) = (map.format(), map.georef().cloned());
    drop(map);
    let summary = Summary { answer: &answer, places: Places { format, georef: georef.as_ref(), unit: None } };
    summary.print_levels(out)?;
    summary.print_sites(out)?;
    summary.print_story(out, args)
}

struct Summary<'a> {
    answer: &'a MeltAnswer,
    places: Places<'a>,
}

impl Summary<'_> {
    /// What a time is called.
    fn clock(&self) -> &'static str {
        if self.answer.melt().rule() == Rule::Exposure { "year" } else { "level" }
    }

    fn time(&self, time: f64) -> String {
        format!("{} {}", self.clock(), self.figure(time))
    }

    /// A time in the fewest digits that, given to `--at`, show the land after what happened then.
    fn figure(&self, time: f64) -> String {
        let short = (time as f32).to_string();
        let is_exact =
            short.len() <= 10 && short.parse().is_ok_and(|short| self.answer.melt().loss().round(short) == time);
        if is_exact { short } else { words::time(time) }
    }
}

/// A true area, to five digits.
fn km2(area: f64) -> String {
    words::number(format!("{area:.4e}").parse().unwrap_or(area))
}
