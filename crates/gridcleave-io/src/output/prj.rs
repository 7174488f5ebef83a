//! The `.prj` file that gives an ESRI ASCII grid its CRS.

use std::io::Write;
use std::path::Path;

use gridcleave::Control;

use super::Failure;
use super::whole_file::{self, Written};
use crate::geo::Georef;
use crate::support::text::decode;
use crate::support::{Warnings, message, read_file};

/// Writes it beside the grid. One that is there already may be another file's, and is never written over.
pub(super) fn write(
    grid: &Path,
    georef: &Georef,
    control: &Control,
    warnings: &mut Warnings,
) -> Result<Option<Written>, Failure> {
    let (path, wkt) = (grid.with_extension("prj"), georef.system().and_then(|crs| crs.to_wkt()));
    if path.exists() {
        let states = |text: &str| Some(georef.clone().with_crs(text).ok()?.crs());
        let theirs = read_file(&path, control).ok().and_then(|bytes| states(&decode(&bytes).ok()?));
        if theirs != wkt.as_deref().and_then(states) {
            let cure = " beside it does not state the map's CRS, and is left as it is; remove it, and write again";
            warnings.push(message![path.as_path(), cure]);
        }
    } else if let Some(wkt) = wkt {
        return whole_file::write(&whole_file::prepare(&path)?, control, |out| Ok(out.write_all(wkt.as_bytes())?))
            .map(Some);
    } else if georef.is_on_earth() {
        warnings.push("the map's CRS cannot be put in a .prj file; to keep it, write a .tif");
    }
    Ok(None)
}
