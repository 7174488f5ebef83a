//! The tables of what was counted, with shares of the whole.

use std::io::{self, Write};

use gridcleave_io::output::percent;
use gridcleave_io::{Counts, Zone};

use crate::words::{number, printable, table};

/// The most levels that stand side by side, and the most zones that are listed.
const MOST_LEVELS: usize = 5;
const MOST_ZONES: usize = 40;

/// A true area, to five digits.
pub(super) fn km2(area: f64) -> String {
    number(format!("{area:.4e}").parse().unwrap_or(area))
}

/// A part of a weight, to a millionth of the whole or in whole units.
pub(super) fn amount(part: f64, all: f64) -> String {
    let decimals = if all >= 1000.0 { 0.0 } else { (5.0 - all.log10().floor()).min(300.0) };
    number(format!("{part:.*}", decimals as usize).parse().unwrap_or(part) + 0.0)
}

/// A row for each zone, and a column for each of a few levels. `part` gives a row's level, weight and cells.
pub(super) fn by_zone<Row>(
    out: &mut dyn Write,
    counts: &Counts<Row>,
    what: &str,
    part: impl Fn(&Row) -> (f64, Option<f64>, usize),
) -> io::Result<()> {
    let (Some(zones), levels) = (&counts.zones, counts.levels()) else { return Ok(()) };
    let count = levels.len().min(MOST_LEVELS);
    let shown = Vec::from_iter((1..=count).map(|nth| nth * levels.len() / count - 1));
    let size = |zone: &Zone<Row>| zone.weight.unwrap_or(zone.cells as f64);
    let (whole, noun) = (size(&counts.whole), if counts.whole.weight.is_some() { "weight" } else { "cells" });
    // The weight of some zones, and then their part at each level.
    let sums = |zones: &mut dyn Iterator<Item = &Zone<Row>>| {
        let mut sums = vec![0.0; 1 + shown.len()];
        for zone in zones {
            let parts = shown.iter().filter_map(|&level| zone.levels.as_ref()?.get(level)).map(&part);
            let amounts =
                [size(zone)].into_iter().chain(parts.map(|(_, weight, cells)| weight.unwrap_or(cells as f64)));
            sums.iter_mut().zip(amounts).for_each(|(sum, amount)| *sum += amount);
        }
        sums
    };
    let row = |name: String, sums: Vec<f64>| {
        let parts = sums[1..].iter().flat_map(|&part| [amount(part, whole), percent(part, sums[0])]);
        Vec::from_iter([amount(sums[0], whole)].into_iter().chain(parts).chain([name]))
    };
    let (listed, more) = zones.split_at(zones.len().min(MOST_ZONES));
    let mut rows = Vec::from_iter(listed.iter().map(|zone| row(printable(&zone.name), sums(&mut [zone].into_iter()))));
    if !more.is_empty() {
        rows.push(row(format!("({} more, which --json lists)", more.len()), sums(&mut more.iter())));
    }
    let elsewhere = counts.elsewhere.iter().filter(|zone| size(zone) > 0.0);
    rows.extend(elsewhere.map(|zone| row("(in no zone)".to_owned(), sums(&mut [zone].into_iter()))));
    let all = if counts.overlap { "(all; zones overlap, and each is counted in full)" } else { "(all)" };
    rows.push(row(all.to_owned(), sums(&mut [&counts.whole].into_iter())));

    let names = Vec::from_iter(shown.iter().map(|&level| number(part(&levels[level]).0)));
    let heading =
        Vec::from_iter([noun].into_iter().chain(names.iter().flat_map(|name| [name, "share"])).chain(["zone"]));
    match levels.len() {
        0 => writeln!(out, "The {noun} of each zone:")?,
        1..=MOST_LEVELS => writeln!(out, "The {noun} {what}, by zone:")?,
        all => writeln!(out, "The {noun} {what}, by zone, for {count} of the {all} levels:")?,
    }
    table(out, &heading, 1, rows.into_iter())
}
