//! When two regions part: land comes back, last lost first, until it joins them.

use super::order::Entry;
use super::percolation::{Percolation, SPRING};
use super::{Cause, MeltOptions, Parting, Time};
use crate::grid::Layout;
use crate::{Mask, Result};

/// `order` is the land at the start.
pub(super) fn parting<T: Time>(
    times: &[T],
    order: &[Entry],
    layout: Layout,
    options: &MeltOptions,
) -> Result<Option<Parting>> {
    let Some((source, target)) = &options.between else { return Ok(None) };
    let (source, target) = (source.to_mask(layout.rows, layout.cols)?, target.to_mask(layout.rows, layout.cols)?);
    let mut cells = vec![0; layout.len()];
    layout.mark(&mut cells, &source, SPRING);
    let (mut reach, mut joined) = (Percolation::new(layout, options.neighbourhood(), cells), false);
    for (opened, entry) in order.iter().rev().enumerate() {
        reach.open(entry.index(layout), |index| joined |= target.get(layout.position(index)));
        if joined {
            let time = times[entry.position()].to_f64();
            let outlasts = |region: &Mask| region.positions().any(|position| times[position].to_f64() > time);
            let cause = match (outlasts(&source), outlasts(&target)) {
                (false, _) => Cause::SourceLost,
                (_, false) => Cause::TargetLost,
                _ => Cause::Neck,
            };
            return Ok(time.is_finite().then_some(Parting {
                time,
                neck: Some(layout.cell(entry.index(layout))),
                cause,
            }));
        }
        if opened % (1 << 16) == 0 {
            options.control.report(0.5)?;
        }
    }
    Ok(Some(Parting { time: options.start, neck: None, cause: Cause::Apart }))
}
