//! The parts of a search that enters each cell once.
//!
//! How many new neighbours a cell has is a coin toss, and a loop over them is mispredicted about once a cell. So a
//! whole bucket's new neighbours are first listed with no branch, and then entered in one loop, whose loads overlap.

use crate::Mask;
use crate::grid::{Layout, Neighbourhood, STEPS, bits_of};

/// The neighbours of a cell, as three rows of three bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Block(u16);

/// A bit for each rimmed cell that a search may still enter.
#[derive(Clone)]
pub(super) struct Unreached {
    bytes: Vec<u8>,
    stride: usize,
    /// The neighbours in the row above, and in the row below.
    outer: [u16; 2],
}

impl Unreached {
    /// `cells` has the rimmed layout's shape.
    pub(super) fn new(cells: &Mask, neighbourhood: Neighbourhood) -> Self {
        let bytes = Vec::from_iter(cells.words().iter().map(|word| word.to_le_bytes())).into_flattened();
        let row = |steps: [usize; 3]| (0..3).map(|nth| u16::from(neighbourhood.bits() >> steps[nth] & 1) << nth).sum();
        Self { bytes, stride: cells.cols(), outer: [row([7, 0, 1]), row([5, 4, 3])] }
    }

    /// Removes a cell, and tells whether it was there.
    #[inline(always)]
    pub(super) fn take(&mut self, index: usize) -> bool {
        let (byte, bit) = (&mut self.bytes[index / 8], 1 << (index % 8));
        std::mem::replace(byte, *byte & !bit) & bit != 0
    }

    /// Removes a cell's unreached neighbours, and returns them.
    #[inline(always)]
    pub(super) fn take_around(&mut self, index: usize) -> Block {
        let Self { stride, outer: [above, below], .. } = *self;
        let mut three = |first: usize, wanted: u16| {
            let pair: &mut [u8; 2] = self.bytes[first / 8..].first_chunk_mut().expect("a mask has a spare word");
            let found = u16::from_le_bytes(*pair) & wanted << (first % 8);
            *pair = (u16::from_le_bytes(*pair) ^ found).to_le_bytes();
            found >> (first % 8)
        };
        Block(three(index - stride - 1, above) | three(index - 1, 0b101) << 3 | three(index + stride - 1, below) << 6)
    }
}

/// What a [`Block`] stands for.
#[derive(Clone, Copy, Default)]
struct Spokes {
    offsets: [u32; 8],
    steps: [u8; 8],
    count: u8,
}

/// A list of the neighbours that a search is about to enter.
pub(super) struct Fan {
    spokes: Box<[Spokes; 512]>,
    nodes: Vec<u32>,
    steps: Vec<u8>,
    len: usize,
}

impl Fan {
    /// The most cells whose neighbours it holds at once.
    pub(super) const CELLS: usize = 256;

    /// Nodes are numbered from `nodes_per_cell` times their cell's index.
    pub(super) fn new(layout: Layout, nodes_per_cell: usize) -> Self {
        let (mut spokes, offsets) = (Box::new([Spokes::default(); 512]), layout.offsets());
        let places = STEPS.map(|(down, right)| 4 + 3 * down + right);
        for steps in 0..256 {
            let own = &mut spokes[bits_of(steps).fold(0, |block, step| block | 1 << places[step])];
            for (nth, step) in bits_of(steps).enumerate() {
                (own.offsets[nth], own.steps[nth]) = (offsets[step].wrapping_mul(nodes_per_cell) as u32, step as u8);
                own.count += 1;
            }
        }
        Self { spokes, nodes: vec![0; 8 * Self::CELLS], steps: vec![0; 8 * Self::CELLS], len: 0 }
    }

    /// Lists these neighbours of a node, each with its place in [`STEPS`].
    #[inline(always)]
    pub(super) fn add(&mut self, node: u32, block: Block) {
        let spokes = &self.spokes[usize::from(block.0) % 512];
        self.nodes[self.len..][..8].copy_from_slice(&spokes.offsets.map(|offset| node.wrapping_add(offset)));
        self.steps[self.len..][..8].copy_from_slice(&spokes.steps);
        self.len += usize::from(spokes.count);
    }

    /// Lists one node.
    pub(super) fn add_one(&mut self, node: usize, step: u8) {
        (self.nodes[self.len], self.steps[self.len]) = (node as u32, step);
        self.len += 1;
    }

    /// Each node with its step. The list is then empty.
    #[inline(always)]
    pub(super) fn drain(&mut self) -> impl Iterator<Item = (usize, u8)> + '_ {
        let len = std::mem::take(&mut self.len);
        self.nodes[..len].iter().zip(&self.steps).map(|(&node, &step)| (node as usize, step))
    }
}
