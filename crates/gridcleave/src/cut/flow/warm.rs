//! Warm starts. The pseudoflow algorithm may begin with any forest. Rewards put an excess on every cell, and most of
//! a cold start's time goes on gathering those into trees.
//!
//! Given the trees and the full arcs, the flow on each arc of a tree is the sum of the excesses below it. Where the arc
//! cannot carry that, the tree splits.

use super::super::amount::Amount;
use super::super::network::{Nodes, THROUGH, reverse};
use super::cells::CellForest;
use super::forest::{ABSENT, Node, ROOT};
use crate::grid::bits_of;

/// For the list of nodes, parents first.
pub(super) const BYTES_PER_CELL: usize = 2 * size_of::<u32>();

impl<A: Amount> CellForest<A> {
    /// After [`CellForest::load`]: hangs each node from its nearest deficit. `false` if the excesses are too large.
    pub(super) fn plant<I: Iterator<Item = usize>>(&mut self, free: impl Fn() -> I) -> bool {
        let mut order = Vec::with_capacity(free().count());
        order.extend(free().filter(|&node| self.nodes[node].amount < A::ZERO).map(|node| node as u32));
        let mut next = 0;
        while let Some(node) = order.get(next).map(|&node| node as usize) {
            let slots = match node % 2 {
                0 => u64::from(self.graph.frame.neighbourhood.bits()),
                _ => u64::from(self.nodes[node ^ 1].open) << THROUGH,
            };
            for slot in bits_of(slots) {
                let child = self.across(node, slot);
                if self.nodes[child].label != ABSENT && self.nodes[child].parent == ROOT {
                    self.nodes[child].parent = reverse(slot) as u8;
                    self.nodes[node].children |= 1 << slot;
                    order.push(child as u32);
                }
            }
            next += 1;
        }
        self.settle(&order)
    }

    /// As [`CellForest::load`], for nodes that were all in one earlier flow, whose trees and full arcs they keep. `false` if
    /// the excesses are then too large to count.
    pub(super) fn reload(
        &mut self,
        free: &[u32],
        source: &Nodes,
        capacity: impl Fn(usize) -> A,
        supply: impl Fn(usize) -> A,
    ) -> bool {
        free.iter().for_each(|&node| self.nodes[node as usize].label = 0);
        let mut order = Vec::with_capacity(free.len());
        for node in free.iter().map(|&node| node as usize) {
            let (old, mut own) = (self.nodes[node], self.alone(node, source, &capacity, supply(node)));
            let (is_exit, room) = (node % 2 == 1, self.graph.capacities[node / 2]);
            let stays = |slot: usize| {
                self.nodes[self.across(node, slot)].label != ABSENT && (slot != THROUGH || room > A::ZERO)
            };
            if old.parent != ROOT && stays(old.parent.into()) {
                own.parent = old.parent;
            }
            own.children = bits_of(old.children.into()).fold(0, |all, slot| all | u16::from(stays(slot)) << slot);
            let was_full = self.nodes[node | 1].open != 0 && old.links() >> THROUGH & 1 == 0;
            if was_full && stays(THROUGH) && room <= A::MAX >> 4 {
                own = Node { amount: own.amount + if is_exit { room } else { -room }, open: is_exit.into(), ..own };
            }
            order.extend((own.parent == ROOT).then_some(node as u32));
            self.nodes[node] = own;
        }
        let mut next = 0;
        while let Some(node) = order.get(next).map(|&node| node as usize) {
            bits_of(self.nodes[node].children.into()).for_each(|slot| order.push(self.across(node, slot) as u32));
            next += 1;
        }
        self.settle(&order)
    }

    /// Turns the nodes' own excesses into flows, and labels the trees. `order` has parents before their children.
    ///
    /// No node sends more than a sixteenth of an amount's range, so the sum of nine children fits. The roots' excesses
    /// stay within the quarter that the solver needs. `false` where either would not hold.
    fn settle(&mut self, order: &[u32]) -> bool {
        let (nodes, most, mut total) = (order.iter().map(|&node| node as usize), A::MAX >> 4, A::ZERO);
        for node in nodes.clone().rev() {
            match self.nodes[node] {
                Node { parent: ROOT, .. } => {}
                Node { amount, .. } if (-most..=most).contains(&amount) => self.send_up(node),
                _ => return false,
            }
        }
        for node in nodes {
            let own = self.nodes[node];
            self.nodes[node].label = match own.parent {
                ROOT => {
                    total += own.amount.max(A::ZERO);
                    own.first_label()
                }
                slot => self.nodes[self.across(node, slot.into())].label,
            };
            if total > A::MAX >> 2 {
                return false;
            }
        }
        true
    }

    /// Passes a node's excess or deficit to its parent, as far as their arc allows.
    #[inline(always)]
    fn send_up(&mut self, node: usize) {
        let (excess, slot) = (self.nodes[node].amount, usize::from(self.nodes[node].parent));
        let (parent, forward) = (self.across(node, slot), (node % 2 == 1) != (slot == THROUGH));
        let along = |amount: A| if forward { amount } else { -amount };
        let (wanted, room) = (along(excess), if slot == THROUGH { self.graph.capacities[node / 2] } else { A::MAX });
        let flow = wanted.max(A::ZERO).min(room);
        self.nodes[node].amount = flow;
        if flow != wanted {
            if slot == THROUGH {
                (self.nodes[node & !1].open, self.nodes[node | 1].open) =
                    (u8::from(wanted < flow), u8::from(wanted > flow));
            }
            self.nodes[parent].children &= !(1 << reverse(slot));
            (self.nodes[node].parent, self.nodes[node].amount) = (ROOT, excess - along(flow));
        }
        self.nodes[parent].amount += along(flow);
    }
}
