//! Problems of the Baekjoon Online Judge: their answers, and a judge for programs that solve them.
//!
//! ```
//! use gridcleave::Control;
//! use gridcleave_io::judge::{Problem, Puzzle};
//!
//! let puzzle = Puzzle::parse(Problem::School, b"3 5\n..#..\nK...H\n..#..\n")?;
//! assert_eq!(puzzle.answer(&Control::default())?, 1);
//! # Ok::<(), gridcleave_io::Error>(())
//! ```

mod buffer;
mod clean;
mod ice;
#[cfg(feature = "files")]
mod practice;
mod tolerant;

use gridcleave::{
    Breaches, Cell, Control, Cut, CutOptions, Mask, Melt, MeltOptions, Raster, Route, RouteOptions, Terrain,
};

use crate::jobs::{CutAnswer, CutRequest, MeltAnswer, MeltRequest, RouteAnswer, RouteRequest};
use crate::map::{Grid, Map, Settings};
use crate::support::Result;
use crate::support::json::{Fields, Json, json_methods};
use crate::support::macros::named;

#[cfg(feature = "files")]
pub use practice::{Counterexample, Status, Trial, Verdict};

/// A problem. As text: its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// 14923: the fewest side steps through a maze, with at most one breach.
    Maze,
    /// 1420: the fewest cells to block so that K cannot reach H.
    School,
    /// 2573: the first year in which an iceberg is in two or more pieces.
    Iceberg,
    /// 2206: the fewest cells on a route between the corners of a maze, with at most one breach.
    CornerMaze,
    /// 14442: the same, with at most K breaches.
    BudgetMaze,
}

named!(Problem, "problem": Maze = "14923", School = "1420", Iceberg = "2573", CornerMaze = "2206", BudgetMaze = "14442");

/// One input of a problem.
#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle(Input);

#[derive(Clone, Debug, PartialEq)]
enum Input {
    Maze(Crossing),
    School(Crossing),
    Iceberg(Raster<'static>),
    /// With its budget of breaches.
    Corners(Crossing, usize),
}

#[derive(Clone, Debug, PartialEq)]
struct Crossing {
    walls: Mask,
    source: Cell,
    target: Cell,
}

impl Crossing {
    /// A start on a wall is free, and no shortest route comes back to it, so that wall is dropped.
    fn new(mut walls: Mask, source: Cell, target: Cell) -> Result<Self> {
        if walls.contains(source) {
            let mut start = Mask::new(walls.rows(), walls.cols())?;
            start.insert(source)?;
            walls.subtract(&start)?;
        }
        Ok(Self { walls, source, target })
    }

    fn between_corners(walls: Mask) -> Result<Self> {
        let target = Cell::new(walls.rows() - 1, walls.cols() - 1);
        Self::new(walls, Cell::new(0, 0), target)
    }

    /// A shortest route, without its path.
    fn route(&self, breaches: usize, control: Control) -> Result<Route> {
        let options = RouteOptions::default().breaches(Breaches::AtMost(breaches)).omit_path(true);
        let options = options.omit_breaches_needed(true).control(control);
        Ok(self.terrain()?.route(&self.source.into(), &self.target.into(), &options)?)
    }

    fn explained_route(&self, breaches: usize, control: Control) -> Result<(Grid, RouteAnswer)> {
        let request = RouteRequest::default().source(self.source).target(self.target).control(control);
        let grid = self.grid()?;
        let answer = grid.route(&request.breaches(Breaches::AtMost(breaches)))?;
        Ok((grid, answer))
    }

    fn terrain(&self) -> Result<Terrain> {
        Ok(Terrain::builder(self.walls.rows(), self.walls.cols()).walls(&self.walls).build()?)
    }

    fn grid(&self) -> Result<Grid> {
        let map = Map { walls: Some(self.walls.clone()), ..Map::blank(self.walls.rows(), self.walls.cols()) };
        Grid::new(&map, &Settings::default())
    }
}

impl Puzzle {
    /// Reads an input, of any size, as the judge gives it or as people paste it.
    pub fn parse(problem: Problem, bytes: &[u8]) -> Result<Self> {
        clean::parse(problem, bytes).map_or_else(|| tolerant::parse(problem, bytes), Ok).map(Self)
    }

    /// Reads and parses all that a stream holds, unless it is more than the limit on memory.
    #[cfg(feature = "files")]
    pub fn read(problem: Problem, stream: impl std::io::Read, control: &Control) -> Result<Self> {
        buffer::with_content(stream, control, |bytes| Self::parse(problem, bytes))
    }

    /// The walls of a maze or a school map. A maze's start is never one.
    pub fn walls(&self) -> Option<&Mask> {
        self.crossing().map(|crossing| &crossing.walls)
    }

    /// The maze's start or K, counted from 0.
    pub fn source(&self) -> Option<Cell> {
        self.crossing().map(|crossing| crossing.source)
    }

