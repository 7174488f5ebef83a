//! A melt's splits and their necks, each with the areas on its two sides.

use std::cmp::Reverse;

use gridcleave::{Cell, Melt};

use crate::jobs::MeltAnswer;

/// One piece of a melt becoming several.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Split {
    /// When it happens.
    pub time: f64,
    /// The number of new pieces.
    pub pieces: usize,
    /// The cells of the largest new piece.
    pub kept: usize,
    /// The cells of the others.
    pub parted: usize,
    /// Where the largest of the others came loose.
    pub neck: Option<Cell>,
}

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
}

impl MeltAnswer {
    /// Every split, by time.
    pub fn splits(&self) -> impl Iterator<Item = Split> {
        families(&self.melt).map(|(time, siblings)| Split {
            time,
            pieces: siblings.len(),
            kept: siblings[0].area as usize,
            parted: siblings[1..].iter().map(|sibling| sibling.area as usize).sum(),
            neck: siblings.get(1).and_then(Child::neck),
        })
    }

    /// The `count` splits, up to the time `until`, that part the most area; the greatest first.
    pub fn greatest_splits(&self, count: usize, until: f64) -> Vec<Split> {
        let mut greatest: Vec<Split> = Vec::new();
        for split in self.splits().take_while(|split| split.time <= until) {
            greatest.insert(greatest.partition_point(|known| known.parted >= split.parted), split);
            greatest.truncate(count);
        }
        greatest
    }
}

/// The necks, by time, then by split, the largest piece's first.
pub(super) fn all(melt: &Melt) -> impl Iterator<Item = Neck> {
    families(melt).flat_map(|(time, siblings)| {
        (0..siblings.len()).filter_map(move |rank| {
            let child = &siblings[rank];
            let [piece, parent, area] = [child.id, child.parent, child.area].map(|number| number as usize);
            let sibling_area = siblings.get(usize::from(rank == 0)).map_or(0, |sibling| sibling.area as usize);
            Some(Neck { cell: child.neck()?, time, piece, parent, area, sibling_area })
        })
    })
}

/// The most memory that going through the splits takes.
pub(super) fn memory(melt: &Melt) -> usize {
    size_of::<Child>() * melt.timeline().map(|row| row.pieces).max().unwrap_or(0)
}

/// A piece among those born at one time, which may be millions.
struct Child {
    parent: u32,
    area: u32,
    id: u32,
    neck: Option<[u32; 2]>,
}

impl Child {
    fn neck(&self) -> Option<Cell> {
        self.neck.map(|[row, col]| Cell::new(row as usize, col as usize))
    }
}

/// The time of each split and its pieces, the largest first. Holds only the rows of one time at once.
fn families(melt: &Melt) -> impl Iterator<Item = (f64, Vec<Child>)> {
    let mut rows = melt.lineage().filter(|row| row.parent.is_some()).peekable();
    let (mut cohort, mut born) = (Vec::<Child>::new(), 0.0);
    std::iter::from_fn(move || {
        if cohort.is_empty() {
            born = rows.peek()?.born;
            cohort.extend(std::iter::from_fn(|| rows.next_if(|row| row.born.total_cmp(&born).is_eq())).map(|row| {
                Child {
                    parent: row.parent.unwrap_or(0) as u32,
                    area: row.area as u32,
                    id: row.id as u32,
                    neck: row.neck.map(|cell| [cell.row as u32, cell.col as u32]),
                }
            }));
            cohort.sort_unstable_by_key(|child| (Reverse(child.parent), child.area, Reverse(child.id)));
        }
        let parent = cohort.last()?.parent;
        Some((born, std::iter::from_fn(|| cohort.pop_if(|child| child.parent == parent)).collect()))
    })
}
