//! The files beside a raster that is written: its `.prj`, and what a GIS left of an older raster of that name.

use std::io::Write;
use std::path::{Path, PathBuf};

use gridcleave::Control;

use super::Failure;
use super::whole_file::{self, Written};
use crate::formats::{Budget, File, SMALL_FILE};
use crate::geo::Georef;
use crate::support::{Error, Result, Warnings, message};

/// Overviews, notes and a mask. A GIS would show the old values by them, or put the new ones in the old place.
pub(super) fn stale(raster: &Path) -> impl Iterator<Item = PathBuf> {
    let name = |end: &str| PathBuf::from([raster.as_os_str(), end.as_ref()].join(".".as_ref()));
    ["ovr", "aux.xml", "msk", "msk.ovr"].map(name).into_iter().filter(|path| path.is_file())
}

fn prj_of(raster: &Path) -> Option<PathBuf> {
    ["prj", "PRJ"].map(|end| raster.with_extension(end)).into_iter().find(|path| path.is_file())
}

/// Refuses a raster beside a `.prj` of another CRS. That may be another file's, and so is never written over.
pub(super) fn check_prj(raster: &Path, georef: Option<&Georef>) -> Result<()> {
    let (Some(path), control) = (prj_of(raster), Control::default()) else { return Ok(()) };
    let own = georef.cloned().unwrap_or_else(|| Georef::identity(1, 1));
    let read = |file: &File<'_>| file.parse(SMALL_FILE, Budget::of(&control), |text| own.clone().with_crs(text)).ok();
    let is_same = match File::open(&path, &control).ok().and_then(|files| read(files.first()?)) {
        Some(stated) => own.system().is_some() && own.check_same_grid(&stated).is_ok(),
        None => own.system().is_none(),
    };
    let cure = " beside it does not state the map's CRS; remove that file, or choose another name";
    if is_same { Ok(()) } else { Err(Error::new(message![path.as_path(), cure])) }
}

/// Writes the `.prj` that gives an ESRI ASCII grid its CRS, unless it is there.
pub(super) fn write_prj(
    grid: &Path,
    georef: &Georef,
    control: &Control,
    warnings: &mut Warnings,
) -> Result<Option<Written>, Failure> {
    match georef.system().and_then(|crs| crs.to_wkt()) {
        _ if prj_of(grid).is_some() => {}
        Some(wkt) => {
            let place = whole_file::prepare(&grid.with_extension("prj"))?;
            return whole_file::write(&place, control, |out| Ok(out.write_all(wkt.as_bytes())?)).map(Some);
        }
        None if georef.is_on_earth() => {
            warnings.push("the map's CRS cannot be put in a .prj file; to keep it, write a .tif")
        }
        None => {}
    }
    Ok(None)
}
