//! Cuts.

use gridcleave::{Control, Cut, CutOptions, CutStatus, Mask, Nearest, ProofPath, Region, Target};

use super::{End, answer_methods};
use crate::formats::Format;
use crate::map::{Area, Grid, Rules, Scope};
use crate::support::json::{Fields, Json, List, Name, Object};
use crate::support::macros::{area_setters, optional_setters, setters};
use crate::support::{Flag, Result, Warnings, message};

/// What to ask of [`Grid::cut`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct CutRequest {
    source: Area,
    target: Area,
    no_build: Area,
    nearest: Option<Nearest>,
    proof: bool,
    chokepoints: bool,
    control: Control,
}

impl CutRequest {
    area_setters! {
        /// Adds cells to the source. The default is a text map's `S` and `K`.
        source;
        /// Adds cells to the target, or makes it `outside`. The default is a text map's `T` and `H`, or a Screeps
        /// room's `exits`.
        target;
        /// Adds cells that cannot be blocked, to a text map's `o` and a Screeps room's `exits+1`.
        no_build;
    }
    optional_setters! {
        /// Picks among the cheapest cuts.
        nearest: Nearest;
    }
    setters! {
        /// Also gives paths that show that no cheaper cut exists.
        proof: bool;
        /// Also gives the cells that would part the regions all alone.
        chokepoints: bool;
        /// Sets the limits on memory and threads, and the progress callback.
        control: Control;
    }
}

/// The answer of [`Grid::cut`].
#[derive(Clone, Debug)]
pub struct CutAnswer {
    cut: Cut,
    source: Region,
    target: Target,
    rules: Rules,
    warnings: Warnings,
}

impl CutAnswer {
    /// The cut.
    pub fn cut(&self) -> &Cut {
        &self.cut
    }

    /// The source's cells.
    pub fn source(&self) -> &Region {
        &self.source
    }

    /// What the cut keeps from the source.
    pub fn target(&self) -> &Target {
        &self.target
    }

    /// The answer for writing, with the grid that it was asked of.
    #[cfg(feature = "files")]
    pub fn report<'a>(&'a self, grid: &'a Grid) -> crate::output::Report<'a> {
        let target = if let Target::Region(cells) = &self.target { Some(cells) } else { None };
        let report = crate::output::Report::cut(grid.map.rows, grid.map.cols, (&self.cut).into());
        report.grid(grid).ends(Some(&self.source), target)
    }
}

impl Grid {
    /// The cheapest cells to block so that no way from source to target is left. See [`Grid`] for an example.
    pub fn cut(&self, request: &CutRequest) -> Result<CutAnswer> {
        self.check_symbols(&[&request.source, &request.target, &request.no_build])?;
        let (terrain, mut scope) = (self.cut_terrain(), self.scope(&request.control));
        let screeps = self.format() == Some(Format::Screeps);
        let blocked = |cell| Scope::is_blocked(terrain, cell);
        let source = End::Source.resolve(&mut scope, &request.source, &blocked)?;
        let target = match &request.target {
            area if area.is_outside() => Target::Outside,
            // A room with no exits is sealed, which is an answer.
            area if area.is_unset() && screeps => match scope.region(&"exits".into(), Flag::To)? {
                exits if exits.cells().next().is_some() => exits.into(),
                _ => Target::Outside,
            },
            area => End::CutTarget.resolve(&mut scope, area, &blocked)?.into(),
        };
        let mut no_build = request.no_build.clone();
        if screeps && !no_build.names().iter().any(|name| name == "exits+1") {
            no_build = no_build.and("exits+1");
        }
        let rules = self.cut_rules().list("no_build", no_build.names()).optional("nearest", request.nearest);
        if let Some(symbols) = self.map.symbols.as_ref().filter(|_| self.format() == Some(Format::Text)) {
            no_build = no_build.and(symbols.select(&['o'])?);
        }
        let mut options = CutOptions::default().proof(request.proof).chokepoints(request.chokepoints);
        if !no_build.is_unset() {
            options = options.no_build(scope.region(&no_build, Flag::NoBuild)?);
        }
        if let Some(side) = request.nearest {
            options = options.nearest(side);
        }
        let cut = terrain.cut(&source, &target, &options.control(request.control.clone()))?;
        let mut warnings = scope.warnings;
        if cut.leans_on_nodata() {
            let fault = "nodata forms part of the barrier, and blocks for free; if the way may lead through it, add ";
            warnings.push(message![fault, Flag::To.with("nodata+1")]);
        }
        Ok(CutAnswer { cut, source, target, rules, warnings })
    }
}

impl Fields for ProofPath {
    fn fields(&self, json: &mut Json<'_>) {
        json.field("amount", self.amount).field("path", &self.path[..]);
    }
}

impl Fields for CutAnswer {
    fn fields(&self, json: &mut Json<'_>) {
        let cut = &self.cut;
        json.field("status", Name(cut.status())).field("cost", cut.cost()).field("cells", cut.cells());
        json.optional("inside", cut.inside().map(Mask::count));
        json.optional("leak", (cut.status() == CutStatus::Impossible).then(|| cut.leak()));
        json.optional("proof", cut.proof().map(|paths| List(paths.iter().map(|path| Object(path)))));
        json.optional("chokepoints", cut.chokepoints()).field("rules", Object(&self.rules));
    }
}

answer_methods!(CutAnswer);
