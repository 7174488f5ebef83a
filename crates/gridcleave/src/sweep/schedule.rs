//! Which tile is visited next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::window::Tiling;

/// Beside the bit of each heading: some cell was lowered from outside.
const SEEDED: u8 = 1 << 4;
/// For each of [`STEPS`](crate::grid::STEPS), a heading that has it.
const HEADINGS: [u8; 8] = [1, 1, 2, 0, 0, 0, 3, 1];

/// Measured times, in the same unit: a pass, a visit's copying, and a cell in a search with a queue.
const PER_PASS: i64 = 2;
const PER_VISIT: i64 = 240;
const PER_CELL: i64 = 5;

/// Why a tile needs a visit.
#[derive(Clone, Copy)]
pub(super) struct Waiting {
    /// The least value that is offered to it.
    key: f64,
    /// A bit for each heading in which an offer comes in, or [`SEEDED`]. It is 0 for a tile that needs no visit.
    entries: u8,
    /// How many claims there are on it and the tiles around.
    claims: u8,
    /// Whether its turn came while it had any.
    is_deferred: bool,
    /// The cells of its window that had a value after its last visit.
    reached: u16,
}

impl Waiting {
    pub(super) const IDLE: Self = Self { key: f64::INFINITY, entries: 0, claims: 0, is_deferred: false, reached: 0 };

    #[inline]
    pub(super) fn seed(&mut self, value: f64) {
        self.key = if value < self.key { value } else { self.key };
        self.entries |= SEEDED;
    }
}

/// The right to visit a tile. No tile that touches it has one.
pub(super) struct Claim {
    tile: u32,
    key: f64,
    entries: u8,
    around: [Option<u32>; 8],
}

impl Claim {
    pub(super) fn tile(&self) -> usize {
        self.tile as usize
    }

    pub(super) fn is_seeded(&self) -> bool {
        self.entries & SEEDED != 0
    }

    /// Whether an offer comes in with this heading.
    pub(super) fn enters(&self, heading: usize) -> bool {
        self.entries >> heading & 1 == 1
    }

    fn tiles(&self) -> impl Iterator<Item = u32> {
        self.around.into_iter().flatten().chain([self.tile])
    }
}

/// What a visit found.
pub(super) struct Outcome {
    /// For each of [`STEPS`](crate::grid::STEPS), the least offer that lowers a cell of that tile, or `inf`.
    pub(super) offers: [f64; 8],
    pub(super) passes: u32,
    /// The cells of the window that have a value, or 0 if the tile did not change.
    pub(super) reached: u16,
}

pub(super) struct Schedule<'a> {
    tiling: Tiling,
    waiting: &'a mut [Waiting],
    /// A tile is queued again whenever its key falls, so entries may be stale.
    queue: BinaryHeap<Reverse<(i64, u32)>>,
    /// No tile with a greater key is visited.
    pub(super) limit: f64,
    /// How far the sweeps are ahead of a search with a queue, with a head start; and the most that counts.
    lead: i64,
    most_lead: i64,
    /// The keys of the claims that are out, and by how much a visit's least offer has lately been above its key.
    claimed: Vec<f64>,
    advance: f64,
    /// How many tiles have been reached.
    opened: usize,
}

/// An integer that sorts as the number does.
fn rank(key: f64) -> i64 {
    let bits = key.to_bits() as i64;
    bits ^ ((bits >> 63) as u64 >> 1) as i64
}

impl<'a> Schedule<'a> {
    pub(super) fn new(tiling: Tiling, waiting: &'a mut [Waiting], limit: f64) -> Self {
        let mut queue = BinaryHeap::new();
        for (tile, waiting) in (0..).zip(&mut *waiting).filter(|(_, waiting)| waiting.entries != 0) {
            waiting.is_deferred = false;
            queue.push(Reverse((rank(waiting.key), tile)));
        }
        let cells = (tiling.len() * Tiling::ROWS * Tiling::ROWS) as i64;
        let (lead, most_lead) = (4096 + PER_CELL * cells / 64, 4096 + PER_CELL * cells / 2);
        Self { tiling, waiting, queue, limit, lead, most_lead, claimed: Vec::new(), advance: 0.0, opened: 0 }
    }

    /// The cheapest tile within the limit that touches no claimed one.
    pub(super) fn claim(&mut self) -> Option<Claim> {
        let horizon = self.claimed.iter().copied().fold(f64::INFINITY, f64::min) + 8.0 * self.advance;
        loop {
            let &Reverse((key, tile)) = self.queue.peek().filter(|first| first.0.0 <= rank(self.limit + 0.0))?;
            let waiting = &mut self.waiting[tile as usize];
            // A tile that is visited again far ahead of its turn is likely to need yet another visit.
            if key == rank(waiting.key) && waiting.reached > 0 && waiting.key > horizon {
                return None;
            }
            self.queue.pop();
            if key != rank(waiting.key) {
                continue;
            }
            waiting.is_deferred = waiting.claims > 0;
            if !waiting.is_deferred {
                let claim = Claim {
                    tile,
                    key: waiting.key,
                    entries: waiting.entries,
                    around: self.tiling.around(tile as usize),
                };
                self.claimed.push(claim.key);
                (waiting.key, waiting.entries) = (f64::INFINITY, 0);
                claim.tiles().for_each(|tile| self.waiting[tile as usize].claims += 1);
                return Some(claim);
            }
        }
    }

    /// Ends a claim, and queues the tiles to which its visit has something to offer.
    pub(super) fn release(&mut self, claim: Claim, outcome: &Outcome) {
        let place = self.claimed.iter().position(|&key| key == claim.key).expect("the claim is out");
        self.claimed.swap_remove(place);
        let advance = outcome.offers.into_iter().fold(f64::INFINITY, f64::min) - claim.key;
        if advance.is_finite() {
            self.advance += (advance.max(0.0) - self.advance) / 32.0;
        }
        for (step, tile) in claim.around.into_iter().enumerate() {
            let Some(tile) = tile.filter(|_| outcome.offers[step] < f64::INFINITY) else { continue };
            let waiting = &mut self.waiting[tile as usize];
            waiting.entries |= 1 << HEADINGS[step];
            if outcome.offers[step] < waiting.key {
                (waiting.key, waiting.is_deferred) = (outcome.offers[step], true);
            }
        }
        for tile in claim.tiles() {
            let waiting = &mut self.waiting[tile as usize];
            waiting.claims -= 1;
            if waiting.claims == 0 && std::mem::take(&mut waiting.is_deferred) {
                self.queue.push(Reverse((rank(waiting.key), tile)));
            }
        }
        let reached = &mut self.waiting[claim.tile()].reached;
        let gained = outcome.reached.saturating_sub(*reached);
        *reached += gained;
        self.opened += usize::from(gained > 0 && gained == *reached);
        // A search with a queue would begin afresh, so the more is done, the slower the rest may be.
        let spent = (PER_VISIT + PER_PASS * i64::from(outcome.passes)) as f64 * (1.0 - self.share_done()).max(0.5);
        self.lead = self.most_lead.min(self.lead + PER_CELL * i64::from(gained) - spent as i64);
    }

    /// Whether a search with a queue would be faster.
    pub(super) fn is_behind(&self) -> bool {
        self.lead < 0
    }

    pub(super) fn share_done(&self) -> f64 {
        self.opened as f64 / self.waiting.len() as f64
    }
}
