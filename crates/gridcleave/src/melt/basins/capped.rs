//! From a time for each summit to one for each cell.

use super::Basins;
use crate::melt::order::{STRETCH, Time, Times};
use crate::melt::span::Span;
use crate::memory::roomy;
use crate::{Control, Raster, Result};

impl Basins {
    /// The earlier of each cell's loss time and its summit's time, from the start on; `inf` if that is after the end.
    pub(in crate::melt) fn capped(
        &self,
        times: Times<'_>,
        summits: &[f64],
        span: Span,
        control: &Control,
    ) -> Result<Raster<'static>> {
        let (rows, cols) = self.adjacency.shape;
        match times {
            Times::Single(times) if f64::from(span.start as f32) == span.start => {
                Raster::new(rows, cols, self.cap::<_, f32>(times, summits, span, control)?)
            }
            Times::Single(times) => Raster::new(rows, cols, self.cap::<_, f64>(times, summits, span, control)?),
            Times::Double(times) => Raster::new(rows, cols, self.cap::<_, f64>(times, summits, span, control)?),
        }
    }

    fn cap<T: Time, Out: Time>(&self, times: &[T], summits: &[f64], span: Span, control: &Control) -> Result<Vec<Out>> {
        let mut capped = roomy(times.len());
        for times in times.chunks(STRETCH) {
            control.report(0.99)?;
            let first = capped.len();
            capped.extend(times.iter().enumerate().map(|(place, lost)| {
                let summit = summits[self.label(first + place).summit() as usize];
                let time = span.within(lost.to_f64().min(summit).max(span.start));
                Out::from_f64(if lost.to_f64().is_nan() { f64::NAN } else { time.unwrap_or(f64::INFINITY) })
            }));
        }
        Ok(capped)
    }
}
