//! A colour for each piece, which lasts from one picture of a melt to the next.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::colours::{PIECES, Rgb};

#[derive(Default)]
pub(super) struct Hues {
    /// Every block's piece, or 0.
    labels: Vec<u32>,
    /// Every block's index into [`PIECES`].
    hues: Vec<u8>,
}

struct Piece {
    label: u32,
    first_block: usize,
    blocks: usize,
}

impl Hues {
    pub(super) fn colour(&self, block: usize) -> Option<Rgb> {
        (self.labels[block] != 0).then(|| PIECES[usize::from(self.hues[block])])
    }

    /// Takes every block's piece at a later time. The largest part of an earlier piece keeps its colour, and each other
    /// part takes the colour that covers the least.
    pub(super) fn advance(&mut self, labels: Vec<u32>) {
        let mut covered = [0; PIECES.len()];
        let mut chosen: HashMap<u32, u8> = HashMap::from([(0, 0)]);
        let mut heirs: HashMap<u32, u32> = HashMap::new();
        let mut others = Vec::new();
        for piece in by_size(&labels) {
            let parent = self.labels.get(piece.first_block).filter(|&&parent| parent != 0);
            if parent.is_some_and(|&parent| *heirs.entry(parent).or_insert(piece.label) == piece.label) {
                let hue = self.hues[piece.first_block];
                covered[usize::from(hue)] += piece.blocks;
                chosen.insert(piece.label, hue);
            } else {
                others.push(piece);
            }
        }
        for piece in others {
            let parents = self.hues.get(piece.first_block).map(|&hue| usize::from(hue));
            let hue = (0..PIECES.len()).min_by_key(|&hue| (Some(hue) == parents, covered[hue])).unwrap_or(0);
            covered[hue] += piece.blocks;
            chosen.insert(piece.label, hue as u8);
        }
        self.hues = labels.chunk_by(u32::eq).flat_map(|run| std::iter::repeat_n(chosen[&run[0]], run.len())).collect();
        self.labels = labels;
    }
}

fn by_size(labels: &[u32]) -> Vec<Piece> {
    let mut pieces: HashMap<u32, Piece> = HashMap::new();
    let mut first_block = 0;
    for run in labels.chunk_by(u32::eq) {
        pieces.entry(run[0]).or_insert(Piece { label: run[0], first_block, blocks: 0 }).blocks += run.len();
        first_block += run.len();
    }
    let mut pieces: Vec<Piece> = pieces.into_values().filter(|piece| piece.label != 0).collect();
    pieces.sort_unstable_by_key(|piece| (Reverse(piece.blocks), piece.label));
    pieces
}
