//! The rasters of R: a `.grd` that describes the numbers in a `.gri`.

use super::{Keys, LONGEST_HEADER, Layout};
use crate::formats::number::Family;
use crate::formats::{File, Request};
use crate::geo::Georef;
use crate::support::text::quoted;
use crate::support::{Error, Result};

/// The file of numbers and its layout, from that file or from its header.
pub(in crate::formats) fn open<'a>(file: File<'a>, request: Request<'_>) -> Result<(File<'a>, Layout)> {
    let pair = match file.extension().as_str() {
        "gri" => file.beside("grd").map(|header| (file, header)),
        _ => file.beside("gri").map(|numbers| (numbers, file)),
    };
    let (numbers, header) = pair.ok_or_else(|| Error::new("a .grd file and its .gri must lie side by side"))?;
    Ok((numbers, header.parse(LONGEST_HEADER, request.budget, |text| layout(&Keys::of(text), request.band))?))
}

fn layout(keys: &Keys<'_>, band: usize) -> Result<Layout> {
    let datatype = keys.text("datatype").unwrap_or_default();
    let (family, width) = match *datatype.as_bytes() {
        [b'I', b'N', b'T', width @ (b'1' | b'2' | b'4' | b'8'), b'U'] => (Family::Unsigned, width),
        [b'I', b'N', b'T', width @ (b'1' | b'2' | b'4' | b'8'), b'S'] | [b'L', b'O', b'G', width @ b'1', _] => {
            (Family::Signed, width)
        }
        [b'F', b'L', b'T', width @ (b'4' | b'8'), _] => (Family::Float, width),
        _ => return Err(Error::new(format!("the datatype {} is not known", quoted(datatype)))),
    };
    let (rows, cols) = (keys.count("nrows", None)?, keys.count("ncols", None)?);
    let order = keys.text("bandorder").unwrap_or("bil").to_ascii_lowercase();
    let layout = Layout::new(family, usize::from(width - b'0'), keys.text("byteorder") == Some("big"), rows, cols)?;
    let mut layout = layout.of_band(band, keys.count("nbands", Some(1))?, &order)?;
    layout.notes.nodata = keys.text("nodatavalue").map(String::from);
    layout.notes.crs = keys.text("wkt").or(keys.text("projection")).filter(|&crs| crs != "NA").map(String::from);
    let [left, right, bottom, top] = ["xmin", "xmax", "ymin", "ymax"].map(|key| keys.require(key));
    let (left, top) = (left?, top?);
    let transform = [left, (right? - left) / cols as f64, 0.0, top, 0.0, (bottom? - top) / rows as f64];
    Ok(Layout { georef: Some(Georef::of_file(rows as usize, cols as usize, transform)?), ..layout })
}
