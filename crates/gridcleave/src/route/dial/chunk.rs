//! Visits a few nodes together.
//!
//! Which nodes need a visit, and which of their steps help, are coin tosses. So both are first listed with no branch,
//! and then the steps are taken in one loop, whose loads overlap.

use super::graph::Graph;
use super::state::{DONE, SEEN, TARGET, cost_of};

pub(super) const CHUNK: usize = 64;

/// For each set of steps, its members, and after them their number.
static MEMBERS: [[u16; 16]; 256] = {
    let (mut table, mut set) = ([[0; 16]; 256], 0);
    while set < 256 {
        let mut step = 0;
        while step < 8 {
            if set >> step & 1 == 1 {
                table[set][table[set][8] as usize] = step;
                table[set][8] += 1;
            }
            step += 1;
        }
        set += 1;
    }
    table
};

pub(in crate::route) struct Chunk {
    nodes: [u32; CHUNK],
    len: usize,
    /// For each node and step, the cost with which it arrives, or a little less.
    offers: [[f64; 8]; CHUNK],
    /// The promising steps, as `8 * place + step`.
    arcs: [u16; 8 * CHUNK + 8],
}

impl Chunk {
    pub(super) fn new() -> Self {
        Self { nodes: [0; CHUNK], len: 0, offers: [[0.0; 8]; CHUNK], arcs: [0; 8 * CHUNK + 8] }
    }

    pub(super) fn nodes(&self) -> &[u32] {
        &self.nodes[..self.len]
    }

    /// Takes those of at most [`CHUNK`] entries that need a visit, and marks them as visited. Returns how many have had
    /// no visit before, and whether any entry is a target.
    #[inline(never)]
    pub(super) fn select(&mut self, entries: &[u32], marks: &mut [u8]) -> (usize, bool) {
        let (mut len, mut seen, mut all) = (0, 0, 0);
        for &node in entries {
            let mark = &mut marks[node as usize];
            let before = std::mem::replace(mark, *mark | DONE | SEEN);
            self.nodes[len % CHUNK] = node;
            len += usize::from(before & DONE == 0);
            seen += u32::from(before & SEEN);
            all |= before;
        }
        self.len = len;
        (entries.len() - seen as usize / usize::from(SEEN), all & TARGET != 0)
    }

    pub(super) fn retain(&mut self, keeps: impl Fn(usize) -> bool) {
        let nodes = self.nodes;
        for &node in nodes[..std::mem::take(&mut self.len)].iter().filter(|&&node| keeps(node as usize)) {
            self.nodes[self.len] = node;
            self.len += 1;
        }
    }

    /// Lists the steps that the filter passes, given a node and its cost. Returns their number.
    #[inline(always)]
    pub(super) fn list(
        &mut self,
        graph: &impl Graph,
        known: &[u64],
        mut filter: impl FnMut(usize, f64, &mut [f64; 8]) -> u8,
    ) -> usize {
        self.nodes().iter().for_each(|&node| graph.prefetch(node as usize, known));
        let mut count = 0;
        for (place, (&node, offers)) in self.nodes[..self.len].iter().zip(&mut self.offers).enumerate() {
            let steps = &MEMBERS[usize::from(filter(node as usize, cost_of(known[node as usize]), offers))];
            for (arc, step) in self.arcs[count % (8 * CHUNK)..][..8].iter_mut().zip(steps) {
                *arc = 8 * place as u16 + step;
            }
            count += usize::from(steps[8]);
        }
        count
    }

    /// The node, step and offer of each of the first `count` steps listed.
    #[inline(always)]
    pub(super) fn arcs(&self, count: usize) -> impl Iterator<Item = (usize, usize, f64)> + '_ {
        self.arcs[..count].iter().map(|&arc| {
            let arc = usize::from(arc) % (8 * CHUNK);
            (self.nodes[arc / 8] as usize, arc % 8, self.offers.as_flattened()[arc])
        })
    }
}
