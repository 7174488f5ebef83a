//! A band of a GeoTIFF with its nodata cells and its place.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gridcleave::{Mask, Raster};

use super::blocks::read_band;
use super::codec::Codec;
use super::directory::Directory;
use super::layout::Layout;
use super::{damaged, place, tag};
use crate::formats::guard::check_band;
use crate::formats::metadata::{FOOT, Metadata};
use crate::formats::number::{Family, Number, with_type};
use crate::formats::raster::Loaded;
use crate::formats::source::Source;
use crate::formats::voids::may_have_voids;
use crate::formats::{Budget, Colours, Request, Window, nodata};
use crate::support::text::excerpt;
use crate::support::{Result, Warnings};

/// A mask follows its image or that image's overviews, so the search for one may stop, even in a chain that loops.
const MOST_DIRECTORIES: usize = 256;
/// The most bands that are decoded, one after another, only to find the nodata cells.
const MOST_COMPARED: usize = 32;
const OVERVIEW: u64 = 1;
const MASK: u64 = 4;
const RGB: u64 = 2;
const PALETTE: u64 = 3;

/// Reads a window, or all. What the notes `beside` the file say of nodata wins over what it says itself.
pub(in crate::formats) fn read(
    file: &Source<'_>,
    window: Option<&Window>,
    beside: &Metadata,
    Request { band, is_band_given, budget, .. }: Request<'_>,
) -> Result<Loaded> {
    let layout = Layout::of(Directory::first(file, budget)?)?;
    let directory = &layout.directory;
    check_band(band, layout.bands as u64)?;
    let (warnings, tags) = (Warnings::default(), place::geo_tags(directory)?);
    let mut notes =
        directory.text(tag::GDAL_METADATA)?.and_then(|xml| Metadata::parse(&xml, band).ok()).unwrap_or_default();
    if let (None, None, Some((scale, offset))) = (notes.scale, notes.offset, place::scale_and_offset(&tags)) {
        (notes.scale, notes.offset) = (Some(scale), Some(offset));
    }
    notes.unit = notes.unit.or(tags.has_heights_in_feet().then_some(FOOT)).or(place::is_vertical(&tags).then_some(1.0));
    notes.has_control_points = tags.transform().is_none() && !tags.tiepoints.is_empty();
    let frame = place::frame_of(&layout, tags)?;
    let mut reader = Reader { window: &frame.window(window)?, budget, warnings, may_have_voids: false.into() };
    let nodata = nodata_text(directory, beside, &mut reader.warnings)?;
    let values = beside.nodata_values.as_deref().or(notes.nodata_values.as_deref());
    let hidden = reader.hidden(&layout, band - 1, nodata.is_some(), values)?;
    let mut raster = reader.band(&layout, band - 1, nodata.as_deref())?;
    if let Some(hidden) = hidden {
        raster = raster.with_nodata(&hidden)?;
    }
    let colours = match directory.number(tag::PHOTOMETRIC)? {
        Some(PALETTE) => Colours::Palette,
        Some(RGB) if !is_band_given => Colours::Red,
        _ => Colours::None,
    };
    notes.is_without_voids = !reader.may_have_voids.into_inner();
    Ok(Loaded { georef: frame.georef, warnings: reader.warnings, colours, notes, ..Loaded::plain(raster) })
}

/// How many rows are decoded together.
pub(in crate::formats) fn block_rows(file: &Source<'_>, budget: Budget<'_>) -> Result<usize> {
    let layout = Layout::of(Directory::first(file, budget)?)?;
    Ok(if layout.codec == Codec::None { 1 } else { layout.block_rows })
}

fn nodata_text(directory: &Directory, beside: &Metadata, warnings: &mut Warnings) -> Result<Option<String>> {
    let own = directory.text(tag::GDAL_NODATA)?.filter(|text| !text.trim().is_empty());
    let Some(noted) = beside.nodata.as_ref().filter(|text| nodata::parse(text).is_some()) else { return Ok(own) };
    let rounded = |text: &str| nodata::parse(text).map(|value| value as f32).filter(|value| !value.is_nan());
    if let Some(own) = own.filter(|own| rounded(own) != rounded(noted)) {
        let (noted, own) = (excerpt(noted), excerpt(&own));
        warnings.push(format!("the nodata value is {noted}, as the .aux.xml beside it says, and not its own {own}"));
    }
    Ok(Some(noted.clone()))
}

