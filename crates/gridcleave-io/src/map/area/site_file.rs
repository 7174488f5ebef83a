//! The sites in a file: its features, or the values of a raster.

use std::path::Path;

use gridcleave::{Mask, Region};

use super::cells::Cells;
use super::file::FilePart;
use super::frame::Frame;
use super::growth::grow;
use super::part::Growth;
use super::source::{self, Content};
use super::{Document, Scope};
use crate::formats::shapes::{Layer, Reading};
use crate::geo::Georef;
use crate::map::Map;
use crate::support::{Error, Flag, Result, Warnings, message};

/// Each site's name and cells, of which it may have none.
type Found = Vec<(String, Region)>;

impl Scope<'_> {
    /// `name` is a file's, with any condition and growth after it.
    pub(in crate::map) fn sites_in_file(&mut self, name: &Path, id: Option<&str>) -> Result<Found> {
        let (file, mut warnings) = (FilePart::of_path(name), Warnings::default());
        let (filter, fields) = (file.condition()?, fields(id));
        let sites = match source::open(
            file.path,
            Reading { tested: filter.map(|filter| filter.field), ..self.reading(&fields) },
        )? {
            Content::Features(mut layer) => filter
                .map_or(Ok(()), |filter| filter.apply(&mut layer))
                .and_then(|()| self.of_features(layer, id, &mut warnings)),
            Content::Raster(source) => {
                let raster = source.placed_unless_points(self.map, &self.control.clone().holding(self.held()))?;
                let labels = file.select(&raster).and_then(|cells| raster.labels(cells, self.control));
                labels.and_then(|(labels, cells)| self.of_raster(&labels, cells, id, &mut warnings))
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
            grow(cells, growth, Frame::of(self.map), self.lattice, self.control)?
                .runs()
                .try_for_each(|(first, len)| runs.add_run(first.row, first.col..first.col + len))?;
            held += runs.bytes() + Cells::OVERHEAD;
            self.control.check_memory(held)?;
            grown.push((name, runs.finish()));
        }
        Ok(grown)
    }

    pub(in crate::map) fn sites_in_document(&mut self, document: &Document, id: Option<&str>) -> Result<Found> {
        let mut warnings = Warnings::default();
        let sites = self.of_features(document.read(self.reading(&fields(id)))?, id, &mut warnings);
        self.warnings.append(warnings);
        sites
    }

    fn of_features(&self, mut layer: Layer, id: Option<&str>, warnings: &mut Warnings) -> Result<Found> {
        id.map_or(Ok(()), |id| layer.check_field(id)).map_err(|error| error.within(Flag::Id))?;
        layer.join_namesakes();
        let (frame, plain) = (self.frame(), Georef::identity(self.map.rows, self.map.cols));
        let (overlay, mut held) = (frame.overlay(&layer, &plain, warnings)?, self.held());
        let site = |feature: crate::formats::shapes::Feature| {
            let mut cells = Cells::new(frame.rows, frame.cols);
            frame.cover_feature(&overlay, &feature, &mut |row, cols| cells.add_run(row, cols))?;
            held += cells.bytes() + Cells::OVERHEAD;
            self.control.check_memory(held)?;
            match (feature.value, id) {
                (None, Some(id)) => {
                    Err(Error::new(message![format!("site {} has no value for ", feature.number), Flag::Id.with(id)]))
                }
                (name, _) => Ok((name.unwrap_or_else(|| feature.number.to_string()), cells.finish())),
            }
        };
        layer.features.into_iter().map(site).collect()
    }

    fn of_raster(&self, raster: &Map<'_>, cells: Mask, id: Option<&str>, warnings: &mut Warnings) -> Result<Found> {
        let values = raster.values()?;
        if id.is_some() {
            return Err(Error::conflict(Flag::Id, message!["a raster in ", Flag::Sites], "its values name the sites"));
        }
        warnings.append(raster.warnings.clone());
        self.labelled(&values, cells)
    }
}

/// The fields that may name a site, the best first.
fn fields(id: Option<&str>) -> Vec<&str> {
    id.map_or(vec!["name", "id"], |id| vec![id])
}
