//! The calls: from arguments to a request, and from its answer to a reply.

use gridcleave::{Breaches, MeltOptions, Samples};
use gridcleave_io::front::{Declared, Options, Takes, check_time};
use gridcleave_io::{
    CostDistanceRequest, CutRequest, Map, MeltRequest, NetworkRequest, ReachRequest, ReadOptions, RouteRequest,
    Settings, UpdateRequest, Wording,
};

use crate::arguments::{ADDRESSABLE, Arguments, control};
use crate::error::{Error, Result};
use crate::held::Held;
use crate::reply::{Output, Reply};

/// The request that the arguments make on a held map.
macro_rules! request {
    ($request:ident, $arguments:ident, $held:ident) => {
        $arguments.options($request::default(), $held.shape())?.control($arguments.control($held.limit)?)
    };
}

/// Runs the call with this number, as `src/engine.ts` lists them, on the map that is held in its slot.
pub(crate) fn run(call: u32, mut arguments: Arguments, slot: &mut Option<Held>) -> Result<Reply> {
    Ok(match (call, slot) {
        (0, slot) => load(arguments, slot)?,
        (1, Some(held)) => Reply::of(&held.grid()?.route(&request!(RouteRequest, arguments, held))?),
        (2, Some(held)) => {
            Reply::array(Output::Numbers(held.grid()?.field(&request!(RouteRequest, arguments, held))?.costs))
        }
        (3, Some(held)) => Reply::of(&held.grid()?.cut(&request!(CutRequest, arguments, held))?),
        (4, Some(held)) => Reply::array(&held.grid()?.cells(&arguments.area("region", held.shape())?)?),
        (5, slot) => melt(arguments, slot.as_ref())?,
        (6, _) => pieces_at(arguments)?,
        (7, Some(held)) => {
            let pairs = Vec::from_iter(arguments.cells("queries").as_chunks().0.iter().map(|&[from, to]| (from, to)));
            Reply::of(&held.grid()?.routes(&pairs, &request!(RouteRequest, arguments, held))?)
        }
        (8, Some(held)) => {
            let connects = held.grid()?.connects(&request!(RouteRequest, arguments, held))?;
            Reply::text(&format!(r#"{{"connects":{connects}}}"#))
        }
        (9, Some(held)) => cost_distance(arguments, held)?,
        (10, Some(held)) => path(arguments, held)?,
        (11, Some(held)) => Reply::of(&held.grid()?.network(&request!(NetworkRequest, arguments, held))?),
        (12, _) => options(),
        (13, Some(held)) => update(arguments, held)?,
        (14, Some(held)) => {
            let reached = held.grid()?.reachable(&request!(ReachRequest, arguments, held))?;
            Reply::new("{}", &reached.warnings)
                .with(Output::paths([&reached.cells[..]]))
                .with(Output::Numbers(reached.costs))
        }
        #[cfg(feature = "playground")]
        (100, Some(held)) => crate::playground::layers(held)?,
        #[cfg(feature = "playground")]
        (101, _) => crate::playground::puzzle(arguments)?,
        #[cfg(feature = "playground")]
        (102, _) => crate::playground::readings(arguments),
        #[cfg(feature = "playground")]
        (103, _) => crate::playground::verdict(arguments)?,
        _ => return Err(mismatch()),
    })
}

pub(crate) fn mismatch() -> Error {
    Error::new("gridcleave.wasm does not match its script; take both from the same build")
}

/// For each set of options, what each takes, in the words of `src/options.ts`.
fn options() -> Reply {
    let entry = |option: &Declared| {
        let takes = match option.takes {
            Takes::Switch | Takes::Layer => "flag",
            Takes::Number => "number",
            Takes::Count => "count",
            Takes::Choice(names) if names.iter().any(|name| name.parse::<u8>().is_ok()) => "wordOrNumber",
            Takes::Choice(_) => "word",
            Takes::Text => "wordOrNumber",
            Takes::Budget => "budget",
            Takes::Levels => "times",
            Takes::Region => "region",
            Takes::Sites => "sites",
            Takes::Surface => "surface",
            Takes::Layers => "layers",
        };
        format!(r#""{}":"{takes}""#, Wording::JavaScript.name(option.name))
    };
    let sets = [
        ("read", ReadOptions::DECLARED),
        ("grid", Settings::DECLARED),
        ("route", RouteRequest::DECLARED),
        ("costDistance", CostDistanceRequest::DECLARED),
        ("network", NetworkRequest::DECLARED),
        ("cut", CutRequest::DECLARED),
        ("melt", MeltRequest::DECLARED),
    ];
    let sets = sets.map(|(name, set)| {
        format!(
            r#""{name}":{{{}}}"#,
            Vec::from_iter(set.iter().filter(|option| !option.needs_files).map(entry)).join(",")
        )
    });
    Reply::text(&format!("{{{}}}", sets.join(",")))
}

fn load(arguments: Arguments, slot: &mut Option<Held>) -> Result<Reply> {
    let held = slot.insert(Held::new(arguments)?);
    let shape = format!(r#"{{"rows":{},"cols":{}}}"#, held.shape().rows, held.shape().cols);
    Ok(Reply::new(&shape, held.lazy.warnings()))
}

/// Gives the row, the column and the new kind of each cell.
fn update(mut arguments: Arguments, held: &mut Held) -> Result<Reply> {
    let request = request!(UpdateRequest, arguments, held);
    let grid = held.lazy.grid_mut()?;
    let cells = grid.update(&request)?.cells;
    let found = cells.cells().flat_map(|cell| [cell.row as u32, cell.col as u32, grid.terrain().kind(cell) as u32]);
    Ok(Reply::array(Output::Counts(found.collect())))
}

/// Directions are found wherever the budget allows, unless the arguments say otherwise.
fn cost_distance(mut arguments: Arguments, held: &Held) -> Result<Reply> {
    let has_no_budget = matches!(arguments.choice("breaches")?, None | Some(Breaches::AtMost(0) | Breaches::Any));
    let request = arguments.options(CostDistanceRequest::default().directions(has_no_budget), held.shape())?;
    let mut answer = held.grid()?.cost_distance(&request.control(arguments.control(held.limit)?))?;
    let json = answer.to_json();
    // The costs are too large to copy.
    let costs = Output::Numbers(std::mem::take(&mut answer.costs));
    Ok(Reply::with_json(&answer, &json).replacing("costs", costs))
}

/// The path of a `cell`, where there are no directions to follow. The search is kept for the next call with its `key`.
fn path(mut arguments: Arguments, held: &mut Held) -> Result<Reply> {
    let (key, cell) = arguments.text("key").zip(arguments.cells("cell").pop()).ok_or_else(mismatch)?;
    let distance = match held.last_distance.take().filter(|(kept, _)| *kept == key) {
        Some((_, distance)) => distance,
        None => held.grid()?.cost_distance(&request!(CostDistanceRequest, arguments, held).paths(true))?,
    };
    let path = distance.path(cell).unwrap_or_default();
    held.last_distance = Some((key, distance));
    Ok(Reply::array(Output::paths([&path[..]])))
}

/// Melts the held map, or else the `heights`.
fn melt(mut arguments: Arguments, held: Option<&Held>) -> Result<Reply> {
    let limit = arguments.limit(held.map_or(ADDRESSABLE, |held| held.limit))?;
    let shape = arguments.shape(limit)?;
    let defaults = held.map(|held| held.melt_defaults.clone()).unwrap_or_default();
    let request = arguments.options(defaults, shape)?.control(control(limit));
    let answer = match (arguments.raster("heights", shape)?, held, arguments.number("nodata")) {
        (Some(heights), _, nodata) => Map::from(heights).with_nodata(nodata).melt(&request)?,
        (None, Some(held), None) => held.lazy.map().melt(&request)?,
        (None, Some(held), nodata) => held.lazy.map().clone().with_nodata(nodata).melt(&request)?,
        (None, None, _) => return Err(mismatch()),
    };
    let is_single = matches!(answer.melt.loss().samples(), Samples::F32(_));
    Ok(crate::story::reply(&answer).named("isSingle", Output::text(&is_single.to_string())))
}

fn pieces_at(mut arguments: Arguments) -> Result<Reply> {
    let time = arguments.number("time").ok_or_else(mismatch)?;
    check_time(arguments.choice("rule")?.unwrap_or_default(), time)?;
    let shape = arguments.shape(u64::MAX)?;
    let loss = arguments.raster("loss", shape)?.ok_or_else(mismatch)?;
    let options = MeltOptions::default()
        .connectivity(arguments.choice("connectivity")?.unwrap_or_default())
        .wrap(arguments.choice("wrap")?.unwrap_or_default())
        .min_size(arguments.count("minSize").unwrap_or(1))
        .control(arguments.control(ADDRESSABLE)?);
    Ok(Reply::array(Output::Counts(gridcleave::pieces_at(&loss, time, &options)?)))
}
