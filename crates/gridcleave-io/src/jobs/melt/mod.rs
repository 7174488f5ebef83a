//! Melts.

mod answer;
mod land;
mod request;
mod tables;

use gridcleave::{Cell, MeltOptions, Raster};

pub use answer::MeltAnswer;
pub use land::Land;
pub use request::{MeltRequest, check_time};

use super::Question;
use super::tally::{Census, Levels};
use crate::map::{Layered, Map, Rules, Scope, SiteList, Use};
use crate::support::macros::given;
use crate::support::{Error, Flag, Result, message};

impl Map<'_> {
    /// When and where the land falls apart, with the map's values as heights.
    ///
    /// ```
    /// use gridcleave::Rule;
    /// use gridcleave_io::{Map, MeltRequest, ReadOptions};
    ///
    /// let ridge = Map::from_bytes(b"9 2.5 9", &ReadOptions::default())?;
    /// assert_eq!(ridge.melt(&MeltRequest::default().rule(Rule::Level))?.melt.first_split(), Some(2.5));
    /// # Ok::<(), gridcleave_io::Error>(())
    /// ```
    #[doc(alias = "connected components", alias = "merge tree")]
    pub fn melt(&self, request: &MeltRequest) -> Result<MeltAnswer> {
        let own_heights = request.elevation.is_none().then(|| self.heights()).transpose()?;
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
        request.check()?;

        // In a text map, regions by value go by the heights.
        let has_regions = !(request.sea.is_unset()
            && request.target.is_unset()
            && request.sites.is_unset()
            && request.asked().is_nothing());
        let with_heights = (own_heights.as_deref().filter(|_| has_regions && self.values.is_none()))
            .map(|heights| Map { values: Some(heights.clone()), ..self.without_values() });
        let connectivity = request.connectivity.unwrap_or_default();
        self.check_seam(request.wrap)?;
        let lattice = self.lattice(connectivity, request.wrap)?;
        let mut scope =
            Scope::new(with_heights.as_ref().unwrap_or(self), &request.control).on(lattice).snapping(&request.snap)?;
        let layered = Layered::load(&mut scope, &request.layers, request.elevation.as_ref(), Use::Heights)?;
        let mut scope = Scope { layered: &layered, ..scope };
        let heights = layered.heights().or(own_heights.as_deref()).expect("heights were given, or else read");
        let sites =
            scope.open_sites(SiteList::sites(&request.sites, &request.id), &|cell| heights.nodata().contains(cell))?;
        let options = options_of(request, &mut scope, heights)?
            .connectivity(connectivity)
            .wrap(lattice.wrap())
            .sites(sites.iter().map(|(_, cells)| cells.clone()));
        let asked = request.asked();
        let census = (!asked.is_nothing()).then(|| Census::new(&mut scope, &asked)).transpose()?;
        let control = request.control.clone().holding(layered.bytes() + census.as_ref().map_or(0, Census::bytes));
        let mut melt = gridcleave::melt(heights, &options.clone().control(control))?;
        let counts = census.map(|census| land::count(&mut melt, &census, request.levels.is_some())).transpose()?;
        if !request.isolation {
            melt.take_isolation();
        }
        let depth =
            request.at.filter(|_| request.depth).map(|time| gridcleave::depth_at(heights, melt.loss(), time, &options));
        let rules = (Rules::default().text("rule", melt.rule()).lattice(connectivity, lattice.wrap()))
            .number("start", request.start.unwrap_or(0.0))
            .number("until", request.until)
            .number("min_size", melt.min_size() as f64)
            .optional("elevation", request.elevation.as_ref())
            .list("layers", request.layers.names())
            .list("sea", request.sea.names())
            .and(&asked.rules())
            .and(&self.rules());
        let (source, target) = (options.get_between().map(|(source, _)| source.clone()), options.get_target().cloned());
        let mut answer = MeltAnswer {
            question: Question { source, target, sites, ..Question::new(scope, rules) },
            depth: depth.transpose()?,
            counts,
            at: request.at,
            melt,
        };
        if answer.lacks_pairs() {
            let fact =
                format!("{} sites make over a million pairs, which are left out; give ", answer.question.sites.len());
            answer.question.warnings.push(message![fact, Flag::To, " to learn when each is cut off"]);
        }
        Ok(answer)
    }
}

/// The options, but for the sites, with their regions resolved.
fn options_of(request: &MeltRequest, scope: &mut Scope<'_>, heights: &Raster<'_>) -> Result<MeltOptions> {
    let mut options = (MeltOptions::default().rule(request.rule.unwrap_or_default()))
        .min_size(request.min_size.unwrap_or(1))
        .levels(request.levels.iter().flat_map(Levels::times).copied())
        .isolation(request.isolation || (request.levels.is_some() && !request.target.is_unset()))
        .piece_loss(request.levels.is_some())
        .lazy(request.is_lazy)
        .control(request.control.clone());
    options = given(given(options, request.start, MeltOptions::start), request.until, MeltOptions::until);
    if !request.sea.is_unset() {
        options = options.sea(scope.end(&request.sea, Flag::Sea, &|_| false)?);
    }
    if request.target.is_unset() {
        return Ok(options);
    }
    let never_land = |cell: Cell| heights.nodata().contains(cell);
    if request.source.is_unset() {
        return Ok(options.target(scope.end(&request.target, Flag::To, &never_land)?));
    }
    let source = scope.end(&request.source, Flag::From, &never_land)?;
    Ok(options.between(source, scope.end(&request.target, Flag::To, &never_land)?))
}
