//! All the files of one job.

use std::path::PathBuf;

use super::{Destination, Job, Layer, Report};
use crate::geo::Georef;
use crate::support::{Error, Flag, Result, Warnings, message};

/// The files of an answer and of its layers. None is put in place until all are written.
#[derive(Clone, Debug, Default)]
pub struct Outputs {
    inputs: Vec<PathBuf>,
    files: Vec<(Option<Layer>, Destination)>,
}

impl Outputs {
    /// No files yet. `inputs` are never written over.
    pub fn new(inputs: Vec<PathBuf>) -> Self {
        Self { inputs, files: Vec::new() }
    }

    /// Adds a file for a layer, or else for the answer of this job. It is checked as a [`Destination`] is.
    pub fn add(&mut self, path: impl Into<PathBuf>, job: Job, layer: Option<Layer>) -> Result<()> {
        let new = Destination::new(path, layer.map_or(job, Layer::job), &self.inputs)?;
        let option = |layer: Option<Layer>| Flag::named(layer.map_or("out", |layer| Layer::NAMES[layer as usize]));
        match self.files.iter().find(|(_, known)| known.is_same_file(&new)) {
            None => self.files.push((layer, new)),
            Some((its_layer, known)) if *its_layer == layer && known.path() == new.path() => {}
            Some((its_layer, known)) => {
                let both = message![option(layer), " and ", option(*its_layer), " both name ", known.path()];
                return Err(Error::new(message![both, "; give each a file of its own"]));
            }
        }
        Ok(())
    }

    /// Whether a file holds the answer itself, and passes this test.
    pub fn has(&self, test: impl Fn(&Destination) -> bool) -> bool {
        self.files.iter().any(|(layer, file)| layer.is_none() && test(file))
    }

    /// Whether any file is a picture, which draws the map's values beneath the answer.
    pub fn has_picture(&self) -> bool {
        self.files.iter().any(|(_, file)| file.is_picture())
    }

    /// Whether there is no file.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// Checks that every format can hold a map that lies so.
    pub fn check_georef(&self, georef: Option<&Georef>) -> Result<()> {
        self.files.iter().try_for_each(|(_, file)| file.check_georef(georef))
    }

    /// Writes all the files or none, and returns any warnings.
    pub fn write(&self, report: &Report<'_>) -> Result<Warnings> {
        let (mut drafts, mut warnings) = (Vec::new(), Warnings::default());
        for (layer, file) in &self.files {
            let layer = layer.map(|layer| report.clone().layer(layer)).transpose()?;
            drafts.append(&mut file.draft(layer.as_ref().unwrap_or(report), &mut warnings)?);
        }
        super::destination::put_in_place(drafts, &report.control)?;
        self.files.iter().try_for_each(|(_, file)| file.remove_stale()).map(|()| warnings)
    }
}
