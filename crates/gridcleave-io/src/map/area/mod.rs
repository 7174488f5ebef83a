//! Regions as users write them, and their cells on a map.

mod cells;
mod condition;
#[cfg(feature = "files")]
mod features;
#[cfg(feature = "files")]
mod file;
mod frame;
mod growth;
mod labels;
mod part;
mod scope;
#[cfg(feature = "files")]
mod site_file;
mod snap;
#[cfg(feature = "files")]
mod source;
#[cfg(all(test, feature = "files"))]
mod tests;
#[cfg(feature = "files")]
mod window;

use gridcleave::{Cell, Mask, Region};

pub(super) use condition::{Condition, FORMS as CONDITIONS, parse_range};
pub(crate) use scope::{Role, Scope};
#[cfg(feature = "files")]
pub(super) use source::{Document, Source};
#[cfg(feature = "files")]
pub(super) use {features::Filter, file::FilePart};

/// A region as a user names it: parts in text, cells and masks, joined. A job resolves it against its map.
///
/// | Part | Cells |
/// |---|---|
/// | `3,4` or `3,4:10,20` | row 3, column 4; or the rectangle with those corners |
/// | `xy:X,Y` or `lonlat:LON,LAT` | the cell at these coordinates; with a second `:X,Y`, the rectangle |
/// | `border`, `top`, `bottom`, `left`, `right` | the outermost cells |
/// | `exits`, `nodata` | the open cells of the border; the nodata cells |
/// | `char:A` | the cells with that symbol |
/// | `value=11,54..83`, `value>2000` | the cells with such a value; also `<`, `<=`, `>=` and `!=` |
/// | `cover=11`, `slope>30` | the same for a [layer](crate::Layers), or the slope in degrees |
/// | `not:PART` | every other cell |
/// | a file | a raster, shapes, or a list of points |
/// | `FILE@value=11`, `FILE@name=Aldby` | that raster's cells with such a value; the features with that property |
///
/// `+N` after any part grows it by N cells, and `+300m` by that many metres.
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
    #[cfg(feature = "files")]
    Geojson(Document),
}

impl Area {
    /// The shapes of a GeoJSON text. `crs` is theirs, as [`Georef::with_crs`](crate::geo::Georef::with_crs) takes it;
    /// without one, the text is read as a file of it would be.
    #[cfg(feature = "files")]
    pub fn geojson(text: impl Into<String>, crs: Option<&str>) -> Self {
        Self(vec![Given::Geojson(Document::new(text.into(), crs))])
    }

    /// The files that it reads, those beside a shapefile included.
    #[cfg(feature = "files")]
    pub fn files(&self) -> Vec<std::path::PathBuf> {
        let names = self.parts().filter(|text| matches!(part::Part::parse(text), Ok(None)));
        names.flat_map(|text| Source::files(file::FilePart::parse(text).path)).collect()
    }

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

    /// Its texts, without any `not:`.
    fn parts(&self) -> impl Iterator<Item = &str> {
        self.texts().map(|text| part::split_not(text).1)
    }

    /// Whether a part was given as cells, and not as text.
    pub(super) fn has_cells(&self) -> bool {
        self.0.iter().any(|given| matches!(given, Given::Cells(_)))
    }

    /// The symbols that its `char:` parts name.
    pub(crate) fn symbols(&self) -> impl Iterator<Item = char> {
        self.parts().filter_map(|text| text.strip_prefix("char:")?.chars().next())
    }

    /// Whether a part starts with this name, such as `value`.
    pub(crate) fn mentions(&self, name: &str) -> bool {
        self.parts().any(|text| text.trim_start().starts_with(name))
    }

    /// Whether it is the word `outside`, and nothing else.
    pub(crate) fn is_outside(&self) -> bool {
        self.0.len() == 1 && self.texts().any(|text| text.trim() == "outside")
    }

    /// Its parts, as the rules state them.
    pub(crate) fn names(&self) -> Vec<String> {
        let name = |given: &Given| match given {
            Given::Text(text) => text.clone(),
            Given::Cells(_) => "array".to_owned(),
            #[cfg(feature = "files")]
            Given::Geojson(_) => "geojson".to_owned(),
        };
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
