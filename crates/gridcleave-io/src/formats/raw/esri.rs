//! ESRI's binary grids: `.bil`, `.bip`, `.bsq` and `.flt`, each with a `.hdr`.

use super::{Keys, LONGEST_HEADER, Layout};
use crate::formats::number::Family;
use crate::formats::{File, Request, nodata};
use crate::geo::Georef;
use crate::support::text::quoted;
use crate::support::{Error, Result};

pub(in crate::formats) const EXTENSIONS: [&str; 5] = ["bil", "bip", "bsq", "flt", "dem"];

/// The file of numbers and its layout, from that file or from its header.
pub(in crate::formats) fn open<'a>(file: File<'a>, request: Request<'_>) -> Result<(File<'a>, Layout)> {
    let pair = match file.extension().as_str() {
        "hdr" => EXTENSIONS.iter().find_map(|end| file.beside(end)).map(|numbers| (numbers, file)),
        _ => file.beside("hdr").map(|header| (file, header)),
    };
    let (numbers, header) = pair.ok_or_else(|| Error::new("a .bil or .flt file and its .hdr must lie side by side"))?;
    let layout =
        header.parse(LONGEST_HEADER, request.budget, |text| layout(text, &numbers.extension(), request.band))?;
    Ok((numbers, layout))
}

fn layout(text: &str, extension: &str, band: usize) -> Result<Layout> {
    let unsupported =
        |what: &str| Error::new(format!("{what} is not supported; convert it with: gdal_translate IN OUT.tif"));
    if text.trim_start().starts_with("ENVI") {
        return Err(unsupported("an ENVI raster"));
    }
    let keys = Keys::of(text);
    let word = |key| keys.text(key).and_then(|value| value.split_whitespace().next()).map(str::to_ascii_lowercase);
    let absent = word("nodata").or(word("nodata_value"));
    let family = match word("pixeltype").as_deref() {
        Some("signedint") => Family::Signed,
        Some("unsignedint") => Family::Unsigned,
        Some(float) if float.starts_with("float") => Family::Float,
        Some(other) => return Err(unsupported(&format!("the pixeltype {}", quoted(other)))),
        None if extension == "flt" => Family::Float,
        None if absent.as_deref().and_then(nodata::parse).is_some_and(|value| value < 0.0) => Family::Signed,
        None => Family::Unsigned,
    };
    let width = match (keys.count("nbits", Some(if family == Family::Float { 32 } else { 8 }))?, family) {
        (bits @ (32 | 64), _) | (bits @ (8 | 16), Family::Signed | Family::Unsigned) => bits as usize / 8,
        (bits, _) => return Err(unsupported(&format!("nbits {bits}"))),
    };
    let big_endian = match word("byteorder").as_deref() {
        Some("m" | "msbfirst" | "motorola") => true,
        Some("i" | "lsbfirst" | "intel") => false,
        _ if width == 1 => false,
        _ => return Err(Error::new("it does not give the order of bytes; add the line BYTEORDER I, or BYTEORDER M")),
    };
    let (rows, cols, bands) = (keys.count("nrows", None)?, keys.count("ncols", None)?, keys.count("nbands", Some(1))?);
    let order = word("layout").unwrap_or(if matches!(extension, "bip" | "bsq") { extension } else { "bil" }.into());
    let mut layout = Layout::new(family, width, big_endian, rows, cols)?.of_band(band, bands, &order)?;
    let row_bytes = cols * width as u64;
    for (key, tight) in [("bandrowbytes", row_bytes), ("totalrowbytes", bands * row_bytes), ("bandgapbytes", 0)] {
        // Writers differ on whether the total is that of one band or of all.
        if ![tight, row_bytes.min(tight)].contains(&keys.count(key, Some(tight))?) {
            return Err(Error::new(format!(
                "its {key} pads the rows or bands, which is not supported; export it as a GeoTIFF"
            )));
        }
    }
    let skipped = keys.count("skipbytes", Some(0))?;
    (layout.start, layout.length) = (layout.start.saturating_add(skipped), layout.length.saturating_add(skipped));
    layout.notes.nodata = absent;
    Ok(Layout { georef: georef(&keys, rows as usize, cols as usize)?, ..layout })
}

/// The header places the centre of the top left cell, or the corner or centre of the bottom left one.
fn georef(keys: &Keys<'_>, rows: usize, cols: usize) -> Result<Option<Georef>> {
    let size = |key| Ok::<_, Error>(keys.number(key)?.or(keys.number("cellsize")?));
    let Some((width, height)) = size("xdim")?.zip(size("ydim")?) else { return Ok(None) };
    let edge = |shifts: [(&str, f64); 3]| {
        let (key, shift) = shifts.into_iter().find(|(key, _)| keys.text(key).is_some()).unwrap_or(shifts[0]);
        keys.require(key).map(|place| place + shift)
    };
    let left = edge([("ulxmap", -0.5 * width), ("xllcorner", 0.0), ("xllcenter", -0.5 * width)])?;
    let tall = rows as f64 * height;
    let top = edge([("ulymap", 0.5 * height), ("yllcorner", tall), ("yllcenter", tall - 0.5 * height)])?;
    Georef::of_file(rows, cols, [left, width, 0.0, top, 0.0, -height]).map(Some)
}
