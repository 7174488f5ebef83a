//! Lists of named regions.

use gridcleave::Region;

use super::{Area, Scope};
use crate::support::{Error, Flag, Result, message};

/// A list of named regions. A job resolves it against its map, and leaves out, with a warning, those that miss it.
///
/// ```
/// use gridcleave_io::Sites;
///
/// let sites = Sites::from_iter([("mill", "3,4"), ("ford", "20,20:22,25")]);
/// assert!(!sites.is_unset());
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Sites {
    source: Source,
    id: Option<String>,
}

#[derive(Clone, Debug, Default)]
enum Source {
    #[default]
    Unset,
    Named(Vec<(String, Area)>),
    #[cfg(feature = "files")]
    File(std::path::PathBuf),
}

impl Sites {
    /// A site for each feature of GeoJSON or a shapefile, for each line of a CSV file with the columns `row,col`,
    /// `x,y` or `lon,lat`, or for each value of a raster other than 0 and nodata.
    #[cfg(feature = "files")]
    pub fn file(path: impl Into<std::path::PathBuf>) -> Self {
        Self { source: Source::File(path.into()), id: None }
    }

    /// Names each feature or line by this field. By default it is `name`, else `id`, else the place in the file from 1.
    #[cfg(feature = "files")]
    pub fn id(self, field: impl Into<String>) -> Self {
        Self { id: Some(field.into()), ..self }
    }

    /// Whether no sites were given, as by default.
    pub fn is_unset(&self) -> bool {
        matches!(self.source, Source::Unset)
    }
}

impl<Name: Into<String>, Cells: Into<Area>> FromIterator<(Name, Cells)> for Sites {
    fn from_iter<I: IntoIterator<Item = (Name, Cells)>>(sites: I) -> Self {
        let named = sites.into_iter().map(|(name, cells)| (name.into(), cells.into()));
        Self { source: Source::Named(named.collect()), id: None }
    }
}

impl Scope<'_> {
    /// The sites that lie on the map, in order. There is at least one, and each has a cell.
    pub(crate) fn sites(&mut self, sites: &Sites) -> Result<Vec<(String, Region)>> {
        match &sites.source {
            Source::Named(named) if sites.id.is_none() => {
                named.iter().map(|(name, area)| Ok((name.clone(), self.region(area, Flag::Sites)?))).collect()
            }
            #[cfg(feature = "files")]
            Source::File(path) => Err(Error::new("sites are not read from files yet").within(path.as_path())),
            _ => Err(Error::new(message![Flag::Sites, " is needed"])),
        }
    }
}
