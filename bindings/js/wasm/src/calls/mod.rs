//! The calls: from arguments to a request, and from its answer to a reply.

mod cut;
mod distance;
mod melt;
mod network;
mod route;

use gridcleave_io::Wording::JavaScript;

use crate::arguments::Arguments;
use crate::error::{Error, Result};
use crate::held::Held;
use crate::reply::Reply;

/// Runs the call with this number, as `src/engine.ts` lists them, on the map that is held in its slot.
pub(crate) fn run(call: u32, arguments: Arguments, slot: &mut Option<Held>) -> Result<Reply> {
    match (call, slot) {
        (0, slot) => load(arguments, slot),
        (1, Some(held)) => route::route(arguments, held),
        (2, Some(held)) => route::field(arguments, held),
        (3, Some(held)) => cut::cut(arguments, held),
        (4, Some(held)) => mask(arguments, held),
        (5, slot) => melt::melt(arguments, slot.as_ref()),
        (6, _) => melt::pieces_at(arguments),
        (7, Some(held)) => route::routes(arguments, held),
        (8, Some(held)) => route::connects(arguments, held),
        (9, Some(held)) => distance::cost_distance(arguments, held),
        (10, Some(held)) => distance::path(arguments, held),
        (11, Some(held)) => network::network(arguments, held),
        #[cfg(feature = "playground")]
        (100, Some(held)) => crate::playground::layers(held),
        #[cfg(feature = "playground")]
        (101, _) => crate::playground::puzzle(arguments),
        _ => Err(mismatch()),
    }
}

pub(crate) fn mismatch() -> Error {
    Error::new("gridcleave.wasm does not match its script; take both from the same build")
}

fn load(arguments: Arguments, slot: &mut Option<Held>) -> Result<Reply> {
    let held = slot.insert(Held::new(arguments)?);
    let shape = format!(r#"{{"rows":{},"cols":{}}}"#, held.shape().rows, held.shape().cols);
    Ok(Reply::new(&shape, &held.lazy.worded_warnings(JavaScript)))
}

fn mask(mut arguments: Arguments, held: &Held) -> Result<Reply> {
    let area = arguments.area("region", held.shape())?;
    Ok(Reply::array(&held.grid()?.cells(&area)?))
}

/// The reply with an answer's JSON and warnings.
macro_rules! reply_of {
    ($answer:expr) => {
        $crate::reply::Reply::new(&$answer.to_json(), &$answer.worded_warnings(gridcleave_io::Wording::JavaScript))
    };
}
use reply_of;
