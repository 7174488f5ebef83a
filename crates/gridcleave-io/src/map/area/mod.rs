//! Regions as users write them, and their cells on a map.

#[cfg(feature = "files")]
mod file;
mod part;
mod scope;

use gridcleave::{Cell, Mask, Region};

#[cfg(feature = "files")]
pub(super) use file::check_same_grid;
pub(crate) use scope::Scope;

/// A region as a user names it: parts in text, cells and masks, joined. A job resolves it against its map.
///
/// | Part | Cells |
/// |---|---|
/// | `3,4` or `3,4:10,20` | row 3, column 4; or the rectangle with those corners |
/// | `xy:X,Y` or `lonlat:LON,LAT` | the cell at these coordinates |
/// | `border`, `top`, `bottom`, `left`, `right` | the outermost cells |
/// | `exits`, `nodata` | the open cells of the border; the nodata cells |
/// | `char:A` | the cells with that symbol |
/// | `value=11,90`, `value>2000` | the cells with such a value; also `<`, `<=`, `>=` and `!=` |
/// | a file | a raster of the same shape, or GeoJSON |
///
/// `+N` after any part but a file grows it by N cells.
///
/// ```
/// use gridcleave::Cell;
/// use gridcleave_io::Area;
///
/// let base = Area::from("20,20:30,30+1").and(Cell::new(4, 7));
/// assert!(!base.is_unset());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Area(Vec<Given>);

#[derive(Clone, Debug)]
enum Given {
    Text(String),
    Cells(Region),
}

impl Area {
    /// Both areas, joined.
    #[must_use]
    pub fn and(mut self, more: impl Into<Area>) -> Self {
        self.0.append(&mut more.into().0);
        self
    }

    /// Whether it has no part, so that a job uses its default.
    pub fn is_unset(&self) -> bool {
        self.0.is_empty()
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|given| if let Given::Text(text) = given { Some(text.as_str()) } else { None })
    }

    /// The symbols that its `char:` parts name.
    pub(crate) fn symbols(&self) -> impl Iterator<Item = char> {
        self.texts().filter_map(|text| text.strip_prefix("char:")?.chars().next())
    }

    pub(crate) fn compares_values(&self) -> bool {
        self.texts().any(|text| text.trim_start().starts_with("value"))
    }

    /// Whether it is the word `outside`, and nothing else.
    pub(crate) fn is_outside(&self) -> bool {
        self.0.len() == 1 && self.texts().any(|text| text.trim() == "outside")
    }

    /// Its parts, as the rules state them.
    pub(crate) fn names(&self) -> Vec<String> {
        let name = |given: &Given| if let Given::Text(text) = given { text.clone() } else { "array".to_owned() };
        self.0.iter().map(name).collect()
    }
}

impl From<String> for Area {
    fn from(part: String) -> Self {
        Self(vec![Given::Text(part)])
    }
}

impl From<&str> for Area {
    fn from(part: &str) -> Self {
        part.to_owned().into()
    }
}

impl From<Region> for Area {
    fn from(cells: Region) -> Self {
        Self(vec![Given::Cells(cells)])
    }
}

impl From<Cell> for Area {
    fn from(cell: Cell) -> Self {
        Region::from(cell).into()
    }
}

impl From<Mask> for Area {
    fn from(cells: Mask) -> Self {
        Region::from(cells).into()
    }
}

impl<T: Into<Area>> FromIterator<T> for Area {
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), Self::and)
    }
}
