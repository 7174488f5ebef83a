//! A file to be written: which format its name asks for, and whether it may be written at all.

use std::path::{Path, PathBuf};

use gridcleave::Control;

use super::failure::into_error;
use super::whole_file::Written;
use super::{Failure, Job, Report, beside, codes, picture, shapes, table, whole_file};
use crate::formats;
use crate::geo::Georef;
use crate::support::{Error, Result, Warnings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Png,
    Gif,
    Geotiff,
    Asc,
    Npy,
    Geojson,
    Geopackage,
    Csv,
}

impl Format {
    const EXTENSIONS: [(Self, &str); 8] = [
        (Self::Png, "png"),
        (Self::Gif, "gif"),
        (Self::Geotiff, "tif"),
        (Self::Asc, "asc"),
        (Self::Npy, "npy"),
        (Self::Geojson, "geojson"),
        (Self::Geopackage, "gpkg"),
        (Self::Csv, "csv"),
    ];

    fn holds(self, job: Job) -> bool {
        match self {
            Self::Gif => job == Job::Melt,
            Self::Csv => !matches!(job, Job::Values | Job::Area),
            Self::Geojson | Self::Geopackage => !matches!(job, Job::Values | Job::Queries),
            Self::Png => job != Job::Queries,
            Self::Geotiff | Self::Asc | Self::Npy => !matches!(job, Job::Queries | Job::Paths | Job::Network),
        }
    }

    /// The format that the name asks for, if it can hold the job's answer.
    fn of(path: &Path, job: Job) -> Result<Self, String> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let usual = if extension == "tiff" { "tif" } else { &extension };
        let answer = match job {
            Job::Route => "a route",
            Job::Queries | Job::Paths => "the answers to queries",
            Job::Cut => "a cut",
            Job::Melt => "a melt",
            Job::Values | Job::Area => "a raster",
            Job::Levels => "a cost distance",
            Job::Network => "a network",
        };
        let fault = match Self::EXTENSIONS.into_iter().find(|&(_, known)| known == usual) {
            Some((format, _)) if format.holds(job) => return Ok(format),
            Some(_) => format!("a .{extension} file cannot hold {answer}"),
            None if extension.is_empty() => "the name has no extension to tell its format".to_owned(),
            None => format!("the extension .{extension} is not one that can be written"),
        };
        Err(format!("{fault}; use {}", job.extensions()))
    }
}

impl Job {
    /// The extensions that its files may have, in words.
    pub fn extensions(self) -> String {
        let held = Format::EXTENSIONS.into_iter().filter(|(format, _)| format.holds(self));
        let choices = Vec::from_iter(held.map(|(_, extension)| format!(".{extension}")));
        match choices.split_last() {
            Some((last, rest @ [_, ..])) => format!("{} or {last}", rest.join(", ")),
            _ => choices.concat(),
        }
    }
}

/// A file that an answer can be written to. Make it before the work, so that a mistake costs no time.
/// See the [module](super) for an example.
#[derive(Clone, Debug)]
pub struct Destination {
    path: PathBuf,
    /// `path` with every link followed.
    place: PathBuf,
    format: Format,
}

