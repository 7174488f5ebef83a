//! Until when any two summits are joined.
//!
//! This is Kruskal's union-find with its history kept: unions come by falling rank, the smaller tree goes below the
//! larger, and no path is ever shortened. So a tree is at most log₂ n deep, ranks fall on the way up, and two members
//! are joined until the least rank on the path between them. A rank of 0 means never joined.

use std::hint::select_unpredictable as select;

#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    /// Of the union that put it below its parent; 0 for a root.
    rank: u32,
    size: u32,
}

pub(super) struct MergeTree {
    nodes: Vec<Node>,
}

/// For some members, the greatest rank at which a set of cells is joined to them from below.
pub(super) type Reach = Vec<(u32, u32)>;

impl MergeTree {
    /// The bytes for each member, with those of two arrays of ranks.
    pub(super) const BYTES: u64 = 20;

    pub(super) fn new(members: usize) -> Self {
        Self { nodes: (0..members as u32).map(|parent| Node { parent, rank: 0, size: 1 }).collect() }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Joins two members, at a rank from 1 that is no greater than any before.
    pub(super) fn join(&mut self, one: u32, other: u32, rank: u32) {
        let parent = |member: u32| self.nodes[member as usize].parent;
        let [one, other] = [one, other].map(|member| {
            // Most are this near, and a root is its own parent.
            let mut member = parent(parent(parent(member)));
            while parent(member) != member {
                member = parent(member);
            }
            member as usize
        });
        if one != other {
            let (root, below) = select(self.nodes[one].size >= self.nodes[other].size, (one, other), (other, one));
            self.nodes[root].size += self.nodes[below].size;
            (self.nodes[below].parent, self.nodes[below].rank) = (root as u32, rank);
        }
    }

    /// The reach of cells, each given as its summit and rank. Two sets of cells are joined until the greatest rank at
    /// which both reach one member. `ranks` has a 0 for each member, before and after.
    pub(super) fn reach(&self, cells: impl Iterator<Item = (u32, u32)>, ranks: &mut [u32]) -> Reach {
        let mut reach = Vec::new();
        cells.for_each(|(mut member, mut rank)| {
            while rank > ranks[member as usize] {
                if std::mem::replace(&mut ranks[member as usize], rank) == 0 {
                    reach.push((member, 0));
                }
                let node = self.nodes[member as usize];
                (member, rank) = (node.parent, rank.min(node.rank));
            }
        });
        reach.iter_mut().for_each(|(member, rank)| *rank = std::mem::take(&mut ranks[*member as usize]));
        reach
    }

    /// For each member, until which rank it is joined to a set of cells, whose reach is spread out in `ranks`.
    pub(super) fn joined_until<'a>(&'a self, ranks: &'a [u32]) -> impl Iterator<Item = u32> + 'a {
        (0..self.nodes.len()).map(move |mut member| {
            let (mut best, mut limit) = (0, u32::MAX);
            while limit > best {
                best = best.max(limit.min(ranks[member]));
                (member, limit) = (self.nodes[member].parent as usize, limit.min(self.nodes[member].rank));
            }
            best
        })
    }
}
