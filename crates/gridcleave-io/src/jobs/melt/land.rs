//! The land at each level of a melt: what is left, lost and cut off.

use gridcleave::Melt;
use serde::{Deserialize, Serialize};

use crate::jobs::question::lent;
use crate::jobs::tally::{Census, Counts, Cumulative};
use crate::support::Result;
use crate::support::json::{Fields, Sink};

/// The land of the map or of a zone at one level. `area`, `small` and `lost` add up to the land at the start.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Land {
    /// The level, as it was given.
    pub time: f64,
    /// The number of pieces, for the whole map.
    pub pieces: Option<usize>,
    /// The cells in all pieces.
    pub area: usize,
    /// The cells in the largest piece, for the whole map.
    pub largest: Option<usize>,
    /// The cells that were land at the start and no longer are.
    pub lost: usize,
    /// With a least size above 1, the cells of land that is too small to be a piece.
    pub small: Option<usize>,
    /// With a target, the cells that are land but not joined to it.
    pub cut_off: Option<usize>,
    /// `area` in km², where that is known.
    pub area_km2: Option<f64>,
    /// `lost` in km².
    pub lost_km2: Option<f64>,
    /// With weights, that of the lost cells.
    pub weight_lost: Option<f64>,
    /// With weights and a target, that of the cells that are cut off.
    pub weight_cut_off: Option<f64>,
}

impl Fields for Land {
    fn fields(&self, sink: &mut impl Sink) {
        sink.field("time", self.time).optional("pieces", self.pieces).field("area", self.area);
        sink.optional("largest", self.largest).field("lost", self.lost);
        sink.optional("small", self.small).optional("cut_off", self.cut_off);
        sink.optional("area_km2", self.area_km2).optional("lost_km2", self.lost_km2);
        sink.optional("weight_lost", self.weight_lost).optional("weight_cut_off", self.weight_cut_off);
    }
}

/// Counts from the melt's times of loss, of leaving the pieces, and of isolation.
pub(super) fn count(melt: &mut Melt, census: &Census<'_>, has_levels: bool) -> Result<Counts<Land>> {
    let piece_loss = melt.take_piece_loss();
    let rasters = [Some(melt.loss()), piece_loss.as_ref(), melt.isolation()];
    let edges = melt.levels().iter().map(|row| melt.round(row.time)).chain([melt.start()]);
    let rows = |sums: &[Cumulative<'_>], is_whole: bool| {
        let (loss, in_pieces) = (&sums[0], &sums[usize::from(piece_loss.is_some())]);
        let joined = melt.isolation().and(sums.last());
        let rows = melt.levels().iter().map(|row| {
            let time = melt.round(row.time);
            let (lost, land, area) = (loss.up_to(time), loss.above(time), in_pieces.above(time));
            let cut_off = joined.map(|joined| land.without(joined.above(time)));
            Land {
                time: row.time,
                pieces: is_whole.then_some(row.pieces),
                area: area.cells,
                largest: is_whole.then_some(row.largest),
                lost: lost.cells,
                small: piece_loss.as_ref().map(|_| land.cells - area.cells),
                cut_off: cut_off.map(|sum| sum.cells),
                area_km2: census.km2(area),
                lost_km2: census.km2(lost),
                weight_lost: census.weight(lost),
                weight_cut_off: cut_off.and_then(|sum| census.weight(sum)),
            }
        });
        has_levels.then(|| rows.collect())
    };
    census.tally(&Vec::from_iter(rasters.into_iter().flatten().map(lent)), edges, rows)
}
