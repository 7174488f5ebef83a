//! Melts.

use gridcleave::{MeltOptions, Raster, Samples};
use gridcleave_io::{Levels, Map, MeltRequest, check_time};

use super::{mismatch, reply_of};
use crate::arguments::{ADDRESSABLE, Arguments, Shape, control};
use crate::error::Result;
use crate::held::Held;
use crate::reply::{Output, Reply};

/// Melts the held map, or else the `heights`. The arrays are the loss times, a byte that tells if they were `f32`, the
/// isolation and the depth. One that was not asked for is empty.
pub(super) fn melt(mut arguments: Arguments, held: Option<&Held>) -> Result<Reply> {
    let limit = arguments.limit(held.map_or(ADDRESSABLE, |held| held.limit))?;
    let shape = arguments.shape(limit)?;
    let defaults = held.map(|held| held.melt_defaults.clone()).unwrap_or_default();
    let request = request(&mut arguments, shape, defaults)?.control(control(limit));
    let answer = match (arguments.raster("heights", shape)?, held, arguments.number("nodata")) {
        (Some(heights), _, nodata) => Map::from(heights).with_nodata(nodata).melt(&request)?,
        (None, Some(held), None) => held.lazy.map().melt(&request)?,
        (None, Some(held), nodata) => held.lazy.map().clone().with_nodata(nodata).melt(&request)?,
        (None, None, _) => return Err(mismatch()),
    };
    let loss = answer.melt().loss();
    let is_single = matches!(loss.samples(), Samples::F32(_));
    let numbers = |raster: Option<&Raster<'_>>| Output::Numbers(raster.map(Raster::to_f64).unwrap_or_default());
    Ok(reply_of!(answer)
        .with(numbers(Some(loss)))
        .with(Output::Bytes(vec![is_single.into()]))
        .with(numbers(answer.melt().isolation()))
        .with(numbers(answer.depth())))
}

fn request(arguments: &mut Arguments, shape: Shape, mut request: MeltRequest) -> Result<MeltRequest> {
    if arguments.has("connectivity") {
        request = request.connectivity(arguments.choice("connectivity")?);
    }
    Ok(request
        .sites(arguments.sites(shape)?)
        .rule(arguments.choice("rule")?)
        .start(arguments.number("start"))
        .until(arguments.number("until"))
        .levels(arguments.choice("levels")?.or(arguments.list("levels").map(Levels::from)))
        .at(arguments.number("at"))
        .isolation(arguments.flag("isolation"))
        .depth(arguments.flag("depth"))
        .min_size(arguments.count("minSize"))
        .sea(arguments.area("sea", shape)?)
        .source(arguments.area("source", shape)?)
        .target(arguments.area("target", shape)?))
}

pub(super) fn pieces_at(mut arguments: Arguments) -> Result<Reply> {
    let time = arguments.number("time").ok_or_else(mismatch)?;
    check_time(arguments.choice("rule")?.unwrap_or_default(), time)?;
    let shape = arguments.shape(u64::MAX)?;
    let loss = arguments.raster("loss", shape)?.ok_or_else(mismatch)?;
    let options = MeltOptions::default()
        .connectivity(arguments.choice("connectivity")?.unwrap_or_default())
        .min_size(arguments.count("minSize").unwrap_or(1))
        .control(arguments.control(ADDRESSABLE)?);
    Ok(Reply::array(Output::Counts(gridcleave::pieces_at(&loss, time, &options)?)))
}
