//! A map as it was read, before any rules.

use std::borrow::Cow;

use gridcleave::{Mask, Raster};

use crate::formats::symbols::{Symbols, shown};
use crate::formats::{Colours, Format, Traits};
#[cfg(feature = "files")]
use crate::formats::{Frame, Window};
#[cfg(feature = "files")]
use crate::geo::Georef;
use crate::support::{Error, Result, Warnings};

/// A map as it was read or given: values or symbols, with any georeferencing. It [melts](Map::melt) as it is, and
/// becomes a [`Grid`](crate::Grid) for routes and cuts. One made from a [`Raster`] may borrow its numbers.
///
/// ```
/// use gridcleave_io::{Format, Map, ReadOptions};
///
/// let map = Map::from_bytes(b"1,5;2;9\r\n4;4;4\r\n", &ReadOptions::default())?;
/// assert_eq!((map.format(), map.rows(), map.cols()), (Some(Format::Numbers), 2, 3));
/// assert_eq!(map.values()?.range(), Some(1.5..=9.0));
/// # Ok::<(), gridcleave_io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Map<'a> {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) format: Option<Format>,
    pub(crate) values: Option<Raster<'a>>,
    pub(crate) symbols: Option<Symbols>,
    /// The walls that the format gives.
    pub(crate) walls: Option<Mask>,
    pub(crate) colours: Colours,
    /// The metres in one unit of its values, where its file says that they are lengths.
    pub(crate) unit: Option<f64>,
    /// Whether its file has control points, which count only where it has no transform.
    pub(crate) has_control_points: bool,
    /// The value that the user called nodata.
    pub(crate) nodata: Option<f64>,
    #[cfg(feature = "files")]
    pub(crate) georef: Option<Georef>,
    #[cfg(feature = "files")]
    pub(crate) origin: Option<Box<Origin>>,
    pub(crate) warnings: Warnings,
}

/// The file or the tiles that a map was read from, so that other rasters can be read to match.
#[cfg(feature = "files")]
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub(super) frame: Frame,
    /// The cells of the frame that the map has.
    pub(super) window: Window,
    /// Whether the user chose that window.
    pub(super) is_windowed: bool,
    pub(super) given_crs: Option<GivenCrs>,
}

/// A CRS that the user gave, and the one that the file stated.
#[cfg(feature = "files")]
#[derive(Clone, Debug)]
pub(super) struct GivenCrs {
    pub(super) text: String,
    pub(super) replaced: Option<String>,
}

impl Map<'static> {
    /// A map of this shape with no values, on which every cell is open at cost 1.
    pub fn blank(rows: usize, cols: usize) -> Self {
        Self {
            rows,
            cols,
            format: None,
            values: None,
            symbols: None,
            walls: None,
            colours: Colours::None,
            unit: None,
            has_control_points: false,
            nodata: None,
            #[cfg(feature = "files")]
            georef: None,
            #[cfg(feature = "files")]
            origin: None,
            warnings: Warnings::default(),
        }
    }
}

impl<'a> From<Raster<'a>> for Map<'a> {
    fn from(values: Raster<'a>) -> Self {
        let blank = Map::blank(values.rows(), values.cols());
        Self { values: Some(values), ..blank }
    }
}

impl<'a> Map<'a> {
    /// Takes this value, if there is one, for nodata too.
    #[must_use]
    pub fn with_nodata(mut self, value: impl Into<Option<f64>>) -> Self {
        let Some(value) = value.into() else { return self };
        self.nodata = Some(value);
        self.values = self.values.map(|values| values.with_nodata_value(value));
        if let Some(symbols) = self.symbols.as_mut().filter(|_| (0.0..=9.0).contains(&value)) {
            symbols.codes = symbols.codes.clone().with_nodata_value(value + f64::from(b'0'));
        }
        self
    }

    /// Gives a map of values the default rules of `numbers`, `npy`, `geotiff` or `asc`, as if it had been read from one.
    pub fn with_format(self, format: Format) -> Result<Self> {
        if !format.is_raster() || self.values.is_none() {
            return Err(Error::new(format!("only reading makes a {format} map, and only values take a format")));
        }
        Ok(Self { format: Some(format), ..self })
    }

    /// Places the map on the earth, or in any other coordinates.
    #[cfg(feature = "files")]
    pub fn with_georef(self, georef: Georef) -> Result<Self> {
        if (georef.rows(), georef.cols()) != (self.rows, self.cols) {
            let (rows, cols) = (georef.rows(), georef.cols());
            let message =
                format!("the georeferencing is for {rows}×{cols}, but the map is {}×{}", self.rows, self.cols);
            return Err(Error::new(message));
        }
        Ok(Self { georef: Some(georef), origin: None, ..self })
    }

