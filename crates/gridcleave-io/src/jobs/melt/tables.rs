//! A melt's timeline and lineage as tables of 64-bit words, in which NumPy reads them and in which they are stored.

use gridcleave::{Cell, Connectivity, Findings, Melt, MeltOptions, Moment, Piece, Rule, Wrap};
use serde::{Deserialize, Serialize};

use super::MeltAnswer;
use crate::jobs::stored::{Array, Stored};
use crate::support::Result;
use crate::support::macros::given;

impl MeltAnswer {
    /// Rows of time, pieces, area and largest. A time is the bits of an `f64`.
    pub fn timeline_words(&self) -> impl ExactSizeIterator<Item = [i64; 4]> {
        self.melt.timeline().map(moment_words)
    }

    /// Rows of id, parent, born, ended, area, and the rows and columns of cell and neck. None is -1, and never `inf`.
    pub fn lineage_words(&self) -> impl ExactSizeIterator<Item = [i64; 9]> {
        self.melt.lineage().map(piece_words)
    }
}

fn word(time: f64) -> i64 {
    time.to_bits() as i64
}

fn time(word: i64) -> f64 {
    f64::from_bits(word as u64)
}

fn moment_words(row: Moment) -> [i64; 4] {
    [word(row.time), row.pieces as i64, row.area as i64, row.largest as i64]
}

fn moment([at, pieces, area, largest]: [i64; 4]) -> Moment {
    Moment { time: time(at), pieces: pieces as usize, area: area as usize, largest: largest as usize }
}

fn piece_words(piece: Piece) -> [i64; 9] {
    let pair = |cell: Cell| [cell.row as i64, cell.col as i64];
    let ([row, col], [neck_row, neck_col]) = (pair(piece.cell), piece.neck.map_or([-1, -1], pair));
    let (parent, ended) = (piece.parent.map_or(-1, |parent| parent as i64), piece.ended.unwrap_or(f64::INFINITY));
    [piece.id as i64, parent, word(piece.born), word(ended), piece.area as i64, row, col, neck_row, neck_col]
}

fn piece([id, parent, born, ended, area, row, col, neck_row, neck_col]: [i64; 9]) -> Piece {
    let index = |word: i64| usize::try_from(word).ok();
    Piece {
        id: id as usize,
        parent: index(parent),
        born: time(born),
        ended: Some(time(ended)).filter(|ended| ended.is_finite()),
        area: area as usize,
        cell: Cell::new(row as usize, col as usize),
        neck: index(neck_row).zip(index(neck_col)).map(Cell::from),
    }
}

#[derive(Serialize, Deserialize)]
pub(in crate::jobs) struct StoredMelt {
    rule: Rule,
    connectivity: Connectivity,
    wrap: Wrap,
    min_size: usize,
    start: f64,
    until: Option<f64>,
    loss: Array,
    isolation: Option<Array>,
    timeline: Array,
    lineage: Array,
    findings: Findings,
}

impl Stored for Melt {
    type Form = StoredMelt;

    fn store(&self) -> StoredMelt {
        StoredMelt {
            rule: self.rule(),
            connectivity: self.connectivity(),
            wrap: self.wrap(),
            min_size: self.min_size(),
            start: self.start(),
            until: self.until(),
            loss: self.loss().store(),
            isolation: self.isolation().map(Stored::store),
            timeline: Array::of_rows(self.timeline().map(moment_words)),
            lineage: Array::of_rows(self.lineage().map(piece_words)),
            findings: self.findings(),
        }
    }

    fn load(form: StoredMelt) -> Result<Self> {
        let options = MeltOptions::default().rule(form.rule).connectivity(form.connectivity).min_size(form.min_size);
        let options = given(options.wrap(form.wrap).start(form.start), form.until, MeltOptions::until);
        let timeline = Vec::from_iter(form.timeline.rows()?.into_iter().map(moment));
        let lineage = Vec::from_iter(form.lineage.rows()?.into_iter().map(piece));
        let (loss, isolation) = (Stored::load(form.loss)?, Stored::load(form.isolation)?);
        Ok(Self::restore(&options, loss, isolation, &timeline, &lineage, form.findings))
    }
}
