//! Cost distances.

use gridcleave_io::CostDistanceRequest;

use super::{mismatch, reply_of};
use crate::arguments::Arguments;
use crate::error::Result;
use crate::held::Held;
use crate::reply::{Output, Reply};

fn request(arguments: &mut Arguments, held: &Held) -> Result<CostDistanceRequest> {
    Ok(CostDistanceRequest::default()
        .sites(arguments.sites(held.shape())?)
        .source(arguments.area("source", held.shape())?)
        .breaches(arguments.choice("breaches")?)
        .span(arguments.count("span"))
        .to_source(arguments.flag("toSource"))
        .max_cost(arguments.number("maxCost"))
        .control(arguments.control(held.limit)?))
}

/// The arrays are the directions, the allocation and the costs. One that was not found is empty.
pub(super) fn cost_distance(mut arguments: Arguments, held: &Held) -> Result<Reply> {
    let request = request(&mut arguments, held)?.allocation(arguments.flag("allocation"));
    let directions = arguments.switch("directions").unwrap_or(request.allows_directions());
    let answer = held.grid()?.cost_distance(&request.directions(directions))?;
    let (reply, distance) = (reply_of!(answer), answer.into_distance());
    Ok(reply
        .with(Output::Bytes(distance.directions().unwrap_or_default().to_vec()))
        .with(Output::Counts(distance.allocation().unwrap_or_default().to_vec()))
        .with(Output::Numbers(distance.into_costs())))
}

/// The path of a `cell`, where there are no directions to follow. The search is kept for the next call with its `key`.
pub(super) fn path(mut arguments: Arguments, held: &mut Held) -> Result<Reply> {
    let (key, cell) = arguments.text("key").zip(arguments.cells("cell").pop()).ok_or_else(mismatch)?;
    let distance = match held.last_distance.take().filter(|(kept, _)| *kept == key) {
        Some((_, distance)) => distance,
        None => held.grid()?.cost_distance(&request(&mut arguments, held)?.paths(true))?.into_distance(),
    };
    let path = distance.path(cell).unwrap_or_default();
    held.last_distance = Some((key, distance));
    Ok(Reply::array(Output::paths([&path[..]])))
}
