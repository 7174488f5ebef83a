//! The queue and the visited set of the search for necks.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use crate::memory::filled;

/// A piece, by its place, and a lost cell beside it.
#[derive(Clone, Copy)]
pub(super) struct Neck {
    pub(super) place: u32,
    pub(super) position: u32,
}

/// A visited cell, and the seed that the search came from.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub(super) position: u32,
    pub(super) from: Neck,
}

/// Hashes a position with one multiplication.
#[derive(Default)]
struct Fibonacci(u64);

impl Hasher for Fibonacci {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u32(byte.into()));
    }

    fn write_u32(&mut self, number: u32) {
        self.0 = (self.0 ^ u64::from(number)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn finish(&self) -> u64 {
        self.0 ^ self.0 >> 32
    }
}

/// A queue of visits, and each one's number by its position. Most searches are small, and keep those numbers in a hash
/// table. Once one has covered a good part of the map, an array is smaller and faster.
#[derive(Default)]
pub(super) struct Visits {
    pub(super) queue: Vec<Visit>,
    few: HashMap<u32, u32, BuildHasherDefault<Fibonacci>>,
    /// Numbers from 1, or 0.
    all: Vec<u32>,
}

impl Visits {
    /// Numbers the visits in the queue so far, on a map of this many cells.
    pub(super) fn index(&mut self, cells: usize) {
        let numbered = self.queue.iter().map(|visit| visit.position).zip(1..);
        if self.all.is_empty() && self.queue.len() <= cells / 16 {
            // Clearing a table takes as long as it is large.
            self.few.clear();
            self.few.shrink_to(4 * self.queue.len() + 512);
            self.few.extend(numbered);
        } else {
            if self.all.is_empty() {
                (self.few, self.all) = (HashMap::default(), filled(0, cells));
            }
            numbered.for_each(|(position, number)| self.all[position as usize] = number);
        }
    }

    /// Adds a visit, unless its cell has one: then returns the seed of that one.
    #[inline(always)]
    pub(super) fn add(&mut self, visit: Visit, cells: usize) -> Option<Neck> {
        let number = match self.all.get_mut(visit.position as usize) {
            Some(number) => number,
            None => self.few.entry(visit.position).or_insert(0),
        };
        if *number > 0 {
            return Some(self.queue[*number as usize - 1].from);
        }
        self.queue.push(visit);
        *number = self.queue.len() as u32;
        if self.all.is_empty() && self.queue.len() > cells / 16 {
            self.index(cells);
        }
        None
    }

    pub(super) fn clear(&mut self) {
        if !self.all.is_empty() {
            self.queue.iter().for_each(|visit| self.all[visit.position as usize] = 0);
        }
        self.queue.clear();
    }

    pub(super) fn bytes(&self) -> u64 {
        (size_of_val(&self.queue[..]) + size_of_val(&self.all[..]) + 10 * self.few.capacity()) as u64
    }
}
