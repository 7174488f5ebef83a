//! Networks among sites.

use gridcleave_io::NetworkRequest;

use super::reply_of;
use crate::arguments::Arguments;
use crate::error::Result;
use crate::held::Held;
use crate::reply::{Output, Reply};

/// The arrays are the links' paths and the corridor, which mean something only if they were asked for.
pub(super) fn network(mut arguments: Arguments, held: &Held) -> Result<Reply> {
    let request = NetworkRequest::default()
        .sites(arguments.sites(held.shape())?)
        .breaches(arguments.choice("breaches")?)
        .span(arguments.count("span"))
        .links(arguments.choice("links")?)
        .corridor(arguments.flag("corridor"))
        .omit_paths(!arguments.flag("paths"))
        .control(arguments.control(held.limit)?);
    let answer = held.grid()?.network(&request)?;
    let network = answer.network();
    Ok(reply_of!(answer)
        .with(Output::paths(network.links().iter().map(|link| link.route.path())))
        .with(Output::Numbers(network.corridor().unwrap_or_default().to_vec())))
}
