//! One input of a problem, and its answer.

use gridcleave::{Breaches, Cell, Control, CutOptions, Mask, MeltOptions, Raster, Route, RouteOptions, Terrain};
use gridcleave_io::{CutRequest, Grid, Map, MeltRequest, Result, RouteAnswer, RouteRequest, Settings};

use crate::solution::{corners_answer, iceberg_answer, maze_answer, school_answer};
use crate::{Problem, Solution, clean, ice, tolerant};

/// One input of a problem.
#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle(pub(crate) Input);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Input {
    Maze(Crossing),
    School(Crossing),
    Iceberg(Raster<'static>),
    /// With its budget of breaches.
    Corners(Crossing, usize),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Crossing {
    walls: Mask,
    source: Cell,
    target: Cell,
}

impl Crossing {
    /// A start on a wall is free, and no shortest route comes back to it, so that wall is dropped.
    pub(crate) fn new(mut walls: Mask, source: Cell, target: Cell) -> Result<Self> {
        if walls.contains(source) {
            let mut start = Mask::new(walls.rows(), walls.cols())?;
            start.insert(source)?;
            walls.subtract(&start)?;
        }
        Ok(Self { walls, source, target })
    }

    pub(crate) fn between_corners(walls: Mask) -> Result<Self> {
        let target = Cell::new(walls.rows() - 1, walls.cols() - 1);
        Self::new(walls, Cell::new(0, 0), target)
    }

    /// A shortest route, without its path.
    fn route(&self, breaches: usize, control: Control) -> Result<Route> {
        let options = RouteOptions::default().breaches(Breaches::AtMost(breaches)).omit_path(true);
        let options = options.omit_breaches_needed(true).control(control);
        Ok(self.terrain()?.route(&self.source.into(), &self.target.into(), &options)?)
    }

    fn explained_route(&self, breaches: usize, control: Control) -> Result<(Box<Grid>, Box<RouteAnswer>)> {
        let request = RouteRequest::default().source(self.source).target(self.target).control(control);
        let grid = self.grid()?;
        let answer = grid.route(&request.breaches(Breaches::AtMost(breaches)))?;
        Ok((grid.into(), answer.into()))
    }

    fn terrain(&self) -> Result<Terrain> {
        Ok(Terrain::builder(self.walls.rows(), self.walls.cols()).walls(&self.walls).build()?)
    }

    fn grid(&self) -> Result<Grid> {
        Grid::new(&Map::blank(self.walls.rows(), self.walls.cols()), &Settings::default().walls(self.walls.clone()))
    }
}

impl Puzzle {
    /// Reads an input, of any size, as the judge gives it or as people paste it.
    pub fn parse(problem: Problem, bytes: &[u8]) -> Result<Self> {
        clean::parse(problem, bytes).map_or_else(|| tolerant::parse(problem, bytes), Ok).map(Self)
    }

    /// Reads a text as each problem in turn, so that a caller can tell which it fits, and why not the others.
    pub fn readings(bytes: &[u8]) -> [(Problem, Result<Self>); 5] {
        Problem::ALL.map(|problem| (problem, Self::parse(problem, bytes)))
    }

    /// Reads and parses all that a stream holds, unless it is more than the limit on memory.
    #[cfg(feature = "practice")]
    pub fn read(problem: Problem, stream: impl std::io::Read, control: &Control) -> Result<Self> {
        crate::buffer::with_content(stream, control, |bytes| Self::parse(problem, bytes))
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
                school_answer(school.terrain()?.cut(&school.source.into(), &school.target.into(), &options)?.cost())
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
                Solution::Cut { answer: grid.cut(&request.proof(proof))?.into(), grid: grid.into() }
            }
            Input::Iceberg(heights) => {
                let map = Map::from(heights.clone());
                Solution::Melt { answer: map.melt(&MeltRequest::default().control(control))?.into(), map: map.into() }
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
