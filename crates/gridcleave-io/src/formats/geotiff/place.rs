//! Where a GeoTIFF says that it lies.

use super::directory::Directory;
use super::layout::Layout;
use crate::formats::Budget;
use crate::formats::raster::Frame;
use crate::formats::source::Source;
use crate::geo::{GeoKeys, GeoTags, Georef};
use crate::support::Result;

/// The GeoKeys of a vertical CRS.
const VERTICAL_KEYS: std::ops::RangeInclusive<u16> = 4096..=4099;

pub(in crate::formats) fn frame(file: &Source<'_>, budget: Budget<'_>) -> Result<Frame> {
    let layout = Layout::of(Directory::first(file, budget)?)?;
    frame_of(&layout, geo_tags(&layout.directory)?)
}

pub(super) fn frame_of(layout: &Layout, tags: GeoTags) -> Result<Frame> {
    let plain = Frame::plain(layout.rows, layout.cols);
    if tags.transform().is_some() {
        return Ok(Frame { georef: Some(Georef::from_tags(layout.rows, layout.cols, tags)?), ..plain });
    }
    let ascii = tags.text.iter().map(|&byte| char::from(byte)).collect();
    let keys = GeoKeys { directory: tags.keys, doubles: tags.doubles, ascii };
    Ok(Frame { unplaced_crs: Some(keys).filter(|keys| !keys.directory.is_empty()), ..plain })
}

pub(super) fn geo_tags(directory: &Directory) -> Result<GeoTags> {
    Ok(GeoTags {
        scale: directory.floats(GeoTags::SCALE)?,
        tiepoints: directory.floats(GeoTags::TIEPOINTS)?,
        matrix: directory.floats(GeoTags::MATRIX)?,
        keys: directory
            .values(GeoTags::KEYS)?
            .map_or_else(Vec::new, |keys| keys.whole().map(|key| key as u16).collect()),
        doubles: directory.floats(GeoTags::DOUBLES)?,
        text: directory.values(GeoTags::TEXT)?.map_or_else(Vec::new, |text| text.bytes.into_owned()),
    })
}

/// Whether it has a vertical CRS.
pub(super) fn is_vertical(tags: &GeoTags) -> bool {
    tags.keys.iter().step_by(4).skip(1).any(|key| VERTICAL_KEYS.contains(key))
}

/// How the Z of the scale and tie point turns values into heights. As in GDAL, it counts only with a vertical CRS.
pub(super) fn scale_and_offset(tags: &GeoTags) -> Option<(f64, f64)> {
    let (&[_, _, scale, ..], &[_, _, value, _, _, height, ..]) = (&tags.scale[..], &tags.tiepoints[..]) else {
        return None;
    };
    is_vertical(tags).then_some((scale, height - value * scale))
}
