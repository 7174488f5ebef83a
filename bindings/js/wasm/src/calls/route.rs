//! Routes, fields and the check for a way.

use gridcleave_io::{QueryAnswer, RouteRequest};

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
        .span(arguments.count("span"))
        .tradeoff(arguments.flag("tradeoff"))
        .closest(arguments.flag("closest"))
        .omit_breaches_needed(arguments.switch("breachesNeeded") == Some(false))
        .control(arguments.control(held.limit)?))
}

pub(super) fn route(mut arguments: Arguments, held: &Held) -> Result<Reply> {
    let answer = held.grid()?.route(&request(&mut arguments, held)?)?;
    Ok(reply_of!(answer))
}

pub(super) fn routes(mut arguments: Arguments, held: &Held) -> Result<Reply> {
    let pairs = Vec::from_iter(arguments.cells("queries").as_chunks().0.iter().map(|&[from, to]| (from, to)));
    let request = request(&mut arguments, held)?.paths(arguments.switch("paths").unwrap_or(true));
    let answers = Vec::from_iter(held.grid()?.routes(&pairs, &request)?.iter().map(QueryAnswer::to_json));
    Ok(Reply::text(&format!(r#"{{"routes":[{}]}}"#, answers.join(","))))
}

pub(super) fn connects(mut arguments: Arguments, held: &Held) -> Result<Reply> {
    let connects = held.grid()?.connects(&request(&mut arguments, held)?)?;
    Ok(Reply::text(&format!(r#"{{"connects":{connects}}}"#)))
}

pub(super) fn field(mut arguments: Arguments, held: &Held) -> Result<Reply> {
    let answer = held.grid()?.field(&request(&mut arguments, held)?)?;
    Ok(Reply::array(Output::Numbers(answer.into_field().into_costs())))
}