impl Destination {
    /// Checks that the extension suits the job, that the place can be written, and that it is none of `inputs`,
    /// under any name. Leaves nothing behind.
    pub fn new(path: impl Into<PathBuf>, job: Job, inputs: &[PathBuf]) -> Result<Self> {
        let path = path.into();
        let refuse = |reason: String| cannot_write(&path, reason);
        if let Some(input) = inputs
            .iter()
            .find(|input| beside::stale(&path).chain([path.clone()]).any(|lost| whole_file::is_same(input, &lost)))
        {
            let name = if *input == path { String::new() } else { format!(" ({})", input.display()) };
            return Err(refuse(format!("it is an input{name}, which is never written over; choose another name")));
        }
        let format = Format::of(&path, job).map_err(refuse)?;
        let place = whole_file::prepare(&path).map_err(|failure| cannot_write(&path, failure))?;
        Ok(Self { path, place, format })
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is a picture, which draws the map's values beneath the answer.
    pub(super) fn is_picture(&self) -> bool {
        matches!(self.format, Format::Png | Format::Gif)
    }

    /// Whether it is a table, which holds no shapes.
    pub fn is_table(&self) -> bool {
        self.format == Format::Csv
    }

    /// Whether writing one would replace the other, here or on a disk that ignores the case of letters.
    pub(super) fn is_same_file(&self, other: &Self) -> bool {
        let folded = |output: &Self| output.place.to_string_lossy().to_lowercase();
        folded(self) == folded(other)
    }

    /// Checks that the format can hold a map that lies so: `.asc` cannot hold a rotated one, nor any raster one
    /// whose CRS is not that of a `.prj` beside it.
    pub(super) fn check_georef(&self, georef: Option<&Georef>) -> Result<()> {
        let checked = match self.format {
            Format::Asc => formats::check_asc(georef).and_then(|()| beside::check_prj(&self.path, georef)),
            Format::Geotiff if georef.is_some() => beside::check_prj(&self.path, georef),
            _ => Ok(()),
        };
        checked.map_err(|error| cannot_write(&self.path, error))
    }

    /// Writes the file whole or not at all, and returns any warnings. An older file stays as it is until the new one
    /// is complete, and hands on its permissions.
    pub fn write(&self, report: &Report<'_>) -> Result<Warnings> {
        let mut warnings = Warnings::default();
        put_in_place(self.draft(report, &mut warnings)?, &report.control)?;
        self.remove_stale().map(|()| warnings)
    }

    /// Removes what lies beside it of an older raster.
    pub(super) fn remove_stale(&self) -> Result<()> {
        let remove = |path: PathBuf| {
            std::fs::remove_file(&path)
                .map_err(|cause| Error::system(cause).within("it is stale, but cannot be removed").within(&*path))
        };
        beside::stale(&self.path)
            .filter(|_| matches!(self.format, Format::Geotiff | Format::Asc | Format::Npy))
            .try_for_each(remove)
    }

    /// Writes the file, and any beside it, under other names.
    pub(super) fn draft(&self, report: &Report<'_>, warnings: &mut Warnings) -> Result<Vec<Written>> {
        Format::of(&self.path, report.job()).map_err(|reason| cannot_write(&self.path, reason))?;
        self.check_georef(report.georef)?;
        if report.is_astray() {
            return Err(cannot_write(&self.path, "the answer is of a map with another shape"));
        }
        let mut own = Warnings::default();
        let draft = whole_file::write(&self.place, &report.control, |out| self.encode(report, out, &mut own));
        let mut drafts = vec![draft.map_err(|failure| cannot_write(&self.path, failure))?];
        if let Some(georef) = report.georef.filter(|_| self.format == Format::Asc) {
            let written = beside::write_prj(&self.path, georef, &report.control, &mut own);
            drafts.extend(written.map_err(|failure| cannot_write(&self.path.with_extension("prj"), failure))?);
        }
        if self.is_picture() && !report.sites.iter().chain(report.targets).all(|(name, _)| picture::can_spell(name)) {
            own.push("the picture's font lacks letters of some names, so those sites go by their numbers");
        }
        warnings.append(own.within(self.path.as_path()));
        Ok(drafts)
    }

    fn encode(
        &self,
        report: &Report<'_>,
        out: &mut whole_file::Draft<'_>,
        warnings: &mut Warnings,
    ) -> Result<(), Failure> {
        match self.format {
            Format::Png => picture::write_png(report, out)?,
            Format::Gif => picture::write_gif(report, out)?,
            Format::Geotiff => {
                formats::write_geotiff_file(
                    &*codes::raster(report)?,
                    report.is_field(),
                    report.georef,
                    &report.control,
                    out,
                )?;
            }
            Format::Asc => formats::write_asc(&*codes::raster(report)?, report.georef, out, warnings)?,
            Format::Npy => formats::write_npy(&*codes::raster(report)?, out)?,
            Format::Geojson => shapes::write_geojson(report, out, warnings)?,
            Format::Geopackage => shapes::write_geopackage(report, out, warnings)?,
            Format::Csv => table::write(report, out)?,
        }
        Ok(())
    }
}

/// Gives each draft its name, unless the control says to stop first.
pub(super) fn put_in_place(drafts: Vec<Written>, control: &Control) -> Result<()> {
    control.report(1.0)?;
    drafts.into_iter().try_for_each(|Written { draft, place }| {
        draft.persist(&place).map(drop).map_err(|failed| cannot_write(&place, failed.error))
    })
}

impl Report<'_> {
    /// The picture that a `.png` file would hold.
    pub fn png(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        picture::write_png(self, &mut bytes).map(|()| bytes).map_err(into_error)
    }

    /// The text that a `.geojson` file would hold.
    pub fn geojson(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        shapes::write_geojson(self, &mut bytes, &mut Warnings::default()).map(|()| bytes).map_err(into_error)
    }
}

/// Names the file, and keeps the kind of the system's or the job's error.
fn cannot_write(path: &Path, failure: impl Into<Failure>) -> Error {
    into_error(failure.into()).within("cannot be written").within(path)
}
