//! A melt's necks, each with the areas on its two sides.

use std::cmp::Reverse;

use gridcleave::Cell;

use super::{LineageRow, MeltData};

/// Where one piece came loose from its siblings.
#[derive(Clone, Copy, Debug)]
pub(super) struct Neck {
    pub(super) cell: Cell,
    pub(super) time: f64,
    pub(super) piece: usize,
    pub(super) parent: usize,
    pub(super) area: usize,
    /// The area of the largest other piece of the same split.
    pub(super) sibling_area: usize,
    /// For the second largest piece of a split, the area of all its pieces but the largest. For the others, 0.
    pub(super) parted: usize,
}

/// The necks, by time, then by split, the largest piece's first. Holds only the rows of one time at once.
pub(super) fn all<'a>(melt: &MeltData<'a>) -> impl Iterator<Item = Neck> + 'a {
    let mut rows = melt.lineage().filter(|row| row.parent.is_some()).peekable();
    std::iter::from_fn(move || {
        let mut cohort = vec![rows.next()?];
        while let Some(row) = rows.next_if(|row| row.born == cohort[0].born) {
            cohort.push(row);
        }
        Some(of_cohort(cohort))
    })
    .flatten()
}

/// A neck for each of the `count` splits, up to the time `until`, that part the most area; the greatest first.
pub(super) fn greatest(melt: &MeltData<'_>, count: usize, until: f64) -> Vec<Neck> {
    let mut kept = Vec::new();
    let trim = |kept: &mut Vec<Neck>| {
        kept.sort_by_key(|neck| Reverse(neck.parted));
        kept.truncate(count);
    };
    for neck in all(melt).take_while(|neck| neck.time <= until).filter(|neck| neck.parted > 0) {
        kept.push(neck);
        if kept.len() > 4 * count {
            trim(&mut kept);
        }
    }
    trim(&mut kept);
    kept
}

fn of_cohort(mut cohort: Vec<LineageRow>) -> Vec<Neck> {
    cohort.sort_unstable_by_key(|row| (row.parent, Reverse(row.area), row.id));
    let mut necks = Vec::new();
    for siblings in cohort.chunk_by(|one, other| one.parent == other.parent) {
        for (rank, row) in siblings.iter().enumerate() {
            let Some((cell, parent)) = row.neck.zip(row.parent) else { continue };
            let sibling_area = siblings.get(usize::from(rank == 0)).map_or(0, |sibling| sibling.area);
            let parted = if rank == 1 { siblings[1..].iter().map(|sibling| sibling.area).sum() } else { 0 };
            necks.push(Neck { cell, time: row.born, piece: row.id, parent, area: row.area, sibling_area, parted });
        }
    }
    necks
}
