//! A band of a GeoTIFF with its nodata cells and its place.

use gridcleave::{Control, Mask, Raster};

use super::blocks::read_band;
use super::directory::Directory;
use super::layout::Layout;
use super::{damaged, tag};
use crate::formats::Colours;
use crate::formats::number::{Family, Number, with_type};
use crate::formats::raster::Loaded;
use crate::geo::{GeoTags, Georef};
use crate::support::text::excerpt;
use crate::support::{Error, Result, Warnings};

/// A mask follows its image or that image's overviews, so the search for one may stop, even in a chain that loops.
const MOST_DIRECTORIES: usize = 256;
const OVERVIEW: u64 = 1;
const MASK: u64 = 4;
const PALETTE: u64 = 3;

pub(in crate::formats) fn read(file: &[u8], band: usize, control: &Control) -> Result<Loaded> {
    let directory = Directory::first(file)?;
    let layout = Layout::of(&directory)?;
    if !(1..=layout.bands).contains(&band) {
        let bands = if layout.bands == 1 { "only band 1".into() } else { format!("bands 1 to {}", layout.bands) };
        return Err(Error::new(format!("there is no band {band}; the file has {bands}")));
    }
    let mut warnings = Warnings::default();
    let georef = georef(&directory, &layout, &mut warnings)?;
    let nodata = directory.text(tag::GDAL_NODATA)?.filter(|text| !text.trim().is_empty());
    let held = file.len() as u64;
    let hidden = match mask_layout(&directory, &layout, &mut warnings)? {
        Some(mask) => Some(zero_cells(&mask, if mask.bands == layout.bands { band - 1 } else { 0 }, held, control)?),
        None if nodata.is_none() && band < layout.bands && ends_with_alpha(&directory, &layout)? => {
            Some(zero_cells(&layout, layout.bands - 1, held, control)?)
        }
        None => None,
    };
    let mut raster = with_type!(layout.family, layout.bits, Sample => {
        let nodata = nodata.map(|text| nodata_value::<Sample>(&text)).transpose()?.flatten();
        let samples = read_band(&layout, band - 1, nodata.unwrap_or_default(), held, control)?;
        with_nodata(&layout, samples, nodata)?
    });
    if let Some(hidden) = hidden {
        raster = raster.with_nodata(&hidden)?;
    }
    if directory.text(tag::GDAL_METADATA)?.is_some_and(|metadata| is_scaled(&metadata, band - 1)) {
        let warning = "the band has a scale or an offset, and is read without it; to apply it: \
                       gdal_translate -unscale -ot Float64 IN.tif OUT.tif";
        warnings.push(warning);
    }
    let colours = if directory.number(tag::PHOTOMETRIC)? == Some(PALETTE) { Colours::Palette } else { Colours::None };
    Ok(Loaded { georef, warnings, colours, ..Loaded::plain(raster) })
}

fn georef(directory: &Directory, layout: &Layout, warnings: &mut Warnings) -> Result<Option<Georef>> {
    let tags = GeoTags {
        scale: directory.floats(GeoTags::SCALE)?,
        tiepoints: directory.floats(GeoTags::TIEPOINTS)?,
        matrix: directory.floats(GeoTags::MATRIX)?,
        keys: directory
            .values(GeoTags::KEYS)?
            .map_or_else(Vec::new, |keys| keys.whole().map(|key| key as u16).collect()),
        doubles: directory.floats(GeoTags::DOUBLES)?,
        text: directory.values(GeoTags::TEXT)?.map_or_else(Vec::new, |text| text.bytes.to_vec()),
    };
    if tags.transform().is_some() {
        return Georef::from_tags(layout.rows, layout.cols, tags).map(Some);
    }
    if !tags.tiepoints.is_empty() {
        let warning = "the map is placed by control points, which are ignored; to use them: gdalwarp IN.tif OUT.tif";
        warnings.push(warning);
    }
    Ok(None)
}

