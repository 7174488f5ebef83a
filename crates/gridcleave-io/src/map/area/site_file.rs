//! The sites in a file: its features, or the values of a raster.

use std::path::Path;

use gridcleave::{Mask, Region};

use super::cells::Cells;
use super::file::FilePart;
use super::frame::Frame;
use super::growth::grow;
use super::part::Growth;
use super::source::Content;
use super::{Document, Scope};
use crate::formats::shapes::{Feature, Layer};
use crate::geo::Georef;
use crate::map::{Map, SiteList};
use crate::support::{Error, Result, Warnings, message};

/// Each site's name and cells, of which it may have none.
type Found = Vec<(String, Region)>;

impl Scope<'_> {
    /// `name` is a file's, with any condition and growth after it.
    pub(in crate::map) fn sites_in_file(&mut self, name: &Path, list: SiteList<'_>) -> Result<Found> {
        let (file, mut warnings) = (FilePart::of_path(name), Warnings::default());
        let sites = match file.open(self.reading(&fields(list.id)))? {
            Content::Features(layer) => self.of_features(layer, list, &mut warnings),
            Content::Raster(source) => {
                let raster = source.placed_unless_points(self.map, &self.control.clone().holding(self.held()))?;
                let labels = file.select(&raster).and_then(|cells| raster.labels(cells, self.control));
                labels.and_then(|(labels, cells)| self.of_raster(&labels, cells, list, &mut warnings))
            }
        };
        self.warnings.append(warnings.within(file.path));
        sites.and_then(|sites| self.grown(sites, file.growth)).map_err(|error| error.within(file.path))
    }

    fn grown(&mut self, sites: Found, growth: Growth) -> Result<Found> {
        if growth == Growth::NONE {
            return Ok(sites);
        }
        let (mut held, mut grown) = (self.held(), Found::new());
        for (name, cells) in sites {
            let mut runs = Cells::new(self.map.rows, self.map.cols);
            runs.add_few(&grow(cells, growth, Frame::of(self.map), self.lattice, self.control)?)?;
            held += runs.bytes() + Cells::OVERHEAD;
            self.control.check_memory(held)?;
            grown.push((name, runs.finish()));
        }
        Ok(grown)
    }

    pub(in crate::map) fn sites_in_document(&mut self, document: &Document, list: SiteList<'_>) -> Result<Found> {
        let mut warnings = Warnings::default();
        let sites = self.of_features(document.read(self.reading(&fields(list.id)))?, list, &mut warnings);
        self.warnings.append(warnings);
        sites
    }

    fn of_features(&self, mut layer: Layer, list: SiteList<'_>, warnings: &mut Warnings) -> Result<Found> {
        let SiteList { id, noun, id_flag, .. } = list;
        id.map_or(Ok(()), |id| layer.check_field(id)).map_err(|error| error.within(id_flag))?;
        layer.join_namesakes();
        let (frame, plain) = (self.frame(), Georef::identity(self.map.rows, self.map.cols));
        let (overlay, mut held) = (frame.overlay(&layer, &plain, warnings)?, self.held());
        let site = |feature: Feature| {
            let mut cells = Cells::new(frame.rows, frame.cols);
            frame.cover_feature(&overlay, &feature, &mut |row, cols| cells.add_run(row, cols))?;
            held += cells.bytes() + Cells::OVERHEAD;
            self.control.check_memory(held)?;
            match (feature.value, id) {
                (None, Some(id)) => {
                    Err(Error::new(message![format!("{noun} {} has no value for ", feature.number), id_flag.with(id)]))
                }
                (name, _) => Ok((name.unwrap_or_else(|| feature.number.to_string()), cells.finish())),
            }
        };
        layer.features.into_iter().map(site).collect()
    }

    fn of_raster(&self, raster: &Map<'_>, cells: Mask, list: SiteList<'_>, warnings: &mut Warnings) -> Result<Found> {
        let values = raster.values()?;
        if list.id.is_some() {
            let why = format!("its values name the {}s", list.noun);
            return Err(Error::conflict(list.id_flag, message!["a raster in ", list.flag], why));
        }
        warnings.append(raster.warnings.clone());
        self.labelled(&values, cells)
    }
}

/// The fields that may name a site, the best first.
fn fields(id: Option<&str>) -> Vec<&str> {
    id.map_or(vec!["name", "id"], |id| vec![id])
}
