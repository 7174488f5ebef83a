//! An exact priority queue that is as fast as buckets when the keys suit them, and a heap when they do not.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::Buckets;

/// An entry of a [`Queue`].
pub(crate) trait Keyed: Copy {
    /// Finite, and 0 or more.
    fn key(&self) -> f64;

    /// Orders entries of equal key.
    fn tie(&self) -> (u64, u32) {
        (0, 0)
    }
}

/// The plainest entry: a cell, and when its turn is.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub(crate) key: f64,
    pub(crate) index: u32,
}

impl Keyed for Visit {
    fn key(&self) -> f64 {
        self.key
    }
}

/// Orders entries so that the one to leave first is the greatest.
struct Urgent<E>(E);

fn rank<E: Keyed>(entry: &E) -> (u64, (u64, u32)) {
    (entry.key().to_bits(), entry.tie())
}

impl<E: Keyed> Ord for Urgent<E> {
    fn cmp(&self, other: &Self) -> Ordering {
        rank(&other.0).cmp(&rank(&self.0))
    }
}

impl<E: Keyed> PartialOrd for Urgent<E> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<E: Keyed> PartialEq for Urgent<E> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<E: Keyed> Eq for Urgent<E> {}

/// Gives entries back by rising key, then tie; of equal ones, mostly the newest. Any keys work, in O(log n) each.
pub(crate) struct Queue<E> {
    buckets_per_unit: f64,
    /// The current bucket, sorted so that the next entry is last.
    run: Vec<E>,
    /// Entries of the current bucket that came too late for `run`.
    late: BinaryHeap<Urgent<E>>,
    near: Buckets<E>,
    far: BinaryHeap<Urgent<E>>,
    len: usize,
}

impl<E: Keyed> Queue<E> {
    /// A queue that is fastest where most keys are at most `span` above the last one taken.
    pub(crate) fn new(span: f64, buckets: usize) -> Self {
        Self {
            buckets_per_unit: scale(span, buckets),
            run: Vec::new(),
            late: BinaryHeap::new(),
            near: Buckets::new(buckets - 1),
            far: BinaryHeap::new(),
            len: 0,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The memory that the queue holds.
    pub(crate) fn bytes(&self) -> u64 {
        self.near.bytes() + ((self.run.capacity() + self.late.capacity() + self.far.capacity()) * size_of::<E>()) as u64
    }

    fn bucket(&self, entry: &E) -> u64 {
        (entry.key() * self.buckets_per_unit) as i64 as u64
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, entry: E) {
        self.len += 1;
        let bucket = self.bucket(&entry);
        if bucket <= self.near.now() {
            match self.run.last() {
                Some(next) if rank(next) < rank(&entry) => self.late.push(Urgent(entry)),
                _ => self.run.push(entry),
            }
        } else if bucket - self.near.now() <= self.near.reach() {
            self.near.push(bucket, entry);
        } else {
            self.far.push(Urgent(entry));
        }
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<E> {
        self.len = self.len.checked_sub(1)?;
        match (self.late.peek(), self.run.last()) {
            (Some(late), next) if next.is_none_or(|next| rank(&late.0) < rank(next)) => {
                return self.late.pop().map(|late| late.0);
            }
            (_, None) => self.advance(),
            _ => {}
        }
        self.run.pop()
    }

    /// Puts all entries of the least key in the place of `ties`'s, in any order, and returns that key.
    pub(crate) fn pop_ties(&mut self, ties: &mut Vec<E>) -> Option<f64> {
        let first = self.pop()?;
        ties.clear();
        ties.push(first);
        ties.extend(self.run.drain(self.run.partition_point(|entry| entry.key() > first.key())..));
        while self.late.peek().is_some_and(|late| late.0.key() == first.key()) {
            ties.extend(self.late.pop().map(|late| late.0));
        }
        self.len -= ties.len() - 1;
        Some(first.key())
    }

    fn advance(&mut self) {
        let far = self.far.peek().map(|far| self.bucket(&far.0));
        let Some(bucket) = self.near.first().into_iter().chain(far).min() else { return };
        self.near.take(bucket, &mut self.run);
        while self.far.peek().is_some_and(|far| self.bucket(&far.0) == bucket) {
            self.run.extend(self.far.pop().map(|far| far.0));
        }
        self.run.sort_unstable_by_key(|entry| std::cmp::Reverse(rank(entry)));
    }

    /// Empties the queue, and suits it to another span.
    pub(crate) fn restart(&mut self, span: f64) {
        self.clear();
        self.buckets_per_unit = scale(span, self.near.reach() as usize + 1);
    }

    pub(crate) fn clear(&mut self) {
        self.run.clear();
        self.late.clear();
        self.near.clear();
        self.far.clear();
        self.len = 0;
    }
}

fn scale(span: f64, buckets: usize) -> f64 {
    Some(buckets as f64 / span).filter(|scale| scale.is_finite()).unwrap_or(1.0)
}
