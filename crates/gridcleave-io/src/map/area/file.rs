//! Regions from files: rasters and GeoJSON.

use std::path::Path;

use gridcleave::Mask;

use super::{Scope, part};
use crate::formats;
use crate::geo;
use crate::map::{Map, ReadOptions};
use crate::support::text::decode;
use crate::support::{Error, Result, Warnings, read_file};

pub(super) fn read(name: &str, scope: &mut Scope<'_>) -> Result<Mask> {
    let path = Path::new(name);
    if !path.exists() {
        if name.rsplit_once('+').is_some_and(|(file, _)| Path::new(file).is_file()) {
            return Err(Error::new(format!("{name}: a region from a file cannot be grown with +N")));
        }
        let has_extension =
            path.extension().is_some_and(|end| end.as_encoded_bytes().iter().any(u8::is_ascii_alphabetic));
        if !has_extension && !name.contains(['/', '\\']) {
            return Err(part::unknown(name));
        }
    }
    let bytes = read_file(path, scope.control)?;
    let mut warnings = Warnings::default();
    let cells = from_bytes(&bytes, scope, &mut warnings).map_err(|error| error.within(path))?;
    scope.warnings.append(warnings.within(path));
    Ok(cells)
}

fn from_bytes(bytes: &[u8], scope: &Scope<'_>, warnings: &mut Warnings) -> Result<Mask> {
    let Scope { map, control, .. } = *scope;
    if formats::sniff(bytes).is_none()
        && let Ok(text) = decode(bytes)
        && geo::is_geojson(&text)
    {
        return geo::read_geojson(&text, map.rows, map.cols, map.georef.as_ref(), control, warnings);
    }
    let other = Map::from_bytes(bytes, &ReadOptions::default().control(control.clone()))?;
    check_same_grid(map, &other)?;
    warnings.append(other.warnings.clone());
    match &other.values {
        Some(values) => Ok(values.select(|value| value != 0.0)),
        None => Err(Error::new("a region's file must be GeoJSON or a raster of numbers, not a map of symbols")),
    }
}

/// Checks that a second raster lies cell for cell on the map.
pub(crate) fn check_same_grid(map: &Map<'_>, other: &Map<'_>) -> Result<()> {
    if (other.rows, other.cols) != (map.rows, map.cols) {
        return Err(Error::new(format!(
            "its shape is {}×{}, but the map's is {}×{}; resample it to the map's grid",
            other.rows, other.cols, map.rows, map.cols
        )));
    }
    map.georef.as_ref().zip(other.georef.as_ref()).map_or(Ok(()), |(ours, theirs)| ours.check_same_grid(theirs))
}
