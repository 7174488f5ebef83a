//! Refuses the jobs whose engines the core does not have yet. The core's own calls take over as they appear.
#![allow(dead_code, unused_imports)]
use gridcleave::{Cut, CutOptions, Melt, MeltOptions, Raster, Region, Target, Terrain};

pub(crate) trait PendingCut {
    fn cut(&self, _: &Region, _: &Target, _: &CutOptions) -> crate::Result<Cut> {
        Err(crate::Error::new("this build has no cut engine"))
    }
}
impl PendingCut for Terrain {}

fn melt(_: &Raster<'_>, _: &MeltOptions) -> crate::Result<Melt> {
    Err(crate::Error::new("this build has no melt engine"))
}

fn pieces_at(_: &Raster<'_>, _: f64, _: &MeltOptions) -> crate::Result<Vec<u32>> {
    Err(crate::Error::new("this build has no melt engine"))
}

pub(crate) fn run_melt(heights: &Raster<'_>, options: &MeltOptions) -> crate::Result<Melt> {
    use gridcleave::*;
    Ok(melt(heights, options)?)
}

pub(crate) fn run_pieces_at(loss: &Raster<'_>, time: f64, options: &MeltOptions) -> crate::Result<Vec<u32>> {
    use gridcleave::*;
    Ok(pieces_at(loss, time, options)?)
}
