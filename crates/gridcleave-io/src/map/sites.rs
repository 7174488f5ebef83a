//! Lists of named regions.

use std::sync::Arc;

use gridcleave::{Cell, Raster, Region};

use super::surface::Placed;
use super::{Area, Role, Scope};
use crate::support::text::{counted, quoted};
use crate::support::{Error, Flag, Result, message};

/// How many sites that miss the map get a warning each.
const LISTED: usize = 20;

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
    Labels(Arc<Raster<'static>>),
    #[cfg(feature = "files")]
    File(std::path::PathBuf),
    #[cfg(feature = "files")]
    Geojson(super::area::Document),
}

impl Sites {
    /// A site for each name among the features of a file of shapes or the rows of a list of points, or for each value
    /// of a raster other than 0 and nodata. `@CONDITION` and `+N` may follow the path, as in a region.
    #[cfg(feature = "files")]
    pub fn file(path: impl Into<std::path::PathBuf>) -> Self {
        Self { source: Source::File(path.into()), id: None }
    }

    /// A site for each feature of a GeoJSON text. `crs` is as for [`Area::geojson`].
    #[cfg(feature = "files")]
    pub fn geojson(text: impl Into<String>, crs: Option<&str>) -> Self {
        Self { source: Source::Geojson(super::area::Document::new(text.into(), crs)), id: None }
    }

    /// The files that it reads, those beside a shapefile included.
    #[cfg(feature = "files")]
    pub fn files(&self) -> Vec<std::path::PathBuf> {
        match &self.source {
            Source::File(path) => super::area::Source::files(path),
            Source::Named(named) => named.iter().flat_map(|(_, area)| area.files()).collect(),
            Source::Unset | Source::Labels(_) | Source::Geojson(_) => Vec::new(),
        }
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

/// A site for each value other than 0 and nodata, in a raster of the map's shape.
impl From<Raster<'static>> for Sites {
    fn from(labels: Raster<'static>) -> Self {
        Self { source: Source::Labels(Arc::new(labels)), id: None }
    }
}

impl<Name: Into<String>, Cells: Into<Area>> FromIterator<(Name, Cells)> for Sites {
    fn from_iter<I: IntoIterator<Item = (Name, Cells)>>(sites: I) -> Self {
        let named = sites.into_iter().map(|(name, cells)| (name.into(), cells.into()));
        Self { source: Source::Named(named.collect()), id: None }
    }
}

/// The sites of one option, with the words that messages have for them.
#[derive(Clone, Copy)]
pub(crate) struct SiteList<'a> {
    sites: &'a Sites,
    /// The field that names them.
    pub(super) id: Option<&'a str>,
    pub(crate) noun: &'static str,
    pub(crate) flag: Flag,
    pub(super) id_flag: Flag,
}

impl<'a> SiteList<'a> {
    pub(crate) fn sites(sites: &'a Sites, id: &'a Option<String>) -> Self {
        Self { sites, id: id.as_deref().or(sites.id.as_deref()), noun: "site", flag: Flag::Sites, id_flag: Flag::Id }
    }

    pub(crate) fn targets(targets: &'a Sites, id: &'a Option<String>) -> Self {
        Self { noun: "target", flag: Flag::Targets, id_flag: Flag::TargetId, ..Self::sites(targets, id) }
    }

    pub(crate) fn zones(zones: &'a Sites, id: &'a Option<String>) -> Self {
        Self { noun: "zone", flag: Flag::Zones, id_flag: Flag::ZoneId, ..Self::sites(zones, id) }
    }
}

impl Scope<'_> {
    /// The sites that lie on the map, in order, each with a cell. There is at least one, unless none was given.
    pub(crate) fn sites(&mut self, list: SiteList<'_>) -> Result<Vec<(String, Region)>> {
        let SiteList { id, flag, id_flag, .. } = list;
        let found = match &list.sites.source {
            Source::Unset if id.is_none() => return Ok(Vec::new()),
            Source::Unset => return Err(Error::new(message![id_flag, " goes only with ", flag, " from a file"])),
            Source::Named(_) | Source::Labels(_) if id.is_some() => {
                return Err(Error::conflict(id_flag, message![flag, " that have names"], "it picks a field of a file"));
            }
            Source::Named(named) => self.named_sites(named, list.noun),
            Source::Labels(labels) if (labels.rows(), labels.cols()) != (self.map.rows, self.map.cols) => {
                Err(Placed::other_shape((labels.rows(), labels.cols()), self.map))
            }
            Source::Labels(labels) => self.labelled(labels, labels.select(|label| label != 0.0)),
            #[cfg(feature = "files")]
            Source::File(path) => self.sites_in_file(path, list),
            #[cfg(feature = "files")]
            Source::Geojson(document) => self.sites_in_document(document, list),
        };
        found.and_then(|found| self.on_map(found, list)).map_err(|error| error.within(flag))
    }

    /// As [`Scope::sites`], with those that are points moved off blocked cells.
    pub(crate) fn open_sites(
        &mut self,
        list: SiteList<'_>,
        blocked: &dyn Fn(Cell) -> bool,
    ) -> Result<Vec<(String, Region)>> {
        self.marks.take();
        let mut sites = self.in_role(Role::Places, |scope| scope.sites(list))?;
        self.snap_sites(&mut sites, list.flag, blocked).map(|()| sites)
    }

    fn named_sites(&mut self, named: &[(String, Area)], noun: &str) -> Result<Vec<(String, Region)>> {
        let (mut held, most) = (self.held(), self.map.rows * self.map.cols / 8 / size_of::<(Cell, usize)>());
        let site = |(name, area): &(String, Area)| {
            let cells = self.site(area).map_err(|error| error.within(format!("the {noun} {}", quoted(name))))?;
            let count = cells.runs().take(most + 1).count();
            held += (count * size_of::<(Cell, usize)>()) as u64;
            self.control.check_memory(held)?;
            // A few cells may have come as a mask of the whole map.
            let is_small = count <= most && !area.has_cells();
            Ok((name.clone(), if is_small { Region::from_runs(cells.runs().collect()) } else { cells }))
        };
        named.iter().map(site).collect()
    }

    fn on_map(&mut self, found: Vec<(String, Region)>, list: SiteList<'_>) -> Result<Vec<(String, Region)>> {
        let SiteList { sites, noun, id_flag, .. } = list;
        let (kept, missed): (Vec<_>, Vec<_>) = found.into_iter().partition(|(_, cells)| cells.cells().next().is_some());
        if kept.is_empty() {
            return Err(Error::new(match missed.first() {
                Some((name, _)) => {
                    format!("every {noun} misses the map, from {} on; check their coordinates", quoted(name))
                }
                None => format!("there is no {noun}"),
            }));
        }
        let mut names = Vec::from_iter(kept.iter().map(|(name, _)| name.as_str()));
        names.sort_unstable();
        if let Some(pair) = names.windows(2).find(|pair| pair[0] == pair[1]) {
            let error = Error::new(format!("two {noun}s have the name {}; give each its own", quoted(pair[0])));
            let is_named = matches!(sites.source, Source::Named(_));
            return Err(if is_named {
                error
            } else {
                error.and(message![", or name them by another field with ", id_flag])
            });
        }
        let left_out =
            |(name, _): &(String, Region)| format!("the {noun} {} misses the map, and is left out", quoted(name));
        self.warnings.extend(missed.iter().take(LISTED).map(left_out));
        if missed.len() > LISTED {
            self.warnings.push(format!("{} in all miss the map, and are left out", counted(missed.len(), noun)));
        }
        Ok(kept)
    }
}
