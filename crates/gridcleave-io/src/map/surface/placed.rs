//! A raster as it lies under a map: cell for cell, or through a warp.

use std::sync::Arc;

use gridcleave::Raster;
#[cfg(feature = "files")]
use gridcleave::{Control, Mask};

#[cfg(feature = "files")]
use super::resample;
#[cfg(feature = "files")]
use crate::geo::Warp;
use crate::map::Map;
use crate::support::{Error, Result};

/// It keeps its own cells, and is put on the map's grid a row at a time.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    /// It has values.
    raster: Arc<Map<'static>>,
    /// From the map to the raster, unless they share their grid.
    #[cfg(feature = "files")]
    pub(super) warp: Option<Arc<Warp>>,
}

impl Placed {
    /// A raster that was read whole.
    pub(in crate::map) fn on(map: &Map<'_>, raster: Arc<Map<'static>>) -> Result<Self> {
        #[cfg(feature = "files")]
        if let Some((ours, theirs)) = map.georef().zip(raster.georef())
            && ours.check_same_grid(theirs).is_err()
        {
            let (warp, _) = Self::warp(ours, theirs)?;
            return Self::through(raster, Some(warp.into()));
        }
        if (raster.rows, raster.cols) != (map.rows, map.cols) {
            return Err(Self::other_shape((raster.rows, raster.cols), map));
        }
        Self::aligned(raster)
    }

    pub(in crate::map) fn other_shape((rows, cols): (usize, usize), map: &Map<'_>) -> Error {
        let cure = if cfg!(feature = "files") { "; it is resampled only where both are georeferenced" } else { "" };
        Error::new(format!("its shape is {rows}×{cols}, but the map's is {}×{}{cure}", map.rows, map.cols))
    }

    /// A raster on the map's own grid.
    pub(in crate::map) fn aligned(raster: Arc<Map<'static>>) -> Result<Self> {
        if raster.values.is_none() {
            return Err(Error::new(
                "this is a map of symbols, but it must be a raster of numbers, a file of shapes, or a list whose \
                 heading names the columns row,col, x,y or lon,lat",
            ));
        }
        Ok(Self {
            raster,
            #[cfg(feature = "files")]
            warp: None,
        })
    }

    pub(in crate::map) fn map(&self) -> &Map<'static> {
        &self.raster
    }

    /// Its own cells.
    pub(in crate::map) fn values(&self) -> &Raster<'static> {
        self.raster.values.as_ref().expect("it was checked to have values")
    }

    pub(super) fn is_aligned(&self) -> bool {
        #[cfg(feature = "files")]
        return self.warp.is_none();
        #[cfg(not(feature = "files"))]
        true
    }

    /// Its own cells, which are copied only if something else has them too.
    pub(in crate::map) fn into_values(self) -> Raster<'static> {
        Arc::unwrap_or_clone(self.raster).values.expect("it was checked to have values")
    }

    pub(in crate::map) fn has_floats(&self) -> bool {
        matches!(self.values().samples(), gridcleave::Samples::F32(_) | gridcleave::Samples::F64(_))
    }

    /// Whether it has a fraction anywhere, and so is no raster of classes.
    pub(in crate::map) fn has_fractions(&self) -> bool {
        let (values, mut row) = (self.values(), vec![0.0; self.raster.cols]);
        self.has_floats()
            && (0..values.rows()).any(|place| {
                values.read_row(place, &mut row);
                row.iter().any(|&value| value.abs() < 9e15 && value as i64 as f64 != value)
            })
    }

    /// The values in a row of the map, where the raster holds only its rows from `top` on.
    #[cfg_attr(not(feature = "files"), expect(unused_variables, reason = "nothing is resampled"))]
    pub(in crate::map) fn read_row_below(&self, top: usize, row: usize, interpolates: bool, values: &mut [f64]) {
        #[cfg(feature = "files")]
        if let Some(warp) = &self.warp {
            let sample = if interpolates { resample::bilinear } else { resample::nearest };
            return sample(self.values(), top, &warp.centres(row), values);
        }
        self.values().read_row(row - top, values);
    }
}

#[cfg(feature = "files")]
impl Placed {
    /// The warp from a map to another grid, and the rows and columns of that which it needs.
    pub(in crate::map) fn warp(
        map: &crate::geo::Georef,
        other: &crate::geo::Georef,
    ) -> Result<(Warp, [std::ops::Range<usize>; 2])> {
        let warp = Warp::between(map, other).map_err(|error| error.and("; put it in the map's CRS with gdalwarp"))?;
        let window = warp.window();
        if window.iter().any(std::ops::Range::is_empty) {
            let (ours, theirs) = (map.description(), other.description());
            return Err(Error::new(format!(
                "it lies outside the map; check the CRS of both\n  the map:     {ours}\n  this raster: {theirs}"
            )));
        }
        Ok((warp, window))
    }

    pub(in crate::map) fn through(raster: Arc<Map<'static>>, warp: Option<Arc<Warp>>) -> Result<Self> {
        Ok(Self { warp, ..Self::aligned(raster)? })
    }

    /// The map's cells that a region of its cells takes: those whose centre it holds, or that hold one of its centres.
    pub(in crate::map) fn region(&self, cells: Mask, control: &Control) -> Result<Mask> {
        let Some(warp) = &self.warp else { return Ok(cells) };
        let (rows, cols) = warp.shape();
        let mut taken = Mask::new(rows, cols)?;
        resample::cover(self.values(), warp, &cells, control, &mut |cell, _| Ok(taken.insert(cell)?))?;
        Ok(taken)
    }

    /// These of its cells as labels on the map's grid, and the cells that have one. Each label takes its cells as a region
    /// does, and where two want a cell, the one at its centre has it.
    pub(in crate::map) fn labels(self, cells: Mask, control: &Control) -> Result<(Map<'static>, Mask)> {
        let Some(warp) = &self.warp else { return Ok((Arc::unwrap_or_clone(self.raster), cells)) };
        let (rows, cols) = warp.shape();
        control.check_memory(self.values().bytes() + 8 * (rows * cols) as u64)?;
        let (mut labels, mut taken) = (vec![0.0; rows * cols], Mask::new(rows, cols)?);
        resample::cover(self.values(), warp, &cells, control, &mut |cell, label| {
            labels[cell.row * cols + cell.col] = label;
            Ok(taken.insert(cell)?)
        })?;
        Ok((Map { warnings: self.raster.warnings.clone(), ..Raster::new(rows, cols, labels)?.into() }, taken))
    }
}

#[cfg(feature = "files")]
impl Map<'_> {
    /// Its values on another map's grid, with 0 where it has none; `None` if it lies on that grid already. Each value
    /// other than 0 takes its cells as a region does.
    #[doc(hidden)]
    pub fn laid_on(&self, map: &Map<'_>) -> Result<Option<Map<'static>>> {
        if map.georef().zip(self.georef()).is_none_or(|(ours, theirs)| ours.check_same_grid(theirs).is_ok()) {
            return Ok(None);
        }
        let placed = Placed::on(map, Arc::new(self.owned()))?;
        let marked = placed.values().select(|value| value != 0.0);
        Ok(Some(placed.labels(marked, &Control::default())?.0))
    }
}