    /// The maze's exit or H, counted from 0.
    pub fn target(&self) -> Option<Cell> {
        self.crossing().map(|crossing| crossing.target)
    }

    /// How many walls a route through a maze may break.
    pub fn breaches(&self) -> Option<usize> {
        match self.0 {
            Input::Maze(_) => Some(1),
            Input::Corners(_, breaches) => Some(breaches),
            Input::School(_) | Input::Iceberg(_) => None,
        }
    }

    /// An iceberg's heights.
    pub fn heights(&self) -> Option<&Raster<'static>> {
        if let Input::Iceberg(heights) = &self.0 { Some(heights) } else { None }
    }

    /// The number that the judge expects.
    pub fn answer(&self, control: &Control) -> Result<i64> {
        let control = control.clone();
        Ok(match &self.0 {
            Input::Maze(maze) => maze_answer(&maze.route(1, control)?),
            Input::Corners(maze, breaches) => corners_answer(&maze.route(*breaches, control)?),
            Input::School(school) => {
                let options = CutOptions::default().control(control);
                school_answer(&school.terrain()?.cut(&school.source.into(), &school.target.into(), &options)?)
            }
            Input::Iceberg(heights) => {
                let ice = ice::cropped(heights);
                iceberg_answer(&gridcleave::melt(
                    ice.as_ref().unwrap_or(heights),
                    &MeltOptions::default().control(control),
                )?)
            }
        })
    }

    /// The answer, with the job's own answer behind it. With `proof`, a cut has its proof.
    pub fn solve(&self, proof: bool, control: &Control) -> Result<Solution> {
        let control = control.clone();
        Ok(match &self.0 {
            Input::Maze(maze) => {
                let (grid, answer) = maze.explained_route(1, control)?;
                Solution::Route { grid, answer }
            }
            Input::Corners(maze, breaches) => {
                let (grid, answer) = maze.explained_route(*breaches, control)?;
                Solution::CornerRoute { grid, answer }
            }
            Input::School(school) => {
                let request = CutRequest::default().source(school.source).target(school.target).control(control);
                let grid = school.grid()?;
                Solution::Cut { answer: grid.cut(&request.proof(proof))?, grid }
            }
            Input::Iceberg(heights) => {
                let map = Map::from(heights.clone());
                Solution::Melt { answer: map.melt(&MeltRequest::default().control(control))?, map }
            }
        })
    }

    fn crossing(&self) -> Option<&Crossing> {
        match &self.0 {
            Input::Maze(crossing) | Input::School(crossing) | Input::Corners(crossing, _) => Some(crossing),
            Input::Iceberg(_) => None,
        }
    }
}

/// The answer of [`Puzzle::solve`]. Its JSON is the job's object, plus `answer`.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "the fields are public, and there is one solution at a time")]
pub enum Solution {
    /// Of [`Problem::Maze`].
    Route {
        /// The maze.
        grid: Grid,
        /// The route.
        answer: RouteAnswer,
    },
    /// Of [`Problem::School`].
    Cut {
        /// The map.
        grid: Grid,
        /// The cut.
        answer: CutAnswer,
    },
    /// Of [`Problem::Iceberg`].
    Melt {
        /// The heights.
        map: Map<'static>,
        /// The melt.
        answer: MeltAnswer,
    },
    /// Of [`Problem::CornerMaze`] and [`Problem::BudgetMaze`], whose answers count cells and not steps.
    #[non_exhaustive]
    CornerRoute {
        /// The maze.
        grid: Grid,
        /// The route.
        answer: RouteAnswer,
    },
}

impl Solution {
    /// The number that the judge expects.
    pub fn number(&self) -> i64 {
        match self {
            Self::Route { answer, .. } => maze_answer(answer.route()),
            Self::CornerRoute { answer, .. } => corners_answer(answer.route()),
            Self::Cut { answer, .. } => school_answer(answer.cut()),
            Self::Melt { answer, .. } => iceberg_answer(answer.melt()),
        }
    }
}

impl Fields for Solution {
    fn fields(&self, json: &mut Json<'_>) {
        json.field("answer", self.number() as f64);
        match self {
            Self::Route { answer, .. } | Self::CornerRoute { answer, .. } => answer.fields(json),
            Self::Cut { answer, .. } => answer.fields(json),
            Self::Melt { answer, .. } => answer.fields(json),
        }
    }
}

json_methods!(Solution);

fn maze_answer(route: &Route) -> i64 {
    route.cost().map_or(-1, |steps| steps as i64)
}

fn corners_answer(route: &Route) -> i64 {
    route.cost().map_or(-1, |steps| steps as i64 + 1)
}

fn school_answer(cut: &Cut) -> i64 {
    cut.cost().map_or(-1, |cells| cells as i64)
}

fn iceberg_answer(melt: &Melt) -> i64 {
    melt.timeline().find(|moment| moment.pieces >= 2).map_or(0, |moment| moment.time as i64)
}
