//! What `route`, `cost-distance` and `network` share.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gridcleave::{Cell, Kind};
use gridcleave_io::output::{Job, duration};
use gridcleave_io::{Grid, Hardness, Surface};

use crate::args::GroundArgs;
use crate::canvas::{Canvas, Mark};
use crate::failure::Result;
use crate::session::{Ground, Session, region_files};
use crate::words::{counted, number};

impl GroundArgs {
    /// `regions` and `files` are the question's own inputs.
    pub(super) fn session(&self, job: Job, regions: &[&[String]], files: Vec<PathBuf>) -> Result<Session> {
        let hardness = self.hardness()?;
        let rasters =
            [self.steps.elevation.as_ref().and_then(Surface::file), hardness.as_ref().and_then(Hardness::file)];
        let mut inputs = [self.map.inputs(), self.cells.inputs(), region_files(regions), files].concat();
        inputs.extend(rasters.into_iter().flatten().map(Path::to_owned));
        Session::new(&self.output, job, inputs)
    }

    pub(super) fn read(&self, session: &Session, regions: &[&[String]]) -> Result<Ground> {
        let steps = &self.steps;
        let settings = (session.settings(&self.map, &self.cells)?.diagonal(steps.diagonal))
            .charge(steps.charge)
            .units(steps.units)
            .walk(steps.walk)
            .elevation(steps.elevation.clone())
            .max_slope(steps.max_slope)
            .hardness(self.hardness()?)
            .size(steps.size);
        session.read_ground(&self.map, &settings, regions)
    }

    fn hardness(&self) -> Result<Option<Hardness>> {
        Ok(self.steps.hardness.as_deref().map(str::parse).transpose()?)
    }
}

/// A cost, which on a walk is also told as a time.
pub(super) fn cost(grid: &Grid, cost: f64) -> String {
    if grid.terrain().walk().is_some() { format!("{} ({})", number(cost), duration(cost)) } else { number(cost) }
}

fn greatest(costs: &[f64]) -> f64 {
    costs.iter().copied().filter(|cost| cost.is_finite()).fold(0.0, f64::max)
}

pub(super) fn summarize_field(out: &mut dyn Write, grid: &Grid, costs: &[f64], reached: usize) -> io::Result<()> {
    let (cells, most) = (counted(costs.len(), "cell"), cost(grid, greatest(costs)));
    writeln!(out, "Reached {reached} of {cells}, the most expensive at cost {most}.")
}

pub(super) fn draw_field(
    out: &mut dyn Write,
    grid: &Grid,
    costs: &[f64],
    source: impl Iterator<Item = Cell>,
    wanted: bool,
) -> io::Result<()> {
    let terrain = grid.terrain();
    let Some(canvas) = Canvas::new(terrain.rows(), terrain.cols(), wanted) else { return Ok(()) };
    let greatest = greatest(costs);
    let mut canvas = canvas.fill(|cell| match costs[cell.row * terrain.cols() + cell.col] {
        cost if cost.is_finite() => {
            let tenth = ((10.0 * cost / greatest) as u8).min(9);
            Mark::INSIDE.named((b'0' + tenth).into(), "digits: tenths of the greatest")
        }
        _ if terrain.kind(cell) == Kind::Open => Mark::OPEN.named('.', "unreached"),
        _ => Mark::of(terrain, cell),
    });
    canvas.paint_all(Mark::SOURCE, source);
    canvas.print(out)
}
