//! What is written of a melt.

use gridcleave::{Cause, Cell, Connectivity, Melt, MeltLevel, MeltPair, MeltSite, Raster, Rule};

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

/// The land at one of the times that were asked about. Start from the default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LevelRow {
    /// The time.
    pub time: f64,
    /// The number of pieces.
    pub pieces: usize,
    /// The cells in all pieces.
    pub area: usize,
    /// The cells in the largest piece.
    pub largest: usize,
    /// The cells that were land at the start, and no longer are.
    pub lost: usize,
    /// The true area of all pieces, on a georeferenced map.
    pub area_km2: Option<f64>,
    /// The true area that is lost, on a georeferenced map.
    pub lost_km2: Option<f64>,
}

/// When, where and why two regions part; see [`gridcleave::Parting`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PartingRow {
    /// The first time at which no land joins them.
    pub time: f64,
    /// A cell, lost at that time, of a path that joined them until then.
    pub neck: Option<Cell>,
    /// Why they part.
    pub cause: Cause,
}

impl From<gridcleave::Parting> for PartingRow {
    fn from(parting: gridcleave::Parting) -> Self {
        Self { time: parting.time, neck: parting.neck, cause: parting.cause }
    }
}

/// What becomes of a site. Start from the default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SiteRow {
    /// The first time at which none of it is land.
    pub lost: Option<f64>,
    /// When it is cut off from the target, if there is one.
    pub parting: Option<PartingRow>,
}

/// When two sites part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PairRow {
    /// The place of the first site in the list, from 0.
    pub from: usize,
    /// The place of the second.
    pub to: usize,
    /// `None` where land joins them for ever.
    pub parting: Option<PartingRow>,
}

/// A melt's levels, sites and pairs, as rows that a [`MeltData`] can borrow.
#[derive(Clone, Debug)]
pub(crate) struct PlanRows {
    pub(crate) levels: Vec<LevelRow>,
    pub(crate) sites: Vec<SiteRow>,
    pub(crate) pairs: Vec<PairRow>,
}

impl PlanRows {
    pub(crate) fn of(melt: &Melt) -> Self {
        let level = |&MeltLevel { time, pieces, area, largest, lost, true_area, true_lost, .. }: &MeltLevel| LevelRow {
            time,
            pieces,
            area,
            largest,
            lost,
            area_km2: true_area,
            lost_km2: true_lost,
        };
        let site = |site: &MeltSite| SiteRow { lost: site.lost, parting: site.parting.map(Into::into) };
        let pair = |pair: &MeltPair| PairRow { from: pair.from, to: pair.to, parting: pair.parting.map(Into::into) };
        Self {
            levels: melt.levels().iter().map(level).collect(),
            sites: melt.sites().iter().map(site).collect(),
            pairs: melt.pairs().iter().map(pair).collect(),
        }
    }
}

/// What is written of a melt. Start from a [`Melt`], or else from [`MeltData::new`] and set the rules that it ran
/// under, where they are not the defaults of [`gridcleave::MeltOptions`].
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
    /// The time at which the story ends.
    pub until: Option<f64>,
    /// The land at the times that were asked about.
    pub levels: &'a [LevelRow],
    /// A row for each of the report's [sites](crate::output::Report::sites).
    pub sites: &'a [SiteRow],
    /// A row for each pair of them; `None` where they are held against a target instead.
    pub pairs: Option<&'a [PairRow]>,
    pub(in crate::output) loss: &'a Raster<'a>,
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
            until: None,
            levels: &[],
            sites: &[],
            pairs: None,
            loss,
            story: Story::Rows { timeline, lineage },
        }
    }

    pub(in crate::output) fn timeline(&self) -> Box<dyn Iterator<Item = TimelineRow> + 'a> {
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

    pub(in crate::output) fn lineage(&self) -> Box<dyn Iterator<Item = LineageRow> + 'a> {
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

    pub(in crate::output) fn start(&self) -> f64 {
        self.timeline().next().map_or(0.0, |row| row.time)
    }
}

impl<'a> From<&'a Melt> for MeltData<'a> {
    fn from(melt: &'a Melt) -> Self {
        Self {
            parted: melt.parting().map(|parting| parting.time),
            neck: melt.parting().and_then(|parting| parting.neck),
            story: Story::Answer(melt),
            rule: melt.rule(),
            until: melt.until(),
            connectivity: melt.connectivity(),
            min_size: melt.min_size(),
            ..Self::new(melt.loss(), &[], &[])
        }
    }
}
