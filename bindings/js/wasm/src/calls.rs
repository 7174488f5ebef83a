//! The calls: from arguments to a request, and from its answer to a reply.

use gridcleave::MeltOptions;
use gridcleave_io::{CutRequest, Map, MeltRequest, RouteRequest};

use crate::arguments::{ADDRESSABLE, Arguments, control};
use crate::error::{Error, Result};
use crate::held::Held;
use crate::reply::{Output, Reply};

/// Runs the call with this number, as `src/engine.ts` lists them.
pub(crate) fn run(call: u32, arguments: Arguments, held: &mut Option<Held>) -> Result<Reply> {
    match (call, held) {
        (0, held) => load(arguments, held),
        (1, Some(held)) => route(arguments, held),
        (2, Some(held)) => field(arguments, held),
        (3, Some(held)) => cut(arguments, held),
        (4, Some(held)) => mask(arguments, held),
        (5, held) => melt(arguments, held.as_ref()),
        (6, _) => pieces_at(arguments),
        #[cfg(feature = "playground")]
        (7, Some(held)) => crate::playground::layers(held),
        #[cfg(feature = "playground")]
        (8, _) => crate::playground::puzzle(arguments),
        _ => Err(mismatch()),
    }
}

pub(crate) fn mismatch() -> Error {
    Error::new("gridcleave.wasm does not match its script; take both from the same build")
}

fn load(arguments: Arguments, held: &mut Option<Held>) -> Result<Reply> {
    // The old map goes first, so that the two are never in memory at once.
    *held = None;
    let held = held.insert(Held::new(arguments)?);
    Ok(Reply::new(&format!(r#"{{"rows":{},"cols":{}}}"#, held.map.rows(), held.map.cols()), held.warnings()))
}

fn route_request(arguments: &mut Arguments, held: &Held) -> Result<RouteRequest> {
    Ok(RouteRequest::default()
        .source(arguments.area("source", held.shape())?)
        .target(arguments.area("target", held.shape())?)
        .breaches(arguments.choice("breaches")?)
        .tradeoff(arguments.flag("tradeoff"))
        .control(arguments.control(held.limit)?))
}

fn route(mut arguments: Arguments, held: &mut Held) -> Result<Reply> {
    let request = route_request(&mut arguments, held)?;
    let answer = held.grid()?.route(&request)?;
    Ok(Reply::new(&answer.to_json(), answer.warnings()))
}

fn field(mut arguments: Arguments, held: &mut Held) -> Result<Reply> {
    let request = route_request(&mut arguments, held)?;
    Ok(Reply::array(Output::Numbers(held.grid()?.field(&request)?.into_field().into_costs())))
}

fn cut(mut arguments: Arguments, held: &mut Held) -> Result<Reply> {
    let request = CutRequest::default()
        .source(arguments.area("source", held.shape())?)
        .target(arguments.area("target", held.shape())?)
        .no_build(arguments.area("noBuild", held.shape())?)
        .nearest(arguments.choice("nearest")?)
        .proof(arguments.flag("proof"))
        .chokepoints(arguments.flag("chokepoints"))
        .control(arguments.control(held.limit)?);
    let answer = held.grid()?.cut(&request)?;
    Ok(answer.cut().inside().into_iter().fold(Reply::new(&answer.to_json(), answer.warnings()), Reply::with))
}

fn mask(mut arguments: Arguments, held: &mut Held) -> Result<Reply> {
    let area = arguments.area("region", held.shape())?;
    Ok(Reply::array(&held.grid()?.cells(&area)?))
}

/// Melts the `heights`, or else the held map.
fn melt(mut arguments: Arguments, held: Option<&Held>) -> Result<Reply> {
    let held = held.filter(|_| !arguments.has("heights"));
    let limit = arguments.limit(held.map_or(ADDRESSABLE, |held| held.limit))?;
    let shape = arguments.shape(limit)?;
    let request = MeltRequest::default()
        .rule(arguments.choice("rule")?)
        .connectivity(arguments.choice("connectivity")?.or(held.and_then(|held| held.connectivity)))
        .start(arguments.number("start"))
        .min_size(min_size(&arguments))
        .sea(arguments.area("sea", shape)?)
        .source(arguments.area("source", shape)?)
        .target(arguments.area("target", shape)?)
        .control(control(limit));
    let answer = match (arguments.raster("heights", shape)?, held, arguments.number("nodata")) {
        (Some(heights), _, nodata) => Map::from(heights).with_nodata(nodata).melt(&request)?,
        (None, Some(held), None) => held.map.melt(&request)?,
        (None, Some(held), nodata) => held.map.clone().with_nodata(nodata).melt(&request)?,
        (None, None, _) => return Err(mismatch()),
    };
    Ok(Reply::new(&answer.to_json(), answer.warnings()).with(Output::Numbers(answer.melt().loss().to_f64())))
}

fn min_size(arguments: &Arguments) -> usize {
    arguments.number("minSize").map_or(1, |cells| cells as usize)
}

fn pieces_at(mut arguments: Arguments) -> Result<Reply> {
    let shape = arguments.shape(u64::MAX)?;
    let loss = arguments.raster("loss", shape)?.ok_or_else(mismatch)?;
    let options = MeltOptions::default()
        .connectivity(arguments.choice("connectivity")?.unwrap_or_default())
        .min_size(min_size(&arguments))
        .control(arguments.control(ADDRESSABLE)?);
    let time = arguments.number("time").ok_or_else(mismatch)?;
    Ok(Reply::array(Output::Counts(gridcleave::pieces_at(&loss, time, &options)?)))
}
