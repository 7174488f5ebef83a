//! Cuts.

use gridcleave_io::CutRequest;

use super::reply_of;
use crate::arguments::Arguments;
use crate::error::Result;
use crate::held::Held;
use crate::reply::{Output, Reply};

/// The output is the cells inside, or else why the cut is impossible.
pub(super) fn cut(mut arguments: Arguments, held: &Held) -> Result<Reply> {
    let request = CutRequest::default()
        .source(arguments.area("source", held.shape())?)
        .target(arguments.area("target", held.shape())?)
        .no_build(arguments.area("noBuild", held.shape())?)
        .protect(arguments.area("protect", held.shape())?)
        .price(arguments.choice("price")?)
        .reward(arguments.text_or_raster("reward", held.shape())?)
        .tradeoff(arguments.flag("tradeoff"))
        .nearest(arguments.choice("nearest")?)
        .proof(arguments.flag("proof"))
        .chokepoints(arguments.flag("chokepoints"))
        .control(arguments.control(held.limit)?);
    let answer = held.grid()?.cut(&request)?;
    let reply = reply_of!(answer);
    Ok(match answer.cut().inside() {
        Some(inside) => reply.with(inside),
        None => reply.with(Output::text(&answer.why_impossible().unwrap_or_default())),
    })
}
