//! Refuses options that make no sense, alone or together.

use super::options::{MOST_ROWS, MeltOptions, Rule};
use super::span::Span;
use crate::grid::{Sample, with_samples};
use crate::{Argument, Error, Raster, Result};

pub(super) fn options(options: &MeltOptions, heights: &Raster<'_>, span: Span) -> Result<()> {
    let shape = heights.shape();
    times(options, span)?;
    if options.min_size == 0 {
        return Err(Error::invalid(Argument::MinSize, "the least size of a piece must be 1 or more, not 0"));
    }
    regions(options, shape)?;
    sites(options, shape)?;
    if options.start.is_none() && options.rule != Rule::Exposure { land(heights) } else { Ok(()) }
}

/// A map that lies wholly at or below the default start would have no story.
fn land(heights: &Raster<'_>) -> Result<()> {
    let is_land = |position: usize, height: f64| height > 0.0 && !heights.nodata().get(position);
    if with_samples!(heights, numbers => numbers.iter().enumerate().any(|(at, height)| is_land(at, height.to_f64()))) {
        return Ok(());
    }
    let found = heights.range().map_or("every cell is nodata".into(), |range| {
        let [low, high] = [range.start(), range.end()].map(|&height| height as f32);
        format!("the heights run from {low} to {high}")
    });
    let message = format!("no land is above 0, where the story starts by default: {found}; give the level to start at");
    Err(Error::invalid(Argument::Start, message))
}

fn times(options: &MeltOptions, span: Span) -> Result<()> {
    let start = options.get_start();
    if !start.is_finite() {
        return Err(Error::invalid(Argument::Start, format!("the start must be a finite number, not {start}")));
    }
    if start < 0.0 && options.rule == Rule::Exposure {
        let message = format!("the exposure rule counts years from 0, so it cannot start at {start}");
        return Err(Error::invalid(Argument::Start, message));
    }
    if options.levels.len() > MOST_ROWS {
        let message = "there are more than a million levels; take a longer step or a shorter range";
        return Err(Error::invalid(Argument::Levels, message));
    }
    let levels = options.levels.iter().map(|&time| (time, Argument::Levels, "a level"));
    for (time, argument, name) in options.until.map(|time| (time, Argument::Until, "the end")).into_iter().chain(levels)
    {
        if !time.is_finite() {
            return Err(Error::invalid(argument, format!("{name} must be a finite number, not {time}")));
        }
        if span.round(time) < span.start {
            let message = format!("{name}, {time}, is before the start, {start}; raise the one or lower the other");
            return Err(Error::conflict(argument, Argument::Start, message));
        }
    }
    Ok(())
}

fn regions(options: &MeltOptions, shape: (usize, usize)) -> Result<()> {
    if let Some(sea) = &options.sea {
        if options.rule != Rule::Flood {
            let message = format!("a sea region goes only with the flood rule, not with {}", options.rule);
            return Err(Error::conflict(Argument::Sea, Argument::Rule, message));
        }
        sea.check_not_empty(shape, Argument::Sea)?;
    }
    if let Some((source, target)) = &options.between {
        source.check_not_empty(shape, Argument::Source)?;
        target.check_not_empty(shape, Argument::Target)?;
    }
    if options.isolation && options.get_target().is_none() {
        let message = "isolation is the time at which a cell is cut off from a target, so it needs a target region";
        return Err(Error::invalid(Argument::Isolation, message));
    }
    options.target.as_ref().map_or(Ok(()), |target| target.check_not_empty(shape, Argument::Target))
}

fn sites(options: &MeltOptions, shape: (usize, usize)) -> Result<()> {
    let sites = options.sites.len();
    for (place, site) in options.sites.iter().enumerate() {
        site.check_not_empty(shape, Argument::Sites).map_err(|error| {
            let named =
                Error::new(error.kind(), format!("site {} of {sites}: {error}", place + 1)).about(Argument::Sites);
            if let Some(cell) = error.cell() { named.at(cell) } else { named }
        })?;
    }
    Ok(())
}
