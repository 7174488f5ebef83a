//! Cuts.

mod answer;

use gridcleave::{Cell, Connectivity, CutOptions, Nearest, Price, Region, Target};

pub use answer::CutAnswer;

use super::{End, Question};
use crate::formats::Format;
use crate::formats::symbols::SOURCES;
use crate::map::{Area, Grid, Rules, Scope, Surface, options};
use crate::support::{Flag, Result, message};

options! {
    /// What to ask of [`Grid::cut`].
    pub struct CutRequest {
        /// What to keep safe; its own cells cannot be blocked.
        source: Area = "a text map's S and K";
        /// What to keep safe, where a block may stand on its own cells too.
        protect: Area;
        /// What to keep from it: a region, or outside.
        target: Area = "a text map's T and H; Screeps: exits";
        /// Cells that cannot be blocked.
        no_build: Area;
        /// Pay for each blocked cell, or for the length of a line.
        price: Option<Price> = "cell";
        /// What each cell holds, such as people; the answer has the weight that it keeps.
        weights: Option<Surface>;
        /// What each kept cell, or unit of its weight, is worth; the cut then has the least cost less rewards.
        reward: Option<Surface>;
        /// Also list what more barrier would buy.
        tradeoff: bool;
        /// The cells inside.
        inside: bool => layer().needs_files();
        /// Of the cheapest cuts, give the one that leaves this side the fewest cells.
        nearest: Option<Nearest> => value("SIDE").rare();
        /// Also give paths that show that no cheaper cut exists.
        proof: bool;
        /// Also give every cell that would part the regions all alone.
        chokepoints: bool => rare();
        /// How far a point on a blocked cell may move to an open one: in cells, or as 30km.
        snap: Option<String> = "1" => value("DISTANCE").rare();
    }
}

impl CutRequest {
    /// Whether the barrier is a line.
    pub fn is_line(&self) -> bool {
        self.price == Some(Price::Length)
    }
}

impl Grid {
    /// The minimum vertex cut: the cheapest cells to block so that no way from source to target is left. See [`Grid`]
    /// for an example.
    #[doc(alias = "min-cut", alias = "max-flow", alias = "minimum vertex cut")]
    pub fn cut(&self, request: &CutRequest) -> Result<CutAnswer> {
        self.check_symbols(&[&request.source, &request.target, &request.no_build, &request.protect])?;
        if request.is_line() {
            self.check_measured()?;
        }
        let (terrain, mut scope) = (self.cut_terrain(), self.scope(&request.control).snapping(&request.snap)?);
        let blocked = |cell| Scope::is_blocked(terrain, cell);
        let protected = (!request.protect.is_unset()).then(|| scope.end(&request.protect, Flag::Protect, &blocked));
        let protected = protected.transpose()?;
        let source = if protected.is_some() && request.source.is_unset() {
            self.own_cells(&SOURCES)?.unwrap_or_else(|| Region::from_iter([]))
        } else {
            End::Source.resolve(&mut scope, &request.source, &blocked)?
        };
        let target = self.cut_target(&mut scope, &request.target, &blocked)?;
        let no_build = self.named_no_build(request);
        let rules = self.rules_of_cut(request, &no_build);
        let options = self.cut_options(&mut scope, request, no_build, protected.clone())?;
        let cut = terrain.cut(&source, &target, &options)?;

        if cut.leans_on_nodata() {
            let fault = "nodata forms part of the barrier, and blocks for free; if the way may lead through it, add ";
            scope.warnings.push(message![fault, Flag::To.with("nodata+1")]);
        }
        let target = if let Target::Region(cells) = target { Some(cells) } else { None };
        let question = Question { source: Some(source), target, protected, ..Question::new(scope, rules) };
        Ok(CutAnswer::new(question, cut, self.other_spacing.as_ref(), request.proof))
    }

