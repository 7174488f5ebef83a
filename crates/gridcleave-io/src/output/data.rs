//! Answers as plain borrowed data, so that one that was stored as arrays is written like a fresh one.

use gridcleave::{Cell, Connectivity, Control, Cut, Mask, Melt, MeltOptions, Raster, Route, Rule};

/// What is written of a route. Start from a [`Route`], or from the default, which is "no route".
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RouteData<'a> {
    /// The cells from start to end.
    pub path: &'a [Cell],
    /// The walls that it enters, in order.
    pub breached: &'a [Cell],
    /// Its cost; `None` if there is no route.
    pub cost: Option<f64>,
    /// Its length.
    pub length: f64,
    /// Where there is no route, the smallest budget that would give one.
    pub breaches_needed: Option<usize>,
}

impl<'a> From<&'a Route> for RouteData<'a> {
    fn from(route: &'a Route) -> Self {
        Self {
            path: route.path(),
            breached: route.breached(),
            cost: route.cost(),
            length: route.length(),
            breaches_needed: route.breaches_needed(),
        }
    }
}

/// What is written of one query among many.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct QueryRow {
    /// The start.
    pub from: Cell,
    /// The end.
    pub to: Cell,
    /// False where the query met an error, such as a blocked start.
    pub answered: bool,
    /// The route's cost; `None` if there is no route.
    pub cost: Option<f64>,
    /// Its number of steps.
    pub steps: usize,
    /// Its length.
    pub length: f64,
    /// The number of walls that it enters.
    pub breaches: usize,
    /// Where there is no route, the smallest budget that would give one.
    pub breaches_needed: Option<usize>,
}

impl QueryRow {
    /// A query and its answer; `None` stands for an error, such as a blocked start.
    pub fn new(from: Cell, to: Cell, answer: Option<&Route>) -> Self {
        Self {
            from,
            to,
            answered: answer.is_some(),
            cost: answer.and_then(Route::cost),
            length: answer.map_or(0.0, Route::length),
            steps: answer.map_or(0, Route::steps),
            breaches: answer.map_or(0, |route| route.breached().len()),
            breaches_needed: answer.and_then(Route::breaches_needed),
        }
    }
}

/// What is written of a cut. Start from a [`Cut`], or from the default, which is "impossible".
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CutData<'a> {
    /// Its cost; `None` if no cut is possible.
    pub cost: Option<f64>,
    /// The cells to block.
    pub cells: &'a [Cell],
    /// The cells that the source can still reach.
    pub inside: Option<&'a Mask>,
    /// A path that cannot be blocked.
    pub leak: &'a [Cell],
    /// The paths of the proof.
    pub proof: Vec<&'a [Cell]>,
    /// The cells that would each part the regions alone.
    pub chokepoints: &'a [Cell],
}

impl<'a> From<&'a Cut> for CutData<'a> {
    fn from(cut: &'a Cut) -> Self {
        Self {
            cost: cut.cost(),
            cells: cut.cells(),
            inside: cut.inside(),
            leak: cut.leak(),
            proof: cut.proof().unwrap_or_default().iter().map(|part| &part.path[..]).collect(),
            chokepoints: cut.chokepoints().unwrap_or_default(),
        }
    }
}

/// A row of a melt's timeline, as in [`gridcleave::Moment`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimelineRow {
    /// The time from which the row holds.
    pub time: f64,
    /// The number of pieces.
    pub pieces: usize,
    /// The cells in all pieces.
    pub area: usize,
    /// The cells in the largest piece.
    pub largest: usize,
}

/// What is written of a row of a melt's lineage; see [`gridcleave::Piece`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LineageRow {
    /// The piece's place in the lineage.
    pub id: usize,
    /// The piece that it split from.
    pub parent: Option<usize>,
    /// The time of its birth.
    pub born: f64,
    /// Its number of cells at birth.
    pub area: usize,
    /// Where it came loose.
    pub neck: Option<Cell>,
}

/// What is written of a melt. Start from a [`Melt`], or else from [`MeltData::new`] and set the rules that it ran
/// under, where they are not the defaults of [`MeltOptions`].
#[derive(Clone, Debug)]
pub struct MeltData<'a> {
    /// The rule that gave the loss times.
    pub rule: Rule,
    /// Which land cells hold together.
    pub connectivity: Connectivity,
    /// The least size of a piece.
    pub min_size: usize,
    /// Write the pieces at this time, in place of the loss times.
    pub at: Option<f64>,
    /// When the two regions part.
    pub parted: Option<f64>,
    /// Where they part.
    pub neck: Option<Cell>,
    pub(super) loss: &'a Raster<'a>,
    story: Story<'a>,
}

/// A lineage may have millions of rows, so neither form is copied into the other.
#[derive(Clone, Debug)]
enum Story<'a> {
    Answer(&'a Melt),
    Rows { timeline: &'a [TimelineRow], lineage: &'a [LineageRow] },
}

impl<'a> MeltData<'a> {
    /// A melt from its loss times, its timeline by rising time, and its lineage by rising `id`.
    pub fn new(loss: &'a Raster<'a>, timeline: &'a [TimelineRow], lineage: &'a [LineageRow]) -> Self {
        Self {
            rule: Rule::Exposure,
            connectivity: Connectivity::Four,
            min_size: 1,
            at: None,
            parted: None,
            neck: None,
            loss,
            story: Story::Rows { timeline, lineage },
        }
    }

    pub(super) fn timeline(&self) -> Box<dyn Iterator<Item = TimelineRow> + 'a> {
        match self.story {
            Story::Rows { timeline, .. } => Box::new(timeline.iter().copied()),
            Story::Answer(melt) => Box::new(melt.timeline().map(|row| TimelineRow {
                time: row.time,
                pieces: row.pieces,
                area: row.area,
                largest: row.largest,
            })),
        }
    }

    pub(super) fn lineage(&self) -> Box<dyn Iterator<Item = LineageRow> + 'a> {
        match self.story {
            Story::Rows { lineage, .. } => Box::new(lineage.iter().copied()),
            Story::Answer(melt) => Box::new(melt.lineage().map(|row| LineageRow {
                id: row.id,
                parent: row.parent,
                born: row.born,
                area: row.area,
                neck: row.neck,
            })),
        }
    }

    pub(super) fn start(&self) -> f64 {
        self.timeline().next().map_or(0.0, |row| row.time)
    }

    /// Every cell's piece number, from 1, or else 0.
    pub(super) fn pieces_at(&self, time: f64, control: &Control) -> gridcleave::Result<Vec<u32>> {
        let options = MeltOptions::default().connectivity(self.connectivity).min_size(self.min_size);
        gridcleave::pieces_at(self.loss, time, &options.control(control.clone()))
    }
}

impl<'a> From<&'a Melt> for MeltData<'a> {
    fn from(melt: &'a Melt) -> Self {
        Self {
            parted: melt.parting().map(|parting| parting.time),
            neck: melt.parting().and_then(|parting| parting.neck),
            story: Story::Answer(melt),
            rule: melt.rule(),
            connectivity: melt.connectivity(),
            min_size: melt.min_size(),
            ..Self::new(melt.loss(), &[], &[])
        }
    }
}
