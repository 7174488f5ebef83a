//! Melts.

use gridcleave::{Connectivity, Control, Melt, MeltOptions, Moment, Piece, Region, Rule};

use super::answer_methods;
use crate::map::{Area, Map, Rules, Scope, Settings};
use crate::support::json::{Fields, Json, List, Name, Object, Row};
use crate::support::macros::{area_setters, optional_setters, setters};
use crate::support::{Error, Flag, Result, Warnings, message};

/// What to ask of [`Map::melt`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct MeltRequest {
    rule: Option<Rule>,
    connectivity: Option<Connectivity>,
    start: Option<f64>,
    min_size: Option<usize>,
    at: Option<f64>,
    sea: Area,
    source: Area,
    target: Area,
    ignores_cells: bool,
    control: Control,
}

impl MeltRequest {
    optional_setters! {
        /// Sets how heights become loss times. The default is `exposure`, but a GIS raster has none.
        rule: Rule;
        /// Sets which land cells hold together. The default is `4`.
        connectivity: Connectivity;
        /// Sets the time at which the story begins. The default is 0.
        start: f64;
        /// Counts as a piece only land of at least this many cells. The default is 1.
        min_size: usize;
        /// Sets the time whose pieces a report of the answer holds, in place of the loss times.
        at: f64;
    }
    area_setters! {
        /// Adds cells where a flood starts.
        sea;
        /// Adds cells to the first of two regions whose parting is wanted.
        source;
        /// Adds cells to the second.
        target;
    }
    setters! {
        /// Sets the limits on memory and threads, and the progress callback.
        control: Control;
    }

    /// Takes the connectivity of a grid's settings, unless it has its own. If they name walls, solid cells or costs,
    /// the answer warns that those mean nothing to a melt.
    pub fn under(self, settings: &Settings) -> Self {
        Self {
            connectivity: self.connectivity.or(settings.connectivity),
            ignores_cells: settings.names_cells(),
            ..self
        }
    }
}

/// Checks that a melt under this rule has such a time, for a caller that asks for the pieces at one.
///
/// ```
/// use gridcleave::Rule;
///
/// assert!(gridcleave_io::check_time(Rule::Flood, -1.0).is_ok());
/// assert!(gridcleave_io::check_time(Rule::Exposure, -1.0).is_err());
/// ```
pub fn check_time(rule: Rule, time: f64) -> Result<()> {
    if time.is_nan() {
        return Err(Error::new("a time must be a number, not NaN"));
    }
    if rule == Rule::Exposure && time < 0.0 {
        return Err(Error::new("under the exposure rule time begins at year 0; give 0 or more"));
    }
    Ok(())
}

/// The answer of [`Map::melt`].
#[derive(Clone, Debug)]
pub struct MeltAnswer {
    melt: Melt,
    options: MeltOptions,
    between: Option<[Region; 2]>,
    at: Option<f64>,
    rules: Rules,
    warnings: Warnings,
}

impl MeltAnswer {
    /// The story of the melt.
    pub fn melt(&self) -> &Melt {
        &self.melt
    }

    /// The options that it ran with.
    pub fn options(&self) -> &MeltOptions {
        &self.options
    }

    /// Whether the request had a source and a target.
    pub fn has_regions(&self) -> bool {
        self.between.is_some()
    }

    /// The source's cells, if the request had regions.
    pub fn source(&self) -> Option<&Region> {
        self.between.as_ref().map(|[source, _]| source)
    }

    /// The target's cells, if the request had regions.
    pub fn target(&self) -> Option<&Region> {
        self.between.as_ref().map(|[_, target]| target)
    }

    /// The answer for writing, with the map that it was asked of.
    #[cfg(feature = "files")]
    pub fn report<'a>(&'a self, map: &'a Map<'a>) -> crate::output::Report<'a> {
        let mut data = crate::output::MeltData::from(&self.melt);
        data.at = self.at;
        crate::output::Report::melt(data).map(map).ends(self.source(), self.target())
    }

    /// The time that the request asked about, if any.
    pub fn at(&self) -> Option<f64> {
        self.at
    }

    /// Each cell's piece at this time, row after row: numbers from 1, else 0.
    pub fn pieces_at(&self, time: f64) -> Result<Vec<u32>> {
        Ok(gridcleave::pieces_at(self.melt.loss(), time, &self.options)?)
    }
}

