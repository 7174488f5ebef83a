//! The calls that only the playground makes: it needs a pasted map cell by cell, to draw and to edit.

use std::collections::BTreeMap;

use gridcleave::Cell;
use gridcleave_io::front::json_of;
use gridcleave_judge::Puzzle;

use crate::arguments::{ADDRESSABLE, Arguments, control};
use crate::calls::mismatch;
use crate::error::Result;
use crate::held::Held;
use crate::reply::{Output, Reply};

/// The map's format and rules, its walls, and what a cut pays, with NaN where solid.
pub(crate) fn layers(held: &mut Held) -> Result<Reply> {
    let grid = held.grid()?;
    let terrain = grid.cut_terrain();
    let cells = (0..terrain.rows()).flat_map(|row| (0..terrain.cols()).map(move |col| Cell::new(row, col)));
    let costs = cells.map(|cell| terrain.cost(cell).unwrap_or(f64::NAN)).collect();
    let format = grid.format().map(|format| format.to_string()).unwrap_or_default();
    let facts = format!(r#"{{"format":"{format}","connectivity":"{}"}}"#, terrain.connectivity());
    Ok(Reply::text(&facts).with(terrain.walls()).with(Output::Numbers(costs)))
}

/// For each problem, why a text is no input of it.
pub(crate) fn readings(mut arguments: Arguments) -> Reply {
    let readings = Puzzle::readings(&arguments.content());
    let faults = readings.map(|(problem, reading)| (problem.to_string(), reading.err().map(|fault| fault.to_string())));
    Reply::text(&json_of(&BTreeMap::from(faults)))
}

fn parse(mut arguments: Arguments) -> Result<Puzzle> {
    Ok(Puzzle::parse(arguments.choice("problem")?.ok_or_else(mismatch)?, &arguments.content())?)
}

/// The number that the judge expects.
pub(crate) fn verdict(arguments: Arguments) -> Result<Reply> {
    Ok(Reply::text(&parse(arguments)?.answer(&control(ADDRESSABLE))?.to_string()))
}

/// A judge input's shape, and its heights, or else its walls, source, target and budget of breaches.
pub(crate) fn puzzle(arguments: Arguments) -> Result<Reply> {
    let puzzle = parse(arguments)?;
    let facts =
        |rows: usize, cols: usize, ends: &str| Reply::text(&format!(r#"{{"rows":{rows},"cols":{cols}{ends}}}"#));
    match (puzzle.heights(), puzzle.walls(), puzzle.source().zip(puzzle.target())) {
        (Some(heights), ..) => Ok(facts(heights.rows(), heights.cols(), "").with(Output::Numbers(heights.to_f64()))),
        (_, Some(walls), Some((source, target))) => {
            let breaches = puzzle.breaches().unwrap_or(0);
            let ends = format!(r#","source":[{source}],"target":[{target}],"breaches":{breaches}"#);
            Ok(facts(walls.rows(), walls.cols(), &ends).with(walls))
        }
        _ => Err(mismatch()),
    }
}
