//! The regions of a raster of labels.

use std::collections::BTreeMap;

use gridcleave::{Mask, Raster, Region, Samples};

use super::Scope;
use super::cells::Cells;
use crate::support::Result;

impl Scope<'_> {
    /// Those of these cells that have each value, by rising value, and named by it.
    pub(in crate::map) fn labelled(&self, values: &Raster<'_>, cells: Mask) -> Result<Vec<(String, Region)>> {
        let (mut regions, mut held) = (BTreeMap::new(), self.held() + values.bytes());
        let (mut labels, mut read_row) = (vec![0.0; values.cols()], None);
        for (first, len) in Region::from(cells).runs() {
            if read_row.replace(first.row) != Some(first.row) {
                values.read_row(first.row, &mut labels);
            }
            let mut end = first.col;
            for run in labels[end..][..len].chunk_by(|one, other| one == other) {
                let (value, cols) = (run[0] + 0.0, end..end + run.len());
                end = cols.end;
                if value.is_nan() {
                    continue;
                }
                // As whole numbers, the bits of floats are in order once those of the negative ones are turned over.
                let key = if value < 0.0 { !value.to_bits() } else { value.to_bits() | 1 << 63 };
                let (_, cells) =
                    regions.entry(key).or_insert_with(|| (value, Cells::new(values.rows(), values.cols())));
                let before = cells.bytes();
                cells.add_run(first.row, cols)?;
                if cells.bytes() != before {
                    held = held + cells.bytes() - before + if before == 0 { Cells::OVERHEAD } else { 0 };
                    self.control.check_memory(held)?;
                }
            }
        }
        let is_single = matches!(values.samples(), Samples::F32(_));
        let name = |value: f64| if is_single { (value as f32).to_string() } else { value.to_string() };
        Ok(regions.into_values().map(|(value, cells)| (name(value), cells.finish())).collect())
    }
}
