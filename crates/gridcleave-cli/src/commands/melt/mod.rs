//! `gridcleave melt`.

mod plan;
mod story;

use std::io::Write;

use gridcleave::{Control, Rule};
use gridcleave_io::MeltAnswer;
use gridcleave_io::output::Job;

use crate::args::{MeltArgs, Named};
use crate::failure::Result;
use crate::progress::with_bar;
use crate::session::Session;
use crate::words::{self, Places};

pub(super) fn run(args: &MeltArgs, out: &mut dyn Write) -> Result<()> {
    let mut named = Named::default();
    let request = args.request.read(&mut named)?;
    let (session, map) = Session::with_map(&args.map, &args.output, Job::Melt, named)?;
    let answer = with_bar("melt", &session.control, |control| map.melt(&request.control(control)))?;
    if !session.deliver(&answer, answer.report(&map), out)? {
        return Ok(());
    }
    let (format, georef) = (map.format(), map.georef().cloned());
    drop(map);
    let places = Places { format, georef: georef.as_ref(), unit: None };
    let summary = Summary { answer: &answer, places, control: session.control };
    summary.print_weights(out)?;
    summary.print_levels(out)?;
    summary.print_sites(out)?;
    summary.print_story(out, args)
}

struct Summary<'a> {
    answer: &'a MeltAnswer,
    places: Places<'a>,
    control: Control,
}

impl Summary<'_> {
    /// What a time is called.
    fn clock(&self) -> &'static str {
        if self.answer.melt.rule() == Rule::Exposure { "year" } else { "level" }
    }

    fn time(&self, time: f64) -> String {
        format!("{} {}", self.clock(), self.figure(time))
    }

    /// A time in the fewest digits that, given to `--at`, show the land after the event at that time.
    fn figure(&self, time: f64) -> String {
        let short = (time as f32).to_string();
        let is_exact =
            short.len() <= 10 && short.parse().is_ok_and(|short| self.answer.melt.loss().round(short) == time);
        if is_exact { short } else { words::time(time) }
    }
}
