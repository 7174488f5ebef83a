//! A window of a file that had to be read whole.

use gridcleave::{Cell, Mask, Raster};

use super::symbols::Symbols;
use super::{Budget, Content, Mosaic, Parsed, Window};
use crate::support::{Result, all_cells};

impl Parsed {
    /// The cells of the window. The georeferencing stays that of the whole.
    pub(super) fn cropped(self, window: &Window, budget: Budget<'_>) -> Result<Self> {
        let content = match &self.content {
            Content::Values(values) => Content::Values(crop(values, window, budget)?),
            Content::Symbols(symbols) => Content::Symbols(crop_symbols(symbols, window, budget)?),
        };
        let walls = self
            .walls
            .as_ref()
            .map(|walls| Mask::from_fn(window.height(), window.width(), |cell| walls.contains(in_whole(window, cell))));
        Ok(Self { content, walls: walls.transpose()?, ..self })
    }
}

fn in_whole(window: &Window, cell: Cell) -> Cell {
    let past_seam = cell.col.checked_sub(window.cols.len()).map(|past| window.past_seam.start + past);
    Cell::new(window.rows.start + cell.row, past_seam.unwrap_or(window.cols.start + cell.col))
}

fn crop(raster: &Raster, window: &Window, budget: Budget<'_>) -> Result<Raster<'static>> {
    let mut part = Mosaic::new(window.height(), window.width(), budget)?;
    part.paste(raster, window, Cell::new(0, 0), budget)?;
    part.finish()
}

fn crop_symbols(symbols: &Symbols, window: &Window, budget: Budget<'_>) -> Result<Symbols> {
    let codes = crop(&symbols.codes, window, budget)?;
    let mut unseen = std::collections::HashSet::<char>::from_iter(symbols.unknown.iter().map(|&(symbol, _)| symbol));
    let placed =
        all_cells(codes.rows(), codes.cols()).filter_map(|cell| Some((char::from_u32(codes.get(cell)? as u32)?, cell)));
    let unknown = if unseen.is_empty() { Vec::new() } else { placed.filter(|found| unseen.remove(&found.0)).collect() };
    // The rows above the window become lines that are no rows, so that errors still give the file's line.
    let top = window.rows.start;
    let gaps = std::iter::repeat_n(0, top).chain(symbols.gaps.iter().map(|above| above.saturating_sub(top as u32)));
    Ok(Symbols { codes, unknown, gaps: gaps.collect() })
}
