//! Heights, and the rules that read them.

use super::costs::{all, rimmed};
use super::{Cell, Lattice, Mask, Raster, Sample, Spacing, Walk, with_samples};
use crate::{Argument, Control, Error, Result};

/// A rimmed array of heights, in the narrower type that holds them. Solid cells and the rim hold some finite height.
/// The rim [mirrors](Lattice::mirror) a joined edge.
#[derive(Clone, Debug)]
pub(crate) enum Heights {
    Singles(Vec<f32>),
    Doubles(Vec<f64>),
}

impl Heights {
    pub(super) fn read(lattice: Lattice, raster: &Raster<'_>, solid: &Mask, control: &Control) -> Result<Self> {
        with_samples!(raster, numbers => Self::from_numbers(lattice, numbers, [solid, raster.nodata()], control))
    }

    fn from_numbers<T: Sample>(
        lattice: Lattice,
        numbers: &[T],
        [solid, nodata]: [&Mask; 2],
        control: &Control,
    ) -> Result<Self> {
        if !all(numbers, solid, f64::is_finite) {
            let is_bad = |&position: &usize| !solid.get(position) && !numbers[position].to_f64().is_finite();
            let position = (0..numbers.len()).find(is_bad).expect("some height is not finite");
            let (cell, height) =
                (Cell::new(position / lattice.layout.cols, position % lattice.layout.cols), numbers[position].to_f64());
            let message = format!("cell {cell} has the height {height}; give a finite height, or mark it as nodata");
            return Err(Error::invalid(Argument::Elevation, message).at(cell));
        }
        let finite = |height: f64| if height.is_finite() { height } else { 0.0 };
        Ok(if all(numbers, nodata, |height| f64::from(height as f32) == height) {
            Self::Singles(rimmed(lattice, numbers, control, 0.0, |height| {
                finite(f64::from(height.to_f64() as f32)) as f32
            })?)
        } else {
            Self::Doubles(rimmed(lattice, numbers, control, 0.0, |height| finite(height.to_f64()))?)
        })
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> f64 {
        match self {
            Self::Singles(heights) => f64::from(heights[index]),
            Self::Doubles(heights) => heights[index],
        }
    }

    pub(super) fn bytes_per_cell(&self) -> u64 {
        if matches!(self, Self::Singles(_)) { 4 } else { 8 }
    }
}

/// The heights of a terrain on which they matter.
#[derive(Clone, Debug)]
pub(crate) struct Relief {
    pub(crate) heights: Heights,
    pub(crate) walk: Option<Walk>,
    pub(crate) limit: Option<SlopeLimit>,
}

/// How steep a step may be.
#[derive(Clone, Debug)]
pub(crate) struct SlopeLimit {
    pub(super) degrees: f64,
    /// The greatest rise for each unit of length.
    pub(crate) gradient: f64,
    pub(crate) spacing: Spacing,
}

impl SlopeLimit {
    pub(super) fn new(degrees: f64, spacing: Spacing) -> Result<Self> {
        if !(0.0..=90.0).contains(&degrees) {
            let message = format!("the greatest slope must be from 0 to 90 degrees, not {degrees}");
            return Err(Error::invalid(Argument::MaxSlope, message));
        }
        // The tangent of 45° comes out just under 1, which must not bar a step of 45°.
        let gradient = if degrees == 90.0 { f64::INFINITY } else { degrees.to_radians().tan() * (1.0 + 1e-14) };
        Ok(Self { degrees, gradient, spacing })
    }

    /// The greatest rise or fall of each of [`STEPS`](super::STEPS) from this cell.
    pub(super) fn rises(&self, lattice: Lattice, cell: Cell) -> [f64; 8] {
        self.spacing.steps_from(lattice, cell).map(|length| length * self.gradient)
    }
}
