//! The cells that would part the regions all alone.

use super::site::Site;
use super::trails::crossing;
use crate::{Cell, Result};

/// Every chokepoint lies on any one path. Walk along it, and flood the rest of the map from the part behind: a cell is
/// a chokepoint if the flood has not yet touched the path beyond it. Linear in the cells.
pub(super) fn chokepoints(site: &Site<'_>) -> Result<Vec<Cell>> {
    site.check_memory(6)?;
    let (path, offsets) = (crossing(site, &site.open), site.layout.neighbours(site.neighbourhood));
    let mut places = vec![0u32; site.layout.len()];
    path.iter().zip(0..).for_each(|(&index, place)| places[index] = place);
    site.target.positions().for_each(|index| places[index] = u32::MAX);
    let mut unseen = site.open.without(&site.source);
    let mut flood: std::collections::VecDeque<usize> = site.source.positions().collect();
    let (mut found, mut furthest, mut visited) = (Vec::new(), 0, 0usize);
    for (&on_path, place) in path.iter().zip(0..) {
        if furthest == u32::MAX {
            break;
        }
        if furthest <= place && site.blockable.get(on_path) {
            found.extend(site.cell(on_path));
        }
        flood.push_back(on_path);
        while let Some(index) = flood.pop_front() {
            for next in offsets.iter().map(|&offset| index.wrapping_add(offset)) {
                if unseen.get(next) {
                    unseen.unset(next);
                    furthest = furthest.max(places[next]);
                    flood.extend((places[next] == 0).then_some(next));
                }
            }
            visited += 1;
            if visited % (1 << 16) == 0 {
                site.control.report(1.0)?;
            }
        }
    }
    found.sort_unstable();
    Ok(found)
}