    /// How whatever is kept out moves. What makes a format's routes keep off corners does not hold fire or water, and
    /// a line stops every mover.
    fn connectivity_of_cut(&self, request: &CutRequest) -> Connectivity {
        match self.has_own_connectivity {
            true => self.terrain().connectivity(),
            false if request.is_line() => Connectivity::Four,
            false if self.map.traits().connectivity == Connectivity::Eight => Connectivity::Eight,
            false => self.terrain().connectivity(),
        }
    }

    fn cut_target(&self, scope: &mut Scope<'_>, area: &Area, blocked: &dyn Fn(Cell) -> bool) -> Result<Target> {
        if area.is_outside() {
            return Ok(Target::Outside);
        }
        if !area.is_unset() || self.format() != Some(Format::Screeps) {
            return Ok(End::CutTarget.resolve(scope, area, blocked)?.into());
        }
        // A room with no exits is sealed, which is an answer.
        let exits = scope.region(&"exits".into(), Flag::To)?;
        let has_exits = exits.cells().next().is_some();
        Ok(if has_exits { exits.into() } else { Target::Outside })
    }

    /// The request's cells that cannot be blocked, and a Screeps room's.
    fn named_no_build(&self, request: &CutRequest) -> Area {
        const BESIDE_EXITS: &str = "exits+1";
        let is_missing = || !request.no_build.names().iter().any(|name| name == BESIDE_EXITS);
        let no_build = request.no_build.clone();
        if self.format() == Some(Format::Screeps) && is_missing() { no_build.and(BESIDE_EXITS) } else { no_build }
    }

    /// The cells of a text map with these symbols.
    fn own_cells(&self, wanted: &[char]) -> Result<Option<Region>> {
        let symbols = self.map.symbols.as_ref().filter(|_| self.format() == Some(Format::Text));
        symbols.map(|symbols| Ok(symbols.select(wanted)?.into())).transpose()
    }

    fn cut_options(
        &self,
        scope: &mut Scope<'_>,
        request: &CutRequest,
        no_build: Area,
        protected: Option<Region>,
    ) -> Result<CutOptions> {
        let mut options = CutOptions::default().price(request.price.unwrap_or_default()).tradeoff(request.tradeoff);
        options = options.proof(request.proof).chokepoints(request.chokepoints).control(self.counted(&request.control));
        options = options.connectivity(self.connectivity_of_cut(request)).nodata_is_outside(self.map.has_transform());
        if let Some(weights) = &request.weights {
            options = options.weights(super::tally::weights(scope, weights)?);
        }
        let no_build = no_build.and(Area::from_iter(self.own_cells(&['o'])?));
        if !no_build.is_unset() {
            options = options.no_build(scope.region(&no_build, Flag::NoBuild)?);
        }
        if let Some(cells) = protected {
            options = options.protect(cells);
        }
        if let Some(side) = request.nearest {
            options = options.nearest(side);
        }
        let Some(reward) = &request.reward else { return Ok(options) };
        if let Some(number) = reward.number() {
            return Ok(options.reward(number));
        }
        Ok(options.reward(scope.surface(reward, crate::map::Use::Reward)?.into_owned()))
    }

    fn rules_of_cut(&self, request: &CutRequest, no_build: &Area) -> Rules {
        let mut rules = if request.is_line() {
            let rules = Rules::default().text("connectivity", Connectivity::Four);
            rules.text("price", Price::Length).text("units", self.units)
        } else {
            Rules::default()
                .lattice(self.connectivity_of_cut(request), self.terrain().wrap())
                .optional("price", request.price)
        };
        rules = rules.and(&self.cell_rules).list("no_build", no_build.names()).list("protect", request.protect.names());
        rules = match request.reward.as_ref().and_then(|reward| reward.number()) {
            Some(number) => rules.number("reward", number),
            None => rules.optional("reward", request.reward.as_ref()),
        };
        rules.optional("weights", request.weights.as_ref()).optional("nearest", request.nearest)
    }
}