/// The nodata tag as a sample; `None` where no sample can have that value.
fn nodata_value<T: Number>(text: &str) -> Result<Option<T>> {
    let text = text.trim().replace(',', ".");
    let value: f64 = match &*text.to_ascii_uppercase() {
        // The spellings of Microsoft's C library.
        "1.#QNAN" | "-1.#QNAN" | "-1.#IND" | "-NAN(IND)" => f64::NAN,
        "1.#INF" => f64::INFINITY,
        "-1.#INF" => f64::NEG_INFINITY,
        _ => text.parse().map_err(|_| damaged(format!("its nodata value is \"{}\"", excerpt(&text))))?,
    };
    if T::FAMILY == Family::Float {
        // Printed with few digits, the type's limit may round to beyond it.
        let limit = [T::MIN, T::MAX].into_iter().find(|limit| (1.0..1.0001).contains(&(value / limit.to_f64())));
        return Ok(limit.or(Some(T::from_f64(value))));
    }
    Ok(text.parse().ok().or_else(|| Some(T::from_f64(value)).filter(|nearest| nearest.to_f64() == value)))
}

fn with_nodata<T: Number>(layout: &Layout, samples: Vec<T>, nodata: Option<T>) -> Result<Raster<'static>> {
    let (rows, cols) = (layout.rows, layout.cols);
    let Some(nodata) = nodata.filter(|nodata| !nodata.to_f64().is_nan()) else {
        return Ok(Raster::new(rows, cols, T::samples(samples))?);
    };
    if T::FAMILY != Family::Float && nodata.to_f64().abs() >= 2f64.powi(53) {
        // A double cannot tell this value from its neighbours.
        let cells = Mask::from_fn(rows, cols, |cell| samples[cell.row * cols + cell.col] == nodata)?;
        return Ok(Raster::new(rows, cols, T::samples(samples))?.with_nodata(&cells)?);
    }
    let raster = Raster::new(rows, cols, T::samples(samples))?.with_nodata_value(nodata.to_f64());
    // A float type's limit may also round to just short of itself, as in "-3.40282e+38".
    let short_of = |limit: &f64| T::FAMILY == Family::Float && (0.9999..1.0).contains(&(nodata.to_f64() / limit));
    Ok([T::MIN, T::MAX].map(T::to_f64).into_iter().filter(short_of).fold(raster, Raster::with_nodata_value))
}

/// The full-size mask of the first image, if it has one.
fn mask_layout<'a>(first: &Directory<'a>, image: &Layout, warnings: &mut Warnings) -> Result<Option<Layout<'a>>> {
    let mut directory = *first;
    for _ in 0..MOST_DIRECTORIES {
        let Some(next) = directory.next()? else { break };
        directory = next;
        match directory.number(tag::SUBFILE_TYPE)?.unwrap_or(0) & (OVERVIEW | MASK) {
            MASK => {
                let mask = Layout::of(&directory)?;
                if (mask.rows, mask.cols) == (image.rows, image.cols) {
                    return Ok(Some(mask));
                }
            }
            0 => {
                warnings.push("the TIFF holds several images; the first is read");
                break;
            }
            _ => {}
        }
    }
    Ok(None)
}

/// Whether the image is grey or RGB with an alpha band, which GDAL takes for a mask.
fn ends_with_alpha(directory: &Directory, layout: &Layout) -> Result<bool> {
    let last = directory.values(tag::EXTRA_SAMPLES)?.and_then(|extras| extras.whole().next_back());
    Ok(matches!((last, layout.bands, layout.family, layout.bits), (Some(1 | 2), 2 | 4, Family::Unsigned, ..=16)))
}

fn zero_cells(layout: &Layout, band: usize, held: u64, control: &Control) -> Result<Mask> {
    let samples = with_type!(layout.family, layout.bits, Sample => {
        Sample::samples(read_band(layout, band, Sample::default(), held, control)?)
    });
    Ok(Raster::new(layout.rows, layout.cols, samples)?.select(|value| value == 0.0))
}

/// Whether GDAL's metadata has an item like `<Item name="SCALE" sample="0" role="scale">0.1</Item>` that matters.
fn is_scaled(metadata: &str, band: usize) -> bool {
    let sample = format!("sample=\"{band}\"");
    let items = metadata.split("<Item").filter_map(|item| item.split_once("</")?.0.split_once('>'));
    items.filter(|(attributes, _)| attributes.contains(&sample)).any(|(attributes, value)| {
        let differs = |role, neutral| attributes.contains(role) && value.trim().parse() != Ok(neutral);
        differs("role=\"scale\"", 1.0) || differs("role=\"offset\"", 0.0)
    })
}
