//! What GDAL notes about a raster in XML: within a GeoTIFF, or beside any raster as `.aux.xml`.

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::support::{Error, Result};

pub(crate) const SCALED: &str = "the band has a scale or an offset, and is read without it; to apply it: \
                                 gdal_translate -unscale -ot Float64 IN.tif OUT.tif";
pub(crate) const IN_FEET: &str = "the file gives its values in feet, and they are read as they are; walks and slopes need \
                                  metres: gdal_translate -scale 0 1 0 0.3048 -ot Float32 IN.tif OUT.tif";

/// The notes on one band, and on its file.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Metadata {
    pub(crate) nodata: Option<String>,
    /// A value for each band. A cell that has them all is nodata.
    pub(crate) nodata_values: Option<String>,
    pub(crate) is_scaled: bool,
    pub(crate) is_in_feet: bool,
    pub(crate) crs: Option<String>,
    /// GDAL's six numbers.
    pub(crate) transform: Option<String>,
}

impl Metadata {
    /// `band` is counted from 1.
    pub(crate) fn parse(xml: &str, band: usize) -> Result<Self> {
        let faulty = |fault: quick_xml::Error| Error::new(format!("it is not sound XML: {fault}"));
        let (mut reader, mut notes, mut in_band) = (Reader::from_str(xml), Self::default(), false);
        loop {
            let element = match reader.read_event().map_err(faulty)? {
                Event::Start(element) => element,
                Event::Eof => return Ok(notes),
                _ => continue,
            };
            let has = |name, value: &str| attribute(&element, name).is_some_and(|found| found == value);
            let mut text = || -> Result<String> {
                let raw = reader.read_text(element.name()).map_err(faulty)?;
                Ok(unescape(&raw).map_err(|fault| faulty(fault.into()))?.trim().to_owned())
            };
            let is_own_item = |role| has("role", role) && has("sample", &(band - 1).to_string());
            match element.name().0 {
                "PAMRasterBand" => in_band = has("band", &band.to_string()),
                "NoDataValue" if in_band => notes.nodata = Some(text()?),
                "Scale" if in_band => notes.is_scaled |= text()?.parse() != Ok(1.0),
                "Offset" if in_band => notes.is_scaled |= text()?.parse() != Ok(0.0),
                "Item" if is_own_item("scale") => notes.is_scaled |= text()?.parse() != Ok(1.0),
                "Item" if is_own_item("offset") => notes.is_scaled |= text()?.parse() != Ok(0.0),
                "Item" | "MDI" if has("name", "NODATA_VALUES") || has("key", "NODATA_VALUES") => {
                    notes.nodata_values = Some(text()?);
                }
                "UnitType" if in_band => notes.is_in_feet = is_feet(&text()?),
                "Item" if is_own_item("unittype") => notes.is_in_feet = is_feet(&text()?),
                "SRS" => notes.crs = Some(text()?),
                "GeoTransform" => notes.transform = Some(text()?),
                _ => {}
            }
        }
    }
}

fn is_feet(unit: &str) -> bool {
    let unit = unit.to_ascii_lowercase();
    unit.split(|letter: char| !letter.is_ascii_alphabetic()).any(|word| matches!(word, "ft" | "ftus" | "foot" | "feet"))
}

fn attribute(element: &BytesStart<'_>, name: &str) -> Option<String> {
    Some(element.try_get_attribute(name).ok()??.value.into_owned())
}
