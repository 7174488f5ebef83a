//! Routes and fields.

use gridcleave_io::RouteRequest;

use super::reply_of;
use crate::arguments::Arguments;
use crate::error::Result;
use crate::held::Held;
use crate::reply::{Output, Reply};

fn request(arguments: &mut Arguments, held: &Held) -> Result<RouteRequest> {
    Ok(RouteRequest::default()
        .source(arguments.area("source", held.shape())?)
        .target(arguments.area("target", held.shape())?)
        .breaches(arguments.choice("breaches")?)
        .tradeoff(arguments.flag("tradeoff"))
        .control(arguments.control(held.limit)?))
}

pub(super) fn route(mut arguments: Arguments, held: &Held) -> Result<Reply> {
    let answer = held.grid()?.route(&request(&mut arguments, held)?)?;
    Ok(reply_of!(answer))
}

pub(super) fn field(mut arguments: Arguments, held: &Held) -> Result<Reply> {
    let answer = held.grid()?.field(&request(&mut arguments, held)?)?;
    Ok(Reply::array(Output::Numbers(answer.into_field().into_costs())))
}
