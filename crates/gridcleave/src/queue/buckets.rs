//! Dial's ring of buckets, with a bitmap to skip the empty ones.

use crate::memory::bytes_of;

/// Entries in numbered buckets, none more than [`Buckets::reach`] past the current one.
pub(crate) struct Buckets<E> {
    ring: Vec<Vec<E>>,
    occupied: Vec<u64>,
    /// Emptied buckets, so that memory follows the entries and not the length of the ring.
    spare: Vec<Vec<E>>,
    now: u64,
    /// The capacity of all buckets, spare ones too.
    room: usize,
}

impl<E> Buckets<E> {
    pub(crate) fn new(reach: usize) -> Self {
        let len = (reach + 1).next_power_of_two().max(64);
        let ring = std::iter::repeat_with(Vec::new).take(len).collect();
        Self { ring, occupied: vec![0; len / 64], spare: Vec::new(), now: 0, room: 0 }
    }

    pub(crate) fn reach(&self) -> u64 {
        self.ring.len() as u64 - 1
    }

    pub(crate) fn now(&self) -> u64 {
        self.now
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, bucket: u64, entry: E) {
        debug_assert!(bucket - self.now <= self.reach());
        let slot = (bucket & self.reach()) as usize;
        let entries = &mut self.ring[slot];
        if entries.len() < entries.capacity() { entries.push(entry) } else { self.push_with_room(slot, entry) }
    }

    #[inline(never)]
    fn push_with_room(&mut self, slot: usize, entry: E) {
        if self.ring[slot].capacity() == 0 {
            self.occupied[slot / 64] |= 1 << (slot % 64);
            self.ring[slot] = self.spare.pop().unwrap_or_default();
        }
        let entries = &mut self.ring[slot];
        self.room -= entries.capacity();
        entries.reserve(16);
        entries.push(entry);
        self.room += entries.capacity();
    }

    /// The first bucket, from the current one on, that holds an entry.
    pub(crate) fn first(&self) -> Option<u64> {
        let mut ahead = 0;
        while ahead <= self.reach() {
            let slot = ((self.now + ahead) & self.reach()) as usize;
            match self.occupied[slot / 64] >> (slot % 64) {
                0 => ahead += 64 - slot as u64 % 64,
                bits => return Some(self.now + ahead + u64::from(bits.trailing_zeros())),
            }
        }
        None
    }

    /// Moves on to a bucket no later than [`Buckets::first`], and puts its entries in the place of `batch`'s.
    pub(crate) fn take(&mut self, bucket: u64, batch: &mut Vec<E>) {
        self.now = bucket;
        batch.clear();
        let slot = (bucket & self.reach()) as usize;
        self.occupied[slot / 64] &= !(1 << (slot % 64));
        if self.ring[slot].capacity() > 0 {
            let emptied = std::mem::replace(batch, std::mem::take(&mut self.ring[slot]));
            self.room = self.room + emptied.capacity() - batch.capacity();
            if emptied.capacity() > 0 {
                self.spare.push(emptied);
            }
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.ring.iter().map(Vec::len).sum()
    }

    /// The memory that the buckets hold.
    pub(crate) fn bytes(&self) -> u64 {
        bytes_of(&self.ring) + (self.room * size_of::<E>()) as u64
    }

    /// Drops every entry, and goes back to bucket 0.
    pub(crate) fn clear(&mut self) {
        let mut batch = Vec::new();
        while let Some(bucket) = self.first() {
            self.take(bucket, &mut batch);
        }
        self.now = 0;
    }
}
