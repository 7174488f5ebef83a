//! The map with a price on each breach, in the place of a budget.

use crate::route::dial::{Cells, Graph, cost_of};
use crate::route::query::Query;
use crate::route::step::{Values, each_step};

/// A span up to this has a layer of nodes for each of its cells.
const MOST_LAYERS: u64 = 6;

/// The four bits of each number below 16, as 0 or 1.
static BITS: [[f64; 4]; 16] = {
    let (mut table, mut bit) = ([[0.0; 4]; 16], 0);
    while bit < 64 {
        table[bit / 4][bit % 4] = ((bit / 4) >> (bit % 4) & 1) as f64;
        bit += 1;
    }
    table
};

/// Under a span, a node is a cell and how many more walls the last breach covers. Each such number is a layer.
#[derive(Clone, Copy)]
pub(super) struct Layers {
    pub(super) count: usize,
    /// Whether a breach is taken to cover any number of walls, which needs only two layers, and overstates no cost.
    pub(super) is_endless: bool,
}

impl Layers {
    pub(super) const ONE: Self = Self { count: 1, is_endless: false };

    pub(super) fn of(query: &Query<'_>) -> Self {
        let is_endless = query.tally.span > MOST_LAYERS;
        Self { count: if is_endless { 2 } else { query.tally.span as usize }, is_endless }
    }
}

pub(super) struct Priced<'a, C, H> {
    cells: Cells<'a, C, H>,
    hardness: Option<&'a [u32]>,
    price: f64,
    layers: Layers,
    /// The nodes of a layer.
    len: usize,
    /// 2⁶⁴ / `len`, rounded up, which divides any 32-bit number by a multiplication.
    reciprocal: u64,
    open_moves: &'a [u8],
}

impl<'a, C: Values, H: Values> Priced<'a, C, H> {
    pub(super) fn new(query: &Query<'a>, cells: Cells<'a, C, H>, price: f64, layers: Layers) -> Self {
        let (hardness, layout) = (query.terrain.hardness.as_deref(), query.terrain.layout);
        Self {
            cells,
            hardness,
            price,
            layers,
            len: layout.len(),
            reciprocal: u64::MAX / layout.len() as u64 + 1,
            open_moves: query.terrain.open_moves(),
        }
    }

    #[inline(always)]
    fn wall_moves(&self, index: usize) -> u8 {
        self.cells.moves[index] ^ self.open_moves[index]
    }

    /// The first node of the layer in which a breach begins.
    #[inline(always)]
    fn top(&self) -> usize {
        (self.layers.count - 1) * self.len
    }

    /// A node's rimmed index, the first node of the layer to which a step into a wall leads, and that step's price.
    #[inline(always)]
    fn split(&self, node: usize) -> (usize, usize, f64) {
        if self.layers.count == 1 {
            return (node, 0, self.price);
        }
        let index = node - ((node as u128 * u128::from(self.reciprocal)) >> 64) as usize * self.len;
        let (layer, is_spent) = (node - index, node == index);
        let onward = std::hint::select_unpredictable(
            is_spent | self.layers.is_endless,
            self.top(),
            layer.wrapping_sub(self.len),
        );
        (index, onward, self.price * f64::from(u8::from(is_spent)))
    }
}

impl<C: Values, H: Values> Graph for Priced<'_, C, H> {
    #[inline(always)]
    fn promising(&self, node: usize, cost: f64, known: &[u64], offers: &mut [f64; 8]) -> u8 {
        let ((index, onward, price), cells) = (self.split(node), &self.cells);
        let walls = usize::from(self.wall_moves(index));
        cells.below(
            index,
            #[inline(always)]
            |floors| {
                let mut breaches = each_step(|step| BITS[walls >> (step & 4) & 15][step % 4]);
                if let Some(hardness) = self.hardness {
                    let hardness = hardness.around(index, cells.layout.stride);
                    breaches = each_step(|step| breaches[step] * hardness[step]);
                }
                let mut bounds = cells.around(index, known);
                if self.layers.count > 1 {
                    // A new breach is as good as the rest of an old one, and can be bought. Open cells have one node.
                    let (rest, new) = (cells.around(onward + index, known), cells.around(self.top() + index, known));
                    let least = |one: f64, other: f64| if one < other { one } else { other };
                    bounds = each_step(|step| {
                        least(bounds[step] + self.price * breaches[step], least(rest[step], new[step]))
                    });
                }
                [each_step(|step| cost + (floors[step] + price * breaches[step])), bounds]
            },
            offers,
        )
    }

    #[inline(always)]
    fn arrive(&self, node: usize, step: usize, offer: f64, known: &[u64]) -> (usize, f64) {
        let (next, cost) = self.follow(node, step);
        (next, if self.cells.steps.has_exact_floors() { offer } else { cost_of(known[node]) + cost })
    }

    #[inline(always)]
    fn follow(&self, node: usize, step: usize) -> (usize, f64) {
        let (index, onward, price) = self.split(node);
        let (next, cost) = self.cells.follow(index, step);
        let is_wall = self.wall_moves(index) >> step & 1;
        let breaches = f64::from(is_wall) * self.hardness.map_or(1.0, |hardness| hardness[next].into());
        (next + onward * usize::from(is_wall), cost + price * breaches)
    }

    fn start(&self, index: usize, is_wall: bool) -> (usize, f64) {
        let breaches = self.hardness.map_or(1.0, |hardness| hardness[index].into());
        if is_wall { (self.top() + index, self.price * breaches) } else { (index, 0.0) }
    }

    #[inline(always)]
    fn prefetch(&self, node: usize, known: &[u64]) {
        self.cells.prefetch(self.split(node).0, known);
    }
}
