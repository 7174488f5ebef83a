//! A melt's necks, each with the areas on its two sides.

use std::cmp::Reverse;
use std::collections::HashMap;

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
    /// Whether this is the largest piece of its split, or the first of several such.
    pub(super) is_mainland: bool,
}

/// The necks, by piece. Holds only the rows of one time at once.
pub(super) fn all<'a>(melt: &MeltData<'a>) -> impl Iterator<Item = Neck> + 'a {
    let mut rows = melt.lineage().filter(|row| row.parent.is_some()).peekable();
    std::iter::from_fn(move || {
        let mut cohort = vec![rows.next()?];
        while let Some(row) = rows.next_if(|row| row.born == cohort[0].born) {
            cohort.push(row);
        }
        Some(of_cohort(&cohort))
    })
    .flatten()
}

/// The necks of the `count` largest pieces that broke off a larger one by the time `until`, largest first.
pub(super) fn greatest(melt: &MeltData<'_>, count: usize, until: f64) -> Vec<Neck> {
    let mut kept = Vec::new();
    let trim = |kept: &mut Vec<Neck>| {
        kept.sort_by_key(|neck| Reverse(neck.area));
        kept.truncate(count);
    };
    for neck in all(melt).take_while(|neck| neck.time <= until).filter(|neck| !neck.is_mainland) {
        kept.push(neck);
        if kept.len() > 4 * count {
            trim(&mut kept);
        }
    }
    trim(&mut kept);
    kept
}

fn of_cohort(cohort: &[LineageRow]) -> Vec<Neck> {
    #[derive(Default)]
    struct Split {
        mainland: usize,
        largest: usize,
        second: usize,
    }
    let mut splits: HashMap<Option<usize>, Split> = HashMap::new();
    for row in cohort {
        let split = splits.entry(row.parent).or_default();
        if row.area > split.largest {
            *split = Split { mainland: row.id, largest: row.area, second: split.largest };
        } else {
            split.second = split.second.max(row.area);
        }
    }
    let neck = |row: &LineageRow| {
        let split = &splits[&row.parent];
        let is_mainland = split.mainland == row.id;
        let sibling_area = if is_mainland { split.second } else { split.largest };
        let (cell, parent) = (row.neck?, row.parent?);
        Some(Neck { cell, time: row.born, piece: row.id, parent, area: row.area, sibling_area, is_mainland })
    };
    cohort.iter().filter_map(neck).collect()
}
