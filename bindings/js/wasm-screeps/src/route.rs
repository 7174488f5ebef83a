//! Sieges.

use gridcleave::{Breaches, Raster, RouteOptions};

use crate::{SIDE, answer, builder, mask};

/// Replies with the cost and the breaches, the path, and the breached tiles. A budget of -1 is the fewest breaches.
#[unsafe(no_mangle)]
extern "C" fn route(budget: f64) -> *const f64 {
    answer(&|room, reply| {
        let (solid, walls, exits) = (mask(&room.solid)?, mask(&room.others[0])?, mask(&room.others[1])?);
        let (costs, hardness) =
            (Raster::new(SIDE, SIDE, &room.costs[..])?, Raster::new(SIDE, SIDE, &room.hardness[..])?);
        let terrain = builder(&solid).walls(&walls).exits(&exits).costs(&costs).hardness(&hardness).build()?;
        let breaches = match budget {
            -1.0 => Breaches::Fewest,
            f64::INFINITY => Breaches::Any,
            _ => Breaches::AtMost(budget as usize),
        };
        let (source, target) = (mask(&room.source)?.into(), mask(&room.target)?.into());
        let route = terrain.route(&source, &target, &RouteOptions::default().breaches(breaches))?;
        reply.figures(&[route.cost(), Some(route.breaches() as f64)]);
        reply.tiles(route.path());
        reply.tiles(route.breached());
        Ok(())
    })
}
