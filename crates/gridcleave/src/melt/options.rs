//! What may be asked of a melt.

use crate::grid::{Neighbourhood, named};
use crate::{Argument, Connectivity, Control, Error, Raster, Region, Result, Samples};

/// How heights become loss times. A cell is land at time *t* while its loss time is greater than *t*.
/// As text: `exposure`, `flood` or `level`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Heights of 0 or less, and nodata, are sea; the space outside the map is not. Every year, all at once, each
    /// land cell sinks by the number of its four sides that touched sea as the year began.
    #[default]
    Exposure,
    /// The lowest sea level at which water gets there, from beyond the border and from nodata, or else from
    /// [`MeltOptions::sea`]. Water passes diagonals exactly where land does not.
    Flood,
    /// The cell's own value.
    Level,
}

named!(Rule, "rule": Exposure = "exposure", Flood = "flood", Level = "level");

/// How a time that is given is read: as a raster would hold it, so that 0.3 means a height of 0.3.
#[derive(Clone, Copy, Debug)]
pub(super) enum Precision {
    Single,
    Double,
}

impl Precision {
    pub(super) fn of(raster: &Raster<'_>) -> Self {
        if matches!(raster.samples(), Samples::F32(_)) { Self::Single } else { Self::Double }
    }

    /// As [`Raster::round`], but a finite time stays finite.
    pub(super) fn round(self, time: f64) -> f64 {
        match self {
            Self::Single if (time as f32).is_finite() => f64::from(time as f32),
            _ => time,
        }
    }
}

/// The options of a melt. By default: [`Rule::Exposure`], side steps, from time 0, and every piece counts.
#[derive(Clone, Debug)]
#[must_use]
pub struct MeltOptions {
    pub(super) rule: Rule,
    pub(super) connectivity: Connectivity,
    pub(super) start: f64,
    pub(super) min_size: usize,
    pub(super) sea: Option<Region>,
    pub(super) between: Option<(Region, Region)>,
    pub(super) control: Control,
}

impl Default for MeltOptions {
    fn default() -> Self {
        Self {
            rule: Rule::Exposure,
            connectivity: Connectivity::Four,
            start: 0.0,
            min_size: 1,
            sea: None,
            between: None,
            control: Control::default(),
        }
    }
}

impl MeltOptions {
    /// Whether land holds together at its corners.
    pub(super) fn neighbourhood(&self) -> Neighbourhood {
        Neighbourhood::of(self.connectivity)
    }

    pub(super) fn check(&self, shape: (usize, usize)) -> Result<()> {
        let start = self.start;
        if !start.is_finite() {
            return Err(Error::invalid(Argument::Start, format!("the start must be a finite number, not {start}")));
        }
        if start < 0.0 && self.rule == Rule::Exposure {
            let message = format!("the exposure rule counts years from 0, so it cannot start at {start}");
            return Err(Error::invalid(Argument::Start, message));
        }
        if self.min_size == 0 {
            return Err(Error::invalid(Argument::MinSize, "the least size of a piece must be 1 or more, not 0"));
        }
        if let Some(sea) = &self.sea {
            if self.rule != Rule::Flood {
                let message = format!("a sea region goes only with the flood rule, not with {}", self.rule);
                return Err(Error::invalid(Argument::Sea, message));
            }
            sea.check_not_empty(shape, Argument::Sea)?;
        }
        self.between.as_ref().map_or(Ok(()), |(source, target)| {
            source.check_not_empty(shape, Argument::Source).and(target.check_not_empty(shape, Argument::Target))
        })
    }

    /// Sets how heights become loss times.
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Sets which land cells hold together.
    pub fn connectivity(self, connectivity: Connectivity) -> Self {
        Self { connectivity, ..self }
    }

    /// Sets the time at which the story begins: finite, and not negative under [`Rule::Exposure`].
    pub fn start(self, start: f64) -> Self {
        Self { start, ..self }
    }

    /// Counts as a piece only connected land of at least this many cells, from 1.
    pub fn min_size(self, min_size: usize) -> Self {
        Self { min_size, ..self }
    }

    /// Under [`Rule::Flood`], lets water start only in these cells. Other nodata then stops it.
    pub fn sea(self, sea: impl Into<Region>) -> Self {
        Self { sea: Some(sea.into()), ..self }
    }

    /// Also finds [when no land joins these two regions any more](crate::Melt::parting).
    pub fn between(self, source: impl Into<Region>, target: impl Into<Region>) -> Self {
        Self { between: Some((source.into(), target.into())), ..self }
    }

    /// Sets the limits on memory and threads, and the progress callback.
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// What [`MeltOptions::rule`] set.
    pub fn get_rule(&self) -> Rule {
        self.rule
    }

    /// What [`MeltOptions::connectivity`] set.
    pub fn get_connectivity(&self) -> Connectivity {
        self.connectivity
    }

    /// What [`MeltOptions::start`] set.
    pub fn get_start(&self) -> f64 {
        self.start
    }

    /// What [`MeltOptions::min_size`] set.
    pub fn get_min_size(&self) -> usize {
        self.min_size
    }

    /// What [`MeltOptions::sea`] set.
    pub fn get_sea(&self) -> Option<&Region> {
        self.sea.as_ref()
    }

    /// What [`MeltOptions::between`] set.
    pub fn get_between(&self) -> Option<(&Region, &Region)> {
        self.between.as_ref().map(|(source, target)| (source, target))
    }

    /// What [`MeltOptions::control`] set.
    pub fn get_control(&self) -> &Control {
        &self.control
    }
}