/// Reads one window of any band or mask. Bands are counted from 0.
struct Reader<'a> {
    window: &'a Window,
    budget: Budget<'a>,
    warnings: Warnings,
    may_have_voids: AtomicBool,
}

impl Reader<'_> {
    fn band(&mut self, layout: &Layout, band: usize, nodata: Option<&str>) -> Result<Raster<'static>> {
        let garbled = |text| damaged(format!("its nodata value is \"{}\"", excerpt(text)));
        let value = nodata.map(|text| nodata::parse(text).ok_or_else(|| garbled(text))).transpose()?;
        with_type!(layout.family, layout.bits, Sample => {
            let nodata = nodata.zip(value).and_then(|(text, value)| nodata::sample(text, value, &mut self.warnings));
            let (fill, found) = (nodata.unwrap_or_default(), &self.may_have_voids);
            let inspect = |stripe: &[Sample]| _ = found.fetch_or(may_have_voids(stripe, fill), Relaxed);
            let samples = read_band(layout, band, self.window, fill, self.budget, &inspect)?;
            nodata::raster((self.window.height(), self.window.width()), samples, nodata, &mut self.warnings)
        })
    }

    /// The cells that a mask, a nodata value for each band, or an alpha band hides: the first that there is.
    fn hidden(&mut self, layout: &Layout, band: usize, has_nodata: bool, values: Option<&str>) -> Result<Option<Mask>> {
        let values = values.and_then(|text| self.value_for_each_band(text, layout.bands));
        if let Some(mask) = mask_layout(layout, &mut self.warnings)? {
            return self.cells_of(&mask, if mask.bands == layout.bands { band } else { 0 }, 0.0).map(Some);
        }
        if let Some(values) = values {
            let mut hidden = self.cells_of(layout, 0, values[0])?;
            for (band, &value) in values.iter().enumerate().skip(1) {
                hidden.intersect_with(&self.cells_of(layout, band, value)?)?;
            }
            return Ok(Some(hidden));
        }
        let last = layout.bands - 1;
        (!has_nodata && band < last && ends_with_alpha(layout)?).then(|| self.cells_of(layout, last, 0.0)).transpose()
    }

    fn value_for_each_band(&mut self, text: &str, bands: usize) -> Option<Vec<f64>> {
        let values = text.split_whitespace().take(MOST_COMPARED).map(nodata::parse).collect::<Option<Vec<f64>>>();
        let values = values.filter(|values| values.len() == bands && text.split_whitespace().count() == bands);
        if values.is_none() {
            let fault = format!("they must be a number for each band, of at most {MOST_COMPARED}");
            self.warnings.push(format!("the NODATA_VALUES \"{}\" are ignored; {fault}", excerpt(text)));
        }
        values
    }

    fn cells_of(&self, layout: &Layout, band: usize, wanted: f64) -> Result<Mask> {
        with_type!(layout.family, layout.bits, Sample => {
            let samples = read_band(layout, band, self.window, Sample::default(), self.budget, &|_| {})?;
            let raster = Raster::new(self.window.height(), self.window.width(), Sample::samples(samples))?;
            let wanted = raster.round(wanted);
            Ok(raster.select(|value| value == wanted))
        })
    }
}

/// The full-size mask of the first image, if it has one.
fn mask_layout<'a>(image: &Layout<'a>, warnings: &mut Warnings) -> Result<Option<Layout<'a>>> {
    let mut directory = image.directory.clone();
    for _ in 0..MOST_DIRECTORIES {
        let Some(next) = directory.next()? else { break };
        directory = next;
        match directory.number(tag::SUBFILE_TYPE)?.unwrap_or(0) & (OVERVIEW | MASK) {
            MASK => {
                let mask = Layout::of(directory.clone())?;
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
fn ends_with_alpha(layout: &Layout) -> Result<bool> {
    let last = layout.directory.values(tag::EXTRA_SAMPLES)?.and_then(|extras| extras.whole().next_back());
    Ok(matches!((last, layout.bands, layout.family, layout.bits), (Some(1 | 2), 2 | 4, Family::Unsigned, ..=16)))
}
