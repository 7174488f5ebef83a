//! A melt's reply. Its timeline and lineage go as numbers, since their JSON would take longer than the melt.

use gridcleave::{Moment, Piece};
use gridcleave_io::MeltAnswer;
use gridcleave_io::front::{Fields, Sink, to_json};
use serde::Serialize;

use crate::reply::{Output, Reply};

/// The other side is `src/melt.ts`.
pub(crate) fn reply(answer: &MeltAnswer) -> Reply {
    let moment = |row: Moment| [row.time, row.pieces as f64, row.area as f64, row.largest as f64];
    let piece = |row: Piece| {
        let [neck_row, neck_col] = row.neck.map_or([f64::NAN; 2], |neck| [neck.row as f64, neck.col as f64]);
        let (parent, ended) = (row.parent.map_or(f64::NAN, |parent| parent as f64), row.ended.unwrap_or(f64::NAN));
        [parent, row.born, ended, row.area as f64, row.cell.row as f64, row.cell.col as f64, neck_row, neck_col]
    };
    Reply::with_json(answer, &to_json(&WithoutRows(answer)))
        .named("moments", Output::Numbers(Vec::from_iter(answer.melt.timeline().map(moment)).into_flattened()))
        .named("pieces", Output::Numbers(Vec::from_iter(answer.melt.lineage().map(piece)).into_flattened()))
}

/// An answer, or a sink for one, in which those two are null.
struct WithoutRows<T>(T);

impl Fields for WithoutRows<&MeltAnswer> {
    fn fields(&self, sink: &mut impl Sink) {
        self.0.fields(&mut WithoutRows(sink));
    }
}

impl<S: Sink> Sink for WithoutRows<&mut S> {
    fn field(&mut self, name: &str, value: impl Serialize) -> &mut Self {
        self.0.field(name, Some(value).filter(|_| !matches!(name, "timeline" | "lineage")));
        self
    }
}