    /// Places a map that has the cells of this origin's window.
    #[cfg(feature = "files")]
    pub(super) fn with_origin(self, origin: Origin) -> Self {
        Self { georef: origin.frame.georef_of(&origin.window), origin: Some(Box::new(origin)), ..self }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The format that it was read from; `None` if it was not read.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// The same map, whose values are lengths in this unit: a name such as `ft`, or a number of metres. Heights are
    /// converted for walks and slopes. A unit of anything but length says nothing.
    #[cfg(feature = "files")]
    #[must_use]
    pub fn with_unit(self, unit: &str) -> Self {
        let size = unit.parse().ok().filter(|&metres: &f64| metres > 0.0 && metres.is_finite());
        Self { unit: size.or_else(|| crate::formats::metres_in(unit)), ..self }
    }

    /// The metres in one unit of its values, where that is known.
    pub fn unit(&self) -> Option<f64> {
        self.unit
    }

    /// Where the map lies, if that is known.
    #[cfg(feature = "files")]
    pub fn georef(&self) -> Option<&Georef> {
        self.georef.as_ref()
    }

    /// What a user should know about how the map was read.
    pub fn warnings(&self) -> &Warnings {
        &self.warnings
    }

    pub(crate) fn traits(&self) -> Traits {
        Traits::of(self.format)
    }

    /// The values as read. In a map of symbols a digit has its own value, and any other symbol has 1.
    pub fn values(&self) -> Result<Cow<'_, Raster<'a>>> {
        match (&self.values, &self.symbols) {
            (Some(values), _) => Ok(Cow::Borrowed(values)),
            (None, Some(symbols)) => {
                let values = symbols.to_bytes(|code| if code.is_ascii_digit() { code - b'0' } else { 1 })?;
                Ok(Cow::Owned(values.with_nodata(symbols.codes.nodata())?))
            }
            (None, None) => self.ones().map(Cow::Owned),
        }
    }

    /// A raster of its shape with 1 in every cell.
    pub(super) fn ones(&self) -> Result<Raster<'static>> {
        // The mask refuses a shape that is too large, before its cells are counted.
        let cells = Mask::new(self.rows, self.cols).map(|_| self.rows * self.cols)?;
        Ok(Raster::new(self.rows, self.cols, vec![1u8; cells])?)
    }

    /// The values as heights. In a text map `.` and space are 0, a digit is itself, and `X` is nodata.
    pub fn heights(&self) -> Result<Cow<'_, Raster<'a>>> {
        match (&self.values, &self.symbols, self.format) {
            (Some(values), ..) => self.check_as_numbers().map(|()| Cow::Borrowed(values)),
            (None, Some(symbols), Some(Format::Text)) => {
                let heights = symbols.to_bytes(|code| match code {
                    b'0'..=b'9' => code - b'0',
                    b'.' | b' ' | b'X' => 0,
                    _ => u8::MAX,
                })?;
                if let Some(cell) = heights.select(|height| height > 9.0).cells().next() {
                    let symbol = symbols.codes.get(cell).and_then(|code| char::from_u32(code as u32)).unwrap_or('?');
                    let cure = "has no height; a text map of heights holds digits, . for 0 and X for nodata";
                    return Err(symbols.error_at(cell, format_args!("{} {cure}", shown(symbol))));
                }
                Ok(Cow::Owned(heights.with_nodata(&symbols.select(&['X'])?)?.with_nodata(symbols.codes.nodata())?))
            }
            (.., Some(format)) => Err(Error::new(format!("a {format} map has no heights, so it cannot melt"))),
            _ => Err(Error::new("this map has no heights, so it cannot melt")),
        }
    }

    /// The nodata cells, where the map has values or symbols.
    pub(crate) fn nodata_cells(&self) -> Option<&Mask> {
        self.values.as_ref().map(Raster::nodata).or(self.symbols.as_ref().map(|symbols| symbols.codes.nodata()))
    }

    /// The cells that are solid as read.
    pub(crate) fn solid(&self) -> Result<Mask> {
        let mut solid = self.nodata_cells().cloned().map_or_else(|| Mask::new(self.rows, self.cols), Ok)?;
        if let (Some(symbols), Some(Format::Text)) = (&self.symbols, self.format) {
            solid.union_with(&symbols.select(&['X'])?)?;
        }
        Ok(solid)
    }

    /// The rules by which it was read. A window is given in the cells of the whole.
    pub(crate) fn rules(&self) -> super::Rules {
        let rules = super::Rules::default().number("nodata", self.nodata);
        #[cfg(feature = "files")]
        if let Some(Origin { window: Window { rows, cols, past_seam }, is_windowed, given_crs, .. }) =
            self.origin.as_deref()
        {
            let (first, last) =
                (if cols.is_empty() { past_seam } else { cols }, if past_seam.is_empty() { cols } else { past_seam });
            let window =
                is_windowed.then(|| format!("{},{}:{},{}", rows.start, first.start, rows.end - 1, last.end - 1));
            return rules.optional("window", window).optional("crs", given_crs.as_ref().map(|crs| &crs.text));
        }
        rules
    }

    /// The memory that its values or symbols take.
    pub fn bytes(&self) -> u64 {
        self.values.iter().chain(self.symbols.as_ref().map(|symbols| &symbols.codes)).map(Raster::bytes).sum()
    }

    /// A copy that borrows nothing.
    #[doc(hidden)]
    pub fn owned(&self) -> Map<'static> {
        Map { values: self.values.clone().map(Raster::into_owned), ..self.without_values() }
    }

    /// A copy that borrows nothing, as it has no values.
    pub(crate) fn without_values(&self) -> Map<'static> {
        Map {
            format: self.format,
            symbols: self.symbols.clone(),
            colours: self.colours,
            unit: self.unit,
            has_control_points: self.has_control_points,
            nodata: self.nodata,
            #[cfg(feature = "files")]
            georef: self.georef.clone(),
            #[cfg(feature = "files")]
            origin: self.origin.clone(),
            warnings: self.warnings.clone(),
            ..Map::blank(self.rows, self.cols)
        }
    }
}