impl Map<'_> {
    /// When and where the land falls apart, with the map's values as heights.
    ///
    /// ```
    /// use gridcleave::Rule;
    /// use gridcleave_io::{Map, MeltRequest, ReadOptions};
    ///
    /// let ridge = Map::from_bytes(b"9 2.5 9", &ReadOptions::default())?;
    /// assert_eq!(ridge.melt(&MeltRequest::default().rule(Rule::Level))?.melt().first_split(), Some(2.5));
    /// # Ok::<(), gridcleave_io::Error>(())
    /// ```
    pub fn melt(&self, request: &MeltRequest) -> Result<MeltAnswer> {
        let heights = self.heights()?;
        if request.rule.is_none() && self.traits().is_gis {
            return Err(Error::new(message![
                "this raster needs ",
                Flag::Rule,
                ", to say how its land is lost:\n  ",
                Flag::Rule.with("flood"),
                ": the sea rises, and takes the land that it can reach\n  ",
                Flag::Rule.with("level"),
                ": a cell is lost at its own value, as with a threshold or known years of loss\n  ",
                Flag::Rule.with("exposure"),
                ": each year a cell sinks by the number of its sides that touch the sea"
            ]));
        }
        let (rule, connectivity) = (request.rule.unwrap_or_default(), request.connectivity.unwrap_or_default());
        if let Some(time) = request.at {
            check_time(rule, time).map_err(|error| error.within(Flag::At))?;
        }
        let (start, min_size) = (request.start.unwrap_or(0.0), request.min_size.unwrap_or(1));
        let mut options = MeltOptions::default().rule(rule).connectivity(connectivity).start(start).min_size(min_size);
        options = options.control(request.control.clone());

        // In a text map, regions by value go by the heights.
        let has_regions = [&request.sea, &request.source, &request.target].iter().any(|area| !area.is_unset());
        let with_heights = (has_regions && self.values.is_none())
            .then(|| Map { values: Some(heights.as_ref().clone()), ..self.without_values() });
        let mut scope = Scope::new(with_heights.as_ref().unwrap_or(self), &request.control);
        if request.ignores_cells {
            scope.warnings.push(message![
                Flag::Walls,
                ", ",
                Flag::Solid,
                " and ",
                Flag::Costs,
                " mean nothing to a melt, and are ignored"
            ]);
        }
        if !request.sea.is_unset() {
            if rule != Rule::Flood {
                return Err(Error::new(message![Flag::Sea, " goes only with ", Flag::Rule.with("flood")]));
            }
            options = options.sea(scope.end(&request.sea, Flag::Sea, &|_| false)?);
        }
        let never_land = |cell| heights.nodata().contains(cell);
        let between = match (request.source.is_unset(), request.target.is_unset()) {
            (true, true) => None,
            (false, false) => Some([
                scope.end(&request.source, Flag::From, &never_land)?,
                scope.end(&request.target, Flag::To, &never_land)?,
            ]),
            _ => {
                return Err(Error::new(message![Flag::From, " and ", Flag::To, " go together: give both, or neither"]));
            }
        };
        if let Some([source, target]) = between.clone() {
            options = options.between(source, target);
        }
        let melt = gridcleave::melt(&heights, &options)?;
        let rules = (Rules::default().text("rule", rule).text("connectivity", connectivity))
            .number("start", start)
            .number("min_size", min_size as f64)
            .list("sea", request.sea.names())
            .number("nodata", self.nodata);
        Ok(MeltAnswer { melt, options, between, at: request.at, rules, warnings: scope.warnings })
    }
}

impl Fields for Moment {
    fn fields(&self, json: &mut Json<'_>) {
        json.field("time", self.time).field("pieces", self.pieces);
        json.field("area", self.area).field("largest", self.largest);
    }
}

impl Fields for Piece {
    fn fields(&self, json: &mut Json<'_>) {
        json.field("id", self.id).field("parent", self.parent).field("born", self.born).field("ended", self.ended);
        json.field("area", self.area).field("cell", self.cell).field("neck", self.neck);
    }
}

impl Fields for MeltAnswer {
    fn fields(&self, json: &mut Json<'_>) {
        let melt = &self.melt;
        json.field("status", Name(melt.status())).field("first_split", melt.first_split());
        if self.has_regions() {
            let parting = melt.parting();
            json.field("parted", parting.map(|parting| parting.time));
            json.field("neck", parting.and_then(|parting| parting.neck));
            json.field("cause", parting.map(|parting| Name(parting.cause)));
        }
        json.field("timeline", List(melt.timeline().map(Row))).field("lineage", List(melt.lineage().map(Row)));
        json.field("rules", Object(&self.rules));
    }
}

answer_methods!(MeltAnswer);
