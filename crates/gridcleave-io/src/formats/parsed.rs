//! What a file holds, whatever its format.

use gridcleave::{Mask, Raster};

use super::Format;
#[cfg(feature = "files")]
use super::raster::Loaded;
use super::symbols::Symbols;
use crate::support::{Result, Warnings};

/// A file's cells and its place.
#[derive(Clone, Debug)]
pub(crate) struct Parsed {
    pub(crate) format: Format,
    pub(crate) content: Content,
    /// The walls that the format gives.
    pub(crate) walls: Option<Mask>,
    pub(crate) colours: Colours,
    #[cfg(feature = "files")]
    pub(crate) georef: Option<crate::geo::Georef>,
    #[cfg(feature = "files")]
    pub(crate) notes: super::Metadata,
    pub(crate) warnings: Warnings,
}

/// What a file's colours hint about its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "files"), expect(dead_code, reason = "only files have colours"))]
pub(crate) enum Colours {
    None,
    /// A GeoTIFF gives each value a colour, so the values are probably classes.
    Palette,
    /// An image's red, green and blue differ, so its grey levels lose something.
    Channels,
    /// It is the red of a GeoTIFF in colour, and no band was asked for.
    Red,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Values(Raster<'static>),
    Symbols(Symbols),
}

impl Content {
    /// The values, or the symbols' codes.
    pub(crate) fn cells(&self) -> &Raster<'static> {
        match self {
            Self::Values(values) => values,
            Self::Symbols(symbols) => &symbols.codes,
        }
    }
}

impl Parsed {
    /// The memory that its cells hold.
    #[cfg(feature = "files")]
    pub(super) fn bytes(&self) -> u64 {
        super::number::with_numbers!(self.content.cells(), numbers => (size_of_val(numbers) + numbers.len() / 4) as u64)
    }

    /// The same values, with no data in these cells.
    #[cfg(feature = "files")]
    pub(crate) fn hiding(mut self, cells: &Mask) -> Result<Self> {
        if let Content::Values(values) = self.content {
            self.walls.as_mut().map(|walls| walls.subtract(cells)).transpose()?;
            self.content = Content::Values(values.with_nodata(cells)?);
        }
        Ok(self)
    }

    fn new(format: Format, content: Content, walls: Option<Mask>) -> Self {
        Self {
            format,
            content,
            walls,
            colours: Colours::None,
            #[cfg(feature = "files")]
            georef: None,
            #[cfg(feature = "files")]
            notes: super::Metadata::default(),
            warnings: Warnings::default(),
        }
    }

    pub(super) fn of_values(format: Format, values: Raster<'static>) -> Self {
        Self::new(format, Content::Values(values), None)
    }

    pub(super) fn of_symbols(format: Format, symbols: Symbols, walls: &[char]) -> Result<Self> {
        let walls = symbols.select(walls)?;
        Ok(Self::new(format, Content::Symbols(symbols), Some(walls)))
    }

    #[cfg(feature = "files")]
    pub(super) fn of_raster(format: Format, loaded: Loaded) -> Self {
        let walls = loaded.white.map(|white| loaded.raster.select(|grey| grey < white / 2.0));
        let Loaded { raster, georef, warnings, colours, notes, .. } = loaded;
        Self { walls, colours, georef, notes, warnings, ..Self::of_values(format, raster) }
    }
}
