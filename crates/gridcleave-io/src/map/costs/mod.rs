//! Where a grid's costs come from.

#[cfg(feature = "files")]
mod file;
mod table;

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use gridcleave::{Control, Raster};

use crate::map::Map;
use crate::support::{Error, Flag, Result, Warnings};
pub(crate) use table::Table;

/// Where a grid's costs come from: a raster, or text. The text is `values`, `unit`, a table such as
/// `11=10,41..43=5,*=1`, or the name of a file that holds a raster or a two-column table.
///
/// ```
/// use gridcleave_io::Costs;
///
/// let table: Costs = "~=4,*=1".parse()?;
/// assert_eq!(table.to_string(), Costs::table([("~", 4.0), ("*", 1.0)])?.to_string());
/// # Ok::<(), gridcleave_io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Costs(pub(crate) Origin);

#[derive(Clone, Debug)]
pub(crate) enum Origin {
    Values,
    Unit,
    Table(Table),
    Raster(Raster<'static>),
    #[cfg(feature = "files")]
    File(std::path::PathBuf),
}

impl Origin {
    /// The symbols that a table names.
    pub(crate) fn symbols(&self) -> Vec<char> {
        if let Self::Table(table) = self { table.symbols().collect() } else { Vec::new() }
    }
}

impl Costs {
    /// A table from class or symbol to cost. The class `0..10` is a range with both its ends, and `*` is every one
    /// that is not listed. A single class wins over a range, and a range over those after it.
    pub fn table<Class: Into<String>>(entries: impl IntoIterator<Item = (Class, f64)>) -> Result<Self> {
        let table = Table::new(entries.into_iter().map(|(class, cost)| (class.into(), cost)).collect());
        table.check_costs().map_err(|error| error.within(Flag::Costs))?;
        Ok(Self(Origin::Table(table)))
    }

    /// The file that it reads, if any.
    #[cfg(feature = "files")]
    pub fn file(&self) -> Option<&std::path::Path> {
        if let Origin::File(path) = &self.0 { Some(path) } else { None }
    }

    /// The costs, with any file read.
    #[cfg_attr(not(feature = "files"), expect(unused_variables, reason = "there are no files"))]
    pub(crate) fn load(&self, map: &Map<'_>, control: &Control, warnings: &mut Warnings) -> Result<Cow<'_, Origin>> {
        #[cfg(feature = "files")]
        if let Origin::File(path) = &self.0 {
            return file::read(path, map, control, warnings).map(Cow::Owned).map_err(|error| error.within(Flag::Costs));
        }
        Ok(Cow::Borrowed(&self.0))
    }
}

/// A raster of the map's shape, whose nodata cells are solid.
impl From<Raster<'static>> for Costs {
    fn from(costs: Raster<'static>) -> Self {
        Self(Origin::Raster(costs))
    }
}

impl FromStr for Costs {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self(match text {
            "values" => Origin::Values,
            "unit" => Origin::Unit,
            #[cfg(feature = "files")]
            _ if !text.contains('=') || std::path::Path::new(text).is_file() => Origin::File(text.into()),
            _ => Origin::Table(
                Table::parse(text)
                    .and_then(|table| table.check_costs().map(|()| table))
                    .map_err(|error| error.within(Flag::Costs))?,
            ),
        }))
    }
}

impl fmt::Display for Costs {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Origin::Values => out.write_str("values"),
            Origin::Unit => out.write_str("unit"),
            Origin::Table(table) => table.fmt(out),
            Origin::Raster(_) => out.write_str("array"),
            #[cfg(feature = "files")]
            Origin::File(path) => path.display().fmt(out),
        }
    }
}
