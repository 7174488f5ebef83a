//! The files beside a map that say more of it: an `.aux.xml`, a world file and a `.prj`. They count as they do in GDAL.

use crate::formats::{File, Format, Frame, Metadata, Opened, Request, SMALL_FILE};
use crate::geo::Georef;
use crate::support::text::parse_number;
use crate::support::{Error, Flag, Result, Warnings, message};

/// The limit on an `.aux.xml`, which may hold histograms and a table of classes.
const LONGEST_NOTES: u64 = 32 << 20;

/// Gives the frame its place, and returns the notes on its band. Where a CRS `is_given`, none is needed.
pub(super) fn complete(
    opened: &mut Opened<'_>,
    is_given: bool,
    request: Request<'_>,
    warnings: &mut Warnings,
) -> Result<Metadata> {
    let (file, frame, budget) = (&opened.file, &mut opened.frame, request.budget);
    if !opened.format.is_raster() && opened.format != Format::Image {
        return Ok(Metadata::default());
    }
    let notes =
        file.appended("aux.xml").map(|aux| aux.parse(LONGEST_NOTES, budget, |xml| Metadata::parse(xml, request.band)));
    let notes = notes.transpose()?.unwrap_or_default();
    let transform = match (&notes.transform, world_file(file).filter(|_| frame.georef.is_none())) {
        (Some(noted), _) => Some(
            six_numbers(noted.split(','))
                .ok_or_else(|| Error::new("the GeoTransform in its .aux.xml is not six numbers"))?,
        ),
        (None, world) => world.map(|world| world.parse(SMALL_FILE, budget, world_transform)).transpose()?,
    };
    if let Some(transform) = transform {
        place(frame, transform)?;
    }
    let Some(georef) = frame.georef.as_ref().filter(|_| !is_given) else { return Ok(notes) };
    let prj = file.beside("prj").filter(|_| lacks_crs(georef) && notes.crs.is_none() && opened.crs.is_none());
    let prj =
        prj.map(|prj| prj.parse(SMALL_FILE, budget, |text| Ok(text.to_owned())).map(|text| (prj, text))).transpose()?;
    let Some(text) = notes.crs.as_ref().or(opened.crs.as_ref()).or(prj.as_ref().map(|prj| &prj.1)) else {
        return Ok(notes);
    };
    match georef.clone().with_crs(text) {
        Ok(georef) => frame.georef = Some(georef),
        Err(_) if text.trim().is_empty() => {}
        Err(error) => {
            let error = prj.iter().fold(error, |error, (prj, _)| error.within(prj.name()));
            // With no CRS the unit is taken for a metre, and degrees show by their size. Feet do not.
            if ["feet", "foot", "ft"].iter().any(|unit| text.to_lowercase().contains(unit)) {
                return Err(error.and(message![", with ", Flag::Crs]));
            }
            warnings.push(message!["its CRS is ignored: ", error]);
        }
    }
    Ok(notes)
}

/// Gives the frame this transform, in whatever CRS it has.
fn place(frame: &mut Frame, transform: [f64; 6]) -> Result<()> {
    let keys = frame.georef.as_ref().and_then(Georef::geo_keys).or(frame.unplaced_crs.take());
    frame.georef =
        Some(keys.into_iter().fold(Georef::of_file(frame.rows, frame.cols, transform)?, Georef::with_geo_keys));
    Ok(())
}

/// For `map.tif`: `map.tfw`, `map.tifw` or `map.wld`.
fn world_file<'a>(map: &File<'a>) -> Option<File<'a>> {
    let own = map.extension();
    let short = own.chars().next().zip(own.chars().next_back()).map(|(first, last)| format!("{first}{last}w"));
    short.into_iter().chain([format!("{own}w"), "wld".into()]).find_map(|extension| map.beside(&extension))
}

fn lacks_crs(georef: &Georef) -> bool {
    // A CRS that is not known has no text, but still has the GeoKey of a geographic or a projected one.
    let is_stated = georef.tags().keys.iter().step_by(4).any(|key| matches!(key, 2048 | 3072));
    georef.crs().is_none() && !is_stated
}

/// A world file gives the steps along a row and down a column, and then the centre of the first cell.
fn world_transform(text: &str) -> Result<[f64; 6]> {
    let [x_by_col, y_by_col, x_by_row, y_by_row, x, y] = six_numbers(text.split_whitespace())
        .ok_or_else(|| Error::new("a world file holds six numbers; correct or remove it"))?;
    Ok([x - 0.5 * (x_by_col + x_by_row), x_by_col, x_by_row, y - 0.5 * (y_by_col + y_by_row), y_by_col, y_by_row])
}

fn six_numbers<'a>(fields: impl Iterator<Item = &'a str>) -> Option<[f64; 6]> {
    fields.take(6).map(|field| parse_number(field.trim())).collect::<Option<Vec<f64>>>()?.try_into().ok()
}
