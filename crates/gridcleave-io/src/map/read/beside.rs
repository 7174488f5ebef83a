//! The files beside a map that say more of it: an `.aux.xml`, a world file, a `.prj` and a `.msk`.

use std::path::{Path, PathBuf};

use gridcleave::Control;

use crate::formats::{Format, Frame, Metadata, SCALED};
use crate::geo::Georef;
use crate::support::text::{decode, parse_number};
use crate::support::{Error, Flag, Result, Warnings, message, read_file};

/// A file that cannot be used gets a warning, since the map can be read without it.
pub(super) struct Beside<'a> {
    map: &'a Path,
    control: &'a Control,
    pub(super) warnings: Warnings,
}

impl<'a> Beside<'a> {
    pub(super) fn of(map: &'a Path, control: &'a Control) -> Self {
        Self { map, control, warnings: Warnings::default() }
    }

    /// Gives the frame any transform and CRS that its own file lacks, and returns the notes on its band.
    pub(super) fn complete(
        &mut self,
        frame: &mut Frame,
        format: Format,
        band: usize,
        is_crs_given: bool,
    ) -> Result<Metadata> {
        if !format.is_raster() && format != Format::Image {
            return Ok(Metadata::default());
        }
        let notes = self.read(self.appended("aux.xml"), |xml| Metadata::parse(xml, band))?.unwrap_or_default();
        if notes.is_scaled {
            self.warnings.push(SCALED);
        }
        if let Some(mask) = self.appended("msk") {
            let cure = " is not read; to make nodata of its cells: gdalwarp -dstnodata VALUE IN OUT.tif";
            self.warnings.push(message!["the mask in ", mask.as_path(), cure]);
        }
        if frame.georef.is_none() {
            frame.georef = self.transform(frame, &notes, is_crs_given || format == Format::Geotiff)?;
        }
        if let Some(bare) = frame.georef.as_ref().filter(|georef| !is_crs_given && lacks_crs(georef)) {
            let with_crs = |text: &str| bare.clone().with_crs(text);
            let placed = self.read(self.replaced("prj"), with_crs)?.or_else(|| with_crs(notes.crs.as_deref()?).ok());
            frame.georef = placed.or(frame.georef.take());
        }
        Ok(notes)
    }

    /// The frame's place by a world file or by the notes, if it `is_wanted`.
    fn transform(&mut self, frame: &Frame, notes: &Metadata, is_wanted: bool) -> Result<Option<Georef>> {
        let world_file = self.world_file();
        if !is_wanted {
            let unread = |file: PathBuf| message!["the world file ", file.as_path(), " is read only with ", Flag::Crs];
            self.warnings.extend(world_file.map(unread));
            return Ok(None);
        }
        let placed = |transform| Georef::of_file(frame.rows, frame.cols, transform);
        let noted = notes.transform.as_deref().and_then(|text| placed(six_numbers(text.split(','))?).ok());
        let georef = self.read(world_file, |text| placed(world_transform(text)?))?;
        Ok(noted.or(georef).map(|georef| frame.unplaced_crs.iter().cloned().fold(georef, Georef::with_geo_keys)))
    }

    /// For `map.tif`: `map.tfw`, `map.tifw` or `map.wld`.
    fn world_file(&self) -> Option<PathBuf> {
        let own = self.map.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let short = own.chars().next().zip(own.chars().next_back()).map(|(first, last)| format!("{first}{last}w"));
        short.into_iter().chain([format!("{own}w"), "wld".into()]).find_map(|extension| self.replaced(&extension))
    }

    /// The file that has this extension in place of the map's.
    fn replaced(&self, extension: &str) -> Option<PathBuf> {
        self.existing(extension, |extension| self.map.with_extension(extension))
    }

    /// The file that has this extension after the map's.
    fn appended(&self, extension: &str) -> Option<PathBuf> {
        self.existing(extension, |extension| {
            let mut name = self.map.as_os_str().to_owned();
            name.push(format!(".{extension}"));
            name.into()
        })
    }

    fn existing(&self, extension: &str, name: impl Fn(&str) -> PathBuf) -> Option<PathBuf> {
        [name(extension), name(&extension.to_uppercase())].into_iter().find(|path| path != self.map && path.is_file())
    }

    fn read<T>(&mut self, path: Option<PathBuf>, parse: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        let Some(path) = path else { return Ok(None) };
        let parse = |bytes: Vec<u8>| decode(&bytes).and_then(|text| parse(&text)).map_err(|error| error.within(&*path));
        match read_file(&path, self.control).and_then(parse) {
            Err(error) if error.job_kind().is_none() => {
                self.warnings.push(message!["a file beside it is ignored: ", error]);
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }
}

fn lacks_crs(georef: &Georef) -> bool {
    // A CRS that is not known has no text, but still has the GeoKey of a geographic or a projected one.
    let is_stated = georef.tags().keys.iter().step_by(4).any(|key| matches!(key, 2048 | 3072));
    georef.crs().is_none() && !is_stated
}

/// A world file gives the steps along a row and down a column, and then the centre of the first cell.
fn world_transform(text: &str) -> Result<[f64; 6]> {
    let [x_by_col, y_by_col, x_by_row, y_by_row, x, y] =
        six_numbers(text.split_whitespace()).ok_or_else(|| Error::new("a world file holds six numbers"))?;
    Ok([x - 0.5 * (x_by_col + x_by_row), x_by_col, x_by_row, y - 0.5 * (y_by_col + y_by_row), y_by_col, y_by_row])
}

fn six_numbers<'a>(fields: impl Iterator<Item = &'a str>) -> Option<[f64; 6]> {
    fields.take(6).map(|field| parse_number(field.trim())).collect::<Option<Vec<f64>>>()?.try_into().ok()
}
