//! What a tally finds.

use serde::{Deserialize, Serialize};

use crate::support::json::{Fields, List, Object, Sink};

/// What the whole map and its zones hold, in all and at each level.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counts<Row> {
    /// The whole map.
    pub whole: Zone<Row>,
    /// The zones, if there are any.
    pub zones: Option<Vec<Zone<Row>>>,
    /// The cells in no zone, if there are such cells, and zones that do not overlap.
    pub elsewhere: Option<Zone<Row>>,
    /// Whether some cell lies in two zones, and so counts in both.
    pub overlap: bool,
}

/// What some cells hold.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Zone<Row> {
    /// The zone's name; empty for the whole map, and for the cells in no zone.
    pub name: String,
    /// The number of its cells, nodata included.
    pub cells: usize,
    /// Their area, where it is known.
    pub area_km2: Option<f64>,
    /// Their weight, if there are weights.
    pub weight: Option<f64>,
    /// A row for each level, if any were given.
    pub levels: Option<Vec<Row>>,
}

impl<Row> Counts<Row> {
    /// The rows of the whole map.
    pub fn levels(&self) -> &[Row] {
        self.whole.levels.as_deref().unwrap_or_default()
    }
}

impl<Row: Fields> Zone<Row> {
    fn levels(&self, sink: &mut impl Sink) {
        sink.optional("levels", self.levels.as_ref().map(|rows| List(move || rows.iter().map(Object))));
    }
}

impl<Row: Fields> Fields for Zone<Row> {
    fn fields(&self, sink: &mut impl Sink) {
        sink.field("name", &self.name).field("cells", self.cells);
        self.levels(sink.optional("area_km2", self.area_km2).optional("weight", self.weight));
    }
}

impl<Row: Fields> Fields for Counts<Row> {
    fn fields(&self, sink: &mut impl Sink) {
        self.whole.levels(sink.optional("weight", self.whole.weight));
        sink.optional("zones", self.zones.as_ref().map(|zones| List(move || zones.iter().map(Object))));
    }
}
