//! Makes a melt again from the rows that it gave, as one that was stored.

use std::collections::HashMap;

use super::answer::{Fates, Melt, MeltLevel, MeltPair, MeltSite, Moment, Parting, Piece};
use super::history::{PieceRow, Story, TimelineRow};
use super::options::MeltOptions;
use super::order::{NONE, Times};
use super::span::Span;
use super::tree::Tree;
use crate::{Cell, Raster};

/// What a melt tells of the levels and the regions that it was asked about.
#[doc(hidden)]
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Findings {
    parting: Option<Parting>,
    levels: Vec<MeltLevel>,
    sites: Vec<MeltSite>,
    pairs: Vec<MeltPair>,
}

#[doc(hidden)]
impl Melt {
    pub fn findings(&self) -> Findings {
        let (levels, sites, pairs) = (self.levels().to_vec(), self.sites().to_vec(), self.pairs().to_vec());
        Findings { parting: self.parting(), levels, sites, pairs }
    }

    pub fn wrap(&self) -> crate::Wrap {
        self.options.wrap
    }

    pub fn restore(
        options: &MeltOptions,
        loss: Raster<'static>,
        isolation: Option<Raster<'static>>,
        timeline: &[Moment],
        lineage: &[Piece],
        Findings { parting, levels, sites, pairs }: Findings,
    ) -> Self {
        // A time is kept as the position of a cell that is lost then.
        let times = timeline.iter().skip(1).map(|row| row.time).chain(lineage.iter().filter_map(|row| row.ended));
        let mut positions = HashMap::<u64, u32>::from_iter(times.map(|time| (time.to_bits(), NONE)));
        for position in 0..loss.rows() * loss.cols() {
            positions.entry(Times::of(&loss).at(position).to_bits()).and_modify(|known| *known = position as u32);
        }
        let at = |time: f64| positions.get(&time.to_bits()).copied().unwrap_or(NONE);
        let position = |cell: Cell| (cell.row * loss.cols() + cell.col) as u32;
        let moment = |row: &Moment| TimelineRow {
            at: at(row.time),
            pieces: row.pieces as u32,
            area: row.area as u32,
            largest: row.largest as u32,
        };
        let piece = |row: &Piece| PieceRow {
            parent: row.parent.map_or(NONE, |parent| parent as u32),
            ended: row.ended.map_or(NONE, at),
            area: row.area as u32,
            cell: position(row.cell),
            neck: row.neck.map_or(NONE, position),
        };
        let story = Story::of_rows(timeline.iter().map(moment).collect(), lineage.iter().map(piece).collect());
        let tree = Tree { story, levels, fates: Fates { parting, sites, pairs, isolation, piece_loss: None } };
        Self { span: Span::new(&loss, options), loss, options: options.rules(), tree: tree.into() }
    }
}
