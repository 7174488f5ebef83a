//! Loss times under [`Rule::Flood`](crate::Rule::Flood).
//!
//! The level rises through the sorted heights. A cell that water can reach is lost at its own height, and so is the
//! whole hollow behind it. Cells leave in the order of their loss, so the second stage needs no second sort.

use super::order::{Entry, sorted};
use super::percolation::{Percolation, SPRING, WET};
use super::{Losses, MeltOptions, Time};
use crate::grid::Layout;
use crate::{Mask, Result};

pub(super) fn losses<T: Time>(
    mut times: Vec<T>,
    nodata: &Mask,
    layout: Layout,
    options: &MeltOptions,
) -> Result<Losses<T>> {
    let mut order = sorted(&times, layout.shape(), f64::NEG_INFINITY, &options.control)?;
    let mut cells = vec![0; layout.len()];
    if let Some(sea) = &options.sea {
        let sea = sea.to_mask(layout.rows, layout.cols)?;
        layout.mark(&mut cells, &sea.zip(nodata, |sea, nodata| sea & !nodata), SPRING);
        layout.mark(&mut cells, &sea.zip(nodata, |sea, nodata| sea & nodata), WET);
    } else {
        layout.mark(&mut cells, nodata, WET);
        layout.rim().for_each(|index| cells[index] = WET);
    }
    let mut water = Percolation::new(layout, options.neighbourhood().dual(), cells);
    let mut dry = nodata.inverse();
    // No more cells have been lost than have been read, so the new order can overwrite the old.
    let (mut lost, mut has_risen) = (0, false);
    for read in 0..order.len() {
        let entry = order[read];
        let index = entry.index(layout);
        has_risen |= entry.opens_group();
        water.open(index, |wet| {
            let position = if wet == index { entry.position() } else { layout.position(wet) };
            if wet != index {
                times[position] = times[entry.position()];
            }
            dry.unset(position);
            order[lost] = Entry::new(position, std::mem::take(&mut has_risen));
            lost += 1;
        });
        if read % (1 << 16) == 0 {
            options.control.report(0.3 + 0.2 * read as f64 / order.len() as f64)?;
        }
    }
    dry.positions().for_each(|position| times[position] = T::from_f64(f64::INFINITY));
    order.truncate(order[..lost].partition_point(|entry| times[entry.position()].to_f64() < f64::INFINITY));
    super::append_the_lasting(&times, layout, &mut order);
    Ok(Losses { times, order })
}
