//! Ramparts.

use gridcleave::{CutOptions, CutStatus, Mask, Nearest, Region, Target};

use crate::{answer, builder, mask, place};

/// Replies with the status and figures, NaN for none; the cut's tiles; the leak's; the trade-off's figures; and each of
/// its rows' tiles and ring. `nearest` is 1 for the source and 2 for the target.
#[unsafe(no_mangle)]
extern "C" fn cut(nearest: u32, tradeoff: bool, has_reward: bool, reward: f64) -> *const f64 {
    answer(&|room, reply| {
        let (target, protect) = (mask(&room.target)?, mask(&room.others[0])?);
        let mut options = CutOptions::default().tradeoff(tradeoff).no_build(mask(&room.others[1])?);
        if nearest > 0 {
            options = options.nearest(if nearest == 1 { Nearest::Source } else { Nearest::Target });
        }
        if has_reward {
            options = options.reward(reward);
        }
        if !protect.is_empty() {
            options = options.protect(protect);
        }
        let target = if target.is_empty() { Target::Outside } else { target.into() };
        let cut = builder(&mask(&room.solid)?).build()?.cut(&Region::from(mask(&room.source)?), &target, &options)?;

        let count = |cells: Option<usize>| cells.map(|cells| cells as f64);
        let is_sealed = f64::from(cut.status() == CutStatus::Sealed);
        reply.figures(&[
            Some(is_sealed),
            cut.cost(),
            count(cut.inside().map(Mask::count)),
            count(cut.kept()),
            cut.earned(),
        ]);
        reply.tiles(cut.cells());
        reply.tiles(cut.leak());
        let rows = cut.tradeoff().unwrap_or_default();
        reply.list(&mut rows.iter().flat_map(|row| [row.cost, row.kept as f64, row.reward, row.inside as f64]));
        for row in rows {
            reply.tiles(&row.cells);
            reply.tiles(&row.ring);
        }
        room.solid.fill(0);
        for cell in cut.inside().into_iter().flat_map(Mask::cells) {
            room.solid[place(cell)] = 1;
        }
        Ok(())
    })
}
